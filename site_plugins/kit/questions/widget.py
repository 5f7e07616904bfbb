"""Turns a function that makes a question into the widget that asks it."""

import inspect
from binascii import crc32
from collections.abc import Callable
from typing import Annotated, Any

from site_plugins.kit.controls import Choice, Nodes, Number, Seed, Toggle
from site_plugins.kit.form import Form, current_form, emit, hide, settle
from site_plugins.kit.html import View
from site_plugins.kit.language import current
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
        self._on_show: tuple[object, Question] | None = None
        super().__init__(self._ask, source)

    def question(self, seed: int, usual: str = "", shuffled: bool = False) -> Question:
        """The question that a reader meets. `balanced` explains the last two arguments."""
        return balanced(self._checked_question, seed, usual, shuffled)

    def _checked_question(self, seed: int) -> Question:
        question = self.make(seed)
        if not isinstance(question, Question):
            raise TypeError(f"{self.name} must return a question, such as Choose(...).")
        return question

    def _question_on_show(self, seed: int, usual: str, shuffled: bool, is_blank: bool) -> Question:
        """Making a question is half the work of drawing it, so each touch reuses the last one.

        A blank one is made afresh, which lets the build notice a function that is not pure.
        """
        figure = current_form().figure
        which = figure, seed, usual, shuffled, current()
        if is_blank or not self._on_show or self._on_show[0] != which:
            # In a form of its own, the ids of the rest do not depend on whether it is reused.
            with Form(f"{figure}--question", {}, {}, {}).open():
                self._on_show = which, self.question(seed, usual, shuffled)
        return self._on_show[1]

    def _ask(
        self,
        seed: Annotated[int, Seed()] = 0,
        typed: Annotated[str, Choice("Answer")] = "",
        picked: Annotated[tuple[str, ...], Nodes("Answer", ordered=True)] = (),
        stage: Annotated[str, Choice("Stage", "open", "checked", "shown")] = "open",
        marked: Annotated[str, Choice("Checksum of the answer that was marked")] = "",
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
        is_blank = stage == "open" and not (answer or earlier or hints)
        question = self._question_on_show(seed, usual, shuffled, is_blank)
        state = QuestionState(question, self.role, earlier, answer, stage)
        answer, stage = state.attempt.answer, state.attempt.stage
        settle(typed=answer.typed, picked=answer.picked, stage=stage)
        settle(marked="" if stage == "open" else _checksum(answer))
        if report := state.report():
            emit("verdict", report | {"seed": seed, "endless": self.role == "practice"})
        return state.view(self.name, seed, hints)


def _checksum(answer: Answer) -> str:
    return f"{crc32(ascii(answer).encode()):x}"


def question(make: Callable[[], Question]) -> QuestionWidget:
    """Make a function that returns a `Question` a scored question.

    Only the first answer counts, though the reader may try again. The function's name is the id
    under which answers are stored.
    """
    return QuestionWidget("question", lambda seed: make(), make)


def prediction(make: Callable[[], Question]) -> QuestionWidget:
    """Like `question`, for a guess made before the lesson explains.

    It is not scored, and one answer reveals the explanation.
    """
    return QuestionWidget("prediction", lambda seed: make(), make)


def practice(make: Callable[[int], Question]) -> QuestionWidget:
    """Endless scored questions: the function takes a seed, and returns the `Question` for it.

    A seed may be any whole number from 0 up, and must always give the same question.
    """
    if not inspect.signature(make).parameters:
        raise TypeError(f"A @practice takes a seed: write def {make.__name__}(seed).")
    return QuestionWidget("practice", make, make)
