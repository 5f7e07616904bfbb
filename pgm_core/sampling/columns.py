"""Samples are drawn a variable at a time, for all rows at once, as columns of state indices."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product, repeat, starmap
from typing import TypeVar

from pgm_core.arguments import require, whole_number
from pgm_core.draws import Draws
from pgm_core.errors import TooLarge
from pgm_core.factor import Factor
from pgm_core.models.classes import Model
from pgm_core.queries import Findings

T = TypeVar("T")
Codes = tuple[int, ...]
Columns = Mapping[str, Sequence[int]]

#: The most values (samples × variables) that a sampler may hold, unless `limit` is raised.
SAMPLE_LIMIT = 20_000_000


def uniforms(seed: int | str, name: str, count: int) -> list[float]:
    """Each variable has a stream of its own, so a longer run begins with the shorter one."""
    return list(starmap(Draws(seed, name).uniform, repeat((), count)))


def joint_codes(columns: Columns, names: Sequence[str], count: int) -> Iterator[Codes]:
    """Each sample's states for these variables."""
    return zip(*(columns[name] for name in names), strict=True) if names else repeat((), count)


def by_codes(table: Factor, names: Sequence[str], entries: Iterable[T]) -> dict[Codes, T]:
    """Key `entries`, which follow the table's layout, by the state indices of `names`."""
    keys = product(*(range(len(table.states[name])) for name in names))
    return dict(zip(keys, entries, strict=True))


def log_values(factor: Factor, columns: Columns, count: int) -> Iterator[float]:
    """The factor's logarithm at each sample."""
    if len(factor.variables) == 1:
        return map(factor.logs.__getitem__, columns[factor.variables[0]])
    logs = by_codes(factor, factor.variables, factor.logs)
    return map(logs.__getitem__, joint_codes(columns, factor.variables, count))


def checked_count(model: Model, count: int, limit: int, runs: int = 1) -> int:
    """The number of samples in each run, unless it is senseless or would exhaust memory."""
    require(model, Model)
    count = whole_number(count, "The number of samples")
    if (needed := runs * count * len(model.states)) > limit:
        raise TooLarge(needed, limit, "sampled values")
    return count


def fixed_columns(evidence: Findings, count: int) -> dict[str, Codes]:
    """A column for each observed variable, with its state in every sample."""
    return {name: (code,) * count for name, code in evidence.observed.items()}
