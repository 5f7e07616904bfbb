"""The demo in which impossible states make the three Markov properties disagree."""

from functools import lru_cache
from itertools import product
from typing import Annotated

from pgm_core import Factor, Graph, Independence, MarkovNetwork, UndirectedGraph
from site_plugins.kit import (
    Edges,
    Scale,
    View,
    badge,
    bars,
    column,
    diagram,
    fixed,
    items,
    note,
    panel,
    row,
    sentence,
    widget,
)

from ..common.binary_cpts import BITS

Pairs = tuple[tuple[str, str], ...]


def copies(names: str = "abc", mixed: float = 0) -> MarkovNetwork:
    """Cards that all agree with weight 1, and fall any other way with weight `mixed`."""
    weights = [1 if len(set(faces)) == 1 else mixed for faces in product(BITS, repeat=len(names))]
    return MarkovNetwork([Factor(dict.fromkeys(names, BITS), weights)])


@lru_cache(maxsize=64)
def false_claims(model: MarkovNetwork, graph: Graph) -> dict[str, list[Independence]]:
    """For each property, the claims of the graph that the model's numbers contradict."""
    pairwise, local = list(graph.pairwise_independences()), list(graph.local_independences())
    # `independences` lists claims about two single nodes. The local ones are separations too.
    claims = {"Pairwise": pairwise, "Local": local, "Global": [*graph.independences(), *local]}
    return {
        name: [claim for claim in made if not model.independent(*claim)]
        for name, made in claims.items()
    }


TRIANGLE = {"a": (0, 0), "b": (1.5, 0), "c": (0.75, 1.3)}


@widget
def positivity_matters(
    mixed: Annotated[float, Scale("Weight of each mixed state", 0, 0.001, 0.01, 0.1, 0.5, 1)] = 0,
    lines: Annotated[Pairs, Edges("Edges", ("a", "b"), ("b", "c"), ("a", "c"))] = (),
) -> View:
    """With impossible states, the three properties can disagree.

    Give some weight to the mixed states, in which the cards differ, or add edges to the graph.
    """
    model, graph = copies("abc", mixed), UndirectedGraph(lines, nodes=[*"abc"])
    broken = false_claims(model, graph)
    states = {" ".join(faces): chance for faces, chance in model.factors[0].normalize().rows()}
    checks = [
        (badge("fails", "red"), f" {name}", note("It wrongly claims #1.", str(false[0])))
        if false
        else (badge("holds", "green"), f" {name}", note("No claim is false."))
        for name, false in broken.items()
    ]
    if len(lines) == 3:
        verdict = sentence("With every edge drawn the graph claims nothing, so **all three hold**.")
    elif not broken["Global"]:
        verdict = sentence("**All three hold**: whatever this graph claims is true of the cards.")
    elif broken["Pairwise"]:
        verdict = sentence("Every state is possible, so the properties agree: **all three fail**.")
    else:
        verdict = sentence(
            "The cards are **pairwise Markov for this graph, but not globally**. Any one card "
            "gives away the others, so a second has nothing to add.",
            tone="orange",
        )
    return column(
        row(
            panel("The graph", diagram(graph, TRIANGLE, edge_toggles="lines")),
            panel("Its three properties", items(*checks)),
            bars(states, "Chance of each state a b c", written=lambda chance: fixed(chance, 4)),
        ),
        verdict,
    )
