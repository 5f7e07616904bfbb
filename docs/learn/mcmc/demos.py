"""Metropolis–Hastings on a density that the reader shapes, and the names that the prose uses."""

from functools import lru_cache
from itertools import pairwise
from math import inf, log
from typing import Annotated

from pgm_core import Draws, MetropolisStep, metropolis_steps
from site_plugins.kit import (
    Axis,
    Band,
    Histogram,
    Line,
    Markers,
    Points,
    Scale,
    Seed,
    Stepper,
    Token,
    Tone,
    View,
    column,
    fixed,
    named,
    number,
    percent,
    plot,
    sentence,
    widget,
)

from ..common.lazy_steps import LazySteps
from ..common.points import Positions
from ..common.rounding import decimals_to_tell_apart
from . import exam as exam
from .docks import TOWNS as TOWNS
from .gibbs import STRONG_LETTER as STRONG_LETTER
from .gibbs import STUDENT as STUDENT
from .gibbs import grid_odds as grid_odds

HILLS: Positions = tuple(enumerate([0.05, 0.3, 0.9, 0.6, 0.2, 0.1, 0.15, 0.45, 0.6, 0.25, 0.05]))
END, LAST_STEP, TRACED, BINS = 10, 2000, 150, 30


def height(shape: Positions, x: float) -> float:
    """The unnormalized density: straight between the handles, and zero beyond them."""
    if not 0 <= x <= END:
        return 0
    left = min(int(x), END - 1)
    return shape[left][1] * (left + 1 - x) + shape[left + 1][1] * (x - left)


@lru_cache(maxsize=4)
def metropolis_run(shape: Positions, reach: float, seed: int) -> LazySteps[MetropolisStep[float]]:
    """A chain from the leftmost handle that is off the ground."""

    def log_density(x: float) -> float:
        return log(h) if (h := height(shape, x)) > 0 else -inf

    def propose(x: float, draws: Draws) -> float:
        return x + reach * (2 * draws.uniform() - 1)

    start = next(float(x) for x, y in shape if y > 0)
    return LazySteps(lambda: metropolis_steps(log_density, start, propose, seed=seed))


@widget
def shape_a_density(
    step: Annotated[int, Stepper("Step", LAST_STEP, seconds=0.7)] = 1018,
    reach: Annotated[float, Scale("Longest jump", 0.1, 0.3, 1, 3, 10, 30)] = 3,
    shape: Annotated[
        Positions, Points("Target", (0, END), (0, 1), along="y", tone="green")
    ] = HILLS,
    seed: Annotated[int, Seed("Another chain")] = 0,
) -> View:
    """Draw any density, and a random walk will sample from it.

    Drag the handles, or draw across them. Step forward to watch one proposal at a time.
    """
    across, up = Axis("", 0, END), Axis(r"$\tilde p(x)$", 0, 1.2)
    curve = Line(shape, tone="green", name="target")
    if not any(y > 0 for _, y in shape):
        words = "The density is zero everywhere, so there is nowhere to start. Raise a handle."
        empty = plot(curve, x=across, y=up, edits="shape", height=240)
        return column(empty, sentence(words, tone="red"))
    steps = metropolis_run(shape, reach, seed).upto(step)
    last, visited = steps[-1], [done.state for done in steps]
    # The histogram gets the same area as the curve. The chain itself never uses that area.
    area = sum((a + b) / 2 for (_, a), (_, b) in pairwise(shape))
    edges = [END * i / BINS for i in range(BINS + 1)]
    each = area * BINS / END / max(len(visited), 100)
    landscape = plot(
        Band(
            [last.current - reach, last.current + reach],
            label="Within reach",
            tone="grey",
            opacity=0.1,
            name="reach",
        ),
        Histogram(visited, "Samples", bins=edges, weights=[each] * len(visited), name="samples"),
        curve,
        hop(shape, last),
        x=across,
        y=up,
        edits="shape",
        height=240,
        description=f"The density, and a histogram of the chain's first {len(visited)} states.",
    )
    recent = visited[-TRACED:][::-1]
    trace = plot(
        Line(zip(recent, range(len(recent)), strict=True), width=1.2),
        x=Axis("$x$", 0, END),
        y=Axis("Steps ago", TRACED, 0),
        height=160,
    )
    return column(landscape, trace, acceptance_sentence(shape, steps))


def hop(shape: Positions, step: MetropolisStep[float]) -> list[Line | Markers | Token]:
    """The two heights that are compared, and the chain's marble going there, and perhaps back."""
    tone: Tone = "blue" if step.accepted else "red"
    x0, x1 = step.current, min(max(step.proposed, 0), END)
    y0, y1 = height(shape, x0), height(shape, step.proposed)
    arc = [
        (x0 + (x1 - x0) * t, y0 + (y1 - y0) * t + 0.8 * t * (1 - t))
        for t in (i / 12 for i in range(13))
    ]
    return [
        Line([(x0, 0), (x0, y0)], tone="grey", width=3, name="here"),
        Line([(x1, 0), (x1, y1)], tone="orange", width=3, name="there"),
        Markers([(x1, y1)], tone=tone, shape="ring" if step.accepted else "cross", size=12),
        Token(arc if step.accepted else arc + arc[-2::-1], tone=tone),
    ]


def acceptance_sentence(shape: Positions, steps: list[MetropolisStep[float]]) -> View:
    last = steps[-1]
    here, there = height(shape, last.current), height(shape, last.proposed)
    if not there:
        words = "The proposal lands where the density is zero, and is **rejected**."
    elif last.acceptance == 1:
        words = "The proposal is no lower (#1 against #2), so it is **accepted**."
    elif last.accepted:
        words = "The proposal is lower: #1 / #2 ≈ #3. The random number #4 is below that, so it is "
        words += "**accepted**."
    else:
        words = "The proposal is lower: #1 / #2 ≈ #3. The random number #4 is not below that, so "
        words += "it is **rejected**, and the old state counts again."
    decimals = decimals_to_tell_apart(last.acceptance, last.uniform, 2)
    return sentence(
        words + " So far, #5 of the proposals have been accepted.",
        named(number(there), "there"),
        named(number(here), "here"),
        fixed(last.acceptance, decimals),
        fixed(last.uniform, decimals),
        percent(sum(done.accepted for done in steps) / len(steps), 0),
    )
