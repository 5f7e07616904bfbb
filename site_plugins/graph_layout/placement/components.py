"""Automatic layout: each connected part on its own, then the parts side by side."""

from functools import lru_cache
from math import fsum, sqrt

from site_plugins.graph_layout.shapes import Point, tenth

from .layered import layered
from .sized_graph import PAGE_WIDTH, Link, SizedGraph
from .stress import by_stress, is_too_dense

GAP = 36.0


@lru_cache(maxsize=32)
def arrange(sizes: tuple[Point, ...], links: tuple[Link, ...], directed: bool) -> tuple[Point, ...]:
    """A centre for each node."""
    parts = []
    for members, part in SizedGraph(sizes, links).components():
        centres = _placed(tuple(part.sizes), tuple(part.links), directed)
        left, top, right, bottom = part.bounds(centres)
        shifted = [(x - left, y - top) for x, y in centres]
        parts.append((right - left, bottom - top, members, shifted))
    parts.sort(key=lambda part: -round(part[1]))
    placed = {
        node: (tenth(left + x), tenth(top + y))
        for (left, top), (_, _, members, centres) in zip(
            _pack([p[:2] for p in parts]), parts, strict=True
        )
        for node, (x, y) in zip(members, centres, strict=True)
    }
    return tuple(placed[node] for node in range(len(sizes)))


@lru_cache(maxsize=64)
def _placed(sizes: tuple[Point, ...], links: tuple[Link, ...], directed: bool) -> list[Point]:
    """The centres in one connected part. A large model may have many parts that are alike."""
    if len(sizes) == 1:
        return [(0.0, 0.0)]
    part = SizedGraph(sizes, links)
    return layered(part, directed) if directed or is_too_dense(part) else by_stress(part)


def _pack(boxes: list[Point]) -> list[Point]:
    """Top left corners for boxes of falling height: in shelves, with short ones stacked."""
    area = fsum((width + GAP) * (height + GAP) for width, height in boxes)
    limit = max([PAGE_WIDTH, 1.2 * sqrt(area) - GAP, *(width for width, _ in boxes)])
    corners = []
    x = y = shelf_top = shelf_bottom = column_right = 0.0
    for width, height in boxes:
        if y + height + GAP > shelf_bottom + 0.5 or x + width > limit:
            x, y = column_right, shelf_top
            if x + width > limit:
                x = column_right = 0.0
                y = shelf_top = shelf_bottom
        corners.append((x, y))
        y += height + GAP
        column_right, shelf_bottom = max(column_right, x + width + GAP), max(shelf_bottom, y)
    return corners
