"""Heat maps."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby, pairwise, product

from site_plugins.kit.html import View, classes, tag
from site_plugins.kit.parts import Names
from site_plugins.kit.views.plots.axes import HUGE, Reach
from site_plugins.kit.views.plots.frame import SIZE, Frame, is_inside, percent, units
from site_plugins.kit.views.plots.grids import GridMark, Table, cell_edges
from site_plugins.kit.views.plots.mark import BLANK, Colours, Piece
from site_plugins.kit.views.png import png_url

# Up to this many cells are each an element, which can glide to another colour.
_MOST_TILES = 256


class Heatmap(GridMark):
    """A grid of numbers as colours on the plot's colour scale. A NaN is left blank.

    Args:
        values: Rows of numbers, or a function of x and y, which is sampled all over the axes.
        xs: The x at the middle of each column; otherwise 0, 1, 2 and so on.
        ys: The y at the middle of each row. Without it the first row is on top, as in a matrix.
        written: Writes each cell's number in it, as `number` or `percent` does.
        name: Its part name, for animation and highlighting.
    """

    def __init__(
        self,
        values: Table,
        xs: Iterable[float] | None = None,
        ys: Iterable[float] | None = None,
        *,
        written: Callable[[float], str] | None = None,
        name: Names = None,
    ) -> None:
        super().__init__(values, xs, ys, "", "blue", name)
        self.written = written
        self.runs_down = ys is None and not self.function

    def reach(self) -> tuple[Reach, Reach]:
        return _reach(self.xs), _reach(self.ys)

    def draw(self, frame: Frame, colours: Colours | None) -> Iterable[Piece]:
        if not colours or not self.cells:
            return []
        indices = colours.indices(self.cells)
        across, up = frame.x.shares(self.xs), frame.y.shares(self.ys)
        columns = _edges(across, frame.x.shares(cell_edges(self.xs)))
        rows = [1 - edge for edge in _edges(up, frame.y.shares(cell_edges(self.ys)))]
        if len(indices) <= _MOST_TILES:
            picture, smooth = _tiles(indices, columns, rows, colours), False
        elif _are_even(columns) and _are_even(rows):
            picture, smooth = _images(indices, columns, rows, colours), bool(self.function)
        else:
            picture, smooth = _strips(indices, columns, rows, colours), False
        kind = classes(not smooth and "tiles")
        pieces = [Piece("stretched", tag("g", picture, class_=kind, data_part=self.part))]
        if self.written:
            texts = [
                tag(
                    "text",
                    self.written(value),
                    x=percent(a),
                    y=percent(1 - b),
                    class_="pgm-shade",
                    style=colours.style(index, ink=True),
                )
                for (b, a), value, index in zip(
                    product(up, across), self.cells, indices, strict=True
                )
                if index != BLANK and is_inside((a, b))
            ]
            pieces.append(Piece("fixed", tag("g", texts)))
        return pieces


def _reach(centres: Sequence[float]) -> Reach:
    return Reach(cell_edges(centres), "flush", set(map(type, centres)) == {int})


def _edges(centres: Sequence[float], plain: Sequence[float]) -> Sequence[float]:
    """Cells that are evenly spaced on the page meet halfway there, even on a log axis."""
    return cell_edges(centres) if len(centres) > 2 and _are_even(centres) else plain


def _are_even(places: Sequence[float]) -> bool:
    steps = [b - a for a, b in pairwise(places)]
    return all(abs(step) < HUGE and abs(step - steps[0]) < 1e-3 * abs(steps[0]) for step in steps)


def _box(left: int, right: int, top: int, bottom: int) -> str:
    return f"M{left} {top}H{right}V{bottom}H{left}Z"


def _tiles(
    indices: Sequence[int], columns: Sequence[float], rows: Sequence[float], colours: Colours
) -> list[View]:
    cells = product(pairwise(map(units, rows)), pairwise(map(units, columns)))
    return [
        tag("path", d=_box(*column, *row), class_="pgm-shade", style=colours.style(index))
        for (row, column), index in zip(cells, indices, strict=True)
        if index != BLANK
    ]


def _strips(
    indices: Sequence[int], columns: Sequence[float], rows: Sequence[float], colours: Colours
) -> list[View]:
    """One path for each colour, for many cells of unequal size."""
    edges, width = list(map(units, columns)), len(columns) - 1
    paths: dict[int, list[str]] = {}
    for j, row in enumerate(pairwise(map(units, rows))):
        start = 0
        for index, run in groupby(indices[j * width : (j + 1) * width]):
            stop = start + len(list(run))
            paths.setdefault(index, []).append(_box(edges[start], edges[stop], *row))
            start = stop
    return [
        tag("path", d="".join(paths[index]), class_="pgm-shade", style=colours.style(index))
        for index in sorted(paths.keys() - {BLANK})
    ]


def _images(
    indices: Sequence[int], columns: Sequence[float], rows: Sequence[float], colours: Colours
) -> list[View]:
    """A pixel for each cell: one image for the light theme, and over it one for the dark."""
    width = len(columns) - 1
    lines = [bytes(indices[start : start + width]) for start in range(0, len(indices), width)]
    if columns[0] > columns[-1]:
        lines = [line[::-1] for line in lines]
    if rows[0] > rows[-1]:
        lines.reverse()
    left, right, top, bottom = (
        round(SIZE * end + 1e-6) for ends in (columns, rows) for end in (min(ends), max(ends))
    )
    box = {"x": left, "y": top, "width": right - left, "height": bottom - top}
    return [
        tag("image", href=png_url(lines, palette), preserveAspectRatio="none", **box)
        for palette in colours.palettes()
    ]
