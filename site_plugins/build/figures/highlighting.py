"""Highlights the source of a figure or a cell."""

import re

import pygments
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound


def highlighted(source: str, language: str = "python") -> str:
    """Source in Pygments' classes, less the uncoloured ones, which are most of its bulk."""
    try:
        lexer = get_lexer_by_name(language)
    except ClassNotFound:
        lexer = get_lexer_by_name("text")
    html = pygments.highlight(source, lexer, HtmlFormatter(nowrap=True))
    return re.sub(r'<span class="[npow]">([^<]*)</span>', r"\1", html)
