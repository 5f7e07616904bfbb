"""Mean field on a map with two likely places."""

from bisect import bisect
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate
from math import dist, exp
from typing import Annotated

from pgm_core import Factor, MarkovNetwork, MeanFieldStep, mean_field_steps
from site_plugins.kit import (
    Circle,
    Label,
    Markers,
    Points,
    Polygon,
    Rectangle,
    Stepper,
    Tone,
    View,
    column,
    fixed,
    named,
    percent,
    scene,
    sentence,
    widget,
)

from ..common.points import Positions

SIDE, UPDATES = 21, 8
CELLS = range(SIDE)
STATES = dict.fromkeys(("East", "North"), tuple(map(str, CELLS)))
SHARES, SPREAD = (0.55, 0.45), 1.7
EDGE = SIDE - 0.5
# Each dot keeps its two quantiles, so an update moves it along one axis only. These cover the unit
# square evenly, since 144 and 233 are consecutive Fibonacci numbers.
ACROSS, UP = ([i * stride % 233 / 233 for i in range(1, 233)] for stride in (1, 144))


@lru_cache(maxsize=4)
def mean_field_run(farms: Positions) -> tuple[Factor, list[MeanFieldStep]]:
    """Where the hiker may be, and mean field's steps from the true marginals."""
    bells = [
        [[exp(-(((i - at) / SPREAD) ** 2) / 2) for i in CELLS] for at in farm] for farm in farms
    ]
    weights = [
        sum(share * east[x] * north[y] for share, (east, north) in zip(SHARES, bells, strict=True))
        for x in CELLS
        for y in CELLS
    ]
    p = Factor(STATES, weights).normalize()
    model = MarkovNetwork([p])
    steps = mean_field_steps(model, start=model.marginals(), sweeps=UPDATES // 2, tolerance=-1)
    return p, list(steps)


@widget
def lose_a_mode(
    step: Annotated[int, Stepper("Update", UPDATES, seconds=0.8)] = 0,
    farms: Annotated[
        Positions, Points("Farms", (4.5, 15.5), (4.5, 15.5), fixed=True, tone="orange")
    ] = (
        (6, 6),
        (14, 14),
    ),
) -> View:
    """Mean field starts with the true marginals, and gives up a whole farm.

    Press Play, or drag the farms. The rings are $p$, the dots are $q$, and the margins show the
    marginals of both.
    """
    p, steps = mean_field_run(farms)
    now, truth = steps[step], steps[0].marginals
    east, north = (list(now.marginals[name].values()) for name in STATES)
    q = {(x, y): east[x] * north[y] for x in CELLS for y in CELLS}
    dots = zip(quantiles(east, ACROSS), quantiles(north, UP), strict=True)
    first, second = (
        sum(chance for cell, chance in q.items() if dist(cell, farm) < 2.5 * SPREAD)
        for farm in farms
    )
    faint = max(p) / 200
    empty = sum(chance for chance, true in zip(q.values(), p, strict=True) if true < faint)
    sides = (-1, 1) if farms[0][1] <= farms[1][1] else (1, -1)
    picture = scene(
        Rectangle((-0.5, -0.5), (SIDE, SIDE), tone="grey", fill=0.03),
        [
            Circle(farm, radius * SPREAD, tone="orange", fill=0.12, name="p")
            for farm in farms
            for radius in (1, 2)
        ],
        Markers(dots, size=5.5, opacity=0.8, name="q"),
        [margin(name, truth[name].values(), "orange", 0.15) for name in STATES],
        [
            margin(
                name, now.marginals[name].values(), "blue", 0.6 if name == now.variable else 0.25
            )
            for name in STATES
        ],
        [
            Label((x, y + side * 2.4 * SPREAD), f"{share:.0%}", "orange", name="p")
            for (x, y), share, side in zip(farms, SHARES, sides, strict=True)
        ],
        Label((10, -1.4), "East", "grey"),
        Label((-0.6, 10), "North", "grey", side="left"),
        x=(-4.2, 25.2),
        y=(-2.4, 25),
        height=440,
        edits="farms",
        description=f"A map. Near the two farms, q has {percent(first)} and {percent(second)}.",
    )
    return column(picture, verdict(first, second, empty, -now.elbo))


def verdict(first: float, second: float, empty: float, divergence: float) -> View:
    """From the mass that q puts near each farm, and on the empty ground."""
    if max(first, second) > max(0.85, 4 * min(first, second)):
        words = "Mean field has **collapsed onto one mode** and left the other farm."
    elif empty > 0.03:
        words = "Now $q$ puts **#2** of its mass where the hiker almost certainly is not."
    elif min(first, second) < 0.2:
        words = "Now $q$ **leans to one farm**."
    else:
        words = "Here $q$ keeps off the empty ground, and **covers both farms**."
    words += r" $\text{KL}(q \,\|\, p)$ is #1."
    return sentence(words, named(fixed(divergence, 2), "gap"), percent(empty))


def quantiles(chances: list[float], levels: list[float]) -> list[float]:
    """The place below which each level of probability lies, with a cell's share spread over it."""
    totals = list(accumulate(chances))
    cells = ((bisect(totals, level), level) for level in levels)
    return [i + 0.5 - (totals[i] - level) / chances[i] for i, level in cells]


def margin(name: str, chances: Iterable[float], tone: Tone, fill: float) -> Polygon:
    """One variable's distribution, standing on the top or the right edge of the map."""
    outline = [(0, EDGE), *((i, EDGE + 15 * p) for i, p in enumerate(chances)), (SIDE - 1, EDGE)]
    corners = outline if name == "East" else [(b, a) for a, b in outline]
    return Polygon(corners, tone=tone, fill=fill, name=f"{tone}{name}")
