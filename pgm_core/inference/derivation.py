"""Where a number came from: the products that were added up to make it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from pgm_core.factor import Factor
from pgm_core.scopes import Assignment


class Term(NamedTuple):
    """One product in a sum: that for the states in `assignment`.

    `rows` has the index of the row that it takes from each factor, `operands` the numbers in those
    rows, and `value` their product.
    """

    assignment: dict[str, str]
    rows: tuple[int, ...]
    operands: tuple[float, ...]
    value: float


def derive(factors: Sequence[Factor], product: Factor, fixed: Assignment) -> tuple[Term, ...]:
    """A term for each row of `product`, the product of `factors`, that agrees with `fixed`.

    >>> f, g = Factor({"A": ["0", "1"]}, [2, 3]), Factor({"B": ["0", "1"]}, [5, 7])
    >>> derive([f, g], f * g, {"A": "1", "B": "0"})
    (Term(assignment={'A': '1', 'B': '0'}, rows=(1, 0), operands=(3.0, 5.0), value=15.0),)
    """
    terms = []
    for row in product.matching(fixed):
        assignment = product.assignment(row)
        rows = tuple(factor.index(assignment) for factor in factors)
        operands = tuple(factor[assignment] for factor in factors)
        terms.append(Term(assignment, rows, operands, product.values[row]))
    return tuple(terms)
