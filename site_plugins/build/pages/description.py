"""Describes a built course for the exports."""

import re
from collections.abc import Sequence
from pathlib import Path

from site_plugins.build.bundles.runtime import Runtime
from site_plugins.build.figures.course import Course
from site_plugins.build.languages import script_words
from site_plugins.build.pages.filling import FilledPage
from site_plugins.build.settings import Settings
from site_plugins.exports.site import Page, Site

_ASSET = re.compile(r"\.[0-9a-f]{12}\.(?:bin|js)")


def describe(
    folder: Path,
    filled: Sequence[FilledPage],
    courses: Sequence[Course],
    settings: Settings,
    runtime: Runtime,
) -> Site:
    """The site whose pages these are, in the order of the navigation."""
    by_path, pages = {page.path: page for page in filled}, []
    for entry in (entry for course in courses for entry in course.outline.values()):
        if page := by_path.get(entry.path):
            required = _required(page, runtime)
            assets = required | {*runtime.elsewhere} if page.runs_code else required
            ids = [*(figure.id for figure in page.figures), *page.cells]
            title = entry.plain_title
            pages.append(
                Page(entry.source, title, entry.path, ids, sorted(assets), sorted(required))
            )
    language = courses[0].languages.usual.code if courses else "en"
    return Site(
        folder,
        settings.name,
        settings.url,
        language,
        pages,
        runtime.files,
        words=script_words(courses[0]) if courses else "",
        languages={course.language: course.languages.usual for course in courses},
        identity=settings.identity,
    )


def _required(page: FilledPage, runtime: Runtime) -> set[str]:
    if not (page.figures or page.cells):
        return set()
    text = re.sub(r' data-runtime="[^"]*"', "", page.html)
    endings = set(_ASSET.findall(text))
    known = [*runtime.files.values(), *runtime.made]
    needed = {name for name in known if (end := _ASSET.search(name)) and end[0] in endings}
    needed -= {runtime.files["page.js"], runtime.files["disk-search.js"]}
    if not page.uses_python:
        return needed
    needed.add(runtime.files["temml"])  # Any state may make a formula that the build never met.
    needed.update(
        runtime.library.core_parts.values(), *(figure.may_need for figure in page.figures)
    )
    needed = runtime.with_packages(needed, at_once=False)
    # An author's package may import any of the standard library at any time.
    has_packages = not needed.isdisjoint(runtime.packages)
    if page.runs_code:
        needed.update([runtime.files["editor.js"], runtime.files["common"]])
    if page.runs_code or has_packages:
        needed.update(runtime.library.kit_parts.values())
    if has_packages:
        needed.add(runtime.files["rest"])
    return needed
