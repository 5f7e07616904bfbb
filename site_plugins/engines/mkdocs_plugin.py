"""The MkDocs plugin. It adds the Markdown extension, lists the pages, and calls `finish`."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, Literal

from jinja2 import Environment
from mkdocs.config import base
from mkdocs.config import config_options as options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from pathspec import GitIgnoreSpec, RegexPattern

from site_plugins import site_folder
from site_plugins.build import elements, generated
from site_plugins.build.finish import Build
from site_plugins.build.markdown import expressions
from site_plugins.build.markdown.extension import NAME, Explainer
from site_plugins.build.markdown.page import labelled
from site_plugins.build.notebooks.pages import navigation
from site_plugins.build.preview import Notices
from site_plugins.build.settings import Entry, Settings, language_in
from site_plugins.engines import bundled_pages, configuration, theme_language
from site_plugins.engines.compiled_templates import CompiledTemplates
from site_plugins.engines.warnings import Warnings
from site_plugins.errors import CourseError

_TEMPLATING = {"macros", "markdownextradata"}


class Options(base.Config):  # type: ignore[no-untyped-call]
    """The options under `pgm-explainer` in `mkdocs.yml`."""

    course = options.Type(bool, default=False)
    id = options.Type(str, default="")
    packages = options.ListOfItems(options.Type(str), default=[])
    distribution = options.Type(str, default="")


class ExplainerPlugin(BasePlugin[Options]):  # type: ignore[no-untyped-call]
    """Live Python figures in a Material for MkDocs site.

    Our own commands set `driven` to their build, and finish it themselves from the `outline`.
    """

    driven: Build | None = None
    is_serving = is_dirty = False
    # A plugin for languages builds the site again for each, from inside the first build.
    depth = 0

    def on_startup(self, *, command: Literal["build", "gh-deploy", "serve"], dirty: bool) -> None:
        self.is_serving, self.is_dirty = command == "serve", dirty
        self.driven, self.depth, self.notices = None, 0, Notices()
        self.templates = CompiledTemplates()

    @event_priority(100)
    def on_config(self, config: MkDocsConfig) -> None:
        self.depth += 1
        if self.depth > 1:
            return
        self.outline: dict[str, Entry] = {}
        self.anchors: dict[str, tuple[str, ...]] = {}
        self.site_dir, self.staging, self.building = config.site_dir, ExitStack(), ExitStack()
        with _reported():
            self.build = self.driven or Build(self._settings_in(config))
            if not self.driven:
                self.building.push(self.build)
            self.settings = settings = self.build.settings
            self.language = self._fit_theme(config)
            self.generated = generated.files(settings)
            if settings.is_course and not (self.driven or self.is_serving):
                self._stage(config)
        config.exclude_docs = GitIgnoreSpec.from_lines(settings.not_copied)
        config.nav = navigation(config.nav, settings)
        listed: list[object] = config.markdown_extensions  # type: ignore[assignment]
        listed[:] = [it for it in listed if it != NAME and not isinstance(it, Explainer)]
        listed += configuration.missing_extensions(settings, listed)
        listed.append(Explainer(docs=str(settings.docs), course=settings.is_course))
        if settings.is_portable:
            config.use_directory_urls = config.theme["font"] = False

    def _settings_in(self, config: MkDocsConfig) -> Settings:
        def lines(spec: GitIgnoreSpec | None) -> tuple[str, ...]:
            patterns = spec.patterns if spec else ()
            return tuple(str(it.pattern) for it in patterns if isinstance(it, RegexPattern))

        file, docs = Path(config.config_file_path).absolute(), Path(config.docs_dir)
        written = configuration.read(file) if file.is_file() else {}
        return Settings(
            file,
            docs,
            config.site_name,
            config.site_url or "",
            self.config.course,
            self.config.id,
            tuple(self.config.packages),
            lines(config.exclude_docs),
            lines(config.draft_docs),
            "preview" if self.is_serving else "hosting",
            assigned=bundled_pages.assigned(written, docs, file),
            distribution=self.config.distribution,
        )

    def _fit_theme(self, config: MkDocsConfig) -> str:
        """Give the theme a language that it has, and return the course's."""
        if "language" not in config.theme:
            return "en"
        given, custom = config.theme["language"], config.theme.custom_dir
        code, config.theme["language"] = theme_language.resolve(given, custom, self.settings.file)
        return code

    def _languages(self, page: Page) -> tuple[dict[str, Any], str]:
        """A page's front matter, and its course's language.

        A plugin for languages notes on each file what it is written in and what it is built for.
        """
        written = {"lang": getattr(page.file, "locale", None)}
        return {**written, **page.meta}, getattr(page.file, "locale_alternate_of", self.language)

    def _stage(self, config: MkDocsConfig) -> None:
        """Build elsewhere, since MkDocs empties its folder before it knows that it will succeed."""
        staged = site_folder.replacing(Path(config.site_dir), self.settings.docs)
        config.site_dir = str(self.staging.enter_context(staged))
        self.warnings = Warnings()
        self.staging.enter_context(self.warnings.counting())

    @event_priority(-50)
    def _add_files(self, files: Files, *, config: MkDocsConfig) -> None:
        """Name them as if they were on disk, since a plugin for languages takes no others."""
        for path in [path for path in self.generated if not files.get_file_from_path(path)]:
            files.append(File(path, config.docs_dir, config.site_dir, config.use_directory_urls))

    @event_priority(-150)
    def _fill_files(self, files: Files, *, config: MkDocsConfig) -> None:
        for file in (it for it in files if it.src_uri in self.generated):
            content = self.generated[file.src_uri]
            file.content_bytes = content.encode() if isinstance(content, str) else content
            if not Path(config.docs_dir, file.src_uri).exists():
                file.edit_uri = None

    on_files = CombinedEvent(_add_files, _fill_files)

    @event_priority(-200)
    def on_nav(self, nav: Navigation, *, config: MkDocsConfig, files: Files) -> None:
        self.in_nav = [page.file for page in nav.pages]

    @event_priority(100)
    def _shield(self, markdown: str, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        if _TEMPLATING.isdisjoint(config.plugins):
            return markdown
        docs, path = self.settings.docs, page.file.src_uri
        language = language_in(*self._languages(page))
        return expressions.shielded(markdown, docs, path, self.settings.is_course, language)

    @event_priority(-100)
    def _label(self, markdown: str, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        return labelled(markdown, page.file.src_uri, language_in(*self._languages(page)))

    on_page_markdown = CombinedEvent(_shield, _label)

    @event_priority(100)
    def _note_anchors(self, html: str, *, page: Page, config: MkDocsConfig, files: Files) -> None:
        anchors = self.anchors[page.file.dest_uri] = elements.anchors_in(html)
        page.present_anchor_ids = {*(page.present_anchor_ids or ()), *anchors}

    @event_priority(-400)
    def _start_early(self, html: str, *, page: Page, config: MkDocsConfig, files: Files) -> None:
        self.build.converted(page.file.src_uri, html, language_in(*self._languages(page)))

    on_page_content = CombinedEvent(_note_anchors, _start_early)

    def on_env(self, env: Environment, *, config: MkDocsConfig, files: Files) -> None:
        if self.is_serving:
            env.bytecode_cache = self.templates
        for file in [*self.in_nav, *files.documentation_pages(inclusion=lambda level: True)]:
            if (page := file.page) and file.dest_uri not in self.outline:
                self.outline[file.dest_uri] = Entry.of(
                    file.src_uri,
                    file.dest_uri,
                    str(page.title),
                    getattr(page.parent, "title", ""),
                    self.anchors.get(file.dest_uri, ()),
                    *self._languages(page),
                )

    @event_priority(-200)
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        self.depth -= 1
        if self.depth or self.driven:
            return
        folder, outline = Path(config.site_dir), list(self.outline.values())
        with _reported(), self.building:
            if self.is_serving:
                with self.notices.shown(folder, outline):
                    self.build.finish(folder, outline)
                return
            self.build.finish(folder, outline)
            if config.site_dir == self.site_dir:
                if not self.is_dirty:
                    site_folder.record(folder)
            elif not (config.strict and self.warnings.count):
                self.staging.close()
                config.site_dir = self.site_dir

    def on_build_error(self, *, error: Exception) -> None:
        self.depth = 0
        if hasattr(self, "staging"):
            self.building.close()
            self.staging.__exit__(type(error), error, error.__traceback__)

    def on_shutdown(self) -> None:
        if hasattr(self, "building"):  # Ctrl+C is not a build error, and may have left jobs.
            self.building.close()


@contextmanager
def _reported() -> Iterator[None]:
    try:
        yield
    except CourseError as error:
        raise PluginError(str(error)) from None
