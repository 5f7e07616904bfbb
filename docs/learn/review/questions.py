"""Review questions on the first three lessons. The files beside this take the later ones."""

import math
from itertools import combinations

from pgm_core import (
    DAG,
    BayesianNetwork,
    Draws,
    MarkovNetwork,
    UndirectedGraph,
    noisy_or,
    random_network,
)
from site_plugins.kit import (
    Numeric,
    Question,
    SelectNodes,
    diagram,
    listed,
    practice,
    rich,
    table,
)

from ..common.binary_cpts import BITS, binary_cpt
from ..common.mistakes import distinct_from
from ..common.random_networks import network_of_tenths, tenths
from .models import agreement, graph_where, network, network_and_tables, with_distinct_mistakes


@practice
def review_chain_cost(seed: int) -> Question:
    draws = Draws(seed, "chain cost")
    days, kinds = 3 + draws.below(4), 3 + draws.below(6)
    graph = DAG.chain([str(day + 1) for day in range(days)])
    net = random_network(graph, dict.fromkeys(graph.nodes, tuple(map(str, range(kinds)))))
    return Numeric(
        f"You record the weather on {days} days, as one of {kinds} kinds. Each day depends "
        "directly on the day before and no other, and has a table of its own. How many free "
        "parameters does the model need?",
        net.free_parameters,
        f"The first day needs {kinds - 1}. Each of the other {days - 1} has {kinds} rows, with "
        f"{kinds - 1} free parameters in each.",
        mistakes={
            net.cells: "That counts every cell. A row adds up to one, so its last is not free.",
            net.joint_cells - 1: "That is one table over all the days, which the chain avoids.",
            net.free_parameters - kinds + 1: "The first day needs a table too.",
        },
        hint="Count one day's table at a time.",
        figure=diagram(graph, {day: (int(day), 0) for day in graph.nodes}, spacing=60),
    )


@practice
def review_chain_backwards(seed: int) -> Question:
    return with_distinct_mistakes(3, chain_backwards, Draws(seed, "chain backwards"))


def chain_backwards(draws: Draws) -> Numeric:
    net, seen = network_of_tenths(DAG.chain([*"abc"]), draws), {"c": draws.choice(BITS)}
    answer = net.probability({"a": "1"}, seen)
    likelihoods = [net.probability(seen, {"a": a}) for a in BITS]
    return Numeric(
        rich(r"You see $c = #1$, and nothing else. What is the chance that $a = 1$?", seen["c"]),
        answer,
        rich(
            "Sum over $b$ to find the likelihoods: #1 for $a = 0$ and #2 for $a = 1$. By Bayes' "
            "rule, multiply each by its prior, and normalize: $#4 / (#3 + #4)$.",
            *likelihoods,
            *(net.probability(seen | {"a": a}) for a in BITS),
        ),
        mistakes=distinct_from(
            answer,
            (net.probability({"a": "1"}), "That is the prior. Only $b$ could shield $a$ from $c$."),
            (likelihoods[1] / sum(likelihoods), "That leaves out the prior."),
            (likelihoods[1], "That is the likelihood. Turn it round with Bayes' rule."),
        ),
        hint="First find the chance of what you saw, for each value of $a$.",
        figure=network_and_tables(net, ("c",)),
    )


@practice
def review_joint_state(seed: int) -> Question:
    draws = Draws(seed, "joint state")
    net = network(draws)
    state = dict(zip("abc", draws.choice(["001", "010", "011", "100", "101", "110"]), strict=True))
    answer = net.probability(state)
    return Numeric(
        rich(
            "Each table gives the chance that its variable is 1, given its parents. "
            "What is $p(a = #1, b = #2, c = #3)$?",
            *state.values(),
        ),
        answer,
        rich(
            r"Take one entry for each node, in the row for its parents: $#1 \times #2 \times #3$.",
            *(net.tables[node][state] for node in "abc"),
        ),
        mistakes=distinct_from(
            answer,
            (
                math.prod(net.tables[node][state | {node: "1"}] for node in "abc"),
                "The tables list the chance of a 1. For a 0, take one minus the entry.",
            ),
            (
                math.prod(net.probability({node: state[node]}) for node in "abc"),
                "That multiplies the marginals, as if there were no arrows.",
            ),
        ),
        hint="The joint distribution is a product with one term for each node.",
        figure=network_and_tables(net),
    )


@practice
def review_noisy_cause(seed: int) -> Question:
    return with_distinct_mistakes(2, noisy_cause, Draws(seed, "noisy cause"))


def noisy_cause(draws: Draws) -> Numeric:
    priors = dict(zip(("Frost", "Fault"), tenths(draws, 2), strict=True))
    strengths, leak = dict(zip(priors, tenths(draws, 2), strict=True)), draws.choice([0.05, 0.1])
    net = BayesianNetwork(
        [
            *(binary_cpt(cause, yes=[prior]) for cause, prior in priors.items()),
            noisy_or("Late", strengths, leak, states=("no", "yes"), present="yes"),
        ]
    )
    frost, late = {"Frost": "yes"}, {"Late": "yes"}
    answer = net.probability(frost, late)
    return Numeric(
        rich(
            "Frost and a fault arise independently, and make a train late through a noisy-OR "
            "whose leak is #1. The train is late. What is the chance of frost?",
            leak,
        ),
        answer,
        rich(
            "The train is on time only if the leak and every cause that is present all fail. "
            "Averaged over the fault, it is late with chance #1 in frost, and #2 without. Weigh "
            "those by the prior of frost, and normalize.",
            *(net.probability(late, {"Frost": state}) for state in ("yes", "no")),
        ),
        mistakes=distinct_from(
            answer,
            (net.probability(frost, late | {"Fault": "no"}), "There may have been a fault too."),
            (net.probability(late, frost), "That is the likelihood. Turn it round."),
        ),
        hint="It is easier to find the chance that the train is on time.",
        figure=table(
            ["Cause", "Its prior", "Chance that it delays"],
            [[cause, priors[cause], strengths[cause]] for cause in priors],
        ),
    )


@practice
def review_grow_clique(seed: int) -> Question:
    draws = Draws(seed, "grow a clique")
    pair = draws.shuffled("abcdef")[:2]
    size = 3 + draws.below(2)

    def holding(graph: UndirectedGraph) -> list[tuple[str, ...]]:
        return [clique for clique in graph.maximal_cliques() if set(pair) <= set(clique)]

    graph = graph_where(UndirectedGraph, draws, 9, lambda g: [*map(len, holding(g))] == [size])
    (clique,) = holding(graph)

    def explain(node: str) -> str:
        apart = [end for end in pair if not graph.adjacent(node, end)]
        if apart:
            return f"It has no edge to {apart[0]}, and a clique needs every edge."
        return "It is joined to all the others, so a clique without it is not maximal."

    return SelectNodes(
        rich("One maximal clique holds both #1 and #2. Select the rest of it.", *sorted(pair)),
        graph,
        [node for node in clique if node not in pair],
        rich(
            "Every two of #1 are joined, and no other node is joined to them all.", listed(clique)
        ),
        explain=explain,
        fixed=pair,
        tones=dict.fromkeys(pair, "orange"),
    )


@practice
def review_all_agree(seed: int) -> Question:
    draws = Draws(seed, "all agree")
    bonds = dict(zip(combinations("abc", 2), draws.shuffled([0.5, 2, 3, 4, 5, 6]), strict=False))
    model = MarkovNetwork(agreement(*pair, bond) for pair, bond in bonds.items())
    answer = sum(model.probability(dict.fromkeys("abc", bit)) for bit in BITS)
    return Numeric(
        "An MRF has three binary variables, and a factor for each pair. A factor is 1 if its two "
        "variables differ, and otherwise has the score shown. What is the chance that all three "
        "agree?",
        answer,
        rich(
            "Two states agree everywhere, and weigh #1 each. In each of the other six, just one "
            "pair agrees. So the chance is $#1 / (#1 + #2 + #3 + #4)$.",
            math.prod(bonds.values()),
            *bonds.values(),
        ),
        mistakes=distinct_from(
            answer,
            (answer / 2, "They can all be 0, or all be 1."),
            (
                math.prod(bond / (1 + bond) for bond in bonds.values()),
                "A factor is not a probability. Multiply first, and normalize once.",
            ),
        ),
        hint="Can exactly two of the three pairs agree?",
        figure=table(["Pair", "Score if equal"], [["–".join(it), bonds[it]] for it in bonds]),
    )
