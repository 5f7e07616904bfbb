"""Random orders that do not happen to show the answer."""

from collections.abc import Callable, Iterable, Sequence

Shuffle = Callable[[Iterable[int], str], Sequence[int]]

_TRIES = 20


def shuffled_unless(
    shuffle: Shuffle, count: int, shows_answer: Callable[[Sequence[int]], bool]
) -> Sequence[int]:
    """The numbers below `count`, in a random order for which `shows_answer` is false."""
    orders = (shuffle(range(count), str(attempt)) for attempt in range(_TRIES))
    return next((order for order in orders if not shows_answer(order)), range(count)[::-1])
