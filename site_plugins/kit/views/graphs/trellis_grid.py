"""The steps of a trellis that are on show, laid out on a grid and drawn."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

from site_plugins.graph_layout import Route, Shape
from site_plugins.graph_layout.shapes import between
from site_plugins.kit.form import Field
from site_plugins.kit.html import Content, Tone, View, tag
from site_plugins.kit.numbers import is_finite, number
from site_plugins.kit.parts import Names, part_names
from site_plugins.kit.views import graph_svg
from site_plugins.kit.words import tr

Weights: TypeAlias = Mapping[tuple[Any, Any], float]
Node: TypeAlias = tuple[int, Any]  # A step and a state.
Edge: TypeAlias = tuple[int, Any, Any]  # A step, the state before it and its own state.

MOST_STEPS = 24
_HALF_HEIGHT = 15
_WRITTEN_STATES = 3  # With more, there is room only for the weights of the edges that stand out.


class TrellisGrid:
    """The steps around `current`. `gaps` holds the weights between each step and the next."""

    def __init__(
        self,
        columns: Sequence[Mapping[Any, float]],
        states: Sequence[Any],
        headings: Sequence[str],
        observed: Sequence[Any],
        gaps: Sequence[Weights] | None,
        current: int | None,
        written: Callable[[float], str],
        names: Mapping[Any, Names],
    ) -> None:
        self._columns, self._states, self._headings = columns, states, headings
        self._gaps, self._current, self._names = gaps, current, names
        first = max(0, min((current or 0) - MOST_STEPS // 2, len(columns) - MOST_STEPS))
        self._shown = shown = range(first, min(first + MOST_STEPS, len(columns)))
        self._texts = {
            (t, it): written(columns[t][it]) for t in shown for it in states if it in columns[t]
        }
        self._seen = {t: str(it) for t, it in enumerate(observed) if t in shown and it is not None}

        words = [*self._texts.values(), *self._seen.values()]
        widest = max([graph_svg.text_width(it, 13) for it in words], default=0)
        self._half = half = max(27, round(widest / 2) + 5)
        longest = max([graph_svg.text_width(headings[t], 12) + 8 for t in shown])
        gap = 34 if gaps is None else 30 + 14 * min(len(states), 4)
        self._across, self._down = max(2 * half + gap, longest), 60 if len(states) <= 5 else 40
        self._shapes = {
            (t, state): Shape(t * self._across, row * self._down, half, _HALF_HEIGHT)
            for t in shown
            for row, state in enumerate(states)
        }
        self._bottom = (len(states) - 1) * self._down + _HALF_HEIGHT + 40 * bool(observed)
        reach = max(half, longest / 2)
        left, right = shown[0] * self._across - reach, shown[-1] * self._across + reach
        self._frame = graph_svg.Frame([(left, -42, right, self._bottom)])

    def nodes(self, tones: Mapping[Node, Tone]) -> list[View]:
        """A node for each state at each step. One with no value yet is dashed."""
        return [
            graph_svg.node(
                shape,
                self._texts.get(node, ""),
                tone=tones.get(node),
                dashed=node not in self._texts,
                share=_share(self._columns[node[0]], node[1]) if node in self._texts else 0,
                part=self._part(node),
            )
            for node, shape in self._shapes.items()
        ]

    def edges(self, tones: Mapping[Edge, Tone]) -> tuple[dict[Edge, Route], list[View], Content]:
        """The route and the line of each edge that has a weight or a tone, and their weights."""
        gaps, states = self._gaps, self._states
        routes, lines, remarks = {}, [], []
        for t in self._shown[1:]:
            weights = {(a, b): 1.0 for a in states for b in states} if gaps is None else gaps[t - 1]
            heaviest = max(filter(is_finite, weights.values()), default=0)
            spots: list[tuple[float, float]] = []
            for (a, b), weight in weights.items():
                if not (tone := tones.get(edge := (t, a, b))) and not weight:
                    continue
                # From the side of one node to the side of the next, an edge meets no other node.
                p = self._shapes[t - 1, a].x + self._half, self._shapes[t - 1, a].y
                q = self._shapes[t, b].x - self._half, self._shapes[t, b].y
                path = f"M{p[0]:g} {p[1]:g}L{q[0]:g} {q[1]:g}"
                route = routes[edge] = Route(path, "", p, (*p, *q))
                width = None
                if gaps is not None and heaviest > 0 and not tone:
                    width = round(0.6 + 2 * min(max(weight / heaviest, 0), 1), 1)
                lines.append(graph_svg.edge(route, tone=tone, width=width, part=self._part(edge)))
                if gaps is not None and (tone or len(states) <= _WRITTEN_STATES):
                    remarks.append(_weight(number(weight, 2), p, q, len(states), spots))
        return routes, lines, remarks

    def margins(self) -> list[View]:
        """The steps' headings above, and what was observed below."""
        across, y = self._across, self._bottom - 12
        above = [graph_svg.text(self._headings[t], t * across, -32, "heading") for t in self._shown]
        return above + [
            graph_svg.node(Shape(t * across, y, self._half, 12), words, observed=True)
            for t, words in self._seen.items()
        ]

    def marker(self) -> View | None:
        """A shade behind the current step."""
        if self._current is None or self._current not in self._shown:
            return None
        left = self._current * self._across - self._half - 6
        box = {"x": left, "width": 2 * self._half + 12, "height": self._bottom + 52}
        return tag("rect", **box, y=-46, rx=10, class_="pgm-current-step", data_glide="current")

    def picture(self, drawing: Content, description: str, field: Field | None) -> Content:
        """The drawing, which scrolls beside the states' names, and its numbers as a table."""
        frame, shown, count = self._frame, self._shown, len(self._columns)
        inputs, purpose = (self._inputs(field), field.control.label) if field else ([], "")
        both = tag("div", self._row_labels(), frame.picture(drawing, description, inputs, purpose))
        focus = None
        if self._current is not None:
            focus = f"{(self._current * self._across - frame.left) / frame.width:.4f}"
        window = tr("Steps #1 to #2 of #3", shown[0] + 1, shown[-1] + 1, count)
        return (
            tag("div", both, class_="pgm-scroll", data_centre=focus),
            tag("p", window, class_="pgm-note") if len(shown) < count else None,
            self._spoken_table(),
        )

    def _part(self, item: Node | Edge) -> str | None:
        return part_names((f"{item[0]}:" + "->".join(map(str, item[1:])), self._names.get(item)))

    def _inputs(self, field: Field) -> list[View]:
        return [
            field.pick(
                t * len(self._states) + self._states.index(state),
                f"{self._headings[t]}, {state}",
                style=graph_svg.over(shape),
                data_part=self._part((t, state)),
            )
            for (t, state), shape in self._shapes.items()
        ]

    def _row_labels(self) -> View:
        top, height = self._frame.top, self._frame.height
        spans = [
            tag("span", str(state), style=f"top:{(row * self._down - top) / height:.2%}")
            for row, state in enumerate(self._states)
        ]
        return tag("div", spans, class_="pgm-states", aria_hidden="true")

    def _spoken_table(self) -> View:
        """The numbers for a screen reader, which cannot reach into a picture."""
        shown = self._shown
        lines = [(str(it), [self._texts.get((t, it)) for t in shown]) for it in self._states]
        lines += [(tr("Observed"), [self._seen.get(t) for t in shown])] * bool(self._seen)
        head = tag("tr", tag("td"), [tag("th", self._headings[t], scope="col") for t in shown])
        body = [
            tag("tr", tag("th", label, scope="row"), [tag("td", cell) for cell in cells])
            for label, cells in lines
        ]
        whole = tag("table", tag("tbody", head, body), class_="pgm-table")
        return tag("div", whole, class_="pgm-spoken")


def _share(column: Mapping[Any, float], state: Any) -> float:
    """A value against the largest of its step. Negative values, such as logs, get no tint."""
    if not all(is_finite(value) and value >= 0 for value in column.values()):
        return 0
    return column[state] / (max(column.values()) or 1)


def _weight(
    words: str,
    p: tuple[float, float],
    q: tuple[float, float],
    states: int,
    spots: list[tuple[float, float]],
) -> View | None:
    """An edge's weight, where the edges of a gap lie furthest apart, unless others are there."""
    for share in (1 / (states + 1),) if states <= _WRITTEN_STATES else (0.5, 0.3, 0.7):
        x, y = between(p, q, share)
        if all(abs(x - u) > 26 or abs(y - v) > 13 for u, v in spots):
            spots.append((x, y))
            clear = max(x, p[0] + graph_svg.text_width(words, 11) / 2 + 2)
            return graph_svg.text(words, round(clear, 1), round(y, 1), "remark")
    return None
