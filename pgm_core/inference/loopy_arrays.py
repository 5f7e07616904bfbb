"""The sweeps of `loopy`, for a large model: each half of a sweep is a few operations on NumPy.

All the messages lie end to end as logarithms, with a *slot* for each state on each edge. A *term*
pairs a cell of a factor with the slot of one of its variables.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate, chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pgm_core.errors import ImpossibleEvidence
from pgm_core.factor import Factor
from pgm_core.queries import Distribution, Marginals
from pgm_core.scopes import States
from pgm_core.tables import LARGEST_LOG, SAFE_SPREAD

Logs = NDArray[Any]
Places = NDArray[np.intp]

# log 0. Unlike -inf, it can be taken out of a sum again.
_LOG_ZERO = -(2.0**50)
# Multiples of this add up exactly, even beside `_LOG_ZERO`.
_COARSE = 1024.0


class ArrayMessages:
    """The latest messages between the variables of `states` and these `factors`."""

    def __init__(self, states: States, factors: Sequence[Factor], maximize: bool) -> None:
        self._states, self._maximize = states, maximize
        sizes = {name: len(own) for name, own in states.items()}
        first_state = dict(zip(sizes, accumulate(sizes.values(), initial=0), strict=False))
        self._variable, _ = _runs(list(sizes.values()))

        alone, edges, joining, cells = [], [], [], 0
        for factor in factors:
            if len(names := factor.variables) == 1:
                alone.append(factor)
            elif names:
                joining.append(factor)
                stride = count = len(factor)
                for name in names:
                    stride //= sizes[name]
                    edges.append((first_state[name], sizes[name], stride, cells, count))
                cells += count
            elif not factor.logs[0] > _LOG_ZERO:
                raise ImpossibleEvidence
        owner, place = _runs(list(map(len, alone)))
        starts = np.array([first_state[factor.variables[0]] for factor in alone], np.intp)
        self._psi = np.bincount(starts[owner] + place, _logs(alone), len(self._variable))

        state, size, step, cell, length = np.array(edges, np.intp).reshape(-1, 5).T
        self._edge, place = _runs(size)
        self._state = state[self._edge] + place
        edge, place = _runs(length)
        self._cell = cell[edge] + place
        self._slot = (size.cumsum() - size)[edge] + place // step[edge] % size[edge]
        self._log_factor = _logs(joining)[self._cell]
        if not (live := self._log_factor > _LOG_ZERO).all():
            self._cell, self._slot = self._cell[live], self._slot[live]
            self._log_factor = self._log_factor[live]
        self._heard: Logs = -np.log(size)[self._edge]

    def sweep(self, damping: float) -> float:
        """Update every message, and return the largest change in a logarithm before damping."""
        old = self._heard
        if not len(old):
            return 0.0
        told = np.maximum(_others(old, self._state) + self._psi[self._state], _LOG_ZERO)
        terms = _others(told, self._cell, self._slot) + self._log_factor
        merged = (_maxima if self._maximize else _log_sums)(terms, self._slot, len(old))
        self._heard = new = _normalized(merged, self._edge)
        if damping:
            mixed = np.where(new > _LOG_ZERO, damping * old + (1 - damping) * new, _LOG_ZERO)
            self._heard = _normalized(mixed, self._edge)
        return float(abs(new - old).max())

    def marginals(self) -> Marginals:
        """Each variable's belief."""
        logs = self._psi + np.bincount(self._state, self._heard, len(self._psi))
        chances = iter(np.exp(_normalized(logs, self._variable)).tolist())
        return Marginals(
            (name, Distribution(zip(own, chances, strict=False)))
            for name, own in self._states.items()
        )


def _runs(lengths: Sequence[int] | Places) -> tuple[Places, Places]:
    """For runs of these lengths laid end to end, each item's run and its place in that."""
    counts = np.asarray(lengths, np.intp)
    run = np.arange(len(counts)).repeat(counts)
    return run, np.arange(len(run)) - (counts.cumsum() - counts)[run]


def _logs(factors: Sequence[Factor]) -> Logs:
    """The factors' logarithms end to end, each factor's largest being 0."""
    if any(factor.spread > SAFE_SPREAD for factor in factors):
        logs = np.fromiter(chain.from_iterable([factor.logs for factor in factors]), float)
    else:
        with np.errstate(divide="ignore"):
            logs = np.log(np.fromiter(chain.from_iterable([f.values for f in factors]), float))
    owner = np.arange(len(factors)).repeat(np.array(list(map(len, factors)), np.intp))
    logs -= _maxima(logs, owner, len(factors))[owner]
    return logs.clip(min=_LOG_ZERO)


def _others(logs: Logs, groups: Places, picks: Places | slice = slice(None)) -> Logs:
    """For each of `logs[picks]`, the sum of the others in its group."""

    def of(part: Logs) -> Logs:
        own = part[picks]
        rest: Logs = np.bincount(groups, own)[groups] - own
        return rest

    if logs.min() > -_COARSE:
        return of(logs)
    # Taking a huge term out of a sum would leave only its rounding error, so it is split.
    coarse = (logs / _COARSE).round() * _COARSE
    return of(coarse) + of(logs - coarse)


def _maxima(logs: Logs, groups: Places, count: int) -> Logs:
    peaks = np.full(count, _LOG_ZERO)
    np.maximum.at(peaks, groups, logs)
    return peaks


def _log_sums(logs: Logs, groups: Places, count: int) -> Logs:
    """log Σ exp over each group, for logarithms that are not above 0."""
    sums: Logs = np.bincount(groups, np.exp(logs), count)
    if sums.min(initial=1) > 1e-280:
        return np.log(sums)
    peaks = _maxima(logs, groups, count)
    sums = np.bincount(groups, np.exp(np.maximum(logs - peaks[groups], -700)), count)
    return peaks + np.log(np.maximum(sums, 1))


def _normalized(logs: Logs, groups: Places) -> Logs:
    """Each group as a distribution. As in `loopy`, a tiny number must not pass for a zero."""
    if logs.min(initial=0) > -SAFE_SPREAD:
        return logs - np.log(np.bincount(groups, np.exp(logs)))[groups]
    peaks = _maxima(logs, groups, groups[-1] + 1)
    if peaks.min() < _LOG_ZERO / 2:
        raise ImpossibleEvidence
    shifted = logs - peaks[groups]
    shifted -= np.log(np.bincount(groups, np.exp(shifted)))[groups]
    return np.where(logs > _LOG_ZERO / 2, np.maximum(shifted, -LARGEST_LOG), _LOG_ZERO)
