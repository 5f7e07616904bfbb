"""Demos on a Markov chain with three states: hire bicycles that move among three docks."""

from functools import lru_cache
from itertools import islice, permutations
from math import cos, hypot, isclose, sin, sqrt
from typing import Annotated, Literal

from pgm_core import MarkovChain
from site_plugins.kit import (
    Arrow,
    Axis,
    Choice,
    Circle,
    Label,
    Line,
    Markers,
    Rule,
    Slider,
    Stepper,
    Toggle,
    Tone,
    View,
    column,
    fixed,
    listed,
    number,
    percent,
    plot,
    row,
    scene,
    sentence,
    widget,
)

from ..common.points import Point

DOCKS: dict[str, Point] = {"Hill": (2, 2.75), "Park": (0.65, 0.7), "Quay": (3.35, 0.7)}
TONES: dict[str, Tone] = {"Hill": "orange", "Park": "green", "Quay": "blue"}
STYLES: tuple[Literal["dotted", "dashed", "solid"], ...] = ("dotted", "dashed", "solid")
GOLDEN_ANGLE = 2.39996
RADIUS, BICYCLES, LAST_DAY = 0.55, 60, 15


def chain_of(*rows: tuple[float, float, float]) -> MarkovChain:
    by_dock = (dict(zip(DOCKS, chances, strict=True)) for chances in rows)
    return MarkovChain(dict(zip(DOCKS, by_dock, strict=True)))


TOWNS = {
    "downhill": chain_of((0.4, 0.4, 0.2), (0.1, 0.6, 0.3), (0, 0.2, 0.8)),
    "rota": chain_of((0, 1, 0), (0, 0, 1), (1, 0, 0)),
    "flood": chain_of((0.6, 0.4, 0), (0.2, 0.8, 0), (0, 0, 1)),
}
RULES = {"downhill": "Mostly downhill", "rota": "Strict rota", "flood": "Quay cut off"}
RING = chain_of((0.2, 0.6, 0.2), (0.2, 0.2, 0.6), (0.6, 0.2, 0.2))


def road(x: str, y: str, words: str, width: float, tone: Tone, name: str) -> list[Arrow | Label]:
    """An arrow from one dock to another, which keeps to its own side, with words beside it."""
    (x0, y0), (x1, y1) = DOCKS[x], DOCKS[y]
    length = hypot(x1 - x0, y1 - y0)
    dx, dy = (x1 - x0) / length, (y1 - y0) / length

    def at(along: float, aside: float) -> Point:
        return x0 + along * dx + aside * dy, y0 + along * dy - aside * dx

    ends = at(RADIUS + 0.05, 0.12), at(length - RADIUS - 0.06, 0.12)
    names = [name, f"{x} to {y}"]
    return [
        Arrow(*ends, tone=tone, width=width, name=names),
        Label(at(length / 2, 0.3 if abs(dy) < 0.1 else 0.38), words, name=names),
    ]


def dock_label(dock: str, words: str) -> Label:
    x, y = DOCKS[dock]
    return Label((x, y + (RADIUS + 0.17) * (1 if dock == "Hill" else -1)), words, TONES[dock])


def town(marks: list[Arrow | Label | Circle | Markers], description: str) -> View:
    return scene(marks, x=(-0.35, 4.35), y=(-0.25, 3.7), height=320, description=description)


@lru_cache(maxsize=9)
def journeys(rule: str, start: str) -> list[list[str]]:
    return [list(islice(TOWNS[rule].walk(start, seed=n), LAST_DAY + 1)) for n in range(BICYCLES)]


@lru_cache(maxsize=9)
def distributions(rule: str, start: str) -> list[dict[str, float]]:
    """Where a bicycle may be on each day."""
    return [dict(TOWNS[rule].after({start: 1}, day)) for day in range(LAST_DAY + 1)]


def parked(dock: str, bicycle: int) -> Point:
    """Each bicycle has its own place in every dock, on a sunflower's spiral."""
    (x, y), far = DOCKS[dock], 0.88 * RADIUS * sqrt((bicycle + 0.5) / BICYCLES)
    return x + far * cos(GOLDEN_ANGLE * bicycle), y + far * sin(GOLDEN_ANGLE * bicycle)


@widget
def three_docks(
    day: Annotated[int, Stepper("Day", LAST_DAY)] = 2,
    start: Annotated[str, Choice("All start at", *DOCKS)] = "Hill",
    rule: Annotated[str, Choice("Riders' habits", RULES)] = "downhill",
) -> View:
    """Sixty bicycles, each ridden once a day.

    Press Play. An arrow gives the chance of that trip, and the curves are exact.
    """
    chain, today = TOWNS[rule], [journey[day] for journey in journeys(rule, start)]
    marks: list[Arrow | Label | Circle | Markers] = []
    for x, y in permutations(DOCKS, 2):
        if chance := chain.transitions[x][y]:
            marks += road(x, y, number(chance), 1 + 2.5 * chance, "grey", "transition")
    for dock, centre in DOCKS.items():
        marks.append(Circle(centre, RADIUS, tone=TONES[dock], fill=0.08))
        marks.append(dock_label(dock, f"**{dock}**: {number(chain.transitions[dock][dock])} stay"))
    places = [parked(dock, n) for n, dock in enumerate(today)]
    marks.append(Markers(places, tone=[TONES[dock] for dock in today], size=8, name="bicycles"))
    counts = ", ".join(f"{today.count(dock)} at the {dock}" for dock in DOCKS)

    history = distributions(rule, start)
    curves = [
        Line(enumerate(pi[dock] for pi in history), dock, TONES[dock], style, name=[dock, "pi"])
        for dock, style in zip(DOCKS, STYLES, strict=True)
    ]
    now = Markers([(day, p) for p in history[day].values()], tone=TONES.values(), name="today")
    exact = plot(
        Rule(x=day, name="day"), curves, now, x=Axis("Day", 0, LAST_DAY), y=Axis(r"$\pi_t$", 0, 1)
    )
    words = "On day #1, a bicycle is at the Hill, Park and Quay with probabilities #2. "
    if not chain.irreducible:
        words += "The chain is **reducible**: where it ends up depends on where it starts."
    elif chain.period > 1:
        words += "The chain is **periodic**: it goes round for ever, and never settles."
    else:
        words += "From every start, they **settle** at #3."
    settled = chain.stationary().values() if chain.irreducible else ()
    return column(
        row(town(marks, f"Bicycles on day {day}: {counts}."), exact),
        sentence(
            words,
            day,
            listed(fixed(p, 2) for p in history[day].values()),
            listed(fixed(p, 2) for p in settled),
        ),
    )


@widget
def balance_the_flows(
    weight: Annotated[int, Slider("Weight of the Park", 1, 8)] = 4,
    reject: Annotated[bool, Toggle("Refuse some trips")] = False,
) -> View:
    """Spread the bicycles as you want them, and see whether they stay so.

    A disc's area is its target probability. An arrow is a flow: the share of all the bicycles
    that make that trip in a day.
    """
    target = {"Hill": 2, "Park": weight, "Quay": 2}
    chain, total = RING.metropolized(target) if reject else RING, sum(target.values())
    flows, proposed = chain.flows(target), RING.flows(target)
    marks: list[Arrow | Label | Circle | Markers] = []
    for x, y in permutations(DOCKS, 2):
        flow = flows[x, y]
        is_excess = flow > flows[y, x] and not isclose(flow, flows[y, x])
        tone: Tone = "red" if is_excess else "grey" if isclose(flow, proposed[x, y]) else "blue"
        marks += road(x, y, fixed(flow, 2), 1 + 7 * flow, tone, "flow")
    for dock, centre in DOCKS.items():
        share = target[dock] / total
        radius = RADIUS * sqrt(share / 0.67)
        marks.append(Circle(centre, RADIUS, tone=TONES[dock], fill=0, outline="dotted"))
        marks.append(Circle(centre, radius, tone=TONES[dock], text=fixed(share, 2), name=dock))
        marks.append(dock_label(dock, f"**{dock}**"))
    if reject:
        words = "The blue flows are cut down to their partners. From the Quay to the Hill, only #3 "
        words += "of the trips go ahead. There is **detailed balance**, "
        words += "so the target is stationary."
    elif chain.is_stationary(target):
        words = "Each dock gains what it loses, so the target is **stationary**. But the red flows "
        words += "are larger than their partners, so there is **no detailed balance**."
    else:
        words = "The red flows are larger than their partners. In a day the Park goes from #1 to "
        words += "#2, so the target is **not stationary**."
    spoken = ", ".join(f"{x} to {y} {flows[x, y]:.2f}" for x, y in permutations(DOCKS, 2))
    return column(
        town(marks, f"Flows among three docks: {spoken}."),
        sentence(
            words,
            fixed(weight / total, 2),
            fixed(chain.after(target)["Park"], 2),
            percent(flows["Quay", "Hill"] / proposed["Quay", "Hill"], 0),
            tone="green" if reject else "orange",
        ),
    )
