"""The picture of receipts flowing to the kinds of customer that share them."""

from collections.abc import Mapping, Sequence
from math import cos, pi
from typing import NamedTuple

from pgm_core import BayesianNetwork
from site_plugins.kit import Label, Polygon, Rectangle, Tone, View, fixed, scene

Mark = Label | Polygon | Rectangle

TONES: tuple[Tone, ...] = ("blue", "orange", "green")
LEFT, RIGHT = 3.9, 7.4  # Where the ribbons start and end.
THICK = 0.0165  # The thickness of one receipt.
CELL, HEIGHT = 0.52, 9.6


class Pile(NamedTuple):
    """Receipts that are alike, with each kind's share of them. No `order` stands for the rest."""

    order: Mapping[str, str] | None
    shares: Sequence[float]


def responsibility_picture(
    piles: Sequence[Pile], network: BayesianNetwork, menu: Sequence[str]
) -> View:
    kinds = network.states["Kind"]
    totals = [sum(pile.shares[k] for pile in piles) for k in range(len(kinds))]
    middles = [HEIGHT * (k + 0.5) / len(kinds) + 0.2 for k in range(len(kinds))]
    ends = [middle - THICK * total / 2 for middle, total in zip(middles, totals, strict=True)]
    marks: list[Mark] = []
    said = []
    for k, kind in enumerate(kinds):
        tastes = {item: network.tables[item][kind, "yes"] for item in menu}
        said.append(
            f"Kind {kind} gets {totals[k]:.0f} receipts, and orders "
            + ", ".join(f"{item} {fixed(chance, 2)}" for item, chance in tastes.items())
        )
        marks += kind_of_customer(k, middles[k], totals[k], tastes)
    slots = [max(THICK * sum(pile.shares), 0.62) for pile in piles]
    y, gap = 0.1, (HEIGHT - sum(slots)) / (len(piles) - 1)
    for i, (pile, slot) in enumerate(zip(piles, slots, strict=True)):
        middle, count = y + slot / 2, sum(pile.shares)
        marks += receipt(pile.order, middle, menu)
        marks.append(Label((LEFT + 0.05, middle), f"{count:.0f}", side="left"))
        start = middle - THICK * count / 2
        for k, share in enumerate(pile.shares):
            marks.append(
                Polygon(
                    ribbon(start, ends[k], THICK * share),
                    tone=TONES[k],
                    fill=0.45,
                    outline="none",
                    name=f"pile{i}-{k}",
                )
            )
            start, ends[k] = start + THICK * share, ends[k] + THICK * share
        y += slot + gap
    about = "Receipts shared out among the kinds. " + ". ".join(said) + "."
    return scene(marks, x=(-0.05, 11), y=(HEIGHT + 0.25, -0.1), height=400, description=about)


def ribbon(start: float, end: float, thickness: float) -> list[tuple[float, float]]:
    edge = [
        (LEFT + (RIGHT - LEFT) * i / 12, start + (end - start) * (1 - cos(pi * i / 12)) / 2)
        for i in range(13)
    ]
    return [*edge, *((x, y + thickness) for x, y in reversed(edge))]


def receipt(order: Mapping[str, str] | None, y: float, menu: Sequence[str]) -> list[Mark]:
    if order is None:
        return [Label((1.4, y), "All others", "grey")]
    paper = Rectangle((0, y - 0.3), (5 * CELL + 0.2, 0.6), rounded=0.08, tone="grey", fill=0.06)
    letters = (item[0] if order[item] == "yes" else "·" for item in menu)
    return [paper, *(Label((0.1 + CELL * (j + 0.5), y), it) for j, it in enumerate(letters))]


def kind_of_customer(k: int, y: float, total: float, tastes: Mapping[str, float]) -> list[Mark]:
    """A kind's expected count, and a column for its chance of ordering each thing."""
    tone, thickness = TONES[k], THICK * total
    marks: list[Mark] = [
        Rectangle(
            (RIGHT, y - thickness / 2),
            (0.15, thickness),
            tone=tone,
            fill=1,
            outline="none",
            name=[f"total{k}", "expected"],
        ),
        Label((9.35, y - 1.1), f"Kind {k + 1}: {total:.0f}", tone, name="expected"),
    ]
    for j, (item, chance) in enumerate(tastes.items()):
        x, foot = 7.85 + 0.62 * j, y + 0.65
        marks += [
            Rectangle((x, foot), (0.5, -1.35), tone="grey", fill=0.1, outline="none"),
            Rectangle(
                (x, foot - 1.35 * chance),
                (0.5, 1.35 * chance),
                tone=tone,
                fill=0.9,
                outline="none",
                name=[f"{item}{k}", "tastes"],
            ),
            Label((x + 0.25, foot + 0.35), item[0]),
        ]
    return marks
