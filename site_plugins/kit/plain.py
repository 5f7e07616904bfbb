"""Views as one line of plain text, for an LMS's reports and for the names of inputs."""

import re

from site_plugins.kit.html import View
from site_plugins.kit.html_tree import Element, tree_of
from site_plugins.kit.text import rich

_UNSHOWN = frozenset({"annotation", "style", "mphantom"})
_SPACED_TAGS = frozenset({"br", "div", "hr", "input", "li", "mspace", "mtd", "p", "td", "th"})
_SPACED_SIGNS = frozenset("=≠≈<>≤≥∝∈∉∼→←⊥⟂⫫∣×")
# The signs that go before an element's text, and those that go between its children.
_BEFORE = {"sub": "_", "sup": "^", "msqrt": "√"}
_BETWEEN = {
    "mfrac": "/",
    "msup": "^",
    "msub": "_",
    "munder": "_",
    "msubsup": "_^",
    "munderover": "_^",
}
_NEEDS_NO_BRACKETS = re.compile(r"[\d.,]+|.|\w?\([^()]*\)")
# MathML's invisible sign for applying a function, as in "ln x".
_APPLY = "\u2061"


def plain(words: str | View) -> str:
    """Markup or a view as one line of text, in which a half is 1/2 and not 12.

    >>> plain("**Two** or more"), plain(View("<math><msup><mi>x</mi><mn>2</mn></msup></math>"))
    ('Two or more', 'x^2')
    """
    return " ".join(_text(tree_of(rich(words))).replace(_APPLY, " ").split())


def _text(element: Element) -> str:
    tag = element.tag
    if tag in ("img", "svg"):
        return element.attribute("aria-label") or element.attribute("alt")
    if tag in _UNSHOWN:
        return ""
    pieces = [it if isinstance(it, str) else _text(it) for it in element.children]
    if (signs := _BETWEEN.get(tag)) and len(pieces) == len(signs) + 1:
        first = _bracketed(pieces[0]) if tag == "mfrac" else pieces[0]
        return first + "".join(a + _bracketed(b) for a, b in zip(signs, pieces[1:], strict=True))
    text = "".join(pieces)
    if tag in _BEFORE:
        return _BEFORE[tag] + _bracketed(text)
    if tag in ("tr", "mtr"):
        return f"{text.rstrip()}; "
    return f" {text} " if tag in _SPACED_TAGS or (tag == "mo" and text in _SPACED_SIGNS) else text


def _bracketed(text: str) -> str:
    text = text.strip()
    return text if _NEEDS_NO_BRACKETS.fullmatch(text) else f"({text})"
