"""Names, numbers and positions: the fields that every format reads and writes alike."""

import re
from collections.abc import Callable, Sequence
from math import inf, isfinite, isnan

from pgm_core.errors import FormatError
from pgm_core.formats.limits import MAX_NAME

Position = tuple[float, float]

# Makes the error for a cause and a place. A place is whatever a reader can keep cheaply, such as
# a token's index; it becomes a line number only when something is wrong.
ErrorAt = Callable[[str, int], FormatError]

SAVE_AS_UTF8 = "save the file as UTF-8"
_UNDECODABLE = "\ufffd"
_CONTROL = re.compile("[\x00-\x1f\x7f\ud800-\udfff\ufffd-\uffff]")


def shown(text: str) -> str:
    """Quote a piece of a file for a message, cut to a readable length."""
    return repr(text if len(text) <= 60 else text[:57] + "...")


def read_name(name: str, at: int, error_at: ErrorAt) -> str:
    """Return the name of a variable or state, if it is one."""
    if not name:
        raise error_at("a name is empty", at)
    if len(name) > MAX_NAME:
        raise error_at(f"the name {shown(name)} passes the limit of {MAX_NAME:,} characters", at)
    if _UNDECODABLE in name:
        raise error_at(f"the name {shown(name)} has a byte that is not UTF-8; {SAVE_AS_UTF8}", at)
    if not name.isprintable() and _CONTROL.search(name):
        raise error_at(f"the name {shown(name)} holds a line break or a control character", at)
    return name


def check_writable(name: str) -> None:
    """Refuse a name that `read_name` would refuse."""
    read_name(name, 0, lambda cause, _: FormatError(f"cannot be written: {cause}"))


def composed(name: str) -> str:
    """Give one form to names that look alike: "é" may be stored as one character or as two."""
    from unicodedata import normalize

    return normalize("NFC", name[: MAX_NAME + 1])


def read_weights(words: Sequence[str], at: int, error_at: ErrorAt) -> list[float]:
    """Convert a table's entries, which must be finite and not negative."""
    try:
        values = list(map(float, words))
    except ValueError:
        pass
    else:
        # Python's float() also takes "nan", "inf" and "1_0".
        if not values or (
            min(values) >= 0
            and max(values) < inf
            and not isnan(sum(values))
            and "_" not in "".join(words)
        ):
            return values
    word = next(word for word in words if (value := _number(word)) is None or value < 0)
    hint = "; write decimals with a point and put spaces between numbers" if "," in word else ""
    raise error_at(
        f"expected a finite number that is not negative, but found {shown(word)}{hint}", at
    )


def read_numbers(words: Sequence[str]) -> list[float]:
    """The words as finite numbers, or an empty list if any is not one."""
    values = [value for word in words if (value := _number(word)) is not None]
    return values if len(values) == len(words) else []


def read_position(words: Sequence[str]) -> Position | None:
    """The words as (x, y), if they are two numbers."""
    values = read_numbers(words)
    return (values[0], values[1]) if len(values) == 2 else None


def position_property(text: str) -> Position | None:
    """Read the property `position = (x, y)`, which BIF and XMLBIF share.

    >>> position_property("position = (73, 165)"), position_property("cost = 3")
    ((73.0, 165.0), None)
    """
    words = re.findall(r'[^\s=(),"]+', text)
    return read_position(words[1:]) if words[:1] == ["position"] else None


def write_position(position: Position, separator: str) -> str:
    """Spell a position without exponents, which dagitty cannot read.

    >>> write_position((73.0, -1.25e-05), ", ")
    '73, -0.0000125'
    """
    if not all(map(isfinite, position)):
        raise FormatError(f"cannot write the position {position}")
    return separator.join(_plain(value + 0.0) for value in position)


def _plain(value: float) -> str:
    text = repr(value)
    if "e" in text:
        from decimal import Decimal

        return format(Decimal(text), "f")
    return text.removesuffix(".0")


def _number(word: str) -> float | None:
    try:
        value = float(word)
    except ValueError:
        return None
    return value if isfinite(value) and "_" not in word else None
