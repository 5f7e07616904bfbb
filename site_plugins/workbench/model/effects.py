"""The effect of one node on another, three ways."""

from functools import lru_cache
from math import prod
from typing import NamedTuple

from pgm_core import BayesianNetwork, Factor, QueryError, back_door_adjustment

from .document import Names
from .network import check_limit

_LIMIT = 200_000
_MOST_ROWS = 100
_MOST_CELLS = 5_000


class Effect(NamedTuple):
    """P(y | x), Σ P(y | x, z) P(z) and P(y | do(x)). The first two may be undefined."""

    x: str
    y: str
    seeing: float | None
    adjusted: float | None
    doing: float


@lru_cache(maxsize=4)
def effects(model: BayesianNetwork, x: str, y: str, adjusted: Names) -> tuple[Effect, ...]:
    """One for each state of `x` and of `y`."""
    states = model.states
    check_limit(len(states[x]) * len(states[y]), _MOST_ROWS, "rows")
    check_limit(prod(len(states[node]) for node in (x, y, *adjusted)), _MOST_CELLS, "cells")
    joint = model.joint([*adjusted, x, y], limit=_LIMIT)
    columns = [_adjusted(joint, x, y, given) for given in ((), adjusted)]
    found = []
    for cause in states[x]:
        for (result,), doing in model.do({x: cause}).joint(y, limit=_LIMIT).rows():
            seeing, summed = (None if it is None else it[cause, result] for it in columns)
            found.append(Effect(cause, result, seeing, summed, doing))
    return tuple(found)


def _adjusted(joint: Factor, x: str, y: str, given: Names) -> Factor | None:
    try:
        return back_door_adjustment(joint, x, y, given)
    except QueryError:  # Some state of x never occurs in some stratum.
        return None
