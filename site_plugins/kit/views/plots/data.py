"""Reading an author's lists, arrays and columns as plain numbers."""

import math
from collections.abc import Iterable
from typing import Any, TypeAlias

Point: TypeAlias = tuple[float, float]

_PLAIN = frozenset({int, float})


def as_list(values: Iterable[Any]) -> list[Any]:
    """The items of any iterable. Those of an array become Python's own numbers."""
    if type(values) is list or type(values) is tuple:
        return list(values)
    if hasattr(values, "to_numpy") and not hasattr(values, "tolist"):
        values = values.to_numpy()  # A DataFrame would otherwise give its columns' names.
    return values.tolist() if hasattr(values, "tolist") else list(values)


def is_single(value: object) -> bool:
    """Whether this is one value, and not one for each point."""
    if isinstance(value, (list, tuple)):
        return False
    if isinstance(value, (str, int, float)) or getattr(value, "shape", None) == ():
        return True
    return not isinstance(value, Iterable)


def numbers(values: Iterable[Any]) -> list[float]:
    """Python's own ints and floats, with NaN for a missing value."""
    items = as_list(values)
    return items if _PLAIN.issuperset(map(type, items)) else [_number(item) for item in items]


def coordinates(points: Iterable[Iterable[float]], mark: str) -> tuple[list[float], list[float]]:
    """The x and the y of each point."""
    items = [points] if is_single(points) else as_list(points)
    try:
        xs, ys = zip(*items, strict=True) if items else ((), ())
    except (TypeError, ValueError):
        raise TypeError(f"{mark} takes (x, y) pairs, as in {mark}(zip(xs, ys)).") from None
    return numbers(xs), numbers(ys)


def point(value: Iterable[float], what: str) -> Point:
    """One pair of numbers."""
    if type(value) is tuple and len(value) == 2 and _PLAIN.issuperset(map(type, value)):
        return value
    pair = [] if is_single(value) else numbers(value)
    if len(pair) != 2:
        raise TypeError(f"{what} is a pair of numbers, such as (1, 2), not {value!r}.")
    return pair[0], pair[1]


def each(value: Any, count: int, what: str) -> list[Any]:
    """One value for each of `count` points, given either that or one for them all."""
    items = [value] * count if is_single(value) else as_list(value)
    if len(items) != count:
        raise ValueError(f"{what} has {len(items)} values for {count} points.")
    return items


def flattened(data: Any) -> list[float]:
    """Every number in lists or arrays of any depth."""
    if is_single(data):
        return [_number(data)]
    items = as_list(data)
    if _PLAIN.issuperset(map(type, items)):
        return items
    return [value for item in items for value in flattened(item)]


def _number(value: Any) -> float:
    if value is None or type(value).__name__ == "NAType":  # The latter is pandas's.
        return math.nan
    plain = value.item() if getattr(value, "size", None) == 1 else value
    if isinstance(plain, int):
        return int(plain)
    if isinstance(plain, str) or not is_single(plain) or not hasattr(plain, "__float__"):
        raise TypeError(
            f"A plot takes numbers, not {value!r}. For categories, plot 0, 1, 2 and name them "
            'with Axis("Kind", ticks=["a", "b", "c"]).'
        )
    return float(plain)
