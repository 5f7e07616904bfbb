"""An elimination as a list of steps, each of which multiplies two tables and sums some axes out.

Each table waits in the bucket of whichever of its variables goes first (Dechter 1999). A bucket's
tables are paired off, smallest first, as in a binary join tree (Shenoy 1997). A variable is summed
out as soon as no other table has it, so most products never have to be held.
"""

from __future__ import annotations

from bisect import insort
from collections.abc import Collection, Sequence
from itertools import filterfalse
from math import log, prod
from typing import NamedTuple

from pgm_core.tables import Shape

Scope = tuple[int, ...]
#: For each variable that has lost some states, the places of those that are left.
Possible = dict[int, tuple[int, ...]]
#: The number of the table that holds a lone 1, for a step that has nothing to multiply by.
UNIT = -1

LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
# A table chooses its partner among this many, which keeps a crowded bucket linear.
_PARTNERS = 6
# Two tables this small are paired without a search.
_FEW_CELLS = 200


class Step(NamedTuple):
    """Multiply the tables numbered `left` and `right`, whose product has `clique` and `shape`.

    `growth` is the logarithm of the product's size, which bounds what a sum can add.
    """

    left: int
    right: int
    clique: str
    shape: Shape
    growth: float
    maximize: bool


class Plan(NamedTuple):
    """The `steps` of an elimination, which hold no numbers.

    Tables are numbered: the factors first, then what each step makes. Each has its variables in
    `scopes`, their letters in `axes`, and its size in `cells`. Variables that never meet may share
    a letter. The product of the `roots` is the answer.
    """

    steps: list[Step]
    scopes: list[Scope]
    axes: list[str]
    cells: list[int]
    roots: list[int]


def make_plan(
    sizes: Sequence[int],
    factor_scopes: Sequence[Scope],
    order: Sequence[int],
    last: Collection[int] = (),
    maximize: bool = False,
) -> Plan:
    """Sum out the variables in `order`, but for those in `last`, which end it.

    Those are then maximized out, or else are left in the last root.

    >>> plan = make_plan([2, 3, 4], [(0,), (0, 1), (1, 2)], order=[0, 1, 2], last=[2])
    >>> for made, step in enumerate(plan.steps, 3):
    ...     print(f"{plan.axes[step.left]},{plan.axes[step.right]}->{plan.axes[made]}")
    a,ab->b
    ba,b->a
    """
    turn = dict(zip(order, range(len(order)), strict=True))
    pairing = _Pairing([sizes[v] for v in order], [{turn[v] for v in s} for s in factor_scopes])
    roots = pairing.eliminate(range(len(factor_scopes)), len(order) - len(last), False)
    if last:
        roots = pairing.eliminate(roots, len(order), True) if maximize else pairing.join(roots)

    # Lettering from the roots down gives distinct letters to the variables of each product.
    first = len(factor_scopes)
    letters = {} if maximize else dict(zip(last, LETTERS, strict=False))
    letter, variable, size = letters.__getitem__, order.__getitem__, sizes.__getitem__
    scopes = [*factor_scopes, *(tuple(map(variable, sorted(s))) for s in pairing.scopes[first:])]
    steps = []
    for made in reversed(range(first, len(scopes))):
        left, right, turns, maximizes = pairing.pairs[made - first]
        clique = [*map(variable, sorted(turns))]
        if len(clique) > len(scopes[made]):
            _add_letters(letters, clique, taken=[*map(letter, scopes[made])])
        shape = tuple(map(size, clique))
        axes = "".join(map(letter, clique))
        steps.append(Step(left, right, axes, shape, log(prod(shape)), maximizes))
    every = ["".join(map(letter, scope)) for scope in scopes]
    return Plan(steps[::-1], scopes, every, pairing.cells, roots)


def _add_letters(letters: dict[int, str], clique: list[int], taken: list[str]) -> None:
    """Give each variable of `clique` that has no letter the first that is not `taken`."""
    spare = filterfalse(taken.__contains__, LETTERS)
    for v in clique:
        if v not in letters:
            letters[v] = next(spare)


class _Pairing:
    """Chooses which tables to multiply. A variable is known here by its turn in the order."""

    __slots__ = ("_holders", "_size", "cells", "pairs", "scopes")

    def __init__(self, sizes: list[int], scopes: list[set[int]]) -> None:
        self._size = sizes.__getitem__
        self.scopes = scopes
        self.cells = [prod(map(self._size, scope)) for scope in scopes]
        self.pairs: list[tuple[int, int, set[int], bool]] = []
        self._holders = [0] * len(sizes)
        for scope in scopes:
            for v in scope:
                self._holders[v] += 1

    def eliminate(self, tables: Sequence[int], count: int, maximize: bool) -> list[int]:
        """Remove the first `count` variables from these tables, and list the tables left."""
        scopes, cells, holders = self.scopes, self.cells, self._holders
        buckets: list[list[int]] = [[] for _ in range(count + 1)]
        for table in tables:
            shared = [v for v in scopes[table] if v < count and holders[v] > 1]
            if not shared and scopes[table] and min(scopes[table]) < count:
                table = self._pair(table, UNIT, count, maximize)
            buckets[min(shared, default=count)].append(table)
        for bucket in buckets[:count]:
            if not bucket:
                continue
            if len(bucket) > 2:
                bucket.sort(key=cells.__getitem__, reverse=True)
            while len(bucket) > 2:
                table = bucket.pop()
                table = self._pair(table, self._partner(table, bucket), count, maximize)
                insort(bucket, table, key=lambda n: -cells[n])
            table = self._pair(bucket[0], bucket[1], count, maximize)
            buckets[min(min(scopes[table], default=count), count)].append(table)
        return buckets[count]

    def join(self, tables: list[int]) -> list[int]:
        """The constants among these tables, and then the product of the others."""
        product, *others = sorted([n for n in tables if self.scopes[n]], key=self.cells.__getitem__)
        for table in others:
            product = self._pair(product, table, 0, False)
        return [*(n for n in tables if not self.scopes[n]), product]

    def _partner(self, table: int, bucket: list[int]) -> int:
        """Take from the `bucket` whichever of its smallest makes the least product with `table`."""
        if self.cells[table] * self.cells[bucket[-1]] <= _FEW_CELLS:
            return bucket.pop()
        scope, places = self.scopes[table], range(-1, -1 - min(len(bucket), _PARTNERS), -1)
        return bucket.pop(
            min(places, key=lambda i: prod(map(self._size, scope | self.scopes[bucket[i]])))
        )

    def _pair(self, left: int, right: int, count: int, maximize: bool) -> int:
        holders, clique = self._holders, self.scopes[left]
        if right != UNIT:
            for v in clique & self.scopes[right]:
                holders[v] -= 1
            clique = clique | self.scopes[right]
        scope = {v for v in clique if holders[v] > 1 or v >= count}
        self.pairs.append((left, right, clique, maximize))
        self.scopes.append(scope)
        self.cells.append(prod(map(self._size, scope)))
        return len(self.scopes) - 1
