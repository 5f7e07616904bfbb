"""Checks a teacher's options, and writes the package."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from site_plugins.errors import CourseError
from site_plugins.exports.page_questions import questions_in
from site_plugins.exports.scorm.capacity import check_capacity
from site_plugins.exports.scorm.launch_page import LAUNCH, graded_topics, launch_page, short_codes
from site_plugins.exports.scorm.manifest import MANIFEST, manifest
from site_plugins.exports.scorm.mastery_maps import with_narrowed_maps
from site_plugins.exports.selection import select
from site_plugins.exports.site import Page, Site
from site_plugins.exports.writing import write_zip

_LONGEST_TITLE = 200
# An XML name, of the length that the manifest's schema lets an LMS keep.
_IDENTIFIER = re.compile(r"[A-Za-z_][\w.-]{0,99}", re.ASCII)


class Options(NamedTuple):
    """What a teacher may set. The `title` and the `identity` otherwise follow from the pages."""

    title: str = ""
    identity: str = ""
    pass_mark: int | None = None

    def check(self) -> None:
        """Refuse what an LMS would."""
        if self.identity and not _IDENTIFIER.fullmatch(self.identity):
            raise CourseError(
                f"An LMS would refuse the id {self.identity!r}. Begin with a letter, and use up to "
                "100 unaccented letters, digits, hyphens and full stops, as in week-2."
            )
        if len(self.title) > _LONGEST_TITLE or re.search(r"[\x00-\x1f]", self.title):
            raise CourseError(f"Give a title of one line, and at most {_LONGEST_TITLE} characters.")


def write(site: Site, pages: Sequence[Page], target: Path, options: Options | None = None) -> None:
    """Write the package of these pages."""
    options = options or Options()
    options.check()
    files = select(site, pages)
    questions = questions_in(site, pages)
    check_capacity([(it.role, it.parts) for it in questions.values()])
    if options.pass_mark and not graded_topics(questions):
        raise CourseError("These pages have no scored questions, so nobody could pass.")
    title = options.title.strip() or site.title_of(pages)[:_LONGEST_TITLE]
    kept = {page.path for page in pages}
    for path in kept:
        html = _for_a_frame(files[path].decode())
        if len(pages) < len(site.pages):
            html = with_narrowed_maps(html, path, questions, kept)
        files[path] = html.encode()
    with site.speaking():
        files[LAUNCH] = launch_page(site, pages, questions, title, options.pass_mark).encode()
    files.pop(MANIFEST, None)
    files[MANIFEST] = manifest(title, options.identity or _identity(site, pages), files).encode()
    write_zip(target, files)


def _identity(site: Site, pages: Sequence[Page]) -> str:
    """The whole course keeps its identity when it gains a lesson."""
    chosen = sorted(page.source for page in pages) if len(pages) < len(site.pages) else []
    name = "\n".join([site.identity or site.name, *chosen])
    return f"pgm-{short_codes([name])[name]}"


def _for_a_frame(html: str) -> str:
    """Mark the page before any script runs, and keep other sites out of the LMS's frame."""
    html = html.replace("<html", '<html data-lms="scorm"', 1)
    outward = r'<a (?![^>]*\btarget=)(?=[^>]*\bhref="https?:)'
    return re.sub(outward, '<a target="_blank" rel="noopener" ', html)
