"""The language in which figures are drawn: its words, and how it writes numbers."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple


class Language(NamedTuple):
    """A language as plain data, which the build reads from a catalogue and from Unicode's CLDR.

    `messages` holds each translation's plural forms, by its English. `plurals` has a digit for
    each count from 0 to 199, which picks the form; larger counts go by their last two digits.
    """

    code: str = "en"
    decimal: str = "."
    group: str = ","
    percent: str = "#%"
    plurals: str = ""
    messages: Mapping[str, Sequence[str]] = {}


ENGLISH = Language()
_spoken = ContextVar("language", default=ENGLISH)

# The language of the figure that is being drawn.
current = _spoken.get


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    """Write words and numbers in `language` for a while."""
    token = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(token)


def later(message: str) -> str:
    """Marks a constant or a default, which must go through `tr` when it is shown."""
    return message
