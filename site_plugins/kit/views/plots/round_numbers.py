"""Round numbers for an axis's ticks, and their labels."""

import math
from collections.abc import Sequence

from site_plugins.kit.numbers import number, power_of_ten

# The nudge keeps last-bit differences between machines from changing a tick or an end.
NUDGE = 1e-9


def round_step(rough: float, leads: Sequence[float] = (1, 2, 5, 10)) -> float:
    """The least round number that is no smaller than `rough`.

    >>> round_step(0.3), round_step(20)
    (0.5, 20.0)
    """
    unit = 10.0 ** math.floor(math.log10(rough) + NUDGE)
    return next(unit * lead for lead in leads if unit * lead >= rough * (1 - NUDGE))


def multiples(low: float, high: float, step: float) -> list[float]:
    """The multiples of `step` from `low` to `high`."""
    first, last = math.ceil(low / step - NUDGE), math.floor(high / step + NUDGE)
    return [i * step for i in range(first, last + 1)]


def even_ticks(low: float, high: float, step: float) -> dict[float, str]:
    """Labels that are short, but have the digits that tell each from its neighbours."""
    ticks = multiples(low, high, step)
    if len(ticks) < 2:
        ticks = multiples(low, high, round_step(step / 2.5))
    if len(ticks) < 2:
        ticks = [low, high]
    largest = max(abs(low), abs(high))
    for size, letter in ((1e9, "G"), (1e6, "M"), (1e3, "k")):
        if max(size, 1e4) <= largest < 1e12 and step >= size / 10:
            return {tick: number(tick / size, 12) + letter * bool(tick) for tick in ticks}
    return {tick: number(tick, 12) for tick in ticks}


def log_ticks(low: float, high: float, steps: float) -> dict[float, str]:
    """Labels by their logarithms, between two logarithms, at most about `steps` steps apart."""
    if high - low <= steps / 3 + NUDGE and -300 < low < high < 300:
        decades = range(math.floor(low), math.ceil(high) + 1)
        ticks = {e + math.log10(m): number(m * 10.0**e) for e in decades for m in (1, 2, 5)}
        if sum(low - NUDGE <= at <= high + NUDGE for at in ticks) >= 3:
            return ticks
    powers = multiples(low, high, max(round_step((high - low) / steps), 1))
    if len(powers) < 2 and -300 < low < high < 300 and high - low < 2:
        even = even_ticks(10**low, 10**high, round_step((10**high - 10**low) / steps))
        return {math.log10(value): label for value, label in even.items() if value > 0}
    plain = all(-3 <= power <= 4 for power in powers)
    return {e: number(10.0**e) if plain else power_of_ten(round(e)) for e in powers}
