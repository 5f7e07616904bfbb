"""Interrupts an author's code that never returns.

A signal would be simpler, but Windows has no alarm.
"""

import ctypes
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

LIMIT_SECONDS = 30

_deadlines: dict[int, float] = {}


class Overdue(BaseException):
    """Raised inside the code that is too slow. Not an `Exception`, which it might swallow."""


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Raise `Overdue` in the block if it takes longer."""
    _start_watching()
    thread = threading.get_ident()
    _deadlines[thread] = time.monotonic() + seconds
    try:
        yield
    finally:
        _deadlines.pop(thread, None)


@cache
def _start_watching() -> None:
    threading.Thread(target=_watch, daemon=True).start()


def _watch() -> None:
    # This calls no Python function, since the profiler in `stored_answers.py` would count it.
    while True:
        time.sleep(0.5)
        for thread, deadline in _deadlines.copy().items():
            if time.monotonic() > deadline:
                interrupt = ctypes.pythonapi.PyThreadState_SetAsyncExc
                interrupt(ctypes.c_ulong(thread), ctypes.py_object(Overdue))
