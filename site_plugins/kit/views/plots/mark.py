"""What every mark of a plot does, and the layers that it draws in."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Literal, NamedTuple, Protocol, Self, TypeAlias

from site_plugins.kit.html import Tone, View, classes, known_tone, tag
from site_plugins.kit.parts import Names, part_names
from site_plugins.kit.views.plots.axes import ColourScale, Reach
from site_plugins.kit.views.plots.frame import SIZE, Frame

Layer: TypeAlias = Literal["stretched", "cropped", "fixed", "text", "buttons"]

# The index of no colour at all, which follows those of a scale.
BLANK = 129


class Piece(NamedTuple):
    """Part of a mark, and the layer that it goes in."""

    layer: Layer
    view: View


class Colours(Protocol):
    """The colour scale of a plot, fitted to its marks."""

    levels: Sequence[float]

    def indices(self, values: Sequence[float]) -> list[int]:
        """The place of each value's colour in the palettes."""

    def style(self, index: int, ink: bool = False) -> str:
        """The style that gives an element this colour, or one that can be read on it."""

    def palettes(self) -> tuple[bytes, bytes]:
        """The red, green and blue of each colour, in the light theme and the dark."""

    def bar(self) -> View:
        """The scale's entry in the key."""


class Mark:
    """Something drawn in a plot or a scene. One with a `label` appears in the key."""

    # Whether its first row goes at the top, as a matrix's does.
    runs_down = False
    # What tells it from other marks of its tone.
    style: str = "solid"
    # The numbers that it shows as colours.
    values: Sequence[float] | None = None
    # If its colour changes in steps: the levels at which it does, or how many there may be.
    bands: int | Sequence[float] | None = None

    def __init__(self, label: str | View, tone: Tone, name: Names) -> None:
        self.label, self.tone, self.part = label, tone, part_names(name)
        known_tone(tone)

    def reach(self) -> tuple[Reach, Reach]:
        """What the x and y axes must hold."""
        raise NotImplementedError

    def within(self, frame: Frame) -> Self:
        """The mark, with any data that depend on where the axes end."""
        return self

    def colours(self, scale: ColourScale | str | View, marks: "Sequence[Mark]") -> Colours | None:
        """The scale fitted to all the marks, if this one needs it."""
        return None

    def draw(self, frame: Frame, colours: Colours | None) -> Iterable[Piece]:
        """Its elements."""
        raise NotImplementedError

    def swatch(self) -> View:
        """Its sample in the key."""
        return tag("i", class_=classes(self.tone, self.style))


def known(value: str, options: Sequence[str], what: str) -> str:
    """`value`, having checked that it is among the options."""
    if value not in options:
        raise ValueError(f"There is no {what} {value!r}. Use one of: {', '.join(options)}.")
    return value


def layers(pieces: Iterable[Piece]) -> list[View]:
    """Pieces in the order given, with neighbours of one layer in one element."""
    drawn = []
    for layer, group in groupby(pieces, lambda piece: piece.layer):
        views = [piece.view for piece in group]
        if layer == "stretched":
            box = {"viewBox": f"0 0 {SIZE} {SIZE}", "preserveAspectRatio": "none"}
            drawn.append(tag("svg", views, class_="pgm-stretched", **box))
        elif layer in ("cropped", "fixed"):
            drawn.append(tag("svg", views, class_=classes(layer == "cropped" and layer)))
        else:
            drawn += views
    return drawn
