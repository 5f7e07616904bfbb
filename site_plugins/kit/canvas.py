"""A surface that pans and zooms, with items to drag and to join. It sends commands (`actions`)."""

from site_plugins.graph_layout import Shape
from site_plugins.graph_layout.shapes import Bounds
from site_plugins.kit.actions import Command, encoded, identity, sends
from site_plugins.kit.form import emit
from site_plugins.kit.html import Content, View, tag
from site_plugins.kit.words import later, tr

__all__ = ["canvas", "handle", "item", "reveal"]

# Each button's move, its text, its name for screen readers if the text is a sign, and its keys.
_CAMERA = (
    ("out", "−", later("Zoom out"), "-"),
    ("in", "+", later("Zoom in"), "Plus ="),
    ("fit", later("Fit"), "", "0"),
)


def canvas(
    label: str,
    lines: Content,
    items: Content,
    *,
    bounds: Bounds,
    scene: str,
    on_tap: Command = (),
    on_double_tap: Command = (),
) -> View:
    """Draw `items` over `lines`, in pixels with y downward.

    Args:
        label: What screen readers call it.
        lines: SVG elements. One with `data_ends="KEY KEY"` follows those two items in a drag.
        items: Views made by `item`.
        bounds: The left, top, right and bottom of what Fit must show.
        scene: Any text. When it changes, the canvas fits its contents again.
        on_tap: The command that selecting the background sends.
        on_double_tap: The command that a double tap on the background sends, with x and y added.
    """
    left, top, right, bottom = bounds
    plane = tag(
        "div",
        tag("svg", lines, aria_hidden="true"),
        items,
        class_="pgm-plane",
        style=f"transform:translate({-(left + right) / 2:.0f}px,{-(top + bottom) / 2:.0f}px)",
    )
    camera = [
        tag(
            "button",
            sign if words else tr(sign),
            type="button",
            id=identity("camera", move),
            class_="pgm-button",
            data_camera=move,
            aria_label=tr(words) or None,
            aria_keyshortcuts=keys,
        )
        for move, sign, words, keys in _CAMERA
    ]
    return tag(
        "div",
        plane,
        tag("div", camera, class_="pgm-camera"),
        id=identity("canvas"),
        class_="pgm-canvas",
        role="group",
        aria_label=label,
        tabindex=0,
        data_bounds=f"{left:.0f} {top:.0f} {right:.0f} {bottom:.0f}",
        data_scene=scene,
        data_tap=_attribute(on_tap),
        data_double_tap=_attribute(on_double_tap),
    )


def item(
    key: int,
    shape: Shape,
    *content: Content,
    on_move: Command = (),
    on_nudge: Command = (),
    kind: str = "",
) -> View:
    """A box on a canvas.

    Args:
        key: A number that no other item of the canvas has.
        shape: Its centre and its size.
        content: What it holds, such as a `command_button` and a `handle`.
        on_move: The command that a drag or an arrow key sends, with dx and dy added.
        on_nudge: The command that an arrow key sends instead, if the two must be told apart.
        kind: A CSS class.
    """
    x, y, half_width, half_height, _ = shape
    return tag(
        "div",
        content,
        class_=f"pgm-item {kind}",
        style=f"left:{x - half_width:.0f}px;top:{y - half_height:.0f}px;"
        f"width:{2 * half_width:.0f}px;height:{2 * half_height:.0f}px",
        data_key=key,
        data_move=_attribute(on_move),
        data_nudge_item=_attribute(on_nudge),
    )


def handle(
    label: str, *, on_tap: Command = (), on_join: Command = (), on_drop: Command = ()
) -> View:
    """A dot on an item's edge, from which the reader drags a line.

    Args:
        label: Its tooltip, and what screen readers call it.
        on_tap: The command that selecting the dot sends.
        on_join: The command for a line that ends on another item, with that item's key added.
        on_drop: The command for a line that ends on the background, with x and y added.
    """
    return tag(
        "button",
        type="button",
        class_="pgm-handle",
        tabindex=-1,
        aria_label=label,
        title=label,
        data_set=sends(*on_tap) if on_tap else None,
        data_join=_attribute(on_join),
        data_drop=_attribute(on_drop),
    )


def reveal(key: int) -> None:
    """Pan and zoom, if need be, until the item with this key is in view and can be read."""
    emit("reveal", key)


def _attribute(command: Command) -> str | None:
    return encoded(*command) if command else None
