"""Seeded randomness that is the same on every Python, in the browser too.

Of the standard generator's methods, only `random()` is promised never to change, so every
draw here is made from it.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import accumulate
from random import Random
from typing import TypeVar

from pgm_core.errors import QueryError

T = TypeVar("T")


class Draws:
    """A stream of random draws. `uniform()` gives the next number in [0, 1).

    Different `labels` give unrelated streams from one seed.

    >>> draws = Draws(1)
    >>> draws.below(10), draws.choice("abc"), draws.shuffled("abc")
    (1, 'c', ('b', 'c', 'a'))
    """

    __slots__ = ("uniform",)

    def __init__(self, seed: int | str = 0, *labels: str) -> None:
        # Any other seed goes through hash(), which differs between 32 and 64 bits.
        if not isinstance(seed, int | str):
            if not hasattr(seed, "__index__"):
                raise QueryError(f"A seed is a whole number or a string, not {seed!r}.")
            seed = int(seed)  # One of NumPy's integers.
        self.uniform = Random("/".join([str(seed), *labels]) if labels else seed).random

    def below(self, count: int) -> int:
        """One of 0, 1, ..., count − 1."""
        return int(self.uniform() * count)

    def choice(self, options: Sequence[T]) -> T:
        """One of `options`, each as likely as any other."""
        return options[self.below(len(options))]

    def shuffled(self, items: Iterable[T]) -> tuple[T, ...]:
        """The items in a random order."""
        return tuple(sorted(items, key=lambda _: self.uniform()))


def thresholds(weights: Iterable[float]) -> list[float]:
    """Cut [0, 1) into one interval for each weight. A uniform draw then picks by `bisect`.

    Dividing by the last running total makes it exactly 1, so a weight of zero is never picked.

    >>> from bisect import bisect
    >>> cuts = thresholds([1, 3, 0])
    >>> cuts, bisect(cuts, 0.2), bisect(cuts, 0.999)
    ([0.25, 1.0, 1.0], 0, 1)
    """
    totals = list(accumulate(weights))
    return [total / totals[-1] for total in totals]
