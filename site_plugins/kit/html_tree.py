"""A view's HTML as a tree, from which to write it as text or in another format.

It reads the well-formed HTML that views hold, and spares the browser a download of `html.parser`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from site_plugins.kit.html import View

_TOKEN = re.compile(r"<(/?)([\w-]+)([^>]*)>|([^<]+)")
_ENTITY = re.compile(r"&(?:#x([\da-fA-F]+)|#(\d+)|(lt|gt|quot|nbsp|amp));")
_NAMED = {"lt": "<", "gt": ">", "quot": '"', "nbsp": "\u00a0", "amp": "&"}
_VOID = frozenset({"br", "hr", "img", "input"})


class Element:
    """An element, with its `children` in order: other elements, and text."""

    __slots__ = ("_attributes", "children", "tag")

    def __init__(self, tag: str, attributes: str = "") -> None:
        self.tag, self._attributes = tag, attributes
        self.children: list[Element | str] = []

    def attribute(self, name: str) -> str:
        """The value of an attribute, or nothing."""
        return _unescaped(self._attributes.partition(f' {name}="')[2].partition('"')[0])

    def within(self, *tags: str) -> Iterator[Element]:
        """The outermost elements inside it that have one of these tags."""
        for child in self.children:
            if isinstance(child, Element):
                yield from [child] if child.tag in tags else child.within(*tags)

    @property
    def text(self) -> str:
        """All the text inside it."""
        return "".join(it if isinstance(it, str) else it.text for it in self.children)


def tree_of(view: View) -> Element:
    """An element with no tag, which holds the view.

    >>> [paragraph] = tree_of(View('<p class="a">1 &lt; 2<br><b>!</b></p>')).within("p")
    >>> paragraph.attribute("class"), paragraph.text
    ('a', '1 < 2!')
    """
    opened = [Element("")]
    for closing, tag, attributes, text in _TOKEN.findall(view.html):
        if text:
            opened[-1].children.append(_unescaped(text))
        elif not closing:
            opened[-1].children.append(element := Element(tag, attributes))
            if tag not in _VOID and not attributes.endswith("/"):
                opened.append(element)
        elif len(opened) > 1:
            opened.pop()
    return opened[0]


@lru_cache(maxsize=1024)
def text_of(label: View | str) -> str:
    """The characters that a label shows, for measuring it or reading it aloud."""
    return label if isinstance(label, str) else tree_of(label).text


def _unescaped(text: str) -> str:
    def character(entity: re.Match[str]) -> str:
        hexadecimal, decimal, name = entity.groups()
        return _NAMED[name] if name else chr(int(decimal) if decimal else int(hexadecimal, 16))

    return _ENTITY.sub(character, text) if "&" in text else text
