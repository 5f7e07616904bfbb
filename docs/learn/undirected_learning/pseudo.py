"""Pseudolikelihood beside the likelihood, for a ring with one weight."""

from functools import cache, lru_cache
from typing import Annotated

from pgm_core import MarkovNetwork, log_pseudolikelihood
from site_plugins.kit import (
    Axis,
    Choice,
    Line,
    Rule,
    Scale,
    Seed,
    View,
    column,
    diagram,
    fixed,
    named,
    panel,
    plot,
    row,
    sentence,
    widget,
)

from .votes import SEATS, ring, votes_from

TRUE_WEIGHT = 1
WEIGHTS = [i / 5 for i in range(-3, 16)]
RECORD = {"A": "1", "B": "1", "C": "1", "D": "0"}


@cache
def model(weight: float) -> tuple[MarkovNetwork, float]:
    network = ring([weight] * 4)
    return network, network.log_partition()


@lru_cache(maxsize=8)
def curves(count: int, seed: int) -> tuple[list[float], list[float]]:
    """The mean log-likelihood and log-pseudolikelihood at each of the weights."""
    data = votes_from(model(TRUE_WEIGHT)[0], count, seed)
    patterns, exact, pseudo = data.patterns(), [], []
    for network, log_z in map(model, WEIGHTS):
        exact.append(sum(n * network.log_weight(vote) for vote, n in patterns) / count - log_z)
        pseudo.append(log_pseudolikelihood(network, data) / count)
    return exact, pseudo


def peak(values: list[float]) -> str:
    """The top of the parabola through the best three points."""
    i = values.index(max(values))
    if i in (0, len(values) - 1):
        return "beyond the plot"
    left, top, right = values[i - 1 : i + 2]
    return "near " + fixed(WEIGHTS[i] + 0.1 * (right - left) / (2 * top - left - right), 1)


@widget
def cover_one_vote(
    covered: Annotated[str, Choice("Covered vote", *SEATS)] = "B",
    count: Annotated[int, Scale("Motions", 10, 30, 100, 300, 1000)] = 30,
    seed: Annotated[int, Seed("Other votes")] = 0,
) -> View:
    """Predicting each vote from its neighbours finds nearly the same weight.

    Select a friend to cover their vote.
    """
    network, _ = model(TRUE_WEIGHT)
    near = network.graph.neighbours(covered)
    guess = network.marginals({name: RECORD[name] for name in near})[covered]
    record = diagram(
        network.graph,
        SEATS,
        toggles="covered",
        observed=[name for name in SEATS if name != covered],
        edge_tones={(covered, name): "green" for name in near},
        tones={covered: "green"},
        faded=[edge for edge in network.graph.edges if covered not in edge],
        labels={name: f"{name} = {'?' if name == covered else RECORD[name]}" for name in SEATS},
        names={covered: "conditional"},
    )
    exact, pseudo = curves(count, seed)
    picture = plot(
        Rule(x=TRUE_WEIGHT, label="Truth"),
        Line(below_peak(exact), "Likelihood", name="exact"),
        Line(below_peak(pseudo), "Pseudolikelihood", "green", "dotted", width=3, name="pseudo"),
        x=Axis("Weight", WEIGHTS[0], WEIGHTS[-1]),
        y=Axis("Mean logarithm, less its peak", -0.6, 0.05),
        height=200,
    )
    said = sentence(
        "At the true weight, the neighbours give #1's vote of #2 a chance of #3. Over all the "
        "votes, the pseudolikelihood peaks **#4**, and the likelihood **#5**.",
        covered,
        RECORD[covered],
        named(fixed(guess[RECORD[covered]], 2), "conditional"),
        named(peak(pseudo), "pseudo"),
        named(peak(exact), "exact"),
    )
    return column(row(panel("One motion", record), picture), said)


def below_peak(values: list[float]) -> list[tuple[float, float]]:
    return [(weight, value - max(values)) for weight, value in zip(WEIGHTS, values, strict=True)]
