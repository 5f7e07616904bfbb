"""Probability as area: a rectangle cut up by each variable in turn."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import product
from typing import TYPE_CHECKING, Any, TypeAlias

from site_plugins.kit.form import Field
from site_plugins.kit.html import Tone, View, classes, known_tone, tag
from site_plugins.kit.numbers import is_finite, number
from site_plugins.kit.parts import Names, part_names
from site_plugins.kit.views.arrange import heading
from site_plugins.kit.views.mosaics.layout import LEFT, TOP, Cell
from site_plugins.kit.views.mosaics.tiles import Tiles
from site_plugins.kit.views.tables import shares_of_largest
from site_plugins.kit.words import tr

if TYPE_CHECKING:
    from pgm_core import Factor

Event: TypeAlias = int | str | tuple[str, ...]

MOST_VARIABLES = 4
MOST_TILES = 256


def mosaic(
    factor: Factor | Mapping[Any, float],
    title: str | View | None = None,
    *,
    evidence: Mapping[str, str] | None = None,
    struck: Collection[Event] = (),
    stretched: bool = False,
    summed_out: Collection[str] = (),
    tone: Tone | None = None,
    tones: Mapping[Any, Tone] | None = None,
    selects: str | None = None,
    written: Callable[[float], str] = number,
    names: Mapping[Any, Names] | None = None,
) -> View:
    """A tile for each row of a factor, with an area in proportion to its value.

    The first variable cuts columns, the second cuts each column into rows, and so on by turns.
    An *event* picks tiles: a row's index, or `"Rain=yes"`, or `("Rain=yes", "Wet=no")` for both.

    Args:
        factor: A factor of one to four variables, or a mapping from label to value.
        title: A caption.
        evidence: The observed state of some variables. Tiles that disagree are struck out.
        struck: More events to strike out.
        stretched: Whether the tiles that are not struck out fill the whole, and add up to one.
        summed_out: Variables whose states are merged into one tile.
        tone: The tiles' colour: blue, or grey if there are `tones`.
        tones: Another colour for some events. Where they overlap, the last wins. A tile that is
            given by its index takes the colour at full strength.
        selects: A whole-number parameter that selecting a tile sets to its row's index.
        written: The function that formats a value, such as `percent`.
        names: Extra part names for some events. A tile already has `Rain=yes` and the like.
    """
    states, values, weights = _read(factor)
    merged = [summed_out] if isinstance(summed_out, str) else summed_out
    if unknown := [name for name in (*merged, *(evidence or ())) if name not in states]:
        raise ValueError(f"The mosaic has no variable {unknown[0]!r}. It has: {list(states)}.")
    events = _Events(states)
    out = {row for event in struck for row in events.rows_in(event)}
    for name, state in (evidence or {}).items():
        out |= set(range(len(values))) - set(events.rows_in(f"{name}={state}"))
    rows = enumerate(product(*states.values()))
    cells = [Cell(i, row, values[i], weights[i], i in out) for i, row in rows]
    tiles = Tiles(states, cells, merged, stretched, written, events.parts(names or {}))
    base = known_tone(tone or ("blue" if tones is None else "grey"))
    colours = {row: it for event, it in (tones or {}).items() for row in events.rows_in(event)}
    pieces = [tiles.piece(it, colours.get(it.row, base), it.row in (tones or ())) for it in cells]
    board = tiles.board(pieces, Field(selects) if selects else None)
    return tag(
        "div",
        heading(title) if title else None,
        tag("div", tiles.side(TOP), tiles.side(LEFT), board, class_="pgm-sides"),
        tiles.key(base, tones or {}),
        tag("details", tag("summary", tr("Numbers")), tiles.listing()),
        class_=classes("mosaic", len(states) == 1 and "strip"),
    )


class _Events:
    """Finds the rows of a factor that an event stands for."""

    def __init__(self, states: Mapping[str, Sequence[str]]) -> None:
        named = [[f"{x}={it}" if x else it for it in own] for x, own in states.items()]
        self._facts = list(product(*named))

    def rows_in(self, event: Event) -> list[int]:
        if isinstance(event, int):
            found = [event] * (0 <= event < len(self._facts))
        else:
            wanted = {event} if isinstance(event, str) else set(event)
            found = [row for row, facts in enumerate(self._facts) if wanted.issubset(facts)]
        if not found:
            raise ValueError(
                f"No tile is {event!r}. Give a row's index from 0 to {len(self._facts) - 1}, "
                f"or an event such as {self._facts[0][0]!r}."
            )
        return found

    def parts(self, names: Mapping[Any, Names]) -> list[str | None]:
        """The `data-part` of each row."""
        each: list[list[Names]] = [list(facts) for facts in self._facts]
        for event, name in names.items():
            for row in self.rows_in(event):
                each[row].append(name)
        return list(map(part_names, each))


def _read(
    factor: Factor | Mapping[Any, float],
) -> tuple[Mapping[str, Sequence[str]], Sequence[float], list[float]]:
    """Each variable's states, the values, and the values as shares of the largest."""
    if isinstance(factor, Mapping):
        states: Mapping[str, Sequence[str]] = {"": list(map(str, factor))}
        values: Sequence[float] = list(factor.values())
        if odd := [value for value in values if not (is_finite(value) and value >= 0)]:
            raise ValueError(f"An area must be a number that is zero or more, not {odd[0]}.")
        logs: Sequence[float] = [math.log(value) if value else -math.inf for value in values]
    elif hasattr(factor, "logs"):
        states, values, logs = factor.states, factor.values, factor.logs
    else:
        raise TypeError('Give a Factor or a mapping, as in mosaic({"Heads": 0.4, "Tails": 0.6}).')
    if not 1 <= len(states) <= MOST_VARIABLES or not 1 <= len(values) <= MOST_TILES:
        raise ValueError(
            f"A mosaic shows 1 to {MOST_VARIABLES} variables and 1 to {MOST_TILES} tiles, but this "
            f"has {len(states)} and {len(values)}. Sum some variables out of the factor first."
        )
    return states, values, shares_of_largest(logs)
