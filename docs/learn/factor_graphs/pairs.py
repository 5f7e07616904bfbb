"""Demos on pairwise models: what they save, and what they cannot express."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations, product
from math import cos, dist, nan, pi, prod, sin, sqrt
from typing import Annotated

from pgm_core import Factor, MarkovNetwork
from site_plugins.kit import (
    Axis,
    Cells,
    Choice,
    Circle,
    Line,
    Markers,
    Rectangle,
    Slider,
    Tone,
    View,
    column,
    factor_table,
    mosaic,
    named,
    number,
    panel,
    plot,
    rich,
    row,
    scene,
    sentence,
    widget,
)

from ..common.binary_cpts import BITS
from ..common.binary_factors import all_ones
from ..common.points import Point, towards

Weights = tuple[float, ...]

GAP = (nan, nan)
SIZES = range(2, 13)
COUNTS = {"cells": "Cells", "free": "Free parameters"}


@cache
def all_pairs(n: int) -> MarkovNetwork:
    return MarkovNetwork(map(all_ones, combinations(map(str, range(n)), 2)))


@cache
def costs(n: int, count: str = "cells") -> tuple[int, int]:
    """For n binary variables, the size of one table, and of a table for every pair."""
    pairs = all_pairs(n)
    if count == "cells":
        return pairs.joint_cells, pairs.cells
    return pairs.joint_cells - 1, pairs.free_parameters


@widget
def when_pairs_win(
    n: Annotated[int, Slider("Binary variables", SIZES[0], SIZES[-1])] = 7,
    count: Annotated[str, Choice("Count", COUNTS)] = "cells",
) -> View:
    """One table doubles with each variable. Tables for pairs grow far more slowly.

    The area of each square is the size of its table, on one scale for both graphs.
    """
    (whole, pairs), counted = costs(n, count), COUNTS[count].lower()
    ring = [(4 * sin(2 * pi * i / n), 4 * cos(2 * pi * i / n)) for i in range(n)]
    unit = min(0.45, 0.9 / (n - 1))

    def between(a: Point, b: Point) -> Point:
        # Every diameter has the same middle, so those squares stand aside.
        share = 0.35 if dist(a, b) > 7.999 and n > 2 else 0.5
        return towards(a, b, share * dist(a, b))

    side = unit * (2 if count == "cells" else 1)
    small = [(between(a, b), side, [a, b]) for a, b in combinations(ring, 2)]
    if count == "free":
        small += [((1.22 * x, 1.22 * y), side, [(x, y)]) for x, y in ring]
    curves = plot(
        Line([(size, costs(size, count)[0]) for size in SIZES], "One table", name="whole"),
        Line(
            [(k, costs(k, count)[1]) for k in SIZES], "All pairs", "orange", "dashed", name="pairs"
        ),
        Markers([(n, whole), (n, pairs)], tone=["blue", "orange"], size=11, name="now"),
        x=Axis("Variables", SIZES[0], SIZES[-1]),
        y=Axis(f"{COUNTS[count]} (log scale)", 1, 10_000, log=True),
        height=150,
    )
    if pairs == whole:
        verdict = "Two variables make just one pair, so the models are **the same**."
    else:
        verdict = "**Pairs are smaller.**" if pairs < whole else "**One table is smaller.**"
    one = to_scale(ring, [((0, 0), unit * sqrt(whole), ring)], "blue", "whole")
    return column(
        row(
            panel(rich("One table: #1", whole), one),
            panel(rich("All pairs: #1", pairs), to_scale(ring, small, "orange", "pairs")),
        ),
        curves,
        sentence(
            "One table has #1 #2, against #3 for pairs. #4", whole, counted, pairs, rich(verdict)
        ),
    )


def to_scale(
    ring: list[Point], squares: list[tuple[Point, float, list[Point]]], tone: Tone, name: str
) -> View:
    """A factor graph, from each square's centre, side and scope."""
    edges = [
        end for at, _, scope in squares for x in scope for end in (at, towards(x, at, 0.4), GAP)
    ]
    return scene(
        Line(edges, tone="grey", width=1, opacity=min(0.6, 3 / len(ring))),
        [
            Rectangle((x - s / 2, y - s / 2), (s, s), tone=tone, fill=1, outline="none", name=name)
            for (x, y), s, _ in squares
        ],
        [Circle(at, 0.4, tone="grey", fill=0, name=f"x{i}") for i, at in enumerate(ring)],
        x=(-5.2, 5.2),
        y=(-5.2, 5.2),
        height=230,
        description=f"A factor graph. Variables: {len(ring)}. Factors: {len(squares)}.",
    )


IS_EVEN = [state.count("1") % 2 == 0 for state in product(BITS, repeat=3)]
PARITY = Factor(dict.fromkeys("abc", BITS), IS_EVEN).normalize()
TONES: dict[int, Tone] = {i: "blue" if even else "orange" for i, even in enumerate(IS_EVEN)}


def cells_of(scope: str) -> Iterator[tuple[tuple[str, str], str]]:
    """Each cell of a pair's factor: the event that uses it, and its name as a part."""
    for x, y in product(BITS, repeat=2):
        yield (f"{scope[0]}={x}", f"{scope[1]}={y}"), f"{scope}{x}{y}"


@widget
def pairs_and_parity(
    ab: Annotated[Weights, Cells("Factor on a and b", 0, 9, step=1)] = (3, 1, 1, 2),
    bc: Annotated[Weights, Cells("Factor on b and c", 0, 9, step=1)] = (2, 1, 1, 2),
    ac: Annotated[Weights, Cells("Factor on a and c", 0, 9, step=1)] = (1, 2, 1, 1),
) -> View:
    """Try to make every blue tile larger than every orange one.

    Blue states are even, and orange ones odd. Edit the factors, with whole numbers from 0 to 9.
    Point at a row to see which tiles it scales.
    """
    factors = {
        scope: Factor(dict.fromkeys(scope, BITS), values)
        for scope, values in {"ab": ab, "bc": bc, "ac": ac}.items()
    }
    joint = factors["ab"] * factors["bc"] * factors["ac"]
    even, odd = (
        {"".join(state): round(w) for state, w in joint.rows() if state.count("1") % 2 == parity}
        for parity in (0, 1)
    )
    weakest, strongest = min(even, key=even.__getitem__), max(odd, key=odd.__getitem__)
    if joint.total:
        verdict = sentence(
            "The lightest even state, #1, weighs #2, and the heaviest odd one, #3, weighs #4. "
            "The even weights multiply to #5, and **the odd ones to #6 as well**.",
            *(weakest, even[weakest], strongest, odd[strongest]),
            named(number(prod(even.values())), "even"),
            named(number(prod(odd.values())), "odd"),
        )
    else:
        words = "Every state has weight 0, so **there is no distribution**. Raise a zero entry."
        verdict = sentence(words, tone="grey")
    tables = (
        factor_table(
            factor,
            rich("$f_{#1}$", index),
            edits=scope,
            names={i: name for i, (_, name) in enumerate(cells_of(scope))},
        )
        for index, (scope, factor) in enumerate(factors.items(), 1)
    )
    names: dict[int | tuple[str, str], str] = {
        i: "even" if is_even else "odd" for i, is_even in enumerate(IS_EVEN)
    }
    names |= {event: name for scope in factors for event, name in cells_of(scope)}
    return column(
        row(*tables),
        row(
            mosaic(joint, "The weights from your pairs", tones=TONES, names=names),
            mosaic(PARITY, "Parity", tones=TONES),
        ),
        verdict,
    )
