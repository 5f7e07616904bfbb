"""The search for a cheap elimination order, which lasts only as long as it could save time.

Variables that are safe to take go first (Bodlaender, Koster and van den Eijkhof 2005). The rest
go by weighted min-fill, which is tried again with other weights and with noise while the tables
would take longer than the search (Kask, Gelfand, Otten and Dechter 2011).
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from heapq import heapify, heappop, heappush
from math import prod
from typing import NamedTuple

from pgm_core.graphs.elimination import MOST_CELLS
from pgm_core.progress import counted

Neighbours = dict[int, set[int]]

# One more try is made for each this many cells, for each variable that it has to place.
_CELLS_A_TRY = 20_000
_MOST_TRIES = 24
# No luck would bring an order with this many cells within any machine's memory.
_TOO_LARGE_TO_RETRY = 10**12
_FEW_CELLS = 64


class Order(NamedTuple):
    """The `variables` in turn, and the `cells` of their cliques: a lower bound, if `MOST_CELLS`."""

    variables: list[int]
    cells: int


class Search:
    """The `best` order so far. It has each variable of the `scopes`, and ends with `last`."""

    __slots__ = ("_last", "_near", "_safe", "_sizes", "best")

    def __init__(
        self, sizes: Sequence[int], scopes: Iterable[Collection[int]], last: Collection[int] = ()
    ) -> None:
        near: Neighbours = {}
        for scope in scopes:
            for node in scope:
                if node in near:
                    near[node].update(scope)
                else:
                    near[node] = set(scope)
        for node, around in near.items():
            around.remove(node)
        self._sizes, self._near, self._last = sizes, near, last
        self._safe = _eliminate_safe_nodes(near, sizes, last)
        self.best = self._greedy(sizes, {}, MOST_CELLS)

    def improve(self) -> Order:
        """The best order after as many more tries as its cost warrants."""
        for attempt in counted(range(1, _MOST_TRIES), "the search for an order"):
            cells = self.best.cells
            if (
                not self._near
                or not attempt * _CELLS_A_TRY * len(self._near) < cells < _TOO_LARGE_TO_RETRY
            ):
                break
            weights = [1] * len(self._sizes) if attempt % 2 else self._sizes
            # Multiplicative hashing is noise enough, and is the same on every Python.
            noise = {
                node: 1 + ((node + 1) * (attempt + 1) * 2654435761 >> 7) % 64 / 128
                for node in (self._near if attempt > 1 else ())
            }
            if (found := self._greedy(weights, noise, cells)).cells < cells:
                self.best = found
        return self.best

    def _greedy(self, weights: Sequence[int], noise: Mapping[int, float], most: int) -> Order:
        """Take the node whose new edges weigh least, and give up past `most` cells."""
        sizes, last, weight = self._sizes, self._last, weights.__getitem__
        order, total = list(self._safe.variables), self._safe.cells
        near = {node: set(around) for node, around in self._near.items()}
        cells = {v: sizes[v] * prod(map(sizes.__getitem__, around)) for v, around in near.items()}
        fill = {}
        for node, around in near.items():
            twice = 0
            for a in around:
                twice += weights[a] * (sum(map(weight, around - near[a])) - weights[a])
            fill[node] = twice // 2
        scores = {v: (v in last, fill[v] * noise.get(v, 1), cells[v], v) for v in near}
        queue = list(scores.values())
        heapify(queue)
        while near and total <= most:
            score = heappop(queue)
            if scores[node := score[3]] is not score:
                continue  # The node has been queued again since, with a newer score.
            order.append(node)
            total += cells[node]
            clique = near.pop(node)
            changed = set(clique)
            if fill[node]:
                changed |= _join(clique, near, fill, cells, weights, sizes)
            for a in clique:
                near[a].remove(node)
                fill[a] -= weights[node] * sum(map(weight, near[a] - clique))
                cells[a] //= sizes[node]
            changed.discard(node)
            for v in changed:
                scores[v] = score = (v in last, fill[v] * noise.get(v, 1), cells[v], v)
                heappush(queue, score)
        return Order(order, total)


def _join(
    clique: set[int],
    near: Neighbours,
    fill: dict[int, int],
    cells: dict[int, int],
    weights: Sequence[int],
    sizes: Sequence[int],
) -> set[int]:
    """Add the edges that `clique` lacks, and return the nodes beside both ends of any of them.

    The scores `fill` and `cells` are corrected edge by edge, which is cheaper than counting again.
    """
    changed, weight = set[int](), weights.__getitem__
    for a in clique:
        near_a = near[a]
        for b in clique - near_a:
            if a != b:
                near_b = near[b]
                shared, edge = near_a & near_b, weights[a] * weights[b]
                changed |= shared
                for other in shared:
                    fill[other] -= edge
                fill[a] += weights[b] * sum(map(weight, near_a - shared))
                fill[b] += weights[a] * sum(map(weight, near_b - shared))
                cells[a] *= sizes[b]
                cells[b] *= sizes[a]
                near_a.add(b)
                near_b.add(a)
    return changed


def _eliminate_safe_nodes(near: Neighbours, sizes: Sequence[int], last: Collection[int]) -> Order:
    """Remove the nodes that need no new edge, and those that only lengthen a path."""
    order, total = [], 0
    waiting = sorted(near, reverse=True)
    while waiting:
        again: set[int] = set()
        for node in waiting:
            around = near[node]
            count = len(around)
            if node in last or any(len(near[a]) < count for a in around if count > 2):
                continue
            cells = sizes[node] * prod(map(sizes.__getitem__, around))
            if count == 2:
                a, b = around
                if not (
                    cells <= _FEW_CELLS or b in near[a] or sizes[node] >= min(sizes[a], sizes[b])
                ):
                    continue
                near[a].add(b)
                near[b].add(a)
            elif count > 2 and any(len(around - near[a]) > 1 for a in around):
                continue
            for a in around:
                near[a].remove(node)
            del near[node]
            again |= around
            order.append(node)
            total += cells
        waiting = sorted([node for node in again if node in near], reverse=True)
    return Order(order, total)
