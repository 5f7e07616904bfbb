"""The two passes along a plan: forward to the total weight Z, and back to every posterior.

The way back finds ∂Z/∂t for a table t, which is the product of all the other tables, summed onto
t's variables. So t × ∂Z/∂t is their joint weight (Darwiche 2003), and nothing is ever divided.

Each table carries a bound on |log cell|. One that nears a float's range is measured and rescaled.
If that is not enough, `NeedsLogarithms` asks for logarithms, which always suffice.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from math import exp, fsum, log, prod

from pgm_core.engine.operations import Numbers, Operations
from pgm_core.engine.plans import UNIT, Plan
from pgm_core.progress import counted
from pgm_core.tables import Cells, Shape, to_logs

# Floats keep their full precision within e^±708.
_LARGEST_FLOAT_LOG = 700.0
# Work as small as this is over before anyone could watch it.
_TOO_SMALL_TO_WATCH = 100_000
# Finding one more table's derivative takes about as long as this many cells.
_DERIVATIVE_CELLS = 500
_LOG_2 = log(2)


class NeedsLogarithms(Exception):
    """The numbers of one product lie too far apart for floats."""


class Table:
    """Some `numbers` over these `axes`. No positive one has a logarithm beyond ±`bound`."""

    __slots__ = ("axes", "bound", "numbers")

    def __init__(self, numbers: Numbers, axes: str, bound: float) -> None:
        self.numbers, self.axes, self.bound = numbers, axes, bound


class Run:
    """The forward pass, which gives `log_partition` if the plan leaves no variable."""

    __slots__ = ("_log_scales", "_operations", "_plan", "_sizes", "_tables", "log_partition")

    def __init__(
        self,
        operations: Operations,
        plan: Plan,
        sizes: Sequence[int],
        factors: Iterable[Numbers],
        spreads: Iterable[float],
    ) -> None:
        self._operations, self._plan, self._sizes = operations, plan, sizes
        self._log_scales: list[float] = []
        unit = Table(operations.load([0.0 if operations.in_logs else 1.0], ()), "", 0.0)
        tables = [*map(Table, factors, plan.axes, spreads), *[unit] * (len(plan.steps) + 1)]
        self._tables, product = tables, self._product
        for made in self._watched(range(len(plan.axes) - len(plan.steps), len(plan.axes)), "in"):
            left, right, clique, shape, growth, maximize = plan.steps[made - len(plan.axes)]
            tables[made] = product(
                tables[left], tables[right], plan.axes[made], clique, shape, growth, maximize
            )
        constants = [
            operations.listed(tables[n].numbers)[0] for n in plan.roots if not plan.axes[n]
        ]
        logs = constants if operations.in_logs else to_logs(constants)
        self.log_partition = fsum(self._log_scales + logs)

    def last_root(self) -> tuple[Cells, bool]:
        """The weights, up to a constant, of the variables left; and whether they are logarithms."""
        root = self._tables[self._plan.roots[-1]]
        return self._operations.listed(root.numbers), self._operations.in_logs

    def posteriors(self, only: int | None = None) -> dict[int, Cells]:
        """The posterior of each variable, or of the `only` one."""
        readings = self._readings(only)
        found: dict[int, Cells] = {}
        for number, derivative in self._backward(readings):
            self._read(number, derivative, readings[number], found)
        return found

    def factor_weights(self, count: int) -> tuple[dict[int, Cells], bool]:
        """The joint weights of the first `count` factors' variables, and whether they are logs.

        Each is known up to a constant. A factor with no variables left has none.
        """
        found = {}
        for number, derivative in self._backward([n for n in range(count) if self._plan.axes[n]]):
            table, shape = self._tables[number], self._shape(self._plan.scopes[number])
            joint = self._product(table, derivative, table.axes, table.axes, shape, 0.0)
            found[number] = self._operations.listed(joint.numbers)
        return found, self._operations.in_logs

    def _backward(self, wanted: Collection[int]) -> Iterator[tuple[int, Table]]:
        """The way back: each `wanted` table's number, with ∂Z/∂t. It uses up the run's tables."""
        plan, tables = self._plan, self._tables
        first = len(plan.axes) - len(plan.steps)
        asked, needed = set(wanted), set(wanted)
        for made, step in enumerate(plan.steps, first):
            if step.left in needed or step.right in needed:
                needed.add(made)
        derivatives = dict.fromkeys(plan.roots, tables[UNIT])
        for made in self._watched(sorted([n for n in needed if n >= first], reverse=True), "out"):
            left, right, clique, shape, growth, _ = plan.steps[made - first]
            above = derivatives.pop(made)
            for own, other in ((left, right), (right, left)):
                if own in needed:
                    beside, layout = tables[other], (tables[own].axes, clique, shape)
                    # A derivative does not vary along an axis that only a factor has.
                    if own < first and layout[0].strip(present := above.axes + beside.axes):
                        layout = _restricted(*layout, present)
                    derivatives[own] = self._product(above, beside, *layout, growth)
                    if own in asked:
                        yield own, derivatives[own]
            tables[left] = tables[right] = tables[UNIT]  # Their memory is free for what follows.

    def best_states(self) -> dict[int, int]:
        """The states that won each maximum, chosen from the last step back (Viterbi 1967)."""
        plan, operations = self._plan, self._operations
        chosen: dict[int, int] = {}
        for step in reversed(plan.steps):
            if not step.maximize:
                break
            parts, free = [], {}
            for number in (step.left, step.right):
                table, scope = self._tables[number], () if number == UNIT else plan.scopes[number]
                own = {x: v for x, v in zip(table.axes, scope, strict=True) if v not in chosen}
                picks = [(chosen[v],) if v in chosen else None for v in scope]
                parts += [operations.select(table.numbers, self._shape(scope), picks), "".join(own)]
                free.update(own)
            if free:
                axes = "".join([x for x in reversed(step.clique) if x in free])
                a, a_axes, b, b_axes = parts
                shape = self._shape(map(free.__getitem__, axes))
                options = operations.contract(a, a_axes, b, b_axes, axes, axes, shape, True)
                weights = operations.listed(options)
                place = weights.index(max(weights))
                for x in reversed(axes):
                    place, chosen[free[x]] = divmod(place, self._sizes[free[x]])
        return chosen

    def _readings(self, only: int | None) -> dict[int, list[int]]:
        """For some tables, the variables whose posteriors are cheapest to read from them."""
        plan = self._plan
        costs, first = list(plan.cells), len(plan.axes) - len(plan.steps)
        for step in plan.steps:
            for number in (step.left, step.right):
                if 0 <= number < first:
                    costs[number] += _DERIVATIVE_CELLS + prod(step.shape) // 4
        homes = {}
        for number in sorted(range(len(costs)), key=costs.__getitem__, reverse=True):
            for v in plan.scopes[number]:
                homes[v] = number
        readings: dict[int, list[int]] = {}
        for v in homes if only is None else [only]:
            readings.setdefault(homes[v], []).append(v)
        return readings

    def _read(
        self, number: int, derivative: Table, variables: list[int], found: dict[int, Cells]
    ) -> None:
        table, scope = self._tables[number], self._plan.scopes[number]
        shape, growth = self._shape(scope), log(self._plan.cells[number])
        letters = [table.axes[scope.index(v)] for v in variables]
        if (
            len(variables) > 1 and self._plan.cells[number] > _DERIVATIVE_CELLS
        ):  # One pass serves them all.
            table = self._product(table, derivative, "".join(letters), table.axes, shape, growth)
            shape, derivative = self._shape(variables), self._tables[UNIT]
        for v, letter in zip(variables, letters, strict=True):
            belief = self._product(table, derivative, letter, table.axes, shape, growth)
            weights = self._operations.listed(belief.numbers)
            if self._operations.in_logs:
                peak = max(weights)
                weights = [exp(weight - peak) for weight in weights]
            total = fsum(weights)
            found[v] = [weight / total for weight in weights]

    def _product(
        self,
        a: Table,
        b: Table,
        axes: str,
        clique: str,
        shape: Shape,
        growth: float,
        maximize: bool = False,
    ) -> Table:
        bound = a.bound + b.bound + growth
        if bound > _LARGEST_FLOAT_LOG and not self._operations.in_logs:
            for table in (a, b) if a.bound > b.bound else (b, a):
                self._rescale(table)
                if (bound := a.bound + b.bound + growth) <= _LARGEST_FLOAT_LOG:
                    break
            else:
                raise NeedsLogarithms
        numbers = self._operations.contract(
            a.numbers, a.axes, b.numbers, b.axes, axes, clique, shape, maximize
        )
        return Table(numbers, axes, bound)

    def _rescale(self, table: Table) -> None:
        """Centre a table's range on 1. Scaling by a power of 2 rounds nothing."""
        low, high = map(log, self._operations.extremes(table.numbers))
        if abs(low + high) > _LARGEST_FLOAT_LOG / 4 or high - low > _LARGEST_FLOAT_LOG / 4:
            power = round((low + high) / 2 / _LOG_2)
            table.numbers = self._operations.scaled(table.numbers, 2.0**-power)
            self._log_scales.append(shift := power * _LOG_2)
            low, high = low - shift, high - shift
        table.bound = max(high, -low)

    def _shape(self, scope: Iterable[int]) -> Shape:
        return tuple(map(self._sizes.__getitem__, scope))

    def _watched(self, steps: Sequence[int], way: str) -> Iterable[int]:
        if sum(self._plan.cells) < _TOO_SMALL_TO_WATCH:
            return steps
        return counted(steps, f"exact inference, on the way {way}", len(steps))


def _restricted(axes: str, clique: str, shape: Shape, present: str) -> tuple[str, str, Shape]:
    """The same three, with only the axes that are `present`."""
    return (
        "".join([x for x in axes if x in present]),
        "".join([x for x in clique if x in present]),
        tuple([size for x, size in zip(clique, shape, strict=True) if x in present]),
    )
