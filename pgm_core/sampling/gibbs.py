"""Gibbs sampling: redraw each variable in turn, given its Markov blanket.

    p(xᵢ | all the others) ∝ ∏ φ(xᵢ, blanket), over the factors φ that mention xᵢ

Geman and Geman (1984), "Stochastic relaxation, Gibbs distributions, and the Bayesian
restoration of images".
"""

from __future__ import annotations

from bisect import bisect
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import count, repeat
from math import exp, fsum
from typing import NamedTuple

from pgm_core.arguments import require, whole_number
from pgm_core.data.dataset import Dataset
from pgm_core.draws import Draws, thresholds
from pgm_core.machine import use_numpy
from pgm_core.models.classes import Model
from pgm_core.progress import counted
from pgm_core.queries import Evidence, findings
from pgm_core.sampling.blocks import find_blocks
from pgm_core.sampling.chains import Chains, longest_harmless_visit
from pgm_core.sampling.columns import SAMPLE_LIMIT, Codes, checked_count
from pgm_core.sampling.neighbourhoods import Neighbourhood, State, levels, neighbourhoods
from pgm_core.sampling.rare_states import Visit, longest_visit
from pgm_core.scopes import Assignment

# NumPy pays if this many updates can be made at once. One takes about as long as a few cells.
_PARALLEL_UPDATES = 40
_CELLS_AN_UPDATE = 3


def sweep(state: State, updates: Iterable[Update], uniform: Callable[[], float]) -> None:
    """Redraw each variable (or block of them) in `state`, given the others as they now are."""
    for block, thresholds_given in updates:
        blanket = block.blanket_in(state)
        state.update(block.options[bisect(thresholds_given(blanket), uniform())])


def conditional(block: Neighbourhood, blanket: Codes) -> list[float]:
    """p(block | blanket) for each of the block's options: its factors' product, normalized."""
    logs = list(map(fsum, zip(*block.log_factors(blanket), strict=True)))
    peak = max(logs)
    weights = [exp(log - peak) for log in logs]
    total = fsum(weights)
    return [weight / total for weight in weights]


class Update(NamedTuple):
    """A block, and its `conditional` as cuts in [0, 1), which are kept for recent blankets."""

    block: Neighbourhood
    thresholds_given: Callable[[Codes], list[float]]


class GibbsStep(NamedTuple):
    """One update: `variables` are redrawn from `probabilities`, given their `blanket`.

    There is one variable, unless zeros or near-zeros tie several together. `probabilities` is
    keyed by tuples of their states, and `uniform` is the random number that chose among them.
    `sample` is the whole state afterwards, and `sweep` counts from 0.
    """

    sweep: int
    variables: tuple[str, ...]
    blanket: Assignment
    probabilities: Mapping[tuple[str, ...], float]
    uniform: float
    sample: Assignment


def gibbs_sampling(
    model: Model,
    sweeps: int,
    evidence: Evidence | None = None,
    *,
    seed: int | str = 0,
    chains: int = 8,
    limit: int = SAMPLE_LIMIT,
) -> Chains:
    """Run several chains from far-apart starts, recording each after every sweep.

    Variables that zeros tie together are updated as one. If there are too many for that, the
    chains could be trapped, and this raises `SamplingFailed`. Near-zeros tie variables in the
    same way, and too many of those give an estimate with a `doubt`. Milder factors can still add
    up to slow the chains. That shows when they disagree, or when a trial chain that starts in a
    state that they hardly visited stays there. No check can find every mode that all of them
    missed, which is why `approximate` prefers weighted samples.

    >>> from pgm_core.examples import sprinkler
    >>> estimate = gibbs_sampling(sprinkler(), 1000, {"Wet": "yes"}, seed=1).estimate()
    >>> round(estimate.marginals["Rain"]["yes"], 2), estimate.reliable
    (0.72, True)
    """
    chains = whole_number(chains, "The number of chains", 1)
    sweeps = checked_count(model, sweeps, limit, chains)
    sampler = _Sampler(model, evidence)
    runs = [Dataset._of(model.states, own, sweeps) for own in sampler.run(seed, chains, sweeps)]
    blocks = tuple(block.variables for block in sampler.blocks)
    visit = sampler.try_rare_states(runs, seed)
    return Chains(tuple(runs), sampler.seen, blocks, sampler.sticky, visit)


def gibbs_steps(
    model: Model, evidence: Evidence | None = None, *, seed: int | str = 0, chain: int = 0
) -> Iterator[GibbsStep]:
    """The updates of one chain of `gibbs_sampling`, without end.

    >>> from pgm_core.examples import student
    >>> step = next(gibbs_steps(student()))
    >>> step.variables, step.blanket, round(step.probabilities["easy",], 1)
    (('Difficulty',), {'Intelligence': 'low', 'Grade': 'A'}, 0.9)
    """
    sampler, states = _Sampler(model, evidence), model.states
    state, draw = sampler.start(seed, chain)
    for number in count() if sampler.updates else ():
        for update in sampler.updates:
            block, names, uniform = update.block, update.block.variables, draw()
            sweep(state, [update], partial(float, uniform))
            options = (tuple(states[name][own[name]] for name in names) for own in block.options)
            chances = conditional(block, block.blanket_in(state))
            probabilities = dict(zip(options, chances, strict=True))
            sample = {name: states[name][code] for name, code in state.items()}
            around = {other for name in names for other in model.graph.markov_blanket(name)}
            blanket = {name: sample[name] for name in model.graph.in_order(around - set(names))}
            yield GibbsStep(number, names, blanket, probabilities, uniform, sample)


class _Sampler:
    """A model with its evidence, made ready for any number of chains."""

    def __init__(self, model: Model, evidence: Evidence | None) -> None:
        require(model, Model)
        found = findings(model.states, evidence)
        self.seen, self.fixed = found.seen, dict.fromkeys(model.states, 0) | found.observed
        factors = found.applied_to(model.factors)
        free = {name: own for name, own in model.states.items() if name not in found.seen}
        blocks, self.sticky = find_blocks(free, factors, found)
        self.blocks = neighbourhoods(blocks, factors)
        self.updates = list(map(_update, self.blocks))

    def run(self, seed: int | str, chains: int, sweeps: int) -> Iterable[dict[str, Sequence[int]]]:
        """For each chain, each variable's state after each sweep."""
        starts = [self.start(seed, chain) for chain in range(chains)]
        batches, updates = levels(self.blocks), chains * len(self.blocks)
        if updates > _PARALLEL_UPDATES * len(batches) and use_numpy(
            updates, sweeps * _CELLS_AN_UPDATE
        ):
            from pgm_core.sampling.gibbs_arrays import run_chains

            return run_chains(self.blocks, batches, starts, sweeps)
        histories: list[list[Codes]] = [[] for _ in starts]
        for _ in counted(range(sweeps), "Gibbs sampling", sweeps):
            for rows, (state, uniform) in zip(histories, starts, strict=True):
                sweep(state, self.updates, uniform)
                rows.append(tuple(state.values()))
        return (
            dict(zip(self.fixed, zip(*rows, strict=True) if rows else repeat(()), strict=False))
            for rows in histories
        )

    def start(self, seed: int | str, chain: int) -> tuple[State, Callable[[], float]]:
        """A chain's first state and its random numbers.

        Chains start in opposite pairs: all first states and all last, and then at random.
        """
        pair, mirrored = divmod(chain, 2)
        draws = Draws(seed, "start", str(pair))
        state = dict(self.fixed)
        for block in self.blocks:
            option = draws.below(len(block.options)) if pair else 0
            state.update(block.options[-1 - option if mirrored else option])
        return state, Draws(seed, "chain", str(chain)).uniform

    def try_rare_states(self, runs: list[Dataset], seed: int | str) -> Visit | None:
        """The longest stay of a trial chain in a state that `runs` hardly visited."""
        uniform = Draws(seed, "trials").uniform

        def sweep_holding(state: State, held: Mapping[int, tuple[str, int]]) -> None:
            for number, (name, code) in held.items():
                block = self.blocks[number]
                rows = block.log_factors(block.blanket_in(state))
                logs = list(map(fsum, zip(*rows, strict=True)))
                allowed = (i for i, option in enumerate(block.options) if option[name] == code)
                state.update(block.options[max(allowed, key=logs.__getitem__)])
            sweep(state, [u for n, u in enumerate(self.updates) if n not in held], uniform)

        patience = longest_harmless_visit(runs)
        return longest_visit(runs, self.blocks, sweep_holding, patience + 1) if patience else None


def _update(block: Neighbourhood) -> Update:
    remember = lru_cache(maxsize=max(4, 1024 // len(block.options)))
    return Update(block, remember(lambda blanket: thresholds(conditional(block, blanket))))
