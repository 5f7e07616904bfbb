"""The rules that turn independences into others, to be tested on three bits."""

from itertools import product
from typing import Annotated

from pgm_core import BayesianNetwork, Independence
from site_plugins.kit import (
    Choice,
    Label,
    Points,
    Rectangle,
    Toggle,
    View,
    badge,
    bars,
    column,
    items,
    join,
    panel,
    row,
    scene,
    sentence,
    widget,
)
from site_plugins.kit.views.working.separation import INDEPENDENT

from ..common.binary_cpts import BITS, network_of_bits
from ..common.points import Positions


def a_independent_of(ys: str, given: str = "") -> Independence:
    return Independence(("a",), tuple(ys), tuple(given))


# The premises of each rule, and last its conclusion.
RULES = {
    "Decomposition": (a_independent_of("bc"), a_independent_of("b")),
    "Weak union": (a_independent_of("bc"), a_independent_of("b", "c")),
    "Contraction": (a_independent_of("b", "c"), a_independent_of("c"), a_independent_of("bc")),
    "Intersection": (
        a_independent_of("b", "c"),
        a_independent_of("c", "b"),
        a_independent_of("bc"),
    ),
    "Composition": (a_independent_of("b"), a_independent_of("c"), a_independent_of("bc")),
}
LEVELS = ((0.25, 0.2), (0.75, 0.8), (1.25, 0.8), (1.75, 0.2))


def three_bits(levels: list[float], tied: bool) -> BayesianNetwork:
    """The fair coins b and c, which may be one coin, and the chance of a for each pair of faces."""
    return network_of_bits({"b": [0.5], "bc": [0, 1] if tied else [0.5, 0.5], "bca": levels})


@widget
def break_a_rule(
    rule: Annotated[str, Choice("Rule", *RULES)] = "Composition",
    tied: Annotated[bool, Toggle("b and c are always equal")] = False,
    levels: Annotated[Positions, Points("Chances of a", (0, 2), (0, 1), along="y")] = LEVELS,
) -> View:
    """Can you make the premises true and the conclusion false?

    Drag the four levels. Each is the chance that a is 1, for one pair of values of b and c.
    """
    # Tenths, so that a hand can make two levels equal.
    heights = [round(y, 1) for _, y in levels]
    model = three_bits(heights, tied)
    averages = {
        f"{name} = {state}": model.marginals({name: state})["a"]["1"]
        for name, state in product("bc", BITS)
    }
    *premises, conclusion = RULES[rule]
    holds = {claim: model.independent(*claim) for claim in RULES[rule]}

    def marked(*claims: Independence) -> View:
        marks = {True: badge("true", INDEPENDENT), False: badge("false", "grey")}
        return items(*(join([marks[holds[claim]], " ", str(claim)]) for claim in claims))

    if false := [claim for claim in premises if not holds[claim]]:
        words = "The premise #1 is false, so the rule **says nothing** here. Make it true."
        verdict = sentence(words, str(false[0]), tone="grey")
    elif holds[conclusion]:
        words = (
            "The premises are true, **and so is the conclusion**: all possible levels are equal."
        )
        verdict = sentence(words, tone=INDEPENDENT)
    elif tied:
        words = "**Broken.** Either of b and c gives the other away, since two pairs never occur."
        verdict = sentence(words, tone="red")
    else:
        words = "**Broken.** Neither b nor c alone says anything about a, but together they do."
        verdict = sentence(words, tone="red")
    return column(
        row(level_picture(heights, tied), bars(averages, "Chance that a = 1, given only")),
        row(panel("If", marked(*premises)), panel("Then", marked(conclusion))),
        verdict,
    )


def level_picture(heights: list[float], tied: bool) -> View:
    """A bar to drag for each joint state of b and c, filled to the chance of a."""
    marks: list[Rectangle | Label] = []
    for (x, _), height, (b, c) in zip(LEVELS, heights, product(BITS, BITS), strict=True):
        never = tied and b != c
        marks += [
            Rectangle((x - 0.2, 0), (0.4, 1), tone="grey", fill=0),
            Rectangle(
                (x - 0.2, 0),
                (0.4, height),
                tone="grey" if never else "blue",
                fill=0.08 if never else 0.35,
                name=f"level{b}{c}",
            ),
            Label((x, 1.14), "never" if never else f"{height:.1f}"),
            Label((x, -0.14), f"b = {b}"),
            Label((x, -0.29), f"c = {c}"),
        ]
    return scene(
        marks,
        x=(0, 2),
        y=(-0.38, 1.24),
        height=240,
        edits="levels",
        description=f"For b and c at 00, 01, 10 and 11, the chances of a are {heights}.",
    )
