"""Draws a figure's likeliest states in the build, for the page to show until Python has started.

The search knows nothing of any widget. It reads the inputs and buttons out of each view, and tries
each of them, breadth first.
"""

import cProfile
import html
import json
import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, zip_longest
from typing import NamedTuple

from site_plugins.build.figures.widgets import State
from site_plugins.kit.widget import Reply


class Budget(NamedTuple):
    """Work is counted in function calls, not seconds, so that two builds store the same states."""

    states: int
    compressed_bytes: int
    calls: int


# For the states that a link or one touch reaches.
FIRST_TOUCH = Budget(160, 32_000, 500_000)
# For later touches, of which a reader has time for few. What the first took counts against it.
LATER_TOUCHES = Budget(48, 32_000, 100_000)
# Counting calls doubles a drawing's cost, so one in this many stands for those that follow it.
_COUNT_EVERY = 7

_ELEMENT = re.compile(r"<(?:input|button) ([^>]*)>")
_ATTRIBUTE = re.compile(r'([\w-]+)(?:="([^"]*)")?')
_NEARBY = 60


def key_of(state: State) -> str:
    """How the page looks a state up."""
    return "\n".join(state.values())


class StoredAnswers:
    """The `replies` of one figure, by `key_of`. `first` is its reply to the state `start`."""

    def __init__(self, draw: Callable[[State], Reply], start: State, first: Reply) -> None:
        self._draw, self._first = draw, first
        self.replies: dict[str, Reply] = {}
        self._packer, self._bytes = zlib.compressobj(), 0
        self._calls = self._calls_each = 0
        self._keep(start, first)

    def explore_demo(self, linked: Iterable[State]) -> None:
        """Add the `linked` states, those one touch away, and then some that are further."""
        newest = self._add(chain(linked, touches(self._first)), FIRST_TOUCH)
        while newest:
            newest = self._add(chain.from_iterable(map(touches, newest)), LATER_TOUCHES)

    def explore_question(self, linked: Iterable[State]) -> None:
        """Add the states one touch away, and the verdict on each option of a single choice.

        Any longer answer takes a reader more time than Python needs to start.
        """
        touched = self._add(chain(linked, touches(self._first)), FIRST_TOUCH)
        chosen = (state for it in touched if it.state["typed"] for state in touches(it))
        self._add((state for state in chosen if state["stage"] == "checked"), FIRST_TOUCH)

    def _add(self, states: Iterable[State], budget: Budget) -> list[Reply]:
        """Draw those that are new, until the budget is spent, and return their replies."""
        added = []
        for state in states:
            spent = Budget(len(self.replies), self._bytes, self._calls)
            if any(used >= limit for used, limit in zip(spent, budget, strict=True)):
                break
            if key_of(state) not in self.replies:
                added.append(self._counted(state))
                self._keep(state, added[-1])
        return added

    def _counted(self, state: State) -> Reply:
        if len(self.replies) % _COUNT_EVERY == 1:
            with cProfile.Profile(builtins=False) as work:
                reply = self._draw(state)
            self._calls_each = sum(entry.callcount for entry in work.getstats())
        else:
            reply = self._draw(state)
        self._calls += self._calls_each
        return reply

    def _keep(self, state: State, reply: Reply) -> None:
        self.replies[key_of(state)] = reply
        self._bytes += len(self._packer.compress(reply.html.encode()))
        self._bytes += len(self._packer.flush(zlib.Z_SYNC_FLUSH))


def touches(reply: Reply) -> Iterator[State]:
    """The states one touch away, taking the controls in turn. `inputs.js` is the original."""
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
    kind, value, checked = attributes["type"], attributes.get("value", ""), "checked" in attributes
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
    if kind not in ("range", "number") or "min" not in attributes:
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
