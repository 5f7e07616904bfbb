"""The demo of a marble that hops between the hollows of a tray."""

from collections.abc import Sequence
from math import cos, pi, sin
from typing import Annotated

from pgm_core import EnergyModel, Factor, metropolis_hastings
from site_plugins.kit import (
    Axis,
    Cells,
    Label,
    Line,
    Markers,
    Points,
    Polygon,
    Scale,
    Slider,
    Stepper,
    Token,
    View,
    bars,
    column,
    control,
    equals,
    fixed,
    formula,
    hide,
    listed,
    named,
    note,
    number,
    plot,
    rich,
    row,
    sentence,
    settle,
    widget,
)

from ..common.points import Positions

START = (0.0, 1.0, 2.0, 1.0)
HANDLES = tuple(enumerate(START, start=1))
LOWEST, HIGHEST, RIM, FLOOR = -3, 4, 5, -4.5
HOPS = 300
MARBLE = 0.9  # How far its centre is above the ground, in units of energy.


def boltzmann_weights(energies: Sequence[float], temperature: float = 1) -> Factor:
    """The weights exp(-E / T) of the states 1, 2, and so on."""
    states = {"State": [str(i + 1) for i in range(len(energies))]}
    model = EnergyModel([Factor.from_energies(states, energies)], temperature=temperature)
    return model.factors[0]


def journey(energies: Sequence[float], temperature: float, hops: int) -> list[int]:
    """The marble's hollow at the start and after each shake, which throws it at another."""
    visits = metropolis_hastings(
        lambda i: -energies[i] / temperature,
        2,
        lambda i, draws: (i + 1 + draws.below(3)) % 4,
        HOPS,
        seed=3,
    )
    return [2, *visits[:hops]]


@widget
def energy_to_probability(
    e1: Annotated[float, Slider("Energy of state 1", LOWEST, HIGHEST, step=0.1)] = START[0],
    e2: Annotated[float, Slider("Energy of state 2", LOWEST, HIGHEST, step=0.1)] = START[1],
    e3: Annotated[float, Slider("Energy of state 3", LOWEST, HIGHEST, step=0.1)] = START[2],
    e4: Annotated[float, Slider("Energy of state 4", LOWEST, HIGHEST, step=0.1)] = START[3],
    t: Annotated[float, Scale("Temperature, $T$", 0.1, 0.2, 0.5, 1, 2, 5, 10, 100)] = 1,
    hops: Annotated[int, Stepper("Shakes", HOPS, seconds=0.4)] = 30,
    ground: Annotated[Positions, Points("Hollows", (1, 4), (LOWEST, HIGHEST), along="y")] = HANDLES,
    drawn: Annotated[tuple[float, ...], Cells("Energies last drawn", LOWEST, HIGHEST)] = START,
) -> View:
    """The lower a state's energy, the more time the marble spends there.

    Drag a hollow up or down, and press Play to shake the tray.
    """
    # A link sets e1 to e4, and a drag sets the ground. `drawn` tells which of them has changed.
    energies = tuple(round(y, 1) + 0.0 for _, y in ground)
    if energies == drawn and energies != (e1, e2, e3, e4):
        energies = e1, e2, e3, e4
        settle(ground=tuple(enumerate(energies, start=1)))
    numbered = {f"e{i}": energy for i, energy in enumerate(energies, start=1)}
    settle(drawn=energies, **numbered)
    hide("drawn", *numbered)

    weights, visits = boltzmann_weights(energies, t), journey(energies, t, hops)
    chances = weights.normalize().values
    labels = [f"State {i + 1}" for i in range(len(energies))]
    shares = bars(
        dict(zip(labels, chances, strict=True)),
        "Probability",
        marks={label: visits.count(i) / len(visits) for i, label in enumerate(labels)},
        names={label: [f"state{i}", "chance"] for i, label in enumerate(labels)},
    )
    first, *others = (named(weight, f"state{i}") for i, weight in enumerate(weights))
    return column(
        row(
            landscape(energies, visits),
            column(control("t"), shares, note(last_shake(energies, visits))),
        ),
        formula(
            rich("$Z = #1$", first),
            *(rich("${} + #1$", weight) for weight in others),
            rich("${} #1 #2$", equals(*weights, weights.total), named(weights.total, "total")),
        ),
        lowest_against_highest(energies, chances, t),
    )


def ground_at(energies: Sequence[float], x: float) -> float:
    """The height of the tray. State 1 lies at x = 1, and a ridge lies between each two states."""
    energy = energies[min(max(round(x), 1), len(energies)) - 1]
    return energy + (RIM - energy) * abs(sin(pi * x)) ** 3


def flight(energies: Sequence[float], visits: Sequence[int]) -> list[tuple[float, float]]:
    """The marble's route in the last shake, which clears every ridge on its way."""
    before, now = [visits[0], *visits][-2:]
    start, end = energies[before] + MARBLE, energies[now] + MARBLE
    # A throw that fails is a bounce. Its height alternates, so that a second one moves too.
    top = start + 1 + len(visits) % 2 / 2 if before == now else RIM + MARBLE + 0.4
    route = []
    for i in range(41):
        x, base = 1 + before + (now - before) * (1 - cos(pi * i / 40)) / 2, (start, end)[i > 20]
        y = top - (top - base) * abs(1 - i / 20) ** (2 + abs(now - before))
        route.append((x, max(y, ground_at(energies, x) + MARBLE)))
    return route


def landscape(energies: Sequence[float], visits: Sequence[int]) -> View:
    """A tray in cross-section, with a hollow for each state, and the marble's last hop."""
    surface = [(i / 20, ground_at(energies, i / 20)) for i in range(10, 91)]
    arc = flight(energies, visits)
    return plot(
        Polygon([(0.5, FLOOR), *surface, (4.5, FLOOR)], tone="grey", outline="none", name="tray"),
        Line(surface, tone="grey", name="surface"),
        [
            Label((i + 1, energy - 0.9), number(energy), name=[f"state{i}", "energy"])
            for i, energy in enumerate(energies)
        ],
        Token(arc, tone="orange", size=16, name="hop") if len(visits) > 1 else None,
        Markers([arc[-1]], tone="orange", size=16) if len(visits) == 1 else None,
        x=Axis("State", 0.5, 4.5, ticks=[1, 2, 3, 4]),
        y=Axis("Energy", FLOOR, RIM + 2),
        height=260,
        edits="ground",
    )


def last_shake(energies: Sequence[float], visits: Sequence[int]) -> str:
    marks = "The marks are the marble's share of time so far."
    if len(visits) == 1:
        return marks
    before, now = visits[-2:]
    if before == now:
        return f"{marks} Its last throw, uphill, failed."
    rise = energies[now] - energies[before]
    slope = "uphill" if rise > 0 else "downhill" if rise < 0 else "on the level"
    return f"{marks} Its last hop was {slope}."


def lowest_against_highest(energies: Sequence[float], chances: Sequence[float], t: float) -> View:
    low, high = energies.index(min(energies)), energies.index(max(energies))
    if low == high:
        return sentence("The energies are equal, so the states are equally likely.")
    lowest = [str(i + 1) for i, energy in enumerate(energies) if energy == energies[low]]
    if len(lowest) == 1:
        words = "State #1 has the lowest energy, and probability **#2**. It"
    else:
        words = "States #1 tie for the lowest energy, with probability **#2** each. Each"
    ratio = chances[low] / chances[high]
    return sentence(
        words + r" lies #3 below state #4, so it is $e^{#3 / #5} \approx #6$ times as likely.",
        *(listed(lowest), fixed(chances[low]), energies[high] - energies[low], high + 1, t, ratio),
    )
