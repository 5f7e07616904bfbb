"""Demos for the lesson on undirected models."""

from math import gcd
from typing import Annotated

from pgm_core import Factor, MarkovNetwork, UndirectedGraph, multiply
from site_plugins.kit import (
    Cells,
    Choice,
    Toggle,
    Tone,
    View,
    column,
    diagram,
    factor_table,
    fixed,
    hide,
    mosaic,
    named,
    number,
    row,
    sentence,
    settle,
    widget,
)
from site_plugins.kit.views.working.separation import INDEPENDENT

from .cliques import SEVEN as SEVEN
from .cliques import braced as braced
from .exam import KITE as KITE
from .exam import kite_weight as kite_weight

Scores = tuple[float, ...]

HEALTH = ("sick", "healthy")
SCORES: Scores = (2, 1, 1, 10)
PEOPLE = UndirectedGraph.parse("Roommate-You You-Colleague")
SEATS = {"Roommate": (0, 0), "You": (1.45, 0), "Colleague": (2.9, 0)}


def cold(office: Scores = SCORES, home: Scores | None = None) -> MarkovNetwork:
    """You and your colleague, and your roommate too if there are scores for `home`."""
    factors = [Factor({"Roommate": HEALTH, "You": HEALTH}, home)] if home else []
    return MarkovNetwork([*factors, Factor({"You": HEALTH, "Colleague": HEALTH}, office)])


@widget
def catching_a_cold(
    roommate: Annotated[bool, Toggle("Add your roommate")] = False,
    office: Annotated[Scores, Cells("Scores at the office", 0, 1000)] = SCORES,
    home: Annotated[Scores, Cells("Scores at home", 0, 1000)] = SCORES,
) -> View:
    """Scores become probabilities when you divide by their total.

    Change any score. Each tile is a joint state. Its area is its weight: the product of its scores.
    """
    # Products of smaller scores than these could be too small to write down.
    office, home = (tuple(round(score, 9) for score in scores) for scores in (office, home))
    settle(office=office, home=home)
    hide("home")
    net = cold(office, home if roommate else None)
    weights = multiply(net.factors)
    picture = diagram(PEOPLE, SEATS, faded=() if roommate else ["Roommate", ("Roommate", "You")])
    scores = [factor_table(net.factors[-1], "Score", title="At the office", edits="office")]
    if roommate:
        scores.append(factor_table(net.factors[0], "Score", title="At home", edits="home"))

    if z := weights.total:
        healthy = weights.condition({"You": "healthy"}).total
        words = "The weights add up to Z = #1. #4 with probability #2/#1 = **#3**."
        you = named("You are healthy", "You=healthy")
        meaning = sentence(
            words, number(z, 6), number(healthy, 6), fixed(healthy / z), you, tone="blue"
        )
    else:
        words = (
            "Every joint state has a score of zero somewhere, so Z = 0 and there is **no "
            "distribution**. Raise a score until at least one weight is above zero."
        )
        meaning = sentence(words, tone="red")
    tiles = mosaic(
        weights.reorder("You", *(name for name in reversed(weights.variables) if name != "You")),
        tones={"You=healthy": "blue"},
        written=lambda weight: number(weight, 6),
    )
    return column(picture, row(column(scores), tiles), meaning)


ALONE, TOGETHER = cold(), cold(home=SCORES)


def total_weight(net: MarkovNetwork, **state: str) -> int:
    return round(multiply(net.factors).condition(state).total)


def as_fraction(net: MarkovNetwork, **state: str) -> str:
    part, whole = total_weight(net, **state), total_weight(net)
    common = gcd(part, whole)
    return f"{part // common}/{whole // common}"


def colleague_sick(**known: str) -> float:
    return TOGETHER.marginals(known)["Colleague"]["sick"]


NEWS = {"unknown": "Unknown", "sick": "Sick", "healthy": "Healthy"}
EVERYONE = TOGETHER.joint(["Roommate", "Colleague", "You"])


@widget
def a_straight_cut(you: Annotated[str, Choice("Your health", NEWS)] = "sick") -> View:
    """Two variables are independent when one straight cut divides every column.

    Say what you know of your own health, and watch the cut between the tiles.
    """
    known = {} if you == "unknown" else {"You": you}
    pair = (EVERYONE.condition(known) if known else EVERYONE.sum_out("You")).normalize()
    picture = diagram(
        PEOPLE,
        SEATS,
        observed=known,
        path=() if known else list(SEATS),
        tones=dict.fromkeys(["Roommate", "Colleague"] if known else [], INDEPENDENT),
    )
    shares = [fixed(pair.conditional("Colleague")[roommate, "sick"]) for roommate in HEALTH]
    words = "Your colleague is sick with probability #1 if your roommate is, and #2 if she is not. "
    words += "Given your health, they are **independent**." if known else "They are **dependent**."
    tone: Tone = INDEPENDENT if known else "green"
    return column(
        row(column(picture), mosaic(pair, tone=tone, written=fixed)),
        sentence(words, *shares, tone=tone),
    )
