"""Questions for the lesson on directed models."""

from collections.abc import Mapping
from math import prod

from pgm_core import DAG, Draws
from site_plugins.kit import (
    Choose,
    ChooseAll,
    Numeric,
    Option,
    Question,
    SelectNodes,
    View,
    diagram,
    practice,
    prediction,
    question,
    right,
    row,
    table,
    wrong,
)

from ..common.mistakes import distinct_from
from ..common.parameter_counts import parameters, parameters_by_node
from .drawing import CHAIN, EVERY_ARROW, binary_cost

DIAMOND = DAG.parse("a>b a>c b>d c>d")
CORNERS = {"a": (0, 0.6), "b": (1, 0), "c": (1, 1.2), "d": (2, 0.6)}


@prediction
def every_arrow_guess() -> Question:
    full = binary_cost(EVERY_ARROW)
    return Choose(
        f"The full table of four binary variables has {full} free parameters, and the chain has "
        f"{binary_cost(CHAIN)}. Suppose that you add arrows until every pair of nodes is joined. "
        "How many do the four tables then need between them?",
        wrong(
            f"Fewer than {full}",
            "Splitting a table saves nothing by itself. The saving came from the missing arrows.",
        ),
        right(
            f"Exactly {full}",
            "With no arrow missing, the four tables are the full table written in another way.",
        ),
        wrong(
            f"More than {full}",
            "The tables mention the same variables, but none repeats what another says. Each "
            "describes one new variable.",
        ),
    )


@question
def read_the_factorization() -> Question:
    return Choose(
        "Which factorization does this graph stand for?",
        wrong(
            r"$p(a)\, p(b \mid a)\, p(c \mid a)\, p(d \mid b)\, p(d \mid c)$",
            "There is one term for each node, not for each arrow. Both parents go in one table.",
        ),
        wrong(
            r"$p(a \mid b, c)\, p(b \mid d)\, p(c \mid d)\, p(d)$",
            "That reverses every arrow. The parents go after the bar.",
        ),
        wrong(
            r"$p(a)\, p(b \mid a)\, p(c \mid a)\, p(d \mid a, b, c)$",
            "That has an arrow from a to d. Only parents go after the bar, not all ancestors.",
        ),
        right(
            r"$p(a)\, p(b \mid a)\, p(c \mid a)\, p(d \mid b, c)$",
            "Each node appears once before the bar, with just its parents after it.",
        ),
        figure=diagram(DIAMOND, CORNERS),
    )


@question
def which_arrows_fit() -> Question:
    def option(tail: str, head: str, why: str) -> Option:
        closes_a_cycle = tail in DIAMOND.descendants(head)
        return (wrong if closes_a_cycle else right)(f"{tail} → {head}", why)

    return ChooseAll(
        "Which of these arrows could you add, on its own, and still have a DAG?",
        option("a", "d", "It is a short cut, but no arrow leads back to a."),
        option("d", "a", "It closes the cycle a → b → d → a."),
        option("c", "b", "The order a, c, b, d still has every arrow pointing forwards."),
        option("d", "c", "With c → d, it makes a cycle of two arrows."),
        figure=diagram(DIAMOND, CORNERS),
    )


@question
def free_in_one_table() -> Question:
    graph = DAG.parse("a>c b>c")
    free = parameters_by_node(graph, 3)["c"]
    return Numeric(
        "A node has two parents, and all three variables have three states. How many free "
        "parameters are in that node's table?",
        free,
        "The parents have 3 × 3 joint states. Each gets a row of three cells, two of them free.",
        mistakes={
            3**3: "That is the number of cells. Each row adds up to 1.",
            3**3 - 1: "Every row adds up to 1, so each row loses a parameter, not just the last.",
            3**2: "That is the number of rows. How many free cells has each?",
            (3 + 3) * 2: "There is a row for each *pair* of parent states, so multiply the threes.",
            parameters(graph, 3): "That includes the parents' own tables. Count just the child's.",
        },
        hint="Count the rows, and then the free cells in a row.",
    )


@question
def screened_off_by_parents() -> Question:
    graph = DAG.parse("a>b b>x b>c x>d e>d d>f", nodes=[*"abcdefx"])
    at = {"a": (0, 0), "b": (1, 0), "c": (2, 0), "x": (1, 1), "d": (2, 1), "e": (3, 1), "f": (2, 2)}
    screened = [node for node in graph.non_descendants("x") if node != "b"]

    def explain(node: str) -> str:
        if node in screened:
            return f"No arrows lead from x to {node}, so it is a non-descendant."
        return f"Arrows lead from x to {node}, and a descendant can carry news of x."

    return SelectNodes(
        "You know the state of b, the only parent of x. Select every node that is then sure to "
        "be independent of x.",
        graph,
        screened,
        "These are its other non-descendants. They need not be its ancestors.",
        explain=explain,
        fixed=("x", "b"),
        at=at,
        spacing=72,
        observed=("b",),
        tones={"x": "orange"},
    )


@practice
def parameter_count_practice(seed: int) -> Question:
    draws = Draws(seed, "parameter counts")
    graph = DAG.random(list("abcde"), 4 + draws.below(3), seed=seed)
    states = {node: draws.choice((2, 2, 3, 4)) for node in graph.nodes}
    total = parameters(graph, states)
    cells = sum(prod(states[node] for node in family) for family in graph.scopes())
    picture = diagram(graph, labels={node: f"{node}: {size}" for node, size in states.items()})
    return Numeric(
        "Each node shows its number of states. How many free parameters has this network?",
        total,
        "A node has a row for each joint state of its parents. All but one cell of a row is free.",
        mistakes=distinct_from(
            total,
            (prod(states.values()) - 1, "That is the full table. Count each node's own table."),
            (parameters(graph, 2), "That would be right if every variable had two states."),
            (cells - len(states), "One cell in every *row* is not free, not one in every table."),
            (cells, "That is the number of cells. The last in each row follows from the others."),
        ),
        hint="Multiply the parents' numbers of states, and then by the node's own less one.",
        figure=picture,
        worked=row(picture, working(graph, states)),
    )


def working(graph: DAG, states: Mapping[str, int]) -> View:
    counts = parameters_by_node(graph, states)

    def rows(node: str) -> str:
        return " × ".join(str(states[parent]) for parent in graph.parents(node)) or "1"

    return table(
        ["Node", "Rows", "Free in each", "Free"],
        [[node, rows(node), states[node] - 1, count] for node, count in counts.items()],
        footer=["Total", "", "", sum(counts.values())],
    )
