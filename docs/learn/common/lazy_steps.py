"""The steps of a slow algorithm, computed only as far as the reader has stepped."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import Generic, TypeVar

T = TypeVar("T")


class LazySteps(Generic[T]):
    """Keeps the steps that `start()` yields, and carries on from the last when asked for more."""

    def __init__(self, start: Callable[[], Iterable[T]]) -> None:
        self._start = start
        self._restart()

    def upto(self, last: int) -> list[T]:
        """Steps 0 to `last`, or all of them if the algorithm stops sooner."""
        try:
            self._done += islice(self._rest, max(0, last + 1 - len(self._done)))
        except BaseException:  # An interrupted generator would seem to have finished.
            self._restart()
            raise
        return self._done[: last + 1]

    def _restart(self) -> None:
        self._done: list[T] = []
        self._rest = iter(self._start())
