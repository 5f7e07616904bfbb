"""Maximizing out a variable, beside summing it out."""

from typing import Annotated

from pgm_core import Factor, MarkovNetwork
from site_plugins.kit import Choice, Slider, View, column, mosaic, sentence, widget

OPERATIONS = {"none": "Keep it", "sum": "Sum it out", "max": "Maximize it out"}


def scripts(by_algebra: int = 35) -> Factor:
    """How many students reached each answer by each method."""
    states = {"Answer": ("wrong", "right"), "Method": ("algebra", "picture", "guess")}
    return Factor(states, [18, 15, 23, by_algebra, 6, 3])


@widget
def sum_or_maximize(
    operation: Annotated[str, Choice("The method", OPERATIONS)] = "max",
    scripts_right: Annotated[int, Slider("Right, by algebra", 5, 60, 5)] = 35,
) -> View:
    """A sum merges a column's tiles. A maximum keeps only the largest."""
    counts = scripts(scripts_right)
    sums, maxima = counts.sum_out("Method"), counts.max_out("Method")
    model = MarkovNetwork([counts])
    losers = [i for i, ((answer, _), n) in enumerate(counts.rows()) if n < maxima[answer]]
    picture = mosaic(
        counts,
        summed_out=["Method"] if operation == "sum" else [],
        struck=losers if operation == "max" else [],
        tones={"Answer=right": "blue", "Answer=wrong": "orange"},
    )
    best, likelier = model.most_probable(), model.marginal_map("Answer")["Answer"]
    words = {
        "none": "Each tile counts the scripts with one answer and one method.",
        "sum": "The sums are #1 wrong and #2 right. The likelier answer, or **marginal MAP**, is "
        "**#7**. #8",
        "max": "The maxima are #3 wrong and #4 right. The likeliest tile, or **MPE**, is "
        "**#5, by #6**. #8",
    }
    verdict = "agree" if best["Answer"] == likelier else "disagree"
    return column(
        picture,
        sentence(
            words[operation],
            *(*sums.values, *maxima.values, *best.values(), likelier),
            f"Summing and maximizing {verdict} about the answer.",
        ),
    )
