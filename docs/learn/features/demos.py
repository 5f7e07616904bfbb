"""Demos of log-linear models: a loaded die, its sufficient statistics, and a clue that echoes."""

from functools import cache, lru_cache
from itertools import product
from math import exp as exp
from math import log
from typing import Annotated

from pgm_core import BayesianNetwork, Dataset, Factor, LogLinearModel, naive_bayes
from site_plugins.kit import (
    Arrow,
    Axis,
    Choice,
    Histogram,
    Label,
    Line,
    Markers,
    Points,
    Rule,
    Slider,
    Tone,
    View,
    button,
    column,
    fixed,
    named,
    percent,
    plot,
    row,
    sentence,
    toolbar,
    widget,
)

from ..common.points import Positions
from ..common.records import records
from ..common.rounding import as_shown
from .exam import BARK as BARK
from .training import WORDS as WORDS
from .training import accuracy as accuracy

PIPS = range(1, 7)
FACES = {"Face": [*map(str, PIPS)]}
DIE = LogLinearModel(FACES, {"pips": ("Face", int)})
FACE_AXIS = Axis("Face $x$", 0.4, 6.6, ticks={pips: str(pips) for pips in PIPS})


def chances(die: LogLinearModel) -> list[float]:
    return list(die.to_markov_network().marginals()["Face"].values())


def loaded() -> LogLinearModel:
    """The die of the story, whose mean is 4.5."""
    return DIE.fit(Dataset({"Face": ["4", "5"]})).model


@cache
def log_z(theta: float) -> float:
    return DIE.with_weights({"pips": theta}).to_markov_network().log_partition()


@widget
def tilt_the_die(
    theta: Annotated[float, Slider(r"Weight $\theta$", -1, 1, step=0.01)] = 0.2,
) -> View:
    """One weight tilts the whole die.

    The triangle is the mean, where the bars would balance. Can you bring it to 4.5?
    """
    die = DIE.with_weights({"pips": theta})
    mean, height = die.expectations()["pips"], log_z(theta)
    faces = plot(
        Histogram(PIPS, weights=chances(die), name="faces"),
        Rule(x=4.5, tone="grey"),
        Markers([(mean, 0.015)], tone="orange", shape="triangle", size=15, name="mean"),
        x=FACE_AXIS,
        y=Axis("$p(x)$", 0, 0.7),
        height=190,
    )
    curve = plot(
        Line([(i / 10, log_z(i / 10)) for i in range(-12, 13)], tone="green", name="logz"),
        Line([(theta + d, height + d * mean) for d in (-0.5, 0.5)], tone="orange", name="mean"),
        Markers([(theta, height)], tone="orange", name="touch"),
        x=Axis(r"$\theta$", -1.2, 1.2),
        y=Axis(r"$\log Z(\theta)$", -2, 8),
        height=190,
    )
    is_met = as_shown(mean, 1) == 4.5
    said = sentence(
        r"The mean is #1, and so is the slope of $\log Z$."
        + (" **That matches the rolls.**" if is_met else ""),
        named(fixed(mean, 2), "mean"),
        tone="green" if is_met else None,
    )
    return column(row(faces, curve), said)


# Two records of 40 rolls, each with 180 pips in all.
ROLLS: dict[str, Positions] = {
    "Rising": tuple(zip(PIPS, (2, 3, 5, 7, 9, 14), strict=True)),
    "Humped": tuple(zip(PIPS, (0, 1, 4, 14, 16, 5), strict=True)),
}
DICE = {
    "pips": DIE,
    "spread": LogLinearModel(
        FACES, {"pips": ("Face", int), "spread": ("Face", lambda x: (int(x) - 3.5) ** 2)}
    ),
    "even": LogLinearModel(
        FACES, {"pips": ("Face", int), "even": ("Face", lambda x: int(x) % 2 == 0)}
    ),
}
CLUES = {"pips": "Pips", "spread": "Pips and spread", "even": "Pips and evenness"}


@lru_cache(maxsize=64)
def fitted(features: str, counts: tuple[int, ...]) -> tuple[LogLinearModel, dict[str, float]]:
    data = records(Factor(FACES, counts))
    return DICE[features].fit(data, tolerance=1e-4).model, DICE[features].averages(data)


@widget
def fit_the_rolls(
    features: Annotated[str, Choice("Features", CLUES)] = "pips",
    rolls: Annotated[Positions, Points("Rolls", (1, 6), (0, 20), along="y", tone="orange")] = ROLLS[
        "Humped"
    ],
) -> View:
    """The fit sees nothing of the data but the features' averages.

    Drag the orange counts. The bars are the counts that the fitted die expects.
    """
    counts = tuple(round(count) for _, count in rolls)
    presets = toolbar(
        *(button(f"{name} rolls", key=name, rolls=own) for name, own in ROLLS.items())
    )
    expected, said = [0.0] * 6, sentence("With no rolls, there is nothing to fit.")
    if any(counts):
        die, averages = fitted(features, counts)
        expected = [p * sum(counts) for p in chances(die)]
        said = sentence(
            "The rolls and the fitted die have the same means: #1. "
            + (r"Its weight is $\theta = #2$." if features == "pips" else "Its weights are #2."),
            named(", ".join(f"{name} {fixed(it, 2)}" for name, it in averages.items()), "rolls"),
            [fixed(weight, 2) for weight in die.weights.values()],
        )
    picture = plot(
        Histogram(PIPS, weights=expected, name="fit") if any(counts) else None,
        x=FACE_AXIS,
        y=Axis("Count", 0, max(21, 1.05 * max(expected))),
        height=220,
        edits="rolls",
    )
    return column(picture, presets, said)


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


def tug(y: float, pulls: list[float], name: str) -> list[Arrow | Markers]:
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
        tug(2.45, ratios, "bayes"),
        Label((0.2, 1.05), "Logistic regression", side="right"),
        tug(1.05, weights, "logistic"),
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
