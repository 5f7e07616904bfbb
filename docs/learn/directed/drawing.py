"""The demo in which the reader draws arrows, and sees what they cost in parameters."""

from collections.abc import Iterable, Sequence
from itertools import combinations, pairwise, permutations, product
from typing import Annotated

from pgm_core import DAG, CycleError
from site_plugins.kit import (
    Edges,
    Label,
    Nodes,
    Rectangle,
    View,
    button,
    column,
    diagram,
    formula,
    hide,
    named,
    note,
    plural,
    row,
    scene,
    sentence,
    settle,
    toolbar,
    widget,
)

from ..common.arrows import Arrow, Arrows, Digraph, toggled
from ..common.formulas import conditional
from ..common.parameter_counts import parameters, parameters_by_node

SQUARE = {"a": (0, 0), "b": (1.6, 0), "c": (1.6, 1.6), "d": (0, 1.6)}
POSSIBLE = tuple(permutations(SQUARE, 2))
CHAIN = tuple(pairwise(SQUARE))
EVERY_ARROW = tuple(combinations(SQUARE, 2))


@widget
def arrows_and_parameters(
    arrows: Annotated[Arrows, Edges("Arrows", *POSSIBLE)] = CHAIN,
    ends: Annotated[
        tuple[str, ...], Nodes("Ends of an arrow", *SQUARE, ordered=True, resets=["refused"])
    ] = (),
    refused: Annotated[Arrows, Edges("Refused", *POSSIBLE)] = (),
) -> View:
    """Each parent doubles the size of its child's CPT.

    Select one node and then another to draw an arrow from first to second, or to rub it out.
    """
    if len(ends) > 1:
        arrows, ends = toggled(arrows, ends[0], ends[1]), ()
    graph, cycle = without_cycles([*arrows, *refused])
    settle(arrows=graph.edges, ends=ends, refused=cycle[:1])
    hide("arrows", "refused")

    picture = diagram(
        Digraph(graph.nodes, graph.edges + cycle[:1]),
        SQUARE,
        toggles="ends",
        tones=dict.fromkeys(ends, "blue"),
        edge_tones=dict.fromkeys(cycle, "red"),
        dashed=cycle[:1],
    )
    terms = [named(conditional(node, graph.parents(node)), node) for node in graph.nodes]
    presets = {"No arrows": (), "Chain": CHAIN, "Every arrow": EVERY_ARROW}
    return column(
        toolbar([button(name, arrows=to, ends=(), refused=()) for name, to in presets.items()]),
        row(column(picture), column(cpt_rows(graph))),
        note(
            "Each block is one parameter: the chance of a 1, for one joint state of the parents. "
            "Dotted blocks are those that the missing arrows save."
        ),
        formula("$p(a, b, c, d) =$", *terms),
        verdict(graph, ends, cycle),
    )


def cpt_rows(graph: DAG) -> View:
    """A block for each row of each CPT, which holds one free parameter."""
    marks: list[Label | Rectangle] = []
    for line, node in enumerate(graph.nodes):
        parents, top = graph.parents(node), 1.75 * line
        marks.append(Label((0, top + 0.35), conditional(node, parents), side="right", name=node))
        marks += [
            Rectangle(
                (0.1 + 1.2 * i, top + 0.75),
                (1.1, 0.8),
                rounded=0.12,
                text="".join(states),
                name=[node, f"{node} row {i}"],
            )
            for i, states in enumerate(product("01", repeat=len(parents)))
        ]
        marks += [
            Rectangle(
                (0.1 + 1.2 * i, top + 0.75), (1.1, 0.8), tone="grey", fill=0, outline="dotted"
            )
            for i in range(2 ** len(parents), 2 ** graph.topological_order().index(node))
        ]
    counts = ", ".join(f"{n} for {node}" for node, n in parameters_by_node(graph, 2).items())
    return scene(marks, x=(0, 9.7), y=(6.9, 0), height=230, description=f"Parameters: {counts}.")


def without_cycles(arrows: Iterable[Arrow]) -> tuple[DAG, Arrows]:
    """The graph of the arrows that fit, and a cycle that starts with one that does not."""
    graph = DAG(nodes=SQUARE)
    cycle: Arrows = ()
    for tail, head in arrows:
        try:
            graph = graph.with_edges(add=[(tail, head)])
        except CycleError as error:
            start = error.cycle.index(tail)
            cycle = tuple(pairwise(error.cycle[start:] + error.cycle[: start + 1]))
    return graph, cycle


def verdict(graph: DAG, ends: Sequence[str], cycle: Arrows) -> View:
    if cycle:
        tail, head = cycle[0]
        words = (
            "The arrow #1 → #2 is **refused**. It would close the cycle #3, in which every "
            "variable waits for another to be decided first."
        )
        route = " → ".join([tail, *(end for _, end in cycle)])
        return sentence(words, tail, head, route, tone="red")
    if ends:
        return sentence("Now select the node at which the arrow from #1 ends.", ends[0])
    full, missing = binary_cost(EVERY_ARROW), len(EVERY_ARROW) - len(graph.edges)
    if not missing:
        words = "Every pair is joined, so nothing is assumed and nothing saved: **#1 parameters**."
    elif not graph.edges:
        words = "With no arrows the variables are independent, and need only **#1 parameters**."
    else:
        words = "With #2 unjoined, the model needs **#1 parameters**. The full table needs #3."
    return sentence(words, parameters(graph, 2), plural(missing, "pair"), full, tone="blue")


def binary_cost(arrows: Iterable[Arrow]) -> int:
    return parameters(DAG(arrows, SQUARE), 2)
