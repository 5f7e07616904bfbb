"""Eliminating the nodes of a graph: remove one, join its neighbours, and repeat."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from heapq import heapify, heappop, heappush
from math import prod
from typing import NamedTuple

from pgm_core.errors import QueryError, TooLarge, UnknownName

# No machine holds this many cells, so planning stops here instead of finishing the count.
MOST_CELLS = 10**15
REMEDIES = "Pass a larger limit= if you have the memory, or estimate with pgm_core.approximate()."


class Removal(NamedTuple):
    """`node` goes, and the `fill` edges join those of its `neighbours` that were apart.

    `cells` is the size of a table over the node and its neighbours.
    """

    node: str
    neighbours: tuple[str, ...]
    fill: tuple[tuple[str, str], ...]
    cells: int


def removals(
    sizes: Mapping[str, int],
    scopes: Iterable[Collection[str]],
    order: Sequence[str] = (),
    last: Collection[str] = (),
) -> Iterator[Removal]:
    """Eliminate every node: those of `order` first, then by min-fill, leaving `last` till last.

    `sizes` lists the nodes, each with its number of states. The nodes of each scope (an edge,
    or a factor's variables) are neighbours. Min-fill takes the node that needs the fewest new
    edges, and breaks ties by the smaller table and then by the nodes' order (Kjærulff 1990).

    >>> for step in removals(dict.fromkeys("abcd", 2), ["ab", "bc", "cd", "da"]):
    ...     print(step.node, step.neighbours, step.fill)
    a ('b', 'd') (('b', 'd'),)
    b ('c', 'd') ()
    c ('d',) ()
    d () ()
    """
    for name in (*order, *last):
        if name not in sizes:
            raise UnknownName(name, sizes)
    if len(set(order)) < len(order):
        raise QueryError("An elimination order names each variable at most once.")
    rank = {node: place for place, node in enumerate(sizes)}
    turn = dict.fromkeys(sizes, 0) | dict.fromkeys(last, 1)
    turn.update(zip(order, range(-len(order), 0), strict=True))

    # A node counts as its own neighbour here, so near[node] is the scope of its table.
    near = {node: {node} for node in sizes}
    for scope in scopes:
        for node in scope:
            near[node].update(scope)
    cells = {node: prod(map(sizes.__getitem__, around)) for node, around in near.items()}
    missing = {node: _unjoined_pairs(around, near) for node, around in near.items()}

    queue = [(turn[node], missing[node], cells[node], rank[node], node) for node in sizes]
    heapify(queue)
    while near:
        _, needs, size, _, node = heappop(queue)
        if node not in near or needs != missing[node] or size != cells[node]:
            continue  # The node has been queued again since, with a newer score.
        clique = near.pop(node)
        clique.remove(node)
        neighbours = tuple(sorted(clique, key=rank.__getitem__))
        fill = []
        changed = set(clique)
        # Scores are corrected edge by edge, which is far cheaper than counting again.
        for a in neighbours if needs else ():
            for b in sorted(clique - near[a], key=rank.__getitem__):
                fill.append((a, b))
                shared = near[a] & near[b]
                changed |= shared
                for other in shared:
                    missing[other] -= 1
                for one, two in ((a, b), (b, a)):
                    missing[one] += len(near[one]) - len(shared) - 1
                    cells[one] *= sizes[two]
                    near[one].add(two)
        for other in neighbours:
            near[other].remove(node)
            missing[other] -= len(near[other]) - len(clique)
            cells[other] //= sizes[node]
        for other in changed:
            heappush(queue, (turn[other], missing[other], cells[other], rank[other], other))
        yield Removal(node, neighbours, tuple(fill), size)


def within_limit(planned: Iterable[Removal], limit: int, extra: int = 0) -> list[Removal]:
    """The steps, or `TooLarge` if their tables and `extra` cells come to more than `limit`."""
    steps, cells = [], extra
    for step in planned:
        steps.append(step)
        cells += step.cells
        if cells > max(limit, MOST_CELLS):
            raise TooLarge(cells, limit, "table cells or more", REMEDIES)
    if cells > limit:
        raise TooLarge(cells, limit, remedy=REMEDIES)
    return steps


def _unjoined_pairs(nodes: set[str], near: Mapping[str, set[str]]) -> int:
    if len(nodes) < 3:
        return 0
    joined = sum([len(nodes & near[node]) for node in nodes])
    return (len(nodes) ** 2 - joined) // 2
