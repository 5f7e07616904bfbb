"""The Baum–Welch algorithm: EM for a hidden Markov model, whose steps all share their tables.

Baum, Petrie, Soules and Weiss (1970), *Annals of Mathematical Statistics* 41.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator
from math import fsum, inf, log
from typing import NamedTuple

from pgm_core.arguments import is_missing, not_negative, require, whole_number
from pgm_core.errors import ImpossibleEvidence, QueryError
from pgm_core.progress import counted
from pgm_core.sampling.markov_chain import Weights
from pgm_core.sequences.hmm import HiddenMarkovModel, Observations
from pgm_core.sequences.trellis import require_sequence

Counts = dict[str, dict[str, float]]


def baum_welch_steps(
    start: HiddenMarkovModel,
    sequences: Iterable[Observations],
    *,
    pseudocount: float = 0,
    tolerance: float = 1e-6,
    max_iterations: int = 100,
) -> Iterator[BaumWelchStep]:
    """`start`, and then the model after each round, until one gains no more than `tolerance`.

    A zero in `start` stays zero, and gets no pseudocount. A row with no counts stays as it was.

    >>> coin = HiddenMarkovModel({"s": 1}, {"s": {"s": 1}}, {"s": {"H": 0.5, "T": 0.5}})
    >>> [step.model.emissions["s"]["H"] for step in baum_welch_steps(coin, ["HHHT"])]
    [0.5, 0.75, 0.75]
    """
    data = _checked(start, sequences, pseudocount)
    model, before, steps = start, -inf, whole_number(max_iterations, "max_iterations") + 1
    for iteration in counted(range(steps), "Baum–Welch", steps):
        firsts, moves, emitted, log_likelihood = _expected_counts(model, data)
        now = log_likelihood + _log_prior(model, pseudocount)
        converged = now - before <= tolerance
        yield BaumWelchStep(iteration, model, log_likelihood, converged)
        if converged:
            return
        before = now
        model = HiddenMarkovModel(
            _estimate(firsts, model.start, pseudocount),
            {z: _estimate(moves[z], model.transitions[z], pseudocount) for z in model.states},
            {z: _estimate(emitted[z], model.emissions[z], pseudocount) for z in model.states},
        )


def baum_welch(
    start: HiddenMarkovModel,
    sequences: Iterable[Observations],
    *,
    pseudocount: float = 0,
    tolerance: float = 1e-6,
    max_iterations: int = 100,
) -> BaumWelchStep:
    """The last of `baum_welch_steps`.

    >>> coin = HiddenMarkovModel({"s": 1}, {"s": {"s": 1}}, {"s": {"H": 0.5, "T": 0.5}})
    >>> baum_welch(coin, ["HHH", "HHH"], pseudocount=1).model.emissions["s"]["H"]
    0.875
    """
    steps = baum_welch_steps(
        start,
        sequences,
        pseudocount=pseudocount,
        tolerance=tolerance,
        max_iterations=max_iterations,
    )
    return deque(steps, maxlen=1)[0]


class BaumWelchStep(NamedTuple):
    """The `model` after `iteration` rounds, and the `log_likelihood` of all the sequences in it.

    It has `converged` if the last round gained no more than the tolerance.
    """

    iteration: int
    model: HiddenMarkovModel
    log_likelihood: float
    converged: bool


def _expected_counts(
    model: HiddenMarkovModel, data: list[list[str | None]]
) -> tuple[dict[str, float], Counts, Counts, float]:
    """The E step: how often each start, move and emission is expected to have happened."""
    firsts = dict.fromkeys(model.states, 0.0)
    moves = {z: dict.fromkeys(model.states, 0.0) for z in model.states}
    emitted = {z: dict.fromkeys(model.symbols, 0.0) for z in model.states}
    log_likelihood = 0.0
    for number, sequence in enumerate(data):
        trellis = model.trellis(sequence)
        try:
            beliefs = trellis.marginals()
        except ImpossibleEvidence as error:
            raise ImpossibleEvidence(f"Sequence {number}: {error}") from None
        log_likelihood += trellis.log_partition
        for z, share in beliefs[0].items() if beliefs else ():
            firsts[z] += share
        for (z, then), count in trellis.edge_counts().items():
            moves[z][then] += count
        for seen, belief in zip(sequence, beliefs, strict=True):
            if seen is not None:
                for z, share in belief.items():
                    emitted[z][seen] += share
    return firsts, moves, emitted, log_likelihood


def _estimate(counts: Weights, old: Weights, pseudocount: float) -> Weights:
    """The M step, for one row."""
    smoothed = {name: count + pseudocount for name, count in counts.items() if old[name]}
    total = fsum(smoothed.values())
    return {name: smoothed.get(name, 0) / total for name in old} if total else old


def _log_prior(model: HiddenMarkovModel, pseudocount: float) -> float:
    """With a pseudocount, it is the likelihood times this prior that never falls."""
    rows = model.start, *model.transitions.values(), *model.emissions.values()
    return pseudocount * fsum(log(p) for row in rows for p in row.values() if p)


def _checked(
    model: HiddenMarkovModel, sequences: Iterable[Observations], pseudocount: float
) -> list[list[str | None]]:
    require(model, HiddenMarkovModel)
    not_negative(pseudocount, "A pseudocount")
    require_sequence(sequences, "the sequences")
    given = list(sequences)
    if all(is_missing(it) or (isinstance(it, str) and it in model.symbols) for it in given):
        raise QueryError("Give a list of sequences. For just one, write [observations].")
    for sequence in given:
        require_sequence(sequence, "the observations")
    return [[None if is_missing(seen) else seen for seen in sequence] for sequence in given]
