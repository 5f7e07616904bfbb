"""What to adjust for: the roles, the causal and biasing paths, and the adjustment sets."""

from itertools import islice, pairwise

from pgm_core import DAG, BayesianNetwork, PathVerdict, TooLarge
from site_plugins.kit import Content, Tone, View, badge, fixed, note, panel, sentence, table
from site_plugins.kit.actions import command_button
from site_plugins.kit.views.working.separation import (
    ACTIVE,
    X_TONE,
    Y_TONE,
    end_tones,
    explained_path,
    written,
)
from site_plugins.workbench.drawing.scene import Marks
from site_plugins.workbench.model import effects
from site_plugins.workbench.model.bench import Bench
from site_plugins.workbench.model.words import abridged

from .paths import MOST_SETS, check_moral_size, listed_paths, most_listed, with_path
from .pieces import (
    Answer,
    choices,
    entry_list,
    form_rows,
    labelled,
    node_menu,
    removable,
    set_name,
)

_BIAS: Tone = "red"
_ROLES: dict[str, tuple[str, Tone]] = {
    "exposure": ("Exposure", X_TONE),
    "outcome": ("Outcome", Y_TONE),
    "adjusted": ("Adjusted for", "grey"),
    "latent": ("Latent", "grey"),
}


def adjustment(bench: Bench) -> Answer:
    """Whether the adjusted nodes give the total effect of the exposure on the outcome."""
    graph = bench.network.graph
    assert isinstance(graph, DAG)
    xs, ys = graph.roles.exposure, graph.roles.outcome
    adjusted = tuple(node for node in graph.roles.adjusted if node not in xs + ys)
    given = graph.in_order({*adjusted, *graph.roles.selected} - {*xs, *ys})
    form, marks = _roles(bench), Marks(end_tones(xs, ys), given)
    if obstacle := _obstacle(graph):
        return Answer([form, sentence("#1", obstacle)], marks)

    # A list that is cut short must still hold an open back door, if there is one.
    back_doors = graph.with_edges(remove=[edge for edge in graph.edges if edge[0] in xs])
    heading, paths = listed_paths(graph, xs, ys, given, back_doors.active_path(xs, ys, given))
    paths.sort(key=lambda path: (_is_causal(graph, path), not path.active))
    biasing = [path for path in paths if path.active and not _is_causal(graph, path)]
    listing = None
    if paths:
        shown = min(bench.shown, len(paths) - 1)
        marks = with_path(marks, paths[shown], _BIAS if paths[shown] in biasing else ACTIVE)
        listing = panel(heading, choices([_entry(graph, path) for path in paths], shown))
    verdict = _verdict(graph, adjusted, biasing)
    return Answer([form, verdict, _sets(graph), listing, _effect(bench, adjusted)], marks)


def _obstacle(graph: DAG) -> str:
    roles = graph.roles
    if not roles.exposure:
        return "Select the exposure: the cause whose effect you want."
    if not roles.outcome:
        return "Select the outcome, and then any nodes to adjust for."
    if both := [node for node in roles.exposure if node in roles.outcome]:
        return f"{both[0]} cannot be both an exposure and an outcome."
    if roles.unoriented:
        return "What to adjust for depends on the dashed arrows. Give each a direction under Text."
    return ""


def _roles(bench: Bench) -> View:
    graph, rows = bench.network.graph, []
    for role, (words, tone) in _ROLES.items():
        members = getattr(graph.roles, role)
        chips = [removable(node, "mark", "", graph.nodes.index(node)) for node in members]
        others = [node for node in graph.nodes if node not in members]
        adder = node_menu(bench, f"Add to “{words}”", others, "mark", role)
        rows.append(labelled(words, chips, adder, tone=tone))
    return form_rows(rows)


def _is_causal(graph: DAG, path: PathVerdict) -> bool:
    return all(graph.has_edge(a, b) for a, b in pairwise(path.nodes))


def _entry(graph: DAG, path: PathVerdict) -> Content:
    if _is_causal(graph, path):
        return badge("causal", "blue"), " ", explained_path(graph, path)
    kind = badge("biasing", _BIAS) if path.active else badge("non-causal")
    return kind, " ", explained_path(graph, path, _BIAS)


def _verdict(graph: DAG, adjusted: tuple[str, ...], biasing: list[PathVerdict]) -> View:
    xs, ys = graph.roles.exposure, graph.roles.outcome
    lead = (
        f"Adjusting for {abridged(adjusted)}" if adjusted else "With no adjustment, the association"
    )
    if graph.is_adjustment_set(adjusted):
        said = "#1 **gives the total effect** of #2 on #3."
        return sentence(said, lead, abridged(xs), abridged(ys), tone="green")
    affected = set(graph.descendants(xs))
    if hidden := [node for node in adjusted if node in graph.roles.latent]:
        why = f"{hidden[0]} is latent."
    elif biasing:
        why = f"The biasing path {written(graph, biasing[0].nodes)} is open."
    elif below := [n for n in adjusted if n in affected and not _harmless(graph, n)]:
        why = f"{below[0]} lies on a causal path, or descends from a node that does."
    elif graph.roles.selected:
        why = "The selection of the data distorts it."
    else:
        why = "A biasing path beyond those listed is open."
    return sentence("#1 **does not give the total effect**. #2", lead, why, tone=_BIAS)


def _harmless(graph: DAG, node: str) -> bool:
    """Whether neither it nor an ancestor lies on a causal path, past the exposure."""
    xs, ys = graph.roles.exposure, graph.roles.outcome
    causal = set(graph.descendants(xs)).intersection(ys + graph.ancestors(ys))
    return causal.isdisjoint((node, *graph.ancestors(node)))


def _sets(graph: DAG) -> View:
    most, title = min(MOST_SETS, most_listed(graph)), "Minimal adjustment sets"
    try:
        check_moral_size(graph)
    except TooLarge:
        return panel(title, note("The graph is too large to search for them."))
    found = list(islice(graph.adjustment_sets(include=()), most + 1))
    if not found:
        return panel(title, note("None: no set of measured nodes gives the total effect."))
    buttons = [
        command_button(
            set_name(nodes),
            *("adjust", [graph.nodes.index(node) for node in nodes]),
            class_="pgm-entry",
            pressed=nodes == graph.roles.adjusted,
        )
        for nodes in found[:most]
    ]
    title = f"The first {most} minimal adjustment sets" if len(found) > most else title
    return panel(title, entry_list(buttons))


def _effect(bench: Bench, adjusted: tuple[str, ...]) -> View | None:
    model, roles = bench.network.model, bench.network.graph.roles
    if not isinstance(model, BayesianNetwork) or roles.selected:
        return None
    if len(roles.exposure + roles.outcome) > 2:
        return note("With one exposure and one outcome, the effect is given in numbers too.")
    (x,), (y,) = roles.exposure, roles.outcome
    try:
        found = effects.effects(model, x, y, adjusted)
    except TooLarge:
        return note("The effect in numbers is too much work to find.")
    rows = [
        [cause, result, *("–" if it is None else fixed(it, 4) for it in shares)]
        for cause, result, *shares in found
    ]
    key = "Seeing is P(y | x), Adjusted is Σ P(y | x, z) P(z), and Doing is P(y | do(x))."
    return panel(
        "The effect in numbers",
        table([x, y, "Seeing", "Adjusted", "Doing"], rows, numeric=[2, 3, 4]),
        note(key + " They use no evidence." * bool(bench.findings or bench.document.interventions)),
        note("Dashes mark a formula that needs a case which never occurs.")
        if any(None in it for it in found)
        else None,
    )
