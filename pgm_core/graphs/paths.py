"""Simple paths, shortest first, with only polynomial work between one and the next.

Yen (1971), "Finding the k shortest loopless paths in a network"; Lawler (1972).
"""

from __future__ import annotations

from collections import deque
from collections.abc import Container, Iterable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import count

from pgm_core.graphs.adjacency import Adjacency

Path = tuple[str, ...]


def shortest_path(
    graph: Adjacency, starts: Iterable[str], ends: Container[str], avoid: Container[str] = ()
) -> Path | None:
    """A shortest path from `starts` to `ends` through none of `avoid`, ignoring arrowheads."""
    came_from: dict[str, str | None] = {node: None for node in starts if node not in avoid}
    queue = deque(came_from)
    while queue:
        node = queue.popleft()
        if node in ends:
            path = [node]
            while (previous := came_from[path[-1]]) is not None:
                path.append(previous)
            return tuple(reversed(path))
        for other in graph.neighbours(node):
            if other not in came_from and other not in avoid:
                came_from[other] = node
                queue.append(other)
    return None


def simple_paths(graph: Adjacency, starts: Sequence[str], ends: Sequence[str]) -> Iterator[Path]:
    """Yen's algorithm. Any new path follows a known one for a while, and then turns off.

    So each path that is yielded gives a candidate at each of its nodes: its shortest detour from
    there. The shortest candidate goes next.
    """
    targets = set(ends)
    distance = _distances(graph, ends)
    tie_breaks = count()
    # (length, tie-break, path, the index at which it turns off, the turns already taken there).
    # A detour is looked for only when the least length that it could have comes up. Until then,
    # its entry holds the path that it leaves.
    candidates: list[tuple[int, int, Path, int, Path]] = []

    def turns(node: str, taken: Path) -> list[str]:
        return [turn for turn in graph.neighbours(node) if turn in distance and turn not in taken]

    def add_candidate(path: Path, kept: int, taken: Path) -> None:
        behind = path[max(kept - 2, 0)]
        if ahead := [distance[turn] for turn in turns(path[kept - 1], taken) if turn != behind]:
            heappush(candidates, (kept + 1 + min(ahead), next(tie_breaks), path, kept, taken))

    for start in starts:
        add_candidate((start,), 1, ())
    while candidates:
        _, tie_break, path, kept, taken = heappop(candidates)
        if kept == len(path) or path[kept] in taken:
            avoid = {*starts, *path[:kept]}
            if detour := shortest_path(graph, turns(path[kept - 1], taken), targets, avoid):
                heappush(
                    candidates, (kept + len(detour), tie_break, path[:kept] + detour, kept, taken)
                )
            continue
        yield path
        for index in range(kept, len(path)):
            add_candidate(path, index, (*taken, path[index]))
            taken = ()


def _distances(graph: Adjacency, ends: Sequence[str]) -> dict[str, int]:
    distance = dict.fromkeys(ends, 0)
    queue = deque(ends)
    while queue:
        node = queue.popleft()
        for other in graph.neighbours(node):
            if other not in distance:
                distance[other] = distance[node] + 1
                queue.append(other)
    return distance
