"""Shapes in the author's coordinates. Any of them can be a button."""

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from typing import Any, Literal, TypeAlias, TypedDict, Unpack, get_args

from site_plugins.kit.form import current_form
from site_plugins.kit.html import Tone, View, classes, escape, tag
from site_plugins.kit.html_tree import text_of
from site_plugins.kit.parts import Names
from site_plugins.kit.text import rich
from site_plugins.kit.views.plots.axes import Reach
from site_plugins.kit.views.plots.data import Point, as_list, coordinates, each, numbers, point
from site_plugins.kit.views.plots.frame import (
    Frame,
    is_defined,
    is_near,
    pairs,
    path,
    percent,
    position,
    units,
)
from site_plugins.kit.views.plots.mark import Colours, Mark, Piece, known

Outline: TypeAlias = Literal["solid", "dashed", "dotted", "none"]

_SWATCH = 'x="1" y="1" width="18" height="10" rx="2"'
# Four Bézier curves whose handles are this long are within 0.03% of a circle.
_HANDLE = 0.5523
_ROUND = [
    (a * cos - b * sin, a * sin + b * cos)
    for cos, sin in ((1, 0), (0, 1), (-1, 0), (0, -1))
    for a, b in ((1, 0), (1, _HANDLE), (_HANDLE, 1))
]


class ShapeOptions(TypedDict, total=False):
    """What every shape takes.

    Attributes:
        tone: Its colour.
        fill: How strongly it is filled, from 0 to 1; by default 0.15.
        outline: `"solid"`, `"dashed"`, `"dotted"` or `"none"`.
        text: Words or `$TeX$` in its middle.
        label: Its entry in the key.
        name: Its part name, for animation and highlighting.
        sets: Makes it a button, which gives these parameters these values.
        description: What that button is called, if its `text` does not say.
    """

    tone: Tone
    fill: float
    outline: Outline
    text: str | View
    label: str | View
    name: Names
    sets: Mapping[str, Any] | None
    description: str


_OPTIONS, _OUTLINES = tuple(ShapeOptions.__annotations__), get_args(Outline)


class Polygon(Mark):
    """The shape with these corners. A shape with a NaN in it is not drawn."""

    def __init__(self, corners: Iterable[Iterable[float]], **options: Unpack[ShapeOptions]) -> None:
        for unknown in sorted(options.keys() - _OPTIONS):
            known(unknown, _OPTIONS, "option")
        super().__init__(options.get("label", ""), options.get("tone", "blue"), options.get("name"))
        self.xs, self.ys = coordinates(corners, "Polygon")
        [self.fill] = numbers([options.get("fill", 0.15)])
        self.style = known(options.get("outline", "solid"), _OUTLINES, "outline")
        self.text, self.sets = options.get("text", ""), options.get("sets")
        self.description = options.get("description") or (self.text and text_of(rich(self.text)))
        if self.sets and not self.description:
            raise ValueError(
                'A shape that is a button needs `text`, or words such as description="Go north".'
            )

    def reach(self) -> tuple[Reach, Reach]:
        return Reach(self.xs, "margin", False), Reach(self.ys, "margin", False)

    def draw(self, frame: Frame, colours: Colours | None) -> Iterable[Piece]:
        spots = frame.shares(self.xs, self.ys)
        if not spots or not (is_near(spots) or all(map(is_defined, spots))):
            return []
        pieces = [Piece("stretched", self._outline(frame, spots))]
        if not self.text and not self.sets:
            return pieces
        # Words and buttons go on as much of the shape as can be seen.
        seen = [(min(max(a, 0), 1), min(max(b, 0), 1)) for a, b in spots]
        (left, right), (bottom, top) = ((min(at), max(at)) for at in zip(*seen, strict=True))
        width, height, middle = right - left, top - bottom, ((left + right) / 2, (bottom + top) / 2)
        if width and height and self.text:
            ink = "on-tone" if self.fill >= 0.8 else self.fill > 0.4 and "haloed"
            words = tag(
                "span",
                rich(self.text),
                class_=classes("annotation", ink),
                style=f"{position(middle)};max-width:{percent(width)}",
                data_part=self.part,
            )
            pieces.append(Piece("text", words))
        if width and height and self.sets:
            within = [((a - left) / width, (top - b) / height) for a, b in seen]
            box = f"{position(middle)};width:{percent(width)};height:{percent(height)}"
            pieces.append(Piece("buttons", self._button(self.sets, box, within)))
        return pieces

    def swatch(self) -> View:
        if not self.fill:
            return super().swatch()
        return tag("svg", self._painted("rect", _SWATCH, None), aria_hidden="true")

    def _outline(self, frame: Frame, spots: Sequence[Point]) -> View:
        return self._painted("path", f'd="{path(spots, closed=True)}"', self.part)

    def _painted(self, element: str, geometry: str, part: str | None) -> View:
        look = _look(self.style, self.tone, min(self.fill, 1) if self.fill > 0 else 0, part)
        return View(f"<{element} {geometry} {look}></{element}>")

    def _button(self, sets: Mapping[str, Any], box: str, corners: Sequence[Point]) -> View:
        form = current_form()
        outline = ",".join([f"{percent(a)} {percent(b)}" for a, b in corners])
        is_box = len(corners) == 4 and {*corners} == {(0, 0), (0, 1), (1, 0), (1, 1)}
        return tag(
            "button",
            tag("span", style=None if is_box else f"clip-path:polygon({outline})"),
            type="button",
            id=form.element_id("shape", self.part or "-".join(sets)),
            class_="pgm-hotspot",
            style=box,
            aria_label=self.description,
            data_set=form.changes(sets),
            data_part=self.part,
        )


class Rectangle(Polygon):
    """The rectangle from `corner` to `size` beyond it, with corners of radius `rounded`."""

    def __init__(
        self,
        corner: Iterable[float],
        size: Iterable[float],
        *,
        rounded: float = 0,
        **options: Unpack[ShapeOptions],
    ) -> None:
        (x, y), (width, height) = point(corner, "A corner"), point(size, "A rectangle's size")
        corners = (x, y), (x + width, y), (x + width, y + height), (x, y + height)
        super().__init__(corners, **options)
        self.rounded = rounded

    def _outline(self, frame: Frame, spots: Sequence[Point]) -> View:
        (a, b), (c, d) = spots[::2]
        left, right = sorted((units(a), units(c)))
        top, bottom = sorted((units(1 - b), units(1 - d)))
        geometry = f'x="{left}" y="{top}" width="{right - left}" height="{bottom - top}"'
        for name, ruler in (("rx", frame.x), ("ry", frame.y)) if self.rounded else ():
            if radius := units(self.rounded / ruler.span):
                geometry += f' {name}="{radius}"'
        return self._painted("rect", geometry, self.part)


class Ellipse(Polygon):
    """The ellipse with two `radii`, turned by `angle` degrees from x towards y.

    With a 2 × 2 `covariance`, `radii` counts standard deviations: `Ellipse(mean, 2, covariance=c)`.
    """

    def __init__(
        self,
        centre: Iterable[float],
        radii: float | Iterable[float] = 1,
        angle: float = 0,
        *,
        covariance: Iterable[Iterable[float]] | None = None,
        **options: Unpack[ShapeOptions],
    ) -> None:
        self.centre = point(centre, "A centre")
        a, b = numbers(each(radii, 2, "`radii`"))
        cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
        # The two vectors that the radii of a unit circle become.
        self.axes = [(a * cos, a * sin), (-b * sin, b * cos)]
        if covariance is not None:
            xx, yx, yy = _cholesky(covariance)
            self.axes = [(xx * x, yx * x + yy * y) for x, y in self.axes]
        super().__init__(self._mapped(_circle(16)), **options)

    def _mapped(self, points: Iterable[Point]) -> list[Point]:
        (x, y), ((ux, uy), (vx, vy)) = self.centre, self.axes
        return [(x + a * ux + b * vx, y + a * uy + b * vy) for a, b in points]

    def _outline(self, frame: Frame, spots: Sequence[Point]) -> View:
        handles = frame.shares(*zip(*self._mapped([*_ROUND, _ROUND[0]]), strict=True))
        if frame.x.log or frame.y.log or not is_near(handles):
            outline = frame.shares(*zip(*self._mapped(_circle(240)), strict=True))
            return super()._outline(frame, outline)
        curves = "M{}C{} {} {}C{} {} {}C{} {} {}C{} {} {}Z".format(*pairs(handles))
        return self._painted("path", f'd="{curves}"', self.part)


class Circle(Ellipse):
    """A circle. It looks round in a scene, or in a plot with `equal=True`."""

    def __init__(
        self, centre: Iterable[float], radius: float, **options: Unpack[ShapeOptions]
    ) -> None:
        super().__init__(centre, radius, **options)


@lru_cache(maxsize=1024)
def _look(outline: str, tone: Tone, strength: float, part: str | None) -> str:
    """A shape's attributes, other than its geometry."""
    look = f'class="{classes("shape", outline, tone)}" fill-opacity="{round(strength + 1e-9, 3):g}"'
    return f'{look} data-part="{escape(part)}"' if part else look


@cache
def _circle(count: int) -> list[Point]:
    return [(math.cos(math.tau * i / count), math.sin(math.tau * i / count)) for i in range(count)]


def _cholesky(covariance: Iterable[Iterable[float]]) -> tuple[float, float, float]:
    """The lower triangle of a square root. It changes smoothly, which eigenvectors do not."""
    rows = [point(row, "A row of a covariance") for row in as_list(covariance)]
    if len(rows) != 2:
        raise ValueError(f"An ellipse's covariance has two rows, not {len(rows)}.")
    (a, b), (c, d) = rows
    slack = 1e-9 * (abs(a) + abs(d))
    if min(a, d) < -slack or abs(b - c) > slack or b * c > a * d + slack * (abs(a) + abs(d)):
        raise ValueError(f"A covariance must be symmetric and positive semi-definite, not {rows}.")
    xx = math.sqrt(max(a, 0))
    yx = b / xx if xx else 0
    return xx, yx, math.sqrt(max(d - yx * yx, 0))
