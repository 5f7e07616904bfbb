"""The reparameterization trick beside the score function, with one latent number."""

from bisect import bisect
from math import erf, nan, sqrt
from typing import Annotated

from site_plugins.kit import (
    Axis,
    Label,
    Line,
    Markers,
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

SEEN = 2
# Evenly spread quantiles stand for draws, so that the picture owes nothing to luck.
DEPTHS = [
    bisect(range(3000), i / 12.5, key=lambda n: erf(n / 1000 / sqrt(2))) for i in range(1, 13)
]
NOISE = sorted([0, *(side * depth / 1000 for depth in DEPTHS for side in (-1, 1))])
RAIL, FLOOR = -17.5, -14


def log_likelihood_at(z: float) -> float:
    """log p(x | z), less a constant, where x is z plus standard normal noise."""
    return -((SEEN - z) ** 2) / 2


def standard_deviation(values: list[float]) -> float:
    """The standard deviation. Importing `statistics` would add to the page's download."""
    mean = sum(values) / len(values)
    return sqrt(sum((value - mean) ** 2 for value in values) / len(values))


def estimates(mean: float, deviation: float) -> tuple[list[float], list[float]]:
    """Each sample's estimate of ∂E[log p(x | z)]/∂μ: reparameterized, and by the score function."""
    zs = [mean + deviation * noise for noise in NOISE]
    return [SEEN - z for z in zs], [log_likelihood_at(z) * (z - mean) / deviation**2 for z in zs]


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
        for point in ((noise, RAIL), (z, FLOOR), (z, log_likelihood_at(z)), (nan, nan))
    ]
    samples = plot(
        Line(strings, tone="grey", width=1, opacity=0.45, name="strings"),
        Line([(i / 4, log_likelihood_at(i / 4)) for i in range(-13, 22)], "$f(z)$", "orange"),
        Markers([(noise, RAIL) for noise in NOISE], r"$\epsilon$", "grey", size=6, name="noise"),
        Markers(
            [(z, log_likelihood_at(z)) for z in zs],
            r"$z = \mu + \sigma \epsilon$",
            size=7,
            name="samples",
        ),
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
    spreads = (
        named(fixed(standard_deviation(paths), 1), "paths"),
        named(fixed(standard_deviation(scores), 1), "scores"),
    )
    return column(row(samples, spread), sentence(words, SEEN - mean, *spreads))
