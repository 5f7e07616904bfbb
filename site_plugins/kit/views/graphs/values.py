"""Numbers and small bar charts at a diagram's nodes and edges, and tokens that carry them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from site_plugins.graph_layout import Point, Route, Shape
from site_plugins.graph_layout.shapes import Bounds, box_of, distance, rim, span
from site_plugins.kit.html import Tone, View, classes, known_tone, tag
from site_plugins.kit.numbers import fixed, is_finite, number, separator
from site_plugins.kit.parts import part_names
from site_plugins.kit.views import graph_svg
from site_plugins.kit.views.graphs.label_spots import Spots, direction, points_along
from site_plugins.kit.views.graphs.named_graph import Edge
from site_plugins.kit.views.token import token, token_size
from site_plugins.kit.words import tr

_ROW = 14
_MOST_ROWS = 4  # A longer distribution is drawn as columns, without its numbers.
_POINTER = 8


class _Chart(NamedTuple):
    """A value drawn about the origin, with its half-width and half-height, and in words."""

    view: View
    size: Point
    words: str


class ValueLayer:
    """Gathers the `views`, their `boxes`, the `leaders` that join them to their places, and a
    `description`.
    """

    def __init__(
        self,
        shapes: Mapping[str, Shape],
        outlines: Mapping[str, Bounds],
        routes: Mapping[Edge, Route],
        spoken: Mapping[str, str],
    ) -> None:
        self._shapes, self._routes, self._spoken = shapes, routes, spoken
        self._nodes = {node: _with_words(shapes[node], outlines[node]) for node in shapes}
        heads = [
            Shape(*points_along(route.path)[-1], 3, 3) for route in routes.values() if route.head
        ]
        lines = [points_along(route.path) for route in routes.values()]
        self._spots = Spots([*self._nodes.values(), *heads], lines)
        self.views: list[View] = []
        self.leaders: list[View] = []
        self.boxes: list[Bounds] = []
        self.description: list[str] = []

    def avoid(self, shapes: Iterable[Shape]) -> None:
        """Keep clear of toggles, notes and plates' labels."""
        self._spots.taken += shapes

    def avoid_sides(self, boxes: Iterable[Bounds]) -> None:
        """Keep clear of the sides of plates, where that is easy."""
        sides = [f"M{x} {y}L{u} {y}L{u} {v}L{x} {v}L{x} {y}" for x, y, u, v in boxes]
        self._spots.lines += map(points_along, sides)

    def add_value(
        self, item: str | Edge, value: Any, tone: Tone | None, part: str | None, faded: bool
    ) -> None:
        """Show a value beside a node or on an edge."""
        if value is None:
            return
        if isinstance(item, str):
            if item not in self._shapes:
                raise ValueError(f"There is a value for {item}, which is not a node of the graph.")
            chart = _chart(value, with_states=True)
            spot = self._spots.beside(self._nodes[item], chart.size)
            anchor, where = (self._shapes[item].x, self._shapes[item].y), self._spoken[item]
        else:
            chart, points = _chart(value, with_states=False), self._way(item)[1]
            spot, index = self._spots.along(points, chart.size, 0.5, aside=False)
            anchor, where = points[index], tr("#1 with #2", *[self._spoken[end] for end in item])
        self._keep(spot, anchor, f"value {part}")
        self.description.append(f"{where}: {chart.words}.")
        kinds = classes("value", known_tone(tone), faded and "faded")
        self.views.append(tag("g", chart.view, transform=_to(spot), class_=kinds, data_part=part))

    def add_tokens(self, rounds: Sequence[Mapping[Edge, Any]], tones: Mapping[Edge, Tone]) -> None:
        """Show tokens on their way. Of two between the same ends, the later replaces the first."""
        sent = {
            pair: (turn, value)
            for turn, tokens in enumerate(rounds)
            for pair, value in tokens.items()
            if value is not None
        }
        # The picture then keeps its size as tokens come and go.
        middles = [route.middle for route in self._routes.values()]
        self.boxes += [(x - 28, y - 22, x + 28, y + 22) for x, y in middles]

        def neighbours(pair: Edge) -> int:
            middle = self._way(pair)[0].middle
            return sum([span(middle, other) < 100 for other in middles])

        # An edge on the outside can make way, so those among many others choose first.
        for pair in sorted(sent, key=neighbours, reverse=True):
            turn, value = sent[pair]
            is_paired = pair[::-1] in sent and self._way(pair)[0] is self._way(pair[::-1])[0]
            self._add_token(pair, value, turn, tones.get(pair, "blue"), is_paired)

    def _add_token(self, pair: Edge, value: Any, turn: int, tone: Tone, is_paired: bool) -> None:
        route, points = self._way(pair)
        chart = _chart(value, with_states=False)
        is_word = _entries(value) is None
        width, height = token_size(chart.words) if is_word else chart.size
        dx, dy = direction(points, len(points) // 2)
        size = width + _POINTER * dx * dx * 0.75, height + _POINTER * dy * dy * 0.75
        spot, index = self._spots.along(points, size, 0.55, aside=is_paired)
        dx, dy = direction(points, index)
        at = spot.x - dx * 2, spot.y - dy * 2  # The pointer takes the room in front.
        share = index / (len(points) - 1)
        trip = (0, share) if pair in self._routes else (1, 1 - share)
        name = "=>".join(pair)
        self._keep(spot, points[index], name)
        ends = [self._spoken[end] for end in pair]
        if chart.words:
            self.description.append(tr("#1 sends #2: #3.", *ends, chart.words))
        else:
            self.description.append(tr("#1 sends to #2.", *ends))
        if is_word:
            view = token(
                route.path, at, (dx, dy), chart.words, tone=tone, span=trip, turn=turn, name=name
            )
        else:
            view = tag(
                "g",
                _pointer(Shape(0, 0, width, height, True), dx, dy),
                chart.view,
                transform=_to(Shape(*at, 0, 0)),
                class_=classes("value", "sent", known_tone(tone)),
                data_part=part_names(name),
                data_route=route.path,
                data_span=f"{trip[0]:.3g} {trip[1]:.3g}",
                data_turn=turn or None,
            )
        self.views.append(view)

    def _way(self, pair: Edge) -> tuple[Route, tuple[Point, ...]]:
        """The edge between two nodes, and its points from the first to the second."""
        if route := self._routes.get(pair):
            return route, points_along(route.path)
        if route := self._routes.get((pair[1], pair[0])):
            return route, points_along(route.path)[::-1]
        raise ValueError(f"No edge joins {pair[0]} and {pair[1]}, so nothing can be shown on it.")

    def _keep(self, spot: Shape, anchor: Point, key: str) -> None:
        self.boxes.append(box_of(spot))
        if distance(spot, *anchor) > 14:
            line = f"M{anchor[0]:z.1f} {anchor[1]:z.1f}L{spot.x:z.1f} {spot.y:z.1f}"
            self.leaders.append(tag("path", d=line, data_glide=key))


def _with_words(shape: Shape, outline: Bounds) -> Shape:
    """A node, or the box round it if it has words outside it."""
    left, top, right, bottom = outline
    if bottom - top <= 2 * shape.half_height + 1:
        return shape
    return Shape(
        (left + right) / 2, (top + bottom) / 2, (right - left) / 2, (bottom - top) / 2, True
    )


def _to(spot: Shape) -> str:
    return f"translate({spot.x:z.1f} {spot.y:z.1f})"


def _pointer(box: Shape, dx: float, dy: float) -> View:
    x, y = rim(box, (0, 0), (dx, dy))
    base = [(x - 3 * dx + side * dy, y - 3 * dy - side * dx) for side in (7, -7)]
    corners = [base[0], (x + _POINTER * dx, y + _POINTER * dy), base[1]]
    return tag("path", d="M" + "L".join([f"{u:z.1f} {v:z.1f}" for u, v in corners]) + "Z")


def _entries(value: Any) -> list[tuple[str, float]] | None:
    """Each state of a distribution with its number, or None for a lone number or word."""
    if isinstance(value, View):
        raise TypeError("A value on a diagram is a number, a word or a distribution, not a view.")
    if isinstance(value, str) or not isinstance(value, Iterable):
        return None
    if hasattr(value, "rows"):
        return [(" ".join(states), size) for states, size in value.rows()]
    if hasattr(value, "items"):
        return [(str(state), float(size)) for state, size in value.items()]
    return [("", float(size)) for size in value]


def _chart(value: Any, with_states: bool) -> _Chart:
    entries = _entries(value)
    if entries is None:
        words = value if isinstance(value, str) else number(value)
        size = max(11, round(graph_svg.text_width(words, 12) / 2) + 5), 10
        return _Chart(tag("g", _card(size), graph_svg.text(words, 0, 0)), size, words)
    known = [abs(size) for _, size in entries if is_finite(size)]
    most = max([1, *known])
    texts = [fixed(size, 2) if most < 1 + 1e-9 else number(size) for _, size in entries]
    each = [f"{state} {number(size)}".strip() for state, size in entries]
    words = f"{separator()} ".join(each)
    if len(entries) > _MOST_ROWS:
        peak = max(known, default=0) or 1
        return _columns([_share(size, peak) for _, size in entries], words)
    states = [state if with_states else "" for state, _ in entries]
    inner = max([graph_svg.text_width(text, 11) for text in texts], default=0)
    inner += max([graph_svg.text_width(state, 11) + 8 for state in states if state], default=4)
    width, height = round(inner / 2) + 5, _ROW * len(entries) / 2 + 2
    rows = []
    for index, (state, text, (_, amount)) in enumerate(zip(states, texts, entries, strict=True)):
        y, length = 2 - height + _ROW * (index + 0.5), (2 * width - 4) * _share(amount, most)
        rows += [
            tag(
                "rect", x=2 - width, y=y - 6, width=round(length, 1), height=12, class_="pgm-level"
            ),
            graph_svg.text(text, width - 4, y, "end"),
            *([graph_svg.text(state, 4 - width, y, "start")] if state else []),
        ]
    return _Chart(tag("g", _card((width, height)), rows), (width, height), words)


def _columns(shares: Sequence[float], words: str) -> _Chart:
    step = max(1.0, min(7.0, 64 / len(shares)))
    width, height = step * len(shares) / 2 + 3, 14
    columns = [
        tag(
            "rect",
            x=3 - width + step * index,
            y=round(11 - 22 * share, 1),
            width=step * 0.85,
            height=round(22 * share, 1),
            class_="pgm-level pgm-solid",
        )
        for index, share in enumerate(shares)
    ]
    view = tag("g", tag("title", words), _card((width, height)), columns)
    return _Chart(view, (width, height), words)


def _share(size: float, most: float) -> float:
    return min(size / most, 1.0) if size > 0 else 0.0


def _card(size: Point) -> View:
    return tag("rect", x=-size[0], y=-size[1], width=2 * size[0], height=2 * size[1], rx=4)
