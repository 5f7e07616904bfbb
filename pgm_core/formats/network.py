"""From the declarations in a file to a checked Bayesian network, for every format."""

from collections.abc import Iterable, Sequence
from itertools import chain, product
from math import inf, prod
from typing import Literal, NamedTuple

from pgm_core.errors import CycleError, FormatError
from pgm_core.factor import Factor
from pgm_core.formats.fields import ErrorAt, Position, composed, read_name, read_weights, shown
from pgm_core.formats.limits import MAX_CELLS, MAX_SCOPE, MAX_STATES, MAX_VARIABLES
from pgm_core.models.classes import BayesianNetwork

# A row this close to 1 was rounded by its writer. The margin admits .33 .33 .33 in binary.
ROUNDING = 0.01 + 1e-9
# A row this close is left alone, so that reading what we wrote changes no digit.
_EXACT = 1e-12


class Entry(NamedTuple):
    """Some of a table's numbers, as the file spells them. Or its outcomes: a state for each row."""

    kind: Literal["child fastest", "child slowest", "row", "default", "outcomes", "noisy-MAX"]
    words: Sequence[str]
    at: int
    # Of a row: one state of each parent. Of a noisy-MAX: see `_noisy_max`.
    labels: tuple[str, ...] = ()


class Budget:
    """Counts table cells against the limits before any are allocated."""

    __slots__ = ("_error_at", "_left")

    def __init__(self, error_at: ErrorAt) -> None:
        self._error_at = error_at
        self._left = MAX_CELLS

    def spend(self, sizes: Sequence[int], at: int) -> int:
        """Return the number of cells in a table over variables of these sizes."""
        if len(sizes) > MAX_SCOPE:
            raise self._error_at(f"a table has more than the limit of {MAX_SCOPE} variables", at)
        cells = prod(sizes)
        # Variables with one state add no cells, but each pair of them is still an edge.
        self._left -= max(cells, len(sizes) ** 2 // 2)
        if self._left < 0:
            raise self._error_at(f"the tables pass the limit of {MAX_CELLS:,} cells in all", at)
        return cells


class NetworkBuilder:
    """Takes all the variables, then their tables. With `weights`, a row may have any sum."""

    def __init__(self, error_at: ErrorAt, *, weights: bool = False) -> None:
        self.name = ""
        self.states: dict[str, tuple[str, ...]] = {}
        self.positions: dict[str, Position] = {}
        self._error_at = error_at
        self._tolerance = inf if weights else ROUNDING
        self._budget = Budget(error_at)
        self._tables: dict[str, Factor] = {}
        self._places: dict[str, int] = {}
        self._accented: dict[str, str] = {}

    def add_variable(self, name: str, states: Sequence[str], at: int) -> None:
        error_at = self._error_at
        for word in (name, *states):
            if not read_name(word, at, error_at).isascii():
                self._accented[word] = word
                self._accented.setdefault(composed(word), word)
        if name in self.states:
            raise error_at(f"the variable {shown(name)} is declared twice", at)
        if not states:
            raise error_at(f"the variable {shown(name)} has no states", at)
        if len(states) > MAX_STATES:
            raise error_at(f"{shown(name)} has more than the limit of {MAX_STATES:,} states", at)
        if len(set(states)) < len(states):
            raise error_at(f"{shown(name)} has the state {shown(_repeated(states))} twice", at)
        if len(self.states) == MAX_VARIABLES:
            raise error_at(f"the file has more than the limit of {MAX_VARIABLES:,} variables", at)
        self.states[name] = tuple(states)
        self._places[name] = at

    def add_table(
        self, child: str, parents: Sequence[str], entries: Sequence[Entry], at: int
    ) -> None:
        if self._accented:
            child, *parents = self._as_declared([child, *parents])
            entries = [entry._replace(labels=self._as_declared(entry.labels)) for entry in entries]
        scope = (*parents, child)
        for name in scope:
            if name not in self.states:
                read_name(name, at, self._error_at)
                raise self._error_at(f"the variable {shown(name)} is not declared", at)
        states = {name: self.states[name] for name in scope}
        if len(states) < len(scope):
            twice = shown(_repeated(scope))
            raise self._error_at(f"the table of {shown(child)} names {twice} twice", at)
        if child in self._tables:
            raise self._error_at(f"{shown(child)} has a second table", at)
        if not entries:
            raise self._error_at(f"the table of {shown(child)} has no numbers", at)
        cells = self._budget.spend([len(labels) for labels in states.values()], at)
        if entries[0].kind == "outcomes":
            values = self._deterministic(child, entries[0], cells)
        elif entries[0].kind == "noisy-MAX":
            values = self._noisy_max(child, parents, entries[0])
        elif len(entries) == 1 and entries[0].kind.startswith("child"):
            values = self._whole_table(child, parents, entries[0], cells)
        else:
            values = self._labelled_rows(child, parents, entries, at)
        self._tables[child] = Factor(states, values)
        self._places[child] = at

    def build(self) -> BayesianNetwork:
        if not self.states:
            raise FormatError("the file declares no variables", 1)
        for name in self.states:
            if name not in self._tables:
                raise self._error_at(f"the variable {shown(name)} has no table", self._places[name])
        tables = [self._tables[name] for name in self.states]
        title = " ".join(self.name.split())
        if title:
            read_name(title, 0, self._error_at)
        try:
            return BayesianNetwork(tables, name=title, positions=self.positions)
        except CycleError as error:
            at = max(self._places[name] for name in error.cycle)
            raise self._error_at(str(error), at) from None

    def _as_declared(self, names: Sequence[str]) -> tuple[str, ...]:
        """Match names to their declarations, even if an editor stored the accents differently."""
        declared = self._accented.get
        return tuple(declared(name) or declared(composed(name), name) for name in names)

    def _whole_table(
        self, child: str, parents: Sequence[str], entry: Entry, cells: int
    ) -> list[float]:
        values = read_weights(entry.words, entry.at, self._error_at)
        if len(values) != cells:
            cause = f"the table of {shown(child)} needs {cells} numbers, but has {len(values)}"
            raise self._error_at(cause, entry.at)
        width = len(self.states[child])
        height = cells // width
        if entry.kind == "child slowest":
            rows = (values[row::height] for row in range(height))
        else:
            rows = (values[start : start + width] for start in range(0, cells, width))
        table: list[float] = []
        for labels, row in zip(self._row_labels(parents), rows, strict=True):
            table += self._normalized(row, child, labels, entry)
        return table

    def _deterministic(self, child: str, entry: Entry, cells: int) -> list[float]:
        places = {state: place for place, state in enumerate(self.states[child])}
        if len(entry.words) != (height := cells // len(places)):
            cause = f"{shown(child)} needs {height} resulting states, but has {len(entry.words)}"
            raise self._error_at(cause, entry.at)
        table = [0.0] * cells
        for row, outcome in enumerate(entry.words):
            if outcome not in places:
                raise self._error_at(f"{shown(outcome)} is not a state of {shown(child)}", entry.at)
            table[row * len(places) + places[outcome]] = 1.0
        return table

    def _noisy_max(self, child: str, parents: Sequence[str], entry: Entry) -> list[float]:
        """The entry has a row for each of its labels, a parent at a time, and then the leak's."""
        from pgm_core.models.noisy_gates import noisy_max

        values = read_weights(entry.words, entry.at, self._error_at)
        width = len(self.states[child])
        if len(values) != (needed := width * (len(entry.labels) + 1)):
            cause = f"{shown(child)} needs {needed} noisy-MAX parameters, but has {len(values)}"
            raise self._error_at(cause, entry.at)
        rows = (
            self._normalized(values[index * width : (index + 1) * width], child, (label,), entry)
            for index, label in enumerate((*entry.labels, "leak"))
        )
        labels, causes = iter(entry.labels), {}
        for parent in parents:
            own = {next(labels): next(rows) for _ in self.states[parent]}
            causes[parent] = {state: own[state] for state in self.states[parent]}
        return list(noisy_max(child, self.states[child], causes, next(rows)))

    def _labelled_rows(
        self, child: str, parents: Sequence[str], entries: Sequence[Entry], at: int
    ) -> list[float]:
        width = len(self.states[child])
        rows: dict[tuple[str, ...] | None, list[float]] = {}
        for entry in entries:
            if entry.kind.startswith("child"):
                cause = f"{shown(child)} has a whole table as well as other numbers"
                raise self._error_at(cause, entry.at)
            labels = entry.labels if entry.kind == "row" else None
            if labels in rows:
                raise self._error_at(f"{_row(child, labels)} is given twice", entry.at)
            row = read_weights(entry.words, entry.at, self._error_at)
            if len(row) != width:
                cause = f"{_row(child, labels)} needs {width} numbers, but has {len(row)}"
                raise self._error_at(cause, entry.at)
            rows[labels] = self._normalized(row, child, labels, entry)
        default = rows.pop(None, None)
        placed = [rows.pop(labels, default) for labels in self._row_labels(parents)]
        if rows:
            stray = next(entry for entry in entries if entry.kind == "row" and entry.labels in rows)
            raise self._error_at(self._why_unknown(child, parents, stray.labels), stray.at)
        if None in placed:
            pairs = zip(self._row_labels(parents), placed, strict=True)
            missing = next(labels for labels, row in pairs if row is None)
            raise self._error_at(f"{_row(child, missing)} is missing", at)
        return list(chain.from_iterable(filter(None, placed)))

    def _row_labels(self, parents: Sequence[str]) -> Iterable[tuple[str, ...]]:
        return product(*[self.states[parent] for parent in parents])

    def _normalized(
        self, row: list[float], child: str, labels: tuple[str, ...] | None, entry: Entry
    ) -> list[float]:
        total = sum(row)
        error = abs(total - 1)
        if error <= _EXACT:
            return row
        if error <= self._tolerance and 0 < total < inf:
            return [value / total for value in row]
        cause = f"{_row(child, labels)} sums to {total:.6g}, not 1"
        if labels and entry.kind == "child slowest":
            cause += "; this format lists all the numbers of the child's first state first"
        raise self._error_at(cause, entry.at)

    def _why_unknown(self, child: str, parents: Sequence[str], labels: tuple[str, ...]) -> str:
        if len(labels) != len(parents):
            return f"{_row(child, labels)} needs one state for each of {len(parents)} parents"
        parent, label = next(
            pair
            for pair in zip(parents, labels, strict=True)
            if pair[1] not in self.states[pair[0]]
        )
        return f"in {_row(child, labels)}, {shown(label)} is not a state of {shown(parent)}"


def _row(child: str, labels: tuple[str, ...] | None) -> str:
    if labels is None:
        return f"the default row of {shown(child)}"
    if not labels:
        return f"the table of {shown(child)}"
    return f"the row ({', '.join(shown(label)[1:-1] for label in labels)}) of {shown(child)}"


def _repeated(names: Iterable[str]) -> str:
    from collections import Counter

    return Counter(names).most_common(1)[0][0]


def fits_floats(factor: Factor) -> bool:
    """Whether a table's `values` can be written, as none has become inf or a false 0."""
    cells = zip(factor.values, factor.logs, strict=True)
    return not any(value == inf or (value == 0 and log > -inf) for value, log in cells)
