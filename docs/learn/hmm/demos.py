"""Demos of the umbrella world: its graph, smoothing and Viterbi."""

from math import exp as exp
from typing import Annotated

from pgm_core import log_sum_exp
from site_plugins.kit import (
    Hidden,
    Label,
    Nodes,
    Rectangle,
    Slider,
    Stepper,
    Tone,
    View,
    column,
    diagram,
    fixed,
    hide,
    named,
    number,
    scene,
    sentence,
    trellis,
    widget,
)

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
        *probability_bars(1.4, r"Up to today: $\alpha$, normalized", past, "blue", "alpha"),
        *probability_bars(3.0, r"The later days: $\beta$, normalized", future, "orange", "beta"),
        *probability_bars(
            4.6, r"All the days: $\gamma \propto \alpha \beta$", both, "green", "gamma"
        ),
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


def probability_bars(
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
    steps, best = list(UMBRELLA.trellis(seen).viterbi_steps()), UMBRELLA.viterbi(seen)
    today = step if step <= 4 else 9 - step  # Five steps go forward, and five come back.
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
