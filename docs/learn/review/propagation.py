"""Review questions on message passing and junction trees."""

import math

from pgm_core import Draws, MarkovNetwork, UndirectedGraph, elimination_plan, multiply
from site_plugins.kit import (
    Numeric,
    Question,
    diagram,
    factor_table,
    join,
    listed,
    practice,
    rich,
    row,
    table,
)

from ..common.binary_cpts import BITS
from ..common.layout import places
from ..common.mistakes import distinct_from
from .models import graph_where, random_scores, with_distinct_mistakes


@practice
def review_factor_message(seed: int) -> Question:
    draws = Draws(seed, "factor message")
    factor, incoming, b = (
        random_scores(draws, "a", "b"),
        random_scores(draws, "a"),
        draws.choice(BITS),
    )
    product = factor * incoming
    summed, largest = round(product.sum_out("a")[b]), round(product.max_out("a")[b])
    maximize = draws.below(3) == 0
    answer, column = largest if maximize else summed, factor.condition({"b": b})
    return Numeric(
        rich(
            "The factor $f(a, b)$ has had the message $m$ from $a$. In #1, what is the entry for "
            "$b = #2$ of the message that it sends to $b$? Do not normalize.",
            "max-product" if maximize else "sum-product",
            b,
        ),
        answer,
        rich(
            r"Multiply by the message, then remove $a$: the #5 of $#1 \times #3$ and "
            r"$#2 \times #4$.",
            *column.values,
            *incoming.values,
            "larger" if maximize else "sum",
        ),
        mistakes=distinct_from(
            answer,
            (column.total, "Weigh each row by the incoming message first."),
            (summed, "Max-product keeps the largest term, and does not add."),
            (largest, "Sum-product adds a term for each value of $a$."),
        ),
        hint="Only the two rows with this value of $b$ matter.",
        figure=row(factor_table(factor, rich("$f$")), factor_table(incoming, rich("$m$"))),
    )


@practice
def review_belief(seed: int) -> Question:
    draws = Draws(seed, "belief")
    own, *heard = factors = [random_scores(draws, "x") for _ in range(3)]
    product = multiply(factors)
    answer = product.normalize()["1"]
    return Numeric(
        "In a tree, the variable $x$ has a factor of its own, and has had a message from each of "
        "its two other factors. What is $p(x = 1)$?",
        answer,
        rich(
            "The belief is the product of all three, normalized: $#2 / (#1 + #2)$.", *product.values
        ),
        mistakes=distinct_from(
            answer,
            (multiply(heard).normalize()["1"], "A belief includes the variable's own factor."),
            (
                sum(f["1"] for f in factors) / sum(f.total for f in factors),
                "Messages are multiplied, not added.",
            ),
            (own.normalize()["1"], "Its own factor is not its marginal. Use the messages too."),
        ),
        hint="Multiply along each row, then normalize.",
        figure=table(
            ["x", "Own factor", "Message 1", "Message 2"],
            [[x, *(factor[x] for factor in factors)] for x in BITS],
        ),
    )


@practice
def review_tree_cells(seed: int) -> Question:
    return with_distinct_mistakes(2, tree_cells, Draws(seed, "tree cells"))


def tree_cells(draws: Draws) -> Numeric:
    order, states = draws.shuffled("abcdef"), 2 + draws.below(4)
    graph = graph_where(UndirectedGraph, draws, 7, lambda graph: graph.fill_edges(order))
    chordal = graph.triangulate(order)
    cliques = chordal.maximal_cliques()
    answer = sum(states ** len(clique) for clique in cliques)
    return Numeric(
        rich(
            "Each variable has #1 states. You build a junction tree from the elimination order #2, "
            "keeping only maximal cliques. How many cells do the cliques' tables hold in all?",
            states,
            ", ".join(order),
        ),
        answer,
        rich(
            "With the fill edges, the maximal cliques are #1. They hold #2 cells.",
            listed(["".join(clique) for clique in cliques]),
            join([states ** len(clique) for clique in cliques], " + "),
        ),
        mistakes=distinct_from(
            answer,
            (
                elimination_plan(graph, order=order, states=states).cost,
                "Drop each cluster that lies inside another.",
            ),
            (
                sum(states ** len(clique) for clique in graph.maximal_cliques()),
                "Triangulate first: the order adds fill edges.",
            ),
        ),
        hint="Each step's cluster is the node with its neighbours at that moment.",
        figure=diagram(graph),
        worked=diagram(chordal, places(graph), dashed=graph.fill_edges(order)),
    )


@practice
def review_across_cliques(seed: int) -> Question:
    return with_distinct_mistakes(2, across_cliques, Draws(seed, "across cliques"))


def across_cliques(draws: Draws) -> Numeric:
    factors = random_scores(draws, "a", "b"), random_scores(draws, "b", "c")
    weights, asked = multiply(factors), {node: draws.choice(BITS) for node in "ac"}
    left, right, shared = weights.sum_out("c"), weights.sum_out("a"), weights.sum_out("a", "c")
    model = MarkovNetwork(factors)
    answer = model.probability(asked)
    return Numeric(
        rich(
            "A calibrated junction tree has two cliques, with these unnormalized beliefs. What is "
            "$p(a = #1, c = #2)$?",
            *asked.values(),
        ),
        answer,
        rich(
            "The joint weight is the product of the cliques' beliefs over the separator's. Sum "
            r"out $b$, to get $#1 \times #3 / #5 + #2 \times #4 / #6$, and divide by $Z = #7$.",
            *left.condition({"a": asked["a"]}).values,
            *right.condition({"c": asked["c"]}).values,
            *shared.values,
            weights.total,
        ),
        mistakes=distinct_from(
            answer,
            (
                (left * right).sum_out("b").normalize()[asked["a"], asked["c"]],
                "That counts $b$ twice. Divide by the separator's belief.",
            ),
            (
                math.prod(model.probability({node: asked[node]}) for node in asked),
                "They are independent only given $b$.",
            ),
        ),
        hint="Either clique gives the separator's belief, and $Z$.",
        figure=row(factor_table(left, rich(r"$\beta_1$")), factor_table(right, rich(r"$\beta_2$"))),
    )
