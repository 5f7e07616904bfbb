"""The demo in which EM finds the hidden kinds of customer in a café."""

from collections.abc import Mapping
from functools import cache
from math import inf
from typing import Annotated

from pgm_core import (
    BayesianNetwork,
    EMStep,
    Factor,
    ancestral_sampling,
    em_steps,
    random_network,
)
from site_plugins.kit import (
    Axis,
    Choice,
    Line,
    Stepper,
    View,
    column,
    fixed,
    plot,
    sentence,
    widget,
)

from ..common.lazy_steps import LazySteps
from ..common.rounding import as_shown
from .receipts import Pile, responsibility_picture

MENU = ("Tea", "Cake", "Soup", "Bread", "Juice")
# Each kind of customer's share, and their chance of ordering each thing on the menu.
CUSTOMERS = {
    "afternoon tea": (0.40, (0.9, 0.9, 0.1, 0.1, 0.1)),
    "lunch": (0.35, (0.1, 0.1, 0.9, 0.9, 0.1)),
    "after school": (0.25, (0.1, 0.9, 0.1, 0.9, 0.9)),
}
STARTS = {"A": 1, "B": 5, "C": 4}
GUESSES = {"A": "A", "B": "B", "C": "C", "alike": "All alike"}
ROUNDS = 25


def cafe(customers: Mapping[str, tuple[float, tuple[float, ...]]]) -> BayesianNetwork:
    """A hidden kind of customer, with an arrow to each thing on the menu."""
    kind = {"Kind": tuple(customers)}
    shares, tastes = zip(*customers.values(), strict=True)
    orders = [
        Factor(kind | {item: ("yes", "no")}, [x for p in chances for x in (p, 1 - p)])
        for item, chances in zip(MENU, zip(*tastes, strict=True), strict=True)
    ]
    return BayesianNetwork([Factor(kind, shares), *orders])


RECEIPTS = ancestral_sampling(cafe(CUSTOMERS), 300).without("Kind")
COMMONEST = sorted(RECEIPTS.patterns(), key=lambda pair: -pair[1])[:8]


@cache
def lazy_em(kinds: int, start: str) -> LazySteps[EMStep]:
    guess = cafe({str(k + 1): (1 / kinds, (0.5,) * len(MENU)) for k in range(kinds)})
    if start in STARTS:
        guess = random_network(guess.graph, guess.states, seed=STARTS[start])
    return LazySteps(lambda: em_steps(guess, RECEIPTS, tolerance=-inf, max_iterations=ROUNDS))


def em_run(kinds: int, start: str, rounds: int = ROUNDS) -> list[EMStep]:
    """The first guess, and the result of each round."""
    return lazy_em(kinds, start).upto(rounds)


@widget
def hidden_kinds(
    step: Annotated[int, Stepper("Round", ROUNDS, seconds=0.5)] = 2,
    kinds: Annotated[str, Choice("Kinds to look for", "2", "3")] = "3",
    start: Annotated[str, Choice("First guess", GUESSES)] = "A",
) -> View:
    """EM finds kinds of customer that no receipt names.

    On the left are piles of like receipts, for Tea, Cake, Soup, Bread and Juice. On the right
    are each kind's chances of ordering them.
    """
    runs = {name: em_run(int(kinds), name, step) for name in GUESSES}
    now = runs[start][step]
    picture = responsibility_picture(piles(now), now.network, MENU)

    def curve(name: str) -> list[tuple[float, float]]:
        return [(done.iteration, done.log_likelihood) for done in runs[name]]

    others = [name for name in runs if name != start]
    climb = plot(
        *(Line(curve(n), "Other guesses" * (n == others[0]), "grey", "dotted") for n in others),
        Line(curve(start), "This guess"),
        Line(curve(start)[-1:], style="dots", name="now"),
        x=Axis("Round", 0, ROUNDS),
        y=Axis("Log-likelihood", -1400 if step < 2 else -1000, -740),
        height=140,
    )
    return column(picture, climb, progress(int(kinds), start, step))


def piles(step: EMStep) -> list[Pile]:
    """The E step on the commonest receipts, and on all the others together."""
    shown = [
        Pile(order, [count * q for q in step.network.marginals(order)["Kind"].values()])
        for order, count in COMMONEST
    ]
    totals = enumerate(step.counts["Kind"].values)
    rest = [max(total - sum(pile.shares[k] for pile in shown), 0) for k, total in totals]
    return [*shown, Pile(None, rest)]


def progress(kinds: int, start: str, step: int) -> View:
    """What this round did or, once the figure has stopped rising, how the run compares."""

    def log_likelihood(rounds: int) -> float:
        return em_run(kinds, start, rounds)[-1].log_likelihood

    now = log_likelihood(step)
    shown = fixed(now, 1)
    if step == 0:
        words = "The first guess knows nothing of the receipts. Its log-likelihood is #1."
        return sentence(words, shown, tone="blue")
    if start == "alike":
        words = "Kinds that start alike **stay alike**, so EM is stuck at #1."
        return sentence(words, shown, tone="orange")
    if any(as_shown(log_likelihood(n), 1) > as_shown(now, 1) for n in range(step + 1, ROUNDS + 1)):
        gain = now - log_likelihood(step - 1)
        raised = fixed(gain, 2) if as_shown(gain, 2) else "less than 0.01"
        words = "This round raised the log-likelihood by #1, to #2."
        return sentence(words, raised, shown, tone="blue")
    best = max(final_log_likelihood(kinds, guess) for guess in GUESSES)
    shortfall = as_shown(as_shown(best, 1) - as_shown(now, 1), 1)
    if shortfall > 1:
        words = "EM has settled at #1, a **local optimum**: another guess reaches #2."
    elif shortfall:
        words = "EM has reached #1, **just short** of the #2 from another guess."
    else:
        words = "EM has settled at #1, as high as any of these guesses reaches."
    return sentence(words, shown, fixed(best, 1), tone="orange" if shortfall > 1 else "green")


def learnt_cafe() -> BayesianNetwork:
    return em_run(3, "A")[-1].network


def final_log_likelihood(kinds: int, start: str) -> float:
    """The log-likelihood at which a run of EM ends."""
    return em_run(kinds, start)[-1].log_likelihood
