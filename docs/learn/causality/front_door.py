"""The front-door formula finds an effect whose confounder is hidden. The numbers are invented."""

from typing import Annotated

from pgm_core import BayesianNetwork, Factor, front_door_adjustment
from site_plugins.kit import (
    Axis,
    Line,
    Markers,
    Slider,
    Toggle,
    View,
    column,
    diagram,
    fixed,
    plot,
    row,
    sentence,
    widget,
)

from ..common.binary_cpts import binary_cpt

PLACES = {"Gene": (1.25, 0), "Smoke": (0, 1.3), "Tar": (1.25, 1.3), "Cancer": (2.5, 1.3)}


def smoking(pull: float = 0.6, leak: bool = False) -> BayesianNetwork:
    return BayesianNetwork(
        [
            binary_cpt("Gene", yes=[0.5]),
            binary_cpt("Gene", "Smoke", yes=[(1 - pull) / 2, (1 + pull) / 2]),
            binary_cpt("Gene", "Smoke", "Tar", yes=[0.05, 0.6, 0.4, 0.95])
            if leak
            else binary_cpt("Smoke", "Tar", yes=[0.1, 0.7]),
            binary_cpt("Gene", "Tar", "Cancer", yes=[0.1, 0.4, 0.6, 0.9]),
        ]
    )


def risks(model: BayesianNetwork) -> dict[str, list[float]]:
    """The chance of cancer without and with smoking. Only the truth may use the gene."""
    seen = model.joint(["Smoke", "Tar", "Cancer"])

    def read(table: Factor) -> list[float]:
        return [table[smoke, "yes"] for smoke in ("no", "yes")]

    return {
        "As seen": read(seen.sum_out("Tar").conditional("Cancer")),
        "Front door": read(front_door_adjustment(seen, "Smoke", "Cancer", "Tar")),
        "Truth": [model.do({"Smoke": it}).probability({"Cancer": "yes"}) for it in ("no", "yes")],
    }


@widget
def through_the_front_door(
    pull: Annotated[float, Slider("The gene's pull towards smoking", -0.8, 0.8, step=0.1)] = 0.6,
    leak: Annotated[bool, Toggle("The gene also affects tar")] = False,
) -> View:
    """A mediator gives away what the confounder hides.

    Nobody measures the gene, so its arrows are dashed. Compare the slopes of the three lines.
    """
    model = smoking(pull, leak)
    found = risks(model)
    ends = {name: list(enumerate(pair)) for name, pair in found.items()}
    graph = diagram(
        model.graph,
        PLACES,
        dashed=[edge for edge in model.graph.edges if "Gene" in edge],
        edge_tones={("Gene", "Tar"): "red"} if leak else {},
        path=("Smoke", "Tar", "Cancer"),
    )
    picture = plot(
        Line(ends["Truth"], "Truth", "grey", width=9, opacity=0.35, name="truth"),
        Line(ends["As seen"], "As seen", "orange", "dashed", name="seen"),
        Line(ends["Front door"], "Front door", name="formula"),
        Markers(ends["As seen"], tone="orange", shape="square", name="seen"),
        Markers(ends["Front door"], name="formula"),
        x=Axis("", -0.3, 1.3, ticks={0: "No smoking", 1: "Smoking"}),
        y=Axis("Chance of cancer", 0.1, 0.9),
        description="The chance of cancer without and with smoking: seen, adjusted and true.",
    )
    words = "Smoking truly adds #3 to the risk. Comparing smokers with others gives #1. "
    if model.graph.is_front_door_set("Tar", "Smoke", "Cancer"):
        words += "The front-door formula gives **#2**, and never sees the gene."
    else:
        words += "The front-door formula gives #2, which is **wrong**: tar is now confounded too."
    return column(
        row(graph, picture), sentence(words, *(fixed(b - a, 2) for a, b in found.values()))
    )
