"""Demos of a log-linear model: a loaded die, and its sufficient statistics."""

from functools import cache, lru_cache
from math import exp as exp
from typing import Annotated

from pgm_core import Dataset, Factor, LogLinearModel
from site_plugins.kit import (
    Axis,
    Choice,
    Histogram,
    Line,
    Markers,
    Points,
    Rule,
    Slider,
    View,
    button,
    column,
    fixed,
    named,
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


def face_chances(die: LogLinearModel) -> list[float]:
    return list(die.to_markov_network().marginals()["Face"].values())


def loaded_die() -> LogLinearModel:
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
        Histogram(PIPS, weights=face_chances(die), name="faces"),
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
def fitted_die(features: str, counts: tuple[int, ...]) -> tuple[LogLinearModel, dict[str, float]]:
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
        die, averages = fitted_die(features, counts)
        expected = [p * sum(counts) for p in face_chances(die)]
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
