"""The commands that change states and numbers."""

from itertools import count

from pgm_core import ModelError
from site_plugins.kit.actions import focus
from site_plugins.kit.questions.numerals import read_numeral
from site_plugins.workbench.model import layout, noisy_or, table_edits
from site_plugins.workbench.model.bench import Bench, Notice
from site_plugins.workbench.model.words import table_name


def add_tables(bench: Bench) -> Bench:
    """Turn a graph into a model."""
    if bench.network.tables is not None:
        return bench
    network = layout.fitted(table_edits.with_tables(bench.network), shrink=False)
    after = bench.edited(bench.document.with_network(network), "Added tables.")
    said = "Every table is uniform for now. Select a node to type its numbers."
    if bench.network.graph.roles.unoriented:
        said += " The dashed arrows now point the way that they were drawn."
    after = after.saying(said)
    return after._replace(tab="edit").refitted()


def add_factor(bench: Bench, index: int) -> Bench:
    """Give a node of an undirected model a factor of its own."""
    node = bench.name(index)
    if bench.network.graph.directed or bench.network.tables is None:
        return bench
    document = bench.document.with_network(table_edits.with_own_factor(bench.network, node))
    return bench.edited(document, f"Added a factor on {node}.")


def set_cell(bench: Bench, table: int, cell: int, text: str) -> Bench:
    """Change one number."""
    factor = (bench.network.tables or ())[table]
    _ = factor.values[cell]  # A cell that has gone cannot hold a mistake.
    network = table_edits.with_number(bench.network, table, cell, read_numeral(text).value)
    name = table_name(factor.variables, network.graph.directed)
    return bench.edited(bench.document.with_network(network), f"Changed a number in {name}.")


def toggle_noisy_or(bench: Bench) -> Bench:
    """Show or hide the numbers of a noisy-OR."""
    if bench.node and not bench.as_noisy_or:
        focus("noisy", bench.network.graph.nodes.index(bench.node), 0)
    return bench._replace(as_noisy_or=not bench.as_noisy_or)


def set_chance(bench: Bench, index: int, place: int, text: str) -> Bench:
    """Change a cause's chance or, in the last place, the leak, and fill the table from them all."""
    network, tables = bench.network, list(bench.network.tables or ())
    if not noisy_or.applies_to(old := tables[index]):
        return bench
    numbers = noisy_or.chances(old)
    numbers[place] = read_numeral(text).value
    if not 0 <= numbers[place] <= 1 or numbers[-1] == 1:
        raise ModelError("A chance lies from 0 to 1, and the leak is below 1.")
    tables[index] = noisy_or.filled(old, numbers)
    document = bench.document.with_network(network.rebuilt(network.name, network.states, tables))
    label = f"Filled {table_name(old.variables, True)} as a noisy-OR."
    after = bench.edited(document, label)
    is_whole = noisy_or.is_noisy_or(old) or min(old.values) == max(old.values)
    return after if is_whole else after._replace(notice=Notice(label, "loss"))


def add_state(bench: Bench, index: int) -> Bench:
    """Give a node another state."""
    node = bench.name(index)
    states = bench.network.states[node]
    new = next(name for i in count(len(states) + 1) if (name := f"state{i}") not in states)
    own = [*zip(states, states, strict=True), (new, None)]
    document = bench.document.with_network(table_edits.with_states(bench.network, node, own))
    focus("state", index, len(states))
    return bench.restructured(document, f"Added a state to {node}.")


def rename_state(bench: Bench, index: int, place: int, text: str) -> Bench:
    """Rename a state, which stays observed if it was."""
    node = bench.name(index)
    states = bench.network.states[node]
    old, new = states[place], text.strip()
    own = [(new if state == old else state, state) for state in states]
    document = bench.document.with_network(table_edits.with_states(bench.network, node, own))
    label = f"Renamed the state {old} of {node} to {new}."
    return bench.edited(document.with_states_renamed({(node, old): (node, new)}), label)


def remove_state(bench: Bench, index: int, place: int, among: int) -> Bench:
    """Remove one of `among` states. If there are fewer, this is a second press on the same one."""
    node = bench.name(index)
    states = bench.network.states[node]
    if len(states) != among:
        return bench
    own = [(state, state) for state in states if state != states[place]]
    document = bench.document.with_network(table_edits.with_states(bench.network, node, own))
    return bench.restructured(document, f"Removed the state {states[place]} of {node}.")
