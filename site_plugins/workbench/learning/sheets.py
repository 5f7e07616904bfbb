"""Data as a CSV file, and as one line of text for the tab's memory."""

import base64
import csv
import io
import json
import re
import zlib
from collections.abc import Mapping, Sequence
from functools import lru_cache

from pgm_core import Dataset, FormatError, PGMError, read_data
from pgm_core.data.columns import MISSING, number
from site_plugins.workbench.model.network import MOST_NODES, MOST_STATES, States, check_limit

MOST_VALUES = 2_000_000
# With this many rows, a column in which they all differ names them or measures something.
_ENOUGH_ROWS = 20
# A spreadsheet would compute such a cell. An apostrophe makes it text, and so is itself guarded.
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
    return data.without(*many), many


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


def pack(data: Dataset, guarded: bool = False) -> str:
    """The text for some data, whose names are still `guarded` if they come from a file."""
    plain = _unguarded if guarded else str
    header = [[plain(name), [*map(plain, own)]] for name, own in data.states.items()]
    if len({name for name, _ in header}) < len(header) or any(
        len(set(own)) < len(own) for _, own in header
    ):
        raise FormatError("a name is there both with and without an apostrophe. Spell them alike.")
    codes = b"".join(bytes(data.packed(name)) for name in data.variables)
    return base64.b64encode(zlib.compress(json.dumps(header).encode() + b"\n" + codes, 3)).decode()


@lru_cache(maxsize=2)
def unpack(text: str) -> Dataset:
    """The reverse of `pack`."""
    header, _, codes = zlib.decompress(base64.b64decode(text)).partition(b"\n")
    states = dict(json.loads(header))
    size = len(codes) // len(states)
    columns = {name: codes[i * size : (i + 1) * size] for i, name in enumerate(states)}
    return decoded(columns, states, states)


def decoded(codes: Mapping[str, Sequence[int]], meanings: States, states: States) -> Dataset:
    """Data over `states`. A code is a place in a column's `meanings`, or past them for a gap."""
    columns = {
        name: [*map([*meanings[name], None].__getitem__, own)] for name, own in codes.items()
    }
    return Dataset(columns, {name: states[name] for name in codes}, missing=())


def _guarded(name: str) -> str:
    return "'" + name if _FORMULA.match(name) and number(name) is None else name


def _unguarded(name: str) -> str:
    return name[1:] if name.startswith("'") and _FORMULA.match(name) else name
