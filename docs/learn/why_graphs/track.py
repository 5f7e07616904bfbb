"""The runners on their track."""

from collections.abc import Mapping
from math import atan2, cos, pi, sin

from site_plugins.kit import Label, Line, Polygon, Rectangle, Tone, View, percent, scene

from ..common.points import Point

HIP, NECK = (0, 0.62), (0.14, 1.02)
# Each part of a runner: its two ends, and its radius.
BODY = [
    ((0.22, 1.27), (0.23, 1.29), 0.14),
    (HIP, NECK, 0.1),
    (NECK, (0.36, 0.82), 0.055),
    ((0.36, 0.82), (0.58, 0.98), 0.05),
    (NECK, (-0.18, 1.0), 0.055),
    ((-0.18, 1.0), (-0.32, 0.78), 0.05),
    (HIP, (0.32, 0.44), 0.07),
    ((0.32, 0.44), (0.22, 0.08), 0.06),
    (HIP, (-0.16, 0.32), 0.07),
    ((-0.16, 0.32), (-0.52, 0.3), 0.06),
]
LANE = 1.7
PLACES = {"late": 3.2, "on time": 6.5}


def rounded_limb(start: Point, end: Point, radius: float) -> list[Point]:
    """A closed outline that returns to the hip, so that all the limbs make one polygon."""
    heading = atan2(end[1] - start[1], end[0] - start[0])
    half = [i / round(50 * radius) for i in range(round(50 * radius) + 1)]
    turns = [(end, it - 0.5) for it in half] + [(start, it + 0.5) for it in half]
    outline = [
        (x + radius * cos(heading + pi * turn), y + radius * sin(heading + pi * turn))
        for (x, y), turn in turns
    ]
    return [*outline, outline[0], HIP]


RUNNER = [point for limb in BODY for point in rounded_limb(*limb)]


def track(beliefs: Mapping[str, Mapping[str, float]]) -> View:
    """Each runner when their lap should end, short of the line or over it. Likelier is darker."""
    marks: list[Polygon | Label | Line] = []
    for lane, (name, belief) in enumerate(reversed(list(beliefs.items()))):
        ground = lane * LANE
        marks += [
            Rectangle((0, ground), (8.8, LANE - 0.1), tone="grey", fill=0.08, outline="none"),
            Label((0.1, ground + 0.8), name, side="right"),
        ]
        for state, across in PLACES.items():
            if not (chance := belief[state]):
                continue
            tone: Tone = "blue" if (name, state) == ("Carol", "late") else "grey"
            part = f"{name}={state}"
            figure = [(across + x, ground + 0.05 + y) for x, y in RUNNER]
            marks += [
                Polygon(figure, tone=tone, fill=0.1 + 0.9 * chance, outline="none", name=part),
                Label((across + 0.55, ground + 0.6), percent(chance, 0), side="right", name=part),
            ]
    top = len(beliefs) * LANE
    late = ", ".join(f"{name} {percent(it['late'], 0)}" for name, it in beliefs.items())
    return scene(
        Line([(5.6, 0), (5.6, top - 0.1)], tone="grey", style="dashed"),
        marks,
        [Label((across + 0.4, top + 0.3), state) for state, across in PLACES.items()],
        x=(0, 8.8),
        y=(0, top + 0.7),
        height=220,
        description=f"Three runners at the finishing line. The chance of being late: {late}.",
    )
