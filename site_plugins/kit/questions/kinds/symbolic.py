"""The question that is answered with a formula."""

import math
import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Literal, TypeAlias

import pgm_core
from site_plugins.kit.form import current_form
from site_plugins.kit.html import Content, View, tag
from site_plugins.kit.language import current
from site_plugins.kit.numbers import number, separator
from site_plugins.kit.questions.algebra.expressions import Expression, leaves, value_of
from site_plugins.kit.questions.algebra.mathml import mathml
from site_plugins.kit.questions.algebra.parsing import LONGEST, parse
from site_plugins.kit.questions.algebra.tokens import symbol
from site_plugins.kit.questions.answers import Answer, Guessing, Unreadable, Verdict
from site_plugins.kit.questions.inputs import Inputs
from site_plugins.kit.questions.question import Question, Words
from site_plugins.kit.text import note, rich
from site_plugins.kit.words import tr

Domain: TypeAlias = tuple[float, float] | range
Point: TypeAlias = dict[str, float]

_POINTS, _FEWEST_POINTS = 40, 8
_EXACT, _ROUNDED = 1e-8, 0.015  # Relative tolerances.


class Symbolic(Question):
    """Type any formula that equals `formula` wherever its `variables` are in their domains.

    A domain is an interval `(low, high)`, or a `range` of whole numbers. With `up_to`, the answer
    may differ by a positive "factor" or an added "constant". `mistakes` explains particular wrong
    formulas; `hint` follows any other.
    """

    def __init__(
        self,
        prompt: Words,
        formula: str,
        why: Words,
        *,
        variables: Mapping[str, Domain],
        up_to: Literal["factor", "constant"] | None = None,
        mistakes: Mapping[str, Words] | None = None,
        hint: Words = "",
        figure: View | None = None,
        worked: View | None = None,
    ) -> None:
        super().__init__(prompt, figure, worked)
        if not isinstance(variables, Mapping) or not all(map(_is_domain, variables.values())):
            raise TypeError('Give each variable a domain: variables={"p": (0, 1), "n": range(9)}.')
        if up_to not in (None, "factor", "constant"):
            raise ValueError(f'up_to is "factor" or "constant", not {up_to!r}.')
        self.domains = {symbol(name): domain for name, domain in variables.items()}
        self.formula, self.why, self.up_to, self.hint = _as_typed(formula), why, up_to, hint
        self.expression = self._parse_authors(formula)
        self.mistakes = [(self._parse_authors(text), why) for text, why in (mistakes or {}).items()]

    def draw(self, inputs: Inputs) -> Content:
        names = ", ".join(self.domains)
        label = tr("A formula in #1", names) if names else tr("An exact value, such as sqrt(2)/3")
        try:
            reading = rich(tr("Read as: #1"), mathml(parse(inputs.answer[0], self.domains)))
        except Unreadable:
            reading = rich(tr("You may use + - * / ^, brackets, sqrt, exp and ln."))
        place = current_form().element_id("reading")
        box = inputs.text(rich("#1", label), limit=LONGEST, aria_describedby=place)
        below = tag("div", note(reading), class_="pgm-scroll", id=place)
        return tag("div", box, below, class_="pgm-long")

    def mark(self, answer: Answer) -> Verdict:
        if not answer[0].strip():
            raise Unreadable(tr("Type an answer first."))
        given, wanted = parse(answer[0], self.domains), self._values(self.expression)
        values = self._values(given)
        if 2 * sum(map(math.isinf, values)) > len(values):
            raise Unreadable(tr("That formula's values are too large to work out."))
        if _agree(values, wanted, self.up_to):
            return Verdict(1, rich(self.why))
        if _agree(self._values(parse(answer[0], self.domains, tight=True)), wanted, self.up_to):
            raise Unreadable(tr("That can be read in two ways. Add brackets to show which."))
        for mistake, why in self.mistakes:
            if _agree(values, self._values(mistake), self.up_to):
                return Verdict(0, rich(why))
        has_decimals = any(re.search(r"\.\d\d", leaf) for leaf in leaves(given))
        if has_decimals and _agree(values, wanted, self.up_to, _ROUNDED):
            raise Unreadable(tr("Use exact numbers, such as 1/3, in place of rounded ones."))
        return Verdict(0, (self._fault(given, values, wanted), " ", rich(self.hint)))

    def right_answer(self) -> Answer:
        return Answer(self.formula)

    def solution(self) -> Content:
        return mathml(self.expression), ". ", rich(self.why)

    def guessing(self) -> Guessing:
        return Guessing(0.05, "".join(self.formula.split()))

    def _parse_authors(self, formula: str) -> Expression:
        try:
            return parse(_as_typed(formula), self.domains)
        except Unreadable as problem:
            raise ValueError(f"The formula {formula!r} cannot be read. {problem}") from None

    @cached_property
    def _points(self) -> list[Point]:
        """The same points for every reader, over each domain, at which there is an answer."""
        columns = {name: _spread(name, domain) for name, domain in self.domains.items()}
        points = [{name: it[index] for name, it in columns.items()} for index in range(_POINTS)]
        points = [it for it in points if math.isfinite(_value(self.expression, it))]
        if len(points) < _FEWEST_POINTS:
            raise ValueError(
                f"{self.formula} is undefined, or too large, on most of its variables' domains. "
                "Narrow them."
            )
        return points

    def _values(self, expression: Expression) -> list[float]:
        return [_value(expression, point) for point in self._points]

    def _fault(self, given: Expression, values: list[float], wanted: list[float]) -> str:
        for point, value in zip(self._points, values, strict=True):
            if math.isnan(value):
                where = _where(point)
                return tr("It is undefined at #1.", where) if point else tr("It is undefined.")
        if _agree([-it for it in values], wanted, self.up_to):
            return tr("Its sign is wrong.")
        for name in self.domains:
            if name not in leaves(given) and self._depends_on(name):
                return tr("The answer depends on #1, and yours does not.", name)
        if len(set(wanted)) > 1 and _agree(values, wanted, "factor"):
            return tr("It is off by a constant factor.")
        if len(set(wanted)) > 1 and _agree(values, wanted, "constant"):
            return tr("It is off by an added constant.")
        if self.up_to:
            return tr("It differs from the answer by more than a constant.")
        rows = [it for it in zip(self._points, values, wanted, strict=True) if math.isfinite(it[1])]
        clear = (it for it in rows if not math.isclose(it[1], it[2], rel_tol=0.01))
        point, value, right = next(clear, None) or max(rows, key=lambda it: abs(it[1] - it[2]))
        figures = next((n for n in range(3, 12) if number(value, n) != number(right, n)), 12)
        yours, ours = number(value, figures), number(right, figures)
        if not point:
            return tr("It comes to #1.", yours)
        return tr("At #1 it gives #2, but should give #3.", _where(point), yours, ours)

    def _depends_on(self, name: str) -> bool:
        first = self._points[0][name]
        moved = [_value(self.expression, it | {name: first}) for it in self._points]
        return not _agree(moved, self._values(self.expression), None)


def _is_domain(domain: object) -> bool:
    if isinstance(domain, tuple | list):
        return len(domain) == 2 and -math.inf < domain[0] < domain[1] < math.inf
    return isinstance(domain, range) and bool(domain)


def _as_typed(formula: str) -> str:
    """An author's formula, with its decimal points and commas as the reader's language has them."""
    text = re.sub(r", *", f"{separator()} ", str(formula))
    return re.sub(r"(?<=\d)\.(?=\d)", current().decimal, text)


def _spread(name: str, domain: Domain) -> Sequence[float]:
    """A value from each slice of the domain, short enough to be checked by hand."""
    draws = pgm_core.Draws(0, "points", name)
    shares = [(index + 0.1 + 0.8 * draws.uniform()) / _POINTS for index in range(_POINTS)]
    if isinstance(domain, range):
        return draws.shuffled(domain[int(share * len(domain))] for share in shares)
    low, high = domain
    decimals = 3 - math.floor(math.log10(high - low))
    return draws.shuffled(round(low + share * (high - low), decimals) for share in shares)


def _value(expression: Expression, point: Point) -> float:
    try:
        return value_of(expression, point)
    except OverflowError:
        return math.inf


def _agree(
    values: list[float], wanted: list[float], up_to: str | None, tolerance: float = _EXACT
) -> bool:
    """Whether two formulas' values are equal, wherever the second has one and neither overflows."""
    rows = zip(values, wanted, strict=True)
    pairs = sorted((it for it in rows if math.isfinite(it[1]) and it[0] != math.inf), key=_size)
    if len(pairs) < _FEWEST_POINTS // 2:
        return False
    middle, typical = pairs[len(pairs) // 2]
    if up_to == "constant":
        pairs = [(a - middle + typical, b) for a, b in pairs]
    elif up_to == "factor" and pairs[-1][1]:
        factor = pairs[-1][0] / pairs[-1][1]
        pairs = [(a / factor if factor > 0 else math.nan, b) for a, b in pairs]
    # Near a root, rounding leaves an error that is large beside the value itself.
    floor = tolerance / 10 * (abs(typical) or abs(pairs[-1][1]) or 1)
    return all(math.isclose(a, b, rel_tol=tolerance, abs_tol=floor) for a, b in pairs)


def _size(pair: tuple[float, float]) -> float:
    return abs(pair[1])


def _where(point: Point) -> str:
    return f"{separator()} ".join(f"{name} = {number(it, 9)}" for name, it in point.items())
