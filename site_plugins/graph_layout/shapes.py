"""The outline of a node."""

from collections.abc import Iterable
from math import sqrt
from typing import NamedTuple

Point = tuple[float, float]
Bounds = tuple[float, float, float, float]


class Shape(NamedTuple):
    """A circle or a pill about (x, y), or a rectangle if `square`."""

    x: float
    y: float
    half_width: float
    half_height: float
    square: bool = False


def distance(shape: Shape, x: float, y: float) -> float:
    """How far a point lies outside the rim; negative inside."""
    cx, cy, width, height, square = shape
    radius = 0 if square else width if width < height else height
    dx, dy = abs(x - cx) - width + radius, abs(y - cy) - height + radius
    if dx > 0 and dy > 0:
        return sqrt(dx * dx + dy * dy) - radius
    return (dx if dx > dy else dy) - radius


def heading(dx: float, dy: float) -> Point:
    """The unit vector along (dx, dy), or rightward if that is zero."""
    length = sqrt(dx * dx + dy * dy)
    return (dx / length, dy / length) if length > 1e-9 else (1.0, 0.0)


def rim(shape: Shape, origin: Point, toward: Point) -> Point:
    """Where the ray from `origin`, inside the shape, through `toward` leaves it."""
    cx, cy, width, height, square = shape
    x, y = origin
    ux, uy = heading(toward[0] - x, toward[1] - y)
    across = (cx + (width if ux > 0 else -width) - x) / ux if ux else 1e9
    down = (cy + (height if uy > 0 else -height) - y) / uy if uy else 1e9
    reach = min(across, down)
    if not square:
        radius = min(width, height)
        dx, dy = x + ux * reach - cx, y + uy * reach - cy
        if abs(dx) >= width - radius and abs(dy) >= height - radius:  # It leaves by a round end.
            ox = x - cx - (width - radius if dx > 0 else radius - width)
            oy = y - cy - (height - radius if dy > 0 else radius - height)
            along = ox * ux + oy * uy
            reach = sqrt(max(0.0, along * along - ox * ox - oy * oy + radius * radius)) - along
    return x + ux * reach, y + uy * reach


def span(p: Point, q: Point) -> float:
    """The distance between two points."""
    dx, dy = q[0] - p[0], q[1] - p[1]
    return sqrt(dx * dx + dy * dy)


def between(p: Point, q: Point, t: float) -> Point:
    """The point a fraction t of the way from p to q."""
    return p[0] + (q[0] - p[0]) * t, p[1] + (q[1] - p[1]) * t


def extent(points: Iterable[Point], margin: float = 0.0) -> Bounds:
    """The left, top, right and bottom of some points."""
    xs, ys = zip(*points, strict=True)
    return min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin


def box_of(shape: Shape) -> Bounds:
    """The left, top, right and bottom of a shape."""
    x, y, width, height, _ = shape
    return x - width, y - height, x + width, y + height


def anchor(shape: Shape, other: Shape) -> Point:
    """Where an edge from `other` aims: off centre on a wide node, so that arrowheads spread out."""
    spine = shape.half_width - shape.half_height
    if spine <= 0:
        return shape.x, shape.y
    return shape.x + spine * heading(other.x - shape.x, other.y - shape.y)[0], shape.y


def obstacles(shapes: Iterable[Shape], p: Point, q: Point, margin: float) -> list[Shape]:
    """The shapes within `margin` of the segment pq, and perhaps some just beyond its ends."""
    x, y = (p[0] + q[0]) / 2, (p[1] + q[1]) / 2
    dx, dy = q[0] - x, q[1] - y
    wide, tall = abs(dx), abs(dy)
    found = []
    for shape in shapes:
        cx, cy, width, height, square = shape
        if abs(cy - y) < tall + height + margin and abs(cx - x) < wide + width + margin:
            radius = 0 if square else width if width < height else height
            room = (width - radius) * tall + (height - radius) * wide
            room += (radius + margin) * sqrt(dx * dx + dy * dy)
            if abs((cx - x) * dy - (cy - y) * dx) < room:
                found.append(shape)
    return found


def halo(shape: Shape, margin: float) -> tuple[Point, ...]:
    """The corners of an octagon that keeps `margin` away from the shape."""
    x, y, width, height, square = shape
    bevel = 0.586 * (margin + (0 if square else min(width, height)))  # 1 - tan(22.5 degrees)
    left, right = x - width - margin, x + width + margin
    top, bottom = y - height - margin, y + height + margin
    return (
        *((left, top + bevel), (left + bevel, top), (right - bevel, top), (right, top + bevel)),
        *((right, bottom - bevel), (right - bevel, bottom)),
        *((left + bevel, bottom), (left, bottom - bevel)),
    )


def cross(p: Point, q: Point, r: Point, s: Point) -> bool:
    """Whether the segments pq and rs cross, other than at their ends."""
    (px, py), (qx, qy), (rx, ry), (sx, sy) = p, q, r, s
    dx, dy, ex, ey = qx - px, qy - py, sx - rx, sy - ry
    return (dx * (ry - py) - dy * (rx - px)) * (dx * (sy - py) - dy * (sx - px)) < 0 and (
        ex * (py - ry) - ey * (px - rx)
    ) * (ex * (qy - ry) - ey * (qx - rx)) < 0


def tenth(value: float) -> float:
    """Round to 0.1 px, as a float and never as negative zero."""
    return round(value * 10) / 10
