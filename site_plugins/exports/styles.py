"""Styles and media for pages that cannot load them by address: one file, or a sandboxed frame."""

import base64
import gzip
import html
import json
import mimetypes
import re
from collections.abc import Iterable
from functools import cache

from site_plugins import markup
from site_plugins.assets import FOLDER
from site_plugins.exports.site import Site

_FACE = re.compile(r"@font-face\{[^}]*url\((font-[a-z-]+)\.[^}]*\}")
_URL = re.compile(r"""url\((["']?)(?!data:)([^"')]+)\1\)""")
# Python's own table, not the machine's, so that an export is the same everywhere.
_types = cache(mimetypes.MimeTypes)


def _data_url(site: Site, path: str) -> str:
    """One of the site's files as a `data:` URL."""
    kind = _types().guess_type(path)[0] or "application/octet-stream"
    return f"data:{kind};base64,{base64.b64encode(site.read(path)).decode()}"


def inlined(site: Site, css: str, path: str) -> str:
    """The styles of the file `path`, with the site's files that they name put inside them."""

    def inline(found: re.Match[str]) -> str:
        file = markup.target(found[2], path)
        return f"url({_data_url(site, file)})" if site.has(file) and file else found[0]

    return _URL.sub(inline, re.sub(r"/\*# sourceMappingURL=.*?\*/", "", css))


def with_media(site: Site, content: str, path: str) -> str:
    """Some HTML of the page `path`, with the site's pictures, sounds and films put inside it."""

    def inline(found: re.Match[str]) -> str:
        file = markup.target(markup.attribute(found[0], "src"), path)
        if not (file and site.has(file)):
            return found[0]
        return re.sub(r"""\ssrc=("[^"]*"|'[^']*')""", f' src="{_data_url(site, file)}"', found[0])

    return re.sub(r"<(?:img|source|video|audio)\s[^>]*>", inline, content)


class FigureStyles:
    """`figures.css`, taken apart into its `faces`, by the font's plain name, and other `rules`."""

    def __init__(self, site: Site) -> None:
        self.site, self.path = site, f"{FOLDER}/{site.prepared['figures.css']}"
        css = site.read(self.path).decode()
        self.faces = {face[1]: face[0] for face in _FACE.finditer(css)}
        self.rules = _FACE.sub("", css)
        ranges = re.findall(r"U\+(\w+)(?:-(\w+))?", self.faces["font-maths"])
        self._common_signs = {
            chr(code)
            for low, high in ranges
            for code in range(int(low, 16), int(high or low, 16) + 1)
        }

    def face(self, font: str) -> str:
        """A font's rule, with the font inside it."""
        return inlined(self.site, self.faces[font], self.path)

    def with_fonts(self, content: str, assets: Iterable[str] = ()) -> str:
        """The whole sheet, holding the fonts that some HTML needs."""
        fonts = ["font-text", "font-italic", *self.maths_fonts(content, assets)]
        return "\n".join([*map(self.face, fonts), self.rules])

    def maths_fonts(self, content: str, assets: Iterable[str]) -> list[str]:
        """The font for the formulas in some HTML, and for those that its widgets may draw."""
        bundles = [name for name in assets if name.startswith("lesson.")]
        formulas = "".join([*markup.find(content, "<math"), *map(self._formulas_in, bundles)])
        # A slot is marked by characters for private use, which are never shown.
        signs = set(html.unescape(re.sub(r"<[^>]*>|[\s\ue000-\uf8ff]", "", formulas)))
        if not signs:
            return []
        return ["font-maths" if signs <= self._common_signs else "font-maths-whole"]

    def _formulas_in(self, bundle: str) -> str:
        with gzip.open(self.site.folder / FOLDER / bundle) as archive:
            index = json.loads(archive.read(int.from_bytes(archive.read(4), "little")))
        return "".join(index["notes"]["formulas"].values())
