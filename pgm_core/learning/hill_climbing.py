"""Searching for a graph: change the one arrow that raises BIC most, until none does.

Heckerman, Geiger and Chickering (1995), "Learning Bayesian networks: the combination of
knowledge and statistical data".
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from pgm_core.arguments import require, whole_number
from pgm_core.data.dataset import Dataset
from pgm_core.graphs.adjacency import Edge
from pgm_core.graphs.classes import DAG
from pgm_core.learning.moves import Move, Search, rounded
from pgm_core.learning.scores import Score, Scorer
from pgm_core.progress import counted


def climb(search: Search) -> Iterator[Move]:
    """Make the best move, for as long as it gains anything."""
    for _ in counted(count(), "hill climbing"):
        best = next(search.moves(), None)
        if best is None or rounded(best.gain) <= 0:
            return
        search.make(best)
        yield best


def tabu_search(search: Search, patience: int) -> list[Edge]:
    """Go on from a local optimum, but leave the pairs just changed alone.

    It gives up after `patience` moves that find nothing better, and returns the best arrows.
    """
    best, ahead_of_best = search.edges, 0.0
    tabu: deque[set[str]] = deque(maxlen=patience)
    failures = 0
    for _ in counted(count(), "tabu search"):
        allowed = (
            move
            for move in search.moves()
            if {move.parent, move.child} not in tabu or rounded(ahead_of_best + move.gain) > 0
        )
        if failures == patience or (move := next(allowed, None)) is None:
            break
        search.make(move)
        tabu.append({move.parent, move.child})
        ahead_of_best, failures = ahead_of_best + move.gain, failures + 1
        if rounded(ahead_of_best) > 0:
            best, ahead_of_best, failures = search.edges, 0.0, 0
    return best


class ClimbStep(NamedTuple):
    """A `graph`, the `move` that led to it (None at first), and its own `options`, best first."""

    graph: DAG
    score: Score
    move: Move | None
    options: tuple[Move, ...]


def hill_climb_steps(
    data: Dataset, start: DAG | None = None, max_parents: int | None = None
) -> Iterator[ClimbStep]:
    """Each graph on the way up from `start`, which by default has no arrows.

    >>> data = Dataset([{"a": "0", "b": "0"}, {"a": "1", "b": "1"}] * 10)
    >>> [(str(step.graph), round(step.score.bic, 2)) for step in hill_climb_steps(data)]
    [('a b', -30.72), ('a>b', -18.36)]
    """
    graph, scorer, search = _begin(data, start, max_parents)
    yield ClimbStep(graph, scorer.score(graph.scopes()), None, tuple(search.moves()))
    for move in climb(search):
        graph = move.apply(graph)
        yield ClimbStep(graph, scorer.score(graph.scopes()), move, tuple(search.moves()))


def hill_climb(
    data: Dataset, start: DAG | None = None, max_parents: int | None = None, *, patience: int = 10
) -> DAG:
    """A graph that no change to one arrow improves. A better one may lie further off.

    From the last of `hill_climb_steps`, it tries up to `patience` level or downhill moves in a
    row, and keeps the best graph that it meets.

    >>> rows = ["000", "001", "110", "111"] * 10
    >>> print(hill_climb(Dataset(dict(zip("abc", row)) for row in rows)))
    a>b c
    """
    patience = whole_number(patience, "patience")
    graph, _, search = _begin(data, start, max_parents)
    deque(climb(search), maxlen=0)
    return DAG(tabu_search(search, patience), graph.nodes, graph.positions)


def _begin(data: Dataset, start: DAG | None, max_parents: int | None) -> tuple[DAG, Scorer, Search]:
    start = DAG() if start is None else start
    require(data, Dataset)
    require(start, DAG)
    graph = DAG(start.edges, data.variables, start.positions)
    most = len(graph.nodes) if max_parents is None else whole_number(max_parents, "max_parents")
    scorer = Scorer(data, graph.nodes)
    return graph, scorer, Search(scorer, graph, most)
