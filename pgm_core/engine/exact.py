"""The exact engine behind a model's queries. It keeps its plans between them."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import partial
from math import inf, prod
from typing import NamedTuple, TypeVar

from pgm_core.engine.barren import ancestral_set, predicted, with_dependent_parents
from pgm_core.engine.passes import Run
from pgm_core.engine.plans import Possible, Scope
from pgm_core.engine.problems import Problem, check_size
from pgm_core.errors import ImpossibleEvidence, TooLarge
from pgm_core.factor import Factor, indicator, unchecked
from pgm_core.queries import Distribution, Findings, Marginals
from pgm_core.scopes import Row
from pgm_core.tables import Cells

T = TypeVar("T")

_PLANS_KEPT = 16
# Planning and running one more factor takes about as long as this many cells.
_CELLS_A_FACTOR = 25_000
# Planning in parts stops at this many factors in all, so that a refusal stays quick.
_MOST_PLANNED = 30_000


class _Part(NamedTuple):
    """A planned `problem`, with the numbers to put into it."""

    problem: Problem
    factors: list[tuple[Scope, Factor]]
    known: Possible

    @property
    def possible(self) -> Possible:
        return self.problem.possible if self.problem.narrowed else self.known

    def places(self, v: int) -> Sequence[int]:
        """The states of a variable that the problem's tables have rows for."""
        return self.possible.get(v) or range(self.problem.sizes[v])


class Engine:
    """Exact answers about a product of factors. No answer depends on what was asked before.

    For a Bayesian network, give the variables with `parents_first`, and their tables in the order
    of `states`. A query then leaves out those that it does not need.
    """

    __slots__ = (
        "_factors",
        "_families",
        "_names",
        "_numbers",
        "_parents_first",
        "_plans",
        "_sizes",
        "_states",
    )

    def __init__(
        self,
        states: Mapping[str, Row],
        factors: Iterable[Factor],
        parents_first: Sequence[str] = (),
    ) -> None:
        self._states, self._names = states, list(states)
        self._numbers = {name: v for v, name in enumerate(states)}
        self._sizes = list(map(len, states.values()))
        number = self._numbers.__getitem__
        self._parents_first = list(map(number, parents_first))
        self._factors = [(tuple(map(number, factor.variables)), factor) for factor in factors]
        self._families = [scope for scope, _ in self._factors]
        if not parents_first:
            covered = {v for scope, _ in self._factors for v in scope}
            self._factors += [
                ((v,), indicator({name: states[name]}))
                for name, v in self._numbers.items()
                if v not in covered
            ]
        self._plans: dict[object, Problem] = {}

    def marginals(self, evidence: Findings, limit: int | None) -> Marginals:
        """The posterior of every variable."""
        found = self._posteriors(evidence, limit, self._parents_first)
        return Marginals(
            (name, Distribution(zip(own, found[v], strict=True)))
            for v, (name, own) in enumerate(self._states.items())
        )

    def log_partition(self, evidence: Findings, limit: int | None) -> float:
        """The log of the total weight of the states, given the `evidence`."""
        part = self._part(evidence, ())
        check_size(part.problem.cells, limit)
        return self._solve(part, evidence, lambda run: run.log_partition)

    def joint(self, names: Sequence[str], evidence: Findings, limit: int | None) -> Factor:
        """The posterior of these unobserved variables together."""
        asked = [self._numbers[name] for name in names]
        states = {name: self._states[name] for name in names}
        if len(asked) == 1:
            return unchecked(states, self._posterior(asked[0], evidence, limit), in_logs=False)
        check_size(prod(map(len, states.values())), limit, as_lists=True)
        part = self._part(evidence, asked, last=asked)
        check_size(part.problem.cells, limit)
        rows = self._possible_rows(part, names)
        if all(len(own) == 1 for own in rows.values()):
            weights = self._solve(part, evidence, lambda _: Factor(rows, [1]))
        else:
            free = [self._names[v] for v in part.problem.plan.scopes[part.problem.plan.roots[-1]]]
            stored = {name: rows[name] for name in free} | rows
            weights = self._solve(part, evidence, lambda run: unchecked(stored, *run.last_root()))
        if weights.log_total == -inf:
            raise evidence.impossible()
        return _padded(weights.reorder(*names).normalize(), states)

    def factor_marginals(self, evidence: Findings, limit: int | None) -> list[Factor]:
        """For each factor, the posterior of all its variables, the observed ones included."""
        part = self._part(evidence, range(len(self._sizes)))
        check_size(part.problem.cells, limit)
        count = len(self._families)
        weights, in_logs = self._solve(part, evidence, lambda run: run.factor_weights(count))
        marginals = []
        for number, (_, factor) in enumerate(self._factors[:count]):
            rows = self._possible_rows(part, factor.variables)
            joint = unchecked(rows, weights.get(number, [1.0]), in_logs)
            marginals.append(_padded(joint.normalize(), dict(factor.states)))
        return marginals

    def best_states(
        self, names: Collection[str], evidence: Findings, limit: int | None
    ) -> dict[str, str]:
        """The likeliest joint state of these unobserved variables, with the rest summed out."""
        asked = [self._numbers[name] for name in names]
        # Sums and maxima do not commute, so the maximized variables must be eliminated last.
        part = self._part(evidence, asked, last=asked, maximize=True)
        check_size(part.problem.cells, limit)
        chosen = self._solve(part, evidence, Run.best_states)
        return {
            name: self._states[name][part.places(v)[chosen.get(v, 0)]]
            for name, v in zip(names, asked, strict=True)
        }

    def _posterior(self, v: int, evidence: Findings, limit: int | None) -> Cells:
        """One posterior, by the part of the work for them all that it needs."""
        order = self._parents_first
        if order:
            needed = ancestral_set(self._families, [v, *self._given(evidence)])
            order = [other for other in order if other in needed]
        try:
            return self._posteriors(evidence, limit, order, v)[v]
        except TooLarge as refusal:
            # By bad luck, the plan for fewer variables can be larger than that for them all.
            if _cells(self._covering(evidence, self._parents_first)) >= refusal.needed:
                raise
        return self._posteriors(evidence, limit, self._parents_first)[v]

    def _posteriors(
        self, evidence: Findings, limit: int | None, order: Sequence[int], only: int | None = None
    ) -> dict[int, Cells]:
        """The posteriors, at least of the `only` variable. A network is cut down to `order`."""
        parts = self._covering(evidence, order)
        check_size(_cells(parts), limit)
        found: dict[int, Cells] = {}
        for part in parts:
            planned = only is not None and any(only in own for own in part.problem.plan.scopes)
            read = partial(Run.posteriors, only=only if planned else None)
            own = self._solve(part, evidence, read)
            for v, places in part.possible.items():
                if v in own or len(places) == 1:
                    chances = dict(zip(places, own.get(v, [1.0]), strict=True))
                    own[v] = [chances.get(place, 0.0) for place in range(self._sizes[v])]
            found.update(own)
            if only in found:
                return found
        for v in order:
            if v not in found:
                family, table = self._factors[v]
                found[v] = predicted(family, table.values, found)
        return found

    def _possible_rows(self, part: _Part, names: Iterable[str]) -> dict[str, Row]:
        """The states of these variables that the problem's tables have rows for."""
        return {
            name: tuple([self._states[name][i] for i in part.places(self._numbers[name])])
            for name in names
        }

    def _given(self, evidence: Findings) -> list[int]:
        return [self._numbers[name] for name in (*evidence.observed, *evidence.likelihoods)]

    def _covering(self, evidence: Findings, order: Sequence[int]) -> list[_Part]:
        """Problems that give every posterior but those that can be `predicted`.

        In a wide network, each last variable does better with a problem of its own, which is free
        of the moral edges that the others would add.
        """
        if not self._parents_first:
            return [self._part(evidence, ())]
        families, given = self._families, self._given(evidence)
        hard = with_dependent_parents(families, order, given, set(given[: len(evidence.observed)]))
        whole = self._part(evidence, hard)
        budget = min(whole.problem.cells // _CELLS_A_FACTOR - len(whole.factors), _MOST_PLANNED)
        ends: list[int] = []
        covered: set[int] = set()
        for v in reversed(hard):
            if budget < 0:
                break
            if v not in covered:
                ends.append(v)
                covered |= (own := ancestral_set(families, [v, *given]))
                budget -= len(own)
        if budget < 0 or len(ends) < 2:
            return [whole]
        parts, cells = [], 0
        for v in ends:
            parts.append(self._part(evidence, [v]))
            if (cells := cells + parts[-1].problem.cells) >= whole.problem.cells:
                return [whole]
        return parts

    def _part(
        self,
        evidence: Findings,
        asked: Iterable[int],
        last: Sequence[int] = (),
        maximize: bool = False,
    ) -> _Part:
        """The problem whose factors bear on the `asked` variables and the evidence."""
        number = self._numbers.__getitem__
        known: Possible = {v: (0,) for v, size in enumerate(self._sizes) if size == 1}
        known.update({number(name): (place,) for name, place in evidence.observed.items()})
        soft = {number(name): factor for name, factor in evidence.likelihoods.items()}
        factors, needed = self._factors, None
        if self._parents_first:
            needed = frozenset(ancestral_set(self._families, [*asked, *self._given(evidence)]))
            factors = [factors[v] for v in sorted(needed)]
        factors = [*factors, *(((v,), soft[v]) for v in sorted(soft))]
        last = tuple([v for v in last if v not in known])
        # A plan that struck out impossible states holds only for the very same evidence.
        key = (needed, frozenset(known), frozenset(soft), last, maximize)
        exact_key = (key, frozenset(known.items()), frozenset(soft.items()))
        problem = self._plans.get(key) or self._plans.get(exact_key)
        if problem is None:
            try:
                problem = Problem(self._sizes, factors, known, last, maximize)
            except ImpossibleEvidence:
                raise evidence.impossible() from None
            if len(self._plans) >= _PLANS_KEPT:
                self._plans.clear()
            self._plans[exact_key if problem.narrowed else key] = problem
        return _Part(problem, factors, known)

    def _solve(self, part: _Part, evidence: Findings, read: Callable[[Run], T]) -> T:
        try:
            return part.problem.solve(part.factors, part.known, read)
        except ImpossibleEvidence:
            raise evidence.impossible() from None


def _cells(parts: Iterable[_Part]) -> int:
    return sum([part.problem.cells for part in parts])


def _padded(factor: Factor, states: dict[str, Row]) -> Factor:
    """`factor` over all these states, with zeros for those that it lacks."""
    if factor.states == states:
        return factor
    places = [0]
    for name, own in states.items():
        kept = list(map(own.index, factor.states[name]))
        places = [place * len(own) + i for place in places for i in kept]
    logs = [-inf] * prod(map(len, states.values()))
    for place, logarithm in zip(places, factor.logs, strict=True):
        logs[place] = logarithm
    return unchecked(states, logs, in_logs=True)
