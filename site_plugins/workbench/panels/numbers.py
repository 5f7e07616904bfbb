"""The Numbers panel: the evidence, its probability, a posterior and the likeliest explanation."""

from math import log

from pgm_core import BayesianNetwork, ImpossibleEvidence, Model, TooLarge
from site_plugins.kit import (
    Content,
    View,
    control,
    fixed,
    note,
    number,
    panel,
    rich,
    row,
    sentence,
    stat,
    table,
    tag,
)
from site_plugins.kit.actions import command_button, identity
from site_plugins.workbench.model import answers, layout, ties
from site_plugins.workbench.model.bench import Bench
from site_plugins.workbench.model.document import Findings
from site_plugins.workbench.model.words import abridged, from_log, probability, table_name

from .edit import add_tables
from .evidence import evidence_chips, intervention_chips, written
from .pieces import line

_TIES_SHOWN = 6
# In a larger model each search is slow, so it stops at the first tie.
_NODES_FOR_ALL_TIES = 60


def numbers_panel(bench: Bench) -> Content:
    """The answers for the present evidence."""
    model = bench.model
    if model is None:
        return [sentence("This is a graph with no numbers yet."), add_tables()]
    found = answers.posteriors(model, bench.findings, bench.estimated)
    exact = bool(found.marginals) and not found.errors
    return [
        verdict(bench),
        _untouched(model),
        _evidence(bench),
        _posterior(bench, bench.node, found)
        if bench.node
        else note("Select a node's name for its posterior in full."),
        _partition(model, bench.findings) if exact else None,
        control("explained") if exact else None,
        _explanation(model, bench.findings) if exact and bench.explained else None,
    ]


def caveat(bench: Bench) -> str:
    """Why the bars are missing or inexact, for when another panel is showing."""
    model = bench.model
    if model is None or not layout.has_cards(bench.network):
        return ""
    found = answers.posteriors(model, bench.findings, bench.estimated)
    if isinstance(found.trouble, ImpossibleEvidence):
        return "There is no posterior, because the evidence is impossible. See Numbers."
    if found.trouble:
        return "This model is too large for exact inference. See Numbers."
    return "The bars are estimates. See Numbers." if found.errors else ""


def verdict(bench: Bench) -> Content:
    """What the bars mean, or why there are none."""
    model, evidence = bench.model, bench.findings
    assert model is not None
    found = answers.posteriors(model, evidence, bench.estimated)
    stop = line(command_button("Stop estimating", "estimate"))
    if isinstance(found.trouble, ImpossibleEvidence):
        return _impossible(model, evidence)
    if isinstance(found.trouble, TooLarge) and not bench.estimated:
        said = "This model is **too large for exact inference**. #1 Its structure can be explored."
        estimate = line(command_button("Estimate by sampling", "estimate"))
        return [sentence(said, str(found.trouble), tone="orange"), estimate]
    if found.trouble:
        return [sentence("**No estimate.** #1", str(found.trouble), tone="red"), stop]
    if found.errors:
        worst = max(max(errors.values()) for errors in found.errors.values())
        said = "These are **estimates** (#1). The largest standard error is #2."
        doubt = found.doubt and sentence("**Do not rely on them.** #1", found.doubt, tone="red")
        return [sentence(said, found.method, number(worst, 2), tone="orange"), doubt, stop]
    if bench.document.interventions and not evidence:
        return sentence("The bars show what follows from the **intervention**.")
    if not evidence:
        return sentence("Nothing is observed. Select a state to observe it.")
    given, whole = answers.log_partition(model, evidence), answers.log_partition(model, ())
    if given is None or whole is None:
        return sentence("The posteriors are exact. P(evidence) is too much work to find.")
    if bench.document.weights:  # Likelihoods have no scale of their own, so this may pass 1.
        said = "With its likelihoods as given, the evidence has weight **#1**."
        return sentence(said, from_log(given - whole))
    return sentence("The evidence has probability **#1**.", from_log(min(given - whole, 0)))


def _untouched(model: Model) -> View | None:
    """A warning of tables that have probably not been filled in."""
    flat = [
        table_name(factor.variables, isinstance(model, BayesianNetwork))
        for factor in model.factors
        if len(factor.variables) > 1 and min(factor.values) == max(factor.values)
    ]
    return (
        note("Still uniform: #1. Type the numbers under Edit.", abridged(flat, 5)) if flat else None
    )


def _impossible(model: Model, evidence: Findings) -> View:
    blamed, scope = answers.conflict(model, evidence)
    if not blamed:
        return sentence("The tables give **every state weight zero**.", tone="red")
    names = abridged([written(*finding) for finding in blamed])
    if scope:
        cause = table_name(scope, isinstance(model, BayesianNetwork))
        said = "The evidence is **impossible**: the table #2 is zero for #1."
        return sentence(said, names, cause, tone="red")
    said = "The evidence is **impossible**: every way to have #1 meets a zero in some table."
    return sentence(said, names, tone="red")


def _evidence(bench: Bench) -> View | None:
    chips = [*intervention_chips(bench), *evidence_chips(bench)]
    clear = command_button("Clear", "retract", class_="pgm-tool")
    return panel("Evidence", line(chips, clear)) if chips else None


def _posterior(bench: Bench, node: str, found: answers.Posteriors) -> View:
    index, rows = bench.network.graph.nodes.index(node), []
    for place, state in enumerate(bench.network.states[node]):
        share = found.marginals[node][state] if found.marginals else None
        value = "" if share is None else probability(share)
        if share is not None and found.errors:
            value = f"{fixed(share)} ± {fixed(found.errors[node][state])}"
        rows.append(
            command_button(
                [tag("span", state), " ", tag("span", value)],
                *("observe", index, place),
                class_="pgm-state",
                style=f"--share:{share or 0:.1%}",
                pressed=(node, state) in bench.findings,
            )
        )
    done = abridged([written(*pair) for pair in bench.document.interventions], 3)
    given = [f"do({done})"] * bool(done) + ["evidence"] * bool(bench.findings)
    title = rich("P(#1#2)", node, " | " * bool(given) + ", ".join(given))
    return panel(title, tag("div", rows, class_="pgm-posterior", id=identity("posterior")))


def _partition(model: Model, evidence: Findings) -> Content:
    given, whole = answers.log_partition(model, evidence), answers.log_partition(model, ())
    stats = []
    if whole is not None and not isinstance(model, BayesianNetwork):
        stats += [stat("Z", from_log(whole)), stat("log Z", fixed(whole, 4))]
    if evidence and given is not None and whole is not None:
        stats.append(stat("log P(evidence)", fixed(given - whole, 4)))
    elif evidence and given is not None:
        stats.append(stat("log Z, with the evidence", fixed(given, 4)))
    return row(stats) if stats else None


def _explanation(model: Model, evidence: Findings) -> Content:
    best, given = answers.explanation(model, evidence), answers.log_partition(model, evidence)
    if best is None or given is None:
        return note("The most probable explanation is too much work to find.")
    seen = {node for node, finding in evidence if isinstance(finding, str)}
    soft = sum(log(it[best[node]]) for node, it in evidence if not isinstance(it, str))
    chance = from_log(min(model.log_weight(best) + soft - given, 0))
    said = "Together, the starred states have probability **#1** given the evidence."
    return [
        sentence(said, chance, tone="green"),
        _ties(model, evidence, [node for node in best if node not in seen]),
    ]


def _ties(model: Model, evidence: Findings, nodes: list[str]) -> Content:
    """The explanation, beside any that are just as probable."""
    most = _TIES_SHOWN + 1 if len(nodes) <= _NODES_FOR_ALL_TIES else 2
    found = ties.best_states(model, evidence, most)
    rows = [[node, *(state[node] for state in found[:_TIES_SHOWN])] for node in nodes]
    if len(found) == 1:
        return table(["Node", "State"], rows)
    said = "**#1 explanations tie** at that probability. They differ in the marked rows."
    others = [f"Or {place}" for place in range(2, min(len(found), _TIES_SHOWN) + 1)]
    differing = [place for place, (_, *states) in enumerate(rows) if len(set(states)) > 1]
    return [
        sentence(said, "At least " * (len(found) == most) + str(len(found)), tone="orange"),
        table(["Node", "★", *others], rows, tones=dict.fromkeys(differing, "orange")),
    ]
