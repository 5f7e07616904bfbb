"""Small random models for the review's questions, with numbers that suit pencil and paper."""

from collections.abc import Callable, Mapping
from itertools import count, repeat
from typing import TypeVar

from pgm_core import DAG, BayesianNetwork, Dataset, Draws, Factor, Graph
from site_plugins.kit import Numeric, View, column, diagram, row

from ..common.random_networks import chance_table, network_of_tenths

G = TypeVar("G", bound=Graph)
BITS = ("0", "1")


def scores(draws: Draws, *variables: str) -> Factor:
    """A factor over binary variables, with entries from 1 to 6."""
    values = [1 + draws.below(6) for _ in range(2 ** len(variables))]
    return Factor(dict.fromkeys(variables, BITS), values)


def agreement(first: str, second: str, bond: float) -> Factor:
    """A factor that is `bond` if two binary variables agree, and 1 if they differ."""
    return Factor({first: BITS, second: BITS}, [bond, 1, 1, bond])


def tenths(draws: Draws, how_many: int) -> list[float]:
    """Different chances, none of them a half."""
    return [tenth / 10 for tenth in draws.shuffled([1, 2, 3, 4, 6, 7, 8, 9])[:how_many]]


def records(counts: Factor) -> Dataset:
    """Data that have these counts."""
    rows = [states for states, times in counts.rows() for _ in range(round(times))]
    return Dataset(rows, counts.states, names=counts.variables)


def network(draws: Draws) -> BayesianNetwork:
    """A chain, a fork or a collider on a, b and c, whose chances are tenths."""
    graph = DAG.parse(draws.choice(["a>b b>c", "a>b a>c", "a>c b>c"]), nodes=[*"abc"])
    return network_of_tenths(graph, draws)


def entry(net: BayesianNetwork, node: str, state: Mapping[str, str]) -> float:
    """The entry of a node's table that a joint state picks out."""
    own = net.tables[node]
    return own[tuple(state[name] for name in own.variables)]


def network_and_tables(net: BayesianNetwork, observed: tuple[str, ...] = ()) -> View:
    tables = [chance_table(net, node) for node in sorted(net.variables)]
    return column(diagram(net.graph, observed=observed), row(tables))


def graph_where(kind: type[G], draws: Draws, edges: int, suits: Callable[[G], object]) -> G:
    """The first of a run of random graphs on six nodes that suits the question."""
    graphs = (kind.random("abcdef", edges, seed) for seed in count(draws.below(10**9)))
    return next(filter(suits, graphs))


def showing_slips(how_many: int, make: Callable[[Draws], Numeric], draws: Draws) -> Numeric:
    """The first of a run of random questions in which none of the slips passes for the answer."""
    return next(it for it in map(make, repeat(draws)) if len(it.mistakes) == how_many)
