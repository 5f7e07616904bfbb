"""Each way to learn, as stages. The reader may stop at any of them."""

from collections.abc import Iterator
from itertools import compress
from operator import and_
from typing import NamedTuple

import pgm_core
from pgm_core import DAG, BayesianNetwork, Dataset, ImpossibleEvidence, ModelError, QueryError
from pgm_core.graphs.extension import oriented_lines
from pgm_core.learning.parameters import conditional
from site_plugins.kit import fixed, plural
from site_plugins.workbench.model.network import Network, check_limit
from site_plugins.workbench.model.words import abridged

from .matching import match, starting_point
from .packing import decoded

MOST_COLUMNS = 100
MOST_ROUNDS = 200
SIGNIFICANCE = 0.05
# Added to each probability of a start that rules out some of the data.
_SOFTENING = 0.01
# With more values, a round of EM without NumPy could keep Stop waiting.
_MOST_ON_LISTS = 5_000


class Stage(NamedTuple):
    """How far the work has come, and what it has `found` if that is of any use yet."""

    words: str
    found: BayesianNetwork | DAG | None = None


def fit_tables(network: Network, data: Dataset, pseudocount: float, rounds: int) -> Iterator[Stage]:
    """Tables by counting or, if there are gaps, by up to `rounds` of EM."""
    found = match(network, data)
    start, is_random = starting_point(network, found)
    has_gaps, data, rows = found.has_gaps(data), found.applied(data), plural(len(data), "row")
    more = f" The states of {abridged(found.relabelled, 5)} are now the data's." * bool(
        found.relabelled
    )
    if not has_gaps:
        fitted = pgm_core.fit(start.graph, data, pseudocount)
        totals = [data.counts(*scope[:-1]) for scope in start.graph.scopes() if scope[1:]]
        if unseen := sum(total.values.count(0) for total in totals):
            more += f" With no data, {plural(unseen, 'table row')} stayed uniform."
        score = fixed(pgm_core.log_likelihood(fitted, data), 2)
        yield Stage(f"Fitted the tables by counting {rows}: log-likelihood {score}.{more}", fitted)
        return
    if len(data) * len(found.states) > _MOST_ON_LISTS:
        import numpy  # noqa: F401  EM uses it once it is there.
    more += " It began from random tables around the hidden nodes." * is_random
    steps = pgm_core.em_steps(start, data, pseudocount=pseudocount, max_iterations=rounds)
    try:
        next(steps)
    except ImpossibleEvidence:
        more += " It began from softened tables, as their zeros ruled out some rows."
        start = BayesianNetwork(conditional(table, _SOFTENING) for table in start.factors)
        steps = pgm_core.em_steps(start, data, pseudocount=pseudocount, max_iterations=rounds)
        next(steps)
    yield Stage("EM has yet to finish a round.")
    for step in steps:
        verb = "converged in" if step.converged else "has done"
        done = f"{verb} {plural(step.iteration, 'round')}"
        score = fixed(step.log_likelihood, 2)
        yield Stage(f"EM {done} on {rows}: log-likelihood {score}.{more}", step.network)


def hill_climbing(data: Dataset) -> Iterator[Stage]:
    """A graph by hill climbing on BIC, and then a tabu search from its top."""
    data, rows = _complete(data)
    for moves, step in enumerate(pgm_core.hill_climb_steps(data)):
        said = f"Hill climbing has made {plural(moves, 'move')} on {rows}"
        found = _with_unoriented(step.graph) if moves else None
        yield Stage(f"{said}: BIC {fixed(step.score.bic, 2)}.", found)
    best = pgm_core.hill_climb(data, step.graph)
    said = f"Hill climbing found {plural(len(best.edges), 'edge')} in {rows}"
    yield Stage(f"{said}: BIC {fixed(pgm_core.score(best, data).bic, 2)}.", _with_unoriented(best))


def pc_algorithm(data: Dataset) -> Iterator[Stage]:
    """A graph by the PC algorithm. Until the tests are over, it has edges that mean nothing."""
    data, rows = _complete(data)
    tests = 0
    for step in pgm_core.pc_steps(data, SIGNIFICANCE):
        tests, (_, arrows, lines) = tests + (step.p_value is not None), step.graph
        left = plural(len(arrows) + len(lines), "edge")
        yield Stage(f"The PC algorithm has made {plural(tests, 'test')}, with {left} left.")
    said = f"The PC algorithm found {plural(len(arrows) + len(lines), 'edge')} in {rows}."
    directed = DAG(arrows, data.variables)
    try:
        turned = oriented_lines(directed, list(lines))
    except ModelError:
        said += " No DAG agrees with all its tests: one erred, or a common cause is hidden."
        order = directed.topological_order()
        turned = [(a, b) if order.index(a) < order.index(b) else (b, a) for a, b in lines]
    yield Stage(said, DAG([*arrows, *turned], data.variables).with_roles(unoriented=turned))


def _complete(data: Dataset) -> tuple[Dataset, str]:
    """The rows that have no gap, and the words for them in a message."""
    check_limit(len(data.variables), MOST_COLUMNS, "columns to learn a graph")
    if len(data.variables) < 2:
        raise QueryError("Learning a graph takes at least two columns.")
    if data.complete:
        return data, plural(len(data), "row")
    is_whole = [True] * len(data)
    for name in filter(data.missing, data.variables):
        has_value = map(len(data.states[name]).__ne__, data.packed(name))
        is_whole = [*map(and_, is_whole, has_value)]
    if not any(is_whole):
        raise QueryError("Every row has a gap. Under Columns, leave out those with the most.")
    codes = {name: bytes(compress(data.packed(name), is_whole)) for name in data.variables}
    whole = decoded(codes, data.states, data.states)
    return whole, f"the {plural(len(whole), 'row')} with no gap"


def _with_unoriented(graph: DAG) -> DAG:
    """With the role `unoriented` on each arrow that differs within its equivalence class."""
    free = {frozenset(line) for line in graph.essential_graph().lines}
    return graph.with_roles(unoriented=[edge for edge in graph.edges if frozenset(edge) in free])
