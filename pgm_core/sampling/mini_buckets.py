"""A proposal for any model, from an elimination that keeps its tables small.

Exact elimination leaves a conditional table for each variable, from which samples could be
drawn backwards. Where a bucket of factors would make too large a table, it is split, and each
part is eliminated alone. The samples then come from an approximation of the model, and weights
correct for that. The elimination's result bounds every weight, which the standard errors rely on.

Liu, Fisher and Ihler (2015), "Probabilistic variational bounds for graphical models".
"""

from __future__ import annotations

from bisect import bisect
from collections.abc import Iterator, Sequence
from math import fsum, inf, prod
from operator import add, getitem, sub

from pgm_core.buckets import Buckets
from pgm_core.data.dataset import Dataset
from pgm_core.draws import thresholds
from pgm_core.factor import Factor, indicator, multiply
from pgm_core.graphs.elimination import removals
from pgm_core.models.classes import BayesianNetwork, Model
from pgm_core.progress import counted
from pgm_core.queries import Findings
from pgm_core.sampling.columns import (
    Columns,
    by_codes,
    fixed_columns,
    joint_codes,
    log_values,
    uniforms,
)
from pgm_core.sampling.estimates import Samples
from pgm_core.sampling.forward import draw_the_rest
from pgm_core.scopes import States
from pgm_core.tables import from_log, log_sum_exp, to_logs

# The largest of n numbers is at most their k-norm, and within a factor of n^(1/k) of it.
_NORM = 256


def mini_bucket_sampling(
    model: Model, count: int, found: Findings, seed: int | str, cells: int
) -> Samples:
    """Weighted samples, drawn from tables with about `cells` cells in all."""
    columns, seen = fixed_columns(found, count), found.seen
    guided, factors = model.variables, list(model.factors)
    if isinstance(model, BayesianNetwork):
        # Only ancestors of the evidence need a guide. The rest follow exactly from their parents.
        given = [*seen, *found.likelihoods]
        guided = model.graph.in_order((*given, *model.graph.ancestors(given)))
        factors = [model.tables[name] for name in guided]
    free = {name: model.states[name] for name in guided if name not in seen}
    factors = found.applied_to(factors)
    guides, log_bound = _eliminate(free, factors, cells)
    if log_bound == -inf:
        raise found.impossible()

    log_weights = [0.0] * count
    for name, parts in counted(reversed(guides.items()), "importance sampling", len(guides)):
        cuts, logs = zip(*_proposals(parts, columns, count), strict=True) if count else ((), ())
        columns[name] = codes = tuple(map(bisect, cuts, uniforms(seed, name, count)))
        log_weights = list(map(sub, log_weights, map(getitem, logs, codes)))
    for factor in factors:
        log_weights = list(map(add, log_weights, log_values(factor, columns, count)))
    if isinstance(model, BayesianNetwork):
        data = draw_the_rest(model, columns, count, seed)
    else:
        data = Dataset._of(model.states, columns, count)
    return Samples("importance sampling", data, seen, tuple(log_weights), log_bound)


def log_largest(states: States, factors: Sequence[Factor], cells: int) -> float:
    """An upper bound on the logarithm of the factors' product at any one state."""
    return _eliminate(states, [factor**_NORM for factor in factors], cells)[1] / _NORM


def _eliminate(
    states: States, factors: Sequence[Factor], cells: int
) -> tuple[dict[str, list[Factor]], float]:
    """Each variable's tables, in order of elimination, and an upper bound on log Z.

    By Hölder's inequality, Σ f₁···fₙ is at most the product of the (Σ fᵢⁿ)^(1/n).
    """
    sizes = {name: len(own) for name, own in states.items()}
    steps = list(removals(sizes, [factor.variables for factor in factors]))
    order = [step.node for step in steps]
    largest = cells
    while largest > 1 and sum(min(step.cells, largest) for step in steps) > cells:
        largest = largest * 3 // 4
    buckets = Buckets(factors, order)
    guides = {}
    for name in counted(order, "the guide for importance sampling", len(order)):
        bucket = [indicator({name: states[name]}), *buckets.take(name)]
        groups = _split(bucket, sizes, largest)
        parts = _balance([multiply(group) ** len(groups) for group in groups], name)
        guides[name] = [part.reorder(*_others(part, name), name) for part in parts]
        for part in parts:
            buckets.put(part.sum_out(name) ** (1 / len(parts)))
    return guides, fsum(constant.logs[0] for constant in buckets.remaining)


def _split(bucket: list[Factor], sizes: dict[str, int], largest: int) -> list[list[Factor]]:
    """Put each factor, largest first, in the first group whose table it leaves small enough."""
    groups: list[tuple[set[str], list[Factor]]] = []
    for factor in sorted(bucket, key=len, reverse=True):
        for scope, group in groups:
            wider = scope.union(factor.variables)
            if wider == scope or prod(map(sizes.__getitem__, wider)) <= largest:
                scope |= wider
                group.append(factor)
                break
        else:
            groups.append((set(factor.variables), [factor]))
    return [group for _, group in groups]


def _balance(parts: list[Factor], name: str) -> list[Factor]:
    """Shift weight among the parts until they agree about `name`. This tightens the bound."""
    if len(parts) == 1:
        return parts
    views = [part.sum_out(*_others(part, name)) for part in parts]
    agreed = multiply(views) ** (1 / len(parts))
    shifts = (
        [
            -inf if goal == -inf else goal - own
            for goal, own in zip(agreed.logs, v.logs, strict=True)
        ]
        for v in views
    )
    return [p * Factor.from_logs(agreed.states, s) for p, s in zip(parts, shifts, strict=True)]


def _proposals(
    parts: list[Factor], columns: Columns, count: int
) -> Iterator[tuple[list[float], list[float]]]:
    """For each sample, the mean of the parts' conditionals, as thresholds and as logarithms."""
    name = parts[0].variables[-1]
    size = len(parts[0].states[name])
    choices = []
    for part in parts:
        given = part.variables[:-1]
        starts = by_codes(part, given, range(0, len(part), size))
        choices.append(map(starts.__getitem__, joint_codes(columns, given, count)))
    keys = list(zip(*choices, strict=True))
    proposals = {}
    for key in set(keys):
        rows = [_shares(p.logs[at : at + size]) for p, at in zip(parts, key, strict=True)]
        mean = [fsum(shares) / len(parts) for shares in zip(*rows, strict=True)]
        proposals[key] = thresholds(mean), to_logs(mean)
    return map(proposals.__getitem__, keys)


def _shares(logs: Sequence[float]) -> list[float]:
    """A row as probabilities. One of zeros is a dead end, where any choice will weigh nothing."""
    total = log_sum_exp(logs)
    return [from_log(cell - total) if total > -inf else 1 / len(logs) for cell in logs]


def _others(factor: Factor, name: str) -> list[str]:
    return [other for other in factor.variables if other != name]
