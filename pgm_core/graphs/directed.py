"""Arrows without cycles: parents, ancestors and topological order."""

from __future__ import annotations

from heapq import heappop, heappush

from pgm_core.arguments import Names
from pgm_core.errors import CycleError
from pgm_core.graphs.adjacency import Adjacency


class DirectedAdjacency(Adjacency):
    """The family relations among the nodes of a `DAG`."""

    __slots__ = ("_children", "_order", "_parents")
    directed = True

    def parents(self, node: str) -> tuple[str, ...]:
        """The nodes with an arrow into `node`."""
        return self._parents[self._known(node)]

    def children(self, node: str) -> tuple[str, ...]:
        """The nodes that `node` points at."""
        return self._children[self._known(node)]

    def ancestors(self, nodes: Names) -> tuple[str, ...]:
        """The nodes with a directed path to one of `nodes`. No node is its own ancestor.

        >>> from pgm_core import DAG
        >>> DAG.parse("a>b>c>d").ancestors("c")
        ('a', 'b')
        """
        return self._reach(nodes, self._parents.__getitem__)

    def descendants(self, nodes: Names) -> tuple[str, ...]:
        """The nodes with a directed path from one of `nodes`. No node is its own descendant."""
        return self._reach(nodes, self._children.__getitem__)

    def non_descendants(self, node: str) -> tuple[str, ...]:
        """The other nodes, less those that `node` leads to. Its parents are among them."""
        below = {node, *self.descendants(node)}
        return tuple(other for other in self._nodes if other not in below)

    def topological_order(self) -> tuple[str, ...]:
        """The nodes with parents before children, and otherwise in the graph's order.

        >>> from pgm_core import DAG
        >>> DAG.parse("c<b<a d").topological_order()
        ('a', 'b', 'c', 'd')
        """
        return self._order

    def co_parents(self, node: str) -> tuple[str, ...]:
        """The other parents of the children of `node`."""
        parents = (parent for child in self.children(node) for parent in self._parents[child])
        return self.in_order(parent for parent in parents if parent != node)

    def _local_markov_sets(self, node: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
        return self.parents(node), self.non_descendants(node)

    def _finish(self) -> None:
        self._children = self._adjacency(self._edges)
        self._parents = self._adjacency((child, parent) for parent, child in self._edges)
        self._order = self._sort()

    def _sort(self) -> tuple[str, ...]:
        """Place each node once its parents are placed (Kahn 1962)."""
        waiting = {node: len(parents) for node, parents in self._parents.items()}
        ready = [self._rank[node] for node, count in waiting.items() if not count]
        order = []
        while ready:
            node = self._nodes[heappop(ready)]
            order.append(node)
            del waiting[node]
            for child in self._children[node]:
                waiting[child] -= 1
                if not waiting[child]:
                    heappush(ready, self._rank[child])
        if waiting:
            raise CycleError(self._cycle_among(waiting))
        return tuple(order)

    def _cycle_among(self, stuck: dict[str, int]) -> list[str]:
        """Every stuck node has a stuck parent, so walking up must come round."""
        walked: dict[str, int] = {}
        node = next(iter(stuck))
        while node not in walked:
            walked[node] = len(walked)
            node = next(parent for parent in self._parents[node] if parent in stuck)
        return [node, *reversed(list(walked)[walked[node] + 1 :])]
