"""The changes to one arrow that a graph allows, kept in order of gain as the graph changes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from heapq import heapify, heappop, heappush
from typing import Literal, NamedTuple

from pgm_core.graphs.adjacency import Edge
from pgm_core.graphs.classes import DAG
from pgm_core.learning.scores import Scorer
from pgm_core.progress import counted

# A move's rank, its parent and child by number, and its place in the child's order, or else
# _REVERSAL. The least entry is the best move.
_Entry = tuple[int, int, int, int]
_REVERSAL = 10**9
_PRECISION = 1e6

Kind = Literal["add", "remove", "reverse"]


class Move(NamedTuple):
    """A change to the arrow `parent` → `child`, and what it would add to the BIC."""

    kind: Kind
    parent: str
    child: str
    gain: float

    def apply(self, graph: DAG) -> DAG:
        """The graph after this move."""
        arrow = self.parent, self.child
        if self.kind == "add":
            return graph.with_edges(add=[arrow])
        return graph.with_edges([arrow[::-1]] if self.kind == "reverse" else [], remove=[arrow])


def rounded(gain: float) -> int:
    """A gain in millionths, so that equivalent moves tie on every machine."""
    return round(gain * _PRECISION)


class Search:
    """A graph that changes in place. A move alters one or two families, so only they are scored."""

    def __init__(self, scorer: Scorer, start: DAG, max_parents: int) -> None:
        self._scorer, self._start, self._max_parents = scorer, start, max_parents
        self._number = {name: place for place, name in enumerate(start.nodes)}
        self._arrows = {(self._number[a], self._number[b]): None for a, b in start.edges}
        self._parents = [{self._number[p] for p in start.parents(node)} for node in start.nodes]
        nodes = range(len(start.nodes))
        # Each node's ancestors, and those of them that are two or more arrows away, as bits.
        self._above, self._far_above = [0 for _ in nodes], [0 for _ in nodes]
        self._find_ancestors(self._number[name] for name in start.topological_order())
        # For each child: the gain from adding or removing each parent, its rank (the least is the
        # best), and those parents in order of rank.
        self._gains: list[list[float]] = [[] for _ in nodes]
        self._ranks: list[list[int]] = [[] for _ in nodes]
        self._order: list[list[int]] = [[] for _ in nodes]
        # The first allowed change in each child's order, and the reversal of each arrow.
        self._leaders: dict[int | tuple[int, int], _Entry] = {}
        for child in counted(nodes, "scoring arrows", len(nodes)):
            self._score(child)
        self._rank_reversals(self._arrows)

    @property
    def edges(self) -> list[Edge]:
        """The arrows, oldest first."""
        names = self._start.nodes
        return [(names[a], names[b]) for a, b in self._arrows]

    def moves(self) -> Iterator[Move]:
        """Every move that leaves the graph acyclic, best first, and in node order if they tie."""
        names, gains, heap = self._start.nodes, self._gains, list(self._leaders.values())
        heapify(heap)
        while heap:
            _, a, b, place = heappop(heap)
            if place == _REVERSAL:
                if len(self._parents[a]) < self._max_parents and not self._far_above[b] >> a & 1:
                    yield Move("reverse", names[a], names[b], gains[b][a] + gains[a][b])
                continue
            if self._above[a] >> b & 1:  # This arrow has come to close a cycle.
                self._choose_leader(b)
            else:
                kind: Kind = "remove" if a in self._parents[b] else "add"
                yield Move(kind, names[a], names[b], gains[b][a])
            if entry := self._next_allowed(b, place + 1):
                heappush(heap, entry)

    def make(self, move: Move) -> None:
        """Change the graph by one of its `moves`."""
        a, b = self._number[move.parent], self._number[move.child]
        if move.kind == "reverse":
            self._toggle(a, b)
            a, b = b, a
        self._toggle(a, b)

    def _toggle(self, parent: int, child: int) -> None:
        """Add or remove one arrow."""
        below = [node for node, above in enumerate(self._above) if above >> child & 1]
        self._parents[child] ^= {parent}
        ancestors = self._above[child]
        # A node has more ancestors than any of its parents has.
        below.sort(key=lambda node: self._above[node].bit_count())
        self._find_ancestors([child, *below])
        if parent in self._parents[child]:
            self._arrows[parent, child] = None
        else:
            del self._arrows[parent, child], self._leaders[parent, child]
            for node in range(len(self._above)):  # These may have lost descendants.
                if ancestors >> node & 1:
                    self._choose_leader(node)
        self._score(child)
        self._rank_reversals([arrow for arrow in self._arrows if child in arrow])

    def _find_ancestors(self, parents_first: Iterable[int]) -> None:
        for node in parents_first:
            near = far = 0
            for parent in self._parents[node]:
                near |= 1 << parent
                far |= self._above[parent]
            self._above[node], self._far_above[node] = near | far, far

    def _score(self, child: int) -> None:
        names, parents = self._start.nodes, self._parents[child]
        gains = self._scorer.gains(tuple(names[p] for p in sorted(parents)), names[child])
        changes = range(len(names)) if len(parents) < self._max_parents else sorted(parents)
        self._gains[child] = gains
        self._ranks[child] = ranks = [round(gain * -_PRECISION) for gain in gains]
        self._order[child] = sorted(changes, key=ranks.__getitem__)
        self._choose_leader(child)

    def _choose_leader(self, child: int) -> None:
        self._leaders.pop(child, None)
        if entry := self._next_allowed(child, 0):
            self._leaders[child] = entry

    def _next_allowed(self, child: int, start: int) -> _Entry | None:
        """The first change to the child's parents, from `start` on, that makes no cycle."""
        order, above = self._order[child], self._above
        for place in range(start, len(order)):
            if (parent := order[place]) != child and not above[parent] >> child & 1:
                return self._ranks[child][parent], parent, child, place
        return None

    def _rank_reversals(self, arrows: Iterable[tuple[int, int]]) -> None:
        for a, b in arrows:
            self._leaders[a, b] = -rounded(self._gains[b][a] + self._gains[a][b]), a, b, _REVERSAL
