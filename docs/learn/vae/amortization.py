"""Amortized inference, with one latent number: the reader is the encoder."""

from functools import cache
from math import exp, lgamma, nan
from typing import Annotated

from pgm_core import Gaussian, kl_divergence
from site_plugins.kit import (
    Axis,
    Line,
    Markers,
    Points,
    View,
    column,
    fixed,
    named,
    plot,
    sentence,
    widget,
)

from ..common.points import Positions

PRIOR = Gaussian(0, 1)
COUNTS = (0, 1, 2, 3, 5, 8, 12, 16, 20)


def poisson_elbo(x: int, mean: float, variance: float) -> float:
    """The ELBO of a count x that is Poisson with mean exp(z + 1)."""
    reconstruction = x * (mean + 1) - exp(mean + 1 + variance / 2) - lgamma(x + 1)
    return reconstruction - kl_divergence(Gaussian(mean, variance), PRIOR)


@cache
def best_gaussian(x: int) -> tuple[float, float]:
    """The mean and variance at which `poisson_elbo` is level, by bisection on the expected rate."""
    low, high = 0.0, 30.0
    for _ in range(40):
        rate = (low + high) / 2
        mean, variance = x - rate, 1 / (1 + rate)
        low, high = (rate, high) if exp(mean + 1 + variance / 2) > rate else (low, rate)
    return mean, variance


def interpolated(knots: Positions, x: float) -> float:
    (a, low), (b, high) = knots[:2] if x <= knots[1][0] else knots[1:]
    return low + (high - low) * (x - a) / (b - a)


@widget
def be_the_encoder(
    knots: Annotated[Positions, Points("Encoder", (0, 20), (-2, 2.6), along="y")] = (
        (0, -0.8),
        (6, 0.1),
        (20, 2.2),
    ),
) -> View:
    """One rule with three numbers answers for every count.

    Drag the three rings up or down, to bring the rule near each count's own best mean. Each
    count keeps its own variance.
    """
    own = [(x, best_gaussian(x)[0]) for x in COUNTS]
    gap = sum(
        poisson_elbo(x, *best_gaussian(x))
        - poisson_elbo(x, interpolated(knots, x), best_gaussian(x)[1])
        for x in COUNTS
    )
    misses = [
        end for x, mean in own for end in ((x, mean), (x, interpolated(knots, x)), (nan, nan))
    ]
    picture = plot(
        Line(misses, tone="red", width=3, name="gap"),
        Line(knots, name="rule"),
        Markers(own, "Fitted one by one", "green", shape="diamond"),
        x=Axis("Birds counted, $x$", -1, 21),
        y=Axis("Mean of $q$", -2.2, 2.8),
        edits="knots",
    )
    words = "Sharing one rule lowers the total ELBO by **#1** nats. "
    if gap < 0.5:
        words += "That is close, and any new count is answered at once."
    else:
        words += "Bend it to narrow the gap."
    return column(picture, sentence(words, named(fixed(gap, 2), "gap")))
