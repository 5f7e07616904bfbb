"""The independences that a graph implies, and how those of two graphs differ.

Lauritzen (1996), *Graphical Models*, section 3.2.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations
from math import comb
from typing import NamedTuple

from pgm_core.errors import QueryError, TooLarge
from pgm_core.graphs.adjacency import Adjacency
from pgm_core.graphs.separation import active_path, reachable


class Independence(NamedTuple):
    """The statement xs ⊥ ys | given. Test one with `graph.separated(*statement)`.

    >>> print(Independence(("a",), ("c",), ("b", "d")))
    a ⊥ c | b, d
    """

    xs: tuple[str, ...]
    ys: tuple[str, ...]
    given: tuple[str, ...] = ()

    def __str__(self) -> str:
        statement = f"{', '.join(self.xs)} ⊥ {', '.join(self.ys)}"
        return f"{statement} | {', '.join(self.given)}" if self.given else statement


class Comparison(NamedTuple):
    """How another graph's independences differ from those of an original.

    Both imply the `kept` ones, only the original the `lost`, and only the other the `invented`.
    """

    kept: tuple[Independence, ...]
    lost: tuple[Independence, ...]
    invented: tuple[Independence, ...]

    @property
    def same(self) -> bool:
        """Whether nothing is lost and nothing invented."""
        return not self.lost and not self.invented


def local(graph: Adjacency) -> Iterator[Independence]:
    """The local Markov property: given its parents or neighbours, each node ⊥ the others."""
    for node in graph.nodes:
        given, others = graph._local_markov_sets(node)
        if rest := graph.in_order(set(others).difference(given)):
            yield Independence((node,), rest, given)


def pairwise(graph: Adjacency) -> Iterator[Independence]:
    """The pairwise Markov property. In a DAG, a node's `others` are its non-descendants."""
    for node in graph.nodes:
        _, others = graph._local_markov_sets(node)
        for other in others:
            mirrored = not graph.directed and graph.in_order((node, other))[0] == other
            if not mirrored and not graph.adjacent(node, other):
                yield Independence((node,), (other,), tuple(n for n in others if n != other))


def despite_selection(graph: Adjacency, found: Iterator[Independence]) -> Iterator[Independence]:
    """Conditioning on a selected node can undo a statement that the edges alone imply."""
    return (it for it in found if not graph.roles.selected or active_path(graph, *it) is None)


def implied(graph: Adjacency, max_given: int | None, limit: int) -> tuple[Independence, ...]:
    """Every a ⊥ b | given. One search from `a` settles it for all choices of `b`."""
    nodes = graph.in_order(set(graph.nodes).difference(graph.roles.selected))
    sizes = range(len(nodes) - 1)[: None if max_given is None else max(max_given + 1, 0)]
    ways = (
        2 ** len(sizes) // 2 if max_given is None else sum(comb(len(nodes) - 2, k) for k in sizes)
    )
    if (needed := comb(len(nodes), 2) * ways) > limit:
        raise TooLarge(needed, limit, "separation tests (a small max_given needs fewer)")
    found = []
    for size in sizes:
        for given in combinations(nodes, size):
            free = [node for node in nodes if node not in given]
            for i, a in enumerate(free):
                if others := [b for b in free[i + 1 :] if not graph.adjacent(a, b)]:
                    joined = set(reachable(graph, a, given))
                    found += [Independence((a,), (b,), given) for b in others if b not in joined]
    return tuple(found)


def compare(original: Adjacency, other: Adjacency, max_given: int | None, limit: int) -> Comparison:
    """Sort the statements of both graphs into three lists."""
    require_same_nodes(original, other)
    before = dict.fromkeys(implied(original, max_given, limit))
    reordered = type(other)(other.edges, original.nodes)._inherit(other.roles)
    after = dict.fromkeys(implied(reordered, max_given, limit))
    return Comparison(
        kept=tuple(statement for statement in before if statement in after),
        lost=tuple(statement for statement in before if statement not in after),
        invented=tuple(statement for statement in after if statement not in before),
    )


def require_same_nodes(one: Adjacency, other: Adjacency) -> None:
    """Graphs can be compared only if they speak of the same variables."""
    if odd := sorted(set(one.nodes) ^ set(other.nodes)):
        raise QueryError(f"The graphs must have the same nodes, but only one has {odd[0]!r}.")
