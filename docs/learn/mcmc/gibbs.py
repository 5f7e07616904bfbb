"""Demos on Gibbs sampling: one update, and how whole chains mix."""

from functools import lru_cache
from itertools import islice, pairwise
from math import prod
from typing import Annotated

from pgm_core import (
    Chains,
    EnergyModel,
    GibbsStep,
    UndirectedGraph,
    examples,
    gibbs_sampling,
    gibbs_steps,
)
from site_plugins.kit import (
    Content,
    Seed,
    Slider,
    Stepper,
    Tone,
    View,
    column,
    diagram,
    fixed,
    listed,
    named,
    panel,
    pixels,
    plural,
    rich,
    row,
    sentence,
    table,
    widget,
)

from ..common.rounding import as_shown
from ..common.unit_intervals import unit_intervals

STUDENT = examples.student()
STUDENT_AT = {
    "Difficulty": (0, 0),
    "Intelligence": (1.6, 0),
    "Grade": (0.8, 1.15),
    "SAT": (2.3, 1.15),
    "Letter": (1.5, 2.15),
}
STRONG_LETTER = {"Letter": "strong"}


@widget
def gibbs_update(
    step: Annotated[int, Stepper("Update", 20, seconds=2.5)] = 2,
    seed: Annotated[int, Seed("Another chain")] = 3,
) -> View:
    """Redraw one variable, and leave the others as they are.

    The letter is known to be strong. Step forward to visit the other four in turn.
    """
    update = next(islice(gibbs_steps(STUDENT, STRONG_LETTER, seed=seed), step, None))
    (node,) = update.variables
    tones: dict[str, Tone] = {**dict.fromkeys(update.blanket, "orange"), node: "blue"}
    picture = diagram(
        STUDENT.graph,
        STUDENT_AT,
        observed=STRONG_LETTER,
        tones=tones,
        faded=[other for other in STUDENT.variables if other not in tones],
        notes=update.sample,
        names={node: "redrawn"} | dict.fromkeys(update.blanket, "blanket"),
    )
    chances = {state: chance for (state,), chance in update.probabilities.items()}
    title = f"{node}, given its blanket"
    dart = unit_intervals({title: chances}, title, update.uniform, update.sample[node])
    return column(
        row(picture, column(blanket_table(update), dart)),
        sentence(
            "Given its blanket (#1), #2 is redrawn. The random number #4 lands on **#3**.",
            listed(f"{other} = {state}" for other, state in update.blanket.items()),
            node,
            update.sample[node],
            named(fixed(update.uniform), "dart"),
        ),
    )


def blanket_table(update: GibbsStep) -> View:
    """The CPTs that mention the node, each cut down to one number for each of its states."""
    (node,) = update.variables
    slices = {
        owner: STUDENT.tables[owner].condition(update.blanket).values
        for owner in (node, *STUDENT.graph.children(node))
    }
    rows: list[list[Content]] = [
        [f"CPT\u00a0of\u00a0{owner}", *own] for owner, own in slices.items()
    ]
    rows.append(["Product", *map(prod, zip(*slices.values(), strict=True))])
    return table(
        ["", *STUDENT.states[node]],
        rows,
        title=rich("If #1 were…", node),
        footer=["Normalized", *update.probabilities.values()],
        names={i: "child CPT" if i else "own CPT" for i in range(len(slices))},
    )


SPINS = UndirectedGraph.grid(3, 3)
SWEEPS = 120
WARNING = 1.1


@lru_cache(maxsize=16)
def spin_chains(coupling: float, seed: int) -> Chains:
    return gibbs_sampling(EnergyModel.ising(SPINS, coupling), SWEEPS, seed=seed, chains=4)


@widget
def gibbs_mixing(
    coupling: Annotated[float, Slider("Coupling $J$", 0, 2, step=0.1)] = 0.7,
    seed: Annotated[int, Seed("Run again")] = 0,
) -> View:
    """Four chains on the same nine spins.

    Each strip is one chain, with a row for each spin and a column for each sweep. Dark is +1.
    """
    chains = spin_chains(coupling, seed)
    shares = [chains.running("5", "+1", index)[-1] or 0 for index in range(len(chains.runs))]
    strips, crossings = [], 0
    for index, start in enumerate(["all −1", "all +1", "random", "random"]):
        history = [chains.runs[index].codes(spin) for spin in SPINS.nodes]
        majority = [sum(state) > len(state) / 2 for state in zip(*history, strict=True)]
        crossings += sum(before != after for before, after in pairwise(majority))
        share = fixed(shares[index], 2)
        strip = pixels(history, f"Chain {index + 1}, sweep by sweep", black=1.4, scale=6)
        strips.append(panel(rich("From #1: centre's share of +1 is #2", start, share), strip))
    return column(strips, mixing_verdict(crossings, as_shown(chains.r_hat, 2), shares))


def mixing_verdict(crossings: int, r_hat: float, shares: list[float]) -> View:
    """The verdict, with the figure that it rests on."""
    tone: Tone
    if crossings <= 6:
        words, tone = "The chains are **stuck**: the majority changes sides #1 in all. ", "red"
        if r_hat > WARNING:
            words += r"$\hat R = #2$ is above #3, and gives the warning."
        else:
            words += r"They are stuck on one side, so $\hat R = #2$ gives no warning."
    else:
        if r_hat > WARNING:
            words, tone = r"The chains **mix slowly**: $\hat R = #2$ is above #3. ", "orange"
        else:
            words, tone = r"The chains **mix well**: $\hat R = #2$ is not above #3. ", "green"
        words += "The majority changes sides #1 in all."
    words += " The shares run from #4 to #5, and the true one is 0.5."
    low, high = fixed(min(shares), 2), fixed(max(shares), 2)
    return sentence(
        words, plural(crossings, "time"), fixed(r_hat, 2), WARNING, low, high, tone=tone
    )


def grid_odds(coupling: float) -> float:
    """How many times likelier all +1 is than the same state with a corner spin flipped."""
    model, agreed = EnergyModel.ising(SPINS, coupling), dict.fromkeys(SPINS.nodes, "+1")
    return model.weight(agreed) / model.weight(agreed | {"1": "-1"})
