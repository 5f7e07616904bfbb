"""Markov equivalence: different graphs that imply the same independences.

Two graphs are equivalent exactly when they share their skeleton and their immoralities
(Verma and Pearl 1990, "Equivalence and synthesis of causal models"). The essential graph and
the walk through a class follow Chickering (1995), "A transformational characterization of
equivalent Bayesian network structures".
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple, TypeVar

from pgm_core.graphs.adjacency import Adjacency, Edge
from pgm_core.graphs.directed import DirectedAdjacency
from pgm_core.graphs.independence import require_same_nodes
from pgm_core.graphs.moral import Immorality, immoralities

Directed = TypeVar("Directed", bound=DirectedAdjacency)


class Differences(NamedTuple):
    """The `edges`, whatever their direction, and `immoralities` in one graph but not another.

    Two graphs are Markov equivalent if neither has any that the other lacks.
    """

    edges: tuple[Edge, ...]
    immoralities: tuple[Immorality, ...]


class EssentialGraph(NamedTuple):
    """A class of equivalent DAGs (a CPDAG). All share the `arrows`; the `lines` are undirected."""

    nodes: tuple[str, ...]
    arrows: tuple[Edge, ...]
    lines: tuple[Edge, ...]


def differences(graph: Adjacency, other: Adjacency) -> Differences:
    """The adjacencies and immoralities of `graph` that `other` does not have."""
    require_same_nodes(graph, other)
    theirs = set(immoralities(other))
    return Differences(
        tuple(edge for edge in graph.edges if not other.adjacent(*edge)),
        tuple(v for v in immoralities(graph) if v not in theirs and v[::-1] not in theirs),
    )


def equivalent(graph: Adjacency, other: Adjacency) -> bool:
    """The immoralities decide the arrows that cannot be reversed, and may be far more numerous."""

    def fixed_arrows(one: Adjacency) -> tuple[Edge, ...]:
        return essential_graph(one).arrows if isinstance(one, DirectedAdjacency) else ()

    require_same_nodes(graph, other)
    same_skeleton = set(map(frozenset, graph.edges)) == set(map(frozenset, other.edges))
    return same_skeleton and fixed_arrows(graph) == fixed_arrows(other)


def essential_graph(graph: DirectedAdjacency) -> EssentialGraph:
    """Going down the graph, decide which arrows into each node no equivalent graph reverses."""
    position = {node: i for i, node in enumerate(graph.topological_order())}
    compelled: dict[str, set[str]] = {}
    for node in position:
        parents = compelled[node] = set(graph.parents(node))
        if parents:
            last = max(parents, key=position.__getitem__)
            no_immorality = all(graph.has_edge(other, last) for other in parents - {last})
            if no_immorality and compelled[last] <= parents:
                compelled[node] = compelled[last]
    # Sorted by name, so that equivalent graphs give equal values.
    return EssentialGraph(
        tuple(sorted(graph.nodes)),
        tuple(sorted((a, b) for a, b in graph.edges if a in compelled[b])),
        tuple(sorted((min(a, b), max(a, b)) for a, b in graph.edges if a not in compelled[b])),
    )


def equivalent_graphs(graph: Directed) -> Iterator[Directed]:
    """Reversing covered arrows, whose ends have the same other parents, reaches the whole class."""
    yield graph
    # A member is known by the edges that it reverses, so that only new members are built.
    unchanged: frozenset[frozenset[str]] = frozenset()
    seen, queue = {unchanged}, deque([(graph, unchanged)])
    while queue:
        current, reversed_edges = queue.popleft()
        for a, b in current.edges:
            above, below = current.parents(a), current.parents(b)
            covered = len(above) + 1 == len(below) and {a, *above} == set(below)
            if covered and (key := reversed_edges ^ {frozenset((a, b))}) not in seen:
                seen.add(key)
                turned = current.with_edges(add=[(b, a)], remove=[(a, b)])
                queue.append((turned, key))
                yield turned
