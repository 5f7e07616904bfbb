"""Influence travelling along the paths between two sets of nodes, and being stopped."""

from collections.abc import Mapping, Sequence
from itertools import islice, pairwise

from pgm_core import Graph, PathVerdict
from site_plugins.kit import (
    Tone,
    View,
    column,
    control,
    diagram,
    items,
    listed,
    note,
    panel,
    row,
    sentence,
    settle,
    toolbar,
)
from site_plugins.kit.views.working.separation import (
    ACTIVE,
    INDEPENDENT,
    X_TONE,
    Y_TONE,
    conclusion,
    end_tones,
    explained_path,
)

Names = tuple[str, ...]
Pass = tuple[str, str]
SPACING = 100


def paths_between(
    graph: Graph, at: Mapping[str, tuple[float, float]], xs: Names, ys: Names, seen: Names
) -> View:
    xs, ys, seen = (tuple(n for n in graph.nodes if n in chosen) for chosen in (xs, ys, seen))
    settle(xs=xs, ys=ys, seen=seen)
    ends = toolbar(
        control("xs", tone=X_TONE, options=graph.nodes),
        control("ys", tone=Y_TONE, options=graph.nodes),
    )
    problem = ill_posed(xs, ys, seen)
    verdicts = [] if problem else [graph.explain_path(it, seen) for it in graph.paths(xs, ys)]
    active = None if problem else graph.active_path(xs, ys, seen)
    passed = {node for verdict in verdicts if verdict.active for node in verdict.nodes}
    rounds, token_tones = path_tokens(verdicts)
    picture = diagram(
        graph,
        at,
        spacing=SPACING,
        observed=seen,
        toggles="seen",
        tones=end_tones(xs, ys),
        path=active or (),
        crossed={it.blocker.node for it in verdicts if it.blocker} - passed,
        tokens=rounds,
        token_tones=token_tones,
    )
    if problem:
        return column(row(picture, column(ends)), problem)
    paths = items(*(explained_path(graph, verdict) for verdict in islice(verdicts, 4)))
    more = note("The four shortest are listed.") if len(verdicts) > 4 else None
    return column(
        row(picture, column(ends, panel("Paths", paths, more))),
        conclusion(graph, xs, ys, seen, active),
    )


def path_tokens(verdicts: Sequence[PathVerdict]) -> tuple[list[dict[Pass, str]], dict[Pass, Tone]]:
    """A dot for each edge of each path, as far as its blocker. Active paths get the edges first."""
    rounds: dict[int, dict[Pass, str]] = {}
    tones: dict[Pass, Tone] = {}
    for verdict in sorted(verdicts, key=lambda it: not it.active):
        for turn, (sender, receiver) in enumerate(pairwise(verdict.nodes)):
            if verdict.blocker and sender == verdict.blocker.node:
                break
            if (sender, receiver) not in tones and (receiver, sender) not in tones:
                tones[sender, receiver] = ACTIVE if verdict.active else INDEPENDENT
                rounds.setdefault(turn, {})[sender, receiver] = ""
    return [rounds[turn] for turn in sorted(rounds)], tones


def ill_posed(xs: Names, ys: Names, seen: Names) -> View | None:
    """Why these three sets do not make a question, if they do not."""
    if not xs or not ys:
        return sentence("Choose at least one node under From and one under To.", tone="grey")
    if both := [node for node in xs if node in ys]:
        return sentence(
            "No node is separated from itself: take #1 off one end.", listed(both), tone="grey"
        )
    if known := [node for node in xs + ys if node in seen]:
        words = "Nothing is left to learn about #1 once it is observed. Select it again."
        return sentence(words, known[0], tone="grey")
    return None
