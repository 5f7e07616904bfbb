"""Automatic layout for a graph with plates: a grid on which each plate holds only its own nodes.

The search is threshold accepting, in whole numbers, so the build and the browser agree.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations

from site_plugins.graph_layout.shapes import Point, cross

Cell = tuple[int, int]
Group = tuple[int, ...]

_GAP = 36
_COLUMNS = 4  # What a phone can show.
_TRAPPED = 1000  # The cost of a node in a plate that is not its own.
_TRIES = 250  # For each node, in each run.
_RUNS = 3


def place_on_grid(
    sizes: Mapping[str, Point],
    edges: Sequence[tuple[str, str]],
    directed: bool,
    plates: Sequence[Sequence[str]],
) -> dict[str, Point]:
    """A centre for each node, given its half-width and half-height."""
    index = {node: i for i, node in enumerate(sizes)}
    links = tuple((index[a], index[b]) for a, b in edges if a != b)
    groups = tuple(tuple(index[node] for node in plate) for plate in plates)
    cells = _search(len(sizes), links, directed, groups)
    halves = list(sizes.values())
    xs, ys = (_lines([c[axis] for c in cells], [h[axis] for h in halves]) for axis in (0, 1))
    return {node: (xs[x], ys[y]) for node, (x, y) in zip(sizes, cells, strict=True)}


def _lines(places: Sequence[int], halves: Sequence[float]) -> dict[int, float]:
    """The middle of each column or row, which is as wide as its widest node."""
    middles, end = {}, 0.0
    for line in sorted(set(places)):
        half = max([half for place, half in zip(places, halves, strict=True) if place == line])
        middles[line], end = end + half, end + 2 * half + _GAP
    return middles


@lru_cache(maxsize=32)
def _search(
    count: int, links: tuple[Cell, ...], directed: bool, plates: tuple[Group, ...]
) -> list[Cell]:
    grid, draws = _Grid(count, links, directed, plates), _draws()
    # In one column, in this order, nested plates already hold only their own nodes.
    by_size = sorted(plates, key=len, reverse=True)
    order = sorted(range(count), key=lambda node: [node in plate for plate in by_size])
    best = [(0, order.index(node)) for node in range(count)]
    least = grid.cost(best, 10**9)
    tries = _TRIES * min(count, 24)
    for _ in range(_RUNS):
        cells, cost = best, least
        for step in range(tries):
            limit = cost + next(draws) % (1 + 40 * (tries - step) ** 2 // tries**2)
            moved = grid.moved(cells, draws)
            if moved and (new := grid.cost(moved, limit)) <= limit:
                cells, cost = moved, new
                if cost < least:
                    best, least = cells, cost
    return best


def _draws() -> Iterator[int]:
    state = 1
    while True:
        state = state * 48271 % 2147483647
        yield state >> 4


class _Grid:
    def __init__(
        self, count: int, links: tuple[Cell, ...], directed: bool, plates: tuple[Group, ...]
    ) -> None:
        self.count, self.links, self.directed, self.plates = count, links, directed, plates
        self.outsiders = [[n for n in range(count) if n not in plate] for plate in plates]
        self.unrelated = [
            (i, j)
            for i, j in combinations(range(len(plates)), 2)
            if set(plates[i]).isdisjoint(plates[j])
        ]
        self.apart = [(e, f) for e, f in combinations(links, 2) if len({*e, *f}) == 4]

    def moved(self, cells: list[Cell], draws: Iterator[int]) -> list[Cell] | None:
        """The cells after one node has moved or swapped, or after a plate or a half has slid."""
        node, kind = next(draws) % self.count, next(draws) % 8
        dx, dy = next(draws) % 3 - 1, next(draws) % 3 - 1
        if not dx and not dy:
            return None
        if kind > 1:
            x, y = cells[node if kind > 4 else next(draws) % self.count]
            moved = [cells[node] if cell == (x + dx, y + dy) else cell for cell in cells]
            moved[node] = x + dx, y + dy
            return moved
        axis = next(draws) % 2
        half = [n for n, cell in enumerate(cells) if cell[axis] >= cells[node][axis]]
        group = self.plates[node % len(self.plates)] if kind else half
        moved = [(x + dx, y + dy) if n in group else (x, y) for n, (x, y) in enumerate(cells)]
        return moved if len(set(moved)) == self.count else None

    def cost(self, cells: Sequence[Cell], limit: int) -> int:
        """How untidy the cells are. The slower terms are skipped once it has passed `limit`."""
        cost = 0
        for a, b in self.links:
            dx, dy = cells[b][0] - cells[a][0], cells[b][1] - cells[a][1]
            cost += 3 * (dx * dx + dy * dy)
            if self.directed:
                cost += 12 if dy < 0 else 0 if dy else 1 if dx > 0 else 3
        if cost > limit:
            return cost
        left, top, right, bottom = _hull(cells)
        cost += 3 * (bottom - top) + right - left + 10 * max(0, right - left + 1 - _COLUMNS)
        hulls = [_hull([cells[node] for node in plate]) for plate in self.plates]
        for (left, top, right, bottom), outsiders in zip(hulls, self.outsiders, strict=True):
            cost += (right - left + 1) * (bottom - top + 1)
            for node in outsiders:
                x, y = cells[node]
                cost += _TRAPPED * (left <= x <= right and top <= y <= bottom)
        for i, j in self.unrelated:
            p, q = hulls[i], hulls[j]
            cost += 100 * (p[0] <= q[2] and q[0] <= p[2] and p[1] <= q[3] and q[1] <= p[3])
        if cost > limit:
            return cost
        for a, b in self.links:
            (x, y), (u, v) = cells[a], cells[b]
            if abs(u - x) > 1 or abs(v - y) > 1:  # It may run into a node.
                cost += 14 * sum(
                    abs((p - x) * (v - y) - (q - y) * (u - x)) < 2
                    and (p - x) * (p - u) + (q - y) * (q - v) < 0
                    for p, q in cells
                )
        return cost + 12 * sum(
            cross(cells[a], cells[b], cells[c], cells[d]) for (a, b), (c, d) in self.apart
        )


def _hull(cells: Sequence[Cell]) -> tuple[int, int, int, int]:
    xs, ys = zip(*cells, strict=True)
    return min(xs), min(ys), max(xs), max(ys)
