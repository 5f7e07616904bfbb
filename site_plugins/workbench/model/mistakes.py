"""Text that was typed in a field and refused. It stays in the field until it is corrected."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .network import Network
from .words import table_name


class Field(NamedTuple):
    """A text field: the command that it sends, and the indices that it sends with it."""

    command: str
    indices: tuple[int, ...] = ()

    def place(self, network: Network) -> str:
        """The field's name in a message."""
        if self.command == "title":
            return "the name of the model"
        if self.command == "cell":
            return table_name(
                (network.tables or ())[self.indices[0]].variables, network.graph.directed
            )
        node = network.graph.nodes[self.indices[0]]
        if self.command == "noisy":
            return f"the noisy-OR of {node}"
        if self.command == "weigh":
            return f"the soft evidence on {node}"
        return f"the name of {node}" if self.command == "rename" else f"a state of {node}"


class Mistake(NamedTuple):
    """What was typed in a field, and why it was refused."""

    field: Field
    text: str
    problem: str


def carried_over(mistakes: Iterable[Mistake], before: Network, after: Network) -> Iterator[Mistake]:
    """The mistakes whose fields outlast an edit, at the indices that those now have."""
    for mistake in mistakes:
        command, indices = mistake.field
        if command == "title":
            yield mistake
            continue
        index = (_table_now if command == "cell" else _node_now)(indices[0], before, after)
        if index is not None:
            yield mistake._replace(field=Field(command, (index, *indices[1:])))


def _node_now(index: int, before: Network, after: Network) -> int | None:
    """A node is known by its name or, if just that changed, by its index. It keeps its states."""
    node, nodes = before.graph.nodes[index], after.graph.nodes
    if node in after.states:
        index = nodes.index(node)
    elif len(nodes) != len(before.states) or nodes[index] in before.states:
        return None
    return index if len(after.states[nodes[index]]) == len(before.states[node]) else None


def _table_now(index: int, before: Network, after: Network) -> int | None:
    scopes = [table.variables for table in after.tables or ()]
    old = [table.variables for table in before.tables or ()]
    now = [_node_now(before.graph.nodes.index(node), before, after) for node in old[index]]
    scope = tuple(None if i is None else after.graph.nodes[i] for i in now)
    # An undirected model may have several factors on the same nodes.
    alike = [i for i, other in enumerate(scopes) if other == scope]
    return next(iter(alike[old[:index].count(old[index]) :]), None)
