"""The exam problems of the lesson on energy-based models."""

from itertools import product
from math import exp, log

from pgm_core import Draws, EnergyModel, enumerate_weights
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
    table,
)

from ..common.mistakes import distinct_from

SMALL = EnergyModel.rbm([[log(3)], [log(3)], [-log(2)]], [0, 0, 0], [-log(4)])


def weight_of(**units: int) -> float:
    """In the worked problem, the total weight of the states with these values."""
    return enumerate_weights(SMALL, {unit: str(value) for unit, value in units.items()}).total


@practice
def a_small_rbm(seed: int) -> Question:
    draws = Draws(seed, "a small RBM")
    w = [[draws.choice([-2, -1, 1, 2]) for _ in range(2)] for _ in range(2)]
    # Positive visible biases keep F clear of zero, where rounding would swamp it.
    b, c = draws.shuffled([0.5, 1, 1.5])[:2], draws.shuffled([-1, 0, 1])[:2]
    v = draws.choice([(1, 0), (0, 1), (1, 1)])
    machine, seen = EnergyModel.rbm(w, b, c), {"v1": str(v[0]), "v2": str(v[1])}
    a = [c[j] + v[0] * w[0][j] + v[1] * w[1][j] for j in range(2)]
    bias = b[0] * v[0] + b[1] * v[1]
    energy = machine.energy(seen | {"h1": "1", "h2": "0"})
    on = machine.marginals(seen)["h2"]["1"]
    free = {
        x: machine.free_energy({"v1": str(x[0]), "v2": str(x[1])})
        for x in product((0, 1), repeat=2)
    }
    chance, z = machine.probability(seen), enumerate_weights(machine).total
    return Multipart(
        rich(
            r"An RBM has two visible and two hidden units, with $\mathbf{b} = (#1)$, "
            r"$\mathbf{c} = (#2)$ and $W = #3$, whose rows are the visible units. You observe "
            r"$\mathbf{v} = (#4)$.",
            *(b, c, w, v),
        ),
        Subquestion(
            Numeric(
                r"What is the energy if $\mathbf{h} = (1, 0)$?",
                round(energy, 6),
                rich(
                    "The visible biases give #1, and $h_1$ has input #2. Add, and negate.",
                    bias,
                    a[0],
                ),
                mistakes=distinct_from(round(energy, 6), (-energy, "Each term has a minus sign.")),
            ),
            hints=["Only the units that are 1, and the edges between them, contribute."],
        ),
        Subquestion(
            Numeric(
                r"What is $p(h_2 = 1 \mid \mathbf{v})$?",
                on,
                rich(r"Its input is #1, so this is $\sigma(#1)$.", a[1]),
                mistakes=distinct_from(on, (1 - on, "That is the chance that it is 0.")),
            ),
            hints=["Add its bias to the weights from the visible units that are 1."],
        ),
        Subquestion(
            Numeric(
                r"What is the free energy $F(\mathbf{v})$?",
                free[v],
                rich(r"It is $-#1 - \log(1 + e^{#2})$ ${} - \log(1 + e^{#3})$.", bias, *a),
                mistakes=distinct_from(
                    free[v],
                    (-free[v], "An energy is *minus* the logarithm of a weight."),
                    (free[v] + bias, "You left out the visible biases."),
                    (-bias - sum(max(x, 0) for x in a), "That is the best hidden state alone."),
                ),
            ),
            weight=2,
            hints=[r"Each hidden unit contributes $-\log(1 + e^{a_j})$."],
        ),
        Subquestion(
            Numeric(
                rich(
                    "The other three visible states have free energies #1. What is "
                    r"$p(\mathbf{v})$?",
                    [fixed(f, 4) for x, f in free.items() if x != v],
                ),
                chance,
                rich("Divide its weight, #1, by the sum of all four, #2.", exp(-free[v]), z),
                mistakes=distinct_from(chance, (exp(-free[v]), "That is its weight. Divide by Z.")),
            ),
            hints=["The free energy is an energy like any other."],
        ),
        worked=table(
            ["v", "F", "Weight", "Probability"],
            [
                [f"{i}{j}", fixed(f), fixed(exp(-f), 2), fixed(exp(-f) / z)]
                for (i, j), f in free.items()
            ],
            footer=["Z", "", fixed(z, 2), ""],
            numeric=[1, 2, 3],
        ),
    )


Vector = list[float]
Arguments = tuple[Vector, list[Vector], Vector, Vector]


def rbm_free_energy(v: Vector, w: list[Vector], b: Vector, c: Vector) -> float:
    """w[i][j] joins visible unit i to hidden unit j."""
    free = -sum(b[i] * v[i] for i in range(len(v)))
    for j in range(len(c)):
        a = c[j] + sum(v[i] * w[i][j] for i in range(len(v)))
        top = max(a, 0)
        free -= top + log(exp(-top) + exp(a - top))
    return free


@question
def write_free_energy() -> Question:
    def starter(v: Vector, w: list[Vector], b: Vector, c: Vector) -> float:
        """w[i][j] joins visible unit i to hidden unit j."""
        return 0.0

    def overflows(v: Vector, w: list[Vector], b: Vector, c: Vector) -> float:
        inputs = (c[j] + sum(v[i] * w[i][j] for i in range(len(v))) for j in range(len(c)))
        return rbm_free_energy(v, w, b, []) - sum(log(1 + exp(a)) for a in inputs)

    w: list[Vector] = [[2, -1, 1], [1, 1, -2]]
    small: Arguments = [1, 0], w, [0.5, -1], [-1, 0, 1]
    both_on: Arguments = [1, 1], w, [0.5, -1], [-1, 0, 1]
    wide: Arguments = [1], [[0.5] * 30], [1], [-1] * 30
    huge: Arguments = [1], [[1000, -1000]], [0], [0, 0]
    return Code(
        "Complete `rbm_free_energy`, the free energy of the visible state `v`. It must cope with "
        "thirty hidden units, and with inputs as large as 1000.",
        rbm_free_energy,
        starter,
        [
            Case(*small),
            Case(*both_on),
            Case(*wide),
            Case(*huge, hint="Use log-sum-exp on 0 and the input."),
        ],
        "Each hidden unit is summed out on its own, by log-sum-exp over its two states.",
        mistakes={
            overflows: "`exp(1000)` overflows. Take the larger of 0 and the input out first.",
            lambda v, w, b, c: -rbm_free_energy(v, w, b, c): "That is the log weight. Negate it.",
            lambda v, w, b, c: rbm_free_energy(v, w, [0] * len(b), c): "Add the visible biases.",
        },
    )
