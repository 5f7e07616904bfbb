"""Answers to any code question."""

from site_plugins.runtime.cells.exercise import tested

RUNNING = "[data-exercise]:is([data-run=starting], [data-run=running])"

_FAILS_ONCE = """{solution}

def {name}(*arguments, right={name}):
    from site_plugins.kit.questions.code.formatting import written_call
    assert written_call("{name}", arguments) != {call!r}
    return right(*arguments)
"""


def code_for(question, how):
    """Code that is "right", "wrong", "partly" right or "unreadable"."""
    last = question.call(len(question.tests) - 1)
    return {
        "right": question.solution_code,
        "wrong": f"{question.starter_code}\n# No idea.",
        "partly": _FAILS_ONCE.format(
            solution=question.solution_code, name=question.name, call=last
        ),
        "unreadable": "def f(:",
    }[how]


def answer(question, how):
    return tested(question, code_for(question, how), lambda kind, content: None).answer()


def write(figure, code):
    figure.locator("[data-exercise]").last.get_by_role("textbox").fill(code)
