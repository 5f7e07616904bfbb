"""Different DAGs for one distribution: minimal I-maps, and I-equivalent graphs."""

from typing import Annotated

from pgm_core import DAG, CycleError
from site_plugins.kit import (
    Nodes,
    Tone,
    View,
    button,
    column,
    diagram,
    listed,
    panel,
    plural,
    rich,
    row,
    sentence,
    toolbar,
    widget,
)
from site_plugins.kit.views.working.separation import INDEPENDENT

from ..common.arrows import Digraph
from ..common.parameter_counts import parameters
from .arrows import Names, Pairs, Reversals, reversing

GARDEN = DAG.parse(
    "R>G S>G G>F G>W",
    [*"RSGFW"],
    {"R": (0, 0), "S": (2.2, 0), "G": (1.1, 0.75), "F": (0.25, 2), "W": (1.95, 2)},
)


@widget
def imap_from_order(
    order: Annotated[Names, Nodes("Order", *GARDEN.nodes, ordered=True)] = tuple("FWGRS"),
) -> View:
    """Every order gives a correct network, but some give a wasteful one.

    Clear the order, and select the nodes of the true graph in turn. The latest is blue, the
    parents that it needs are shaded, and the earlier nodes that it can do without are purple.
    """
    waiting = [node for node in GARDEN.nodes if node not in order]
    imap = DAG(GARDEN.minimal_imap([*order, *waiting]).subgraph(order).edges, GARDEN.nodes)
    extra = [edge for edge in imap.edges if not GARDEN.adjacent(*edge)]
    parents = imap.parents(order[-1]) if order else ()
    dropped = [node for node in order[:-1] if node not in parents]
    tones: dict[str, Tone] = dict.fromkeys(order[-1:], "blue")
    tones |= dict.fromkeys(dropped, INDEPENDENT)
    step = latest_step(order, parents, dropped)
    truth = diagram(GARDEN, GARDEN.positions, toggles="order", observed=parents, tones=tones)
    built = diagram(
        imap,
        GARDEN.positions,
        faded=waiting,
        dashed=extra,
        edge_tones=dict.fromkeys(extra, "orange"),
    )
    total = rich(
        "This minimal I-map has **#1** and #2 free parameters. The true graph has #3 and #4.",
        *(plural(len(imap.edges), "edge"), parameters(imap, 2)),
        *(len(GARDEN.edges), parameters(GARDEN, 2)),
    )
    return column(
        toolbar(
            button("Clear the order", order=()),
            button("Causes first", order=tuple("RSGFW")),
            button("Effects first", order=tuple("FWGRS")),
        ),
        row(
            panel("The true graph", truth),
            panel(rich("In the order #1", order) if order else "No order yet", built),
        ),
        sentence("#1 #2", step, "" if waiting else total, tone="orange" if extra else "blue"),
    )


def latest_step(order: Names, parents: Names, dropped: list[str]) -> View:
    """Which earlier nodes the latest one needs as parents, and which it can do without."""
    if not order:
        return rich("Select the node that comes first.")
    newest = order[-1]
    if len(order) == 1:
        return rich("#1 comes first, and has no parents.", newest)
    if not dropped:
        return rich("#1 needs every earlier node as a parent.", newest)
    if not parents:
        return rich("#1 is independent of #2, and needs no parent.", newest, listed(dropped))
    words = "#1 needs only #2, given which it is independent of #3."
    return rich(words, newest, listed(parents), listed(dropped))


KITE = DAG.parse(
    "a>b a>c b>d c>d d>e",
    [*"abcde"],
    {"a": (0.9, 0), "b": (0, 0.9), "c": (1.8, 0.9), "d": (0.9, 1.8), "e": (0.9, 3)},
)


@widget
def turn_an_arrow(
    turned: Annotated[Pairs, Reversals("Reversed arrows")] = (("a", "b"),),
) -> View:
    """Which arrows can turn round without changing what the graph says?

    Select ⇄ on an arrow to reverse it. The blue arrows are the compelled ones.
    """
    arrows = reversing(KITE.edges, turned)
    try:
        dag = DAG(arrows, KITE.nodes)
    except CycleError:
        faults = [edge for edge in arrows if "e" not in edge]
        verdict = sentence("These arrows run in a **cycle**. Turn one round.", tone="red")
    else:
        changed = (*dag.differences(KITE).immoralities, *KITE.differences(dag).immoralities)
        faults = [edge for edge in arrows if any(set(edge) <= set(it) for it in changed[:1])]
        if changed:
            _, lost, invented = KITE.compare(dag)
            verdict = sentence(
                "**Not I-equivalent.** Your graph #1 the immorality #2, and only #3 claims #4.",
                "adds" if changed[0] in dag.immoralities() else "breaks",
                str(changed[0]),
                "yours" if invented else "the original",
                str((invented or lost)[0]),
                tone="red",
            )
        else:
            words = "**I-equivalent**: the same skeleton and the same immorality. The class has #1."
            size = plural(len(list(KITE.equivalent_graphs())), "graph")
            verdict = sentence(words, size, tone="green")
    compelled = KITE.essential_graph().arrows
    yours = diagram(
        Digraph(KITE.nodes, arrows),
        KITE.positions,
        edge_toggles="turned",
        edge_tones=dict.fromkeys(faults, "red"),
    )
    original = diagram(KITE, KITE.positions, edge_tones=dict.fromkeys(compelled, "blue"))
    return column(row(panel("The original", original), panel("Your arrows", yours)), verdict)
