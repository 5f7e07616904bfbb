"""The joint states that share the highest probability."""

from functools import lru_cache
from math import inf, isclose, log

from pgm_core import ImpossibleEvidence, Model, TooLarge

from .answers import LIMIT, explanation
from .document import Findings

# A known state's weight is lowered by this share, so that a state which ties with it wins. If the
# first share lets a slightly worse state win, the second is tried.
_HANDICAPS = (1e-9, 1e-13)

State = dict[str, str]
Weights = dict[str, dict[str, float]]


@lru_cache(maxsize=4)
def best_states(model: Model, evidence: Findings, most: int) -> list[State]:
    """Up to `most` of the most probable states, beginning with the `explanation`.

    The joint states are split into parts, each with one of the states found so far, and each part
    is searched for another.
    """
    if (first := explanation(model, evidence)) is None:
        return []
    said = dict(evidence)
    seen = {node: it for node, it in evidence if isinstance(it, str)}
    whole = {
        node: dict.fromkeys(own, 1.0) if isinstance(it := said.get(node, ""), str) else dict(it)
        for node, own in model.states.items()
        if node not in seen
    }
    found, parts = [first], [(whole, first)]
    while parts and len(found) < most:
        part, known = parts.pop()
        if other := _equally_good(model, seen, part, known):
            found.append(other)
            node = next(node for node in part if other[node] != known[node])
            same = {state: w * (state == known[node]) for state, w in part[node].items()}
            rest = {state: w * (state != known[node]) for state, w in part[node].items()}
            parts += [(part | {node: rest}, other), (part | {node: same}, known)]
    return found


def _equally_good(model: Model, seen: State, part: Weights, best: State) -> State | None:
    """Another state as good as `best`. If there is one, a slight handicap makes `best` lose."""

    def score(state: State) -> float:
        weights = [own[state[node]] for node, own in part.items()]
        return model.log_weight(state) + sum(log(w) if w else -inf for w in weights)

    for handicap in _HANDICAPS:
        nudged = {
            node: {state: w * (1 - handicap * (state == best[node])) for state, w in own.items()}
            for node, own in part.items()
        }
        try:
            other = model.most_probable({**seen, **nudged}, limit=LIMIT)
        except (TooLarge, ImpossibleEvidence):
            break
        if other == best:
            break
        if isclose(score(other), score(best), rel_tol=1e-14, abs_tol=1e-12):
            return other
    return None
