"""The PC algorithm: cut edges by tests of independence, then orient those that the tests decide.

Spirtes, Glymour and Scheines (2000), *Causation, Prediction, and Search*, with the rules of
Meek (1995), and the order-independent skeleton of Colombo and Maathuis (2014).
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import combinations, count
from typing import Literal, NamedTuple

from pgm_core.arguments import require, whole_number
from pgm_core.data.dataset import Dataset
from pgm_core.errors import QueryError
from pgm_core.graphs.adjacency import Edge
from pgm_core.graphs.classes import DAG
from pgm_core.graphs.equivalence import EssentialGraph
from pgm_core.learning.g_test import g_test
from pgm_core.learning.parameters import require_complete
from pgm_core.learning.pattern import Nodes, Pattern
from pgm_core.progress import counted

Kind = Literal["keep", "cut", "immorality", "rule 1", "rule 2", "rule 3"]
#: The p-value of a ⊥ b | given.
Test = Callable[[str, str, Nodes], float]
#: The fields of a `PCStep`, but for its graph.
Decision = tuple[Kind, Edge, Nodes, float | None]


def skeleton(graph: Pattern, test: Test, significance: float, most: int) -> Iterator[Decision]:
    """Try to separate each adjacent pair by none of their neighbours, then one, then two…"""
    for size in counted(count(), "the PC algorithm"):
        # The neighbours are fixed for the round, so the order of the tests does not matter.
        near = {node: graph.neighbours(node) for node in graph.nodes}
        if size > most or all(len(own) <= size for own in near.values()):
            return
        for a, b in counted(graph.pairs(), "testing pairs"):
            sides = [n for n in near[a] if n != b], [n for n in near[b] if n != a]
            for given in dict.fromkeys(it for side in sides for it in combinations(side, size)):
                p_value = test(a, b, given)
                if p_value > significance:
                    graph.cut(a, b, given)
                    yield "cut", (a, b), given, p_value
                    break
                yield "keep", (a, b), given, p_value


def immoralities(graph: Pattern) -> Iterator[Decision]:
    """In a – c – b, c is a collider just if a and b were separated without it."""
    for c in graph.nodes:
        for a, b in combinations(graph.neighbours(c), 2):
            if not graph.adjacent(a, b) and c not in graph.separators[a, b]:
                turned = [graph.orient(a, c), graph.orient(b, c)]
                if any(turned):
                    yield "immorality", (a, b), (c,), None


def meek_rule(graph: Pattern, a: str, b: str) -> tuple[Kind, Nodes] | None:
    """The rule that turns a – b into a → b, if any does, with the other nodes that it uses."""
    for c in graph.parents(a):
        if not graph.adjacent(c, b):  # b → a would be a new immorality.
            return "rule 1", (c,)
    for c in graph.parents(b):
        if a in graph.parents(c):  # b → a would close a cycle.
            return "rule 2", (c,)
    beside = [c for c in graph.parents(b) if graph.undirected(a, c)]
    for c, d in combinations(beside, 2):
        if not graph.adjacent(c, d):  # b → a would force the new immorality c → a ← d.
            return "rule 3", (c, d)
    return None


def propagate(graph: Pattern) -> Iterator[Decision]:
    """Apply Meek's rules until none orients anything."""
    changed = True
    while changed:
        changed = False
        for a in graph.nodes:
            for b in graph.neighbours(a):
                rule = graph.undirected(a, b) and meek_rule(graph, a, b)
                if rule and graph.orient(a, b):
                    changed = True
                    yield rule[0], (a, b), rule[1], None


class PCStep(NamedTuple):
    """What the PC algorithm did about a `pair` of nodes, and the `graph` afterwards.

    Attributes:
        kind: `"keep"` or `"cut"` for a test; then `"immorality"`, or Meek's `"rule 1"` to 3.
        pair: The ends of the edge that was tested or oriented, or an immorality's parents.
        others: What the test was given, an immorality's child, or the rule's other nodes.
        p_value: A test's p-value. An oracle's is 0 or 1.
        graph: The arrows so far, and the undirected edges.
    """

    kind: Kind
    pair: Edge
    others: Nodes
    p_value: float | None
    graph: EssentialGraph


def pc_steps(
    source: Dataset | DAG, significance: float = 0.05, max_given: int | None = None
) -> Iterator[PCStep]:
    """Each test, and then each orientation, starting from the complete graph. See `pc`.

    >>> for step in pc_steps(DAG.parse("a>c b>c"), max_given=0):
    ...     print(step.kind, *step.pair)
    keep a c
    cut a b
    keep c b
    immorality a b
    """
    graph = Pattern(_variables(source))
    for decision in _decisions(graph, source, significance, max_given):
        yield PCStep(*decision, graph.essential())


def pc(
    source: Dataset | DAG, significance: float = 0.05, max_given: int | None = None
) -> EssentialGraph:
    """The class of graphs that has the independences of `source`, if there is one.

    Data are asked by `g_test`, and an edge is cut if a p-value exceeds `significance`. A DAG is
    an oracle, which answers by d-separation about its nodes that are not latent or selected. No
    test is given more than `max_given` variables.

    If tests err or a common cause is hidden, the answers may fit no DAG. Of two orientations that
    conflict the first then stands, and none is made that would close a directed cycle.

    >>> found = pc(DAG.parse("z>a a>c b>c c>d"))
    >>> found.arrows, found.lines
    ((('a', 'c'), ('b', 'c'), ('c', 'd')), (('a', 'z'),))
    """
    graph = Pattern(_variables(source))
    deque(_decisions(graph, source, significance, max_given), maxlen=0)
    return graph.essential()


def _decisions(
    graph: Pattern, source: Dataset | DAG, significance: float, max_given: int | None
) -> Iterator[Decision]:
    if not 0 < significance < 1:
        raise QueryError(f"A significance level is between 0 and 1, unlike {significance}.")
    most = len(graph.nodes) if max_given is None else whole_number(max_given, "max_given")
    yield from skeleton(graph, _independence_test(source), significance, most)
    yield from immoralities(graph)
    yield from propagate(graph)


def _independence_test(source: Dataset | DAG) -> Test:
    if isinstance(source, Dataset):
        return lambda a, b, given: g_test(source, a, b, given).p_value
    # One search from `a` answers for every `b`.
    connected = lru_cache(maxsize=4096)(lambda a, given: frozenset(source.reachable(a, given)))
    return lambda a, b, given: float(b not in connected(a, given))


def _variables(source: Dataset | DAG) -> Nodes:
    if isinstance(source, Dataset):
        require_complete(source, source.variables)
        return source.variables
    if not hasattr(source, "graph") and not isinstance(source, DAG):
        raise QueryError(f"Expected a Dataset or a DAG, not a {type(source).__name__}.")
    require(source, DAG)
    unseen = {*source.roles.latent, *source.roles.selected}
    return tuple(node for node in source.nodes if node not in unseen)
