"""A formula as a tree, and its value. It is evaluated in floats, so a huge power is quick."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Mapping
from typing import NamedTuple


class Expression(NamedTuple):
    """A `kind` that is "number" or "name", with its `text`, or an operation on `operands`."""

    kind: str
    operands: tuple[Expression, ...] = ()
    text: str = ""


def _binomial(n: float, k: float) -> float:
    if not 0 <= k <= n:
        raise ValueError  # As it is when written with factorials.
    return math.exp(math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1))


CONSTANTS = {"π": math.pi, "e": math.e}
FUNCTIONS: dict[str, Callable[..., float]] = {
    "exp": math.exp,
    "ln": math.log,
    "log": math.log,
    "log2": math.log2,
    "log10": math.log10,
    "sqrt": math.sqrt,
    "abs": abs,
    "sin": math.sin,
    "cos": math.cos,
    "tan": math.tan,
    "arcsin": math.asin,
    "arccos": math.acos,
    "arctan": math.atan,
    "sinh": math.sinh,
    "cosh": math.cosh,
    "tanh": math.tanh,
    "Γ": math.gamma,
    "binom": _binomial,
    "min": min,
    "max": max,
}
OF_TWO_ARGUMENTS = frozenset({"binom", "min", "max"})
_OPERATIONS: dict[str, Callable[..., float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": math.pow,
    "!": lambda n: math.gamma(n + 1),
    "negative": operator.neg,
    "brackets": operator.pos,
    **FUNCTIONS,
}


def value_of(expression: Expression, point: Mapping[str, float]) -> float:
    """Its value, which is NaN where it is undefined. One too large raises `OverflowError`."""
    kind, operands, text = expression
    if kind == "name":
        return float(point[text]) if text in point else CONSTANTS[text]
    values = [value_of(operand, point) for operand in operands]
    if any(map(math.isnan, values)):
        return math.nan
    try:
        value = float(text) if kind == "number" else _OPERATIONS[kind](*values)
    except (ValueError, ZeroDivisionError):
        return math.nan
    if math.isinf(value):
        raise OverflowError
    return value


def leaves(expression: Expression) -> set[str]:
    """The names and the numbers in it."""
    _, operands, text = expression
    return set().union(*map(leaves, operands)) if operands else {text}
