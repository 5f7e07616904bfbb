"""A matrix times a vector, where both are held as logarithms: one step along a trellis.

Taking out the largest entries first turns the sums into ordinary ones, with one exp for each state
instead of one for each edge. A sum that comes out too small to trust is redone in logarithms.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import exp, fsum, inf, log
from operator import mul

from pgm_core.tables import log_sum_exp

Logs = Sequence[float]

# Terms below 10⁻³⁰⁸ underflow, which cannot show in a sum that is larger than this.
_SMALLEST_SUM = 1e-280


class LogMatrix:
    """Each of the `rows` lists (column, logarithm), without -inf, so a sparse matrix is cheap."""

    __slots__ = ("_scaled", "rows")

    def __init__(self, rows: Iterable[Logs]) -> None:
        self.rows = [[(j, w) for j, w in enumerate(row) if w > -inf] for row in rows]
        self._scaled = []
        for row in self.rows:
            peak = max([w for _, w in row], default=-inf)
            self._scaled.append((row, peak, [j for j, _ in row], [exp(w - peak) for _, w in row]))

    def times(self, vector: Logs) -> list[float]:
        """log Σⱼ exp(matrix[i][j] + vector[j]), for each row i.

        >>> LogMatrix([[0, -inf], [-inf, 0]]).times([0, -5000])
        [0.0, -5000.0]
        """
        if (shift := max(vector)) == -inf:
            return [-inf] * len(self.rows)
        weights, product = [exp(x - shift) for x in vector], []
        for row, peak, columns, entries in self._scaled:
            own = weights if len(columns) == len(weights) else map(weights.__getitem__, columns)
            if (total := fsum(map(mul, entries, own))) > _SMALLEST_SUM:
                product.append(log(total) + peak + shift)
            else:
                product.append(log_sum_exp([w + vector[j] for j, w in row]))
        return product
