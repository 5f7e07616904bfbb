"""The Kalman filter and its smoother: forward and backward passes along a chain of Gaussians.

Kalman (1960), "A new approach to linear filtering and prediction problems", *Journal of Basic
Engineering* 82. Rauch, Tung and Striebel (1965), "Maximum likelihood estimates of linear dynamic
systems", *AIAA Journal* 3.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from math import fsum
from reprlib import repr as brief
from typing import Any, NamedTuple

from pgm_core.arguments import is_missing, require, whole_number
from pgm_core.errors import ModelError, QueryError
from pgm_core.gaussians import matrices as m
from pgm_core.gaussians.inputs import (
    MatrixLike,
    as_matrix,
    as_symmetric,
    as_vector,
    is_many,
    rows_of,
)
from pgm_core.gaussians.matrices import Matrix, Vector
from pgm_core.gaussians.multivariate import Gaussian, gaussian
from pgm_core.progress import counted

Reading = float | Iterable[float | None] | None
_CAUSES = (
    "In a filter, look for a state with no process noise, a prior some 10¹³ times vaguer than the "
    "sensor, or a growing state that no reading checks."
)


class KalmanStep(NamedTuple):
    """One step of the filter. `gain` and `innovation` cover the parts of the reading not missing.

    Attributes:
        predicted: The state, given the earlier readings.
        innovation: The reading, less what was expected of it.
        gain: K, which turns the innovation into a correction of the mean.
        filtered: The state, given this reading too.
        log_likelihood: The log-density of this reading, given the earlier ones.
    """

    predicted: Gaussian
    innovation: Vector
    gain: Matrix
    filtered: Gaussian
    log_likelihood: float


class KalmanFilter:
    """The state moves by x' = A x + N(0, Q), and each reading is y = C x + N(0, R).

    `prior` is the state one step before the first reading. A bare number stands for that multiple
    of the identity. None, NaN or a mask marks a reading, or a part of one, that is missing.

    >>> walk = KalmanFilter(Gaussian(0, 1), transition=1, process_noise=1, sensor=1, sensor_noise=1)
    >>> [round(belief.variance("x1"), 4) for belief in walk.filter([2, 1, 3, 2, 4, 3])]
    [0.6667, 0.625, 0.619, 0.6182, 0.6181, 0.618]

    Args:
        prior: The belief at time 0, which also names the state's variables.
        transition: A.
        process_noise: Q, which may be singular.
        sensor: C, with a row for each number in a reading.
        sensor_noise: R, which must be positive definite.
    """

    __slots__ = ("_a", "_c", "_prior", "_q", "_r")

    def predict(self, belief: Gaussian) -> Gaussian:
        """The state one step later: N(A μ, A Σ Aᵀ + Q)."""
        covariance = m.added(m.sandwich(self._a, self._state(belief).covariance), self._q)
        return gaussian(belief.variables, m.apply(self._a, belief.mean), covariance)

    def update(self, predicted: Gaussian, reading: Reading) -> KalmanStep:
        """Condition on a reading, with the gain K = Σ Cᵀ S⁻¹, where S = C Σ Cᵀ + R."""
        mean, covariance = self._state(predicted).mean, predicted.covariance
        y, c, r = self._present(reading)
        if not y:
            return KalmanStep(predicted, (), ((),) * len(mean), predicted, 0.0)
        lower = m.cholesky(m.added(m.sandwich(c, covariance), r), "The reading's covariance")
        gain = m.divided(m.product(covariance, m.transpose(c)), lower)
        innovation = m.minus(y, m.apply(c, mean))
        corrected = m.plus(mean, m.apply(gain, innovation))
        filtered = gaussian(predicted.variables, corrected, _joseph(covariance, gain, c, r))
        return KalmanStep(predicted, innovation, gain, filtered, m.log_normal(lower, innovation))

    def steps(self, readings: Iterable[Reading]) -> Iterator[KalmanStep]:
        """Predict and update for each reading in turn. It keeps nothing, so a stream will do."""
        if not is_many(readings) or isinstance(readings, Mapping | set | frozenset):
            raise QueryError(f"Give a list of readings, one for each step, not {brief(readings)}.")
        belief = self._prior
        for time, reading in enumerate(counted(rows_of(readings), "Kalman filter"), 1):
            try:
                step = self.update(self.predict(belief), reading)
            except QueryError as error:
                raise QueryError(f"At step {time}: {error}") from None
            except ModelError as error:
                raise ModelError(f"At step {time}: {error} {_CAUSES}") from None
            yield step
            belief = step.filtered

    def filter(self, readings: Iterable[Reading]) -> list[Gaussian]:
        """The state at each step, given the readings so far."""
        return [step.filtered for step in self.steps(readings)]

    def smooth(self, readings: Iterable[Reading]) -> list[Gaussian]:
        """The state at each step, given all the readings."""
        return list(self.smooth_steps(self.steps(readings)))[::-1]

    def smooth_steps(self, steps: Iterable[KalmanStep]) -> Iterator[Gaussian]:
        """The backward pass over the filter's `steps`: the smoothed states, from the last.

        Each mean moves by J = Σ Aᵀ (A Σ Aᵀ + Q)⁻¹ times the next smoothed mean less its prediction.
        """
        later: tuple[Gaussian, Gaussian] | None = None
        for step in counted(list(steps)[::-1], "Kalman smoother"):
            belief = step.filtered
            if later:
                predicted, smoothed = later
                cross = m.product(belief.covariance, m.transpose(self._a))
                gain = m.divided(cross, predicted.cholesky)
                mean = m.plus(belief.mean, m.apply(gain, m.minus(smoothed.mean, predicted.mean)))
                noise = m.added(self._q, smoothed.covariance)
                covariance = _joseph(belief.covariance, gain, self._a, noise)
                belief = gaussian(belief.variables, mean, covariance)
            yield belief
            later = step.predicted, belief

    def log_likelihood(self, readings: Iterable[Reading]) -> float:
        """The log-density of all the readings, with the states integrated out."""
        return fsum(step.log_likelihood for step in self.steps(readings))

    def sample(self, count: int, seed: int | str = 0) -> tuple[list[Vector], list[Vector]]:
        """The states and the readings of `count` steps."""
        count = whole_number(count, "count")
        (state,) = self._prior.sample(1, f"{seed}/prior")
        noises = Gaussian([0] * len(state), 1).sample(count, f"{seed}/process")
        errors = Gaussian([0] * len(self._c), self._r).sample(count, f"{seed}/sensor")
        root, states = m.noise_root(self._q, "Q"), []
        for noise in noises:
            states.append(state := m.plus(m.apply(self._a, state), m.apply(root, noise)))
        return states, [m.plus(m.apply(self._c, x), e) for x, e in zip(states, errors, strict=True)]

    def __init__(
        self,
        prior: Gaussian,
        transition: MatrixLike,
        process_noise: MatrixLike,
        sensor: MatrixLike,
        sensor_noise: MatrixLike,
    ) -> None:
        require(prior, Gaussian)
        size = len(prior.variables)
        self._prior = prior
        self._a = as_matrix(transition, "The transition", size, size)
        self._q = as_symmetric(process_noise, "The process noise", size)
        self._c = as_matrix(sensor, "The sensor", None, size)
        self._r = as_symmetric(sensor_noise, "The sensor noise", len(self._c))
        m.noise_root(self._q, "The process noise")
        m.cholesky(self._r, "The sensor noise")

    @property
    def prior(self) -> Gaussian:
        """The belief one step before the first reading."""
        return self._prior

    def __repr__(self) -> str:
        return f"KalmanFilter({self._prior!r}, {self._a}, {self._q}, {self._c}, {self._r})"

    def _state(self, belief: Gaussian) -> Gaussian:
        require(belief, Gaussian)
        if belief.variables != self._prior.variables:
            raise QueryError(f"The state is {self._prior.variables}, not {belief.variables}.")
        return belief

    def _present(self, reading: Any) -> tuple[Vector, Matrix, Matrix]:
        """The numbers that are not missing, with their rows of C and their block of R."""
        if is_missing(reading):
            return (), (), ()
        is_list = is_many(reading) and not isinstance(reading, Mapping | set | frozenset)
        parts = list(rows_of(reading)) if is_list else [reading]
        present = [i for i, part in enumerate(parts) if not is_missing(part)]
        filled = [part if i in present else 0 for i, part in enumerate(parts)]
        y = as_vector(filled, "A reading", len(self._c), QueryError)
        if len(present) == len(y):
            return y, self._c, self._r
        rows = tuple(self._c[i] for i in present)
        return tuple(y[i] for i in present), rows, m.block(self._r, present, present)


def _joseph(covariance: Matrix, gain: Matrix, c: Matrix, noise: Matrix) -> Matrix:
    """(I − KC) Σ (I − KC)ᵀ + K R Kᵀ. Unlike Σ − KCΣ, rounding cannot make this sum negative."""
    kept = m.subtracted(m.identity(len(covariance)), m.product(gain, c))
    return m.added(m.sandwich(kept, covariance), m.sandwich(gain, noise))
