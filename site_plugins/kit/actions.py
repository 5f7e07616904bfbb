"""Commands, for a widget that edits a document and does not only set parameters.

Such a widget has a parameter `action: Annotated[Command, Action()] = ()`. Each view here sets it
to a tuple such as `("rename", 3, "Rain")`. The widget applies that to its other parameters, and
consumes it with `settle(action=(), ...)`.
"""

import json
from collections.abc import Mapping
from typing import Any, TypeAlias

from site_plugins.kit.form import Control, Field, current_form, emit
from site_plugins.kit.html import Content, View, classes, tag

__all__ = [
    "Action",
    "Command",
    "Private",
    "bring_into_view",
    "carry_on",
    "command_button",
    "copy",
    "download",
    "download_png",
    "entry",
    "file_input",
    "focus",
    "identity",
    "menu",
    "preload",
    "sends",
    "text_area",
]

#: A name, and then any values that JSON can hold.
Command: TypeAlias = tuple[Any, ...]


class Private(Control):
    """Text of any length that only `settle` changes, and that no link carries."""

    shared = False

    def __init__(self, label: str = "") -> None:
        super().__init__(label)

    def parse(self, text: str, default: Any) -> Any:
        return text

    def draw(self, field: Field) -> View:
        return View("")


class Action(Private):
    """The command to carry out: a tuple of strings and numbers, or `()` for none."""

    assets = ("commands.css", "commands.js")

    def format(self, value: Any) -> str:
        return encoded(*value) if value else ""

    def parse(self, text: str, default: Any) -> Any:
        return tuple(json.loads(text)) if text else ()


def encoded(*command: object) -> str:
    """A command as JSON, which is how the page holds it."""
    return json.dumps(command, separators=(",", ":"))


def sends(*command: object) -> str:
    """The `data-set` attribute of any element that sends `command` when it is selected."""
    return json.dumps({"action": encoded(*command)}, separators=(",", ":"))


def identity(*key: object) -> str:
    """The id of the element that `key` names in the figure being drawn."""
    return "--".join([current_form().figure, *map(str, key)])


def command_button(
    label: Content,
    *command: object,
    keys: str = "",
    within: str = "",
    removes: bool = False,
    enabled: bool = True,
    pressed: bool | None = None,
    **attributes: object,
) -> View:
    """A button that sends `command`.

    Args:
        label: What the button shows.
        command: The command's name and values.
        keys: Shortcuts that press it while focus is in the figure, such as `"Control+Z Meta+Z"`.
        within: An element's id. The shortcuts then work only while focus is inside that element.
        removes: Whether the command removes the button. The shortcuts then work only on the
            button, and a double click counts once.
        enabled: If false, the button is dimmed and sends nothing.
        pressed: Whether it is on, for a button that toggles or selects something.
        attributes: HTML attributes, as for `tag`.
    """
    element = current_form().element_id("do", *map(str, command))
    usual = {
        "id": element,
        "class_": "pgm-button",
        "data_set": enabled and sends(*command),
        "aria_disabled": not enabled and "true",
        "aria_pressed": None if pressed is None else str(pressed).lower(),
        "aria_keyshortcuts": keys or None,
        "data_within": (element if removes else within) or None,
        "data_removes": removes,
    }
    return tag("button", label, type="button", **(usual | attributes))


def entry(label: str, value: str, *command: object, **attributes: object) -> View:
    """A text field. On Enter, or on leaving it after a change, it sends `command` and its text.

    Enter also moves focus to the element whose id is `data_then`, if that is given.
    """
    return tag("input", type="text", value=value, **(_field(label, command) | attributes))


def text_area(label: str, value: str, *command: object, **attributes: object) -> View:
    """A field of several lines. Whenever typing pauses, it sends `command` and its text."""
    # HTML drops a newline that follows the tag.
    return tag("textarea", "\n", value, **(_field(label, command) | attributes))


def menu(
    label: str,
    options: Mapping[Any, str],
    *command: object,
    chosen: object = None,
    prompt: str = "",
) -> View:
    """A drop-down menu, which sends `command` and the key of the option, as text.

    With nothing `chosen` it shows `prompt` or its label, and returns to that after each use.
    """
    first = tag("option", prompt or label, value="", selected=True, hidden=True)
    listed = [
        tag("option", text, value=key, selected=key == chosen) for key, text in options.items()
    ]
    return tag(
        "select",
        first if chosen is None else None,
        listed,
        disabled=not options,
        **_field(label, command),
    )


def file_input(label: str, *command: object, limit: int) -> View:
    """A button that opens files of up to `limit` bytes, which may also be dropped or pasted.

    Each file sends `command` with its name and then its bytes in base64.
    """
    picker = tag("input", type="file", multiple=True, data_limit=limit, **_field(label, command))
    return tag("label", label, picker, class_=classes("button", "file"))


def download(filename: str, text: str) -> None:
    """Have the browser save a file. Call it only while consuming a command."""
    emit("download", {"filename": filename, "text": text})


def copy(*key: object) -> None:
    """Select the text of the field `identity(*key)`, and copy it where the browser allows."""
    emit("copy", identity(*key))


def download_png(filename: str, svg: str) -> None:
    """Have the browser paint a standalone SVG picture on white, and save that."""
    emit("paint", {"filename": filename, "svg": svg})


def preload(module: str) -> None:
    """Download and import a module in the background. If that fails, nothing happens."""
    emit("preload", module)


def carry_on(*command: object) -> None:
    """Send `command` once this drawing is shown, unless the reader has sent another first.

    Use it to do long work in slices, so that progress shows and the controls keep working.
    """
    emit("carry-on", encoded(*command))


def bring_into_view(*key: object) -> None:
    """On a touch screen, scroll just far enough to show the element `identity(*key)`."""
    emit("bring", identity(*key))


def focus(*key: object) -> None:
    """Give keyboard focus to the element `identity(*key)`. A field's key is its command."""
    emit("focus", identity(*key))


def _field(label: str, command: Command) -> dict[str, object]:
    return {
        "id": identity(*command),
        "aria_label": label,
        "data_command": encoded(*command),
        "spellcheck": "false",
        "autocapitalize": "off",
    }
