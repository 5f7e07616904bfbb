"""Minimal separators: sets that separate two others, and stop doing so if any node is dropped.

In a DAG they are those of the moral graph of the ancestors of the nodes concerned
(Tian, Paz and Pearl 1998, "Finding minimal d-separators"). The listing follows
Kloks and Kratsch (1998), "Listing all minimal separators of a graph".
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping

from pgm_core.arguments import Names
from pgm_core.graphs.adjacency import Adjacency
from pgm_core.graphs.directed import DirectedAdjacency
from pgm_core.graphs.moral import moral_edges
from pgm_core.graphs.separation import with_selection

Neighbours = Mapping[str, Iterable[str]]


def minimal_separators(
    graph: Adjacency, xs: Names, ys: Names, given: Names, exclude: Names
) -> Iterator[tuple[str, ...]]:
    """Check the question now, and search when the answers are asked for."""
    xs, ys, given = with_selection(graph, xs, ys, given)
    relevant = graph
    if isinstance(graph, DirectedAdjacency):
        asked = (*xs, *ys, *given)
        relevant = graph.subgraph(asked + graph.ancestors(asked))
    moral: dict[str, list[str]] = {node: [] for node in set(relevant.nodes).difference(given)}
    for a, b in relevant.edges + moral_edges(relevant):
        if a in moral and b in moral:
            moral[a].append(b)
            moral[b].append(a)
    barred = {*graph.in_order(exclude), *graph.roles.latent}
    return _all_separators(graph, moral, set(xs), set(ys), barred)


def _all_separators(
    graph: Adjacency, moral: Neighbours, xs: set[str], ys: set[str], barred: set[str]
) -> Iterator[tuple[str, ...]]:
    """Start from the separator nearest to `xs`, and push it towards `ys` a node at a time."""
    seen = set()
    sides = deque([xs])
    while sides:
        side, boundary = _spread_until(
            moral, sides.popleft(), lambda n: n not in barred and n not in ys
        )
        if side & ys:
            continue
        # Of this side's boundary, only the part that the other side touches is needed.
        _, separator = _spread_until(moral, ys, boundary.__contains__)
        if (ordered := graph.in_order(separator)) not in seen:
            seen.add(ordered)
            yield ordered
            side, _ = _spread_until(moral, xs, separator.__contains__)
            sides.extend(side | {node} for node in ordered)


def _spread_until(
    neighbours: Neighbours, starts: Iterable[str], stops: Callable[[str], bool]
) -> tuple[set[str], set[str]]:
    """Spread out from `starts`; return the nodes covered, and the nodes that stopped it."""
    covered, boundary = set(starts), set()
    frontier = list(covered)
    while frontier:
        for node in neighbours[frontier.pop()]:
            if node in covered:
                continue
            if stops(node):
                boundary.add(node)
            else:
                covered.add(node)
                frontier.append(node)
    return covered, boundary
