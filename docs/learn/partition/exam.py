"""The exam problems of the lesson on the partition function."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import isclose, prod

from pgm_core import Draws, Factor, MarkovNetwork, enumerate_weights, transfer_steps
from site_plugins.kit import (
    Case,
    Code,
    FillTable,
    Multipart,
    Numeric,
    Question,
    Subquestion,
    practice,
    question,
    rich,
    table,
)

from ..common.binary_cpts import BITS
from ..common.mistakes import distinct_from


def chain_through(order: Sequence[int], cells: Sequence[float]) -> MarkovNetwork:
    """The same factor on each step of a walk through the variables x1, x2 and so on."""
    return MarkovNetwork(Factor({f"x{i}": BITS, f"x{j}": BITS}, cells) for i, j in pairwise(order))


def transfer_totals(
    chain: MarkovNetwork, evidence: Mapping[str, str] | None = None
) -> list[list[int]]:
    """The two totals at each variable of a chain whose factors hold whole numbers."""
    return [[round(m) for m in step.vector] for step in transfer_steps(chain, evidence)]


CHAIN, RING = chain_through([1, 2, 3], [2, 1, 1, 3]), chain_through([1, 2, 3, 1], [2, 1, 1, 3])
CUBED = [transfer_totals(chain_through([1, 2, 3, 4], [2, 1, 1, 3]), {"x1": x})[3] for x in BITS]


@practice
def chain_and_ring(seed: int) -> Question:
    draws = Draws(seed, "chain and ring")
    while True:
        across, back = draws.shuffled([1, 2, 3])[:2]
        cells, spin = [1 + draws.below(6), across, back, 1 + draws.below(6)], draws.below(2)
        chain = chain_through([1, 2, 3, 4], cells)
        prior, posterior = (chain.marginals(seen)["x1"][BITS[spin]] for seen in ({}, {"x4": "1"}))
        # Weak links forget x1 before x4, and the prior would then earn the posterior's marks.
        if not isclose(prior, posterior, rel_tol=0.07):
            break
    m, held = transfer_totals(chain), [transfer_totals(chain, {"x1": x}) for x in BITS]
    z = sum(m[3])
    ring = round(enumerate_weights(chain_through([1, 2, 3, 1], cells)).total)
    return Multipart(
        rich(
            r"An MRF is a chain of four bits, $x_1$ to $x_4$. Each link has the same factor, "
            r"$\phi(x_i, x_{i+1}) = #1$, whose rows are $x_i = 0$ and $x_i = 1$.",
            [cells[:2], cells[2:]],
        ),
        Subquestion(
            FillTable(
                "Starting from $m_1 = (1, 1)$, find the totals that are carried along the chain.",
                {f"m{i + 1}": {"Ends in 0": m[i][0], "Ends in 1": m[i][1]} for i in (1, 2)},
                rich(
                    r"Multiply the row vector by the matrix. The first entry of $m_3$ is "
                    r"$#1 \times #2 + #3 \times #4$.",
                    *(m[1][0], cells[0], m[1][1], cells[2]),
                ),
            ),
            hints=["The entries of $m_2$ are the sums of the matrix's columns."],
        ),
        Subquestion(
            Numeric(
                "What is Z?",
                z,
                rich("One more step gives $m_4 = (#1)$. Add its entries.", m[3]),
                mistakes=distinct_from(
                    z,
                    (sum(m[2]), "That is for three variables. Take one more step."),
                    (sum(cells) ** 3, "The factors share variables, so do not multiply totals."),
                ),
            ),
            hints=["Four variables have three links."],
        ),
        Subquestion(
            Numeric(
                rich(r"What is $p(x_1 = #1 \mid x_4 = 1)$?", spin),
                posterior,
                rich(
                    "Starting from $(#1)$ ends at $(#2)$. So of the weight #3 that has $x_4 = 1$, "
                    "#4 also has $x_1 = #5$.",
                    *(held[spin][0], held[spin][3], m[3][1], held[spin][3][1], spin),
                ),
                mistakes=distinct_from(
                    posterior,
                    (held[spin][3][1] / z, "That is the joint probability. Condition on $x_4$."),
                    (prior, "That is the prior. Keep only the states with $x_4 = 1$."),
                ),
            ),
            weight=2,
            hints=["Run the chain again, with a 0 in $m_1$ for the value that is ruled out."],
        ),
        Subquestion(
            Numeric(
                r"Now let $x_4$ be $x_1$ itself, so that the three links make a ring of three "
                "variables. What is the ring's Z?",
                ring,
                rich(
                    "The paths from 0 back to 0 weigh #1, and those from 1 back to 1 weigh #2. "
                    "Their sum is the trace of the matrix cubed.",
                    *(held[0][3][0], held[1][3][1]),
                ),
                mistakes=distinct_from(
                    ring, (z, "That also counts the paths whose two ends differ.")
                ),
            ),
            hints=["Keep only the states of the chain in which $x_4 = x_1$."],
        ),
        worked=table(
            ["Totals", "From (1, 1)", "From (1, 0)", "From (0, 1)"],
            [[f"m{i + 1}", *(rich("(#1)", run[i]) for run in (m, *held))] for i in range(4)],
        ),
    )


Matrices = list[list[list[float]]]


def partition_function(matrices: Matrices) -> float:
    """matrices[i][a][b] scores state a of variable i with state b of the next."""
    m = [1.0] * len(matrices[0])
    for matrix in matrices:
        rows, columns = range(len(matrix)), range(len(matrix[0]))
        m = [sum(m[a] * matrix[a][b] for a in rows) for b in columns]
    return sum(m)


@question
def write_transfer_matrix() -> Question:
    def starter(matrices: Matrices) -> float:
        """matrices[i][a][b] scores state a of variable i with state b of the next."""
        m = [1.0] * len(matrices[0])
        return sum(m)

    def transposed(matrices: Matrices) -> float:
        return partition_function([[[*it] for it in zip(*m, strict=True)] for m in matrices])

    def totals(matrices: Matrices) -> float:
        return prod(sum(map(sum, matrix)) for matrix in matrices)

    agree: Matrices = [[[3, 1], [1, 3]]]
    lopsided: Matrices = [[[1, 2], [3, 4]], [[5, 1], [0, 2]]]
    uneven: Matrices = [[[1, 2, 3], [4, 5, 6]], [[1, 0], [2, 1], [0, 3]]]
    tall: Matrices = [[[1, 2], [0, 1], [3, 1]]]
    return Code(
        "Complete `partition_function`, which finds Z for a chain from the factors on its links. "
        "One test has 30 variables, so do not list the states.",
        partition_function,
        starter,
        [
            Case(agree * 3),
            Case(lopsided, hint="A factor need not be symmetric."),
            Case(uneven, hint="Variables may have different numbers of states."),
            Case(tall, hint="The first variable has three states here."),
            Case(agree * 29),
        ],
        "Carry one total for each state of the latest variable, and add them at the end.",
        mistakes={
            transposed: "Sum over the row, which is the earlier variable, and keep the column.",
            totals: "That multiplies the factors' totals, as if they shared no variable.",
        },
    )
