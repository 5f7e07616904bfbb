"""Pictures made of pixels, and a control for drawing on them."""

import math
import re
from collections.abc import Iterable, Sequence
from itertools import chain, pairwise, product
from typing import Any, NamedTuple

from site_plugins.kit.form import Control, Field
from site_plugins.kit.html import View, tag
from site_plugins.kit.text import note
from site_plugins.kit.views.png import png_url
from site_plugins.kit.words import later, tr

_MOST_PIXELS = 512 * 512
# A drawing of this many characters still fits in a link.
_LONGEST = 7000
# `strokes.js` adds nothing to a drawing that is longer than this.
_FULL = _LONGEST - 20
_STROKE = re.compile(r"[0-9]{1,3}(\.[0-9]{1,4}\.[0-9]{1,4})+")
_KEYS = later(
    "Arrow keys move the pen. Space draws a dot, and Shift with an arrow key draws a line."
)


class Stroke(NamedTuple):
    """A line in one `ink` through some (column, row) `points`, counted from the top left."""

    ink: int
    points: tuple[tuple[int, int], ...]


class Strokes(Control):
    """What the reader has drawn on a picture of this size, as a tuple of `Stroke`s.

    `pixels(..., draws=NAME)` is the surface to draw on, and `painted` applies the strokes.
    """

    own_work = True

    def __init__(self, label: str, width: int, height: int) -> None:
        super().__init__(label)
        self.width, self.height = width, height

    def format(self, value: Any) -> str:
        return ",".join([".".join(map(str, [ink, *chain(*points)])) for ink, points in value])

    def parse(self, text: str, default: Any) -> Any:
        if len(text) > _LONGEST:
            raise ValueError(tr("a drawing of at most #1 characters", _LONGEST))
        return tuple(map(self._stroke, text.split(","))) if text else ()

    def draw(self, field: Field) -> View:
        blank = painted([[0] * self.width] * self.height, field.value)
        return pixels(blank, self.label, draws=field.name)

    def _stroke(self, text: str) -> Stroke:
        if _STROKE.fullmatch(text):
            ink, *numbers = map(int, text.split("."))
            columns, rows = numbers[::2], numbers[1::2]
            if max(columns) < self.width and max(rows) < self.height:
                return Stroke(ink, tuple(zip(columns, rows, strict=True)))
        raise ValueError(tr("strokes within #1 by #2 pixels", self.width, self.height))


def painted(
    rows: Iterable[Iterable[float]], strokes: Iterable[Stroke], radius: float = 1.5
) -> list[list[float]]:
    """A copy of `rows` in which each pixel within `radius` of a stroke holds that stroke's ink.

    >>> painted([[0, 0, 0], [0, 0, 0]], [Stroke(1, ((0, 1), (2, 1)))], radius=0)
    [[0, 0, 0], [1, 1, 1]]
    """
    picture = [list(row) for row in rows]
    reach = range(-int(radius), int(radius) + 1)
    nib = [(dx, dy) for dx, dy in product(reach, reach) if dx * dx + dy * dy <= radius * radius]
    for ink, points in strokes:
        path = set(points)
        for (x0, y0), (x1, y1) in set(pairwise(points)):
            steps = max(abs(x1 - x0), abs(y1 - y0))
            path.update(
                (x0 + round((x1 - x0) * i / steps), y0 + round((y1 - y0) * i / steps))
                for i in range(1, steps)
            )
        for (x, y), (dx, dy) in product(path, nib):
            if 0 <= y + dy < len(picture) and 0 <= x + dx < len(picture[0]):
                picture[y + dy][x + dx] = ink
    return picture


def pixels(
    rows: Iterable[Iterable[float]],
    description: str,
    *,
    white: float = 0,
    black: float = 1,
    scale: float = 4,
    draws: str | None = None,
    ink: int = 1,
) -> View:
    """A table of numbers as a picture in shades of grey, the same in light and dark themes.

    It holds up to 262,144 pixels (512 × 512).

    Args:
        rows: The numbers, from the top row down: lists, or a NumPy array.
        description: What the picture shows, for those who cannot see it.
        white: The value drawn white.
        black: The value drawn black. Values beyond either end are drawn as that end.
        scale: The most screen pixels that one pixel takes. The picture shrinks to fit.
        draws: The `Strokes` parameter that drawing on the picture adds to.
        ink: The value that new strokes paint, a whole number from 0 to 999.
    """
    table = rows.tolist() if hasattr(rows, "tolist") else [list(row) for row in rows]
    width, height = _size(table)
    values = set(chain(*table))
    if white == black or any(map(math.isnan, values)):
        raise ValueError("A picture needs numbers, and different values for white and black.")
    # The nudge keeps last-bit differences between machines from changing a shade.
    greys = {v: int(255 * min(max((v - black) / (white - black), 0), 1) + 0.500001) for v in values}
    source = png_url([bytes(map(greys.__getitem__, row)) for row in table])
    image = tag("img", src=source, alt=description, width=width, height=height, decoding="sync")
    style = f"--columns:{width};--rows:{height};--scale:{scale:g}px"
    if draws is None:
        return tag("div", image, class_="pgm-pixels", style=style)

    field = Field(draws)
    kind = field.control
    if not isinstance(kind, Strokes) or (kind.width, kind.height) != (width, height):
        raise ValueError(f"To draw on this picture, {draws!r} needs Strokes(…, {width}, {height}).")
    surface = tag(
        "div",
        image,
        id=field.form.element_id(draws),
        role="application",
        aria_label=f"{kind.label}. {tr(_KEYS)}",
        tabindex=0,
        data_draws=draws,
        data_ink=ink,
        data_full=_FULL,
    )
    is_full = len(kind.format(field.value)) > _FULL
    status = note(tr("This drawing has no room for more strokes.")) if is_full else None
    keys = tag("p", tr(_KEYS), class_="pgm-keys", aria_hidden="true")
    return tag(
        "div", surface, keys, tag("div", status, role="status"), class_="pgm-pixels", style=style
    )


def _size(table: Sequence[Sequence[float]]) -> tuple[int, int]:
    widths = set(map(len, table))
    if len(widths) != 1 or 0 in widths:
        raise ValueError("A picture needs at least one pixel, and rows of equal length.")
    width, height = widths.pop(), len(table)
    if width * height > _MOST_PIXELS:
        raise ValueError(f"A picture has at most {_MOST_PIXELS:,} pixels, not {width * height:,}.")
    return width, height
