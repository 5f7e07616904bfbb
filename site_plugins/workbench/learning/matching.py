"""Which column is which node, which value is which state, and the tables that EM starts from."""

from collections.abc import Collection
from typing import NamedTuple

from pgm_core import DAG, BayesianNetwork, Dataset, QueryError, random_network
from pgm_core.data.columns import number
from site_plugins.workbench.model.network import Network, States
from site_plugins.workbench.model.table_edits import with_tables
from site_plugins.workbench.model.words import abridged

from .packing import decoded


class Match(NamedTuple):
    """Each node's column, if it has one, and the state for each value in that column.

    `states` has each node's states. A node in `relabelled` takes its column's values as states.
    """

    columns: dict[str, str]
    meanings: States
    states: States
    relabelled: list[str]

    @property
    def hidden(self) -> list[str]:
        """The nodes that have no column."""
        return [node for node in self.states if node not in self.columns]

    def has_gaps(self, data: Dataset) -> bool:
        """Whether it takes EM to fit the tables."""
        return bool(self.hidden) or any(map(data.missing, self.columns.values()))

    def applied(self, data: Dataset) -> Dataset:
        """The data under the network's names."""
        codes = {node: data.packed(column) for node, column in self.columns.items()}
        return decoded(codes, self.meanings, self.states)


def match(network: Network, data: Dataset) -> Match:
    """A node takes its column's values as states if it has no table yet, or shares none of them."""
    graph = network.graph
    if not graph.directed:
        raise QueryError("Only a directed graph's tables can be fitted here.")
    pairs = [(_counterpart(column, network.states), column) for column in data.variables]
    columns = {node: column for node, column in pairs if node}
    columns |= {column: column for column in data.variables if column in network.states}
    if not columns:
        raise QueryError("To fit tables, name the nodes of a graph after the columns.")
    states, meanings, relabelled = dict(network.states), {}, []
    for node, column in columns.items():
        values = data.states[column]
        found = [_counterpart(value, states[node]) for value in values]
        if all(found):
            meanings[node] = tuple(found)
        elif any(found) and network.tables is not None:
            raise QueryError(
                f"The column {column} has “{values[found.index('')]}”, but the states of {node} "
                f"are {abridged(states[node])}. Add that state under Edit, or correct the file."
            )
        else:
            states[node] = meanings[node] = values
            relabelled.append(node)
    return Match(columns, meanings, states, relabelled)


def starting_point(network: Network, found: Match) -> tuple[BayesianNetwork, bool]:
    """The tables as they stand, and whether some had to be made random.

    EM can never tell a hidden node's states apart if its children's tables are all uniform.
    """
    graph = network.graph
    assert isinstance(graph, DAG)
    blank = with_tables(network.rebuilt(network.name, found.states, None)).tables or ()
    tables = {table.variables[-1]: table for table in blank}
    for table in network.tables or ():
        if set(table.variables).isdisjoint(found.relabelled):
            tables[table.variables[-1]] = table
    stuck = [
        child
        for node in found.hidden
        if all(min(tables[it].values) == max(tables[it].values) for it in graph.children(node))
        for child in graph.children(node)
    ]
    if stuck:
        random = random_network(graph, found.states).tables
        tables |= {node: random[node].reorder(*tables[node].variables) for node in stuck}
    return BayesianNetwork(tables.values()), bool(stuck)


def _counterpart(word: str, names: Collection[str]) -> str:
    """The name that is `word`, or the only one that a spreadsheet could have turned into it."""
    if word in names:
        return word
    value = number(word)
    alike = [
        name
        for name in names
        if name.casefold() == word.casefold() or (value is not None and number(name) == value)
    ]
    return alike[0] if len(alike) == 1 else ""
