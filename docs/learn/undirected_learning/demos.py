"""Demos on matching a model's marginals to the data's: by gradient, and one at a time."""

from functools import cache
from math import log
from typing import Annotated

from pgm_core import FitStep, MarkovNetwork, ipf_steps, likelihood_gradient, log_likelihood
from site_plugins.kit import (
    Arrow,
    Axis,
    Choice,
    Circle,
    Label,
    Line,
    Points,
    Rectangle,
    Rule,
    Stepper,
    Tone,
    View,
    button,
    column,
    control,
    fixed,
    named,
    percent,
    plot,
    row,
    scene,
    sentence,
    settle,
    toolbar,
    widget,
)

from ..common.points import Positions
from .exam import CHAIN as CHAIN
from .exam import UPDATED as UPDATED
from .exam import slope as slope
from .votes import AGREED as AGREED
from .votes import PAIRS, SEEN, ring
from .votes import VOTES as VOTES

Mark = Circle | Label | Line | Rectangle

RATE, LOW, HIGH = 5, -2, 4
EDGES = Axis("", -0.5, 3.5, ticks=["–".join(pair) for pair in PAIRS])
# What each edge's weight would be if it were the only edge.
COUNTED = tuple((i, round(log(p / (1 - p)), 2)) for i, p in enumerate(AGREED.values()))


def clipped(weight: float) -> float:
    return min(max(weight, LOW), HIGH)


def slopes(weights: Positions) -> list[float]:
    """A weight stands in two cells of its table, so their slopes add."""
    gradient = likelihood_gradient(ring(w for _, w in weights), VOTES)
    return [cells["0", "0"] + cells["1", "1"] for cells in gradient]


def uphill(weights: Positions, gaps: list[float]) -> Positions:
    steps = zip(weights, gaps, strict=True)
    return tuple((i, round(clipped(w + RATE * gap), 2)) for (i, w), gap in steps)


@widget
def match_the_moments(
    weights: Annotated[
        Positions, Points("Weights", (0, 3), (LOW, HIGH), fixed=True, along="y")
    ] = COUNTED,
) -> View:
    """Make the model's friends agree as often as the real ones.

    Drag a weight, or follow the gradient, which the arrows show.
    """
    gaps = slopes(weights)
    handles = plot(
        Rule(y=0),
        [
            Arrow(
                (i + 0.2, w),
                (i + 0.2, clipped(w + 3 * RATE * gap)),
                tone="green",
                name=[f"to{i}", "slope"],
            )
            for (i, w), gap in zip(weights, gaps, strict=True)
            if abs(gap) > 0.008
        ],
        [Label((i - 0.08, w), fixed(w, 1), side="left", name=f"w{i}") for i, w in weights],
        x=EDGES,
        y=Axis("Weight", LOW - 0.3, HIGH + 0.3),
        edits="weights",
        height=220,
        description="The four weights, and the gradient of each.",
    )
    marks: list[Mark] = []
    for i, (seen, gap) in enumerate(zip(AGREED.values(), gaps, strict=True)):
        model, data = ("", "") if i else ("Model", "Data")
        marks += [
            Rectangle(
                (i - 0.28, 0), (0.56, seen - gap), fill=0.35, label=model, name=[f"m{i}", "model"]
            ),
            Line([(i - 0.4, seen), (i + 0.4, seen)], data, "orange", width=3, name="data"),
        ]
    about = "; ".join(
        f"{pair}: model {fixed(seen - gap, 2)}, data {fixed(seen, 2)}"
        for (pair, seen), gap in zip(AGREED.items(), gaps, strict=True)
    )
    moments = plot(
        marks, x=EDGES, y=Axis("Chance of agreeing", 0, 1), height=220, description=about
    )
    buttons = toolbar(
        button("Step uphill", primary=True, key="uphill", weights=uphill(weights, gaps)),
        button("Set all to zero", key="zero", weights=tuple((i, 0) for i in range(4))),
    )
    return column(buttons, row(handles, moments), largest_mismatch(weights, gaps))


def largest_mismatch(weights: Positions, gaps: list[float]) -> View:
    likelihood = fixed(log_likelihood(ring(w for _, w in weights), VOTES), 1)
    pair, gap = max(zip(PAIRS, gaps, strict=True), key=lambda it: round(abs(it[1]), 9))
    if abs(gap) < 0.003:
        words = "**The moments match**, so the log-likelihood is at its peak, #1."
        return sentence(words, likelihood, tone="green")
    return sentence(
        "#1 and #2 agree #3 of the time in the data and #4 in the model, so their weight should "
        "**#5**. The log-likelihood is #6.",
        *pair,
        named(percent(AGREED[pair]), "data"),
        named(percent(AGREED[pair] - gap), "model"),
        "rise" if gap > 0 else "fall",
        likelihood,
    )


CLOSE = 0.002
CORNERS = {"A": (-4, 4.1), "B": (4, 4.1), "C": (4, -4.1), "D": (-4, -4.1)}


@cache
def ipf_run(graph: str) -> list[FitStep]:
    start = ring([0] * (4 if graph == "ring" else 3))
    return list(ipf_steps(start, VOTES, tolerance=CLOSE, max_sweeps=10))


def learnt_ring() -> MarkovNetwork:
    return ipf_run("ring")[-1].network


@widget
def one_marginal_at_a_time(
    step: Annotated[int, Stepper("Updates", 40, seconds=1.2)] = 2,
    graph: Annotated[str, Choice("Graph", {"ring": "Ring", "chain": "Chain"})] = "ring",
) -> View:
    """Each update fixes one marginal, and may disturb the rest.

    Each factor shows the model's marginal on its pair as bars, and the data's as orange marks.
    """
    run = ipf_run(graph)
    step = min(step, len(run) - 1)
    settle(step=step)
    network = run[step].network
    pairs = PAIRS[: len(network.factors)]
    fitted = pairs[(step - 1) % len(pairs)] if step else ""
    marks: list[Mark] = []
    gaps = {}
    for pair in pairs:
        marginal = network.joint([*pair]).values
        gaps[pair] = max(abs(a - b) for a, b in zip(marginal, SEEN[pair].values, strict=True))
        marks += factor_box(pair, marginal, gaps[pair], pair == fitted)
    marks += [Circle(at, 0.55, tone="grey", fill=0, text=name) for name, at in CORNERS.items()]
    about = "; ".join(f"{pair} is out by {fixed(gap)}" for pair, gap in gaps.items())
    picture = scene(marks, x=(-6.2, 6.2), y=(-6.1, 6.1), height=420, description=about)
    controls = toolbar(control("step", last=len(run) - 1), control("graph"))
    worst = max(gaps, key=lambda pair: round(gaps[pair], 9))
    if run[step].converged:
        said = sentence("After #1 updates, **every marginal matches**.", step, tone="green")
    elif step:
        words = "The marginal on **#1** now matches. The worst is on #2, which is out by #3."
        said = sentence(words, "–".join(fitted), "–".join(worst), fixed(gaps[worst]))
    else:
        said = sentence("Every table starts as all ones, so every marginal is uniform.")
    return column(controls, picture, said)


def factor_box(pair: str, marginal: tuple[float, ...], gap: float, fresh: bool) -> list[Mark]:
    """A factor between two nodes, holding a bar chart."""
    (x0, y0), (x1, y1) = (CORNERS[name] for name in pair)
    x, y = (x0 + x1) / 2, (y0 + y1) / 2
    tone: Tone = "green" if gap <= CLOSE else "grey"
    marks: list[Mark] = [
        Rectangle(
            (x - 2.1, y - 1.9), (4.2, 3.8), rounded=0.2, tone=tone, fill=0.12 * fresh, name=pair
        ),
        Label(
            (x, y + 1.45), f"{pair} matches" if gap <= CLOSE else f"{pair} off {fixed(gap)}", tone
        ),
    ]
    for end_x, end_y in (x0, y0), (x1, y1):
        dx, dy = (end_x > x) - (end_x < x), (end_y > y) - (end_y < y)
        stub = [(x + 2.1 * dx, y + 1.9 * dy), (end_x - 0.55 * dx, end_y - 0.55 * dy)]
        marks.append(Line(stub, tone="grey", width=1.5))
    for i, ((states, seen), now) in enumerate(zip(SEEN[pair].rows(), marginal, strict=True)):
        left, floor = x - 1.8 + 0.95 * i, y - 1.15
        mark = [(left - 0.05, floor + 3.8 * seen), (left + 0.8, floor + 3.8 * seen)]
        marks += [
            Rectangle(
                (left + 0.08, floor), (0.6, 3.8 * now), fill=0.35, name=[f"{pair}{i}", "model"]
            ),
            Line(mark, tone="orange", width=2.5, name="data"),
            Label((left + 0.38, floor - 0.38), "".join(states), "grey"),
        ]
    return marks
