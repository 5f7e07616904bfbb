"""Review questions on factors, the partition function and energy."""

import math
from itertools import pairwise

from pgm_core import Draws, EnergyModel, Factor, MarkovNetwork
from site_plugins.kit import (
    Numeric,
    Question,
    listed,
    number,
    practice,
    rich,
    table,
)

from ..common.binary_cpts import BITS
from ..common.binary_factors import side_by_side
from ..common.mistakes import distinct_from
from .models import agreement, random_scores, with_distinct_mistakes


@practice
def review_product_and_sum(seed: int) -> Question:
    draws = Draws(seed, "product and sum")
    first, second = random_scores(draws, "a", "b"), random_scores(draws, "b", "c")
    a, c = draws.choice("01"), draws.choice("01")
    left, right = first.condition({"a": a}), second.condition({"c": c})
    answer = round((first * second).sum_out("b")[a, c])
    return Numeric(
        rich(
            "Multiply these factors, then sum out $b$. What is the entry for $a = #1$, $c = #2$?",
            a,
            c,
        ),
        answer,
        rich(
            r"For each value of $b$, multiply the rows that agree: $#1 \times #3 + #2 \times #4$.",
            *left.values,
            *right.values,
        ),
        mistakes=distinct_from(
            answer,
            (left.total * right.total, "Multiply first. Both factors must see the same $b$."),
            (left.total + right.total, "Rows that agree on $b$ are multiplied, not added."),
        ),
        hint="Two rows of the product have these values of $a$ and $c$.",
        figure=side_by_side([first, second]),
    )


@practice
def review_mpe_chance(seed: int) -> Question:
    draws = Draws(seed, "MPE chance")
    first, second = random_scores(draws, "a", "b"), random_scores(draws, "b", "c")
    seen = {"c": draws.choice(BITS)}
    whole = first * second
    reduced = whole.condition(seen)
    best = max(reduced.values)
    answer = best / reduced.total
    return Numeric(
        rich(
            "A Markov network has just these two factors. Given $c = #1$, what is the posterior "
            "probability of the most probable explanation?",
            seen["c"],
        ),
        answer,
        rich(
            "Reduce by the evidence and multiply. The four states of $a$ and $b$ then weigh #1. "
            "Divide the largest by their total.",
            listed(reduced.values),
        ),
        mistakes=distinct_from(
            answer,
            (best / whole.total, "Normalize over only the states that agree with the evidence."),
            (best, "That is its weight. It has still to be normalized."),
        ),
        hint="You need both a maximum and a sum over the same four rows.",
        figure=side_by_side([first, second]),
    )


@practice
def review_partition_function(seed: int) -> Question:
    draws = Draws(seed, "partition function")
    first, second = random_scores(draws, "a", "b"), random_scores(draws, "b", "c")
    answer = round(math.exp(MarkovNetwork([first, second]).log_partition()))
    return Numeric(
        "A Markov network on $a$, $b$ and $c$ has these two factors and no others. What is $Z$?",
        answer,
        rich(
            r"With $b$ fixed, the sums over $a$ and over $c$ come apart: "
            r"$#1 \times #3 + #2 \times #4$.",
            *first.sum_out("a").values,
            *second.sum_out("c").values,
        ),
        mistakes=distinct_from(
            answer,
            (first.total * second.total, "That pairs up rows that disagree about $b$."),
            (first.total + second.total, "$Z$ adds up products, one for each joint state."),
        ),
        hint="Add up the weights of all eight joint states.",
        figure=side_by_side([first, second]),
    )


@practice
def review_ends_agree(seed: int) -> Question:
    draws = Draws(seed, "ends agree")
    bonds = [2 + draws.below(8) for _ in range(3)]
    links = zip(pairwise("abcd"), bonds, strict=True)
    model = MarkovNetwork(agreement(*pair, bond) for pair, bond in links)
    same, different = (math.exp(model.log_partition({"a": "1", "d": d})) for d in "10")
    answer = same / (same + different)
    return Numeric(
        rich(
            "Four magnets stand in a row. Two neighbours score 1 if they differ. If they agree, "
            "they score #1, from left to right. What is the chance that the two end magnets agree?",
            listed(bonds),
        ),
        answer,
        rich(
            "Fix the first magnet, and multiply the transfer matrices. The states in which the "
            "last one agrees weigh #1 in all, and the others #2. So $Z = #3$, and the chance is "
            r"$2 \times #1 / Z$.",
            round(same),
            round(different),
            round(2 * (same + different)),
        ),
        mistakes=distinct_from(
            answer,
            (
                2 * model.probability(dict.fromkeys("abcd", "1")),
                "The ends also agree when the row flips twice on the way.",
            ),
            (answer / 2, "They can both be up, or both be down."),
        ),
        hint="Carry two weights along the row: like the first magnet, and unlike it.",
    )


@practice
def review_boltzmann(seed: int) -> Question:
    draws = Draws(seed, "Boltzmann")
    energies = draws.shuffled([-2, -1, 0, 1, 2])[:3]
    weights = Factor.from_energies({"x": ("A", "B", "C")}, energies)
    flipped = Factor.from_energies({"x": ("A", "B", "C")}, [-energy for energy in energies])
    state = draws.choice("ABC")
    answer = weights.normalize()[state]
    return Numeric(
        rich(
            r"A system has three states, A, B and C, whose energies are #1. Under "
            r"$p \propto \exp(-E)$, what is the probability of state #2?",
            listed(energies),
            state,
        ),
        answer,
        rich(
            r"The weights $\exp(-E)$ are #1. Divide that of #2 by their total, #3.",
            listed(weights.values),
            state,
            number(weights.total, 4),
        ),
        mistakes=distinct_from(
            answer,
            (flipped.normalize()[state], "Mind the sign: a *lower* energy is more probable."),
            (weights[state], "That is its weight. It has still to be divided by $Z$."),
        ),
        hint="Turn each energy into a weight, then normalize.",
    )


@practice
def review_rbm_visible(seed: int) -> Question:
    return with_distinct_mistakes(2, rbm_visible, Draws(seed, "RBM visible"))


def rbm_visible(draws: Draws) -> Numeric:
    weights, biases = draws.shuffled([-2, -1, 1, 2, 3])[:2], draws.shuffled([-2, -1, 0, 1])[:2]
    bias = draws.choice([-2, -1, 1])
    machine = EnergyModel.rbm([weights], [bias], biases)
    answer = machine.probability({"v1": "1"})
    return Numeric(
        rich(
            "An RBM has one visible unit $v$, whose bias $b$ is #1, and two hidden units. Each "
            r"unit is 0 or 1, and $E = -bv - \sum_j (c_j + W_j v) h_j$. What is $p(v = 1)$?",
            bias,
        ),
        answer,
        rich(
            r"The free energy is $F(v) = -bv - \sum_j \log(1 + e^{c_j + W_j v})$, so $F(0) = #1$ "
            r"and $F(1) = #2$. Normalize $e^{-F}$ over the two.",
            *(machine.free_energy({"v1": v}) for v in BITS),
        ),
        mistakes=distinct_from(
            answer,
            (1 / (1 + math.exp(-bias)), "That holds the hidden units at 0. Sum them out."),
            (1 - answer, "Mind the sign: a *lower* free energy is more probable."),
        ),
        hint="Given $v$, each hidden unit can be summed out on its own.",
        figure=table([rich("Bias $c_j$"), rich("Weight $W_j$")], zip(biases, weights, strict=True)),
    )
