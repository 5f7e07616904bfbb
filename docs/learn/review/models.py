"""Small random models for the review's questions, with numbers that suit pencil and paper."""

from collections.abc import Callable
from itertools import count, repeat
from typing import TypeVar

from pgm_core import DAG, BayesianNetwork, Draws, Factor, Graph
from site_plugins.kit import Numeric, View, column, diagram, row

from ..common.binary_cpts import BITS
from ..common.random_networks import chance_table, network_of_tenths

G = TypeVar("G", bound=Graph)


def random_scores(draws: Draws, *variables: str) -> Factor:
    """A factor over binary variables, with entries from 1 to 6."""
    values = [1 + draws.below(6) for _ in range(2 ** len(variables))]
    return Factor(dict.fromkeys(variables, BITS), values)


def agreement(first: str, second: str, bond: float) -> Factor:
    """A factor that is `bond` if two binary variables agree, and 1 if they differ."""
    return Factor({first: BITS, second: BITS}, [bond, 1, 1, bond])


def network(draws: Draws) -> BayesianNetwork:
    """A chain, a fork or a collider on a, b and c, whose chances are tenths."""
    graph = DAG.parse(draws.choice(["a>b b>c", "a>b a>c", "a>c b>c"]), nodes=[*"abc"])
    return network_of_tenths(graph, draws)


def network_and_tables(net: BayesianNetwork, observed: tuple[str, ...] = ()) -> View:
    tables = [chance_table(net, node) for node in sorted(net.variables)]
    return column(diagram(net.graph, observed=observed), row(tables))


def graph_where(kind: type[G], draws: Draws, edges: int, suits: Callable[[G], object]) -> G:
    """The first of a run of random graphs on six nodes that suits the question."""
    graphs = (kind.random("abcdef", edges, seed) for seed in count(draws.below(10**9)))
    return next(filter(suits, graphs))


def with_distinct_mistakes(
    how_many: int, make: Callable[[Draws], Numeric], draws: Draws
) -> Numeric:
    """The first of a run of random questions in which no mistake could pass for the answer."""
    return next(it for it in map(make, repeat(draws)) if len(it.mistakes) == how_many)
