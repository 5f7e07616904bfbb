"""The demos of elimination in a Bayesian network: evidence, and barren nodes."""

from functools import lru_cache
from typing import Annotated

from pgm_core import UndirectedGraph, elimination_plan, variable_elimination, without_barren
from pgm_core.examples import burglary
from site_plugins.kit import (
    Choice,
    Nodes,
    Stepper,
    Tone,
    View,
    bars,
    column,
    control,
    diagram,
    fixed,
    listed,
    note,
    number,
    row,
    sentence,
    settle,
    widget,
)
from site_plugins.kit.views.working.elimination import NEW_TABLE, Elimination

from ..common.lettered import CLINIC_MEANINGS, CLINIC_PLACES, chest_clinic, lettered

Names = tuple[str, ...]

ALARM = lettered(burglary(), {name: name[0] for name in burglary().variables})
CLINIC = chest_clinic()
HOUSE = {
    "B": (0, 0.9),
    "E": (2.4, 0.9),
    "A": (1.2, 2),
    "J": (0, 2.9),
    "M": (2.4, 2.9),
    "factor1": (0, 0),
    "factor2": (2.4, 0),
    "factor3": (1.2, 0.9),
    "factor4": (0, 2),
    "factor5": (2.4, 2),
}


@lru_cache
def alarm_run(calls: Names = ("J", "M")) -> Elimination:
    unheard = [name for name in "JM" if name not in calls]
    return Elimination(ALARM, ["B"], dict.fromkeys(calls, "yes"), [*unheard, "E", "A"])


@widget
def burglar_alarm(
    step: Annotated[int, Stepper("Step", 5, seconds=2.5)] = 1,
    calls: Annotated[Names, Nodes("Known to have called", "J", "M")] = ("J", "M"),
) -> View:
    """Each variable that is summed out turns into a factor.

    Step through the sum. Select J or M to forget that call, or to observe it.
    """
    run = alarm_run(calls)
    done = min(step, len(run.steps))
    if done == len(run.steps):
        weights = run.steps[-1].result
        words = sentence(
            "The two weights add up to #1, the probability of the evidence. Divide by it: the "
            "probability of a burglary is **#2**.",
            number(weights.total, 4),
            fixed(weights.normalize()["yes"], 4),
            tone="green",
        )
    elif done:
        latest = run.left[done][-1].symbol
        words = sentence(
            "The factors that mention $#1$ are multiplied, and $#1$ is summed out. The new factor "
            "#2 takes their place.",
            run.steps[done - 1].variable,
            latest,
            tone=NEW_TABLE,
        )
    else:
        words = sentence(
            "Each CPT is a factor. An observed variable is fixed in its CPT, and drops out of it.",
            tone="grey",
        )
    working = run.working(done) if done else run.remainder(0)
    return column(
        control("step", last=len(run.steps)),
        row(column(factors_left(run, min(done, len(run.steps) - 1))), column(working)),
        words,
    )


def factors_left(run: Elimination, done: int) -> View:
    """The factor graph. Each new factor stands where the variable that it summed out stood."""
    node = {f"tau{i}": step.variable or "" for i, step in enumerate(run.steps[:done], 1)}
    live = {node.get(it.name, it.name): it for it in run.left[done]}
    edges = [(name, x) for name, it in live.items() for x in it.scope]
    cut = [(f"factor{4 + 'JM'.index(x)}", x) for x in run.seen]
    cut = [edge for edge in cut if edge[0] in live]
    latest = node.get(f"tau{done}")
    tones: dict[str, Tone] = {latest: NEW_TABLE} if latest else {}
    return diagram(
        UndirectedGraph([*edges, *cut], [*dict.fromkeys([*ALARM.variables, *live])]),
        HOUSE,
        spacing=82,
        toggles="calls",
        observed=run.seen,
        squares=[*live, *node.values()],
        labels=dict.fromkeys(node.values(), "") | {name: it.symbol for name, it in live.items()},
        names={variable: name for name, variable in node.items()},
        tones=tones,
        edge_tones={edge: NEW_TABLE for edge in edges if edge[0] == latest},
        faded=[name for name in node.values() if name not in live],
        dashed=cut,
    )


@widget
def barren_nodes(
    query: Annotated[str, Choice("Ask about", *CLINIC.variables)] = "L",
    seen: Annotated[Names, Nodes("Seen to be true", *CLINIC.variables)] = ("B",),
) -> View:
    """Only the query, the evidence and their ancestors matter.

    Select a node to observe it.
    """
    seen = tuple(name for name in seen if name != query)
    settle(seen=seen)
    evidence = dict.fromkeys(seen, "yes")
    pruned = without_barren(CLINIC, query, evidence)
    barren = [name for name in CLINIC.variables if name not in pruned.variables]
    models = {"Whole": CLINIC, "Pruned": pruned}
    costs = {name: elimination_plan(it, query, evidence).cost for name, it in models.items()}
    chances = {
        name: variable_elimination(it, query, evidence).normalize()["yes"]
        for name, it in models.items()
    }
    picture = diagram(
        CLINIC.graph,
        CLINIC_PLACES,
        spacing=70,
        toggles="seen",
        observed=seen,
        tones={query: "blue"},
        faded=[*barren, *(edge for edge in CLINIC.graph.edges if edge[1] in barren)],
    )
    comparison = column(
        bars(costs, "Cells in the products", most=50, tones={"Whole": "grey"}),
        bars(
            chances, f"Posterior of {query}", tones={"Whole": "grey"}, written=lambda p: fixed(p, 4)
        ),
        note("; ".join(f"{x}:\u00a0{meaning}" for x, meaning in CLINIC_MEANINGS.items()) + "."),
    )
    if barren:
        words = (
            "#1 #2 **barren**. Pruning takes the cost from #3 cells to #4, and the answer stays."
        )
    else:
        words = "**No node is barren**: each is the query, is observed, or is an ancestor of those."
    verb = "is" if len(barren) == 1 else "are"
    return column(
        row(column(picture), comparison), sentence(words, listed(barren), verb, *costs.values())
    )
