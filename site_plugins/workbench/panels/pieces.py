"""Small views that several panels use."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from site_plugins.kit import Content, Tone, View, tag
from site_plugins.kit.actions import command_button, entry, identity, menu
from site_plugins.kit.html import classes
from site_plugins.workbench.drawing.scene import Marks
from site_plugins.workbench.model.bench import Bench
from site_plugins.workbench.model.mistakes import Field
from site_plugins.workbench.model.words import abridged, editable_number


class Answer(NamedTuple):
    """A question's answer, in words and on the graph. With `marks=None`, the graph shows bars."""

    words: Sequence[Content]
    marks: Marks | None = Marks()


def removable(words: str, *command: object, label: str = "", kind: str = "pgm-token") -> View:
    """A chip that sends the command which removes it, as do Delete and Backspace on it."""
    return command_button(
        words,
        *command,
        keys="Delete Backspace",
        removes=True,
        class_=kind,
        aria_label=f"Remove {label or words}",
    )


def field(bench: Bench, label: str, value: str, key: Field, **attributes: object) -> View:
    """A text field. If what was typed in it has been refused, it holds that, and says why."""
    command = key.command, *key.indices
    mistake = next((it for it in bench.mistakes if it.field == key), None)
    if mistake is None:
        return tag("span", entry(label, value, *command, **attributes), class_="pgm-field")
    problem = identity("problem", *command)
    return tag(
        "span",
        entry(
            label,
            mistake.text,
            *command,
            aria_invalid="true",
            aria_describedby=problem,
            **attributes,
        ),
        tag(
            "span",
            tag("span", mistake.problem, id=problem),
            command_button(f"Keep {value}", "revert", *command, class_="pgm-tool"),
            class_="pgm-mistake",
        ),
        class_="pgm-field",
    )


def number_field(bench: Bench, label: str, value: float, key: Field, step: int = 1) -> View:
    """A `field` for a number. Enter moves to the field whose last index is `step` more."""
    *others, last = key.indices
    then = identity(key.command, *others, last + step)
    return field(bench, label, editable_number(value), key, inputmode="decimal", data_then=then)


def line(*parts: Content) -> View:
    """Small controls in a line that wraps."""
    return tag("div", parts, class_="pgm-line")


def labelled(words: str, *parts: Content, tone: Tone | None = None) -> View:
    """A line of chips and menus after a few words. Put several in `form_rows`."""
    label = tag("span", words, class_="pgm-label")
    return tag("div", label, line(*parts), class_=classes("role", tone))


def form_rows(*rows: Content) -> View:
    """`labelled` lines, with their labels in one column."""
    return tag("div", rows, class_="pgm-roles")


def node_menu(bench: Bench, label: str, nodes: Iterable[str], *command: object) -> View:
    """A menu that adds the index of one of `nodes` to `command`."""
    offered = set(nodes)
    options = {i: node for i, node in enumerate(bench.network.graph.nodes) if node in offered}
    return menu(label, options, *command, prompt="Add…")


def choices(entries: Sequence[Content], shown: int) -> View:
    """A list in which the entry that is selected is marked on the graph."""
    buttons = [
        command_button(entry, "show", i, class_="pgm-entry", pressed=i == shown)
        for i, entry in enumerate(entries)
    ]
    return entry_list(buttons)


def entry_list(buttons: Sequence[View]) -> View:
    """Buttons of the class `pgm-entry`, one under another."""
    return tag("div", buttons, class_="pgm-entries")


def set_name(nodes: Sequence[str]) -> str:
    """Some nodes in braces."""
    return f"{{{abridged(nodes)}}}" if nodes else "the empty set"
