"""The exam problems of the lesson on Gaussians."""

from pgm_core import Draws, Gaussian, KalmanFilter, LinearGaussianNetwork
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

# The worked problem, as one Gaussian and as a filter.
THREE = LinearGaussianNetwork(
    {"x0": (10, {}, 4), "x1": (0, {"x0": 1}, 2), "y": (0, {"x1": 1}, 2)}
).joint()
(STEP,) = KalmanFilter(Gaussian(10, 4), 1, 2, 1, 2).steps([14])
HINDSIGHT = THREE.marginal("x0", "y").condition({"y": 14})


@practice
def filter_by_hand(seed: int) -> Question:
    draws = Draws(seed, "filter")
    mean, variance, a = 2 + draws.below(6), 2 + draws.below(4), draws.choice([0.5, 0.8, 1.5, 2])
    q, r = 1 + draws.below(3), 2 + draws.below(4)
    reading = round(a * mean) + draws.choice([2, 3, 4, 5])
    model = KalmanFilter(Gaussian(mean, variance), a, q, 1, r)
    (step,) = model.steps([reading])
    ahead, wide, gain = step.predicted.mean[0], step.predicted.variance("x1"), step.gain[0][0]
    after, narrow = step.filtered.mean[0], step.filtered.variance("x1")
    chain = LinearGaussianNetwork(
        {"x0": (mean, {}, variance), "x1": (0, {"x0": a}, q), "y": (0, {"x1": 1}, r)}
    )
    back = chain.joint().marginal("x0", "y").condition({"y": reading})
    beliefs = {"$x_0$": model.prior, "$x_1$": step.predicted}
    beliefs |= {r"$x_1 \mid y_1$": step.filtered, r"$x_0 \mid y_1$": back}
    return Multipart(
        rich(
            r"A state starts as $x_0 \sim \mathcal{N}(#1, #2)$, and moves by $x_1 = #3\,x_0 + w$. "
            r"A sensor reads $y_1 = x_1 + v$. The noises $w$ and $v$ are independent Gaussians, "
            r"with mean 0 and variances #4 and #5. The reading is $y_1 = #6$.",
            *(mean, variance, a, q, r, reading),
        ),
        Subquestion(
            Numeric(
                "What is the variance of $x_1$ before the reading?",
                wide,
                rich(r"It is $#1^2 \times #2 + #3$.", a, variance, q),
                mistakes=distinct_from(
                    wide,
                    (a * variance + q, "Scaling a variable scales its variance by the square."),
                    (a * a * variance, "Add the process noise."),
                ),
            ),
            hints=["The variances of independent terms add."],
        ),
        Subquestion(
            Numeric(
                "What is the Kalman gain?",
                gain,
                rich("It is $#1 / (#1 + #2)$.", wide, r),
                mistakes=distinct_from(
                    gain, (1 - gain, "That is the weight left on the prediction.")
                ),
            ),
            hints=["Divide the covariance of $x_1$ and $y_1$ by the variance of $y_1$."],
        ),
        Subquestion(
            Numeric(
                "What is the mean of $x_1$ given the reading?",
                after,
                rich("It is $#1 + #2 (#3 - #1)$.", ahead, gain, reading),
                mistakes=distinct_from(
                    after, (mean + gain * (reading - mean), "Predict first: the mean moves too.")
                ),
            ),
            hints=["Go from the predicted mean towards the reading."],
        ),
        Subquestion(
            Numeric(
                "What is its variance?",
                narrow,
                rich(r"It is $(1 - #1) \times #2$.", gain, wide),
                mistakes=distinct_from(
                    narrow, (gain * wide, "That is the part that the reading removes.")
                ),
            ),
            hints=["The reading removes the share $K$ of the predicted variance."],
        ),
        Subquestion(
            Numeric(
                "Now smooth. What is the mean of $x_0$ given the reading?",
                back.mean[0],
                rich(
                    r"$J = #1 \times #2 / #3$, and the mean is $#4 + J (#5 - #6)$.",
                    *(variance, a, wide, mean, after, ahead),
                ),
                mistakes=distinct_from(
                    back.mean[0], (mean, "A later reading is evidence about $x_0$ too.")
                ),
            ),
            weight=2,
            hints=["Find the covariance of $x_0$ and $y_1$, and condition."],
        ),
        worked=table(
            ["Belief", "Mean", "Variance"],
            [
                [rich(of), fixed(it.mean[0]), fixed(it.covariance[0][0])]
                for of, it in beliefs.items()
            ],
            numeric=(1, 2),
        ),
    )


Beliefs = list[tuple[float, float]]


def kalman(readings: list[float], mean: float, variance: float, q: float, r: float) -> Beliefs:
    """Return the (mean, variance) after each reading."""
    beliefs = []
    for y in readings:
        variance += q
        gain = variance / (variance + r)
        mean += gain * (y - mean)
        variance *= 1 - gain
        beliefs.append((mean, variance))
    return beliefs


@question
def write_kalman() -> Question:
    def starter(readings: list[float], mean: float, variance: float, q: float, r: float) -> Beliefs:
        """Return the (mean, variance) after each reading."""
        return [(mean, variance) for y in readings]

    def late(readings: list[float], mean: float, variance: float, q: float, r: float) -> Beliefs:
        return kalman(readings, mean, variance - q, q, r)

    return Code(
        "Complete `kalman`, the filter for a random walk. Before each reading, the state takes a "
        "step of variance `q`. Each reading has noise of variance `r`. Either may be zero.",
        kalman,
        starter,
        [
            Case([3.0, 4.5], 0.0, 2.0, 1.0, 1.0),
            Case([1.0, -2.0, 0.5], 4.0, 1.0, 0.5, 3.0),
            Case(
                [2.0, 4.0, 9.0],
                0.0,
                5.0,
                0.0,
                2.0,
                hint="With no drift, this is a weighted average.",
            ),
            Case([7.0, 1.0], 0.0, 1.0, 2.0, 0.0, hint="A perfect sensor has a gain of 1."),
        ],
        "Add `q` to the variance, find the gain, move the mean, and shrink the variance.",
        mistakes={
            late: "Predict before every update, the first one included.",
            lambda readings, mean, variance, q, r: kalman(readings, mean, variance, r, q): (
                "`q` widens the prediction, and `r` belongs in the gain."
            ),
        },
    )
