"""Mean field: the product of marginals q that is nearest to a posterior, by coordinate ascent.

    qᵢ(xᵢ) ∝ exp Σ E[log φ | xᵢ], over the factors φ that mention xᵢ
    ELBO = Σ E[log φ] + Σ H(qᵢ) = log Z - KL(q ‖ posterior)

Each expectation is under q. Koller and Friedman (2009), chapter 11.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import exp, fsum, inf, log
from typing import NamedTuple

from pgm_core.arguments import require, whole_number
from pgm_core.errors import QueryError, TooLarge
from pgm_core.factor import Factor, indicator
from pgm_core.models.classes import Model
from pgm_core.progress import counted
from pgm_core.queries import Distribution, Evidence, Findings, Marginals, as_marginals, findings
from pgm_core.tables import log_sum_exp


def update(
    old: Distribution, factors: Iterable[Factor], q: Marginals
) -> tuple[Distribution, float]:
    """The best qᵢ, given factors whose first variable is xᵢ, and what it adds to the ELBO."""
    scores = [0.0] * len(old)
    for factor in factors:
        scores = [a + b for a, b in zip(scores, expected_log(factor, q, keep=1), strict=True)]
    best = log_sum_exp(scores)
    new = Distribution(zip(old, [exp(score - best) for score in scores], strict=True))
    return new, best - average(scores, old) - entropy(old)


def lower_bound(factors: Iterable[Factor], q: Marginals) -> float:
    """The ELBO: the expected logarithm of the factors' product, plus the entropy of q."""
    return fsum([*(expected_log(factor, q)[0] for factor in factors), *map(entropy, q.values())])


def expected_log(factor: Factor, q: Marginals, keep: int = 0) -> Sequence[float]:
    """log φ, with all but its first `keep` variables averaged out under q."""
    logs: Sequence[float] = factor.logs
    for name in reversed(factor.variables[keep:]):
        size = len(q[name])
        logs = [average(logs[i : i + size], q[name]) for i in range(0, len(logs), size)]
    return logs


def average(values: Sequence[float], chances: Distribution) -> float:
    """An expectation in which a state with no chance adds nothing, even if its value is -inf."""
    return sum([p * value for p, value in zip(chances.values(), values, strict=True) if p])


def entropy(chances: Distribution) -> float:
    """H = -Σ p log p, in nats."""
    return -sum([p * log(p) for p in chances.values() if p])


class MeanFieldStep(NamedTuple):
    """The `marginals` and their `elbo`, just after `variable` was updated in this `sweep`.

    The start is sweep 0, with no variable. `converged` says that a whole sweep has just ended
    in which no probability moved by more than the tolerance.
    """

    sweep: int
    variable: str | None
    marginals: Marginals
    elbo: float
    converged: bool


def mean_field_steps(
    model: Model,
    evidence: Evidence | None = None,
    *,
    start: Evidence | None = None,
    sweeps: int = 200,
    tolerance: float = 1e-8,
) -> Iterator[MeanFieldStep]:
    """The start, and then each update of one unobserved variable, in the model's order.

    `start` gives any variables a state, or a weight for each state, and the rest start uniform.
    Where a uniform q would give a chance to something impossible, the default start is
    `model.most_probable(evidence)`, which costs an exact query.

    >>> from pgm_core import MarkovNetwork
    >>> pair = MarkovNetwork([Factor({"A": ["0", "1"], "B": ["0", "1"]}, [8, 1, 1, 2])])
    >>> for step in mean_field_steps(pair, sweeps=1):
    ...     print(step.variable, round(step.marginals["A"]["0"], 3), round(step.elbo, 3))
    None 0.5 2.079
    A 0.667 2.138
    B 0.667 2.297
    """
    return _ascend(model, evidence, start, sweeps, tolerance, every=True)


def mean_field(
    model: Model,
    evidence: Evidence | None = None,
    *,
    start: Evidence | None = None,
    sweeps: int = 200,
    tolerance: float = 1e-8,
) -> MeanFieldStep:
    """The last of the `mean_field_steps`. Another start may end with a higher `elbo`.

    >>> from pgm_core import EnergyModel, UndirectedGraph
    >>> loop = EnergyModel.ising(UndirectedGraph.parse("a-b-c-a"), coupling=1, field=0.1)
    >>> last = mean_field(loop)
    >>> last.converged, round(last.elbo, 2), round(loop.log_partition(), 2)
    (True, 3.35, 3.79)
    """
    return next(_ascend(model, evidence, start, sweeps, tolerance, every=False))


def elbo(model: Model, q: Evidence, evidence: Evidence | None = None) -> float:
    """The lower bound on `model.log_partition(evidence)` that a product of marginals gives.

    `q` gives each unobserved variable a state, or a weight for each state. The bound is -inf
    if that gives a chance to something impossible.

    >>> from pgm_core import MarkovNetwork
    >>> coin = MarkovNetwork([Factor({"A": ["0", "1"]}, [1, 3])])
    >>> [round(exp(elbo(coin, {"A": q})), 3) for q in ("1", {"0": 0.25, "1": 0.75})]
    [3.0, 4.0]
    """
    require(model, Model)
    found = findings(model.states, evidence)
    given = _given(model, found, q)
    if missing := [name for name in model.states if name not in given]:
        raise QueryError(f"q needs a distribution for {missing[0]!r} too.")
    return lower_bound(found.applied_to(model.factors), as_marginals(given))


def _ascend(
    model: Model,
    evidence: Evidence | None,
    start: Evidence | None,
    sweeps: int,
    tolerance: float,
    every: bool,
) -> Iterator[MeanFieldStep]:
    """The result of `every` update, or only of the last."""
    require(model, Model)
    sweeps = whole_number(sweeps, "The number of sweeps", 1)
    found = findings(model.states, evidence)
    factors = found.applied_to(model.factors)
    touching: dict[str, list[Factor]] = {x: [] for x in model.states if x not in found.seen}
    for factor in factors:
        for x in factor.variables:
            touching[x].append(factor.reorder(x, *(y for y in factor.variables if y != x)))
    q = _first_guess(model, found, touching, start)
    if not start and lower_bound(factors, q) == -inf:
        q = _first_guess(model, found, touching, _possible_state(model, evidence))
    if (bound := lower_bound(factors, q)) == -inf:
        raise QueryError(
            "This start gives a chance to a joint state that the model or the evidence rules "
            "out. Start from one possible state, or leave `start` out."
        )
    if every or not touching:
        yield MeanFieldStep(0, None, Marginals(q), bound, not touching)
    for sweep in counted(range(1, sweeps + 1), "mean field", sweeps):
        change = 0.0
        for done, x in enumerate(touching, start=1):
            new, gain = update(q[x], touching[x], q)
            change = max(change, *(abs(new[state] - q[x][state]) for state in new))
            q[x], bound = new, bound + gain
            ended = done == len(touching)
            converged = ended and change <= tolerance
            if every or converged or (ended and sweep == sweeps):
                if ended:
                    bound = lower_bound(factors, q)  # Afresh, so that rounding cannot build up.
                yield MeanFieldStep(sweep, x, Marginals(q), bound, converged)
        if change <= tolerance:
            return


def _first_guess(
    model: Model, found: Findings, touching: Mapping[str, list[Factor]], start: Evidence | None
) -> Marginals:
    """`start`, and for each other variable, equal chances of what its own factors allow."""
    given = _given(model, found, start)
    for x in touching:
        if x not in given:
            given[x] = indicator({x: model.states[x]})
            for factor in touching[x]:
                if factor.variables == (x,):
                    given[x] *= Factor(factor.states, [value > -inf for value in factor.logs])
            if not given[x].total:
                raise found.impossible()
    return as_marginals({x: given[x] for x in model.states})


def _given(model: Model, found: Findings, q: Evidence | None) -> dict[str, Factor]:
    """The weights that `q` gives each of its variables. The evidence overrules it."""
    if not isinstance(q, Mapping | None):
        raise QueryError("Give q by variable, such as {'Rain': {'yes': 0.2, 'no': 0.8}}.")
    own = findings(model.states, q)
    given = {x: own.on(x, model.states[x]) for x in (*own.seen, *own.likelihoods)}
    for x, weights in given.items():
        if not any(weights.values):
            raise QueryError(f"Give some state of {x!r} a weight above zero.")
    return given | {x: found.on(x, model.states[x]) for x in found.seen}


def _possible_state(model: Model, evidence: Evidence | None) -> dict[str, str]:
    try:
        return model.most_probable(evidence)
    except TooLarge as error:
        remedy = "Mean field must start clear of this model's zeros: give a possible `start`."
        raise TooLarge(error.needed, error.limit, error.unit, remedy) from None
