"""Demos on energies of several variables, and the numbers that the lesson quotes."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import product
from math import exp
from typing import Annotated

from pgm_core import EnergyModel, Factor, UndirectedGraph, enumerate_weights
from site_plugins.kit import (
    Axis,
    Edges,
    Line,
    Markers,
    Nodes,
    View,
    column,
    diagram,
    equals,
    fixed,
    formula,
    named,
    number,
    plot,
    rich,
    row,
    sentence,
    widget,
)

from ..common.binary_cpts import BITS
from .exam import SMALL as SMALL
from .exam import weight_of as weight_of
from .tray import START as START
from .tray import boltzmann_weights as boltzmann_weights

Names = tuple[str, ...]
Pairs = tuple[tuple[str, str], ...]

# What each expert wants, and its energies for 00, 01, 10 and 11.
EXPERTS = {
    ("a", "b"): ("equal", [0, 2, 2, 0]),
    ("b", "c"): ("unequal", [1, 0, 0, 1]),
    ("a", "d"): ("not both 0", [3, 0, 0, 0]),
    ("b", "e"): ("equal", [0, 1, 1, 0]),
    ("e", "f"): ("both 1", [0, 0, 0, -2]),
}
TWO_ROWS = {name: (i % 3, i // 3) for i, name in enumerate("abcdef")}


@lru_cache(maxsize=32)
def experts_model(experts: Pairs = tuple(EXPERTS)) -> EnergyModel:
    terms = [Factor.from_energies(dict.fromkeys(pair, BITS), EXPERTS[pair][1]) for pair in experts]
    return EnergyModel(terms, dict.fromkeys(TWO_ROWS, BITS))


def bits(names: Sequence[str], ones: Sequence[str]) -> dict[str, str]:
    return {name: BITS[name in ones] for name in names}


@lru_cache(maxsize=32)
def energy_levels(experts: Pairs) -> list[tuple[int, float]]:
    """Each state's place in the row of those that have its energy, and that energy."""
    model, seen, places = experts_model(experts), Counter[float](), []
    for values in product(BITS, repeat=len(TWO_ROWS)):
        energy = model.energy(dict(zip(TWO_ROWS, values, strict=True)))
        seen[energy] += 1
        places.append((seen[energy], energy))
    return places


@widget
def product_of_experts(
    ones: Annotated[Names, Nodes("Variables set to 1", *TWO_ROWS)] = ("a", "e"),
    experts: Annotated[Pairs, Edges("Experts switched on", *EXPERTS)] = tuple(EXPERTS),
) -> View:
    """Each expert judges one pair. Their energies add, and their factors multiply.

    Select a node to flip its value. Select an edge to switch its expert off or on.
    """
    model, state = experts_model(experts), bits(tuple(TWO_ROWS), ones)
    energies = dict(zip(experts, model.energy_terms(state), strict=True))
    unhappy = [pair for pair in experts if energies[pair] > min(EXPERTS[pair][1])]
    joint = enumerate_weights(model).normalize()

    picture = diagram(
        UndirectedGraph(experts, tuple(TWO_ROWS)),
        TWO_ROWS,
        spacing=124,
        toggles="ones",
        edge_toggles="experts",
        labels={name: f"{name}={value}" for name, value in state.items()},
        tones=dict.fromkeys(ones, "blue"),
        edge_tones=dict.fromkeys(unhappy, "orange"),
        values={p: f"{'✗' if p in unhappy else '✓'} {EXPERTS[p][0]}" for p in experts},
    )
    places = energy_levels(experts)
    levels = plot(
        Markers(places, tone="grey", size=7, opacity=0.6, name="states"),
        Markers([places[int("".join(state.values()), 2)]], size=14, name="state"),
        x=Axis("All 64 states", 0, max(16, *(place + 1 for place, _ in places)), ticks=[]),
        y=Axis("Energy", -3, 8, ticks=range(-2, 8, 2)),
        height=200,
    )
    if not experts:
        remark = "With no experts, all the states are equally likely."
    elif unhappy:
        remark = (
            f"It displeases {len(unhappy)} of them. The top probability is {fixed(max(joint))}."
        )
    else:
        remark = "It pleases them all, so no state is likelier."
    words = "The experts give this state energy **#1** and probability **#2**. #3"
    verdict = sentence(words, model.energy(state), joint[state], remark)
    return column(row(picture, levels), *sum_and_product(energies, model.weight(state)), verdict)


def sum_and_product(energies: dict[tuple[str, str], float], weight: float) -> list[View]:
    """The experts' energies added up, and their factors multiplied. Each term lights its edge."""
    if not energies:
        return []
    terms, factors = [], []
    for i, (pair, energy) in enumerate(energies.items()):
        term = named(rich("$(#1)$" if energy < 0 else "$#1$", energy), "--".join(pair))
        terms.append(rich("${} + #1$" if i else "$E = #1$", term))
        factor = named(exp(-energy), "--".join(pair))
        factors.append(rich(r"${} \times #1$" if i else r"$\tilde p = #1$", factor))
    sign = equals(*(exp(-energy) for energy in energies.values()), weight)
    return [
        formula(*terms, rich("${} = #1$", sum(energies.values()))),
        formula(*factors, rich("${} #1 #2$", sign, weight)),
    ]


VISIBLE, HIDDEN = ("v1", "v2", "v3"), ("h1", "h2", "h3", "h4")
W = ((2, -1, 1, -2), (2, 1, -2, 1), (-3, 2, 1, 1))
B, C = (-0.5, -0.5, 0.5), (-1, -1, 0, -1)
MACHINE = EnergyModel.rbm(W, B, C)
LAYERS = {h: (j, 0.0) for j, h in enumerate(HIDDEN)} | {
    v: (i + 0.5, 1.6) for i, v in enumerate(VISIBLE)
}


def seen(pattern: str) -> dict[str, str]:
    return dict(zip(VISIBLE, pattern, strict=True))


def inputs(pattern: str) -> list[float]:
    """What reaches each hidden unit: its bias, and a weight from each visible unit that is on."""
    return [
        c + sum(int(v) * w[j] for v, w in zip(pattern, W, strict=True)) for j, c in enumerate(C)
    ]


@cache
def hidden_energies(pattern: str) -> tuple[list[float], float, float]:
    """A visible state's energy with each hidden state, its free energy and its probability."""
    weights = enumerate_weights(MACHINE, seen(pattern))
    return sorted(weights.energies), -weights.log_total, MACHINE.probability(seen(pattern))


def spread_out(energies: Sequence[float]) -> list[tuple[float, float]]:
    """A point at each of some sorted energies, with equal ones spread out in a row."""
    return [
        (0.2 * (i - (count - 1) / 2), energy)
        for energy, count in Counter(round(energy, 6) for energy in energies).items()
        for i in range(count)
    ]


@widget
def free_energy(
    on: Annotated[Names, Nodes("Visible units set to 1", *VISIBLE)] = ("v1", "v2"),
) -> View:
    """Sixteen hidden states act as one state, which lies below them all.

    Select a visible unit, in the lower row, to flip its value. Larger dots have more of the weight.
    """
    pattern = "".join(bits(VISIBLE, on).values())
    energies, free, chance = hidden_energies(pattern)
    picture = diagram(
        MACHINE.graph,
        LAYERS,
        spacing=76,
        toggles="on",
        observed=VISIBLE,
        notes={v: f"= {value}" for v, value in seen(pattern).items()},
        faded=[(v, h) for v in VISIBLE if v not in on for h in HIDDEN],
    )
    levels = plot(
        Markers(
            spread_out(energies),
            r"$E(\mathbf{v}, \mathbf{h})$",
            size=[max(6, 28 * exp((free - energy) / 2)) for energy in energies],
            name="hidden",
        ),
        Line([(-0.7, free), (0.7, free)], r"$F(\mathbf{v})$", "orange", width=4, name="free"),
        x=Axis("The 16 hidden states", -1, 1, ticks=[]),
        y=Axis("Energy", -4.5, 6),
        height=260,
    )
    words = (
        "With v = #1, the best hidden state has energy #2. All sixteen together weigh #3 times as "
        "much, so the free energy is lower: **#4**. The pattern's probability is #5."
    )
    verdict = sentence(
        words,
        pattern,
        named(number(round(energies[0], 6)), "hidden"),
        exp(energies[0] - free),
        named(fixed(free), "free"),
        fixed(chance),
    )
    return column(row(picture, levels), verdict)
