"""The demo that unrolls the voters' loops into the tree that loopy propagation really solves."""

from functools import lru_cache
from math import cos, sin, tau
from typing import Annotated

from pgm_core import EnergyModel, UndirectedGraph
from site_plugins.kit import (
    Slider,
    Stepper,
    View,
    bars,
    column,
    diagram,
    fixed,
    plural,
    row,
    sentence,
    widget,
)

from .loopy import CIRCLES, LEAN, exact_marginal, initial_belief, loopy_history

DEEPEST = 3


@lru_cache
def walks(depth: int) -> UndirectedGraph:
    """A node for each walk from a that never turns straight back. Its name spells the walk."""
    found, places = ["a"], {"a": (0.0, 0.0)}
    for length in range(1, depth + 1):
        found = [w + x for w in found for x in CIRCLES["all"].neighbours(w[-1]) if x != w[-2:-1]]
        for i, walk in enumerate(found):
            angle = tau * ((i + 0.5) / len(found) - 1 / 6)
            places[walk] = (length * sin(angle), -length * cos(angle))
    return UndirectedGraph([(walk[:-1], walk) for walk in places if walk != "a"], places, places)


@lru_cache
def root_marginal(depth: int, coupling: float) -> float:
    return EnergyModel.ising(walks(depth), coupling, field=LEAN).marginals()["a"]["+1"]


@widget
def computation_tree(
    depth: Annotated[int, Stepper("Sweeps", DEEPEST, seconds=1.5)] = DEEPEST,
    coupling: Annotated[float, Slider("Coupling, $J$", -1.5, 1.5, step=0.1)] = 1,
) -> View:
    """To a, four friends sound like a crowd."""
    whole, reached = walks(DEEPEST), walks(depth).nodes
    copies = [walk for walk in reached if walk[-1] == "a"]
    picture = diagram(
        whole,
        whole.positions,
        spacing=54,
        labels={walk: walk[-1] for walk in whole.nodes},
        tones={**dict.fromkeys(copies, "orange"), "a": "blue"},
        faded=[
            *(walk for walk in whole.nodes if walk not in reached),
            *(edge for edge in whole.edges if not {*edge} <= {*reached}),
        ],
    )
    beliefs = [initial_belief(), *loopy_history("all", coupling)]
    chances = {
        "Loopy belief": beliefs[min(depth, len(beliefs) - 1)],
        "Exact, this tree": root_marginal(depth, coupling),
        "Exact, four friends": exact_marginal("all", coupling),
    }
    comparison = bars(
        chances, "Probability that $a$ votes yes", tones={"Exact, four friends": "green"}
    )
    return column(
        row(column(picture), column(comparison)),
        sentence(
            "After #1, the belief is #2: the exact marginal in a tree of **#3**, in which $a$ "
            "appears #4.",
            plural(depth, "sweep"),
            fixed(chances["Loopy belief"]),
            plural(len(reached), "voter"),
            "once" if len(copies) == 1 else f"{len(copies)} times",
        ),
    )
