"""A spot on each edge for its label or toggle, apart from the others and clear of the nodes."""

from bisect import bisect_left, insort
from collections.abc import Iterator, Sequence
from functools import lru_cache

from site_plugins.graph_layout.shapes import Point, Shape, distance, tenth

from .curves import Curve

RADIUS = 12.0  # Of a toggle.
SPACING = 28.0  # Across or down. Toggles then do not overlap, even when a phone shrinks them.

Track = tuple[Curve, tuple[Shape, ...]]  # An edge, and the other nodes that it passes closely.


def spread(tracks: Sequence[Track]) -> list[Point]:
    """Put each spot halfway along its edge, then slide apart those that crowd each other."""
    is_small = len(tracks) <= 30  # Only small, dense figures repay a long search.
    if is_small:
        tracks = [_off_crossings(track, tracks) for track in tracks]
    spots = _Spots([_halfway(*track) for track in tracks])
    crowded = [edge for edge, spot in enumerate(spots.chosen) if spots.rivals(edge, spot)]
    depth = 3 if is_small else 1
    for edge in crowded:
        if spots.rivals(edge, spots.chosen[edge]):
            for reach, pushes in _efforts(depth):
                if _settle(spots, tracks, edge, reach, pushes, ()):
                    break
    return spots.chosen


def _off_crossings(track: Track, tracks: Sequence[Track]) -> Track:
    """Keep clear of a point where another edge crosses the middle, which could belong to either."""
    x, y = _halfway(*track)
    for other, _ in tracks:
        left, top, right, bottom = other.box
        is_near = left - 6 < x < right + 6 and top - 6 < y < bottom + 6
        if is_near and other is not track[0] and _passes(other, x, y):
            return track[0], (*track[1], Shape(x, y, 9, 9))
    return track


@lru_cache(maxsize=2048)
def _passes(curve: Curve, x: float, y: float) -> bool:
    return bool([px for px, py in _points(curve) if abs(px - x) < 5 and abs(py - y) < 5])


@lru_cache(maxsize=512)
def _points(curve: Curve) -> tuple[Point, ...]:
    (_, begin), (_, finish) = curve.ends
    return tuple(curve.at(begin + 6 * step) for step in range(int((finish - begin) / 6)))


def _efforts(depth: int) -> Iterator[tuple[int, int]]:
    """Prefer two short slides to one long one: at a crossing, neither edge keeps the centre."""
    if depth > 1:
        yield from ((reach, 1) for reach in (5, 9, 13))
    yield from ((99, pushes) for pushes in range(depth + 1))


class _Spots:
    """The spot of each edge, also sorted by x to find neighbours quickly."""

    def __init__(self, chosen: list[Point]) -> None:
        self.chosen = chosen
        self._sorted = sorted((x, y, edge) for edge, (x, y) in enumerate(chosen))

    def rivals(self, edge: int, spot: Point) -> list[int]:
        (x, y), row = spot, self._sorted
        return [
            other
            for ox, oy, other in row[
                bisect_left(row, (x - SPACING,)) : bisect_left(row, (x + SPACING,))
            ]
            if abs(oy - y) < SPACING and other != edge
        ]

    def move(self, edge: int, spot: Point) -> None:
        del self._sorted[bisect_left(self._sorted, (*self.chosen[edge], edge))]
        insort(self._sorted, (*spot, edge))
        self.chosen[edge] = spot


def _settle(
    spots: _Spots,
    tracks: Sequence[Track],
    edge: int,
    reach: int,
    pushes: int,
    held: tuple[int, ...],
) -> bool:
    """Find a free spot among an edge's first `reach`, displacing up to `pushes` others in turn."""
    home = spots.chosen[edge]
    attempts = 0
    for spot in _choices(*tracks[edge])[:reach]:
        rivals = spots.rivals(edge, spot)
        if not rivals:
            spots.move(edge, spot)
            return True
        if pushes and len(rivals) == 1 and rivals[0] not in held and attempts < 12 // pushes:
            attempts += 1
            spots.move(edge, spot)
            if _settle(spots, tracks, rivals[0], reach, pushes - 1, (*held, edge)):
                return True
            spots.move(edge, home)
    return False


def _clear_spots(curve: Curve, passed: tuple[Shape, ...]) -> Iterator[Point]:
    """Spots along an edge, from the middle outward."""
    (_, begin), (_, finish) = curve.ends
    middle, leeway = (begin + finish) / 2, (finish - begin) / 2 - RADIUS
    step = max(4.0, leeway / 10)
    for i in range(1 + 2 * max(0, int(leeway / step + 1e-6))):
        x, y = curve.at(middle + step * ((i + 1) // 2) * (-1 if i % 2 else 1))
        if all(distance(s, x, y) >= RADIUS - 0.01 for s in (curve.source, curve.target, *passed)):
            yield tenth(x), tenth(y)


@lru_cache(maxsize=4096)
def _halfway(curve: Curve, passed: tuple[Shape, ...]) -> Point:
    (_, begin), (_, finish) = curve.ends
    x, y = curve.at((begin + finish) / 2)
    return next(_clear_spots(curve, passed), (tenth(x), tenth(y)))


@lru_cache(maxsize=4096)
def _choices(curve: Curve, passed: tuple[Shape, ...]) -> tuple[Point, ...]:
    return tuple(_clear_spots(curve, passed)) or (_halfway(curve, passed),)
