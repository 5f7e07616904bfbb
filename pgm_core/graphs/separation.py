"""Separation and d-separation, decided by one breadth-first search.

A path is active if each of its inner nodes lets influence through. A collider (→ c ←) does
so only if it or a descendant is observed; any other node does so only if it is not observed.
An undirected graph is the case with no colliders.

Geiger, Verma and Pearl (1990), "Identifying independence in Bayesian networks";
Koller and Friedman (2009), *Probabilistic Graphical Models*, algorithm 3.1.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from pgm_core.arguments import Names
from pgm_core.errors import QueryError
from pgm_core.graphs.adjacency import Adjacency

JunctionKind = Literal["chain", "fork", "collider", "link"]
# A node, and whether the search came to it along an arrow that points at it.
_Visit = tuple[str, bool]


class Junction(NamedTuple):
    """An inner `node` of a path, which is `open` unless it blocks the path.

    Its `kind` is "chain", "fork" or "collider", or "link" in an undirected graph. `opened_by` is
    the observed node that opens a collider.
    """

    node: str
    kind: JunctionKind
    open: bool
    opened_by: str | None = None


class PathVerdict(NamedTuple):
    """A path's `nodes`, and its `junctions`: a `Junction` for each inner node."""

    nodes: tuple[str, ...]
    junctions: tuple[Junction, ...]

    @property
    def blocker(self) -> Junction | None:
        """The first junction that blocks the path, if any does."""
        return next((junction for junction in self.junctions if not junction.open), None)

    @property
    def active(self) -> bool:
        """Whether influence can flow along the whole path."""
        return self.blocker is None


def active_path(graph: Adjacency, xs: Names, ys: Names, given: Names) -> tuple[str, ...] | None:
    """A shortest active path. Cutting a loop out of an active walk leaves it active, so the
    shortest walk, which the search finds first, never repeats a node."""
    starts, ends, observed = with_selection(graph, xs, ys, given)
    targets = set(ends)
    came_from: dict[_Visit, _Visit | None] = {}
    for visit, previous in _search(graph, starts, observed):
        came_from[visit] = previous
        if visit[0] in targets:
            path = [visit[0]]
            while previous is not None:
                path.append(previous[0])
                previous = came_from[previous]
            return tuple(reversed(path))
    return None


def reachable(graph: Adjacency, xs: Names, given: Names) -> tuple[str, ...]:
    """The unobserved nodes outside `xs` that are not separated from it."""
    starts, observed = with_selection(graph, xs, given)
    found = {node for (node, _), _ in _search(graph, starts, observed)}
    return graph.in_order(found.difference(starts, observed))


def explain_path(graph: Adjacency, path: Sequence[str], given: Names) -> PathVerdict:
    """Apply the rule to each inner node of one path."""
    nodes = tuple(path)
    if len(graph.in_order(nodes)) < max(len(nodes), 2):
        raise QueryError("A path has at least two nodes, and visits each only once.")
    for a, b in pairwise(nodes):
        if not graph.adjacent(a, b):
            raise QueryError(f"This is not a path: no edge joins {a!r} and {b!r}.")
    _, observed = with_selection(graph, (nodes[0], nodes[-1]), given)
    openers = _openers(graph, observed)
    junctions = []
    for before, node, after in zip(nodes, nodes[1:], nodes[2:], strict=False):
        heads = _points_at(graph, before, node) + _points_at(graph, after, node)
        if heads == 2:
            junctions.append(Junction(node, "collider", node in openers, openers.get(node)))
        else:
            kind: JunctionKind = "chain" if heads else "fork" if graph.directed else "link"
            junctions.append(Junction(node, kind, openers.get(node) != node))
    return PathVerdict(nodes, tuple(junctions))


def disjoint(graph: Adjacency, *groups: Names) -> list[tuple[str, ...]]:
    """Each group in the graph's order, having checked that no node is in two of them."""
    ordered = [graph.in_order(group) for group in groups]
    seen: set[str] = set()
    for group in ordered:
        for node in group:
            if node in seen:
                raise QueryError(
                    f"{node!r} has two roles in this question. A node can be on one side, "
                    "on the other, or observed, but only one of these."
                )
            seen.add(node)
    return ordered


def with_selection(graph: Adjacency, *groups: Names) -> list[tuple[str, ...]]:
    """`disjoint` groups, the last of which gains the selected nodes that are not asked about."""
    *asked, given = disjoint(graph, *groups)
    if selected := graph.roles.selected:
        given = graph.in_order(set(selected).difference(*asked).union(given))
    return [*asked, given]


def _search(
    graph: Adjacency, starts: Sequence[str], given: Sequence[str]
) -> Iterator[tuple[_Visit, _Visit | None]]:
    """Each visit that an active walk can make, nearest first, with the visit before it."""
    observed, openers = set(given), _openers(graph, given)
    queue: deque[tuple[_Visit, _Visit | None]] = deque(((node, False), None) for node in starts)
    seen = {visit for visit, _ in queue}
    while queue:
        visit, previous = queue.popleft()
        yield visit, previous
        node, came_by_head = visit
        for other in graph.neighbours(node):
            leaves_by_head = _points_at(graph, other, node)
            collider = came_by_head and leaves_by_head
            passes = node in openers if collider else node not in observed
            onward = (other, graph.directed and not leaves_by_head)
            if passes and onward not in seen:
                seen.add(onward)
                queue.append((onward, visit))


def _openers(graph: Adjacency, observed: Sequence[str]) -> dict[str, str]:
    """Map the observed nodes to themselves, and their ancestors to the nearest of them."""
    openers = {node: node for node in observed}
    queue = deque(observed)
    while queue:
        node = queue.popleft()
        for other in graph.neighbours(node):
            if other not in openers and _points_at(graph, other, node):
                openers[other] = openers[node]
                queue.append(other)
    return openers


def _points_at(graph: Adjacency, tail: str, head: str) -> bool:
    return graph.directed and graph.has_edge(tail, head)
