"""A graph beside its CPDAG, and every graph that is equivalent to it."""

from typing import Annotated

from pgm_core import DAG, EssentialGraph
from site_plugins.kit import (
    Arrow,
    Circle,
    Edges,
    Tone,
    View,
    column,
    hide,
    panel,
    plural,
    row,
    scene,
    sentence,
    widget,
)

from ..common.points import Point
from .student import (
    STUDENT,
    Edge,
    Mark,
    edge_name,
    edges,
    ends,
    in_words,
    midpoint,
)

TRUTH = STUDENT.graph
TREE_AT = {
    "Difficulty": (0, 2),
    "Intelligence": (1.5, 2),
    "Grade": (0.75, 1),
    "SAT": (2.25, 1),
    "Letter": (0.75, -0.2),
}


@widget
def equivalence_class(
    turned: Annotated[tuple[Edge, ...], Edges("Reversed arrows", *TRUTH.edges)] = (),
) -> View:
    """One graph, and all that no data could tell from it.

    Select the dot on an arrow to reverse it.
    """
    hide("turned")
    graph = DAG([edge[::-1] if edge in turned else edge for edge in TRUTH.edges], TRUTH.nodes)
    essential, members = graph.essential_graph(), sorted(graph.equivalent_graphs(), key=as_arrows)
    colliding = {edge_name((end, v[1])) for v in graph.immoralities() for end in (v[0], v[2])}
    tones: dict[str, Tone] = {
        edge_name(edge): "orange" if edge_name(edge) in colliding else "blue"
        for edge in essential.arrows
    }
    handles: list[Mark] = [
        Circle(
            midpoint(edge, TREE_AT),
            0.18,
            tone="grey",
            fill=0.16,
            outline="none",
            sets={"turned": tuple(e for e in TRUTH.edges if (e in turned) != (e == edge))},
            description=f"Reverse the arrow between {edge[0]} and {edge[1]}",
            name=f"turn-{edge_name(edge)}",
        )
        for edge in TRUTH.edges
    ]
    yours = [*drawn(as_arrows(graph), dict.fromkeys(colliding, "orange")), *handles]
    pictures = row(
        panel("Your graph", tree_scene(yours, as_arrows(graph))),
        panel("Its CPDAG", tree_scene(drawn(essential, tones), essential)),
    )
    words = "With #1, the class has **#2**."
    forced = [" → ".join(edge) for edge in essential.arrows if tones[edge_name(edge)] == "blue"]
    if forced:
        words += " Reversing #3 would make a new immorality."
    found = [str(v) for v in graph.immoralities()]
    kinds = "no immorality" if not found else f"the immorality {found[0]}"
    kinds = f"{len(found)} immoralities" if len(found) > 1 else kinds
    said = sentence(words, kinds, plural(len(members), "graph"), " or ".join(forced))
    return column(pictures, panel("Every graph in the class", gallery(members, graph)), said)


def as_arrows(graph: DAG) -> EssentialGraph:
    return EssentialGraph(graph.nodes, tuple(sorted(graph.edges)), ())


def drawn(graph: EssentialGraph, tones: dict[str, Tone]) -> list[Mark]:
    nodes = [Circle(at, 0.22, tone="grey", fill=0, text=name[0]) for name, at in TREE_AT.items()]
    return [*edges(graph, tones, TREE_AT, 0.25), *nodes]


def tree_scene(marks: list[Mark], graph: EssentialGraph) -> View:
    return scene(marks, x=(-0.5, 2.75), y=(-0.55, 2.35), height=220, description=in_words(graph))


def gallery(members: list[DAG], chosen: DAG) -> View:
    marks: list[Mark] = []
    for i, member in enumerate(members):
        left = 3.1 * (i - len(members) / 2) + 0.42
        at: dict[str, Point] = {name: (x + left, y) for name, (x, y) in TREE_AT.items()}
        tone: Tone = "green" if member == chosen else "grey"
        marks += [Circle(place, 0.14, tone=tone, fill=1) for place in at.values()]
        marks += [Arrow(*ends(edge, at, 0.2), tone=tone, width=1.4) for edge in member.edges]
    about = "; ".join(in_words(as_arrows(member)) for member in members)
    half = 1.55 * max(len(members), 3)
    return scene(marks, x=(-half, half), y=(-0.5, 2.3), height=100, description=about)
