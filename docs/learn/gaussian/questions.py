"""Questions for the lesson on Gaussians."""

from pgm_core import Draws, Gaussian, LinearGaussianNetwork
from site_plugins.kit import (
    BuildGraph,
    Choose,
    FillTable,
    Match,
    Numeric,
    Question,
    practice,
    prediction,
    question,
    rich,
    right,
    wrong,
)

from ..common.mistakes import distinct_from


@prediction
def a_surprising_reading() -> Question:
    return Choose(
        "Suppose that the two temperatures are jointly Gaussian. Which reading at the harbour "
        "leaves you least sure of the temperature on the hill?",
        wrong("An ordinary one", "It leaves your guess where it was, but narrows it all the same."),
        wrong("A very unusual one", "It moves your guess further, but leaves it no wider."),
        right("They all leave you equally sure", "A reading sets the centre, and never the width."),
    )


@question
def graph_of_a_precision() -> Question:
    precision = [[3, 0, -1, 1], [0, 2, 0, -1], [-1, 0, 2, 0], [1, -1, 0, 4]]
    return BuildGraph(
        rich(
            r"A Gaussian over a, b, c and d, in that order, has the precision $\Lambda = #1$. Draw "
            "its MRF, with no edge to spare.",
            precision,
        ),
        Gaussian.from_precision(dict.fromkeys("abcd", 0), precision).graph,
        "Each pair of non-zero entries off the diagonal is an edge, whatever its sign.",
    )


@question
def moments_of_a_child() -> Question:
    joint = LinearGaussianNetwork(
        {"a": (1, {}, 2), "b": (0, {"a": 3}, 1), "c": (5, {"a": 1, "b": -1}, 4)}
    ).joint()
    return FillTable(
        r"Let $a \sim \mathcal{N}(1, 2)$, $b = 3a + \varepsilon_b$ and "
        r"$c = 5 + a - b + \varepsilon_c$. The noises are independent, with mean 0 and variances 1 "
        "and 4. Fill in the table.",
        {
            name: {"Mean": mean, "Variance": joint.variance(name), "Cov. with a": row[0]}
            for name, mean, row in zip("bc", joint.mean[1:], joint.covariance[1:], strict=True)
        },
        r"Substitute for $b$, to get $c = 5 - 2a - \varepsilon_b + \varepsilon_c$. Its terms are "
        "independent, so their variances add, each times its weight squared.",
    )


@prediction
def into_the_tunnel() -> Question:
    return Choose(
        "A car is going round a bend when it enters a tunnel, and its readings stop. The filter's "
        "state is the car's position and velocity. What does its estimate do?",
        wrong("It waits at the entrance", "It knows the velocity, so it expects the car to move."),
        right(
            "It goes straight on, less and less sure",
            "Each prediction adds the same velocity to the position, and more noise to both.",
        ),
        wrong(
            "It keeps turning", "The state has no rate of turn, so the filter cannot know of one."
        ),
    )


@question
def what_moves_the_gain() -> Question:
    up, down, same = "Raises it", "Lowers it", "Nothing"
    return Match(
        "A Kalman filter tracks a random walk, and has settled. What does each change do to the "
        "gain of the next update?",
        {
            "You raise the sensor's variance $R$": down,
            "You raise the process noise $Q$": up,
            "The last reading was far from its prediction": same,
            "The last three readings were missing": up,
        },
        "The gain is the predicted variance, as a share of itself plus $R$. Process noise and "
        "missing readings both widen the prediction. The values of the readings never enter it.",
    )


@question
def a_lonely_component() -> Question:
    return Choose(
        "You fit a mixture of Gaussians with no lower limit on the variances. One component closes "
        "in on a single point. What happens to the log-likelihood?",
        right(
            "It grows without limit",
            "That point's density grows as the variance shrinks, and the other components still "
            "cover the rest.",
        ),
        wrong(
            "It rises towards 0", "That bounds the logarithm of a probability, not of a density."
        ),
        wrong("It falls, as the other points lose that component", "EM never lowers it."),
        wrong("It stays as it was", "The density at that point depends on the variance."),
        shuffle=True,
    )


@practice
def conditioning_practice(seed: int) -> Question:
    draws = Draws(seed, "conditioning")
    a, b = 1 + draws.below(9), draws.below(9)
    own, other = 5 + draws.below(8), draws.choice([4, 5, 8])
    cross = draws.choice([-3, -2, 2, 3])
    seen = b + draws.choice([-2, -1, 1, 2, 3, 5])
    covariance = [[own, cross], [cross, other]]
    after = Gaussian({"a": a, "b": b}, covariance).condition({"b": seen})
    setting = rich(
        r"The pair $(x_a, x_b)$ is Gaussian, with mean $(#1, #2)$ and covariance $#3$. You observe "
        "$x_b = #4$.",
        *(a, b, covariance, seen),
    )
    if draws.below(3):
        mean = round(after.mean[0], 9) + 0.0
        return Numeric(
            rich("#1 What is the mean of $x_a$ now?", setting),
            mean,
            rich(r"It is $#1 + \frac{#2}{#3}(#4 - #5)$.", a, cross, other, seen, b),
            mistakes=distinct_from(
                mean,
                (a + cross / own * (seen - b), "Divide by the variance of what you observed."),
                (a + cross / other * seen, "Use the reading's distance from its own mean."),
            ),
        )
    return Numeric(
        rich("#1 What is the variance of $x_a$ now?", setting),
        after.variance("a"),
        rich(r"It is $#1 - (#2)^2 / #3$, whatever the reading.", own, cross, other),
        mistakes=distinct_from(
            after.variance("a"),
            (own, "That is the marginal variance. The reading explains some of it."),
            (own - cross / other, "The covariance comes in twice."),
        ),
    )
