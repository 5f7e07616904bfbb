"""Questions for the lesson on undirected models."""

from collections.abc import Sequence

from pgm_core import Draws, UndirectedGraph
from site_plugins.kit import (
    Choose,
    ChooseAll,
    Numeric,
    Option,
    Question,
    SelectNodes,
    diagram,
    fixed,
    practice,
    prediction,
    question,
    right,
    wrong,
)

from ..common.mistakes import distinct_from
from .cliques import braced, edges_within
from .demos import ALONE, TOGETHER, cold, total_weight

HOUSE = UndirectedGraph.parse("a-b a-c b-c b-d c-e d-e")
WALLS = {"a": (0, 0.6), "b": (1, 0), "c": (1, 1.2), "d": (2.2, 0), "e": (2.2, 1.2)}


@prediction
def roommate_guess() -> Question:
    before, after = (fixed(net.probability({"You": "healthy"}), 2) for net in (ALONE, TOGETHER))
    return Choose(
        f"With only you and your colleague modelled, you are healthy with probability {before}. "
        "Now add your roommate, with the same table of scores between you and her. Nobody's health "
        "is known. What happens to your chance of being healthy?",
        right(
            "It rises",
            f"It goes up to {after}. Each table favours your being healthy, and now two of them "
            "multiply.",
        ),
        wrong(
            "It stays the same",
            "It would, with an arrow from you to her, since each row of her table would add up to "
            "1. Scores need not, so a new table can pull on a variable that was already there.",
        ),
        wrong(
            "It falls",
            "There is one more person to infect you, but the model knows only its scores, and "
            "those favour health.",
        ),
    )


@question
def scores_to_probability() -> Question:
    both_sick, one_sick, both_healthy = 3, 1, 5
    net = cold(*[(both_sick, one_sick, one_sick, both_healthy)] * 2)
    everyone = dict.fromkeys(net.variables, "sick")
    weight, z = total_weight(net, **everyone), total_weight(net)
    alone = both_sick / (both_sick + 2 * one_sick + both_healthy)
    return Numeric(
        f"In a worse winter, both tables score {both_sick} when both people are sick, {one_sick} "
        f"when just one is, and {both_healthy} when both are healthy. What is the probability "
        "that all three of you are sick?",
        net.probability(everyone),
        f"That state weighs {both_sick} × {both_sick} = {weight}. The states in which you are sick "
        f"weigh {total_weight(net, You='sick')} in all, and the others "
        f"{total_weight(net, You='healthy')}, so Z = {z}.",
        mistakes={
            weight: "That is its weight. Divide by the total weight of all eight states.",
            alone: "That is for one table alone. Multiply the scores from both.",
            alone**2: "You normalized each table by itself. They share you, so multiply first "
            "and normalize the eight products.",
            2 * both_sick / z: "Scores multiply; they do not add.",
        },
        hint="Find the weight of each of the eight joint states, or type the scores into the demo.",
    )


@question
def count_maximal_cliques() -> Question:
    return how_many_maximal(HOUSE, at=WALLS)


@question
def which_factors_fit() -> Question:
    def option(label: str, scope: str, why: str) -> Option:
        return (right if HOUSE.is_clique(list(scope)) else wrong)(label, why)

    return ChooseAll(
        "Which of these factors could a Markov network with this graph have?",
        option(r"$\phi(b, c, d, e)$", "bcde", "It is a loop, but no edge joins b to e."),
        option(r"$\phi(a, b, c)$", "abc", "All three pairs are joined."),
        option(r"$\phi(a, c)$", "ac", "A factor's clique need not be maximal."),
        option(r"$\phi(b, d, e)$", "bde", "A path is not enough: b and e are not neighbours."),
        option(r"$\phi(d)$", "d", "A single node is a clique."),
        figure=diagram(HOUSE, WALLS),
    )


@question
def what_hammersley_clifford_gives() -> Question:
    return Choose(
        r"A distribution over $a$, $b$, $c$ and $d$ is never zero. In it, $a \perp c \mid b, d$ "
        r"and $b \perp d \mid a, c$. What must be true?",
        wrong(
            r"It can be written as $\phi(a)\, \phi(b)\, \phi(c)\, \phi(d) / Z$",
            "That needs all four to be independent. Four of the six pairs may still interact.",
        ),
        right(
            r"It can be written as $\phi(a, b)\, \phi(b, c)\, \phi(c, d)\, \phi(d, a) / Z$",
            "Leave out the edges from a to c and from b to d. That makes a loop of four, whose "
            "maximal cliques are its edges, and the theorem says that a positive distribution "
            "factorizes over it.",
        ),
        wrong(
            r"It equals $p(a, b)\, p(b, c)\, p(c, d)\, p(d, a)$",
            "That counts every variable twice. The theorem does not say that the factors are "
            "marginals.",
        ),
        wrong(
            r"It can be written as $\phi(a, c)\, \phi(b, d) / Z$",
            "Those are the two pairs that do not interact directly.",
        ),
        wrong(
            r"It can be written as $\phi(a, b, d)\, \phi(b, c, d) / Z$, but maybe not with pairs",
            "That is what the first independence gives alone. With no zeros, the theorem lets "
            "you use both at once.",
        ),
    )


@practice
def clique_practice(seed: int) -> Question:
    draws = Draws(seed, "cliques")
    counting, size = draws.below(3) == 0, 3 + draws.below(2)
    while True:
        edges = 8 + draws.below(3) if counting else 10 + draws.below(3)
        graph = UndirectedGraph.random(list("abcdefg"), edges, seed=draws.below(10**9))
        cliques, node = graph.maximal_cliques(), draws.choice(graph.nodes)
        if counting and len(cliques) < edges:
            return how_many_maximal(graph)
        large = [clique for clique in cliques if node in clique and len(clique) >= size]
        # With a neighbour to leave out, selecting all the neighbours is not enough.
        if not counting and len(large) == 1 and len(graph.neighbours(node)) >= len(large[0]):
            return largest_around(graph, node, large[0])


def how_many_maximal(
    graph: UndirectedGraph, at: dict[str, tuple[float, float]] | None = None
) -> Question:
    cliques = graph.maximal_cliques()
    pairs = [(clique[0], clique[1]) for clique in cliques if len(clique) == 2]
    dashes = " The dashed edges lie in no triangle, so each is one of them." if pairs else ""
    return Numeric(
        "How many maximal cliques has this graph?",
        len(cliques),
        f"They are {braced(*cliques)}.{dashes}",
        mistakes=distinct_from(
            len(cliques),
            (len(graph.edges), "That counts the edges. An edge inside a triangle is not maximal."),
            (len(list(graph.cliques())), "That counts every clique, even those that can grow."),
            (len(graph.maximum_cliques()), "A maximal clique need not be one of the largest."),
            (len(cliques) - len(pairs), "An edge in no triangle is a maximal clique too."),
        ),
        hint="Grow each edge into a clique that can grow no more. One edge may lie in several.",
        figure=diagram(graph, at),
        worked=diagram(graph, at, edge_tones=dict.fromkeys(graph.edges, "green"), dashed=pairs),
    )


def largest_around(graph: UndirectedGraph, node: str, clique: Sequence[str]) -> Question:
    def explain(other: str) -> str:
        if other in clique:
            return f"It is a neighbour of {node} and of every other node in the largest clique."
        stranger = next(each for each in (node, *clique) if not graph.has_edge(each, other))
        return f"No edge joins it to {stranger}, which is in the largest clique."

    return SelectNodes(
        f"Select the nodes that make, with {node}, the largest clique that contains {node}.",
        graph,
        [other for other in clique if other != node],
        f"Every two nodes of {braced(clique)} are joined, and no other node is joined to them all.",
        explain=explain,
        fixed=(node,),
        tones={node: "orange"},
        worked=diagram(
            graph,
            tones={**dict.fromkeys(clique, "green"), node: "orange"},
            edge_tones=edges_within(graph, clique, "green"),
        ),
    )
