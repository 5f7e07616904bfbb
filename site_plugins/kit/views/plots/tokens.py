"""A token in a plot or a scene."""

from collections.abc import Iterable

from site_plugins.kit.html import Tone, classes, tag
from site_plugins.kit.numbers import is_finite, number
from site_plugins.kit.parts import Names
from site_plugins.kit.views.plots.axes import Reach
from site_plugins.kit.views.plots.data import coordinates
from site_plugins.kit.views.plots.frame import SIZE, Frame, is_inside, path, percent
from site_plugins.kit.views.plots.mark import Colours, Mark, Piece
from site_plugins.kit.views.token import DOT_SIZE, token


class Token(Mark):
    """A dot, or a short `text`, that travels through some points and rests at the last.

    It travels each time that it is new or has changed.

    Args:
        points: Its route, as (x, y) pairs.
        text: What it carries: a number or a few characters.
        tone: Its colour.
        size: The dot's diameter, in pixels.
        turn: Tokens with a higher turn wait for it.
        trail: Whether a dotted line shows where it came from.
        name: Its part name, for animation and highlighting.
    """

    def __init__(
        self,
        points: Iterable[Iterable[float]],
        text: str | float = "",
        tone: Tone = "blue",
        *,
        size: int = DOT_SIZE,
        turn: int = 0,
        trail: bool = True,
        name: Names = None,
    ) -> None:
        super().__init__("", tone, name)
        self.xs, self.ys = coordinates(points, "Token")
        if not self.xs or not all(map(is_finite, [*self.xs, *self.ys])):
            raise ValueError("A Token needs a route of finite points, as in [(0, 0), (1, 2)].")
        self.text = text if isinstance(text, str) else number(text)
        self.size, self.turn, self.trail, self.name = size, turn, trail, name

    def reach(self) -> tuple[Reach, Reach]:
        return Reach(self.xs), Reach(self.ys)

    def draw(self, frame: Frame, colours: Colours | None) -> Iterable[Piece]:
        spots = frame.shares(self.xs, self.ys)
        route, (across, up) = path(spots), spots[-1]
        if self.trail:
            style = classes("series", "rule", "dotted", self.tone)
            yield Piece("stretched", tag("path", d=route, class_=style))
        if is_inside(spots[-1]):
            drawn = token(
                route,
                (0, 0),
                (0, 0),
                self.text,
                tone=self.tone,
                span=(0, 1),
                turn=self.turn,
                name=self.name,
                box=(SIZE, SIZE),
                size=self.size,
            )
            place = {"x": percent(across), "y": percent(1 - up)}
            yield Piece("fixed", tag("svg", drawn, overflow="visible", **place))
