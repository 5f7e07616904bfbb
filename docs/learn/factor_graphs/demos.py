"""Demos on what a factor graph shows, and on what it hides."""

from collections.abc import Iterable
from typing import Annotated

from pgm_core import DAG, Factor, FactorGraph
from site_plugins.kit import (
    Choice,
    Nodes,
    View,
    button,
    column,
    diagram,
    fixed,
    formula,
    mosaic,
    panel,
    rich,
    row,
    sentence,
    toolbar,
    widget,
)

from ..common.binary_cpts import BITS
from ..common.binary_factors import all_ones
from ..common.parameter_counts import parameters as parameters
from .exam import WORKED as WORKED
from .exam import on_bits as on_bits
from .exam import on_cliques as on_cliques
from .pairs import costs as costs

SCOPES = {"g": "abc", "f1": "ab", "f2": "bc", "f3": "ac"}
PAIRS = ("f1", "f2", "f3")
PLACES = {
    "a": (0, 0),
    "b": (2.4, 0),
    "c": (1.2, 2),
    "g": (1.2, 0.7),
    "f1": (1.2, 0),
    "f2": (1.8, 1),
    "f3": (0.6, 1),
}


def triangle(factors: Iterable[str]) -> FactorGraph:
    return FactorGraph(
        {name: all_ones(SCOPES[name]) for name in factors}, dict.fromkeys("abc", BITS)
    )


EVERY_FACTOR = triangle(SCOPES).bipartite


@widget
def one_triangle(factors: Annotated[tuple[str, ...], Nodes("Factors", *SCOPES)] = PAIRS) -> View:
    """One model, drawn with its factors and without.

    Select a square to add that factor or remove it.
    """
    model = triangle(factors)
    absent = [name for name in SCOPES if name not in factors]
    squares = diagram(
        EVERY_FACTOR,
        PLACES,
        squares=SCOPES,
        toggles="factors",
        tones=dict.fromkeys(factors, "blue"),
        names={(name, variable): name for name in factors for variable in SCOPES[name]},
        edge_tones=dict.fromkeys(model.bipartite.edges, "blue"),
        faded=[*absent, *((name, variable) for name in absent for variable in SCOPES[name])],
        dashed=[(name, variable) for name in absent for variable in SCOPES[name]],
    )
    terms = [
        rich(r"$\named{g}{g(a, b, c)}$")
        if name == "g"
        else rich(r"$\named{#1}{f_{#2}(#3)}$", name, name[1], list(SCOPES[name]))
        for name in factors
    ]
    if not factors:
        story = "With no factors, every state has the same weight and the graph has no edges."
    elif factors == ("g",):
        story = "**One factor** over all three, with #1 cells, draws a triangle by itself."
    elif "g" in factors:
        story = (
            "The undirected graph is **still a triangle**. The tables now hold #1 cells, but "
            "can express nothing new: a pair's factor could be multiplied into $g$."
        )
    elif factors == PAIRS:
        story = (
            "**Three factors** over pairs, with #1 cells in all, draw a triangle: one edge each."
        )
    else:
        story = "Some variables share no factor, so the undirected graph is **not a triangle**."
    # Pointing at a factor lights the edges that it makes.
    makers = {
        (u, v): [name for name in factors if {u, v} <= set(SCOPES[name])]
        for u, v in model.graph.edges
    }
    undirected = diagram(model.graph, PLACES, names=makers)
    return column(
        toolbar(
            button("One factor", key="one", factors=("g",)),
            button("Three factors", key="three", factors=PAIRS),
        ),
        row(panel("Factor graph", squares), panel("Undirected graph", undirected)),
        formula(r"$p(a, b, c) \propto$", *terms or [rich("$1$")]),
        sentence(story, model.cells),
    )


COLLIDER = DAG.parse("a>c b>c")
# For abc = 000 to 111. In the CPT, c is likelier to go for each friend who does.
THIRD: dict[str, list[float]] = {
    "cpt": [0.9, 0.1, 0.5, 0.5, 0.5, 0.5, 0.1, 0.9],
    "taxi": [1, 1, 1, 1, 1, 1, 1, 9],
}


def party(third: str) -> FactorGraph:
    """Each of a and b has a leaning, and a third factor mentions all three friends."""
    return FactorGraph(
        {
            "f1": Factor({"a": BITS}, [0.6, 0.4]),
            "f2": Factor({"b": BITS}, [0.6, 0.4]),
            "f3": Factor(dict.fromkeys("abc", BITS), THIRD[third]),
        }
    )


@widget
def what_squares_hide(
    third: Annotated[
        str,
        Choice("The square $f_3$ holds", {"cpt": r"A CPT, $p(c \mid a, b)$", "taxi": "The taxi"}),
    ] = "cpt",
) -> View:
    """The same factor graph, with a and b independent or not.

    The tiles show the joint distribution with c summed out.
    """
    model = party(third)
    at = {"f1": (0, 0), "f2": (2, 0), "a": (0, 1), "b": (2, 1), "f3": (1, 1.6), "c": (1, 2.6)}
    picture = diagram(
        model.bipartite, at, spacing=64, squares=model.named_factors, tones={"f3": "blue"}
    )
    chances = [fixed(model.marginals({"a": a})["b"]["1"], 2) for a in BITS]
    if chances[0] == chances[1]:
        words = (
            "The cut runs straight across: b goes with probability #1 whatever a does. They are "
            "**independent**, although a path joins them."
        )
        verdict = sentence(words, chances[0], tone="purple")
    else:
        words = (
            "The cut has a step: b goes with probability #1 if a stays at home, and #2 if a goes. "
            "They are **dependent**."
        )
        verdict = sentence(words, *chances)
    return column(
        row(picture, mosaic(model.joint(["a", "b"]), written=lambda p: fixed(p, 2))), verdict
    )
