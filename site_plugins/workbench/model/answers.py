"""The numbers for a model and its evidence, each within a fixed budget."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

import pgm_core
from pgm_core import BayesianNetwork, ImpossibleEvidence, Model, SamplingFailed, TooLarge

from .document import Findings

LIMIT = 20_000_000
_HEAVY = 50_000  # With more cells than this, NumPy is quicker.
_MOST_ON_LISTS = 2_000_000  # With more, it is worth waiting for NumPy to download.
_SAMPLING_EFFORT = 0.25
_CONFLICT_CELLS = 3_000_000  # What the search for the impossible part of the evidence may cost.

ByState = Mapping[str, Mapping[str, float]]
_NONE: ByState = {}


class Posteriors(NamedTuple):
    """Exact `marginals`, or estimated ones with `errors`. If there are none, `trouble` says why.

    They are `heavy` if NumPy finds them much more quickly.
    """

    marginals: ByState = _NONE
    errors: ByState = _NONE
    method: str = ""
    doubt: str | None = None
    trouble: Exception | None = None
    heavy: bool = False


@lru_cache(maxsize=16)
def posteriors(model: Model, evidence: Findings, estimated: bool) -> Posteriors:
    """Every posterior. If that is too much work and `estimated` is set, sample."""
    try:
        return _exact(model, evidence)
    except ImpossibleEvidence as error:
        return Posteriors(trouble=error.with_traceback(None))
    except TooLarge as error:
        if not estimated:  # The library's remedies are for programmers, and the panel has its own.
            return Posteriors(trouble=TooLarge(error.needed, error.limit, error.unit))
    try:
        guess = pgm_core.approximate(model, dict(evidence), effort=_SAMPLING_EFFORT)
    except (SamplingFailed, ImpossibleEvidence, TooLarge) as error:
        return Posteriors(trouble=error.with_traceback(None))
    method = f"{guess.method}, {guess.samples:,} samples"
    return Posteriors(guess.marginals, guess.errors, method, guess.doubt)


def _exact(model: Model, evidence: Findings) -> Posteriors:
    try:
        return Posteriors(model.marginals(dict(evidence), limit=_HEAVY))
    except TooLarge as error:
        if _MOST_ON_LISTS < error.needed <= LIMIT:
            import numpy  # noqa: F401  The engine uses it once it is there.
    return Posteriors(model.marginals(dict(evidence), limit=LIMIT), heavy=True)


@lru_cache(maxsize=16)
def log_partition(model: Model, evidence: Findings) -> float | None:
    """log Z over the states that agree with the evidence, unless it is too much work."""
    if isinstance(model, BayesianNetwork) and not evidence:
        return 0.0
    try:
        return model.log_partition(dict(evidence), limit=LIMIT)
    except (TooLarge, ImpossibleEvidence):
        return None


@lru_cache(maxsize=4)
def explanation(model: Model, evidence: Findings) -> dict[str, str] | None:
    """The most probable state of all the nodes, unless it is too much work."""
    try:
        return model.most_probable(dict(evidence), limit=LIMIT)
    except (TooLarge, ImpossibleEvidence):
        return None


@lru_cache(maxsize=4)
def conflict(model: Model, evidence: Findings) -> tuple[Findings, tuple[str, ...]]:
    """The part of impossible evidence that is to blame, and the table that forbids it if one does.

    An observation is dropped whenever the rest stay impossible without it.
    """
    for table in model.factors:
        seen = {n: it for n, it in evidence if n in table.variables and isinstance(it, str)}
        if not any(table.condition(seen).values):
            return tuple(seen.items()), table.variables
    blamed = evidence
    if len(evidence) * (model.cells + 30 * len(model.states)) > _CONFLICT_CELLS // 30:
        return blamed, ()
    for pair in evidence:
        rest = tuple(other for other in blamed if other != pair)
        try:
            model.log_partition(dict(rest), limit=_CONFLICT_CELLS // len(evidence))
        except ImpossibleEvidence:
            blamed = rest
        except TooLarge:
            continue
    return blamed, ()
