"""An answer key, and worksheets with keys of their own, as single HTML files to print."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, groupby
from pathlib import Path
from typing import NamedTuple

import pgm_core
from site_plugins import markup, prepare
from site_plugins.errors import CourseError, nearest
from site_plugins.exports.links import redirect_links
from site_plugins.exports.page_questions import PageQuestion, ascii_id, questions_in
from site_plugins.exports.question_layout import (
    Asker,
    Printed,
    answered,
    answered_briefly,
    printed,
    unanswered,
)
from site_plugins.exports.site import Page, Site
from site_plugins.exports.styles import FigureStyles, with_media
from site_plugins.exports.writing import write_file
from site_plugins.kit.html import Content, View, tag, to_html
from site_plugins.kit.questions.seeds import READER_SEEDS
from site_plugins.kit.words import later, tr

MOST_VARIANTS = 200
# A practice may have few questions, so the search for a new one stops after this many seeds.
_TRIES = 20
_ROLES = {"prediction": later("Predict"), "practice": later("Practice")}


class Worksheet(NamedTuple):
    """How many `variants` to print. They follow from the `seed` alone."""

    variants: int = 1
    seed: int = 1
    only_practice: bool = False


def key_beside(worksheet: Path) -> Path:
    """Where a worksheet's key goes: in another file, so that it is not handed out."""
    return worksheet.with_stem(f"{worksheet.stem}-key")


def write_key(
    site: Site, pages: Sequence[Page], ask: Asker, target: Path, reported: Sequence[str] = ()
) -> None:
    """Write every question with its solution, or only those with the ids that an LMS `reported`.

    Practice gives the question that all readers start on, unless an id names another.
    """
    every = _at_least_one([*questions_in(site, pages).values()], "questions")
    chosen = [_named_in_report(name, every) for name in reported] or [
        (source, 0) for source in every
    ]
    questions = [printed(ask, source, seed) for source, seed in chosen]
    title = site.title_of(pages)
    body = _heading(title, tr("Answer key")), _listed(site, questions, answered, with_ids=True)
    write_file(target, _document(site, f"{title} – {tr('Answer key')}", body, questions))


def write_worksheet(
    site: Site, pages: Sequence[Page], ask: Asker, target: Path, sheet: Worksheet
) -> None:
    """Write the variants, each from the top of a page, and beside them their key."""
    roles = ["practice"] if sheet.only_practice else ["practice", "question"]
    chosen = [source for source in questions_in(site, pages).values() if source.role in roles]
    chosen = _at_least_one(chosen, "practice" if sheet.only_practice else "questions")
    variants = list(zip(*(_variants(ask, source, sheet) for source in chosen), strict=True))
    title, sheets, keys = site.title_of(pages), [], []
    for number, questions in enumerate(variants, 1):
        # Translators: a seed is the number from which a worksheet's questions are made.
        which = tr("Variant #1, seed #2", number, str(sheet.seed))
        name = tag("p", tr("Name:"), class_="pgm-name")
        sheets.append(
            tag("article", _heading(title, which), name, _listed(site, questions, unanswered))
        )
        heading = _heading(title, f"{tr('Answer key')} · {which}")
        keys.append(
            tag("article", heading, _listed(site, questions, answered_briefly, with_ids=True))
        )
    key = _document(site, f"{title} – {tr('Answer key')}", keys, variants[0])
    write_file(target, _document(site, f"{title} – {tr('Worksheet')}", sheets, variants[0]))
    write_file(key_beside(target), key)


def _at_least_one(found: list[PageQuestion], wanted: str) -> list[PageQuestion]:
    if not found:
        raise CourseError(f"These pages have no {wanted} to print. Name other pages.")
    return found


def _named_in_report(name: str, every: Sequence[PageQuestion]) -> tuple[PageQuestion, int]:
    """The question and the seed in an interaction's id, less any letter of a part."""
    found = re.fullmatch(r"(.*?)(?:\.(\d{1,10}))?(?:\.[a-h])?", name.strip(), re.DOTALL)
    assert found
    known = {source.id_in_lms: source for source in every}
    if not (source := known.get(ascii_id(found[1]))):
        raise CourseError(f"These pages have no question {name!r}. {nearest(found[1], [*known])}")
    return source, int(found[2] or 0) if source.role == "practice" else 0


def _variants(ask: Asker, source: PageQuestion, sheet: Worksheet) -> list[Printed]:
    """Questions unlike each other, and unlike the one in the lesson, as far as there are any."""
    first = printed(ask, source, 0)
    if source.role != "practice":
        return [first] * sheet.variants
    draws, seen, variants = pgm_core.Draws(sheet.seed, source.key), {_text_of(first)}, []
    for _ in range(sheet.variants):
        for _ in range(_TRIES):
            question = printed(ask, source, draws.choice(READER_SEEDS))
            if _text_of(question) not in seen:
                break
        else:
            seen.clear()  # Every question has been used, so they may now repeat.
        seen.add(_text_of(question))
        variants.append(question)
    return variants


def _text_of(question: Printed) -> str:
    """Its words and its pictures' descriptions, without the ids that differ in each drawing."""
    pieces = chain(question.whole, *question.parts)
    return re.sub(r'<[^>]*?(?: aria-label="([^"]*)"[^>]*)?>', r"\1", "".join(pieces))


def _heading(title: str, subtitle: str) -> View:
    return tag("header", tag("h1", title), tag("p", subtitle))


def _listed(
    site: Site,
    questions: Sequence[Printed],
    show: Callable[[Printed], Content],
    with_ids: bool = False,
) -> Content:
    """Numbered questions under their lessons' titles. The ids are those that an LMS reports."""

    def entry(number: int, question: Printed) -> View:
        source = question.source
        name = source.id_in_lms + f".{question.seed}" * (source.role == "practice")
        role = tr(_ROLES[source.role]) + " · " if source.role in _ROLES else None
        html = redirect_links(site, to_html(show(question)), source.page.path)
        view = View(with_media(site, html, source.page.path))
        return tag(
            "section",
            tag("span", f"{number}.", class_="pgm-number"),
            tag("p", role, tag("code", name), class_="pgm-id") if with_ids else None,
            tag("div", view, class_="pgm-view", lang=source.language),
            class_="pgm-figure pgm-on-paper",
        )

    lessons = groupby(enumerate(questions, 1), lambda it: it[1].source.page)
    has_several = len({it.source.page.path for it in questions}) > 1
    return [
        (tag("h2", page.title) if has_several else None, [entry(*it) for it in numbered])
        for page, numbered in lessons
    ]


def _document(site: Site, title: str, body: Content, questions: Iterable[Printed]) -> bytes:
    """The whole file. It begins as a one-file page does, so that `is_export` recognizes it."""
    main = tag("main", body).html
    parts = [
        "<!doctype html>",
        f'<html lang="{site.language}">',
        markup.HEAD,
        tag("title", title).html,
        markup.NO_ICON,
        tag("style", View(FigureStyles(site).with_fonts(main))).html,
        *dict.fromkeys(style for question in questions for style in question.source.styles),
        tag("style", View(prepare.inlined("paper.css"))).html,
        main,
        "</html>\n",
    ]
    return "\n".join(parts).encode()
