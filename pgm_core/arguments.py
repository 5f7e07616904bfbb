"""Checks that turn a mistake in a call into an error that explains it."""

from collections.abc import Collection, Iterable, Mapping, Sized
from math import fsum, inf, isnan, prod
from operator import index
from typing import Any, cast

from pgm_core.errors import ModelError, QueryError

Names = str | Iterable[str]
Values = Iterable[float] | Iterable[Iterable[Any]]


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


def table_values(values: Values, states: Mapping[str, Sized]) -> list[float]:
    """A flat list, nested lists or an array, as the cells of a table over these `states`."""
    if isinstance(values, str | set | frozenset | Mapping):
        raise ModelError(f"List a factor's values in order, not as a {type(values).__name__}.")
    if hasattr(values, "columns"):  # Iterating over a DataFrame would give its labels.
        raise ModelError("Give a DataFrame's numbers as frame.to_numpy(), in the states' order.")
    try:
        cells = list(map(float, _flattened(values, tuple(map(len, states.values())))))
    except ModelError:
        raise
    except (TypeError, ValueError, OverflowError) as error:
        raise ModelError(f"A factor's values must be a list of numbers: {error}.") from None
    if any(map(isnan, cells)):
        raise ModelError("A factor's values must be numbers, unlike nan.")
    return cells


def _flattened(values: Any, shape: tuple[int, ...]) -> list[Any]:
    """The cells of an array or of nested lists, whose layout must be that of the table."""
    cells = list(values.tolist() if getattr(values, "ndim", 0) else values)
    found = [len(cells)]
    while cells and (isinstance(cells[0], list | tuple) or bool(getattr(cells[0], "ndim", 0))):
        found.append(len(cells[0]))
        if any(len(row) != found[-1] for row in cells):
            raise ModelError("The rows of a factor's values must be equally long.")
        cells = [cell for row in cells for cell in row]
    # A transposed table has the right count of numbers, and would be misread in silence.
    long = [size for size in found if size != 1]
    layouts = (shape, (prod(shape[:-1]), *shape[-1:]), (prod(shape),))
    if len(found) > 1 and all(long != [size for size in own if size != 1] for own in layouts):
        raise ModelError(
            f"These values have the shape {tuple(found)}, but the variables need {shape}. "
            "The last variable runs along each row, so you may need to transpose them."
        )
    return cells
