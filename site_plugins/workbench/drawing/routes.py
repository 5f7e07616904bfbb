"""The curve of each edge, within a budget: a reader may put any number of nodes anywhere."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import combinations

from site_plugins.graph_layout import Point, Route, Shape, route
from site_plugins.graph_layout.routing.curves import Curve
from site_plugins.graph_layout.routing.detours import line
from site_plugins.graph_layout.shapes import between, obstacles
from site_plugins.workbench.model.network import Edge

# Answer a way round every node is worth its time only in a drawing of moderate size.
_ROUTED_NODES, _ROUTED_EDGES = 130, 260
_MOST_OBSTACLES = _MOST_TOUCHING = 10


@lru_cache(maxsize=8)
def routes(
    named: tuple[tuple[str, Shape], ...], edges: tuple[Edge, ...], directed: bool
) -> list[Route]:
    """Edges go round nodes, unless the search for a way would be long."""
    shapes, routed = dict(named), []
    if len(shapes) <= _ROUTED_NODES and len(edges) <= _ROUTED_EDGES and not _crowded(shapes):
        routed = [
            (a, b)
            for a, b in edges
            if len(obstacles(shapes.values(), shapes[a][:2], shapes[b][:2], 0)) <= _MOST_OBSTACLES
        ]
    curves = dict(zip(routed, route(shapes, routed, directed), strict=True))
    return [curves.get((a, b)) or _straight(shapes[a], shapes[b], directed) for a, b in edges]


def _crowded(shapes: Mapping[str, Shape]) -> bool:
    touching = [
        abs(a.x - b.x) < a.half_width + b.half_width + 14
        and abs(a.y - b.y) < a.half_height + b.half_height + 14
        for a, b in combinations(shapes.values(), 2)
    ]
    return sum(touching) > _MOST_TOUCHING


@lru_cache(maxsize=8192)
def _straight(a: Shape, b: Shape, directed: bool) -> Route:
    ends: tuple[Point, Point] = (a.x, a.y), (b.x, b.y)
    path, head, bounds = Curve([line(*ends)], a, b, directed).drawing
    return Route(path, head, between(*ends, 0.5), bounds)
