"""Two graphs that the other kind cannot match: the loop of four, and the collider."""

from typing import Annotated, Any

from pgm_core import DAG, CycleError, Graph, UndirectedGraph
from site_plugins.kit import (
    Edges,
    View,
    column,
    diagram,
    listed,
    panel,
    row,
    sentence,
    widget,
)
from site_plugins.kit.views.working.separation import INDEPENDENT, written

from ..common.arrows import Digraph
from .arrows import Pairs, Reversals, reversing
from .ledger import compared, ledger

VEE = {"a": (0, 0), "b": (1.5, 0), "c": (0.75, 1.3)}
COLLIDER = DAG.parse("a>c b>c", [*"abc"], VEE)
DIAMOND = ((0, 1), (1, 0), (2, 1), (1, 2))
STUDENTS = UndirectedGraph.parse("A-B-C-D-A", positions=dict(zip("ABCD", DIAMOND, strict=True)))


@widget
def orient_the_loop(turned: Annotated[Pairs, Reversals("Reversed arrows")] = ()) -> View:
    """Can four arrows say just what the loop says?

    Select ⇄ on an arrow to turn it round. A cycle or an immorality is drawn heavy and red.
    """
    arrows = reversing(STUDENTS.edges, turned)
    try:
        dag = DAG(arrows, STUDENTS.nodes)
    except CycleError:
        faults = list(arrows)
        theirs: dict[str, Any] = {}
        yours: dict[str, Any] = {}
        words = "These arrows run in a **cycle**, so they are no Bayesian network. Turn one round."
        result = [sentence(words, tone="red")]
    else:
        faults = [(end, v.child) for v in dag.immoralities() for end in (v.left, v.right)]
        theirs, yours = disagreement(STUDENTS, dag)
        result = [mismatch_verdict(STUDENTS, dag), ledger(STUDENTS, dag)]
    attempt = diagram(
        Digraph(STUDENTS.nodes, arrows),
        STUDENTS.positions,
        edge_toggles="turned",
        edge_tones=dict.fromkeys(faults, "red"),
        **yours,
    )
    target = diagram(STUDENTS, STUDENTS.positions, **theirs)
    return column(row(panel("The loop", target), panel("Your arrows", attempt)), result)


@widget
def match_the_collider(
    lines: Annotated[Pairs, Edges("Edges", ("a", "b"), ("a", "c"), ("b", "c"))] = (
        ("a", "c"),
        ("b", "c"),
    ),
) -> View:
    """Can an undirected graph say just what a collider says?

    Add and remove edges with their buttons.
    """
    attempt = UndirectedGraph(lines, COLLIDER.nodes)
    theirs, yours = disagreement(COLLIDER, attempt)
    return column(
        row(
            panel("The collider", diagram(COLLIDER, VEE, **theirs)),
            panel("Your graph", diagram(attempt, VEE, edge_toggles="lines", **yours)),
        ),
        mismatch_verdict(COLLIDER, attempt),
        ledger(COLLIDER, attempt),
    )


def disagreement(target: Graph, attempt: Graph) -> list[dict[str, Any]]:
    """How to draw, on each graph, an independence that only one of them claims."""
    _, lost, invented = compared(target, attempt)
    xs, ys, given = (invented or lost)[0]

    def drawing(graph: Graph) -> dict[str, Any]:
        if path := graph.active_path(xs, ys, given):
            return {"observed": given, "path": path}
        blockers = (graph.explain_path(it, given).blocker for it in graph.paths(xs, ys))
        return {
            "observed": given,
            "crossed": [it.node for it in blockers if it],
            "tones": dict.fromkeys(xs + ys, INDEPENDENT),
        }

    return [drawing(target), drawing(attempt)]


def mismatch_verdict(target: Graph, attempt: Graph) -> View:
    """How an attempt falls short of its target. Both puzzles are such that it always does."""
    _, lost, invented = compared(target, attempt)
    if not invented:
        words = "**No match.** This graph invents nothing, but it loses #1. Its path #2 is active."
        path = attempt.active_path(*lost[0]) or ()
        return sentence(words, listed(map(str, lost)), written(attempt, path), tone="orange")
    words = "**No match.** This graph invents #1. In the original, the path #2 is active."
    path = target.active_path(*invented[0]) or ()
    return sentence(words, str(invented[0]), written(target, path), tone="red")


def matches(target: Graph, kind: type[Graph]) -> list[bool]:
    """For every graph of this kind on the target's nodes, whether it says just the same."""
    return [graph.markov_equivalent(target) for graph in kind.every(target.nodes)]
