"""A graph as a picture, whose nodes and edges can be the widget's controls.

Plates, values and networkx each have a module, which is imported only by a diagram that uses it.
"""

from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise
from typing import Any

from site_plugins import graph_layout
from site_plugins.graph_layout import Point, Shape
from site_plugins.graph_layout.shapes import Bounds
from site_plugins.kit.form import Field
from site_plugins.kit.html import Tone, View, tag
from site_plugins.kit.parts import Names, part_names
from site_plugins.kit.views import graph_svg
from site_plugins.kit.views.graph_svg import SQUARE
from site_plugins.kit.views.graphs.named_graph import Drawable as Drawable
from site_plugins.kit.views.graphs.named_graph import (
    Edge,
    Label,
    NamedGraph,
    NetworkxGraph,
    Plates,
    as_words,
    by_pair,
    describe,
    edge_words,
    node_name,
    pair_of,
)

_SPACING = 80
_ROOM = 22  # What values and tokens need on each side of a node.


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
        spacing: The pixels between columns and between rows: 80, or 124 with values or tokens.
        observed: Nodes to shade.
        toggles: The parameter that selecting a node sets: a `Nodes` or a `Choice`.
        edge_toggles: The `Edges` parameter that selecting an edge sets. Its options that the
            graph lacks are drawn faintly.
        tones: A coloured ring for some nodes.
        edge_tones: A colour for some edges, which are also drawn heavier.
        path: Nodes along which to lay a band of `path_tone`.
        path_tone: The colour of that band.
        crossed: Nodes to mark with a cross.
        faded: Nodes and edges to draw faintly.
        dashed: Edges to dash.
        squares: Nodes to draw as factors.
        labels: What to write in a node, in place of its name: text, `$TeX$` or a `rich` view.
        notes: A few words under a node.
        edge_notes: A word or a number on an edge.
        plates: The nodes of each plate, by its label. Where labels repeat, give a list of pairs.
        values: What to show at some nodes and edges: a number, a word, or a small bar chart of a
            mapping, a list or a `Factor`.
        tokens: Such a value, or `""` for a dot, by (sender, receiver). It travels along their
            edge, in either direction. With a list of these mappings, each waits for the last.
        token_tones: A colour for some tokens, by (sender, receiver).
        names: More names as parts for some nodes and edges.
    """
    drawn = NamedGraph(graph)
    key, by_node, nodes_in = drawn.key, drawn.by_node, drawn.nodes_in
    written = {node: graph_svg.typeset(as_words(it)) for node, it in by_node(labels).items()}
    titles = {node: written.get(node, node) for node in drawn.nodes}
    # A formula's characters do not read well aloud.
    said = {node: (isinstance(it, str) and it) or node for node, it in titles.items()}
    remarks = {node: as_words(it) for node, it in by_node(notes).items() if it is not None}
    edge_remarks = {key(edge): as_words(it) for edge, it in (edge_notes or {}).items()}
    rings, shaded, struck = by_node(tones), nodes_in(observed), nodes_in(crossed)
    coloured = {key(edge): tone for edge, tone in (edge_tones or {}).items()}
    broken, faint = set(map(key, dashed)), set(map(drawn.item, faded))
    more_names = {drawn.item(item): name for item, name in (names or {}).items()}

    edge_field = Field(edge_toggles) if edge_toggles else None
    offered: Sequence[Edge] = getattr(edge_field.control, "options", ()) if edge_field else ()
    present = set(map(key, drawn.edges))
    edges = list({key(edge): pair_of(edge) for edge in (*offered, *drawn.edges)}.values())
    on_path = {key(edge) for a, b in pairwise(path) for edge in ((a, b), (b, a))} & present

    def bounds(node: str, shape: Shape) -> Bounds:
        return graph_svg.node_bounds(shape, titles[node] if shape.square else "", remarks.get(node))

    def part(item: str | Edge) -> str | None:
        own = item if isinstance(item, str) else ("->" if drawn.directed else "--").join(item)
        return part_names((own, more_names[item]) if item in more_names else own)

    has_values = values is not None or tokens is not None
    groups = drawn.plates(plates)
    factors = nodes_in(squares)
    sizes = {
        n: (SQUARE, SQUARE) if n in factors else graph_svg.half_size(titles[n]) for n in titles
    }
    room = _ROOM * has_values
    centres = _centres(drawn, sizes, edges, at, spacing or _SPACING + 2 * room, room, groups)
    shapes = {
        n: Shape(*centres[n], width, height, n in factors) for n, (width, height) in sizes.items()
    }
    if groups:
        from site_plugins.kit.views.graphs.plates import PlateLayout

        layout = PlateLayout(groups, shapes, bounds)
        shapes = layout.shapes
    routed = graph_layout.route(shapes, edges, drawn.directed)
    routes = dict(zip(map(key, edges), routed, strict=True))
    outlines = {node: bounds(node, shape) for node, shape in shapes.items()}
    boxes = [*outlines.values(), *(route.bounds for route in routed)]
    boxes += [(x - 4, y - 4, x + 4, y + 4) for x, y in (route.middle for route in routed)]
    description = [describe(drawn, said, shaded)]
    beneath: list[View] = []
    above: list[View] = []

    if groups:
        beneath.append(layout.draw(routed))
        boxes += layout.boxes
        description += layout.description(said)
    if has_values:
        from site_plugins.kit.views.graphs.values import ValueLayer

        layer = ValueLayer(shapes, outlines, dict(zip(edges, routed, strict=True)), said)
        for edge, route in routes.items():
            if edge in edge_remarks or edge_field:
                layer.avoid(route.middle, edge_remarks.get(edge, "+"))
        if groups:
            layer.avoid_plates(layout.boxes, layout.labels)
        for given, value in (values or {}).items():
            item = drawn.item(given)
            tone = rings.get(item) if isinstance(item, str) else coloured.get(item)
            layer.add_value(item, value, tone, part(item), faded=item in faint)
        if tokens is not None:
            rounds = [tokens] if isinstance(tokens, Mapping) else tokens
            layer.add_tokens(list(map(by_pair, rounds)), by_pair(token_tones or {}))
        beneath.append(tag("g", layer.leaders, class_="pgm-leaders"))
        above, boxes = layer.views, boxes + layer.boxes
        description += layer.description

    def cross(node: str) -> Point:
        neighbours = [shapes[a if b == node else b] for a, b in edges if node in (a, b)]
        return graph_svg.freest_side(shapes[node], neighbours)

    band = graph_svg.band([route for edge, route in routes.items() if edge in on_path], path_tone)
    lines = [
        graph_svg.edge(
            route,
            tone=coloured.get(edge),
            dashed=edge in broken,
            faded=edge in faint,
            absent=edge not in present,
            part=part(edge),
        )
        for edge, route in routes.items()
    ]
    nodes = [
        graph_svg.node(
            shape,
            titles[node],
            tone=rings.get(node),
            observed=node in shaded,
            faded=node in faint,
            note=remarks.get(node),
            cross=cross(node) if node in struck else None,
            part=part(node),
        )
        for node, shape in shapes.items()
    ]
    on_edges = [graph_svg.text(it, *routes[e].middle, "remark") for e, it in edge_remarks.items()]

    frame = graph_svg.Frame(boxes)
    inputs = []
    if toggles:
        field = Field(toggles)
        options = {node_name(it): it for it in getattr(field.control, "options", ()) or shapes}
        inputs += [
            field.pick(options[node], said[node], style=frame.over(shape), data_part=part(node))
            for node, shape in shapes.items()
            if node in options
        ]
    if edge_field:
        inputs += [
            edge_field.pick(
                edge,
                edge_words(pair_of(edge), said, drawn.directed),
                style=frame.over(Shape(*routes[key(edge)].middle, 12, 12)),
                class_="pgm-on-edge",
                data_part=part(key(edge)),
            )
            for edge in offered or drawn.edges
        ]
    purpose = ", ".join(Field(name).control.label for name in (toggles, edge_toggles) if name)
    drawing = beneath, band, tag("g", lines), tag("g", nodes), on_edges, above
    return frame.picture(drawing, " ".join(description), inputs, purpose)


def _centres(
    graph: NamedGraph,
    sizes: Mapping[str, Point],
    edges: Sequence[Edge],
    at: Mapping[Any, Point] | None,
    spacing: float,
    room: float,
    plates: Sequence[tuple[Label, tuple[str, ...]]],
) -> Mapping[str, Point]:
    if at is None:
        roomy = {node: (width + room, height + room) for node, (width, height) in sizes.items()}
        if not plates:
            return graph_layout.place(roomy, edges, graph.directed)
        from site_plugins.kit.views.graphs.plate_grid import place_on_grid

        return place_on_grid(roomy, edges, graph.directed, [nodes for _, nodes in plates])
    given = graph.by_node(at)
    if missing := [node for node in sizes if node not in given]:
        raise ValueError(f"`at` has no position for {', '.join(missing)}. Give every node one.")
    if graph.is_networkx:
        from site_plugins.kit.views.graphs.scaled_positions import to_pixels

        return to_pixels(given, sizes, edges, spacing)
    return {n: (float(given[n][0]) * spacing, float(given[n][1]) * spacing) for n in sizes}
