"""A step as a view: on screen, where any number leads to its derivation, or whole, to be copied."""

from itertools import islice
from typing import Any

from pgm_core import Factor, Term
from site_plugins.kit import Content, View, note, number, panel, rich, table, tag
from site_plugins.kit.actions import command_button, identity, menu
from site_plugins.kit.views.working.arithmetic import arithmetic

from .steps import MOST_IN_A_TABLE, Page, Sum

_ROWS = 16
_ACROSS = 3


def on_screen(page: Page, row: int | None) -> Content:
    """With the derivation of row number `row`, if there is one."""
    # As a column's heading, a long symbol would push the numbers off a phone.
    tables = [panel(symbol, _given("Value", factor, 2 * _ROWS)) for symbol, factor in page.tables]
    return [
        page.words,
        _worked(page.worked, row) if page.worked else None,
        tag("div", tables, class_="pgm-factors") if tables else None,
        page.after,
    ]


def in_full(page: Page) -> Content:
    """With every row and every term."""
    worked: Content = None
    if it := page.worked:
        rows = range(len(it.result))
        worked = it.equation, _arithmetic(it, rows=rows, most_terms=MOST_IN_A_TABLE)
    tables = [_given(symbol, factor, len(factor)) for symbol, factor in page.tables]
    return [page.words, worked, tables, page.after]


def _given(heading: View | str, factor: Factor, most: int) -> View:
    rows = [[*states, number(value, 4)] for states, value in islice(factor.rows(), most)]
    rest = len(factor) - len(rows)
    return tag(
        "div",
        table([*factor.variables, heading], rows, numeric=[len(factor.variables)]),
        note("#1 more rows, which a copy includes.", rest) if rest else None,
    )


def _arithmetic(it: Sum, **options: Any) -> View:
    return arithmetic(
        it.result, it.derivation, it.symbol, maximize=it.maximize, skip=it.skip, **options
    )


def _worked(it: Sum, row: int | None) -> Content:
    count = len(it.result)
    row = row if row is not None and row < count else None
    start = (row or 0) // _ROWS * _ROWS

    def value(index: int, written: str) -> View:
        return command_button(
            written,
            *("derive", index),
            id=identity("entry", index),
            class_="pgm-derivable",
            pressed=index == row,
            aria_label=f"{written}: show the derivation of row {index + 1}",
        )

    parts = {
        i: f"Rows {i + 1} to {min(i + _ROWS, count)} of {count}" for i in range(0, count, _ROWS)
    }
    return [
        it.equation,
        menu("Rows", parts, "derive", chosen=start) if len(parts) > 1 else None,
        _arithmetic(it, rows=range(start, min(start + _ROWS, count)), value=value),
        note("Select a number to see where it came from.") if row is None else _derivation(it, row),
    ]


def _derivation(it: Sum, row: int) -> View:
    fixed, terms = it.result.assignment(row), it.derivation(row)
    varying = [node for node in terms[0].assignment if node not in fixed]

    def operands(term: Term) -> list[Content]:
        used = zip(it.operands, term.operands[it.skip :], term.rows[it.skip :], strict=True)
        return [
            command_button(number(value, 4), "go", source.step, index, class_="pgm-derivable")
            if source.step
            else number(value, 4)
            for source, value, index in used
        ]

    header: list[Content] = [*varying, *(operand.symbol for operand in it.operands), "Product"]
    rows: list[list[Content]] = [
        [*(term.assignment[node] for node in varying), *operands(term), number(term.value, 4)]
        for term in terms
    ]
    numeric = range(len(varying), len(header))
    # The symbols are wide, so a short table is transposed to fit a phone.
    if len(terms) <= _ACROSS:
        header, *rows = map(list, zip(header, *rows, strict=True))
        if not varying:
            header, rows = ["Factor", "Value"], [header, *rows]
        numeric = range(1, len(header))
    value = number(it.result.values[row], 4)
    where = ", ".join(f"{node} = {state}" for node, state in fixed.items())
    said = ["Their maximum is **#1**." if it.maximize else "Their sum is **#1**."] * bool(varying)
    if any(operand.step for operand in it.operands):
        said.append("An underlined number leads to the step that made it.")
    title = rich("Where #1 came from#2", value, f", for {where}" * bool(where))
    remark = note(" ".join(said), value) if said else None
    close = command_button("×", "derive", row, class_="pgm-tool", aria_label="Close the derivation")
    body = panel(title, table(header, rows, numeric=numeric), remark)
    return tag("div", close, body, class_="pgm-derivation")
