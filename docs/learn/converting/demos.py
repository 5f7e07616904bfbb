"""Demos for the lesson on converting between directed and undirected graphs."""

from itertools import permutations
from typing import Annotated

from pgm_core import DAG, UndirectedGraph
from site_plugins.kit import (
    Choice,
    Edges,
    Nodes,
    Toggle,
    Tone,
    View,
    button,
    column,
    diagram,
    listed,
    note,
    panel,
    plural,
    rich,
    row,
    sentence,
    settle,
    toolbar,
    widget,
)
from site_plugins.kit.views.working.separation import ACTIVE, INDEPENDENT

from ..common.parameter_counts import parameters as parameters
from .arrows import Names, Pairs
from .exam import WORKED as WORKED
from .imaps import GARDEN as GARDEN
from .ledger import compared, ledger
from .puzzles import COLLIDER, DIAMOND
from .puzzles import STUDENTS as STUDENTS
from .puzzles import matches as matches

HIDDEN, VISIBLE = ("h1", "h2", "h3"), ("v1", "v2", "v3")
DIRECTED = {
    "families": DAG.parse(
        "a>c b>c c>e d>e",
        [*"abcde"],
        {"a": (0, 0), "b": (1.4, 0), "c": (0.7, 1.1), "d": (2.1, 1.1), "e": (1.4, 2.2)},
    ),
    "chain": DAG.chain("abc"),
    "collider": COLLIDER,
    "layers": DAG(
        [(h, v) for h in HIDDEN for v in VISIBLE],
        HIDDEN + VISIBLE,
        {n: (x, 1.4 * y) for y, layer in enumerate((HIDDEN, VISIBLE)) for x, n in enumerate(layer)},
    ),
}
SPACING = 88
LOOP = UndirectedGraph.parse("a-b-c-d-a", positions=dict(zip("abcd", DIAMOND, strict=True)))
CHORDED = LOOP.with_edges(add=[("a", "c")])


@widget
def moralization(
    graph: Annotated[
        str,
        Choice(
            "Graph",
            {
                "families": "Two families",
                "chain": "Chain",
                "collider": "Collider",
                "layers": "Two layers",
            },
            resets=("child",),
            sets={"layers": {"child": "v2"}},
        ),
    ] = "families",
    marry: Annotated[bool, Toggle("Join the parents")] = True,
    child: Annotated[str, Choice("Show the CPT of")] = "c",
) -> View:
    """From directed to undirected: every CPT needs a clique.

    Select a node in the directed graph to observe it, and watch news pass between its parents.
    """
    dag = DIRECTED[graph]
    child = child if child in dag.nodes else ""
    settle(child=child)
    lines, new = (dag.moralize(), dag.moral_edges()) if marry else (dag.skeleton(), ())
    family = (*dag.parents(child), child) if child else ()
    tones: dict[str, Tone] = dict.fromkeys(family, "blue")
    # News from one parent reaches another through the observed child.
    ends = family[:2] if len(family) > 2 else ()
    through = [{(ends[0], child): ""}, {(child, ends[1]): ""}] if ends else []
    across = [{ends: ""}] if ends and marry else through[:1]
    before = diagram(
        dag,
        dag.positions,
        spacing=SPACING,
        toggles="child",
        observed=family[-1:],
        tones=tones,
        tokens=through,
        token_tones={it: ACTIVE for dots in through for it in dots},
    )
    after = diagram(
        lines,
        dag.positions,
        spacing=SPACING,
        observed=family[-1:],
        dashed=new,
        tones=tones,
        edge_tones=dict.fromkeys(new, "orange"),
        crossed=[child] if ends and not marry else (),
        tokens=across,
        token_tones={it: ACTIVE if marry else INDEPENDENT for dots in across for it in dots},
    )
    return column(
        row(panel("Directed", before), panel("Undirected", after)),
        conversion_verdict(dag, lines, family),
        ledger(dag, lines),
    )


def conversion_verdict(dag: DAG, lines: UndirectedGraph, family: Names) -> View:
    """What dropping the arrowheads has cost, and whether the CPT of one family still fits."""
    if len(family) > 1:
        fits = "and they form" if lines.is_clique(family) else "but they do **not** form"
        table = rich(f"The CPT of #1 mentions #2, {fits} a clique.", family[-1], listed(family))
    else:
        table = rich("The CPT of #1 mentions #1 alone." if family else "", *family)

    _, lost, invented = compared(dag, lines)
    new = plural(len(dag.moral_edges()), "new edge")
    if invented:
        words = "The undirected graph **invents** #1, which the arrows never promised. #2"
        return sentence(words, str(invented[0]), table, tone="red")
    if lost:
        words = "Moralizing adds **#1**, dashed. It loses #2 and invents none. #3"
        return sentence(words, new, plural(len(lost), "independence"), table, tone="orange")
    words = "No node has two parents, so there are **#1** and nothing is lost. #2"
    return sentence(words, new, table, tone="green")


@widget
def triangulate_and_orient(
    chord: Annotated[Pairs, Edges("Chord", ("a", "c"))] = (),
    order: Annotated[Names, Nodes("Order", *"abcd", ordered=True)] = ("a", "b", "c", "d"),
) -> View:
    """From undirected to directed: each edge points from the earlier node to the later.

    Add the chord with its + button. To choose an order, clear it and select the nodes in turn.
    """
    lines = LOOP.with_edges(add=chord)
    dag = lines.subgraph(order).orient(order)
    clashes = dag.immoralities()
    places = dict.fromkeys(lines.nodes, "?")
    places.update(zip(order, ("1st", "2nd", "3rd", "4th"), strict=False))
    before = diagram(
        lines, LOOP.positions, toggles="order", edge_toggles="chord", dashed=chord, notes=places
    )
    after = diagram(
        DAG(dag.edges, lines.nodes),
        LOOP.positions,
        notes=places,
        faded=[node for node in lines.nodes if node not in order],
        edge_tones={(end, v.child): "red" for v in clashes for end in (v.left, v.right)},
    )

    if clashes:
        left, child, right = clashes[0]
        words = "This order is **not safe**: #3 gets the parents #1 and #2, which no edge joins."
        words += "" if chord else " Without a chord, every order has such a fault."
        verdict = sentence(words, left, right, child, tone="red")
    elif len(order) < len(lines.nodes):
        words = "Select the node that comes #1. Each node's earlier neighbours become its parents."
        verdict = sentence(words, "next" if order else "first", tone="grey")
    else:
        words = "The order #1 is **safe**: each node's earlier neighbours form a clique."
        verdict = sentence(words, order, tone="green")
    return column(
        toolbar(button("Clear the order", order=())),
        row(panel("Undirected", before), panel("Directed", after)),
        verdict,
        (note("Compared with the original loop:"), ledger(LOOP, dag))
        if len(order) == len(lines.nodes)
        else None,
    )


def unsafe_orders(graph: UndirectedGraph) -> int:
    return sum(not graph.is_safe_order(order) for order in permutations(graph.nodes))
