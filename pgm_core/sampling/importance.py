"""Importance sampling: draw from a proposal q, and weigh each sample by w(x) = p̃(x) / q(x).

The mean weight estimates Z, and a state's share of the weight estimates its probability.

Koller and Friedman (2009), *Probabilistic Graphical Models*, section 12.2.
"""

from __future__ import annotations

from math import fsum, inf

from pgm_core.arguments import require
from pgm_core.data.dataset import Dataset
from pgm_core.errors import QueryError
from pgm_core.factor import Factor, merged_states
from pgm_core.models.classes import BayesianNetwork, MarkovNetwork, Model
from pgm_core.queries import Evidence, Findings, findings
from pgm_core.sampling.columns import SAMPLE_LIMIT, checked_count, fixed_columns, log_values
from pgm_core.sampling.estimates import Samples
from pgm_core.sampling.forward import draw_the_rest
from pgm_core.sampling.mini_buckets import log_largest, mini_bucket_sampling


def importance_sampling(
    model: Model,
    count: int,
    evidence: Evidence | None = None,
    *,
    proposal: BayesianNetwork | None = None,
    seed: int | str = 0,
    cells: int = 200_000,
    limit: int = SAMPLE_LIMIT,
) -> Samples:
    """Weighted samples from `proposal`, a Bayesian network over the unobserved variables.

    It may have observed variables too, which are held at their states. It must be able to draw
    every possible state; to check a zero in its tables can take exact inference on `model`.

    >>> from pgm_core.examples import sprinkler
    >>> garden = sprinkler()
    >>> coins = BayesianNetwork(Factor({v: ("yes", "no")}, [0.5, 0.5]) for v in garden.variables)
    >>> samples = importance_sampling(garden, 5000, {"Wet": "yes"}, proposal=coins)
    >>> round(samples.estimate().marginals["Rain"]["yes"], 1)
    0.7

    With no proposal, it makes one from tables with about `cells` cells in all. If exact
    elimination needs no more, the samples are exact and their weights all equal Z.

    >>> from pgm_core.examples import misconception
    >>> samples = importance_sampling(misconception(), 100)
    >>> round(samples.weights[0]), round(samples.effective_size)
    (7201840, 100)
    """
    count = checked_count(model, count, limit)
    found = findings(model.states, evidence)
    if proposal is None:
        return mini_bucket_sampling(model, count, found, seed, cells)

    target = found.applied_to(model.factors)
    tables = _drawing_tables(proposal, model, found)
    _check_support(tables, target)
    ratio = [*target, *map(_reciprocal, tables)]  # The factors of p̃ / q.

    columns = fixed_columns(found, count)
    drawn = draw_the_rest(proposal, columns, count, seed)
    samples = {name: drawn.packed(name) for name in drawn.variables} | columns
    logs = zip(*(log_values(factor, samples, count) for factor in ratio), strict=True)
    log_weights = tuple(map(fsum, logs)) if ratio else (0.0,) * count

    free = {name: own for name, own in model.states.items() if name not in found.seen}
    data = Dataset._of(model.states, samples, count)
    log_bound = log_largest(free, ratio, cells)
    return Samples("importance sampling", data, found.seen, log_weights, log_bound)


def _drawing_tables(proposal: BayesianNetwork, model: Model, found: Findings) -> list[Factor]:
    """The tables whose product is q: those of the unobserved variables, at the evidence."""
    require(proposal, BayesianNetwork)
    for name, states in proposal.states.items():
        if name not in model.states:
            raise QueryError(f"The proposal has {name!r}, which the model lacks.")
        if states != model.states[name]:
            raise QueryError(
                f"In the proposal, give {name!r} the model's states, in their order: "
                f"{model.states[name]}."
            )
    free = [name for name in model.variables if name not in found.seen]
    if missing := [name for name in free if name not in proposal.states]:
        raise QueryError(f"The proposal needs a table for {missing[0]!r}, which is not observed.")
    return [proposal.tables[name].condition(found.seen) for name in free]


def _check_support(tables: list[Factor], target: list[Factor]) -> None:
    """No weight can make up for a possible state that is never drawn."""
    zeros = [t.assignment(i) for t in tables for i, log in enumerate(t.logs) if log == -inf]
    if not zeros:
        return
    model = MarkovNetwork(target, merged_states([*tables, *target]))
    for cell in zeros:
        forbidden = any(factor.condition(cell).log_total == -inf for factor in target)
        if not forbidden and model.probability(cell) > 0:
            where = ", ".join(f"{name}={state}" for name, state in cell.items())
            raise QueryError(
                f"The proposal never draws {where}, which is possible. "
                "Give that a probability above zero."
            )


def _reciprocal(table: Factor) -> Factor:
    """1 / q. A state that is never drawn has no weight."""
    return Factor.from_logs(table.states, [-inf if log == -inf else -log for log in table.logs])
