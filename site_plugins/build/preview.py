"""Pages that a preview shows in place of a lesson that failed to build, or that has gone.

They are real files, so that the preview's server reloads them after the next save.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

from site_plugins import markup
from site_plugins.build import progress
from site_plugins.build.settings import Entry
from site_plugins.errors import CourseError
from site_plugins.kit.html import Content, View, tag

# The page is tall so that the browser keeps the author's place in the lesson until it is fixed.
_STYLE = """:root { color-scheme: light dark; height: 50000px; font: 18px/1.5 system-ui }
main { position: fixed; inset: 0; max-width: 44rem; margin: 3rem auto; padding: 1rem;
  overflow: auto }
pre { white-space: pre-wrap; border-left: 4px solid #d1495b; padding-left: 1rem }"""


class Notices:
    """Remembers each address that the preview has had, since a browser may still be at it."""

    def __init__(self) -> None:
        self._seen: set[str] = set()
        self._last: set[str] = set()
        self._renamed: dict[str, str] = {}

    @contextmanager
    def shown(self, site: Path, outline: Sequence[Entry]) -> Iterator[None]:
        """The context in which to rebuild. `outline` is read when that has ended."""
        try:
            yield
        except CourseError as error:
            progress.log.error("%s", error)
            self._seen.update(entry.path for entry in outline)
            advice = tag("p", "Fix it and save, and the page will come back.")
            for page in {"index.html", *self._seen}:
                _write(site / page, "The course did not build", tag("pre", str(error)), advice)
        else:
            self._show_moves(site, {entry.path: entry.title for entry in outline})

    def _show_moves(self, site: Path, titles: dict[str, str]) -> None:
        """Lead from each page that has gone to its new name, or else to the pages that remain."""
        gone, new = self._last - titles.keys(), titles.keys() - self._last
        if len(gone) == len(new) == 1:
            self._renamed[gone.pop()] = new.pop()
        self._last = set(titles)
        self._seen.update(titles)
        for path in (path for path in self._seen if not (site / path).exists()):
            addresses = {page: markup.root_from(path) + quote(page) for page in titles}
            links = [tag("li", tag("a", View(titles[it]), href=addresses[it])) for it in titles]
            renamed = addresses.get(self._renamed.get(path, ""))
            onward = renamed and markup.redirect(renamed)
            _write(site / path, "This page has been moved", onward, tag("ul", links))


def _write(file: Path, title: str, *content: Content) -> None:
    body = tag("main", tag("h1", title), *content)
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(
        f'<!doctype html><html lang="en"><meta charset="utf-8">{markup.NO_ICON}'
        f"<title>{title}</title><style>{_STYLE}</style><body>{body.html}</body></html>",
        encoding="utf-8",
    )
