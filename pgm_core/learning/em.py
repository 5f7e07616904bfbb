"""Learning with hidden variables and missing values, by expectation maximization (EM).

Fill the gaps with their posterior under the present tables (E), count as if the data were
complete (M), and repeat. Values are taken to be missing at random. Dempster, Laird and Rubin
(1977), "Maximum likelihood from incomplete data via the EM algorithm".
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Mapping
from math import fsum, inf, prod
from typing import NamedTuple

from pgm_core.arguments import require, whole_number
from pgm_core.data.dataset import Dataset
from pgm_core.draws import Draws
from pgm_core.errors import TooLarge
from pgm_core.factor import DEFAULT_LIMIT, Factor
from pgm_core.graphs.classes import DAG
from pgm_core.learning.expected_counts import Expectation
from pgm_core.learning.parameters import conditional
from pgm_core.models.classes import BayesianNetwork, MarkovNetwork
from pgm_core.progress import counted
from pgm_core.scopes import States, checked_states


def em_steps(
    start: BayesianNetwork,
    data: Dataset,
    *,
    pseudocount: float = 0,
    tolerance: float = 1e-6,
    max_iterations: int = 200,
) -> Iterator[EMStep]:
    """`start` and then each improvement, until one gains less than `tolerance` a row.

    >>> coin = BayesianNetwork([Factor({"Coin": ["heads", "tails"]}, [0.5, 0.5])])
    >>> steps = em_steps(coin, Dataset([{"Coin": "heads"}, {}]), max_iterations=2)
    >>> [round(step.network.tables["Coin"]["heads"], 3) for step in steps]
    [0.5, 0.75, 0.875]
    """
    expect = Expectation(start, data)
    network, previous = start, -inf
    steps = whole_number(max_iterations, "max_iterations") + 1
    for iteration in counted(range(steps), "EM", steps):
        counts, likelihood = expect(network)
        if likelihood == -inf:
            raise expect.impossible(network)
        objective = likelihood
        if pseudocount:
            objective += pseudocount * fsum(cell for t in network.factors for cell in t.logs)
        converged = objective - previous <= tolerance * len(data)
        yield EMStep(iteration, network, likelihood, objective, counts, converged)
        if converged:
            return
        tables = [conditional(table, pseudocount) for table in counts.values()]
        network, previous = BayesianNetwork(tables, start.name, start.graph.positions), objective


class EMStep(NamedTuple):
    """The `network` after `iteration` rounds, and the expected `counts` that make the next.

    `objective` never falls. It is the `log_likelihood` plus, with a pseudocount α, the logarithm
    of ∏ θ^α, which is a Dirichlet(α + 1) prior. `converged` says that the last round hardly
    raised it.
    """

    iteration: int
    network: BayesianNetwork
    log_likelihood: float
    objective: float
    counts: Mapping[str, Factor]
    converged: bool


def em(
    start: BayesianNetwork,
    data: Dataset,
    *,
    pseudocount: float = 0,
    tolerance: float = 1e-6,
    max_iterations: int = 200,
) -> EMStep:
    """The last of `em_steps`. Variables that the data lack are hidden.

    The optimum is a local one, so try several starts from `random_network`.

    >>> data = Dataset([{"a": "0", "b": "0"}, {"a": "1", "b": "1"}] * 5)
    >>> start = random_network(DAG.parse("h>a h>b"), {**data.states, "h": ["x", "y"]}, seed=1)
    >>> result = em(start, data)
    >>> result.converged, round(result.log_likelihood, 3)
    (True, -6.931)
    """
    steps = em_steps(
        start, data, pseudocount=pseudocount, tolerance=tolerance, max_iterations=max_iterations
    )
    return deque(steps, maxlen=1)[0]


def log_likelihood(network: BayesianNetwork | MarkovNetwork, data: Dataset) -> float:
    """log P(data), with whatever is hidden or missing summed out; -inf if a row is impossible.

    >>> coin = BayesianNetwork([Factor({"Coin": ["heads", "tails"]}, [0.5, 0.5])])
    >>> round(log_likelihood(coin, Dataset([{"Coin": "heads"}] * 10)), 3)
    -6.931
    """
    if isinstance(network, MarkovNetwork):
        network = network.to_bayesian_network()
    return Expectation(network, data)(network)[1]


def random_network(
    graph: DAG, states: States | None = None, seed: int | str = 0
) -> BayesianNetwork:
    """Random positive tables on `graph`. A node that `states` omits has "0" and "1".

    >>> random_network(DAG.parse("a>b"), {"b": ["x", "y", "z"]}).free_parameters
    5
    """
    require(graph, DAG)
    given = checked_states(states or {})
    uniform = Draws(seed).uniform
    tables = []
    for family in graph.scopes():
        scope = {name: given.get(name, ("0", "1")) for name in family}
        if (cells := prod(map(len, scope.values()))) > DEFAULT_LIMIT:
            raise TooLarge(cells, DEFAULT_LIMIT)
        tables.append(conditional(Factor(scope, [0.05 + uniform() for _ in range(cells)])))
    return BayesianNetwork(tables, positions=graph.positions)
