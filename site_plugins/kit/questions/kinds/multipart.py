"""The question in several parts, which are asked in turn."""

import copy
import math
from collections.abc import Sequence
from typing import Self

from site_plugins.kit.html import Content, View, tag
from site_plugins.kit.questions.answers import Guessing
from site_plugins.kit.questions.question import Question, Subquestion, Words
from site_plugins.kit.text import rich

_MOST_PARTS = 8


class Multipart(Question):
    """A problem whose parts are questions of any other kind, each marked by itself.

    A part's answer is revealed before the next is asked, so a slip costs only its own part. The
    `figure` stays on show, and `worked` follows the last part. Wrap a part in `Subquestion` to give
    it a weight or hints.
    """

    def __init__(
        self,
        prompt: Words,
        *parts: Question | Subquestion,
        figure: View | None = None,
        worked: View | None = None,
    ) -> None:
        super().__init__(prompt, figure, worked)
        self._parts = [it if isinstance(it, Subquestion) else Subquestion(it) for it in parts]
        if not 1 <= len(parts) <= _MOST_PARTS:
            raise ValueError(
                f"A Multipart has 1 to {_MOST_PARTS} parts, and this has {len(parts)}."
            )
        for question, weight, hints in self._parts:
            if not isinstance(question, Question) or isinstance(question, Multipart):
                raise TypeError("Each part is a question of another kind, such as Numeric(...).")
            if not 0 < weight < math.inf:
                raise ValueError(f"A part's weight must be above 0, and one is {weight}.")
            if isinstance(hints, str | View):
                raise TypeError('Give the hints as a list, even if there is one: hints=["…"].')

    @property
    def parts(self) -> Sequence[Subquestion]:
        return self._parts

    def solution(self) -> Content:
        return _lettered(
            [(tag("p", rich(it.prompt)), it.solution(), it.worked) for it, _, _ in self._parts]
        )

    def paper(self) -> Content:
        parts = [(tag("p", rich(it.prompt)), it.paper()) for it, _, _ in self._parts]
        return self.figure, _lettered(parts)

    def guessing(self) -> Guessing:
        chances, answers, places = zip(*(it.question.guessing() for it in self._parts), strict=True)
        if all(places):
            return Guessing(math.prod(chances), "\n".join(answers), "\n".join(places))
        # Nothing shows whether the easier parts favour one answer, so they count as known.
        return Guessing(min(chances), "\n".join(answers))

    def shuffled(self) -> Self:
        moved = copy.copy(self)
        moved._parts = [it._replace(question=it.question.shuffled()) for it in self._parts]
        return moved


def _lettered(entries: Sequence[Content]) -> View:
    return tag("ol", [tag("li", it) for it in entries], type="a", class_="pgm-lettered")
