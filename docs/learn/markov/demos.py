"""Demos for the lesson on Markov blankets and the Markov properties."""

from collections.abc import Iterable
from typing import Annotated

from pgm_core import DAG, Factor, Graph, Independence, MarkovNetwork, UndirectedGraph, bayes_ball
from site_plugins.kit import (
    Choice,
    Nodes,
    Tone,
    View,
    as_set,
    badge,
    column,
    diagram,
    formula,
    hide,
    listed,
    named,
    note,
    plural,
    rich,
    row,
    sentence,
    settle,
    tag,
    tint,
    widget,
)
from site_plugins.kit.views.working.separation import ACTIVE, INDEPENDENT, X_TONE, Y_TONE, end_tones

from ..common.binary_cpts import BITS
from ..common.formulas import conditional, x

Names = tuple[str, ...]

LINES, ARROWS = UndirectedGraph.grid(4, 5), DAG.grid(4, 5)
SEVEN = UndirectedGraph.parse(
    "1-2 1-3 2-3 2-4 2-5 3-5 3-6 4-5 4-6 4-7 5-6 5-7 6-7",
    nodes=[*"1234567"],
    positions={
        "1": (0, 1),
        "2": (1, 0),
        "3": (1, 2),
        "4": (3, 0),
        "5": (2, 1),
        "6": (3, 2),
        "7": (4, 1),
    },
)


def square() -> MarkovNetwork:
    """The worked problem: a loop of four, with one edge whose ends prefer to differ."""
    weights = {"ab": [3, 1, 1, 3], "bc": [2, 1, 1, 2], "cd": [2, 1, 1, 2], "da": [1, 2, 2, 1]}
    return MarkovNetwork(Factor(dict.fromkeys(edge, BITS), it) for edge, it in weights.items())


def influence_rounds(graph: Graph, xs: Names, given: Names) -> list[dict[tuple[str, str], str]]:
    """Influence from `xs`, as rounds of dots. Each node shows only the first that reaches it."""
    reached, rounds = set(xs), []
    for passes in bayes_ball(graph, xs, given):
        firsts = {to: sender for sender, to in reversed(passes) if to not in reached}
        reached.update(firsts)
        rounds.append({(sender, receiver): "" for receiver, sender in firsts.items()})
    return rounds


@widget
def markov_blankets(
    edges: Annotated[
        str, Choice("Edges", {"arrows": "Directed", "lines": "Undirected"})
    ] = "arrows",
    node: Annotated[str, Choice("The missing pixel", *LINES.nodes)] = "8",
) -> View:
    """A few nodes tell you all that the others could.

    Select any node. Its blanket is shaded, and its influence gets no further.
    """
    grid = ARROWS if edges == "arrows" else LINES
    blanket = grid.markov_blanket(node)
    tones: dict[str, Tone] = {node: "blue"}
    if isinstance(grid, DAG):
        tones |= dict.fromkeys(grid.co_parents(node), "orange")
        owners = (node, *grid.children(node))
        used = [(parent, child) for child in owners for parent in grid.parents(child)]
        terms = [
            named(conditional(x(it), [*map(x, grid.parents(it))]), f"cpt{it}") for it in owners
        ]
        names = {edge: f"cpt{edge[1]}" for edge in used}
        roles = [
            role("Parents", grid.parents(node)),
            role("Children", grid.children(node)),
            role("Co-parents", grid.co_parents(node), "orange"),
        ]
    else:
        used = [edge for edge in grid.edges if node in edge]
        names = {edge: f"factor{i}" for i, edge in enumerate(used)}
        terms = [named(rich(r"$\phi(x_{#1}, x_{#2})$", *edge), names[edge]) for edge in used]
        roles = [role("Neighbours", blanket)]

    picture = diagram(
        grid,
        grid.positions,
        spacing=88,
        observed=blanket,
        toggles="node",
        tones=tones,
        tokens=influence_rounds(grid, (node,), blanket),
        names=names,
    )
    belief = formula(rich(r"$p(x_{#1} \mid \text{rest}) \propto$", node), *terms)
    return column(
        picture,
        row(*roles),
        belief,
        sentence(
            "The blanket of #1 is **#2**. Once you know those, the other #3 add nothing.",
            tint(node, "blue"),
            as_set(blanket),
            plural(len(grid.nodes) - len(blanket) - 1, "node"),
        ),
    )


def role(name: str, nodes: Names, tone: Tone = "grey") -> View:
    return tag("p", badge(name, tone), " ", listed(nodes, empty="none"))


FAR_SIDE = {"seven": ("6", "7"), "grid": ("15", "20")}


@widget
def three_properties(
    graph: Annotated[
        str,
        Choice(
            "Graph",
            {"seven": "Seven nodes", "grid": "Grid"},
            resets=("seen", "node", "pair"),
            sets={"grid": {"seen": ("3", "6", "7"), "pair": ("1", "20")}},
        ),
    ] = "seven",
    kind: Annotated[
        str, Choice("Property", {"global": "Global", "local": "Local", "pairwise": "Pairwise"})
    ] = "global",
    seen: Annotated[Names, Nodes("Observed")] = ("3", "4", "5"),
    node: Annotated[str, Choice("The node")] = "1",
    pair: Annotated[Names, Nodes("The pair", ordered=True)] = ("1", "7"),
) -> View:
    """Three ways to read independence from one graph.

    Choose a property, then select nodes in the picture.
    """
    network = SEVEN if graph == "seven" else LINES
    seen = tuple(n for n in network.nodes if n in seen)
    node = node if node in network.nodes else "1"
    pair = tuple(n for n in pair if n in network.nodes)[-2:]
    settle(seen=seen, node=node, pair=pair)
    hide("seen", "node", "pair")

    if kind == "global":
        claim = Independence(without(("1", "2"), seen), without(FAR_SIDE[graph], seen), seen)
        toggles, task = "seen", "Select nodes to observe them, and cut one side from the other."
    elif kind == "local":
        blanket = network.markov_blanket(node)
        claim = Independence((node,), without(network.nodes, (node, *blanket)), blanket)
        toggles, task = "node", "Select a node. Its neighbours are observed."
    else:
        others = without(network.nodes, pair) if len(pair) == 2 else ()
        claim = Independence(pair[:1], pair[1:], others)
        toggles, task = "pair", "Select two nodes. All the others are observed."

    leak = network.active_path(*claim) if claim.xs and claim.ys else None
    rounds = influence_rounds(network, claim.xs, claim.given)
    picture = diagram(
        network,
        network.positions,
        spacing=88,
        observed=claim.given,
        toggles=toggles,
        tones=end_tones(claim.xs, claim.ys),
        path=leak or (),
        tokens=rounds,
        token_tones={
            it: INDEPENDENT if it[1] in claim.given else ACTIVE for dots in rounds for it in dots
        },
    )
    return column(note(task), picture, property_verdict(kind, claim, leak))


def without(nodes: Iterable[str], unwanted: Names) -> Names:
    return tuple(node for node in nodes if node not in unwanted)


def property_verdict(kind: str, claim: Independence, leak: Names | None) -> View:
    """What one of the three properties has to say about a claim."""
    if not claim.xs or not claim.ys:
        if kind == "pairwise":
            return sentence("The pairwise property needs two nodes. Select another.", tone="grey")
        words = "One whole side is observed, so nothing is left to ask. Select it again."
        return sentence(words, tone="grey")
    xs = tint(as_set(claim.xs), X_TONE)
    ys = tint("the rest" if kind == "local" else as_set(claim.ys), Y_TONE)
    if leak and kind == "pairwise":
        words = "#1 and #2 are neighbours, so the pairwise property **makes no promise**."
        return sentence(words, xs, ys, tone=ACTIVE)
    if leak:
        words = "The path #3 is active, so the graph **makes no promise** about #1 and #2."
        return sentence(words, xs, ys, " – ".join(leak), tone=ACTIVE)
    given = "the rest" if kind == "pairwise" else as_set(claim.given)
    why = {
        "global": "Every path between the two sides meets an observed node.",
        "local": "Every path out of a node starts with one of its neighbours.",
        "pairwise": "No edge joins them, so every path meets some other node.",
    }
    words = "#1 is **independent** of #2 given #3. #4"
    return sentence(words, xs, ys, given, why[kind], tone=INDEPENDENT)
