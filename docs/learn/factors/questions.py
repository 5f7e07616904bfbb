"""Questions for the lesson on factors."""

from pgm_core import Draws, Factor, MarkovNetwork, derive
from site_plugins.kit import (
    Choose,
    ChooseAll,
    FillTable,
    Numeric,
    Question,
    factor_table,
    fixed,
    join,
    number,
    practice,
    prediction,
    question,
    rich,
    right,
    wrong,
)

from ..common.binary_factors import binary, random_factor, side_by_side
from ..common.mistakes import distinct_from
from .demos import AB, PAIR, chance, odds


@prediction
def thirty_to_one_guess() -> Question:
    return Choose(
        f"Alice and Bob's factor favours a0, b0 over a1, b0 by {number(odds(AB))} to 1. "
        "Now count the other three pairs too. Which of the two is more probable?",
        wrong(
            "Still a0, b0, by the same ratio",
            "No other factor has both A and B, but the others link them through C and D.",
        ),
        wrong(
            "Still a0, b0, but by less",
            "No factor has the last word: the others can outvote it.",
        ),
        right(
            "Now a1, b0 is ahead",
            f"In the whole model the ratio is {fixed(odds(PAIR), 2)} to 1. By the middle of this "
            "lesson you will see why.",
        ),
    )


@question
def rows_of_a_product() -> Question:
    first = Factor({"X": ("0", "1", "2"), "Y": ("0", "1", "2", "3")}, [1] * 12)
    second = Factor({"Y": first.states["Y"], "W": ("0", "1")}, [1] * 8)
    return Numeric(
        "X has three values, Y has four and W has two. How many rows has the product of a "
        "factor over X and Y with a factor over Y and W?",
        len(first * second),
        "There is one row for each joint state of X, Y and W: 3 × 4 × 2.",
        mistakes={
            len(first) * len(second): "That pairs every row with every row. Only rows that "
            "agree on Y go together.",
            len(first) + len(second): "That is the size of the two tables. Their product has a "
            "row for each joint state of all three variables.",
        },
        hint="List the variables of the product first, each once.",
    )


@question
def scaling_a_factor() -> Question:
    return ChooseAll(
        r"You multiply all four entries of $\phi_1(A, B)$ by 10. Which of these change?",
        right("The weight of each joint state", "Each weight uses one entry, so it grows tenfold."),
        wrong("The probability of each joint state", "The ten in the weight cancels that in Z."),
        right("The total Z", "It adds up the weights, so it grows tenfold too."),
        wrong(
            "How much this factor counts against the other three",
            "A factor acts through the ratios of its entries, and those are as they were.",
        ),
    )


@question
def what_the_rows_add_to() -> Question:
    return Choose(
        "In the joint distribution you strike the rows with c0, then add up the remaining rows "
        "that have b1. What have you found?",
        wrong(
            r"The conditional $p(\mathrm{b1} \mid \mathrm{c1})$",
            r"That needs one more step: dividing by $p(\mathrm{c1})$.",
        ),
        right(
            r"The joint $p(\mathrm{b1}, \mathrm{c1})$",
            "Those are exactly the rows in which both b1 and c1 hold.",
        ),
        wrong(
            r"The marginal $p(\mathrm{b1})$",
            "That would include the rows with b1 and c0, which you struck.",
        ),
        wrong(
            r"The marginal $p(\mathrm{c1})$",
            "That is the sum of all the remaining rows, with b0 as well as b1.",
        ),
    )


@question
def turn_the_condition_round() -> Question:
    b1, c1, given = chance("b1"), chance("c1"), chance("b1", "c1")
    return Numeric(
        rich(
            r"In the students' model $p(\mathrm{b1}) = #1$, $p(\mathrm{c1}) = #2$ and "
            r"$p(\mathrm{b1}, \mathrm{c1}) = #3$. What is $p(\mathrm{c1} \mid \mathrm{b1})$?",
            *(fixed(value, 4) for value in (b1, c1, given * c1)),
        ),
        chance("c1", "b1"),
        r"The rows that agree with the evidence add up to $p(\mathrm{b1})$, so divide by that.",
        mistakes={
            given: r"That is $p(\mathrm{b1} \mid \mathrm{c1})$. Here the evidence is b1.",
            given * c1: "That is the probability of both. Renormalize it.",
            c1: "That is the probability before you learn about Bob.",
        },
        hint="Which rows survive the evidence, and what do they add up to?",
    )


@question
def maximize_out_a_variable() -> Question:
    factor = binary("ABC", [2, 7, 5, 4, 6, 1, 3, 8])
    return FillTable(
        "Maximize B out of this factor.",
        factor.max_out("B"),
        "Each entry is the larger of the two rows that differ only in B.",
        explain=lambda state: rich("Compare the two rows with #1.", state),
        mistakes=[(factor.sum_out("B"), "Those are the sums. Keep the larger of each pair.")],
        figure=factor_table(factor, r"$\phi$"),
    )


@practice
def factor_practice(seed: int) -> Question:
    ask = (product_entry, summed_entry, conditional_entry)[seed % 3]
    return ask(Draws(seed, "factor arithmetic"))


def product_entry(draws: Draws) -> Question:
    factors = [
        random_factor(draws, "AB"),
        random_factor(draws, draws.choice(["BC", "CB", "AC", "CA"])),
    ]
    product = factors[0] * factors[1]
    (term,) = derive(factors, product, product.assignment(draws.below(len(product))))
    answer = round(term.value)
    return Numeric(
        rich(r"In the product $\phi_1 \phi_2$, what is in the row #1?", term.assignment.values()),
        answer,
        rich("Multiply the two rows that agree with it: #1 × #2.", *term.operands),
        mistakes=distinct_from(
            answer, (sum(term.operands), "You added the entries. Multiply them.")
        ),
        hint="Read each table's headings, and find its one row that agrees.",
        figure=side_by_side(factors),
        worked=side_by_side(factors, [[index] for index in term.rows]),
    )


def summed_entry(draws: Draws) -> Question:
    factor, gone = random_factor(draws, "ABC"), draws.choice("ABC")
    result = factor.sum_out(gone)
    wanted = result.assignment(draws.below(len(result)))
    rows = factor.matching(wanted)
    first, second = (factor.values[index] for index in rows)
    answer = round(result[wanted])
    return Numeric(
        rich("Sum #1 out of this factor. What is in the row #2?", gone, wanted.values()),
        answer,
        rich("Add the two rows that differ only in #1: #2 + #3.", gone, first, second),
        mistakes=distinct_from(
            answer,
            (first * second, "You multiplied the two rows. Summing out adds them."),
            *((one, "That is one row. Add its partner.") for one in (first, second)),
        ),
        hint="Two rows agree with the one that you want.",
        figure=factor_table(factor, r"$\phi$"),
        worked=factor_table(factor, r"$\phi$", tones=dict.fromkeys(rows, "green")),
    )


def conditional_entry(draws: Draws) -> Question:
    factor = random_factor(draws, "ABC")
    asked, seen, _ = draws.shuffled("ABC")
    event, evidence = ({name: draws.choice(factor.states[name])} for name in (asked, seen))
    kept, both = factor.matching(evidence), factor.matching(event | evidence)
    model = MarkovNetwork([factor])
    answer = model.probability(event, evidence)
    return Numeric(
        rich(
            r"This is a model's only factor. What is $p(#1 \mid #2)$?", event[asked], evidence[seen]
        ),
        answer,
        rich(
            "The rows with #1 add up to #2. Of that, those with #3 hold #4. Divide.",
            evidence[seen],
            factor.condition(evidence).total,
            event[asked],
            join([number(factor.values[index]) for index in both], " + "),
        ),
        mistakes=distinct_from(
            answer,
            (model.probability(event | evidence), "Divide by the rows that remain, not by all."),
            (model.probability(evidence, event), "That has the condition the wrong way round."),
            (model.probability(event), "That ignores the evidence. Strike some rows first."),
        ),
        hint="Strike, add, renormalize.",
        figure=factor_table(factor, r"$\phi$"),
        worked=factor_table(
            factor,
            r"$\phi$",
            tones=dict.fromkeys(both, "green"),
            struck=[index for index in range(len(factor)) if index not in kept],
        ),
    )
