"""Makes the kit's `Language` from a code such as `pt-BR`. English needs no Babel."""

import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from site_plugins.errors import read_text
from site_plugins.kit.language import ENGLISH, Language
from site_plugins.translation import OWN, SHIPPED, TEMPLATE

if TYPE_CHECKING:
    from babel import Locale


def language(code: str, docs: Path) -> Language:
    """The language as the course in `docs` speaks it."""
    files = catalogue_files(code, docs)
    if code == ENGLISH.code and not files:
        return ENGLISH
    return _language(code, tuple((file, read_text(file)) for file in files))


def catalogue_files(code: str, docs: Path) -> list[Path]:
    """The catalogues that apply, weakest first: ours, the course's, and then a region's."""
    return [
        file
        for name in reversed(fallbacks(code))
        for folder in (SHIPPED, docs / OWN)
        for file in sorted(folder.glob("[!.]*.po"))
        if file.stem.replace("_", "-").lower() == name.lower()
    ]


def fallbacks(code: str) -> list[str]:
    """A code, and then its shorter forms."""
    parts = re.split("[-_]", code)
    return ["-".join(parts[:length]) for length in range(len(parts), 0, -1)]


def is_known(code: object) -> bool:
    """Whether it is the code of a language."""
    return code == ENGLISH.code or (isinstance(code, str) and locale_of(code) is not None)


@cache
def locale_of(code: str) -> "Locale | None":
    """Unicode's data on the language, as near to its region as there is any."""
    from babel import Locale, UnknownLocaleError

    for name in fallbacks(code) if re.fullmatch(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]+)*", code) else ():
        try:
            return Locale.parse(name, sep="-")
        except (UnknownLocaleError, ValueError):
            continue
    return None


def for_script(whole: Language) -> Language:
    """The part of a language that the page's script needs."""
    return _part(whole, ".js")


def for_python(whole: Language) -> Language:
    """The part that the browser's Python needs."""
    return _part(whole, "kit/", "runtime/")


def _part(whole: Language, *marks: str) -> Language:
    sources = _source_files() if whole.messages else {}
    wanted = [key for key in whole.messages if any(it in sources.get(key, "") for it in marks)]
    return whole._replace(messages={key: whole.messages[key] for key in wanted})


@cache
def _source_files() -> dict[str, str]:
    """The files that show each message."""
    from site_plugins.translation import catalogues

    messages = catalogues.messages(catalogues.parse(TEMPLATE, read_text(TEMPLATE)))
    return {key: " ".join(file for file, _ in it.locations) for key, it in messages.items()}


@lru_cache(maxsize=32)
def _language(code: str, files: Sequence[tuple[Path, str]]) -> Language:
    from babel import numbers

    from site_plugins.translation import catalogues

    locale = locale_of(code)
    assert locale
    read = [catalogues.translations(file, text, locale) for file, text in files]
    # Two catalogues may divide the counts differently, so a form here is a form of each.
    choices = list(zip(*(rule for _, rule in read), strict=True))
    kinds = list(dict.fromkeys(choices))
    messages: dict[str, Sequence[str]] = {}
    for index, (found, _) in enumerate(read):
        messages |= _with_forms(found, [kind[index] for kind in kinds])
    percent = locale.percent_formats[None].pattern.partition(";")[0]
    return Language(
        code.replace("_", "-"),
        numbers.get_decimal_symbol(locale),
        numbers.get_group_symbol(locale).replace("'", "’"),
        re.sub("[#0,]+", "#", percent).replace("\u200e", "").replace("\u200f", ""),
        "".join(str(kinds.index(choice)) for choice in choices),
        messages,
    )


def _with_forms(found: Mapping[str, str | Sequence[str]], forms: list[int]) -> dict[str, list[str]]:
    return {
        key: [text] if isinstance(text, str) else [text[form] for form in forms]
        for key, text in found.items()
    }
