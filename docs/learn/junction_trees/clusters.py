"""The demo in which an elimination order grows a tree of clusters."""

from typing import Annotated

from pgm_core import DAG, UndirectedGraph, elimination_plan
from site_plugins.kit import (
    Nodes,
    Tone,
    View,
    button,
    column,
    diagram,
    listed,
    panel,
    row,
    sentence,
    toolbar,
    widget,
)
from site_plugins.kit.views.working.elimination import FILL, NEW_TABLE

Names = tuple[str, ...]

LADDER = UndirectedGraph.parse("a-b a-c b-d c-d c-e d-f e-f", nodes=[*"abcdef"])
RUNGS = {node: (1.3 * (i % 2), i // 2) for i, node in enumerate(LADDER.nodes)}


@widget
def order_to_tree(
    order: Annotated[Names, Nodes("Eliminate", *LADDER.nodes, ordered=True)] = ("a", "b", "c"),
) -> View:
    """Each step of an elimination makes a cluster, and sends its result to a later one.

    Select a node to eliminate it, and again to put it back.
    """
    plan = elimination_plan(LADDER, order=order)
    steps = plan.removals[: len(order)]
    clusters = {step.node: "".join(sorted((step.node, *step.neighbours))) for step in steps}
    # A step's result waits until the first of its variables is eliminated.
    sends = {
        (step.node, taker): "".join(step.neighbours)
        for step in steps
        if (taker := next((x for x in order if x in step.neighbours), None))
    }
    inside = [x for x, own in clusters.items() if any({*own} < {*it} for it in clusters.values())]
    fill = [edge for step in steps for edge in step.fill]
    tones: dict[str, Tone] = dict.fromkeys(clusters[order[-1]] if order else (), NEW_TABLE)
    graph = diagram(
        LADDER.with_edges(add=fill),
        RUNGS,
        spacing=92,
        toggles="order",
        tones=tones,
        dashed=fill,
        edge_tones=dict.fromkeys(fill, FILL),
        faded=order[:-1],
    )
    tree = diagram(
        DAG(sends, LADDER.nodes),
        RUNGS,
        spacing=92,
        labels=dict.fromkeys(LADDER.nodes, "") | clusters,
        tones={x: NEW_TABLE if x == order[-1] else "grey" for x in order if x not in inside},
        edge_notes=sends,
        faded=[x for x in LADDER.nodes if x not in order],
    )
    finished = len(order) == len(LADDER.nodes)
    moves = toolbar(
        button("Try another order", key="next", order=())
        if finished
        else button("Let min-fill pick", key="next", order=plan.order[: len(order) + 1]),
        button("Undo", key="undo", order=order[:-1]),
    )
    if finished:
        words = sentence(
            "The clusters form a tree. Merge each one that is not ringed into a neighbour that "
            "contains it, and the **maximal cliques** are left: #1. The width is #2.",
            listed(own for x, own in clusters.items() if x not in inside),
            plan.width,
            tone="green",
        )
    elif order:
        words = sentence(
            "Eliminating #1 makes the cluster **#2**. Its result is over #3, and goes to whichever "
            "cluster next eliminates one of those.",
            order[-1],
            clusters[order[-1]],
            listed(steps[-1].neighbours),
        )
    else:
        words = sentence("Select any node to begin.", tone="grey")
    return column(row(panel("The graph", graph), panel("Its clusters", tree)), moves, words)
