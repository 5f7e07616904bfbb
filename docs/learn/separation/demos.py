"""Demos for the lesson on separation and d-separation."""

from collections.abc import Mapping
from typing import Annotated

from pgm_core import DAG, BayesianNetwork, Factor, Graph, UndirectedGraph
from site_plugins.kit import (
    Choice,
    Nodes,
    Slider,
    View,
    bars,
    column,
    diagram,
    fixed,
    mosaic,
    panel,
    row,
    sentence,
    widget,
)
from site_plugins.kit.views.working.separation import ACTIVE, INDEPENDENT

from ..common.binary_cpts import binary_cpt, network_of_bits
from .exam import SERVER as SERVER
from .exam import bug_given as bug_given
from .exam import slow_given as slow_given
from .paths import Names, path_tokens, paths_between

Drawing = tuple[Graph, Mapping[str, tuple[float, float]]]

IN_LINE = {"a": (0, 0), "s": (1, 0), "b": (2, 0)}
LINES: dict[str, Drawing] = {
    "bridge": (
        UndirectedGraph.parse("a-c a-d c-s d-s s-b", nodes=[*"acdsb"]),
        {"a": (0, 0.7), "c": (0.8, 0), "d": (0.8, 1.4), "s": (1.6, 0.7), "b": (2.6, 0.7)},
    ),
    "line": (UndirectedGraph.parse("a-s s-b"), IN_LINE),
    "loop": (
        UndirectedGraph.parse("a-b a-d b-d b-c", nodes=[*"abcd"]),
        {"a": (0, 0), "b": (1.1, 0.6), "c": (2.3, 0.6), "d": (0, 1.2)},
    ),
}
ARROWS: dict[str, Drawing] = {
    "all": (
        DAG.parse("f>a f>b a>m>b a>c b>c c>d", nodes=[*"abcdfm"]),
        {"f": (1.2, 0), "a": (0, 0.8), "m": (1.2, 0.8), "b": (2.4, 0.8), "c": (1.2, 1.6)}
        | {"d": (1.2, 2.5)},
    ),
    "chain": (DAG.parse("a>s>b"), IN_LINE),
    "fork": (DAG.parse("s>a s>b", nodes=[*"asb"]), {"a": (0, 1), "s": (1, 0), "b": (2, 1)}),
    "collider": (DAG.parse("a>s b>s"), {"a": (0, 0), "s": (1, 1), "b": (2, 0)}),
    "child": (DAG.parse("a>s b>s s>c"), {"a": (0, 0), "s": (1, 0.8), "b": (2, 0), "c": (1, 1.9)}),
    "five": (
        DAG.parse("a>c b>c c>d c>e", nodes=[*"abcde"]),
        {"a": (0, 0), "b": (2, 0), "c": (1, 0.9), "d": (0, 1.8), "e": (2, 1.8)},
    ),
    "routes": (
        DAG.parse("a>c a>d b>d b>e c>f d>f e>f", nodes=[*"abcdef"]),
        {"a": (0.6, 0), "b": (1.8, 0), "c": (0, 1), "d": (1.2, 1), "e": (2.4, 1), "f": (1.2, 2)},
    ),
}


@widget
def separation(
    graph: Annotated[
        str,
        Choice(
            "Graph",
            {"bridge": "A bottleneck", "line": "One path", "loop": "A triangle"},
            resets=("seen", "xs", "ys"),
            sets={"loop": {"ys": ("d",)}},
        ),
    ] = "bridge",
    seen: Annotated[Names, Nodes("Observed")] = (),
    xs: Annotated[Names, Nodes("From")] = ("a",),
    ys: Annotated[Names, Nodes("To")] = ("b",),
) -> View:
    """Observing a node blocks the paths through it.

    Select a node in the picture to observe it. From and To choose the two ends.
    """
    return paths_between(*LINES[graph], xs, ys, seen)


@widget
def d_separation(
    graph: Annotated[
        str,
        Choice(
            "Graph",
            {
                "all": "All three shapes",
                "chain": "Chain",
                "fork": "Fork",
                "collider": "Collider",
                "child": "Collider with a child",
                "five": "Five nodes",
                "routes": "Several routes",
            },
            resets=("seen", "xs", "ys"),
            sets={"routes": {"xs": ("c",), "ys": ("e",)}},
        ),
    ] = "all",
    seen: Annotated[Names, Nodes("Observed")] = (),
    xs: Annotated[Names, Nodes("From")] = ("a",),
    ys: Annotated[Names, Nodes("To")] = ("b",),
) -> View:
    """In a directed graph, observing a node can block a path or open one.

    Select a node in the picture to observe it. From and To choose the two ends.
    """
    return paths_between(*ARROWS[graph], xs, ys, seen)


def garden(rain: float = 0.2, sprinkler: float = 0.3) -> BayesianNetwork:
    return BayesianNetwork(
        [
            binary_cpt("Rain", yes=[rain]),
            binary_cpt("Sprinkler", yes=[sprinkler]),
            binary_cpt("Rain", "Sprinkler", "Wet grass", yes=[0.01, 0.9, 0.9, 0.99]),
            binary_cpt("Wet grass", "Wet shoes", yes=[0.1, 0.8]),
        ]
    )


GARDEN = {"Rain": (0, 0), "Sprinkler": (1.6, 0), "Wet grass": (0.8, 1), "Wet shoes": (0.8, 2)}


def rain_given(*seen: str, net: BayesianNetwork | None = None) -> float:
    return (net or garden()).marginals(dict.fromkeys(seen, "yes"))["Rain"]["yes"]


@widget
def explaining_away(
    rain: Annotated[float, Slider("Chance of rain", 0.05, 0.95, step=0.05)] = 0.2,
    sprinkler: Annotated[float, Slider("Chance of the sprinkler", 0.05, 0.95, step=0.05)] = 0.3,
    seen: Annotated[Names, Nodes("Seen to be true", "Sprinkler", "Wet grass", "Wet shoes")] = (
        "Wet grass",
    ),
) -> View:
    """Wet grass suggests rain, until you notice the sprinkler.

    Select a node to learn that it is true.
    """
    net = garden(rain, sprinkler)
    effects = [node for node in seen if node != "Sprinkler"]
    before, now = rain_given(*effects, net=net), rain_given(*seen, net=net)
    beliefs = {"At first": rain_given(net=net)}
    if effects:
        beliefs[" + ".join(effects)] = before
    if "Sprinkler" in seen:
        beliefs["+ Sprinkler"] = now

    if not seen:
        story = "With nothing observed, the chance of rain is #1."
    elif not effects:
        story = "The collider blocks the path, so the chance of rain stays at #1."
    elif "Sprinkler" in seen:
        story = (
            "The sprinkler **explains away** the evidence: the chance of rain falls from #2 to #3."
        )
    else:
        story = "The evidence needs a cause, so the chance of rain rises from #1 to #3."
    between = net.graph.explain_path(("Sprinkler", "Wet grass", "Rain"), effects)
    rounds, token_tones = path_tokens([between] if "Sprinkler" in seen else [])
    picture = diagram(
        net.graph,
        GARDEN,
        spacing=92,
        observed=seen,
        toggles="seen",
        tones={"Rain": "blue"},
        path=between.nodes if between.active else (),
        crossed=() if between.active else ["Wet grass"],
        tokens=rounds,
        token_tones=token_tones,
    )
    causes = net.joint(["Sprinkler", "Rain"], dict.fromkeys(effects, "yes"))
    yes_first = dict.fromkeys(("Sprinkler", "Rain"), ("yes", "no"))
    mornings = mosaic(
        Factor(yes_first, [chance for _, chance in causes.rows()][::-1]),
        f"Mornings with {' and '.join(effects).lower()}" if effects else "All mornings",
        evidence={"Sprinkler": "yes"} if "Sprinkler" in seen else {},
    )
    return column(
        row(picture, mornings),
        bars(beliefs, "Chance of rain, as the evidence arrives"),
        sentence(story, fixed(rain), fixed(before), fixed(now)),
    )


def switch() -> BayesianNetwork:
    """When a is 0, c is a coin of its own; when a is 1, c copies b."""
    return network_of_bits({"a": [0.5], "b": [0.5], "abc": [0.5, 0.5, 0, 1]})


SWITCH = {"a": (0, 0), "b": (1.4, 0), "c": (0.7, 1.1)}


@widget
def hidden_independence(
    a: Annotated[
        str, Choice("The switch", {"?": "Not observed", "0": "a = 0", "1": "a = 1"})
    ] = "0",
) -> View:
    """The graph gives one verdict for every value of a. The numbers do not."""
    net = switch()
    evidence = {} if a == "?" else {"a": a}
    path = net.graph.active_path("b", "c", list(evidence)) or ()
    independent = net.independent("b", "c", evidence)
    if independent:
        words = "The graph allows dependence, but c splits both columns alike: b and c are "
        words += "**independent**, and the graph cannot show it."
    else:
        words = "The graph allows dependence, and c splits the two columns differently: here "
        words += "they **are** dependent."
    return column(
        row(
            panel("The graph", diagram(net.graph, SWITCH, observed=evidence, path=path)),
            mosaic(net.joint(["b", "c"], evidence), "The probabilities"),
        ),
        sentence(words, tone=INDEPENDENT if independent else ACTIVE),
    )


def grid_paths() -> int:
    """How many paths join opposite corners of a grid of four rows and five columns."""
    grid = UndirectedGraph.grid(4, 5)
    return sum(1 for _ in grid.paths(grid.nodes[0], grid.nodes[-1]))
