"""Compares what two functions return. `docs/manual/code-questions.md` gives the rules."""

import cmath
from collections.abc import Iterable, Mapping, Sequence, Set
from typing import Any

from pgm_core import Factor
from site_plugins.kit.questions.code.formatting import stable_repr


def difference(got: Any, expected: Any, tolerance: float) -> str | None:
    """The subscripts of the first part that differs: `""` for the whole, and None for no part.

    >>> difference({"a": (1, 2.0000001)}, {"a": [1, 2.0]}, 1e-6), difference([[1, 5]], [[1, 2]], 0)
    (None, '[0][1]')
    """
    got, expected = _plain(got), _plain(expected)
    pairs: Iterable[tuple[object, object, object]]
    if isinstance(expected, Factor):
        is_alike = isinstance(got, Factor) and _states(got) == _states(expected)
        rows = map(expected.assignment, range(len(expected)))
        pairs = ((row, got[row], expected[row]) for row in rows)
    elif isinstance(expected, Mapping):
        is_alike = isinstance(got, Mapping) and set(got) == set(expected)
        pairs = ((key, got[key], value) for key, value in expected.items())
    elif _is_list(expected):
        is_alike = _is_list(got) and len(got) == len(expected)
        pairs = ((index, got[index], value) for index, value in enumerate(expected))
    else:
        return None if _is_same(got, expected, tolerance) else ""
    if not is_alike:
        return ""
    for key, ours, theirs in pairs:
        if (inner := difference(ours, theirs, tolerance)) is not None:
            return f"[{stable_repr(key)}]{inner}"
    return None


def _is_same(got: Any, expected: Any, tolerance: float) -> bool:
    if isinstance(expected, Set):
        is_collection = isinstance(got, Set) or _is_list(got)
        members = [*got] if is_collection and len(got) == len(expected) else None
        return members is not None and all(member in members for member in expected)
    if isinstance(got, bool) != isinstance(expected, bool):
        return False
    if isinstance(expected, int) and isinstance(got, int):
        return got == expected
    if _is_number(expected) and _is_number(got):
        try:
            if cmath.isnan(expected):
                return cmath.isnan(got)
            # Rounding leaves something where exact arithmetic would leave nothing.
            return cmath.isclose(got, expected, rel_tol=tolerance, abs_tol=tolerance * 1e-6)
        except OverflowError:  # An integer beyond any float.
            return False
    return bool(got == expected)


def _plain(value: Any) -> Any:
    """NumPy's arrays and numbers as Python's."""
    return value.tolist() if hasattr(value, "tolist") and not isinstance(value, type) else value


def _is_list(value: object) -> bool:
    return isinstance(value, Sequence) and not isinstance(value, str | bytes)


def _is_number(value: object) -> bool:
    return hasattr(type(value), "__float__") or isinstance(value, complex)


def _states(factor: Factor) -> dict[str, set[str]]:
    return {name: set(states) for name, states in factor.states.items()}
