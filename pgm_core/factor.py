"""Factors: tables of non-negative numbers over named variables."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product
from math import exp, fsum, inf, log, prod
from operator import add, mul
from types import MappingProxyType
from typing import Any

from pgm_core import tables
from pgm_core.arguments import check_evidence, is_missing
from pgm_core.errors import ImpossibleEvidence, ModelError, QueryError, TooLarge
from pgm_core.scopes import (
    Assignment,
    Axes,
    Row,
    Scope,
    States,
    Values,
    checked_states,
    state_index,
    table_values,
)

#: The most table cells that a product or a textbook algorithm may use, unless `limit` is given.
DEFAULT_LIMIT = 5_000_000

_new = object.__new__


class Factor:
    """An immutable table with a number for each joint state. The last variable runs fastest.

    The operations are those of Koller and Friedman (2009), chapters 4 and 9. A table with
    numbers beyond about 10^±150 is worked on in logarithms, so no product overflows or vanishes.

    The `values` are a flat list, or an array or nested lists with an axis for each variable. A
    matrix may also have a row for each joint state of all the variables but the last.

    >>> f = Factor({"A": ["a0", "a1"], "B": ["b0", "b1"]}, [[30, 5], [1, 10]])
    >>> f["a0", "b1"]
    5.0
    >>> print((f * Factor({"B": ["b0", "b1"]}, [1, 2])).sum_out("B"))
    A   value
    a0     40
    a1     21
    """

    __slots__ = ("_axes", "_bound", "_extreme", "_logs", "_spread", "_values")
    _logs: tuple[float, ...] | None
    _spread: float | None

    def __init__(self, states: States, values: Values) -> None:
        checked = checked_states(states)
        cells = table_values(values, checked)
        axes = _fitting(checked, len(cells))
        if min(cells) < 0 or max(cells) == inf:
            bad = next(cell for cell in cells if not 0 <= cell < inf)
            raise ModelError(f"A factor's values must be finite and not negative, unlike {bad}.")
        self._fill(axes, cells, False, inf)

    def __mul__(self, other: Factor) -> Factor:
        return self.times(other) if isinstance(other, Factor) else NotImplemented

    def times(self, other: Factor, limit: int = DEFAULT_LIMIT) -> Factor:
        """`self * other`: each row is the product of the two rows that agree with it.

        A product that adds variables to this factor may have up to `limit` cells.
        """
        axes = self._axes
        if not (isinstance(other, Factor) and other._axes.states.items() <= axes.states.items()):
            axes = Axes(merged_states([self, other]))
            if (needed := prod(axes.shape)) > limit:
                raise TooLarge(needed, limit)
        in_logs = self._extreme or other._extreme
        left: Sequence[float] = self.logs if in_logs else self._values
        right: Sequence[float] = other.logs if in_logs else other._values
        if self._axes is not axes:
            left = axes.widening(self._axes.variables)(left)
        if other._axes.variables != axes.variables:
            right = axes.widening(other._axes.variables)(right)
        cells = map(add if in_logs else mul, left, right)
        return _new(Factor)._fill(axes, cells, in_logs, self._bound + other._bound)

    def __pow__(self, exponent: float) -> Factor:
        """Each number to a positive power."""
        if not 0 < exponent < inf:
            raise QueryError(f"A factor's exponent must be positive and finite, unlike {exponent}.")
        if exponent == 1:
            return self
        return _new(Factor)._fill(
            self._axes, [exponent * cell for cell in self.logs], True, exponent * self._bound
        )

    def sum_out(self, *names: str) -> Factor:
        """Add up the rows that differ only in these variables."""
        return self._without(names, tables.add_log_rows if self._extreme else tables.add_rows)

    def max_out(self, *names: str) -> Factor:
        """Keep the largest of the rows that differ only in these variables."""
        return self._without(names, tables.max_rows)

    def condition(self, evidence: Assignment) -> Factor:
        """Keep the rows that agree with `evidence`, and drop the observed variables.

        The result is not normalized. Evidence on variables outside the scope is ignored.

        >>> Factor({"A": ["a0", "a1"], "B": ["b0", "b1"]}, [30, 5, 1, 10]).condition({"B": "b1"})
        Factor({'A': ('a0', 'a1')}, [5.0, 10.0])
        """
        check_evidence(evidence)
        if evidence.keys().isdisjoint(self._axes.variables):
            return self
        states = {n: own for n, own in self._axes.states.items() if is_missing(evidence.get(n))}
        if len(states) == len(self._axes.states):
            return self
        cells = self._select(self._cells(self._extreme), evidence)
        return _new(Factor)._fill(Axes(states), cells, self._extreme, self._bound)

    def normalize(self) -> Factor:
        """Scale the numbers to sum to 1. If all are zero, that is `ImpossibleEvidence`."""
        if self._extreme:
            return _new(Factor)._fill(self._axes, tables.log_normalize(self.logs), True, inf)
        if not (total := fsum(self._values)):
            raise ImpossibleEvidence("Every row has weight zero, so there is no distribution.")
        cells = [cell / total for cell in self._values]
        return _new(Factor)._fill(self._axes, cells, False, self._bound + abs(log(total)))

    def conditional(self, *names: str) -> Factor:
        """The distribution of `names` given the other variables, with `names` placed last.

        Where the condition has weight zero any distribution would do, and this one is uniform.

        >>> Factor({"A": ["0", "1"], "B": ["0", "1"]}, [3, 1, 0, 0]).conditional("B").values
        (0.75, 0.25, 0.5, 0.5)
        """
        table = self.reorder(*(name for name in self._axes.variables if name not in names), *names)
        size = prod(len(self._axes.states[name]) for name in names)
        cells, scaled = table._cells(self._extreme), []
        for start in range(0, len(cells), size):
            row = cells[start : start + size]
            if self._extreme:
                scaled += tables.log_normalize(row if max(row) > -inf else [0.0] * size)
            else:
                total = fsum(row)
                scaled += [cell / total for cell in row] if total else [1 / size] * size
        return _new(Factor)._fill(table._axes, scaled, self._extreme, inf)

    def reorder(self, *names: str) -> Factor:
        """The same table with its variables in this order."""
        if names == self._axes.variables:
            return self
        states = {name: self._axes.states[self._axes.known(name)] for name in names}
        if not len(names) == len(states) == len(self._axes.states):
            raise QueryError(f"Name each of {self._axes.variables} once.")
        axes = Axes(states)
        cells = axes.widening(self._axes.variables)(self._cells(self._extreme))
        return _new(Factor)._fill(axes, cells, self._extreme, self._bound)

    @classmethod
    def from_logs(cls, states: States, logs: Values) -> Factor:
        """The factor with these natural logarithms, which may be far beyond a float's range.

        Their size may be up to 10^10, or they may be -inf.

        >>> Factor.from_logs({"A": ["0", "1"]}, [-5000, -5000]).normalize().values
        (0.5, 0.5)
        """
        checked = checked_states(states)
        cells = table_values(logs, checked)
        if inf in cells:
            raise ModelError("A factor's values must be finite: no log is inf, no energy -inf.")
        factor = unchecked(checked, cells, in_logs=True)
        check_scale(factor.spread, "An energy or logarithm has the size")
        return factor

    @classmethod
    def from_energies(cls, states: States, energies: Values) -> Factor:
        """The factor exp(-E). An energy may be negative; an infinite one forbids its state."""
        return cls.from_logs(
            states, [-energy for energy in table_values(energies, checked_states(states))]
        )

    @property
    def variables(self) -> tuple[str, ...]:
        """The scope, slowest variable first."""
        return self._axes.variables

    @property
    def states(self) -> Mapping[str, tuple[str, ...]]:
        """The states of each variable."""
        return MappingProxyType(self._axes.states)

    @property
    def values(self) -> tuple[float, ...]:
        """The numbers, row by row. One that no float can hold reads as 0 or inf: see `logs`."""
        return self._values

    @property
    def logs(self) -> tuple[float, ...]:
        """The natural logarithm of each number, right at any scale."""
        if self._logs is None:
            self._logs = tuple(tables.to_logs(self._values))
        return self._logs

    @property
    def energies(self) -> tuple[float, ...]:
        """-log of each number."""
        return tuple(0.0 - logarithm for logarithm in self.logs)

    @property
    def spread(self) -> float:
        """How far the positive numbers stray from 1: the largest |log value|."""
        if self._spread is None:
            self._spread = tables.spread(self._values)
        return self._spread

    @property
    def total(self) -> float:
        """The sum of the numbers."""
        return tables.from_log(self.log_total) if self._extreme else fsum(self._values)

    @property
    def log_total(self) -> float:
        """The logarithm of the sum, right at any scale."""
        return tables.log_sum_exp(self.logs) if self._extreme else tables.to_logs([self.total])[0]

    def rows(self) -> Iterator[tuple[Row, float]]:
        """Each joint state with its number."""
        return zip(product(*self._axes.states.values()), self._values, strict=True)

    def index(self, key: str | Row | Assignment) -> int:
        """The place of a row. In an assignment, variables outside the scope are ignored.

        So `f.index(row)` and `g.index(row)` are the two rows that make a row of `f * g`.

        >>> f = Factor({"A": ["a0", "a1"], "B": ["b0", "b1"]}, [30, 5, 1, 10])
        >>> f.index({"A": "a1", "B": "b0", "C": "c1"}), f.assignment(2)
        (2, {'A': 'a1', 'B': 'b0'})
        """
        return self._axes.index(key)

    def assignment(self, index: int) -> dict[str, str]:
        """The state of each variable in row number `index`."""
        return self._axes.assignment(index)

    def matching(self, assignment: Assignment) -> tuple[int, ...]:
        """The places of the rows that agree with `assignment`.

        They are the rows that conditioning keeps, and those that make one row of a sum.

        >>> Factor({"A": ["a0", "a1"], "B": ["b0", "b1"]}, [30, 5, 1, 10]).matching({"B": "b1"})
        (1, 3)
        """
        return tuple(map(int, self._select(range(len(self._values)), assignment)))

    def __getitem__(self, key: str | Row | Assignment) -> float:
        return self._values[self.index(key)]

    def __iter__(self) -> Iterator[float]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Factor) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        """Lets `numpy.asarray(factor)` give an array with an axis for each variable."""
        from importlib import import_module

        array = import_module("numpy").array(self._values, dtype)
        return array.reshape(self._axes.shape)

    def __repr__(self) -> str:
        cells = self._cells(self._extreme)
        shown = ", ".join(map(repr, cells[:32])) + (", ..." if len(cells) > 32 else "")
        return f"Factor{'.from_logs' if self._extreme else ''}({self._axes.states}, [{shown}])"

    def __str__(self) -> str:
        lines = [(*self._axes.variables, "value")]
        for index, (row, value) in enumerate(self.rows()):
            lost = self._extreme and value in (0, inf) and self.logs[index] > -inf
            lines.append((*row, f"exp({self.logs[index]:.6g})" if lost else f"{value:.6g}"))
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        return "\n".join(
            "  ".join([*map(str.ljust, line[:-1], widths), line[-1].rjust(widths[-1])])
            for line in lines
        )

    def _repr_html_(self) -> str | None:
        from pgm_core.display import as_html

        return as_html(self)

    def _cells(self, in_logs: bool) -> tuple[float, ...]:
        return self.logs if in_logs else self._values

    def _fill(self, axes: Axes, cells: Iterable[float], in_logs: bool, bound: float) -> Factor:
        """`bound` is at least the `spread`, which is measured only if it could be extreme."""
        self._axes = axes
        if in_logs:
            self._logs = tuple(cells)
            self._values = tables.from_logs(self._logs)
        else:
            self._logs, self._values = None, tuple(cells)
        self._spread = None
        if bound > tables.SAFE_SPREAD:
            spread = tables.log_spread(self.logs) if in_logs else tables.spread(self._values)
            self._spread = bound = spread
        self._bound = bound
        self._extreme = bound > tables.SAFE_SPREAD
        return self

    def _identity(self) -> tuple[object, ...]:
        return tuple(self._axes.states.items()), self._extreme, self._cells(self._extreme)

    def _select(self, cells: Sequence[float], evidence: Assignment) -> tables.Cells:
        seen = [name for name in self._axes.variables if not is_missing(evidence.get(name))]
        fixed = {name: state_index(self._axes.states, name, evidence[name]) for name in seen}
        free = tuple(name for name in self._axes.variables if name not in fixed)
        sizes = dict(zip(self._axes.variables, self._axes.shape, strict=True))
        return tables.rearrange(cells, self._axes.variables, free, sizes, fixed)

    def _without(self, names: Scope, merge: tables.Merge) -> Factor:
        rest, merged = self._axes.without(names, merge)
        cells = merged(self.logs if self._extreme else self._values)
        return _new(Factor)._fill(rest, cells, self._extreme, self._bound + log(len(self._values)))


def multiply(factors: Iterable[Factor], limit: int = DEFAULT_LIMIT) -> Factor:
    """The product of any number of factors. That of none is the constant 1.

    >>> multiply([Factor({"A": ["0", "1"]}, [2, 3])] * 3).values
    (8.0, 27.0)
    """
    remaining = iter(factors)
    result = next(remaining, _ONE)
    if not isinstance(result, Factor):
        raise ModelError("Give the factors as one list, as in multiply([f, g]).")
    for factor in remaining:
        result = result.times(factor, limit)
    return result


def geometric_mean(a: Factor, b: Factor, share: float) -> Factor:
    """a^share × b^(1 - share), normalized, for distributions that agree on some possible row."""
    logs = [share * x + (1 - share) * y for x, y in zip(a.logs, b.logs, strict=True)]
    if a._extreme or b._extreme:
        return _new(Factor)._fill(a._axes, logs, True, inf).normalize()
    shift = log(sum(map(exp, logs)))
    bound = max(a._bound, b._bound) - shift
    return _new(Factor)._fill(a._axes, [cell - shift for cell in logs], True, bound)


def indicator(states: States, evidence: Assignment | None = None) -> Factor:
    """The factor that is 1 in the rows that agree with `evidence`, and 0 in the others."""
    axes = Axes(checked_states(states))
    ones = _new(Factor)._fill(axes, [1.0] * prod(axes.shape), False, 0.0)
    if not evidence or not any(name in evidence for name in states):
        return ones
    agreeing = set(ones.matching(evidence))
    return Factor(states, [row in agreeing for row in range(len(ones))])


def check_scale(size: float, what: str) -> None:
    """Refuse logarithms so large that adding an ordinary one to them would change nothing."""
    if size > tables.LARGEST_LOG:
        raise ModelError(
            f"{what} {size:.3g}. Past {tables.LARGEST_LOG:.0e}, rounding would swamp the smaller "
            "terms. Use a smaller energy or a higher temperature, or an energy of inf to forbid "
            "a state."
        )


def merged_states(factors: Iterable[Factor], first: States | None = None) -> dict[str, Row]:
    """The states of the variables in `first` and in `factors`, which must agree on them."""
    states = checked_states(first) if first else {}
    for factor in factors:
        if not isinstance(factor, Factor):
            raise ModelError(f"Expected a Factor, not {factor!r}.")
        for name, own in factor._axes.states.items():
            if states.setdefault(name, own) != own:
                raise ModelError(f"{name!r} has the states {states[name]} and also {own}.")
    return states


def unchecked(states: dict[str, Row], cells: tables.Cells, in_logs: bool) -> Factor:
    """A factor from states and numbers that are already known to be sound."""
    return _new(Factor)._fill(_fitting(states, len(cells)), cells, in_logs, inf)


def _fitting(states: dict[str, Row], count: int) -> Axes:
    axes = Axes(states)
    if count != (needed := prod(axes.shape)):
        scope = ", ".join(states) or "no variables"
        raise ModelError(f"A table over {scope} needs {needed} values, not {count}.")
    return axes


_ONE = Factor({}, [1])
