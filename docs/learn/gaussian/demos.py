"""Demos of one Gaussian: slicing it, and the zeros of its precision."""

from math import nan, sqrt
from typing import Annotated

from pgm_core import Gaussian, UndirectedGraph
from site_plugins.kit import (
    Axis,
    ColourScale,
    Edges,
    Ellipse,
    Heatmap,
    Line,
    Markers,
    Nodes,
    Points,
    Polygon,
    Slider,
    View,
    column,
    diagram,
    fixed,
    listed,
    named,
    plot,
    rich,
    row,
    sentence,
    widget,
)

from ..common.points import Positions
from .bells import bell
from .exam import HINDSIGHT as HINDSIGHT
from .exam import STEP as STEP
from .exam import THREE as THREE
from .walk import SETTLED as SETTLED

RAIL = -3.0  # The handle's height, clear of the axis.


def temperatures(rho: float = 0.8) -> Gaussian:
    return Gaussian({"hill": 8, "harbour": 12}, [[16, 12 * rho], [12 * rho, 9]])


@widget
def slice_the_gaussian(
    reading: Annotated[
        Positions, Points("Your reading", (5, 19), RAIL, fixed=True, along="x", tone="orange")
    ] = ((15, RAIL),),
    rho: Annotated[float, Slider(r"Correlation $\rho$", -0.95, 0.95, step=0.05)] = 0.8,
) -> View:
    """Conditioning takes a slice.

    Drag the ring sideways, to change your reading. The two bells, drawn on their sides, are the
    hill's temperature before and after it.
    """
    seen, joint = round(reading[0][0], 1), temperatures(rho)
    before, after = joint.marginal("hill"), joint.condition({"harbour": seen})
    drawn = joint.marginal("harbour", "hill")
    means = [(b, joint.condition({"harbour": b}).mean[0]) for b in (2, 24)]

    def sideways(belief: Gaussian) -> list[tuple[float, float]]:
        return [(seen + 15 * density, a) for a, density in bell(belief)]

    picture = plot(
        [
            Ellipse(drawn.mean, r, covariance=drawn.covariance, fill=0.12, name=f"contour{r}")
            for r in (1, 2)
        ],
        Line(means, "Means of all slices", "blue", "dotted", name="means"),
        Line(sideways(before), "Before the reading", "grey", "dashed", name="before"),
        Line([(seen, RAIL), (seen, 20)], tone="orange", width=1, name="knife"),
        Polygon(sideways(after), tone="orange", fill=0.4, label="After it", name="spread"),
        Markers([(seen, after.mean[0])], tone="orange", name="centre"),
        x=Axis("At the harbour, $x_b$ (°C)", 2, 24),
        y=Axis("On the hill, $x_a$ (°C)", -4, 20),
        height=270,
        edits="reading",
    )
    said = sentence(
        "Given #1° at the harbour, expect #2° on the hill, with a standard deviation of #3°. "
        "Without a reading you would expect 8°, with a deviation of 4°.",
        fixed(seen, 1),
        named(fixed(after.mean[0], 1), "centre"),
        named(fixed(sqrt(after.variance("hill")), 1), "spread"),
    )
    return column(picture, said)


BEADS = ("1", "2", "3", "4", "5")
CHAIN = (("1", "2"), ("2", "3"), ("3", "4"), ("4", "5"))
PLACES = {"1": (0, 1), "2": (0.6, 0), "3": (1.5, 0.55), "4": (2.4, 0), "5": (3, 1)}
STIFFNESS = 4


def beads(graph: UndirectedGraph) -> Gaussian:
    """Each bead has the energy x²/2, and each spring adds its stiffness times (x − x′)²/2."""
    precision = [
        [
            1 + STIFFNESS * len(graph.neighbours(a))
            if a == b
            else -STIFFNESS * graph.adjacent(a, b)
            for b in BEADS
        ]
        for a in BEADS
    ]
    return Gaussian.from_precision(dict.fromkeys(BEADS, 0), precision)


@widget
def beads_on_springs(
    springs: Annotated[
        tuple[tuple[str, str], ...], Edges("Springs", *CHAIN, ("2", "4"), ("1", "5"))
    ] = CHAIN,
    held: Annotated[tuple[str, ...], Nodes("Observed", "2", "3", "4")] = (),
) -> View:
    """The graph is in the precision, not the covariance.

    Select an edge to add or cut a spring. Select bead 2, 3 or 4 to observe it.
    """
    graph = UndirectedGraph(springs, BEADS)
    free = beads(graph).condition(dict.fromkeys(held, 0))

    def matrix(title: str, entries: tuple[tuple[float, ...], ...], most: float) -> View:
        rows = dict(zip(free.variables, entries, strict=True))
        cells = [
            [rows[a][free.variables.index(b)] if a in rows and b in rows else nan for b in BEADS]
            for a in BEADS
        ]
        return plot(
            Heatmap(cells, written=lambda it: fixed(it, 0 if most > 1 or abs(it) < 1e-9 else 2)),
            x=Axis(title, ticks=BEADS),
            y=Axis(ticks=BEADS),
            colour=ColourScale("", -most, most, centre=0),
            height=170,
            description=f"A matrix with a row and a column for each of {len(rows)} beads.",
        )

    path = graph.active_path("1", "5", held)
    given = rich(" given #1", listed(held)) if held else ""
    if path is None:
        words = "Every path from 1 to 5 is cut or blocked, so they are **independent**#1: their "
        said = sentence(words + "covariance is 0.", given, tone="purple")
    else:
        words = "A spring joins 1 and 5, so their entry in the precision is not 0. Their "
        if len(path) > 2:
            words = "No spring joins 1 and 5, so their entry in the precision is 0. Yet their "
        said = sentence(words + "correlation#1 is #2.", given, fixed(free.correlation("1", "5"), 2))
    return column(
        diagram(graph, PLACES, spacing=76, edge_toggles="springs", toggles="held", observed=held),
        row(
            matrix(r"Precision $\Lambda$", free.precision, 13),
            matrix(r"Covariance $\Sigma$", free.covariance, 0.6),
        ),
        said,
    )
