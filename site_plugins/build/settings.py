"""What an engine tells `finish`: the course's settings, and the pages that it built."""

import html
import re
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, NamedTuple

from pathspec import GitIgnoreSpec
from platformdirs import user_cache_path

from site_plugins.publishing import LITTER, SOURCES, Exclusions
from site_plugins.translation.languages import is_known

Purpose = Literal["hosting", "export", "preview"]


@dataclass(frozen=True)
class Settings:
    """`file` is the course's `mkdocs.yml`, and the rest is what that says.

    `excluded` and `drafts` hold the lines of `exclude_docs` and `draft_docs`. `began` is when
    the build read them. `assigned` holds the bundled pages that the navigation includes.
    """

    file: Path
    docs: Path
    name: str
    url: str = ""
    is_course: bool = False
    identity: str = ""
    packages: tuple[str, ...] = ()
    excluded: tuple[str, ...] = ()
    drafts: tuple[str, ...] = ()
    purpose: Purpose = "hosting"
    began: float = field(default_factory=time.time)
    assigned: tuple[str, ...] = ()
    distribution: str = ""

    @property
    def is_preview(self) -> bool:
        """Whether an author is waiting to see a change, so that slow checks are left out."""
        return self.purpose == "preview"

    @property
    def is_portable(self) -> bool:
        """Whether the site must work at any address, from disk, and with no other host."""
        return self.is_course or self.purpose == "export"

    @property
    def exclusions(self) -> Exclusions:
        """The files that are never published."""
        return Exclusions(self.docs, (*(() if self.is_preview else self.drafts), *self.excluded))

    @property
    def not_copied(self) -> list[str]:
        """The lines of `exclude_docs` that an engine is given."""
        if not self.is_course:
            return [*LITTER, *self.excluded]
        # A notebook with a page of its name beside it is that page's download.
        offered = [it for it in self._ipynb_files if it.with_suffix(".md").is_file()]
        paths = [it.relative_to(self.docs).as_posix() for it in offered]
        let_in = ["!/" + re.sub(r"([][*?\\])", r"\\\1", path) for path in paths]
        return ["*.ipynb", *let_in, *LITTER, *self.excluded, *SOURCES]

    @cached_property
    def notebooks(self) -> list[Path]:
        """The notebooks that become pages: all that are neither downloads nor excluded."""
        kept_back, hidden = GitIgnoreSpec.from_lines(self.not_copied), self.exclusions
        return [
            file
            for file in self._ipynb_files
            if kept_back.match_file(file.relative_to(self.docs).as_posix())
            and not (file in hidden or (page := file.with_suffix(".md")) in hidden or page.exists())
        ]

    @cached_property
    def _ipynb_files(self) -> list[Path]:
        return sorted(filter(Path.is_file, self.docs.rglob("*.ipynb"))) if self.is_course else []

    @property
    def cache(self) -> Path:
        """The folder for downloads, and for work that a later build can reuse."""
        if "site-packages" in self.file.parts:
            return user_cache_path("pgm-explainer")
        return self.file.parent / ".cache" / "pgm-explainer"


class Entry(NamedTuple):
    """A built page. `source` is relative to the docs folder, and `path` to the site's root.

    `title` is HTML, `section` is its heading in the navigation, and `figures` holds the ids of
    those that its Markdown placed. `locale` is the course's language. The other fields come from
    its front matter, where it may name a `language` of its own, and say that `cells` are `shared`.
    """

    source: str
    path: str
    title: str
    section: str = ""
    figures: tuple[str, ...] = ()
    is_scored: bool = True
    shows_source: bool = False
    language: str = ""
    locale: str = "en"
    cells: str = ""

    @property
    def plain_title(self) -> str:
        """The title as text."""
        return html.unescape(self.title)

    @classmethod
    def of(
        cls,
        source: str,
        path: str,
        title: str,
        section: str,
        figures: tuple[str, ...],
        meta: Mapping[str, Any],
        locale: str = "en",
    ) -> "Entry":
        """The entry of a page with the front matter `meta`."""
        return cls(
            source,
            path,
            title,
            section,
            figures,
            is_scored=bool(meta.get("scored", True)),
            shows_source=meta.get("source") == "open",
            language=language_in(meta, locale),
            locale=locale,
            cells=str(meta.get("cells") or ""),
        )


def language_in(meta: Mapping[str, Any], locale: str) -> str:
    """The language of a page with this front matter, in a course in the language `locale`."""
    code = meta.get("lang")
    return str(code).replace("_", "-") if code and is_known(code) else locale
