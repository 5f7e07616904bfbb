"""A graph as the layout algorithms see it: numbered nodes with sizes."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import combinations

from site_plugins.graph_layout.shapes import Bounds, Point, Shape, cross, obstacles

Link = tuple[int, int]

PAGE_WIDTH = 320.0  # What a phone can show without shrinking the figure.
SMALL = 12  # Graphs with up to this many nodes get a slower search for a tidy drawing.
LEAST_GAP = 16.0


class SizedGraph:
    """Half-widths, half-heights and links, without loops or repeats."""

    def __init__(self, sizes: Sequence[Point], links: Iterable[Link]) -> None:
        self.sizes = sizes
        self.nodes = range(len(sizes))
        self.links: list[Link] = []
        self.neighbours: list[list[int]] = [[] for _ in sizes]
        for a, b in links:
            if a != b and b not in self.neighbours[a]:
                self.links.append((a, b))
                self.neighbours[a].append(b)
                self.neighbours[b].append(a)

    def hops(self, source: int) -> dict[int, int]:
        """The distance to each node that can be reached, nearest first."""
        hops, queue = {source: 0}, [source]
        for node in queue:
            for other in self.neighbours[node]:
                if other not in hops:
                    hops[other] = hops[node] + 1
                    queue.append(other)
        return hops

    def components(self) -> Iterator[tuple[list[int], "SizedGraph"]]:
        """The members of each connected part, and the part renumbered from zero."""
        seen: set[int] = set()
        for node in self.nodes:
            if node not in seen:
                members = sorted(self.hops(node))
                seen.update(members)
                index = {member: i for i, member in enumerate(members)}
                links = [(index[a], index[b]) for a, b in self.links if a in index]
                yield members, SizedGraph([self.sizes[member] for member in members], links)

    def bounds(self, centres: Sequence[Point]) -> Bounds:
        """The left, top, right and bottom of a drawing."""
        boxes = list(zip(centres, self.sizes, strict=True))
        return (
            min([x - width for (x, _), (width, _) in boxes]),
            min([y - height for (_, y), (_, height) in boxes]),
            max([x + width for (x, _), (width, _) in boxes]),
            max([y + height for (_, y), (_, height) in boxes]),
        )

    def crossings(self, at: Sequence[Point]) -> int:
        """How many pairs of straight edges would cross."""
        return sum([cross(at[a], at[b], at[c], at[d]) for a, b, c, d in self._separate_links])

    @cached_property
    def _separate_links(self) -> list[tuple[int, int, int, int]]:
        """The ends of each two links that share no node."""
        return [(*e, *f) for e, f in combinations(self.links, 2) if len({*e, *f}) == 4]

    def obstructions(self, centres: Sequence[Point]) -> int:
        """How many times a straight edge would graze a node that is not one of its ends."""
        shapes = [Shape(*centre, *size) for centre, size in zip(centres, self.sizes, strict=True)]
        return sum([len(obstacles(shapes, centres[a], centres[b], 8)) - 2 for a, b in self.links])
