"""Questions for the lesson on sampling."""

from collections.abc import Mapping
from math import prod

from pgm_core import DAG, Draws, ancestral_steps
from site_plugins.kit import (
    Choose,
    ChooseAll,
    Numeric,
    Question,
    View,
    column,
    diagram,
    fixed,
    listed,
    number,
    practice,
    prediction,
    question,
    rich,
    right,
    row,
    wrong,
)

from ..common.mistakes import distinct_from
from ..common.random_networks import chance_table, network_of_tenths
from .models import POSTERIOR, POWER, POWER_AT, PRIOR, STORM_AND_CUT, standard_error


@question
def samples_for_a_digit() -> Question:
    count, error = 400, standard_error(0.5, 400)
    return Numeric(
        f"With {count} samples, your estimate of a probability has a standard error of {error:g}. "
        f"How many samples would bring that down to {error / 5:g}?",
        count * 5**2,
        "The error falls with the square root of the number of samples, so a fifth of the error "
        "takes 25 times as many.",
        mistakes={
            count * 5: r"Five times the samples divides the error by only $\sqrt 5$.",
            count * 5**2 - count: "That is how many more you need. Count the first ones too.",
            count // 5: "Fewer samples make the error larger.",
        },
        hint=r"The error is proportional to $1/\sqrt N$.",
    )


@prediction
def clamping_guess() -> Question:
    prior, posterior = fixed(PRIOR, 2), fixed(POSTERIOR, 2)
    return Choose(
        f"A cable is worn with probability {prior}. After a storm and a power cut, the exact "
        f"probability is {posterior}. To waste no samples, you set Storm and Power cut to yes and "
        "draw the other nodes as before, parents first. In what share of your samples is the "
        "cable worn?",
        wrong(
            f"About {posterior}",
            "That is the answer you want, but the cable is drawn before the power cut is reached, "
            "so the cut cannot affect it.",
        ),
        wrong(
            "Nearly all of them",
            "Setting a child does not force its parent. The cable is drawn first, from its own "
            "table.",
        ),
        right(
            f"About {prior}",
            "Worn has no parents, so it is drawn from its own table as if nothing had happened. "
            "Setting a node affects only its descendants.",
        ),
        figure=diagram(POWER.graph, POWER_AT, observed=STORM_AND_CUT),
    )


@question
def where_weighting_helps() -> Question:
    return Choose(
        "Your evidence is very improbable. In which case does likelihood weighting gain most over "
        "rejection?",
        right(
            "The observed nodes have no parents",
            "Every sample then has the same weight, and every other node is drawn with the "
            "evidence already in place. None is wasted.",
        ),
        wrong(
            "The observed nodes have no children",
            "Then every other node is drawn in ignorance of the evidence, and the few samples that "
            "happen to explain it can take nearly all the weight.",
        ),
        wrong(
            "It gains equally in both, since it rejects nothing",
            "A sample with a tiny weight is as good as rejected. What matters is how even the "
            "weights are.",
        ),
    )


@question
def choosing_a_proposal() -> Question:
    return Choose(
        "The target is a Gaussian with mean 0 and standard deviation 1. Which proposal gives the "
        "most trustworthy estimate of its variance, from a thousand samples?",
        wrong(
            "A Gaussian with mean 0 and standard deviation 0.5",
            "Its tails are too light. The weight $p/q$ grows without limit away from 0, and has "
            "infinite variance: most runs miss the tails, and a few are swamped by one sample.",
        ),
        wrong(
            "The uniform distribution from −1 to 1",
            "It never draws the tails, where the target is not zero. No weight repairs that.",
        ),
        right(
            "A Gaussian with mean 0 and standard deviation 2",
            "It covers the target with room to spare, so no weight is above 2.",
        ),
        wrong(
            "A Gaussian with mean 4 and standard deviation 1",
            "It can draw every value, but hardly ever draws those that matter. The few samples "
            "nearest to 0 take nearly all the weight.",
        ),
    )


@prediction
def bias_guess() -> Question:
    return Choose(
        f"The cable is worn with prior probability {fixed(PRIOR, 2)}, and posterior probability "
        f"{fixed(POSTERIOR, 2)}. A million engineers each run likelihood weighting with just one "
        "sample. What is the average of their estimates?",
        wrong(
            f"About {fixed(POSTERIOR, 2)}",
            "It would be if they pooled their weights. But each divides a weight by itself.",
        ),
        right(
            f"About {fixed(PRIOR, 2)}",
            "A lone sample has all the weight, so the estimate is 1 if its cable is worn and 0 if "
            "not. That cable was drawn from the prior.",
        ),
        wrong(
            "About 0.01",
            "The weights are that small, but each estimate is a weight divided by the total.",
        ),
    )


@question
def which_are_unbiased() -> Question:
    return ChooseAll(
        "Each estimate uses ten samples, and a proposal that can draw every possible state. Which "
        "are unbiased, whatever the model?",
        right(
            "The mean weight, as an estimate of $Z$",
            r"Each weight has the mean $\sum_x q(x)\, \tilde p(x) / q(x) = Z$.",
        ),
        wrong(
            r"The logarithm of the mean weight, as an estimate of $\log Z$",
            "The logarithm is concave, so on average this is too low.",
        ),
        wrong(
            r"The share of the weight that has $A$, as an estimate of $p(A \mid e)$",
            "It is a ratio of two unbiased estimates, which is consistent but biased.",
        ),
        right(
            "The share of ancestral samples that have $A$, as an estimate of $p(A)$",
            "Each sample has $A$ with probability exactly $p(A)$.",
        ),
    )


@practice
def sample_weight_practice(seed: int) -> Question:
    draws = Draws(seed, "sample weight")
    graph = DAG.parse(
        draws.choice(
            ["a>b b>c c>d", "a>c b>c c>d", "a>b a>c b>d c>d", "a>b a>c c>d", "a>b b>d c>d"]
        ),
        nodes=[*"abcd"],
    )
    net = network_of_tenths(graph, draws)
    seen = {node: draws.choice("01") for node in graph.in_order(draws.shuffled("abcd")[:2])}
    steps = list(ancestral_steps(net, seen, seed=seed))
    sample, weight = steps[-1].sample, steps[-1].weight
    entries = {step.variable: step.probabilities[step.state] for step in steps}
    likely = {
        prod(entries.values()): "That is the probability of the whole sample. The unobserved nodes "
        "were drawn with their proper chances, so they do not enter the weight.",
        prod(entries.values()) / weight: "That is the chance of drawing this sample. The weight "
        "comes from the observed nodes, which were not drawn.",
        prod(step.probabilities["1"] for step in steps if step.variable in seen): "The tables give "
        "the chance of a 1. For a node observed to be 0, subtract that from one.",
        sum(entries[node] for node in seen): "Multiply the entries; do not add them.",
    }

    def figure(lit: Mapping[str, str]) -> View:
        values = {node: f"{node} = {sample[node]}" for node in graph.nodes}
        tables = [chance_table(net, node, sample if node in lit else None) for node in graph.nodes]
        return column(diagram(graph, observed=seen, labels=values), row(tables))

    return Numeric(
        rich(
            "Likelihood weighting held #1 at their observed values and drew the rest of this "
            "sample. What is its weight?",
            listed(seen),
        ),
        weight,
        rich(
            "Multiply the chances of the observed values, from the highlighted rows: #1.",
            listed(f"{number(entries[node])} for {node} = {sample[node]}" for node in seen),
        ),
        mistakes=distinct_from(weight, *likely.items()),
        hint="Use one entry from the table of each shaded node.",
        figure=figure({}),
        worked=figure(seen),
    )
