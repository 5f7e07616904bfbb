"""Writes out the products and sums behind a table, as a student would on paper."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from site_plugins.kit.html import Content, View
from site_plugins.kit.numbers import number, separator
from site_plugins.kit.text import note
from site_plugins.kit.views.arrange import column
from site_plugins.kit.views.tables import table
from site_plugins.kit.words import tr

if TYPE_CHECKING:
    from pgm_core import Factor, Term

_MOST_ROWS = 16
_MOST_TERMS = 8


def arithmetic(
    result: Factor,
    derivation: Callable[[int], Sequence[Term]],
    heading: View | str,
    *,
    maximize: bool = False,
    skip: int = 0,
    rows: range | None = None,
    most_terms: int = _MOST_TERMS,
    value: Callable[[int, str], Content] = lambda _, text: text,
) -> View:
    """The first rows of `result`, or these `rows`, with their working.

    Each product leaves out its first `skip` operands. `value` makes a row's last cell from its
    index and its number.
    """
    shown = range(min(len(result), _MOST_ROWS)) if rows is None else rows
    body = [
        [
            *result.assignment(row).values(),
            written(derivation(row), maximize=maximize, skip=skip, most=most_terms),
            value(row, number(result.values[row], 4)),
        ]
        for row in shown
    ]
    header = [*result.variables, tr("Working"), heading]
    rest = len(result) - len(shown) if rows is None else 0
    return column(
        table(header, body, numeric=[len(header) - 1]), note(tr("#1 more", rest)) if rest else None
    )


def written(
    terms: Sequence[Term], *, maximize: bool = False, skip: int = 0, most: int = _MOST_TERMS
) -> str:
    """A sum or a maximum of products. Lines break between the products."""
    products = [
        "\u00a0×\u00a0".join(number(it, 4) for it in term.operands[skip:]) or "1"
        for term in terms[:most]
    ]
    products += ["…"] * (len(terms) > most)
    if maximize and len(products) > 1:
        return f"max({f'{separator()} '.join(products)})"
    return " + ".join(products)
