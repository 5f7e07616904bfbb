"""How many independent samples a Markov chain's run is worth: N / (1 + 2 Σₖ ρₖ).

Geyer (1992), "Practical Markov chain Monte Carlo".
"""

from __future__ import annotations

from cmath import rect
from collections.abc import Iterable, Iterator, Sequence
from math import fsum, isfinite, tau
from operator import add, mul, sub

from pgm_core.errors import QueryError
from pgm_core.progress import counted

# Finding this many lags one by one takes about as long as finding them all by Fourier transform.
_FEW_LAGS = 400


def effective_sample_size(values: Iterable[float]) -> float:
    """What these successive values are worth for estimating their mean: from 1 to their number.

    ρₖ is the correlation between values k steps apart. Far apart it is mostly noise, so the sum
    stops at the first pair of lags whose total is not positive. One run cannot show a mode that
    it never found, so compare several too.

    >>> round(effective_sample_size([0] * 50 + [1] * 50))
    3
    """
    numbers = [float(value) for value in values]
    if not numbers or not all(map(isfinite, numbers)):
        raise QueryError("An effective sample size needs at least one value, and all finite.")
    if min(numbers) == max(numbers):
        return 1.0
    count, mean = len(numbers), fsum(numbers) / len(numbers)
    scale = max(numbers) - min(numbers)  # So that no square leaves the range of a float.
    rho = _correlations([(number - mean) / scale for number in numbers])
    time = -1.0  # The first pair counts ρ₀ = 1 twice.
    for _ in counted(range(0, count, 2), "autocorrelations"):
        if (pair := next(rho) + next(rho)) <= 0:
            break
        time += 2 * pair
    return count / min(max(time, 1), count)


def _correlations(centred: list[float]) -> Iterator[float]:
    """ρ₀, ρ₁, and so on. Only a chain that mixes slowly needs more than the first few."""
    squares = fsum(map(mul, centred, centred))
    for lag in range(_FEW_LAGS):
        yield fsum(map(mul, centred, centred[lag:])) / squares
    # They are also the transform of the power spectrum. Zeros keep the lags from wrapping round.
    size = 1 << (2 * len(centred) - 1).bit_length()
    roots = [rect(1, -tau * k / size) for k in range(size // 2)]
    power = [abs(z) ** 2 for z in _fourier(centred + [0.0] * (size - len(centred)), roots)]
    yield from (z.real / size / squares for z in _fourier(power, roots)[_FEW_LAGS:])


def _fourier(values: Sequence[complex], roots: list[complex]) -> list[complex]:
    """The fast Fourier transform of 2ⁿ values, given the first half of the 2ⁿth roots of 1."""
    if len(values) == 2:
        return [values[0] + values[1], values[0] - values[1]]
    even, odd = _fourier(values[::2], roots[::2]), _fourier(values[1::2], roots[::2])
    turned = list(map(mul, roots, odd))
    return [*map(add, even, turned), *map(sub, even, turned)]
