"""Demos on the network of a stormy morning: its CPTs, and what parents screen off."""

from collections.abc import Iterable
from functools import cache
from typing import Annotated

from pgm_core import Factor
from site_plugins.kit import (
    Choice,
    Nodes,
    Tone,
    View,
    bars,
    column,
    diagram,
    fixed,
    formula,
    listed,
    named,
    note,
    number,
    rich,
    row,
    sentence,
    table,
    tint,
    widget,
)
from site_plugins.kit.views.working.separation import INDEPENDENT

from ..common.binary_cpts import BITS, network_of_bits
from ..common.formulas import conditional, x
from ..common.parameter_counts import parameters_by_node
from .drawing import CHAIN as CHAIN
from .drawing import EVERY_ARROW as EVERY_ARROW
from .drawing import binary_cost as binary_cost
from .exam import CAR as CAR
from .exam import car as car
from .exam import car_morning as car_morning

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
