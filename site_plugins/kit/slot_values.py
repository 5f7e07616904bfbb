"""How a value is written in a template's slot: in words, in a formula or as a part's name."""

import re
from collections.abc import Iterable
from typing import Any, TypeGuard

from site_plugins.kit.html import Content, View, drawn, escape, to_html
from site_plugins.kit.numbers import number, separator
from site_plugins.kit.parts import part_names

_NUMERAL = re.compile(r"[−+-]?[\d.,’\u00a0\u202f]+(%|×?10[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)?")
_FRACTION = re.compile(r"\d,\d")


class Term(View):
    """A view that has another form inside a formula."""

    __slots__ = ("maths",)

    def __init__(self, html: str, maths: str) -> None:
        super().__init__(html)
        self.maths = maths


def comma_for(items: Iterable[str]) -> str:
    """What goes between these items: a semicolon, if any has a decimal comma."""
    return separator() if any(map(_FRACTION.search, items)) else ","


def as_name(value: Any) -> str:
    """The value as a `data-part` attribute."""
    return escape(part_names(value) or "")


def in_words(value: Content) -> str:
    """The value as HTML. Numbers are rounded, and lists get commas."""
    if isinstance(value, (str, View)):
        return to_html(value)
    value = drawn(value)
    if getattr(value, "shape", None) == ():  # Most of NumPy's numbers are not Python's.
        value = value.item()  # type: ignore[union-attr]
    if isinstance(value, (int, float)):
        return number(value)
    if isinstance(value, str) or not isinstance(value, Iterable):
        return to_html(value)
    items = list(map(in_words, value))
    return f"{comma_for(items)} ".join(items)


def in_maths(value: Content) -> str:
    """The value as MathML. Rows of numbers become a matrix."""
    if type(value) is str:
        return _symbol(escape(value))
    value = drawn(value)
    if isinstance(value, Term):
        return value.maths
    if isinstance(value, View):
        html = value.html
        if html.startswith("<math>") and html.endswith("</math>") and html.count("<math>") == 1:
            return f"<mrow>{html[len('<math>') : -len('</math>')]}</mrow>"
        return f"<mtext>{html}</mtext>"
    if not _is_list(value):
        return _symbol(in_words(value))
    items = [list(item) if _is_list(item) else item for item in value]
    rows = [item for item in items if isinstance(item, list)]
    if len(rows) == len(items) and _is_matrix(rows):
        cells = ("".join([f"<mtd>{in_maths(it)}</mtd>" for it in row]) for row in rows)
        table = "".join([f"<mtr>{row}</mtr>" for row in cells])
        return f"<mrow><mo>(</mo><mtable>{table}</mtable><mo>)</mo></mrow>"
    terms = list(map(in_maths, items))
    return f"<mrow>{f'<mo>{comma_for(terms)}</mo>'.join(terms)}</mrow>"


def _symbol(text: str) -> str:
    if text in ("=", "≈"):  # From `equals`. Only an operator gets a relation's spacing.
        return f"<mo>{text}</mo>"
    return f"<mn>{text}</mn>" if _NUMERAL.fullmatch(text) else f"<mi>{text}</mi>"


def _is_list(value: Content) -> TypeGuard[Iterable[Content]]:
    is_single = isinstance(value, str) or getattr(value, "shape", None) == ()
    return isinstance(value, Iterable) and not is_single


def _is_matrix(rows: list[list[Content]]) -> bool:
    has_names = any(isinstance(cell, str) for row in rows for cell in row)
    return len({len(row) for row in rows}) == 1 and not has_names
