"""Pseudolikelihood: score each variable given its neighbours, so that Z cancels.

Besag (1975), "Statistical analysis of non-lattice data".
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from math import exp, fsum, inf

from pgm_core.data.dataset import Dataset
from pgm_core.factor import Factor
from pgm_core.learning.moment_matching import Gradient, aligned
from pgm_core.models.classes import MarkovNetwork
from pgm_core.tables import log_sum_exp


def log_pseudolikelihood(network: MarkovNetwork, data: Dataset) -> float:
    """Σ log p(xᵢ | its neighbours), over every variable of every row. It needs no inference.

    >>> from pgm_core import Factor
    >>> pair = MarkovNetwork([Factor({"a": ["0", "1"], "b": ["0", "1"]}, [3, 1, 1, 3])])
    >>> round(log_pseudolikelihood(pair, Dataset([{"a": "1", "b": "1"}])), 4)  # 2 log ¾
    -0.5754
    """
    return fsum([count * logs[row[name]] for name, row, count, logs in conditionals(network, data)])


def pseudolikelihood_gradient(network: MarkovNetwork, data: Dataset) -> Gradient:
    """Like `likelihood_gradient`, but the model redraws just one variable of a row at a time.

    >>> from pgm_core import Factor
    >>> pair = MarkovNetwork([Factor({"a": ["0", "1"], "b": ["0", "1"]}, [1, 1, 1, 1])])
    >>> pseudolikelihood_gradient(pair, Dataset([{"a": "1", "b": "1"}]))
    ({('0', '0'): 0.0, ('0', '1'): -0.5, ('1', '0'): -0.5, ('1', '1'): 1.0},)
    """
    terms = list(conditionals(network, data))
    slopes = tuple({row: 0.0 for row, _ in factor.rows()} for factor in network.factors)
    places = _factors_of(network)
    for name, row, count, logs in terms:
        for state, log_chance in logs.items():
            residual = count / len(data) * ((state == row[name]) - exp(log_chance))
            redrawn = row | {name: state}
            for i in places[name]:
                slopes[i][tuple(redrawn[x] for x in network.factors[i].variables)] += residual
    return slopes


def conditionals(
    network: MarkovNetwork, data: Dataset
) -> Iterator[tuple[str, dict[str, str], int, dict[str, float]]]:
    """Each variable; a state of it and its neighbours; its count; and log p(variable | those).

    Only the states that occur are visited, so a node may have any number of neighbours.
    """
    data, places = aligned(network, data), _factors_of(network)
    for name, states in network.states.items():
        own = [network.factors[i] for i in places[name]]
        near = (*network.graph.neighbours(name), name)
        given: dict[tuple[int, ...], dict[str, float]] = {}
        for codes, count in Counter(zip(*map(data.packed, near), strict=True)).items():
            row = {x: network.states[x][code] for x, code in zip(near, codes, strict=True)}
            if (blanket := codes[:-1]) not in given:
                given[blanket] = _log_chances(own, {it: row | {name: it} for it in states})
            yield name, row, count, given[blanket]


def _log_chances(factors: list[Factor], options: dict[str, dict[str, str]]) -> dict[str, float]:
    """The product of the factors at each option's row, normalized, as a logarithm."""
    scores = {it: fsum([f.logs[f.index(row)] for f in factors]) for it, row in options.items()}
    total = log_sum_exp(scores.values())
    return {it: score - total if score > -inf else score for it, score in scores.items()}


def _factors_of(network: MarkovNetwork) -> dict[str, list[int]]:
    """For each variable, the numbers of the factors that mention it."""
    places: dict[str, list[int]] = {name: [] for name in network.variables}
    for i, factor in enumerate(network.factors):
        for name in factor.variables:
            places[name].append(i)
    return places
