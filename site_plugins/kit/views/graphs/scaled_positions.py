"""Turns a layout of networkx, whose y runs upward at any scale, into pixels."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import combinations

from site_plugins.graph_layout.shapes import Point, span, tenth

_GAP = 16  # Room for an arrowhead.
_ROUNDS = 60


def to_pixels(
    pos: Mapping[str, Sequence[float]],
    sizes: Mapping[str, Point],
    edges: Sequence[tuple[str, str]],
    spacing: float,
) -> dict[str, Point]:
    """Centres at which the median edge is at least `spacing` long, and no two nodes overlap."""
    if odd := [node for node in sizes if len(pos[node]) != 2]:
        raise ValueError(f"A position is (x, y), but that of {odd[0]} is {pos[odd[0]]!r}.")
    points = {node: (float(pos[node][0]), -float(pos[node][1])) for node in sizes}
    pairs = edges or list(combinations(sizes, 2))
    scales = sorted(
        max(spacing, _reach(points[a], points[b], sizes[a], sizes[b]) + spacing / 2) / length
        for a, b in pairs
        if (length := span(points[a], points[b]))
    )
    scale = scales[len(scales) // 2] if scales else 1
    scaled = tuple((tenth(x * scale), tenth(y * scale)) for x, y in points.values())
    return dict(zip(sizes, _apart(scaled, tuple(sizes.values())), strict=True))


def _reach(p: Point, q: Point, one: Point, other: Point) -> float:
    """How far apart, along their line, two nodes' centres must be for them not to overlap."""
    across = abs(q[0] - p[0]) / (span(p, q) or 1)
    spines = one[0] - one[1] + other[0] - other[1]
    return one[1] + other[1] + (spines * min(1, 2 * across) if spines else 0)


@lru_cache(maxsize=16)
def _apart(centres: tuple[Point, ...], sizes: tuple[Point, ...]) -> list[Point]:
    """Push crowded nodes apart. Scaling alone would let one close pair shrink the whole picture."""
    points = list(centres)
    while True:
        for _ in range(_ROUNDS):
            crowded = False
            for i, j in combinations(range(len(points)), 2):
                (x, y), (u, v) = points[i], points[j]
                if abs(v - y) >= sizes[i][1] + sizes[j][1] + _GAP:
                    continue
                if (x, y) == (u, v):
                    u, v = u + 1, v + j % 3 - 1
                length = span((x, y), (u, v))
                short = _reach((x, y), (u, v), sizes[i], sizes[j]) + _GAP - length
                if short > 1:
                    dx, dy = (u - x) * short / length / 2, (v - y) * short / length / 2
                    points[i], points[j], crowded = (x - dx, y - dy), (u + dx, v + dy), True
            if not crowded:
                return [(tenth(x), tenth(y)) for x, y in points]
        points = [(1.1 * x, 1.1 * y) for x, y in points]
