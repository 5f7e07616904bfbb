"""The examples on the page about plots and scenes."""

import math
import random
from typing import Annotated

from site_plugins.kit import (
    Arrow,
    Axis,
    Band,
    Circle,
    ColourScale,
    Contours,
    Ellipse,
    Heatmap,
    Histogram,
    Label,
    Line,
    Markers,
    Number,
    Points,
    Polygon,
    Rectangle,
    Rule,
    Slider,
    Toggle,
    View,
    column,
    fixed,
    hide,
    plot,
    rich,
    row,
    scene,
    sentence,
    widget,
)


@widget
def decay(rate: Annotated[float, Slider("Rate", 0.3, 2, step=0.1)] = 0.7) -> View:
    """Line, Band, Rule and Label"""
    times = [tenths / 10 for tenths in range(51)]
    slow, left, fast = ([math.exp(-k * rate * t) for t in times] for k in (0.8, 1, 1.2))
    half = math.log(2) / rate
    return plot(
        Band(times, fast, slow, "If the rate is out by a fifth", name="doubt"),
        Line(zip(times, left, strict=True), r"$e^{-\lambda t}$", name="curve"),
        Rule(x=half, tone="orange", name="half"),
        Label((half + 1, 0.7), rich("Half-life: #1", half), "orange", to=(half, 0.5), name="half"),
        x="Time $t$",
        y=Axis("Share that is left", 0, 1),
    )


@widget
def sample_means(n: Annotated[int, Slider("Values in each mean", 1, 30)] = 12) -> View:
    """Histogram"""
    draws = random.Random(1)
    means = [sum(draws.expovariate(1) for _ in range(n)) / n for _ in range(1000)]
    xs = [i / 50 for i in range(151)]
    normal = [(x, math.sqrt(n / math.tau) * math.exp(-n * (x - 1) ** 2 / 2)) for x in xs]
    return plot(
        Histogram(means, "1,000 means", bins=xs[::5], density=True, name="means"),
        Line(normal, "The normal limit", "orange", name="limit"),
        x=Axis(r"$\bar x$", 0, 3),
        y=Axis("Density", 0, 2.5),
    )


@widget
def weighted_samples(shift: Annotated[float, Slider("Target's mean", -1, 1, 0.1)] = 0.8) -> View:
    """Markers and Arrow"""
    draws = random.Random(2)
    points = [(draws.gauss(0, 1), draws.gauss(0, 1)) for _ in range(120)]
    weights = [math.exp(shift * x - shift**2 / 2) for x, _ in points]
    return plot(
        Markers(points, size=[9 * math.sqrt(w) for w in weights], values=weights, name="samples"),
        Arrow((0, 0), (shift, 0), "From proposal to target", "orange", width=2.5, name="shift"),
        x=Axis("$x_1$", -3, 3),
        y=Axis("$x_2$", -3, 3),
        colour=ColourScale("Weight", 0.1, 10, log=True),
    )


@widget
def transitions(steps: Annotated[int, Slider("Days ahead", 1, 6)] = 2) -> View:
    """Heatmap, with named ticks and a shared scale"""
    day = later = [[0.7, 0.2, 0.1], [0.3, 0.4, 0.3], [0.1, 0.3, 0.6]]
    for _ in range(steps - 1):
        later = [[sum(r[k] * day[k][j] for k in range(3)) for j in range(3)] for r in later]
    weather = ["Sun", "Cloud", "Rain"]
    chance = ColourScale("Chance", 0).covering(day, later)
    return row(
        plot(
            Heatmap(table, written=lambda p: fixed(p, 2), name=when),
            x=Axis(when, ticks=weather),
            y=Axis("Today", ticks=weather),
            colour=chance,
        )
        for when, table in (("Tomorrow", day), ("Later", later))
    )


@widget
def waves(k: Annotated[float, Slider("$k$", 0.5, 2, step=0.1)] = 1.0) -> View:
    """A function, as Contours and as a diverging Heatmap"""

    def height(x: float, y: float) -> float:
        return math.sin(k * x) * math.cos(y)

    x = Axis("$x$", -math.pi, math.pi, ticks={-math.pi: r"$-\pi$", 0: "$0$", math.pi: r"$\pi$"})
    y = Axis("$y$", -2, 2)
    return row(
        plot(Contours(height, levels=[-0.8, -0.4, 0.4, 0.8], numbered=True), x=x, y=y),
        plot(Heatmap(height), x=x, y=y, colour=ColourScale(r"$\sin kx \cos y$", -1, 1, centre=0)),
    )


@widget
def gaussian_contours(
    rho: Annotated[float, Slider(r"Correlation $\rho$", -0.9, 0.9, step=0.05)] = 0.6,
    filled: Annotated[bool, Toggle("Filled")] = True,
) -> View:
    """A Gaussian's contours"""
    covariance, det = [[1, rho], [rho, 1]], 1 - rho**2

    def density(x: float, y: float) -> float:
        distance = (x * x - 2 * rho * x * y + y * y) / det
        return math.exp(-distance / 2) / (math.tau * math.sqrt(det))

    radius, label = math.sqrt(-2 * math.log(0.05)), "95% of the mass"
    picture = plot(
        Contours(density, filled=filled, numbered=not filled, name="density"),
        Ellipse(
            (0, 0), radius, covariance=covariance, label=label, tone="orange", fill=0, name="mass"
        ),
        x=Axis("$x_1$", -3, 3),
        y=Axis("$x_2$", -3, 3),
        colour=ColourScale("$p(x_1, x_2)$", 0),
        equal=True,
    )
    return column(picture, sentence("Given $x_1$, the variance of $x_2$ is #1.", det))


@widget
def regression(
    data: Annotated[
        tuple[tuple[float, float], ...], Points("Data", (-3, 3), (-3, 3), tone="orange")
    ] = ((-2.2, -1.1), (-1.5, -1.3), (-0.9, 0.1), (0.2, -0.1)),
    noise: Annotated[float, Slider(r"Noise $\sigma$", 0.1, 1.5, step=0.05)] = 0.5,
) -> View:
    """Bayesian linear regression

    Tap to add a point, drag one to move it, and double tap one to remove it.
    """
    # y = a + bx + noise, where a and b have standard normal priors.
    terms = [(1, x, x * x, y, x * y) for x, y in data]
    n, sx, sxx, sy, sxy = (sum(term[i] for term in terms) / noise**2 for i in range(5))
    det = (1 + n) * (1 + sxx) - sx * sx
    var_a, cov, var_b = (1 + sxx) / det, -sx / det, (1 + n) / det
    a, b = var_a * sy + cov * sxy, cov * sy + var_b * sxy
    xs = [i / 10 for i in range(-30, 31)]

    def edge(deviations: float, extra: float = 0) -> list[float]:
        variances = {x: var_a + 2 * cov * x + var_b * x * x + extra for x in xs}
        return [a + b * x + deviations * math.sqrt(variances[x]) for x in xs]

    marks = (
        Band(xs, edge(-2, noise**2), edge(2, noise**2), "A new point", opacity=0.12, name="new"),
        Band(xs, edge(-2), edge(2), "The line", opacity=0.28, name="line"),
        Line([(x, a + b * x) for x in (-3, 3)], "Posterior mean", name="mean"),
    )
    said = sentence(r"The bands reach $\pm 2$ s.d. The slope is $#1 \pm #2$.", b, 2 * var_b**0.5)
    return column(plot(marks, x="$x$", y="$y$", height=260, edits="data"), said)


@widget
def maze(at: Annotated[int, Number("Cell", 0, 23, 1)] = 8) -> View:
    """A scene with buttons"""
    hide("at")
    walls, (y, x) = {1, 7, 9, 10, 16, 19}, divmod(at, 6)
    shapes = []
    for cell in range(24):
        down, across = divmod(cell, 6)
        if cell in walls:
            shapes.append(Rectangle((across, down), (1, 1), tone="grey", fill=1, outline="none"))
        elif abs(across - x) + abs(down - y) == 1:
            move = f"Go to row {down + 1}, column {across + 1}"
            corner = across + 0.08, down + 0.08
            shapes.append(
                Rectangle(corner, (0.84, 0.84), rounded=0.1, sets={"at": cell}, description=move)
            )
    place = f"The robot is in row {y + 1}, column {x + 1}."
    picture = scene(
        Rectangle((0, 0), (6, 4), tone="grey", fill=0.05),
        shapes,
        Polygon([(5.3, 3.85), (5.3, 3.15), (5.8, 3.35), (5.3, 3.55)], tone="green", fill=1),
        Circle((x + 0.5, y + 0.5), 0.32, tone="orange", fill=1, text="R", name="robot"),
        x=(0, 6),
        y=(4, 0),
        height=260,
        description=f"A maze of 4 rows and 6 columns, with a flag in the last corner. {place}",
    )
    return column(picture, sentence("#1", place))
