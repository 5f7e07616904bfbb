"""Demos for the lesson on why we draw graphs."""

from functools import cache, lru_cache
from itertools import accumulate, pairwise
from math import sqrt
from typing import Annotated, NamedTuple

from pgm_core import DAG, BayesianNetwork, Factor
from site_plugins.kit import (
    Axis,
    Choice,
    Line,
    Markers,
    Nodes,
    Rectangle,
    Slider,
    Stepper,
    Toggle,
    Tone,
    View,
    column,
    diagram,
    fixed,
    mosaic,
    named,
    note,
    number,
    percent,
    plot,
    row,
    scene,
    sentence,
    widget,
)

from ..common.parameter_counts import parameters
from .exam import SCREENING as SCREENING
from .exam import screening as screening
from .track import track

FINISH = ("on time", "late")
RACE = BayesianNetwork(
    [
        Factor({"Alice": FINISH}, [0.7, 0.3]),
        Factor({"Alice": FINISH, "Bob": FINISH}, [0.9, 0.1, 0.2, 0.8]),
        Factor({"Bob": FINISH, "Carol": FINISH}, [0.8, 0.2, 0.1, 0.9]),
    ]
)
JOINT = RACE.joint(RACE.variables)
TRACK = {"Alice": (0, 0), "Bob": (1.4, 0), "Carol": (2.8, 0)}
NEWS = {"unknown": "Unknown", "on time": "On time", "late": "Late"}


def carol_late(**known: str) -> float:
    return RACE.marginals(known)["Carol"]["late"]


@widget
def race_table(
    alice: Annotated[str, Choice("Alice finished", NEWS)] = "late",
    bob: Annotated[str, Choice("Bob finished", NEWS)] = "unknown",
    stretch: Annotated[bool, Toggle("Stretch what remains")] = False,
) -> View:
    """Each story of the race is a tile, whose area is its probability.

    Say what you know. The stories that contradict it are struck out.
    """
    known = {name: news for name, news in [("Alice", alice), ("Bob", bob)] if news != "unknown"}
    remaining = JOINT.condition(known)
    whole, part = remaining.total, remaining.condition({"Carol": "late"}).total
    stories = mosaic(
        JOINT, evidence=known, stretched=stretch, tones={"Carol=late": "blue"}, written=fixed
    )
    if not known:
        words = "With no news, every story remains. The tiles in which #1 add up to **#4**."
    elif stretch:
        words = "What remains is stretched to an area of 1. The tiles in which #1 now cover **#4**."
    else:
        words = "The tiles in which #1 have this share of what remains: #2 / #3 = **#4**."
    late = named("Carol is late", "Carol=late")
    return column(
        row(track(RACE.marginals(known)), stories),
        sentence(words, late, fixed(part), fixed(whole), fixed(part / whole), tone="blue"),
    )


CAROL_GIVEN_ALICE = RACE.joint(["Alice", "Carol"]).conditional("Carol")


@widget
def bayes_by_area(
    prior: Annotated[float, Slider("Prior that Alice is late", 0.05, 0.95, 0.05)] = 0.3,
    step: Annotated[int, Stepper("Step", 3, seconds=2.5)] = 2,
) -> View:
    """Bayes' rule: cut by the prior, cut by the likelihood, strike out and stretch."""
    joint = Factor({"Alice": FINISH}, [1 - prior, prior]) * CAROL_GIVEN_ALICE
    seen = joint.condition({"Carol": "late"})
    picture = mosaic(
        joint,
        summed_out=["Carol"] if step == 0 else [],
        evidence={"Carol": "late"} if step >= 2 else None,
        stretched=step == 3,
        tones={"Alice=late": "orange"},
        written=fixed,
    )
    words = (
        "The **prior** sets the widths. Alice is late with probability #1.",
        "The **likelihood** sets the heights. Carol is late in #2 of the column where Alice is "
        "late, and in #3 of the other.",
        "Carol is late. Two tiles remain, each a prior times a likelihood: #4 with Alice late, and "
        "#5 without. Their total, #6, is the **probability of the evidence**.",
        "Stretch them to an area of 1. The **posterior** that Alice was late is #4 / #6 = **#7**.",
    )
    heights = [percent(CAROL_GIVEN_ALICE[alice, "late"], 0) for alice in ("late", "on time")]
    areas = seen["late"], seen["on time"], seen.total, seen.normalize()["late"]
    return column(picture, sentence(words[step], prior, *heights, *map(fixed, areas)))


@widget
def news_along_a_path(
    late: Annotated[tuple[str, ...], Nodes("Seen to be late", "Alice", "Bob")] = ("Alice",),
) -> View:
    """Alice matters to Carol, but only through Bob.

    Select Alice or Bob to learn that they finished late.
    """
    beliefs = RACE.marginals(dict.fromkeys(late, "late"))
    chances = {name: percent(belief["late"], 0) for name, belief in beliefs.items()}
    if not late:
        story = "With no news, Carol is late in #1 of races."
    elif late == ("Alice",):
        story = (
            "No edge joins Alice to Carol, but the news travels **through Bob**: Carol's chance "
            "of being late rises from #1 to #2."
        )
    elif late == ("Bob",):
        story = "Bob affects Carol **directly**: her chance of being late rises from #1 to #2."
    else:
        story = "Once you know about Bob, Alice **adds nothing**: Carol's chance stays at #2."
    route = (RACE.graph.active_path(late[-1], "Carol") or ()) if late else ()
    picture = diagram(
        RACE.graph,
        TRACK,
        spacing=92,
        observed=late,
        toggles="late",
        tones={"Carol": "blue"},
        values={name: dict(belief) for name, belief in beliefs.items()},
        tokens=[{edge: ""} for edge in pairwise(route)],
        path=route,
    )
    return column(picture, sentence(story, percent(carol_late(), 0), chances["Carol"], tone="blue"))


class Costs(NamedTuple):
    """The free parameters of three models of one race."""

    table: int
    chain: int
    shift: int


@cache
def race_graphs(runners: int) -> tuple[DAG, DAG, DAG]:
    """Everything matters; only the last runner does; the laps are independent."""
    names = [f"t{i}" for i in range(runners)]
    return DAG.complete(names), DAG.chain(names), DAG(nodes=names)


@lru_cache(maxsize=256)
def costs(k: int, runners: int = 3) -> Costs:
    return Costs(*(parameters(graph, k) for graph in race_graphs(runners)))


MODELS: dict[str, Tone] = {"Full table": "orange", "Chain": "blue", "Shift model": "green"}


@widget
def cost_of_a_table(
    k: Annotated[int, Slider("States for each time, $k$", 2, 100)] = 10,
    runners: Annotated[int, Slider("Runners, $n$", 2, 20)] = 3,
) -> View:
    """A table multiplies its size with each runner. A chain only adds."""
    table, chain, shift = costs(k, runners)
    counts = dict(zip(MODELS, (table, chain, shift), strict=True))
    scale = min(sqrt(1 / table), 1.6 / sum(map(sqrt, counts.values())))
    sides = [scale * sqrt(count) for count in counts.values()]
    lefts = accumulate((side + 0.05 for side in sides), initial=0.0)
    squares = [
        Rectangle(
            (left, 0),
            (side, side),
            tone=MODELS[name],
            fill=0.3,
            label=f"{name}: {number(count)}",
            name=name,
        )
        for (name, count), left, side in zip(counts.items(), lefts, sides, strict=False)
    ]
    areas = scene(
        squares,
        x=(-0.02, 1.72),
        y=(-0.02, 1.02),
        height=200,
        description="Three squares, whose areas are the three numbers of free parameters.",
    )
    teams = range(2, max(runners, 8) + 1)
    growth = plot(
        [
            Line([(n, float(costs(k, n)[i])) for n in teams], tone=tone, name=name)
            for i, (name, tone) in enumerate(MODELS.items())
        ],
        Markers([(runners, float(it)) for it in counts.values()], tone=MODELS.values(), name="now"),
        x=Axis("Runners, $n$"),
        y=Axis("Free parameters (log scale)", 1, log=True),
    )
    saving = float(f"{table / chain:.2g}")
    if chain == table:
        words = "With two runners there is no edge to leave out, so both need **#1** parameters."
    else:
        words = "The table needs #1 parameters and the chain #2: about **#3 times** fewer."
    return column(
        row(column(areas), column(growth)),
        note("The areas are to scale, so a square may be too small to see."),
        sentence(words, table, chain, saving, tone="blue"),
    )


def bob_alone_shifts(k: int) -> int:
    """Bob's leg is independent of its start, while Carol keeps her whole table."""
    return parameters(DAG.parse("alice bob>carol"), k)
