"""A chain CRF reads a blotted word. `training.py` made its weights."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import groupby, product
from math import exp, sqrt
from pathlib import Path
from typing import Annotated

from pgm_core import LinearChainCRF, Trellis
from site_plugins.kit import (
    Axis,
    Choice,
    Circle,
    ColourScale,
    Heatmap,
    Label,
    Line,
    Points,
    Rectangle,
    Toggle,
    Tone,
    View,
    column,
    fixed,
    named,
    percent,
    plot,
    scene,
    sentence,
    widget,
)

from ..common.points import Point, Positions, shortened
from .ink import BLOT, LETTERS, PITCH, SIZE, features

Beliefs = Sequence[Mapping[str, float]]

WIDTH = 5 * PITCH - 1
TOP, ROW = 8.2, 2.3  # Where the first row of candidates lies, and the distance to the next.
# Blots under which each word is misread, and mended.
SPILLS: dict[str, Positions] = {
    "THOSE": ((8.5, 2.5), (15, 0.5), (26, 4)),
    "TRAIN": ((6, 0.5), (20, 3), (21.5, 2)),
    "HEART": ((13, 1), (17.5, 0.5), (24.5, 4)),
    "STONE": ((12, 0.5), (13, 4), (22.5, 1)),
}


@cache
def reader(name: str) -> LinearChainCRF:
    """The `chain`, or the logistic regression that reads each letter `alone`."""
    text = (Path(__file__).parent / "readers.json").read_text(encoding="utf-8-sig")
    weights, transitions = (
        {key: dict(zip(LETTERS, row, strict=True)) for key, row in table.items()}
        for table in json.loads(text)[name]
    )
    return LinearChainCRF([*LETTERS], weights, transitions)


def place(t: int, letter: str) -> Point:
    return PITCH * t + SIZE / 2, TOP + ROW * LETTERS.index(letter)


def inked_word(inputs: list[dict[str, float]]) -> list[Rectangle]:
    """The inked word. Neighbours in a row that are equally dark make one rectangle."""
    marks = []
    for (t, own), y in product(enumerate(inputs), range(SIZE)):
        left = PITCH * t
        for dark, run in groupby([own.get(f"{x},{y}") for x in range(SIZE)]):
            width = len(list(run))
            if dark:
                marks.append(
                    Rectangle((left, y), (width, 1), tone="grey", fill=dark, outline="none")
                )
            left += width
    return marks


@widget
def mend_the_word(
    word: Annotated[
        str, Choice("Word", *SPILLS, sets={it: {"blots": at} for it, at in SPILLS.items()})
    ] = "THOSE",
    neighbours: Annotated[bool, Toggle("Use the neighbours")] = True,
    blots: Annotated[
        Positions, Points("Blots", (0, WIDTH), (0, SIZE), most=10, tone="red")
    ] = SPILLS["THOSE"],
) -> View:
    """Spill ink on a word, and watch a CRF mend the damage.

    Drag a blot, tap the word to add one, or double tap one to wipe it off. Discs and edges grow
    with their probability. Green is the best word, and a ring is what each letter looks like alone.
    """
    inputs = features(word, blots)
    alone = reader("alone").predict(inputs)
    model = reader("chain" if neighbours else "alone")
    trellis = model.trellis(inputs)
    best, beliefs = trellis.best_path(), trellis.marginals()
    picture = scene(
        inked_word(inputs),
        [Circle(at, BLOT, tone="grey", fill=0, outline="dotted") for at in blots],
        pair_edges(trellis) if neighbours else None,
        letter_discs(beliefs, best),
        [
            Circle(place(t, letter), 1.35, tone="orange", fill=0, name=[f"alone{t}", "alone"])
            for t, letter in enumerate(alone)
        ],
        letter_labels(beliefs),
        x=(-0.6, WIDTH + 0.6),
        y=(TOP + 9 * ROW + 1.7, -BLOT - 0.1),
        height=480,
        edits="blots",
        description=f"The word {word} under {len(blots)} blots, above ten candidates for each "
        f"letter. The best reading is {''.join(best)}.",
    )
    chance = exp(model.log_probability(inputs, best))
    return column(picture, verdict(word, "".join(alone), "".join(best), chance, neighbours))


def pair_edges(trellis: Trellis) -> list[Line]:
    """An edge for each likely pair of neighbouring letters."""
    return [
        Line(
            shortened(place(t, a), place(t + 1, b), 1.2),  # So that the letters stay legible.
            tone="blue",
            width=round(9 * p, 1) + 0.5,
            opacity=0.35,
            name=[f"{t}{a}{b}", "pairs"],
        )
        for t, pairs in enumerate(trellis.pair_marginals())
        for (a, b), p in pairs.items()
        if p > 0.02
    ]


def letter_discs(beliefs: Beliefs, best: Sequence[str]) -> list[Circle]:
    """A disc for each likely letter, whose area is its probability."""
    return [
        Circle(
            place(t, letter),
            round(1.35 * sqrt(p), 2),
            tone="green" if letter == best[t] else "blue",
            fill=0.4,
            outline="none",
            name=[f"{t}{letter}", "letters"],
        )
        for t, belief in enumerate(beliefs)
        for letter, p in belief.items()
        if p > 0.01
    ]


def letter_labels(beliefs: Beliefs) -> list[Label]:
    return [
        Label(
            place(t, letter),
            letter,
            None if p > 0.01 else "grey",
            size=1.5 if p > 0.05 else 1.1,
        )
        for t, belief in enumerate(beliefs)
        for letter, p in belief.items()
    ]


def verdict(word: str, alone: str, read: str, chance: float, neighbours: bool) -> View:
    words = "Letter by letter, it reads **#1**"
    if not neighbours:
        words += ", with probability #3."
    elif read == alone:
        words += ". The CRF agrees, with probability #3."
    elif read == word:
        words += ". The CRF mends it to **#2**, with probability #3."
    else:
        words += ". The CRF reads **#2**, with probability #3, and is wrong."
    tone: Tone = "green" if read == word else "orange"
    return sentence(words, named(alone, "alone"), read, percent(chance), tone=tone)


@widget(live=False)
def letter_pairs() -> View:
    """The weights that the CRF learnt for neighbouring letters."""
    weights = reader("chain").transitions
    pairs = sorted((w, a + b) for a, row in weights.items() for b, w in row.items())
    reach = max(-pairs[0][0], pairs[-1][0])
    picture = plot(
        Heatmap([[*row.values()] for row in weights.values()]),
        x=Axis("Next letter", ticks=[*LETTERS]),
        y=Axis("Letter", ticks=[*LETTERS]),
        colour=ColourScale("Weight", -reach, reach, centre=0),
        height=280,
        equal=True,
    )
    said = sentence(
        "The largest weights go to #1. Order matters: TH has #2, and HT has #3.",
        [pair for _, pair in pairs[:-5:-1]],
        fixed(weights["T"]["H"], 1),
        fixed(weights["H"]["T"], 1),
    )
    return column(picture, said)
