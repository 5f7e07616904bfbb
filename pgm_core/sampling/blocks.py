"""Which variables Gibbs sampling must update together.

Zeros can cut the possible states into islands that no change to one variable connects, and a
chain then describes only its own island. So variables that zeros tie together form a block,
which is drawn as one. No zero then spans two blocks, and a sweep can reach every possible state.
Near-zeros make islands too, for any run of a usual length, so they also join blocks.

Jensen, Kjærulff and Kong (1995), "Blocking Gibbs sampling in very large probabilistic expert
systems".
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain, combinations, product
from math import inf, log, prod
from typing import NamedTuple

from pgm_core.errors import SamplingFailed
from pgm_core.factor import Factor
from pgm_core.graphs.adjacency import Edge
from pgm_core.graphs.chordal import maximum_cardinality_order
from pgm_core.graphs.classes import UndirectedGraph
from pgm_core.queries import Findings
from pgm_core.sampling.columns import Codes, by_codes
from pgm_core.scopes import States
from pgm_core.tables import find_gaps, fold, max_rows, stretch

#: The most joint states that a block of several variables may have.
BLOCK_LIMIT = 4096
# Blocks that only near-zeros join are kept smaller, as the chains can run without them.
_MERGED_LIMIT = 512
# The logarithm of a weight, relative to its rivals, that a usual run is too short to pass through.
_NEAR_ZERO = log(1 / 500)


class Block(NamedTuple):
    """Some `variables`, and those of their joint states that no zero forbids."""

    variables: tuple[str, ...]
    options: list[Codes]


class _Rule(NamedTuple):
    scope: tuple[str, ...]
    allowed: set[Codes]


def find_blocks(
    states: States, factors: Sequence[Factor], evidence: Findings
) -> tuple[list[Block], tuple[str, ...]]:
    """Split the variables of `states` into blocks. Without zeros or near-zeros, each is alone.

    Also list the variables that near-zeros tie into a group too large to be a block.
    """
    rules: dict[str, list[_Rule]] = {name: [] for name in states}
    ties: list[Edge] = []
    near_ties: list[Edge] = []
    for factor in factors:
        if factor.log_total == -inf:
            raise evidence.impossible()
        for rule in _rules(factor):
            ties += combinations(rule.scope, 2)
            for name in rule.scope:
                rules[name].append(rule)
        if _has_near_zeros(factor):
            near_ties += combinations(factor.variables, 2)
    graph = UndirectedGraph(ties, states)
    # This order goes from neighbour to neighbour, so that rules apply early and lists stay short.
    place = {name: i for i, name in enumerate(maximum_cardinality_order(graph))}
    pieces = (sorted(piece, key=place.__getitem__) for piece in graph.components())
    tight = [_block(tuple(piece), states, rules) for piece in pieces]
    if not all(block.options for block in tight):
        raise evidence.impossible()
    return _merged(tight, graph.with_edges(add=near_ties))


def _merged(tight: list[Block], ties: UndirectedGraph) -> tuple[list[Block], tuple[str, ...]]:
    """Make one block of those in each piece of `ties`, where that leaves few enough options."""
    by_first = {block.variables[0]: block for block in tight}
    blocks: list[Block] = []
    sticky: list[str] = []
    for piece in ties.components():
        group = [by_first[name] for name in piece if name in by_first]
        if len(group) > 1 and prod(len(block.options) for block in group) > _MERGED_LIMIT:
            blocks += group
            sticky += piece
        else:
            names = tuple(name for block in group for name in block.variables)
            choices = product(*(block.options for block in group))
            blocks.append(Block(names, [tuple(chain(*parts)) for parts in choices]))
    return blocks, tuple(sticky)


def _has_near_zeros(factor: Factor) -> bool:
    """Whether some row is still tiny once each variable's own preferences are divided out."""
    sizes = {name: len(own) for name, own in factor.states.items()}
    if len(sizes) < 2 or 2 * factor.spread < -_NEAR_ZERO:
        return False
    logs = list(factor.logs)
    for name in sizes:
        gaps = find_gaps(factor.variables, (name,), sizes)
        peaks = stretch(fold(logs, gaps, max_rows), gaps)
        logs = [
            cell - peak if cell > -inf else cell for cell, peak in zip(logs, peaks, strict=True)
        ]
    return any(-inf < cell < _NEAR_ZERO for cell in logs)


def _rules(factor: Factor) -> list[_Rule]:
    """What the factor's zeros forbid. Zeros that only strike out whole states tie nothing."""
    if -inf not in factor.logs:
        return []
    logs = by_codes(factor, factor.variables, factor.logs)
    allowed = {codes for codes, logarithm in logs.items() if logarithm > -inf}
    alone = [
        _Rule((name,), {(codes[axis],) for codes in allowed})
        for axis, name in enumerate(factor.variables)
    ]
    if prod(len(rule.allowed) for rule in alone) == len(allowed):
        return alone
    return [*alone, _Rule(factor.variables, allowed)]


def _block(names: tuple[str, ...], states: States, rules: dict[str, list[_Rule]]) -> Block:
    """Add the variables one by one, striking out options as soon as a rule can be applied."""
    axis: dict[str, int] = {}
    options: list[Codes] = [()]
    for name in names:
        axis[name] = len(axis)
        options = [(*codes, code) for codes in options for code in range(len(states[name]))]
        for scope, allowed in rules[name]:
            if all(other in axis for other in scope):
                options = [o for o in options if tuple(o[axis[n]] for n in scope) in allowed]
        if len(names) > 1 and len(options) > BLOCK_LIMIT:
            raise SamplingFailed(
                f"Zeros tie {len(names)} variables together ({', '.join(names[:3])}, …), too many "
                "to update as one, so Gibbs sampling might never leave the states where it "
                "starts. Try approximate()."
            )
    return Block(names, options)
