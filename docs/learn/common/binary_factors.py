"""Factors over binary variables, small enough to work with by hand."""

from collections.abc import Iterable, Sequence

from pgm_core import Draws, Factor
from site_plugins.kit import Tone, View, factor_table, rich, row

from .binary_cpts import BITS


def binary(scope: str, values: Sequence[float]) -> Factor:
    """A factor in which A has the states a0 and a1, and so on."""
    return Factor({name: (f"{name.lower()}0", f"{name.lower()}1") for name in scope}, values)


def all_ones(scope: Iterable[str]) -> Factor:
    """A factor that favours no state, on variables that are 0 or 1."""
    states = dict.fromkeys(scope, BITS)
    return Factor(states, [1] * 2 ** len(states))


def random_factor(draws: Draws, scope: str, most: int = 9) -> Factor:
    return binary(scope, [1 + draws.below(most) for _ in range(2 ** len(scope))])


def side_by_side(factors: Sequence[Factor], lit: Sequence[Sequence[int]] = ((), ())) -> View:
    tone: Tone = "green"
    return row(
        *(
            factor_table(factor, rich(r"$\phi_{#1}$", i + 1), tones=dict.fromkeys(lit[i], tone))
            for i, factor in enumerate(factors)
        )
    )
