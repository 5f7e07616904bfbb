"""Naive Bayes and logistic regression, on emails in which one clue is repeated."""

from functools import cache
from itertools import product
from math import log
from typing import Annotated

from pgm_core import BayesianNetwork, Dataset, LogLinearModel, naive_bayes
from site_plugins.kit import (
    Arrow,
    Axis,
    Label,
    Markers,
    Rule,
    Slider,
    Tone,
    View,
    column,
    named,
    percent,
    plot,
    sentence,
    widget,
)


def mail(copies: int) -> Dataset:
    """Forty emails. Given the class, the offer and the stranger are exactly independent."""
    rows = []
    for spam, offer, stranger in product(("yes", "no"), repeat=3):
        count = (3 if offer == spam else 1) * (4 if stranger == spam else 1)
        offers = {f"Offer{i + 1}": offer for i in range(copies)}
        rows += [{"Spam": spam, **offers, "Stranger": stranger}] * count
    return Dataset(rows)


@cache
def classifiers(copies: int) -> tuple[BayesianNetwork, LogLinearModel]:
    data = mail(copies)
    clues = [name for name in data.variables if name != "Spam"]

    def vote(clue: str, spam: str) -> float:
        return (spam == "yes") * (1 if clue == "yes" else -1)

    logistic = LogLinearModel(data.states, {name: ((name, "Spam"), vote) for name in clues})
    return naive_bayes(data, "Spam"), logistic.fit(data, clues, tolerance=1e-5).model


@cache
def true_share() -> float:
    """The share of spam among the emails that have an offer and come from a known sender."""
    return mail(1).counts("Offer1", "Stranger", "Spam").conditional("Spam")["yes", "no", "yes"]


def log_odds_arrows(y: float, pulls: list[float], name: str) -> list[Arrow | Markers]:
    """The stranger's pull, and under it each offer's, tip to tail."""
    marks: list[Arrow | Markers] = []
    at = 0.0
    for i, pull in enumerate(pulls):
        tone: Tone = "orange" if i else "blue"
        level = y - 0.3 * bool(i)
        marks.append(
            Arrow((at, level), (at + pull, level), tone=tone, width=2.5, name=f"{name}{i}"),
        )
        at += pull
    return [*marks, Markers([(at, y - 0.6)], tone="grey", shape="triangle", size=11, name=name)]


@widget
def echoing_clue(copies: Annotated[int, Slider("Copies of the clue", 1, 5)] = 3) -> View:
    """A friend's email mentions an offer. Is it spam?

    The blue arrow is the pull of the known sender. Each orange arrow is one copy of the offer,
    and the triangle marks their sum.
    """
    bayes, logistic = classifiers(copies)
    email = {"Stranger": "no"} | {f"Offer{i + 1}": "yes" for i in range(copies)}
    cpts = bayes.tables
    ratios = [log(cpts[x]["yes", it] / cpts[x]["no", it]) for x, it in email.items()]
    weights = [logistic.weights[x] * (1 if it == "yes" else -1) for x, it in email.items()]
    truth = true_share()
    picture = plot(
        Rule(x=log(truth / (1 - truth)), label="Such emails in the data", tone="green"),
        Label((0.2, 2.45), "Naive Bayes", side="right"),
        log_odds_arrows(2.45, ratios, "bayes"),
        Label((0.2, 1.05), "Logistic regression", side="right"),
        log_odds_arrows(1.05, weights, "logistic"),
        x=Axis("Log-odds of spam", -1.6, 4.4),
        y=Axis("", 0.2, 2.9, ticks={}),
        height=200,
    )
    naive, learnt = (
        percent(model.marginals(email)["Spam"]["yes"])
        for model in (bayes, logistic.to_markov_network())
    )
    said = sentence(
        "Of such emails, #1 are spam. Naive Bayes says #2, and logistic regression says #3.",
        percent(truth),
        named(naive, "bayes"),
        named(learnt, "logistic"),
    )
    return column(picture, said)
