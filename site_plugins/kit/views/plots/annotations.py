"""Arrows and labels."""

import math
from collections.abc import Iterable
from itertools import pairwise
from typing import Literal, TypeAlias, get_args

from site_plugins.kit.form import element_id_or
from site_plugins.kit.html import Tone, View, classes, tag
from site_plugins.kit.parts import Names
from site_plugins.kit.text import rich
from site_plugins.kit.views.plots.axes import Reach
from site_plugins.kit.views.plots.data import Point, point
from site_plugins.kit.views.plots.frame import (
    Frame,
    brought_near,
    is_defined,
    is_inside,
    percent,
    position,
)
from site_plugins.kit.views.plots.mark import Colours, Mark, Piece, known

Side: TypeAlias = Literal["centre", "above", "below", "left", "right"]


class Arrow(Mark):
    """An arrow between two points, with a head at `end` or, if `both`, at each end.

    `width` is in pixels. One with a `label` appears in the key.
    """

    def __init__(
        self,
        start: Iterable[float],
        end: Iterable[float],
        label: str | View = "",
        tone: Tone = "grey",
        style: Literal["solid", "dashed", "dotted"] = "solid",
        *,
        both: bool = False,
        width: float = 1.75,
        name: Names = None,
    ) -> None:
        super().__init__(label, tone, name)
        self.start, self.end = point(start, "An arrow's start"), point(end, "An arrow's end")
        self.style = known(style, ("solid", "dashed", "dotted"), "style")
        self.both, self.width = both, width

    def reach(self) -> tuple[Reach, Reach]:
        xs, ys = zip(self.start, self.end, strict=True)
        return Reach(xs, "margin"), Reach(ys, "margin")

    def draw(self, frame: Frame, colours: Colours | None) -> Iterable[Piece]:
        ends = [frame.share(self.start), frame.share(self.end)]
        if not all(map(is_defined, ends)) or math.dist(*ends) < 1e-4:
            return []
        # A line has only two points, so one that goes far is cut to the part that passes nearest.
        near = brought_near(ends)
        (a0, b0), (a1, b1) = min(pairwise(near), key=_remoteness)
        # Outside a widget, heads of one tone can stand in for each other.
        identity = element_id_or(f"pgm-arrowhead-{self.tone}", "arrowhead")
        # A browser turns a marker to follow its line, whatever the shape of the frame.
        head = tag(
            "marker",
            tag("path", d="M.9 0L-4.6 2.5L-3.5 0L-4.6 -2.5Z", class_="pgm-arrowhead"),
            id=identity,
            orient="auto-start-reverse",
            overflow="visible",
        )
        line = tag(
            "line",
            x1=percent(a0),
            y1=percent(1 - b0),
            x2=percent(a1),
            y2=percent(1 - b1),
            class_=classes("series", "shaft", self.style),
            style=f"--thickness:{self.width:.3g}px",
            marker_start=f"url(#{identity})" if self.both else None,
            marker_end=f"url(#{identity})",
        )
        return [
            Piece("cropped", tag("g", head, line, class_=classes(self.tone), data_part=self.part))
        ]


class Label(Mark):
    """Words or `$TeX$` at a point.

    Args:
        at: The point.
        text: What it says. Use `rich` for slots.
        tone: Its colour; otherwise that of the page's text.
        side: Where it stands: `"centre"`, `"above"`, `"below"`, `"left"` or `"right"` of the point.
        to: Another point, to which it has an arrow. It then stands clear of the arrow.
        size: The height of its letters in the units of x, so that it grows with a scene, as an
            emoji should. Without it, text has one size at every width.
        name: Its part name, for animation and highlighting.
    """

    def __init__(
        self,
        at: Iterable[float],
        text: str | View,
        tone: Tone | None = None,
        *,
        side: Side | None = None,
        to: Iterable[float] | None = None,
        size: float | None = None,
        name: Names = None,
    ) -> None:
        super().__init__("", tone or "grey", name)
        self.at, self.text, self.size = point(at, "A label's place"), text, size
        self.side, self.is_toned = side and known(side, get_args(Side), "side"), tone is not None
        self.arrow = None if to is None else Arrow(self.at, to, "", self.tone, width=1.4, name=name)

    def reach(self) -> tuple[Reach, Reach]:
        if self.arrow:
            return self.arrow.reach()
        return Reach([self.at[0]], "margin"), Reach([self.at[1]], "margin")

    def draw(self, frame: Frame, colours: Colours | None) -> Iterable[Piece]:
        spot = frame.share(self.at)
        if not is_inside(spot):
            return []
        side = self.side or (_away(spot, frame.share(self.arrow.end)) if self.arrow else "centre")
        # It wraps before it leaves the frame.
        room = {"left": spot[0], "right": 1 - spot[0]}.get(side, 2 * min(spot[0], 1 - spot[0]))
        style = f"{position(spot)};max-width:{percent(room)}"
        if self.size is not None:
            style += f";font-size:{percent(self.size / frame.x.span)[:-1]}cqw"
        kind = classes(
            "annotation",
            side != "centre" and f"stands-{side}",
            self.size is None and "haloed",
            self.is_toned and "in-tone",
            self.tone,
        )
        words = tag("span", rich(self.text), class_=kind, style=style, data_part=self.part)
        return [*(self.arrow.draw(frame, colours) if self.arrow else ()), Piece("text", words)]


def _away(spot: Point, target: Point) -> str:
    across, up = round(target[0] - spot[0], 6), round(target[1] - spot[1], 6)
    if abs(across) > 1.5 * abs(up):
        return "left" if across > 0 else "right"
    return "below" if up > 0 else "above"


def _remoteness(ends: tuple[Point, Point]) -> float:
    """How far a piece's middle is from the frame's, along the farther axis."""
    return max(abs(a + b - 1) for a, b in zip(*ends, strict=True))
