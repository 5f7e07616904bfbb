"""Demos of the Kalman filter and its smoother on a boat that drifts along a canal."""

from math import sqrt
from typing import Annotated

from pgm_core import Gaussian, KalmanFilter
from site_plugins.kit import (
    Arrow,
    Axis,
    Band,
    Line,
    Markers,
    Points,
    Polygon,
    Scale,
    Stepper,
    Tone,
    View,
    column,
    fixed,
    named,
    plot,
    sentence,
    widget,
)

from ..common.points import Positions
from .bells import bell

READINGS = (3.0, 4.5, 2.0, -1.0, 0.5, 2.5)


def drift(sensor_noise: float = 1) -> KalmanFilter:
    return KalmanFilter(Gaussian(0, 2), 1, 1, 1, sensor_noise)


SETTLED = drift().filter(READINGS)[-1].variance("x1")


@widget
def predict_and_update(
    step: Annotated[int, Stepper("Half-steps", 2 * len(READINGS), seconds=1.1)] = 2,
    noise: Annotated[float, Scale("Sensor's variance $R$", 0.5, 1, 2, 4, 8)] = 2,
) -> View:
    """Predicting widens the belief, and a reading narrows it."""
    boat, time = drift(noise), max(step - 1, 0) // 2
    steps = list(boat.steps(READINGS[: time + 1]))
    now, last = steps[-1], steps[-2].filtered if time else boat.prior
    updated = step > 0 and step % 2 == 0
    before, belief = (now.predicted, now.filtered) if updated else (last, now.predicted)
    belief = belief if step else boat.prior
    reading, (mean,) = READINGS[time], belief.mean
    picture = plot(
        Line(bell(before), "Half a step ago", "grey", "dashed", name="earlier"),
        Line(bell(Gaussian(reading, noise)), "Reading's likelihood", "orange", name="likelihood")
        if updated
        else None,
        Polygon(bell(belief), fill=0.25, label="Belief", name="belief"),
        Arrow((before.mean[0], 0.04), (mean, 0.04), tone="blue", name="gain") if updated else None,
        Markers([(reading, 0.04)], tone="orange", shape="cross", name="reading")
        if updated
        else None,
        x=Axis("The boat's place $x$ (m)", -5, 8),
        y=Axis("Density", 0, 0.7),
    )
    was, variance = (fixed(it.variance("x1")) for it in (before, belief))
    if updated:
        said = sentence(
            "**Update #1.** The gain is #2, so the mean goes that share of the way to the reading, "
            "#3. The variance falls from #4 to #5.",
            *(time + 1, named(fixed(now.gain[0][0]), "gain"), reading, was, variance),
        )
    elif step:
        words = "**Prediction #1.** The boat may have drifted either way. The mean stays at #2, "
        words += "and the variance grows from #3 to #4."
        said = sentence(words, time + 1, fixed(mean, 2), was, variance)
    else:
        said = sentence("At first the belief has mean 0 and variance #1.", variance)
    return column(picture, said)


LOG: Positions = tuple(enumerate((0.4, -0.6, 0.3, -0.2, 0.5, 4.2, 3.4, 4.4, 3.7, 4.1), 1))
SLOW = KalmanFilter(Gaussian(0, 10), 1, 0.5, 1, 2)


@widget
def with_hindsight(
    readings: Annotated[
        Positions, Points("Readings", (1, 10), (-3, 7), along="y", tone="orange")
    ] = LOG,
) -> View:
    """The filter looks back, and the smoother looks both ways.

    Drag a reading up or down. The bands reach one standard deviation each way.
    """
    times = [time for time, _ in readings]
    steps = list(SLOW.steps(value for _, value in readings))
    filtered, smoothed = [it.filtered for it in steps], list(SLOW.smooth_steps(steps))[::-1]

    def track(beliefs: list[Gaussian], label: str, tone: Tone) -> list[Band | Line]:
        spans = [(it.mean[0], sqrt(it.variance("x1"))) for it in beliefs]
        low, mean, high = ([mu + k * sd for mu, sd in spans] for k in (-1, 0, 1))
        points, name = zip(times, mean, strict=True), label.lower()
        return [
            Band(times, low, high, tone=tone, opacity=0.15, name=name),
            Line(points, label, tone, "dashed" if tone == "blue" else "solid", name=name),
        ]

    picture = plot(
        track(filtered, "Filtered", "blue"),
        track(smoothed, "Smoothed", "green"),
        x=Axis("Time $t$", 0.5, 10.5, ticks=range(1, 11)),
        y=Axis("The boat's place (m)", -3.5, 7.5),
        height=240,
        edits="readings",
    )
    said = sentence(
        "At time 5 the filter says #1, with variance #2. The smoother has seen what came next, and "
        "says #3, with variance #4.",
        *(fixed(it, 2) for p in (filtered[4], smoothed[4]) for it in (*p.mean, p.variance("x1"))),
    )
    return column(picture, said)
