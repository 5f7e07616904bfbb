"""Review questions on learning the graph, and on learning undirected models."""

import math
from itertools import combinations

from pgm_core import (
    DAG,
    Dataset,
    Draws,
    Factor,
    MarkovNetwork,
    log_pseudolikelihood,
    mutual_information,
    score,
)
from site_plugins.kit import (
    Numeric,
    Question,
    SelectNodes,
    factor_table,
    listed,
    number,
    practice,
    rich,
)

from ..common.binary_cpts import BITS
from ..common.binary_factors import side_by_side
from ..common.mistakes import distinct_from
from ..common.records import records
from .models import graph_where, random_scores, with_distinct_mistakes


@practice
def review_bic_gain(seed: int) -> Question:
    draws = Draws(seed, "BIC gain")
    few, many = draws.shuffled(range(1, 6)), draws.shuffled(range(6, 13))
    counts = Factor(dict.fromkeys("ab", BITS), [many[0], few[0], few[1], many[1]])
    data = records(counts)
    joined, apart = (score(DAG.parse(text), data) for text in ("a>b", "a b"))
    answer, information = joined.bic - apart.bic, mutual_information(data, "a", "b")
    return Numeric(
        "These are the counts of two binary variables. By how much does adding the edge "
        r"$a \to b$ to the empty graph raise the BIC? Use natural logarithms. A fall is negative.",
        answer,
        rich(
            r"The log-likelihood gains $N \cdot I(a ; b) = #1 \times #2$. The edge adds one free "
            r"parameter, which costs $\frac{1}{2} \log N = #3$.",
            counts.total,
            number(information, 5),
            number(joined.penalty - apart.penalty, 5),
        ),
        mistakes=distinct_from(
            answer,
            (counts.total * information, "That is the gain in fit. Take off the penalty."),
            (
                counts.total * information - joined.penalty,
                "The empty graph pays for two parameters already.",
            ),
        ),
        hint="The gain in fit is $N$ times the mutual information. Keep several figures.",
        figure=factor_table(counts, "Records"),
    )


@practice
def review_arrowheads(seed: int) -> Question:
    def heads(graph: DAG) -> list[str]:
        return sorted({head for _, head in graph.essential_graph().arrows})

    def suits(graph: DAG) -> bool:
        return 1 < len(heads(graph)) < len({head for _, head in graph.edges})

    graph = graph_where(DAG, Draws(seed, "arrowheads"), 6, suits)
    cpdag = graph.essential_graph()

    def explain(node: str) -> str:
        if node not in heads(graph):
            return f"In some graph with the same independences, {node} has no parent."
        if all(graph.adjacent(*pair) for pair in combinations(graph.parents(node), 2)):
            tail = next(tail for tail, head in cpdag.arrows if head == node)
            return f"Reversing {tail} → {node} would force a cycle or a new immorality."
        return f"Two parents of {node} have no edge between them, which is an immorality."

    return SelectNodes(
        "The PC algorithm runs with a faultless test, on a distribution that is faithful to this "
        "graph. Select every node that has an arrow pointing into it in the result.",
        graph,
        heads(graph),
        rich(
            "It finds the CPDAG. The immoralities and Meek's rules compel #1.",
            listed([" → ".join(arrow) for arrow in cpdag.arrows]),
        ),
        explain=explain,
    )


@practice
def review_moment_slope(seed: int) -> Question:
    return with_distinct_mistakes(2, moment_slope, Draws(seed, "moment slope"))


def moment_slope(draws: Draws) -> Numeric:
    first, second = random_scores(draws, "a", "b"), random_scores(draws, "b", "c")
    cell = {node: draws.choice(BITS) for node in "ab"}
    expected = MarkovNetwork([first, second]).probability(cell)
    count = draws.choice([n for n in range(2, 15) if abs(n / 20 - expected) > 0.08])
    answer = count / 20 - expected
    return Numeric(
        rich(
            "You are fitting these two factors to 20 records, of which #3 have $a = #1$ and "
            "$b = #2$. What is the slope of the *mean* log-likelihood in the logarithm of that "
            r"entry of $\phi_1$?",
            *cell.values(),
            count,
        ),
        answer,
        rich(
            "The slope is the data's frequency less the model's marginal, which takes both "
            "factors: $#1 - #2$.",
            count / 20,
            expected,
        ),
        mistakes=distinct_from(
            answer,
            (-answer, "It is the data's share less the model's."),
            (
                count / 20 - first.normalize()[cell["a"], cell["b"]],
                "A factor is not a marginal. Sum $c$ out of the other one, and multiply it in.",
            ),
        ),
        hint="The slope of $\\log Z$ is a probability under the model.",
        figure=side_by_side([first, second]),
    )


@practice
def review_pseudolikelihood(seed: int) -> Question:
    return with_distinct_mistakes(2, pseudolikelihood, Draws(seed, "pseudolikelihood"))


def pseudolikelihood(draws: Draws) -> Numeric:
    factors = [random_scores(draws, "a", "b"), random_scores(draws, "b", "c")]
    model, record = MarkovNetwork(factors), {node: draws.choice(BITS) for node in "abc"}
    answer = math.exp(log_pseudolikelihood(model, Dataset([record], model.states)))
    conditionals = [
        model.probability({node: state}, {it: record[it] for it in record if it != node})
        for node, state in record.items()
    ]
    return Numeric(
        rich(
            "Under these two factors, what is the pseudolikelihood of the one record $a = #1$, "
            "$b = #2$, $c = #3$? Do not take its logarithm.",
            *record.values(),
        ),
        answer,
        rich(
            r"Multiply each variable's chance given its neighbours: $#1 \times #2 \times #3$.",
            *conditionals,
        ),
        mistakes=distinct_from(
            answer,
            (model.probability(record), "That is the likelihood, which needs $Z$."),
            (conditionals[0] * conditionals[2], "The middle variable has a term too."),
        ),
        hint="The term for $b$ uses both factors, and each of the others uses one.",
        figure=side_by_side(factors),
    )
