"""Questions for the lesson on the partition function."""

from math import log

from pgm_core import Draws, MarkovNetwork, enumerate_weights
from site_plugins.kit import (
    Choose,
    ChooseAll,
    Numeric,
    Question,
    column,
    practice,
    prediction,
    question,
    rich,
    right,
    table,
    wrong,
)

from ..common.binary_factors import random_factor, side_by_side
from ..common.mistakes import distinct_from
from .demos import chain_z, magnets, tilted, years_to_list


@prediction
def time_to_list_guess() -> Question:
    days, centuries = years_to_list(50) * 365.25, years_to_list(63) / 100
    return Choose(
        "A computer adds up the weights of a billion states each second, so 30 magnets take it "
        "about a second. How long does it take over the states of 100 magnets?",
        wrong("A few seconds", "The work does not grow in step with the number of magnets."),
        wrong("Several weeks", f"Fifty magnets already take {days:.0f} days."),
        wrong("Thousands of years", f"Just 63 magnets already take {centuries:.0f} centuries."),
        right(
            "Trillions of years",
            f"Each magnet doubles the time, so a hundred need {years_to_list(100) / 1e12:.0f} "
            "trillion years: far longer than the universe has existed.",
        ),
    )


@question
def one_state_of_the_chain() -> Question:
    chain, z = magnets(3, 2), chain_z(3, 2)
    aligned = dict.fromkeys(chain.variables, "1")
    weight, answer = chain.weight(aligned), chain.probability(aligned)
    return Numeric(
        "Three magnets stand in a chain, with $w = 2$. What is the probability of the state 111?",
        answer,
        rich(r"Two links agree, so the weight is #1, and $Z = 2 \times 3^2 = #2$.", weight, z),
        mistakes={
            weight: "That is the state's weight. Divide it by Z.",
            2 * answer: "That counts 000 as well, or leaves the first magnet's 2 out of Z.",
            1 / chain.joint_cells: "The eight states are equally likely only when $w = 1$.",
            weight / chain.joint_cells: "Divide by the sum of the weights, not by their number.",
        },
        hint="Three magnets have two links. Find the state's weight, then Z.",
    )


@question
def what_needs_z() -> Question:
    return ChooseAll(
        "You can work out the weight of any state of a large model, but not Z. Which of these "
        "can you still find?",
        right("Which of two states is likelier", "Both weights are divided by the same Z."),
        wrong("The probability of one state", "That is its weight divided by Z."),
        wrong(
            "Which of two settings of the parameters makes a state likelier",
            "Each setting has its own Z, so they do not cancel.",
        ),
        right(
            "The distribution of one variable, given all the others",
            "Only a few states agree with the evidence. Divide each weight by their sum.",
        ),
    )


@question
def which_can_be_normalized() -> Question:
    return ChooseAll(
        "Which of these weights define a distribution?",
        wrong(r"$\exp(-x)$, for all real $x$", "It grows without limit to the left."),
        right(r"$\exp(-x)$, for $x \ge 0$", "The area under it is 1."),
        right(r"$x^2$, for $-1 \le x \le 1$", "It is bounded on a bounded range, and not all 0."),
        wrong(
            r"$1/x$, for $x \ge 1$",
            r"It falls, but too slowly: the area up to $L$ is $\log L$, which has no limit.",
        ),
    )


@question
def one_hot_chance() -> Question:
    b = (log(4), log(3), 0)
    return Numeric(
        "Three variables are one-hot, with $e^{b_1} = 4$, $e^{b_2} = 3$ and $e^{b_3} = 1$. "
        "What is the probability that $x_2 = 1$?",
        tilted(b, one_hot=True).probability({"x2": "1"}),
        "The states 100, 010 and 001 weigh 4, 3 and 1, and only the second has $x_2 = 1$.",
        mistakes={
            tilted(b).probability({"x2": "1"}): "That is the sigmoid, for independent bits. "
            "Here only three states are allowed.",
            tilted(b).probability({"x1": "0", "x2": "1", "x3": "0"}): "That divides by the "
            "weights of all eight states. Five of them are not allowed.",
        },
        hint="List the states that are allowed, with their weights.",
    )


@practice
def small_z_practice(seed: int) -> Question:
    draws = Draws(seed, "a small Z")
    scopes = draws.choice([("AB", "BC"), ("AB", "AC"), ("AC", "BC"), ("A", "AB"), ("AB", "B")])
    first, second = factors = [random_factor(draws, scope, most=5) for scope in scopes]
    (shared,) = (name for name in first.variables if name in second.variables)
    left, right_side = (f.sum_out(*(v for v in f.variables if v != shared)) for f in factors)
    z = round(enumerate_weights(MarkovNetwork(factors)).total)
    working = table(
        [shared, rich(r"Sum of $\phi_1$"), rich(r"Sum of $\phi_2$"), "Product"],
        [[s, left[s], right_side[s], left[s] * right_side[s]] for s in left.states[shared]],
        footer=["Z", "", "", z],
    )
    return Numeric(
        "A model has just these two factors. What is Z?",
        z,
        rich(
            "For each value of #1, add up the rows of each table that agree with it, and multiply "
            "the two sums. Then add the results.",
            shared,
        ),
        mistakes=distinct_from(
            z,
            (
                first.total * second.total,
                rich("Multiplying the totals also pairs rows that disagree about #1.", shared),
            ),
            (first.total + second.total, "Z adds up the rows of the product, not of the factors."),
        ),
        hint=rich("Take one value of #1 at a time.", shared),
        figure=side_by_side(factors),
        worked=column(side_by_side(factors), working),
    )
