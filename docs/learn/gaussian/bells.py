"""The outline of a Gaussian over one variable."""

from math import sqrt

from pgm_core import Gaussian


def bell(belief: Gaussian) -> list[tuple[float, float]]:
    """The points move with the mean and the width, so that one bell slides into the next."""
    (mean,), ((variance,),) = belief.mean, belief.covariance
    xs = [mean + sqrt(variance) * i / 6 for i in range(-21, 22)]
    return [(x, belief.density(x)) for x in xs]
