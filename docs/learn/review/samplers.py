"""Review questions on importance sampling and Markov chain Monte Carlo."""

import math

from pgm_core import Draws, MarkovChain, MarkovNetwork
from site_plugins.kit import (
    Numeric,
    Question,
    listed,
    practice,
    rich,
    table,
)

from ..common.binary_cpts import BITS
from ..common.binary_factors import side_by_side
from ..common.mistakes import distinct_from
from .models import network, network_and_tables, random_scores, with_distinct_mistakes


@practice
def review_sample_weight(seed: int) -> Question:
    draws = Draws(seed, "sample weight")
    net = network(draws)
    state = {node: draws.choice(BITS) for node in "abc"}
    drawn = draws.choice("ab")
    seen = tuple(node for node in "abc" if node != drawn)
    entries = [net.tables[node][state] for node in seen]
    answer = math.prod(entries)
    return Numeric(
        rich(
            "The evidence is $#1 = #2$ and $#3 = #4$. Likelihood weighting draws $#5 = #6$. "
            "What weight does this sample get?",
            *(part for node in (*seen, drawn) for part in (node, state[node])),
        ),
        answer,
        rich(
            r"Each observed node gives the chance of its value, given its parents in the sample: "
            r"$#1 \times #2$.",
            *entries,
        ),
        mistakes=distinct_from(
            answer,
            (
                net.probability(state),
                f"Leave out the entry for {drawn}. It had its say when {drawn} was drawn.",
            ),
            (entries[1], "Every observed node adds a term, and there are two."),
        ),
        hint="The tables list the chance of a 1. Use one entry for each observed node.",
        figure=network_and_tables(net, seen),
    )


@practice
def review_self_normalized(seed: int) -> Question:
    return with_distinct_mistakes(2, self_normalized, Draws(seed, "self-normalized"))


def self_normalized(draws: Draws) -> Numeric:
    values = (1, 2, 3)
    target = dict(zip(values, draws.shuffled(range(1, 10)), strict=False))
    proposal = dict(zip(values, draws.shuffled([0.1, 0.4, 0.5]), strict=True))
    samples = draws.shuffled([*values, draws.choice(values)])
    weights = [target[x] / proposal[x] for x in samples]

    def mean(weights: list[float]) -> float:
        return sum(w * x for w, x in zip(weights, samples, strict=True)) / sum(weights)

    answer = mean(weights)
    return Numeric(
        rich(
            r"The target is known only as $\tilde p$. The proposal $q$ draws #1. What is the "
            "self-normalized estimate of the target's mean?",
            listed(samples),
        ),
        answer,
        rich(
            r"The weights $\tilde p / q$ are #1. Add up each sample times its weight, and divide "
            "by the total weight, #2.",
            listed(weights),
            sum(weights),
        ),
        mistakes=distinct_from(
            answer,
            (mean([target[x] for x in samples]), "Divide each weight by the proposal's chance."),
            (
                answer * sum(weights) / len(samples),
                "$Z$ is unknown, so divide by the total weight.",
            ),
        ),
        hint="A value that was drawn twice counts twice.",
        figure=table(
            [rich("$x$"), rich(r"$\tilde p(x)$"), rich("$q(x)$")],
            [[x, target[x], proposal[x]] for x in values],
        ),
    )


@practice
def review_gibbs_update(seed: int) -> Question:
    draws = Draws(seed, "Gibbs update")
    first, second = random_scores(draws, "a", "b"), random_scores(draws, "b", "c")
    model, now = MarkovNetwork([first, second]), {node: draws.choice(BITS) for node in "ac"}
    answer = model.probability({"b": "1"}, now)
    return Numeric(
        rich(
            "A Gibbs sampler on these two factors has $a = #1$ and $c = #2$, and now redraws $b$. "
            "With what probability does it choose $b = 1$?",
            *now.values(),
        ),
        answer,
        rich(
            "With $a$ and $c$ held, the factors multiply to #1 for $b = 0$ and #2 for $b = 1$. "
            "Normalize those two, and $Z$ is never needed.",
            *(first * second).condition(now).values,
        ),
        mistakes=distinct_from(
            answer,
            (model.probability({"b": "1"}), "That is the marginal. Hold $a$ and $c$ fixed."),
            (1 - answer, "That is the probability of $b = 0$."),
        ),
        hint="Compare the weights of the two states that differ only in $b$.",
        figure=side_by_side([first, second]),
    )


@practice
def review_chain_stays(seed: int) -> Question:
    return with_distinct_mistakes(3, chain_stays, Draws(seed, "chain stays"))


def chain_stays(draws: Draws) -> Numeric:
    target = dict(zip("ABC", draws.shuffled(range(1, 10)), strict=False))
    proposal = dict(zip("ABC", draws.shuffled([0.2, 0.3, 0.5]), strict=True))
    weights = {state: target[state] / proposal[state] for state in target}
    here = max(weights, key=weights.__getitem__)  # From there, moves can be refused.
    moves = MarkovChain(dict.fromkeys(target, proposal)).metropolized(target).after({here: 1})
    others = [state for state in target if state != here]
    answer = moves[here]
    return Numeric(
        rich(
            "Wherever it is, a Metropolis–Hastings chain proposes its next state from the same "
            "$q$. It is now at #1. What is the chance that it is at #1 after one step?",
            here,
        ),
        answer,
        rich(
            r"The acceptance ratio is $\tilde p / q$ there, over $\tilde p / q$ here. So a move to "
            "#1 is accepted with chance #3, and one to #2 with chance #4. Multiply each by its "
            "chance of being proposed, and take both from 1.",
            *others,
            *(moves[state] / proposal[state] for state in others),
        ),
        mistakes=distinct_from(
            answer,
            (proposal[here], "The chain also stays when it rejects a move."),
            (answer - proposal[here], "It may also propose the state that it is in."),
            (
                1 - sum(proposal[it] * min(1, target[it] / target[here]) for it in others),
                "This proposal is not symmetric, so it belongs in the ratio.",
            ),
        ),
        hint="Find the chance of moving to each of the other two states.",
        figure=table(
            ["State", rich(r"$\tilde p$"), rich("$q$")],
            [[state, target[state], proposal[state]] for state in target],
        ),
    )
