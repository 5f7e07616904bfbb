"""Gives a course its languages, and its pages what they need to speak them."""

import re

from site_plugins import assets, markup, theme
from site_plugins.build.bundles.runtime import Runtime
from site_plugins.build.figures.course import Course
from site_plugins.build.lessons import files
from site_plugins.kit.language import ENGLISH
from site_plugins.runtime.languages import Languages
from site_plugins.translation.languages import for_python, for_script, language

# What the course puts around a lesson's own words.
_SURROUNDINGS = re.compile(r'<(figure|div|p)(?=[^<>]*class="?pgm-(figure|cell|keeping|score)[" >])')


def choose(course: Course, runtime: Runtime) -> None:
    """Set the course's `languages`. A module takes the language of the page that it belongs to."""
    entries, docs = course.outline.values(), course.docs
    usual = language(next(iter(entries)).locale, docs)
    others = {
        path: language(entry.language, docs)
        for entry in entries
        if entry.language not in ("", usual.code)
        for path in files.own_files(docs, entry.source)
        if not files.is_bundled(path)
    }
    course.languages = Languages(usual, others)
    if course.languages == Languages():
        return
    spoken = {it.code: it for it in [usual, *others.values()]}.values()
    notes = [[for_python(it), [path for path in others if others[path] is it]] for it in spoken]
    bundle = assets.compressed("words", assets.archive({}, languages=notes))
    course.words = [runtime.add(bundle)]


def script_words(course: Course) -> str:
    """The data that `words.js` reads. An English course has none."""
    if course.languages.usual == ENGLISH:
        return ""
    data = for_script(course.languages.usual)._asdict()
    return markup.json_script(data, id="pgm-language")


def marked(html: str, course: Course, own: str) -> str:
    """The page with a `lang` on each part. `own` is the language of its text, if it names one."""
    usual = course.languages.usual.code
    # The theme may have had to fall back on another.
    if usual.partition("-")[0] != theme.language(html).partition("-")[0]:
        opening = markup.opening(html, "html")
        html = html.replace(opening, re.sub(r'lang="?[\w-]+"?', f'lang="{usual}"', opening), 1)
    if own in ("", usual):
        return html
    html = html.replace("<article", f'<article lang="{own}"', 1)
    return _SURROUNDINGS.sub(rf'<\1 lang="{usual}"', html)
