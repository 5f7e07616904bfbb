"""The student's network: records from it, and pictures of partly directed graphs."""

from collections.abc import Mapping
from functools import lru_cache

from pgm_core import Dataset, EssentialGraph, ancestral_sampling, examples
from site_plugins.kit import Arrow, Circle, Label, Line, Tone, View, scene

from ..common.points import Point, shortened

Edge = tuple[str, str]
Mark = Arrow | Circle | Label | Line

STUDENT = examples.student()
RADIUS = 0.19
# A pentagon, in which no edge between any two nodes passes near a third.
AT = {
    "Grade": (0, 1),
    "Intelligence": (1.1, 0.3),
    "SAT": (0.68, -0.85),
    "Letter": (-0.68, -0.85),
    "Difficulty": (-1.1, 0.3),
}


@lru_cache(maxsize=12)
def students(count: int, seed: int = 0) -> Dataset:
    return ancestral_sampling(STUDENT, count, seed=seed)


def midpoint(edge: Edge, at: Mapping[str, Point] = AT) -> Point:
    (x0, y0), (x1, y1) = at[edge[0]], at[edge[1]]
    return (x0 + x1) / 2, (y0 + y1) / 2


def ends(
    edge: Edge, at: Mapping[str, Point] = AT, clear: float = RADIUS + 0.03
) -> tuple[Point, Point]:
    """Where an edge leaves one circle and meets the other."""
    return shortened(at[edge[0]], at[edge[1]], clear)


def edge_name(edge: Edge) -> str:
    return "--".join(sorted(edge))


def edges(
    graph: EssentialGraph,
    tones: Mapping[str, Tone],
    at: Mapping[str, Point] = AT,
    clear: float = RADIUS + 0.03,
) -> list[Mark]:
    """Arrows and undirected edges. Those whose `edge_name` is in `tones` stand out."""
    marks: list[Mark] = []
    for edge in (*graph.lines, *graph.arrows):
        (start, end), name = ends(edge, at, clear), edge_name(edge)
        tone, width = tones.get(name, "grey"), 3 if name in tones else 2
        if edge in graph.arrows:
            marks.append(Arrow(start, end, tone=tone, width=width, name="->".join(edge)))
        else:
            marks.append(Line([start, end], tone=tone, width=width, name=name))
    return marks


def in_words(graph: EssentialGraph) -> str:
    said = [*map(" to ".join, graph.arrows), *(f"{a} with {b}" for a, b in graph.lines)]
    return ", ".join(said) or "No edges"


def pentagon(marks: list[Mark], description: str, observed: tuple[str, ...] = ()) -> View:
    """The five variables over some marks."""
    nodes: list[Mark] = []
    for name, (x, y) in AT.items():
        fill = 0.4 if name in observed else 0
        place = (1.12 * x, y + 0.32) if y > 0 else (x, y - 0.32)
        nodes += [
            Circle((x, y), RADIUS, tone="grey", fill=fill, text=name[0], name=name),
            Label(place, name, "grey"),
        ]
    return scene(marks, nodes, x=(-1.75, 1.75), y=(-1.3, 1.45), height=330, description=description)
