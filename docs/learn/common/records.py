"""Data for a problem that states only the counts."""

from pgm_core import Dataset, Factor


def records(counts: Factor) -> Dataset:
    """Data that have these counts."""
    rows = [states for states, times in counts.rows() for _ in range(round(times))]
    return Dataset(rows, counts.states, names=counts.variables)
