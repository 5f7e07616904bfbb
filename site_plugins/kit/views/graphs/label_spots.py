"""Finds room for labels on a graph: clear of nodes and of each other, and off edges if it can."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import count, pairwise

from site_plugins.graph_layout.shapes import Point, Shape, between, heading, span, tenth

Line = tuple[Point, ...]

_STEP = 6
_GAP = 2
_SLANT = 0.71
_PHONE = 320
_SIDES = (
    *((0, -1), (0, 1), (1, 0), (-1, 0)),
    *((_SLANT, -_SLANT), (-_SLANT, -_SLANT), (_SLANT, _SLANT), (-_SLANT, _SLANT)),
)


@lru_cache(maxsize=1024)
def points_along(path: str) -> Line:
    """Evenly spaced points on a route's path, with both of its ends."""
    corners: list[Point] = []
    for command in re.findall(r"[MLQ]([^MLQ]+)", path):
        *control, x, y = map(float, command.split())
        if control:
            p, c = corners[-1], (control[0], control[1])
            ts = [eighths / 8 for eighths in range(1, 8)]
            corners += [between(between(p, c, t), between(c, (x, y), t), t) for t in ts]
        corners.append((x, y))
    length = math.fsum([span(p, q) for p, q in pairwise(corners)])
    steps = max(2, 2 * round(length / _STEP / 2))
    points, done = [corners[0]], 0.0
    for p, q in pairwise(corners):
        part = span(p, q)
        while part and len(points) < steps and (due := length * len(points) / steps) <= done + part:
            points.append(between(p, q, (due - done) / part))
        done += part
    return *points, corners[-1]


def direction(points: Line, index: int) -> Point:
    """The way that a path runs at one of its points."""
    (x, y), (u, v) = points[max(index - 1, 0)], points[min(index + 1, len(points) - 1)]
    return heading(u - x, v - y)


class Spots:
    """Each label that is placed joins the shapes that are `taken`. `lines` are best avoided.

    The searches are cached, since the numbers in labels change far more often than their sizes.
    """

    def __init__(self, taken: Iterable[Shape], lines: Iterable[Line]) -> None:
        self.taken, self.lines = list(taken), list(lines)
        left = min([shape.x - shape.half_width for shape in self.taken], default=0)
        right = max([shape.x + shape.half_width for shape in self.taken], default=0)
        self._page = (left + right) / 2, max(right - left, _PHONE) / 2

    def beside(self, node: Shape, size: Point) -> Shape:
        """Room for a label of this half-width and half-height, near a node."""
        spot = _beside(node, size, self._page, tuple(self.taken), tuple(self.lines))
        self.taken.append(spot)
        return spot

    def along(self, points: Line, size: Point, share: float, aside: bool) -> tuple[Shape, int]:
        """Room on a path, about `share` of the way along, and the index of the point that it is
        at. A label that is `aside` keeps to the right of the path.
        """
        own = points, points[::-1]
        others = tuple([line for line in self.lines if line not in own])
        spot, index = _along(points, size, share, aside, tuple(self.taken), others)
        self.taken.append(spot)
        return spot, index


@lru_cache(maxsize=256)
def _beside(
    node: Shape, size: Point, page: Point, taken: tuple[Shape, ...], lines: tuple[Line, ...]
) -> Shape:
    """`page` is the middle and the half-width of the room that the picture may take."""
    others = [shape for shape in taken if shape != node]

    def ring(distance: int) -> Iterator[tuple[float, Shape]]:
        gap = 7 + 12 * distance
        for order, (dx, dy) in enumerate(_SIDES):
            reach = 1 if not (dx and dy) or node.square else _SLANT
            across = node.half_width - (1 - reach) * node.half_height + reach * gap + size[0]
            down = reach * (node.half_height + gap) + size[1]
            x, y = node.x + across * _sign(dx), node.y + down * _sign(dy)
            spot = Shape(tenth(x), tenth(y), *size, True)
            # It could be taken for a neighbour's, or make a phone shrink the picture.
            is_vague = _touches(spot, others, 16)
            overhang = max(0, abs(x - page[0]) + size[0] - page[1])
            yield 2 * distance + order / 10 + is_vague + min(overhang / 15, 2.5), spot

    return _cheapest(map(ring, count()), taken, lines, margin=7, crossing=3)


@lru_cache(maxsize=256)
def _along(
    points: Line,
    size: Point,
    share: float,
    aside: bool,
    taken: tuple[Shape, ...],
    lines: tuple[Line, ...],
) -> tuple[Shape, int]:
    last = len(points) - 1
    indices = sorted(range(last + 1), key=lambda i: abs(i - share * last))[:15]
    places = [(index, points[index], direction(points, index)) for index in indices]
    at: dict[Shape, int] = {}

    def ring(distance: int) -> Iterator[tuple[float, Shape]]:
        for index, (x, y), (dx, dy) in places:
            off = (abs(dy) * size[0] + abs(dx) * size[1] + 10 * distance - 8) * bool(distance)
            for side in (1, -1) if distance else (1,):
                spot = Shape(tenth(x - side * off * dy), tenth(y + side * off * dx), *size, True)
                at.setdefault(spot, index)
                wrong_side = (3 if aside else 0.5) * (side < 0)
                yield 2 * distance + 3 * abs(index / last - share) + wrong_side, spot

    spot = _cheapest(map(ring, count(int(aside))), taken, lines, margin=0, crossing=0.6)
    return spot, at[spot]


def _cheapest(
    rings: Iterable[Iterable[tuple[float, Shape]]],
    taken: Sequence[Shape],
    lines: Sequence[Line],
    margin: float,
    crossing: float,
) -> Shape:
    """The cheapest free spot. Rings lie ever further out, so some spot is always free.

    `crossing` is the cost of each of the `lines` within `margin`.
    """
    least, best = math.inf, None
    for distance, ring in enumerate(rings):
        if 2 * distance >= least:
            break
        for cost, spot in sorted(ring):
            if cost < least and not _touches(spot, taken, _GAP):
                total = cost + crossing * sum([_covers(spot, line, margin) for line in lines])
                if total < least:
                    least, best = total, spot
    assert best
    return best


def _sign(value: float) -> int:
    return (value > 0) - (value < 0)


def _touches(box: Shape, shapes: Iterable[Shape], gap: float) -> bool:
    x, y, width, height, _ = box
    for u, v, half_width, half_height, square in shapes:
        dx, dy = abs(u - x) - width - half_width, abs(v - y) - height - half_height
        if dx < gap and dy < gap:
            radius = 0 if square else min(half_width, half_height)
            dx, dy = max(0, dx + radius), max(0, dy + radius)
            if dx * dx + dy * dy < (radius + gap) ** 2:
                return True
    return False


def _covers(box: Shape, line: Line, margin: float) -> bool:
    x, y, width, height, _ = box
    width, height = width + margin, height + margin
    if abs(line[0][0] - x) > width + 2 * _STEP * len(line):
        return False
    return bool([px for px, py in line if abs(px - x) < width and abs(py - y) < height])
