"""Immoralities, and the edges that remove them.

Lauritzen and Spiegelhalter (1988), "Local computations with probabilities on graphical
structures and their application to expert systems".
"""

from __future__ import annotations

from itertools import combinations
from typing import NamedTuple

from pgm_core.graphs.adjacency import Adjacency, Edge
from pgm_core.graphs.directed import DirectedAdjacency


class Immorality(NamedTuple):
    """A v-structure: `left` and `right` are parents of `child`, with no edge between them."""

    left: str
    child: str
    right: str

    def __str__(self) -> str:
        return f"{self.left} → {self.child} ← {self.right}"


def immoralities(graph: Adjacency) -> tuple[Immorality, ...]:
    """Each pair of non-adjacent parents, with their child. An undirected graph has none."""
    if not isinstance(graph, DirectedAdjacency):
        return ()
    return tuple(
        Immorality(left, child, right)
        for child in graph.nodes
        for left, right in combinations(graph.parents(child), 2)
        if not graph.adjacent(left, right)
    )


def moral_edges(graph: Adjacency) -> tuple[Edge, ...]:
    """One edge marries two parents, however many children they share."""
    return tuple(dict.fromkeys((left, right) for left, _, right in immoralities(graph)))
