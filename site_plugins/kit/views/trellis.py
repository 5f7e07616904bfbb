"""A trellis: states down the page and time across it, as for Viterbi or forward-backward."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

from site_plugins.graph_layout import Route, Shape
from site_plugins.graph_layout.shapes import between
from site_plugins.kit.form import Field
from site_plugins.kit.html import Tone, View, tag
from site_plugins.kit.numbers import is_finite, number
from site_plugins.kit.parts import Names, part_names
from site_plugins.kit.text import rich
from site_plugins.kit.views import graph_svg
from site_plugins.kit.words import tr

Weights: TypeAlias = Mapping[tuple[Any, Any], float]

MOST_STEPS = 24
MOST_STATES = 16
_ROW = 60
_HALF_HEIGHT = 15
_WRITTEN_STATES = 3  # With more, there is room only for the weights of the edges that stand out.


def trellis(
    values: Sequence[Any],
    title: str | View | None = None,
    *,
    states: Sequence[Any] | None = None,
    steps: Sequence[Any] | None = None,
    observed: Sequence[Any] = (),
    weights: Weights | Sequence[Weights] | None = None,
    path: Sequence[Any] = (),
    path_tone: Tone = "green",
    current: int | None = None,
    tones: Mapping[tuple[int, Any], Tone] | None = None,
    edge_tones: Mapping[tuple[int, Any, Any], Tone] | None = None,
    selects: str | None = None,
    written: Callable[[float], str] = number,
    names: Mapping[Any, Names] | None = None,
) -> View:
    """A node for each state at each step. Steps count from 0.

    A node is `(step, state)`. The edge that reaches it is `(step, state before, state)`.

    Args:
        values: For each step, a mapping from state to number, or a `Factor` of one variable.
            A state that is left out, or a step that is `None`, is drawn as not yet known.
        title: A caption.
        states: The rows, in order. By default, the states in `values`.
        steps: A heading for each step. By default they are numbered from 1.
        observed: What was seen at each step, in a shaded row below.
        weights: The weight of each edge by `(state before, state)`, or a list of such mappings,
            one for each gap. An edge with no weight, or a weight of zero, is left out.
        path: A state for each step, or `None` where the path is not yet known.
        path_tone: The colour of the path.
        current: The step to mark, and to keep in view.
        tones: A coloured ring for some nodes.
        edge_tones: A colour for some edges, such as back-pointers.
        selects: A whole-number parameter that selecting a node sets to
            `step * len(states) + row`.
        written: How to write a value.
        names: More names as parts for some nodes and edges.
    """
    columns = list(map(_column, values))
    rows = list(states or {state: None for column in columns for state in column})
    gaps = [weights] * (len(columns) - 1) if isinstance(weights, Mapping) else weights
    _check(columns, rows, gaps, {"steps": steps or (), "observed": observed, "path": path})
    tones, edge_tones, names = tones or {}, edge_tones or {}, names or {}
    headings = [str(it) for it in steps or ()]
    headings += [number(t + 1) for t in range(len(headings), len(columns))]
    first = max(0, min((current or 0) - MOST_STEPS // 2, len(columns) - MOST_STEPS))
    shown = range(first, min(first + MOST_STEPS, len(columns)))

    texts = {(t, s): written(columns[t][s]) for t in shown for s in rows if s in columns[t]}
    seen = {t: str(observed[t]) for t in shown if t < len(observed) and observed[t] is not None}
    words = [*texts.values(), *seen.values()]
    half = max([27, *(round(graph_svg.text_width(it, 13) / 2) + 5 for it in words)])
    longest = max([graph_svg.text_width(headings[t], 12) + 8 for t in shown])
    pitch = max(2 * half + (34 if gaps is None else 30 + 14 * min(len(rows), 4)), longest)
    height = _ROW if len(rows) <= 5 else 40
    shapes = {
        (t, state): Shape(t * pitch, row * height, half, _HALF_HEIGHT)
        for t in shown
        for row, state in enumerate(rows)
    }
    chosen = [(t, state) for t, state in enumerate(path) if state is not None]
    chosen_edges = {(t, path[t - 1], state) for t, state in chosen if t}

    def name(item: tuple[Any, ...]) -> str | None:
        return part_names((f"{item[0]}:" + "->".join(map(str, item[1:])), names.get(item)))

    def node(t: int, state: Any) -> View:
        is_known = (t, state) in texts
        return graph_svg.node(
            shapes[t, state],
            texts.get((t, state), ""),
            tone=tones.get((t, state), path_tone if (t, state) in chosen else None),
            dashed=not is_known,
            share=_share(columns[t], state) if is_known else 0,
            part=name((t, state)),
        )

    lines, bands, remarks = [], [], []
    for t in shown[1:]:
        joined = {(a, b): 1.0 for a in rows for b in rows} if gaps is None else gaps[t - 1]
        heaviest = max([w for w in joined.values() if is_finite(w)], default=0)
        spots: list[tuple[float, float]] = []
        for (a, b), weight in joined.items():
            edge = t, a, b
            tone = edge_tones.get(edge, path_tone if edge in chosen_edges else None)
            if not weight and not tone:
                continue
            # From the side of one node to the side of the next, an edge can meet no other node.
            p = shapes[t - 1, a].x + half, shapes[t - 1, a].y
            q = shapes[t, b].x - half, shapes[t, b].y
            route = Route(f"M{p[0]:g} {p[1]:g}L{q[0]:g} {q[1]:g}", "", p, (*p, *q))
            is_weighed = gaps is not None and heaviest > 0 and not tone
            width = round(0.6 + 2 * min(max(weight / heaviest, 0), 1), 1) if is_weighed else None
            lines.append(graph_svg.edge(route, tone=tone, width=width, part=name(edge)))
            bands += [route] * (edge in chosen_edges)
            if gaps is not None and (tone or len(rows) <= _WRITTEN_STATES):
                remarks.append(_weight(number(weight, 2), p, q, len(rows), spots))

    bottom = (len(rows) - 1) * height + _HALF_HEIGHT
    below = [
        graph_svg.node(Shape(t * pitch, bottom + 28, half, 12), it, observed=True)
        for t, it in seen.items()
    ]
    bottom += 40 * bool(observed)
    left, right = shown[0] * pitch - half, shown[-1] * pitch + half
    reach = max(0, longest / 2 - half)
    frame = graph_svg.Frame([(left - reach, -42, right + reach, bottom)])
    marker = None
    if current is not None and current in shown:
        box = {"x": current * pitch - half - 6, "width": 2 * half + 12, "height": bottom + 52}
        marker = tag("rect", **box, y=-46, rx=10, class_="pgm-current-step", data_glide="current")
    drawing = (
        tag("g", marker),
        graph_svg.band(bands, path_tone),
        tag("g", lines),
        tag("g", [node(t, state) for t, state in shapes]),
        tag("g", [graph_svg.text(headings[t], t * pitch, -32, "heading") for t in shown], below),
        remarks,
    )

    field = Field(selects) if selects else None
    inputs = [
        field.pick(
            t * len(rows) + rows.index(state),
            f"{headings[t]}, {state}",
            style=frame.over(shape),
            data_part=name((t, state)),
        )
        for (t, state), shape in shapes.items()
        if field
    ]
    summary = [tr("Trellis of #1 over #2 steps.", ", ".join(map(str, rows)), len(columns))]
    if chosen:
        summary.append(tr("Path: #1.", ", ".join([str(state) for _, state in chosen])))
    if isinstance(weights, Mapping):
        pairs = [f"{tr('#1 to #2', str(a), str(b))} {number(w)}" for (a, b), w in weights.items()]
        summary.append(tr("Weights: #1.", "; ".join(pairs)))
    picture = frame.picture(
        drawing, " ".join(summary), inputs, field.control.label if field else ""
    )
    labels = _row_labels(
        rows, [(row * height - frame.top) / frame.height for row in range(len(rows))]
    )
    focus = None if current is None else f"{(current * pitch - frame.left) / frame.width:.4f}"
    window = tr("Steps #1 to #2 of #3", shown[0] + 1, shown[-1] + 1, len(columns))
    return tag(
        "div",
        tag("p", rich(title), class_="pgm-heading") if title else None,
        tag("div", tag("div", labels, picture), class_="pgm-scroll", data_centre=focus),
        tag("p", window, class_="pgm-note") if len(shown) < len(columns) else None,
        _spoken_table(rows, {t: headings[t] for t in shown}, texts, seen),
        class_="pgm-trellis",
    )


def _column(values: Any) -> Mapping[Any, float]:
    if values is None:
        return {}
    if hasattr(values, "rows") and len(values.variables) == 1:
        return {states[0]: value for states, value in values.rows()}
    if not hasattr(values, "items"):
        raise TypeError('Give each step its states, as in trellis([{"rain": 0.8, "dry": 0.2}]).')
    return {state: value for state, value in values.items() if value is not None}


def _check(
    columns: Sequence[Mapping[Any, float]],
    rows: Sequence[Any],
    gaps: Sequence[Weights] | None,
    by_step: Mapping[str, Sequence[Any]],
) -> None:
    if not columns or not rows:
        raise ValueError("A trellis needs a step and a state. With no values yet, give `states`.")
    if len(rows) > MOST_STATES:
        raise ValueError(
            f"A trellis has room for {MOST_STATES} states, not {len(rows)}. Draw a Heatmap."
        )
    if gaps is not None and len(gaps) != len(columns) - 1:
        raise ValueError(f"{len(columns)} steps need {len(columns) - 1} mappings of weights.")
    for option, given in by_step.items():
        if len(given) > len(columns):
            raise ValueError(f"`{option}` has {len(given)} entries for {len(columns)} steps.")
    used = [state for gap in gaps or () for pair in gap for state in pair]
    used += [state for state in by_step["path"] if state is not None]
    if unknown := [state for state in used if state not in rows]:
        raise ValueError(f"There is no state {unknown[0]!r}. The states are: {rows}.")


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


def _row_labels(rows: Sequence[Any], places: Sequence[float]) -> View:
    """The states' names, which stay in view while the steps scroll."""
    spans = [
        tag("span", str(state), style=f"top:{place:.2%}")
        for state, place in zip(rows, places, strict=True)
    ]
    return tag("div", spans, class_="pgm-states", aria_hidden="true")


def _spoken_table(
    rows: Sequence[Any],
    headings: Mapping[int, str],
    texts: Mapping[tuple[int, Any], str],
    seen: Mapping[int, str],
) -> View:
    """The numbers for a screen reader, which cannot reach into a picture."""
    lines = [(str(state), [texts.get((t, state)) for t in headings]) for state in rows]
    lines += [(tr("Observed"), [seen.get(t) for t in headings])] * bool(seen)
    head = tag("tr", tag("td"), [tag("th", it, scope="col") for it in headings.values()])
    body = [
        tag("tr", tag("th", label, scope="row"), [tag("td", cell) for cell in cells])
        for label, cells in lines
    ]
    whole = tag("table", tag("tbody", head, body), class_="pgm-table")
    return tag("div", whole, class_="pgm-spoken")
