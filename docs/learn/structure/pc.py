"""The PC algorithm, test by test."""

from functools import lru_cache
from itertools import combinations
from typing import Annotated

from pgm_core import EssentialGraph, PCStep, pc_steps
from site_plugins.kit import (
    Choice,
    Label,
    Line,
    Seed,
    Stepper,
    Tone,
    View,
    button,
    column,
    control,
    fixed,
    hide,
    listed,
    rich,
    sentence,
    settle,
    toolbar,
    widget,
)

from .student import (
    STUDENT,
    Mark,
    edge_name,
    edges,
    ends,
    in_words,
    midpoint,
    pentagon,
    students,
)

TRUTH = STUDENT.graph
COMPLETE = EssentialGraph(TRUTH.nodes, (), tuple(combinations(sorted(TRUTH.nodes), 2)))
SOURCES = {"oracle": "Oracle", "100": "100 records", "1000": "1,000"}


@lru_cache(maxsize=8)
def pc_run(source: str, seed: int) -> list[PCStep]:
    return list(pc_steps(TRUTH if source == "oracle" else students(int(source), seed)))


@widget
def pc_algorithm(
    step: Annotated[int, Stepper("Step", 90, seconds=1.4)] = 22,
    source: Annotated[str, Choice("Answers come from", SOURCES)] = "oracle",
    seed: Annotated[int, Seed("Other students")] = 0,
) -> View:
    """Cut edges test by test, then orient what is left.

    A cut edge keeps the set that separated its ends. Shaded nodes are given in the present test.
    """
    steps = pc_run(source, seed)
    step = min(step, len(steps))
    settle(step=step)
    if source == "oracle":
        hide("seed")
    marks: list[Mark] = []
    for done in steps[:step]:
        if done.kind == "cut":
            fresh, name = done is steps[step - 1], edge_name(done.pair)
            separator = "{" + ", ".join(node[0] for node in done.others) + "}"
            line, middle = ends(done.pair), midpoint(done.pair)
            width, opacity = (3, 1) if fresh else (1.5, 0.35)
            marks += [
                Line(line, "", "purple", "dotted", width=width, opacity=opacity, name=name),
                Label(middle, separator if done.others else "∅", "purple", name=name),
            ]
    now = steps[step - 1] if step else None
    graph, tones = (now.graph, highlights(now)) if now else (COMPLETE, {})
    given = now.others if now and now.p_value is not None else ()
    changes = [i + 1 for i, later in enumerate(steps) if i >= step and later.kind != "keep"]
    skip = button("Next change", key="skip", step=min(changes, default=len(steps)))
    return column(
        toolbar(control("step", last=len(steps)), skip),
        pentagon([*marks, *edges(graph, tones)], in_words(graph), given),
        narration(steps, step, source == "oracle"),
    )


def highlights(step: PCStep) -> dict[str, Tone]:
    if step.kind == "immorality":
        return {edge_name((end, step.others[0])): "orange" for end in step.pair}
    return {edge_name(step.pair): "green" if step.kind == "keep" else "blue"}


WORDS = {
    "keep": "#1 and #2 are dependent#3, so their edge **stays** for now.",
    "cut": "#1 and #2 are independent#3, so their edge is **cut**.",
    "immorality": "#1 and #2 were separated without #4, so #4 is a **collider** between them.",
    "rule 1": "**Rule 1** gives #1 → #2. The reverse would make a new immorality with #4.",
    "rule 2": "**Rule 2** gives #1 → #2. The reverse would close a cycle through #4.",
    "rule 3": "**Rule 3** gives #1 → #2. The reverse would force an immorality of #4.",
}


def narration(steps: list[PCStep], step: int, oracle: bool) -> View:
    if not step:
        return sentence("Before any test, every pair is joined.")
    kind, pair, others, p_value, graph = steps[step - 1]
    words, given = WORDS[kind], " given " + " and ".join(others) if others else ""
    if p_value is not None and not oracle:
        words = words.replace(" are ", " look ")
        given += " (p < 0.001)" if p_value < 0.001 else f" (p = {fixed(p_value)})"
    said = rich(words, *pair, given, listed(others))
    erred = p_value is not None and (kind == "cut") != TRUTH.separated(*pair, others)
    if erred:
        said = rich("#1 This test is **wrong**.", said)
    if step < len(steps):
        return sentence(said, tone="red") if erred else sentence(said)
    if graph == TRUTH.essential_graph():
        return sentence("#1 That ends it, with **the true CPDAG**.", said, tone="green")
    words = "#1 That ends it, but wrong tests have led to **another graph**."
    return sentence(words, said, tone="orange")
