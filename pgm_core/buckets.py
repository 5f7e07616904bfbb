"""The factors of an elimination, filed so that each step finds its own at once (Dechter 1999)."""

from collections.abc import Iterable
from itertools import count

from pgm_core.factor import Factor


class Buckets:
    """Each factor waits under whichever of its variables comes first in `order`.

    >>> buckets = Buckets([Factor({"A": ["0"], "B": ["0"]}, [2]), Factor({}, [3])], order="BA")
    >>> [factor.variables for factor in buckets.take("B")], buckets.take("A"), buckets.remaining
    ([('A', 'B')], (), (Factor({}, [3.0]),))
    """

    __slots__ = ("_factors", "_numbers", "_turn", "_waiting")

    def __init__(self, factors: Iterable[Factor], order: Iterable[str]) -> None:
        self._turn = {name: place for place, name in enumerate(order)}
        self._waiting: list[list[int]] = [[] for _ in self._turn]
        self._factors: dict[int, Factor] = {}
        self._numbers = count()
        for factor in factors:
            self.put(factor)

    @property
    def remaining(self) -> tuple[Factor, ...]:
        """The factors that have not been taken, oldest first."""
        return tuple(self._factors.values())

    def put(self, factor: Factor) -> None:
        """Add a factor."""
        number = next(self._numbers)
        self._factors[number] = factor
        if turns := [self._turn[name] for name in factor.variables if name in self._turn]:
            self._waiting[min(turns)].append(number)

    def take(self, variable: str) -> tuple[Factor, ...]:
        """Remove the factors that mention `variable`. Those before it in the order have gone."""
        return tuple(map(self._factors.pop, self._waiting[self._turn[variable]]))
