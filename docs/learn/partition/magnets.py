"""The demos on a chain of magnets: the weight of one state, and two ways to add them all."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, product
from math import nan
from typing import Annotated

from pgm_core import (
    Factor,
    MarkovNetwork,
    TransferStep,
    enumerate_weights,
    enumeration_work,
    transfer_steps,
)
from site_plugins.kit import (
    Label,
    Line,
    Markers,
    Rectangle,
    Scale,
    Slider,
    View,
    column,
    control,
    fixed,
    hide,
    mosaic,
    named,
    number,
    panel,
    rich,
    row,
    scene,
    sentence,
    widget,
)

from ..common.binary_cpts import BITS
from ..common.points import Point

Mark = Label | Line | Markers | Rectangle

LONGEST_LISTED, LONGEST_DRAWN = 12, 6
TOP, DEPTH = 1.9, 7.6  # Where the tree of states begins, and how far down it reaches.


def magnets(n: int, w: float) -> MarkovNetwork:
    """A chain whose neighbours score w when they agree, and 1 otherwise."""
    names = [f"x{i + 1}" for i in range(n)]
    return MarkovNetwork(Factor({a: BITS, b: BITS}, [w, 1, 1, w]) for a, b in pairwise(names))


@lru_cache(maxsize=32)
def transfer_run(n: int, w: float) -> tuple[TransferStep, ...]:
    return tuple(transfer_steps(magnets(n, w)))


@lru_cache(maxsize=32)
def all_weights(n: int, w: float) -> Factor:
    return enumerate_weights(magnets(n, w))


def magnet(x: float, up: bool, name: str, width: float, flipped: int | None = None) -> list[Mark]:
    """A bar magnet with a red north end. With `flipped`, it is a button that sets that state."""
    left, top = x - width / 2, 0 if up else width
    return [
        Rectangle((left, top), (width, width), tone="red", fill=0.4, outline="none", name=name),
        Label((x, top + width / 2), "↑" if up else "↓", size=0.75 * width, name=f"{name} arrow"),
        Rectangle(
            (left, 0),
            (width, 2 * width),
            rounded=width / 12,
            tone="grey",
            fill=0.1,
            sets=None if flipped is None else {"state": flipped},
            description=f"Flip {name}",
        ),
    ]


@widget
def weigh_the_magnets(
    state: Annotated[int, Slider("State", 0, 15)] = 1,
    w: Annotated[float, Slider("Score for agreeing, $w$", 0, 5, step=0.5)] = 3,
) -> View:
    """A state's probability is its share of the total weight.

    Select a magnet to flip it. Each tile is a state, and the orange one is yours.
    """
    hide("state")
    weights, spins = all_weights(4, w), f"{state:04b}"
    marks: list[Mark] = []
    for i, (a, b) in enumerate(pairwise(spins)):
        link = [(1.65 + 2.6 * i, 1.1), (3.15 + 2.6 * i, 1.1)]
        marks += [
            Line(link, tone="blue" if a == b else "grey", width=5 if a == b else 1.5),
            Label((2.4 + 2.6 * i, 1), f"× {number(w if a == b else 1)}", side="above"),
        ]
    for i, spin in enumerate(spins):
        marks += magnet(1.1 + 2.6 * i, spin == "1", f"x{i + 1}", 1.1, state ^ (8 >> i))
        marks.append(Label((1.1 + 2.6 * i, 2.7), f"x{i + 1} = {spin}"))
    about = f"Four magnets, in the state {spins}."
    return column(
        row(
            column(control("w"), scene(marks, x=(0, 10), y=(3.3, -0.8), description=about)),
            mosaic(
                weights,
                tone="blue",
                tones={state: "orange"},
                names={state: "weight", "x1=0": "total", "x1=1": "total"},
            ),
        ),
        sentence(
            "The state #1 weighs #2. All sixteen weigh #3, so its probability is **#4**.",
            spins,
            named(weights.values[state], "weight"),
            named(f"Z = {number(weights.total, 6)}", "total"),
            fixed(weights.normalize().values[state]),
        ),
    )


@widget
def two_ways_to_z(
    n: Annotated[int, Scale("Magnets, $n$", 2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 30, 50, 100)] = 4,
    w: Annotated[float, Slider("Score for agreeing, $w$", 0, 5, step=0.5)] = 3,
) -> View:
    """List every state, or carry two numbers along the chain.

    Each path from left to right is a state. A thick blue step agrees, and scores w. The orange
    path is the state of the magnets above it.
    """
    chain, steps = magnets(n, w), transfer_run(n, w)
    slow, quick = enumeration_work(chain).operations, steps[-1].work.operations
    z = number(steps[-1].vector.total, 6)
    slots = min(n, LONGEST_DRAWN)
    xs = [1 + 7.5 * i / (slots - 1) for i in range(slots)]
    # A long chain shows its first four magnets, a gap, and its last.
    places = dict(enumerate(xs)) if n == slots else dict(enumerate(xs[:4])) | {n - 1: xs[-1]}
    heads = [mark for i, x in places.items() for mark in magnet(x, i == n - 1, f"x{i + 1}", 0.65)]
    if n > slots:
        heads.append(Label((xs[4], 0.65), "⋯"))

    def picture(marks: Iterator[Mark], about: str) -> View:
        return scene(heads, list(marks), x=(0, 10), y=(9.7, -0.1), height=330, description=about)

    if n <= LONGEST_LISTED:
        words = "Both ways give **Z = #1**. Listing takes #2 operations, and the matrix takes #3."
        z = number(all_weights(n, w).total, 6)
    else:
        words = (
            "The matrix gives **Z = #1** in #3 operations. Listing would take #2, so that work is "
            "counted but not run."
        )
    tree = picture(every_state(n, w, xs), f"A tree that doubles with each of {n} magnets.")
    lanes = picture(two_numbers(steps, places), f"Two totals at each magnet. The last add to {z}.")
    return column(
        row(
            panel(rich("Listing: #1 paths", chain.joint_cells), tree),
            panel("Transfer matrix: the same paths, merged", lanes),
        ),
        sentence(words, z, slow, quick),
    )


def links(agreeing: Sequence[Point], differing: Sequence[Point], width: float) -> Iterator[Mark]:
    yield Line(differing, tone="grey", width=1)
    yield Line(agreeing, width=width)


def every_state(n: int, w: float, xs: Sequence[float]) -> Iterator[Mark]:
    """The states as a tree, in which each magnet branches up or down."""
    levels = n if n <= LONGEST_DRAWN else 4

    def at(level: int, state: int) -> Point:
        return xs[level], TOP + DEPTH * (1 - (state + 0.5) / 2 ** (level + 1))

    branches: dict[bool, list[Point]] = {True: [], False: []}
    for level in range(1, levels):
        for state in range(2 ** (level + 1)):
            agrees = state % 2 == state // 2 % 2
            branches[agrees] += [at(level - 1, state // 2), at(level, state), (nan, nan)]
    shown = [at(level, int(level == n - 1)) for level in range(levels)]
    yield Line(shown, tone="orange", width=9, opacity=0.45)
    yield from links(branches[True], branches[False], 2.5 if levels < 6 else 1.75)
    yield Markers([at(0, 0), at(0, 1)], tone="grey", size=8)
    if n <= 4:
        for state, weight in enumerate(all_weights(n, w)):
            yield Label(at(n - 1, state), number(weight, 5), side="right")
    elif n > levels:
        corner, size = (xs[3] + 0.15, TOP), (9.6 - xs[3], DEPTH)
        yield Rectangle(corner, size, tone="grey", outline="none")
        yield Label((7.7, TOP + DEPTH / 2 - 0.4), "It doubles")
        yield Label((7.7, TOP + DEPTH / 2 + 0.4), f"{n - levels} more times")


def two_numbers(steps: Sequence[TransferStep], places: dict[int, float]) -> Iterator[Mark]:
    """The same paths, merged wherever they end alike, with the total weight of each bundle."""
    lanes, last = {"1": 3.8, "0": 6.8}, len(steps) - 1
    drawn = [i for i in places if i == 0 or i - 1 in places]
    branches: dict[bool, list[Point]] = {True: [], False: []}
    for (i, j), (a, b) in product(pairwise(drawn), product(BITS, BITS)):
        branches[a == b] += [(places[i], lanes[a]), (places[j], lanes[b]), (nan, nan)]
    shown = [(places[i], lanes[BITS[i == last]]) for i in drawn]
    yield Line(shown, tone="orange", width=9, opacity=0.45)
    yield from links(branches[True], branches[False], 2.5)
    for spin, y in lanes.items():
        if last not in drawn:
            yield Line([(places[drawn[-1]], y), (places[last], y)], style="dotted")
        yield Markers([(x, y) for x in places.values()], size=13, name="carried")
        for i, x in places.items():
            at = x, y + (0.65 if spin == "0" else -0.65)
            yield Label(at, number(steps[i].vector[spin], 4), name=[f"m{i}-{spin}", "carried"])
    yield Label((5, 2.2), "Weight so far, ending in ↑", "grey")
    yield Label((5, 8.4), "Weight so far, ending in ↓", "grey")
