"""A small course to deliver, the hosts that may serve it, and the things that show it works."""

import zipfile
from contextlib import suppress
from typing import ClassVar

from tests.support import sites

AWKWARD = "Études & notes à 100%"

COURSE = {
    "index.md": """
        # Home

        Go on to [squares](learn/squares.md) or [cubes](learn/cubes.md#cubes).

        /// downloads
        ///

        /// offline
        ///

        /// gallery
        ///
    """,
    "learn/squares.md": r"""
        # Squares

        A quadrilateral, $n^2$, unlike the [cubes](cubes.md). ![A dot](dot.svg)

        /// widget | square
        ///

        /// question | is_even
        ///

        /// quiz | check
            questions: [is_odd]
        ///
    """,
    "Week 1/Café & co.md": b"\xef\xbb\xbf# Caf\xc3\xa9\r\n\r\n![A dot](../learn/dot.svg)\r\n",
    "learn/dot.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>',
    "learn/squares.py": '''
        @widget
        def square(n: Annotated[int, Slider("Side", 0, 9999, step=1)] = 2) -> View:
            """A "square" <of> any side."""
            return sentence("$n^2$ is #1.", str(n * n))

        @question
        def is_even():
            return Choose("Which is even?", right("Four", "It halves."), wrong("Five", "No."))

        @question
        def is_odd():
            return Choose("Which is odd?", right("Five", "Yes."), wrong("Four", "It halves."))
    ''',
    "learn/cubes.md": "# Cubes\n\nA hexahedron.\n\n/// widget | cube\n///\n",
    "learn/cubes.py": '''
        @widget
        def cube(n: Annotated[int, Slider("Side", 0, 9999, step=1)] = 2) -> View:
            """Cubes."""
            if n == 77:
                import calendar
                return sentence("It is #1.", calendar.month_name[7])
            if n == 88:
                return sentence(f"It is ${n}^3$.")
            return sentence("It is #1.", str(n**3))
    ''',
    "learn/sums.md": "# Sums\n\n/// widget | total\n///\n",
    "learn/sums.py": '''
        import numpy as np

        @widget
        def total(n: Annotated[int, Slider("Terms", 0, 9999, step=1)] = 2) -> View:
            """Sums."""
            return sentence("It is #1.", str(np.arange(n + 1).sum()))
    ''',
}


def unzipped(archive, folder):
    """The address of a zip's contents, under a path with spaces and accents."""
    with zipfile.ZipFile(archive) as files:
        files.extractall(folder / AWKWARD)
    return (folder / AWKWARD).as_uri() + "/"


def search(page, words):
    """The address of the best match."""
    page.locator(".md-search__input").click()
    page.wait_for_selector(".md-search-result__meta:text('Type to start')")
    page.keyboard.insert_text(words)
    page.keyboard.press("End")
    return page.locator(".md-search-result__link").first.get_attribute("href")


def host():
    """A server of its own whose `folder` and `mischief` can be changed, and which logs requests.

    `mischief` is given the request, and returns whether it has answered it.
    """

    class Host(sites.Handler):
        folder, mischief, is_up = None, None, True
        asked: ClassVar = []

        def send_head(self):
            if not Host.is_up:  # A connection that is kept alive outlasts its server.
                self.close_connection = True
                return None
            Host.asked.append(self.path)
            self.directory = str(Host.folder or self.directory)
            # Two builds may be made within a second, and a host may forbid caching.
            with suppress(KeyError):
                del self.headers["If-Modified-Since"]
            return None if Host.mischief and Host.mischief(self) else super().send_head()

        def end_headers(self):
            self.send_header("Cache-Control", "no-store")
            super().end_headers()

        def answer(self, status, body=b"", **headers):
            self.send_response(status)
            for name, value in ({"Content_Length": len(body)} | headers).items():
                self.send_header(name.replace("_", "-"), str(value))
            self.end_headers()
            self.wfile.write(body)
            return True

    return Host


class Moodle(sites.Handler):
    """Moodle's types, and no address for a folder."""

    TYPES: ClassVar = {"html": "text/html", "css": "text/css", "js": "application/x-javascript"}

    def guess_type(self, path):
        known = self.TYPES | {"svg": "image/svg+xml", "png": "image/png"}
        return known.get(str(path).rpartition(".")[2], "document/unknown")

    def send_head(self):
        if self.path.partition("?")[0].endswith("/"):
            return self.send_error(404)
        return super().send_head()


class Strict(sites.Handler):
    """A host that forbids inline scripts, `eval` and `data:` workers."""

    def end_headers(self):
        self.send_header("Content-Security-Policy", "script-src 'self' 'wasm-unsafe-eval'")
        super().end_headers()
