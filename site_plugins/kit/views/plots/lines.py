"""Lines, rules and bands."""

import math
from collections.abc import Iterable
from itertools import groupby, pairwise
from typing import Literal, TypeAlias, get_args

from site_plugins.kit.html import Tone, View, classes, tag
from site_plugins.kit.parts import Names
from site_plugins.kit.views.plots.axes import Reach
from site_plugins.kit.views.plots.data import coordinates, each, numbers
from site_plugins.kit.views.plots.frame import Frame, is_defined, is_inside, path, percent, runs
from site_plugins.kit.views.plots.mark import Colours, Mark, Piece, known

Style: TypeAlias = Literal["solid", "dashed", "dotted", "steps", "dots", "area"]


class Line(Mark):
    """A series of (x, y) points, with a gap at any NaN.

    Args:
        points: The pairs, as in `zip(xs, ys)`, or an array with two columns.
        label: Its entry in the key.
        tone: Its colour.
        style: `"solid"`, `"dashed"` or `"dotted"`; `"steps"`, which holds each y until the next x;
            `"dots"`, which draws only the points; or `"area"`, which shades down to zero.
        width: Its thickness, in pixels.
        opacity: From 0 to 1.
        name: Its part name, for animation and highlighting.
    """

    def __init__(
        self,
        points: Iterable[Iterable[float]],
        label: str | View = "",
        tone: Tone = "blue",
        style: Style = "solid",
        *,
        width: float | None = None,
        opacity: float | None = None,
        name: Names = None,
    ) -> None:
        self.xs, self.ys = coordinates(points, "Line")
        super().__init__(label, tone, name)
        self.style = known(style, get_args(Style), "style")
        self.width, self.opacity = width, opacity

    def reach(self) -> tuple[Reach, Reach]:
        return Reach(self.xs), Reach([*self.ys, 0] if self.style == "area" else self.ys)

    def draw(self, frame: Frame, colours: Colours | None) -> Iterable[Piece]:
        spots = frame.shares(self.xs, self.ys)
        if self.style == "dots":
            dots = [
                f'<circle cx="{percent(a)}" cy="{percent(1 - b)}" r="4.5"></circle>'
                for a, b in filter(is_inside, spots)
            ]
            kind = classes("marker", self.tone)
            group = tag(
                "g", View("".join(dots)), class_=kind, opacity=self.opacity, data_part=self.part
            )
            return [Piece("fixed", group)]
        stretches = runs(spots)
        if self.style == "area":
            zero = frame.y.share(0)
            stretches = [[(run[0][0], zero), *run, (run[-1][0], zero)] for run in stretches]
        elif self.style == "steps":
            stretches = [
                [run[0], *(corner for p, q in pairwise(run) for corner in ((q[0], p[1]), q))]
                for run in stretches
            ]
        line = tag(
            "path",
            d="".join([path(run, closed=self.style == "area") for run in stretches]) or None,
            class_=classes("series", self.style, self.tone),
            style=None if self.width is None else f"--thickness:{self.width:.3g}px",
            opacity=self.opacity,
            data_part=self.part,
        )
        return [Piece("stretched", line)]


class Rule(Mark):
    """A dashed line across the plot: vertical at a given `x`, or horizontal at a given `y`."""

    style = "dashed"

    def __init__(
        self,
        x: float | None = None,
        y: float | None = None,
        label: str | View = "",
        tone: Tone = "grey",
        *,
        name: Names = None,
    ) -> None:
        super().__init__(label, tone, name)
        self.xs = [] if x is None else numbers([x])
        self.ys = numbers([y or 0]) if x is None or y is not None else []

    def reach(self) -> tuple[Reach, Reach]:
        return Reach(self.xs), Reach(self.ys)

    def draw(self, frame: Frame, colours: Colours | None) -> Iterable[Piece]:
        lines = [[(a, 0.0), (a, 1.0)] for a in frame.x.shares(self.xs)]
        lines += [[(0.0, b), (1.0, b)] for b in frame.y.shares(self.ys)]
        d = "".join([path(line) for line in lines if is_defined(line[0])]) or None
        kind = classes("series", "rule", "dashed", self.tone)
        return [Piece("stretched", tag("path", d=d, class_=kind, data_part=self.part))]


class Band(Mark):
    """The shaded region from `low` to `high` at each of `xs`, with a gap at any NaN.

    Either edge may be one number. An infinite edge reaches the end of the axis. Bands of one
    tone can be told apart by `opacity`, which is otherwise about 0.2.
    """

    style = "area"

    def __init__(
        self,
        xs: Iterable[float],
        low: float | Iterable[float] = -math.inf,
        high: float | Iterable[float] = math.inf,
        label: str | View = "",
        tone: Tone = "blue",
        *,
        opacity: float | None = None,
        name: Names = None,
    ) -> None:
        super().__init__(label, tone, name)
        self.xs, self.opacity = numbers(xs), opacity
        self.low = numbers(each(low, len(self.xs), "The band's low edge"))
        self.high = numbers(each(high, len(self.xs), "The band's high edge"))

    def reach(self) -> tuple[Reach, Reach]:
        return Reach(self.xs), Reach([*self.low, *self.high])

    def draw(self, frame: Frame, colours: Colours | None) -> Iterable[Piece]:
        slices = zip(frame.shares(self.xs, self.low), frame.shares(self.xs, self.high), strict=True)
        d = ""
        for defined, run in groupby(slices, lambda ends: all(map(is_defined, ends))):
            if defined:
                low, high = zip(*run, strict=True)
                d += path([*low, *reversed(high)], closed=True)
        kind = classes("series", "area", self.tone)
        band = tag("path", d=d or None, class_=kind, style=self._strength(), data_part=self.part)
        return [Piece("stretched", band)]

    def swatch(self) -> View:
        return tag("i", class_=classes(self.tone, self.style), style=self._strength())

    def _strength(self) -> str | None:
        return None if self.opacity is None else f"--strength:{self.opacity + 1e-9:.2f}"
