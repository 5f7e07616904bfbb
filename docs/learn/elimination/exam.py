"""The lesson's exam problems: one worked, one with fresh numbers, and one to program."""

from collections.abc import Sequence
from typing import NamedTuple

from pgm_core import (
    DAG,
    BayesianNetwork,
    Draws,
    EliminationPlan,
    Factor,
    elimination_plan,
    multiply,
    without_barren,
)
from site_plugins.kit import (
    Case,
    Code,
    FillTable,
    Multipart,
    Numeric,
    Question,
    SelectNodes,
    Subquestion,
    column,
    diagram,
    listed,
    number,
    practice,
    question,
    rich,
    row,
)
from site_plugins.kit.views.working.arithmetic import written
from site_plugins.kit.views.working.elimination import Elimination

from ..common.binary_cpts import BITS, network_of_bits
from ..common.mistakes import distinct_from
from ..common.random_networks import chance_table, network_of_tenths

DIAMOND = network_of_bits(
    {
        "A": [0.4],
        "AB": [0.2, 0.7],
        "AC": [0.5, 0.9],
        "BCD": [0.1, 0.4, 0.6, 0.9],
        "CE": [0.3, 0.8],
        "DF": [0.2, 0.6],
    }
)
SOLVED = Elimination(without_barren(DIAMOND, "A", {"D": "1"}), ["A"], {"D": "1"}, ["B", "C"]).steps


def diamond_sum(step: int, row: int) -> str:
    return f"{written(SOLVED[step].derivation(row))} = {number(SOLVED[step].result.values[row], 4)}"


def diamond_plan(order: str) -> EliminationPlan:
    return elimination_plan(DIAMOND, order=[*order])


# The places of q, the query; h, which is hidden; y and z, observed; and u and v, barren.
LAYOUTS: dict[str, list[tuple[float, float]]] = {
    "q>h h>y q>z h>u u>v": [(1, 0), (1, 1), (0.4, 2), (0, 1), (1.6, 2), (2.7, 2)],
    "q>y h>y h>z q>u y>v": [(0.6, 0), (1.8, 0), (1.2, 1), (2.4, 1), (0, 1), (1.2, 2)],
    "h>q h>y q>z z>u q>v": [(1, 1), (1.5, 0), (2.2, 1), (1.5, 2), (2.7, 2), (0.3, 2)],
    "z>h h>q q>y h>u q>u y>v": [(2, 0), (1, 0), (2, 1), (0, 0), (1, 1), (3, 1)],
}


class Query(NamedTuple):
    network: BayesianNetwork
    variable: str
    evidence: dict[str, str]
    at: dict[str, tuple[float, float]]


def drawn_query(draws: Draws) -> Query:
    arrows = draws.choice(list(LAYOUTS))
    letters = dict(zip("qhyzuv", draws.shuffled("ABCDEF"), strict=True))
    graph = DAG.parse("".join(letters.get(it, it) for it in arrows), nodes=[*"ABCDEF"])
    evidence = {name: draws.choice(BITS) for name in sorted((letters["y"], letters["z"]))}
    at = dict(zip(letters.values(), LAYOUTS[arrows], strict=True))
    return Query(network_of_tenths(graph, draws), letters["q"], evidence, at)


@practice
def posterior_by_elimination(seed: int) -> Question:
    whole, query, evidence, at = drawn_query(Draws(seed, "posterior by elimination"))
    graph, network = whole.graph, without_barren(whole, query, evidence)
    barren = [name for name in graph.nodes if name not in network.variables]
    run = Elimination(network, [query], evidence)
    step, answer = run.steps
    hidden = step.variable
    total, posterior = answer.result.total, answer.result.normalize()["1"]
    given = listed(rich("$#1 = #2$", *it) for it in evidence.items())
    tables = column(
        diagram(graph, at, spacing=66, observed=evidence, tones={query: "blue"}, faded=barren),
        row(*(chance_table(network, name) for name in network.variables)),
    )

    def explain(node: str) -> str:
        if node in barren:
            return f"Neither the query nor any evidence lies below {node}, so its CPT sums to 1."
        return f"{node} is an ancestor of the query or of the evidence."

    prune = SelectNodes(
        "Select the barren nodes.",
        graph,
        barren,
        "They are not ancestors of the query or of the evidence.",
        explain=explain,
        fixed=[query, *evidence],
        at=at,
        spacing=66,
        observed=evidence,
    )
    sum_out = FillTable(
        rich(r"Fix the evidence and sum out $#1$. Fill in $\tau_1$, without normalizing.", hidden),
        step.result,
        rich("It uses just the CPTs that mention $#1$.", hidden),
        heading=r"$\tau_1$",
        figure=tables,
        worked=column(tables, run.working(1)),
    )
    likelihood = Numeric(
        "What is the probability of the evidence?",
        total,
        rich("Multiply what is left, and add up: #1 + #2.", *answer.result.values),
        mistakes=distinct_from(
            total, (step.result.total, r"That adds up $\tau_1$ without the other factors.")
        ),
        worked=run.working(2),
    )
    normalize = Numeric(
        rich("What is the posterior probability that $#1 = 1$?", query),
        posterior,
        rich("By Bayes' rule it is #1 / #2.", number(answer.result["1"], 4), number(total, 4)),
        mistakes=distinct_from(
            posterior,
            (answer.result["1"], "That is the joint probability. Divide by that of the evidence."),
            (1 - posterior, "That is the posterior of the other value."),
        ),
    )
    return Multipart(
        rich(
            "In this Bayesian network of binary variables, you see #1, and ask about $#2$.",
            given,
            query,
        ),
        Subquestion(
            prune, hints=["Remove a childless node that is neither asked about nor observed."]
        ),
        Subquestion(
            sum_out,
            2,
            [
                rich("Multiply the CPTs that mention $#1$, once for each of its values.", hidden),
                "The tables give the probability of a 1. For a 0, subtract it from 1.",
            ],
        ),
        Subquestion(likelihood, hints=[r"Multiply $\tau_1$ by each CPT that you have not used."]),
        Subquestion(normalize, hints=["Divide one of the two weights by their total."]),
    )


def eliminate(factors: list[Factor], order: Sequence[str]) -> list[Factor]:
    """The factors that are left: the untouched ones first, and each new one at the end."""
    for x in order:
        used = [f for f in factors if x in f.variables]
        factors = [f for f in factors if x not in f.variables]
        factors.append(multiply(used).sum_out(x))
    return factors


@question
def write_elimination() -> Question:
    """Variable elimination."""

    def starter(factors: list[Factor], order: Sequence[str]) -> list[Factor]:
        """The factors that are left: the untouched ones first, and each new one at the end."""
        for x in order:
            used = [f for f in factors if x in f.variables]
            print(x, "is in the product over", multiply(used).variables)
        return factors

    def all_at_once(factors: list[Factor], order: Sequence[str]) -> list[Factor]:
        return [multiply(factors).sum_out(*order)]

    def sums_first(factors: list[Factor], order: Sequence[str]) -> list[Factor]:
        for x in order:
            new = multiply(f.sum_out(x) for f in factors if x in f.variables)
            factors = [*(f for f in factors if x not in f.variables), new]
        return factors

    def keeps_used(factors: list[Factor], order: Sequence[str]) -> list[Factor]:
        for x in order:
            factors = [*factors, multiply(f for f in factors if x in f.variables).sum_out(x)]
        return factors

    ab, bc, cd, da, bd = (
        Factor(dict.fromkeys(scope, BITS), [1, 2 + i, 3, 1])
        for i, scope in enumerate(["ab", "bc", "cd", "da", "bd"])
    )
    return Code(
        "Complete `eliminate`, which sums out the variables in `order`. A factor has `variables` "
        "and a method `sum_out`, and `multiply` takes a list of factors.",
        eliminate,
        starter,
        [
            Case([ab, bc], ["a"]),
            Case([ab, bc, cd], ["b"], hint="Multiply before you sum."),
            Case([ab, bc, cd], ["a", "b", "c"], hint="A later step must use the new factors too."),
            Case([ab, bc, cd, da], ["a", "c"]),
            Case([ab, bc, cd, bd], ["b"], hint="Any number of factors may mention a variable."),
            Case([ab, bc, cd, da], ["d", "a", "b", "c"], hint="A factor may have no variables."),
        ],
        "Each step replaces the factors that mention one variable by a single new factor.",
        mistakes={
            all_at_once: "That multiplies every factor, which builds the full table.",
            sums_first: "That sums each factor by itself. Multiply them first.",
            keeps_used: "The factors that were multiplied must go, or they are counted twice.",
        },
    )
