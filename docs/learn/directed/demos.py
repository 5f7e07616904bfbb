"""Demos for the lesson on directed models."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations, pairwise, permutations, product
from typing import Annotated

from pgm_core import DAG, CycleError, Factor
from site_plugins.kit import (
    Choice,
    Edges,
    Label,
    Nodes,
    Rectangle,
    Tone,
    View,
    bars,
    button,
    column,
    diagram,
    fixed,
    formula,
    hide,
    listed,
    named,
    note,
    number,
    plural,
    rich,
    row,
    scene,
    sentence,
    settle,
    table,
    tint,
    toolbar,
    widget,
)
from site_plugins.kit.views.working.separation import INDEPENDENT

from ..common.arrows import Arrow, Arrows, Digraph, toggled
from ..common.binary_cpts import BITS, network_of_bits
from ..common.formulas import conditional, x
from ..common.parameter_counts import parameters, parameters_by_node
from .exam import CAR as CAR
from .exam import car as car
from .exam import car_morning as car_morning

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


STORM = network_of_bits(
    {
        "1": [0.2],
        "12": [0.05, 0.4],
        "13": [0.02, 0.3],
        "24": [0.01, 0.75],
        "35": [0.1, 0.8],
        "256": [0.05, 0.7, 0.6, 0.9],
    }
)
EVENTS = {"1": "storm", "2": "power cut", "3": "flood", "4": "thaw", "5": "no bus", "6": "late"}
TOWN = {
    "1": (0, 0.7),
    "2": (1.1, 0),
    "3": (1.1, 1.4),
    "4": (2.3, -0.5),
    "5": (2.3, 1.4),
    "6": (3.3, 0.7),
}
PARTS = {node: f"x{node}" for node in EVENTS}
SYMBOLS = {node: f"x{index}" for node, index in zip(EVENTS, "₁₂₃₄₅₆", strict=True)}


def story(true: Iterable[str]) -> dict[str, str]:
    """The joint state in which these variables are 1 and the rest 0."""
    return {**dict.fromkeys(STORM.variables, "0"), **dict.fromkeys(true, "1")}


@widget
def tables_on_a_graph(
    true: Annotated[tuple[str, ...], Nodes("What happened", *EVENTS.values())] = (
        "storm",
        "power cut",
        "late",
    ),
    node: Annotated[str, Choice("Show the table of", *EVENTS)] = "6",
) -> View:
    """A joint state picks one entry from each CPT.

    Choose what happened. Select a node to see its CPT, and the entry that is picked.
    """
    state = story(name for name, event in EVENTS.items() if event in true)
    parents, own = STORM.graph.parents(node), STORM.tables[node]
    picture = diagram(
        STORM.graph,
        TOWN,
        toggles="node",
        tones={node: "blue"},
        edge_tones={(parent, node): "blue" for parent in parents},
        labels={name: f"{SYMBOLS[name]} = {state[name]}" for name in state},
        notes=EVENTS,
        names=PARTS,
    )
    size = note(
        "This table has #1 cells, #2 of them free. All six have #3 cells, #4 of them free. "
        "The joint table has #5 cells.",
        len(own),
        parameters_by_node(STORM.graph, 2)[node],
        STORM.cells,
        STORM.free_parameters,
        STORM.joint_cells,
    )
    entries = {name: named(entry(each, state), PARTS[name]) for name, each in STORM.tables.items()}
    entries[node] = tint(entries[node], "blue")
    terms = [part for each in entries.values() for part in (rich(r"$\times$"), each)][1:]
    chance = number(STORM.weight(state))
    return column(
        row(picture, column(conditional_table(own, state), size)),
        formula(*terms, rich("$= #1$", chance)),
        sentence(
            "Six entries multiply to give this morning a probability of **#1**. The table of #2 "
            "supplies #3.",
            chance,
            tint(x(node), "blue"),
            fixed(own[state], 2),
            tone="blue",
        ),
    )


def term(factor: Factor) -> View:
    *parents, child = map(x, factor.variables)
    return conditional(child, parents)


def entry(factor: Factor, state: dict[str, str]) -> View:
    return rich(r"$\underbrace{#1}_{#2}$", fixed(factor[state], 2), term(factor))


def conditional_table(factor: Factor, state: dict[str, str]) -> View:
    """A row for each joint state of the parents, with the entry for `state` marked."""
    *parents, child = factor.variables
    picked = factor.index(state)
    cells = [
        tint(fixed(value, 2), "blue") if i == picked else fixed(value, 2)
        for i, value in enumerate(factor.values)
    ]
    given = [states[:-1] for states, _ in factor.rows()]
    return table(
        [*map(x, parents), *(rich("$#1 = #2$", x(child), value) for value in BITS)],
        [[*given[i], *cells[i : i + 2]] for i in range(0, len(cells), 2)],
        title=term(factor),
        tones={picked // 2: "blue"},
        numeric=[len(parents), len(parents) + 1],
    )


@widget
def parents_screen_off(node: Annotated[str, Choice("Node", *EVENTS)] = "5") -> View:
    """Given its parents, a node is independent of its other non-descendants.

    Select a node. You know that its shaded parents happened. Does other news move its chance?
    """
    graph = STORM.graph
    parents, below = graph.parents(node), graph.descendants(node)
    others = [other for other in graph.non_descendants(node) if other not in parents]
    tones: dict[str, Tone] = {node: "blue"}
    tones.update(dict.fromkeys(below, "orange"))
    tones.update(dict.fromkeys(others, INDEPENDENT))
    picture = diagram(
        graph,
        TOWN,
        toggles="node",
        observed=parents,
        tones=tones,
        labels=SYMBOLS,
        notes=EVENTS,
        names=PARTS,
    )

    def symbols(nodes: Iterable[str]) -> View:
        return listed(map(x, nodes), empty="none")

    known = "".join(parents)
    before = chance_of(node, known)
    news = {f"Also {EVENTS[other]}": other for other in (*others, *below)}
    after = {label: chance_of(node, known + other) for label, other in news.items()}
    first = "Parents alone" if parents else "No news"
    chart = bars(
        {first: before} | after,
        rich("The chance of “#1”", EVENTS[node]),
        tones={label: tones[other] for label, other in news.items()},
        marks=dict.fromkeys(after, before),
        names={label: PARTS[other] for label, other in news.items()},
    )
    if not others:
        words = "Every other node descends from #1, so the rule says nothing about it."
    else:
        words = "Once you know #2, you learn **nothing more** about #1 from #3."
    if others and below:
        words += " Its descendants are another matter: news of #4 moves it."
    groups = map(symbols, (parents, others, below))
    return column(
        row(picture, chart), sentence(words, x(node), *groups, tone=INDEPENDENT if others else None)
    )


@cache
def chance_of(node: str, true: str = "") -> float:
    """The chance that `node` is 1, given that each of the nodes in `true` is."""
    return STORM.marginals(dict.fromkeys(true, "1"))[node]["1"]
