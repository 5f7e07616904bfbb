"""The CPTs of a Bayesian network: checking them, and making them from any product of factors."""

from collections.abc import Iterable, Sequence
from math import inf

from pgm_core.buckets import Buckets
from pgm_core.errors import ModelError
from pgm_core.factor import Factor, indicator, multiply
from pgm_core.graphs.elimination import removals, within_limit
from pgm_core.queries import ByVariable, impossible
from pgm_core.scopes import States
from pgm_core.tables import fold

# How far a row's sum may be from 1: rounding in arithmetic, not in typing.
_ROW_TOLERANCE = 1e-9


def tables_by_child(tables: Iterable[Factor], variables: Iterable[str]) -> dict[str, Factor]:
    """Each of the `variables` must be last in just one table, whose rows sum to 1."""
    by_child: dict[str, Factor] = ByVariable()
    for table in tables:
        child = _checked_child(table)
        if child in by_child:
            raise ModelError(f"{child!r} has two tables. A table's last variable is its child.")
        by_child[child] = table
    for variable in variables:
        if variable not in by_child:
            raise ModelError(f"{variable!r} is a parent, but has no table of its own.")
    return by_child


def conditionals(states: States, factors: Sequence[Factor], limit: int) -> dict[str, Factor]:
    """Each variable given its neighbours when min-fill eliminates it.

    A table lists the parents in the order that its factors mention them.
    """
    sizes = {name: len(own) for name, own in states.items()}
    steps = within_limit(removals(sizes, [factor.variables for factor in factors]), limit)
    order = [step.node for step in steps]
    buckets, tables = Buckets(factors, order), {}
    for name in order:
        product = multiply(buckets.take(name) or [indicator({name: states[name]})], limit)
        tables[name] = product.conditional(name)
        buckets.put(product.sum_out(name))
    if any(constant.log_total == -inf for constant in buckets.remaining):
        raise impossible(None)
    return tables


def _checked_child(table: Factor) -> str:
    if not table.variables:
        raise ModelError("A conditional table needs a variable.")
    child = table.variables[-1]
    size = len(table.states[child])
    for row, total in enumerate(fold(list(table.values), [(size, 1)])):
        if abs(total - 1) > _ROW_TOLERANCE:
            parents = list(table.assignment(row * size).items())[:-1]
            given = ", ".join(f"{name}={state}" for name, state in parents)
            raise ModelError(f"P({child}{given and ' | '}{given}) sums to {total:.12g}, not 1.")
    return child
