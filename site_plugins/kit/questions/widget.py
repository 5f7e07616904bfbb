"""Turns a function that makes a question into the widget that asks it."""

import inspect
from binascii import crc32
from collections.abc import Callable
from typing import Annotated, Any

from site_plugins.kit.controls import Choice, Nodes, Number, Seed, Toggle
from site_plugins.kit.form import emit, hide, settle
from site_plugins.kit.html import View
from site_plugins.kit.questions.answers import Answer
from site_plugins.kit.questions.attempt import Role
from site_plugins.kit.questions.question import Question
from site_plugins.kit.questions.seeds import balanced
from site_plugins.kit.questions.state import QuestionState
from site_plugins.kit.widget import Widget


class QuestionWidget(Widget):
    """A widget that asks a question, and emits a `verdict` for each answer that it can mark."""

    def __init__(self, role: Role, make: Callable[[int], Question], source: Callable[..., Any]):
        self.role, self.make = role, make
        super().__init__(self._ask, source)

    def question(self, seed: int, usual: str = "", shuffled: bool = False) -> Question:
        """The question that a reader meets. `balanced` explains the last two arguments."""
        return balanced(self._made, seed, usual, shuffled)

    def _made(self, seed: int) -> Question:
        question = self.make(seed)
        if not isinstance(question, Question):
            raise TypeError(f"{self.name} must return a question, such as Choose(...).")
        return question

    def _ask(
        self,
        seed: Annotated[int, Seed()] = 0,
        typed: Annotated[str, Choice("Answer")] = "",
        picked: Annotated[tuple[str, ...], Nodes("Answer", ordered=True)] = (),
        stage: Annotated[str, Choice("Stage", "open", "checked", "shown")] = "open",
        marked: Annotated[str, Choice("Marked")] = "",
        key: Annotated[str, Choice("Id under which the page stores answers")] = "",
        chance: Annotated[str, Choice("Chance that a guess is right, for the exports")] = "",
        usual: Annotated[str, Choice("Answer that the function gives too often")] = "",
        shuffled: Annotated[bool, Toggle("Shuffle the options")] = False,
        earlier: Annotated[str, Choice("Answers to the earlier parts")] = "",
        hints: Annotated[int, Number("Hints taken", 0, 99, 1)] = 0,
        part_count: Annotated[str, Choice("Most parts that it has, for the exports")] = "",
    ) -> View:
        hide(*self.controls)
        answer = Answer(typed, picked=picked)
        if marked not in ("", _checksum(answer)):
            stage = "open"  # The reader has changed the answer since it was marked.
        sitting = QuestionState(
            self.question(seed, usual, shuffled), self.role, earlier, answer, stage
        )
        answer, stage = sitting.now.answer, sitting.now.stage
        settle(typed=answer.typed, picked=answer.picked, stage=stage)
        settle(marked="" if stage == "open" else _checksum(answer))
        if report := sitting.report():
            emit("verdict", report | {"seed": seed, "endless": self.role == "practice"})
        return sitting.view(self.name, seed, hints)


def _checksum(answer: Answer) -> str:
    return f"{crc32(ascii(answer).encode()):x}"


def question(make: Callable[[], Question]) -> QuestionWidget:
    """A scored question. Only the first answer counts, though the reader may try again."""
    return QuestionWidget("question", lambda seed: make(), make)


def prediction(make: Callable[[], Question]) -> QuestionWidget:
    """A guess made before the lesson explains. It is not scored, and one answer reveals it."""
    return QuestionWidget("prediction", lambda seed: make(), make)


def practice(make: Callable[[int], Question]) -> QuestionWidget:
    """Endless scored questions: the function makes a new one for each whole number, its seed."""
    if not inspect.signature(make).parameters:
        raise TypeError(f"A @practice takes a seed: write def {make.__name__}(seed).")
    return QuestionWidget("practice", make, make)
