"""The demo on learning a CPT by counting."""

from functools import lru_cache
from typing import Annotated

from pgm_core import BayesianNetwork, Dataset, Factor, ancestral_sampling, examples, fit
from site_plugins.kit import (
    Axis,
    Label,
    Line,
    Polygon,
    Rectangle,
    Rule,
    Scale,
    Seed,
    Slider,
    Tone,
    View,
    column,
    fixed,
    hide,
    plot,
    plural,
    rich,
    row,
    scene,
    sentence,
    widget,
)

GARDEN = examples.sprinkler()
FAMILY = GARDEN.graph.subgraph(["Sprinkler", "Rain", "Wet"])
CAUSES = {
    "Both": ("yes", "yes"),
    "Sprinkler": ("yes", "no"),
    "Rain": ("no", "yes"),
    "Neither": ("no", "no"),
}
CELLS = [(*parents, "yes") for parents in CAUSES.values()]
DAYS = (1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 300, 500, 1000, 2000)
WIDTH, PITCH = 10, 2.2  # Of a row's strip, and from one strip to the next.
MOST_TILES = 40


@lru_cache(maxsize=4)
def diary(seed: int) -> dict[int, Dataset]:
    """The first few days of one long diary, for each length that the slider offers."""
    whole = ancestral_sampling(GARDEN, DAYS[-1], seed=seed)
    return {days: whole[:days] for days in DAYS}


@lru_cache(maxsize=256)
def learnt(seed: int, days: int, pseudocount: float) -> Factor:
    return fit(FAMILY, diary(seed)[days], pseudocount).tables["Wet"]


@lru_cache(maxsize=64)
def tallies(seed: int, days: int) -> list[tuple[int, int]]:
    """For each row of the CPT, its wet days and all its days."""
    counts = diary(seed)[days].counts("Sprinkler", "Rain", "Wet")
    return [(round(counts[c]), round(counts[c] + counts[*c[:2], "no"])) for c in CELLS]


def learnt_garden(days: int) -> BayesianNetwork:
    return fit(GARDEN.graph, diary(0)[days])


@widget
def learn_by_counting(
    days: Annotated[int, Scale("Days in the diary", *DAYS)] = 30,
    pseudocount: Annotated[float, Scale(r"Pseudocount $\alpha$", 0, 0.5, 1, 2, 5, 20)] = 0,
    chosen: Annotated[int, Slider("Row", 0, 3)] = 2,
    seed: Annotated[int, Seed("Another diary")] = 0,
) -> View:
    """Each row of a CPT is learnt from its own days.

    Blue days are wet, and the triangle is the truth. Select a row to follow its estimate.
    """
    hide("chosen")
    cell = CELLS[chosen]
    wet, total = tallies(seed, days)[chosen]
    return column(
        row(cpt_rows(seed, days, pseudocount, chosen), history(seed, days, pseudocount, chosen)),
        what_the_counts_say(wet, total, pseudocount, learnt(seed, days, pseudocount)[cell]),
    )


def cpt_rows(seed: int, days: int, pseudocount: float, chosen: int) -> View:
    """Each row's days, with its estimate and the truth."""
    truth, estimate = GARDEN.tables["Wet"], learnt(seed, days, pseudocount)
    counts = tallies(seed, days)
    marks: list[Rectangle | Label | Polygon] = []
    said = []
    for i, (cause, cell, (wet, total)) in enumerate(zip(CAUSES, CELLS, counts, strict=True)):
        y, true = PITCH * i, WIDTH * truth[cell]
        value = fixed(estimate[cell], 2) if total or pseudocount else "?"
        said.append(f"{cause}: {wet} of {total}")
        marks += [
            *strip(cause, y + 0.9, wet, total - wet, pseudocount),
            Polygon(
                [(true, y + 1.66), (true - 0.2, y + 1.98), (true + 0.2, y + 1.98)],
                tone="green",
                fill=1,
            ),
            Label((-0.2, y + 0.45), said[-1], side="right"),
            Label((WIDTH + 0.2, y + 0.45), value, "blue", side="left"),
            Rectangle(
                (-0.35, y),
                (WIDTH + 0.7, PITCH - 0.1),
                rounded=0.15,
                tone="blue" if i == chosen else "grey",
                fill=0.05 * (i == chosen),
                outline="solid" if i == chosen else "none",
                sets={"chosen": i},
                description=f"{said[-1]}, estimate {value}, truth {truth[cell]:g}",
            ),
        ]
    about = f"The wet days in each row. {'. '.join(said)}."
    return scene(marks, x=(-0.4, WIDTH + 0.4), y=(4 * PITCH, -0.1), height=290, description=about)


def history(seed: int, days: int, pseudocount: float, chosen: int) -> View:
    """One row's estimate, as the diary grows to this many days."""
    cell = CELLS[chosen]
    lengths = [n for n in DAYS if n <= days and tallies(seed, n)[chosen][1]]

    def estimates(added: float, lengths: list[int]) -> list[tuple[float, float]]:
        return [(n, learnt(seed, n, added)[cell]) for n in lengths]

    now = estimates(pseudocount, [days]) if days in lengths or pseudocount else []
    return plot(
        Rule(y=GARDEN.tables["Wet"][cell], label="True", tone="green", name="truth"),
        Line(estimates(0, lengths), "Maximum likelihood", "orange", "dotted"),
        Line(estimates(pseudocount, lengths), "Smoothed") if pseudocount else None,
        Line(now, "", "blue" if pseudocount else "orange", "dots", name="now"),
        x=Axis("Days in the diary", 1, DAYS[-1], log=True),
        y=Axis("Chance of wet grass", 0, 1),
        height=190,
    )


def strip(cause: str, y: float, wet: int, dry: int, added: float) -> list[Rectangle | Label]:
    """A row's days, stretched to the full width, with the imaginary ones at each end."""
    if not (whole := wet + dry + 2 * added):
        return [Rectangle((0, y), (WIDTH, 0.7), tone="grey", fill=0, outline="dotted")]
    tiles: list[Rectangle | Label] = []
    x, day = 0.0, WIDTH / whole
    parts: list[tuple[float, Tone, bool]] = [
        (added, "blue", False),
        (wet, "blue", True),
        (dry, "grey", True),
        (added, "grey", False),
    ]
    for count, tone, real in parts:
        pieces = int(count) if real and whole <= MOST_TILES else int(count > 0)
        for piece in range(pieces):
            width = day * count / pieces
            gap = min(0.06, width / 3)
            tiles.append(
                Rectangle(
                    (x + gap / 2, y),
                    (width - gap, 0.7),
                    tone=tone,
                    fill=(0.8 if tone == "blue" else 0.4) if real else 0.12,
                    outline="none" if real else "dashed",
                    name=[
                        f"{cause}-{tone}-{piece if real else 'added'}",
                        "seen" if real else "added",
                    ],
                )
            )
            x += width
    return tiles


def what_the_counts_say(wet: int, total: int, pseudocount: float, estimate: float) -> View:
    if not total:
        words = "No day belongs to this row, so the data say **nothing** about it. "
        words += "Its 0.5 comes from the pseudocounts." if pseudocount else "It has no estimate."
        return sentence(words, tone="grey")
    lead = rich("The grass was wet on #1 of this row's #2.", wet, plural(total, "day"))
    if pseudocount:
        words = "#1 With the imaginary days, the estimate is $(#2 + #3)/(#4 + #5) = #6$."
        return sentence(words, lead, wet, pseudocount, total, 2 * pseudocount, fixed(estimate, 2))
    if wet in (0, total):
        words = "#1 The estimate is #2, which declares #3 grass **impossible** on such a day."
        return sentence(words, lead, estimate, "dry" if wet else "wet", tone="orange")
    return sentence("#1 The estimate is $#2/#3 = #4$.", lead, wet, total, fixed(estimate, 2))
