"""Climbing a concave log-likelihood by L-BFGS, which needs no learning rate.

It is gradient ascent, with each gradient corrected for the curvature that the last few steps met.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from math import isfinite, sqrt
from operator import mul
from typing import Any, Generic, NamedTuple, TypeVar

from pgm_core.arguments import not_negative, whole_number
from pgm_core.errors import ModelError, QueryError
from pgm_core.progress import counted

M = TypeVar("M")
Vector = Sequence[float]

_MEMORY = 10
_HALVINGS = 50


class TrainingStep(NamedTuple, Generic[M]):
    """The `model` after `iteration` steps, and the data's log-likelihood in it.

    `objective`, which never falls, is that less the penalty. `gap` is the objective's steepest
    slope, divided by the number of examples. It has `converged` if that is within the tolerance.
    """

    iteration: int
    model: M
    log_likelihood: float
    objective: float
    gap: float
    converged: bool


def training_steps(
    theta: Vector,
    build: Callable[[Vector], M],
    assess: Callable[[M], tuple[float, Vector]],
    count: int,
    l2: float,
    tolerance: float,
    max_iterations: int,
) -> Iterator[TrainingStep[M]]:
    """Train from `theta`. `assess` gives a model's log-likelihood and its gradient."""
    if not count:
        raise QueryError("There are no examples to learn from.")
    not_negative(l2, "The penalty l2")

    def visit(at: Vector, iteration: int) -> tuple[TrainingStep[M], Vector]:
        model = build(at)
        log_likelihood, slopes = assess(model)
        slopes, objective = _plus(slopes, -l2, at), log_likelihood - l2 * _dot(at, at) / 2
        gap = max(map(abs, slopes), default=0.0) / count
        step = TrainingStep(iteration, model, log_likelihood, objective, gap, gap <= tolerance)
        return step, slopes

    steps = whole_number(max_iterations, "max_iterations")
    history: deque[tuple[Vector, Vector]] = deque(maxlen=_MEMORY)
    now, slopes = visit(theta, 0)
    yield now
    for iteration in counted(range(1, steps + 1), "training", steps):
        if now.converged or not now.gap:
            return
        direction = _direction(slopes, history)
        for halvings in range(_HALVINGS):
            move = [part / 2**halvings for part in direction]
            then, new = visit(ahead := _plus(theta, 1, move), iteration)
            if then.objective > now.objective + 1e-4 * _dot(slopes, move):
                break
        else:
            return  # What is left to gain is lost in rounding.
        if _dot(move, change := _plus(slopes, -1, new)) > 0:
            history.append((move, change))
        theta, now, slopes = ahead, then, new
        yield now


def finite(value: Any, what: str) -> float:
    """`value` as a float, if it is a finite number."""
    if not hasattr(value, "__float__") or not isfinite(value):
        raise ModelError(f"{what} is a finite number, unlike {value!r}.")
    return float(value)


def _direction(slopes: Vector, history: Sequence[tuple[Vector, Vector]]) -> Vector:
    """The two-loop recursion: the gradient, times an estimate of the inverse curvature."""
    if not history:
        length = sqrt(_dot(slopes, slopes))
        return [slope / length for slope in slopes]
    shares = []
    for move, change in reversed(history):
        shares.append(_dot(move, slopes) / _dot(move, change))
        slopes = _plus(slopes, -shares[-1], change)
    move, change = history[-1]
    scale = _dot(move, change) / _dot(change, change)
    slopes = [scale * slope for slope in slopes]
    for move, change in history:
        slopes = _plus(slopes, shares.pop() - _dot(change, slopes) / _dot(move, change), move)
    return slopes


def _dot(a: Vector, b: Vector) -> float:
    return float(sum(map(mul, a, b)))


def _plus(a: Vector, times: float, b: Vector) -> Vector:
    return [x + times * y for x, y in zip(a, b, strict=True)]
