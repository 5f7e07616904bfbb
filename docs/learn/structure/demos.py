"""Demos on scoring graphs: what an arrow earns and costs, and the search for the best."""

from functools import lru_cache
from itertools import permutations
from math import log as log
from typing import Annotated

from pgm_core import (
    DAG,
    BayesianNetwork,
    ClimbStep,
    CycleError,
    Dataset,
    Move,
    ancestral_sampling,
    examples,
    hill_climb_steps,
    mutual_information,
    score,
)
from site_plugins.kit import (
    Axis,
    Band,
    Edges,
    Line,
    Nodes,
    Scale,
    Seed,
    Slider,
    Tone,
    View,
    bars,
    button,
    column,
    diagram,
    fixed,
    hide,
    named,
    note,
    plot,
    plural,
    row,
    sentence,
    settle,
    toolbar,
    widget,
)

from ..common.arrows import Arrows, toggled
from ..common.binary_cpts import binary_cpt
from ..common.rounding import as_shown
from .exam import WORKED as WORKED
from .exam import gain as gain
from .exam import information as information
from .exam import statistic as statistic
from .student import STUDENT as STUDENT

GARDEN = examples.sprinkler()
GARDEN_AT = {"Cloudy": (1, 0), "Sprinkler": (0, 1.2), "Rain": (2, 1.2), "Wet": (1, 2.4)}
SIZES = [round(10 * 200 ** (i / 19)) for i in range(20)]


@lru_cache(maxsize=6)
def diary(count: int) -> Dataset:
    return ancestral_sampling(GARDEN, count)


@widget
def price_of_an_arrow(
    agreement: Annotated[float, Slider("B agrees with A", 0.5, 0.7, 0.01)] = 0.58,
    seed: Annotated[int, Seed("Other records")] = 0,
) -> View:
    """A real arrow outgrows its price, and a needless one does not."""
    tables = [
        binary_cpt("A", yes=[0.5]),
        binary_cpt("A", "B", yes=[1 - agreement, agreement]),
        binary_cpt("C", yes=[0.5]),
    ]
    data = ancestral_sampling(BayesianNetwork(tables), SIZES[-1], seed=seed)
    firsts = [data[:size] for size in SIZES]
    real, needless = ([len(d) * mutual_information(d, "A", x) for d in firsts] for x in "BC")
    # The arrow adds one parameter, and so does a lone binary variable.
    prices = [score(DAG.parse("A"), first).penalty for first in firsts]
    picture = plot(
        Band(SIZES, 0, prices, tone="red", opacity=0.08),
        Line(zip(SIZES, prices, strict=True), "Price", "red", "dashed", name="price"),
        Line(zip(SIZES, real, strict=True), "Gain of A → B", name=["real", "fit"]),
        Line(zip(SIZES, needless, strict=True), "Gain of A → C", "grey", name=["needless", "fit"]),
        x=Axis("Records, $N$", 10, SIZES[-1], log=True),
        y=Axis("Log-likelihood", 0, 12),
    )
    price = as_shown(prices[-1], 1)
    paid = [as_shown(gains[-1], 1) > price for gains in (real, needless)]
    kept = [["neither arrow", "only A → C"], ["only A → B", "both arrows"]][paid[0]][paid[1]]
    said = sentence(
        "With #1 records, A → B gains #2 and A → C gains #3. Each costs #4, so BIC keeps **#5**.",
        SIZES[-1],
        named(fixed(real[-1], 1), "real"),
        named(fixed(needless[-1], 1), "needless"),
        named(fixed(price, 1), "price"),
        kept,
    )
    return column(picture, said)


@widget
def climb_the_score(
    arrows: Annotated[Arrows, Edges("Arrows", *permutations(GARDEN_AT, 2), ordered=True)] = (
        ("Cloudy", "Rain"),
        ("Rain", "Wet"),
    ),
    ends: Annotated[tuple[str, ...], Nodes("An arrow's two ends", *GARDEN_AT, ordered=True)] = (),
    count: Annotated[int, Scale("Days in the diary", 10, 30, 100, 300, 1000, 3000)] = 1000,
) -> View:
    """Search for the graph with the best score.

    Select a parent and then a child to add, remove or reverse an arrow. The dashed arrow is the
    search's next move, and each number is what that arrow adds to the BIC.
    """
    if len(ends) > 1:
        arrows, ends = toggled(arrows, ends[0], ends[1]), ()
    graph, remark = acyclic(arrows)
    settle(arrows=graph.edges, ends=ends)
    hide("arrows")
    if ends:
        remark = sentence("The arrow starts at #1. Now select where it ends.", ends, tone="grey")
    data = diary(count)
    here = next(hill_climb_steps(data, graph))
    truth = score(GARDEN.graph, data)
    best = here.options[0]
    uphill = best.apply(graph) if improves(best) else graph
    buttons = toolbar(
        button("Make the best move", primary=True, key="climb", arrows=uphill.edges, ends=()),
        button("Remove all", key="clear", arrows=(), ends=()),
    )
    empty = score(DAG(nodes=graph.nodes), data)
    ours, theirs = (
        {
            "Fit": it.log_likelihood - empty.log_likelihood,
            "Price": it.penalty - empty.penalty,
            "Net": it.bic - empty.bic,
        }
        for it in (here.score, truth)
    )
    scores = bars(
        ours,
        "Beyond the empty graph",
        most=1.2 * max(theirs["Fit"], ours["Price"]),
        marks=theirs,
        tones={"Price": "red", "Net": "green"},
        names={"Fit": "fit", "Price": "price"},
        written=lambda value: fixed(value, 1),
    )
    totals = note(
        "This graph has BIC #1. The true graph, at the marks, has #2.",
        fixed(here.score.bic, 1),
        fixed(truth.bic, 1),
    )
    return column(
        row(arrow_gains_diagram(here, ends), column(buttons, scores, totals)),
        remark or next_move_sentence(here, truth.bic),
    )


def arrow_gains_diagram(here: ClimbStep, ends: tuple[str, ...]) -> View:
    """The graph with what each arrow is worth, and the arrow that the search would change."""
    best, graph = here.options[0], here.graph
    worth = {(m.parent, m.child): -m.gain for m in here.options if m.kind == "remove"}
    tones: dict[tuple[str, str], Tone] = {}
    if improves(best):
        arrow = best.parent, best.child
        tones[arrow] = "green" if best.kind == "add" else "red"
        if best.kind == "add":
            graph, worth[arrow] = best.apply(graph), best.gain
    return diagram(
        graph,
        GARDEN_AT,
        toggles="ends",
        tones=dict.fromkeys(ends, "blue"),
        edge_tones=tones,
        dashed=list(tones),
        edge_notes={arrow: fixed(it, 0 if abs(it) > 10 else 1) for arrow, it in worth.items()},
    )


def acyclic(arrows: Arrows) -> tuple[DAG, View | None]:
    """The graph of these arrows. A later one replaces its opposite, but may not close a cycle."""
    graph, refusal = DAG(nodes=[*GARDEN_AT]), None
    for a, b in arrows:
        try:
            graph = graph.with_edges([(a, b)], remove=[(b, a)] if graph.has_edge(b, a) else [])
        except CycleError as error:
            refusal = sentence("#1 So #2 → #3 is left out.", str(error), a, b, tone="red")
    return graph, refusal


def improves(move: Move) -> bool:
    return move.gain > 1e-6  # A move to an equivalent graph gains only rounding error.


def next_move_sentence(here: ClimbStep, true_score: float) -> View:
    """What the search would do next, or why it stops."""
    best = here.options[0]
    others = sum(1 for _ in here.graph.equivalent_graphs()) - 1
    ties = f" This graph ties with {plural(others, 'equivalent graph')}." if others else ""
    if improves(best):
        words = "The best move is to **#1 #2 → #3**, which gains #4.#5"
        gain = fixed(best.gain, 1) if as_shown(best.gain, 1) else "less than 0.1"
        return sentence(words, best.kind, best.parent, best.child, gain, ties)
    if here.graph.markov_equivalent(GARDEN.graph):
        words = "No move helps, and you have **the true graph or an equivalent one**.#1"
        return sentence(words, ties, tone="green")
    ours, theirs = as_shown(here.score.bic, 1), as_shown(true_score, 1)
    if ours < theirs:
        words = "No single move helps, yet the true graph scores higher: a **local optimum**.#1"
    elif ours == theirs:
        words = "No move helps. So few days **cannot tell this graph from the true one**.#1"
    else:
        words = "No move helps. On so few days, this graph **outscores the true one**.#1"
    return sentence(words, ties, tone="orange")
