"""What a notebook gets when it imports `IPython.display`, since no IPython runs it here."""

import base64
import re
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from site_plugins.kit.display import show_handler
from site_plugins.kit.html import View, join, tag
from site_plugins.kit.slots import unmarked
from site_plugins.kit.text import rich
from site_plugins.kit.words import tr

_IMPORTS = {
    r"from IPython(?:\.core)?\.display import\b": f"from {__name__} import",
    r"import IPython\.display as\b": f"import {__name__} as",
    r"from IPython import display as\b": f"import {__name__} as",
    r"from IPython import display\b(?!,)": f"import {__name__} as display",
}
_KINDS = {b"\xff\xd8": "jpeg", b"GI": "gif", b"RI": "webp"}


def redirected(code: str) -> str:
    """Code that imports this module instead, line for line."""
    for written, ours in _IMPORTS.items() if "IPython" in code else ():
        code = re.sub(rf"(?m)^([ \t]*){written}", rf"\1{ours}", code)
    return code


def display(*values: object, **options: object) -> None:
    """Show each value in the cell or the widget that is running."""
    if show := show_handler.get():
        for value in values:
            show(value)


def clear_output(wait: bool = False) -> None:
    """A page keeps all of a cell's output."""


def set_matplotlib_formats(*formats: str, **options: object) -> None:
    """Figures are always SVG."""


def HTML(data: str) -> View | None:
    """Markup, without its scripts, and with styles that reach nothing else."""
    from site_plugins.kit.display.foreign import foreign_view

    return foreign_view(SimpleNamespace(_repr_html_=lambda: data))


def SVG(data: str = "", filename: str = "") -> View | None:
    """A drawing, or the file that holds one."""
    text = data if "<svg" in data else Path(filename or data).read_text(encoding="utf-8")
    return HTML(text[text.find("<svg") :])


def Image(data: Any = None, url: str = "", filename: str = "", **options: Any) -> View:
    """A picture, from its bytes, its file or its address."""
    source = data or filename or url
    if isinstance(source, bytes) or not (url or re.match(r"https?:", str(source))):
        content = source if isinstance(source, bytes) else Path(source).read_bytes()
        kind = _KINDS.get(content[:2], "png")
        source = f"data:image/{kind};base64,{base64.b64encode(content).decode()}"
    alt = options.get("alt") or tr("A picture")
    return tag("div", tag("img", src=source, alt=alt, width=options.get("width")))


def Math(data: str) -> View:
    """A displayed formula."""
    from site_plugins.kit.tex.typesetting import typeset

    return tag("div", View(unmarked(typeset(data.strip().strip("$"), True))), class_="pgm-formula")


def Markdown(data: str) -> View:
    """Paragraphs in the kit's markup, and displayed formulas."""
    parts = re.split(r"(?s)(\$\$.+?\$\$|\\begin\{align\*?\}.+?\\end\{align\*?\})|\n\n", data)
    return join(
        Math(part)
        if part.startswith(("$$", "\\begin"))
        else tag("p", rich(re.sub(r"(?m)^#+ (.*)", r"**\1**", part).replace("#", r"\#")))
        for part in parts
        if part and part.strip()
    )


Latex = Markdown


def IFrame(src: str, *size: object, **options: object) -> View:
    """A link, since a page makes no request to another host."""
    return tag("p", tag("a", src, href=src))


def YouTubeVideo(id: str, *size: object, **options: object) -> View:
    """A link to it."""
    return IFrame(f"https://www.youtube.com/watch?v={id}")
