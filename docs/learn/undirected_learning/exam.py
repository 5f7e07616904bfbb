"""The exam problems of the lesson on learning undirected models."""

from itertools import product
from math import exp

from pgm_core import Dataset, Draws, Factor, MarkovNetwork, ipf, ipf_steps, likelihood_gradient
from site_plugins.kit import (
    Case,
    Code,
    Multipart,
    Numeric,
    Question,
    Subquestion,
    factor_table,
    practice,
    question,
    rich,
    row,
)

from ..common.binary_cpts import BITS
from ..common.binary_factors import all_ones
from ..common.mistakes import distinct_from, tells_apart
from ..common.records import records

ON = {"A": "1", "B": "1"}


WORKED = records(Factor(dict.fromkeys("ABC", BITS), [30, 5, 5, 10, 10, 5, 5, 30]))
CHAIN = ipf(MarkovNetwork([all_ones("AB"), all_ones("BC")]), WORKED).network
TRIANGLE = MarkovNetwork([all_ones("AC"), *CHAIN.factors])
UPDATED = list(ipf_steps(TRIANGLE, WORKED, max_sweeps=1))[1].network


def slope(a: str, c: str) -> float:
    """The worked problem's gradient, for one cell of the new factor."""
    return likelihood_gradient(TRIANGLE, WORKED)[0][a, c]


def exposes_mistakes(model: MarkovNetwork, a: str, c: str) -> bool:
    """Whether taking a factor for a marginal, a ratio for an entry or 0 for 1 is found out."""
    ab, bc, _ = model.factors
    return (
        tells_apart(model.probability(ON), ab[ON] / ab.total)
        and tells_apart(ab[ON], 1)
        and tells_apart(*(ab[a, b] * bc[b, c] for b in BITS))
    )


def triangle_and_records(draws: Draws, a: str, c: str) -> tuple[MarkovNetwork, Dataset]:
    """A model that is plainly wrong about how often A and B are both 1."""
    while True:
        model = MarkovNetwork(
            Factor(dict.fromkeys(pair, BITS), [1 + draws.below(4) for _ in range(4)])
            for pair in ("AB", "BC", "AC")
        )
        size, both = draws.choice([20, 25, 40, 50]), 3 + draws.below(12)
        if abs(both / size - model.probability(ON)) > 0.08 and exposes_mistakes(model, a, c):
            rest = [[*"000"], [*"010"], [*"100"]] * size
            return model, Dataset([[*"111"]] * both + rest[: size - both], names=[*"ABC"])


@practice
def fit_a_triangle(seed: int) -> Question:
    draws = Draws(seed, "triangle")
    a, c = draws.choice(BITS), draws.choice(BITS)
    model, data = triangle_and_records(draws, a, c)
    ab, bc, _ = model.factors
    size, both = len(data), int(data.counts("A", "B")["1", "1"])
    z, chance, entry = round(exp(model.log_partition())), model.probability(ON), ab["1", "1"]
    gradient = likelihood_gradient(model, data)[0]["1", "1"]
    updated = list(ipf_steps(model, data, max_sweeps=1))[1].network.factors[0]["1", "1"]
    weights = [
        round(model.weight(dict(zip("ABC", x, strict=True)))) for x in product(BITS, repeat=3)
    ]
    off, on = (int(ab[a, b] * bc[b, c]) for b in BITS)
    conditional = model.probability({"B": "1"}, {"A": a, "C": c})
    return Multipart(
        f"An MRF on binary A, B and C has these three factors. In {size} complete records, A and B "
        f"are both 1 in {both}.",
        Subquestion(
            Numeric(
                "Find $Z$.",
                z,
                rich("From 000 to 111, the weights are #1.", ", ".join(map(str, weights))),
            ),
            hints=["Each of the eight joint states weighs the product of three entries."],
        ),
        Subquestion(
            Numeric(
                "Find the model's $p(A = 1, B = 1)$.",
                chance,
                rich("Sum over C, and normalize: $(#1 + #2) / #3$.", *weights[6:], z),
                mistakes=distinct_from(chance, (entry / ab.total, "A factor is not a marginal.")),
            ),
            hints=["Two of the eight states have A = 1 and B = 1."],
        ),
        Subquestion(
            Numeric(
                r"Find the slope of the mean log-likelihood in $\log \phi_{AB}(1, 1)$.",
                gradient,
                rich("It is the data's #1, less the model's #2.", both / size, chance),
                mistakes=distinct_from(
                    gradient,
                    (-gradient, "The model's marginal is subtracted from the data's."),
                    (size * gradient, "That is for the total. Divide by $N$."),
                ),
            ),
            hints=["Compare a frequency with a probability."],
        ),
        Subquestion(
            Numeric(
                r"IPF updates $\phi_{AB}$. Find the new $\phi_{AB}(1, 1)$, with no rescaling.",
                updated,
                rich(r"It is $#1 \times #2 / #3$.", int(entry), both / size, chance),
                mistakes=distinct_from(
                    updated,
                    (both / size, "That is the marginal to aim for, and not the factor."),
                    (updated / entry, "That is the ratio. Multiply the old entry by it."),
                    (entry**2 / updated, "The ratio is upside down."),
                ),
            ),
            hints=["Multiply by the marginal that you want, and divide by the one that you have."],
        ),
        Subquestion(
            Numeric(
                rich(
                    "With the original factors, what does B contribute to the pseudolikelihood of "
                    "the record A = #1, B = 1, C = #2? Give a probability.",
                    *(a, c),
                ),
                conditional,
                rich("B's two factors give #1 for B = 1 and #2 for B = 0. Normalize.", on, off),
                mistakes=distinct_from(conditional, (1 - conditional, "That is for B = 0.")),
            ),
            hints=["Condition on B's neighbours. $Z$ and the factor without B cancel."],
        ),
        figure=row(
            *(factor_table(f, rich(r"$\phi_{#1}$", "".join(f.variables))) for f in model.factors)
        ),
    )


Table = dict[tuple[int, ...], float]


def ipf_update(joint: Table, clique: list[int], target: Table) -> Table:
    """Rescale `joint` so that its marginal on the positions in `clique` is `target`."""
    marginal = dict.fromkeys(target, 0.0)
    for x, p in joint.items():
        marginal[tuple(x[i] for i in clique)] += p
    scaled = {}
    for x, p in joint.items():
        part = tuple(x[i] for i in clique)
        scaled[x] = p * target[part] / marginal[part] if p else 0.0
    return scaled


@question
def write_ipf() -> Question:
    def starter(joint: Table, clique: list[int], target: Table) -> Table:
        """Rescale `joint` so that its marginal on the positions in `clique` is `target`."""
        return joint

    def undivided(joint: Table, clique: list[int], target: Table) -> Table:
        return {x: p * target[tuple(x[i] for i in clique)] for x, p in joint.items()}

    def normalized(joint: Table, clique: list[int], target: Table) -> Table:
        weights = undivided(joint, clique, target)
        return {x: weight / sum(weights.values()) for x, weight in weights.items()}

    def table(*values: float) -> Table:
        return dict(zip(product((0, 1), repeat=len(values).bit_length() - 1), values, strict=True))

    three = table(0.2, 0.05, 0.1, 0.15, 0.05, 0.1, 0.05, 0.3)
    return Code(
        "Complete `ipf_update`, one update of iterative proportional fitting on a whole joint "
        "table. A table maps tuples of states to probabilities.",
        ipf_update,
        starter,
        [
            Case(table(0.1, 0.1, 0.2, 0.6), [0], table(0.5, 0.5)),
            Case(table(0.1, 0.1, 0.2, 0.6), [1], table(0.6, 0.4)),
            Case(three, [0, 2], table(0.4, 0.1, 0.2, 0.3)),
            Case(
                table(0.5, 0, 0.25, 0, 0.25, 0, 0, 0),
                [1, 2],
                table(0.5, 0, 0.5, 0),
                hint="A state of probability zero stays at zero.",
            ),
        ],
        "Sum to get the present marginal, then scale each state by the target over that.",
        mistakes={
            undivided: "Divide by the marginal that the table has now.",
            normalized: "Each state of the clique needs its own divisor: its present marginal.",
        },
    )
