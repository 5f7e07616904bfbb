"""The robot finds itself: exactly, and with particles."""

from functools import lru_cache
from math import cos, sin, sqrt
from typing import Annotated

from pgm_core import Draws, ParticleStep, particle_filter
from site_plugins.kit import (
    Circle,
    Hidden,
    Line,
    Markers,
    Rectangle,
    Scale,
    Slider,
    Stepper,
    Toggle,
    View,
    column,
    fixed,
    hide,
    percent,
    scene,
    sentence,
    widget,
)
from site_plugins.kit.views.plots.shapes import ShapeOptions

from ..common.lazy_steps import LazySteps
from .maze import (
    CELLS,
    HEIGHT,
    MOVES,
    PLACES,
    SIDES,
    WIDTH,
    Cell,
    belief_map,
    exits,
    robot,
    sensor_readings,
    walk,
    walls,
)

COMPASS = {"N": "north", "E": "east", "S": "south", "W": "west"}
ACROSS, DOWN = (-0.1, WIDTH + 0.1), (HEIGHT + 0.1, -0.1)
ERROR = 0.1


@lru_cache(maxsize=128)
def belief_after(readings: tuple[str | None, ...], error: float) -> dict[str, float]:
    return robot(error).filter(readings)[-1]


def middle(cell: Cell) -> tuple[float, float]:
    return cell[0] + 0.5, cell[1] + 0.5


def robot_marks(cell: Cell) -> list[Rectangle | Circle]:
    """The robot: a head with two eyes, its ears and an aerial."""
    x, y = middle(cell)
    solid: ShapeOptions = {"tone": "orange", "fill": 1, "outline": "none", "name": "robot"}
    return [
        Circle((x, y - 0.3), 0.06, **solid),
        Rectangle((x - 0.02, y - 0.3), (0.04, 0.2), **solid),
        Rectangle((x - 0.34, y - 0.02), (0.68, 0.16), rounded=0.04, **solid),
        Rectangle((x - 0.27, y - 0.17), (0.54, 0.46), rounded=0.12, **solid | {"text": "••"}),
    ]


def sensor_marks(cell: Cell, reading: str) -> list[Line]:
    """A bar on each side where the sensor reports a wall. A wrong report is red and dotted."""
    (x, y), marks = middle(cell), []
    for (dx, dy), said, truth in zip(SIDES.values(), reading, walls(cell), strict=True):
        ends = [(x + 0.45 * dx + k * dy, y + 0.45 * dy + k * dx) for k in (-0.36, 0.36)]
        if said != truth:
            marks.append(Line(ends, tone="red", style="dotted", width=5, name="reading"))
        elif said == "1":
            marks.append(Line(ends, tone="orange", width=5, name="reading"))
    return marks


@widget
def lost_robot(
    step: Annotated[int, Stepper("Move, then sense", 2 * MOVES, seconds=0.55)] = 6,
    error: Annotated[float, Slider("Chance that a sensor is wrong", 0, 0.5, step=0.05)] = ERROR,
    route: Annotated[str, Hidden("Route", limit=MOVES)] = "",
) -> View:
    """A robot finds itself in a maze.

    Press Play, or select a dotted cell to drive there. The bluer a cell, the more the robot
    believes that it is there. Orange bars are walls that it feels, and red dots are mistakes.
    """
    hide("route")
    (path, moves), t, has_sensed = walk(route), (step + 1) // 2, step % 2 == 0
    readings, here = sensor_readings(path, error), path[t]
    belief = belief_after((*readings[:t], readings[t] if has_sensed else None), error)
    ranked = sorted(belief, key=lambda name: -belief[name])
    drive = [
        Rectangle(
            (x + 0.04, y + 0.04),
            (0.92, 0.92),
            rounded=0.1,
            tone="grey",
            fill=0,
            outline="dotted",
            sets={"route": moves[:t] + side, "step": 2 * t + 2},
            description=f"Drive {COMPASS[side]}",
        )
        for side, (x, y) in exits(here).items()
        if t < MOVES
    ]
    x, y = PLACES[ranked[0]]
    picture = scene(
        belief_map(belief),
        Line(map(middle, path[: t + 1]), tone="orange", width=2, opacity=0.6) if t else None,
        drive,
        sensor_marks(here, readings[t]) if has_sensed else None,
        robot_marks(here),
        x=ACROSS,
        y=DOWN,
        height=360,
        description=f"A maze. The robot is in row {here[1] + 1}, column {here[0] + 1}. Its belief "
        f"is strongest in row {y + 1}, column {x + 1}.",
    )
    rivals = sum(p >= belief[ranked[0]] / 4 for p in belief.values())
    if not has_sensed:
        words = "**Predict.** It may have gone any way, so the blue spreads. "
    elif rivals > 1:
        words = "**Update.** After the reading, it is torn between #2 cells. "
    elif ranked[0] == CELLS[here]:
        words = "**Update.** One cell stands out: the robot has **found itself**. "
    else:
        words = "**Update.** One cell stands out, but it is **the wrong one**. "
    words += "The true cell has #1 of its belief."
    return column(picture, sentence(words, percent(belief[CELLS[here]]), rivals))


PARTICLE_MOVES = 12
TOUR = walk("")[0][: PARTICLE_MOVES + 1]
READINGS = tuple(sensor_readings(TOUR, ERROR))


@lru_cache(maxsize=8)
def particle_run(count: int, resample: bool) -> LazySteps[ParticleStep]:
    # One step more than is shown, whose parents are the last step's survivors.
    readings = [*READINGS, None]
    return LazySteps(lambda: particle_filter(robot(ERROR), readings, count, resample=resample))


@lru_cache(maxsize=4)
def offsets(count: int) -> list[tuple[float, float]]:
    """Each particle's own place within a cell, so that copies do not hide one another."""
    draws = Draws(0, "offsets")
    polar = [(0.38 * sqrt(draws.uniform()), 2.4 * i) for i in range(count)]
    return [(r * cos(angle), r * sin(angle)) for r, angle in polar]


@widget
def particle_cloud(
    step: Annotated[int, Stepper("Step", 3 * PARTICLE_MOVES + 2, seconds=0.6)] = 7,
    count: Annotated[int, Scale("Particles", 10, 50, 200)] = 200,
    resample: Annotated[bool, Toggle("Resample")] = True,
) -> View:
    """A cloud of guesses follows the robot.

    Each dot is a particle, and its size shows its weight. The faint blue is the exact belief,
    and the robot is in the orange frame.
    """
    t, stage = divmod(step, 3)
    steps = particle_run(count, resample).upto(t + 1)
    now, even = steps[t], (1 / count,) * count
    states, weights = now.particles, now.weights
    if stage == 0:
        weights = even if resample or not t else steps[t - 1].weights
    elif stage == 2 and resample:
        states, weights = tuple(now.particles[i] for i in steps[t + 1].parents), even
    exact = belief_after((*READINGS[:t], READINGS[t] if stage else None), ERROR)
    centres, here = [middle(PLACES[state]) for state in states], CELLS[TOUR[t]]
    dots = [(x + a, y + b) for (x, y), (a, b) in zip(centres, offsets(count), strict=True)]
    picture = scene(
        belief_map(exact, 0.4),
        Rectangle(TOUR[t], (1, 1), rounded=0.12, tone="orange", fill=0, name="frame"),
        robot_marks(TOUR[t]),
        sensor_marks(TOUR[t], READINGS[t]) if stage == 1 else None,
        Markers(
            dots,
            tone="green",
            size=[round(min(2.5 + 3 * sqrt(w * count), 28), 1) for w in weights],
            opacity=0.75,
            name="particles",
        ),
        x=ACROSS,
        y=DOWN,
        height=360,
        description=f"The maze, with {count} particles in {len(set(states))} different cells.",
    )
    words = (
        "**Move.** Each particle takes a random step. " if t else "The particles start anywhere. ",
        "**Weigh.** Those that fit the reading grow. The effective sample size is #3. ",
        "**Resample.** Heavy particles are copied, and light ones die. "
        if resample
        else "**No resampling.** Each particle keeps its weight, however small. ",
    )[stage] + "The true cell has #1 of the weight; the exact answer is #2."
    share = sum(w for state, w in zip(states, weights, strict=True) if state == here)
    said = sentence(words, percent(share), percent(exact[here]), fixed(now.effective_size, 1))
    return column(picture, said)
