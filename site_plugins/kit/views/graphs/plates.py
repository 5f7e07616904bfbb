"""Plates: a box round the nodes that repeat, which no other node touches."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations

from site_plugins.graph_layout import Route, Shape
from site_plugins.graph_layout.shapes import Bounds, extent
from site_plugins.kit.html import View, tag
from site_plugins.kit.html_tree import text_of
from site_plugins.kit.views import graph_svg
from site_plugins.kit.views.graphs.label_spots import points_along
from site_plugins.kit.words import tr

_PADDING = 10
_CLEARANCE = 12  # Between a plate and what lies outside it.
_LABEL = 20  # The height of the strip that holds a label.


class PlateLayout:
    """`shapes` are the nodes, moved apart where plates need the room. `boxes` are the plates."""

    def __init__(
        self,
        plates: Sequence[tuple[str | View, Sequence[str]]],
        shapes: Mapping[str, Shape],
        bounds: Callable[[str, Shape], Bounds],
    ) -> None:
        # Inner plates come first. Of two with the same nodes, the first given is the outer.
        self._plates = sorted(plates, key=lambda plate: -len(plate[1]))[::-1]
        self._bounds = bounds
        self.shapes = dict(shapes)
        self.labels: list[Shape] = []
        self._check()
        self.boxes = self._boxes()
        while shift := next(self._clashes(), None):
            amount, axis, start = shift
            for node, shape in self.shapes.items():
                if (shape.x, shape.y)[axis] >= start:
                    dx, dy = (0, amount) if axis else (amount, 0)
                    self.shapes[node] = shape._replace(x=shape.x + dx, y=shape.y + dy)
            self.boxes = self._boxes()

    def draw(self, routes: Sequence[Route]) -> View:
        """The plates, outermost first. This also settles where the `labels` are."""
        points = [point for route in routes for point in points_along(route.path)]
        views = []
        for index, (label, nodes) in enumerate(self._plates):
            left, top, right, bottom = self.boxes[index]
            spot = self._label_spot(index, points)
            self.labels.append(spot)
            size = {"width": right - left, "height": bottom - top}
            outline = tag("rect", x=left, y=top, **size, rx=8)
            words = graph_svg.text(label, spot.x, spot.y)
            views.append(tag("g", outline, words, class_="pgm-plate", data_glide=" ".join(nodes)))
        return tag("g", reversed(views))

    def description(self, spoken: Mapping[str, str]) -> list[str]:
        """A sentence for each plate."""
        return [
            # Translators: a plate is a box round nodes that repeat. #1 is its label.
            tr("Plate #1 holds #2.", text_of(label), ", ".join([spoken[n] for n in nodes]))
            for label, nodes in reversed(self._plates)
        ]

    def _hull(self, nodes: Sequence[str]) -> Bounds:
        return extent([(self.shapes[node].x, self.shapes[node].y) for node in nodes])

    def _check(self) -> None:
        for label, nodes in self._plates:
            for node in self.shapes:
                if node not in nodes and _meet(self._hull(nodes), self._hull([node])):
                    raise ValueError(
                        f"The plate {text_of(label)} round {', '.join(nodes)} would "
                        f"enclose {node}, which is not in it. Use `at` to put {node} to one side "
                        "of all of them."
                    )

    def _boxes(self) -> list[Bounds]:
        boxes: list[Bounds] = []
        for label, nodes in self._plates:
            earlier = [(box, inner) for box, (_, inner) in zip(boxes, self._plates, strict=False)]
            held = [self._bounds(node, self.shapes[node]) for node in nodes]
            held += [box for box, inner in earlier if set(inner) <= set(nodes)]
            corners = [corner for box in held for corner in (box[:2], box[2:])]
            left, top, right, bottom = extent(corners, _PADDING)
            wider = max(0, graph_svg.text_width(label, 14) + 16 - (right - left)) / 2
            sides = [left - wider, top, right + wider, bottom + _LABEL - _PADDING]
            # Where plates overlap, their sides must not run together, nor their labels.
            others = [box for box, inner in earlier if _meet(self._hull(inner), self._hull(nodes))]
            for side, step in enumerate((-_PADDING, -_PADDING, _PADDING, _LABEL)):
                for other in sorted([box[side] for box in others], reverse=step < 0):
                    if abs(other - sides[side]) < abs(step):
                        sides[side] = other + step
            boxes.append((sides[0], sides[1], sides[2], sides[3]))
        return boxes

    def _clashes(self) -> Iterator[tuple[int, int, float]]:
        """For each pair that is too close, the least shift that parts it: how far, along which
        axis, and from where on.
        """
        things = [(box, nodes) for box, (_, nodes) in zip(self.boxes, self._plates, strict=True)]
        things += [(self._bounds(node, shape), [node]) for node, shape in self.shapes.items()]
        for (i, (box, nodes)), (_, (other, outside)) in combinations(enumerate(things), 2):
            if i >= len(self.boxes) or not _meet(box, other, _CLEARANCE - 0.5):
                continue
            one, two = (box, self._hull(nodes)), (other, self._hull(outside))
            shifts = [
                (math.ceil(first[axis + 2] + _CLEARANCE - second[axis]), axis, after[axis])
                for (first, before), (second, after) in ((one, two), (two, one))
                for axis in (0, 1)
                if before[axis + 2] < after[axis]
            ]
            if shifts:
                yield min(shifts)

    def _label_spot(self, index: int, points: Sequence[tuple[float, float]]) -> Shape:
        """Bottom right, as is the custom, unless an edge or another plate is there."""
        label, nodes = self._plates[index]
        left, _, right, bottom = self.boxes[index]
        half, y = graph_svg.text_width(label, 14) / 2 + 2, bottom - _LABEL / 2 - 1
        rivals = [
            box
            for other, (box, (_, held)) in enumerate(zip(self.boxes, self._plates, strict=True))
            if other != index and not set(nodes) <= set(held)
        ]

        def crowding(x: float) -> int:
            spot = x - half, y - 7, x + half, y + 7
            within = [box for box in rivals if _meet(spot, box)]
            cut = [box for box in within if box[0] > spot[0] or box[2] < spot[2]]
            crossed = any(abs(px - x) < half + 3 and abs(py - y) < 10 for px, py in points)
            return len(within) + 4 * len(cut) + 2 * crossed

        last, first = right - half - 5, left + half + 5
        between = [last - (last - first) * eighths / 8 for eighths in range(1, 8)]
        return Shape(min([last, first, *between], key=crowding), y, half, 9, True)


def _meet(p: Bounds, q: Bounds, margin: float = 0) -> bool:
    return all(p[i] - margin <= q[i + 2] and q[i] - margin <= p[i + 2] for i in (0, 1))
