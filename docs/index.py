"""The home page's demo."""

from typing import Annotated

from pgm_core import BayesianNetwork
from site_plugins.kit import (
    Label,
    Markers,
    Nodes,
    Tone,
    View,
    column,
    diagram,
    listed,
    percent,
    row,
    scene,
    sentence,
    widget,
)

from .learn.common.binary_cpts import binary_cpt

SYMPTOMS = {"Fever": "a fever", "Cough": "a cough", "Sneezing": "sneezing"}
ILLNESSES: dict[str, Tone] = {"Flu": "orange", "Cold": "blue"}
PLACES = {"Flu": (0.6, 0), "Cold": (2, 0)} | {it: (1.3 * i, 1.6) for i, it in enumerate(SYMPTOMS)}


WINTER = BayesianNetwork(
    [
        binary_cpt("Flu", yes=[0.05]),
        binary_cpt("Cold", yes=[0.15]),
        binary_cpt("Flu", "Fever", yes=[0.03, 0.85]),
        binary_cpt("Flu", "Cold", "Cough", yes=[0.04, 0.6, 0.8, 0.9]),
        binary_cpt("Cold", "Sneezing", yes=[0.05, 0.8]),
    ]
)


@widget
def flu_or_cold(
    seen: Annotated[tuple[str, ...], Nodes("Symptoms", *SYMPTOMS)] = ("Cough",),
) -> View:
    """Flu, or just a cold?

    Select the symptoms that you have noticed. The numbers are made up.
    """
    before, after = WINTER.marginals(), WINTER.marginals(dict.fromkeys(seen, "yes"))
    now = {illness: after[illness]["yes"] for illness in ILLNESSES}
    usual = {illness: before[illness]["yes"] for illness in now}
    picture = diagram(
        WINTER.graph,
        PLACES,
        observed=seen,
        toggles="seen",
        tones=ILLNESSES,
        edge_tones={edge: ILLNESSES[edge[0]] for edge in WINTER.graph.edges if edge[1] in seen},
    )
    beliefs = column(*(crowd(illness, chance) for illness, chance in now.items()))
    story = (
        "With #1, the chance of flu goes from #2 to **#3**, and that of a cold from #4 to **#5**."
        if seen
        else "With no symptom noticed yet, the chance of flu is **#3** and that of a cold **#5**."
    )
    figures = [rounded(belief[illness]) for illness in now for belief in (usual, now)]
    return column(
        row(picture, beliefs), sentence(story, listed(SYMPTOMS[name] for name in seen), *figures)
    )


def crowd(illness: str, chance: float) -> View:
    """A hundred people with these symptoms, of whom the ill are solid dots."""
    people, ill = [divmod(i, 5) for i in range(100)], round(100 * chance)
    words = f"{illness}: {ill} in 100 people like you"
    return scene(
        Label((9.5, -1.4), words, ILLNESSES[illness], name=illness),
        Markers(people[:ill], tone=ILLNESSES[illness], size=11, name=illness),
        Markers(people[ill:], tone="grey", size=6, opacity=0.4),
        x=(-0.6, 19.6),
        y=(4.6, -2.2),
        height=105,
        description=words,
    )


def rounded(chance: float) -> str:
    return percent(chance, 0)
