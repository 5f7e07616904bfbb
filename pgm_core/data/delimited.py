"""Reading CSV and TSV files, as spreadsheets, R and pandas save them."""

from __future__ import annotations

import csv
import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import TextIO

from pgm_core.arguments import Names, listed_names
from pgm_core.data.columns import MISSING, Spellings
from pgm_core.data.dataset import Dataset, Declared, declared_states
from pgm_core.data.typos import check_states
from pgm_core.errors import FormatError, QueryError, UnknownName
from pgm_core.progress import counted

_DELIMITERS = ",;\t|"
# Rows are turned into columns this many at a time, so that their text stays in the cache.
_BATCH = 256
# The layout is judged from this many rows, and then required of the others.
_SAMPLE = 100

Record = tuple[int, list[str]]


def read_data(
    file: str | os.PathLike[str] | TextIO,
    states: Declared | None = None,
    *,
    columns: Names | None = None,
    names: Sequence[str] | None = None,
    missing: Names = MISSING,
    delimiter: str | None = None,
    encoding: str = "utf-8-sig",
) -> Dataset:
    """Read a CSV or TSV file whose first row names the variables.

    >>> from io import StringIO
    >>> data = read_data(StringIO("Rain;Visits\\nyes;10\\nNA;2"))
    >>> data.states["Visits"], data.column("Rain")
    (('2', '10'), ('yes', None))

    Args:
        file: A path, or a file that is open as text.
        states: The states of some or all variables, as for a `Dataset`.
        columns: The columns to keep. By default, all but an unnamed first column of row labels.
        names: The name of each column, for a file with no header.
        missing: The texts that mean a gap, as an empty cell does.
        delimiter: By default the comma, semicolon, tab or bar that `csv.Sniffer` finds.
        encoding: That of a file given by its path.

    Raises:
        FormatError: with the cause, and the line if there is one, if the file is ambiguous.
    """
    if isinstance(file, str | os.PathLike):
        with open(file, encoding=encoding, newline="") as opened:  # noqa: PTH123
            return read_data(
                opened, states, columns=columns, names=names, missing=missing, delimiter=delimiter
            )
    if not hasattr(file, "encoding"):
        raise QueryError("Give a path, or a file opened as text. For a table, use Dataset().")
    if delimiter is not None and len(delimiter) != 1:
        raise QueryError(f"A delimiter is one character, unlike {delimiter!r}.")
    try:
        found, size = _read_columns(_records(file, delimiter), names, columns)
    except UnicodeError:
        raise FormatError(
            "the file is not UTF-8 text. Save it as 'CSV UTF-8', or give its encoding=, such as "
            "'cp1252' or 'utf-16'"
        ) from None
    declared = declared_states(states)
    if not size and found.keys() - declared.keys():
        raise FormatError("the file has a header, but no rows")
    if columns is not None:
        declared = {name: own for name, own in declared.items() if name in found}
    data = Dataset._interpreted(found, size, declared, missing)
    for name in found:
        if name not in declared:
            check_states(name, data.states[name], data.packed(name))
    return data


def _records(file: TextIO, delimiter: str | None) -> Iterator[Record]:
    """Each row that is not blank, with the line on which it starts."""
    head = [file.readline().removeprefix("\ufeff"), *islice(file, _SAMPLE)]
    if any("\0" in line for line in head):  # UTF-16 without its mark, or a workbook.
        raise UnicodeError
    delimiter = delimiter or _delimiter([line.rstrip("\r\n") for line in head if line.strip()])
    reader = csv.reader(chain(head, file), delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for row in reader:
            if row and (row[0].strip() or "".join(row).strip()):
                yield line, row
            line = reader.line_num + 1
    except csv.Error as error:
        raise FormatError(f"a quotation mark is unclosed or out of place ({error})", line) from None


def _delimiter(lines: list[str]) -> str:
    """It is sought in the header first, since values may hold decimal commas and lists."""
    if not lines:
        raise FormatError("the file is empty", 1)
    header = lines[0]
    unquoted = "".join(header.split('"')[::2])
    everywhere = "".join(mark for mark in _DELIMITERS + " " if all(mark in line for line in lines))
    # R's write.table quotes the names and puts spaces between them.
    allowed = (everywhere.strip(" ") or _DELIMITERS) + " " * ('" "' in header)
    found = _sniff(header, allowed) or _sniff(header, _DELIMITERS)
    if found and found in everywhere and not unquoted:
        # A spreadsheet that opened the file with the wrong delimiter saves it so.
        raise FormatError(f"each whole line is quoted, so {found!r} separates nothing", 1)
    # With none there, the file has one column, or a title that the rows below will not fit.
    below = (_sniff(line, _DELIMITERS) for line in lines[1:])
    delimiter = found or next(filter(None, below), ",")
    for other in everywhere.replace(delimiter, ""):
        # Once there are several columns, a space or a quoted mark is just part of a name.
        if not found or (other in unquoted and other != " "):
            raise FormatError(
                f"either {delimiter!r} or {other!r} could separate the columns. Give delimiter="
            )
    return delimiter


def _sniff(line: str, delimiters: str) -> str | None:
    # The sniffer is slow on long text, and it would take an apostrophe for a quotation mark.
    sample = line[:2000].replace("'", "")
    try:
        return csv.Sniffer().sniff(sample, delimiters).delimiter
    except csv.Error:
        return None


def _read_columns(
    records: Iterator[Record], names: Sequence[str] | None, wanted: Names | None
) -> tuple[dict[str, Spellings], int]:
    line, header = next(records, (1, [])) if names is None else (1, list(names))
    sample = list(islice(records, _SAMPLE))
    if not header:
        raise FormatError("the file is empty", 1)
    header = [name.strip() for name in header]
    if names is None and _omits_row_labels(header, [row for _, row in sample]):
        header.insert(0, "")
    places = _places(header, wanted, line)
    # An unnamed column must be empty, unless it labels the rows or others were asked for.
    unnamed = [place for place, name in enumerate(header) if not name and wanted is None]
    if not header[0] and unnamed and _are_labels([row[0].strip() for _, row in sample]):
        del unnamed[0]
    found = {name: Spellings() for name in places}
    size = 0
    for batch in counted(_batches(chain(sample, records), header), "reading batches of rows"):
        cells = list(zip(*batch, strict=True))
        for place in unnamed:
            if value := next(filter(None, map(str.strip, cells[place])), None):
                raise FormatError(
                    f"column {place + 1} has values, such as {value!r}, but no name. Name it, or "
                    "if this line is a title, delete it",
                    line,
                )
        for name, place in places.items():
            found[name].extend(cells[place])
        size += len(batch)
    if names is None:
        _check_header(found, line)
    return found, size


def _batches(records: Iterable[Record], header: list[str]) -> Iterator[list[list[str]]]:
    """The rows, each as wide as the header. Only empty cells at the end may differ."""
    width, batch = len(header), []
    for line, row in records:
        if len(row) != width:
            if "".join([*row[width:], *header[len(row) :]]).strip():
                raise FormatError(_width_mismatch(row, header), line)
            row = (row + [""] * width)[:width]
        batch.append(row)
        if len(batch) == _BATCH:
            yield batch
            batch = []
    if batch:
        yield batch


def _width_mismatch(row: list[str], header: list[str]) -> str:
    remedy = "Write a gap as an empty cell or NA"
    if len(row) > len(header):
        remedy = "Quote a value that holds the delimiter, and delete any title above the header"
    return (
        f"the row that starts with {row[0][:40]!r} has {len(row)} cells, but the header, which "
        f"starts with {header[0][:40]!r}, has {len(header)}. {remedy}"
    )


def _places(header: list[str], wanted: Names | None, line: int) -> dict[str, int]:
    """Where each column to be kept stands."""
    # pandas gives this name to an index that it saved, read and saved again.
    named = [name for name in header if name and not name.startswith("Unnamed: 0")]
    kept, counts = named if wanted is None else listed_names(wanted), Counter(header)
    for name in kept:
        if name not in counts:
            raise UnknownName(name, named, "column")
        if counts[name] > 1:
            raise FormatError(
                f"{counts[name]} columns are named {name!r}. Give each its own name, or if the "
                "file has no header, give names=",
                line,
            )
    places = {name: place for place, name in enumerate(header)}
    return {name: places[name] for name in kept}


def _omits_row_labels(header: list[str], rows: list[list[str]]) -> bool:
    """R's write.table numbers the rows, and leaves that column out of the header."""
    numbered = {row[0] for row in rows if len(row) == len(header) + 1 and row[0].isdigit()}
    return len(header) > 1 and len(numbered) == len(rows) > 1 and all(row[-1] for row in rows)


def _are_labels(values: list[str]) -> bool:
    """Whether these could be an index of pandas', or R's row names."""
    return all(map(str.isdigit, values)) or len(set(values)) == len(values)


def _check_header(columns: dict[str, Spellings], line: int) -> None:
    """Names that are all among their own columns' values are a row of data, or come twice."""
    numbered = list(columns) == [str(place) for place in range(len(columns))]
    if not numbered and all(name in column.distinct for name, column in columns.items()):
        raise FormatError(
            "each name in the header also occurs as a value below it. If the header is repeated, "
            "delete the repeats; if the file has no header, give names=",
            line,
        )
