"""The demo of elimination orders, and the names that the lesson's prose computes with."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated

from pgm_core import EliminationPlan, Factor, MarkovNetwork, UndirectedGraph, elimination_plan
from pgm_core.examples import burglary as burglary
from site_plugins.kit import (
    Label,
    Nodes,
    Number,
    Rectangle,
    Toggle,
    Tone,
    View,
    button,
    column,
    factor_table,
    fixed,
    formula,
    hide,
    number,
    rich,
    row,
    scene,
    sentence,
    settle,
    toolbar,
    widget,
)
from site_plugins.kit.views.working.arithmetic import written
from site_plugins.kit.views.working.elimination import FILL, NEW_TABLE, Elimination

from ..common.binary_cpts import BITS
from .evidence import ALARM as ALARM
from .evidence import alarm_run as alarm_run
from .exam import DIAMOND as DIAMOND
from .exam import SOLVED as SOLVED
from .exam import diamond_plan as diamond_plan
from .exam import diamond_sum as diamond_sum
from .width import plan_for as plan_for

Names = tuple[str, ...]

FRIENDS = UndirectedGraph.parse("a-b a-c a-d a-e d-f e-f", nodes=[*"abcdef"])
SEATS = {"a": (0, 1), "b": (0.7, 0), "c": (0.7, 2), "d": (2, 0), "e": (2, 2), "f": (2.7, 1)}
RUMOUR = MarkovNetwork(Factor(dict.fromkeys(pair, BITS), [3, 1, 1, 2]) for pair in FRIENDS.edges)
MIN_FILL = elimination_plan(RUMOUR, keep="f")

COMMUTE = MarkovNetwork(
    [
        Factor(
            {"Weather": ("dry", "wet"), "Travel": ("bike", "bus", "train")},
            [0.35, 0.05, 0.05, 0.05, 0.3, 0.2],
        )
    ]
)


def commute(**event: str) -> float:
    return COMMUTE.probability(event)


def rumour_plan(order: Sequence[str]) -> EliminationPlan:
    return elimination_plan(RUMOUR, keep="f", order=[*order])


@lru_cache
def rumour_run(order: Names) -> Elimination:
    return Elimination(RUMOUR, ["f"], order=order)


@widget
def elimination_order(
    order: Annotated[Names, Nodes("Sum out", *"abcde", ordered=True, resets=("entry",))] = (
        "b",
        "a",
    ),
    entry: Annotated[int, Number("Entry", 0, 15, 1)] = 0,
    numbers: Annotated[bool, Toggle("Numbers")] = False,
) -> View:
    """Sum out everyone but f, in as few cells as you can.

    Select a node to sum it out, and again to put it back.
    """
    run, done = rumour_run(order), len(order)
    upcoming = run.steps[done].variable
    shown = numbers or entry > 0
    moves = toolbar(
        button("Let min-fill pick", key="next", order=(*order, upcoming), entry=0)
        if upcoming
        else button("Try another order", key="next", order=(), entry=0),
        button("Undo", key="undo", order=order[:-1], entry=0),
        button(
            "Hide the numbers" if shown else "Show the numbers",
            key="numbers",
            numbers=not shown,
            entry=0,
        ),
    )
    hide("entry", "numbers")
    picture = run.graph(done, SEATS, spacing=76, toggles="order")
    return column(
        row(column(picture), column(products(rumour_plan(order), done))),
        moves,
        progress(run, done),
        latest_table(run, done, entry) if shown else None,
    )


def products(plan: EliminationPlan, done: int) -> View:
    """Each step's product as a block, with a square for each of its cells."""
    marks: list[Rectangle | Label] = []
    for turn, step in enumerate(plan.removals):
        left, name = 5 * turn, f"step{turn}"
        if turn >= done:
            marks.append(Rectangle((left, 0), (4, 1), tone="grey", fill=0, outline="dotted"))
            continue
        tone: Tone = FILL if step.fill else NEW_TABLE
        marks += [
            Rectangle(
                (left + i % 4 + 0.07, i // 4 + 0.07),
                (0.86, 0.86),
                tone=tone,
                fill=0.6,
                outline="none",
                name=f"{name}:{i}",
            )
            for i in range(step.cells)
        ]
        marks.append(Label((left + 2, step.cells // 4), str(step.cells), tone=tone, side="above"))
        marks.append(Label((left + 2, 0), rich(r"$\sum_{#1}$", step.node), side="below"))
    cells = [step.cells for step in plan.removals[:done]]
    marks.append(
        Label(
            (12, 11.5),
            rich("**#1 cells** so far. Min-fill needs #2 in all.", sum(cells), MIN_FILL.cost),
        )
    )
    return scene(
        marks,
        x=(-0.5, 24.5),
        y=(-2.5, 13),
        height=210,
        description=f"Cells in each product so far: {', '.join(map(str, cells)) or 'none'}.",
    )


def progress(run: Elimination, done: int) -> View:
    if not done:
        return sentence("Nothing is summed out yet. Select any node but $f$ to begin.", tone="grey")
    answer = run.steps[done]
    if answer.variable:
        return run.sentence(done)
    return sentence(
        "Only $f$ is left. Its weights add up to $Z = #1$, so $p(f = 1) = #2$, as with any "
        "order. Yours cost **#3 cells**, and min-fill's costs #4.",
        number(answer.result.total),
        fixed(answer.result.normalize()["1"]),
        answer.cost,
        MIN_FILL.cost,
        tone="green",
    )


def latest_table(run: Elimination, done: int, entry: int) -> View:
    """The sum that is left, and the latest table with the working of its selected row."""
    if not done:
        inside = factor_table(RUMOUR.factors[0], r"$\phi$", title="Each edge")
    else:
        step = run.steps[done - 1]
        entry = min(entry, len(step.result) - 1)
        settle(entry=entry)
        heading = rich(r"$\tau_{#1}$", done)
        total = f"{written(step.derivation(entry))} = {number(step.result.values[entry])}"
        inside = row(
            column(factor_table(step.result, heading, selects="entry", tones={entry: NEW_TABLE})),
            column(run.equation(done), formula(rich("The selected row is #1.", total))),
        )
    return column(run.remainder(done), inside)
