"""A picture of one's own: marks and shapes to scale, with no axes."""

from collections.abc import Sequence

from site_plugins.kit.html import View, tag
from site_plugins.kit.views.plots.axes import Axis, ColourScale, as_axis
from site_plugins.kit.views.plots.picture import Marks, Picture


def scene(
    *marks: Marks,
    description: str,
    x: Axis | tuple[float, float] | None = None,
    y: Axis | tuple[float, float] | None = None,
    colour: ColourScale | str | View = "",
    height: int = 420,
    edits: str | Sequence[str] = (),
) -> View:
    """Shapes and marks drawn to scale, with no axes. It fills its width, up to `height`.

    Args:
        marks: What to draw, each over the one before. Lists of marks and `None` are allowed.
        description: What the scene shows in this state, for those who cannot see it.
        x: The values at the left and the right. Without them it fits what is drawn.
        y: The values at the bottom and the top, so `(5, 0)` counts down from the top.
        colour: The scale of the marks that show numbers as colours, or just its label.
        height: Its greatest height, in pixels.
        edits: The `Points` parameter, or several, that the reader drags on it.
    """
    if not description.strip():
        raise ValueError("A scene needs a description, for those who cannot see it.")
    picture = Picture(marks, as_axis(x), as_axis(y), edits, (20, 20))
    drawn = picture.draw(description, colour)
    return tag("div", drawn, class_="pgm-plot pgm-to-scale", style=picture.to_scale(height))
