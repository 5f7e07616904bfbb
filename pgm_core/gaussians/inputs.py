"""Vectors and matrices as people give them: numbers, lists, arrays and data frames."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from math import isfinite, sqrt
from reprlib import repr as brief
from typing import Any

from pgm_core.errors import ModelError, PGMError
from pgm_core.gaussians.matrices import ROUNDING, Matrix, Vector, diagonal, symmetric

VectorLike = float | Iterable[float]
MatrixLike = float | Iterable[Iterable[float]]


def as_vector(
    values: Any, what: str, size: int | None = None, error: type[PGMError] = ModelError
) -> Vector:
    """Finite numbers, `size` of them if that is given. A bare number is a vector of one."""
    try:
        if isinstance(values, str | Mapping | set | frozenset):
            raise TypeError
        vector = tuple(map(float, rows_of(values) if is_many(values) else [values]))
    except (TypeError, ValueError):
        message = f"{what} must be a number or a list of numbers, unlike {brief(values)}."
        raise error(message) from None
    if not vector or not all(map(isfinite, vector)):
        raise error(f"{what} must hold finite numbers, unlike {brief(values)}.")
    if size not in (None, len(vector)):
        raise error(f"{what} must have length {size}, not {len(vector)}.")
    return vector


def as_matrix(values: Any, what: str, rows: int | None, columns: int) -> Matrix:
    """A list of rows. A bare number stands for that multiple of the identity."""
    if not is_many(values):
        return diagonal(columns, as_vector(values, what)[0])
    listed = list(rows_of(values))
    if not listed or not all(map(is_many, listed)):
        raise ModelError(f"{what} must be a list of rows, such as [[1, 0], [0, 1]].")
    if rows not in (None, len(listed)):
        raise ModelError(f"{what} must be {rows} × {columns}, but has {len(listed)} rows.")
    return tuple(as_vector(row, f"Each row of {what.lower()}", columns) for row in listed)


def as_symmetric(values: Any, what: str, size: int) -> Matrix:
    a = as_matrix(values, what, size, size)
    for i in range(size):
        for j in range(i):
            if abs(a[i][j] - a[j][i]) > ROUNDING * sqrt(abs(a[i][i])) * sqrt(abs(a[j][j])):
                raise ModelError(
                    f"{what} must be symmetric, but has {a[i][j]:g} in row {i + 1}, column "
                    f"{j + 1}, and {a[j][i]:g} opposite."
                )
    return symmetric(a)


def rows_of(values: Any) -> Iterable[Any]:
    """A collection's items. A DataFrame would iterate over its column names, and not its rows."""
    if hasattr(values, "mask") and hasattr(values, "filled"):
        # A masked array's gaps become None. As a plain array, it would show the numbers under them.
        values = values.tolist()
    rows: Iterable[Any] = values.__array__().tolist() if hasattr(values, "__array__") else values
    return rows


def is_many(values: object) -> bool:
    """Whether `values` is a collection, and not one number. NumPy's arrays may be either."""
    return hasattr(values, "__iter__") and not isinstance(values, str) and _rank(values) > 0


def _rank(values: object) -> int:
    return int(getattr(values, "ndim", 1))


def series_as_mapping(values: Any) -> Any:
    """A pandas Series with names for its index as a mapping, so that its order cannot mislead."""
    is_series = hasattr(values, "to_dict") and _rank(values) == 1
    is_named = is_series and all(isinstance(label, str) for label in values.index)
    return values.to_dict() if is_named else values


def reordered(matrix: Any, names: Sequence[str]) -> Any:
    """A DataFrame that has these names on both sides, with both in this order."""
    if hasattr(matrix, "columns") and set(matrix.columns) == set(matrix.index) == set(names):
        return matrix.loc[list(names), list(names)]
    return matrix
