"""Bayes ball: separation decided by passing a ball from node to node.

Shachter (1998), "Bayes-Ball: the rational pastime". `Graph.reachable` gives the same nodes
without the steps.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from pgm_core.arguments import Names
from pgm_core.graphs.adjacency import Adjacency, Edge
from pgm_core.graphs.separation import with_selection


def bayes_ball(graph: Adjacency, xs: Names, given: Names = ()) -> Iterator[tuple[Edge, ...]]:
    """Each round of passes, as (sender, receiver). No pass is made twice.

    The unobserved nodes that never get the ball are those separated from `xs` by `given`.

    >>> from pgm_core import DAG
    >>> for passes in bayes_ball(DAG.parse("a>c b>c c>d"), "a", given="d"):
    ...     print(*(f"{sender} to {receiver}" for sender, receiver in passes), sep=", ")
    a to c
    c to d
    d to c
    c to a, c to b
    """
    starts, observed = with_selection(graph, xs, given)

    def is_parent(other: str, node: str) -> bool:
        return graph.directed and graph.has_edge(other, node)

    arrivals: Counter[tuple[str, bool]] = Counter()

    def is_news(sender: str, node: str) -> bool:
        """Two balls from parents, or two from others, use up every pass that a third could make."""
        kind = node, is_parent(sender, node)
        arrivals[kind] += 1
        return arrivals[kind] <= 2

    def receivers(sender: str, node: str) -> list[str]:
        around = graph.neighbours(node)
        if node in observed:
            return [it for it in around if is_parent(it, node) and is_parent(sender, node)]
        if is_parent(sender, node):
            return [it for it in around if not is_parent(it, node)]
        return [it for it in around if it != sender]

    passes = tuple((node, other) for node in starts for other in graph.neighbours(node))
    made = set(passes)
    while passes:
        yield passes
        news = [it for it in passes if is_news(*it)]
        onward = ((node, other) for sender, node in news for other in receivers(sender, node))
        passes = tuple(it for it in dict.fromkeys(onward) if it not in made)
        made.update(passes)
