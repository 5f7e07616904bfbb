"""Mixtures of Gaussians, fitted by EM."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Iterable, Iterator
from math import exp, fsum, inf, log

from pgm_core.arguments import is_distribution, require, whole_number
from pgm_core.draws import Draws, thresholds
from pgm_core.errors import ModelError, QueryError
from pgm_core.gaussians import matrices as m
from pgm_core.gaussians.inputs import as_vector, is_many
from pgm_core.gaussians.matrices import Matrix, Vector
from pgm_core.gaussians.multivariate import Gaussian, gaussian
from pgm_core.gaussians.points import Points, as_columns, log_densities, moments
from pgm_core.progress import counted


class GaussianMixture:
    """Component k is picked with probability `weights[k]`, and gives a point from its Gaussian.

    >>> guess = GaussianMixture([Gaussian(0, 4), Gaussian(5, 4)])
    >>> *_, last = guess.em_steps([1, 2, 3, 10, 12], 10)
    >>> [round(it, 3) for it in (*last.weights, *(c.mean[0] for c in last.components))]
    [0.6, 0.4, 2.0, 11.0]
    """

    __slots__ = ("_components", "_weights")

    def em_steps(
        self, points: Points, rounds: int, *, ridge: float = 0
    ) -> Iterator[GaussianMixture]:
        """This mixture, and then the one after each round of EM.

        A component can shrink onto a few points, where the likelihood has no maximum. That raises
        a `ModelError`, unless a `ridge` is added to each variance after each round.
        """
        columns, mixture = self._columns(points), self
        yield mixture
        for _ in counted(range(whole_number(rounds, "rounds")), "EM", rounds):
            shares, _ = mixture._expected(columns)
            mixture = mixture._maximized(columns, shares, ridge)
            yield mixture

    def _expected(self, columns: Matrix) -> tuple[list[Vector], float]:
        """The E step: each point's posterior, and the log-likelihood. Far points need logs."""
        joints = [
            [(log(w) if w else -inf) + it for it in log_densities(c.mean, c.cholesky, columns)]
            for w, c in zip(self.weights, self.components, strict=True)
        ]
        shares: list[Vector] = []
        logs: list[float] = []
        for own in zip(*joints, strict=True):
            if not (peak := max(own)) > -inf:
                raise QueryError(f"Point {len(logs) + 1} is too far from every component to weigh.")
            total = sum(scaled := [exp(joint - peak) for joint in own])
            shares.append(tuple([part / total for part in scaled]))
            logs.append(peak + log(total))
        return shares, fsum(logs)

    def _maximized(self, columns: Matrix, shares: list[Vector], ridge: float) -> GaussianMixture:
        """The M step: fit each component to its shares. One with no share stays as it is."""
        components, weights = list(self.components), []
        for k, own in enumerate(zip(*shares, strict=True)):
            weights.append(sum(own) / len(own))
            try:
                if weights[k]:
                    components[k] = gaussian(components[k].variables, *moments(columns, own, ridge))
            except ModelError:
                raise ModelError(
                    f"Component {k + 1} has collapsed onto too few points, so its covariance is "
                    "singular. Use fewer components, another start, or a ridge such as ridge=0.01."
                ) from None
        return GaussianMixture(components, weights)

    def responsibilities(self, points: Points) -> list[Vector]:
        """For each point, the posterior over the components."""
        return self._expected(self._columns(points))[0]

    def log_likelihood(self, points: Points) -> float:
        """The log-density of the points, with the components summed out."""
        return self._expected(self._columns(points))[1]

    @classmethod
    def fit(
        cls,
        points: Points,
        count: int,
        *,
        starts: int = 5,
        rounds: int = 200,
        ridge: float = 0,
        seed: int | str = 0,
    ) -> GaussianMixture:
        """The likeliest mixture of `count` components that EM finds from several random starts.

        A run ends after `rounds`, or once a round changes the log-likelihood by under 10⁻⁶ a point.
        A run that collapses is dropped.
        """
        names, columns = as_columns(points)
        whole = Gaussian.fit(dict(zip(names, columns, strict=True)), ridge=ridge)
        count, rounds = whole_number(count, "count", 1), whole_number(rounds, "rounds")
        draws, found, failures = Draws(seed, "mixture"), [], []
        for _ in range(whole_number(starts, "starts", 1)):
            centres = _initial_centres(m.transpose(columns), count, draws)
            narrow = m.product(m.diagonal(len(names), 1 / count**2), whole.covariance)
            try:
                guess = cls(gaussian(names, centre, narrow) for centre in centres)
                found.append(guess._converged(columns, rounds, ridge))
            except ModelError as error:
                failures.append(error)
        if not found:
            raise failures[0]
        return max(found, key=lambda mixture: mixture._expected(columns)[1])

    def _converged(self, columns: Matrix, rounds: int, ridge: float) -> GaussianMixture:
        mixture, before = self, -inf
        for _ in counted(range(rounds), "EM", rounds):
            shares, now = mixture._expected(columns)
            if abs(now - before) < 1e-6 * len(shares):
                break
            mixture, before = mixture._maximized(columns, shares, ridge), now
        return mixture

    def sample(self, count: int, seed: int | str = 0) -> list[Vector]:
        """Independent points, each from a component picked by its weight."""
        uniform, cuts = Draws(seed, "components").uniform, thresholds(self.weights)
        picks = [bisect(cuts, uniform()) for _ in range(whole_number(count, "count"))]
        own = [iter(c.sample(picks.count(k), f"{seed}/{k}")) for k, c in enumerate(self.components)]
        return [next(own[k]) for k in picks]

    def __init__(
        self, components: Iterable[Gaussian], weights: Iterable[float] | None = None
    ) -> None:
        self._components = parts = tuple(components) if is_many(components) else ()
        for part in parts:
            require(part, Gaussian)
        if len({part.variables for part in parts}) != 1:
            raise ModelError("Give a list of one or more Gaussians, over the same variables.")
        given = [1 / len(parts)] * len(parts) if weights is None else weights
        self._weights = as_vector(given, "The weights", len(parts))
        if not is_distribution(self._weights):
            raise ModelError(f"The weights must be probabilities that add up to 1, unlike {given}.")

    @property
    def components(self) -> tuple[Gaussian, ...]:
        """The Gaussians, in the order of their `weights`."""
        return self._components

    @property
    def weights(self) -> Vector:
        """Each component's chance of being picked; equal, unless they were given."""
        return self._weights

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, GaussianMixture):
            return NotImplemented
        return (self.components, self.weights) == (other.components, other.weights)

    def __hash__(self) -> int:
        return hash((self.components, self.weights))

    def __repr__(self) -> str:
        return f"GaussianMixture({self.components}, {self.weights})"

    def _columns(self, points: Points) -> Matrix:
        return as_columns(points, self.components[0].variables)[1]


def _initial_centres(points: Matrix, count: int, draws: Draws) -> list[Vector]:
    """Pick each centre in proportion to its squared distance from the rest, as k-means++ does."""
    centres, gaps = [draws.choice(points)], [inf] * len(points)
    while len(centres) < count:
        offsets = (m.minus(point, centres[-1]) for point in points)
        gaps = [min(gap, m.dot(it, it)) for gap, it in zip(gaps, offsets, strict=True)]
        if not any(gaps):
            raise QueryError(f"{count} components need at least {count} different points.")
        centres.append(points[bisect(thresholds(gaps), draws.uniform())])
    return centres
