"""Names for the parts of a view. The page glides and lights whatever has a `data-part`."""

import re
from collections.abc import Iterable
from typing import TypeAlias

from site_plugins.kit.html import View, escape, tag

Names: TypeAlias = "str | int | Iterable[Names] | None"

_OPENING = re.compile(r"<([a-zA-Z]\w*)[^>]*>")
_NAMED = re.compile(r' data-part="([^"]*)"')
# These are read as part of a line of text, so they are marked as terms that can be pointed at.
_IN_LINE = frozenset({"span", "strong", "em", "code"})


def part_names(names: Names) -> str | None:
    """The `data-part` attribute of a part with this name, or with each of these.

    >>> part_names("prior mean"), part_names(["a", 2]), part_names(None)
    ('prior_mean', 'a 2', None)
    """
    if names is None:
        return None
    if type(names) is str:
        return "_".join(names.split()) or None
    if not isinstance(names, (tuple, list)) and (
        isinstance(names, str) or not isinstance(names, Iterable)
    ):
        return "_".join(str(names).split()) or None
    return " ".join(filter(None, map(part_names, names))) or None


def term(html: str, names: Names, element: str = "span") -> View:
    """Words, or MathML in an `mrow`, that the reader can point at and tab to."""
    attribute = part_names(names)
    if attribute is None:
        raise ValueError('A part needs a name, as in named(value, "prior").')
    return tag(element, View(html), class_="pgm-term", data_part=attribute, tabindex=0)


def with_names(view: View, names: Names) -> View:
    """A view as a part. Words and formulas become a term; a lone block or shape keeps its form."""
    html = view.html
    opening = _OPENING.match(html)
    if not opening or opening[1] in _IN_LINE or not part_names(names):
        return term(html, names)
    if not _is_lone(html, opening[1]):
        return term(html, names)
    inside = html[opening.end() :]
    if opening[1] == "math":
        return View(
            f"{opening[0]}{term(inside.removesuffix('</math>'), names, 'mrow').html}</math>"
        )
    attribute = " ".join([*_NAMED.findall(opening[0]), escape(part_names(names) or "")])
    rest = _NAMED.sub("", opening[0])[len(opening[1]) + 1 :]
    return View(f'<{opening[1]} data-part="{attribute}"{rest}{inside}')


def _is_lone(html: str, element: str) -> bool:
    """Whether the element that opens `html` also ends it."""
    depth = 0
    for found in re.finditer(rf"<(/?){element}\b[^>]*>", html):
        depth += -1 if found[1] else 1
        if depth == 0 or found.end() == len(html):
            return found.end() == len(html)
    return False
