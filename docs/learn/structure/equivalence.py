"""A class of equivalent graphs, and the PC algorithm that finds it."""

from functools import lru_cache
from itertools import combinations
from typing import Annotated

from pgm_core import DAG, EssentialGraph, PCStep, pc_steps
from site_plugins.kit import (
    Arrow,
    Choice,
    Circle,
    Edges,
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
    panel,
    plural,
    rich,
    row,
    scene,
    sentence,
    settle,
    toolbar,
    widget,
)

from ..common.points import Point
from .student import STUDENT, Edge, Mark, edges, ends, in_words, midpoint, part, pentagon, students

TRUTH = STUDENT.graph
TREE_AT = {
    "Difficulty": (0, 2),
    "Intelligence": (1.5, 2),
    "Grade": (0.75, 1),
    "SAT": (2.25, 1),
    "Letter": (0.75, -0.2),
}


@widget
def equivalence_class(
    turned: Annotated[tuple[Edge, ...], Edges("Reversed arrows", *TRUTH.edges)] = (),
) -> View:
    """One graph, and all that no data could tell from it.

    Select the dot on an arrow to reverse it.
    """
    hide("turned")
    graph = DAG([edge[::-1] if edge in turned else edge for edge in TRUTH.edges], TRUTH.nodes)
    essential, members = graph.essential_graph(), sorted(graph.equivalent_graphs(), key=_arrows)
    colliding = {part((end, v[1])) for v in graph.immoralities() for end in (v[0], v[2])}
    tones: dict[str, Tone] = {
        part(edge): "orange" if part(edge) in colliding else "blue" for edge in essential.arrows
    }
    handles: list[Mark] = [
        Circle(
            midpoint(edge, TREE_AT),
            0.18,
            tone="grey",
            fill=0.16,
            outline="none",
            sets={"turned": tuple(e for e in TRUTH.edges if (e in turned) != (e == edge))},
            description=f"Reverse the arrow between {edge[0]} and {edge[1]}",
            name=f"turn-{part(edge)}",
        )
        for edge in TRUTH.edges
    ]
    yours = [*drawn(_arrows(graph), dict.fromkeys(colliding, "orange")), *handles]
    pictures = row(
        panel("Your graph", tree_scene(yours, _arrows(graph))),
        panel("Its CPDAG", tree_scene(drawn(essential, tones), essential)),
    )
    words = "With #1, the class has **#2**."
    forced = [" → ".join(edge) for edge in essential.arrows if tones[part(edge)] == "blue"]
    if forced:
        words += " Reversing #3 would make a new immorality."
    found = [str(v) for v in graph.immoralities()]
    kinds = "no immorality" if not found else f"the immorality {found[0]}"
    kinds = f"{len(found)} immoralities" if len(found) > 1 else kinds
    said = sentence(words, kinds, plural(len(members), "graph"), " or ".join(forced))
    return column(pictures, panel("Every graph in the class", gallery(members, graph)), said)


def _arrows(graph: DAG) -> EssentialGraph:
    return EssentialGraph(graph.nodes, tuple(sorted(graph.edges)), ())


def drawn(graph: EssentialGraph, tones: dict[str, Tone]) -> list[Mark]:
    nodes = [Circle(at, 0.22, tone="grey", fill=0, text=name[0]) for name, at in TREE_AT.items()]
    return [*edges(graph, tones, TREE_AT, 0.25), *nodes]


def tree_scene(marks: list[Mark], graph: EssentialGraph) -> View:
    return scene(marks, x=(-0.5, 2.75), y=(-0.55, 2.35), height=220, description=in_words(graph))


def gallery(members: list[DAG], chosen: DAG) -> View:
    marks: list[Mark] = []
    for i, member in enumerate(members):
        left = 3.1 * (i - len(members) / 2) + 0.42
        at: dict[str, Point] = {name: (x + left, y) for name, (x, y) in TREE_AT.items()}
        tone: Tone = "green" if member == chosen else "grey"
        marks += [Circle(place, 0.14, tone=tone, fill=1) for place in at.values()]
        marks += [Arrow(*ends(edge, at, 0.2), tone=tone, width=1.4) for edge in member.edges]
    about = "; ".join(in_words(_arrows(member)) for member in members)
    half = 1.55 * max(len(members), 3)
    return scene(marks, x=(-half, half), y=(-0.5, 2.3), height=100, description=about)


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
            fresh, name = done is steps[step - 1], part(done.pair)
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
        return {part((end, step.others[0])): "orange" for end in step.pair}
    return {part(step.pair): "green" if step.kind == "keep" else "blue"}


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
