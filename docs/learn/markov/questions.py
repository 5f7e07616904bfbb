"""Questions for the lesson on Markov blankets and the Markov properties."""

from typing import Any

from pgm_core import DAG, Draws, Factor, Graph, MarkovNetwork, UndirectedGraph
from site_plugins.kit import (
    Choose,
    ChooseAll,
    Numeric,
    Option,
    PutInOrder,
    Question,
    SelectNodes,
    diagram,
    practice,
    prediction,
    question,
    rich,
    right,
    wrong,
)

from ..common.binary_cpts import BITS
from .demos import ARROWS, LINES, SEVEN
from .positivity import copies, false_claims


@prediction
def blanket_guess() -> Question:
    seen = ARROWS.neighbours("8")
    drawing: dict[str, Any] = {"spacing": 64, "observed": seen, "tones": {"8": "blue"}}
    return Choose(
        "Each pixel here depends on the one above it and the one to its left. You know the four "
        "that are joined to pixel 8. What is the least you must add, so that no other pixel can "
        "tell you anything more about 8?",
        wrong(
            "None: those four are enough",
            "In an undirected grid they would be. But 9 and 13 are colliders, and observing them "
            "opens paths to their other parents.",
        ),
        wrong(
            "All four diagonal ones: 2, 4, 12 and 14",
            "That would do, but two are to spare. Each path from 8 to 2 or 14 is blocked once you "
            "know 4 and 12.",
        ),
        right(
            "Only 4 and 12",
            "Pixel 4 shares the child 9 with pixel 8, and 12 shares the child 13. An observed "
            "child ties its parents together.",
        ),
        wrong(
            "Only 2 and 14",
            "Those lie before and after 8 along chains, which the shaded pixels already block. "
            "Look for the colliders.",
        ),
        figure=diagram(ARROWS, ARROWS.positions, **drawing),
        worked=diagram(ARROWS, ARROWS.positions, path=("4", "9", "8", "13", "12"), **drawing),
    )


def blanket_question(graph: Graph, node: str, **drawing: Any) -> Question:
    """Ask for a node's blanket, with a reason for each node that is in it or is not."""
    blanket = graph.markov_blanket(node)

    def explain(other: str) -> str:
        if not isinstance(graph, DAG):
            if other in blanket:
                return f"It is a neighbour of {node}, so nothing can block the edge between them."
            return f"No edge joins it to {node}, so every path meets a neighbour of {node} first."
        if graph.adjacent(node, other):
            kin = "parent" if graph.has_edge(other, node) else "child"
            return f"It is a {kin} of {node}, so one CPT mentions them both."
        if shared := [child for child in graph.children(node) if graph.has_edge(other, child)]:
            return f"It shares the child {shared[0]} with {node}. Observing that opens a collider."
        if set(graph.parents(node)) & set(graph.parents(other)):
            return f"It shares a parent with {node}, but no child. That parent blocks the fork."
        return f"It is no parent, child or co-parent of {node}, so no CPT mentions them both."

    rule = "parents, children and co-parents" if graph.directed else "neighbours, and no more"
    return SelectNodes(
        f"Select the Markov blanket of {node}.",
        graph,
        blanket,
        f"In {'a DAG' if graph.directed else 'an MRF'}, the blanket of a node is its {rule}.",
        explain=explain,
        fixed=(node,),
        tones={node: "orange"},
        **drawing,
    )


@question
def blanket_with_relatives() -> Question:
    graph = DAG.parse("a>b b>x b>c x>e d>e d>f e>g", nodes=[*"abcdefgx"])
    at = {
        "a": (0, 0),
        "b": (1, 0),
        "c": (0, 1),
        "x": (1, 1),
        "d": (3, 1),
        "e": (2, 2),
        "f": (3, 2),
        "g": (1, 2),
    }
    return blanket_question(graph, "x", at=at, spacing=72)


@question
def restore_the_pixel() -> Question:
    image = MarkovNetwork(Factor(dict.fromkeys(edge, BITS), [2, 1, 1, 2]) for edge in LINES.edges)
    white = {"3", "7", "9"}
    rest = {node: "1" if node in white else "0" for node in LINES.nodes if node != "8"}
    return Numeric(
        "In the undirected grid, each pixel is black or white. An edge's factor is 2 if its two "
        "pixels match and 1 if they differ. Pixels 3, 7 and 9 are white. Pixel 13 is black, and "
        "so is everything further from 8. What is the probability that pixel 8 is white?",
        image.marginals(rest)["8"]["1"],
        rich(
            r"Only the four factors that mention 8 matter. White matches three neighbours and "
            r"black matches one, which gives $\frac{2^3}{2^3 + 2}$."
        ),
        mistakes={
            3 / 4: "That is the share of white neighbours. Multiply the factors for each colour.",
            8 / 9: "Black matches pixel 13, so its weight is 2, not 1.",
            3 / 19: "The pixels outside the blanket do not count, however many are black.",
            7 / 12: "Factors multiply. You have added them.",
            1 / 5: "That is the probability of black.",
        },
        hint="Weigh white and black by the four factors that mention 8, then normalize.",
    )


@question
def name_the_property() -> Question:
    return Choose(
        "All four statements are true of this graph. Which is the **local** property at node 7?",
        wrong(
            "7 ⊥ 1 | 2, 3, 4, 5, 6",
            "Two nodes given all the others: that is the pairwise property.",
        ),
        right(
            "7 ⊥ 1, 2, 3 | 4, 5, 6",
            "The condition is the neighbours of 7, and the other side is everything else.",
        ),
        wrong(
            "7 ⊥ 1 | 2, 3",
            "The neighbours of 7 are not 2 and 3. This is a separation, so the global property "
            "states it.",
        ),
        wrong(
            "1 ⊥ 4, 5, 6, 7 | 2, 3",
            "This is the local property at node 1, whose neighbours are 2 and 3.",
        ),
        figure=diagram(SEVEN, SEVEN.positions, spacing=60),
    )


@question
def prove_weak_union() -> Question:
    return PutInOrder(
        r"Prove weak union with nothing else observed: $a \perp b, c$ implies $a \perp b \mid c$.",
        [
            r"The premise says that $p(a, b, c) = p(a)\, p(b, c)$.",
            r"Summing the premise over $b$ gives $p(a, c) = p(a)\, p(c)$.",
            r"Dividing that sum by $p(c)$ gives $p(a \mid c) = p(a)$.",
            r"Dividing the premise by $p(b, c)$ gives $p(a \mid b, c) = p(a)$.",
            r"So $p(a \mid b, c) = p(a \mid c)$, wherever $p(b, c) > 0$.",
        ],
        "Both conditionals equal $p(a)$. The sum over $b$ is a proof of decomposition.",
        needs={4: [1]},
        distractors={
            r"Summing the premise over $a$ gives $p(b, c) = p(b)\, p(c)$.": (
                "It gives only $p(b, c) = p(b, c)$. The premise lets $b$ and $c$ be dependent."
            ),
        },
    )


@question
def four_copies() -> Question:
    graph = UndirectedGraph.parse("a-b c-d")
    broken = false_claims(copies("abcd"), graph)

    def option(name: str, why: str) -> Option:
        return (wrong if broken[name] else right)(f"The {name.lower()} property", why)

    return ChooseAll(
        "The variables a, b, c and d are four copies of one toss of a fair coin. Which "
        "properties hold for this graph?",
        option("Global", "No path joins a to c, so it claims that they are independent outright."),
        option("Local", "Each node's one neighbour gives its value away, so the rest add nothing."),
        option(
            "Pairwise", "Given two copies you know the other two, so neither informs the other."
        ),
        figure=diagram(graph, {"a": (0, 0), "b": (1, 0), "c": (2, 0), "d": (3, 0)}, spacing=72),
    )


SQUARES = {"1": ("2", "4"), "3": ("2", "6"), "7": ("4", "8"), "9": ("6", "8")}


@practice
def blanket_practice(seed: int) -> Question:
    draws = Draws(seed, "blanket")
    directed = draws.uniform() < 0.7
    lattice = UndirectedGraph.grid(3, 3)
    while True:
        # One diagonal for each square of the lattice, so that no edges cross.
        diagonals = [draws.choice(((corner, "5"), across)) for corner, across in SQUARES.items()]
        edges = draws.shuffled([*lattice.edges, *diagonals])[:11]
        lines = UndirectedGraph(edges, lattice.nodes)
        graph = lines.orient(draws.shuffled(lines.nodes)) if directed else lines
        node = draws.choice(graph.nodes)
        blanket = graph.markov_blanket(node)
        # With arrows, "the neighbours" must not be a winning guess.
        needs_co_parents = blanket != graph.neighbours(node)
        if 2 <= len(blanket) <= 6 and needs_co_parents == directed and len(lines.components()) == 1:
            return blanket_question(graph, node, at=lattice.positions)
