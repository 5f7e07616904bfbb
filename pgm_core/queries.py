"""The parts of a question, checked once for every engine."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar, cast

from pgm_core.arguments import Names, check_evidence, is_missing, listed_names
from pgm_core.errors import ImpossibleEvidence, ModelError, QueryError, UnknownName
from pgm_core.factor import Factor, indicator
from pgm_core.scopes import Assignment, States, state_index

T = TypeVar("T")
#: For each variable: its state, a likelihood by state (soft evidence), or None or NaN for neither.
Evidence = Mapping[str, str | Mapping[str, float] | float | None]


class Distribution(dict[str, float]):
    """A dict of one variable's probabilities, by state, that explains a mistyped key."""

    __slots__ = ()

    def __missing__(self, state: str) -> float:
        raise UnknownName(state, self, "state")


class ByVariable(dict[str, T]):
    """A dict with an entry for each variable, that explains a mistyped key."""

    __slots__ = ()

    def __missing__(self, name: str) -> T:
        raise UnknownName(name, self)


class Marginals(ByVariable[Distribution]):
    """Each variable's distribution."""

    __slots__ = ()

    def _repr_html_(self) -> str | None:
        from pgm_core.display import as_html

        return as_html(self)


class Findings(NamedTuple):
    """Evidence, checked and sorted by kind.

    `seen` has the observed states and `observed` their places. `likelihoods` has a factor for
    each variable with soft evidence, which is to be multiplied into the model once.
    """

    seen: dict[str, str]
    observed: dict[str, int]
    likelihoods: dict[str, Factor]

    def applied_to(self, factors: Iterable[Factor]) -> list[Factor]:
        """The factors at the observed states, and then the likelihoods."""
        return [*(factor.condition(self.seen) for factor in factors), *self.likelihoods.values()]

    def on(self, name: str, states: Sequence[str]) -> Factor:
        """The evidence on one variable as a factor, which is all ones if there is none."""
        return self.likelihoods.get(name) or indicator({name: states}, self.seen)

    def impossible(self) -> ImpossibleEvidence:
        """The error for evidence that no state of positive weight agrees with."""
        soft = {name: f"likelihood {list(f.values)}" for name, f in self.likelihoods.items()}
        return impossible(self.seen | soft)


def findings(states: States, evidence: Evidence | None) -> Findings:
    """Read evidence, in which a variable has a state, a likelihood, or None or NaN for neither.

    >>> bit = ("0", "1")
    >>> findings(dict.fromkeys("abc", bit), {"a": "1", "b": None, "c": {"1": 3, "0": 1}})
    Findings(seen={'a': '1'}, observed={'a': 1}, likelihoods={'c': Factor({'c': ('0', '1')}, \
[1.0, 3.0])})
    """
    found = Findings({}, {}, {})
    if evidence is not None:
        check_evidence(evidence)
    for name, given in (evidence or {}).items():
        if name not in states:
            raise UnknownName(name, states)
        if not isinstance(given, str) and isinstance(given, Mapping):
            found.likelihoods[name] = _likelihood(states, name, given)
        elif not isinstance(given, str) and hasattr(given, "__len__"):
            example = dict.fromkeys(states[name][:3], 1.0)
            raise QueryError(
                f"Give {name!r} one state, or a likelihood by state such as {example}."
            )
        elif not is_missing(given):
            place = found.observed[name] = state_index(states, name, cast("str", given))
            found.seen[name] = states[name][place]
    return found


def _likelihood(states: States, name: str, given: Mapping[str, float]) -> Factor:
    for state in given:
        state_index(states, name, state)
    if missing := [state for state in states[name] if state not in given]:
        raise QueryError(f"The likelihood on {name!r} needs a number for {missing[0]!r} too.")
    try:
        return Factor({name: states[name]}, [given[state] for state in states[name]])
    except ModelError:
        raise QueryError(
            f"A likelihood's numbers are finite and not negative, unlike {name!r}: {dict(given)}."
        ) from None


def observed_indices(states: States, evidence: Assignment | None) -> dict[str, int]:
    """The place of each observed state. An unknown variable or state is an error."""
    if evidence is None:
        return {}
    check_evidence(evidence)
    return {name: state_index(states, name, state) for name, state in evidence.items()}


def asked_for(
    states: Mapping[str, object], names: Names, observed: Iterable[str] = ()
) -> tuple[str, ...]:
    """The variables of a question, each once. A set of them takes the model's order."""
    if isinstance(names, Mapping) and any(isinstance(s, str | Mapping) for s in names.values()):
        raise QueryError("Name the variables that you ask about first, and then give the evidence.")
    listed = listed_names(names)
    for name in listed:
        if not isinstance(name, str) or name not in states:
            raise UnknownName(name, states)
        if name in observed:
            raise QueryError(f"{name!r} cannot be both asked about and given.")
    if isinstance(names, set | frozenset):
        return tuple(name for name in states if name in names)
    return tuple(dict.fromkeys(listed))


def impossible(evidence: Assignment | None) -> ImpossibleEvidence:
    """The error for evidence that no state of positive weight agrees with."""
    if not evidence:
        return ImpossibleEvidence("Every joint state has weight zero, so there is no distribution.")
    seen = [f"{name}={state}" for name, state in evidence.items()]
    listed = ", ".join(seen if len(seen) <= 8 else [*seen[:8], "…"])
    return ImpossibleEvidence(f"The evidence {listed} has probability zero.")


def plain_rows(table: Mapping[str, Mapping[str, float]]) -> dict[str, dict[str, float]]:
    """A read-only table as dicts, which can be printed and pickled."""
    return {name: dict(row) for name, row in table.items()}


def as_marginals(weights: Mapping[str, Factor]) -> Marginals:
    """Normalize each variable's factor of weights."""
    return Marginals(
        (name, Distribution(zip(own.states[name], own.normalize().values, strict=True)))
        for name, own in weights.items()
    )
