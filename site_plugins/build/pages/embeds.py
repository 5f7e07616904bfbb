"""A light page for each demo, lone question and quiz, to be put in another site's iframe."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple
from urllib.parse import quote

from site_plugins import assets, markup
from site_plugins.build import elements
from site_plugins.build.bundles.runtime import Runtime
from site_plugins.build.figures.course import Course, Figure
from site_plugins.build.pages import head
from site_plugins.errors import CourseError
from site_plugins.exports.site import Page, Site
from site_plugins.exports.styles import FigureStyles
from site_plugins.kit.html import View, escape, tag
from site_plugins.kit.text import rich
from site_plugins.kit.words import tr


class Embed(NamedTuple):
    """`anchor` is its element's id in the lesson, and `title` is HTML.

    `embed/snippet.js` knows the paths too.
    """

    path: str
    anchor: str
    title: str
    figures: Sequence[Figure]

    @property
    def is_quiz(self) -> bool:
        """Whether it is a quiz block, and not one figure."""
        return self.anchor.startswith("quiz-")


def embeds_of(course: Course, source: str) -> list[Embed]:
    """What can be embedded from a page, in order."""
    lesson, found = course.outline[source].title, {}
    quizzes = {figure.id: name for name, quiz in course.quizzes.items() for figure in quiz}
    for figure in course.on_page(source):
        if name := quizzes.get(figure.id):
            path = f"{course.embeds}/quiz/{name}.html"
            found[path] = Embed(path, f"quiz-{name}", tr("Quiz: #1", lesson), course.quizzes[name])
        elif figure.id in course.figures:
            path = f"{course.embeds}/{figure.id}.html"
            title = (
                figure.widget.heading or f"{lesson}: {escape(figure.widget.name.replace('_', ' '))}"
            )
            found[path] = Embed(path, figure.element_id, title, [figure])
    return list(found.values())


def write_embeds(course: Course, site: Site, runtime: Runtime, build: str, data: str) -> None:
    """Write the pages, each with the course's `data`.

    None runs an inline script, so a strict Content Security Policy allows them.
    """
    styles = FigureStyles(site)

    # A sandboxed frame may load a stylesheet from anywhere, but a font only with CORS.
    @cache
    def sheet(font: str) -> str:
        css = styles.face(font) + (styles.rules if font == "font-text" else "")
        asset = assets.named(f"embed-{font.removeprefix('font-')}.css", css.encode())
        asset.write(site.folder / assets.FOLDER)
        return f"{assets.FOLDER}/{asset.name}"

    for page in site.pages:
        if page.source not in course.outline or course.outline[page.source].path != page.path:
            continue
        for embed in embeds_of(course, page.source):
            if any(other.path == embed.path for other in site.pages):
                problem = f"An embed page would replace the page {embed.path}. Rename one of them."
                raise CourseError(problem, course.docs / page.source, embed.figures[0].line)
            content = "".join(figure.html for figure in embed.figures)
            if embed.is_quiz:
                content = elements.quiz(embed.anchor.removeprefix("quiz-"), content)
            fonts = ["font-text", *styles.maths_fonts(content, embed.figures[0].needs)]
            document = _document(
                course, site, runtime, page, embed, content + data, [*map(sheet, fonts)]
            )
            site.write(embed.path, head.stamped(document, build))


def _document(
    course: Course,
    site: Site,
    runtime: Runtime,
    page: Page,
    embed: Embed,
    content: str,
    sheets: list[str],
) -> str:
    root = markup.root_from(embed.path)
    home = root + page.address
    lesson = tag("a", page.title, href=f"{home}#{quote(embed.anchor)}", target="_blank")
    title, language = re.sub(r"<[^>]*>", "", embed.title), course.languages.usual.code
    parts = [
        f'<!doctype html><html lang="{language}" class="pgm-embed">{markup.HEAD}',
        f'<title>{title}</title><meta name="robots" content="noindex">',
        head.script(
            runtime,
            embed.figures,
            root,
            course.words,
            "touch",
            data_home=home,
            data_embeds=course.other_embeds,
        ).html,
        *(f'<link rel="stylesheet" href="{root}{sheet}">' for sheet in sheets),
        markup.NO_ICON,
        tag("main", View(content)).html,
        # Translators: #1 is a lesson, and #2 its course.
        tag("footer", rich(tr("From #1 in #2"), lesson, site.name)).html,
        "</html>\n",
    ]
    return "\n".join(parts)
