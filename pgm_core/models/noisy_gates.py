"""Noisy-OR and noisy-MAX: tables for causes that act independently of one another.

Each cause alone would bring the effect to some degree, and so would the leak, which stands for
all other causes. The effect takes the highest of those degrees (Pearl 1988; Díez 1993).
"""

from collections.abc import Mapping, Sequence
from math import fsum, prod

from pgm_core.errors import ModelError, TooLarge, UnknownName
from pgm_core.factor import DEFAULT_LIMIT, Factor
from pgm_core.scopes import checked_states

Probabilities = Sequence[float]


def highest(one: Probabilities, other: Probabilities) -> list[float]:
    """The distribution of the higher of two independent degrees, each listed highest first.

    It subtracts nothing, so a very small probability keeps its digits.
    """
    result, one_below, other_below = [], 0.0, 0.0
    for p, q in zip(reversed(one), reversed(other), strict=True):
        result.append(p * q + p * other_below + q * one_below)
        one_below, other_below = one_below + p, other_below + q
    return result[::-1]


def noisy_max(
    effect: str,
    states: Sequence[str],
    causes: Mapping[str, Mapping[str, Probabilities]],
    leak: Probabilities | None = None,
) -> Factor:
    """The table of an effect that has degrees, given its causes.

    Args:
        effect: The child's name.
        states: Its degrees, from the highest down to "absent".
        causes: For each state of each parent, in order, the distribution that it alone would
            give the effect if there were no leak.
        leak: The effect's distribution when no cause acts. By default it is then absent.

    >>> flu = {"yes": [0.5, 0.3, 0.2], "no": [0, 0, 1]}
    >>> fever = noisy_max("Fever", ["high", "mild", "none"], {"Flu": flu}, leak=[0, 0.1, 0.9])
    >>> [round(p, 2) for p in fever]
    [0.5, 0.32, 0.18, 0.0, 0.1, 0.9]
    """
    if not isinstance(causes, Mapping) or not all(isinstance(c, Mapping) for c in causes.values()):
        raise ModelError("Map each state of each cause to a distribution: {'Flu': {'yes': [...]}}.")
    if effect in causes:
        raise ModelError(f"{effect!r} cannot be its own cause.")
    scope = checked_states({**{name: list(own) for name, own in causes.items()}, effect: states})
    if (cells := prod(map(len, scope.values()))) > DEFAULT_LIMIT:
        raise TooLarge(cells, DEFAULT_LIMIT)
    degrees = {effect: scope[effect]}
    absent = [0.0] * (len(scope[effect]) - 1) + [1.0]
    rows = [_checked(degrees, absent if leak is None else leak, "The leak")]
    for name, own in causes.items():
        alone = [_checked(degrees, row, f"The row for {name}={s}") for s, row in own.items()]
        rows = [highest(row, other) for row in rows for other in alone]
    return Factor(scope, [p for row in rows for p in row])


def noisy_or(
    effect: str,
    causes: Mapping[str, float],
    leak: float = 0.0,
    *,
    states: Sequence[str] = ("yes", "no"),
    present: str | None = None,
) -> Factor:
    """The table with P(no effect) = (1 - leak) ∏ (1 - p), over the causes that are present.

    Args:
        effect: The child's name.
        causes: For each parent, the chance p that it alone brings the effect about.
        leak: The chance of the effect when no cause is present.
        states: The two states of the effect, and of each cause.
        present: Which of them means "present"; by default, the first.

    >>> wet = noisy_or("Wet", {"Rain": 0.9, "Hose": 0.6}, leak=0.1)
    >>> round(wet["yes", "yes", "no"], 3)
    0.036
    """
    pair = checked_states({effect: states})[effect]
    if len(pair) != 2:
        raise ModelError(f"A noisy-OR has two states, not {len(pair)}. For more, use noisy_max.")
    if present is not None and present not in pair:
        raise UnknownName(present, pair, "state", effect)
    if not isinstance(causes, Mapping):
        raise ModelError("Map each cause to its chance of the effect, as in {'Rain': 0.9}.")
    for name, p in [*causes.items(), ("leak", leak)]:
        if not hasattr(p, "__float__") or not 0 <= p <= 1:
            raise ModelError(f"The chance for {name!r} must be from 0 to 1, unlike {p!r}.")
    on = pair[0] if present is None else present
    rows = {
        name: {state: (p, 1 - p) if state == on else (0, 1) for state in pair}
        for name, p in causes.items()
    }
    table = noisy_max(effect, pair, rows, (leak, 1 - leak))
    if on == pair[0]:
        return table
    return Factor(table.states, [table.values[index ^ 1] for index in range(len(table))])


def _checked(degrees: Mapping[str, Sequence[str]], row: Probabilities, what: str) -> list[float]:
    try:
        values = Factor(degrees, row).values
    except ModelError as error:
        raise ModelError(f"{what} is not a distribution. {error}") from None
    if abs((total := fsum(values)) - 1) > 1e-9:
        raise ModelError(f"{what} sums to {total:.12g}, not 1.")
    return [p / total for p in values]
