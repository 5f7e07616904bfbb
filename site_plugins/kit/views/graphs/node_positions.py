"""Where a diagram's nodes go. Each takes their half-widths and half-heights, and gives centres."""

from collections.abc import Mapping, Sequence
from typing import Any

from site_plugins import graph_layout
from site_plugins.graph_layout import Point
from site_plugins.kit.views.graphs.named_graph import Edge, NamedGraph


def automatic(
    graph: NamedGraph,
    sizes: Mapping[str, Point],
    edges: Sequence[Edge],
    room: float,
    plates: Sequence[Sequence[str]],
) -> Mapping[str, Point]:
    """A layout with `room` on each side of a node, in which each plate holds only its own."""
    roomy = {node: (width + room, height + room) for node, (width, height) in sizes.items()}
    if not plates:
        return graph_layout.place(roomy, edges, graph.directed)
    from site_plugins.kit.views.graphs.plate_grid import place_on_grid

    return place_on_grid(roomy, edges, graph.directed, plates)


def given(
    graph: NamedGraph,
    sizes: Mapping[str, Point],
    edges: Sequence[Edge],
    at: Mapping[Any, Point],
    spacing: float,
) -> Mapping[str, Point]:
    """The author's positions, in pixels."""
    places = graph.by_node(at)
    if missing := [node for node in sizes if node not in places]:
        raise ValueError(f"`at` has no position for {', '.join(missing)}. Give every node one.")
    if graph.is_networkx:
        from site_plugins.kit.views.graphs.scaled_positions import to_pixels

        return to_pixels(places, sizes, edges, spacing)
    return {n: (float(places[n][0]) * spacing, float(places[n][1]) * spacing) for n in sizes}
