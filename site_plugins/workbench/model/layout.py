"""How large each node is drawn, and where new ones go."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import combinations, count
from math import isqrt

from site_plugins.graph_layout import Point, place
from site_plugins.kit.views.graph_svg import HEADING, half_size, text_width

from .network import Network

ROW = 22
ROWS_SHOWN = 6
MOST_CARDS = 250
GAP = 30

Sizes = Mapping[str, Point]


@lru_cache(maxsize=4096)
def card(name: str, states: tuple[str, ...]) -> Point:
    """The half-width and half-height of a node with a bar for each state."""
    widest = min(max(text_width(state, 13) for state in states[:ROWS_SHOWN]), 130)
    width = max(124, text_width(name, 14) + 20, widest + 66)
    return round(width / 2), (HEADING + ROW * min(len(states), ROWS_SHOWN) + 4) / 2


def has_cards(network: Network) -> bool:
    """Whether its nodes can show bars."""
    return network.tables is not None and len(network.states) <= MOST_CARDS


def sizes(network: Network, cards: bool | None = None) -> dict[str, Point]:
    """Each node's size: by default, the largest at which it is ever drawn."""
    if has_cards(network) if cards is None else cards:
        return {node: card(node, states) for node, states in network.states.items()}
    return {node: half_size(node) for node in network.states}


def tidied(network: Network) -> Network:
    """With every node placed automatically."""
    graph, halves = network.graph, sizes(network)
    roomy = {node: (x + 4, y + 4) for node, (x, y) in halves.items()}
    return network.moved(place(roomy, graph.edges, graph.directed) if roomy else {})


def fitted(network: Network, shrink: bool = True) -> Network:
    """With its positions, in any units, scaled until the nodes just clear each other.

    If it has no positions, or they would have to be spread too far, it is `tidied`.
    """
    at, halves = network.graph.positions, sizes(network)
    if len(at) < len(halves) or not 1 < len(at) <= MOST_CARDS:
        return tidied(network)
    # For each pair, the scale that would part them sideways, and the one that would vertically.
    needs = [
        [
            (halves[a][axis] + halves[b][axis] + GAP + 10 * axis)
            / max(abs(at[a][axis] - at[b][axis]), 1e-9)
            for axis in (0, 1)
        ]
        for a, b in combinations(at, 2)
    ]
    least = 0 if shrink else 1
    across = max(least, *map(min, needs))
    down = max(least, across / 2, *(y for x, y in needs if x > across))
    xs, ys = zip(*at.values(), strict=True)
    left, top = min(xs), min(ys)
    extent = max(across * (max(xs) - left), down * (max(ys) - top))
    if across != least and not 1 < extent < 420 * (isqrt(len(at)) + 1):
        return tidied(network)
    return network.moved({n: ((x - left) * across, (y - top) * down) for n, (x, y) in at.items()})


def completed(network: Network) -> Network:
    """With each node that has no position put beside its neighbours, or all `tidied` if many."""
    graph, halves = network.graph, sizes(network)
    at = dict(graph.positions)
    missing = [node for node in graph.nodes if node not in at]
    if len(missing) > min(len(at), 20):
        return tidied(network)
    for node in missing:
        near = [other for other in graph.neighbours(node) if other in at]
        x, y = centre([at[other] for other in near or list(at)[-1:]])
        if near and graph.directed:
            y += (2 * halves[node][1] + 50) * (1 if graph.has_edge(near[0], node) else -1)
        at[node] = free_spot((x, y), halves[node], at, halves)
    return network.moved(at)


def centre(points: Iterable[Point]) -> Point:
    """The mean of some points, to the pixel."""
    xs, ys = zip(*points, strict=True)
    return round(sum(xs) / len(xs)), round(sum(ys) / len(ys))


def free_spot(
    wish: Point, half: Point, at: Mapping[str, Point], halves: Sizes, gap: float = GAP
) -> Point:
    """The place nearest to `wish` where a node of this size touches no other."""
    boxes = [
        (x, y, halves[node][0] + half[0] + gap, halves[node][1] + half[1] + gap)
        for node, (x, y) in at.items()
    ]
    ways = (1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)
    spots = (
        (wish[0] + dx * reach, wish[1] + dy * reach)
        for reach in (round(12 * ring + 1.4**ring) - 1 for ring in count())
        for dx, dy in ways
    )
    return next(
        (u, v) for u, v in spots if all(abs(u - x) >= w or abs(v - y) >= h for x, y, w, h in boxes)
    )
