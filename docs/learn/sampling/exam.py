"""The lesson's exam problems: the worked one's numbers, one in parts, and one in code."""

from collections.abc import Mapping, Sequence
from itertools import product
from math import prod

from pgm_core import DAG, BayesianNetwork, Draws
from site_plugins.kit import (
    Case,
    Code,
    FillTable,
    Multipart,
    Numeric,
    Question,
    Subquestion,
    column,
    diagram,
    number,
    practice,
    question,
    rich,
    row,
    table,
)

from ..common.mistakes import distinct_from
from ..common.random_networks import chance_table, network_of_tenths
from .models import yes_or_no

RAILWAY = yes_or_no(
    "Railway", {("Frost",): [0.2], ("Frost", "Jam"): [0.5, 0.1], ("Jam", "Late"): [0.9, 0.2]}
)
LATE = {"Late": "yes"}
DRAWN = [
    {"Frost": frost, "Jam": jam} | LATE
    for frost, jam in [("no", "no"), ("yes", "yes"), ("no", "no"), ("yes", "no"), ("no", "yes")]
]


def weights_of(net: BayesianNetwork, samples: list[dict[str, str]], seen: str) -> list[float]:
    return [net.tables[seen][sample] for sample in samples]


WEIGHTS = weights_of(RAILWAY, DRAWN, "Late")
TOTAL, SQUARES = sum(WEIGHTS), sum(w * w for w in WEIGHTS)
FROSTY = sum(w for w, x in zip(WEIGHTS, DRAWN, strict=True) if x["Frost"] == "yes")
P_JAM, P_LATE = RAILWAY.probability({"Jam": "yes"}), RAILWAY.probability(LATE)
P_FROST = RAILWAY.probability({"Frost": "yes"}, LATE)
SECOND = RAILWAY.weight(DRAWN[1])


@practice
def weighting_problem(seed: int) -> Question:
    draws = Draws(seed, "weighting problem")
    graph = DAG.parse(draws.choice(["a>b b>c", "a>c b>c", "a>b a>c b>c"]), nodes=[*"abc"])
    net, seen = network_of_tenths(graph, draws), {"c": draws.choice("01")}
    pairs = list(product("01", repeat=2))
    samples = [{"a": a, "b": b} | seen for a, b in draws.shuffled([*pairs, draws.choice(pairs)])]
    weights = weights_of(net, samples, "c")
    total, squares = sum(weights), sum(w * w for w in weights)
    hits = [w for w, x in zip(weights, samples, strict=True) if x["a"] == "1"]
    chance, first = net.probability(seen), samples[0]
    terms = [number(net.weight({"a": a, "b": b} | seen)) for a, b in pairs]
    ones = {name: draws.choice([0.2, 0.25, 0.4, 0.6, 0.75, 0.8]) for name in "ab"}
    q = prod(one if first[name] == "1" else 1 - one for name, one in ones.items())
    joint = net.weight(first)

    def by_sample(values: Sequence[float]) -> dict[str, float]:
        return {f"Sample {n}": value for n, value in enumerate(values, 1)}

    kept = Numeric(
        "What share of its samples would rejection sampling keep, in the long run?",
        chance,
        rich("It is $p(e)$, the sum of $p(a, b, e)$ over $a$ and $b$: #1.", " + ".join(terms)),
        mistakes=distinct_from(chance, (1 - chance, "That is the share that it throws away.")),
    )
    weighed = FillTable(
        "Likelihood weighting drew the five samples in the table. Give their weights.",
        by_sample(weights),
        "Each weight is the entry of $c$'s CPT for its observed value, in the row that the sample "
        "selects.",
        heading="Weight",
        mistakes=[
            (by_sample([1 - w for w in weights]), "Those are the chances of $c$'s other value."),
            (by_sample([net.weight(x) for x in samples]), "Leave out the CPTs that were drawn."),
        ],
    )
    estimate = Numeric(
        r"Estimate $p(a = 1 \mid e)$ from them.",
        sum(hits) / total,
        rich("The samples with $a = 1$ weigh #1, out of #2.", sum(hits), total),
        mistakes=distinct_from(
            sum(hits) / total,
            (len(hits) / 5, "That counts the samples, and ignores their weights."),
            (sum(hits) / 5, "That estimates $p(a = 1, e)$. Divide by the total weight."),
        ),
    )
    worth = Numeric(
        "What is their effective sample size?",
        total**2 / squares,
        rich(
            "The weights add up to #1 and their squares to #2, so it is $#1^2 / #2$.",
            total,
            squares,
        ),
        mistakes=distinct_from(
            total**2 / squares, (total / squares, "Square the sum of the weights.")
        ),
    )
    other = Numeric(
        rich(
            "Another proposal draws $a$ and $b$ independently, with $q(a = 1) = #1$ and "
            "$q(b = 1) = #2$. What would sample 1 weigh if it came from there?",
            *ones.values(),
        ),
        joint / q,
        rich("The weight is $p(a, b, e) / q(a, b) = #1 / #2$.", joint, number(q, 4)),
        mistakes=distinct_from(
            joint / q,
            (q / joint, "The target goes on top."),
            (weights[0] / q, "The CPTs of $a$ and $b$ no longer cancel, so keep them on top."),
        ),
    )
    return Multipart(
        rich("In this network of binary variables, the evidence $e$ is $c = #1$.", seen["c"]),
        Subquestion(kept, hints=["A sample is kept when it agrees with the evidence."]),
        Subquestion(weighed, hints=["Only the observed node's CPT enters a weight."]),
        Subquestion(estimate, hints=["Add up weights where you would have counted samples."]),
        Subquestion(worth, hints=[r"It is $(\sum w)^2 / \sum w^2$."]),
        Subquestion(other, hints=[r"Use $w = \tilde p / q$, with all three CPTs in $\tilde p$."]),
        figure=column(
            row(
                diagram(graph, observed=seen),
                table(["Sample", *"abc"], [[n, *x.values()] for n, x in enumerate(samples, 1)]),
            ),
            row([chance_table(net, node) for node in graph.nodes]),
        ),
    )


Network = Mapping[str, tuple[Sequence[str], Mapping[tuple[int, ...], float]]]
Values = Mapping[str, int]
Uniforms = Mapping[str, float]


@question
def write_likelihood_weighting() -> Question:
    def weighted_sample(network: Network, evidence: Values, u: Uniforms) -> tuple[Values, float]:
        sample: dict[str, int] = {}
        weight = 1.0
        for node, (parents, cpt) in network.items():
            chance = cpt[tuple(sample[parent] for parent in parents)]
            if node in evidence:
                sample[node] = evidence[node]
                weight *= chance if evidence[node] else 1 - chance
            else:
                sample[node] = int(u[node] < chance)
        return sample, weight

    def starter(network: Network, evidence: Values, u: Uniforms) -> tuple[Values, float]:
        sample: dict[str, int] = {}
        weight = 1.0
        for node, (parents, cpt) in network.items():
            chance = cpt[tuple(sample[parent] for parent in parents)]
            sample[node] = int(chance > 0.5)  # Replace this line.
        return sample, weight

    def entries(network: Network, evidence: Values, u: Uniforms) -> dict[str, tuple[float, float]]:
        """For each node, the chance of a 1 and the chance of the value that it took."""
        x = weighted_sample(network, evidence, u)[0]
        ones = {node: cpt[tuple(x[p] for p in parents)] for node, (parents, cpt) in network.items()}
        return {node: (one, one if x[node] else 1 - one) for node, one in ones.items()}

    def weighs_all(network: Network, evidence: Values, u: Uniforms) -> tuple[Values, float]:
        chances = (own for _, own in entries(network, evidence, u).values())
        return weighted_sample(network, evidence, u)[0], prod(chances)

    def assumes_one(network: Network, evidence: Values, u: Uniforms) -> tuple[Values, float]:
        chances = (entries(network, evidence, u)[node][0] for node in evidence)
        return weighted_sample(network, evidence, u)[0], prod(chances)

    def keeps_last(network: Network, evidence: Values, u: Uniforms) -> tuple[Values, float]:
        chances = [1.0, *(entries(network, evidence, u)[node][1] for node in evidence)]
        return weighted_sample(network, evidence, u)[0], chances[-1]

    pair: Network = {"a": ([], {(): 0.2}), "b": (["a"], {(0,): 0.1, (1,): 0.7})}
    three: Network = {**pair, "c": (["a", "b"], {(0, 0): 0.3, (0, 1): 0.4, (1, 0): 0.8, (1, 1): 1})}
    return Code(
        "Draw one sample by likelihood weighting, and return it with its weight. `network` lists "
        "binary nodes, parents first. Each has its parents and a CPT, which gives the chance of a "
        "1 for each tuple of their values. An unobserved node is the integer 1 if `u[node]` is "
        "below that, and 0 if not.",
        weighted_sample,
        starter,
        [
            Case(pair, {"b": 1}, {"a": 0.15}, gives=({"a": 1, "b": 1}, 0.7)),
            Case(pair, {"b": 0}, {"a": 0.5}, gives=({"a": 0, "b": 0}, 0.9)),
            Case(pair, {}, {"a": 0.5, "b": 0.05}, hint="With no evidence, the weight is 1."),
            Case(three, {"a": 1}, {"b": 0.75, "c": 0.6}, hint="Children see an observed value."),
            Case(three, {"a": 1, "c": 0}, {"b": 0.9}),
            Case(three, {"b": 1, "c": 1}, {"a": 0.9}),
        ],
        "Each node's CPT is used once: to draw it if it is unobserved, and to weigh it if not.",
        mistakes={
            weighs_all: "Only the observed nodes enter the weight.",
            assumes_one: "The CPT gives the chance of a 1. A node observed to be 0 needs the rest.",
            keeps_last: "Multiply the weight by each observed node's chance; do not replace it.",
        },
    )
