"""What a reader gives, and what it earns."""

from collections.abc import Iterable
from typing import NamedTuple

from site_plugins.kit.html import Content

# Nobody can type the unit separator. `inputs.js` parts the fields with it too.
_BETWEEN = "\x1f"


class Answer:
    """What is in a question's inputs: numbered fields, and the values that are `picked`, in order.

    >>> answer = Answer("3", "1/4", picked=["a"])
    >>> answer[1], answer[2], answer.picked
    ('1/4', '', ('a',))
    """

    __slots__ = ("picked", "typed")
    __iter__ = None  # Its fields never run out, so a loop over them would not end.

    def __init__(self, *fields: str, picked: Iterable[str] = ()) -> None:
        self.typed = _BETWEEN.join(fields).rstrip(_BETWEEN)
        self.picked = tuple(picked)

    @property
    def fields(self) -> tuple[str, ...]:
        """The fields, up to the last that holds anything."""
        return tuple(self.typed.split(_BETWEEN)) if self.typed else ()

    def __getitem__(self, index: int) -> str:
        fields = self.fields
        return fields[index] if index < len(fields) else ""

    def __bool__(self) -> bool:
        return bool(self.typed or self.picked)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Answer) and repr(self) == repr(other)

    def __hash__(self) -> int:
        return hash(repr(self))

    def __repr__(self) -> str:
        return f"Answer({', '.join([*map(repr, self.fields), f'picked={self.picked!r}'])})"


class Unreadable(ValueError):
    """Raise it from `mark` for an answer that cannot be marked. The reader sees its message, and
    loses no attempt.
    """


class Verdict(NamedTuple):
    """The mark of one answer, from 0 to 1, and what to tell the reader about it."""

    score: float
    why: Content

    @property
    def right(self) -> bool:
        """Whether it earns the whole mark."""
        return self.score == 1


class Guessing(NamedTuple):
    """How a question can be answered with no thought.

    `chance` is that of a random guess being wholly right. A reader could also give the same
    `answer` every time, or pick whatever is in the same `place`.
    """

    chance: float
    answer: str = ""
    place: str = ""
