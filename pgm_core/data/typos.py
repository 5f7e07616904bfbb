"""Values in a file that would become states, but are more likely typing mistakes."""

from __future__ import annotations

import re
from collections.abc import Sequence
from unicodedata import normalize

from pgm_core.data.columns import Column, number
from pgm_core.errors import FormatError

_GROUPED = re.compile(r"-?[1-9]\d{0,2}([,.\s]\d{3})+")
_OPEN_RANGE = re.compile(r"[<>≤≥]=?\s*[\d.]+|[\d.]+\+")
_TOTAL = re.compile(r"((grand |sub)?totals?|sum):?", re.IGNORECASE)


def check_states(name: str, states: Sequence[str], column: Column) -> None:
    """Refuse a column whose states were found in a file, if they are in doubt."""
    for check in (_two_spellings, _total_row, _thousands, _stray_text):
        if doubt := check(states, column):
            raise FormatError(
                f"the column {name!r} has {doubt}. If it is right as it is, list its states in "
                "states=; to leave it out, give columns="
            )


def _two_spellings(states: Sequence[str], column: Column) -> str | None:
    """'Yes' and 'yes' are one state, but 'Aa' and 'aa' are two genotypes."""
    first: dict[object, str] = {}
    for state in states:
        plain = normalize("NFKC", state)
        # A float would round a long serial number.
        value = None if len(plain) > 15 else number(plain)
        key = " ".join(plain.casefold().removesuffix(".").split()) if value is None else value
        if (other := first.setdefault(key, state)) != state:
            return f"both {other!r} and {state!r}. Spell them alike"
    return None


def _total_row(states: Sequence[str], column: Column) -> str | None:
    last = states[column[-1]] if column[-1] < len(states) else ""
    if _TOTAL.fullmatch(last) and column.count(column[-1]) == 1:
        return f"{last!r} in its last row only. Delete a row of totals"
    return None


def _thousands(states: Sequence[str], column: Column) -> str | None:
    """Among whole numbers, 1,200 or 1.200 may come before 2 or after it."""
    others = [state for state in states if not state.removeprefix("-").isdigit()]
    if 0 < len(others) < len(states) and all(map(_GROUPED.fullmatch, others)):
        return f"{others[0]!r} among whole numbers. Write thousands with no separator"
    return None


def _stray_text(states: Sequence[str], column: Column) -> str | None:
    """One word in a column of numbers is a unit, a note or a gap."""
    words = [code for code, state in enumerate(states) if number(state) is None]
    if len(words) == 1 and len(states) > 3 and column.count(words[0]) == 1:
        word, row = states[words[0]], column.index(words[0]) + 1
        if not _OPEN_RANGE.fullmatch(word):
            return (
                f"only numbers, but for {word!r} in row {row}. Correct it, or name it in missing="
            )
    return None
