"""Reads from built pages which questions they ask."""

import json
import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from site_plugins import markup, theme
from site_plugins.exports.site import Page, Site


class PageQuestion(NamedTuple):
    """A question's figure in a built page: the widget `name` of `module`, and its `start` state.

    `anchor` is the figure's id, and `styles` are the `<style>` elements that it brings with it.
    """

    page: Page
    anchor: str
    role: str
    topic: str
    module: str
    name: str
    start: dict[str, str]
    language: str
    styles: list[str]

    @property
    def key(self) -> str:
        """The id under which its answers are stored."""
        return self.start["key"]

    @property
    def id_in_lms(self) -> str:
        """Its id in an LMS's reports."""
        return ascii_id(self.key)

    @property
    def chance(self) -> float:
        """The probability that a guess is right."""
        return float(self.start["chance"] or 1)

    @property
    def parts(self) -> int:
        """The most parts that it has."""
        return int(self.start["part_count"] or 1)


def questions_in(site: Site, pages: Sequence[Page]) -> dict[str, PageQuestion]:
    """Each question once, where these pages first ask it, by its key."""
    found: dict[str, PageQuestion] = {}
    for page in pages:
        html = site.read(page.path).decode()
        for figure in markup.find(html, r"<figure [^>]*data-question="):
            spec = json.loads(markup.attribute(figure, "data-spec"))
            view = markup.find(figure, '<div class="pgm-view"')[0]
            question = PageQuestion(
                page,
                anchor=markup.attribute(figure, "id"),
                role=markup.attribute(figure, "class").split()[-1].removeprefix("pgm-"),
                topic=markup.attribute(figure, "data-topic"),
                module=spec["module"],
                name=spec["name"],
                start=spec["start"],
                language=markup.attribute(view, "lang") or theme.language(html),
                styles=markup.find(figure.replace(view, ""), "<style"),
            )
            found.setdefault(question.key, question)
    return found


def ascii_id(key: str) -> str:
    """An id in the characters that SCORM allows.

    >>> ascii_id("größe"), ascii_id("π_2")
    ('grosse', 'u3c0_2')
    """
    letters = unicodedata.normalize("NFKD", key.replace("ß", "ss"))
    bare = "".join(it for it in letters if not unicodedata.combining(it))
    return re.sub(r"[^A-Za-z0-9_.-]", lambda it: f"u{ord(it[0]):x}", bare)
