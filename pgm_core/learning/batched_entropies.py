"""The entropies that a search needs, on NumPy: one family, joined by every variable in turn."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from math import ceil, prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pgm_core.data.dataset import Dataset

# No array of one call has many more cells than this.
_BATCH_CELLS = 4_000_000
# Arrays of this many cells stay in the processor's cache.
_CACHED_CELLS = 50_000
# One step over 64 rows' bits costs as much as counting one row for this share of a variable.
_BIT_COST = 0.25 / 64
# The places of the first two sets of rows that are tested.
_NO_ROWS, _ALL_ROWS = 0, 1

Array = NDArray[Any]


class Entropies:
    """Counts on complete data, in which every state of every variable has a number."""

    def __init__(self, data: Dataset, names: Sequence[str]) -> None:
        self._rows = rows = len(data)
        self._place = {name: place for place, name in enumerate(names)}
        self._sizes = [len(data.states[name]) for name in names]
        self._starts = np.cumsum([0, *self._sizes[:-1]])
        self._states = sum(self._sizes)
        columns = map(data.packed, names)
        self._codes = np.array(
            [memoryview(column) if isinstance(column, bytes) else column for column in columns],
            np.min_scalar_type(max(self._sizes)),
        )
        counts = np.arange(rows + 1)
        self._terms = counts * np.log(rows / np.maximum(counts, 1)) / rows
        # H(these variables, x) for each variable x. Families that differ in their child share it.
        self._joint: dict[frozenset[int], Array] = {}
        if self._states**2 * ceil(rows / 64) <= _BATCH_CELLS:
            self._count_pairs()
        else:
            singles = map(np.bincount, self._codes)
            self._joint[frozenset()] = np.array([self._terms.take(own).sum() for own in singles])

    def given_each(self, parents: Sequence[str], child: str) -> list[float] | None:
        """H(child | parents, x) for each variable x, or None if the table would be too large."""
        family = [self._place[name] for name in (child, *parents)]
        together, apart, joint = frozenset(family), frozenset(family[1:]), self._joint
        if together not in joint or apart not in joint:
            cells = prod([self._sizes[variable] for variable in family])
            if cells * self._states > _BATCH_CELLS:
                return None
            if cells * self._states * _BIT_COST < len(self._sizes):
                counts = self._bits.count(self._bits.joint_states(family))
            else:
                counts = self._count_rows(family, cells)
            joint[together] = self._entropies(counts)
            if apart not in joint:
                by_child = counts.reshape(self._sizes[family[0]], -1, self._states)
                joint[apart] = self._entropies(by_child.sum(axis=0))
        entropies: list[float] = (joint[together] - joint[apart]).tolist()
        return entropies

    def alone(self, name: str) -> float:
        """H(name)."""
        return float(self._joint[frozenset()][self._place[name]])

    def _entropies(self, counts: Array) -> Array:
        """For each variable, the entropy of the columns that count its states."""
        return np.add.reduceat(self._terms.take(counts).sum(axis=0), self._starts)

    def _count_pairs(self) -> None:
        """A search starts from every pair of variables. On small data, one call counts them all."""
        terms = self._terms.take(self._bits.count(self._bits.states))
        pairs = np.add.reduceat(np.add.reduceat(terms, self._starts), self._starts, axis=1)
        self._joint[frozenset()] = pairs.diagonal()
        self._joint.update((frozenset([variable]), row) for variable, row in enumerate(pairs))

    def _count_rows(self, family: list[int], cells: int) -> Array:
        """How many rows have each joint state of the family, and each state of any variable."""
        joint = np.ravel_multi_index(self._codes[family], [self._sizes[v] for v in family])
        counts = np.zeros(cells * self._states, np.intp)
        step = max(1, max(_CACHED_CELLS, 4 * len(counts)) // len(self._sizes))
        for start in range(0, self._rows, step):
            places = self._codes[:, start : start + step] + self._starts[:, None]
            places += joint[start : start + step] * self._states
            counts += np.bincount(places.ravel(), minlength=len(counts))
        return counts.reshape(cells, -1)

    @cached_property
    def _bits(self) -> _RowSets:
        return _RowSets(self._codes, self._sizes)


class _RowSets:
    """The rows that have each of the `states`, as bits. To count is then to intersect two sets.

    The sets tested are cumulative: the rows with this state or an earlier one. A state's count is
    then a difference, and the set of all rows serves for the last state of every variable.
    """

    def __init__(self, codes: Array, sizes: list[int]) -> None:
        rows = codes.shape[1]
        self._count_type = np.min_scalar_type(rows)
        tested = list(_packed(np.array([[False], [True]]).repeat(rows, axis=1)))
        before: list[int] = []
        up_to: list[int] = []
        self._spans = []
        for column, size in zip(codes, sizes, strict=True):
            self._spans.append(slice(len(up_to), len(up_to) + size))
            places = range(len(tested), len(tested) + size - 1)
            tested += list(_packed(column <= np.arange(size - 1, dtype=column.dtype)[:, None]))
            before += [_NO_ROWS, *places]
            up_to += [*places, _ALL_ROWS]
        self._tested = np.array(tested)
        self._before, self._up_to = np.array(before), np.array(up_to)
        self.states = self._tested[up_to] ^ self._tested[before]
        if len(self._tested) > self.states.shape[1]:  # NumPy is quickest along the longer axis.
            self._tested = np.asfortranarray(self._tested)

    def joint_states(self, variables: list[int]) -> Array:
        """The rows that have each joint state of these variables."""
        groups: Array = self.states[self._spans[variables[0]]]
        for variable in variables[1:]:
            states = self.states[self._spans[variable]]
            groups = (groups[:, None] & states).reshape(-1, groups.shape[-1])
        return groups

    def count(self, groups: Array) -> Array:
        """How many rows of each group have each of the `states`."""
        cumulative = np.zeros((len(groups), len(self._tested)), np.intp)
        (used,) = np.bitwise_or.reduce(groups, axis=1).nonzero()
        step = max(1, _CACHED_CELLS // self._tested.size)
        for start in range(0, len(used), step):
            some = used[start : start + step]
            bits = np.bitwise_count(groups.take(some, axis=0)[:, None] & self._tested)
            cumulative[some] = np.einsum("gsw->gs", bits, dtype=self._count_type)
        counts: Array = cumulative.take(self._up_to, axis=1) - cumulative.take(self._before, axis=1)
        return counts


def _packed(flags: Array) -> Array:
    """Each row of `flags` as 64-bit words."""
    padded = np.zeros((len(flags), ceil(flags.shape[1] / 64) * 64), bool)
    padded[:, : flags.shape[1]] = flags
    return np.packbits(padded, axis=1).view(np.uint64)
