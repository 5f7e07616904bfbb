"""Places in a scene."""

from math import dist

Point = tuple[float, float]
Positions = tuple[Point, ...]  # The value of a `Points` control.


def towards(start: Point, end: Point, length: float) -> Point:
    """The point that lies `length` from `start`, on the way to `end`."""
    share = length / dist(start, end)
    return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])


def shortened(start: Point, end: Point, gap: float) -> tuple[Point, Point]:
    """The ends of a line that stops `gap` short of both points, as an edge does of its nodes."""
    return towards(start, end, gap), towards(end, start, gap)
