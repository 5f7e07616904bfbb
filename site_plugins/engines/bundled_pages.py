"""Reads from `mkdocs.yml` which of the bundled pages a course includes, and what those need."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path, PurePosixPath
from typing import Any

from site_plugins import bundled
from site_plugins.errors import CourseError, read_text

# These would change how a teacher's own pages read, and ours do without them.
_OPTIONAL = ("smarty", "toc", "pgm_explainer")


def assigned(config: dict[str, Any], docs: Path, file: Path) -> tuple[str, ...]:
    """The pages that the navigation names, and that only the bundled course has."""
    listed = dict.fromkeys(_pages(config.get("nav")))
    listed |= dict.fromkeys(page for nav in _navs(config.get("plugins")) for page in _pages(nav))
    for page in listed:
        if page not in bundled.pages() and not bundled.has_own(docs, page):
            _check_spelling(page, docs, file)
    return tuple(page for page in listed if bundled.supplies(docs, page))


def needed(extensions: dict[str, Any]) -> list[str]:
    """Which of the bundled course's Markdown `extensions` its pages cannot do without."""
    return [name for name in extensions if name not in _OPTIONAL]


def _pages(nav: Any) -> Iterator[str]:
    if isinstance(nav, list | dict):
        for entry in nav.values() if isinstance(nav, dict) else nav:
            yield from _pages(entry)
    elif isinstance(nav, str) and not re.match(r"\w+:|/", nav):
        yield PurePosixPath(nav).as_posix()


def _navs(options: Any) -> Iterator[Any]:
    """A plugin for languages has a navigation for each."""
    if isinstance(options, dict) and "nav" in options:
        yield options["nav"]
    if isinstance(options, list | dict):
        for entry in options.values() if isinstance(options, dict) else options:
            yield from _navs(entry)


def _check_spelling(page: str, docs: Path, file: Path) -> None:
    """A page like none of ours may be one that a plugin makes, so it is left to the engine."""
    if (docs / page).exists() or not (ours := bundled.similar_to(page)):
        return
    own = [it.relative_to(docs).as_posix() for it in sorted(docs.rglob("*.md"))]
    names = dict.fromkeys([*get_close_matches(page, own, cutoff=0.8), *ours])
    lines = enumerate(read_text(file).splitlines(), 1)
    raise CourseError(
        f"Neither the docs folder nor the bundled course has a page {page!r}. Did you mean "
        f"{' or '.join(map(repr, names))}? `pgm-explainer lessons` lists the bundled ones.",
        file,
        next((number for number, line in lines if page in line), None),
    )
