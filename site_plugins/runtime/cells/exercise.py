"""Run and Check in a code question: the reader's code meets the author's tests."""

from collections.abc import Callable, Mapping
from typing import Any

from site_plugins.kit.html import View, classes, tag
from site_plugins.kit.questions.answers import Answer
from site_plugins.kit.questions.code.cases import called
from site_plugins.kit.questions.code.code import Code
from site_plugins.kit.questions.code.formatting import written
from site_plugins.kit.questions.code.report import Failure, Report
from site_plugins.kit.questions.state import QuestionState
from site_plugins.kit.widget import Reply
from site_plugins.kit.words import tr
from site_plugins.runtime import loading
from site_plugins.runtime.cells.output import Output, Send
from site_plugins.runtime.cells.request import fetching_imports, post
from site_plugins.runtime.cells.running import Script, explained

LONGEST_CODE = 20_000


class _Exercise:
    """Answers as a widget does. The state that it gives is the question's answer."""

    def reply(self, figure: str, state: Mapping[str, Any], start: object) -> Reply:
        widget = getattr(loading.load(state["module"]), state["name"])
        values = widget.values_of(state["state"])
        whole = widget.question(values["seed"], values["usual"], values["shuffled"])
        question = QuestionState(
            whole, widget.role, values["earlier"], Answer(), "open"
        ).part.question
        assert isinstance(question, Code)
        with fetching_imports(state["code"]):
            post("start", "")
            report = tested(question, state["code"], post, state["isScored"])
        return Reply("", {"typed": report.answer().typed}, "", {"failed": report.passed is None})


exercise = _Exercise()


def tested(question: Code, code: str, send: Send, is_scored: bool = True) -> Report:
    """Run the code, and then every test if it `is_scored`, or else only the examples."""
    script, output = Script(question.given), Output(send)
    if len(code) > LONGEST_CODE:
        output.failure(tr("The code is longer than #1 characters.", LONGEST_CODE))
        return Report(code[:LONGEST_CODE])
    if script.run(code, output):
        return Report(code)
    if not callable(function := script.names.get(question.name)):
        output.failure(tr("The code must define a function called #1.", question.name))
        return Report(code)

    def attempt(index: int, prints: Output) -> tuple[Failure | None, object]:
        send("call", question.call(index))  # If it has to be stopped, the page can say where.
        with script.writing_to(prints):
            result = called(function, question.tests[index].arguments)
        failure = question.failure(index, result)
        if failure and result.error:
            failure = failure._replace(got=explained(result.error)[-2000:])
        return failure, result.value

    if is_scored:
        return _marked(question, code, attempt, send)
    for index in range(question.examples):
        failure, value = attempt(index, output)
        output.show(_outcome(question, index, failure, value))
    return Report(code, 0)


def _marked(
    question: Code,
    code: str,
    attempt: Callable[[int, Output], tuple[Failure | None, object]],
    send: Send,
) -> Report:
    """Only what was printed during the first test that fails is shown, or else the first of all."""
    failures: list[Failure] = []
    printed: list[list[tuple[str, str]]] = []
    for index in range(len(question.tests)):
        printed.append([])
        if failure := attempt(index, Output(lambda *said: printed[-1].append(said)))[0]:
            failures.append(failure)
    first = failures[0] if failures else None
    for kind, content in printed[first.test if first else 0]:
        send(kind, content)
    passed = len(question.tests) - len(failures)
    return Report(code, passed, question.score(passed), first)


def _outcome(question: Code, index: int, failure: Failure | None, value: object) -> View:
    if failure:
        trial = question.trial(index, failure.got, failure.raised)
        words = tag("strong", tr("This example fails.")), trial, question.advice(failure)
        return tag("div", words, class_=classes("said", "orange"))
    trial = question.trial(index, written(value))
    return tag(
        "div", tag("strong", tr("This example passes.")), trial, class_=classes("said", "green")
    )
