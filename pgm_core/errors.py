"""Everything that `pgm_core` raises on purpose. `PGMError` catches it all."""

from __future__ import annotations

from collections.abc import Iterable
from math import log10


class PGMError(Exception):
    """The base of every error in this library."""


class ModelError(PGMError, ValueError):
    """A graph, table, model or data set is malformed."""


class QueryError(PGMError, ValueError):
    """The question makes no sense as asked, such as conditioning on the variable asked for."""


class ImpossibleEvidence(PGMError):
    """The evidence has probability zero, so there is no posterior."""


class SamplingFailed(PGMError):
    """A sampler cannot give a usable estimate for this model and evidence."""


class Stopped(PGMError):
    """A `Watch` stopped `task`, which had `done` this many of its `total` steps."""

    def __init__(self, task: str, done: int, total: int | None) -> None:
        super().__init__(task, done, total)
        self.task = task
        self.done = done
        self.total = total

    def __str__(self) -> str:
        total = "" if self.total is None else f" of {self.total:,}"
        return f"Stopped during {self.task}, after {self.done:,}{total} steps."


class FormatError(PGMError, ValueError):
    """Text cannot be read: `cause` says why, and `line` says where, if that is known.

    >>> print(FormatError("a table is missing", line=12))
    line 12: a table is missing
    """

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause, line)
        self.cause = cause
        self.line = line

    def __str__(self) -> str:
        return self.cause if self.line is None else f"line {self.line}: {self.cause}"


class TooLarge(PGMError):
    """The work would need `needed` units, which is more than `limit`.

    >>> print(TooLarge(2**100, 1_000_000))
    This needs about 10^30 table cells; the limit is 1,000,000.
    """

    def __init__(
        self, needed: int, limit: int, unit: str = "table cells", remedy: str = ""
    ) -> None:
        super().__init__(needed, limit, unit, remedy)
        self.remedy = remedy
        self.needed = needed
        self.limit = limit
        self.unit = unit

    def __str__(self) -> str:
        size = f"This needs {_amount(self.needed)} {self.unit}; the limit is {_amount(self.limit)}."
        return f"{size} {self.remedy}".rstrip()


class CycleError(ModelError):
    """The arrows form a directed cycle. `cycle` lists each of its nodes once, in order.

    >>> print(CycleError(("a", "b", "c")))
    The arrows form a cycle: a → b → c → a.
    """

    def __init__(self, cycle: Iterable[str]) -> None:
        self.cycle = tuple(cycle)
        super().__init__(self.cycle)

    def __str__(self) -> str:
        return f"The arrows form a cycle: {' → '.join(self.cycle + self.cycle[:1])}."


class UnknownName(PGMError, KeyError):
    """No variable, node or state has this name. `suggestion` is the nearest that exists.

    >>> print(UnknownName("Rain", ["rain", "wet"]))
    There is no variable 'Rain'. Did you mean 'rain'?
    >>> print(UnknownName("7", ["yes", "no"], "state", owner="rain"))
    There is no state '7' of 'rain'. Choose from 'yes', 'no'.
    """

    def __init__(
        self, name: object, known: Iterable[str], kind: str = "variable", owner: str | None = None
    ) -> None:
        self.name = name
        self.known = tuple(known)
        self.kind = kind
        self.owner = owner
        super().__init__(name, self.known, kind, owner)

    @property
    def suggestion(self) -> str | None:
        """The known name that is spelt most like this one, if any is close."""
        from difflib import get_close_matches

        spellings = {name.casefold(): name for name in reversed(self.known)}
        nearest = get_close_matches(str(self.name).casefold(), spellings, n=1)
        return spellings[nearest[0]] if nearest else None

    def __str__(self) -> str:
        owner = "" if self.owner is None else f" of {self.owner!r}"
        message = f"There is no {self.kind} {self.name!r}{owner}."
        if (suggestion := self.suggestion) is not None:
            return f"{message} Did you mean {suggestion!r}?"
        if 0 < len(self.known) <= 12:
            return f"{message} Choose from {', '.join(map(repr, self.known))}."
        return message


def _amount(count: int) -> str:
    return f"{count:,}" if count < 10**15 else f"about 10^{log10(count):.0f}"
