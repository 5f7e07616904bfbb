"""A small course with questions, and answering questions as a reader does."""

import json
import random
import re
from contextlib import suppress

from playwright.sync_api import Expect

from site_plugins.kit import Answer, Choose, Code, Unreadable
from site_plugins.kit.form import Form
from site_plugins.kit.html import to_html
from site_plugins.kit.questions.inputs import Inputs
from tests.support import exercises, widgets
from tests.support.reader import PATIENCE

# What is expected may have to wait for Python.
expect = Expect()
expect.set_options(timeout=PATIENCE)

_TEXTS = ("0", "1", "2", "0.5", "-1", "97")
_SETTLED = """figure => new Promise((done, fail) => {
    const look = () => figure.dataset.status !== "busy" && done()
    new MutationObserver(look).observe(figure, { attributeFilter: ["data-status"] })
    setTimeout(fail, PATIENCE, new Error("The figure is still busy."))
    look()
})""".replace("PATIENCE", str(PATIENCE))

COURSE = {
    "index.md": "# Home\n\n[Sums](sums.md)\n\n/// mastery\n///\n",
    "sums.md": """
        # Sums

        On to [words](more/words.md).

        /// question | guess
        ///

        /// question | even
        ///

        /// question | add
        ///
    """,
    "sums.py": """
        @prediction
        def guess():
            return Choose("Guess.", right("Yes", "So it is."), wrong("No", "But it is."))

        @question
        def even():
            return Choose("Is 2 even?", right("Yes", "It halves."), wrong("No", "Halve it."))

        @practice
        def add(seed):
            return Choose(f"Is {seed} + 1 positive?", right("Yes", "Always."), wrong("No", "Add."))
    """,
    "more/words.md": """
        # Words

        /// quiz | mixed
            questions: [vowel, sums.even]
        ///
    """,
    "more/words.py": """
        @question
        def vowel():
            return Choose("Is a a vowel?", right("Yes", "It is."), wrong("No", "Say it."))
    """,
    "aside.md": "---\nscored: false\n---\n\n# Aside\n\n/// question | vowels\n///\n",
    "aside.py": """
        @question
        def vowels():
            return Numeric("How many vowels are there?", 5, "Not counting y.")
    """,
}


def choose(scope, name, option):
    """Answer one of the small course's questions, in a page or a frame."""
    figure = scope.locator(f"#fig-{name}")
    figure.get_by_label(option, exact=True).check()
    figure.locator(".pgm-primary").click()
    figure.locator(".pgm-sentence").wait_for()
    scope.locator(f"#fig-{name}:not([data-status=busy])").wait_for()


def another(scope, name):
    figure = scope.locator(f"#fig-{name}")
    figure.get_by_role("button", name="Another question").click()
    figure.get_by_role("button", name="Check").wait_for()


def master(scope, name):
    """Answer "Yes" in the small course's practice until it is mastered, and count the answers."""
    standing, figure = scope.locator(".pgm-own-mastery"), scope.locator(f"#fig-{name}")
    for count in range(1, 31):
        if figure.get_by_role("button", name="Another question").count():
            another(scope, name)
        choose(scope, name, "Yes")
        standing.locator("[data-standing=known]:not([data-status=busy])").wait_for()
        if "Mastered" in standing.inner_text():
            return count
    raise AssertionError(standing.inner_text())


def inputs_of(question, seed=""):
    """The attributes of each input that a question of any kind draws."""
    with Form("fig", {}, {}, {}).open():
        inputs = Inputs(Answer(), None, False, seed)
        with inputs.open():
            html = to_html(question.draw(inputs))
    found = re.findall(r"<(?:input|textarea) ([^>]*)>", html)
    return [dict(re.findall(r'([\w-]+)="([^"]*)"', it)) for it in found]


def guess(question, draws, inputs):
    """Work a question's inputs at random, knowing nothing of its kind."""
    fields, boxes = {}, []
    for it in inputs:
        if it.get("type") == "checkbox":
            boxes.append(it["value"].replace("%2C", ",").replace("%3A", ":"))
        else:
            values = [it["value"]] if it.get("type") == "radio" else _TEXTS
            fields.setdefault(int(it.get("data-field", 0)), []).extend(values)
    typed = [draws.choice(fields.get(i, [""])) for i in range(max(fields, default=-1) + 1)]
    picked = draws.sample(boxes, draws.randint(1, len(boxes))) if boxes else ()
    return question.canonical(Answer(*typed, picked=picked))


def gist(question):
    """What two variants have in common if the same keystrokes, or touches, answer both."""
    if isinstance(question, Code):
        return question
    if isinstance(question, Choose) and not question.shuffle:
        return question.right_answer()
    return question.in_words(question.right_answer())


def answer_to(question, how):
    """An answer to one part that is "right", "wrong", "partly" right or "unreadable".

    A kind that gives no partial credit gets a wrong answer for "partly".
    """
    key = question.right_answer()
    if how == "right":
        return key
    if isinstance(question, Code):
        return exercises.answer(question, how)
    inputs, draws, wrongs = inputs_of(question), random.Random(0), []
    if how == "unreadable":
        return Answer("?!") if inputs[0].get("type", "text") == "text" else Answer()
    for _ in range(200):
        given = guess(question, draws, inputs)
        if how == "partly" and draws.random() < 0.8:
            fields = [draws.choice([it, it, given[i]]) for i, it in enumerate(key.fields)]
            given = Answer(*fields, picked=key.picked[:-1])
        with suppress(Unreadable):
            score = question.mark(given).score
            if 0 < score < 1 if how == "partly" else score == 0:
                return given
            wrongs += [given] * (score < 1)
    return wrongs[0]


def answers_to(question, how):
    """An answer to each part. Of several parts, "partly" gets only the first wrong."""
    parts = [part.question for part in question.parts]
    if how == "partly" and len(parts) > 1:
        return [answer_to(it, "right" if i else "wrong") for i, it in enumerate(parts)]
    return [answer_to(it, how) for it in (parts[:1] if how == "unreadable" else parts)]


def state(widget, how, seed=0, start=None):
    """The state of a question's widget just after the last part is checked."""
    start = start or widget.texts({})
    question = widget.question(seed, start["usual"], start["shuffled"] == "on")
    *earlier, last = answers_to(question, how)
    return start | {
        "seed": str(seed),
        "typed": last.typed,
        "picked": widget.controls["picked"].format(last.picked),
        "earlier": json.dumps([[it.typed, *it.picked] for it in earlier]) if earlier else "",
        "stage": "checked",
    }


def settled(figure):
    """Playwright's own waiting would look only every 100 ms or so."""
    figure.evaluate(_SETTLED)


def _touch(control, by_keyboard):
    if by_keyboard:
        control.press("Space")
    else:
        control.click()


def enter(figure, given, by_keyboard=False):
    """Put an answer into the blank inputs of the part that is open."""
    if figure.locator("fieldset:enabled [data-exercise]").count():
        exercises.write(figure, json.loads(given.typed)["code"])
        return
    for index, value in enumerate(given.fields):
        field = figure.locator(f'[data-field="{index}"]:enabled')
        if field.first.get_attribute("type") == "radio":
            _touch(field.and_(figure.locator(f'[value="{value}"]')), by_keyboard)
        else:
            field.fill(value)
    for value in given.picked:
        # An edge is drawn by touching one end and then the other.
        for touch in value.split(">"):
            box = figure.locator(f'[name=picked][value="{touch}"]')
            _touch(box, by_keyboard)
            settled(figure)
            if by_keyboard:
                expect(box).to_be_focused()


def respond(figure, how, docs=widgets.DOCS, by_keyboard=False):
    """Answer every part of a figure's question as `answers_to` does, and return its seed."""
    spec = json.loads(figure.get_attribute("data-spec"))
    now = json.loads(figure.get_attribute("data-state") or "{}") or spec["start"]
    widget = widgets.widget_of(spec, docs)
    question = widget.question(int(now["seed"]), now["usual"], now["shuffled"] == "on")
    for index, given in enumerate(answers_to(question, how)):
        if index:
            for way_on in ('[data-set*="shown"]', ".pgm-primary"):
                if figure.locator(f"form {way_on}").count():
                    figure.locator(f"form {way_on}").click()
                    settled(figure)
        enter(figure, given, by_keyboard)
        figure.locator(".pgm-primary").click()
        expect(figure.locator(exercises.RUNNING)).to_have_count(0)
        settled(figure)
    return int(now["seed"])


def answer(reader, name, rightly=True):
    """Answer one of the real course's questions."""
    respond(reader.figure(name), "right" if rightly else "wrong")
    reader.settle()
