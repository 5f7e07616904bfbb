"""Chordal graphs: those in which every cycle of four or more nodes has a chord.

They are the undirected graphs that a DAG can match exactly. Tarjan and Yannakakis (1984),
"Simple linear-time algorithms to test chordality of graphs, ...".
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from heapq import heappop, heappush

from pgm_core.errors import QueryError
from pgm_core.graphs.adjacency import Adjacency, Edge
from pgm_core.graphs.cliques import missing_edges
from pgm_core.graphs.elimination import removals
from pgm_core.graphs.paths import shortest_path


def maximum_cardinality_order(graph: Adjacency) -> tuple[str, ...]:
    """Always take next a node with the most neighbours already taken."""
    score = dict.fromkeys(graph.nodes, 0)
    heap = [(0, rank, node) for rank, node in enumerate(graph.nodes)]
    order = []
    while heap:
        _, _, node = heappop(heap)
        if score.pop(node, None) is not None:
            order.append(node)
            for other in graph.neighbours(node):
                if other in score:
                    score[other] += 1
                    heappush(heap, (-score[other], graph._rank[other], other))
    return tuple(order)


def first_unsafe(graph: Adjacency, order: Iterable[str]) -> str | None:
    """The first node whose earlier neighbours are not a clique.

    It is enough that the latest of them neighbours the others, as that node has passed.
    """
    position: dict[str, int] = {}
    for node in order:
        earlier = [other for other in graph.neighbours(node) if other in position]
        earlier.sort(key=position.__getitem__)
        if not all(graph.has_edge(other, earlier[-1]) for other in earlier[:-1]):
            return node
        position[node] = len(position)
    return None


def chordless_cycle(graph: Adjacency) -> tuple[str, ...] | None:
    """The search order is safe unless there is a chordless cycle through its first unsafe
    node. That cycle leaves by one neighbour and returns by another, avoiding the rest."""
    node = first_unsafe(graph, maximum_cardinality_order(graph))
    if node is None:
        return None
    near = {node, *graph.neighbours(node)}
    for part in graph.subgraph(set(graph.nodes) - near).components():
        attachments = {other for member in part for other in graph.neighbours(member)} & near
        for a, b in missing_edges(graph, attachments):
            if path := shortest_path(graph, [a], {b}, avoid=near - {a, b}):
                return (node, *path)
    raise AssertionError("An unsafe node lies on a chordless cycle.")


def fill_edges(graph: Adjacency, order: Sequence[str] | None) -> tuple[Edge, ...]:
    """Whatever the order of elimination, its fill edges leave no cycle without a chord."""
    fixed = () if order is None else whole_order(graph, order)
    steps = removals(dict.fromkeys(graph.nodes, 2), graph.edges, fixed)
    return tuple(edge for step in steps for edge in step.fill)


def oriented_edges(graph: Adjacency, order: Sequence[str] | None) -> list[Edge]:
    """Point each edge from its earlier end to its later."""
    if order is None:
        if cycle := chordless_cycle(graph):
            raise QueryError(
                f"No order is safe, because the cycle {'-'.join(cycle)} has no chord. "
                "Triangulate the graph first, or give an order."
            )
        order = maximum_cardinality_order(graph)
    position = {node: i for i, node in enumerate(whole_order(graph, order))}
    return [(a, b) if position[a] < position[b] else (b, a) for a, b in graph.edges]


def whole_order(graph: Adjacency, order: Iterable[str]) -> tuple[str, ...]:
    """`order`, having checked that it names each node once."""
    order = tuple(order)
    if not len(order) == len(graph.in_order(order)) == len(graph.nodes):
        raise QueryError(f"An order must name each of the {len(graph.nodes)} nodes exactly once.")
    return order
