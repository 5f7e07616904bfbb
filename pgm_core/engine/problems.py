"""Some of a model's factors with some states known: planned, held to a limit, and then run."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import inf
from typing import TypeVar

from pgm_core.engine.on_lists import OnLists
from pgm_core.engine.operations import Operations
from pgm_core.engine.orders import Search
from pgm_core.engine.passes import NeedsLogarithms, Run
from pgm_core.engine.plans import Plan, Possible, Scope, make_plan
from pgm_core.errors import ImpossibleEvidence, TooLarge
from pgm_core.factor import Factor
from pgm_core.graphs.elimination import MOST_CELLS, REMEDIES
from pgm_core.machine import memory, use_numpy
from pgm_core.tables import SAFE_SPREAD

T = TypeVar("T")

# Looking for impossible states pays if the cliques have this many cells for each factor.
_CELLS_TO_NARROW = 4000
# The most bytes that a cell can take, with its derivative and a working copy.
_BYTES_IN_ARRAYS, _BYTES_IN_LISTS = 24, 100
_ALWAYS_FITS = 100_000


def check_size(cells: int, limit: int | None, as_lists: bool = False) -> None:
    """Refuse more than `limit` cells or, by default, more than fit in half of the memory."""
    if limit is None:
        if cells <= _ALWAYS_FITS:
            return
        limit = memory() // 2 // _BYTES_IN_ARRAYS
        if as_lists or (cells <= limit and not use_numpy(cells)):
            limit = memory() // 2 // _BYTES_IN_LISTS
    if cells > (limit := min(limit, MOST_CELLS)):
        unit = "table cells or more" if cells > MOST_CELLS else "table cells"
        raise TooLarge(cells, limit, unit, REMEDIES)


class Problem:
    """A plan that needs `cells` cells. It serves for any states of the `known` variables, unless
    it is `narrowed` to the states that these leave `possible`.

    The variables in `last` are left in the last root or, with `maximize`, are maximized out.
    """

    __slots__ = ("_whole", "cells", "narrowed", "plan", "possible", "sizes")

    def __init__(
        self,
        sizes: Sequence[int],
        factors: Sequence[tuple[Scope, Factor]],
        known: Possible,
        last: Scope = (),
        maximize: bool = False,
    ) -> None:
        self._whole, self.sizes, self.possible, self.narrowed = sizes, sizes, known, False
        scopes = _free_scopes(factors, known)
        search = Search(sizes, scopes, frozenset(last))
        if search.best.cells > _CELLS_TO_NARROW * len(factors):
            possible = _narrowed(sizes, factors, known)
            if possible != known:
                fewer = [len(possible[v]) if v in possible else n for v, n in enumerate(sizes)]
                smaller = _free_scopes(factors, possible)
                still = tuple([v for v in last if fewer[v] > 1])
                # An order is a guess, so fewer states do not always give smaller cliques.
                if (
                    rival := Search(fewer, smaller, frozenset(still))
                ).best.cells < search.best.cells:
                    search, scopes, last = rival, smaller, still
                    self.sizes, self.possible = fewer, possible
            self.narrowed = True
        order, self.cells = search.improve()
        self.plan = Plan([], [], [], [], [])
        if self.cells <= MOST_CELLS:
            self.plan = make_plan(self.sizes, scopes, order, last, maximize)
            self.cells = max(self.cells, sum(self.plan.cells[len(scopes) :]))

    def solve(
        self, factors: Sequence[tuple[Scope, Factor]], known: Possible, read: Callable[[Run], T]
    ) -> T:
        """What `read` makes of the forward pass, which is on floats if they suffice."""
        spreads = [factor.spread for _, factor in factors]
        possible = self.possible if self.narrowed else known
        size = self._whole.__getitem__

        def attempt(in_logs: bool) -> T:
            operations = _operations(self.cells, in_logs)
            tables = []
            for scope, factor in factors:
                shape = tuple(map(size, scope))
                table = operations.load(factor.logs if in_logs else factor.values, shape)
                if not possible.keys().isdisjoint(scope):
                    table = operations.select(table, shape, [*map(possible.get, scope)])
                tables.append(table)
            run = Run(operations, self.plan, self.sizes, tables, spreads)
            if run.log_partition == -inf:
                raise ImpossibleEvidence
            return read(run)

        if max(spreads, default=0) <= 2 * SAFE_SPREAD:
            try:
                return attempt(in_logs=False)
            except NeedsLogarithms:
                pass
        return attempt(in_logs=True)


def _free_scopes(factors: Sequence[tuple[Scope, Factor]], possible: Possible) -> list[Scope]:
    settled = {v for v, places in possible.items() if len(places) == 1}
    return [
        scope if settled.isdisjoint(scope) else tuple([v for v in scope if v not in settled])
        for scope, _ in factors
    ]


def _narrowed(
    sizes: Sequence[int], factors: Sequence[tuple[Scope, Factor]], known: Possible
) -> Possible:
    from pgm_core.engine.arc_consistency import possible_states

    in_logs = any(factor.spread > SAFE_SPREAD for _, factor in factors)
    operations = _operations(sum([len(factor) for _, factor in factors]), in_logs)
    if (possible := possible_states(operations, sizes, factors, known)) is None:
        raise ImpossibleEvidence
    return possible


def _operations(cells: int, in_logs: bool) -> Operations:
    if use_numpy(cells):
        from pgm_core.engine.on_arrays import OnArrays

        return OnArrays(in_logs)
    return OnLists(in_logs)
