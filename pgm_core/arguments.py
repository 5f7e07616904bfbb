"""Checks that turn a mistake in a call into an error that explains it."""

from collections.abc import Collection, Iterable, Mapping
from math import fsum, inf
from operator import index
from typing import cast

from pgm_core.errors import QueryError

Names = str | Iterable[str]


def require(value: object, kind: type) -> None:
    """Refuse an argument of the wrong kind, such as a network where its graph belongs.

    >>> require([], dict)
    Traceback (most recent call last):
    pgm_core.errors.QueryError: Expected a dict, not a list.
    """
    if not isinstance(value, kind):
        hint = " Pass its .graph." if isinstance(getattr(value, "graph", None), kind) else ""
        raise QueryError(f"Expected a {kind.__name__}, not a {type(value).__name__}.{hint}")


def whole_number(value: object, what: str, least: int = 0) -> int:
    """`value` as a plain int, if it is a whole number (NumPy's will do) of at least `least`."""
    if not hasattr(value, "__index__") or (number := index(value)) < least:
        raise QueryError(f"{what} is a whole number from {least} up, unlike {value!r}.")
    return number


def check_evidence(evidence: object) -> None:
    """Refuse a bare name, or a list of names, in the place of evidence."""
    if not isinstance(evidence, dict | Mapping):
        raise QueryError("Evidence maps variables to states, such as {'Rain': 'yes'}.")


def is_missing(value: object) -> bool:
    """Whether `value` marks a gap, as None, NaN and pandas' NA do."""
    if value is None or isinstance(value, str):
        return value is None
    try:
        return not hasattr(value, "__len__") and bool(value != value)
    except TypeError:  # NA is neither equal nor unequal to itself.
        return True


def listed_names(names: Names) -> tuple[str, ...]:
    """The names as a tuple. A bare string is one name, and so is any other single value."""
    single = isinstance(names, str) or not hasattr(names, "__iter__")
    return (cast("str", names),) if single else tuple(names)


def not_negative(value: float, what: str) -> float:
    """`value`, if it is a finite number from 0 up."""
    if not 0 <= value < inf:
        raise QueryError(f"{what} is finite and not negative, unlike {value}.")
    return value


def is_distribution(values: Collection[float]) -> bool:
    """Whether these are numbers that are not negative, and add up to 1 within 10⁻⁶."""
    try:
        return all(p >= 0 for p in values) and abs(fsum(values) - 1) <= 1e-6
    except TypeError:
        return False
