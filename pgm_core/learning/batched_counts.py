"""The E step on NumPy, for many rows at once: one bucket tree, with a last axis for the rows.

Elimination works in logarithms, so that no row underflows, and leaves each variable's
distribution given those that go after it. Multiplying these in reverse gives every posterior.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import fsum, inf
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pgm_core.factor import Factor
from pgm_core.graphs.elimination import Removal
from pgm_core.progress import counted
from pgm_core.scopes import Scope

# A batch has as many rows as make this many cells in all its cliques.
_BATCH_CELLS = 2_000_000

Array = NDArray[Any]


class _Table(NamedTuple):
    """A factor's logarithms, over its variables that have `gaps` and one axis for the `seen`."""

    gaps: Scope
    seen: Scope
    logs: Array
    counts: Array
    axes: list[int]


class Batches:
    """Distinct `rows`, with their repeats. The `plan` eliminates every variable that has a gap."""

    def __init__(
        self, sizes: Mapping[str, int], rows: Mapping[Sequence[int], int], plan: list[Removal]
    ) -> None:
        self._sizes = sizes
        self._turn = {step.node: turn for turn, step in enumerate(plan)}
        self._cliques = {step.node: (step.node, *self._sorted(step.neighbours)) for step in plan}
        self._batch = max(1, _BATCH_CELLS // sum(step.cells for step in plan))
        kind = np.min_scalar_type(max(sizes.values()))
        codes = np.array([memoryview(r) if isinstance(r, bytes) else r for r in rows], kind)
        self._columns = dict(zip(sizes, codes.T.copy(), strict=True))
        self._repeats = np.array(list(rows.values()), float)

    def count(self, factors: Sequence[Factor]) -> tuple[list[list[float]], float]:
        """Each factor's expected counts, and the log-likelihood. If that is -inf, no counts."""
        tables = list(map(self._table, factors))
        starts, terms = range(0, len(self._repeats), self._batch), []
        for start in counted(starts, "filling gaps", len(starts)):
            terms.append(self._count_batch(tables, slice(start, start + self._batch)))
            if terms[-1] == -inf:
                return [], -inf
        counts = []
        for table in tables:
            whole = table.counts.reshape(self._shape(table.gaps + table.seen))
            counts.append(whole.transpose(np.argsort(table.axes)).ravel().tolist())
        return counts, fsum(terms)

    def _count_batch(self, tables: list[_Table], rows: slice) -> float:
        repeats = self._repeats[rows]
        places = [self._places(table.seen, rows) for table in tables]
        # The bucket None takes what has no variable left, which is a term of the likelihood.
        buckets: dict[str | None, list[tuple[Scope, Array]]] = {x: [] for x in (*self._turn, None)}
        for table, place in zip(tables, places, strict=True):
            logs = table.logs if place is None else table.logs.take(place, axis=-1)
            buckets[_first(table.gaps)].append((table.gaps, logs))

        beliefs: dict[str | None, Array] = {None: repeats}
        for x, clique in self._cliques.items():
            product = np.empty((*self._shape(clique), len(repeats)))
            product[:] = self._widened(self._evidence(x, rows), (x,), clique)
            for scope, logs in buckets.pop(x):
                product += self._widened(logs, scope, clique)
            beliefs[x], message = _eliminate_first(product)
            buckets[_first(clique[1:])].append((clique[1:], message))
        likelihood = fsum(float((logs * repeats).sum()) for _, logs in buckets[None])

        for x, clique in reversed(self._cliques.items()):
            beliefs[x] *= self._marginal(beliefs, clique[1:])
        for table, place in zip(tables, places, strict=True):
            posterior = self._marginal(beliefs, table.gaps).reshape(-1, len(repeats))
            if place is None:
                table.counts[:] += posterior.sum(axis=1)
            else:
                cells = np.arange(len(posterior))[:, None] * table.logs.shape[-1] + place
                table.counts[:] += np.bincount(cells.ravel(), posterior.ravel(), table.logs.size)
        return likelihood

    def _table(self, factor: Factor) -> _Table:
        gaps = self._sorted([name for name in factor.variables if name in self._turn])
        seen = tuple(name for name in factor.variables if name not in gaps)
        axes = [factor.variables.index(name) for name in gaps + seen]
        logs = np.reshape(factor.logs, self._shape(factor.variables)).transpose(axes)
        return _Table(gaps, seen, logs.reshape(*self._shape(gaps), -1), np.zeros(logs.size), axes)

    def _places(self, seen: Scope, rows: slice) -> Array | None:
        """Each row's joint state of variables that have no gaps."""
        columns = [self._columns[name][rows] for name in seen]
        return np.ravel_multi_index(columns, self._shape(seen)) if seen else None

    def _evidence(self, name: str, rows: slice) -> Array:
        """0 for each state that a row allows, and -inf for the others."""
        codes, size = self._columns[name][rows], self._sizes[name]
        return np.where((codes == np.arange(size)[:, None]) | (codes == size), 0.0, -inf)

    def _widened(self, table: Array, scope: Scope, clique: Scope) -> Array:
        return table.reshape(*[self._sizes[name] if name in scope else 1 for name in clique], -1)

    def _marginal(self, beliefs: Mapping[str | None, Array], scope: Scope) -> Array:
        """The posterior of `scope` in each row, times the row's repeats."""
        clique = self._cliques[scope[0]] if scope else ()
        others = tuple(axis for axis, name in enumerate(clique) if name not in scope)
        belief = beliefs[_first(scope)]
        return belief.sum(axis=others) if others else belief

    def _sorted(self, names: Sequence[str]) -> Scope:
        return tuple(sorted(names, key=self._turn.__getitem__))

    def _shape(self, scope: Scope) -> list[int]:
        return [self._sizes[name] for name in scope]


def _first(scope: Scope) -> str | None:
    return scope[0] if scope else None


def _eliminate_first(logs: Array) -> tuple[Array, Array]:
    """The first axis's distribution given the others, made in place, and the log of its sum."""
    peak = logs.max(axis=0)
    logs -= np.where(peak == -inf, 0.0, peak)
    weights = np.exp(logs, out=logs)
    # The peak's own weight is 1, so this changes only a sum of zeros.
    total = np.maximum(weights.sum(axis=0), 1.0)
    weights /= total
    return weights, peak + np.log(total)
