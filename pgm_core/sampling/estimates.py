"""From weighted samples to probabilities, with conservative standard errors.

Owen (2013), *Monte Carlo Theory, Methods and Examples*, chapter 9.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import accumulate
from math import exp, fsum, inf, log, sqrt
from typing import NamedTuple

from pgm_core.data.dataset import Dataset
from pgm_core.errors import SamplingFailed
from pgm_core.queries import Distribution, Marginals
from pgm_core.scopes import Assignment, States, state_index
from pgm_core.tables import from_log, log_sum_exp

#: An estimate with a larger standard error than this is marked as unreliable.
ROUGH_ERROR = 0.05
#: The standard error of a probability about which nothing is known.
LARGEST_ERROR = 0.5


class Estimate(NamedTuple):
    """Approximate `marginals` and their standard `errors`, both by variable and then state.

    `method` names the sampler. Its `samples` were worth about `effective_size` independent ones.
    If the numbers should not be relied on, `doubt` is a sentence that says why.
    """

    method: str
    marginals: Marginals
    errors: Marginals
    samples: int
    effective_size: float
    doubt: str | None

    @property
    def reliable(self) -> bool:
        """Whether the run passed its checks, and no standard error exceeds 0.05."""
        return self.doubt is None

    @property
    def largest_error(self) -> float:
        """The largest standard error of any probability."""
        return max((max(errors.values()) for errors in self.errors.values()), default=0.0)


class Samples(NamedTuple):
    """Independent samples (`data`) and their `log_weights`, from the sampler named `method`.

    No weight can exceed exp(`log_bound`). `evidence` has the observed states; soft evidence is
    in the weights.
    """

    method: str
    data: Dataset
    evidence: Assignment
    log_weights: tuple[float, ...]
    log_bound: float

    @property
    def weights(self) -> tuple[float, ...]:
        """The weights. One too small for a float reads as 0, but still counts in estimates."""
        return tuple(map(from_log, self.log_weights))

    @property
    def kept(self) -> int:
        """How many samples have a weight above zero."""
        return len(self.data) - self.log_weights.count(-inf)

    @property
    def effective_size(self) -> float:
        """(Σw)² / Σw²: how many equally weighted samples these are worth (Kish 1965)."""
        weights = self._scaled()
        return fsum(weights) ** 2 / fsum([w * w for w in weights]) if self.kept else 0.0

    @property
    def log_partition(self) -> float:
        """The log of the mean weight, which estimates Z, or P(evidence) in a Bayesian network."""
        return log_sum_exp(self.log_weights) - log(len(self.data)) if self.kept else -inf

    def running(self, variable: str, state: str) -> tuple[float | None, ...]:
        """The estimate of one probability after each sample; None until one has any weight."""
        return running_share(self.data, variable, state, self._scaled())

    def estimate(self) -> Estimate:
        """Each state's share of the weight.

        Samples cannot reveal a rare state of great weight that they all missed. So the errors
        allow for one more sample, as heavy as can be, that disagrees.
        """
        if not self.kept:
            raise SamplingFailed(
                f"None of the {len(self.data):,} samples has any weight. The evidence is "
                f"impossible, or the possible states are too rare for {self.method}."
            )
        weights = self._scaled()
        total = fsum(weights)
        unseen = 1 / (1 + total * exp(max(self.log_weights) - self.log_bound))
        marginals, errors, effective_size = {}, {}, self.effective_size
        for name, states in self.data.states.items():
            mass, squares = [0.0] * len(states), [0.0] * len(states)
            for code, weight in zip(self.data.packed(name), weights, strict=True):
                mass[code] += weight
                squares[code] += weight * weight
            whole, all_squares = fsum(mass), fsum(squares)
            marginals[name] = shares = [part / whole for part in mass]
            variances = [
                (own * (1 - p) ** 2 + (all_squares - own) * p**2) / total**2
                for p, own in zip(shares, squares, strict=True)
            ]
            errors[name] = [
                standard_error(variance, p, effective_size, unseen)
                for variance, p in zip(variances, shares, strict=True)
            ]
        sizes = len(self.data), effective_size
        return summarize(self.method, self.data.states, self.evidence, marginals, errors, *sizes)

    def _scaled(self) -> list[float]:
        """The weights relative to the largest, which are floats at any scale."""
        peak = max(self.log_weights) if self.kept else 0.0
        return [exp(weight - peak) for weight in self.log_weights]


def standard_error(variance: float, p: float, effective_size: float, unseen: float) -> float:
    """The error of a share `p`, allowing for what one `unseen` sample could add to it.

    A state that chance left short of samples also gets too small a `variance`. So near 0 and 1
    the allowance is at least three samples, as in Wilson's (1927) interval of three errors.

    >>> round(standard_error(0, 0, 297, 1 / 298), 4)
    0.01
    """
    return sqrt(variance + max(unseen, 3 * abs(1 - 2 * p) / (3 + effective_size)) ** 2)


def running_share(
    data: Dataset, variable: str, state: str, weights: Sequence[float]
) -> tuple[float | None, ...]:
    """After each row, the share of the weight so far that has `variable` in `state`."""
    wanted = state_index(data.states, variable, state)
    hits = (w if c == wanted else 0.0 for c, w in zip(data.packed(variable), weights, strict=True))
    totals = zip(accumulate(hits), accumulate(weights), strict=True)
    return tuple(part / whole if whole else None for part, whole in totals)


def summarize(
    method: str,
    states: States,
    evidence: Assignment,
    marginals: Mapping[str, Sequence[float]],
    errors: Mapping[str, Sequence[float]],
    samples: int,
    effective_size: float,
    doubt: str | None = None,
) -> Estimate:
    """Name the numbers, and doubt them if they are rough. What was observed has no error."""

    def named(numbers: Mapping[str, Sequence[float]]) -> Marginals:
        return Marginals(
            (name, Distribution(zip(own, numbers[name], strict=True)))
            for name, own in states.items()
        )

    capped = {
        name: [0.0 if name in evidence or len(own) == 1 else min(e, LARGEST_ERROR) for e in own]
        for name, own in errors.items()
    }
    estimate = Estimate(method, named(marginals), named(capped), samples, effective_size, doubt)
    if doubt is None and estimate.largest_error > ROUGH_ERROR:
        return estimate._replace(
            doubt=f"Too few of the samples count: a standard error is {estimate.largest_error:.2f}."
        )
    return estimate
