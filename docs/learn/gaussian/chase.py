"""The Kalman filter chases a path that the reader draws."""

from collections.abc import Sequence
from functools import lru_cache
from math import cos, dist, sin, sqrt
from typing import Annotated

from pgm_core import Gaussian, KalmanFilter
from site_plugins.kit import (
    Arrow,
    Choice,
    Circle,
    Label,
    Line,
    Markers,
    Points,
    Rectangle,
    View,
    column,
    fixed,
    scene,
    sentence,
    widget,
)

from ..common.points import Point, Positions

Belief = tuple[Gaussian, Gaussian]

# The pen leaves a point at each fortieth of the width, so the speed is one unit a step.
WIDTH, HEIGHT, MOST = 40, 26, 120
TUNNEL = (21, 27)
ERRORS = Gaussian([0, 0], 0.8).sample(MOST, seed=3)
PRIOR = Gaussian({"place": 20, "speed": 0}, [[400, 0], [0, 1]])
# East and north are independent, so each gets this filter. A kick changes speed, and place by half.
FILTERS = {
    name: KalmanFilter(PRIOR, [[1, 1], [0, 1]], [[q / 4, q / 2], [q / 2, q]], [[1, 0]], 0.8)
    for name, q in {"small": 0.0005, "medium": 0.03, "large": 2}.items()
}
RADIUS = 2.448  # In standard deviations: such a circle holds 95% of a round Gaussian.


def path_with_bends(start: Point, heading: float, bends: Sequence[tuple[int, float]]) -> Positions:
    """A path of unit steps. Each bend is a number of steps, and the turn at each of them."""
    path = [start]
    for turn in (turn for steps, turn in bends for _ in range(steps)):
        heading += turn
        path.append((round(path[-1][0] + cos(heading), 2), round(path[-1][1] + sin(heading), 2)))
    return tuple(path)


ROUTE = path_with_bends(
    (2, 3), 1.35, [(12, 0), (12, -0.15), (6, 0), (9, 0.11), (3, 0), (14, -0.2), (8, 0)]
)


@lru_cache(maxsize=1024)
def filter_step(kicks: str, belief: Belief, reading: Point | None) -> Belief:
    """One step. As the pen moves, all but the newest steps are remembered."""
    model = FILTERS[kicks]
    east, north = (
        model.update(model.predict(own), value).filtered
        for own, value in zip(belief, reading or (None, None), strict=True)
    )
    return east, north


def filter_run(path: Positions, kicks: str) -> tuple[list[Point | None], list[Belief]]:
    readings = [
        None if TUNNEL[0] < x < TUNNEL[1] else (x + dx, y + dy)
        for (x, y), (dx, dy) in zip(path, ERRORS, strict=False)
    ]
    beliefs = [(PRIOR, PRIOR)]
    for reading in readings:
        beliefs.append(filter_step(kicks, beliefs[-1], reading))
    return readings, beliefs[1:]


def circled_steps(readings: list[Point | None]) -> list[int]:
    """The steps that keep their circles: the end of the latest blind spell, and a few recent ones.

    A circle for every step would hide the path, and slow the pen.
    """
    blind = [t for t, reading in enumerate(readings) if reading is None]
    spell = [t for t in blind if t > blind[-1] - 6]
    return sorted({*range(3, len(readings), 4)[-3:], *spell} - {len(readings) - 1})


@widget
def chase_the_pen(
    path: Annotated[
        Positions, Points("Your path", (0, WIDTH), (0, HEIGHT), most=MOST, path=True, tone="grey")
    ] = ROUTE,
    kicks: Annotated[
        str, Choice("Process noise $Q$", {"small": "Small", "medium": "Medium", "large": "Large"})
    ] = "medium",
) -> View:
    """The filter sees only the noisy readings.

    Draw a path of your own, or carry on from its end. Try to lose the filter in the tunnel.
    With a finger, set off sideways.
    """
    readings, beliefs = filter_run(path, kicks)
    means = [(east.mean[0], north.mean[0]) for east, north in beliefs]
    radii = [RADIUS * sqrt(east.covariance[0][0]) for east, _ in beliefs]
    shown = circled_steps(readings)
    marks: list[Circle | Arrow | Markers] = [
        Circle(means[t], radii[t], fill=0.06, outline="none") for t in shown
    ]
    if path:
        (x, y), (east, north) = means[-1], beliefs[-1]
        marks += [
            Circle((x, y), radii[-1], fill=0.2, label="95% sure", name="doubt"),
            Arrow((x, y), (x + 4 * east.mean[1], y + 4 * north.mean[1]), tone="blue", name="speed"),
            Markers([(x, y)], name="estimate"),
        ]
    picture = scene(
        Rectangle((TUNNEL[0], 0), (TUNNEL[1] - TUNNEL[0], HEIGHT), tone="grey", outline="none"),
        Label((sum(TUNNEL) / 2, HEIGHT), "Tunnel", "grey", side="below"),
        Markers(filter(None, readings), "Readings", "orange", size=6, shape="ring"),
        marks,
        Line(means, "The filter", width=2.5, name="track"),
        x=(0, WIDTH),
        y=(0, HEIGHT),
        description=f"A path of {len(path)} steps, noisy readings of it, and the filter's track.",
        edits="path",
    )
    return column(picture, tracking_verdict(path, readings, means, radii))


def tracking_verdict(
    path: Positions, readings: list[Point | None], means: list[Point], radii: list[float]
) -> View:
    if not path:
        return sentence("Draw a path for the filter to chase.")
    if readings[-1] is None:
        return sentence(
            "**No signal.** The filter can only predict, so it carries straight on. It is #1\xa0m "
            "from you, and its circle has grown to a radius of #2\xa0m.",
            fixed(dist(path[-1], means[-1]), 1),
            fixed(radii[-1], 1),
        )
    errors = [
        (dist(true, reading), dist(true, mean))
        for true, reading, mean in zip(path, readings, means, strict=True)
        if reading
    ]
    sensor, ours = (fixed(sum(own) / len(errors), 2) for own in zip(*errors, strict=True))
    return sentence(
        "In the open, the readings are out by #1\xa0m on average, and the filter by **#2\xa0m**.",
        sensor,
        ours,
    )
