"""The lesson's exam problems: one worked, one with fresh numbers, and one to program."""

from itertools import product

from pgm_core import Draws, Factor, MarkovNetwork, multiply
from site_plugins.kit import (
    Case,
    Choose,
    Code,
    FillTable,
    Multipart,
    Numeric,
    Question,
    Subquestion,
    number,
    practice,
    question,
    rich,
    right,
    wrong,
)

from ..common.binary_factors import binary, random_factor, side_by_side
from ..common.mistakes import distinct_from

TRIO = MarkovNetwork([binary("AB", [4, 3, 1, 3]), binary("BC", [4, 1, 2, 3])])
TRIO_WEIGHTS = multiply(TRIO.factors)


def trio_row(a: str, b: str, c: str) -> str:
    first, second = TRIO.factors
    return f"{number(first[a, b])} × {number(second[b, c])} = {number(TRIO_WEIGHTS[a, b, c])}"


def drawn_pair(draws: Draws) -> list[Factor]:
    """Two factors whose product has one largest entry."""
    while True:
        factors = [random_factor(draws, "AB"), random_factor(draws, draws.choice(["BC", "CB"]))]
        weights = multiply(factors).values
        if weights.count(max(weights)) == 1:
            return factors


@practice
def four_operations(seed: int) -> Question:
    draws = Draws(seed, "four operations")
    first, second = factors = drawn_pair(draws)
    weights, model = (first * second).reorder(*"ABC"), MarkovNetwork(factors)
    seen = draws.choice(weights.states["C"])
    reduced = weights.condition({"C": seen})
    sums, maxima = reduced.sum_out("B"), weights.max_out("A", "C")
    posterior, best = sums.normalize()["a1"], tuple(model.most_probable()[it] for it in "ABC")

    multiplied = FillTable(
        rich("Reduce the factors to the evidence #1 and multiply them. Do not normalize.", seen),
        reduced,
        rich(r"Each row multiplies $\phi_1(a, b)$ by the entry of $\phi_2$ for $b$ and #1.", seen),
    )
    conditional = Numeric(
        rich(r"What is $p(\mathrm{a1} \mid #1)$?", seen),
        posterior,
        rich("Summing out B leaves #1 and #2, so it is #2 / #3.", *sums.values, sums.total),
        mistakes=distinct_from(
            posterior, (sums["a1"] / weights.total, "Divide by the rows that remain, not by Z.")
        ),
    )
    maximized = FillTable(
        "Now forget the evidence. Maximize A and C out of the product of the two factors.",
        maxima,
        rich(
            "For each state of B, multiply the largest entries of the two tables: #1 × #2 for b0, "
            "and #3 × #4 for b1.",
            *(it[b] for b in ("b0", "b1") for it in (first.max_out("A"), second.max_out("C"))),
        ),
        mistakes=[(weights.sum_out("A", "C"), "Those are sums. Keep only the largest term.")],
    )
    explanation = Choose(
        "With no evidence, which joint state is the MPE?",
        *(
            right(", ".join(state), f"Its weight, {number(weight)}, is the largest.")
            if state == best
            else wrong(", ".join(state), f"It weighs {number(weight)}, and another weighs more.")
            for state, weight in weights.rows()
        ),
    )
    return Multipart(
        "A Markov network has these two factors.",
        Subquestion(multiplied, 2, ["Strike out half of the second table. Match rows on B."]),
        Subquestion(conditional, hints=["Sum out B, and then normalize."]),
        Subquestion(maximized, 2, ["With B fixed, you can choose A and C separately."]),
        Subquestion(explanation, hints=["Take the better B, and then the A and C that gave it."]),
        figure=side_by_side(factors),
    )


Table = dict[str, float]


def factor_times(xs: str, f: Table, ys: str, g: Table) -> Table:
    """The product's table. Its variables are those of both scopes, in alphabetical order."""
    scope = sorted(set(xs + ys))
    result = {}
    for bits in product("01", repeat=len(scope)):
        state = {name: bits[i] for i, name in enumerate(scope)}
        result["".join(bits)] = f["".join(state[x] for x in xs)] * g["".join(state[y] for y in ys)]
    return result


@question
def write_factor_product() -> Question:
    """The factor product."""

    def starter(xs: str, f: Table, ys: str, g: Table) -> Table:
        """The product's table. Its variables are those of both scopes, in alphabetical order."""
        scope = sorted(set(xs + ys))
        result = {}
        for bits in product("01", repeat=len(scope)):
            result["".join(bits)] = 1.0
        return result

    def every_pair(xs: str, f: Table, ys: str, g: Table) -> Table:
        return {x + y: f[x] * g[y] for x in f for y in g}

    def ignores_order(xs: str, f: Table, ys: str, g: Table) -> Table:
        return factor_times("".join(sorted(xs)), f, "".join(sorted(ys)), g)

    one: Table = {"0": 2, "1": 3}
    f: Table = {"00": 1, "01": 2, "10": 3, "11": 4}
    g: Table = {"00": 5, "01": 0, "10": 7, "11": 2}
    return Code(
        "Complete `factor_times`. The table `f` has the scope `xs`, and `g` has `ys`. A scope such "
        "as `'AB'` has a letter for each binary variable, and its key `'01'` means A = 0, B = 1.",
        factor_times,
        starter,
        [
            Case("AB", f, "B", one, gives={"00": 2, "01": 6, "10": 6, "11": 12}),
            Case("AB", f, "BC", g),
            Case("A", one, "BC", g, hint="The scopes need not overlap."),
            Case("AB", f, "BA", g, hint="A key follows its own table's order of variables."),
            Case("CA", f, "BC", g),
        ],
        "For each joint state, each table reads the variables that it knows.",
        mistakes={
            every_pair: "That pairs every row with every row. A shared variable has one state.",
            ignores_order: "A table's keys follow its own scope, which may not be alphabetical.",
        },
    )
