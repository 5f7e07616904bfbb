"""Says in words why a path is active or blocked, and what follows, in one set of colours."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from site_plugins.kit.html import Tone, View, join, tag
from site_plugins.kit.text import as_set, listed, rich, sentence, tint
from site_plugins.kit.views.arrange import badge
from site_plugins.kit.words import later, tr

if TYPE_CHECKING:
    from pgm_core import Graph, Junction, PathVerdict

# A blocked path has the colour of independence, as has the cross that `diagram` puts on it.
INDEPENDENT: Tone = "purple"
ACTIVE: Tone = "green"
X_TONE: Tone = "blue"
Y_TONE: Tone = "orange"

_MOST_NAMED = 12
# By the kind of junction, and whether it is open.
_REASONS = {
    ("link", True): later("#1 is not observed."),
    ("link", False): later("#1 is observed."),
    ("chain", True): later("The chain node #1 is not observed."),
    ("chain", False): later("The chain node #1 is observed."),
    ("fork", True): later("The fork node #1 is not observed."),
    ("fork", False): later("The fork node #1 is observed."),
}


def end_tones(xs: Sequence[str], ys: Sequence[str]) -> dict[str, Tone]:
    """The colour of each node at either end of the question."""
    return dict.fromkeys(xs, X_TONE) | dict.fromkeys(ys, Y_TONE)


def conclusion(
    graph: Graph,
    xs: Sequence[str],
    ys: Sequence[str],
    seen: Sequence[str],
    active: Sequence[str] | None,
    joined: bool = True,
) -> View:
    """The verdict, given an `active` path or None. Ends that no path joins are not `joined`."""
    given = rich(tr("given #1"), listed(_few(seen))) if seen else tr("when nothing is observed")
    x, y = tint(as_set(_few(xs)), X_TONE), tint(as_set(_few(ys)), Y_TONE)
    word = tr("d-separated") if graph.directed else tr("separated")
    if active:
        # Translators: #1 is "given …", #2 and #3 are nodes, and #4 is "d-separated" or "separated".
        words = tr("#2 and #3 are **not #4** #1. The path #5 is active, so they may be dependent.")
        return sentence(words, given, x, y, word, written(graph, active), tone=ACTIVE)
    if joined:
        words = tr("#2 and #3 are **#4** #1. Every path is blocked, so they must be independent.")
    else:
        words = tr("#2 and #3 are **#4** #1. No path joins them, so they must be independent.")
    return sentence(words, given, x, y, word, tone=INDEPENDENT)


def explained_path(graph: Graph, verdict: PathVerdict, tone: Tone = ACTIVE) -> View:
    """A path, marked as blocked or, in `tone`, as active, above the reason."""
    deciding = [verdict.blocker] if verdict.blocker else verdict.junctions
    if len(deciding) > 4:  # On a long path, only the colliders are news.
        colliders = [reason(junction) for junction in deciding if junction.opened_by]
        rest = (
            tr("No other node on it is observed.")
            if colliders
            else tr("No node on it is observed.")
        )
        why = " ".join([*colliders, rest])
    else:
        why = " ".join(map(reason, deciding)) or tr("An edge has no inner node to block it.")
    mark = badge(tr("active"), tone) if verdict.active else badge(tr("blocked"), INDEPENDENT)
    because = tag("span", why, class_="pgm-note pgm-reason")
    return join([mark, " ", written(graph, verdict.nodes), " ", because])


def reason(junction: Junction) -> str:
    """Why an inner node of a path blocks it, or does not."""
    node, kind, is_open, opened_by = junction
    if kind != "collider":
        return tr(_REASONS[kind, is_open], node)
    if not is_open:
        return tr("Neither the collider #1 nor any descendant of it is observed.", node)
    if opened_by == node:
        return tr("The collider #1 is observed.", node)
    return tr("The collider #1 has an observed descendant, #2.", node, opened_by or "")


def written(graph: Graph, path: Sequence[str]) -> str:
    """A path with its arrows. A short one is kept on one line."""
    space = "\u00a0" if sum(len(node) + 3 for node in path) < 32 else " "

    def step(a: str, b: str) -> str:
        return "–" if not graph.directed else "→" if graph.has_edge(a, b) else "←"

    return path[0] + "".join(f"{space}{step(a, b)}\u00a0{b}" for a, b in pairwise(path))


def _few(names: Sequence[str]) -> list[str]:
    extra = len(names) - _MOST_NAMED
    return [*names[:_MOST_NAMED], *[tr("#1 more", extra)] * (extra > 0)]
