"""Contours: as lines, with their levels written on them, or filled."""

from collections.abc import Iterable, Sequence

from site_plugins.kit.html import Tone, View, classes, tag
from site_plugins.kit.numbers import number
from site_plugins.kit.parts import Names
from site_plugins.kit.views.plots.axes import HUGE, Axis, Reach, Ruler, finite, round_levels
from site_plugins.kit.views.plots.data import Point, is_single, numbers
from site_plugins.kit.views.plots.frame import Frame, path, percent
from site_plugins.kit.views.plots.grids import GridMark, Table
from site_plugins.kit.views.plots.marching_squares import Terrain
from site_plugins.kit.views.plots.mark import Colours, Piece

_MOST_LEVELS = 100
# As shares of the frame on a phone: a character's width, and a line's height.
_CHARACTER, _LINE = 0.027, 0.07


class Contours(GridMark):
    """Contour lines of a grid of numbers. If some levels are positive and some negative, the
    negative ones are dashed. There are no lines beside a NaN.

    Args:
        values: Rows of numbers, or a function of x and y, which is sampled all over the axes.
        xs: The x of each column; otherwise 0, 1, 2 and so on.
        ys: The y of each row.
        label: Their entry in the key.
        tone: The colour of the lines.
        levels: The values to draw; or at most how many round ones to choose.
        filled: Whether the bands between them are coloured, on the plot's colour scale.
        numbered: Whether each has its level written on it, where there is room.
        name: Their part name, for animation and highlighting.
    """

    def __init__(
        self,
        values: Table,
        xs: Iterable[float] | None = None,
        ys: Iterable[float] | None = None,
        label: str | View = "",
        tone: Tone = "blue",
        *,
        levels: int | Iterable[float] = 9,
        filled: bool = False,
        numbered: bool = False,
        name: Names = None,
    ) -> None:
        super().__init__(values, xs, ys, label, tone, name)
        self.levels = _levels(levels)
        self.filled, self.numbered = filled, numbered
        self.bands = self.levels if filled else None

    def is_coloured(self) -> bool:
        return self.filled

    def reach(self) -> tuple[Reach, Reach]:
        return Reach(self.xs, "flush"), Reach(self.ys, "flush")

    def draw(self, frame: Frame, colours: Colours | None) -> Iterable[Piece]:
        if not isinstance(self.levels, int):
            levels: Sequence[float] = self.levels
        elif colours and self.filled:
            levels = colours.levels
        else:
            levels = round_levels(Ruler(Axis(), [Reach(self.cells, "flush", False)]), self.levels)
        across, up = frame.x.shares(self.xs), frame.y.shares(self.ys)
        terrain = Terrain(across, up, self.cells, _nudged(levels, self.cells))
        lines = [terrain.lines(level) for level in range(len(levels))]
        drawn = []
        if colours and self.filled:
            # Each colour covers all the ground above its level, so no seams show between them.
            indices = colours.indices([-HUGE, *levels])
            drawn = [
                tag("path", d=_path(loops), class_="pgm-shade", style=colours.style(index))
                for loops, index in zip(terrain.outlines(), indices, strict=True)
            ]
        is_signed = not self.filled and bool(levels) and levels[0] < 0 <= levels[-1]
        kind = ("series", "contours", self.filled and "faint")
        drawn += [
            tag("path", d=_path(found), class_=classes(*kind, is_signed and level < 0 and "dashed"))
            for level, found in zip(levels, lines, strict=True)
        ]
        pieces = [
            Piece("stretched", tag("g", drawn, class_=classes(self.tone), data_part=self.part))
        ]
        if self.numbered:
            texts, kinds = (
                _numbers(levels, lines),
                classes("levels", "grey" if self.filled else self.tone),
            )
            pieces.append(Piece("fixed", tag("g", texts, class_=kinds, data_part=self.part)))
        return pieces


def _levels(levels: int | Iterable[float]) -> int | list[float]:
    given = numbers([levels] if is_single(levels) else levels)  # type: ignore[arg-type]
    count = given[0] if is_single(levels) else max(len(given), 1)
    if not isinstance(count, int) or not 1 <= count <= _MOST_LEVELS:
        raise ValueError(f"`levels` is a list of values, or a count from 1 to {_MOST_LEVELS}.")
    return count if is_single(levels) else sorted({v for v in given if -HUGE < v < HUGE})


def _nudged(levels: Sequence[float], heights: Sequence[float]) -> list[float]:
    """Levels a little higher, so that a height equal to one is below it on every machine."""
    largest = max(map(abs, finite(heights)), default=0) if 0 in levels else 0
    return sorted(level + 1e-12 * (abs(level) or largest) for level in levels)


def _path(lines: Sequence[Sequence[Point]]) -> str | None:
    return "".join(map(path, lines)) or None


def _numbers(levels: Sequence[float], lines: Sequence[Sequence[Sequence[Point]]]) -> list[View]:
    """A number on each contour that is long enough, clear of the others and of the frame's edge.

    Text stays level whatever the frame's shape, so it goes where its contour is most nearly so.
    """
    taken: list[tuple[float, float, float]] = []
    texts = []
    for turn, (level, found) in enumerate(zip(levels, lines, strict=True)):
        text = number(level, 4)
        half = _CHARACTER * len(text) / 2
        for line in found:
            across, up = zip(*line, strict=True)
            if max(max(across) - min(across), max(up) - min(up)) < 3 * half + _CHARACTER:
                continue
            # Neighbouring levels prefer opposite sides of a hill.
            places = []
            for i in range(0, len(line), 1 + len(line) // 50):
                (a0, b0), (a1, b1) = line[max(i - 1, 0)], line[min(i + 1, len(line) - 1)]
                if 1e-6 < (run := abs(a1 - a0) + abs(b1 - b0)) < HUGE:
                    cost = abs(b1 - b0) / run + 0.3 * ((a1 > a0 + 1e-9) == turn % 2)
                    places.append([round(value + 1e-9, 6) for value in (cost, *line[i])])
            for _, a, b in sorted(places):
                is_clear = all(abs(a - x) > half + w or abs(b - y) > _LINE for x, y, w in taken)
                if is_clear and half < a < 1 - half and _LINE / 2 < b < 1 - _LINE / 2:
                    taken.append((a, b, half))
                    texts.append(tag("text", text, x=percent(a), y=percent(1 - b)))
                    break
    return texts
