"""A sampler's first draws, with the random number behind each state."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import takewhile

import pgm_core
from pgm_core import BayesianNetwork, Chains, Dataset, ForwardStep, Samples
from site_plugins.kit import Content, View, diagram, fixed, note, number, sentence, table
from site_plugins.kit.views.working.samples import first_draws, first_sweeps
from site_plugins.workbench.model.words import abridged

from .steps import MOST_DRAWN, SCALE, Page, Problem, Step, Unworkable

DRAWS = 10
_MOST_COLUMNS = 8
_MOST_CHANCES = 8
_HOW = (
    "Each draw takes a random number $u$ between 0 and 1. Lay the node's probabilities end to end "
    "from 0, and take the state in which $u$ falls."
)


def rejection(problem: Problem) -> list[Step]:
    """A step for each sample, which is kept only if it agrees with the evidence."""
    return _forward(problem, weighted=False)


def weighting(problem: Problem) -> list[Step]:
    """A step for each sample, with its weight."""
    return _forward(problem, weighted=True)


def gibbs(problem: Problem) -> list[Step]:
    """A step for each sweep of one chain."""
    model, evidence, seed = problem.model, problem.evidence, problem.seed
    if len(problem.seen) == len(model.states):
        raise Unworkable("Every node is observed, so there is nothing to draw.")
    chains = pgm_core.gibbs_sampling(model, DRAWS, evidence, seed=seed, chains=1)
    updates = [
        *takewhile(lambda it: it.sweep < DRAWS, pgm_core.gibbs_steps(model, evidence, seed=seed))
    ]

    def page(index: int) -> Page:
        rows: list[list[Content]] = [
            [
                _states(it.blanket),
                _chances(("/".join(states), p) for states, p in it.probabilities.items()),
                fixed(it.uniform, 4),
                _states({node: it.sample[node] for node in it.variables}),
            ]
            for it in updates
            if it.sweep == index
        ]
        tied = any(len(block) > 1 for block in chains.blocks)
        return Page(
            sentence("Sweep #1 redraws each unobserved node, given its Markov blanket.", index + 1),
            after=[
                table(["Blanket", "Probabilities", "u", "Drawn"], rows, numeric=[2]),
                note("Nodes that zeros or near-zeros tie are redrawn together.") if tied else None,
                note("The sweeps so far. A state that has just changed is bold."),
                first_sweeps(chains, index + 1, _columns(problem)),
                _estimates(problem, chains, index),
            ],
        )

    said = "Start from any possible state, with the evidence held fixed, and sweep over the nodes."
    return _steps(problem, said, "Sweep", page, chains.runs[0])


def _forward(problem: Problem, weighted: bool) -> list[Step]:
    model, seed = problem.model, problem.seed
    if not isinstance(model, BayesianNetwork):
        raise Unworkable("Drawing from parents to children needs arrows.", "gibbs")
    sampler = pgm_core.likelihood_weighting if weighted else pgm_core.rejection_sampling
    samples = sampler(model, DRAWS, problem.evidence, seed=seed)
    held = problem.evidence if weighted else None

    def page(index: int) -> Page:
        steps = [*pgm_core.ancestral_steps(model, held, seed=seed, index=index)]
        rows: list[list[Content]] = [
            [
                _states(it.parents),
                _chances(it.probabilities.items()),
                "given" if it.uniform is None else fixed(it.uniform, 4),
                _states({it.variable: it.state}),
            ]
            for it in steps
        ]
        return Page(
            sentence("Sample #1 draws each node, given its parents.", index + 1),
            after=[
                table(["Parents", "Probabilities", "u", "Drawn"], rows, numeric=[2]),
                _weight(problem, steps) if weighted else _verdict(problem, samples, index),
                first_draws(samples, index + 1, _columns(problem)),
                _estimates(problem, samples, index),
            ],
        )

    said = "Draw every node from parents to children, and reject a sample that misses the evidence."
    if weighted:
        said = "Hold the evidence fixed, draw the rest, and weigh a sample by how well it fits."
    return _steps(problem, said, "Sample", page, samples.data)


def _steps(
    problem: Problem, method: str, noun: str, page: Callable[[int], Page], drawn: Dataset
) -> list[Step]:
    start = Page([sentence(method), note(_HOW)])
    return [
        Step("The method", lambda: start, partial(_picture, problem, problem.seen)),
        *(
            Step(f"{noun} {i + 1}", partial(page, i), partial(_picture, problem, drawn[i]))
            for i in range(DRAWS)
        ),
    ]


def _weight(problem: Problem, steps: Sequence[ForwardStep]) -> View:
    fits = [
        number(it.probabilities[it.state] if isinstance(found, str) else found[it.state], 4)
        for it in steps
        if (found := problem.evidence.get(it.variable)) is not None
    ]
    product = f"{' × '.join(fits)} = " * (len(fits) > 1)
    said = "Its weight is the likelihood of the evidence: #1**#2**."
    return note(said, product, number(steps[-1].weight, 4))


def _verdict(problem: Problem, samples: Samples, index: int) -> View:
    weight, drawn = samples.weights[index], samples.data[index]
    if weight:
        return note("This sample is **kept**.")
    wrong = [f"{node} = {state}" for node, state in problem.seen.items() if drawn[node] != state]
    if wrong:
        return note("This sample is **rejected**, as it lacks #1.", abridged(wrong))
    return note("This sample is **rejected**: soft evidence keeps each in proportion to its fit.")


def _estimates(problem: Problem, run: Samples | Chains, index: int) -> Content:
    if not problem.asked:
        return None
    rows = [
        [f"{node} = {state}", "none yet" if share is None else number(share, 4)]
        for node in problem.asked
        for state in problem.model.states[node]
        for share in [run.running(node, state)[index]]
    ]
    return table(["State", "Estimate so far"], rows, numeric=[1])


def _columns(problem: Problem) -> list[str]:
    """Every node or, if they are many, those that matter most."""
    nodes = problem.model.variables
    wanted = [*dict.fromkeys([*problem.asked, *problem.evidence, *nodes])][:_MOST_COLUMNS]
    return [node for node in nodes if node in wanted]


def _states(states: Mapping[str, str]) -> str:
    return ", ".join(f"{node} =\u00a0{state}" for node, state in states.items()) or "–"


def _chances(chances: Iterable[tuple[str, float]]) -> str:
    return abridged([f"{state}:\u00a0{number(p, 4)}" for state, p in chances], _MOST_CHANCES)


def _picture(problem: Problem, drawn: Mapping[str, str | None]) -> Content:
    if len(problem.model.states) > MOST_DRAWN:
        return None
    notes = {node: state or "" for node, state in drawn.items()}
    at = dict(problem.positions)
    return diagram(problem.model.graph, at, spacing=SCALE, observed=problem.seen, notes=notes)
