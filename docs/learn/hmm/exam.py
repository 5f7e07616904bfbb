"""The exam problems of the lesson on hidden Markov models."""

from math import exp
from typing import NamedTuple

from pgm_core import Draws, HiddenMarkovModel
from site_plugins.kit import (
    Case,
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
    table,
)

from ..common.mistakes import distinct_from

Vector = list[float]
Matrix = list[list[float]]


class Working(NamedTuple):
    """What is worked out by hand, by step and then by state."""

    alpha: Matrix
    beta: Matrix
    delta: Matrix


def working(model: HiddenMarkovModel, seen: list[str]) -> Working:
    trellis = model.trellis(seen)
    passes = (
        trellis.forward(),
        reversed([*trellis.backward()]),
        (step.logs for step in trellis.viterbi_steps()),
    )
    return Working(*([[*map(exp, logs)] for logs in own] for own in passes))


MACHINE = HiddenMarkovModel(
    {"good": 0.8, "worn": 0.2},
    {"good": {"good": 0.7, "worn": 0.3}, "worn": {"good": 0.1, "worn": 0.9}},
    {"good": {"noisy": 0.2, "quiet": 0.8}, "worn": {"noisy": 0.7, "quiet": 0.3}},
)
NOISES = ["noisy", "quiet", "noisy"]
WORKING = working(MACHINE, NOISES)


@practice
def sleeping_cat(seed: int) -> Question:
    draws, states = Draws(seed, "cat"), ["asleep", "awake"]
    first = draws.choice([0.3, 0.4, 0.6, 0.7])
    sleeps, wakes = draws.choice([0.7, 0.8, 0.9]), draws.choice([0.4, 0.6])
    twitch, stir = draws.choice([0.1, 0.2, 0.3]), draws.choice([0.6, 0.7, 0.8])
    seen = [*draws.shuffled(["moving", "still"]), draws.choice(["moving", "still"])]
    model = HiddenMarkovModel.from_matrices(
        [first, 1 - first],
        [[sleeps, 1 - sleeps], [1 - wakes, wakes]],
        [[twitch, 1 - twitch], [stir, 1 - stir]],
        states=states,
        symbols=["moving", "still"],
    )
    alpha, beta, delta = working(model, seen)
    total, smoothed = exp(model.log_likelihood(seen)), model.smooth(seen)[1]["asleep"]
    woke = [pairs["asleep", "awake"] for pairs in model.trellis(seen).pair_marginals()]
    return Multipart(
        rich(
            "In the first hour a cat is asleep with probability #1. From hour to hour it stays "
            "asleep with probability #2, and stays awake with probability #3. Its collar reports "
            "*moving* with probability #4 if it is asleep and #5 if it is awake, and otherwise "
            "*still*. In three hours it reports: #6.",
            *(first, sleeps, wakes, twitch, stir, seen),
        ),
        Subquestion(
            FillTable(
                r"Run the forward algorithm for two hours. Do not normalize $\alpha$.",
                {z: {f"Hour {t + 1}": alpha[t][j] for t in range(2)} for j, z in enumerate(states)},
                "Start with prior times emission. Then sum over the state before, and multiply by "
                "the next emission.",
            ),
            weight=2,
            hints=[r"$\alpha_2(j) = B_j(x_2) \sum_i \alpha_1(i) A_{ij}$."],
        ),
        Subquestion(
            Numeric(
                "What is the probability of all three reports?",
                total,
                rich(r"One more step gives $\alpha_3 = (#1, #2)$. Add them.", *alpha[2]),
                mistakes=distinct_from(
                    total, (sum(alpha[1]), "That is for two hours. Go on a step.")
                ),
            ),
            hints=[r"Find $\alpha_3$, and sum out the last state."],
        ),
        Subquestion(
            Numeric(
                "Given all three, what is the probability that it slept in the second hour?",
                smoothed,
                rich(
                    r"$\beta_2(\text{asleep}) = #1$, so it is $#2 \times #1 / #3$.",
                    *(beta[1][0], alpha[1][0], total),
                ),
                mistakes=distinct_from(
                    smoothed,
                    (model.filter(seen)[1]["asleep"], "That is filtering. Use the third hour too."),
                    (smoothed * total, "Divide by the probability of the reports."),
                ),
            ),
            weight=2,
            hints=[r"$\beta_2(i) = \sum_j A_{ij} B_j(x_3)$.", r"Normalize $\alpha_2 \beta_2$."],
        ),
        Subquestion(
            Numeric(
                "What is the joint probability of the reports and the most probable path?",
                max(delta[2]),
                rich("Take maxima in place of sums. A best path is #1.", model.viterbi(seen)),
                mistakes=distinct_from(
                    max(delta[2]),
                    (max(alpha[2]), "That adds up all the paths to one end. Keep only the best."),
                    (max(delta[2]) / total, "That is its posterior. Give the joint probability."),
                ),
            ),
            weight=2,
            hints=[r"$\delta_t(j) = B_j(x_t) \max_i \delta_{t-1}(i) A_{ij}$."],
        ),
        Subquestion(
            Numeric(
                r"Baum–Welch needs $\xi_2(\text{asleep}, \text{awake})$, the posterior probability "
                "that it woke between the second hour and the third. Find it.",
                woke[1],
                rich(
                    r"It is $#1 \times #2 \times #3 / #4$, since $\beta_3 = 1$.",
                    *(alpha[1][0], 1 - sleeps, model.emissions["awake"][seen[2]], total),
                ),
            ),
            hints=[r"Multiply $\alpha_2$, the transition and the emission. Then normalize."],
        ),
        worked=table(
            ["Hour", "State", *map(rich, (r"$\alpha$", r"$\beta$", r"$\delta$"))],
            [
                [t + 1, z, *(number(it[t][j]) for it in (alpha, beta, delta))]
                for t in range(3)
                for j, z in enumerate(states)
            ],
            numeric=(2, 3, 4),
        ),
    )


def forward(start: Vector, A: Matrix, B: Matrix, xs: list[int]) -> Vector:
    """Return p(last state | xs). A[i][j] = p(j | i) and B[j][x] = p(x | j)."""
    states, predicted = range(len(start)), start
    for x in xs:
        weights = [predicted[j] * B[j][x] for j in states]
        belief = [weight / sum(weights) for weight in weights]
        predicted = [sum(belief[i] * A[i][j] for i in states) for j in states]
    return belief


@question
def write_forward() -> Question:
    def starter(start: Vector, A: Matrix, B: Matrix, xs: list[int]) -> Vector:
        """Return p(last state | xs). A[i][j] = p(j | i) and B[j][x] = p(x | j)."""
        return start

    def moved(belief: Vector, A: Matrix) -> Vector:
        return [sum(p * row[j] for p, row in zip(belief, A, strict=True)) for j in range(len(A))]

    def transposed(start: Vector, A: Matrix, B: Matrix, xs: list[int]) -> Vector:
        return forward(start, [list(column) for column in zip(*A, strict=True)], B, xs)

    umbrella = [0.5, 0.5], [[0.7, 0.3], [0.3, 0.7]], [[0.9, 0.1], [0.2, 0.8]]
    machine = [0.8, 0.2], [[0.7, 0.3], [0.1, 0.9]], [[0.2, 0.8], [0.7, 0.3]]
    ring: Matrix = [[0.5, 0.5, 0], [0, 0.5, 0.5], [0.5, 0, 0.5]]
    rare = [[0.01, 0.99], [0.02, 0.98]]
    return Code(
        "Complete `forward`, which filters one or more observations. `start` is the distribution "
        "of the state that emits `xs[0]`.",
        forward,
        starter,
        [
            Case(*umbrella, [0, 0]),
            Case(*machine, [0], hint="No transition comes before the first observation."),
            Case(*machine, [0, 1, 0]),
            Case([1.0, 0.0, 0.0], ring, [[0.9, 0.1], [0.5, 0.5], [0.2, 0.8]], [0, 1, 1]),
            Case(*machine[:2], rare, [0] * 250, hint="Normalize at every step, or it underflows."),
        ],
        "Weigh by the emission, normalize, and push the belief through the transitions.",
        mistakes={
            transposed: "Sum over the *first* index of `A`: the state that you come from.",
            lambda start, A, B, xs: forward(moved(start, A), A, B, xs): (
                "That moves once before the first observation."
            ),
            lambda start, A, B, xs: moved(forward(start, A, B, xs), A): (
                "That is the prediction for the next step. Return the belief before it."
            ),
        },
    )
