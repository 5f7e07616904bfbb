"""Writes the pages, and then all that is made from them."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from site_plugins import theme
from site_plugins.assets import fingerprint
from site_plugins.build import languages
from site_plugins.build.bundles.runtime import Runtime
from site_plugins.build.figures.course import Course
from site_plugins.build.figures.widgets import Widgets
from site_plugins.build.mastery.identity import identity_script
from site_plugins.build.pages import head, listings
from site_plugins.build.pages.description import describe
from site_plugins.build.pages.embeds import write_embeds
from site_plugins.build.pages.filling import FilledPage
from site_plugins.build.settings import Settings
from site_plugins.exports import hosted
from site_plugins.exports.site import Site
from site_plugins.kit.language import speaking


def write_site(
    folder: Path,
    pages: Mapping[str, str],
    courses: Sequence[Course],
    settings: Settings,
    widgets: Widgets,
    runtime: Runtime,
) -> Site:
    """Write `pages`, which hold the engine's HTML by path, with their elements filled."""
    filled = [FilledPage(path, html, courses, settings, widgets) for path, html in pages.items()]
    modules = {figure.widget.module for page in filled for figure in page.figures}
    imports = {wanted.module for module in modules for wanted in widgets.sources(module).imports}
    runtime.pack_library(imports, has_cells=any(page.runs_code for page in filled))
    runtime.publish(folder, with_python=any(page.uses_python for page in filled))

    name = identity_script(settings, courses)
    for page in filled:
        page.html = _with_our_head(page, name, settings, runtime)
    site = describe(folder, filled, courses, settings, runtime)
    build = fingerprint("".join(page.html for page in filled).encode())
    for page in filled:
        site.write(page.path, head.stamped(page.html, build))
    for course in courses:
        with speaking(course.languages.usual):
            write_embeds(course, site, runtime, build, name + languages.script_words(course))
    site.save()
    listings.list_figures(courses, site)
    if settings.is_portable and (search := site.search):
        site.write(search.script, search.as_script(site.read(search.file)))
    if settings.is_course and settings.purpose == "hosting" and site.pages:
        with site.speaking():
            hosted.complete(site, build)
    if settings.is_course and settings.purpose != "export":
        listings.lead_to_first_page(site)
    return site


def _with_our_head(page: FilledPage, name: str, settings: Settings, runtime: Runtime) -> str:
    html, root, course = page.html, page.root, page.course
    if settings.is_portable:
        html = theme.with_head(html, head.disk_search(runtime, root))
    own = next((it.language for it in course.outline.values() if it.path == page.path), "")
    html = languages.marked(html, course, own)
    if not (settings.is_course or page.figures or page.cells):
        return html  # A site that only borrows the plugin keeps its other pages.
    html = theme.with_readable_footer(html)
    script = head.script(runtime, page.figures, root, course.words, data_embeds=course.other_embeds)
    html = theme.without_menu_indents(html)
    # The words come first, since the script may say something as soon as it runs.
    html = theme.with_script(html, languages.script_words(course) + script.html)
    sheets = ["figures.css", "course.css"] if settings.is_course else ["figures.css"]
    styles = "".join(head.stylesheet(runtime, sheet, root).html for sheet in sheets)
    return theme.with_head(html, styles + name)
