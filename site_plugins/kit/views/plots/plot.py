"""Marks on two axes."""

from collections.abc import Sequence

from site_plugins.kit.html import View, classes, tag
from site_plugins.kit.html_tree import text_of
from site_plugins.kit.text import rich
from site_plugins.kit.views.plots.axes import Axis, ColourScale, as_axis
from site_plugins.kit.views.plots.frame import SIZE, units
from site_plugins.kit.views.plots.mark import Piece
from site_plugins.kit.views.plots.picture import Marks, Picture
from site_plugins.kit.views.plots.ticks import ticks_across, ticks_up
from site_plugins.kit.words import tr

# In pixels: the labels above and below a frame, and its width on a phone and in a wide column.
_LABELS, _NARROW, _WIDE = 50, 240, 460
_TALLEST = 420


def plot(
    *marks: Marks,
    x: Axis | str | View | tuple[float, float] = "",
    y: Axis | str | View | tuple[float, float] = "",
    colour: ColourScale | str | View = "",
    equal: bool = False,
    height: int | None = None,
    description: str = "",
    edits: str | Sequence[str] = (),
) -> View:
    """Marks on two axes, with a key. It fills its width, and cuts off what lies outside the axes.

    Args:
        marks: What to draw, each over the one before. Lists of marks and `None` are allowed.
        x: The horizontal axis; or just its label, or its two ends.
        y: The vertical axis, likewise.
        colour: The scale of the marks that show numbers as colours, or just its label.
        equal: Whether a unit is as long on one axis as on the other.
        height: The height in pixels on a phone, by default 220. It grows by up to 60% in a wide
            column. With `equal`, it is the greatest height, by default 420.
        description: What the plot shows, for those who cannot see it.
        edits: The `Points` parameter, or several, that the reader drags on it.
    """
    x, y = as_axis(x), as_axis(y)
    high: float = max((height or 220) - _LABELS, 30)
    steps = 10 if equal else min(max(int(high / 28), 2), 8)
    picture = Picture(marks, x, y, edits, (10, steps))
    frame, style = picture.frame, f"--height:{high:g}"
    if equal:
        wide = min(_NARROW, (height or _TALLEST) * picture.aspect)
        high, style = wide / picture.aspect, picture.to_scale(height or _TALLEST)
        across, up = ticks_across(frame.x, wide / 30, wide), frame.y.ticks(max(high / 30, 2))
    else:
        across, up = ticks_across(frame.x, 6, _NARROW, _WIDE), frame.y.ticks(steps)
    lines = "".join([f"M0 {units(1 - at)}H{SIZE}" for at in up if at])
    if equal:
        lines += "".join([f"M{units(at)} 0V{SIZE}" for at in frame.x.ticks(max(wide / 30, 2))])
    grid = Piece("stretched", tag("path", d=lines or None, class_="pgm-grid"))
    area, key = picture.draw(description or _described(x, y), colour, [grid])
    return tag(
        "div",
        tag(
            "div",
            tag("div", rich(y.label), class_="pgm-axis pgm-up") if y.label else None,
            ticks_up(up, high),
            area,
            across,
            tag("div", rich(x.label), class_="pgm-axis pgm-across") if x.label else None,
            class_="pgm-axes",
        ),
        key,
        class_=classes("plot", equal and "to-scale"),
        style=style,
    )


def _described(x: Axis, y: Axis) -> str:
    across, up = (text_of(rich(axis.label)) for axis in (x, y))
    # Translators: #1 and #2 are the labels of the vertical and the horizontal axis.
    return tr("Plot of #1 against #2", up, across) if across and up else tr("Plot")
