"""Sampling a Bayesian network from parents to children, with and without evidence.

Henrion (1988), "Propagating uncertainty in Bayesian networks by probabilistic logic sampling";
Fung and Chang (1989), "Weighing and integrating evidence for stochastic simulation".
"""

from __future__ import annotations

from bisect import bisect
from collections.abc import Iterator, Mapping
from math import fsum, inf
from operator import add
from types import MappingProxyType
from typing import NamedTuple

from pgm_core.arguments import whole_number
from pgm_core.data.dataset import Dataset
from pgm_core.draws import thresholds
from pgm_core.errors import QueryError
from pgm_core.models.classes import BayesianNetwork
from pgm_core.progress import counted
from pgm_core.queries import Evidence, findings
from pgm_core.sampling.columns import (
    SAMPLE_LIMIT,
    Columns,
    by_codes,
    checked_count,
    fixed_columns,
    joint_codes,
    log_values,
    uniforms,
)
from pgm_core.sampling.estimates import Samples
from pgm_core.scopes import Assignment


class ForwardStep(NamedTuple):
    """`variable` takes `state`, from the row of `probabilities` that its `parents` select.

    `uniform` is the random number that picked it, or None if it was observed. `sample` holds
    the states so far, and `weight` the product of the observed ones' probabilities so far,
    with any likelihoods.
    """

    variable: str
    parents: Assignment
    probabilities: Mapping[str, float]
    uniform: float | None
    state: str
    sample: Assignment
    weight: float


def ancestral_sampling(
    network: BayesianNetwork, count: int, *, seed: int | str = 0, limit: int = SAMPLE_LIMIT
) -> Dataset:
    """`count` independent samples. With the same seed, a longer run begins with a shorter one.

    >>> from pgm_core.examples import sprinkler
    >>> ancestral_sampling(sprinkler(), 1000, seed=1).counts("Rain").values
    (530.0, 470.0)
    """
    return _draw(network, count, None, seed, limit)


def rejection_sampling(
    network: BayesianNetwork,
    count: int,
    evidence: Evidence | None = None,
    *,
    seed: int | str = 0,
    limit: int = SAMPLE_LIMIT,
) -> Samples:
    """Draw `count` samples, and give weight 1 to those that match the evidence, 0 to the rest.

    With a likelihood, a sample is kept with a chance in proportion to it, and weighs its maximum.

    >>> from pgm_core.examples import sprinkler
    >>> rejection_sampling(sprinkler(), 1000, {"Wet": "yes"}, seed=1).kept
    666
    """
    data = _draw(network, count, None, seed, limit)
    found = findings(network.states, evidence)
    wanted = tuple(found.observed.values())
    drawn = joint_codes({name: data.packed(name) for name in found.seen}, tuple(found.seen), count)
    log_bound = fsum(max(likelihood.logs) for likelihood in found.likelihoods.values())
    log_weights = [log_bound if codes == wanted else -inf for codes in drawn]
    for name, likelihood in found.likelihoods.items():
        chances = [value / (max(likelihood) or 1) for value in likelihood]
        rows = zip(
            log_weights, data.packed(name), uniforms(seed, f"keep/{name}", count), strict=True
        )
        log_weights = [weight if u < chances[code] else -inf for weight, code, u in rows]
    return Samples("rejection sampling", data, found.seen, tuple(log_weights), log_bound)


def likelihood_weighting(
    network: BayesianNetwork,
    count: int,
    evidence: Evidence | None = None,
    *,
    seed: int | str = 0,
    limit: int = SAMPLE_LIMIT,
) -> Samples:
    """Hold the observed variables fixed, and weigh each sample by how likely it makes them.

    >>> from pgm_core.examples import sprinkler
    >>> estimate = likelihood_weighting(sprinkler(), 5000, {"Wet": "yes"}, seed=1).estimate()
    >>> round(estimate.marginals["Rain"]["yes"], 2), round(estimate.errors["Rain"]["yes"], 2)
    (0.71, 0.01)
    """
    data = _draw(network, count, evidence, seed, limit)
    found = findings(network.states, evidence)
    columns = {name: data.packed(name) for name in data.variables}
    likelihoods = found.applied_to(t for name, t in network.tables.items() if name in found.seen)
    log_weights = [0.0] * len(data)
    for likelihood in likelihoods:
        log_weights = list(map(add, log_weights, log_values(likelihood, columns, count)))
    log_bound = fsum(max(likelihood.logs) for likelihood in likelihoods)
    return Samples("likelihood weighting", data, found.seen, tuple(log_weights), log_bound)


def ancestral_steps(
    network: BayesianNetwork,
    evidence: Evidence | None = None,
    *,
    seed: int | str = 0,
    index: int = 0,
) -> Iterator[ForwardStep]:
    """How sample number `index` of `ancestral_sampling` arose, node by node; or, with
    evidence, that of `likelihood_weighting`.

    >>> from pgm_core.examples import sprinkler
    >>> *_, last = ancestral_steps(sprinkler(), {"Cloudy": "yes", "Rain": "yes"})
    >>> last.variable, last.weight
    ('Wet', 0.4)
    """
    index = whole_number(index, "A sample's index")
    row = _draw(network, index + 1, evidence, seed, SAMPLE_LIMIT)[index]
    sample: dict[str, str] = {}
    found, weight = findings(network.states, evidence), 1.0
    for name in network.graph.topological_order():
        table = network.tables[name]
        parents = {parent: row[parent] for parent in table.variables[:-1]}
        chances = dict(zip(table.states[name], table.condition(parents).values, strict=True))
        sample[name] = state = row[name]
        if observed := name in found.seen:
            weight *= chances[state]
        elif name in found.likelihoods:
            weight *= found.likelihoods[name][state]
        uniform = None if observed else uniforms(seed, name, index + 1)[index]
        yield ForwardStep(
            name, parents, chances, uniform, state, MappingProxyType(dict(sample)), weight
        )


def _draw(
    network: BayesianNetwork, count: int, evidence: Evidence | None, seed: int | str, limit: int
) -> Dataset:
    if not isinstance(network, BayesianNetwork):
        raise QueryError("Sampling from parents needs a Bayesian network. Try gibbs_sampling().")
    count = checked_count(network, count, limit)
    known = fixed_columns(findings(network.states, evidence), count)
    return draw_the_rest(network, known, count, seed)


def draw_the_rest(network: BayesianNetwork, known: Columns, count: int, seed: int | str) -> Dataset:
    """Draw each variable that is not `known` from the row of its table that its parents select."""
    columns = dict(known)
    for name in counted(network.graph.topological_order(), "sampling", len(network.states)):
        if name not in columns:
            table = network.tables[name]
            parents, size = table.variables[:-1], len(table.states[name])
            rows = (table.values[start : start + size] for start in range(0, len(table), size))
            cuts = by_codes(table, parents, map(thresholds, rows))
            selected = map(cuts.__getitem__, joint_codes(columns, parents, count))
            columns[name] = tuple(map(bisect, selected, uniforms(seed, name, count)))
    return Dataset._of(network.states, columns, count)
