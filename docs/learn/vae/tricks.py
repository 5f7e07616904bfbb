"""The two ideas behind a VAE, each with one latent number: amortizing and reparameterizing."""

from bisect import bisect
from functools import cache
from math import erf, exp, lgamma, nan, sqrt
from typing import Annotated

from pgm_core import Gaussian, kl_divergence
from site_plugins.kit import (
    Axis,
    Label,
    Line,
    Markers,
    Points,
    Rule,
    Slider,
    View,
    column,
    fixed,
    named,
    plot,
    row,
    sentence,
    widget,
)

from ..common.points import Positions

PRIOR = Gaussian(0, 1)
COUNTS = (0, 1, 2, 3, 5, 8, 12, 16, 20)


def bound(x: int, mean: float, variance: float) -> float:
    """The ELBO of a count x that is Poisson with mean exp(z + 1)."""
    reconstruction = x * (mean + 1) - exp(mean + 1 + variance / 2) - lgamma(x + 1)
    return reconstruction - kl_divergence(Gaussian(mean, variance), PRIOR)


@cache
def best(x: int) -> tuple[float, float]:
    """The mean and variance at which `bound` is level, by bisection on the expected rate."""
    low, high = 0.0, 30.0
    for _ in range(40):
        rate = (low + high) / 2
        mean, variance = x - rate, 1 / (1 + rate)
        low, high = (rate, high) if exp(mean + 1 + variance / 2) > rate else (low, rate)
    return mean, variance


def through(knots: Positions, x: float) -> float:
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
    own = [(x, best(x)[0]) for x in COUNTS]
    gap = sum(bound(x, *best(x)) - bound(x, through(knots, x), best(x)[1]) for x in COUNTS)
    misses = [end for x, mean in own for end in ((x, mean), (x, through(knots, x)), (nan, nan))]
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


SEEN = 2
# Evenly spread quantiles stand for draws, so that the picture owes nothing to luck.
DEPTHS = [
    bisect(range(3000), i / 12.5, key=lambda n: erf(n / 1000 / sqrt(2))) for i in range(1, 13)
]
NOISE = sorted([0, *(side * depth / 1000 for depth in DEPTHS for side in (-1, 1))])
RAIL, FLOOR = -17.5, -14


def fit(z: float) -> float:
    """log p(x | z), less a constant, where x is z plus standard normal noise."""
    return -((SEEN - z) ** 2) / 2


def scatter(values: list[float]) -> float:
    """The standard deviation. Importing `statistics` would add to the page's download."""
    mean = sum(values) / len(values)
    return sqrt(sum((value - mean) ** 2 for value in values) / len(values))


def estimates(mean: float, deviation: float) -> tuple[list[float], list[float]]:
    """Each sample's estimate of the slope of E[fit] in the mean: by its path, and by its score."""
    zs = [mean + deviation * noise for noise in NOISE]
    return [SEEN - z for z in zs], [fit(z) * (z - mean) / deviation**2 for z in zs]


@widget
def move_the_samples(
    mean: Annotated[float, Slider(r"Mean $\mu$", -1, 3, step=0.25)] = -0.5,
    deviation: Annotated[float, Slider(r"Deviation $\sigma$", 0.3, 1, step=0.1)] = 0.6,
) -> View:
    r"""The noise stays still, and the samples slide along the curve.

    Move $\mu$. The second plot has each sample's estimate of the gradient with respect to it.
    """
    zs = [mean + deviation * noise for noise in NOISE]
    strings = [
        point
        for noise, z in zip(NOISE, zs, strict=True)
        for point in ((noise, RAIL), (z, FLOOR), (z, fit(z)), (nan, nan))
    ]
    samples = plot(
        Line(strings, tone="grey", width=1, opacity=0.45, name="strings"),
        Line([(i / 4, fit(i / 4)) for i in range(-13, 22)], "$f(z)$", "orange"),
        Markers([(noise, RAIL) for noise in NOISE], r"$\epsilon$", "grey", size=6, name="noise"),
        Markers([(z, fit(z)) for z in zs], r"$z = \mu + \sigma \epsilon$", size=7, name="samples"),
        x=Axis("$z$", -3.2, 5.2),
        y=Axis("", -19, 1, ticks={0: "0", -5: "−5", -10: "−10"}),
    )
    paths, scores = estimates(mean, deviation)
    reach = max(10, 1.1 * max(map(abs, scores)))

    def strip(values: list[float], y: float) -> list[tuple[float, float]]:
        return [(value, y + (i % 5 - 2) / 14) for i, value in enumerate(values)]

    spread = plot(
        Rule(x=SEEN - mean, label="True gradient", tone="green", name="truth"),
        Label((-reach, 1.45), "Reparameterized", "blue", side="right"),
        Markers(strip(paths, 1), size=7, name="paths"),
        Label((-reach, 0.45), "Score function", "red", side="right"),
        Markers(strip(scores, 0), tone="red", size=7, name="scores"),
        x=Axis("One sample's estimate", -reach, reach),
        y=Axis("", -0.4, 1.7, ticks={}),
    )
    words = "The true gradient is #1. These estimates have a standard deviation of **#2** when "
    words += "reparameterized, and **#3** by the score function."
    spreads = named(fixed(scatter(paths), 1), "paths"), named(fixed(scatter(scores), 1), "scores")
    return column(row(samples, spread), sentence(words, SEEN - mean, *spreads))
