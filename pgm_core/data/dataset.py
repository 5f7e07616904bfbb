"""Data sets: rows of named states, some of which may be missing."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from importlib import import_module
from math import prod
from types import MappingProxyType
from typing import Any, overload

from pgm_core.arguments import Names, listed_names
from pgm_core.data.columns import MISSING, Column, Spellings, pack
from pgm_core.data.sources import label, table_of
from pgm_core.errors import QueryError, TooLarge, UnknownName
from pgm_core.factor import DEFAULT_LIMIT, Factor
from pgm_core.scopes import States, checked_states

Declared = Mapping[str, Sequence[str | int]]
# Up to this many cells, counting with bit masks beats a pass over the rows.
_FEW_CELLS = 255


class Dataset:
    """Immutable rows of observations.

    >>> data = Dataset([{"Rain": "yes", "Wet": "yes"}, {"Rain": "no"}, {"Rain": "no"}])
    >>> len(data), data[1], data.complete
    (3, {'Rain': 'no'}, False)
    >>> data.counts("Rain")
    Factor({'Rain': ('no', 'yes')}, [2.0, 1.0])
    >>> Dataset({"Visits": [10, 2, None]}).states["Visits"]
    ('2', '10')

    Args:
        rows: A DataFrame, an array, a mapping from variables to columns, or a list of rows.
        states: The states of some or all variables. The others take a column's categories, or
            else the values that occur, sorted.
        names: The name of each column, if the rows are lists or an array.
        missing: The texts that mean a gap, as None, NaN and "" do. A declared state never does.
    """

    __slots__ = ("_columns", "_masks", "_size", "_states")

    def __init__(
        self,
        rows: Iterable[Any],
        states: Declared | None = None,
        *,
        names: Sequence[str] | None = None,
        missing: Names = MISSING,
    ) -> None:
        if isinstance(rows, Dataset):
            columns = {name: Spellings(rows.column(name)) for name in rows.variables}
            size, categories = len(rows), dict(rows.states)
        else:
            columns, size, categories = table_of(rows, names)
        data = self._interpreted(columns, size, declared_states(states), missing, categories)
        self._fill(data._states, data._columns, size)

    @classmethod
    def _interpreted(
        cls,
        columns: Mapping[str, Spellings],
        size: int,
        declared: States,
        missing: Names,
        categories: States = MappingProxyType({}),
    ) -> Dataset:
        """A data set from values as they were given. A declared variable may have no column."""
        markers = {str(marker).strip() for marker in listed_names(missing)}
        states, codes = {}, {}
        for name in dict.fromkeys([*declared, *columns]):
            column = columns[name] if name in columns else Spellings([None] * size)
            known = declared.get(name, categories.get(name))
            states[name], codes[name] = column.interpret(name, known, markers)
        return cls._of(checked_states(states), codes, size)

    @classmethod
    def _of(cls, states: States, columns: Mapping[str, Sequence[int]], size: int) -> Dataset:
        """A data set from columns that are already known to be sound."""
        data = cls.__new__(cls)
        data._fill(states, columns, size)
        return data

    def _fill(self, states: States, columns: Mapping[str, Sequence[int]], size: int) -> None:
        self._states = {name: tuple(own) for name, own in states.items()}
        self._columns = {name: pack(columns[name], len(own)) for name, own in states.items()}
        self._size = size
        self._masks: dict[str, list[int]] = {}

    @property
    def variables(self) -> tuple[str, ...]:
        """The variables, in order."""
        return tuple(self._states)

    @property
    def states(self) -> Mapping[str, tuple[str, ...]]:
        """The states of each variable."""
        return MappingProxyType(self._states)

    @property
    def complete(self) -> bool:
        """Whether no value is missing."""
        return not any(map(self.missing, self._states))

    def missing(self, name: str) -> int:
        """How many rows lack a value for `name`."""
        return self.packed(name).count(len(self._states[name]))

    def codes(self, name: str) -> tuple[int, ...]:
        """The index of each row's state; a missing value is one past the last state."""
        return tuple(self.packed(name))

    def packed(self, name: str) -> Column:
        """The `codes` as they are stored, with no copy: as bytes, if they fit."""
        return self._columns[self._known(name)]

    def column(self, name: str) -> tuple[str | None, ...]:
        """Each row's state, or None."""
        codes = self.packed(name)
        return tuple(map((*self._states[name], None).__getitem__, codes))

    def counts(self, *names: str, limit: int = DEFAULT_LIMIT) -> Factor:
        """How many rows have each joint state. Rows that lack one of the values are left out."""
        states = {name: self._states[self._known(name)] for name in names}
        if (cells := prod(map(len, states.values()))) > limit:
            raise TooLarge(cells, limit)
        tally = self.tally(names)
        return Factor(states, [tally.get(cell, 0) for cell in range(cells)])

    def tally(self, names: Sequence[str]) -> dict[int, int]:
        """The `counts` that are not zero, by their place in that table, however large it is."""
        if len(set(names)) < len(names):
            raise QueryError(f"Name each variable once, unlike {tuple(names)}.")
        sizes = [len(self._states[self._known(name)]) for name in names]
        if prod(sizes) <= _FEW_CELLS:
            # An integer's bits stand for a set of rows, and & intersects two such sets at once.
            groups = {0: (1 << self._size) - 1} if self._size else {}
            for name, size in zip(names, sizes, strict=True):
                groups = {
                    cell * size + code: both
                    for code, mask in enumerate(self._rows_by_state(name))
                    for cell, rows in groups.items()
                    if (both := rows & mask)
                }
            return {cell: rows.bit_count() for cell, rows in groups.items()}
        tally = {}
        for codes, count in Counter(zip(*map(self.packed, names), strict=True)).items():
            cell = 0
            for code, size in zip(codes, sizes, strict=True):
                if code == size:
                    break
                cell = cell * size + code
            else:
                tally[cell] = count
        return tally

    def patterns(self) -> tuple[tuple[dict[str, str], int], ...]:
        """Each distinct row with the number of times that it occurs, in order of appearance."""
        counted = Counter(zip(*self._columns.values(), strict=True))
        return tuple((self._decode(codes), count) for codes, count in counted.items())

    def without(self, *names: str) -> Dataset:
        """The same rows, with these variables hidden."""
        gone = set(map(self._known, names))
        states = {name: own for name, own in self._states.items() if name not in gone}
        return Dataset._of(states, self._columns, self._size)

    def with_gaps(self, share: float, seed: int | str = 0) -> Dataset:
        """The same rows, with each value lost with probability `share`."""
        from pgm_core.draws import Draws

        if not 0 <= share <= 1:
            raise QueryError(f"A share is between 0 and 1, unlike {share}.")
        columns = {}
        for name, column in self._columns.items():
            uniform, lost = Draws(seed, "gaps", name).uniform, len(self._states[name])
            columns[name] = [lost if uniform() < share else code for code in column]
        return Dataset._of(self._states, columns, self._size)

    def to_pandas(self) -> Any:
        """A DataFrame of categorical columns, which keep the states and their order."""
        pandas, columns = import_module("pandas"), {}
        for name, own in self._states.items():
            codes = pandas.Series(self.codes(name), dtype="int64")
            columns[name] = pandas.Categorical.from_codes(codes.replace(len(own), -1), own)
        return pandas.DataFrame(columns)

    def __len__(self) -> int:
        return self._size

    def __iter__(self) -> Iterator[dict[str, str]]:
        return map(self.__getitem__, range(self._size))

    @overload
    def __getitem__(self, key: int) -> dict[str, str]: ...
    @overload
    def __getitem__(self, key: slice) -> Dataset: ...
    def __getitem__(self, key: int | slice) -> dict[str, str] | Dataset:
        if isinstance(key, slice):
            columns = {name: column[key] for name, column in self._columns.items()}
            return Dataset._of(self._states, columns, len(range(self._size)[key]))
        if isinstance(key, str):
            raise QueryError(f"Rows are numbered. For a variable's values, use column({key!r}).")
        return self._decode(column[key] for column in self._columns.values())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Dataset) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __repr__(self) -> str:
        return f"<Dataset: {self._size:,} rows of {len(self._states)} variables>"

    def _repr_html_(self) -> str:
        from pgm_core.data.display import html_table

        return html_table(self.variables, self._size, self.__getitem__)

    def _identity(self) -> tuple[object, ...]:
        return self._size, tuple(self._states.items()), tuple(self._columns.values())

    def _known(self, name: str) -> str:
        if not isinstance(name, str) or name not in self._states:
            raise UnknownName(name, self._states, "column")
        return name

    def _decode(self, codes: Iterable[int]) -> dict[str, str]:
        pairs = zip(self._states.items(), codes, strict=True)
        return {name: own[code] for (name, own), code in pairs if code < len(own)}

    def _rows_by_state(self, name: str) -> list[int]:
        """For each state, a binary number with a 1 for each row that has it."""
        if name not in self._masks:
            column = bytes(self._columns[name])
            self._masks[name] = [
                int(b"0" + column.translate(b"0" * code + b"1" + b"0" * (255 - code)), 2)
                for code in range(len(self._states[name]))
            ]
        return self._masks[name]


def declared_states(states: Declared | None) -> dict[str, tuple[str, ...]]:
    """The states that a caller gave, with any numbers among them as text."""
    if not isinstance(states, Mapping):
        return checked_states(states or {})
    return checked_states(
        {
            label(name): list(map(label, own)) if isinstance(own, list | tuple | range) else own  # type: ignore[misc]
            for name, own in states.items()
        }
    )
