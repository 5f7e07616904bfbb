"""Bayes ball, a round at a time."""

from typing import Annotated

from pgm_core import DAG, bayes_ball
from site_plugins.kit import (
    Nodes,
    Stepper,
    Tone,
    View,
    column,
    control,
    diagram,
    listed,
    sentence,
    settle,
    widget,
)
from site_plugins.kit.views.working.separation import ACTIVE, INDEPENDENT, X_TONE

from .paths import SPACING

COURT = DAG.parse("a>c b>c c>d b>e e>g f>g", nodes=[*"abcdefg"])
AT = {
    "a": (0, 0),
    "b": (1.4, 0),
    "c": (0.7, 0.8),
    "d": (0.7, 1.9),
    "e": (2.1, 0.8),
    "f": (3, 0.8),
    "g": (2.55, 1.9),
}


@widget
def pass_the_ball(
    step: Annotated[int, Stepper("Round", 9)] = 2,
    seen: Annotated[tuple[str, ...], Nodes("Observed", *"bcdefg")] = ("d",),
) -> View:
    """One search from node a finds all that are not d-separated from it.

    Step through the rounds. Select a node to observe it.
    """
    rounds = list(bayes_ball(COURT, "a", seen))
    step = min(step, len(rounds))
    settle(step=step)
    made = [it for passes in rounds[: step + 1] for it in passes]
    now = rounds[step] if step < len(rounds) else ()
    reached = {receiver for _, receiver in made}.difference(seen)
    missed = [node for node in COURT.nodes if node not in {"a", *reached, *seen}]
    tones: dict[str, Tone] = {} if now else dict.fromkeys(missed, INDEPENDENT)
    tones |= dict.fromkeys(reached, ACTIVE) | {"a": X_TONE}
    picture = diagram(
        COURT,
        AT,
        spacing=SPACING,
        observed=seen,
        toggles="seen",
        tones=tones,
        edge_tones={edge: ACTIVE for edge in COURT.edges if edge in made or edge[::-1] in made},
        tokens=dict.fromkeys(now, ""),
    )
    if now:
        senders, before = dict.fromkeys(sender for sender, _ in now), rounds[step - 1]
        says = sentence("#1", " ".join(rule(it, before, now, seen) for it in senders), tone=ACTIVE)
    elif missed:
        words = "No new pass is left. The ball never came to #1: **d-separated** from a, given #2."
        says = sentence(words, listed(missed), listed(seen), tone=INDEPENDENT)
    else:
        says = sentence("No new pass is left. The ball came to **every** unobserved node.")
    return column(control("step", last=len(rounds)), picture, says)


Passes = tuple[tuple[str, str], ...]


def rule(node: str, before: Passes, now: Passes, seen: tuple[str, ...]) -> str:
    """Why a node passes the ball as it does in this round."""
    to = " and ".join(receiver for sender, receiver in now if sender == node)
    if node == "a":
        return f"The ball starts at a, which passes it to {to}."
    if node in seen:
        return f"Node {node} is observed and got the ball from a parent, so it bounces up to {to}."
    if any((child, node) in before for child in COURT.children(node)):
        return f"Node {node} got the ball from a child, so it may pass up or down: to {to}."
    return f"Node {node} got the ball from a parent, so it passes only down, to {to}."
