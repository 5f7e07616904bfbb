"""A table as a noisy-OR. Its few numbers are read from the table, so nothing else is stored."""

from collections.abc import Sequence
from itertools import product
from math import isclose

import pgm_core
from pgm_core import Factor

_ABSENT = {"0", "absent", "f", "false", "n", "neg", "negative", "no", "none", "off"}


def applies_to(table: Factor) -> bool:
    """Whether a table has several parents, and each of its nodes has two states."""
    return len(table.variables) > 2 and all(len(own) == 2 for own in table.states.values())


def present(states: Sequence[str]) -> str:
    """The state in which a cause acts: the first, unless that is a word for its absence.

    >>> present(["yes", "no"]), present(["False", "True"]), present(["-r", "+r"])
    ('yes', 'True', '+r')
    """
    return states[states[0].casefold() in _ABSENT or states[0].startswith(("-", "−", "¬"))]


def chances(table: Factor) -> list[float]:
    """Each cause's chance and then the leak, from the rows in which at most one cause acts."""
    *causes, effect = table.variables
    if min(table.values) == max(table.values):  # A new, uniform table would read as a leak of 0.5.
        return [0.0] * len(table.variables)

    def chance(*acting: str) -> float:
        row = [
            next(state for state in own if (state == present(own)) == (node in (*acting, effect)))
            for node, own in table.states.items()
        ]
        return table[tuple(row)]

    leak = chance()
    own = [max(chance(cause) - leak, 0) / (1 - leak) if leak < 1 else 0 for cause in causes]
    return [float(f"{min(value, 1):.10g}") for value in (*own, leak)]


def filled(table: Factor, numbers: Sequence[float]) -> Factor:
    """The noisy-OR over the nodes of `table` whose `chances` are these numbers."""
    *causes, effect = table.variables
    plain = pgm_core.noisy_or(effect, dict(zip(causes, numbers[:-1], strict=True)), numbers[-1])
    axes = [["yes" if s == present(own) else "no" for s in own] for own in table.states.values()]
    return Factor(table.states, [float(f"{plain[row]:.15g}") for row in product(*axes)])


def is_noisy_or(table: Factor) -> bool:
    """Whether a table is a noisy-OR already."""
    pairs = zip(table.values, filled(table, chances(table)).values, strict=True)
    return all(isclose(own, other, abs_tol=1e-9) for own, other in pairs)
