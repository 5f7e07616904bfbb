"""Has Zensical build a course's pages.

It takes no plugins, so it is run on a copy of `mkdocs.yml` that names two Markdown extensions:
ours, and the one below, which labels each page as the MkDocs plugin does and reports what it held.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from markdown import Extension, Markdown
from markdown.postprocessors import Postprocessor
from markdown.preprocessors import Preprocessor

from site_plugins import theme
from site_plugins.assets import fingerprint
from site_plugins.build import elements, generated
from site_plugins.build.finish import Build
from site_plugins.build.markdown import expressions, extension
from site_plugins.build.markdown.page import labelled
from site_plugins.build.notebooks.pages import navigation
from site_plugins.build.settings import Entry, Settings, language_in
from site_plugins.build.workers import child_environment
from site_plugins.engines import configuration, theme_language
from site_plugins.errors import CourseError
from site_plugins.publishing import Exclusions


def build_pages(build: Build, folder: Path) -> list[Entry]:
    """Build every page into `folder`, and list them."""
    if not find_spec("zensical"):
        raise CourseError("Zensical is not installed. Run: pip install zensical")
    settings = build.settings
    # Zensical writes only inside the folder of its configuration.
    root = settings.file.parent
    with tempfile.TemporaryDirectory(prefix=".pgm-explainer-", dir=root) as name:
        scratch = Path(name)
        config = scratch.with_suffix(".yml")
        try:
            config.write_text(configuration.as_text(_config(settings, scratch)), encoding="utf-8")
            command = [sys.executable, "-m", "zensical", "build", "--strict", "-f", str(config)]
            if subprocess.run(command, env=child_environment()).returncode:
                raise CourseError("Zensical could not build the pages. Its reasons are above.")
        finally:
            config.unlink(missing_ok=True)
        _take_publishable(scratch / "site", folder, settings)
        reports = [json.loads(file.read_bytes()) for file in sorted(scratch.glob("*.json"))]
    return _outline(sorted(reports, key=lambda it: it["source"]), folder, settings)


def _config(settings: Settings, scratch: Path) -> dict[str, Any]:
    config = configuration.read(settings.file)
    theme_options = config["theme"] if isinstance(config.get("theme"), dict) else {}
    given, custom = theme_options.get("language"), theme_options.get("custom_dir")
    locale, nearest = theme_language.resolve(given, custom, settings.file)
    plugins = configuration.by_name(config.get("plugins"))
    extensions = configuration.by_name(config.pop("markdown_extensions", None))
    added = configuration.missing_extensions(settings, extensions)
    extensions = {name: {} for name in added} | extensions
    ours = {"docs": str(settings.docs), "course": settings.is_course}
    # A new folder in each build also keeps Zensical from reusing prose whose Python has changed.
    reporting = ours | {"reports": str(scratch), "shield": "macros" in plugins, "locale": locale}
    extensions |= {extension.NAME: ours, f"{__name__}:_Labels": reporting}
    changes: dict[str, Any] = {
        "site_dir": f"{scratch.name}/site",
        "docs_dir": os.path.relpath(_docs(settings, scratch), settings.file.parent),
        "exclude_docs": "\n".join(settings.not_copied),
        "markdown_extensions": [{name: options} for name, options in extensions.items()],
        # It looks for anchors in the Markdown, where figures have none yet.
        "validation": {"invalid_link_anchors": False},
        "theme": {"variant": theme_options.get("variant", "classic"), "language": nearest},
    }
    if "nav" in config:
        changes["nav"] = navigation(config["nav"], settings)
    if settings.is_portable:
        changes["use_directory_urls"] = changes["theme"]["font"] = False
    return configuration.merged(config, changes)


def _docs(settings: Settings, scratch: Path) -> Path:
    """It reads only one folder, so generated files join a copy of the author's."""
    if not (made := generated.files(settings)):
        return settings.docs
    copy = scratch / "docs"
    shutil.copytree(settings.docs, copy, ignore_dangling_symlinks=True)
    for path, content in made.items():
        (copy / path).parent.mkdir(parents=True, exist_ok=True)
        (copy / path).write_bytes(content.encode() if isinstance(content, str) else content)
    return copy


def _take_publishable(built: Path, folder: Path, settings: Settings) -> None:
    private = Exclusions(settings.docs, [*settings.drafts, *settings.not_copied])
    for file in sorted(it for it in built.rglob("*") if it.is_file()):
        path = file.relative_to(built)
        if not ((settings.docs / path).exists() and settings.docs / path in private):
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(file.read_bytes())


def _outline(reports: list[dict[str, Any]], folder: Path, settings: Settings) -> list[Entry]:
    built = [it for it in reports if (folder / it["path"]).is_file()]
    pages = {it["path"]: (folder / it["path"]).read_text(encoding="utf-8") for it in built}
    menus = {path: list(theme.navigation(html, path)) for path, html in pages.items()}
    # A pruned menu shows only part of the order, but each page's shows its own title and section.
    order = [link.path for menu in sorted(menus.values(), key=len, reverse=True) for link in menu]
    entries = []
    for it in sorted(built, key=lambda it: [*order, it["path"]].index(it["path"])):
        unlisted = theme.Link(it["path"], theme.title(pages[it["path"]], settings.name), "")
        link = next((link for link in menus[it["path"]] if link.path == it["path"]), unlisted)
        entries.append(
            Entry.of(it["source"], *link, tuple(it["figures"]), it["meta"], it["locale"])
        )
    return entries


class _Labels(Extension):
    def __init__(self, **options: Any) -> None:
        self.config = {"docs": [""], "course": [False], "reports": [""], "shield": [False]}
        self.config["locale"] = ["en"]
        super().__init__(**options)

    def extendMarkdown(self, md: Markdown) -> None:
        md.preprocessors.register(_Label(md, self.getConfigs()), "pgm-label", 110)
        md.postprocessors.register(_Report(md, self.getConfigs()), "pgm-report", 0)


def _page(md: Markdown) -> Any:
    from zensical.extensions.context import ContextPreprocessor

    context = ContextPreprocessor.from_markdown(md)
    assert context
    return context.page


class _Label(Preprocessor):
    def __init__(self, md: Markdown, options: dict[str, Any]) -> None:
        super().__init__(md)
        self.options = options

    def run(self, lines: list[str]) -> list[str]:
        markdown, source = "\n".join(lines), Path(_page(self.md).path).as_posix()
        language = language_in(_page(self.md).meta, self.options["locale"])
        if self.options["shield"]:
            docs, in_course = Path(self.options["docs"]), self.options["course"]
            markdown = expressions.shielded(markdown, docs, source, in_course, language)
        return labelled(markdown, source, language).split("\n")


class _Report(Postprocessor):
    def __init__(self, md: Markdown, options: dict[str, Any]) -> None:
        super().__init__(md)
        self.reports, self.locale = Path(options["reports"]), options["locale"]

    def run(self, text: str) -> str:
        """Headings and docstrings pass through here too, but the whole page comes last."""
        page = _page(self.md)
        url, source = unquote(page.url), Path(page.path).as_posix()
        path = url if url.endswith(".html") else f"{url}index.html"
        report = {"source": source, "path": path, "figures": elements.anchors_in(text)}
        file = self.reports / f"{fingerprint(source.encode())}.json"
        report |= {"meta": page.meta, "locale": self.locale}
        file.write_text(json.dumps(report, default=str), encoding="utf-8")
        return text
