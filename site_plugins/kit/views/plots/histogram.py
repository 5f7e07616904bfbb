"""Histograms, binned as NumPy bins them."""

import math
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import pairwise

from site_plugins.kit.html import Tone, View, classes, tag
from site_plugins.kit.parts import Names
from site_plugins.kit.views.plots.axes import HUGE, Reach
from site_plugins.kit.views.plots.data import each, is_single, numbers
from site_plugins.kit.views.plots.frame import Frame, units
from site_plugins.kit.views.plots.mark import Colours, Mark, Piece

_MOST_BINS = 2000
# Whole numbers get a bin each while they span no more than this.
_MOST_WHOLE = 100


class Histogram(Mark):
    """How many of the values fall in each bin. NaN and infinities are left out.

    Args:
        values: The numbers.
        label: Its entry in the key.
        tone: Its colour.
        bins: How many equal bins, or their edges. Without it, `int` values get a bin each, and
            others get NumPy's `"auto"` bins.
        weights: What each value counts for. With whole values, these are a bar chart's heights.
        density: Whether the heights are scaled to a total area of 1.
        name: Its part name, for animation and highlighting.

    Attributes:
        edges: The edges of the bins. Each bin holds its left edge, and the last holds both.
        heights: The height of each bin.
    """

    style = "bins"

    def __init__(
        self,
        values: Iterable[float],
        label: str | View = "",
        tone: Tone = "blue",
        *,
        bins: int | Iterable[float] | None = None,
        weights: Iterable[float] | None = None,
        density: bool = False,
        name: Names = None,
    ) -> None:
        super().__init__(label, tone, name)
        data = numbers(values)
        counts = numbers(each(1 if weights is None else weights, len(data), "`weights`"))
        kept = [
            (value, count)
            for value, count in zip(data, counts, strict=True)
            if -HUGE < value < HUGE and -HUGE < count < HUGE
        ]
        data = [value for value, _ in kept]
        self._are_whole = bins is None and set(map(type, data)) == {int}
        self._are_whole = self._are_whole and max(data) - min(data) <= _MOST_WHOLE
        if self._are_whole:
            self.edges = [value - 0.5 for value in range(int(min(data)), int(max(data)) + 2)]
        else:
            self.edges = _edges(data, bins)
        edges, last = self.edges, len(self.edges) - 1
        self.heights: list[float] = [0] * last
        for value, count in kept:
            if edges[0] <= value <= edges[-1]:
                self.heights[bisect_right(edges, value, hi=last) - 1] += count
        if density and (total := math.fsum(self.heights)):
            widths = [b - a for a, b in pairwise(edges)]
            self.heights = [h / w / total for h, w in zip(self.heights, widths, strict=True)]

    def reach(self) -> tuple[Reach, Reach]:
        across = Reach(self.edges, "margin", self._are_whole)
        return across, Reach([0, *self.heights])

    def draw(self, frame: Frame, colours: Colours | None) -> Iterable[Piece]:
        gap = 0.1 * self._are_whole  # Separate values get separate bars.
        lefts = map(units, frame.x.shares([edge + gap for edge in self.edges[:-1]]))
        rights = map(units, frame.x.shares([edge - gap for edge in self.edges[1:]]))
        zero, *tops = (units(1 - share) for share in frame.y.shares([0, *self.heights]))
        # Empty bins are drawn too, so that each bin glides to its own new height.
        bars = [
            f"M{left} {zero}L{left} {top}L{right} {top}L{right} {zero}Z"
            for left, right, top in zip(lefts, rights, tops, strict=True)
        ]
        kind = classes("bins", len(bars) > 60 and "thin", self.tone)
        return [Piece("stretched", tag("path", d="".join(bars), class_=kind, data_part=self.part))]


def _edges(data: Sequence[float], bins: int | Iterable[float] | None) -> list[float]:
    if bins is not None and not is_single(bins):
        edges = numbers(bins)  # type: ignore[arg-type]
        if len(edges) < 2 or not all(-HUGE < a < b < HUGE for a, b in pairwise(edges)):
            raise ValueError("A histogram's edges must be two or more finite numbers, each larger.")
        return edges
    low, high = (min(data), max(data)) if data else (0, 1)
    count = _automatic(data, high - low) if bins is None else numbers([bins])[0]
    if not isinstance(count, int) or not 1 <= count <= _MOST_BINS:
        raise ValueError(f"A histogram has from 1 to {_MOST_BINS:,} bins, not {bins}.")
    if high - low <= 1e-12 * abs(high):
        room = max(0.5, 1e-9 * abs(high))
        low, high = low - room, high + room
    step = (high - low) / count
    return [*(i * step + low for i in range(count)), float(high)]


def _automatic(data: Sequence[float], span: float) -> int:
    """The narrower of Sturges' bins and Freedman and Diaconis's, which outliers cannot shrink."""
    if not data or not span:
        return 1
    ordered, size = sorted(data), len(data)

    def quantile(share: float) -> float:
        index, rest = divmod(share * (size - 1), 1)
        return ordered[int(index)] + rest * (ordered[int(index) + 1] - ordered[int(index)])

    spread = 2 * (quantile(0.75) - quantile(0.25)) / math.cbrt(size)
    width = min(max(spread, span / math.sqrt(size) / 2), span / (math.log2(size) + 1))
    # The nudge keeps last-bit differences between machines from adding a bin.
    return min(math.ceil(span / width - 1e-9), _MOST_BINS)
