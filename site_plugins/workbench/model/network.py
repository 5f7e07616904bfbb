"""What the workbench edits: a graph with positions and states, and perhaps tables."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import combinations
from math import prod
from typing import NamedTuple

from pgm_core import (
    DAG,
    BayesianNetwork,
    Factor,
    Graph,
    MarkovNetwork,
    Model,
    ModelError,
    Roles,
    TooLarge,
    UndirectedGraph,
)
from site_plugins.graph_layout import Point

Edge = tuple[str, str]
States = Mapping[str, tuple[str, ...]]

MOST_NODES = 1_200
MOST_EDGES = 6_000
MOST_STATES = 200
MOST_CELLS = 1_000_000
LONGEST_NAME = 200
FARTHEST = 1_000_000
YES_NO = ("yes", "no")
_NO_ROLES = Roles()


class Network(NamedTuple):
    """Make one with `build`. A directed graph's `tables` are in the order of its nodes."""

    name: str
    graph: Graph
    states: States
    tables: tuple[Factor, ...] | None

    @property
    def model(self) -> Model | None:
        """The distribution, if there are tables. It is cached, so a move needs no new inference."""
        if self.tables is None:
            return None
        return _model(self.graph.directed, tuple(self.states.items()), self.tables)

    @property
    def model_or_graph(self) -> Model | Graph:
        """The model with its name and positions, or the graph if there are no tables."""
        if self.tables is None:
            return self.graph
        if self.graph.directed:
            return BayesianNetwork(self.tables, self.name, self.graph.positions)
        return MarkovNetwork(self.tables, self.states, self.name, self.graph.positions)

    def rebuilt(self, name: str, states: States, tables: Iterable[Factor] | None) -> "Network":
        """A copy with the same nodes, and with another name, other states or other tables."""
        graph = self.graph
        return build(
            name, graph.directed, states, graph.edges, tables, graph.positions, graph.roles
        )

    def moved(self, positions: Mapping[str, Point]) -> "Network":
        """A copy with some nodes elsewhere."""
        return self._replace(graph=self.graph.with_positions(_bounded(positions)))


def build(
    name: str,
    directed: bool,
    states: States,
    edges: Iterable[Edge],
    tables: Iterable[Factor] | None,
    positions: Mapping[str, Point],
    roles: Roles = _NO_ROLES,
) -> Network:
    """A network that is within the limits. If there are tables, they decide the edges.

    Roles of what it lacks are dropped. Tables fix the direction of every arrow.
    """
    check_limit(len(states), MOST_NODES, "nodes")
    for node, own in states.items():
        check_limit(len(own), MOST_STATES, "states in one node")
        if not own or len(set(own)) < len(own):
            raise ModelError(f"{node} needs at least one state, and each with a different name.")
    for label in (name, *states, *(state for own in states.values() for state in own)):
        _check_name(label)
    factors = None if tables is None else tuple(tables)
    if factors is not None:
        check_limit(sum(map(len, factors)), MOST_CELLS, "table cells")
        edges = _edges_of(factors, directed)
    distinct: dict[Edge, None] = {}
    for edge in edges:
        distinct[edge] = None
        check_limit(len(distinct), MOST_EDGES, "or more edges")
    places = _bounded({node: at for node, at in positions.items() if node in states})
    graph = (DAG if directed else UndirectedGraph)(distinct, states, places)
    if any(roles):
        kept = {role: [n for n in nodes if n in states] for role, nodes in roles.of_nodes().items()}
        unoriented = [edge for edge in roles.unoriented if edge in distinct and factors is None]
        graph = graph.with_roles(**kept, unoriented=unoriented)
    return Network(name, graph, states, factors)


def valid_title(text: str) -> str:
    """A name for a model, from text that may be too long, empty or unprintable."""
    return "".join(filter(str.isprintable, text)).strip()[:LONGEST_NAME] or "Untitled"


def check_limit(count: int, limit: int, unit: str) -> None:
    """Raise `TooLarge` if `count` is over the limit."""
    if count > limit:
        raise TooLarge(count, limit, unit)


def ones(states: States, scope: Sequence[str]) -> Factor:
    """A factor of ones."""
    cells = prod(len(states[name]) for name in scope)
    check_limit(cells, MOST_CELLS, "table cells")
    return Factor({name: states[name] for name in scope}, [1.0] * cells)


@lru_cache(maxsize=4)
def _model(
    directed: bool, states: tuple[tuple[str, tuple[str, ...]], ...], tables: tuple[Factor, ...]
) -> Model:
    return BayesianNetwork(tables) if directed else MarkovNetwork(tables, dict(states))


def _edges_of(tables: Iterable[Factor], directed: bool) -> Iterable[Edge]:
    for table in tables:
        scope = table.variables
        check_limit(len(scope), 30, "variables in one table")
        yield from [(a, scope[-1]) for a in scope[:-1]] if directed else combinations(scope, 2)


def _check_name(name: str) -> None:
    if not name.strip():
        raise ModelError("A name cannot be empty.")
    check_limit(len(name), LONGEST_NAME, "characters in a name")
    if min(name) < " " or not (name.isascii() or all(map(_is_character, name))):
        raise ModelError(f"The name {name!a} holds a control character.")


def _is_character(letter: str) -> bool:
    return not ("\ud800" <= letter <= "\udfff" or letter in "\ufffe\uffff")


def _bounded(positions: Mapping[str, Point]) -> dict[str, Point]:
    def bounded(value: float) -> int:
        return round(max(-FARTHEST, min(value, FARTHEST)))

    return {node: (bounded(x), bounded(y)) for node, (x, y) in positions.items()}
