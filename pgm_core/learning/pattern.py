"""The partly directed graph that the PC algorithm changes as it goes."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations

from pgm_core.graphs.adjacency import Edge
from pgm_core.graphs.equivalence import EssentialGraph

Nodes = tuple[str, ...]


class Pattern:
    """It starts complete and undirected. `separators` has the set that cut each missing edge."""

    def __init__(self, nodes: Sequence[str]) -> None:
        self.nodes = tuple(nodes)
        self.separators: dict[Edge, Nodes] = {}
        self._near = {a: dict.fromkeys(b for b in nodes if b != a) for a in nodes}
        self._parents: dict[str, list[str]] = {node: [] for node in nodes}
        self._lines = dict.fromkeys(combinations(sorted(nodes), 2))
        self._essential: EssentialGraph | None = None

    def pairs(self) -> list[Edge]:
        """The ends of each edge, in the order of the nodes."""
        return [(a, b) for a, b in combinations(self.nodes, 2) if b in self._near[a]]

    def neighbours(self, node: str) -> Nodes:
        """The nodes joined to `node` in any way."""
        return tuple(self._near[node])

    def parents(self, node: str) -> Nodes:
        """The nodes with an arrow to `node`."""
        return tuple(self._parents[node])

    def adjacent(self, a: str, b: str) -> bool:
        """Whether any edge joins a and b."""
        return b in self._near[a]

    def undirected(self, a: str, b: str) -> bool:
        """Whether an undirected edge does."""
        return (min(a, b), max(a, b)) in self._lines

    def cut(self, a: str, b: str, separator: Nodes) -> None:
        """Remove an edge, and remember what separated its ends."""
        del self._near[a][b], self._near[b][a], self._lines[min(a, b), max(a, b)]
        self.separators[a, b], self._essential = separator, None

    def orient(self, a: str, b: str) -> bool:
        """Make a → b, unless the edge has a direction or that closes a cycle. Say if it did."""
        if not self.undirected(a, b) or self._is_ancestor(b, a):
            return False
        del self._lines[min(a, b), max(a, b)]
        self._parents[b].append(a)
        self._essential = None
        return True

    def essential(self) -> EssentialGraph:
        """The graph as it stands, in the form of `DAG.essential_graph`."""
        if self._essential is None:
            nodes, arrows = tuple(sorted(self.nodes)), tuple(sorted(self._arrows()))
            self._essential = EssentialGraph(nodes, arrows, tuple(self._lines))
        return self._essential

    def _is_ancestor(self, other: str, node: str) -> bool:
        found, frontier = set[str](), [node]
        while frontier:
            new = [parent for parent in self._parents[frontier.pop()] if parent not in found]
            found.update(new)
            frontier += new
        return other in found

    def _arrows(self) -> list[Edge]:
        return [(parent, node) for node, own in self._parents.items() for parent in own]
