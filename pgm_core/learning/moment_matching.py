"""Learning the tables of a Markov network from complete data, by matching its marginals to theirs.

Koller and Friedman (2009), *Probabilistic Graphical Models*, chapter 20. Iterative proportional
fitting is from Deming and Stephan (1940).
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from math import inf
from typing import NamedTuple

from pgm_core.arguments import require, whole_number
from pgm_core.data.dataset import Dataset
from pgm_core.errors import QueryError
from pgm_core.factor import Factor
from pgm_core.models.classes import MarkovNetwork
from pgm_core.progress import counted
from pgm_core.scopes import Row

Gradient = tuple[dict[Row, float], ...]


def likelihood_gradient(network: MarkovNetwork, data: Dataset) -> Gradient:
    """For each row of each factor, the slope of the mean log-likelihood in that row's logarithm.

    It is the row's frequency in the data, less its probability in the model.

    >>> coin = MarkovNetwork([Factor({"Coin": ["heads", "tails"]}, [1, 1])])
    >>> likelihood_gradient(coin, Dataset({"Coin": ["heads"] * 3 + ["tails"]}))
    ({('heads',): 0.25, ('tails',): -0.25},)
    """
    data = aligned(network, data)
    frequencies = [data.counts(*factor.variables).normalize() for factor in network.factors]
    return tuple(map(difference, frequencies, network.factor_marginals()))


def ipf_steps(
    start: MarkovNetwork, data: Dataset, *, tolerance: float = 1e-6, max_sweeps: int = 200
) -> Iterator[FitStep]:
    """`start`, and then the network after each factor in turn is scaled to fit its marginal.

    It stops when no marginal is out by more than `tolerance`.

    >>> bit = ["0", "1"]
    >>> chain = MarkovNetwork(Factor(dict.fromkeys(pair, bit), [1] * 4) for pair in ("ab", "bc"))
    >>> data = Dataset([[*row] for row in ["000", "001", "011", "111"]], names=[*"abc"])
    >>> [(step.gap, step.converged) for step in ipf_steps(chain, data)]
    [(0.25, False), (0.25, False), (0.0, True)]
    """
    data = aligned(start, data)
    targets = [data.counts(*factor.variables).normalize() for factor in start.factors]
    network, steps = start, whole_number(max_sweeps, "max_sweeps") * len(targets) + 1
    for iteration in counted(range(steps), "iterative proportional fitting", steps):
        marginals = network.factor_marginals()
        gap = largest(map(difference, targets, marginals))
        yield FitStep(iteration, network, gap, gap <= tolerance)
        if gap <= tolerance:
            return
        factors, turn = list(network.factors), iteration % len(targets)
        factors[turn] *= ratio(targets[turn], marginals[turn])
        network = with_factors(start, factors)


def ipf(
    start: MarkovNetwork, data: Dataset, *, tolerance: float = 1e-6, max_sweeps: int = 200
) -> FitStep:
    """The last of `ipf_steps`: if it `converged`, the tables of maximum likelihood on these scopes.

    A zero in `start` stays zero.

    >>> coin = MarkovNetwork([Factor({"Coin": ["heads", "tails"]}, [1, 1])])
    >>> last = ipf(coin, Dataset({"Coin": ["heads"] * 3 + ["tails"]}))
    >>> last.converged, round(last.network.marginals()["Coin"]["heads"], 4)
    (True, 0.75)
    """
    return deque(ipf_steps(start, data, tolerance=tolerance, max_sweeps=max_sweeps), maxlen=1)[0]


def ascent_steps(
    start: MarkovNetwork,
    data: Dataset,
    gradient: Callable[[MarkovNetwork, Dataset], Gradient] = likelihood_gradient,
    *,
    rate: float = 1.0,
    tolerance: float = 1e-6,
    max_iterations: int = 1000,
) -> Iterator[FitStep]:
    """`start`, and then each step of gradient ascent on the logarithms of all its tables.

    It stops when no slope exceeds `tolerance`. Too large a `rate` overshoots, and never converges.

    >>> coin = MarkovNetwork([Factor({"Coin": ["heads", "tails"]}, [1, 1])])
    >>> *_, last = ascent_steps(coin, Dataset({"Coin": ["heads"] * 3 + ["tails"]}))
    >>> last.converged, round(last.network.marginals()["Coin"]["heads"], 4)
    (True, 0.75)
    """
    if not 0 < rate < inf:
        raise QueryError(f"A rate is positive and finite, unlike {rate}.")
    data = aligned(start, data)
    network, steps = start, whole_number(max_iterations, "max_iterations") + 1
    for iteration in counted(range(steps), "gradient ascent", steps):
        slopes = gradient(network, data)
        gap = largest(slopes)
        yield FitStep(iteration, network, gap, gap <= tolerance)
        if gap <= tolerance:
            return
        factors = [
            factor * Factor.from_logs(factor.states, [rate * slope for slope in own.values()])
            for factor, own in zip(network.factors, slopes, strict=True)
        ]
        network = with_factors(start, factors)


class FitStep(NamedTuple):
    """The `network` after `iteration` updates. `gap` is the size of its gradient's largest part."""

    iteration: int
    network: MarkovNetwork
    gap: float
    converged: bool


def difference(seen: Factor, expected: Factor) -> dict[Row, float]:
    """Each row of one table, less that of the other."""
    return {row: a - b for (row, a), b in zip(seen.rows(), expected.values, strict=True)}


def largest(gradient: Iterable[dict[Row, float]]) -> float:
    """The size of the steepest slope."""
    return max((abs(slope) for own in gradient for slope in own.values()), default=0.0)


def ratio(target: Factor, marginal: Factor) -> Factor:
    """target / marginal, where 0 / 0 is 0."""
    logs = []
    for row, (wanted, now) in enumerate(zip(target.logs, marginal.logs, strict=True)):
        if now == -inf < wanted:
            raise QueryError(f"The data have {target.assignment(row)}, which the network forbids.")
        logs.append(wanted if wanted == -inf else wanted - now)
    return Factor.from_logs(target.states, logs)


def with_factors(network: MarkovNetwork, factors: Iterable[Factor]) -> MarkovNetwork:
    """The network with other tables."""
    return MarkovNetwork(factors, network.states, network.name, network.graph.positions)


def aligned(network: MarkovNetwork, data: Dataset) -> Dataset:
    """The data with the network's states, in its order. They must be complete."""
    require(network, MarkovNetwork)
    require(data, Dataset)
    if not data:
        raise QueryError("There are no rows to learn from.")
    for name in network.variables:
        if gaps := data.missing(name):
            raise QueryError(
                f"{name!r} is missing in {gaps:,} of {len(data):,} rows, and learning a Markov "
                "network needs complete data."
            )
    same = all(data.states[name] == own for name, own in network.states.items())
    return data if same else Dataset(data, network.states)
