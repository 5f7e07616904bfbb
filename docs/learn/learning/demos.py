"""Demos on learning one number: its likelihood, and its posterior."""

from collections.abc import Iterable
from functools import lru_cache
from math import exp
from typing import Annotated, Literal

from pgm_core import Dirichlet
from site_plugins.kit import (
    Axis,
    Band,
    Label,
    Line,
    Markers,
    Nodes,
    Points,
    Rectangle,
    Stepper,
    View,
    column,
    fixed,
    hide,
    named,
    plot,
    plural,
    rich,
    scene,
    sentence,
    widget,
)

from ..common.points import Positions
from .counting import learnt_garden as learnt_garden
from .exam import SENSORS as SENSORS
from .tennis import TODAY as TODAY
from .tennis import classifier as classifier

DAYS = tuple(str(day) for day in range(1, 11))
MORNINGS = "wwwdwwdwwwdwdwwwdwwdwwwwddwwdw"
THETAS = [i / 100 for i in range(101)]


def beta(wet: float, dry: float) -> Dirichlet:
    return Dirichlet({"wet": wet, "dry": dry})


def density(belief: Dirichlet, theta: float) -> float:
    return exp(belief.log_density({"wet": theta, "dry": 1 - theta}))


@lru_cache(maxsize=8)
def curve(belief: Dirichlet) -> list[tuple[float, float]]:
    return [(t, density(belief, t)) for t in THETAS]


def tally(mornings: Iterable[str]) -> dict[str, int]:
    days = list(mornings)
    return {"wet": days.count("w"), "dry": days.count("d")}


@widget
def likelihood_of_a_diary(
    guess: Annotated[
        Positions, Points("Your guess", (0, 1), 0, fixed=True, along="x", tone="orange")
    ] = ((0.4, 0),),
    dry: Annotated[tuple[str, ...], Nodes("Dry days", *DAYS)] = ("4", "7", "8"),
) -> View:
    """The likelihood is the product of the bars.

    Drag the guess along the axis. Select a day to change it between wet and dry.
    """
    hide("dry")
    theta, k = round(guess[0][0], 2), len(DAYS) - len(dry)

    def likelihood(chance: float) -> float:
        return chance**k * (1 - chance) ** len(dry)

    best = k / len(DAYS)
    here, peak = likelihood(theta), likelihood(best)
    heights = [(t, likelihood(t)) for t in THETAS]
    side: Literal["left", "right", "centre"] = "left" if k > 9 else "centre" if k else "right"
    picture = plot(
        Line(heights, "", "orange", "area", name="likelihood"),
        Line(heights, "", "orange", name="likelihood"),
        Line([(theta, 0), (theta, here)], "", "orange", "dashed", name="guess"),
        Markers([(theta, here)], tone="orange", name="guess"),
        Label((best, 1.1 * peak), "Most likely", side=side, name="peak"),
        x=Axis(r"Guess $\theta$ at the chance of wet grass", 0, 1),
        y=Axis(r"Likelihood $L(\theta)$", -0.14 * peak, 1.2 * peak),  # Room to take the handle.
        height=185,
        edits="guess",
    )
    if theta == best:
        verdict = rich("**No guess does better** than the share of wet days.")
    elif not here:
        verdict = rich("This guess calls one of the days **impossible**.")
    else:
        verdict = rich("A guess of #1 makes it **#2 times** as probable.", best, times(peak / here))
    words = r"Your guess gives the diary a probability of $#1^{#2} \times #3^{#4} = #5$. #6"
    terms = named(theta, "wet"), k, named(1 - theta, "dry"), len(dry), here
    return column(
        day_bars(theta, dry),
        picture,
        sentence(words, *terms, verdict, tone="green" if theta == best else "blue"),
    )


def times(ratio: float) -> str | float:
    return fixed(ratio, 3) if ratio < 1.1 else ratio


def day_bars(theta: float, dry: tuple[str, ...]) -> View:
    """Each day as a button, filled to the probability that the guess gives it."""
    marks: list[Rectangle | Label] = []
    for x, day in enumerate(DAYS):
        state, chance = ("dry", 1 - theta) if day in dry else ("wet", theta)
        flipped = tuple(other for other in DAYS if (other in dry) != (other == day))
        marks += [
            Rectangle(
                (x + 0.08, 0),
                (0.84, 1.5 * chance),
                tone="grey" if day in dry else "blue",
                fill=0.6,
                outline="none",
                name=[f"day{day}", state],
            ),
            Rectangle(
                (x + 0.08, 0),
                (0.84, 1.5),
                tone="grey",
                fill=0.04,
                sets={"dry": flipped},
                description=f"Day {day} is {state}. Change it",
            ),
            Label((x + 0.5, -0.32), state, None if day in dry else "blue"),
        ]
    about = f"Ten days, {len(dry)} of them dry. A wet day has probability {theta:g}."
    return scene(marks, x=(0, 10), y=(-0.65, 1.55), height=110, description=about)


@lru_cache(maxsize=4)
def prior_with_peak(mode: float, height: float) -> Dirichlet:
    """The beta distribution whose peak is nearest that point, with α to one decimal."""
    low, high = 0.0, 100.0
    for _ in range(14):
        days = (low + high) / 2
        lower = density(beta(1 + days * mode, 1 + days * (1 - mode)), mode) < height
        low, high = (days, high) if lower else (low, days)
    return beta(round(1 + low * mode, 1), round(1 + low * (1 - mode), 1))


@widget
def prior_to_posterior(
    days: Annotated[int, Stepper("Days seen", len(MORNINGS), seconds=0.5)] = 6,
    peak: Annotated[
        Positions, Points("The prior's peak", (0, 1), (1, 6), fixed=True, tone="grey")
    ] = ((0.25, 2.11),),
) -> View:
    """The posterior is a compromise between the prior and the data.

    Drag the prior's peak: sideways to change your belief, and up to hold it more firmly.
    """
    prior, counts = prior_with_peak(*peak[0]), tally(MORNINGS[:days])
    posterior, scaled = prior.updated(counts), beta(1, 1).updated(counts)

    after, mean = curve(posterior), posterior.mean["wet"]
    flat = posterior == beta(1, 1)
    mode = 0.5 if flat else posterior.mode["wet"]
    summit = mode, density(posterior, mode)
    picture = plot(
        Band(THETAS, 0, [y for _, y in after], name="posterior"),
        Line(curve(prior), "Prior", "grey", "dashed", name="prior"),
        Line(curve(scaled), "Likelihood, scaled", "orange", "dotted", name="scaled"),
        Line(after, "Posterior", name="posterior"),
        Line([(mean, 0), (mean, density(posterior, mean))], width=1, name="mean"),
        Markers([(mean, 0.22)], "Mean", shape="triangle", size=13, name="mean"),
        None if flat else Markers([summit], "Mode", shape="diamond", size=13, name="mode"),
        x=Axis(r"Chance of wet grass, $\theta$", 0, 1),
        y=Axis("Density", 0, max(6.5, 1.05 * max(y for _, y in after))),
        edits="peak",
    )
    words = (
        r"A prior of $\text{Beta}(#1)$ and #2 give a posterior of $\text{Beta}(#3)$. Its mean is "
        + ("#4, and it is flat." if flat else "#4, and its mode is #5.")
    )
    seen = f"{counts['wet']} wet and {plural(counts['dry'], 'dry day')}"
    return column(
        diary_so_far(days),
        picture,
        sentence(
            words,
            list(prior.alphas.values()),
            named(seen, "scaled"),
            list(posterior.alphas.values()),
            named(fixed(mean, 2), "mean"),
            named(fixed(mode, 2), "mode"),
        ),
    )


@lru_cache(maxsize=4)
def diary_so_far(days: int) -> View:
    tiles = [
        Rectangle(
            (x + 0.1, 0),
            (0.8, 1),
            rounded=0.15,
            tone="blue" if x < days and day == "w" else "grey",
            fill=(0.8 if day == "w" else 0.3) if x < days else 0,
            outline="solid" if x < days else "dotted",
            name=f"morning{x}",
        )
        for x, day in enumerate(MORNINGS)
    ]
    about = f"The diary's first {days} days, of which {tally(MORNINGS[:days])['wet']} are wet."
    return scene(tiles, x=(0, len(MORNINGS)), y=(-0.1, 1.1), height=26, description=about)
