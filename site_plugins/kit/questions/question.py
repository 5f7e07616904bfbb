"""The base class of every kind of question."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self, TypeAlias, TypeVar

import pgm_core
from site_plugins.kit.html import Content, View, tag
from site_plugins.kit.plain import plain
from site_plugins.kit.questions.answers import Answer, Guessing, Verdict
from site_plugins.kit.questions.inputs import Inputs
from site_plugins.kit.words import tr

Words: TypeAlias = str | View
T = TypeVar("T")


class Question:
    """A prompt with an optional `figure`, which `worked` replaces once the answer is revealed.

    A kind of question defines `mark` and `right_answer`. The other methods' defaults suit a
    question that is answered in one box of text.
    """

    def __init__(
        self, prompt: Words, figure: View | None = None, worked: View | None = None
    ) -> None:
        self.prompt, self.figure, self.worked = prompt, figure, worked

    def mark(self, answer: Answer) -> Verdict:
        """Mark an answer. Raise `Unreadable` if it is no answer, and so should cost no attempt."""
        raise NotImplementedError(f"{type(self).__name__} needs a method mark(self, answer).")

    def right_answer(self) -> Answer:
        """An answer that earns the whole mark. The build checks that it does."""
        raise NotImplementedError(f"{type(self).__name__} needs a method right_answer(self).")

    def draw(self, inputs: Inputs) -> Content:
        """The inputs, which go under the figure."""
        return inputs.text(tr("Answer"), limit=200)

    def in_words(self, answer: Answer) -> str:
        """An answer as plain text, for a teacher who reads it in an LMS."""
        return "; ".join([*answer.fields, *answer.picked])

    def solution(self) -> Content:
        """The right answer with its reasons."""
        answer = self.right_answer()
        return tag("strong", self.in_words(answer)), ". ", self.mark(answer).why

    def paper(self) -> Content:
        """What goes under the prompt on a worksheet: the figure, and room for the answer."""
        return self.figure, tag("div", class_="pgm-ruled")

    def guessing(self) -> Guessing:
        """How it could be guessed, which sets how long a run of practice must be."""
        return Guessing(0.5, self.in_words(self.right_answer()))

    def verify(self) -> None:
        """Raise an error if the question is faulty. Only the build calls it, so it may be slow."""

    def canonical(self, answer: Answer) -> Answer:
        """The simplest form of an answer, which the inputs then hold. By default, the answer."""
        return answer

    def shuffled(self) -> Self:
        """The same question with its options in a random order, if `guessing` gives a place."""
        return self

    @property
    def parts(self) -> Sequence[Subquestion]:
        """What is asked, in turn. Most questions are their own only part."""
        return (Subquestion(self),)

    def _shuffled_for_paper(self, items: Iterable[T], label: str = "") -> tuple[T, ...]:
        """The items in the order that a worksheet shows them, which differs between variants."""
        variant = plain(self.prompt), plain(self.figure or ""), self.in_words(self.right_answer())
        return pgm_core.Draws(*variant, "paper", label).shuffled(items)


class Subquestion(NamedTuple):
    """One part of a `Multipart`. Its `weight` is the marks that it is worth.

    The reader may ask for the `hints` one at a time, at no cost.
    """

    question: Question
    weight: float = 1
    hints: Sequence[Words] = ()
