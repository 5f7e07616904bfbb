"""The last step of an exact method: normalizing, or tracing the likeliest state back."""

from collections.abc import Iterable
from math import exp

from pgm_core import BacktrackStep, Factor
from site_plugins.kit import Content, formula, note, number, rich, sentence, table
from site_plugins.workbench.model.words import from_log

from .steps import Page, Problem


def normalized(problem: Problem, weights: Factor) -> Page:
    """The posterior of the variables of `weights`."""
    total, symbol = from_log(weights.log_total), problem.probability_symbol(weights.variables)
    rows = [
        [*states, f"{from_log(log) if share else 0} / {total}", number(share, 4)]
        for (states, share), log in zip(weights.normalize().rows(), weights.logs, strict=True)
    ]
    said = "Divide each weight by their total, **#1**, to get #2."
    header = [*weights.variables, "Working", "Probability"]
    return Page(
        sentence(said, total, symbol, tone="green"),
        after=table(header, rows, numeric=[len(header) - 1]),
    )


def total_weight(problem: Problem, log_total: float) -> Page:
    """What the total means, when no node is asked about."""
    directed = problem.model.graph.directed
    symbol = problem.probability_symbol(()) if directed and problem.findings else rich("$Z$")
    said = "Every variable is gone. What is left is the total weight of the states"
    said += " that agree with the evidence." if problem.findings else "."
    return Page(
        sentence(said, tone="green"), after=formula(symbol, rich("$= #1$", from_log(log_total)))
    )


def traced_back(problem: Problem, choices: Iterable[BacktrackStep], log_weight: float) -> Page:
    """The most probable state, choice by choice."""

    def written(states: dict[str, str]) -> str:
        return ", ".join(f"{node} = {state}" for node, state in states.items())

    seen = problem.seen
    rows: list[list[Content]] = [
        [written(it.given) or "–", written(free), from_log(max(it.options.logs))]
        for it in choices
        if (free := {node: state for node, state in it.chosen.items() if node not in seen})
    ]
    share = exp(log_weight - problem.model.log_partition(problem.evidence))
    said = "Trace the maxima back. The most probable state has weight **#1**, and probability "
    said += "**#2** given the evidence." if problem.findings else "**#2**."
    return Page(
        sentence(said, from_log(log_weight), number(share, 4), tone="green"),
        after=[
            table(["Given", "Choose", "Largest entry"], rows, numeric=[2]),
            note("Where states tie, this takes the first."),
        ],
    )
