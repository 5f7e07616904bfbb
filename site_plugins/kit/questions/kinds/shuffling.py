"""Random orders that do not happen to show the answer."""

from collections.abc import Callable, Iterable, Sequence

Shuffle = Callable[[Iterable[int], str], Sequence[int]]

_TRIES = 20


def mixed(shuffle: Shuffle, count: int, tells: Callable[[Sequence[int]], bool]) -> Sequence[int]:
    """The numbers below `count`, in any order but one that `tells`. The rest are equally likely."""
    orders = (shuffle(range(count), str(attempt)) for attempt in range(_TRIES))
    return next((order for order in orders if not tells(order)), range(count)[::-1])
