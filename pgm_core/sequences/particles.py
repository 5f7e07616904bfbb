"""The bootstrap particle filter: move each sample, weigh it by what was seen, and resample.

Gordon, Salmond and Smith (1993), "Novel approach to nonlinear/non-Gaussian Bayesian state
estimation", *IEE Proceedings F* 140.
"""

from __future__ import annotations

from bisect import bisect
from collections.abc import Iterator
from math import exp, fsum, inf, log
from typing import NamedTuple

from pgm_core.arguments import require, whole_number
from pgm_core.draws import Draws, thresholds
from pgm_core.errors import SamplingFailed, TooLarge
from pgm_core.progress import counted
from pgm_core.queries import Distribution
from pgm_core.sequences.hmm import HiddenMarkovModel, Observations
from pgm_core.tables import log_sum_exp

MOST_PARTICLES = 1_000_000


def particle_filter(
    model: HiddenMarkovModel,
    observations: Observations,
    count: int,
    *,
    resample: bool = True,
    seed: int | str = 0,
) -> Iterator[ParticleStep]:
    """The weighted particles after each observation, which may come from an endless stream.

    Without `resample` this is likelihood weighting. If no particle can explain an observation,
    it raises `SamplingFailed`.

    >>> coins = {"fair": {"H": 0.5, "T": 0.5}, "bent": {"H": 1}}
    >>> model = HiddenMarkovModel({"fair": 0.5, "bent": 0.5}, {z: {z: 1} for z in coins}, coins)
    >>> [round(step.belief["bent"], 1) for step in particle_filter(model, "HHT", 2000)]
    [0.7, 0.8, 0.0]
    """
    require(model, HiddenMarkovModel)
    if (count := whole_number(count, "The number of particles", 1)) > MOST_PARTICLES:
        raise TooLarge(count, MOST_PARTICLES, "particles")
    uniform = Draws(seed, "particles").uniform
    moves = [thresholds(row.values()) for row in model.transitions.values()]
    onward = [thresholds(model.start.values())] * count  # Where each particle may go next.
    even = [-log(count)] * count
    logs, parents, log_likelihood = even, tuple(range(count)), 0.0

    for t, fit in enumerate(counted(model.log_emissions(observations), "particle filtering")):
        particles = [bisect(cuts, uniform()) for cuts in onward]
        logs = [before + fit[z] for before, z in zip(logs, particles, strict=True)]
        if (total := log_sum_exp(logs)) == -inf:
            raise SamplingFailed(
                f"No particle explains the observation at index {t}. Either it is impossible, "
                "which model.filter() would show, or you need more particles."
            )
        log_likelihood += total
        logs = [own - total for own in logs]
        weights, states = tuple(map(exp, logs)), tuple(model.states[z] for z in particles)
        belief = Distribution.fromkeys(model.states, 0.0)
        for state, weight in zip(states, weights, strict=True):
            belief[state] += weight
        yield ParticleStep(states, weights, parents, Distribution(belief), log_likelihood)
        if resample:
            cuts = thresholds(weights)
            logs, parents = even, tuple(bisect(cuts, uniform()) for _ in range(count))
        onward = [moves[particles[parent]] for parent in parents]


class ParticleStep(NamedTuple):
    """The `particles`, their normalized `weights`, and their `parents`' indices a step before.

    `belief` estimates the filtering distribution, and `log_likelihood` is the logarithm of an
    unbiased estimate of p(x₁ … xₜ).
    """

    particles: tuple[str, ...]
    weights: tuple[float, ...]
    parents: tuple[int, ...]
    belief: Distribution
    log_likelihood: float

    @property
    def effective_size(self) -> float:
        """1 / Σ w²: how many evenly weighted particles these are worth."""
        return 1 / fsum(weight * weight for weight in self.weights)
