"""The frame that marks are drawn in.

Python cannot know how wide the page is, so it places everything by its share of the frame.
Outlines go in a layer that is stretched to fit. Dots, arrowheads and text keep their size.
"""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby, pairwise

from site_plugins.kit.views.plots.axes import Ruler
from site_plugins.kit.views.plots.data import Point

# The frame's width and height in the stretched layer, so that coordinates are whole numbers.
SIZE = 10_000
# The nudge keeps last-bit differences between machines from changing a coordinate.
_HALF = 0.500001
# Browsers are slow to dash a very long path, so none goes more frames away than this.
_FAR = 3
_ENDLESS = 1e9


class Frame:
    """Turns an author's coordinates into the page's."""

    def __init__(self, x: Ruler, y: Ruler) -> None:
        self.x, self.y = x, y

    def shares(self, xs: Sequence[float], ys: Sequence[float]) -> list[Point]:
        """How far across and up the frame each point lies."""
        return list(zip(self.x.shares(xs), self.y.shares(ys), strict=True))

    def share(self, point: Point) -> Point:
        """How far across and up the frame one point lies."""
        return self.x.share(point[0]), self.y.share(point[1])


def is_inside(spot: Point) -> bool:
    """Whether shares are those of a point in the frame."""
    return -1e-6 <= spot[0] <= 1 + 1e-6 and -1e-6 <= spot[1] <= 1 + 1e-6


def is_defined(spot: Point) -> bool:
    """Whether neither coordinate is NaN."""
    return -math.inf <= spot[0] and -math.inf <= spot[1]


def is_near(spots: Iterable[Point]) -> bool:
    """Whether all of these can be written as they are."""
    low, high = -float(_FAR), float(_FAR)
    return not [a for a, b in spots if not (low <= a <= high and low <= b <= high)]


def units(share: float) -> int:
    """A share as a coordinate of the stretched layer."""
    near = -_FAR if share < -_FAR else _FAR if share > _FAR else share
    return math.floor(near * SIZE + _HALF)


@lru_cache(maxsize=4096)
def percent(share: float) -> str:
    """A share as a length in any other layer."""
    return f"{units(share) / 100:g}%"


def position(spot: Point) -> str:
    """The style that puts an HTML element at a spot."""
    return f"left:{percent(spot[0])};top:{percent(1 - spot[1])}"


def pairs(spots: Iterable[Point]) -> list[str]:
    """Each near spot's coordinates in the stretched layer."""
    floor, size, top = math.floor, float(SIZE), SIZE + _HALF
    return [f"{floor(a * size + _HALF)} {floor(top - b * size)}" for a, b in spots]


def path(spots: Sequence[Point], closed: bool = False) -> str:
    """The path through some spots, less any that are NaN."""
    if not is_near(spots):
        spots = list(filter(is_defined, [*spots, spots[0]] if closed else spots))
        if not (spots := brought_near(spots)):
            return ""
    return "M" + "L".join(pairs(spots)) + ("Z" if closed else "" if len(spots) > 1 else "h0")


def runs(spots: Sequence[Point]) -> list[list[Point]]:
    """The stretches between the spots that are NaN."""
    if is_near(spots):  # This is much quicker than looking at each.
        return [list(spots)] if spots else []
    return [list(run) for defined, run in groupby(spots, is_defined) if defined]


def brought_near(spots: Sequence[Point]) -> list[Point]:
    """A path that is the same within the frame, and never goes far from it."""
    near = [(min(max(a, -_ENDLESS), _ENDLESS), min(max(b, -_ENDLESS), _ENDLESS)) for a, b in spots]
    for _ in "xy":
        # Moving a far point would change a slope, unless the path has a corner at the limit.
        cut = near[:1]
        for (a0, b0), (a1, b1) in pairwise(near):
            for limit in (-_FAR, _FAR) if a0 < a1 else (_FAR, -_FAR):
                if min(a0, a1) < limit < max(a0, a1):
                    cut.append((limit, b0 + (b1 - b0) * (limit - a0) / (a1 - a0)))
            cut.append((a1, b1))
        near = [(b, min(max(a, -_FAR), _FAR)) for a, b in cut]
    return near
