"""One answer to one question or part: its mark, and how both are shown."""

import re
from typing import Literal

from site_plugins.kit.form import current_form
from site_plugins.kit.html import Content, Tone, View, classes, tag
from site_plugins.kit.numbers import percent
from site_plugins.kit.questions.answers import Answer, Unreadable, Verdict
from site_plugins.kit.questions.inputs import Inputs
from site_plugins.kit.questions.question import Question
from site_plugins.kit.text import rich
from site_plugins.kit.words import tr

Role = Literal["question", "prediction", "practice"]

_BLOCK = re.compile(r"<(div|p|ul|ol|table|pre|img)\b")


def checked_verdict(question: Question, answer: Answer) -> Verdict:
    """Mark an answer, and raise an error if the author's `mark` returns no valid `Verdict`."""
    verdict = question.mark(answer)
    if not isinstance(verdict, Verdict) or not 0 <= round(float(verdict.score), 9) <= 1:
        raise ValueError(
            f"{type(question).__name__}.mark must return Verdict(score, why), "
            "with a score from 0 to 1."
        )
    # Ten tenths should earn the whole mark.
    return Verdict(round(float(verdict.score), 9), verdict.why)


def as_block(view: Content) -> Content:
    """Wrap a line of `rich` text in a block, or a column would give each formula its own row."""
    is_line = isinstance(view, View) and view.html and not _BLOCK.search(view.html)
    return tag("div", view) if is_line else view


class Attempt:
    """An answer at a `stage`: "open", "checked", or "shown" once the reader has given up.

    `problem` says why it cannot be read, if it cannot. It is `solved` once the right answer may be
    shown.
    """

    def __init__(self, question: Question, answer: Answer, stage: str, role: Role) -> None:
        self.question, self.answer, self.stage, self.role = question, answer, stage, role
        self.verdict: Verdict | None = None
        self.problem = ""
        if stage != "open":
            try:
                self.verdict = checked_verdict(question, answer)
            except Unreadable as problem:
                self.problem = str(problem)
                if stage == "shown":
                    self.verdict = Verdict(0, None)
                else:
                    self.stage = "open"
        self.right = self.verdict is not None and self.verdict.right
        is_final = self.stage == "checked" and role != "question"
        self.solved = self.right or is_final or self.stage == "shown"

    def report(self) -> dict[str, object]:
        """The mark and both answers, for the record and the LMS."""
        question, is_read = self.question, self.verdict and not self.problem
        return {
            "score": self.verdict.score if self.verdict else None,
            "answer": question.in_words(self.answer) if is_read else "",
            "solution": question.in_words(question.right_answer()),
        }

    def view(self, seed: str, part: int = 0, is_past: bool = False) -> Content:
        """The prompt, the figure and the inputs."""
        question = self.question
        inputs = Inputs(self.answer, self.verdict, self.solved, seed, part, is_past)
        with inputs.open():
            prompt_id = current_form().element_id("prompt")
            fields = tag(
                "fieldset",
                as_block(question.worked if self.solved and question.worked else question.figure),
                question.draw(inputs),
                class_="pgm-column",
                aria_labelledby=prompt_id,
                disabled=self.solved,
            )
        return tag("p", rich(question.prompt), class_="pgm-prompt", id=prompt_id), fields

    def feedback(self, is_past: bool = False) -> View | None:
        """What the answer earned and why. A screen reader announces it, unless it `is_past`."""

        def message(tone: Tone, *words: Content) -> View:
            return tag(
                "div", words, class_=classes("said" if is_past else "sentence", tone, "scroll")
            )

        if self.verdict is None:
            return message("grey", self.problem) if self.problem else None
        score, why = self.verdict
        if self.right:
            return message("green", rich(tr("**Right.**")), " ", why)
        solution = (tr("The answer:"), " ", self.question.solution()) if self.solved else None
        if self.problem or (self.stage == "shown" and self.role == "question"):
            return message("blue", solution)
        if score:
            lead = rich(tr("**Partly right (#1).**"), percent(min(max(score, 0.01), 0.99), 0))
        else:
            lead = rich(tr("**Not so.**") if self.role == "prediction" else tr("**Not quite.**"))
        answer = (" ", tag("div", solution, class_="pgm-solution")) if solution else None
        return message("orange", lead, " ", why, answer)
