"""Writes a catalogue for a translator to fill in."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from babel.messages import Catalog, Message
from babel.messages.pofile import generate_po

from site_plugins.errors import CourseError, read_text
from site_plugins.translation import OWN, TEMPLATE, catalogues, languages

_GUIDE = """\
# Write each translation between the quotes after msgstr. An empty one changes nothing.
# Keep the slots, such as #1, in any order, and keep $formulas$ and **marks** as they are.
"""


class Coverage(NamedTuple):
    """A course's catalogue: how many messages were `added`, and how many still show in English.

    `unused` holds the lines of its entries that this version never shows.
    """

    file: Path
    added: int
    missing: int
    unused: list[int]


def extend(code: str, docs: Path) -> Coverage:
    """Start the course's catalogue for a language, or add the messages that it lacks at its end."""
    locale = languages.locale_of(code)
    if not locale:
        raise CourseError(f"{code!r} is not the code of a language. Write one such as it or pt-BR.")
    code = code.replace("_", "-")
    files, spoken = languages.catalogue_files(code, docs), languages.language(code, docs).messages
    own = [it for it in files if it.parent == docs / OWN and len(it.stem) == len(code)]
    file = own[-1] if own else docs / OWN / f"{code.replace('-', '_')}.po"
    start = "\n" if own else _guide(Catalog(locale)) + header(Catalog(locale))
    catalog = catalogues.parse(file, read_text(file) if own else start, locale)
    present = catalogues.messages(catalog)
    wanted = catalogues.messages(catalogues.parse(TEMPLATE, read_text(TEMPLATE)))
    added = [key for key in wanted if key not in present]
    for key in added:
        wanted[key].auto_comments += [f"Now: {it}" for it in dict.fromkeys(spoken.get(key, ()))]
    if added:
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("a", encoding="utf-8") as end:
            end.write(start + entries((wanted[key] for key in added), catalog))
    missing = 0 if locale.language == "en" else len(wanted.keys() - spoken.keys())
    unused = [it.lineno or 0 for key, it in present.items() if key not in wanted]
    return Coverage(file, len(added), missing, unused)


def _guide(catalog: Catalog) -> str:
    choices, text = catalogues.rule(catalog), _GUIDE
    for form in range(catalog.num_plurals):
        counts = [str(count) for count, it in enumerate(choices) if it == form]
        use = (
            f"is for {', '.join(counts[:6])}{' …' * (len(counts) > 6)}"
            if counts
            else "may stay empty"
        )
        text += f"# In a message with a count, msgstr[{form}] {use}.\n"
    return text


def header(catalog: Catalog) -> str:
    """What a program must know of the file, with no dates, which would only make it change."""
    fields = {"MIME-Version": "1.0", "Content-Type": "text/plain; charset=UTF-8"}
    fields["Content-Transfer-Encoding"] = "8bit"
    if catalog.locale:
        fields |= {"Language": str(catalog.locale), "Plural-Forms": catalog.plural_forms}
    lines = ['msgid ""', 'msgstr ""', *(f'"{name}: {it}\\n"' for name, it in fields.items())]
    return "\n".join(lines) + "\n\n"


def entries(messages: Iterable[Message], like: Catalog) -> str:
    """The text of some entries, with as many plural forms as a catalogue has."""
    catalog = Catalog(like.locale)
    catalog.mime_headers = [("Plural-Forms", like.plural_forms)]
    for message in messages:
        message.flags -= {"python-format", "python-brace-format"}  # Babel's guess at a % or {.
        catalog[message.id] = message
    return "".join(generate_po(catalog, omit_header=True, width=100))
