"""Reads and writes the data as a CSV file."""

import csv
import io
import re

from pgm_core import Dataset, FormatError, PGMError, read_data
from pgm_core.data.columns import MISSING, number
from site_plugins.workbench.model.network import MOST_NODES, MOST_STATES, States, check_limit

from .packing import decoded

MOST_VALUES = 2_000_000
# With this many rows, a column whose values all differ holds identifiers or measurements.
_ENOUGH_ROWS = 20
# A spreadsheet would run such a cell as a formula. An apostrophe before it, the guard, makes it
# text. A name that has one already gets another, so that reading can always remove one.
_FORMULA = re.compile(r"'*\s*[=+\-@]")
# The library's remedies are for programmers.
_REMEDIES = {
    r", or give its encoding=.*": "",
    r"Give delimiter=": "Save it with only one of them",
    r"give names=": "add one",
    r", or name it in missing=": ", or leave the cell empty",
    r"list its states in states=.*": "first give a node of that name those states",
    r"give its states, or leave it out": "delete the column",
}


def read(file: bytes, known: States) -> tuple[Dataset, list[str]]:
    """The data in a file, and the columns that were left out for having too many values.

    The `known` states settle what is in doubt: whether NA is a gap, or Aa a slip for aa.
    """
    declared = {
        _guarded(node): [*map(_guarded, own)]
        for node, own in known.items()
        if not set(own).isdisjoint(MISSING) or len({*map(str.casefold, own)}) < len(own)
    }
    text = io.TextIOWrapper(io.BytesIO(file), "utf-8-sig", newline="")
    marks = max(map(file.count, (b",", b";", b"\t", b"|")))
    check_limit(
        marks, MOST_VALUES, "or more values"
    )  # This refuses a huge file without reading it.
    try:
        data = read_data(text, declared)
    except PGMError as error:
        cause = str(error)
        for remedy, plain in _REMEDIES.items():
            cause = re.sub(remedy, plain, cause)
        raise FormatError(cause.rstrip(".") + ".") from None
    data = data.without(*(name for name in declared if data.missing(name) == len(data)))
    check_limit(len(data.variables), MOST_NODES, "columns")
    check_limit(len(data) * len(data.variables), MOST_VALUES, "values")
    most = min(MOST_STATES, len(data) - 1) if len(data) >= _ENOUGH_ROWS else MOST_STATES
    many = [name for name, own in data.states.items() if len(own) > most and name not in declared]
    if len(many) == len(data.variables):
        raise FormatError("no column has a few values that recur. Group any measurements first.")
    return _without_guards(data.without(*many)), many


def written(data: Dataset) -> str:
    """A CSV file that a spreadsheet shows as it is, and that `read` takes back."""
    words = "".join([*data.variables, *(state for own in data.states.values() for state in own)])
    file = io.StringIO()
    # Without this mark, Excel takes the file for the machine's own encoding.
    file.write("" if words.isascii() else "\ufeff")
    writer = csv.writer(file, quoting=csv.QUOTE_ALL if {*words} & {*";|"} else csv.QUOTE_MINIMAL)
    writer.writerow(map(_guarded, data.variables))
    columns = [
        map([*map(_guarded, own), ""].__getitem__, data.packed(name))
        for name, own in data.states.items()
    ]
    writer.writerows(zip(*columns, strict=True))
    return file.getvalue()


def _without_guards(data: Dataset) -> Dataset:
    """The data without the apostrophes that `written` adds."""
    states = {_unguarded(name): tuple(map(_unguarded, own)) for name, own in data.states.items()}
    if len(states) < len(data.states) or any(len(set(own)) < len(own) for own in states.values()):
        raise FormatError("a name is there both with and without an apostrophe. Spell them alike.")
    if states == data.states:
        return data
    return decoded(dict(zip(states, map(data.packed, data.variables), strict=True)), states, states)


def _guarded(name: str) -> str:
    return "'" + name if _FORMULA.match(name) and number(name) is None else name


def _unguarded(name: str) -> str:
    return name[1:] if name.startswith("'") and _FORMULA.match(name) else name
