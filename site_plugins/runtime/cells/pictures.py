"""The values of `pgm_core` as the kit's views, each bounded in size."""

import math
from collections.abc import Collection, Mapping
from itertools import islice
from typing import Any

from pgm_core import BayesianNetwork, BipartiteGraph, Factor, FactorGraph, Graph, Model
from site_plugins.kit.display import as_view
from site_plugins.kit.html import View, join
from site_plugins.kit.numbers import fixed, number
from site_plugins.kit.text import note
from site_plugins.kit.views.arrange import column, row
from site_plugins.kit.views.bars import bars
from site_plugins.kit.views.diagram import diagram
from site_plugins.kit.views.tables import table
from site_plugins.kit.words import tr, trn

MOST_ROWS = 64
MOST_PARTS = 40
MOST_NODES = 80
MOST_EDGES = 200


def picture(value: object) -> View | None:
    """The value's view, if it has one. Other libraries' values are drawn as in a widget."""
    if isinstance(value, View):
        return value
    if isinstance(value, Factor):
        return _table(value)
    if isinstance(value, Graph):
        return _diagram(value)
    if isinstance(value, BipartiteGraph):
        return _diagram(value.graph, value.factors)
    if isinstance(value, Model):
        return _model(value)
    if _is_distribution(value):
        return _bars(value)
    if isinstance(value, Mapping):
        return _several(value)
    if isinstance(value, list | tuple) and all(isinstance(it, Factor | Graph) for it in value):
        return _several(dict(enumerate(value)), titled=False)
    return as_view(value)


def _is_distribution(value: Any) -> bool:
    return (
        isinstance(value, Mapping)
        and all(isinstance(p, float) and p >= 0 for p in value.values())
        and math.isclose(sum(value.values()), 1, abs_tol=1e-6)
    )


def _several(values: Mapping[Any, Any], titled: bool = True) -> View | None:
    def part(name: object, value: Any) -> View:
        title = join([str(name)]) if titled else None  # As a view, a name is not read as markup.
        if isinstance(value, Graph):
            return column(title and note(title), _diagram(value))
        return _table(value, title) if isinstance(value, Factor) else _bars(value, title)

    if not values or not all(
        isinstance(it, Factor | Graph) or _is_distribution(it) for it in values.values()
    ):
        return None
    parts = [part(*item) for item in islice(values.items(), MOST_PARTS)]
    return _cut(row(parts), len(values), MOST_PARTS, tr("The first #1 of #2 items."))


def _table(factor: Factor, title: View | None = None) -> View:
    def written(index: int, value: float) -> str:
        is_beyond_floats = value in (0, math.inf) and factor.logs[index] > -math.inf
        return f"exp({number(factor.logs[index], 6)})" if is_beyond_floats else number(value, 6)

    first = enumerate(islice(factor.rows(), MOST_ROWS))
    rows = [[*states, written(index, value)] for index, (states, value) in first]
    headings = [*factor.variables, tr("Value")]
    view = table(headings, rows, title=title, numeric=[len(factor.variables)])
    return _cut(view, len(factor), MOST_ROWS, tr("The first #1 of #2 rows."))


def _bars(belief: Any, title: View | None = None) -> View:
    first = {str(state): p for state, p in islice(belief.items(), MOST_ROWS)}
    # Three decimals would write a rare state as impossible.
    view = bars(first, title, written=lambda p: fixed(p, 4) if p >= 1e-3 or not p else number(p))
    return _cut(view, len(belief), MOST_ROWS, tr("The first #1 of #2 states."))


def _diagram(graph: Graph, squares: Collection[str] = ()) -> View:
    if 0 < len(graph.nodes) <= MOST_NODES and len(graph.edges) <= MOST_EDGES:
        roles = graph.roles
        notes: dict[str, str] = {}
        for role, nodes in roles.of_nodes().items():
            notes |= {node: f"{notes[node]}, {role}" if node in notes else role for node in nodes}
        view = diagram(
            graph, squares=squares, observed=roles.selected, dashed=roles.unoriented, notes=notes
        )
        if roles.unoriented:
            return column(view, note(tr("A dashed arrow stands for an undirected edge.")))
        return view
    node_count, edge_count = len(graph.nodes), len(graph.edges)
    return note(
        tr("A graph of #1 and #2 is too large to draw.")
        if node_count
        else tr("A graph of #1 and #2."),
        trn(node_count, "#1 node", "#1 nodes", node_count),
        trn(edge_count, "#1 edge", "#1 edges", edge_count),
    )


def _model(model: Model) -> View:
    if isinstance(model, FactorGraph):
        drawing = _diagram(model.bipartite, model.named_factors)
        tables = _several(model.named_factors)
    else:
        drawing = _diagram(model.graph)
        tables = picture(model.tables if isinstance(model, BayesianNetwork) else model.factors)
    return column(drawing, tables)


def _cut(view: View, count: int, most: int, words: str) -> View:
    if count <= most:
        return view
    return column(view, note(words, most, count))
