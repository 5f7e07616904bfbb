"""Lets MkDocs convert only the pages that have changed, and takes the rest from the last build.

That gives the same bytes only if no page affects another, except through its title, its front
matter and its anchors. So it is done only with the plugins below, and any change to those, or to a
file that was read for the site as a whole, builds every page.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

from site_plugins import theme
from site_plugins.build import elements, progress
from site_plugins.build.cache import Cache
from site_plugins.build.elements import DownloadElement, FigureElement, MasteryElement
from site_plugins.build.lessons import files as lesson_files
from site_plugins.build.lessons.auditing import noting_reads
from site_plugins.build.lessons.modules import Lessons
from site_plugins.build.settings import Entry, Settings
from site_plugins.engines import configuration
from site_plugins.engines.warnings import Warnings
from site_plugins.translation import OWN

_SAFE_PLUGINS = {"pgm-explainer", "search", "meta", "mkdocstrings", "autorefs"}
# What mkdocstrings and autorefs leave in a page that needs the others, or that they need.
_CROSS_REFERENCES = ("<autoref", 'class="doc doc-')


class NeedsEveryPage(Exception):
    """A page turned out to affect others, or to depend on them."""


class _Converted(NamedTuple):
    """What other pages may see of one. Its `anchors` come with the titles of their headings."""

    title: str
    meta: dict[str, Any]
    anchors: set[tuple[str, str]]
    is_self_contained: bool


class _Built(NamedTuple):
    """All that MkDocs made, other than copies of files."""

    outline: list[Entry]
    pages: dict[str, _Converted]
    files: dict[str, bytes]


class Reuse(BasePlugin):  # type: ignore[type-arg, no-untyped-call]
    """Joins the plugins for one build. With `only`, no other page is wanted at all."""

    def __init__(
        self, settings: Settings, config: MkDocsConfig, only: str = "", afresh: bool = False
    ) -> None:
        self.settings, self.folder = settings, Path(config.site_dir)
        self.is_safe = {name.rpartition("/")[2] for name in config.plugins} <= _SAFE_PLUGINS
        self.only = only if self.is_safe else ""
        self.afresh = afresh
        self.generated: dict[str, object] = {}
        # A course's pages are the same for hosting and for an export.
        kind = "portable" if settings.is_portable else "hosted"
        self.cache = Cache(settings, "pages-preview" if settings.is_preview else f"pages-{kind}")
        self.last: _Built | None = None
        self.pages: dict[str, _Converted] = {}
        self.reads: list[Path] = []
        self.page_reads: dict[str, set[Path]] = {}
        self.warnings = Warnings()

    @contextmanager
    def watching(self, config: MkDocsConfig) -> Iterator[None]:
        """The context in which to build."""
        config.plugins["pgm-explainer-reuse"] = self
        with noting_reads(self.reads), self.warnings.counting():
            yield

    @event_priority(-300)
    def on_nav(self, nav: Navigation, *, config: MkDocsConfig, files: Files) -> None:
        level = (
            InclusionLevel.is_in_serve if self.settings.is_preview else InclusionLevel.is_included
        )
        pages = files.documentation_pages(inclusion=level)
        self.generated = {it.src_uri: it.content_bytes for it in pages if not it.abs_src_path}
        self.copies = {
            it.dest_uri: it.abs_src_path for it in files if not it.is_documentation_page()
        }
        # The sitemap holds the date, and so may a page.
        today = os.environ.get("SOURCE_DATE_EPOCH") or date.today()
        written = configuration.as_text(configuration.read(self.settings.file))
        self.key = [
            written,
            config.site_url,
            [it.src_uri for it in files if self._shows(it)],
            sorted((self.settings.docs / OWN).glob("*.po")),
            today,
        ]
        with noting_reads([]):  # What the cache reads in order to check it is no input.
            if self.is_safe and not self.afresh and not self.only:
                self.last = self.cache.get(self.key)
            wanted = [it for it in pages if self._must_convert(it.src_uri)]
        self.progress = progress.Progress("Converting pages", len(wanted))
        for file in (it for it in pages if it not in wanted):
            file.inclusion = InclusionLevel.EXCLUDED
            if self.last:
                page, last = file.page or Page(None, file, config), self.last.pages[file.src_uri]
                page.title, page.meta = last.title, last.meta
                page.present_anchor_ids = {anchor for anchor, _ in last.anchors}

    def _shows(self, file: File) -> bool:
        """Whether adding or removing the file could change another page."""
        return file.src_uri.endswith(".meta.yml") or file.inclusion != InclusionLevel.EXCLUDED

    def _must_convert(self, source: str) -> bool:
        if self.only:
            return source == self.only
        if self.last and self.cache.get(self._page_key(source)) is not None:
            return False
        if self.last and not self.last.pages[source].is_self_contained:
            raise NeedsEveryPage
        return True

    def _page_key(self, source: str) -> list[object]:
        own_files = lesson_files.own_files(self.settings.docs, source)
        return [source, own_files, self.generated.get(source)]

    @event_priority(100)
    def on_pre_page(self, page: Page, *, config: MkDocsConfig, files: Files) -> None:
        self.reads_before = len(self.reads)

    @event_priority(-300)
    def on_page_content(self, html: str, *, page: Page, config: MkDocsConfig, files: Files) -> None:
        source, docs = page.file.src_uri, self.settings.docs
        self.page_reads[source] = {docs / source, *self.reads[self.reads_before :]}
        del self.reads[self.reads_before :]
        lessons, module = Lessons.of(docs), lesson_files.prose_file(docs, source)
        if module and module in lessons.sources:
            self.page_reads[source] |= lessons.inputs(module)

        headings = list(page.toc)
        for heading in headings:  # The list grows as it is read.
            headings += heading.children
        titles = {heading.id: heading.title for heading in headings}
        anchors = {(it, titles.get(it, "")) for it in page.present_anchor_ids or ()}
        found = list(elements.found_in(html))
        is_alone = not any(mark in html for mark in _CROSS_REFERENCES)
        is_alone &= not (self.only and any(self._needs_others(it) for it in found))
        self.pages[source] = _Converted(str(page.title), dict(page.meta), anchors, is_alone)
        self.is_safe &= not any(isinstance(it, elements.MistakeElement) for it in found)
        self.progress.step()

    def _needs_others(self, element: elements.Element) -> bool:
        if isinstance(element, FigureElement):
            owner = element.reference.rpartition(".")[0]
            is_borrowed = lesson_files.is_borrowed(self.settings.docs, element.page, owner)
            return is_borrowed or "topic" in element.options
        return isinstance(element, MasteryElement | DownloadElement)

    @event_priority(300)
    def on_env(self, env: Environment, *, config: MkDocsConfig, files: Files) -> None:
        for source, now in self.pages.items() if self.last or self.only else ():
            if not now.is_self_contained or (self.last and self._affects_others(source, self.last)):
                raise NeedsEveryPage

    def _affects_others(self, source: str, built: _Built) -> bool:
        now, last = self.pages[source], built.pages[source]
        others = [built.files.get(it.path, b"") for it in built.outline if it.source != source]
        # Another page may link to an anchor, or refer to one that it did not find before.
        changed = {anchor for anchor, _ in now.anchors ^ last.anchors}
        marks = [form.format(it).encode() for it in changed for form in ('#{}"', 'title="{}"')]
        is_linked = any(mark in html for mark in marks for html in others)
        return is_linked or (now.title, now.meta) != (last.title, last.meta)

    def completed(self, outline: list[Entry]) -> list[Entry]:
        """Add what was not built again, keep the whole for next time, and give its outline."""
        if self.only:
            return [entry for entry in outline if entry.source in self.pages]
        if not (self.is_safe or self.last):
            return outline
        paths = [
            it.relative_to(self.folder).as_posix() for it in self.folder.rglob("*") if it.is_file()
        ]
        made = {it: (self.folder / it).read_bytes() for it in paths if it not in self.copies}
        built = (
            self._merged(self.last, outline, made)
            if self.last
            else _Built(outline, self.pages, made)
        )
        # A warning must fail the next build too.
        if self.is_safe and (self.settings.is_preview or not self.warnings.count):
            self._keep(built)
        return built.outline

    def _merged(self, last: _Built, outline: list[Entry], made: dict[str, bytes]) -> _Built:
        new = {entry.path: entry for entry in outline if entry.source in self.pages}
        files = last.files | {path: made[path] for path in new}
        if (search := theme.MATERIAL_SEARCH).file in files:
            files[search.file] = search.updated(files[search.file], made[search.file], new)
        for path, data in files.items():
            (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / path).write_bytes(data)
        return _Built([new.get(it.path, it) for it in last.outline], last.pages | self.pages, files)

    def _keep(self, built: _Built) -> None:
        kept = [
            self.cache.put(self._page_key(it), True, reads) for it, reads in self.page_reads.items()
        ]
        shared = {it for it in self.reads if not it.is_relative_to(self.folder)}
        shared -= {
            Path(source)
            for source in self.copies.values()
            if source and not source.endswith(".yml")
        }
        earlier = self.cache.inputs(self.key) if self.last else ()
        if all(kept) and self.cache.put(self.key, built, {*shared, *earlier}):
            self.cache.save(is_whole=True)
