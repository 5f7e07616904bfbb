"""Probability as area: a rectangle cut up by each variable in turn."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import lru_cache
from itertools import product
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from site_plugins.kit.form import Field
from site_plugins.kit.html import Content, Tone, View, classes, known_tone, tag
from site_plugins.kit.numbers import is_finite, number, percent
from site_plugins.kit.parts import Names, part_names
from site_plugins.kit.text import rich
from site_plugins.kit.views.tables import table
from site_plugins.kit.words import tr

if TYPE_CHECKING:
    from pgm_core import Factor

Event: TypeAlias = int | str | tuple[str, ...]
Box: TypeAlias = tuple[float, float, float, float]  # Left, top, width and height, as shares.

MOST_VARIABLES = 4
MOST_TILES = 256
_WHOLE: Box = (0, 0, 1, 1)


class _Cell(NamedTuple):
    """A row of the factor. `weight` is in proportion to `value`, and never beyond a float."""

    row: int
    states: tuple[str, ...]
    value: float
    weight: float
    struck: bool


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
        written: How to write a value.
        names: More names as parts for some events. A tile already has `Rain=yes` and the like.
    """
    states, values, weights = _read(factor)
    variables = list(states)
    rows = list(product(*states.values()))
    facts = [
        [f"{name}={state}" if name else state for name, state in zip(variables, row, strict=True)]
        for row in rows
    ]

    def picked(event: Event) -> list[int]:
        if isinstance(event, int):
            found = [event] * (0 <= event < len(rows))
        else:
            wanted = {event} if isinstance(event, str) else set(event)
            found = [index for index, true in enumerate(facts) if wanted.issubset(true)]
        if not found:
            raise ValueError(
                f"No tile is {event!r}. Give a row's index from 0 to {len(rows) - 1}, "
                f"or an event such as {facts[0][0]!r}."
            )
        return found

    merged = [summed_out] if isinstance(summed_out, str) else summed_out
    if unknown := [name for name in (*merged, *(evidence or ())) if name not in states]:
        raise ValueError(f"The mosaic has no variable {unknown[0]!r}. It has: {variables}.")
    out = {index for event in struck for index in picked(event)}
    for name, state in (evidence or {}).items():
        out |= set(range(len(rows))) - set(picked(f"{name}={state}"))
    colours = {index: it for event, it in (tones or {}).items() for index in picked(event)}
    more = [(picked(event), name) for event, name in (names or {}).items()]
    cells = [_Cell(i, row, values[i], weights[i], i in out) for i, row in enumerate(rows)]

    def area(some: Sequence[_Cell]) -> float:
        return math.fsum([cell.weight for cell in some if not (stretched and cell.struck)])

    kept = [i for i, name in enumerate(variables) if name not in merged]
    order = kept + [i for i in range(len(variables)) if i not in kept]
    whole = area(cells)
    boxes: dict[tuple[str, ...], Box] = {}
    _cut(cells, order, (), _WHOLE if whole else (0, 0, 0, 1), area, boxes)
    tiles = _grouped(cells, kept)
    shades = _shades(states[variables[kept[-1]]]) if kept else {}
    base = known_tone(tone or ("blue" if tones is None else "grey"))
    field = Field(selects) if selects else None
    sides = [_side(kept, parity, boxes) for parity in (0, 1)]

    def part(cell: _Cell) -> str | None:
        return part_names([facts[cell.row], [name for found, name in more if cell.row in found]])

    def piece(cell: _Cell) -> View:
        box = boxes[tuple(cell.states[i] for i in order)]
        # A tile that is singled out must not be one of the pale ones.
        shade = shades[cell.states[kept[-1]]] if kept and cell.row not in (tones or ()) else 1
        return tag(
            "div",
            class_=classes("piece", known_tone(colours.get(cell.row, base)), cell.struck and "out"),
            style=f"{_placed(box)};--shade:{shade:.2f}",
            data_part=part(cell),
        )

    def amount(some: Sequence[_Cell]) -> str:
        left = [cell for cell in some if not cell.struck]
        if stretched:
            return written(area(left) / whole if whole else 0.0)
        return written(math.fsum([cell.value for cell in left or some]))

    def share(some: Sequence[_Cell]) -> str:
        return percent(area([cell for cell in some if not cell.struck] or some) / (whole or 1))

    def said(indices: Sequence[int], key: Sequence[str]) -> list[str]:
        pairs = zip([variables[i] for i in indices], key, strict=True)
        return [f"{name} = {state}" if name else state for name, state in pairs]

    is_distribution = stretched or math.isclose(math.fsum(values), 1)

    def tile(key: tuple[str, ...], some: Sequence[_Cell]) -> Content:
        box, is_out, text = boxes[key], all(cell.struck for cell in some), amount(some)
        event = ", ".join(said(kept, key)) or tr("Total")
        reading = text if is_distribution else f"{text} ({share(some)})"
        words = f"{event}: {tr('#1, struck out', reading) if is_out else reading}"
        inner = [
            tag("small", tag("span", variables[i]), f"\u00a0=\u00a0{state}")
            for i, state in zip(kept, key, strict=True)
            if i not in sides
        ]
        is_seen = box[2] * box[3] > 0
        return (
            tag(
                "div",
                tag("span", inner, tag("b", text), aria_hidden="true"),
                field.pick(some[0].row, words) if field and is_seen else None,
                class_=classes("tile", is_out and "out", not is_seen and "void"),
                style=f"{_placed(box)};--letters:{len(text)};--lines:{len(inner) + 1}",
                tabindex=None if field else -1,
                data_part=part(some[0]) if len(some) == 1 else None,
                data_glide=None if len(some) == 1 else event,
            ),
            tag("p", words, class_="pgm-readout", aria_hidden="true"),
        )

    shown = [variables[i] for i in kept]
    summary = tr("Mosaic of #1. Its numbers follow.", ", ".join(states.get("", variables)))
    board = tag(
        "div",
        tag("div", map(piece, cells)),
        tag("div", [tile(key, some) for key, some in tiles.items()]),
        None if whole else tag("p", tr("Nothing is left: the total is zero."), class_="pgm-note"),
        class_="pgm-board",
        role="group" if field else "img",
        aria_label=field.control.label if field else summary,
    )
    listing = table(
        [*shown, tr("Probability") if is_distribution else tr("Value")],
        [[*key, amount(some)] for key, some in tiles.items()],
        struck=[i for i, some in enumerate(tiles.values()) if all(cell.struck for cell in some)],
        numeric=[len(shown)],
    )
    return tag(
        "div",
        tag("p", rich(title), class_="pgm-heading") if title else None,
        tag("div", _axes(sides, kept, variables, boxes), board, class_="pgm-sides"),
        _key(shown[-1], shades, base, tones or {}) if len(kept) > 1 else None,
        tag("details", tag("summary", tr("Numbers")), listing),
        class_=classes("mosaic", len(variables) == 1 and "strip"),
    )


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
    peak = max(logs)
    return states, values, [math.exp(it - peak) if peak > -math.inf else 0.0 for it in logs]


def _grouped(cells: Sequence[_Cell], by: Sequence[int]) -> dict[tuple[str, ...], list[_Cell]]:
    groups: dict[tuple[str, ...], list[_Cell]] = {}
    for cell in cells:
        groups.setdefault(tuple(cell.states[i] for i in by), []).append(cell)
    return groups


def _cut(
    cells: Sequence[_Cell],
    order: Sequence[int],
    key: tuple[str, ...],
    box: Box,
    area: Callable[[Sequence[_Cell]], float],
    boxes: dict[tuple[str, ...], Box],
) -> None:
    """Fill `boxes`, by the states that lead to each. A variable always cuts the same way, so tiles
    only slide when others are merged.
    """
    boxes[key] = box
    if len(key) == len(order):
        return
    variable, total, done = order[len(key)], area(cells), 0.0
    groups = _grouped(cells, [variable])
    left, top, width, height = box
    for state, some in groups.items():
        share = area(some) / total if total else 1 / len(groups)
        if variable % 2:
            inner = left, top + done * height, width, share * height
        else:
            inner = left + done * width, top, share * width, height
        _cut(some, order, key + state, inner, area, boxes)
        done += share


def _placed(box: Box) -> str:
    left, top, width, height = map(_length, box)
    return f"left:{left};top:{top};width:{width};height:{height}"


@lru_cache(maxsize=1024)
def _length(share: float) -> str:
    # The first rounding hides last-bit differences between machines.
    return f"{float(f'{100 * share:.10g}'):z.5g}%"


def _shades(states: Sequence[str]) -> dict[str, float]:
    return {state: 1 - index / max(len(states) - 1, 1) for index, state in enumerate(states)}


def _along(depth: int, parity: int, boxes: Mapping[tuple[str, ...], Box]) -> dict[str, Box]:
    """The boxes of one variable's states that lie along the top, or if odd the left side."""
    return {
        key[-1]: box
        for key, box in boxes.items()
        if len(key) == depth + 1 and box[1 - parity] == 0 and box[3 - parity] > 0
    }


def _side(kept: Sequence[int], parity: int, boxes: Mapping[tuple[str, ...], Box]) -> int | None:
    """The variable to name along a side. Beside a sliver, it would seem to name what is behind."""
    for depth, variable in enumerate(kept):
        if variable % 2 == parity:
            is_clear = all(box[3 - parity] > 0.12 for box in _along(depth, parity, boxes).values())
            return variable if is_clear else None
    return None


def _axes(
    sides: Sequence[int | None],
    kept: Sequence[int],
    variables: Sequence[str],
    boxes: Mapping[tuple[str, ...], Box],
) -> list[View]:
    axes = []
    for parity, (side, variable) in enumerate(zip(("top-side", "left-side"), sides, strict=True)):
        content = None
        if variable is not None:
            along = _along(kept.index(variable), parity, boxes)
            spans = _label_spans({state: box[parity::2] for state, box in along.items()})
            labels = [
                tag(
                    "span",
                    tag("span", state),
                    style=f"--from:{_length(start)};--size:{_length(size)};text-align:{align}",
                    data_glide=f"{side} {state}",
                )
                for state, start, size, align in spans
            ]
            content = tag("b", variables[variable]), tag("div", labels)
        axes.append(tag("div", content, class_=classes(side), aria_hidden="true"))
    return axes


def _label_spans(spans: Mapping[str, Sequence[float]]) -> list[tuple[str, float, float, str]]:
    """Each label's start, length and alignment. A thin end borrows room from a broad neighbour."""
    seen = [(state, start, size) for state, (start, size) in spans.items() if size]
    labels = []
    for index, (state, start, size) in enumerate(seen):
        if size < 0.2 and index == 0 and seen[1][2] > 0.5:
            labels.append((state, 0.0, 0.2, "start"))
        elif size < 0.2 and index == len(seen) - 1 and seen[-2][2] > 0.5:
            labels.append((state, 0.8, 0.2, "end"))
        elif size > 0.04:
            labels.append((state, start, size, "center"))
    return labels


def _key(
    variable: str, shades: Mapping[str, float], tone: Tone | None, tones: Mapping[Any, Tone]
) -> View:
    def swatch(state: str) -> View:
        own = classes(tones.get(f"{variable}={state}"))
        return tag("span", tag("i", class_=own, style=f"--shade:{shades[state]:.2f}"), state)

    swatches = [swatch(state) for state in shades]
    kinds = classes("shades", tone)
    return tag("p", tag("b", variable), swatches, class_=kinds, aria_hidden="true")
