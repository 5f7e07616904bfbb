"""Demos on when the partition function exists, and the numbers that the lesson quotes."""

from collections.abc import Sequence
from itertools import accumulate, pairwise, product
from math import exp, pi, sqrt
from typing import Annotated

from pgm_core import Factor, MarkovNetwork, enumerate_weights, multiply
from site_plugins.kit import (
    Axis,
    Choice,
    Line,
    Markers,
    Points,
    Rule,
    Slider,
    Toggle,
    View,
    bars,
    column,
    control,
    fixed,
    hide,
    mosaic,
    named,
    plot,
    row,
    sentence,
    toolbar,
    widget,
)

from ..common.binary_cpts import BITS
from ..common.points import Positions
from .exam import CHAIN as CHAIN
from .exam import CUBED as CUBED
from .exam import RING as RING
from .exam import transfer_totals as transfer_totals
from .magnets import magnets as magnets
from .magnets import transfer_run


def chain_z(n: int, w: float) -> float:
    return transfer_run(n, w)[-1].vector.total


def chance_of(spins: str, w: float) -> float:
    chain = magnets(len(spins), w)
    return chain.probability(dict(zip(chain.variables, spins, strict=True)))


def years_to_list(n: int) -> float:
    """At a billion states a second."""
    return magnets(n, 1).joint_cells / 1e9 / (365.25 * 24 * 3600)


REACH, SPACING = 6, 0.1
XS = [i * SPACING for i in range(round(REACH / SPACING) + 1)]


def bell_z(beta: float) -> float:
    return sqrt(pi / beta)


@widget
def does_z_exist(
    curve: Annotated[
        str,
        Choice("Factor", {"bell": r"Exponential, $\exp(-\beta x^2)$", "square": "Square, $x^2$"}),
    ] = "bell",
    beta: Annotated[float, Slider(r"Parameter $\beta$", -0.5, 2, step=0.1)] = 0.5,
    edge: Annotated[Positions, Points("The limit L", (0, REACH), 0, along="x")] = ((1.5, 0),),
) -> View:
    """Z is the area under the curve, if that area ever stops growing.

    Drag the ring outwards, to take in more of the curve.
    """

    def weight(x: float) -> float:
        return exp(-beta * x * x) if curve == "bell" else x * x

    def outline(xs: Sequence[float]) -> list[tuple[float, float]]:
        return [(x, weight(x)) for x in (*(-x for x in reversed(xs)), *xs)]

    # Each step outwards adds a strip on both sides, by Simpson's rule.
    strips = (weight(a) + 4 * weight((a + b) / 2) + weight(b) for a, b in pairwise(XS))
    areas = list(accumulate((strip * SPACING / 3 for strip in strips), initial=0.0))
    reach = round(edge[0][0] / SPACING)
    so_far = XS[reach], named(areas[reach], "area")
    exists = curve == "bell" and beta > 0
    if exists:
        words = (
            r"Out to $L = #1$ the area is #2. It levels off at the dashed line, "
            r"$Z = \sqrt{\pi / \beta} = #3$."
        )
        verdict = sentence(words, *so_far, fixed(bell_z(beta)), tone="green")
    else:
        if curve == "square":
            hide("beta")
        flat = curve == "bell" and beta == 0
        why = "stays at 1 for ever" if flat else "climbs on both sides"
        words = (
            "Out to $L = #1$ the area is #2. The curve #3, so the area has no limit. Z "
            "**diverges**: there is no distribution."
        )
        verdict = sentence(words, *so_far, why, tone="red")
    shape = plot(
        Line(outline(XS[: reach + 1]), style="area", name="area"),
        Line(outline(XS), name="curve"),
        x=Axis("x", -REACH, REACH),
        y=Axis("Weight of x", 0, 2),
        edits="edge",
    )
    growth = plot(
        Rule(y=bell_z(beta), tone="green", name="limit") if exists else None,
        Line(list(zip(XS, areas, strict=True)), name="growth"),
        Markers([(XS[reach], areas[reach])], size=11, name="area"),
        x=Axis("L", 0, REACH),
        y=Axis("Area between −L and L", 0, 8),
    )
    return column(row(shape, growth), verdict)


NAMES = ("x1", "x2", "x3")
ONE_HOT = Factor(dict.fromkeys(NAMES, BITS), [xs.count("1") == 1 for xs in product(BITS, repeat=3)])


def tilted(b: Sequence[float], one_hot: bool = False) -> MarkovNetwork:
    """The factors exp(bᵢxᵢ) on bits, with one more that vetoes states if `one_hot`."""
    tilts = [Factor.from_logs({x: BITS}, [0, slope]) for x, slope in zip(NAMES, b, strict=True)]
    return MarkovNetwork([*tilts, ONE_HOT] if one_hot else tilts)


@widget
def domain_matters(
    domain: Annotated[
        str,
        Choice(
            "Values allowed", {"reals": "Any real numbers", "bits": "0 or 1", "one-hot": "One-hot"}
        ),
    ] = "one-hot",
    b1: Annotated[float, Slider("Slope $b_1$", -2, 2, step=0.5)] = 0.5,
    b2: Annotated[float, Slider("Slope $b_2$", -2, 2, step=0.5)] = 0,
    b3: Annotated[float, Slider("Slope $b_3$", -2, 2, step=0.5)] = -0.5,
    normalized: Annotated[bool, Toggle("Divide by Z")] = False,
) -> View:
    """The same three factors make two different models, or none.

    Each tile is a state, and its area is its weight. Point at a bar to see the tiles that make it.
    """
    b = (b1, b2, b3)
    sliders = toolbar(control("b1"), control("b2"), control("b3"))
    if domain == "reals":
        hide("normalized")
        return column(sliders, on_the_real_line(b))
    model = tilted(b, one_hot=domain == "one-hot")
    weights, beliefs = enumerate_weights(model), model.marginals()
    states = mosaic(
        multiply(tilted(b).factors),
        struck=[i for i, weight in enumerate(weights) if weight == 0],
        stretched=normalized,
    )
    if domain == "bits":
        words = (
            "All eight states count, and Z = #1. The variables are **independent**: each slider "
            "moves only its own bar, along a sigmoid."
        )
    else:
        words = (
            "Only three states count, and Z = #1. The variables **compete**: the bars are a "
            "softmax, and always add up to 1."
        )
    chances = bars(
        {x: beliefs[x]["1"] for x in NAMES},
        "Probability of being 1",
        names={x: f"{x}=1" for x in NAMES},
    )
    return column(sliders, row(states, chances), sentence(words, fixed(weights.total)))


def on_the_real_line(b: Sequence[float]) -> View:
    first, second, third = ([(i / 8, exp(slope * i / 8)) for i in range(-32, 33)] for slope in b)
    curves = plot(
        Line(first, r"$\exp(b_1 x)$", name="first"),
        Line(second, r"$\exp(b_2 x)$", "orange", "dashed", name="second"),
        Line(third, r"$\exp(b_3 x)$", "grey", "dotted", name="third"),
        x=Axis("x", -4, 4),
        y=Axis("Weight of x", 0, 5),
    )
    words = (
        "Each curve is flat or rises for ever on one side, so its area is infinite. Z **diverges** "
        "wherever you put the sliders."
    )
    return column(curves, sentence(words, tone="red"))
