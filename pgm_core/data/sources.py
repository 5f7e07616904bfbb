"""The columns of a DataFrame, an array, a mapping or a list of rows. It imports no library."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from pgm_core.data.columns import Spellings
from pgm_core.errors import ModelError


class Table(NamedTuple):
    """Columns of `size` rows, and the `categories` of those that declare their states."""

    columns: dict[str, Spellings]
    size: int
    categories: dict[str, tuple[str, ...]]


def table_of(source: Any, names: Sequence[str] | None) -> Table:
    """Take a DataFrame, an array, a mapping of columns, or rows."""
    if isinstance(source, str | bytes | os.PathLike):
        raise ModelError("To read a file, use read_data().")
    if names is not None:
        return _by_position(source, list(names))
    if isinstance(source, Mapping):
        return _by_name(source, list(source))
    if hasattr(source, "columns"):
        return _by_name(source, list(source.columns))
    if fields := getattr(getattr(source, "dtype", None), "names", None):
        return _by_name(source, fields)
    if getattr(source, "ndim", None) == 2:
        return _by_position(source, range(source.shape[1]))
    records = _listed(source, "The rows")
    if not all(isinstance(record, Mapping) for record in records):
        raise ModelError(
            "Each row maps variables to states, such as {'Rain': 'yes'}. For rows that are "
            "lists, give the columns' names=."
        )
    keys = dict.fromkeys(key for record in records for key in record)
    if None in keys:  # Where a csv.DictReader puts the extra values.
        row = next(row for row, record in enumerate(records, 1) if None in record)
        raise ModelError(f"Row {row} has more values than there are names.")
    columns = ([record.get(key) for record in records] for key in keys)
    return _table(list(keys), columns, len(records))


def label(name: object) -> Any:
    """A number, given for a name or a state, as its text."""
    return str(name) if hasattr(name, "__float__") else name


def _by_name(source: Any, names: Sequence[object]) -> Table:
    table = _table(names, (source[name] for name in names))
    for name in names:
        categories = getattr(getattr(source[name], "dtype", None), "categories", None)
        if categories is not None and hasattr(categories, "to_list") and len(categories):
            own = categories.to_list()
            whole = all(isinstance(value, float) and value.is_integer() for value in own)
            table.categories[label(name)] = tuple(map(str, map(int, own) if whole else own))
    return table


def _by_position(source: Any, names: Sequence[object]) -> Table:
    if hasattr(source, "columns") or isinstance(source, Mapping):
        raise ModelError("These columns have names already, so leave out names=.")
    if getattr(source, "ndim", None) == 2 and source.shape[1] == len(names):
        return _table(names, source.T, len(source))
    rows = [_listed(row, "With names=, a row's values") for row in _listed(source, "The rows")]
    for place, row in enumerate(rows, 1):
        if len(row) != len(names):
            raise ModelError(f"Row {place} has {len(row)} values for {len(names)} names.")
    return _table(names, zip(*rows, strict=True) if rows else [()] * len(names), len(rows))


def _table(names: Sequence[object], columns: Iterable[Any], size: int | None = None) -> Table:
    labels = list(map(label, names))
    for name, count in Counter(labels).items():
        if count > 1:
            raise ModelError(f"{count} columns are named {name!r}. Give each its own name.")
    found = {}
    for name, column in zip(labels, columns, strict=True):
        values = _listed(column, f"The values of {name!r}")
        try:
            found[name] = Spellings(values)
        except TypeError as error:
            raise ModelError(f"The values of {name!r} must be text or numbers: {error}.") from None
        size = len(values) if size is None else size
        if len(values) != size:
            raise ModelError(f"{name!r} has {len(values):,} rows, and {labels[0]!r} has {size:,}.")
    return Table(found, size or 0, {})


def _listed(values: Any, what: str) -> list[Any]:
    if isinstance(values, str | set | Mapping) or not hasattr(values, "__iter__"):
        raise ModelError(f"{what} must come as a list, not as {type(values).__name__!r}.")
    if str(getattr(values, "dtype", "")) == "float32":  # Or 0.1 would be 0.10000000149011612.
        values = values.astype(str)
    return list(values.tolist() if hasattr(values, "tolist") else values)
