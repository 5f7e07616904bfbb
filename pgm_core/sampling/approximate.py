"""One call for an approximate answer, on a model that is too large for an exact one."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache, partial

from pgm_core.arguments import require
from pgm_core.errors import QueryError, SamplingFailed
from pgm_core.models.classes import BayesianNetwork, Model
from pgm_core.queries import Evidence
from pgm_core.sampling.chains import Chains
from pgm_core.sampling.columns import SAMPLE_LIMIT
from pgm_core.sampling.estimates import Estimate, Samples
from pgm_core.sampling.forward import likelihood_weighting
from pgm_core.sampling.gibbs import gibbs_sampling
from pgm_core.sampling.importance import importance_sampling

_MOST_EFFORT = 20
_CHAINS = 8
# Two standard errors of this size, either way, cover every probability.
_USELESS_ERROR = 0.25
# From this size, a few samples first show whether importance sampling is worth its time.
_MANY_VARIABLES = 1500
_PILOT = 4
_LARGEST_LOG_GAP = 100.0


def approximate(
    model: Model, evidence: Evidence | None = None, *, seed: int | str = 0, effort: float = 1
) -> Estimate:
    """Estimate every marginal of any model, with standard errors.

    This tries likelihood weighting (on a Bayesian network), importance sampling and Gibbs
    sampling, and returns the first reliable estimate. Failing that, it returns the least rough,
    whose `doubt` says what is wrong. If none is better than a guess, it raises `SamplingFailed`.
    Time and memory grow in proportion to `effort`, which may be up to 20.

    >>> from pgm_core.examples import asia
    >>> estimate = approximate(asia(), seed=1)
    >>> estimate.method, estimate.reliable, estimate.largest_error < 0.01
    ('likelihood weighting', True, True)
    """
    require(model, Model)
    if not 0 < effort <= _MOST_EFFORT:
        raise QueryError(f"The effort is above 0 and at most {_MOST_EFFORT}, unlike {effort}.")
    rough = []
    for attempt in _attempts(model, evidence, seed, effort):
        try:
            estimate = attempt().estimate()
        except SamplingFailed:
            continue
        if estimate.reliable:
            return estimate
        if estimate.largest_error < _USELESS_ERROR:
            rough.append(estimate)
    if not rough:
        raise SamplingFailed(
            "No sampler did better than a guess: the likely states are too rare or too far "
            "apart, or the evidence is impossible. More effort or less evidence may help."
        )
    return min(rough, key=lambda estimate: estimate.largest_error)


def _attempts(
    model: Model, evidence: Evidence | None, seed: int | str, effort: float
) -> Iterator[Callable[[], Samples | Chains]]:
    """A quick round and then a thorough one. Gibbs goes last, as it can miss a mode unnoticed."""
    size = max(len(model.states), 1)
    usual = min(max(500_000 // size, 1000), 20_000)

    def count(share: float) -> int:
        return min(max(round(share * effort * usual), 100), SAMPLE_LIMIT // size)

    @cache
    def importance_may_work() -> bool:
        """Weights that all lie far below their bound can give no estimate, however many."""
        if size < _MANY_VARIABLES:
            return True
        cells = round(effort * 100_000)
        pilot = importance_sampling(model, _PILOT, evidence, seed=seed, cells=cells)
        return not pilot.kept or pilot.log_bound - pilot.log_partition < _LARGEST_LOG_GAP

    for share, cells in ((1, 100_000), (4, 1_000_000)):
        if isinstance(model, BayesianNetwork):
            yield partial(likelihood_weighting, model, count(2 * share), evidence, seed=seed)
        if importance_may_work():
            guide = partial(importance_sampling, seed=seed, cells=round(effort * cells))
            yield partial(guide, model, count(share), evidence)
    yield partial(gibbs_sampling, model, count(2) // _CHAINS, evidence, seed=seed, chains=_CHAINS)
