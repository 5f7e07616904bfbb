"""Mean field for a Gaussian with mean μ and precision Λ. Each qᵢ is a Gaussian too:

    mᵢ = μᵢ - Σ Λᵢⱼ (mⱼ - μⱼ) / Λᵢᵢ, over the other variables j
    variance = 1 / Λᵢᵢ

The means come out right, and the variances are those given all the other variables.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from math import sqrt
from typing import NamedTuple

from pgm_core.arguments import require, whole_number
from pgm_core.errors import QueryError, UnknownName
from pgm_core.gaussians.inputs import as_vector
from pgm_core.gaussians.matrices import Matrix, dot, forward, minus
from pgm_core.gaussians.multivariate import Gaussian, with_mean
from pgm_core.progress import counted


def update(i: int, means: Sequence[float], mu: Sequence[float], precision: Matrix) -> float:
    """The best mean for qᵢ: that of xᵢ, given that the others are at their `means`."""
    pull = sum(precision[i][j] * (means[j] - mu[j]) for j in range(len(mu)) if j != i)
    return mu[i] - pull / precision[i][i]


class GaussianMeanFieldStep(NamedTuple):
    """The approximation `q` and its `elbo`, just after `variable` was updated in this `sweep`.

    The start is sweep 0, with no variable. The ELBO bounds the log density of the evidence, so
    with no evidence it is -KL(q ‖ p). It has `converged` once a sweep ends with the means within
    the tolerance of the true ones.
    """

    sweep: int
    variable: str | None
    q: Gaussian
    elbo: float
    converged: bool


def gaussian_mean_field_steps(
    model: Gaussian,
    evidence: Mapping[str, float] | None = None,
    *,
    start: Mapping[str, float] | None = None,
    sweeps: int = 200,
    tolerance: float = 1e-8,
) -> Iterator[GaussianMeanFieldStep]:
    """The start, and then each update of one unobserved variable, in the model's order.

    `start` gives first means, which are otherwise 0. The variances start at their best. It has
    `converged` once a sweep leaves each mean within `tolerance` of q's deviations of the true one.

    >>> p = Gaussian({"a": 0, "b": 0}, [[1, 0.5], [0.5, 1]])
    >>> for step in gaussian_mean_field_steps(p, start={"b": 4}, sweeps=1):
    ...     print(step.variable, [round(m, 3) for m in step.q.mean], round(step.elbo, 3))
    None [0.0, 4.0] -10.811
    a [2.0, 4.0] -8.144
    b [2.0, 1.0] -2.144
    """
    sweeps = whole_number(sweeps, "The number of sweeps", 1)
    p = _posterior(model, evidence)
    precision, means = p.precision, _first_means(model, p.variables, start)
    log_z = model.marginal(*evidence).log_density(evidence) if evidence else 0.0
    best = _product(p.variables, p.mean, precision)
    best_elbo = log_z - best.kl(p)

    def step(sweep: int, variable: str | None, converged: bool) -> GaussianMeanFieldStep:
        # Only the means differ from the best, and they cost ½ (m - μ)ᵀ Λ (m - μ).
        q = with_mean(best, means)
        gap = forward(p.cholesky, minus(q.mean, p.mean))
        return GaussianMeanFieldStep(sweep, variable, q, best_elbo - dot(gap, gap) / 2, converged)

    yield step(0, None, False)
    for sweep in counted(range(1, sweeps + 1), "mean field", sweeps):
        for i, name in enumerate(p.variables):
            means[i] = update(i, means, p.mean, precision)
            errors = (abs(m - p.mean[j]) * sqrt(precision[j][j]) for j, m in enumerate(means))
            converged = name == p.variables[-1] and max(errors) <= tolerance
            yield step(sweep, name, converged)
            if converged:
                return


def gaussian_mean_field(model: Gaussian, evidence: Mapping[str, float] | None = None) -> Gaussian:
    """The q that `gaussian_mean_field_steps` approach from any start, in closed form.

    >>> q = gaussian_mean_field(Gaussian([1, 2], [[1, 0.8], [0.8, 1]]))
    >>> q.mean, round(q.variance("x1"), 2)
    ((1.0, 2.0), 0.36)
    """
    p = _posterior(model, evidence)
    return _product(p.variables, p.mean, p.precision)


def _posterior(model: Gaussian, evidence: Mapping[str, float] | None) -> Gaussian:
    require(model, Gaussian)
    return model if evidence is None else model.condition(evidence)


def _first_means(
    model: Gaussian, free: Sequence[str], start: Mapping[str, float] | None
) -> list[float]:
    if not isinstance(start, Mapping | None):
        raise QueryError("A start maps variables to means, such as {'x1': 0.5}.")
    given = start or {}
    for name in given:
        if name not in model.variables:
            raise UnknownName(name, model.variables)
    return list(as_vector([given.get(name, 0) for name in free], "A start", error=QueryError))


def _product(names: Sequence[str], means: Sequence[float], precision: Matrix) -> Gaussian:
    places = range(len(names))
    covariance = [[1 / precision[i][i] if i == j else 0 for j in places] for i in places]
    return Gaussian(dict(zip(names, means, strict=True)), covariance)
