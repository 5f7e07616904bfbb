"""A graph as a picture, whose nodes and edges can be the widget's controls."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from site_plugins.graph_layout import Point
from site_plugins.kit.html import Tone, View
from site_plugins.kit.parts import Names
from site_plugins.kit.views.graph_svg import typeset
from site_plugins.kit.views.graphs.drawing import Drawing, Styles
from site_plugins.kit.views.graphs.named_graph import Drawable as Drawable
from site_plugins.kit.views.graphs.named_graph import (
    Label,
    NamedGraph,
    NetworkxGraph,
    Plates,
    as_words,
)


def diagram(
    graph: Drawable | NetworkxGraph,
    at: Mapping[Any, Point] | None = None,
    *,
    spacing: float | None = None,
    observed: Collection[Any] = (),
    toggles: str | None = None,
    edge_toggles: str | None = None,
    tones: Mapping[Any, Tone] | None = None,
    edge_tones: Mapping[Any, Tone] | None = None,
    path: Sequence[Any] = (),
    path_tone: Tone = "green",
    crossed: Collection[Any] = (),
    faded: Collection[Any] = (),
    dashed: Collection[Any] = (),
    squares: Collection[Any] = (),
    labels: Mapping[Any, Label] | None = None,
    notes: Mapping[Any, str] | None = None,
    edge_notes: Mapping[Any, str] | None = None,
    plates: Plates = (),
    values: Mapping[Any, Any] | None = None,
    tokens: Mapping[Any, Any] | Sequence[Mapping[Any, Any]] | None = None,
    token_tones: Mapping[Any, Tone] | None = None,
    names: Mapping[Any, Names] | None = None,
) -> View:
    """Draw a graph. An edge is given as a pair of nodes.

    Args:
        graph: The graph: one of `pgm_core`, or a `Graph` or `DiGraph` of networkx.
        at: Each node's (column, row), `spacing` pixels apart. Without it, layout is automatic.
            For a graph of networkx it is that library's `pos`: y runs upward, at any scale.
        spacing: The pixels in one unit of `at`: 80, or 124 with values or tokens.
        observed: Nodes to shade.
        toggles: The parameter that selecting a node sets: a `Nodes` or a `Choice`.
        edge_toggles: The `Edges` parameter that selecting an edge sets. Its options that the
            graph lacks are drawn faintly.
        tones: A coloured ring for some nodes.
        edge_tones: A colour for some edges, which are also drawn heavier.
        path: The nodes of a path, in order, to highlight with a band of `path_tone`.
        path_tone: The colour of that band.
        crossed: Nodes to mark with a cross.
        faded: Nodes and edges to draw faintly.
        dashed: Edges to dash.
        squares: Nodes to draw as factors.
        labels: What to write in a node, in place of its name: text, `$TeX$` or a `rich` view.
        notes: A few words under a node.
        edge_notes: A word or a number on an edge. It moves aside for the edge's toggle.
        plates: The nodes of each plate, by its label. Where labels repeat, give a list of pairs.
        values: What to show at some nodes and edges: a number, a word, or a small bar chart of a
            mapping, a list or a `Factor`.
        tokens: Such a value, or `""` for a dot, by (sender, receiver). It travels along their
            edge, in either direction. A list of these mappings is sent one after another.
        token_tones: A colour for some tokens, by (sender, receiver).
        names: Extra part names for some nodes and edges, for animation and highlighting.
    """
    named = NamedGraph(graph)
    styles = Styles(
        labels={node: typeset(as_words(it)) for node, it in named.by_node(labels).items()},
        notes={node: as_words(it) for node, it in named.by_node(notes).items() if it is not None},
        edge_notes={named.key(edge): as_words(it) for edge, it in (edge_notes or {}).items()},
        tones=named.by_node(tones),
        edge_tones={named.key(edge): tone for edge, tone in (edge_tones or {}).items()},
        observed=named.nodes_in(observed),
        crossed=named.nodes_in(crossed),
        squares=named.nodes_in(squares),
        dashed=set(map(named.key, dashed)),
        faded=set(map(named.item, faded)),
        names={named.item(item): name for item, name in (names or {}).items()},
    )
    has_values = values is not None or tokens is not None
    drawing = Drawing(named, styles, toggles, edge_toggles)
    drawing.lay_out(at, spacing, named.plates(plates), has_values)
    if has_values:
        rounds = [tokens] if isinstance(tokens, Mapping) else tokens
        drawing.add_values(values or {}, rounds, token_tones or {})
    return drawing.picture(path, path_tone)
