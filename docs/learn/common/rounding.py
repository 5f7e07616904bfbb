"""Numbers as the reader sees them. A verdict drawn from these cannot contradict its figures."""

from math import isfinite

from site_plugins.kit import fixed
from site_plugins.kit.language import ENGLISH, speaking


def as_shown(value: float, decimals: int = 3) -> float:
    """The number that `fixed` writes."""
    if not isfinite(value):
        return value
    with speaking(ENGLISH):  # A copy of a lesson may be in a language with decimal commas.
        return float(fixed(value, decimals).replace("−", "-").replace(",", ""))


def decimals_to_tell_apart(a: float, b: float, fewest: int = 3) -> int:
    """How many decimals it takes to show which of two numbers is the larger."""
    return next((n for n in range(fewest, 12) if fixed(a, n) != fixed(b, n)), fewest)
