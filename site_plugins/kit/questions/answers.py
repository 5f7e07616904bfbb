"""What a reader gives, and what it earns."""

from collections.abc import Iterable
from typing import NamedTuple

from site_plugins.kit.html import Content

# Nobody can type the unit separator. `inputs.js` separates the fields with it too.
_SEPARATOR = "\x1f"


class Answer:
    """What is in a question's inputs: numbered fields, and the values that are `picked`, in order.

    >>> answer = Answer("3", "1/4", picked=["a"])
    >>> answer[1], answer[2], answer.picked
    ('1/4', '', ('a',))
    """

    __slots__ = ("picked", "typed")
    __iter__ = None  # A missing field is empty, so a loop by index would never end.

    def __init__(self, *fields: str, picked: Iterable[str] = ()) -> None:
        self.typed = _SEPARATOR.join(fields).rstrip(_SEPARATOR)
        self.picked = tuple(picked)

    @property
    def fields(self) -> tuple[str, ...]:
        """The fields, up to the last that holds anything."""
        return tuple(self.typed.split(_SEPARATOR)) if self.typed else ()

    def __getitem__(self, index: int) -> str:
        fields = self.fields
        return fields[index] if index < len(fields) else ""

    def __bool__(self) -> bool:
        return bool(self.typed or self.picked)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Answer):
            return NotImplemented
        return self.typed == other.typed and self.picked == other.picked

    def __hash__(self) -> int:
        return hash((self.typed, self.picked))

    def __repr__(self) -> str:
        return f"Answer({', '.join([*map(repr, self.fields), f'picked={self.picked!r}'])})"


class Unreadable(ValueError):
    """Raise it from `mark` for an answer that cannot be marked. The reader sees its message, and
    loses no attempt.
    """


class Verdict(NamedTuple):
    """The mark of one answer: its `score`, from 0 to 1, and `why`, which the reader is told."""

    score: float
    why: Content

    @property
    def right(self) -> bool:
        """Whether it earns the whole mark."""
        return self.score == 1


class Guessing(NamedTuple):
    """How easily a question can be guessed.

    `chance` is the probability that a random guess is wholly right. `answer` is the right answer
    as text, and `place` the position of the right option. The build compares those two between a
    practice's seeds, to find whether repeating one answer, or one position, would pay.
    """

    chance: float
    answer: str = ""
    place: str = ""
