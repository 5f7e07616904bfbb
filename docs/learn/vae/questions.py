"""Questions for the lesson on variational autoencoders."""

from math import log

from pgm_core import Draws, Gaussian, kl_divergence
from site_plugins.kit import (
    Choose,
    Numeric,
    PutInOrder,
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
def between_two_faces() -> Question:
    return Choose(
        "One point $z$ decodes to a smile, and another to a frown. What will a well-trained "
        "decoder draw halfway between them?",
        wrong("Both mouths, each half as dark", "That is halfway in pixels. No face looks so."),
        right(
            "One straight mouth",
            "The prior often lands there, so training makes that point explain real faces too.",
        ),
        wrong("Noise", "That would waste the part of the plane that the prior likes best."),
    )


@question
def split_the_gap() -> Question:
    return Numeric(
        r"For one picture, $\log p(x) = -90$. The encoder's Gaussian has an ELBO of −97. Tuning "
        "that Gaussian for this picture alone raises it to −92, and no further. How many nats is "
        "the amortization gap?",
        -92 + 97,
        "It is what tuning wins back. The other 2 nats are lost because no Gaussian of this family "
        "is the true posterior.",
        mistakes={
            -90 + 97: "That is the whole gap. Part of it is the family's fault.",
            -90 + 92: "That is the approximation gap, which no encoder could close.",
        },
        hint="Compare the encoder with the best member of its family.",
    )


@question
def one_training_step() -> Question:
    return PutInOrder(
        "Put one step of a VAE's training in order.",
        [
            r"Run the encoder on $x$, to get $\mu$ and $\sigma$",
            r"Set $z = \mu + \sigma \epsilon$, with fresh noise $\epsilon$",
            r"Run the decoder, and compute $\log p(x \mid z)$",
            "Subtract the KL term from that",
            "Move both networks' weights up the gradient of the result",
        ],
        "The gradient flows back through the decoder to $z$, and from there to the encoder.",
        distractors={
            "Draw $z$ from the prior": "That is how a trained VAE makes new pictures. In training, "
            "$z$ must explain this $x$."
        },
    )


@question
def a_silent_code() -> Question:
    return Choose(
        "After training, a VAE's KL term is zero for every picture. What does that tell you?",
        right(
            "The code says nothing about the picture",
            "Every picture has the same $q$, which is the prior. This is posterior collapse.",
        ),
        wrong(
            "The codes fill the prior, with a place for each picture",
            "That has a cost. The term is zero only if a picture's own $q$ is the whole prior.",
        ),
        wrong("Pictures are reconstructed perfectly", "That is the other term's concern."),
        wrong(r"Each $\sigma$ has shrunk to zero", "That would make the KL term infinite."),
    )


@practice
def kl_term_practice(seed: int) -> Question:
    draws = Draws(seed, "kl term")
    means = [draws.choice([-2, -1.5, -1, -0.5, 0, 0.5, 1, 1.5]) for _ in range(2)]
    a, b = deviations = draws.shuffled([0.1, 0.2, 0.5, 0.8, 1, 2])[:2]
    q, prior = Gaussian(means, [[a * a, 0], [0, b * b]]), Gaussian([0, 0], 1)
    answer = kl_divergence(q, prior)
    shares = [kl_divergence(q.marginal(name), prior.marginal(name)) for name in q.variables]
    return Numeric(
        rich(
            "An encoder gives the means #1 and #2, and the standard deviations #3 and #4. The "
            "prior is standard normal. Find the ELBO's KL term, in nats.",
            *(*means, *deviations),
        ),
        answer,
        rich(
            r"Each coordinate adds $\frac12(\mu^2 + \sigma^2 - 1) - \log \sigma$: here #1 and #2.",
            *shares,
        ),
        mistakes=distinct_from(
            answer,
            (kl_divergence(Gaussian(means, [[a, 0], [0, b]]), prior), "Those are not variances."),
            (kl_divergence(prior, q), "That is the other direction. Average under $q$."),
            (answer + log(a * b), r"You have left out $-\log \sigma$."),
        ),
        hint="The coordinates are independent, so their divergences add.",
    )
