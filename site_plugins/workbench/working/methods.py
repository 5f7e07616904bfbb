"""From the bench to the steps of the method that is chosen."""

from collections.abc import Callable
from functools import lru_cache

from pgm_core import BayesianNetwork, ImpossibleEvidence, SamplingFailed, TooLarge, without_barren
from site_plugins.workbench.model.bench import Bench

from .elimination import elimination
from .junction import junction_tree
from .messages import on_factor_graph
from .steps import MOST_NODES, Problem, Step, Unworkable

_EXACT: dict[str, Callable[[Problem], list[Step]]] = {
    "elimination": elimination,
    "messages": on_factor_graph,
    "junction": junction_tree,
}


def is_exact(bench: Bench) -> bool:
    """Whether the method is no sampler."""
    return bench.working.method in _EXACT


def maximizes(bench: Bench) -> bool:
    """Whether the question is the most probable state of all the nodes."""
    return bench.working.maximize and is_exact(bench)


def free_nodes(bench: Bench) -> list[str]:
    """The nodes that are neither observed nor set by force."""
    fixed = dict((*bench.evidence, *bench.document.interventions))
    return [node for node in bench.network.states if node not in fixed]


def problem_of(bench: Bench) -> Problem:
    """What is asked, of the part of the model that is used. There must be tables."""
    model, document, free = bench.model, bench.document, set(free_nodes(bench))
    assert model is not None
    asked = () if maximizes(bench) else tuple(n for n in document.plan.asked if n in free)
    places = tuple(bench.network.graph.positions.items())
    problem = Problem(
        model,
        places,
        bench.findings,
        document.interventions,
        asked,
        document.plan.order,
        maximizes(bench),
        bench.working.seed,
    )
    is_about_something = bool(asked or problem.evidence) and not problem.maximize
    if bench.working.pruned and is_about_something and isinstance(model, BayesianNetwork):
        model = without_barren(model, asked, problem.evidence)
    return problem._replace(
        model=model,
        positions=tuple(place for place in places if place[0] in model.states),
        order=tuple(node for node in problem.order if node in model.states),
    )


@lru_cache(maxsize=2)
def steps_of(method: str, problem: Problem) -> list[Step]:
    """At least one step, or `Unworkable`."""
    count = len(problem.model.states)
    if not count:
        raise Unworkable("There are no nodes yet.")
    if count > MOST_NODES:
        advice = " Ask about a node, and leave out barren nodes." * problem.model.graph.directed
        raise Unworkable(f"Working is shown for up to {MOST_NODES} nodes, not {count:,}.{advice}")
    try:
        if method in _EXACT:
            return _EXACT[method](problem)
        from . import sampling  # The samplers are a download of their own.

        samplers = {"rejection": sampling.rejection, "weighting": sampling.weighting}
        return samplers.get(method, sampling.gibbs)(problem)
    except ImpossibleEvidence:
        raise Unworkable("The evidence is impossible, so there is nothing to work out.") from None
    except (SamplingFailed, TooLarge) as error:
        raise Unworkable(str(error)) from None
