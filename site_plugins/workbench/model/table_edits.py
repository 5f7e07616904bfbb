"""Changes to a network's states and numbers. Each conditional row always sums to 1."""

from collections.abc import Sequence
from itertools import product
from math import fsum, prod

from pgm_core import Factor, ModelError

from .network import MOST_CELLS, Network, check_limit, ones


def with_tables(network: Network) -> Network:
    """With uniform tables: one for each node or, if undirected, for each maximal clique."""
    states, scopes = network.states, network.graph.scopes()
    cells = sum(prod(len(states[name]) for name in scope) for scope in scopes)
    check_limit(cells, MOST_CELLS, "table cells")
    tables = [ones(states, scope) for scope in scopes]
    if network.graph.directed:
        tables = [table.conditional(table.variables[-1]) for table in tables]
    return network.rebuilt(network.name, states, tables)


def with_own_factor(network: Network, node: str) -> Network:
    """With a factor of ones on one node."""
    tables = [*(network.tables or ()), ones(network.states, [node])]
    return network.rebuilt(network.name, network.states, tables)


def with_states(network: Network, node: str, own: Sequence[tuple[str, str | None]]) -> Network:
    """With these states for a node, each paired with its former name, or None if it is new.

    A new state starts with probability 0, or in an undirected model with weight 1.
    """
    states = {**network.states, node: tuple(name for name, _ in own)}
    network.rebuilt(network.name, states, None)  # Checks the names before a table is made of them.
    directed = network.graph.directed

    def restated(table: Factor) -> Factor:
        if node not in table.variables:
            return table
        old = dict(table.rows())
        axes = [[was for _, was in own] if v == node else states[v] for v in table.variables]
        check_limit(prod(map(len, axes)), MOST_CELLS, "table cells")
        values = [old.get(row, 0.0 if directed else 1.0) for row in product(*axes)]  # type: ignore[arg-type]
        if directed:
            size = len(axes[-1])
            rows = [values[i : i + size] for i in range(0, len(values), size)]
            values = [value for row in rows for value in _sharing(1, row)]
        return Factor({name: states[name] for name in table.variables}, values)

    tables = network.tables and [restated(table) for table in network.tables]
    return network.rebuilt(network.name, states, tables)


def with_number(network: Network, table: int, cell: int, value: float) -> Network:
    """With one number changed.

    The rest of a conditional row makes up the difference: the cells to the right if they can, so
    that a row typed from left to right comes out as it was typed.
    """
    tables = list(network.tables or ())
    scope, values = tables[table].variables, list(tables[table].values)
    if not network.graph.directed:
        values[cell] = value
    else:
        size = len(network.states[scope[-1]])
        if not 0 <= value <= 1 or (size == 1 and value != 1):
            raise ModelError("A probability lies from 0 to 1, and each row must sum to 1.")
        start = cell - cell % size
        left, right = values[start:cell], values[cell + 1 : start + size]
        rest = 1 - fsum([*left, value])
        if right and rest > -1e-12:
            right = _sharing(max(rest, 0), right)
        else:
            others = _sharing(1 - value, left + right)
            left, right = others[: len(left)], others[len(left) :]
        values[start : start + size] = [*left, value, *right]
    tables[table] = Factor(tables[table].states, values)
    return network.rebuilt(network.name, network.states, tables)


def _sharing(total: float, weights: list[float]) -> list[float]:
    """`total`, in proportion to `weights`, without the noise of binary fractions."""
    whole = fsum(weights)
    if abs(whole - total) <= 1e-15 * total:
        return weights
    shares = [weight / whole if whole else 1 / len(weights) for weight in weights]
    return [float(f"{round(total, 15) * share:.14g}") for share in shares]
