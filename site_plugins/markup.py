"""Edits of a built page that leave every other byte as it was.

A parser would rewrite the SVG and MathML, and take seconds over a course.
"""

import html
import json
import posixpath
import re
from collections.abc import Callable, Iterator
from urllib.parse import unquote, urlsplit

from site_plugins.kit.html import View, tag

HEAD = '<meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">'
# Stops a browser from asking for /favicon.ico.
NO_ICON = '<link rel="icon" href="data:,">'
_VALUE = r"""(?:"([^"]*)"|'([^']*)'|([^\s>]+))"""


def elements(page: str, begins: str) -> Iterator[tuple[int, int]]:
    """Where each outermost element starts and ends whose tag begins with the pattern `begins`."""
    end = 0
    for found in re.finditer(begins, page):
        if found.start() < end:
            continue
        name, depth = re.split(r"[\s>]", found[0][1:])[0], 0
        for edge in re.compile(rf"<(/?){name}(?:\s[^>]*)?>").finditer(page, found.start()):
            depth += -1 if edge[1] else 1
            if depth == 0:
                end = edge.end()
                yield found.start(), end
                break


def find(page: str, begins: str) -> list[str]:
    """The HTML of those elements."""
    return [page[start:end] for start, end in elements(page, begins)]


def replace(page: str, begins: str, change: Callable[[str], str]) -> str:
    """The page with each of those elements changed."""
    parts, done = [], 0
    for start, end in elements(page, begins):
        parts += [page[done:start], change(page[start:end])]
        done = end
    return "".join([*parts, page[done:]])


def replace_tags(page: str, begins: str, change: Callable[[str], str]) -> str:
    """The same for elements that have no closing tag."""
    return re.sub(f"{begins}[^>]*>", lambda found: change(found[0]), page)


def attribute(element: str, name: str) -> str:
    """An attribute of the element's opening tag, or nothing."""
    found = re.match(rf"<[^>]*?\s{name}={_VALUE}", element)
    return html.unescape(found[1] or found[2] or found[3] or "") if found else ""


def with_json(element: str, name: str, value: object) -> str:
    """The element with JSON in an attribute that it has. Single quotes halve its length."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    quoted = html.escape(text, quote=False).replace("'", "&#39;")
    return re.sub(rf"(?<=\s){name}={_VALUE}", lambda _: f"{name}='{quoted}'", element, count=1)


def json_script(data: object, **attributes: object) -> str:
    """An element that holds data for a page's script."""
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    return tag("script", View(text), type="application/json", **attributes).html


def redirect(address: str) -> View:
    """The element that sends a browser on to another page at once."""
    return tag("meta", http_equiv="refresh", content=f"0;url={address}")


def redirect_page(address: str, title: str) -> str:
    """A whole page that does only that. It has a link too, since a browser may refuse."""
    link = tag("a", title, href=address)
    return f'<!doctype html><meta charset="utf-8">{redirect(address).html}{link.html}'


def opening(page: str, name: str) -> str:
    """The first opening tag of this name."""
    found = re.search(rf"<{name}(?:\s[^>]*)?>", page)
    return found[0] if found else f"<{name}>"


def inside(element: str) -> str:
    """What lies between an element's tags."""
    return element[element.index(">") + 1 : element.rindex("<")]


def target(address: str, path: str) -> str | None:
    """The site's file that an address in the file `path` leads to, if it leads to another."""
    url = urlsplit(address)
    if url.scheme or url.netloc or not url.path or url.path.startswith("/"):
        return None
    name = unquote(url.path) + ("index.html" if url.path.endswith("/") else "")
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), name))


def root_from(path: str) -> str:
    """The address of the site's root from one of its files."""
    return "../" * path.count("/")
