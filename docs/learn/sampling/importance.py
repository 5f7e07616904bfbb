"""Demos on importance sampling: the proposal, the bias, and the partition function."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import exp, log, nan
from typing import Annotated

from pgm_core import (
    BayesianNetwork,
    EnergyModel,
    Factor,
    MarkovNetwork,
    Samples,
    UndirectedGraph,
    importance_sampling,
    log_sum_exp,
)
from site_plugins.kit import (
    Axis,
    Line,
    Markers,
    Points,
    Rectangle,
    Rule,
    Scale,
    Seed,
    Tone,
    View,
    button,
    column,
    fixed,
    listed,
    named,
    number,
    percent,
    plot,
    row,
    sentence,
    toolbar,
    widget,
)

from ..common.points import Positions
from .models import POSTERIOR, mean_estimate, possible_estimates

STATES = {"x": tuple("12345678")}
TARGET = Factor(STATES, [1, 2, 9, 14, 5, 1, 3, 5])
BRICKS = 80


def handles(heights: Sequence[float]) -> Positions:
    return tuple(enumerate(heights, 1))


FLAT = handles([0.5] * 8)
MATCHED = handles([weight / 16 for weight in TARGET.values])
STARVED = handles([0.9, 0.7, 0.1, 0.03, 0.2, 0.8, 0.7, 0.5])


def importance_samples(heights: Sequence[float], seed: int) -> Samples:
    proposal = BayesianNetwork([Factor(STATES, heights).normalize()])
    # The library refuses a proposal with a gap. Ruling those states out gives the same weights.
    reached = {"x": {x: float(h > 0) for x, h in zip(STATES["x"], heights, strict=True)}}
    model = MarkovNetwork([TARGET])
    return importance_sampling(model, BRICKS, reached, proposal=proposal, seed=seed)


def stacks(
    samples: Samples, heights: Sequence[float], tone: Tone, name: str
) -> list[Rectangle | Line]:
    """Each sample as a brick of the given height, piled on its state."""
    tops, seams = [0.0] * len(TARGET), []
    for code, height in zip(samples.data.codes("x"), heights, strict=True):
        seams += [(code + 0.65, tops[code]), (code + 1.35, tops[code]), (nan, nan)]
        tops[code] += height
    piles = [
        Rectangle(
            (code + 0.65, 0),
            (0.7, top),
            tone=tone,
            fill=0.2,
            name=name,
            label="" if code else "Samples",
        )
        for code, top in enumerate(tops)
    ]
    return [*piles, Line(seams, tone=tone, width=0.8)]


@widget
def shape_a_proposal(
    proposal: Annotated[
        Positions, Points("Proposal, up to scale", (0.5, 8.5), (0, 1), along="y", tone="orange")
    ] = FLAT,
    seed: Annotated[int, Seed()] = 2,
) -> View:
    """Draw from one distribution, and rebuild another.

    Drag the handles to shape the proposal. Each brick is one of 80 samples.
    """
    heights = [height if height > 0.005 else 0 for _, height in proposal]
    drawn: list[Rectangle | Line] = []
    weighted: list[Rectangle | Line] = []
    verdict = sentence("The proposal is zero everywhere, so nothing can be drawn.", tone="red")
    if any(heights):
        samples = importance_samples(heights, seed)
        drawn = stacks(samples, [sum(heights) / BRICKS] * BRICKS, "orange", "drawn")
        weighted = stacks(samples, [w / BRICKS for w in samples.weights], "blue", "weight")
        verdict = proposal_verdict(heights, samples)
    outline = [(x + side, y) for x, y in enumerate(TARGET.values, 1) for side in (-0.5, 0.5)]
    across = Axis("$x$", 0.5, 8.5)
    return column(
        row(
            plot(
                drawn,
                Line(proposal, tone="orange", name="proposal"),
                x=across,
                y=Axis("As drawn: equal bricks", 0, 1.2),
                edits="proposal",
                height=250,
            ),
            plot(
                weighted,
                Line(outline, r"Target $\tilde p$", "green", name="target"),
                x=across,
                y=Axis("Weighted: each is $w / N$ high", 0, 24),
                height=250,
            ),
        ),
        toolbar(
            button("Flat", key="flat", proposal=FLAT),
            button("Match the target", key="match", proposal=MATCHED),
            button("Starve the peak", key="starve", proposal=STARVED),
        ),
        verdict,
    )


def proposal_verdict(heights: Sequence[float], samples: Samples) -> View:
    mean, total = number(exp(samples.log_partition)), TARGET.total
    if missed := [x for x, height in enumerate(heights, 1) if not height]:
        words = "The proposal **never draws** #1, and no weight can repair that. The mean weight, "
        words += "#2, is heading for #3 and not for $Z = #4$."
        reached = sum(weight for weight, h in zip(TARGET.values, heights, strict=True) if h)
        return sentence(words, listed(missed), mean, reached, total, tone="red")
    words = "The weights run from #1 to #2, so the samples are worth about **#3** of #4. "
    if max(samples.weights) < 1.001 * min(samples.weights):
        words = "Every sample weighs #1, so all **#4** count in full. "
    return sentence(
        words + "The blue bricks are #5 high in all, and $Z = #6$.",
        min(samples.weights),
        max(samples.weights),
        round(samples.effective_size),
        BRICKS,
        named(mean, "weight"),
        total,
    )


@widget
def weighting_bias(
    count: Annotated[int, Scale("Samples in a run", 1, 2, 3, 5, 10, 20, 50, 100)] = 5,
) -> View:
    """Every estimate that a short run of likelihood weighting can give.

    The question is still whether the cable is worn, given a storm and a power cut.
    """
    likely = [(x, chance) for x, chance in possible_estimates(count).items() if chance > 0.001]
    mean = mean_estimate(count)
    picture = plot(
        [Line([(x, 0), (x, chance)], width=2) for x, chance in likely],
        Markers(likely, size=8 if count < 50 else 5),
        Rule(x=POSTERIOR, label="Exact posterior"),
        Rule(x=mean, label="Mean estimate", tone="orange", name="mean"),
        x=Axis("Estimate", -0.02, 1.02),
        y=Axis("Share of runs", 0),
    )
    return column(
        picture,
        sentence(
            "Over all runs of this length, the mean estimate is **#1**. The posterior is #2, so "
            "that is #3 too low.",
            named(fixed(mean), "mean"),
            fixed(POSTERIOR),
            percent(1 - mean / POSTERIOR),
        ),
    )


RUNS, RUN_LENGTH = 30, 30


@lru_cache
def magnets(length: int) -> tuple[EnergyModel, BayesianNetwork, float]:
    """A row of magnets, a coin for each, and the true log Z."""
    names = [str(i) for i in range(length)]
    model = EnergyModel.ising(UndirectedGraph(pairwise(names)), 1)
    coins = BayesianNetwork(Factor({name: model.states[name]}, [0.5, 0.5]) for name in names)
    return model, coins, model.log_partition()


@lru_cache(maxsize=16)
def estimates_over_z(length: int, seed: int) -> list[float]:
    """For each run on a row of magnets, its estimate of Z divided by the true one."""
    model, coins, log_z = magnets(length)
    logs = importance_sampling(model, RUNS * RUN_LENGTH, proposal=coins, seed=seed).log_weights
    scale = log(RUN_LENGTH) + log_z
    return [exp(log_sum_exp(logs[run::RUNS]) - scale) for run in range(RUNS)]


@widget
def estimating_z(
    length: Annotated[int, Scale("Magnets", 2, 4, 8, 12, 16, 20, 24)] = 16,
    seed: Annotated[int, Seed()] = 0,
) -> View:
    """Thirty estimates of the partition function of a row of magnets.

    Neighbours like to agree, but the proposal tosses a coin for each. A dot is a run of 30 samples.
    """
    ratios = estimates_over_z(length, seed)
    low, mean = sum(ratio < 1 for ratio in ratios), sum(ratios) / RUNS
    tones: list[Tone] = ["orange" if ratio < 1 else "blue" for ratio in ratios]
    picture = plot(
        Line([(0, mean), (RUNS + 1, mean)], "Mean of the runs", "green", name="mean of runs"),
        Rule(y=1, label="The true $Z$"),
        Markers(
            [(run, min(max(ratio, 1e-4), 1e3)) for run, ratio in enumerate(ratios, 1)],
            tone=tones,
            name="runs",
        ),
        x=Axis("Run", 0, RUNS + 1),
        y=Axis(r"$\hat Z / Z$", 1e-4, 1e3, log=True),
    )
    return column(
        picture,
        sentence(
            "**#1** of the #2 runs come out too low. The middle run gives #3 times the true $Z$, "
            "and the highest #4 times. Their mean is #5 times $Z$.",
            low,
            RUNS,
            number(sorted(ratios)[RUNS // 2], 2),
            number(max(ratios), 2),
            named(fixed(mean, 2), "mean of runs"),
        ),
    )
