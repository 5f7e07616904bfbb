"""EM fits a mixture of Gaussians to points that the reader moves."""

from typing import Annotated

from pgm_core import Gaussian, GaussianMixture
from site_plugins.kit import (
    Ellipse,
    Markers,
    Points,
    Slider,
    Stepper,
    Tone,
    View,
    column,
    fixed,
    listed,
    scene,
    sentence,
    widget,
)

from ..common.points import Positions

TONES: tuple[Tone, ...] = ("blue", "orange", "green", "red")
STARTS = ((3, 3), (6, 5), (7, 2), (2, 5))
RIDGE, ROUNDS = 0.01, 8
SOURCES = (
    Gaussian([2.4, 3.4], [[0.5, 0.55], [0.55, 1.1]]),
    Gaussian([5.4, 4.6], [[1.6, -0.3], [-0.3, 0.25]]),
    Gaussian([6.8, 2.6], [[1, 0.3], [0.3, 0.8]]),
)
CLOUD: Positions = tuple(
    (round(x, 2), round(y, 2))
    for seed, source in enumerate(SOURCES)
    for x, y in source.sample(10, seed)
)


def fitted(points: Positions, count: int, rounds: int) -> GaussianMixture:
    guess = GaussianMixture(Gaussian(start, 1) for start in STARTS[:count])
    *_, last = guess.em_steps(points, rounds, ridge=RIDGE)
    return last


@widget
def fit_a_mixture(
    points: Annotated[
        Positions, Points("Points", (0, 10), (0, 6.5), least=1, most=45, tone=None)
    ] = CLOUD,
    step: Annotated[int, Stepper("Rounds of EM", ROUNDS, seconds=0.6)] = ROUNDS,
    count: Annotated[int, Slider("Components", 1, len(STARTS))] = 3,
) -> View:
    """Each Gaussian is fitted to its share of the points.

    Drag a point, tap to add one, or tap it twice to remove it. A point in two colours is shared.
    """
    mixture = fitted(points, count, step)
    shares = mixture.responsibilities(points)
    marks: list[Ellipse | Markers] = [
        Ellipse(it.mean, r, covariance=it.covariance, tone=tone, fill=0.1, name=[tone, "shapes"])
        for it, tone in zip(mixture.components, TONES, strict=False)
        for r in (1, 2)
    ]
    # Discs lie one on another, so that the area left showing of each is its share.
    for k, tone in enumerate(TONES[:count]):
        sizes = [14 * sum(own[k:]) ** 0.5 if own[k] > 0.05 else 0 for own in shares]
        marks.append(Markers(points, tone=tone, size=sizes, name="shares"))
    picture = scene(
        marks,
        x=(0, 10),
        y=(0, 6.5),
        height=380,
        description=f"{len(points)} points, and the contours of {count} Gaussians.",
        edits="points",
    )
    said = sentence(
        "Round #1. Weights: #2. The log-likelihood is #3.",
        step,
        listed([fixed(weight, 2) for weight in mixture.weights]),
        fixed(mixture.log_likelihood(points), 1),
    )
    return column(picture, said)
