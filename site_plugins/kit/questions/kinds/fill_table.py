"""The question that is answered by filling in a table of numbers."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, TypeVar

from site_plugins.kit.html import Content, View, tag
from site_plugins.kit.numbers import number
from site_plugins.kit.questions.answers import Answer, Guessing, Unreadable, Verdict
from site_plugins.kit.questions.inputs import Inputs
from site_plugins.kit.questions.kinds.numeric import Numeric, is_close
from site_plugins.kit.questions.kinds.partial_credit import beyond_guessing, tick
from site_plugins.kit.questions.kinds.table_grid import Numbers, grid_of, ordered_like
from site_plugins.kit.questions.numerals import Numeral, read_numeral
from site_plugins.kit.questions.question import Question, Words
from site_plugins.kit.text import note, rich
from site_plugins.kit.views.tables import table
from site_plugins.kit.words import tr, trn

T = TypeVar("T")

_MOST_CELLS = 36


class FillTable(Question):
    """Fill in `values`: a factor, `{row: number}` or `{row: {column: number}}`.

    A cell's key is its row, its `(row, column)`, or its states. The cells in `given` are filled in
    already. With `up_to_scale`, any positive multiple is right. `explain` takes a wrong cell's
    key and says how to work it out, and `mistakes` pairs whole wrong tables with their causes.
    `heading` goes above the column of numbers, or in the corner of a table with several.
    """

    def __init__(
        self,
        prompt: Words,
        values: Numbers,
        why: Words,
        *,
        heading: Words = "",
        given: Collection[Any] = (),
        up_to_scale: bool = False,
        explain: Callable[[Any], Words] | None = None,
        mistakes: Sequence[tuple[Numbers, Words]] = (),
        figure: View | None = None,
        worked: View | None = None,
    ) -> None:
        super().__init__(prompt, figure, worked)
        self.grid = grid_of(values, heading)
        cells = self.grid.cells
        if not all(hasattr(it, "__index__") for it in cells.values()):
            # Among probabilities, asking for a whole number would give away a 0 or a 1.
            cells.update({key: float(it) for key, it in cells.items()})
        if strays := [key for key in given if key not in cells]:
            raise ValueError(f"No cell is called {strays[0]!r}. One is {next(iter(cells))!r}.")
        self.blanks = {key: Numeric("", it, "") for key, it in cells.items() if key not in given}
        self.why, self.up_to_scale, self.explain = why, up_to_scale, explain
        self.mistakes = [(grid_of(ordered_like(it, values), "").cells, why) for it, why in mistakes]
        if not 1 <= len(self.blanks) <= _MOST_CELLS:
            raise ValueError(f"Leave 1 to {_MOST_CELLS} cells to fill in, not {len(self.blanks)}.")
        if up_to_scale and (len(cells) < 2 or any(cells[key] for key in given)):
            raise ValueError("With up_to_scale there must be two cells, and only zeros are given.")
        if any(wrong.keys() != cells.keys() for wrong, _ in self.mistakes):
            raise ValueError(
                "Each table among the mistakes must have the same cells as the answer."
            )

    def draw(self, inputs: Inputs) -> Content:
        try:
            marks = self._marks(inputs.answer, self.grid.cells) if inputs.verdict else {}
        except Unreadable:  # The reader has given up.
            marks = {}
        fields = {key: index for index, key in enumerate(self.blanks)}

        def cell(key: Any) -> View:
            flag = "true" if marks.get(key) is False else None
            box = inputs.text(
                self.grid.names[key], fields[key], limit=24, bare=True, aria_invalid=flag
            )
            return tag("span", box, tick(marks.get(key)), class_="pgm-answer-cell")

        return self._table(cell), self._instruction()

    def mark(self, answer: Answer) -> Verdict:
        marks = self._marks(answer, self.grid.cells)
        wrongs = [key for key, is_right in marks.items() if not is_right]
        if not wrongs:
            return Verdict(1, rich(self.why))
        count = len(self.blanks)
        score = beyond_guessing(count - len(wrongs), count, self._guessable_cells())
        for cells, why in self.mistakes:
            if self._matches(answer, cells, self.up_to_scale):
                return Verdict(score, rich(why))
        if count > 1 and self._matches(answer, self.grid.cells, up_to_scale=True):
            return Verdict(score, tr("The proportions are right, but the scale is not."))
        tally = trn(
            len(wrongs),
            "#1 of the #2 cells is wrong.",
            "#1 of the #2 cells are wrong.",
            len(wrongs),
            count,
        )
        first = tr("Look again at #1.", self.grid.names[wrongs[0]])
        return Verdict(
            score, (tally, " ", first, " ", self.explain and rich(self.explain(wrongs[0])))
        )

    def right_answer(self) -> Answer:
        return Answer(*(blank.right_answer()[0] for blank in self.blanks.values()))

    def in_words(self, answer: Answer) -> str:
        names = [self.grid.names[key] for key in self.blanks]
        return "; ".join(f"{name}: {answer[i].strip()}" for i, name in enumerate(names))

    def solution(self) -> Content:
        filled = self._table(lambda key: tag("strong", number(self.grid.cells[key], 4)))
        return filled, rich(self.why)

    def paper(self) -> Content:
        blank = tag("span", class_="pgm-blank")
        return self.figure, self._table(lambda key: blank), self._instruction()

    def guessing(self) -> Guessing:
        values = [blank.value for blank in self.blanks.values()]
        scale = (max(map(abs, values)) if self.up_to_scale else 0) or 1
        values = [it / scale for it in values]
        if set(values) <= {0, 1}:
            chance = 0.5 ** (1 if len(set(values)) == 1 else len(values) - 1)
        else:
            chance = 0.1 if len(set(values)) < 3 else 0
        return Guessing(max(chance, 0.05), " ".join(f"{it:.2g}" for it in values))

    def _instruction(self) -> View | None:
        return note(tr("There is no need to normalise.")) if self.up_to_scale else None

    def _table(self, blank: Callable[[Any], Content]) -> View:
        header, rows, cells, _ = self.grid

        def cell(key: Any) -> Content:
            if key in self.blanks:
                return blank(key)
            return tag("span", number(cells[key], 4), class_="pgm-given") if key in cells else ""

        # A screen reader announces only the text, so spaces must keep the cells apart.
        lines = [[(it, " ") for it in (*labels, *map(cell, keys))] for labels, keys in rows]
        numbers = range(len(rows[0][0]), len(header))
        spaced = table(["" if it == "" else (it, " ") for it in header], lines, numeric=numbers)
        return tag("div", spaced, class_="pgm-fill-in")

    def _guessable_cells(self) -> int:
        """How many cells someone gets right who writes one obvious number in them all."""
        values = [round(blank.value, 9) for blank in self.blanks.values()]
        obvious = values if self.up_to_scale else (0, 0.5, 1, round(1 / len(values), 9))
        return max(map(values.count, obvious))

    def _matches(self, answer: Answer, cells: Mapping[Any, float], up_to_scale: bool) -> bool:
        try:
            return all(self._marks(answer, cells, up_to_scale).values())
        except Unreadable:
            return False

    def _marks(
        self, answer: Answer, cells: Mapping[Any, float], up_to_scale: bool = False
    ) -> dict[Any, bool]:
        """Whether each blank holds its number among `cells`."""
        typed = {key: answer[index].strip() for index, key in enumerate(self.blanks)}
        if not all(typed.values()):
            raise Unreadable(tr("Fill in every cell first."))
        wanted = {key: cells[key] for key in typed}
        if up_to_scale or self.up_to_scale:
            numerals = self._by_cell(lambda key: read_numeral(typed[key]))
            scale = _best_scale(list(numerals.values()), list(wanted.values()))
            wanted = {key: scale * value for key, value in wanted.items()}
        return self._by_cell(
            lambda key: Numeric("", wanted[key], "").mark(Answer(typed[key])).right
        )

    def _by_cell(self, read: Callable[[Any], T]) -> dict[Any, T]:
        """What `read` gives for each blank's key. A cell that is unreadable is named."""
        results = {}
        for key in self.blanks:
            try:
                results[key] = read(key)
            except Unreadable as problem:
                # Translators: #1 names a cell of a table, and #2 is a sentence.
                raise Unreadable(tr("#1: #2", self.grid.names[key], str(problem))) from None
        return results


def _best_scale(given: Sequence[Numeral], values: Sequence[float]) -> float:
    """The positive multiple of `values` that most of the given numbers fit."""
    pairs = [(it, value) for it, value in zip(given, values, strict=True) if it.value * value > 0]
    total = sum(map(abs, values)) or 1
    is_normalised = abs(sum(it.value for it in given) - 1) < 0.1
    usual = [1 / total, 1.0] if is_normalised else [1.0, 1 / total]
    # Rounded numbers each allow a range of scales, and may all allow one between their own.
    ranges = [(it.value / v, it.rounding / abs(v) * (it.digits > 1)) for it, v in pairs]
    low = max((middle - reach for middle, reach in ranges), default=1)
    high = min((middle + reach for middle, reach in ranges), default=1)

    def fitted(scale: float) -> int:
        count = sum(is_close(it, scale * value) for it, value in pairs)
        # Any one number fits some scale.
        return count if count > 1 or len(pairs) == 1 or scale in usual else -1

    scales = [*usual, (low + high) / 2, *(middle for middle, _ in ranges)]
    return max((it for it in scales if it * total < 1e300), key=fitted)
