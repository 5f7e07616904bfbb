"""The multivariate Gaussian, in moment form (μ, Σ) and information form (h, Λ)."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from copy import copy
from itertools import combinations
from math import cos, exp, log, sqrt, tau
from typing import TYPE_CHECKING

from pgm_core.arguments import Names, listed_names, require, whole_number
from pgm_core.draws import Draws
from pgm_core.errors import ModelError, QueryError, UnknownName
from pgm_core.gaussians import matrices as m
from pgm_core.gaussians.inputs import (
    MatrixLike,
    VectorLike,
    as_symmetric,
    as_vector,
    reordered,
    series_as_mapping,
)
from pgm_core.gaussians.matrices import Matrix, Vector
from pgm_core.gaussians.points import Points, as_columns, moments, numbered

if TYPE_CHECKING:
    from pgm_core.graphs.classes import UndirectedGraph

Point = VectorLike | Mapping[str, float]


class Gaussian:
    """N(mean, covariance), over named variables. They are x1, x2, … unless `mean` names them.

    The covariance must be positive definite. A bare number stands for that variance in each
    variable, with no correlation.

    >>> p = Gaussian({"a": 0, "b": 10}, [[4, 2], [2, 2]])
    >>> p.condition({"a": 2})
    Gaussian({'b': 11.0}, ((1.0,),))
    >>> p.precision
    ((0.5, -0.5), (-0.5, 1.0))
    """

    __slots__ = ("_covariance", "_lower", "_mean", "_variables")

    def marginal(self, *names: str) -> Gaussian:
        """The distribution of `names`, in that order: their entries of μ and their block of Σ."""
        a = self._indices(names)
        return gaussian(names, tuple(self.mean[i] for i in a), m.block(self.covariance, a, a))

    def condition(self, evidence: Mapping[str, float]) -> Gaussian:
        """The other variables, a, given the values of b.

        The mean is μa + Σab Σbb⁻¹ (b − μb), and the covariance is Σaa − Σab Σbb⁻¹ Σba.
        """
        if not isinstance(evidence, Mapping):
            raise QueryError("Evidence maps variables to numbers, such as {'x1': 0.5}.")
        if not evidence:
            return self
        seen = self.marginal(*evidence)
        if not (rest := [name for name in self.variables if name not in evidence]):
            raise QueryError("Every variable is observed, so none is left. Use density().")
        prior = self.marginal(*rest)
        cross = m.block(self.covariance, self._indices(rest), self._indices(evidence))
        gain = m.divided(cross, seen._lower)
        mean = m.plus(prior.mean, m.apply(gain, m.minus(seen._point(evidence), seen.mean)))
        explained = m.product(gain, m.transpose(cross))
        return gaussian(prior.variables, mean, m.subtracted(prior.covariance, explained))

    @property
    def precision(self) -> Matrix:
        """Λ = Σ⁻¹. An entry is zero if its two variables are independent given all the rest."""
        return m.inverse(self._lower)

    @property
    def information(self) -> Vector:
        """h = Λ μ, so that the density is proportional to exp(hᵀx − xᵀΛx / 2)."""
        return m.solve(self._lower, self.mean)

    @property
    def graph(self) -> UndirectedGraph:
        """The Gaussian MRF: an edge wherever the partial correlation is not zero, to 10⁻⁹."""
        from pgm_core.graphs.classes import UndirectedGraph

        p, names = self.precision, self.variables
        edges = [
            (names[i], names[j])
            for i, j in combinations(range(len(names)), 2)
            if abs(p[i][j]) > m.ROUNDING * sqrt(p[i][i]) * sqrt(p[j][j])
        ]
        return UndirectedGraph(edges, names)

    def log_density(self, point: Point) -> float:
        """log p(point). A point lists a value for each variable, or maps their names to them."""
        return m.log_normal(self._lower, m.minus(self._point(point), self.mean))

    def density(self, point: Point) -> float:
        """The probability density at a point, which is given as for `log_density`."""
        try:
            return exp(self.log_density(point))
        except OverflowError:
            raise QueryError("This density is too large for a float. Use log_density().") from None

    def entropy(self) -> float:
        """−E[log p], in nats."""
        return (len(self.mean) * (1 + log(tau)) + m.log_determinant(self._lower)) / 2

    def kl(self, other: Gaussian) -> float:
        """KL(self ‖ other), in nats. Variables are matched by name.

        >>> Gaussian(0, 1).kl(Gaussian(3, 1))
        4.5
        """
        require(other, Gaussian)
        if set(self.variables) != set(other.variables):
            raise QueryError(
                f"A divergence needs the same variables, not {self.variables} and "
                f"{other.variables}."
            )
        other = other if other.variables == self.variables else other.marginal(*self.variables)
        trace = sum(row[i] for i, row in enumerate(m.divided(self.covariance, other._lower)))
        gap = m.forward(other._lower, m.minus(self.mean, other.mean))
        volumes = m.log_determinant(other._lower) - m.log_determinant(self._lower)
        return max(0.0, (trace - len(gap) + m.dot(gap, gap) + volumes) / 2)

    def variance(self, name: str) -> float:
        """One variable's entry on the diagonal of Σ."""
        (i,) = self._indices([name])
        return self.covariance[i][i]

    def correlation(self, a: str, b: str, given: Names = ()) -> float:
        """The correlation of `a` and `b`; with `given`, their partial correlation."""
        held = listed_names(given)
        pair = self.marginal(a, b, *held).condition(dict.fromkeys(held, 0.0))
        return pair.covariance[0][1] / sqrt(pair.variance(a)) / sqrt(pair.variance(b))

    def sample(self, count: int, seed: int | str = 0) -> list[Vector]:
        """Independent draws μ + L z, where L Lᵀ = Σ and z is standard normal."""
        uniform = Draws(seed, "gaussian").uniform

        def standard() -> Vector:  # Box and Muller's transform.
            return tuple(sqrt(-2 * log(1 - uniform())) * cos(tau * uniform()) for _ in self.mean)

        draws = range(whole_number(count, "count"))
        return [m.plus(self.mean, m.apply(self._lower, standard())) for _ in draws]

    @classmethod
    def fit(cls, points: Points, *, ridge: float = 0) -> Gaussian:
        """Maximum likelihood: the points' mean, and their covariance with divisor N.

        `points` are rows, or named columns such as a DataFrame's. `ridge` adds to each variance.
        """
        names, columns = as_columns(points)
        return gaussian(names, *moments(columns, [1.0] * len(columns[0]), ridge))

    @classmethod
    def from_precision(cls, mean: Point, precision: MatrixLike) -> Gaussian:
        """The Gaussian with this mean and Σ = precision⁻¹."""
        variables, centre = _named(mean)
        matrix = as_symmetric(reordered(precision, variables), "The precision", len(centre))
        return gaussian(variables, centre, m.inverse(m.cholesky(matrix, "The precision")))

    def __init__(self, mean: Point, covariance: MatrixLike) -> None:
        variables, centre = _named(mean)
        matrix = as_symmetric(reordered(covariance, variables), "The covariance", len(centre))
        self._fill(variables, centre, matrix)

    @property
    def variables(self) -> tuple[str, ...]:
        """The names, in the order of the mean's entries and the covariance's rows."""
        return self._variables

    @property
    def mean(self) -> Vector:
        """The mean vector μ, in the order of `variables`."""
        return self._mean

    @property
    def covariance(self) -> Matrix:
        """Σ, as a tuple of rows."""
        return self._covariance

    @property
    def cholesky(self) -> Matrix:
        """The lower triangle L with L Lᵀ = Σ. Row i has i + 1 entries."""
        return self._lower

    def __eq__(self, other: object) -> bool:
        return self._parts() == other._parts() if isinstance(other, Gaussian) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._parts())

    def __repr__(self) -> str:
        return f"Gaussian({dict(zip(self.variables, self.mean, strict=True))}, {self.covariance})"

    def __str__(self) -> str:
        rows = [["", "mean", *self.variables]]
        for name, mean, row in zip(*self._parts(), strict=True):
            rows.append([name, *(f"{value + 0:.4g}" for value in (mean, *row))])
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return "\n".join("  ".join(map(str.rjust, row, widths)) for row in rows)

    def _parts(self) -> tuple[tuple[str, ...], Vector, Matrix]:
        return self.variables, self.mean, self.covariance

    def _fill(self, variables: tuple[str, ...], mean: Vector, covariance: Matrix) -> None:
        self._variables, self._mean, self._covariance = variables, mean, covariance
        self._lower = m.cholesky(covariance, "The covariance")

    def _indices(self, names: Iterable[str]) -> list[int]:
        listed = list(names)
        for name in listed:
            if name not in self.variables:
                raise UnknownName(name, self.variables)
        if not listed or len(set(listed)) < len(listed):
            raise QueryError(f"Name one or more variables, each once, unlike {listed}.")
        return [self.variables.index(name) for name in listed]

    def _point(self, point: Point) -> Vector:
        if isinstance(point := series_as_mapping(point), Mapping):
            if len(self._indices(point)) < len(self.variables):
                raise QueryError(f"Give a value to each of {self.variables}, or take a marginal.")
            point = [point[name] for name in self.variables]
        return as_vector(point, "A point", len(self.variables), QueryError)


def gaussian(variables: tuple[str, ...], mean: Vector, covariance: Matrix) -> Gaussian:
    """The result of a calculation, whose shapes need no checking."""
    made = Gaussian.__new__(Gaussian)
    made._fill(variables, mean, m.symmetric(covariance))
    return made


def with_mean(p: Gaussian, mean: VectorLike) -> Gaussian:
    """`p` moved to another mean. Its covariance need not be factored again."""
    moved = copy(p)
    moved._mean = as_vector(mean, "The mean", len(p.mean))
    return moved


def _named(mean: Point) -> tuple[tuple[str, ...], Vector]:
    if not isinstance(mean := series_as_mapping(mean), Mapping):
        centre = as_vector(mean, "The mean")
        return numbered(len(centre)), centre
    if not all(isinstance(name, str) for name in mean):
        raise ModelError(f"Name variables with strings, unlike {list(mean)}.")
    return tuple(mean), as_vector(list(mean.values()), "The mean")
