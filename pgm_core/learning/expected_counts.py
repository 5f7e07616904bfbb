"""The E step of EM: counting rows whose gaps are filled by their posterior.

Gaps that share no table are independent, given the rest of the row. So a row falls into small
pieces, each of which is filled alone, and once for all the rows that have it.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from math import exp, fsum, inf, prod
from operator import getitem
from typing import NamedTuple

from pgm_core.arguments import require
from pgm_core.data.columns import pack, recode
from pgm_core.data.dataset import Dataset
from pgm_core.errors import ImpossibleEvidence, QueryError, UnknownName
from pgm_core.factor import DEFAULT_LIMIT, Factor, unchecked
from pgm_core.graphs.elimination import removals
from pgm_core.machine import use_numpy
from pgm_core.models.classes import BayesianNetwork, MarkovNetwork
from pgm_core.progress import counted
from pgm_core.tables import log_sum_exp

# A piece with no more ways to fill its gaps has them all listed; others go to a junction tree.
_FEW_COMPLETIONS = 128
# Less work, such as a lesson's, stays in plain Python even where NumPy is loaded.
_SMALL_STEP = 30_000
# On NumPy, one tree for all rows beats their own pieces up to about this many cells a variable,
# times the square of the share of values that are missing.
_BATCHED_CELLS = 16_000

Counts = list[list[float]]


def fill(piece: Piece, logs: Sequence[Sequence[float]], counts: Counts) -> float:
    """Share the piece's rows among its completions. Returns the log-probability of one row."""
    own = [logs[table] for table in piece.tables]
    scores = [sum(map(getitem, own, cells)) for cells in piece.completions]
    total, tallies = log_sum_exp(scores), [counts[table] for table in piece.tables]
    for cells, score in zip(piece.completions, scores, strict=True):
        share = piece.repeats * exp(score - total)
        for tally, cell in zip(tallies, cells, strict=True):
            tally[cell] += share
    return total


class Piece(NamedTuple):
    """Gaps that are linked by `tables`, in `repeats` rows that have the same values `seen`.

    Each of the `completions`, if they are listed, is a cell of each of those tables.
    """

    tables: tuple[int, ...]
    seen: dict[str, str]
    repeats: int
    completions: list[tuple[int, ...]]


class Expectation:
    """The E step on one data set, for networks with the graph and the states of `start`."""

    __slots__ = ("_count", "_data")
    _count: Callable[[Sequence[Factor]], tuple[Counts, float]]

    def __init__(self, start: BayesianNetwork, data: Dataset) -> None:
        self._data = data = _aligned(start, data)
        sizes = {name: len(own) for name, own in start.states.items()}
        gappy = {name: size for name, size in sizes.items() if data.missing(name)}
        rows: Counter[Sequence[int]] = Counter()
        if gappy:
            most = max(sizes.values())
            columns = map(data.packed, sizes)
            rows.update(pack(row, most) for row in zip(*columns, strict=True))
        work = 30 * len(rows) * len(sizes)
        if work > _SMALL_STEP and use_numpy(work):
            scopes = [[name for name in f.variables if name in gappy] for f in start.factors]
            plan = list(removals(gappy, scopes))
            share = sum(map(data.missing, gappy)) / (len(data) * len(sizes))
            if sum(step.cells for step in plan) <= min(
                _BATCHED_CELLS * len(sizes) * share**2, DEFAULT_LIMIT
            ):
                from pgm_core.learning.batched_counts import Batches

                self._count = Batches(sizes, rows, plan).count
                return
        self._count = _Pieces(start, data, rows).count

    def __call__(self, network: BayesianNetwork) -> tuple[dict[str, Factor], float]:
        """Each table's expected counts, and the log-likelihood; no counts if that is -inf."""
        counts, likelihood = self._count(network.factors)
        if likelihood == -inf:
            return {}, likelihood
        pairs = zip(network.factors, counts, strict=True)
        tables = [unchecked(dict(f.states), own, in_logs=False) for f, own in pairs]
        return dict(zip(network.variables, tables, strict=True)), likelihood

    def impossible(self, network: BayesianNetwork) -> ImpossibleEvidence:
        """The error for data of probability zero. It shows the first such row, found by halving."""
        low, high = 0, len(self._data)
        while high - low > 1:
            middle = (low + high) // 2
            if Expectation(network, self._data[low:middle])(network)[1] == -inf:
                high = middle
            else:
                low = middle
        return ImpossibleEvidence(
            f"The network gives probability zero to the row {self._data[low]}."
        )


class _Pieces:
    """The rows as plain counts, where a family has no gap, and as pieces elsewhere."""

    __slots__ = ("_known", "_pieces")

    def __init__(self, start: BayesianNetwork, data: Dataset, rows: Counter[Sequence[int]]) -> None:
        self._known = [data.tally(table.variables) for table in start.factors]
        self._pieces = list(_pieces(start, rows))

    def count(self, tables: Sequence[Factor]) -> tuple[Counts, float]:
        logs = [table.logs for table in tables]
        counts = [[0.0] * len(table) for table in tables]
        terms = []
        for table, known in enumerate(self._known):
            for cell, count in known.items():
                counts[table][cell] += count
                terms.append(count * logs[table][cell])
        for piece in counted(self._pieces, "filling gaps", len(self._pieces)):
            total = (
                fill(piece, logs, counts) if piece.completions else _infer(piece, tables, counts)
            )
            terms.append(piece.repeats * total)
        return counts, fsum(terms)


def _infer(piece: Piece, tables: Sequence[Factor], counts: Counts) -> float:
    """As `fill`, for a piece with too many completions to list."""
    network = MarkovNetwork(tables[table].condition(piece.seen) for table in piece.tables)
    try:
        posteriors = network.factor_marginals()
    except ImpossibleEvidence:
        return -inf
    for table, posterior in zip(piece.tables, posteriors, strict=True):
        for cell, probability in zip(tables[table].matching(piece.seen), posterior, strict=True):
            counts[table][cell] += piece.repeats * probability
    return network.log_partition()


def _pieces(network: BayesianNetwork, rows: Counter[Sequence[int]]) -> Iterator[Piece]:
    """The distinct pieces of these rows. Variables go by their numbers here."""
    names, states = network.variables, list(network.states.values())
    sizes = list(map(len, states))
    number = {name: place for place, name in enumerate(names)}
    scopes = [[number[name] for name in table.variables] for table in network.factors]
    tables_of: list[list[int]] = [[] for _ in names]
    for table, scope in enumerate(scopes):
        for variable in scope:
            tables_of[variable].append(table)
    near = [{other for table in own for other in scopes[table]} for own in tables_of]

    found: Counter[tuple[tuple[int, int], ...]] = Counter()
    for row, repeats in counted(rows.items(), "grouping gaps", len(rows)):
        left = {variable for variable, size in enumerate(sizes) if row[variable] == size}
        while left:
            gaps, around = [left.pop()], set[int]()
            for gap in gaps:
                around |= near[gap]
                gaps += near[gap] & left
                left -= near[gap]
            found[tuple([(variable, row[variable]) for variable in sorted(around)])] += repeats

    for values, repeats in counted(found.items(), "listing completions", len(found)):
        seen = {v: code for v, code in values if code < sizes[v]}
        gaps = [v for v, _ in values if v not in seen]
        tables = tuple(sorted({table for gap in gaps for table in tables_of[gap]}))
        completions = []
        if len(gaps) == 1 or prod(sizes[gap] for gap in gaps) <= _FEW_COMPLETIONS:
            filled = list(product(*(range(sizes[gap]) for gap in gaps)))
            codes = dict(zip(gaps, zip(*filled, strict=True), strict=True))
            codes |= {v: (code,) * len(filled) for v, code in seen.items()}
            completions = list(zip(*(_cells(scopes[t], sizes, codes) for t in tables), strict=True))
        named = {} if completions else {names[v]: states[v][code] for v, code in seen.items()}
        yield Piece(tables, named, repeats, completions)


def _cells(scope: list[int], sizes: list[int], codes: dict[int, tuple[int, ...]]) -> Sequence[int]:
    """The place in a table over `scope` of each row of `codes`."""
    cells: Sequence[int] = codes[scope[0]]
    for variable in scope[1:]:
        size = sizes[variable]
        cells = [cell * size + code for cell, code in zip(cells, codes[variable], strict=True)]
    return cells


def _aligned(network: BayesianNetwork, data: Dataset) -> Dataset:
    """The data with the network's variables and states. A hidden variable is always missing."""
    if not isinstance(network, BayesianNetwork):
        raise QueryError("This needs a Bayesian network. For a graph, see random_network().")
    require(data, Dataset)
    states, columns = network.states, {}
    for name, own in data.states.items():
        if name not in states:  # Most likely a misspelling, which would leave a variable hidden.
            raise UnknownName(name, states)
        column, size = data.packed(name), len(states[name])
        place = {state: code for code, state in enumerate(states[name])}
        for code, state in enumerate(own):
            if state not in place and code in column:
                raise UnknownName(state, states[name], "state", owner=name)
        codes = [place.get(state, size) for state in own]
        columns[name] = recode(column, [*codes, size], size)
    for name in states.keys() - columns.keys():
        columns[name] = pack([len(states[name])], len(states[name])) * len(data)
    return Dataset._of(states, columns, len(data))
