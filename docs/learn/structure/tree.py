"""The Chow–Liu algorithm, pair by pair."""

from functools import cache
from itertools import combinations, pairwise
from math import hypot
from typing import Annotated

from pgm_core import TreeStep, chow_liu_steps, mutual_information
from site_plugins.kit import (
    Label,
    Line,
    Scale,
    Stepper,
    Tone,
    View,
    column,
    control,
    fixed,
    listed,
    named,
    rich,
    sentence,
    settle,
    toolbar,
    widget,
)

from ..common.points import Point
from .student import STUDENT, Edge, Mark, edge_name, ends, midpoint, pentagon, students


@cache
def chow_liu_run(count: int) -> tuple[list[TreeStep], dict[Edge, float]]:
    data = students(count)
    pairs = combinations(data.variables, 2)
    return list(chow_liu_steps(data)), {pair: mutual_information(data, *pair) for pair in pairs}


@widget
def best_tree(
    step: Annotated[int, Stepper("Pairs considered", 10, seconds=1.8)] = 4,
    count: Annotated[int, Scale("Students", 10, 30, 100, 300, 1000, 3000)] = 1000,
) -> View:
    """Join the most informative pairs first, and never close a loop.

    An edge's thickness is its ends' mutual information. The number appears when its turn comes.
    """
    steps, information = chow_liu_run(count)
    step = min(step, len(steps))
    settle(step=step)
    verdicts = {done.edge: done.accepted for done in steps[:step]}
    marks: list[Mark] = []
    if step and not (last := steps[step - 1]).accepted:
        detour = pairwise(last.forest.active_path(*last.edge) or ())
        marks += [
            Line(ends(edge, clear=0.32), tone="red", width=22, opacity=0.15) for edge in detour
        ]
    for edge, value in information.items():
        joined, width = verdicts.get(edge), 1 + 24 * value
        tone: Tone = "grey" if joined is None else "green" if joined else "red"
        line = Line(
            ends(edge, clear=0.27),
            tone=tone,
            style="dotted" if joined is False else "solid",
            width=width,
            opacity=0.35 if joined is None else 0.6 if joined else 1,
            name=[edge_name(edge), "tree"] if joined else edge_name(edge),
        )
        marks.append(line)
    marks += [
        Label(beside(edge), fixed(value), name=edge_name(edge))
        for edge, value, _, _ in steps[: step + 1]
    ]
    tree = [edge for edge, joined in verdicts.items() if joined]
    about = f"Five variables. Joined so far: {', '.join(map('–'.join, tree)) or 'none'}."
    controls = toolbar(control("step", last=len(steps)), control("count"))
    gain = named(fixed(count * sum(information[edge] for edge in tree), 1), "tree")
    total = rich("So far the edges add #1 to the log-likelihood.", gain) if step else ""
    return column(controls, pentagon(marks, about), sentence("#1 #2", verdict(steps, step), total))


def beside(edge: Edge) -> Point:
    """A place for an edge's number. Beside a diagonal, it would seem to belong to another edge."""
    x, y = midpoint(edge)
    far = hypot(x, y)
    return (x, y) if far < 0.6 else (x + 0.28 * x / far, y + 0.18 * y / far)


def verdict(steps: list[TreeStep], step: int) -> View:
    if not step:
        return rich("No pair is joined yet. The thickest edge will be first.")
    edge, _, accepted, forest = steps[step - 1]
    if not accepted:
        between = listed((forest.active_path(*edge) or ())[1:-1])
        words = "#1 and #2 are already connected through #3, so they are **skipped**."
        return rich(words, *edge, between)
    if step < len(steps):
        return rich("#1 and #2 are not yet connected, so they are **joined**.", *edge)
    missed = [true for true in STUDENT.graph.edges if not forest.adjacent(*true)]
    ending = "It lacks the true #3." if missed else "It has exactly the true graph's edges."
    words = "Joining #1 and #2 makes the tree **whole**. " + ending
    return rich(words, *edge, listed(map("–".join, missed)))
