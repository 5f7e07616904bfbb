"""The demo of max-product's back-pointers, and of backtracking along them."""

from functools import lru_cache
from itertools import pairwise
from typing import Annotated

from pgm_core import Factor, FactorGraph, Propagation, max_product
from site_plugins.kit import (
    Stepper,
    Toggle,
    Tone,
    View,
    column,
    listed,
    note,
    number,
    sentence,
    trellis,
    widget,
)

from .pairs import sent

CROPS = ("wheat", "beans", "oats")
ROW = "abcd"
SOILS = {"a": [4, 3, 1], "b": [3, 1, 2], "c": [2, 3, 1], "d": [1, 4, 3]}
LEVEL = [2, 2, 1]
NEIGHBOURS = [1 if x == y else 3 for x in CROPS for y in CROPS]


@lru_cache
def planting(tied: bool = False) -> FactorGraph:
    soils = {f"soil {x}": Factor({x: CROPS}, LEVEL if tied else SOILS[x]) for x in ROW}
    borders = {x + y: Factor({x: CROPS, y: CROPS}, NEIGHBOURS) for x, y in pairwise(ROW)}
    return FactorGraph(soils | borders)


@lru_cache
def best_planting(tied: bool) -> Propagation:
    return max_product(planting(tied), root=ROW[-1])


@widget
def backtracking(
    step: Annotated[int, Stepper("Step", 7, seconds=2)] = 5,
    tied: Annotated[bool, Toggle("Same soil everywhere")] = False,
) -> View:
    """Keep a pointer at each maximum, and then follow the pointers back."""
    run, last = best_planting(tied), len(ROW) - 1
    scores = [*(sent(x, x + y, run).table for x, y in pairwise(ROW)), run.weights(ROW[-1])]
    pointers: dict[tuple[int, str, str], Tone] = {
        (t, sent(x + y, y, run).pointer(row)[x], crop): "blue"
        for t, (x, y) in enumerate(pairwise(ROW[: step + 1]), 1)
        for row, crop in enumerate(CROPS)
    }
    choices = run.backtrack()[: max(0, step - last)]
    chosen = {x: crop for choice in choices for x, crop in choice.chosen.items()}
    path = [chosen.get(x) for x in ROW]
    picture = trellis(
        [score if t <= step else None for t, score in enumerate(scores)],
        states=CROPS,
        steps=[f"Field {x}" for x in ROW],
        path=path,
        current=step if step <= last else 2 * last + 1 - step,
        edge_tones={
            e: tone for e, tone in pointers.items() if e[1:] != (path[e[0] - 1], path[e[0]])
        },
    )
    tables = planting(tied).named_factors
    soils = ", ".join(
        f"{x} ({', '.join(map(number, tables[f'soil {x}']))})".replace(" ", "\u00a0") for x in ROW
    )
    return column(
        picture,
        note(f"Soil scores, from the top row down: {soils}. Blue edges are back-pointers."),
        backtrack_sentence(run, chosen, tied)
        if chosen
        else max_product_sentence(run, scores, step, tied),
    )


def max_product_sentence(run: Propagation, scores: list[Factor], step: int, tied: bool) -> View:
    if step == 0:
        return sentence("Field $a$ has nothing behind it, so its scores are those of its soil.")
    x, y = ROW[step - 1], ROW[step]
    message = sent(x + y, y, run)
    terms = [" × ".join(map(number, reversed(term.operands))) for term in message.derivation(0)]
    return sentence(
        "For wheat in $#1$, the best way in is max(#2) = #3, **from #4**. Times its soil's #5, "
        "that scores #6.",
        y,
        ", ".join(terms),
        message.table.values[0],
        message.pointer(0)[x],
        planting(tied).named_factors[f"soil {y}"].values[0],
        scores[step].values[0],
    )


def backtrack_sentence(run: Propagation, chosen: dict[str, str], tied: bool) -> View:
    *before, (field, crop) = chosen.items()
    if not before:
        words = "The best score at the root is #1, so $#2$ gets **#3**."
        return sentence(words, max(run.weights(field)), field, crop, tone="green")
    if len(chosen) < len(ROW):
        words = "The pointer from #1 in $#2$ leads back to **#3** in $#4$."
        return sentence(words, before[-1][1], before[-1][0], crop, field, tone="green")
    separately = {x: max(CROPS, key=run.weights(x).__getitem__) for x in ROW}
    words = "The MPE is **#1**, with weight #2."
    if tied:
        words += " Taking each field's first best max-marginal gives #3, with weight only #4."
    return sentence(
        words,
        listed(chosen[x] for x in ROW),
        planting(tied).weight(chosen),
        listed(separately.values()),
        planting(tied).weight(separately),
        tone="green",
    )
