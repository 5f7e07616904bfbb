"""Demos on the kidney stones: Simpson's paradox, and seeing against doing."""

from math import sqrt
from typing import Annotated

from pgm_core import BayesianNetwork, Factor, back_door_adjustment
from site_plugins.kit import (
    Axis,
    Band,
    Choice,
    Label,
    Line,
    Markers,
    Points,
    Tone,
    View,
    button,
    column,
    diagram,
    named,
    percent,
    plot,
    rich,
    sentence,
    settle,
    tint,
    toolbar,
    widget,
)

from ..common.points import Positions
from ..common.rounding import as_shown
from .exam import COURSE as COURSE
from .exam import THROUGH as THROUGH
from .exam import passes as passes
from .front_door import smoking as smoking

TONES: dict[str, Tone] = {"open": "blue", "keyhole": "orange"}
STATES = {"Stone": ("small", "large"), "Surgery": tuple(TONES), "Cured": ("yes", "no")}
# Charig, Webb, Payne and Wickham (1986). Each surgery had 350 patients.
COUNTS, PATIENTS = Factor(STATES, [81, 6, 234, 36, 192, 71, 55, 25]), 350
CURES = COUNTS.conditional("Cured")
SEEN = COUNTS.sum_out("Stone").conditional("Cured")
DONE = back_door_adjustment(COUNTS, "Surgery", "Cured", "Stone")
MIX = COUNTS.sum_out("Cured").conditional("Stone")
SIZES = COUNTS.sum_out("Surgery", "Cured").normalize()
CLINIC = BayesianNetwork([SIZES, COUNTS.sum_out("Cured").conditional("Surgery"), CURES])


def cure_rate(surgery: str, large: float) -> float:
    """The overall rate, if this share of the surgery's patients have large stones."""
    mix = Factor({"Stone": STATES["Stone"]}, [1 - large, large])
    return (mix * CURES.condition({"Surgery": surgery, "Cured": "yes"})).total


def on_the_lines(*shares: float) -> Positions:
    """Each surgery's handle, at its share of large stones."""
    return tuple(
        (round(large, 5), round(cure_rate(surgery, round(large, 5)), 5))
        for surgery, large in zip(TONES, shares, strict=True)
    )


AS_IT_WAS = on_the_lines(*(MIX[surgery, "large"] for surgery in TONES))
BY_A_COIN = on_the_lines(SIZES["large"], SIZES["large"])


@widget
def simpsons_paradox(
    mix: Annotated[
        Positions, Points("Each surgery's patients", (0, 1), (0.62, 1), fixed=True, tone=None)
    ] = AS_IT_WAS,
) -> View:
    """Better for each kind of stone, and worse overall.

    Drag a diamond along its line, to give that surgery easier or harder cases.
    Discs count patients.
    """
    mix = on_the_lines(*(large for large, _ in mix))
    settle(mix=mix)
    rates = [rate for _, rate in mix]
    first, second = (as_shown(100 * rate, 1) for rate in rates)
    winner = "open" if first > second else "keyhole"
    lead = TONES[winner] if first != second else "grey"
    marks: list[Band | Line | Markers | Label] = [
        Band((-0.2, 1.2), min(rates), max(rates), tone=lead, opacity=0.14, name="lead"),
        Label(
            (1.2, 0.95),
            rich("**Overall, #1 wins**", winner) if first != second else rich("**A tie**"),
            lead,
            side="left",
        ),
    ]
    for surgery, (x, rate) in zip(TONES, mix, strict=True):
        marks += surgery_marks(surgery, x, rate)
    picture = plot(
        marks,
        x=Axis("Patients with large stones", -0.2, 1.2, ticks={0: "None", 0.5: "Half", 1: "All"}),
        y=Axis("Cured", 0.62, 1, ticks={y / 100: f"{y}%" for y in (70, 80, 90)}),
        height=320,
        description="The line of open surgery lies above that of keyhole, for any mix of stones.",
        edits="mix",
    )
    if first < second:
        words = "**Reversed.** Open surgery is better for each size of stone, yet overall it cures "
        words += "#1, and keyhole cures #2."
    elif first > second:
        words = "**No paradox.** Open surgery is better for each size of stone, and overall it "
        words += "cures #1, against #2 for keyhole."
    else:
        words = (
            "**A tie.** Open surgery is better for each size of stone, yet overall both cure #1."
        )
    shown = (
        named(tint(percent(rate), tone), f"all{surgery}")
        for rate, (surgery, tone) in zip(rates, TONES.items(), strict=True)
    )
    return column(
        picture,
        toolbar(button("As it happened", mix=AS_IT_WAS), button("Assign by a coin", mix=BY_A_COIN)),
        sentence(words, *shown, tone="red" if first < second else None),
    )


def surgery_marks(surgery: str, x: float, rate: float) -> list[Line | Markers | Label]:
    """A surgery's line and its two groups of patients, if the share `x` have large stones."""
    tone = TONES[surgery]
    large = round(x * PATIENTS)
    ends, counts = [(end, cure_rate(surgery, end)) for end in (0, 1)], (PATIENTS - large, large)
    sizes = [2.4 * sqrt(count) for count in counts]
    # The counts stand clear of their discs, on the side away from the other line.
    lifts = [(0.024 + size / 2000) * (1 if surgery == "open" else -1) for size in sizes]
    return [
        Line([(-0.2, rate), (1.2, rate)], "", tone, "dotted", width=1, name=f"level{tone}"),
        Markers(ends, tone=tone, size=sizes, opacity=0.35, name=[f"discs{tone}", "weights"]),
        Line(ends, surgery.capitalize(), tone, name=surgery),
        Markers(ends, tone=tone, size=6, name="rates"),
        Markers([(x, rate)], tone=tone, size=19, shape="diamond", name=f"all{surgery}"),
        *(
            Label((1.07 * end - 0.035, y + lift), f"{count} {stone}", tone, name=stone + tone)
            for (end, y), count, lift, stone in zip(
                ends, counts, lifts, STATES["Stone"], strict=True
            )
        ),
    ]


@widget
def see_or_do(
    verb: Annotated[str, Choice("You", {"see": "See", "do": "Do"})] = "do",
    surgery: Annotated[str, Choice("Surgery", {"open": "Open", "keyhole": "Keyhole"})] = "open",
) -> View:
    """Doing cuts the arrows into a node."""
    value, cut = {"Surgery": surgery}, [("Stone", "Surgery")] if verb == "do" else []
    beliefs = CLINIC.do(value).marginals() if cut else CLINIC.marginals(value)
    picture = diagram(
        CLINIC.graph,
        {"Stone": (0.7, 0), "Surgery": (0, 1), "Cured": (1.4, 1)},
        observed=["Surgery"],
        tones={"Surgery": TONES[surgery]},
        faded=cut,
        dashed=cut,
        edge_notes=dict.fromkeys(cut, "cut"),
        values={name: beliefs[name] for name in ("Stone", "Cured")},
        notes=value,
    )
    if cut:
        words = "Give **everyone** #1 surgery. That changes nobody's stone, so #2 are large, as in "
        words += "the whole study, and #3 are cured."
    else:
        words = "Look at those who **happened to get** #1 surgery. That is evidence about their "
        words += "stones: #2 are large, and #3 are cured."
    large, cured = percent(beliefs["Stone"]["large"]), percent(beliefs["Cured"]["yes"])
    return column(picture, sentence(words, surgery, named(large, "Stone"), named(cured, "Cured")))
