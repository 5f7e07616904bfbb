"""Reading the numbers that people type.

The rules are written for a decimal point. Where decimals have a comma, the two marks change places.
"""

import math
import re
from typing import NamedTuple

from site_plugins.kit.language import current
from site_plugins.kit.numbers import number, percent, separator
from site_plugins.kit.questions.answers import Unreadable
from site_plugins.kit.words import tr

_SWAPPED = str.maketrans(".,", ",.")
_NUMERAL = re.compile(r"([+-]?)([\d.,]*\d[\d.,]*)(?:(?:e|[x×*]10\^)([+-]?\d{1,3}))?")
_THOUSANDS_GAP = re.compile(r"(?<=\d)[\s'’_](?=\d{3}(?!\d))")
_GROUPED = r"[1-9]\d{0,2}(?:%s\d{3})+"


class Numeral(NamedTuple):
    """A typed number with its significant `digits`. `rounding` is half a unit of its last digit.

    A fraction is exact. Where a number ends in zeros that may only hold places, as 1500 does,
    `padding` is half a unit of the last digit before them.
    """

    value: float
    rounding: float
    digits: int
    padding: float = 0


def read_numeral(text: str, whole: bool = False) -> Numeral:
    """The number in `text`. Where a `whole` number was asked for, 19,899 can mean only one thing.

    >>> [read_numeral(text).value for text in ("1/4", "0,25", "25%", "2.5e-1")]
    [0.25, 0.25, 0.25, 0.25]
    """
    text = _THOUSANDS_GAP.sub("", _swap_marks(text).strip().lower().replace("−", "-"))
    if re.search(r"\d\s+\d", text):
        raise _unreadable(tr("That looks like two numbers."))
    text = "".join(text.split()).lstrip("=≈~")
    bare = text.removesuffix("%") if text.endswith("%") else text.removeprefix("%")
    scale = 1 if bare == text else 100
    top, slash, bottom = bare.partition("/")
    value, rounding, digits, padding = _decimal(top, whole or bool(slash))
    if slash:
        divisor = _decimal(bottom, True).value
        if not divisor:
            raise Unreadable(tr("A fraction cannot have zero below the line."))
        value, rounding, padding = value / divisor, 0, 0
    if not math.isfinite(value):
        raise Unreadable(tr("That number is too large to read."))
    if whole and re.fullmatch(r"[+-]?\d+", plain := text.replace(",", "")) and not value % 1:
        # A float would lose the last digits of a large one.
        return Numeral(int(plain) if float(plain) == value else value, rounding, digits)
    return Numeral(value / scale, rounding / scale, digits, padding / scale)


def as_thousands(text: str) -> str:
    """The other reading of a decimal mark that may mark thousands, if there is one.

    >>> as_thousands("1.500"), as_thousands("0.500")
    ('1500', '')
    """
    text = _swap_marks(text.strip())
    other = re.sub(r"(?<![\d.,])([1-9]\d{0,2})\.(\d{3})(?![\d.,])", r"\1\2", text)
    return _swap_marks(other) if other != text else ""


def _swap_marks(text: str) -> str:
    return text.translate(_SWAPPED) if current().decimal == "," else text


def _unreadable(problem: str) -> Unreadable:
    examples = f"{separator()} ".join(["12", number(0.25), "1/4"])
    how = tr("Type a number such as #1 or #2.", examples, percent(0.25, 0))
    return Unreadable(f"{problem} {how}")


def _ambiguous(*texts: str) -> Unreadable:
    question = tr(
        "Does #1 mean #2 or #3? Type it in one of those two ways.", *map(_swap_marks, texts)
    )
    return Unreadable(question)


def _decimal(text: str, whole: bool) -> Numeral:
    match = _NUMERAL.fullmatch(text)
    if not match:
        raise _unreadable(tr("That could not be read as a number."))
    sign, body, exponent = match.groups()
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", body) and not whole:
        raise _ambiguous(body, body.replace(",", ""), body.replace(",", "."))
    if re.fullmatch(r"[1-9]\d{0,2}\.000", body) and whole and not exponent:
        raise _ambiguous(body, body.replace(".", ""), body[:-4])
    if re.fullmatch(_GROUPED % "," + r"(\.\d*)?", body):
        body = body.replace(",", "")
    elif re.fullmatch(_GROUPED % r"\." + r"(,\d+)?", body) and ("," in body or body.count(".") > 1):
        body = body.replace(".", "")
    units, _, decimals = body.replace(",", ".").partition(".")
    if "." in decimals:
        raise _unreadable(tr("That could not be read as a number."))
    power, figures = int(exponent or 0), units.strip("0")
    zeros = len(units) - len(units.rstrip("0"))
    padded = zeros and len(figures) > 1 and body.isdigit()
    return Numeral(
        float(f"{sign}{units}.{decimals}e{power}"),
        float(f"0.5e{power - len(decimals)}"),
        len((units + decimals).lstrip("0")),
        float(f"0.5e{power + zeros}") if padded else 0,
    )
