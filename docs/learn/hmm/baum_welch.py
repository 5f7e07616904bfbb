"""Baum–Welch learns the weather from a diary of umbrellas."""

from functools import cache
from itertools import groupby
from typing import Annotated

from pgm_core import BaumWelchStep, baum_welch_steps
from site_plugins.kit import (
    Choice,
    Label,
    Line,
    Polygon,
    Rectangle,
    Stepper,
    Tone,
    View,
    bars,
    column,
    fixed,
    row,
    scene,
    sentence,
    widget,
)

from ..common.lazy_steps import LazySteps
from .weather import weather

CLIMATE = weather(0.92, 0.85, 0.15)
TRUTH, DIARY = CLIMATE.sample(90, seed=3)
GUESSES = {"rough": (0.6, 0.6, 0.4), "backwards": (0.6, 0.4, 0.6), "alike": (0.6, 0.5, 0.5)}
ROUNDS = 20


@cache
def baum_welch_run(guess: str) -> LazySteps[BaumWelchStep]:
    start = weather(*GUESSES[guess])
    return LazySteps(lambda: baum_welch_steps(start, [DIARY], max_iterations=ROUNDS))


@cache
def true_log_likelihood() -> float:
    return CLIMATE.log_likelihood(DIARY)


def spells(days: list[str], kind: str, y: float, tone: Tone) -> list[Rectangle]:
    """A bar for each run of days of one kind."""
    runs = [[*run] for it, run in groupby(range(len(days)), days.__getitem__) if it == kind]
    return [Rectangle((r[0], y), (len(r), 3), tone=tone, fill=0.8, outline="none") for r in runs]


@widget
def learn_the_weather(
    step: Annotated[int, Stepper("Rounds", ROUNDS, seconds=0.4)] = 12,
    guess: Annotated[
        str, Choice("First guess", {"rough": "Rough", "backwards": "Backwards", "alike": "Alike"})
    ] = "rough",
) -> View:
    """Baum–Welch finds spells of weather in ninety days of umbrellas.

    It never sees the bottom row. The marks on the bars are the values that made the diary.
    """
    now = baum_welch_run(guess).upto(step)[-1]
    chances = [belief["rain"] for belief in now.model.smooth(DIARY)]
    skyline = [(t + side, 11 + 22 * p) for t, p in enumerate(chances) for side in (0, 1)]
    picture = scene(
        Label((0, 47.5), "Days with an umbrella", side="right"),
        spells(DIARY, "yes", 41, "grey"),
        Label((0, 36.5), r"Posterior of state 1, $\gamma_t(1)$", side="right"),
        Rectangle((0, 0), (90, 3), tone="grey", fill=0),
        Rectangle((0, 11), (90, 22), tone="grey", fill=0),
        Polygon(
            [(0, 11), *skyline, (90, 11)], tone="green", fill=0.55, outline="none", name="spells"
        ),
        Line([(0, 22), (90, 22)], tone="grey", style="dotted", width=1),
        Label((0, 6.5), "Days when it really rained", side="right"),
        spells(TRUTH, "rain", 0, "blue"),
        x=(-0.5, 90.5),
        y=(-0.5, 51),
        height=270,
        description=f"Ninety days. After {step} rounds, state 1 is the more probable on "
        f"{sum(p > 0.5 + 1e-9 for p in chances)} of them. It rained on {TRUTH.count('rain')}.",
    )
    names = {"State 1": "rain", "State 2": "dry"}
    stays, true_stays = (
        {label: model.transitions[z][z] for label, z in names.items()}
        for model in (now.model, CLIMATE)
    )
    emits, true_emits = (
        {label: model.emissions[z]["yes"] for label, z in names.items()}
        for model in (now.model, CLIMATE)
    )
    tables = row(
        bars(stays, "Chance of staying", marks=true_stays),
        bars(emits, "Chance of an umbrella", marks=true_emits),
    )
    words = "The log-likelihood is #1; under the true tables it is #2."
    if guess == "alike":
        words += " The states emit alike, so nothing ever tells them apart."
    elif guess == "backwards":
        words += " State 1 is taking the *dry* days, which fits just as well."
    scores = (fixed(it, 1) for it in (now.log_likelihood, true_log_likelihood()))
    return column(picture, tables, sentence(words, *scores))
