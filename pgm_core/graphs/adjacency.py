"""Nodes and edges: all that the algorithms in this package need of a graph."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from types import MappingProxyType
from typing import Any, ClassVar, Self

from pgm_core.arguments import Names, listed_names, require
from pgm_core.errors import ModelError, UnknownName
from pgm_core.graphs.notation import format_edges, parse_edges
from pgm_core.graphs.roles import NO_ROLES, Roles

Edge = tuple[str, str]
Positions = Mapping[str, tuple[float, float]]


class Adjacency(ABC):
    """The nodes of a `Graph`, in order, and which of them are neighbours."""

    __slots__ = ("_edge_keys", "_edges", "_neighbours", "_nodes", "_positions", "_rank", "_roles")
    directed: ClassVar[bool]

    def __init__(
        self,
        edges: Iterable[Edge] = (),
        nodes: Iterable[str] = (),
        positions: Positions | None = None,
    ) -> None:
        pairs = [_pair(edge) for edge in edges]
        mentioned = dict.fromkeys([*nodes, *(node for pair in pairs for node in pair)])
        for node in mentioned:
            if not isinstance(node, str):
                raise ModelError(f"A node's name must be a string, and {node!r} is not.")
        distinct: dict[Edge, Edge] = {}
        for pair in pairs:
            distinct.setdefault(self._key(*pair), pair)
        self._nodes = tuple(mentioned)
        self._rank = {node: rank for rank, node in enumerate(mentioned)}
        self._edges = tuple(distinct.values())
        self._edge_keys = frozenset(distinct)
        self._neighbours = self._adjacency([*self._edges, *((b, a) for a, b in self._edges)])
        self._positions = {
            self._known(node): (float(x), float(y)) for node, (x, y) in (positions or {}).items()
        }
        self._roles = NO_ROLES
        self._finish()

    @classmethod
    def parse(
        cls, text: str, nodes: Iterable[str] = (), positions: Positions | None = None
    ) -> Self:
        """Read a graph such as `"a>b>c d"` (arrows) or `"a-b-c d"` (lines).

        A DAG may also be one of bnlearn's model strings, such as `"[a][b|a][c|a:b]"`.
        """
        require(text, str)
        edges, mentioned = parse_edges(text, cls.directed)
        return cls(edges, (*nodes, *mentioned), positions)

    @property
    def nodes(self) -> tuple[str, ...]:
        """The nodes, in order."""
        return self._nodes

    @property
    def edges(self) -> tuple[Edge, ...]:
        """The edges, each once and as it was given; an arrow is (parent, child)."""
        return self._edges

    @property
    def positions(self) -> Positions:
        """Where to draw each node, as (x, y) with y downward. It may be empty."""
        return MappingProxyType(self._positions)

    @property
    def roles(self) -> Roles:
        """Which nodes are latent, selected and so on. A graph's copies keep them."""
        return self._roles

    def neighbours(self, node: str) -> tuple[str, ...]:
        """The nodes that share an edge with `node`, whichever way it points."""
        return self._neighbours[self._known(node)]

    def has_edge(self, a: str, b: str) -> bool:
        """Whether there is an arrow from `a` to `b` or, if undirected, a line between them."""
        return self._key(self._known(a), self._known(b)) in self._edge_keys

    def adjacent(self, a: str, b: str) -> bool:
        """Whether an edge joins `a` and `b`, whichever way it points."""
        return self.has_edge(a, b) or self.has_edge(b, a)

    def in_order(self, nodes: Names) -> tuple[str, ...]:
        """These nodes, each once, in the graph's order. An unknown one is an error."""
        return tuple(sorted(set(map(self._known, listed_names(nodes))), key=self._rank.__getitem__))

    def with_edges(self, add: Iterable[Edge] = (), remove: Iterable[Edge] = ()) -> Self:
        """A copy with some edges removed, and then some added."""
        gone = {self._key(self._known(a), self._known(b)) for a, b in map(_pair, remove)}
        kept = [edge for edge in self._edges if self._key(*edge) not in gone]
        return type(self)([*kept, *add], self._nodes, self._positions)._inherit(self._roles)

    def with_positions(self, positions: Positions) -> Self:
        """A copy with these nodes moved."""
        moved = type(self)(self._edges, self._nodes, {**self._positions, **positions})
        return moved._inherit(self._roles)

    def with_roles(self, /, **roles: Names | Iterable[Edge]) -> Self:
        """A copy with some of its `Roles` replaced.

        >>> from pgm_core import DAG
        >>> graph = DAG.parse("Sport>Admitted<Grades").with_roles(selected="Admitted")
        >>> graph.separated("Sport", "Grades")
        False
        """
        chosen: dict[str, Any] = self._roles._asdict()
        for role, members in roles.items():
            if role not in chosen:
                raise UnknownName(role, chosen, "role")
            chosen[role] = members
        arrows = [_pair(edge) for edge in chosen.pop("unoriented")]
        for a, b in arrows:
            if not (self.directed and self.has_edge(a, b)):
                raise ModelError(f"There is no arrow from {a!r} to {b!r} to leave unoriented.")
        nodes = {role: self.in_order(members) for role, members in chosen.items()}
        copy = type(self)(self._edges, self._nodes, self._positions)
        return copy._inherit(Roles(**nodes, unoriented=tuple(arrows)))

    def subgraph(self, nodes: Names) -> Self:
        """These nodes, and the edges among them."""
        kept = dict.fromkeys(self.in_order(nodes))
        edges = [(a, b) for a, b in self._edges if a in kept and b in kept]
        positions = {node: at for node, at in self._positions.items() if node in kept}
        return type(self)(edges, kept, positions)._inherit(self._roles)

    def components(self) -> tuple[tuple[str, ...], ...]:
        """The connected pieces of the graph."""
        pieces: list[tuple[str, ...]] = []
        placed: set[str] = set()
        for node in self._nodes:
            if node not in placed:
                pieces.append(self._reach(node, self.neighbours) or (node,))
                placed.update(pieces[-1])
        return tuple(pieces)

    def is_forest(self) -> bool:
        """Whether there is no loop, even when arrowheads are ignored."""
        return len(self._edges) == len(self._nodes) - len(self.components())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Adjacency) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __str__(self) -> str:
        lone = [node for node in self._nodes if not self._neighbours[node]]
        return format_edges(self._edges, lone, self.directed)

    def __repr__(self) -> str:
        name = type(self).__name__
        roles = ", ".join(f"{role}={it!r}" for role, it in self._roles._asdict().items() if it)
        roles = roles and f".with_roles({roles})"
        if all(node.replace("_", "").isalnum() for node in self._nodes):
            return f"{name}.parse({str(self)!r}){roles}"
        return f"{name}({list(self._edges)!r}, nodes={list(self._nodes)!r}){roles}"

    @abstractmethod
    def _finish(self) -> None:
        """Check the rules of this kind of graph, and index what it needs."""

    @abstractmethod
    def _local_markov_sets(self, node: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """(given, others): by the local Markov property, `node` ⊥ others | given."""

    def _identity(self) -> tuple[object, ...]:
        return self.directed, frozenset(self._nodes), self._edge_keys, *map(frozenset, self._roles)

    def _inherit(self, roles: Roles) -> Self:
        """Finish a new graph with those of another's `roles` that are about parts that it has."""
        if any(roles):
            kept = {
                role: self.in_order(node for node in nodes if node in self._rank)
                for role, nodes in roles.of_nodes().items()
            }
            lines = set(map(frozenset, roles.unoriented if self.directed else ()))
            arrows = tuple(edge for edge in self._edges if lines and frozenset(edge) in lines)
            self._roles = Roles(**kept, unoriented=arrows)
        return self

    def _key(self, a: str, b: str) -> Edge:
        return (a, b) if self.directed or a < b else (b, a)

    def _known(self, node: str) -> str:
        if not isinstance(node, str) or node not in self._rank:
            raise UnknownName(node, self._nodes, "node")
        return node

    def _adjacency(self, pairs: Iterable[Edge]) -> dict[str, tuple[str, ...]]:
        """For each node, the second members of the pairs that start with it, in node order."""
        ends: dict[str, list[str]] = {node: [] for node in self._nodes}
        for a, b in pairs:
            ends[a].append(b)
        rank = self._rank.__getitem__
        return {node: tuple(sorted(others, key=rank)) for node, others in ends.items()}

    def _reach(self, starts: Names, step: Callable[[str], Iterable[str]]) -> tuple[str, ...]:
        """The nodes that one or more steps reach from `starts`."""
        found: set[str] = set()
        frontier = list(self.in_order(starts))
        while frontier:
            for node in step(frontier.pop()):
                if node not in found:
                    found.add(node)
                    frontier.append(node)
        return self.in_order(found)


def _pair(edge: Edge) -> Edge:
    # A set has no order, so its arrow would point wherever hashing sent it.
    if isinstance(edge, (str, set, frozenset)) or not hasattr(edge, "__len__") or len(edge) != 2:
        raise ModelError(f"An edge is a pair of names, not {edge!r}. To read text, use parse().")
    a, b = edge
    return a, b
