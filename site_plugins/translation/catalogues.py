"""Reads a `.po` file, and refuses one that would show a reader something garbled."""

import gettext
import re
from collections.abc import Sequence
from pathlib import Path

from babel import Locale
from babel.messages import Catalog, Message
from babel.messages.pofile import PoFileError, read_po

from site_plugins.errors import CourseError
from site_plugins.kit.slots import SLOT
from site_plugins.kit.text import TEX
from site_plugins.kit.words import CONTEXT

# The counts whose plural forms stand for all others: see `Language`.
_COUNTS = range(200)
_LINE = re.compile(
    r'(?P<keyword>(?:msgctxt|msgid|msgid_plural|msgstr|msgstr\[\d\]) +)?"([^"\\]|\\.)*"'
)
_ENTRY = 'An entry is a line msgid "English", and under it a line msgstr "translation".'


def parse(file: Path, text: str, locale: Locale | None = None) -> Catalog:
    """The catalogue in `text`. Babel would drop the letter beside a missing quote, or an entry."""
    lines = [re.sub(r'^(msg[\w\[\]]+)\s*"', r'\1 "', it.strip()) for it in text.split("\n")]
    for number, line in enumerate(lines, 1):
        if line and not (line.startswith("#") or _LINE.fullmatch(line)):
            remedy = 'Put each text between straight double quotes, with \\" for one inside it.'
            raise CourseError(f"This line cannot be read. {_ENTRY} {remedy}", file, number)
    try:
        catalog = read_po(lines, locale, ignore_obsolete=True, abort_invalid=True)
        rule(catalog)
    except PoFileError as error:
        problem = str(error).rpartition(" on ")[0]
        raise CourseError(
            f"This entry is broken: {problem}. {_ENTRY}", file, error.lineno + 1
        ) from None
    except (ValueError, ArithmeticError) as error:
        problem = f"The header cannot be read: {error}. Correct it, or delete that line of it."
        raise CourseError(problem, file, _line_of("Plural-Forms", lines)) from None
    _check_none_lost(catalog, lines, file)
    return catalog


def messages(catalog: Catalog) -> dict[str, Message]:
    """Its entries, by the keys under which the kit looks for them."""
    return {
        (f"{it.context}{CONTEXT}" if it.context else "") + forms(it.id)[0]: it
        for it in catalog
        if it.id
    }


def forms(text: str | Sequence[str] | None) -> list[str]:
    """The singular and plural forms of a message or its translation, or its only one."""
    return [text] if isinstance(text, str) else list(text or [""])


def rule(catalog: Catalog) -> list[int]:
    """Which plural form each count takes."""
    choices = list(map(gettext.c2py(catalog.plural_expr), _COUNTS))
    if not set(choices) <= set(range(catalog.num_plurals)):
        raise ValueError("its plural rule picks a form beyond nplurals")
    return choices


def translations(
    file: Path, text: str, locale: Locale
) -> tuple[dict[str, str | Sequence[str]], list[int]]:
    """The entries that are translated and not marked as fuzzy, and the rule for their plurals."""
    catalog, found = parse(file, text, locale), dict[str, str | Sequence[str]]()
    choices = rule(catalog)
    for key, message in messages(catalog).items():
        if message.string and any(map(str.strip, forms(message.string))) and not message.fuzzy:
            if problem := _problem(message, choices):
                raise CourseError(problem, file, message.lineno)
            found[key] = message.string
    return found, choices


def _problem(message: Message, choices: list[int]) -> str:
    english = forms(message.id)
    slots = [_slots(text) for text in english]
    for index, text in enumerate(forms(message.string)):
        name = f"msgstr[{index}]" if message.pluralizable else "The translation"
        subject = f"{name} of {english[0]!r}"
        if message.pluralizable and index not in choices:  # It is for millions, say.
            continue
        if not text.strip():
            return f"{subject} is empty. Fill in every plural form."
        if extra := _slots(text) - set.union(*slots):
            return f"{subject} has the slot {min(extra)}, which nothing fills. Remove it."
        missing = set.intersection(*slots) - _slots(text)
        # A form for a single count may spell that out.
        is_spelt_out = message.pluralizable and choices.count(index) == 1 and len(missing) == 1
        if missing and not is_spelt_out:
            return f"{subject} lacks the slot {min(missing)}. Put it where the value belongs."
        if _formulas(text) not in map(_formulas, english):
            return f"{subject} must have the same $formulas$. Copy them as they are."
        for mark in ("**", "`"):
            if text.count(mark) % 2:
                return f"{subject} has a {mark} with no partner. Close it, or remove it."
    return ""


def _slots(text: str) -> set[str]:
    return {f"#{name}" for it in re.finditer(SLOT, text) if (name := it["name"] or it["braced"])}


def _formulas(text: str) -> set[str]:
    return {found["tex"] for found in re.finditer(TEX, text)}


def _check_none_lost(catalog: Catalog, lines: list[str], file: Path) -> None:
    starts, keyword = {it.lineno for it in catalog if it.id}, ""
    for number, line in enumerate(lines, 1):
        if line.startswith("msgid ") and number not in starts and (keyword or line != 'msgid ""'):
            raise CourseError("This message is in the file twice. Keep one.", file, number)
        if line.startswith("msgstr ") and keyword != "msgid":
            remedy = "A plural takes msgstr[0], msgstr[1] and so on." * (keyword == "msgid_plural")
            raise CourseError(f"This msgstr is out of place. {remedy or _ENTRY}", file, number)
        keyword = line.split()[0] if line.startswith("msg") else keyword


def _line_of(text: str, lines: list[str]) -> int:
    return next((number for number, line in enumerate(lines, 1) if text in line), 1)
