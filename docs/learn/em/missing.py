"""The demo on why values go missing."""

from functools import cache
from typing import Annotated

from pgm_core import BayesianNetwork, Dataset, em
from site_plugins.kit import (
    Choice,
    Label,
    Markers,
    Tone,
    View,
    bars,
    column,
    fixed,
    row,
    scene,
    sentence,
    widget,
)

from ..common.binary_cpts import binary_cpt

DAYS = {("yes", "yes"): 36, ("yes", "no"): 4, ("no", "yes"): 12, ("no", "no"): 48}  # Rain, Wet.
WHY = {"chance": "Any day", "rain": "If it rains", "wet": "If it is wet"}
VERDICTS: dict[str, tuple[str, Tone]] = {
    "chance": (
        "**Missing completely at random.** The days that are left are a fair sample.",
        "green",
    ),
    "rain": (
        "**Missing at random.** Too few rainy days are left, so dropping the gaps gives #1. EM "
        "still sees the rain, and fills each gap from days like it.",
        "blue",
    ),
    "wet": (
        "**Missing not at random.** Even among days with the same weather, the gaps are wetter "
        "than the rest. EM cannot know that, and gives #2.",
        "orange",
    ),
}


def diary(why: str) -> list[tuple[str, str, bool]]:
    """Each day's rain and grass, and whether the grass went unrecorded: three times in four."""
    return [
        (rain, wet, i % 4 > 0 and {"chance": "yes", "rain": rain, "wet": wet}[why] == "yes")
        for (rain, wet), count in DAYS.items()
        for i in range(count)
    ]


@cache
def estimates(why: str) -> dict[str, float]:
    """The chance of wet grass: in truth, from the complete records alone, and by EM."""
    days = diary(why)
    whole = Dataset([{"Wet": wet} for _, wet, _ in days])
    data = Dataset([{"Rain": rain, "Wet": None if lost else wet} for rain, wet, lost in days])
    start = BayesianNetwork(
        [binary_cpt("Rain", yes=[0.5]), binary_cpt("Rain", "Wet", yes=[0.5, 0.5])]
    )
    return {
        "The truth": whole.counts("Wet").normalize()["yes"],
        "Drop the gaps": data.counts("Wet").normalize()["yes"],
        "EM": em(start, data, tolerance=1e-9).network.marginals()["Wet"]["yes"],
    }


@widget
def missing_days(why: Annotated[str, Choice("You tend to skip the grass", WHY)] = "rain") -> View:
    """What you can learn depends on why values are missing.

    Each square is a day, and blue ones were wet. On faint days, only the rain was recorded.
    """
    days, found = diary(why), estimates(why)
    places = [(i // 10 + 0.8 * (rain == "no"), i % 10) for i, (rain, _, _) in enumerate(days)]
    squares = Markers(
        places,
        tone=["blue" if wet == "yes" else "grey" for _, wet, _ in days],
        opacity=[0.18 if lost else 1 for _, _, lost in days],
        shape="square",
        size=16,
        name="days",
    )
    lost = sum(lost for _, _, lost in days)
    picture = scene(
        squares,
        Label((1.5, -1.1), "Rain"),
        Label((7.3, -1.1), "No rain"),
        x=(-0.7, 10.5),
        y=(9.7, -1.7),
        height=230,
        description=f"A hundred days, 40 of them rainy. The grass is unrecorded on {lost}.",
    )
    truth, dropped, filled = (fixed(chance, 2) for chance in found.values())
    compared = bars(
        found,
        "Chance of wet grass",
        tones={name: "green" if fixed(p, 2) == truth else "orange" for name, p in found.items()},
        written=lambda chance: fixed(chance, 2),
    )
    words, tone = VERDICTS[why]
    return column(row(picture, compared), sentence(words, dropped, filled, tone=tone))
