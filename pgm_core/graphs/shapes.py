"""Ready-made graphs: regular shapes, random graphs, and every graph on a few nodes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import combinations, pairwise, product
from math import cos, sin, tau
from typing import Self

from pgm_core.errors import CycleError, ModelError, TooLarge
from pgm_core.graphs.adjacency import Adjacency

NodeSpec = int | Iterable[str]


class Shapes(Adjacency):
    """Constructors for both kinds of graph.

    `nodes` is a sequence of names ("abc" is three), or a count n that stands for "1" to "n".
    Arrows point from earlier nodes to later ones. Positions put neighbours about a unit apart.
    """

    __slots__ = ()

    @classmethod
    def chain(cls, nodes: NodeSpec) -> Self:
        """Each node joined to the next.

        >>> from pgm_core import DAG
        >>> print(DAG.chain(3))
        1>2 2>3
        """
        names = _names(nodes)
        return cls(pairwise(names), names, {name: (x, 0) for x, name in enumerate(names)})

    @classmethod
    def cycle(cls, nodes: NodeSpec) -> Self:
        """A chain, with its first node also joined to its last."""
        names = _names(nodes)
        closing = [(names[0], names[-1])] if len(names) > 2 else []
        return cls([*pairwise(names), *closing], names, _ring(names))

    @classmethod
    def star(cls, nodes: NodeSpec) -> Self:
        """The first node joined to each of the others."""
        names = _names(nodes)
        hub, leaves = names[:1], names[1:]
        return cls(product(hub, leaves), names, dict.fromkeys(hub, (0.0, 0.0)) | _ring(leaves))

    @classmethod
    def complete(cls, nodes: NodeSpec) -> Self:
        """Every two nodes joined."""
        names = _names(nodes)
        return cls(combinations(names, 2), names, _ring(names))

    @classmethod
    def tree(cls, nodes: NodeSpec) -> Self:
        """A binary tree, filled a level at a time."""
        names = _names(nodes)
        width = 2 ** len(names).bit_length() / 2
        positions = {}
        for number, name in enumerate(names, 1):
            level = number.bit_length() - 1
            positions[name] = ((number - 2**level + 0.5) * width / 2**level, level)
        return cls([(names[i // 2], name) for i, name in enumerate(names[1:])], names, positions)

    @classmethod
    def grid(cls, rows: int, columns: int) -> Self:
        """Nodes numbered by rows from "1", each joined to the one on its right and below.

        >>> from pgm_core import UndirectedGraph
        >>> UndirectedGraph.grid(4, 5).markov_blanket("8")
        ('3', '7', '9', '13')
        """
        cells = [(x, y) for y in range(rows) for x in range(columns)]
        name_at = dict(zip(cells, _names(len(cells)), strict=True))
        edges = [
            (name, name_at[beside])
            for (x, y), name in name_at.items()
            for beside in ((x + 1, y), (x, y + 1))
            if beside in name_at
        ]
        return cls(edges, name_at.values(), {name: cell for cell, name in name_at.items()})

    @classmethod
    def random(
        cls, nodes: NodeSpec, edges: int, seed: int | str = 0, *, connected: bool = True
    ) -> Self:
        """A random graph with exactly this many edges; a seed gives the same one everywhere.

        Arrows follow a hidden random order. With one edge fewer than nodes, it is a tree.

        >>> from pgm_core import DAG
        >>> print(DAG.random("abcd", edges=4, seed=1))
        b>a b>d b>c a>c
        """
        from pgm_core.draws import Draws

        names, draws = _names(nodes), Draws(seed)
        size = len(names)
        fewest, most = max(size - 1, 0) if connected else 0, size * (size - 1) // 2
        if not fewest <= edges <= most:
            kind = "A connected graph" if connected else "A graph"
            raise ModelError(f"{kind} on {size} nodes has {fewest} to {most} edges, not {edges}.")
        grown = draws.shuffled(range(size))
        pairs = {frozenset((grown[draws.below(i)], grown[i])) for i in range(1, fewest + 1)}
        while len(pairs) < edges:
            if len(pair := frozenset((draws.below(size), draws.below(size)))) == 2:
                pairs.add(pair)
        order = draws.shuffled(names)
        return cls([(order[i], order[j]) for i, j in sorted(map(sorted, pairs))], names)

    @classmethod
    def every(cls, nodes: NodeSpec, *, limit: int = 100_000) -> Iterator[Self]:
        """Every graph on these nodes. The default limit admits DAGs on up to five.

        >>> from pgm_core import DAG
        >>> sum(1 for _ in DAG.every("abcd"))
        543
        """
        names = _names(nodes)
        needed = (3 if cls.directed else 2) ** (len(names) * (len(names) - 1) // 2)
        if needed > limit:
            raise TooLarge(needed, limit, "candidate graphs")
        options = [
            (None, (a, b), (b, a)) if cls.directed else (None, (a, b))
            for a, b in combinations(names, 2)
        ]

        def acyclic() -> Iterator[Self]:
            for choice in product(*options):
                with suppress(CycleError):
                    yield cls(filter(None, choice), names)

        return acyclic()


def _names(nodes: NodeSpec) -> tuple[str, ...]:
    if isinstance(nodes, int):
        return tuple(str(number) for number in range(1, nodes + 1))
    return tuple(dict.fromkeys(nodes))


def _ring(names: tuple[str, ...]) -> dict[str, tuple[float, float]]:
    """Clockwise from the top; rounded, as the last digits of a sine differ between machines."""
    radius = max(1.0, len(names) / tau)
    angles = {name: tau * i / len(names) for i, name in enumerate(names)}
    return {n: (round(radius * sin(a), 6), round(-radius * cos(a), 6)) for n, a in angles.items()}
