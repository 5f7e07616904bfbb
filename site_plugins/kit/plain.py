"""Views as plain words, for an LMS's reports and for the names of inputs."""

import re

from site_plugins.kit.html import View
from site_plugins.kit.text import rich

_TOKEN = re.compile(r"<(/?)([\w-]+)([^>]*)>|([^<]+)")
_LABEL = re.compile(r' (?:aria-label|alt)="([^"]*)"')
_ENTITIES = {"&lt;": "<", "&gt;": ">", "&quot;": '"', "&nbsp;": " ", "&amp;": "&"}
_VOID = frozenset({"br", "hr", "img", "input"})
_BLOCKS = frozenset({"div", "li", "mspace", "mtd", "p", "td", "th"})
_SPACED = frozenset("=≠≈<>≤≥∝∈∉∼→←⊥⟂⫫∣×")
_JOINS = {"mfrac": "/", "msup": "^", "msub": "_", "munder": "_", "msubsup": "_^"}


def plain(words: str | View) -> str:
    """Markup or a view as one line of text, in which a half is 1/2 and not 12.

    >>> plain("**Two** or more"), plain(View("<math><msup><mi>x</mi><mn>2</mn></msup></math>"))
    ('Two or more', 'x^2')
    """
    opened: list[tuple[str, list[str]]] = [("", [])]
    for closing, name, attributes, text in _TOKEN.findall(rich(words).html):
        if text:
            opened[-1][1].append(text)
        elif name in _VOID or attributes.endswith("/"):
            opened[-1][1].append(_label(attributes) if name == "img" else " ")
        elif not closing:
            opened.append((attributes, []))
        elif len(opened) > 1:
            attributes, inside = opened.pop()
            opened[-1][1].append(_label(attributes) if name == "svg" else _read(name, inside))
    line = "".join([text for _, inside in opened for text in inside]).replace("\u2061", " ")
    line = re.sub(r"&#(x?)(\w+);", lambda code: chr(int(code[2], 16 if code[1] else 10)), line)
    for entity, character in _ENTITIES.items():
        line = line.replace(entity, character)
    return " ".join(line.split())


def _label(attributes: str) -> str:
    return "".join(_LABEL.findall(attributes)[:1])


def _read(name: str, inside: list[str]) -> str:
    text = "".join(inside)
    signs = _JOINS.get("msubsup" if name == "munderover" else name)
    if signs and len(inside) == len(signs) + 1:
        first = _grouped(inside[0]) if name == "mfrac" else inside[0]
        return first + "".join(map(str.__add__, signs, map(_grouped, inside[1:])))
    if name in ("sub", "sup", "msqrt"):
        return {"sub": "_", "sup": "^", "msqrt": "√"}[name] + _grouped(text)
    if name in ("annotation", "style", "mphantom"):
        return ""
    if name in ("tr", "mtr"):
        return f"{text.rstrip()}; "
    return f" {text} " if name in _BLOCKS or (name == "mo" and text in _SPACED) else text


def _grouped(text: str) -> str:
    text = text.strip()
    return text if re.fullmatch(r"[\d.,]+|.|\w?\([^()]*\)", text) else f"({text})"
