"""Naive Bayes on Quinlan's fourteen days of tennis."""

from functools import cache
from math import inf, log
from typing import Annotated

from pgm_core import BayesianNetwork, examples, naive_bayes
from site_plugins.kit import (
    Arrow,
    Axis,
    Choice,
    Label,
    Markers,
    Rectangle,
    Rule,
    Toggle,
    Tone,
    View,
    column,
    diagram,
    fixed,
    hide,
    plot,
    scene,
    sentence,
    widget,
)

DAYS = examples.tennis()
TODAY = {"Outlook": "sunny", "Temperature": "cool", "Humidity": "high", "Wind": "strong"}
SHORT = {"Temperature": "Temp."}
UNKNOWN = "unknown"
EDGE = 3.6  # The greatest log-odds that the axis shows.


@cache
def classifier(pseudocount: float = 0) -> BayesianNetwork:
    return naive_bayes(DAYS, "Play", pseudocount)


def feature(name: str) -> Choice:
    return Choice(name, *DAYS.states[name], UNKNOWN)


@widget
def naive_bayes_graph() -> View:
    """The class is the only parent of each feature."""
    at = {name: (i, 1.1) for i, name in enumerate(TODAY)} | {"Play": (1.5, 0)}
    return diagram(classifier().graph, at, observed=list(TODAY), labels=SHORT, spacing=92)


@widget
def weigh_the_evidence(
    outlook: Annotated[str, feature("Outlook")] = "sunny",
    temperature: Annotated[str, feature("Temperature")] = "cool",
    humidity: Annotated[str, feature("Humidity")] = "high",
    wind: Annotated[str, feature("Wind")] = "strong",
    smoothed: Annotated[bool, Toggle("Pseudocount of 1")] = False,
) -> View:
    """Each feature pushes the odds one way or the other.

    Select the day's weather. Select a value again to leave that feature unknown.
    """
    hide("outlook", "temperature", "humidity", "wind")
    day = dict(zip(TODAY, (outlook, temperature, humidity, wind), strict=True))
    model = classifier(int(smoothed))
    seen = {name: state for name, state in day.items() if state != UNKNOWN}
    pairs = {"Prior": tuple(model.tables["Play"].values)} | {
        name: (model.tables[name]["yes", state], model.tables[name]["no", state])
        for name, state in seen.items()
    }
    ratios = {name: yes / no if no else inf for name, (yes, no) in pairs.items()}
    play = model.marginals(seen)["Play"]
    if not play["no"]:
        words = "No overcast day was without tennis. That one zero makes tennis **certain**, "
        said = sentence(words + "whatever the other features say.", tone="orange")
    else:
        words = "The odds of tennis are #1, so its probability is **#2**, against #3 for no tennis."
        product = " × ".join(fixed(ratio, 2) for ratio in ratios.values())
        odds = f"{product} ≈ {fixed(play['yes'] / play['no'], 2)}" if seen else product
        said = sentence(words, odds, fixed(play["yes"]), fixed(play["no"]))
    return column(weather(day), log_odds_plot(day, ratios), said)


def weather(day: dict[str, str]) -> View:
    """A button for each value, with its days of tennis and its days of none."""
    marks: list[Rectangle | Label] = []
    for y, (name, chosen) in enumerate(day.items()):
        counts, top = DAYS.counts(name, "Play"), 1.4 * y
        marks.append(Label((0, top + 0.62), SHORT.get(name, name), "grey", side="right"))
        for i, state in enumerate(DAYS.states[name]):
            x, yes, no = 2.4 + 2.75 * i, int(counts[state, "yes"]), int(counts[state, "no"])
            marks += [
                *tally(x + 0.2, top + 0.85, yes, no),
                Label((x, top + 0.42), state, side="right"),
                Rectangle(
                    (x, top),
                    (2.6, 1.25),
                    rounded=0.2,
                    tone="grey",
                    fill=0.22 if state == chosen else 0,
                    outline="solid" if state == chosen else "dotted",
                    sets={name.lower(): UNKNOWN if state == chosen else state},
                    description=f"{name} {state}: {yes} days of tennis, {no} of none"
                    + ", selected" * (state == chosen),
                ),
            ]
    about = "The day's weather: " + ", ".join(f"{name} {state}" for name, state in day.items())
    return scene(marks, x=(0, 10.6), y=(5.55, -0.1), height=200, description=about)


@cache
def tally(left: float, top: float, yes: int, no: int) -> list[Rectangle]:
    """A blue dot for each day of tennis, and an orange square for each day of none."""
    return [
        Rectangle(
            (left + 0.28 * n, top),
            (0.22, 0.22),
            rounded=0.11 * (n < yes),
            tone="blue" if n < yes else "orange",
            fill=1,
            outline="none",
        )
        for n in range(yes + no)
    ]


def log_odds_plot(day: dict[str, str], ratios: dict[str, float]) -> View:
    """The log-odds, moved by an arrow for the prior and for each feature that is known."""
    marks: list[Arrow | Label] = []
    total = here = 0.0
    for y, name in enumerate(["Prior", *day]):
        if name not in ratios:
            continue
        total += log(ratios[name])
        start, here = here, min(total, EDGE)
        tone: Tone = "grey" if name == "Prior" else "blue" if ratios[name] > 1 else "orange"
        part = [name, "odds" if name == "Prior" else "ratios"]
        if start != here:
            marks.append(Arrow((start, y), (here, y), tone=tone, width=3, name=part))
        left = max(start, here) > 1.9 or (max(start, here) < 0 and min(start, here) > -1.9)
        at = (min if left else max)(start, here), y
        words = "× ∞" if ratios[name] == inf else f"× {fixed(ratios[name], 2)}"
        marks.append(Label(at, words, tone, side="left" if left else "right", name=part))
    chances = {log(p / (100 - p)): f"{p}%" for p in (5, 20, 50, 80, 95)}
    return plot(
        Rule(x=0),
        marks,
        Markers([(here, 5)], tone="blue" if total > 0 else "orange", size=14, name="verdict"),
        x=Axis("Chance of tennis (log-odds scale)", -EDGE, EDGE + 0.2, ticks=chances),
        y=Axis("", 5.5, -0.5, ticks=["prior", *day.values(), "posterior"]),
        height=170,
    )
