"""The exam problems of the lesson on variational autoencoders."""

from math import exp, log
from typing import NamedTuple

from pgm_core import Draws, Gaussian, kl_divergence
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
from .network import ink_chances


class Worked(NamedTuple):
    kl: float
    reconstruction: float
    elbo: float
    evidence: float
    posterior: Gaussian
    slope: float


def worked() -> Worked:
    """z is standard normal, x is 2z plus standard noise, and x = 3."""
    joint, q = Gaussian({"z": 0, "x": 0}, [[1, 2], [2, 5]]), Gaussian({"z": 1}, 0.25)
    posterior, evidence = joint.condition({"x": 3}), joint.marginal("x").log_density(3)
    return Worked(
        kl_divergence(q, joint.marginal("z")),
        joint.condition({"z": 0.8}).log_density(3),
        evidence - kl_divergence(q, posterior),
        evidence,
        posterior,
        2 * (3 - 2 * 0.8),
    )


WORKED = worked()


@practice
def one_pixel(seed: int) -> Question:
    draws = Draws(seed, "pixel")
    mean, deviation = draws.choice([-1, -0.5, -0.25]), draws.choice([0.2, 0.25, 0.4])
    noise, weight = draws.choice([-1, -0.5, 0.5, 1]), draws.choice([1.5, 2, 3])
    z = mean + deviation * noise
    (chance,) = ink_chances([weight * z])
    divergence = kl_divergence(Gaussian(mean, deviation**2), Gaussian(0, 1))
    slope = weight * (1 - chance)
    by_deviation = slope * noise - deviation + 1 / deviation
    return Multipart(
        rich(
            r"A VAE has one latent number, with a standard normal prior, and one pixel, with "
            r"$p(x = 1 \mid z) = 1/(1 + e^{-#1 z})$. For $x = 1$, the encoder gives $\mu = #2$ and "
            r"$\sigma = #3$. You draw $\epsilon = #4$. Use the exact KL term throughout.",
            *(weight, mean, deviation, noise),
        ),
        Subquestion(
            Numeric(
                "Find the KL term.",
                divergence,
                r"It is $\frac12(\mu^2 + \sigma^2 - 1) - \log \sigma$.",
            ),
            hints=["It does not depend on the sample."],
        ),
        Subquestion(
            Numeric(
                rich(
                    "The KL term is #1. Estimate the ELBO from your sample.", fixed(divergence, 4)
                ),
                log(chance) - divergence,
                rich("The sample is $z = #1$, where the pixel has probability #2.", z, chance),
                mistakes=distinct_from(
                    log(chance) - divergence,
                    (log(chance) + divergence, "Subtract the KL term."),
                    (chance - divergence, "Take the logarithm of the pixel's probability."),
                ),
            ),
            hints=[r"First find $z = \mu + \sigma \epsilon$."],
        ),
        Subquestion(
            Numeric(
                r"Find that estimate's derivative with respect to $\mu$.",
                slope - mean,
                rich(
                    r"The slope of $\log p(x \mid z)$ in $z$ is $#1 (1 - #2) = #3$, and "
                    r"$\partial z / \partial \mu = 1$. The KL term takes away $\mu$.",
                    *(weight, chance, slope),
                ),
                mistakes=distinct_from(slope - mean, (slope, r"The KL term depends on $\mu$ too.")),
            ),
            weight=2,
            hints=["The logarithm of a sigmoid has the slope one minus the sigmoid."],
        ),
        Subquestion(
            Numeric(
                r"Find its derivative with respect to $\sigma$.",
                by_deviation,
                rich(
                    r"$\partial z / \partial \sigma = \epsilon$, so the first term gives "
                    r"$#1 \epsilon$. The KL term takes away $\sigma - 1/\sigma$.",
                    slope,
                ),
                mistakes=distinct_from(by_deviation, (slope * noise, "Include the KL term.")),
            ),
            hints=[r"How far does $z$ move when $\sigma$ does?"],
        ),
    )


Vector = list[float]


def decode(z: Vector) -> Vector:
    """Three pixels' chances of ink."""
    return [1 / (1 + exp(-logit)) for logit in (z[0], z[1] - 1, z[0] - 2 * z[1])]


def estimate_elbo(x: list[int], mu: Vector, sigma: Vector, noise: Vector) -> float:
    """The ELBO of the picture x, from one sample."""
    z, total = [], 0.0
    for m, s, e in zip(mu, sigma, noise, strict=True):
        z.append(m + s * e)
        total -= (m * m + s * s - 1) / 2 - log(s)
    for ink, chance in zip(x, decode(z), strict=True):
        total += log(chance if ink else 1 - chance)
    return total


@question
def write_the_elbo() -> Question:
    def starter(x: list[int], mu: Vector, sigma: Vector, noise: Vector) -> float:
        """The ELBO of the picture x, from one sample."""
        return 0.0

    def with_kl(times: float, x: list[int], mu: Vector, sigma: Vector, noise: Vector) -> float:
        q = Gaussian(mu, [[sigma[0] ** 2, 0], [0, sigma[1] ** 2]])
        return estimate_elbo(x, mu, sigma, noise) + times * kl_divergence(q, Gaussian([0, 0], 1))

    return Code(
        "Complete `estimate_elbo`. The encoder has given `mu` and `sigma`, and `noise` holds a "
        "standard normal draw for each coordinate. `decode(z)` lists each pixel's chance of "
        "being 1. Use the exact KL term.",
        estimate_elbo,
        starter,
        [
            Case([1, 0, 1], [0.5, -1], [0.5, 0.2], [1, -0.5]),
            Case(
                [0, 0, 0],
                [0.0, 0.0],
                [1.0, 1.0],
                [0.3, 0.8],
                hint="A blank pixel has a chance too.",
            ),
            Case([1, 1, 0], [2.0, 1.0], [0.1, 2.0], [0.0, 0.0]),
            Case([0, 1, 1], [-1, 0.4], [1.5, 0.7], [-2, 1.2]),
        ],
        "Reparameterize, decode, add up the pixels' log-probabilities, and subtract the KL term.",
        mistakes={
            lambda *given: with_kl(1, *given): "Subtract the KL term too.",
            lambda *given: with_kl(2, *given): "That adds the KL term. Subtract it.",
            lambda x, mu, sigma, noise: estimate_elbo(x, mu, sigma, [0, 0]): (
                "That decodes the mean. Decode the sample."
            ),
        },
    )
