"""Draws a figure's likeliest states in the build, for the page to show until Python has started.

The search knows nothing of any widget. It tries each input and button of a view, breadth first.
"""

import cProfile
import json
import operator
import zlib
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from site_plugins.build.figures.touching import touches
from site_plugins.build.figures.widgets import State
from site_plugins.kit.widget import Reply


class Budget(NamedTuple):
    """Work is counted in function calls, not seconds, so that two builds store the same states."""

    states: int
    compressed_bytes: int
    calls: int


# For the states that a link or one touch reaches.
FIRST_TOUCH = Budget(160, 32_000, 500_000)
# More, for a demo's later touches. A reader has time for few before Python starts.
LATER_TOUCHES = Budget(32, 6_000, 100_000)
# Counting calls doubles a drawing's cost, so one in this many stands for those that follow it.
_COUNT_EVERY = 7


def key_of(state: State) -> str:
    """How the page looks a state up."""
    return json.dumps([*state.values()], ensure_ascii=False, separators=(",", ":"))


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
        # One drawing is held in reserve, so that a costly demo stores no later touch at all.
        spent = self._spent()._replace(calls=self._calls - self._calls_each)
        budget = Budget(*map(operator.add, spent, LATER_TOUCHES))
        while newest:
            newest = self._add(_diagonally(map(touches, newest)), budget)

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
            if any(map(operator.ge, self._spent(), budget)):
                break
            if key_of(state) not in self.replies:
                added.append(self._counted(state))
                self._keep(state, added[-1])
        return added

    def _spent(self) -> Budget:
        return Budget(len(self.replies), self._bytes, self._calls)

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


def _diagonally(rows: Iterator[Iterator[State]]) -> Iterator[State]:
    """Item j of row i, in order of i + j, so that no one touch takes all of the next's budget."""
    begun: list[Iterator[State]] = []
    while begun := [*begun, *islice(rows, 1)]:
        for row in [*begun]:
            if (state := next(row, None)) is None:
                begun.remove(row)
            else:
                yield state
