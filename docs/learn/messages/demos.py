"""The demo on sum-product, and the names that the lesson's prose computes with."""

from functools import lru_cache
from typing import Annotated

from pgm_core import Factor, FactorGraph, Propagation, sum_product
from site_plugins.kit import (
    Choice,
    Stepper,
    Toggle,
    View,
    column,
    fixed,
    listed,
    note,
    row,
    sentence,
    table,
    widget,
)
from site_plugins.kit.views.working import messages

from ..common.binary_cpts import BITS
from .exam import SOLVED as SOLVED
from .exam import SOLVED_MAX as SOLVED_MAX
from .exam import TREE as TREE
from .exam import arithmetic as arithmetic
from .exam import state_in_words as state_in_words
from .loopy import LEAN as LEAN
from .loopy import exact_marginal as exact_marginal
from .loopy import loopy_history as loopy_history
from .loopy import voters as voters
from .pairs import pair
from .pairs import sent as sent
from .planting import planting as planting

FIELDS = FactorGraph(
    {
        "u": Factor({"a": BITS}, [4, 1]),
        "v": Factor({"b": BITS}, [3, 5]),
        "w": Factor({"c": BITS}, [2, 3]),
        "f": Factor({"a": BITS, "b": BITS}, [3, 1, 1, 3]),
        "g": Factor({"b": BITS, "c": BITS}, [3, 1, 1, 3]),
    }
)
FARM = {
    **{node: (0, 1.5 * down) for down, node in enumerate("uvw")},
    **{node: (1, 1.5 * down) for down, node in enumerate("abc")},
    "f": (2, 0.75),
    "g": (2, 2.25),
}


@lru_cache
def sum_product_run(root: str = "b", maximize: bool = False) -> Propagation:
    return sum_product(FIELDS, root=root, maximize=maximize)


@widget
def sum_product_messages(
    step: Annotated[int, Stepper("Messages sent", 14, seconds=2)] = 6,
    maximize: Annotated[bool, Toggle("Max-product")] = False,
    root: Annotated[str, Choice("Root", *"abc")] = "b",
) -> View:
    """Messages flow in to the root, and then back out.

    Each card is a message, with "clear" above "blight". Select a variable to make it the root.
    """
    run = sum_product_run(root, maximize)
    so_far = run.messages[:step]
    final = [x for x in messages.informed(FIELDS.bipartite, so_far) if x in FIELDS.variables]
    picture = messages.traffic(
        FIELDS.bipartite,
        so_far,
        FARM,
        spacing=112,
        toggles="root",
        squares=FIELDS.named_factors,
        notes={root: "root"},
        tones=dict.fromkeys(final, messages.FINAL),
        values={
            x: f"blight {fixed(run.belief(x, step)['1'], 2)}"
            for x in FIELDS.variables
            if not maximize
        },
    )
    if step == len(run.messages):
        aside = beliefs(run, maximize)
    else:
        aside = messages.working(so_far[-1], maximize=maximize) if so_far else column()
    key = note(
        "A field turns green when it has heard from every neighbour, and its belief is final."
    )
    return column(row(column(picture), column(aside, key)), commentary(run, step, root, maximize))


def beliefs(run: Propagation, maximize: bool) -> View:
    rows = [
        [x, pair(run.weights(x)), run.most_probable()[x] if maximize else fixed(run.belief(x)["1"])]
        for x in FIELDS.variables
    ]
    header = ["Field", "Product of its messages", "Best" if maximize else "Blight"]
    return table(header, rows, numeric=[2])


def commentary(run: Propagation, step: int, root: str, maximize: bool) -> View:
    if step == 0:
        words = "Nothing has been sent. The leaves can start, towards $#1$."
        return sentence(words, root, tone="grey")
    if step < len(run.messages):
        return messages.commentary(run.messages[step - 1], maximize=maximize)
    if maximize:
        best = listed(map(" = ".join, run.most_probable().items()))
        return sentence("Every message is in. The **MPE** is #1.", best, tone=messages.FINAL)
    chances = listed(f"{fixed(run.belief(name)['1'])} for {name}" for name in FIELDS.variables)
    return sentence("Every belief is now an **exact marginal**: #1.", chances, tone=messages.FINAL)
