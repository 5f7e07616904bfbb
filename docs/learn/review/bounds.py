"""Review questions on variational inference and variational autoencoders."""

import math
from itertools import islice

from pgm_core import Draws, Gaussian, LinearGaussianNetwork, MarkovNetwork, elbo, mean_field_steps
from site_plugins.kit import (
    Numeric,
    Question,
    factor_table,
    practice,
    rich,
)

from ..common.binary_cpts import BITS
from ..common.binary_factors import side_by_side
from ..common.mistakes import distinct_from
from ..common.random_networks import tenths
from .models import random_scores, with_distinct_mistakes


def coin(chance: float) -> dict[str, float]:
    return {"0": 1 - chance, "1": chance}


@practice
def review_mean_field_update(seed: int) -> Question:
    return with_distinct_mistakes(2, mean_field_update, Draws(seed, "mean-field update"))


def mean_field_update(draws: Draws) -> Numeric:
    factors = [random_scores(draws, "a", "b"), random_scores(draws, "a", "c")]
    ones = dict(zip("bc", tenths(draws, 2), strict=True))
    q, model = {node: coin(chance) for node, chance in ones.items()}, MarkovNetwork(factors)
    _, step = islice(mean_field_steps(model, start=q), 2)
    answer = step.marginals["a"]["1"]
    averages = [
        sum(
            q[node][x] * math.log(f[a, x]) for node, f in zip(q, factors, strict=True) for x in BITS
        )
        for a in BITS
    ]
    return Numeric(
        rich(
            "Mean field is running on these two factors. At present it gives $b$ the chance #1 of "
            "being 1, and $c$ the chance #2. What chance of being 1 does its update give to $a$?",
            *ones.values(),
        ),
        answer,
        rich(
            "Average each factor's logarithm over the neighbour, and add the two: #1 for $a = 0$ "
            "and #2 for $a = 1$. Exponentiate and normalize.",
            *averages,
        ),
        mistakes=distinct_from(
            answer,
            (model.probability({"a": "1"}, q), "Average the factors' logarithms, not the factors."),
            (1 - answer, "That is the chance of $a = 0$."),
        ),
        hint="Take logarithms, average, exponentiate, normalize.",
        figure=side_by_side(factors),
    )


@practice
def review_elbo(seed: int) -> Question:
    draws = Draws(seed, "ELBO")
    factor, ones = random_scores(draws, "a", "b"), tenths(draws, 2)
    q = dict(zip("ab", map(coin, ones), strict=True))
    answer = elbo(MarkovNetwork([factor]), q)
    entropy = -sum(p * math.log(p) for marginal in q.values() for p in marginal.values())
    return Numeric(
        rich(
            "A model has this one factor. Under $q$, the variables $a$ and $b$ are independent, "
            "and are 1 with chances #1 and #2. What is the ELBO, in nats?",
            *ones,
        ),
        answer,
        rich(
            r"The average of $\log \phi$ under $q$ is #1, and the two entropies add up to #2. "
            r"Their sum cannot pass $\log Z = #3$.",
            answer - entropy,
            entropy,
            math.log(factor.total),
        ),
        mistakes=distinct_from(
            answer,
            (answer - entropy, "Add the entropy of $q$."),
            (answer - 2 * entropy, "The entropy is added: it rewards $q$ for spreading out."),
            (math.log(factor.total) - answer, r"That is the gap between the ELBO and $\log Z$."),
        ),
        hint="There are two terms: an expected log-weight, and an entropy.",
        figure=factor_table(factor, rich(r"$\phi$")),
    )


@practice
def review_sampled_elbo(seed: int) -> Question:
    draws = Draws(seed, "sampled ELBO")
    mean, deviation = draws.choice([-1, -0.5, 0.5, 1, 1.5]), draws.choice([0.2, 0.4, 0.5, 0.8])
    noise, slope = draws.choice([-2, -1, 1, 2]), 1 + draws.below(3)
    code = round(mean + deviation * noise, 9)
    reconstruction = -math.log1p(math.exp(-slope * code))
    divergence = Gaussian([mean], deviation**2).kl(Gaussian([0], 1))
    answer = reconstruction - divergence
    return Numeric(
        rich(
            "A VAE has a standard normal prior on one latent $z$. Its picture is one pixel, which "
            "the decoder inks with chance $1 / (1 + e^{-wz})$, where $w$ is #1. For an inked "
            "pixel, the encoder gives mean #2 and standard deviation #3. The noise drawn is #4. "
            "Estimate the ELBO from that sample, with the exact KL term.",
            slope,
            mean,
            deviation,
            noise,
        ),
        answer,
        rich(
            r"The code is $z = \mu + \sigma \epsilon = #1$, so the reconstruction term is #2. "
            r"Subtract the KL term, $(\mu^2 + \sigma^2 - 1)/2 - \log \sigma = #3$.",
            code,
            reconstruction,
            divergence,
        ),
        mistakes=distinct_from(
            answer,
            (reconstruction + divergence, "The KL term is a charge, so subtract it."),
            (-answer, "That is the loss. The ELBO is minus the loss."),
        ),
        hint="Reparameterize to find $z$, and then decode it.",
    )


@practice
def review_encoder_gap(seed: int) -> Question:
    return with_distinct_mistakes(2, encoder_gap, Draws(seed, "encoder gap"))


def encoder_gap(draws: Draws) -> Numeric:
    noise, seen = draws.choice([1, 3, 4]), 2 + draws.below(4)
    joint = LinearGaussianNetwork({"z": (0, {}, 1), "x": (0, {"z": 1}, noise)}).joint()
    posterior = joint.condition({"x": seen})
    mean = draws.choice([it / 2 for it in range(7) if abs(it / 2 - posterior.mean[0]) > 0.4])
    variance = draws.choice([0.25, 0.5, 1])
    q = Gaussian({"z": mean}, variance)
    answer = q.kl(posterior)
    return Numeric(
        rich(
            "A VAE has a standard normal prior on $z$, and its decoder adds Gaussian noise of "
            "variance #1 to $z$, giving $x$. When $x$ is #2, the encoder gives mean #3 and "
            r"variance #4. By how many nats does the ELBO fall short of $\log p(x)$?",
            noise,
            seen,
            mean,
            variance,
        ),
        answer,
        rich(
            r"The gap is the KL divergence from $q = \mathcal{N}(\mu, v)$ to the posterior, which "
            r"has mean $m = #1$ and variance $s = #2$. It is half of "
            r"$(v + (\mu - m)^2) / s - 1 - \log(v / s)$.",
            posterior.mean[0],
            posterior.variance("z"),
        ),
        mistakes=distinct_from(
            answer,
            (q.kl(joint.marginal("z")), "That is the KL term. The gap is to the *posterior*."),
            (posterior.kl(q), "That is the other direction. Average under $q$."),
        ),
        hint="This decoder is linear, so conditioning gives the exact posterior.",
    )
