"""Models of which only the shape matters."""

from collections.abc import Mapping, Sequence
from math import prod
from typing import Any

from pgm_core import Factor, FactorGraph


def model_of(scopes: Sequence[Sequence[str]], sizes: Mapping[str, int]) -> FactorGraph:
    """A model with factors of these shapes, whose numbers do not matter."""
    states = {name: [str(state) for state in range(size)] for name, size in sizes.items()}
    return FactorGraph(
        [
            Factor({v: states[v] for v in scope}, [1] * prod(sizes[v] for v in scope))
            for scope in scopes
        ],
        states,
    )


def two_rows(model: FactorGraph) -> dict[str, Any]:
    """How to draw the squares in a row above the circles."""
    at = {
        name: (place - (len(names) - 1) / 2, 1.6 * level)
        for level, names in enumerate((tuple(model.named_factors), model.variables))
        for place, name in enumerate(names)
    }
    return {"at": at, "spacing": 66, "squares": model.named_factors}
