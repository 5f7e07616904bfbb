"""Questions for the lesson on junction trees."""

from pgm_core import Draws, Factor, JunctionTree, MarkovNetwork, UndirectedGraph
from site_plugins.kit import (
    Choose,
    ChooseAll,
    Numeric,
    Question,
    diagram,
    factor_table,
    practice,
    prediction,
    question,
    rich,
    right,
    row,
    wrong,
)

from ..common.binary_cpts import BITS
from ..common.mistakes import distinct_from
from .intersection import broken_example


@prediction
def any_tree_guess() -> Question:
    found, truth = broken_example()
    outcome = f"One such tree gives dyspnoea {found:.4f}, where the truth is {truth:.4f}."
    return Choose(
        "You join the right cliques into some other tree, in which every two neighbours share a "
        "variable. Then you pass messages on it. What comes out?",
        wrong(
            "The exact marginals, as on any tree",
            f"A variable may be summed out too soon. {outcome}",
        ),
        wrong(
            "The exact marginals, at a greater cost",
            f"The tables are the same size. It is the answer that suffers. {outcome}",
        ),
        right(
            "Numbers that may be wrong",
            f"A message can carry only what its two ends share. {outcome}",
        ),
        wrong(
            "Nothing, as the messages never settle",
            f"On any tree, two passes finish the messages. They need not be right. {outcome}",
        ),
    )


@question
def join_the_cliques() -> Question:
    chain = UndirectedGraph.parse("d-a d-e a-e a-b e-b e-c b-c")
    at = {"d": (0, 1), "a": (0.7, 0), "e": (1.4, 1), "b": (2.1, 0), "c": (2.8, 1)}
    return Choose(
        "The maximal cliques of this graph are abe, ade and bce. Which is a junction tree?",
        wrong(
            "abe – ade – bce",
            "Both ends hold b and the middle does not, so the ends could disagree about b.",
        ),
        wrong(
            "abe – bce – ade",
            "Both ends hold a and the middle does not, so news of a could not get across.",
        ),
        right(
            "ade – abe – bce",
            "The ends share only e, and the middle holds it too. The separators are ae and be.",
        ),
        wrong(
            "Any of them, since every two cliques overlap",
            "Overlap is not enough. The cliques that hold *each* variable must be connected.",
        ),
        figure=diagram(chain, at, spacing=72),
    )


@question
def what_calibration_gives() -> Question:
    return ChooseAll(
        "A Bayesian network's junction tree has been calibrated with some evidence, and nothing "
        "has been normalized. Which of these are true?",
        right(
            "Every clique's belief adds up to the probability of the evidence",
            "Each is the whole product of the factors, summed over all the other variables.",
        ),
        wrong(
            "The product of the cliques' beliefs is proportional to the posterior",
            "That counts each separator twice. Divide by the separators' beliefs.",
        ),
        right(
            "Another root would have given the same beliefs",
            "The root sets the order of the messages, and not their values.",
        ),
        wrong(
            "Different evidence needs a different tree",
            "Evidence changes the tables, so the messages are sent again. The tree still serves.",
        ),
    )


@question
def size_of_the_tree() -> Question:
    ring = UndirectedGraph.cycle("abcdefg")
    states = ("0", "1", "2")
    tree = JunctionTree(
        MarkovNetwork(Factor(dict.fromkeys(e, states), [1] * 9) for e in ring.edges)
    )
    return Numeric(
        "Seven variables with three states each form a single loop. You triangulate it with as few "
        "fill edges as you can. How many cells do the junction tree's cliques hold in all?",
        sum(len(states) ** len(clique) for clique in tree.cliques.values()),
        f"The {len(tree.plan.fill)} chords cut it into {len(tree.cliques)} triangles, each with "
        "$3^3$ cells.",
        mistakes={
            7 * 3**2: "That counts the factors. The cliques are those of the triangulated graph.",
            3**7: "That is the full table.",
            tree.plan.cost: "That counts the last two clusters, which are not maximal.",
        },
        hint="Each node that you eliminate cuts off a triangle, and leaves a shorter loop.",
    )


def three_in_a_row(draws: Draws) -> MarkovNetwork:
    return MarkovNetwork(
        Factor(dict.fromkeys(scope, BITS), draws.shuffled(range(1, 6))[:4])
        for scope in ("ab", "bc")
    )


@practice
def calibrated_practice(seed: int) -> Question:
    draws = Draws(seed, "calibrated")
    model, state = three_in_a_row(draws), {name: draws.choice(BITS) for name in "abc"}
    tree = JunctionTree(model, ["a", "b"])
    left, right_hand = map(tree.calibrate().weights, tree.cliques)
    shared, total = left.sum_out("a")[state], left.total
    value = model.probability(state)
    return Numeric(
        rich(
            "These are the beliefs of a calibrated junction tree with two cliques. What is "
            "$p(a = #1, b = #2, c = #3)$?",
            *state.values(),
        ),
        value,
        rich(
            r"The separator's belief at $b = #1$ is #2, so the state's weight is "
            r"$#3 \times #4 / #2$. Divide by $Z = #5$, the total of either table.",
            state["b"],
            shared,
            left[state],
            right_hand[state],
            total,
        ),
        mistakes=distinct_from(
            value,
            (
                left[state] * right_hand[state] / total**2,
                "That is $p(a, b)\\, p(b, c)$. Divide by $p(b)$.",
            ),
            (model.weight(state), "That is the weight. Divide by $Z$."),
        ),
        hint="Multiply the cliques' beliefs, divide by the separator's, and normalize.",
        figure=row(*(factor_table(it, r"$\beta$", total=True) for it in (left, right_hand))),
    )
