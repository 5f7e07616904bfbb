"""Questions for the lesson on variational inference."""

from math import log

from pgm_core import (
    Draws,
    Factor,
    Gaussian,
    MarkovNetwork,
    elbo,
    gaussian_mean_field,
    kl_divergence,
)
from site_plugins.kit import (
    Choose,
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
def where_the_bell_goes() -> Question:
    return Choose(
        r"The hiker is near one of two distant farms. Which single bell curve $q$ makes "
        r"$\sum_x q(x) \log [q(x) / p(x)]$ smallest?",
        wrong(
            "A wide one that covers both farms",
            "It puts mass on the empty ground between them, where $q / p$ is huge.",
        ),
        wrong("A narrow one midway between them", "All of its mass is where $p$ is nearly zero."),
        right(
            "A narrow one on the likelier farm",
            "The sum is weighted by $q$, so the farm that $q$ ignores adds no term of its own.",
        ),
    )


@question
def two_bounds() -> Question:
    return Choose(
        "For one model and one piece of evidence, $q_1$ has an ELBO of −14 and $q_2$ has an ELBO "
        "of −11. What follows?",
        right(
            r"$\text{KL}(q_1 \,\|\, p)$ is at least 3",
            r"Each ELBO and its divergence add up to the same $\log Z$. So the first divergence is "
            "3 more than the second, which is at least 0.",
        ),
        wrong(r"$\text{KL}(q_2 \,\|\, p)$ is at most 3", "The ELBOs give only the difference."),
        wrong(
            r"$\log Z$ lies between −14 and −11", "Both are lower bounds, so it is at least −11."
        ),
        wrong(
            "Every marginal of $q_2$ is nearer the truth",
            "A better bound may come with worse marginals, as when $q$ collapses onto one mode.",
        ),
    )


@question
def mean_field_variance() -> Question:
    p = Gaussian([0, 0], [[4, 3], [3, 9]])
    return Numeric(
        "Two jointly Gaussian variables have variances 4 and 9, and covariance 3. What variance "
        "does mean field give the first?",
        gaussian_mean_field(p).variance("x1"),
        r"The determinant is $36 - 9 = 27$, so $\Lambda_{11} = 9/27$. Its inverse is the variance "
        "of the first variable given the second.",
        mistakes={
            4: "That is the marginal variance, which the other direction of KL would give.",
            p.precision[0][0]: "That is the precision. Invert it.",
            1 - p.correlation("x1", "x2") ** 2: r"That is $1 - \rho^2$. Scale it by the variance.",
        },
        hint="Find the precision matrix.",
    )


@question
def what_each_promises() -> Question:
    field, loopy, gibbs = "Mean field", "Loopy propagation", "Gibbs sampling"
    return Match(
        "A model has no zeros. Which method does each statement describe?",
        {
            r"Gives a lower bound on $\log Z$ whenever you stop it": field,
            "Is exact on any tree after a few sweeps": loopy,
            "Approaches the exact marginals on any graph, given time": gibbs,
            "Its deterministic updates may swing for ever": loopy,
            "Cannot give the joint of two dependent variables, however long it runs": field,
        },
        "Mean field climbs a bound within a family that cannot express dependence. Loopy "
        "propagation is sum-product, with no guarantee on loops. Gibbs sampling converges, slowly.",
    )


@practice
def divergence_practice(seed: int) -> Question:
    draws = Draws(seed, "divergence")
    q = draws.shuffled(draws.choice([(0.5, 0.5, 0), (0.8, 0.2, 0), (0.6, 0.2, 0.2), (0.9, 0.1, 0)]))
    weights = draws.shuffled([1, 2 + draws.below(3), 6 + draws.below(4)])
    total, gap = sum(weights), kl_divergence(q, weights)
    prompt = "A variable's three states have the unnormalized weights #1. You approximate it by "
    prompt += "the probabilities #2. "
    if gap > 0.1 and draws.below(2):
        return Numeric(
            rich(prompt + r"Find $\text{KL}(q \,\|\, p)$, in nats.", weights, q),
            gap,
            rich(r"Divide the weights by $Z = #1$, and add up $q \log(q / p)$.", total),
            mistakes=distinct_from(
                gap,
                (gap - log(total), "Normalize the weights first."),
                (gap / log(2), "That is in bits. Use natural logarithms."),
            ),
            hint="A state with $q = 0$ adds nothing.",
        )
    model = MarkovNetwork([Factor({"x": [*"abc"]}, weights)])
    bound = elbo(model, {"x": dict(zip("abc", q, strict=True))})
    entropy = log(3) - kl_divergence(q, [1, 1, 1])
    return Numeric(
        rich(prompt + "Find the ELBO, in nats.", weights, q),
        bound,
        rich("The expected log weight is #1, and the entropy is #2.", bound - entropy, entropy),
        mistakes=distinct_from(
            bound,
            (bound - entropy, "Add the entropy of $q$."),
            (-gap, "The ELBO uses the weights as they are, unnormalized."),
        ),
        hint="A state with $q = 0$ adds nothing.",
    )
