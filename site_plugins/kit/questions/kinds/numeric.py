"""The question that is answered with a number."""

import math
from collections.abc import Mapping

from site_plugins.kit.html import Content, View, tag
from site_plugins.kit.numbers import localised, number
from site_plugins.kit.questions.answers import Answer, Guessing, Unreadable, Verdict
from site_plugins.kit.questions.inputs import Inputs
from site_plugins.kit.questions.numerals import Numeral, as_thousands, read_numeral
from site_plugins.kit.questions.question import Question, Words
from site_plugins.kit.text import rich
from site_plugins.kit.words import tr


class Numeric(Question):
    """Type a number. An `int` must be exact; any other value, right to two or more figures.

    `why` explains the right answer. `mistakes` maps particular wrong values to their explanations,
    and `hint` follows any other wrong one.
    """

    def __init__(
        self,
        prompt: Words,
        value: float,
        why: Words,
        *,
        mistakes: Mapping[float, Words] | None = None,
        hint: Words = "",
        figure: View | None = None,
        worked: View | None = None,
    ) -> None:
        super().__init__(prompt, figure, worked)
        if isinstance(value, str):
            raise TypeError(f"The answer is a number, so write {value} with no quotes.")
        if not math.isfinite(value):
            raise ValueError(f"This question has no right answer: nobody can type {value}.")
        self.value, self.why, self.mistakes, self.hint = value, why, mistakes or {}, hint
        self.whole = hasattr(value, "__index__")  # NumPy's integers are not `int`.

    def draw(self, inputs: Inputs) -> Content:
        if self.whole:
            return inputs.text(tr("A whole number"))
        return inputs.text(tr("A number, such as #1 or 1/4", 0.25))

    def mark(self, answer: Answer) -> Verdict:
        typed = answer[0].strip()
        if not typed:
            raise Unreadable(tr("Type an answer first."))
        given = read_numeral(typed, self.whole)
        if self.whole and abs(given.value - round(given.value)) > 1e-6:
            raise Unreadable(tr("The answer is a whole number. Type it with no decimal point."))
        if self._fits(given, self.value):
            return Verdict(1, rich(self.why))
        if (grouped := as_thousands(typed)) and self._fits(read_numeral(grouped), self.value):
            raise Unreadable(tr("Is that point a decimal point? If not, type #1.", grouped))
        for value, why in self.mistakes.items():
            if self._fits(given, value):
                return Verdict(0, rich(why))
        near = abs(given.value - self.value) < min(given.rounding, abs(self.value) / 3)
        if near and given.digits == 1 and not self.whole:
            raise Unreadable(tr("Give at least two significant figures."))
        if not self.whole and abs(given.value - self.value) < given.padding:
            raise Unreadable(tr("That may be rounded too far. Give more figures."))
        is_high = given.value > self.value
        side = tr("#1 is too high.", typed) if is_high else tr("#1 is too low.", typed)
        return Verdict(0, (side, " ", rich(self.hint)))

    def right_answer(self) -> Answer:
        if self.whole:
            return Answer(str(int(self.value)))
        text = f"{float(self.value):.5g}"
        # With just three decimals, the point could be taken to mark thousands.
        is_ambiguous = abs(self.value) >= 1 and len(text.partition(".")[2]) == 3
        return Answer(localised(f"{float(self.value):.4f}" if is_ambiguous else text))

    def in_words(self, answer: Answer) -> str:
        return answer[0].strip()

    def solution(self) -> Content:
        return tag("strong", number(self.value, 4)), ". ", rich(self.why)

    def guessing(self) -> Guessing:
        is_popular = self.value in (0.5, *range(11))
        return Guessing(0.1 if is_popular else 0.05, f"{self.value:{'' if self.whole else '.2g'}}")

    def _fits(self, given: Numeral, value: float) -> bool:
        if not self.whole:
            return is_close(given, value)
        if isinstance(given.value, int):
            return given.value == value
        return round(given.value, 0) == float(value)


def is_close(given: Numeral, value: float) -> bool:
    """Whether a typed number is `value` to two or more significant figures, or to within 0.2%."""
    # 1.0 has two figures, but for 0.981 the second is the 8.
    second_figure = 10.0 ** (math.floor(math.log10(abs(value))) - 1) if value else 0
    rounding = min(given.rounding, second_figure / 2)
    is_rounded = given.digits > 1 and abs(given.value - value) <= rounding * (1 + 1e-9)
    # The tolerance forgives rounding along the way.
    return is_rounded or math.isclose(given.value, value, rel_tol=0.002, abs_tol=1e-300)
