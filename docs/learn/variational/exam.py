"""The exam problems of the lesson on variational inference."""

from math import log, tanh

from pgm_core import (
    Draws,
    EnergyModel,
    Factor,
    MarkovNetwork,
    UndirectedGraph,
    kl_divergence,
    mean_field_steps,
)
from site_plugins.kit import (
    Case,
    Code,
    Multipart,
    Numeric,
    Question,
    Subquestion,
    fixed,
    practice,
    question,
    rich,
)

from ..common.mistakes import distinct_from

# The worked problem: its model, then the start and the two updates of one sweep.
TABLE = MarkovNetwork([Factor(dict.fromkeys("AB", ("0", "1")), [8, 1, 1, 2])])
SWEEP = list(mean_field_steps(TABLE, sweeps=1))


def terms(a: float, b: float) -> list[float]:
    """The worked problem's ELBO in four parts: two expected log weights, and two entropies."""
    entropies = [log(2) - kl_divergence([p, 1 - p], [1, 1]) for p in (a, b)]
    return [a * b * log(8), (1 - a) * (1 - b) * log(2), *entropies]


TERMS = terms(*(SWEEP[2].marginals[x]["0"] for x in "AB"))


@practice
def two_spins(seed: int) -> Question:
    draws = Draws(seed, "spins")
    j, h = draws.choice([0.6, 0.8, 1.0, 1.2]), draws.choice([0.2, 0.3, 0.4, 0.5])
    up = draws.choice([0.6, 0.7, 0.8, 0.9])
    model = EnergyModel.ising(UndirectedGraph.parse("a-b"), j, {"a": h})
    *_, last = mean_field_steps(model, start={"b": {"-1": 1 - up, "+1": up}}, sweeps=1)
    m1, m2 = (2 * last.marginals[x]["+1"] - 1 for x in "ab")
    old, energy, log_z = 2 * up - 1, j * m1 * m2 + h * m1, model.log_partition()
    return Multipart(
        rich(
            r"Two spins, each $\pm 1$, have $\tilde p = \exp(#1\, x_1 x_2 + #2\, x_1)$. Mean field "
            r"starts with $q_2(+1) = #3$. Write $m_i$ for the mean of $x_i$ under $q_i$.",
            *(j, h, up),
        ),
        Subquestion(
            Numeric(
                "Update $q_1$. What is $m_1$?",
                m1,
                rich(r"$m_2 = #1$, so $m_1 = \tanh(#2 \times #1 + #3)$.", old, j, h),
                mistakes=distinct_from(
                    m1,
                    (tanh(j * up + h), "Use the neighbour's mean, not its probability."),
                    ((1 + m1) / 2, "That is $q_1(+1)$. Give the mean."),
                ),
            ),
            hints=[r"Replace $x_2$ in $\log \tilde p$ by its mean."],
        ),
        Subquestion(
            Numeric(
                rich("Now $m_1 = #1$. Update $q_2$. What is $m_2$?", fixed(m1, 4)),
                m2,
                rich(r"Only the coupling mentions $x_2$, so $m_2 = \tanh(#1\, m_1)$.", j),
                mistakes=distinct_from(m2, (tanh(j * m1 + h), "The field acts on $x_1$ only.")),
            ),
            hints=["Keep only the terms that mention $x_2$."],
        ),
        Subquestion(
            Numeric(
                rich("Now $m_2 = #1$. Find the ELBO.", fixed(m2, 4)),
                last.elbo,
                rich(
                    r"$#1\, m_1 m_2 + #2\, m_1 = #3$, and the two entropies add up to #4.",
                    *(j, h, energy, last.elbo - energy),
                ),
                mistakes=distinct_from(last.elbo, (energy, "Add the entropy of each spin.")),
            ),
            weight=2,
            hints=[r"Under $q$, the mean of $x_1 x_2$ is $m_1 m_2$, and $q_i(+1) = (1 + m_i)/2$."],
        ),
        Subquestion(
            Numeric(
                rich(r"The ELBO is #1. Find $\text{KL}(q \,\|\, p)$.", fixed(last.elbo, 4)),
                log_z - last.elbo,
                rich(r"$Z = 4 \cosh #1 \cosh #2$, so $\log Z = #3$.", j, h, fixed(log_z, 4)),
            ),
            hints=["Add up the four weights to find $Z$."],
        ),
    )


Vector = list[float]
Matrix = list[Vector]


def sweep(couplings: Matrix, fields: Vector, means: Vector) -> Vector:
    """Update each spin's mean once, in order. Return the new means."""
    means = list(means)
    for i, row in enumerate(couplings):
        pull = fields[i]
        for j, coupling in enumerate(row):
            pull += coupling * means[j]
        means[i] = tanh(pull)
    return means


@question
def write_mean_field() -> Question:
    def starter(couplings: Matrix, fields: Vector, means: Vector) -> Vector:
        """Update each spin's mean once, in order. Return the new means."""
        return means

    def at_once(couplings: Matrix, fields: Vector, means: Vector) -> Vector:
        pulls = [sum(j * m for j, m in zip(row, means, strict=True)) for row in couplings]
        return [tanh(pull + h) for pull, h in zip(pulls, fields, strict=True)]

    triangle: Matrix = [[0, 0.8, 0.4], [0.8, 0, -0.5], [0.4, -0.5, 0]]
    return Code(
        "Complete `sweep`, one sweep of mean field for an Ising model. `couplings[i][j]` is "
        "$J_{ij}$, which is zero where there is no edge, and `fields[i]` is $h_i$.",
        sweep,
        starter,
        [
            Case([[0.0, 1.0], [1.0, 0.0]], [0.5, 0.0], [0.0, 0.0]),
            Case(triangle, [0.1, 0, -0.3], [0.5, -0.5, 0.2]),
            Case(
                [[0.0, -2.0], [-2.0, 0.0]],
                [0.0, 0.0],
                [0.9, 0.9],
                hint="Couplings may be negative.",
            ),
            Case([[0.0]], [0.7], [-1.0], hint="A lone spin feels only its field."),
        ],
        "Each mean becomes the tanh of its field plus its neighbours' pull, as they now stand.",
        mistakes={
            at_once: "That updates every spin from the old means, which can lower the ELBO. Use "
            "each new mean as soon as you have it.",
            lambda couplings, fields, means: sweep(couplings, [0] * len(fields), means): (
                "Add each spin's own field."
            ),
        },
    )
