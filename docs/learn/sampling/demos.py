"""Demos on drawing samples parents first, with and without evidence."""

from functools import lru_cache
from itertools import product
from typing import Annotated

from pgm_core import Samples, ancestral_steps, likelihood_weighting, rejection_sampling
from site_plugins.kit import (
    Axis,
    Band,
    Choice,
    Line,
    Markers,
    Nodes,
    Rule,
    Scale,
    Seed,
    Stepper,
    View,
    bars,
    column,
    diagram,
    fixed,
    listed,
    named,
    note,
    number,
    panel,
    plot,
    rich,
    row,
    sentence,
    widget,
)
from site_plugins.kit.views.working.samples import first_draws, sample_cloud

from ..common.rounding import decimals_to_tell_apart
from ..common.unit_intervals import unit_intervals
from . import exam as exam
from .models import GARDEN, GARDEN_AT, POWER, POWER_AT, standard_error
from .models import POSTERIOR as POSTERIOR
from .models import STORM_AND_CUT as STORM_AND_CUT
from .models import mean_estimate as mean_estimate
from .models import weight_if_worn as weight_if_worn


@widget
def one_sample(
    step: Annotated[int, Stepper("Nodes drawn", 4, seconds=1.6)] = 4,
    seed: Annotated[int, Seed("Another morning")] = 0,
) -> View:
    """Make up one morning, parents first.

    Step through the nodes. The parents select a row of the CPT, and the dart is the random number.
    """
    steps = list(ancestral_steps(GARDEN, seed=seed))
    now = steps[max(step - 1, 0)]
    states = now.sample if step else {}
    picture = diagram(
        GARDEN.graph,
        GARDEN_AT,
        tones={now.variable: "blue"},
        edge_tones={(parent, now.variable): "blue" for parent in now.parents},
        faded=[done.variable for done in steps[max(step, 1) :]],
        notes={node: states.get(node, "?") for node in GARDEN.variables},
    )

    def title(parents: dict[str, str]) -> str:
        given = ", ".join(f"{name} = {state}" for name, state in parents.items())
        return f"{now.variable}, given {given}" if given else now.variable

    cpt, rows = GARDEN.tables[now.variable], {}
    for values in product(("yes", "no"), repeat=len(now.parents)):
        parents = dict(zip(now.parents, values, strict=True))
        rows[title(parents)] = {state: cpt[(*values, state)] for state in ("yes", "no")}
    uniform, chance = now.uniform or 0, now.probabilities["yes"]
    dart, drawn = (uniform, now.state) if step else (None, None)
    both = row(picture, unit_intervals(rows, title(dict(now.parents)), dart, drawn, room=4))
    if not step:
        words = "Nothing is drawn yet. Only Cloudy has no parents to wait for, so it goes first."
        return column(both, sentence(words, tone="grey"))
    given = listed(f"{parent} = {state}" for parent, state in now.parents.items())
    return column(
        both,
        sentence(
            "#1 the chance of #2 is #3. The random number #4 is #5 that, so **#2 = #6**.",
            rich("Given #1,", given) if now.parents else "With no parents to consult,",
            now.variable,
            chance,
            named(fixed(uniform, decimals_to_tell_apart(uniform, chance)), "dart"),
            "below" if now.state == "yes" else "not below",
            now.state,
        ),
    )


@widget
def many_samples(
    count: Annotated[int, Scale("Samples", 10, 30, 100, 300, 1000, 3000, 10_000)] = 100,
    seed: Annotated[int, Seed()] = 0,
) -> View:
    """Count the mornings with wet grass, and its probability appears."""
    samples = rejection_sampling(GARDEN, count, seed=seed)  # With no evidence, all are kept.
    wet, running = GARDEN.probability({"Wet": "yes"}), samples.running("Wet", "yes")
    sizes = sorted({round(10 ** (i / 20)) for i in range(81)} | {count})
    low, high = ([wet + side * standard_error(wet, n) for n in sizes] for side in (-2, 2))
    so_far = [(n, running[n - 1] or 0) for n in sizes if n <= count]
    history = plot(
        Band(sizes, low, high, "Two standard errors", "grey", name="error"),
        Rule(y=wet, label="Exact"),
        Line(so_far, "Estimate"),
        Markers(so_far[-1:], name="estimate"),
        x=Axis("Samples", 1, 10_000, log=True),
        y=Axis("Share with wet grass", 0, 1),
    )
    return column(
        row(sample_cloud(samples, "Wet", "yes"), history),
        sentence(
            "The grass is wet in #1 of #2 samples, a share of **#3**. The exact probability is #4, "
            "and the standard error with this many samples is #5.",
            samples.data.counts("Wet")["yes"],
            count,
            named(fixed(so_far[-1][1]), "estimate"),
            fixed(wet),
            named(fixed(standard_error(wet, count)), "error"),
        ),
    )


METHODS = {"rejection": "Rejection", "weighting": "Likelihood weighting"}
WATERED = {"Sprinkler": "yes", "Wet": "yes"}


@widget
def eight_mornings(
    method: Annotated[str, Choice("Method", METHODS)] = "rejection",
    seed: Annotated[int, Seed()] = 7,
) -> View:
    """The sprinkler ran and the grass is wet. Did it rain?

    Both methods use the same random numbers.
    """
    sampler = rejection_sampling if method == "rejection" else likelihood_weighting
    samples = sampler(GARDEN, 8, WATERED, seed=seed)
    total = sum(samples.weights)
    rainy = sum(w for w, x in zip(samples.weights, samples.data, strict=True) if x["Rain"] == "yes")
    if not samples.kept:
        words = "All eight samples disagree with the evidence, so there is **no estimate**."
    elif method == "rejection":
        words = "Rejection keeps #1 of the eight, and it rained in #2: an estimate of **#3**."
    else:
        words = "The weights add up to #1, and those with rain to #2: an estimate of **#3**."
    exact = GARDEN.probability({"Rain": "yes"}, WATERED)
    return column(
        first_draws(samples),
        sentence(
            words + " The exact posterior is #4.",
            number(total, 4),
            number(rainy, 4),
            fixed(rainy / (total or 1), 2),
            fixed(exact, 2),
        ),
    )


@lru_cache(maxsize=4)
def both_runs(seen: tuple[str, ...], count: int, seed: int) -> tuple[Samples, Samples]:
    evidence = dict.fromkeys(seen, "yes")
    return (
        rejection_sampling(POWER, count, evidence, seed=seed),
        likelihood_weighting(POWER, count, evidence, seed=seed),
    )


@widget
def rare_evidence(
    seen: Annotated[tuple[str, ...], Nodes("Seen to be true", "Storm", "Power cut", "Alarm")] = (),
    count: Annotated[int, Scale("Samples", 100, 300, 1000, 3000, 10_000)] = 1000,
    seed: Annotated[int, Seed()] = 0,
) -> View:
    """Is the cable worn? Each mark is a sample, and its area is its weight.

    Select a node to learn that it is true. The estimate is the blue share of the ink.
    """
    evidence = dict.fromkeys(seen, "yes")
    exact = POWER.probability({"Worn": "yes"}, evidence)
    kept, weighted = both_runs(seen, count, seed)

    def shown(title: str, samples: Samples) -> View:
        estimate = samples.running("Worn", "yes")[-1]
        result = note("No sample is left, so there is no estimate.")
        if estimate is not None:
            result = bars({"Estimate": estimate}, marks={"Estimate": exact})
        return panel(title, result, sample_cloud(samples, "Worn", "yes"))

    return column(
        diagram(POWER.graph, POWER_AT, observed=seen, toggles="seen", tones={"Worn": "blue"}),
        row(shown("Rejection", kept), shown("Likelihood weighting", weighted)),
        comparison(evidence, exact, kept, weighted),
    )


def comparison(evidence: dict[str, str], exact: float, kept: Samples, weighted: Samples) -> View:
    """How much use each method has made of its samples."""
    # The rare event that explains the evidence, unless the evidence itself supplies it.
    cause = "Storm" if "Power cut" in evidence else "Power cut"
    words = "The evidence has probability #1, and rejection keeps **#2** of #3 samples. "
    if not evidence:
        words = "With no evidence, nothing is rejected and every weight is 1."
    elif cause in evidence or set(evidence) == {"Storm"}:
        words += "The weighted samples are worth about **#4**."
    elif weighted.data.counts(cause)["yes"]:
        words += "The weighted samples are worth about **#4**: those with a #5 weigh far more."
    else:
        words += "The weighted samples seem worth #4, but **none has a #5**. Those weigh far more."
    return sentence(
        words + " The mark on each bar is the exact answer, #6.",
        number(POWER.probability(evidence), 2),
        kept.kept,
        len(kept.data),
        round(weighted.effective_size),
        cause.lower(),
        fixed(exact),
    )
