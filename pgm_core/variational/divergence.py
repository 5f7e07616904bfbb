"""The Kullback–Leibler divergence: KL(q ‖ p) = Σ q log(q / p), in nats."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import suppress
from math import exp, fsum, inf
from typing import cast

from pgm_core.errors import ModelError, QueryError, TooLarge
from pgm_core.factor import DEFAULT_LIMIT, Factor
from pgm_core.gaussians.multivariate import Gaussian
from pgm_core.models.classes import Model
from pgm_core.scopes import States

Table = Factor | Mapping[str, float] | Iterable[float]


def kl_divergence(q: Table | Model | Gaussian, p: Table | Model | Gaussian) -> float:
    """KL(q ‖ p), in nats. It is inf if q gives a chance to something that p rules out.

    The two are both lists of weights, mappings from states to weights, factors, models or
    Gaussians. Weights are normalized first, and variables and states are matched by name. For
    models, the cost is exact inference on both, and one more query of q for each factor of p
    whose scope q lacks.

    >>> round(kl_divergence([0.5, 0.5], [0.9, 0.1]), 3), round(kl_divergence([9, 1], [1, 1]), 3)
    (0.511, 0.368)
    >>> kl_divergence({"yes": 0.5, "no": 0.5}, {"no": 1, "yes": 0})
    inf
    """
    if (kind := _kind(q)) != _kind(p):
        raise QueryError(f"Compare two of a kind, and not a {kind} with a {_kind(p)}.")
    if isinstance(q, Gaussian):
        return q.kl(cast("Gaussian", p))
    if isinstance(q, Model):
        return _between_models(q, cast("Model", p))
    ours, theirs = _distribution(q), _distribution(cast("Table", p))
    if kind == "list" and len(ours) != len(theirs):
        raise QueryError(f"q has {len(ours)} weights, but p has {len(theirs)}.")
    _check_same(ours.states, theirs.states)
    return max(0.0, _expected_log(ours, ours) - _expected_log(theirs, ours))


def _between_models(q: Model, p: Model) -> float:
    _check_same(q.states, p.states)
    known: dict[frozenset[str], Factor] = {}
    with suppress(TooLarge):  # In a wide Bayesian network, separate queries may still be small.
        known = {frozenset(it.variables): it for it in q.factor_marginals(limit=DEFAULT_LIMIT)}

    def marginal(names: tuple[str, ...]) -> Factor:
        return known.get(frozenset(names)) or q.joint(names)

    def expected_log_probability(model: Model) -> float:
        terms = [_expected_log(factor, marginal(factor.variables)) for factor in model.factors]
        return fsum(terms) - model.log_partition()

    return max(0.0, expected_log_probability(q) - expected_log_probability(p))


def _expected_log(factor: Factor, q: Factor) -> float:
    """Σ q log factor, in which 0 log 0 is 0. A chance too small for a float still counts."""
    logs = factor.logs
    if tuple(factor.states.items()) != tuple(q.states.items()):
        logs = tuple(logs[factor.index(q.assignment(row))] for row in range(len(q)))
    rows = [(chance, value) for chance, value in zip(q.logs, logs, strict=True) if chance > -inf]
    if any(value == -inf for _, value in rows):
        return -inf
    return fsum([exp(chance) * value for chance, value in rows])


def _kind(given: object) -> str:
    for kind, name in ((Gaussian, "Gaussian"), (Model, "model"), (Factor, "factor")):
        if isinstance(given, kind):
            return name
    return "mapping" if hasattr(given, "keys") else "list"  # A pandas Series has keys too.


def _distribution(given: Table) -> Factor:
    if isinstance(given, str | set | frozenset) or not isinstance(given, Iterable):
        raise QueryError(f"A distribution has a weight for each state in order, unlike {given!r}.")
    if not isinstance(given, Factor):
        named = _kind(given) == "mapping"
        weights = dict(cast("Mapping[str, float]", given) if named else enumerate(given))
        if any(isinstance(weight, Iterable) for weight in weights.values()):
            raise QueryError("Give one number for each state. For several variables, use a Factor.")
        given = Factor({"x": list(map(str, weights))}, cast("Iterable[float]", weights.values()))
    if given.log_total == -inf:
        raise ModelError("Every weight is zero, so there is no distribution.")
    return given.normalize()


def _check_same(ours: States, theirs: States) -> None:
    for name in {**ours, **theirs}:
        if name not in ours or name not in theirs:
            raise QueryError(f"A divergence needs the same variables, but only one has {name!r}.")
        if set(ours[name]) != set(theirs[name]):
            raise QueryError(
                f"A divergence needs the same states, not {ours[name]} and {theirs[name]}."
            )
