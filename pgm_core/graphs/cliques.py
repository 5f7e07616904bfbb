"""Cliques: sets of nodes in which every two are neighbours.

Bron and Kerbosch (1973), "Finding all cliques of an undirected graph", with the pivot of
Tomita, Tanaka and Takahashi (2006).
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from pgm_core.arguments import Names
from pgm_core.errors import TooLarge
from pgm_core.graphs.adjacency import Adjacency, Edge

Clique = tuple[str, ...]


class CliqueVerdict(NamedTuple):
    """Why some nodes are or are not a clique, a maximal one and a maximum one.

    `missing` are the pairs with no edge, `extensions` the other nodes that neighbour them
    all, and `largest` is one of the graph's largest cliques.
    """

    nodes: tuple[str, ...]
    missing: tuple[Edge, ...]
    extensions: tuple[str, ...]
    largest: Clique

    @property
    def clique(self) -> bool:
        """Whether every two of the nodes are neighbours."""
        return not self.missing

    @property
    def maximal(self) -> bool:
        """Whether they are a clique to which no node can be added."""
        return self.clique and not self.extensions

    @property
    def maximum(self) -> bool:
        """Whether they are a clique, and the graph has none larger."""
        return self.clique and len(self.nodes) == len(self.largest)


def maximal_cliques(graph: Adjacency, limit: int) -> tuple[Clique, ...]:
    """Bron–Kerbosch: grow cliques from `candidates`. Skip any that a `tried` node would extend."""
    near = {node: set(graph.neighbours(node)) for node in graph.nodes}
    found: list[Clique] = []
    stack: list[tuple[Clique, set[str], set[str]]] = [((), set(near), set())] if near else []
    while stack:
        clique, candidates, tried = stack.pop()
        if candidates:
            # A maximal clique holds the pivot or one of its non-neighbours.
            _, pivot = max((len(near[node] & candidates), node) for node in candidates | tried)
            for node in graph.in_order(candidates - near[pivot]):
                stack.append(((*clique, node), candidates & near[node], tried & near[node]))
                candidates.remove(node)
                tried.add(node)
        elif not tried:
            found.append(graph.in_order(clique))
            if len(found) > limit:
                raise TooLarge(len(found), limit, "or more cliques")
    return tuple(sorted(found, key=lambda clique: [graph._rank[node] for node in clique]))


def all_cliques(graph: Adjacency) -> Iterator[Clique]:
    """Extend each clique of one size by each later node that neighbours all its members."""
    level: list[Clique] = [(node,) for node in graph.nodes]
    yield from level
    while level:
        smaller, level = level, []
        for *others, last in smaller:
            for node in graph.neighbours(last):
                later = graph._rank[node] > graph._rank[last]
                if later and all(graph.has_edge(node, other) for other in others):
                    level.append((*others, last, node))
                    yield level[-1]


def missing_edges(graph: Adjacency, nodes: Names) -> Iterator[Edge]:
    """The pairs of `nodes` that no edge joins."""
    return (pair for pair in combinations(graph.in_order(nodes), 2) if not graph.has_edge(*pair))


def explain_clique(graph: Adjacency, nodes: Names, limit: int) -> CliqueVerdict:
    """The missing edges, the nodes that could be added, and a largest clique."""
    chosen = graph.in_order(nodes)
    return CliqueVerdict(
        chosen,
        tuple(missing_edges(graph, chosen)),
        tuple(node for node in graph.nodes if all(graph.has_edge(node, c) for c in chosen)),
        max(maximal_cliques(graph, limit), key=len, default=()),
    )
