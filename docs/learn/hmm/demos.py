"""Demos of the umbrella world: its graph, smoothing, Viterbi and Baum–Welch."""

from functools import cache
from itertools import groupby
from math import exp as exp
from typing import Annotated

from pgm_core import BaumWelchStep, baum_welch_steps, log_sum_exp
from site_plugins.kit import (
    Choice,
    Hidden,
    Label,
    Line,
    Nodes,
    Polygon,
    Rectangle,
    Slider,
    Stepper,
    Tone,
    View,
    bars,
    column,
    diagram,
    fixed,
    hide,
    named,
    number,
    row,
    scene,
    sentence,
    trellis,
    widget,
)

from ..common.lazy_steps import LazySteps
from .exam import MACHINE as MACHINE
from .exam import NOISES as NOISES
from .exam import WORKING as WORKING
from .maze import CELLS as CELLS
from .weather import UMBRELLA as UMBRELLA
from .weather import WEEK as WEEK
from .weather import weather


@widget(live=False)
def unrolled_hmm() -> View:
    """Four steps of a hidden Markov model."""
    graph = UMBRELLA.to_bayesian_network(4).graph
    picture = diagram(
        graph,
        {name: (int(name[1]), int(name[0] == "X")) for name in graph.nodes},
        observed=[name for name in graph.nodes if name[0] == "X"],
        labels={name: f"${name[0].lower()}_{name[1]}$" for name in graph.nodes},
        names={(a, b): "moves" if b[0] == "Z" else "emits" for a, b in graph.edges},
    )
    return column(picture, sentence("The states $z$ are hidden, and each emits one observed $x$."))


# What each letter of `days` means, how it is drawn, and the letter that a touch turns it into.
SIGNS = {"y": ("yes", "", "n"), "n": ("no", "no", "-"), "-": (None, "?", "y")}


@widget
def hindsight(
    stay: Annotated[float, Slider("Chance that the weather stays", 0.1, 0.95, step=0.05)] = 0.7,
    days: Annotated[str, Hidden("Days", limit=7)] = "yynyy--",
) -> View:
    """Smoothing multiplies what the past says by what the future says.

    Each tank is filled to the chance of rain. Select a day to switch it between an umbrella, no
    umbrella and not seen.
    """
    hide("days")
    days = "".join(day if day in SIGNS else "-" for day in days.ljust(7))
    model, seen = weather(stay), [SIGNS[day][0] for day in days]
    past = [belief["rain"] for belief in model.filter(seen)]
    future = [exp(beta[0] - log_sum_exp(beta)) for beta in model.trellis(seen).backward()][::-1]
    both = [belief["rain"] for belief in model.smooth(seen)]
    marks = [
        *(
            Rectangle(
                (t + 0.08, 0),
                (0.84, 0.7),
                rounded=0.12,
                tone="grey",
                fill=0 if day == "-" else 0.2,
                text=SIGNS[day][1],
                sets={"days": days[:t] + SIGNS[day][2] + days[t + 1 :]},
                description=f"Day {t + 1}, umbrella: {seen[t] or 'not seen'}",
            )
            for t, day in enumerate(days)
        ),
        *(Label((t + 0.5, 0.35), "☂", size=0.6) for t, day in enumerate(days) if day == "y"),
        *tanks(1.4, r"Up to today: $\alpha$, normalized", past, "blue", "alpha"),
        *tanks(3.0, r"The later days: $\beta$, normalized", future, "orange", "beta"),
        *tanks(4.6, r"All the days: $\gamma \propto \alpha \beta$", both, "green", "gamma"),
    ]
    about = f"Chances of rain over seven days. Filtered: {', '.join(fixed(p, 2) for p in past)}. "
    about += f"Smoothed: {', '.join(fixed(p, 2) for p in both)}."
    picture = scene(marks, x=(0, 7), y=(5.65, -0.05), height=380, description=about)
    t = max(range(7), key=lambda t: round(abs(both[t] - past[t]), 9))
    if fixed(past[t], 2) == fixed(both[t], 2):
        return column(picture, sentence("Here the later days change nothing that you can see."))
    said = sentence(
        "Hindsight matters most on day #1. It moves the chance of rain from #2 to #3.",
        t + 1,
        named(fixed(past[t], 2), "alpha"),
        named(fixed(both[t], 2), "gamma"),
    )
    return column(picture, said)


def tanks(
    y: float, title: str, chances: list[float], tone: Tone, name: str
) -> list[Label | Rectangle]:
    marks: list[Label | Rectangle] = [Label((0, y - 0.28), title, side="right", name=name)]
    for t, p in enumerate(chances):
        marks += [
            Rectangle(
                (t + 0.08, y + 1 - p), (0.84, p), tone=tone, fill=0.4, outline="none", name=name
            ),
            Rectangle((t + 0.08, y), (0.84, 1), tone=tone, fill=0, text=fixed(p, 2)),
        ]
    return marks


@widget
def viterbi_trellis(
    step: Annotated[int, Stepper("Forward, then back", 9)] = 3,
    umbrellas: Annotated[tuple[str, ...], Nodes("Days with an umbrella", *"12345")] = (*"1245",),
) -> View:
    """Each node keeps only the best path that reaches it.

    The blue edges are the back-pointers. After the last day, follow them home.
    """
    seen, states = ["yes" if day in umbrellas else "no" for day in "12345"], UMBRELLA.states
    steps, best, today = list(UMBRELLA.trellis(seen).viterbi_steps()), UMBRELLA.viterbi(seen), step
    if step > 4:
        today = 9 - step
    known = steps[: step + 1]
    deltas = [dict(zip(states, map(exp, it.logs), strict=True)) for it in known]
    pointers = {
        (t, state): states[i]
        for t, it in enumerate(known)
        for state, i in zip(states, it.pointers, strict=True)
        if i is not None
    }
    path = [state if step > 4 and t >= today else None for t, state in enumerate(best)]
    picture = trellis(
        [*deltas, *[None] * (5 - len(deltas))],
        steps=[f"Day {day}" for day in "12345"],
        observed=seen,
        weights={(a, b): p for a, own in UMBRELLA.transitions.items() for b, p in own.items()},
        path=path,
        current=today,
        edge_tones={
            (t, a, b): "green" if (path[t - 1], path[t]) == (a, b) else "blue"
            for (t, b), a in pointers.items()
        },
    )
    emits = UMBRELLA.emissions["rain"][seen[today]]
    if step == 0:
        words = r"Each node starts with its prior times its emission. Rain gets $0.5 \times #1$."
        said = sentence(words, emits)
    elif step < 5:
        offers = [deltas[step - 1][a] * UMBRELLA.transitions[a]["rain"] for a in states]
        said = sentence(
            "Two paths reach rain on day #1: from rain with #2, and from dry with #3. The one from "
            "**#4** wins. Times the emission, #5, it gives #6.",
            step + 1,
            *offers,
            pointers[step, "rain"],
            emits,
            deltas[step]["rain"],
        )
    elif step == 5:
        said = sentence("The best path ends in **#1**, with #2.", best[4], deltas[4][best[4]])
    elif step < 9:
        said = sentence("The back-pointer leads to **#1** on day #2.", best[today], today + 1)
    else:
        share = deltas[4][best[4]] / exp(UMBRELLA.log_likelihood(seen))
        said = sentence("The best path is **#1**. Its posterior is #2.", best, number(share))
    return column(picture, said)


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
