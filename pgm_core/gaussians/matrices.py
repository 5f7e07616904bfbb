"""Linear algebra on tuples, for matrices of a few rows. It spares a lesson the wait for NumPy.

No covariance is inverted to be multiplied by: `solve` works from its Cholesky factor.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache
from math import isfinite, log, sqrt, tau
from operator import add, mul, sub

from pgm_core.errors import ModelError

Vector = tuple[float, ...]
Matrix = tuple[Vector, ...]

# A variable is fixed by the others if they leave less than this share of its variance.
SINGULAR = 1e-13
# How far from symmetric, or from semidefinite, rounding may have left a matrix of correlations.
ROUNDING = 1e-9


def dot(a: Iterable[float], b: Iterable[float]) -> float:
    total: float = sum(map(mul, a, b))
    return total


def plus(a: Vector, b: Vector) -> Vector:
    return tuple(map(add, a, b))


def minus(a: Vector, b: Vector) -> Vector:
    return tuple(map(sub, a, b))


def apply(a: Matrix, x: Vector) -> Vector:
    """A x."""
    return tuple([sum(map(mul, row, x)) for row in a])


def transpose(a: Matrix) -> Matrix:
    return tuple(zip(*a, strict=True))


def product(a: Matrix, b: Matrix) -> Matrix:
    """A B."""
    columns = transpose(b)
    return tuple([apply(columns, row) for row in a])


def added(a: Matrix, b: Matrix) -> Matrix:
    return tuple(map(plus, a, b))


def subtracted(a: Matrix, b: Matrix) -> Matrix:
    return tuple(map(minus, a, b))


def sandwich(a: Matrix, middle: Matrix) -> Matrix:
    """A M Aᵀ: the covariance of A x, if M is that of x."""
    return tuple([apply(a, apply(middle, row)) for row in a])


def symmetric(a: Matrix) -> Matrix:
    """The lower triangle and its mirror image, so that rounding cannot pull them apart."""
    columns = transpose(a)
    return tuple([row[:i] + columns[i][i:] for i, row in enumerate(a)])


@cache
def identity(size: int) -> Matrix:
    return diagonal(size, 1.0)


def diagonal(size: int, value: float) -> Matrix:
    return tuple(tuple(value if i == j else 0.0 for j in range(size)) for i in range(size))


def block(a: Matrix, rows: Sequence[int], columns: Sequence[int]) -> Matrix:
    return tuple([tuple([a[i][j] for j in columns]) for i in rows])


def cholesky(a: Matrix, what: str) -> Matrix:
    """The lower triangle L with L Lᵀ = A. Row i has i + 1 entries.

    >>> cholesky(((4, 2), (2, 10)), "A")
    ((2.0,), (1.0, 3.0))
    """
    lower: list[Vector] = []
    for i, row in enumerate(a):
        start = forward(lower, row)
        left = row[i] - dot(start, start)
        if not isfinite(left):
            raise ModelError(f"{what} has grown too large for a float, in row {i + 1}.")
        if left < -ROUNDING * abs(row[i]):
            raise ModelError(
                f"{what} is not positive definite: by row {i + 1}, some combination of the "
                "variables has a negative variance. Is a correlation beyond ±1?"
            )
        if left <= SINGULAR * row[i]:
            raise ModelError(
                f"{what} is singular: the variable of row {i + 1} is constant, or is fixed by "
                "those before it. Leave it out, or give it a little variance of its own."
            )
        lower.append((*start, sqrt(left)))
    return tuple(lower)


def forward(lower: Sequence[Vector], b: Iterable[float]) -> list[float]:
    """L⁻¹ b, from the top row down."""
    x: list[float] = []
    for row, value in zip(lower, b, strict=False):
        x.append((value - dot(row, x)) / row[-1])
    return x


def solve(lower: Matrix, b: Vector) -> Vector:
    """A⁻¹ b, where `lower` is the Cholesky factor of A."""
    x = forward(lower, b)
    for i in reversed(range(len(x))):
        x[i] /= lower[i][i]
        for j in range(i):
            x[j] -= lower[i][j] * x[i]
    return tuple(x)


def divided(b: Matrix, lower: Matrix) -> Matrix:
    """B A⁻¹, where `lower` is the Cholesky factor of A."""
    return tuple([solve(lower, row) for row in b])


def inverse(lower: Matrix) -> Matrix:
    """A⁻¹, where `lower` is the Cholesky factor of A."""
    return symmetric(divided(identity(len(lower)), lower))


def log_determinant(lower: Matrix) -> float:
    """log |A|, where `lower` is the Cholesky factor of A."""
    return 2 * sum([log(row[-1]) for row in lower])


def log_normal(lower: Matrix, offset: Iterable[float]) -> float:
    """log N(offset; 0, A), where `lower` is the Cholesky factor of A."""
    z = forward(lower, offset)
    return -(dot(z, z) + len(z) * log(tau) + log_determinant(lower)) / 2


def noise_root(a: Matrix, what: str) -> Matrix:
    """An approximate Cholesky factor of a covariance that may be singular, such as Q."""
    eased = [list(row) for row in a]
    for i, row in enumerate(eased):
        row[i] = row[i] * (1 + ROUNDING) if any(row) else 1.0
    try:
        lower = cholesky(tuple(map(tuple, eased)), what)
    except ModelError:
        raise ModelError(f"{what} is no covariance: it implies a negative variance.") from None
    return tuple(root if any(row) else () for root, row in zip(lower, a, strict=True))
