"""Estimates from Markov chains, whose samples depend on each other.

Chains that began far apart should end up with the same estimates, and so should the two halves
of each. Gelman and Rubin (1992), "Inference from iterative simulation using multiple sequences".
"""

from __future__ import annotations

from collections.abc import Sequence
from math import fsum, inf, sqrt
from typing import NamedTuple

from pgm_core.data.dataset import Dataset
from pgm_core.errors import QueryError, SamplingFailed
from pgm_core.sampling.estimates import (
    ROUGH_ERROR,
    Estimate,
    running_share,
    standard_error,
    summarize,
)
from pgm_core.sampling.rare_states import Visit
from pgm_core.scopes import Assignment

#: Chains count as mixed up to this R̂.
MIXED = 1.1
_FEWEST_CHAINS = 4
_FEWEST_SWEEPS = 10


class Chains(NamedTuple):
    """The result of Gibbs sampling, given the observed states in `evidence`.

    `runs` has a data set for each chain, with a row for each sweep. A sweep updates the `blocks`.

    `sticky` lists the variables that near-zeros tie together, but that were too many for a block.
    `rare_visit` is the longest that a trial chain stayed in a state that `runs` hardly visited.
    """

    runs: tuple[Dataset, ...]
    evidence: Assignment
    blocks: tuple[tuple[str, ...], ...]
    sticky: tuple[str, ...] = ()
    rare_visit: Visit | None = None

    @property
    def r_hat(self) -> float:
        """How much more a state varies overall than within half a chain, at worst. 1 is ideal."""
        return _worst_r_hat(self._shares())

    def running(self, variable: str, state: str, chain: int = 0) -> tuple[float | None, ...]:
        """One chain's own estimate of a probability after each sweep, however badly it mixes."""
        if not 0 <= chain < len(self.runs):
            raise QueryError(f"The chains are numbered 0 to {len(self.runs) - 1}, unlike {chain}.")
        run = self.runs[chain]
        return running_share(run, variable, state, [1.0] * len(run))

    def estimate(self) -> Estimate:
        """Pool the chains, less the first fifth of each. Their disagreement sets the errors."""
        shares = self._shares()
        r_hat = _worst_r_hat(shares)
        visit = self.rare_visit
        missed = visit is not None and visit.sweeps > longest_harmless_visit(self.runs)
        doubt = None
        if r_hat > MIXED:
            doubt = "The chains disagree, so they have not yet explored the whole distribution."
        elif self.sticky:
            doubt = (
                f"Near-zeros tie {len(self.sticky)} variables together, too many to update as "
                "one, so all the chains may have missed some likely states."
            )
        elif visit and missed:
            doubt = (
                f"The chains hardly visited {visit.variable}={visit.state}, but one that starts "
                "there stays there, so they may have missed a likely state."
            )
        elif len(self.runs) < _FEWEST_CHAINS:
            doubt = f"It takes {_FEWEST_CHAINS} chains to check that none is stuck."
        halves = 2 * len(self.runs)
        samples = halves * self._half
        marginals: dict[str, list[float]] = {name: [] for name in shares}
        errors: dict[str, list[float]] = {name: [] for name in shares}
        # One more visit to a rare state would take up this many of the samples, or any number.
        effective_size = 1.0 if missed else samples / (visit.sweeps if visit else 1)
        for name, by_state in shares.items():
            for p, spread in map(_mean_and_variance, by_state):
                # Chains that are stuck show where they began: more of them would not help.
                variance = max(spread if doubt else spread / halves, p * (1 - p) / samples)
                worth = max(1.0, p * (1 - p) / variance) if variance else samples
                effective_size = min(effective_size, worth)
                marginals[name].append(p)
                errors[name].append(variance)
        # As with weighted samples, allow for one more independent sample that disagrees.
        unseen = 1 / (1 + effective_size)
        for name, variances in errors.items():
            pairs = zip(variances, marginals[name], strict=True)
            errors[name] = [standard_error(v, p, effective_size, unseen) for v, p in pairs]
        states = self.runs[0].states
        return summarize(
            "Gibbs sampling",
            states,
            self.evidence,
            marginals,
            errors,
            samples,
            effective_size,
            doubt,
        )

    @property
    def _half(self) -> int:
        return len(self.runs[0]) * 2 // 5

    def _shares(self) -> dict[str, list[list[float]]]:
        """For each variable and state, its share of each half of each chain."""
        if len(self.runs[0]) < _FEWEST_SWEEPS:
            raise SamplingFailed(f"An estimate needs at least {_FEWEST_SWEEPS} sweeps.")
        half = self._half
        shares = {}
        for name, states in self.runs[0].states.items():
            columns = [run.packed(name) for run in self.runs]
            halves = [part for c in columns for part in (c[-2 * half : -half], c[-half:])]
            shares[name] = [[h.count(code) / half for h in halves] for code in range(len(states))]
        return shares


def longest_harmless_visit(runs: Sequence[Dataset]) -> int:
    """The most sweeps that one missed visit could last, and leave an estimate reliable.

    It is 0 if the runs are too short for any estimate.
    """
    if len(runs[0]) < _FEWEST_SWEEPS:
        return 0
    return max(_FEWEST_SWEEPS, int(ROUGH_ERROR * len(runs) * len(runs[0]) * 4 / 5))


def _mean_and_variance(numbers: Sequence[float]) -> tuple[float, float]:
    mean = fsum(numbers) / len(numbers)
    return mean, fsum([(number - mean) ** 2 for number in numbers]) / (len(numbers) - 1)


def _worst_r_hat(shares: dict[str, list[list[float]]]) -> float:
    worst = 1.0
    for by_state in shares.values():
        for parts in by_state:
            _, between = _mean_and_variance(parts)
            within = fsum([p * (1 - p) for p in parts]) / len(parts)
            if between:
                worst = max(worst, sqrt(1 + between / within) if within else inf)
    return worst
