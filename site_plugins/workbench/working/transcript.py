"""A view's headings, sentences, formulas and tables as a LaTeX document, or as Markdown.

The copy is read off the very views that the reader sees, so the two cannot disagree.
"""

import re
from collections.abc import Iterator

from site_plugins.kit import View
from site_plugins.kit.html_tree import Element, tree_of

from . import tex

_LONG_CELL = 28
_LONG_FORMULA = 150


def transcript(view: View, language: str) -> str:
    """`language` is "latex" or "markdown"."""
    is_latex = language == "latex"
    body = "\n\n".join(_blocks(tree_of(view), is_latex)) + "\n"
    return tex.document(body) if is_latex else body


def _blocks(parent: Element, is_latex: bool) -> Iterator[str]:
    for it in parent.within("div", "p", "h1", "h2", "table"):
        if it.tag == "table":
            yield (_latex_table if is_latex else _markdown_table)(list(it.within("tr")))
        elif "pgm-formula" in it.attribute("class"):
            yield _displayed([_maths(term, is_latex) for term in it.within("math")], is_latex)
        elif it.tag == "div":
            yield from _blocks(it, is_latex)
        elif it.tag == "p":
            yield _words(it, is_latex)
        elif is_latex:
            yield rf"\{'sub' * (it.tag == 'h2')}section*{{{_words(it, True)}}}"
        else:
            yield f"{'#' * int(it.tag[1])} {_words(it, False)}"


def _displayed(terms: list[str], is_latex: bool) -> str:
    line = r" \, ".join(terms)
    if not is_latex:
        return f"$$\n{line}\n$$"
    if len(line) <= _LONG_FORMULA:
        return rf"\[ {line} \]"
    line = "\n  \\,\\allowbreak ".join(terms)
    return f"\\begin{{center}}$\\displaystyle\n  {line}\n$\\end{{center}}"


def _words(it: Element | str, is_latex: bool) -> str:
    if isinstance(it, str):
        it = it.replace("\u2060", "")
        return tex.text(it) if is_latex else re.sub(r"[\\`*_\[\]<>|$&#~]", r"\\\g<0>", it)
    if it.tag == "math":
        return f"${_maths(it, is_latex)}$"
    inner = "" if it.tag == "svg" else "".join(_words(child, is_latex) for child in it.children)
    if it.tag == "strong":
        return rf"\textbf{{{inner}}}" if is_latex else f"**{inner}**"
    if it.tag == "sup":
        return rf"\textsuperscript{{{inner}}}" if is_latex else f"<sup>{inner}</sup>"
    return inner


def _maths(it: Element, is_latex: bool) -> str:
    if it.tag in ("mi", "mn", "mo", "mtext"):
        return tex.token(it.tag, it.text, is_latex)
    parts = [_maths(child, is_latex) for child in it.children if isinstance(child, Element)]
    if it.tag in ("msub", "munder"):
        return f"{parts[0]}_{{{parts[1]}}}"
    if it.tag == "mover":  # The one accent in use.
        return rf"\tilde{{{parts[0]}}}"
    return re.sub(r"(?<=\() | (?=[(),])", "", " ".join(filter(None, parts)))


def _cells(rows: list[Element], is_latex: bool) -> list[list[str]]:
    def cell(it: Element) -> str:
        return _words(it, is_latex).strip().lstrip("~")

    return [[*map(cell, row.within("td", "th"))] for row in rows]


def _is_numeric(rows: list[Element]) -> list[bool]:
    return ["pgm-numeric" in cell.attribute("class") for cell in rows[0].within("td", "th")]


def _markdown_table(rows: list[Element]) -> str:
    header, *body = _cells(rows, False)
    rule = ["---:" if numeric else "---" for numeric in _is_numeric(rows)]
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, rule, *body))


def _latex_table(rows: list[Element]) -> str:
    header, *body = (" & ".join(row) + r" \\" for row in _cells(rows, True))
    columns = zip(*([len(it.text) for it in row.within("td", "th")] for row in rows), strict=True)
    is_long = [max(lengths[1:], default=0) > _LONG_CELL for lengths in columns]
    wrapped = f"L{{{(0.3 + 0.15 * sum(is_long)) / max(sum(is_long), 1):.2f}}}"
    layout = "".join(
        wrapped if long else "r" if numeric else "l"
        for long, numeric in zip(is_long, _is_numeric(rows), strict=True)
    )
    begin, end = rf"\begin{{longtable}}{{{layout}}}", r"\end{longtable}"
    return "\n".join([begin, rf"{header} \hline", *body, end])
