"""The Causes panel: seeing beside doing, what to adjust for, and soft evidence."""

from collections.abc import Callable

from pgm_core import ImpossibleEvidence
from site_plugins.kit import (
    Content,
    Tone,
    View,
    fixed,
    note,
    panel,
    rich,
    sentence,
    table,
)
from site_plugins.kit.actions import command_button, menu
from site_plugins.workbench.model import answers
from site_plugins.workbench.model.bench import TOPICS, Bench
from site_plugins.workbench.model.mistakes import Field
from site_plugins.workbench.model.words import abridged, probability

from .adjustment import adjustment
from .edit import add_tables
from .evidence import evidence_chips, intervention_chips, state_menu
from .pieces import Answer, form_rows, labelled, line, number_field

_MOST_COMPARED = 12
_ROUNDING = 1e-12


def causes_panel(bench: Bench) -> Answer:
    """The answer to the question that is chosen."""
    chooser = menu("Question about causes", TOPICS, "topic", chosen=bench.chosen_topic)
    words: list[Content]
    if not bench.network.graph.directed and bench.chosen_topic != "soft":
        words = [sentence("An undirected graph says nothing of causes. This needs arrows.")]
    elif bench.chosen_topic == "adjusting":
        found = adjustment(bench)
        return Answer([chooser, *found.words], found.marks)
    elif bench.network.tables is None:
        words = [sentence("This needs numbers, and the graph has none yet."), add_tables()]
    else:
        words = _WITH_TABLES[bench.chosen_topic](bench)
    return Answer([chooser, *words], None)


def _seeing_and_doing(bench: Bench) -> list[Content]:
    model, after, done = bench.network.model, bench.model, bench.document.interventions
    assert model is not None
    assert after is not None
    setter = state_menu(bench, "Intervene", "intervene", done)
    observer = state_menu(bench, "Observe", "observe", bench.evidence)
    form = form_rows(
        labelled("Intervene", intervention_chips(bench), setter, tone="orange"),
        labelled("Given", evidence_chips(bench), observer),
    )
    if not done:
        ask = "Set a node by force, to compare **doing** that with just **seeing** it happen."
        return [form, sentence(ask)]
    before, seeing, doing = (
        answers.posteriors(model, bench.findings, bench.estimated),
        answers.posteriors(model, (*bench.findings, *done), bench.estimated),
        answers.posteriors(after, bench.findings, bench.estimated),
    )
    if not doing.marginals:  # The message on the canvas says why.
        return [form]
    fixed_nodes = dict((*done, *bench.evidence))
    free = [node for node in model.states if node not in fixed_nodes]
    what = abridged([f"{node} = {state}" for node, state in done], 4)

    def differs(node: str) -> bool:
        return bool(seeing.marginals) and any(
            abs(share - seeing.marginals[node][state]) > _ROUNDING
            for state, share in doing.marginals[node].items()
        )

    estimated = any(it.errors for it in (before, seeing, doing))
    apart = [] if estimated else list(filter(differs, free))
    first = [node for node in (bench.node, *bench.network.graph.roles.outcome) if node in free]
    listed = [node for node in dict.fromkeys([*first, *apart, *free]) if node]
    rows, tones = list[list[Content]](), dict[int, Tone]()
    for node in listed[:_MOST_COMPARED]:
        for state in model.states[node]:
            if node in apart:
                tones[len(rows)] = "orange"
            cells = [_share(it, node, state) for it in (before, seeing, doing)]
            rows.append([f"{node} = {state}", *cells])
    if isinstance(seeing.trouble, ImpossibleEvidence):
        verdict = sentence("#1 could **never be seen** here, but it can be brought about.", what)
    elif estimated or seeing.trouble:
        verdict = sentence("The model is too large to compare **exactly**.", tone="orange")
    elif apart:
        said = "Seeing #1 and doing it **differ** for #2. Only seeing it tells of its causes."
        verdict = sentence(said, what, abridged(apart, 6), tone="orange")
    else:
        verdict = sentence("Here, seeing #1 and doing it **agree**.", what, tone="green")
    more = len(listed) - _MOST_COMPARED
    return [
        form,
        verdict,
        table(["", "Neither", "Seeing", "Doing"], rows, tones=tones, numeric=[1, 2, 3])
        if rows
        else None,
        note("Select any of the #1 other nodes to compare it.", more) if more > 0 else None,
        note("The bars show doing. The dashed arrows are cut."),
    ]


def _share(found: answers.Posteriors, node: str, state: str) -> str:
    if not found.marginals:
        return "–"
    share = found.marginals[node][state]
    if found.errors:
        return f"≈{fixed(share, 2)}"
    return probability(share)


def _soft_evidence(bench: Bench) -> list[Content]:
    node, chips, model = bench.node, evidence_chips(bench), bench.model
    given = panel("Evidence", line(chips)) if chips else None
    if node is None or model is None:
        return [sentence("Select the node of which you have an **uncertain report**."), given]
    index, likelihood = bench.network.graph.nodes.index(node), bench.document.likelihoods.get(node)
    without = tuple(it for it in bench.findings if it[0] != node)
    before = answers.posteriors(model, without, bench.estimated)
    after = answers.posteriors(model, bench.findings, bench.estimated)

    def weight(place: int, state: str) -> View:
        label, value = f"Likelihood of {node} = {state}", likelihood[state] if likelihood else 1
        return number_field(bench, label, value, Field("weigh", (index, place)))

    rows: list[list[Content]] = [
        [state, _share(before, node, state), weight(place, state), _share(after, node, state)]
        for place, state in enumerate(model.states[node])
    ]
    is_fixed = node in dict((*bench.evidence, *bench.document.interventions))
    return [
        sentence("How likely is your report, if **#1** is in each state?", node),
        table([rich("#1", node), "Before", "Likelihood", "After"], rows, numeric=[1, 3]),
        note("Only the ratios matter: they multiply the belief, and do not replace it."),
        note("A likelihood takes the place of the state that #1 now has.", node)
        if is_fixed
        else None,
        line(command_button("Remove the report", "release", index)) if likelihood else None,
        given,
    ]


_WITH_TABLES: dict[str, Callable[[Bench], list[Content]]] = {
    "doing": _seeing_and_doing,
    "soft": _soft_evidence,
}
