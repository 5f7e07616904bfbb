"""Markers: the points of a scatter plot."""

from collections.abc import Iterable
from typing import Literal, TypeAlias, get_args

from site_plugins.kit.html import Tone, View, classes, escape, known_tone, tag
from site_plugins.kit.parts import Names, part_names
from site_plugins.kit.views.plots.axes import HUGE, Reach
from site_plugins.kit.views.plots.colours import ColouredMark
from site_plugins.kit.views.plots.data import coordinates, each, is_single, numbers
from site_plugins.kit.views.plots.frame import Frame, is_inside, percent
from site_plugins.kit.views.plots.mark import BLANK, Colours, Piece, known

Shape: TypeAlias = Literal["dot", "ring", "square", "triangle", "diamond", "cross"]

# Corners, in radii, that give each shape about a dot's area.
_CORNERS = {
    "square": (-0.9, -0.9, 0.9, -0.9, 0.9, 0.9, -0.9, 0.9),
    "triangle": (0, -1.4, 1.3, 0.9, -1.3, 0.9),
    "diamond": (0, -1.3, 1.3, 0, 0, 1.3, -1.3, 0),
    "cross": (-1, -1, 1, 1, 0, 0, 1, -1, -1, 1, 0, 0),
}


class Markers(ColouredMark):
    """A marker at each (x, y) point. A point with a NaN is left out.

    Args:
        points: The pairs, or an array with two columns.
        label: Their entry in the key.
        tone: One tone, or one for each point.
        size: The width in pixels: one, or one for each point.
        values: A number for each point, shown on the plot's colour scale in place of `tone`.
        shape: `"dot"`, `"ring"`, `"square"`, `"triangle"`, `"diamond"` or `"cross"`.
        opacity: From 0 to 1: one, or one for each point.
        name: One part name for them all, for animation and highlighting.
        names: A name for each point.
    """

    def __init__(
        self,
        points: Iterable[Iterable[float]],
        label: str | View = "",
        tone: Tone | Iterable[Tone] = "blue",
        *,
        size: float | Iterable[float] = 9,
        values: Iterable[float] | None = None,
        shape: Shape = "dot",
        opacity: float | Iterable[float] = 1,
        name: Names = None,
        names: Iterable[Names] | None = None,
    ) -> None:
        self.xs, self.ys = coordinates(points, "Markers")
        count = len(self.xs)
        super().__init__(label, tone if isinstance(tone, str) else "grey", name)
        self.shape = known(shape, get_args(Shape), "shape")
        self.style = "dots" if shape == "dot" else shape
        self.tones = [None] * count if is_single(tone) else each(tone, count, "`tone`")
        for used in dict.fromkeys(self.tones):
            known_tone(used)
        self.sizes = numbers(each(size, count, "`size`"))
        self.opacities = numbers(each(opacity, count, "`opacity`"))
        self.names = each(names, count, "`names`")
        if values is not None:
            self.values = numbers(each(values, count, "`values`"))

    def reach(self) -> tuple[Reach, Reach]:
        return Reach(self.xs, "margin"), Reach(self.ys, "margin")

    def draw(self, frame: Frame, colours: Colours | None) -> Iterable[Piece]:
        looks = [f' class="pgm-{tone}"' if tone else "" for tone in self.tones]
        if colours and self.values is not None:
            looks = [
                ' class="pgm-absent"'
                if i == BLANK
                else f' class="pgm-shade" style="{colours.style(i)}"'
                for i in colours.indices(self.values)
            ]
        spots, drawn = frame.shares(self.xs, self.ys), []
        for spot, size, look, opacity, name in zip(
            spots, self.sizes, looks, self.opacities, self.names, strict=True
        ):
            if is_inside(spot) and 0 < size < HUGE:
                if opacity < 0.999:
                    look += f' opacity="{max(opacity, 0) + 1e-9:.2f}"'
                if name is not None:
                    look += f' data-part="{escape(part_names(name) or "")}"'
                drawn.append(self._marker(percent(spot[0]), percent(1 - spot[1]), size / 2, look))
        group = tag("g", View("".join(drawn)), class_=self._classes(), data_part=self.part)
        return [Piece("fixed", group)]

    def swatch(self) -> View:
        sample = View(self._marker("50%", "50%", 4.5, ""))
        return tag("svg", sample, class_=self._classes(), aria_hidden="true")

    def _classes(self) -> str | None:
        return classes("marker", self.shape in ("ring", "cross") and "hollow", self.tone)

    def _marker(self, x: str, y: str, radius: float, attributes: str) -> str:
        if self.shape not in _CORNERS:
            return f'<circle cx="{x}" cy="{y}" r="{radius + 1e-9:.1f}"{attributes}></circle>'
        corners = " ".join([f"{radius * c + 1e-9:z.1f}" for c in _CORNERS[self.shape]])
        return f'<svg x="{x}" y="{y}"{attributes}><path d="M{corners}Z"></path></svg>'
