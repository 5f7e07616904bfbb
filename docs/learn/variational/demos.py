"""Demos of the KL divergence, and of climbing the ELBO."""

from collections.abc import Callable
from functools import cache, lru_cache
from math import log, pi, sqrt, tanh
from typing import Annotated

from pgm_core import (
    EnergyModel,
    Factor,
    Gaussian,
    UndirectedGraph,
    elbo,
    gaussian_mean_field_steps,
    kl_divergence,
    mean_field_steps,
)
from site_plugins.kit import (
    Axis,
    ColourScale,
    Contours,
    Ellipse,
    Line,
    Markers,
    Points,
    Slider,
    Stepper,
    View,
    button,
    column,
    fixed,
    named,
    plot,
    sentence,
    toolbar,
    widget,
)

from ..common.points import Point, Positions
from .exam import SWEEP as SWEEP
from .exam import TABLE as TABLE
from .exam import TERMS as TERMS
from .rivals import grid as grid

# Far wider than the picture, so that the sums miss nothing of a broad q.
TRAIL = [i / 8 for i in range(-128, 129)]
SHOWN = slice(88, 169)
FARMS = ((0.6, Gaussian(-2, 0.36)), (0.4, Gaussian(2, 0.36)))
WHEREABOUTS = Factor(
    {"x": list(map(str, TRAIL))}, [sum(w * farm.density(x) for w, farm in FARMS) for x in TRAIL]
)


MOVES = ((0, 0), (1, 0), (-1, 0), (0, 1), (0, -1))


@lru_cache(maxsize=4)
def gaussian_with_peak(peak: Point) -> Factor:
    """Along the trail, the Gaussian density whose top is at `peak`. Its tails need logarithms."""
    mean, height = peak
    logs = [log(height) - pi * (height * (x - mean)) ** 2 for x in TRAIL]
    return Factor.from_logs(WHEREABOUTS.states, logs)


def curve(density: Factor) -> list[Point]:
    return list(zip(TRAIL, density, strict=True))[SHOWN]


def reverse_kl(peak: Point) -> float:
    return kl_divergence(gaussian_with_peak(peak), WHEREABOUTS)


def forward_kl(peak: Point) -> float:
    return kl_divergence(WHEREABOUTS, gaussian_with_peak(peak))


@cache
def local_minimum(cost: Callable[[Point], float], peak: Point) -> Point:
    """The nearest peak, in hundredths, that no small move improves."""
    x, y = peak
    best = min([(round(x + a / 100, 2), round(y + b / 100, 2)) for a, b in MOVES], key=cost)
    return peak if best == peak else local_minimum(cost, best)


@widget
def two_directions(
    peak: Annotated[Positions, Points("Top of q", (-3, 3), (0.14, 0.8), fixed=True)] = (
        (-1.2, 0.36),
    ),
) -> View:
    """One bell curve, two farms, and two ways to measure the misfit.

    Drag the top of the bell. Pulling it down makes it wider.
    """
    ((x, _),) = peak
    costs = reverse_kl(peak[0]), forward_kl(peak[0])
    picture = plot(
        Line(curve(WHEREABOUTS), "$p$", "orange", "area", name="p"),
        Line(curve(WHEREABOUTS), tone="orange", width=1.5, name="p"),
        Line(curve(gaussian_with_peak(peak[0])), "$q$", style="area", name="q"),
        Line(curve(gaussian_with_peak(peak[0])), width=2, name="q"),
        x=Axis("Kilometres along the trail", -5, 5),
        y=Axis("Density", 0, 0.85),
        edits="peak",
    )
    farm = local_minimum(reverse_kl, (-2.0 if x <= 0 else 2.0, 0.66))
    buttons = toolbar(
        button("Snap to a farm", key="farm", peak=(farm,)),
        button("Cover both", key="both", peak=(local_minimum(forward_kl, (-0.4, 0.2)),)),
    )
    words = r"$\text{KL}(q \,\|\, p)$ is **#1**, and $\text{KL}(p \,\|\, q)$ is **#2**. "
    if costs[0] > 1.2 * costs[1]:
        words += "The first charges more, for putting mass where the hiker is not."
    elif costs[1] > 1.2 * costs[0]:
        words += "The second charges more, for missing places where the hiker may be."
    shown = named(fixed(costs[0], 2), "reverse"), named(fixed(costs[1], 2), "forward")
    return column(picture, buttons, sentence(words, *shown))


FIELD = 0.05
# The entropy bends most near the ends, so the samples crowd there.
MEANS = [tanh(i / 12) / tanh(1.25) for i in range(-15, 16)]


def magnets(coupling: float) -> EnergyModel:
    return EnergyModel.ising(UndirectedGraph.parse("a-b"), coupling, FIELD)


@lru_cache(maxsize=32)
def elbo_surface(coupling: float) -> list[list[float]]:
    """The ELBO at each pair of means. That is each spin's own ELBO, plus the mean of J x₁ x₂."""
    lone = EnergyModel.ising(UndirectedGraph(nodes=["a"]), 0, FIELD)
    own = {m: elbo(lone, {"a": {"-1": 1 - m, "+1": 1 + m}}) for m in MEANS}
    return [[coupling * a * b + own[a] + own[b] for a in MEANS] for b in MEANS]


@widget
def climb_the_elbo(
    coupling: Annotated[float, Slider("Coupling $J$", 0, 2, step=0.1)] = 1.4,
    start: Annotated[Positions, Points("Start", (-1, 1), (-1, 1), fixed=True, tone="orange")] = (
        (-0.7, 0.15),
    ),
) -> View:
    """Each update goes to the highest point along one axis.

    Drag the start, and follow the staircase to the top of its hill.
    """
    model, heights = magnets(coupling), elbo_surface(coupling)
    first = {x: {"-1": 1 - m, "+1": 1 + m} for x, m in zip("ab", start[0], strict=True)}
    steps = list(mean_field_steps(model, start=first, tolerance=1e-4))
    path = [[2 * step.marginals[x]["+1"] - 1 for x in "ab"] for step in steps]
    top, log_z = max(map(max, heights)), model.log_partition()
    levels = [top - drop for drop in (1, 0.7, 0.5, 0.4, 0.3, 0.2, 0.12, 0.06, 0.02)]
    picture = plot(
        Contours(heights, MEANS, MEANS, levels=levels, filled=True, name="elbo"),
        Line(path[:30] + path[-1:], "Updates", "orange", width=2.5),
        Markers(path[-1:], tone="orange", size=13, name="end"),
        x=Axis("Mean of the first spin, $m_1$", -1.05, 1.05),
        y=Axis("Mean of the second, $m_2$", -1.05, 1.05),
        equal=True,
        height=340,
        colour=ColourScale("ELBO", top - 1, top),
        edits="start",
    )
    words = r"The ELBO climbs from #1 to **#2**, and $\log Z$ is #3. "
    if not coupling:
        words += "Independent spins leave no gap."
    elif path[-1][0] < 0:
        words += "This is a **local optimum**: the other hill is higher."
    else:
        words += "No mean-field $q$ does better."
    bounds = fixed(steps[0].elbo, 2), named(fixed(steps[-1].elbo, 2), "elbo")
    return column(picture, sentence(words, *bounds, fixed(log_z, 2)))


@widget
def too_sure(
    rho: Annotated[float, Slider(r"Correlation $\rho$", -0.95, 0.95, step=0.05)] = 0.85,
    step: Annotated[int, Stepper("Update", 30, seconds=0.4)] = 30,
) -> View:
    """Mean field finds a Gaussian's centre, but understates its spread.

    Each outline is two standard deviations from its mean.
    """
    p = Gaussian([0, 0], [[1, rho], [rho, 1]])
    steps = list(gaussian_mean_field_steps(p, start={"x1": -2, "x2": 2.2}, sweeps=15))[: step + 1]
    q = steps[-1].q
    picture = plot(
        Ellipse(p.mean, 2, covariance=p.covariance, label="$p$", tone="orange", name="p"),
        Ellipse(p.mean, 2, label="Product of marginals", tone="grey", fill=0, outline="dashed"),
        Line([it.q.mean for it in steps], width=1.2),
        Ellipse(q.mean, 2, covariance=q.covariance, label="$q$", fill=0.3, name="q"),
        Markers([q.mean], size=7, name="centre"),
        x=Axis("$x_1$", -3, 3),
        y=Axis("$x_2$", -3, 3),
        equal=True,
        height=340,
    )
    words = "Each variable has variance 1, and mean field gives it **#1**. Its mean is #2 from the "
    words += r"true one, and $\text{KL}(q \,\|\, p)$ is #3."
    away = sqrt(sum(m * m for m in q.mean))
    numbers = fixed(q.variance("x1"), 2), fixed(away, 2), fixed(-steps[-1].elbo, 2)
    return column(picture, sentence(words, *numbers))
