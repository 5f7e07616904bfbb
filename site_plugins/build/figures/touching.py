"""Reads from a view's inputs and buttons which states a reader can reach with one touch."""

import html
import json
import re
from collections.abc import Iterator
from itertools import chain, zip_longest

from site_plugins.build.figures.widgets import State
from site_plugins.kit.widget import Reply

_ELEMENT = re.compile(r"<(?:input|button) ([^>]*)>")
_ATTRIBUTE = re.compile(r'([\w-]+)(?:="([^"]*)")?')
# How many steps a slider is moved each way.
_NEARBY = 60


def touches(reply: Reply) -> Iterator[State]:
    """The states one touch away, taking the controls in turn. `inputs.js` does the same."""
    by_control = []
    for element in _ELEMENT.findall(reply.html):
        attributes = {name: html.unescape(text) for name, text in _ATTRIBUTE.findall(element)}
        changes = json.loads(attributes.get("data-set", "{}"))
        name = attributes.get("name", "").partition(".")[0]
        if name in reply.state:
            values = _values(attributes, reply.state[name])
            by_control.append([reply.state | changes | {name: value} for value in values])
        elif changes:
            by_control.append([reply.state | changes])
    yield from filter(None, chain.from_iterable(zip_longest(*by_control)))


def _values(attributes: State, text: str) -> list[str]:
    kind, value = attributes.get("type"), attributes.get("value", "")
    checked = "checked" in attributes
    if "data-member" in attributes:
        members = [member for member in text.split(",") if member not in ("", value)]
        members += [] if checked else [value]
        return [",".join(sorted(members) if attributes["data-member"] == "sorted" else members)]
    if kind == "checkbox":
        return ["off" if checked else "on"]
    if kind == "radio" and "data-field" in attributes and not checked:
        fields, index = text.split("\x1f"), int(attributes["data-field"])
        fields += [""] * (index + 1 - len(fields))
        return ["\x1f".join([*fields[:index], value, *fields[index + 1 :]])]
    if kind == "radio":
        return [] if checked else [value]
    if kind not in ("range", "number") or not (
        value and "min" in attributes and "max" in attributes
    ):
        return []
    step = float(attributes.get("step", "1").replace("any", "1"))
    reach = _NEARBY if kind == "range" else 1
    nearby = [float(value) + side * step * n for n in range(1, reach + 1) for side in (1, -1)]
    low, high = float(attributes["min"]), float(attributes["max"])
    nearby[2:2] = [low, high] if kind == "range" else []
    values = [f"{v:z.12g}" for v in (round(v, 10) for v in nearby) if low <= v <= high]
    if "data-values" in attributes:
        return [attributes["data-values"].split(",")[int(index)] for index in values]
    if "data-index" in attributes:
        cells, index = text.split(","), int(attributes["data-index"])
        return [",".join([*cells[:index], cell, *cells[index + 1 :]]) for cell in values]
    return values
