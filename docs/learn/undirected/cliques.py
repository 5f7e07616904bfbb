"""Demos of cliques, and of the factors that stand on them."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from math import atan2
from typing import Annotated

from pgm_core import CliqueVerdict, UndirectedGraph
from site_plugins.kit import (
    Circle,
    Edges,
    Label,
    Line,
    Nodes,
    Polygon,
    Toggle,
    Tone,
    View,
    column,
    diagram,
    formula,
    hide,
    listed,
    named,
    rich,
    scene,
    sentence,
    widget,
)

from ..common.points import Point, shortened, towards

Pairs = tuple[tuple[str, str], ...]

SEVEN = UndirectedGraph.parse(
    "1-2 1-3 2-3 2-4 2-5 3-5 3-6 4-5 4-6 4-7 5-6 5-7 6-7", nodes=[*"1234567"]
)
COLUMNS: dict[str, Point] = {
    "1": (0, 1),
    "2": (0.9, 0),
    "3": (0.9, 2),
    "5": (2, 1),
    "4": (3.1, 0),
    "6": (3.1, 2),
    "7": (4, 1),
}


@widget
def finding_cliques(
    chosen: Annotated[tuple[str, ...], Nodes("Selected nodes", *SEVEN.nodes)] = ("4", "5", "6"),
    edges: Annotated[Pairs, Edges("Edges", *SEVEN.edges, ("1", "5"))] = SEVEN.edges,
    editing: Annotated[bool, Toggle("Change the edges")] = False,
) -> View:
    """In a clique, every two nodes are neighbours.

    Select nodes to test them. Those that could not join your clique fade.
    """
    hide("edges")
    graph = UndirectedGraph(edges, SEVEN.nodes)
    verdict = graph.explain_clique(chosen)
    gaps = () if editing else verdict.missing[:1]
    joined = {*chosen, *verdict.extensions} if chosen and verdict.clique else graph.nodes
    tone: Tone = "green" if verdict.maximal else "blue"
    within: dict[tuple[str, str], Tone] = {**edges_within(graph, chosen, tone)}
    within.update(dict.fromkeys(gaps, "red"))
    picture = diagram(
        graph.with_edges(add=gaps),
        COLUMNS,
        spacing=76,
        toggles="chosen",
        edge_toggles="edges" if editing else None,
        tones=dict.fromkeys(chosen, tone),
        edge_tones=within,
        dashed=gaps,
        faded=[node for node in graph.nodes if node not in joined],
    )
    return column(picture, conclusion(verdict))


def conclusion(verdict: CliqueVerdict) -> View:
    nodes = braced(verdict.nodes)
    if not verdict.nodes:
        return sentence("Select some nodes to see whether they form a clique.")
    if not verdict.clique:
        words = "#1 is **not a clique**: no edge joins #2. No factor may hold them all."
        return sentence(words, nodes, listed(verdict.missing[0]), tone="red")
    if not verdict.maximal:
        words = "#1 is a clique, but **not maximal**: you could add #2."
        return sentence(words, nodes, listed(verdict.extensions, "or"), tone="blue")
    if not verdict.maximum:
        words = "#1 is a **maximal clique**: it cannot grow. It is not maximum, as #2 is larger."
        return sentence(words, nodes, braced(verdict.largest), tone="green")
    return sentence("#1 is a **maximum clique**: the graph has none larger.", nodes, tone="green")


CHORDS = (("1", "5"), ("4", "6"))
RADIUS = 0.22


@widget
def factors_on_cliques(
    chords: Annotated[Pairs, Edges("Edges to include", *CHORDS)] = CHORDS[1:],
) -> View:
    """Each maximal clique gets a factor.

    Each patch shows how many cells its table has. Point at one, or at a term of the product.
    """
    graph = SEVEN.with_edges(remove=CHORDS[1:]).with_edges(add=chords)
    cliques = graph.maximal_cliques()
    sizes = [2 ** len(clique) for clique in cliques]
    picture = scene(
        [mark for clique in cliques for mark in patch(clique)],
        [
            Line(shortened(COLUMNS[a], COLUMNS[b], RADIUS), tone="grey", name=f"{a}--{b}")
            for a, b in graph.edges
        ],
        [Circle(at, RADIUS, tone="grey", fill=0, text=node) for node, at in COLUMNS.items()],
        x=(-0.3, 4.3),
        y=(2.3, -0.3),
        height=250,
        description=f"Seven nodes, with a patch on each maximal clique: {braced(*cliques)}.",
    )
    return column(
        picture,
        formula(r"$\tilde p(\mathbf{x}) =$", *(named(phi(it), "".join(it)) for it in cliques)),
        sentence(
            "**#1 factors** cover every edge. With binary variables they have #2 = **#3 cells**, "
            "and the joint table has #4.",
            len(cliques),
            " + ".join(map(str, sizes)),
            sum(sizes),
            2 ** len(graph.nodes),
        ),
    )


def patch(clique: Sequence[str]) -> tuple[Polygon, Label]:
    """The clique's outline, drawn in from its nodes, and the size of its table."""
    corners = [COLUMNS[node] for node in clique]
    x, y = (sum(along) / len(along) for along in zip(*corners, strict=True))
    corners.sort(key=lambda at: atan2(at[1] - y, at[0] - x))
    tone: Tone = "orange" if len(clique) > 3 else "blue"
    inset, name = [towards(at, (x, y), RADIUS + 0.04) for at in corners], "".join(clique)
    # Four nodes have edges that cross in their middle, so the number stands aside.
    place = (x + (0.3 if x < 2 else -0.25), y - 0.25) if len(clique) > 3 else (x, y)
    return (
        Polygon(inset, tone=tone, fill=0.2, outline="none", name=name),
        Label(place, str(2 ** len(clique)), tone, name=name),
    )


def edges_within(
    graph: UndirectedGraph, nodes: Sequence[str], tone: Tone
) -> Mapping[tuple[str, str], Tone]:
    return {pair: tone for pair in combinations(nodes, 2) if graph.has_edge(*pair)}


def phi(clique: Sequence[str]) -> View:
    return rich(r"$\phi(#1)$", [rich("$x_{#1}$", node) for node in clique])


def braced(*groups: Sequence[str]) -> str:
    return ", ".join("{" + ",\u00a0".join(nodes) + "}" for nodes in groups)
