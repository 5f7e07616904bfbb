"""Minimal I-maps: DAGs that claim only true independences, and have no arrow to spare.

Each node's parents are its Markov boundary among the nodes before it (Pearl 1988, section 3.3).
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pgm_core.errors import QueryError
from pgm_core.graphs.adjacency import Adjacency, Edge
from pgm_core.graphs.directed import DirectedAdjacency


class _Region(NamedTuple):
    """Connected nodes that are not before some place in the order, and the earlier ones beside."""

    members: list[str]
    boundary: set[str]


def imap_edges(graph: Adjacency, order: Sequence[str]) -> list[Edge]:
    """A node's boundary is the earlier nodes that it reaches without passing another.

    In a DAG the walk is in the moral graph of the nodes so far and their ancestors. Going
    backwards, a region that has been walked is handed to the next node that touches it, for as
    long as that graph stays the same.
    """
    _check_order(graph, order)
    place = {node: index for index, node in enumerate(order)}
    walked = set(graph.roles.selected).difference(order)
    needed_from = _first_needs(graph, walked, order)
    handed: dict[str, list[_Region]] = {node: [] for node in order}
    parents = {}
    for index, node in reversed(list(enumerate(order))):
        members, boundary = [node], set()
        families: set[str] = set()
        walked.add(node)
        for member in members:
            for other in _moral_neighbours(graph, member, needed_from, index, families):
                if place.get(other, index) < index:
                    boundary.add(other)
                elif other not in walked:
                    walked.add(other)
                    members.append(other)
        for region in handed.pop(node):
            fewer, members = sorted([members, region.members], key=len)
            members += fewer
            boundary |= region.boundary - {node}
        parents[node] = graph.in_order(boundary)
        if needed_from.get(node) == index:
            walked.difference_update(members)
        elif boundary:
            handed[max(boundary, key=place.__getitem__)].append(_Region(members, boundary))
    return [(parent, node) for node in order for parent in parents[node]]


def _check_order(graph: Adjacency, order: Sequence[str]) -> None:
    if len(graph.in_order(order)) < len(order):
        raise QueryError("An order must name each node only once.")
    if missing := set(graph.nodes).difference(order, graph.roles.latent, graph.roles.selected):
        raise QueryError(f"The order leaves out {graph.in_order(missing)[0]!r}.")


def _first_needs(graph: Adjacency, selected: Iterable[str], order: Sequence[str]) -> dict[str, int]:
    """For each node of a DAG, the first place in the order that it is an ancestor of, or at."""
    needs: dict[str, int] = {}
    for index, start in [*((-1, node) for node in selected), *enumerate(order)]:
        frontier = [start]
        while frontier and isinstance(graph, DirectedAdjacency):
            if (node := frontier.pop()) not in needs:
                needs[node] = index
                frontier += graph.parents(node)
    return needs


def _moral_neighbours(
    graph: Adjacency, node: str, needed_from: dict[str, int], index: int, families: set[str]
) -> Iterable[str]:
    """Those of `node`, less the `families` that this walk has met, which go by their child."""
    if not isinstance(graph, DirectedAdjacency):
        return graph.neighbours(node)
    children = [it for it in graph.children(node) if needed_from.get(it, index + 1) <= index]
    new = [child for child in (node, *children) if child not in families]
    families.update(new)
    return [it for child in new for it in (child, *graph.parents(child))]
