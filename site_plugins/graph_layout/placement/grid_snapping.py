"""Small layered drawings, snapped to even columns and improved a move at a time."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, islice, pairwise
from operator import add, sub

from site_plugins.graph_layout.shapes import Point

from .sized_graph import LEAST_GAP, PAGE_WIDTH, SizedGraph

EFFORT = 120_000  # Roughly, the pairs of things compared. A count, unlike a clock, is repeatable.
_OVERLAPPING = 1e18


def snap_to_grid(
    graph: SizedGraph, ranks: list[int], xs: list[float], ys: list[float]
) -> list[Point]:
    """Centres near `xs` with straight, short edges, and parents centred over their children."""
    grid = _Grid(graph, ranks, xs, ys)
    least, best = grid.descend(grid.snap(xs))
    for node in sorted(graph.nodes, key=lambda v: -len(graph.neighbours[v]))[:4]:
        for kicked in islice(grid.moves(best, (node,)), 4, 6):
            centres = grid.centres(best)
            if graph.obstructions(centres) or graph.crossings(centres):
                least, best = min((least, best), grid.descend(kicked))
    return grid.centres(best)


class _Grid:
    """Columns half a node apart, so that a node can stand midway between two others."""

    def __init__(
        self, graph: SizedGraph, ranks: list[int], xs: list[float], ys: list[float]
    ) -> None:
        self.graph, self.ranks, self.ys = graph, ranks, ys
        self.effort = 0
        nodes, near = graph.nodes, graph.neighbours
        by_x = sorted(nodes, key=xs.__getitem__)
        self.rows = [[v for v in by_x if ranks[v] == row] for row in range(len(ys))]
        self.halves = [width for width, _ in graph.sizes]
        pairs = [self.halves[u] + self.halves[v] for row in self.rows for u, v in pairwise(row)]
        touching = max(pairs, default=2 * max(self.halves))
        self.tight, self.roomy = (touching + LEAST_GAP) / 2, (touching + 40) / 2
        self.children = [[u for u in near[v] if ranks[u] > ranks[v]] for v in nodes]
        self.parents = [[u for u in near[v] if ranks[u] < ranks[v]] for v in nodes]
        groups = [[v] for v in nodes] + self.rows + [sorted(link) for link in graph.links]
        groups += [self._family(v, kin) for v in nodes for kin in (self.children, self.parents)]
        groups += [[v for v in nodes if ranks[v] >= row] for row in range(1, len(ys))]
        self.groups = list(dict.fromkeys(tuple(sorted(group)) for group in groups))
        self._fans = [
            (node, others, weight)
            for kin, weight in ((self.children, 3.0), (self.parents, 2.0))
            for node, others in enumerate(kin)
            if len(others) > 1
        ]
        self._imbalance = cache(self._measure_imbalance)
        self._overflow = cache(self._measure_overflow)
        self._obstructions = cache(lambda columns: graph.obstructions(self.centres(columns)))
        self._crossings = cache(lambda columns: graph.crossings(self.centres(columns)))

    @staticmethod
    def _family(node: int, kin: list[list[int]]) -> list[int]:
        family = [node]
        for member in family:
            family += [other for other in kin[member] if other not in family]
        return family

    def snap(self, xs: list[float]) -> list[int]:
        columns = [round(x / self.tight) for x in xs]
        for row in self.rows:
            for u, v in pairwise(row):
                columns[v] = max(columns[v], columns[u] + 2)
        return columns

    def descend(self, best: list[int]) -> tuple[float, list[int]]:
        """Take every move that helps while effort lasts; return the cost and the columns."""
        least = self.cost(best, _OVERLAPPING)
        for _ in range(8):
            before = least
            for group in self.groups:
                if self.effort > EFFORT:
                    return least, best
                for columns in self.moves(best, group):
                    if (cost := self.cost(columns, least)) < least - 1e-6:
                        best, least = columns, cost
            if least == before:
                break
        return least, best

    def moves(self, columns: list[int], group: tuple[int, ...]) -> Iterator[list[int]]:
        """Shift a group sideways, pushing others along. A lone node may also swap places."""
        for shift in (-1, 1, -2, 2, -3, 3) if len(group) == 1 else (-1, 1):
            moved = [c + shift if v in group else c for v, c in enumerate(columns)]
            way = 1 if shift > 0 else -1
            for row in self.rows:
                if len(row) > 1:
                    for u, v in pairwise(sorted(row, key=moved.__getitem__)[::way]):
                        if (moved[v] - moved[u]) * way < 2:
                            moved[v] = moved[u] + 2 * way
            yield moved
        for other in self.rows[self.ranks[group[0]]] if len(group) == 1 else ():
            if other > group[0]:
                swapped = columns[:]
                swapped[other], swapped[group[0]] = columns[group[0]], columns[other]
                yield swapped

    def centres(self, columns: Sequence[int]) -> list[Point]:
        fitting = (PAGE_WIDTH - 2 * max(self.halves)) / (max(columns) - min(columns) or 1)
        step = max(self.tight, min(self.roomy, fitting // 1))
        return [(c * step, self.ys[row]) for c, row in zip(columns, self.ranks, strict=True)]

    def cost(self, columns: list[int], bound: float) -> float:
        """How untidy a drawing is; the slower terms are skipped once that passes `bound`."""
        links, first = len(self.graph.links), columns[0]
        # The search meets most drawings many times, if perhaps shifted sideways.
        drawing = tuple([column - first for column in columns])
        self.effort += 6 * links
        if (cost := self._imbalance(drawing)) >= bound:
            return cost
        if (cost := cost + self._overflow(drawing)) >= _OVERLAPPING:
            return _OVERLAPPING
        if cost < bound:
            self.effort += links * len(self.ranks)
            cost += 14 * self._obstructions(drawing)
        if cost < bound:
            self.effort += links**2 // 2
            cost += 9 * self._crossings(drawing)
        return cost

    def _measure_imbalance(self, columns: Sequence[int]) -> float:
        """The cost of slanting edges, and of parents and children that are off centre."""
        ranks, cost = self.ranks, 0.0
        for a, b in self.graph.links:
            run = abs(columns[a] - columns[b])
            cost += (run * run + run) / (2 * abs(ranks[a] - ranks[b]))
        for node, others, weight in self._fans:
            theirs = [columns[other] for other in others]
            cost += weight * abs((min(theirs) + max(theirs)) / 2 - columns[node])
            slopes = [(columns[v] - columns[node]) / (ranks[v] - ranks[node]) for v in others]
            cost += 2 * sum([abs(s - t) < 0.3 for s, t in combinations(slopes, 2)])
        return cost

    def _measure_overflow(self, columns: Sequence[int]) -> float:
        """The cost of being wider than the page, or of nodes that overlap."""
        xs, halves = [x for x, _ in self.centres(columns)], self.halves
        for row in self.rows:
            for u, v in pairwise(sorted(row, key=columns.__getitem__)):
                if xs[v] - xs[u] < halves[u] + halves[v] + LEAST_GAP - 0.01:
                    return _OVERLAPPING
        width = max(map(add, xs, halves)) - min(map(sub, xs, halves))
        return max(0.0, width - PAGE_WIDTH) * (0.4 if len(xs) <= 8 else 0.05)
