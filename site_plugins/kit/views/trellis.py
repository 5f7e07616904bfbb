"""A trellis: states down the page and time across it, as for Viterbi or forward-backward."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from site_plugins.kit.form import Field
from site_plugins.kit.html import Tone, View, tag
from site_plugins.kit.numbers import number
from site_plugins.kit.parts import Names
from site_plugins.kit.views import graph_svg
from site_plugins.kit.views.arrange import heading
from site_plugins.kit.views.graphs.trellis_grid import TrellisGrid, Weights
from site_plugins.kit.words import tr

MOST_STATES = 16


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
        written: The function that formats a value, such as `percent`.
        names: Extra part names for some nodes and edges, for animation and highlighting.
    """
    columns, observed, path = list(map(_column, values)), list(observed), list(path)
    rows = list(() if states is None else states) or [*{it: 0 for step in columns for it in step}]
    headings = [str(it) for it in (() if steps is None else steps)]
    gaps = [weights] * (len(columns) - 1) if isinstance(weights, Mapping) else weights
    _check(columns, rows, gaps, {"steps": headings, "observed": observed, "path": path})
    headings += [number(t + 1) for t in range(len(headings), len(columns))]
    grid = TrellisGrid(columns, rows, headings, observed, gaps, current, written, names or {})

    chosen = [(t, state) for t, state in enumerate(path) if state is not None]
    on_path = {(t, path[t - 1], state) for t, state in chosen if t}
    edge_colours = {**dict.fromkeys(on_path, path_tone), **(edge_tones or {})}
    routes, lines, remarks = grid.edges(edge_colours)
    drawing = (
        tag("g", grid.marker()),
        graph_svg.band([route for edge, route in routes.items() if edge in on_path], path_tone),
        tag("g", lines),
        tag("g", grid.nodes({**dict.fromkeys(chosen, path_tone), **(tones or {})})),
        tag("g", grid.margins()),
        remarks,
    )
    summary = [tr("Trellis of #1 over #2 steps.", ", ".join(map(str, rows)), len(columns))]
    if chosen:
        summary.append(tr("Path: #1.", ", ".join([str(state) for _, state in chosen])))
    if isinstance(weights, Mapping):
        pairs = [f"{tr('#1 to #2', str(a), str(b))} {number(w)}" for (a, b), w in weights.items()]
        summary.append(tr("Weights: #1.", "; ".join(pairs)))
    return tag(
        "div",
        heading(title) if title else None,
        grid.picture(drawing, " ".join(summary), Field(selects) if selects else None),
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
