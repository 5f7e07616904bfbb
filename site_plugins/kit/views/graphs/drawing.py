"""A diagram in the making: a graph that has been laid out, and the layers drawn under and over it.

Plates, values and networkx each have a module, which is imported only by a diagram that uses it.
"""

from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from site_plugins import graph_layout
from site_plugins.graph_layout import Point, Shape
from site_plugins.graph_layout.shapes import Bounds, box_of
from site_plugins.kit.form import Field
from site_plugins.kit.html import Tone, View, tag
from site_plugins.kit.parts import Names, part_names
from site_plugins.kit.views import graph_svg
from site_plugins.kit.views.graphs import node_positions
from site_plugins.kit.views.graphs.named_graph import (
    Edge,
    Label,
    NamedGraph,
    by_pair,
    describe,
    edge_words,
    node_name,
    pair_of,
)

_SPACING = 80
_ROOM = 22  # What values and tokens need on each side of a node.


class Styles(NamedTuple):
    """The options of `diagram`, by the names of nodes and the keys of edges."""

    labels: Mapping[str, Label]
    notes: Mapping[str, str]
    edge_notes: Mapping[Edge, str]
    tones: Mapping[str, Tone]
    edge_tones: Mapping[Edge, Tone]
    observed: Collection[str]
    crossed: Collection[str]
    squares: Collection[str]
    dashed: Collection[Edge]
    faded: Collection[str | Edge]
    names: Mapping[str | Edge, Names]


class Drawing:
    """Call `lay_out`, then `add_values` if there are any, and then `picture`."""

    def __init__(
        self, graph: NamedGraph, styles: Styles, toggles: str | None, edge_toggles: str | None
    ) -> None:
        self._graph, self._styles = graph, styles
        self._node_field = Field(toggles) if toggles else None
        self._edge_field = field = Field(edge_toggles) if edge_toggles else None
        self._toggled: Sequence[Edge] = ()
        if field:
            self._toggled = getattr(field.control, "options", ()) or graph.edges
        # Each edge by its key, with those that the reader could add.
        self._edges = {graph.key(it): pair_of(it) for it in (*self._toggled, *graph.edges)}
        if missing := [edge for edge in styles.edge_notes if edge not in self._edges]:
            a, b = missing[0]
            raise ValueError(f"There is a note for an edge from {a} to {b}, which the graph lacks.")
        self._labels = {node: styles.labels.get(node, node) for node in graph.nodes}
        # A formula's characters do not read well aloud.
        self._spoken = {
            node: it if it and isinstance(it, str) else node for node, it in self._labels.items()
        }
        self._description = [describe(graph, self._spoken, styles.observed)]
        self._beneath: list[View] = []
        self._above: list[View] = []
        self._plate_boxes: list[Bounds] = []
        self._plate_labels: list[Shape] = []

    def lay_out(
        self,
        at: Mapping[Any, Point] | None,
        spacing: float | None,
        plates: Sequence[tuple[Label, tuple[str, ...]]],
        has_values: bool,
    ) -> None:
        """Place the nodes, the plates, the edges and the edges' notes."""
        squares, room = self._styles.squares, _ROOM * has_values
        square: Point = graph_svg.SQUARE, graph_svg.SQUARE
        sizes = {
            node: square if node in squares else graph_svg.half_size(label)
            for node, label in self._labels.items()
        }
        graph, edges = self._graph, [*self._edges.values()]
        if at is None:
            centres = node_positions.automatic(graph, sizes, edges, room, [it for _, it in plates])
        else:
            centres = node_positions.given(graph, sizes, edges, at, spacing or _SPACING + 2 * room)
        self._shapes = {n: Shape(*centres[n], *size, n in squares) for n, size in sizes.items()}
        if plates:
            from site_plugins.kit.views.graphs.plates import PlateLayout

            layout = PlateLayout(plates, self._shapes, self._bounds)
            self._shapes = layout.shapes
        routes = graph_layout.route(self._shapes, edges, graph.directed)
        self._routes = dict(zip(self._edges, routes, strict=True))
        if plates:
            self._beneath.append(layout.draw(routes))
            self._plate_boxes, self._plate_labels = layout.boxes, layout.labels
            self._description += layout.description(self._spoken)
        self._outlines = {node: self._bounds(node, shape) for node, shape in self._shapes.items()}
        self._boxes = [*self._outlines.values(), *self._plate_boxes, *(it.bounds for it in routes)]
        self._boxes += [(x - 4, y - 4, x + 4, y + 4) for x, y in [it.middle for it in routes]]
        self._place_on_edges()

    def add_values(
        self,
        values: Mapping[Any, Any],
        rounds: Sequence[Mapping[Any, Any]] | None,
        token_tones: Mapping[Any, Tone],
    ) -> None:
        """Show values at nodes and edges, and any `rounds` of tokens."""
        from site_plugins.kit.views.graphs.values import ValueLayer

        styles = self._styles
        routes = {pair: self._routes[edge] for edge, pair in self._edges.items()}
        layer = ValueLayer(self._shapes, self._outlines, routes, self._spoken)
        layer.avoid([*self._toggles.values(), *self._notes.values(), *self._plate_labels])
        layer.avoid_sides(self._plate_boxes)
        for given, value in values.items():
            item = self._graph.item(given)
            tone = styles.tones.get(item) if isinstance(item, str) else styles.edge_tones.get(item)
            layer.add_value(item, value, tone, self._part(item), faded=item in styles.faded)
        if rounds is not None:
            layer.add_tokens(list(map(by_pair, rounds)), by_pair(token_tones))
        self._beneath.append(tag("g", layer.leaders, class_="pgm-leaders"))
        self._above += layer.views
        self._boxes += layer.boxes
        self._description += layer.description

    def picture(self, path: Sequence[Any], path_tone: Tone) -> View:
        """All the layers, with a band along `path`, under the inputs."""
        key, styles = self._graph.key, self._styles
        present = set(map(key, self._graph.edges))
        on_path = {key(edge) for a, b in pairwise(path) for edge in ((a, b), (b, a))} & present
        drawing = (
            self._beneath,
            graph_svg.band([it for edge, it in self._routes.items() if edge in on_path], path_tone),
            tag("g", [self._edge(edge, absent=edge not in present) for edge in self._edges]),
            tag("g", [self._node(node) for node in self._shapes]),
            [
                graph_svg.text(words, *self._notes[edge][:2], "remark")
                for edge, words in styles.edge_notes.items()
            ],
            self._above,
        )
        inputs = [*self._node_inputs(), *self._edge_inputs()]
        purpose = ", ".join([it.control.label for it in (self._node_field, self._edge_field) if it])
        frame = graph_svg.Frame(self._boxes)
        return frame.picture(drawing, " ".join(self._description), inputs, purpose)

    def _place_on_edges(self) -> None:
        """A toggle takes the middle of its edge. So does a note, unless a toggle is there."""
        self._toggles = {
            it: self._halfway(it, 10, 10) for it in map(self._graph.key, self._toggled)
        }
        self._notes = {
            edge: self._halfway(edge, max(10, graph_svg.text_width(words, 12) / 2), 10)
            for edge, words in self._styles.edge_notes.items()
        }
        if displaced := [edge for edge in self._notes if edge in self._toggles]:
            from site_plugins.kit.views.graphs.label_spots import Spots, points_along

            lines = {edge: points_along(route.path) for edge, route in self._routes.items()}
            spots = Spots([*self._shapes.values(), *self._toggles.values()], lines.values())
            for edge in displaced:
                size = self._notes[edge].half_width, 7
                self._notes[edge], _ = spots.along(lines[edge], size, 0.5, aside=False)
                self._boxes.append(box_of(self._notes[edge]))

    def _halfway(self, edge: Edge, half_width: float, half_height: float) -> Shape:
        return Shape(*self._routes[edge].middle, half_width, half_height, True)

    def _bounds(self, node: str, shape: Shape) -> Bounds:
        above = self._labels[node] if shape.square else ""
        return graph_svg.node_bounds(shape, above, self._styles.notes.get(node))

    def _part(self, item: str | Edge) -> str | None:
        own = item if isinstance(item, str) else ("->" if self._graph.directed else "--").join(item)
        return part_names((own, self._styles.names[item]) if item in self._styles.names else own)

    def _node(self, node: str) -> View:
        styles, shapes, cross = self._styles, self._shapes, None
        if node in styles.crossed:
            near = [shapes[a if b == node else b] for a, b in self._edges if node in (a, b)]
            cross = graph_svg.freest_side(shapes[node], near)
        return graph_svg.node(
            shapes[node],
            self._labels[node],
            tone=styles.tones.get(node),
            observed=node in styles.observed,
            faded=node in styles.faded,
            note=styles.notes.get(node),
            cross=cross,
            part=self._part(node),
        )

    def _edge(self, edge: Edge, absent: bool) -> View:
        return graph_svg.edge(
            self._routes[edge],
            tone=self._styles.edge_tones.get(edge),
            dashed=edge in self._styles.dashed,
            faded=edge in self._styles.faded,
            absent=absent,
            part=self._part(edge),
        )

    def _node_inputs(self) -> list[View]:
        if not (field := self._node_field):
            return []
        offered = getattr(field.control, "options", ()) or self._shapes
        options = {node_name(it): it for it in offered}
        return [
            field.pick(
                options[n], self._spoken[n], style=graph_svg.over(shape), data_part=self._part(n)
            )
            for n, shape in self._shapes.items()
            if n in options
        ]

    def _edge_inputs(self) -> list[View]:
        if not (field := self._edge_field):
            return []
        graph = self._graph
        return [
            field.pick(
                edge,
                edge_words(pair_of(edge), self._spoken, graph.directed),
                style=graph_svg.over(self._halfway(graph.key(edge), 12, 12)),
                class_="pgm-on-edge",
                data_part=self._part(graph.key(edge)),
            )
            for edge in self._toggled
        ]
