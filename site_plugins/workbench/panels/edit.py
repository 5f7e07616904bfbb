"""The Edit panel: the selected node or edge, or else the model as a whole."""

from pgm_core import DAG
from site_plugins.kit import Content, View, items, note, panel, plural, rich, tag
from site_plugins.kit.actions import command_button, identity, menu
from site_plugins.workbench.model.bench import Bench
from site_plugins.workbench.model.mistakes import Field

from .noisy_or import noisy_or_editor
from .pieces import field, form_rows, labelled, line, removable
from .tables import table_editors


def edit_panel(bench: Bench) -> Content:
    """What can be changed about the selection."""
    indices = [bench.network.graph.nodes.index(node) for node in bench.selected]
    if bench.node:
        return _node(bench, bench.node, indices[0])
    return _edge(bench, *indices) if indices else _whole(bench)


def add_tables() -> View:
    """The button that turns a graph into a model."""
    return line(command_button("Add tables", "tables"))


def _whole(bench: Bench) -> Content:
    name, graph, _, tables = bench.network
    kinds = (
        ("DAG", "Undirected graph") if tables is None else ("Bayesian network", "Markov network")
    )
    size = plural(len(graph.nodes), "node"), plural(len(graph.edges), "edge")
    return [
        panel("Name of the model", field(bench, "Name of the model", name, Field("title"))),
        note("#1 of #2 and #3.", kinds[not graph.directed], *size),
        add_tables() if tables is None and graph.nodes else None,
        items(
            rich("**Add** a node with a double click or double tap on the canvas."),
            rich("**Join** nodes by dragging the dot on one to the other, or to an empty place."),
            rich("**Select** a node for its name, states and table, or an edge to reverse it."),
            rich("**Drag** a node to move it, and the canvas to pan."),
        ),
    ]


def _edge(bench: Bench, a: int, b: int) -> Content:
    directed = bench.network.graph.directed
    return [
        panel(
            rich("#1", (" → " if directed else " – ").join(bench.selected)),
            line(
                command_button("Reverse", "join", b, a) if directed else None,
                command_button("Remove", "cut", a, b),
            ),
        ),
        None if directed else table_editors(bench),
    ]


def _node(bench: Bench, node: str, index: int) -> Content:
    _, graph, states, tables = bench.network
    place = {name: i for i, name in enumerate(graph.nodes)}
    near = {node, *graph.neighbours(node)}
    others = {i: name for name, i in place.items() if name not in near}
    count = len(states[node])
    own = [
        tag(
            "span",
            field(bench, f"State {i + 1}", state, Field("state", (index, i))),
            removable("×", "remove-state", index, i, count, label=state, kind="pgm-tool")
            if count > 1
            else None,
            class_="pgm-editable",
        )
        for i, state in enumerate(states[node])
    ]

    def joined(title: str, names: tuple[str, ...], noun: str, command: str) -> View:
        ends = [(place[n], index) if command == "parent" else (index, place[n]) for n in names]
        chips = [removable(name, "cut", *pair) for name, pair in zip(names, ends, strict=True)]
        adder = menu(f"Add a {noun}", others, command, index, prompt="Add…")
        return labelled(title, chips, adder)

    if isinstance(graph, DAG):
        edges = [
            joined("Parents", graph.parents(node), "parent", "parent"),
            joined("Children", graph.children(node), "child", "join"),
        ]
    else:
        edges = [joined("Neighbours", graph.neighbours(node), "neighbour", "join")]
    alone = graph.directed or tables is None or any(t.variables == (node,) for t in tables)
    name = field(bench, "Name", node, Field("rename", (index,)), data_then=identity("node", index))
    return [
        panel("Name", name),
        panel("States", line(own, command_button("Add a state", "add-state", index))),
        add_tables() if tables is None else table_editors(bench),
        noisy_or_editor(bench, index),
        None if alone else line(command_button("Add a factor on this node", "factor", index)),
        form_rows(edges),
    ]
