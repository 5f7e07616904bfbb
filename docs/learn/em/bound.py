"""The demo in which EM climbs a lower bound on the log-likelihood."""

from functools import cache, lru_cache
from typing import Annotated

from pgm_core import BinomialMixture
from site_plugins.kit import (
    Arrow,
    Axis,
    Line,
    Markers,
    Points,
    Stepper,
    View,
    column,
    fixed,
    named,
    plot,
    sentence,
    widget,
)

from ..common.points import Positions
from ..common.rounding import as_shown

# Coin B is known to be fair, so the likelihood is a curve over coin A's chance.
MORE_RUNS = [(heads, 10 - heads) for heads in (1, 2, 2, 5, 7, 8, 8, 9)]
THETAS = [i / 100 for i in range(2, 99)]
FLOOR, CEILING = -57, -52
RAIL = FLOOR + 0.4  # The handle's height, clear of the axis.


def with_fair_coin(theta: float) -> BinomialMixture:
    return BinomialMixture([theta, 0.5])


@lru_cache(maxsize=256)
def likelihood(theta: float) -> float:
    return with_fair_coin(theta).log_likelihood(MORE_RUNS)


@cache
def likelihood_curve() -> Line:
    return Line([(t, likelihood(t)) for t in THETAS], r"Log-likelihood $\ell$", name="ell")


@lru_cache(maxsize=256)
def em_update(theta: float) -> float:
    coins = with_fair_coin(theta)
    return coins.maximized(MORE_RUNS, coins.responsibilities(MORE_RUNS)).chances[0]


@widget
def climb_the_bound(
    step: Annotated[int, Stepper("Half-rounds", 20, seconds=1)] = 2,
    start: Annotated[
        Positions, Points("First guess", (0.05, 0.95), RAIL, fixed=True, along="x", tone="grey")
    ] = ((0.6, RAIL),),
) -> View:
    """The bound touches the log-likelihood, and EM climbs the bound.

    Drag the first guess (the ring) sideways, and step forward.
    """
    path = [round(start[0][0], 2)]
    for _ in range(step // 2):
        path.append(em_update(path[-1]))
    now, touch = path[-1], path[max(step - 1, 0) // 2]
    shares, top = with_fair_coin(touch).responsibilities(MORE_RUNS), em_update(touch)

    def bound(theta: float) -> float:
        return with_fair_coin(theta).lower_bound(MORE_RUNS, shares)

    # The points move with the bound's top, so that it slides from one round to the next.
    near = [min(max(top + i * (abs(i) + 6) / 1100, 0.01), 0.99) for i in range(-16, 17)]
    here, below = likelihood(now), bound(now)
    after_m = step > 0 and step % 2 == 0
    picture = plot(
        likelihood_curve(),
        Line([(t, bound(t)) for t in near], r"Lower bound $\mathcal{L}$", "green", name="bound")
        if step
        else None,
        Markers([(t, likelihood(t)) for t in path[:-1]], tone="grey", size=7),
        Line([(now, below), (now, here)], "Gap", "red", width=3, name="gap") if step else None,
        Arrow((touch, RAIL), (now, RAIL), tone="green")
        if after_m and abs(now - touch) > 0.02
        else None,
        Markers([(now, below)], tone="green", size=10, name="on-bound") if step else None,
        Markers([(now, here)], size=11, name="guess"),
        x=Axis(r"Coin A's chance of heads, $\theta$", 0, 1),
        y=Axis("", FLOOR, CEILING),
        height=240,
        edits="start",
    )
    return column(picture, what_the_step_did(step, now, likelihood(touch), below, here))


def what_the_step_did(step: int, theta: float, before: float, bound: float, after: float) -> View:
    at, now = fixed(theta, 2), named(fixed(after, 2), "ell")
    if not step:
        return sentence("At the first guess, #1, the log-likelihood is #2.", at, now)
    if abs(em_update(theta) - theta) < 0.002 and likelihood(theta) >= max(
        likelihood(theta - 0.02), likelihood(theta + 0.02)
    ):
        if as_shown(after, 1) < as_shown(max(map(likelihood, THETAS)), 1):
            words = "EM has settled at #1, a **local optimum**. The other peak is higher."
            return sentence(words, at, tone="orange")
        return sentence("EM has settled at #1, on **the highest peak**.", at, tone="green")
    if step % 2:
        words = "**E step.** The new bound touches the log-likelihood at #1, where both are #2."
        return sentence(words, at, now)
    words = (
        "**M step.** The guess moves to #1, the top of the bound. The bound goes from #2 to #3, "
    )
    words += "and the log-likelihood to #4."
    return sentence(words, at, fixed(before, 2), named(fixed(bound, 2), "bound"), now)
