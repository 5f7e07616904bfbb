"""EM at its smallest: which of several coins made each run of tosses?

Do and Batzoglou (2008), "What is the expectation maximization algorithm?", *Nature
Biotechnology* 26.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from math import exp, fsum, inf, log

from pgm_core.arguments import is_distribution, whole_number
from pgm_core.errors import ImpossibleEvidence, ModelError, QueryError
from pgm_core.progress import counted
from pgm_core.tables import log_sum_exp

Runs = Sequence[tuple[int, int]]
Shares = Sequence[Sequence[float]]


class BinomialMixture:
    """Coin k is picked with probability `weights[k]`, and shows heads with `chances[k]`.

    The data are runs of tosses, each by one coin, given as (heads, tails). A run's probability is
    that of its tosses in their order, so it has no binomial coefficient.

    >>> runs = [(5, 5), (9, 1), (8, 2), (4, 6), (7, 3)]
    >>> steps = list(BinomialMixture([0.6, 0.5]).em_steps(runs, 10, learn_weights=False))
    >>> [[round(chance, 3) for chance in steps[i].chances] for i in (1, 10)]
    [[0.713, 0.581], [0.797, 0.52]]
    """

    __slots__ = ("_chances", "_weights")

    def em_steps(
        self, runs: Runs, rounds: int, *, learn_weights: bool = True
    ) -> Iterator[BinomialMixture]:
        """This mixture, and then the one after each round of EM."""
        mixture = self
        yield mixture
        for _ in counted(range(whole_number(rounds, "rounds")), "EM", rounds):
            shares = mixture.responsibilities(runs)
            mixture = mixture.maximized(runs, shares, learn_weights=learn_weights)
            yield mixture

    def responsibilities(self, runs: Runs) -> list[tuple[float, ...]]:
        """The E step: for each run, the posterior over the coins."""
        shares = []
        for run, joints in zip(runs, self._log_joints(runs), strict=True):
            if (total := log_sum_exp(joints)) == -inf:
                raise ImpossibleEvidence(f"No coin can give the heads and tails {run}.")
            shares.append(tuple(exp(joint - total) for joint in joints))
        return shares

    def expected_counts(self, runs: Runs, shares: Shares) -> list[tuple[float, float]]:
        """Each coin's (heads, tails), if each run is shared out by its row of `shares`."""
        self._check(runs, shares)
        pairs = list(zip(runs, shares, strict=True))
        return [
            (fsum(q[k] * h for (h, _), q in pairs), fsum(q[k] * t for (_, t), q in pairs))
            for k in range(len(self.chances))
        ]

    def maximized(
        self, runs: Runs, shares: Shares, *, learn_weights: bool = True
    ) -> BinomialMixture:
        """The M step: normalize the expected counts. A coin with none keeps its chance."""
        counts = zip(self.expected_counts(runs, shares), self.chances, strict=True)
        chances = [h / (h + t) if h + t else old for (h, t), old in counts]
        weights = [fsum(own) / len(runs) for own in zip(*shares, strict=True)]
        return BinomialMixture(chances, weights if learn_weights and weights else self.weights)

    def log_likelihood(self, runs: Runs) -> float:
        """log P(runs), with the coins summed out."""
        return fsum(map(log_sum_exp, self._log_joints(runs)))

    def lower_bound(self, runs: Runs, shares: Shares) -> float:
        """The ELBO, Σ q log(p(run, coin) / q). It meets `log_likelihood` at the posterior."""
        self._check(runs, shares)
        return fsum(
            q * (joint - log(q))
            for joints, own in zip(self._log_joints(runs), shares, strict=True)
            for joint, q in zip(joints, own, strict=True)
            if q
        )

    def __init__(self, chances: Iterable[float], weights: Iterable[float] | None = None) -> None:
        chances = tuple(map(float, chances))
        if not chances or not all(0 <= chance <= 1 for chance in chances):
            raise ModelError(f"Give each coin a chance between 0 and 1, unlike {chances}.")
        even = [1 / len(chances)] * len(chances)
        weights = tuple(map(float, even if weights is None else weights))
        if not _is_distribution(weights, len(chances)):
            raise ModelError(f"Give each coin a weight, adding up to 1, unlike {weights}.")
        self._chances, self._weights = chances, weights

    @property
    def chances(self) -> tuple[float, ...]:
        """Each coin's chance of heads."""
        return self._chances

    @property
    def weights(self) -> tuple[float, ...]:
        """Each coin's chance of being picked; equal, unless they were given."""
        return self._weights

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, BinomialMixture):
            return NotImplemented
        return (self.chances, self.weights) == (other.chances, other.weights)

    def __hash__(self) -> int:
        return hash((self.chances, self.weights))

    def __repr__(self) -> str:
        return f"BinomialMixture({self.chances}, {self.weights})"

    def _log_joints(self, runs: Runs) -> list[list[float]]:
        """log P(run, coin), for each run and each coin."""
        coins = list(zip(self.weights, self.chances, strict=True))
        return [
            [_log_power(w, 1) + _log_power(p, heads) + _log_power(1 - p, tails) for w, p in coins]
            for heads, tails in map(_checked_run, runs)
        ]

    def _check(self, runs: Runs, shares: Shares) -> None:
        count = len([_checked_run(run) for run in runs])
        if len(shares) != count or not all(_is_distribution(q, len(self.chances)) for q in shares):
            raise QueryError("Give each run a share for each coin, adding up to 1.")


def _log_power(base: float, power: int) -> float:
    return power * (log(base) if base else -inf) if power else 0.0


def _is_distribution(values: Sequence[float], size: int) -> bool:
    return len(values) == size and is_distribution(values)


def _checked_run(run: tuple[int, int]) -> tuple[int, int]:
    if not hasattr(run, "__len__") or len(run) != 2:
        raise QueryError(f"A run is a pair (heads, tails), unlike {run!r}.")
    return whole_number(run[0], "A count of heads"), whole_number(run[1], "A count of tails")
