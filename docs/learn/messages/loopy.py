"""The demo that passes messages round loops, beside the exact answer."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated

from pgm_core import EnergyModel, Factor, LoopySweep, UndirectedGraph, loopy_messages
from site_plugins.kit import (
    Axis,
    Choice,
    Line,
    Rule,
    Slider,
    Stepper,
    Tone,
    View,
    column,
    control,
    diagram,
    fixed,
    hide,
    note,
    plot,
    plural,
    row,
    sentence,
    widget,
)

from ..common.rounding import as_shown

CIRCLES = {
    "tree": UndirectedGraph.parse("a-b b-c c-d"),
    "loop": UndirectedGraph.cycle("abcd"),
    "all": UndirectedGraph.complete("abcd"),
}
CORNERS = {"a": (0, 0), "b": (1, 0), "c": (1, 1), "d": (0, 1)}
# All twelve messages would crowd the picture.
SHOWN = [("a", "b"), ("b", "c"), ("c", "d"), ("d", "a"), ("b", "a"), ("c", "a")]
LEAN, SWEEPS = 0.1, 60

Sweep = tuple[LoopySweep, dict[tuple[str, str], Factor]]


@lru_cache
def voters(graph: str, coupling: float) -> EnergyModel:
    return EnergyModel.ising(CIRCLES[graph], coupling, field=LEAN)


@lru_cache
def exact_marginal(graph: str, coupling: float) -> float:
    return voters(graph, coupling).marginals()["a"]["+1"]


@lru_cache
def sweeps_of(graph: str, coupling: float, damping: float = 0) -> tuple[Sweep, ...]:
    model = voters(graph, coupling)
    return tuple(loopy_messages(model, damping=damping, sweeps=SWEEPS, tolerance=1e-4))


def loopy_history(graph: str, coupling: float, damping: float = 0) -> list[float]:
    return [sweep.marginals["a"]["+1"] for sweep, _ in sweeps_of(graph, coupling, damping)]


@lru_cache
def initial_belief() -> float:
    """A friend's belief before any message."""
    return exact_marginal("tree", 0)


@widget
def loopy_beliefs(
    graph: Annotated[
        str, Choice("Graph", {"tree": "No loop", "loop": "One loop", "all": "Many loops"})
    ] = "all",
    coupling: Annotated[float, Slider("Coupling, $J$", -1.5, 1.5, step=0.1)] = 0.6,
    damping: Annotated[float, Slider(r"Damping, $\lambda$", 0, 0.9, step=0.1)] = 0,
    sweep: Annotated[int, Stepper("Sweep", SWEEPS, seconds=1)] = SWEEPS,
) -> View:
    """Pass messages as if there were no loops, and compare with the exact answer.

    Press Play. Each number is the share of a message's weight that is on yes.
    """
    run, truth = sweeps_of(graph, coupling, damping), exact_marginal(graph, coupling)
    beliefs, now = (
        [initial_belief(), *loopy_history(graph, coupling, damping)],
        min(sweep, len(run)),
    )
    trace = list(enumerate(beliefs))[: now + 1]
    history = plot(
        Rule(y=truth, label="Exact", tone="green"),
        Line(trace, "Belief of a"),
        Line(trace[-1:], style="dots", name="now"),
        x=Axis("Sweep", 0, max(len(run), 10)),
        y=Axis("Probability of a yes vote", 0, 1),
    )
    if now < len(run):
        words = "After #1, $a$ believes **#2**. The exact answer is #3."
        verdict = sentence(words, plural(now, "sweep"), fixed(beliefs[now]), fixed(truth))
    else:
        converged = run[-1][0].converged
        verdict = (
            converged_verdict(graph, beliefs[1:], truth)
            if converged
            else unconverged_verdict(beliefs)
        )
    picture = column(
        message_diagram(graph, coupling, run[now - 1][1] if now else {}),
        note("Shown: the messages that go clockwise, and in blue all those to $a$."),
    )
    if not damping:  # It has a demo of its own, and shows here only if a link has set it.
        hide("damping")
    return column(control("sweep", last=len(run)), row(picture, history), verdict)


@widget
def damped_beliefs(
    trouble: Annotated[
        str, Choice("Coupling", {"swings": "$J = -1$, oscillates", "echoes": "$J = 1$, echoes"})
    ] = "swings",
    damping: Annotated[float, Slider(r"Damping, $\lambda$", 0, 0.9, step=0.1)] = 0.3,
) -> View:
    """Damping can settle the four friends' messages, but cannot correct them."""
    coupling = -1 if trouble == "swings" else 1
    truth, beliefs = exact_marginal("all", coupling), loopy_history("all", coupling, damping)
    undamped = [initial_belief(), *loopy_history("all", coupling)]
    history = plot(
        Line(enumerate(undamped), "No damping", "grey", width=1, opacity=0.35),
        Rule(y=truth, label="Exact", tone="green"),
        Line(enumerate([initial_belief(), *beliefs]), "Damped", name="damped"),
        Line([(len(beliefs), beliefs[-1])], style="dots", name="end"),
        x=Axis("Sweep", 0, SWEEPS),
        y=Axis("Belief in a yes vote", 0, 1),
    )
    converged = sweeps_of("all", coupling, damping)[-1][0].converged
    return column(
        history,
        converged_verdict("all", beliefs, truth) if converged else unconverged_verdict(beliefs),
    )


def message_diagram(graph: str, coupling: float, heard: dict[tuple[str, str], Factor]) -> View:
    """A message from friend to friend is the one that the factor between them sends."""
    factors = voters(graph, coupling).to_factor_graph().named_factors
    said = {
        (sender, receiver): message["+1"]
        for (factor, receiver), message in heard.items()
        for sender in factors[factor].variables
    }
    links = [link for link in SHOWN if CIRCLES[graph].adjacent(*link)]
    return diagram(
        CIRCLES[graph],
        CORNERS,
        spacing=200,
        tones={"a": "blue"},
        tokens={link: fixed(said.get(link, 0.5), 2) for link in links},
        token_tones={link: "grey" for link in links if link[1] != "a"},
    )


def converged_verdict(graph: str, beliefs: Sequence[float], truth: float) -> View:
    error = as_shown(as_shown(beliefs[-1]) - as_shown(truth))
    tone: Tone = "green"
    if CIRCLES[graph].is_forest() and error:
        verdict = "With no loop, a few more sweeps would bring it to the **exact** #3."
    elif CIRCLES[graph].is_forest():
        verdict = "With no loop, that is the **exact** answer."
    elif abs(error) < 0.02:
        verdict = "That is **close** to the exact #3."
    else:
        verdict, tone = "That is **wrong**: the exact answer is #3.", "orange"
    words = "The messages converge after #1, to a belief of #2. " + verdict
    return sentence(
        words, plural(len(beliefs), "sweep"), fixed(beliefs[-1]), fixed(truth), tone=tone
    )


def unconverged_verdict(beliefs: Sequence[float]) -> View:
    older, old, new = beliefs[-3:]
    if (old - older) * (new - old) < 0 and abs(new - old) > 0.002:
        words = "After #1 sweeps the messages have **not converged**. The belief swings between "
        return sentence(words + "#2 and #3.", SWEEPS, *map(fixed, sorted((old, new))), tone="red")
    words = "After #1 sweeps the messages have **not converged**. They are still moving, slowly."
    return sentence(words, SWEEPS, tone="grey")
