"""The bundled pages that a course includes or has copied, with their links fitted to it."""

import posixpath
import re

from markdown.extensions.toc import slugify

from site_plugins import bundled
from site_plugins.build.lessons.auditing import noting_reads
from site_plugins.build.markdown import workbench_links
from site_plugins.build.settings import Settings
from site_plugins.errors import read_text

_LINK = re.compile(
    r"\[(?P<words>(?:[^\[\]]|\[[^\]]*\])*)\]\((?P<address>[^\s()#?:]+)(?:#(?P<anchor>[^)]*))?\)"
)


def files(settings: Settings) -> dict[str, str | bytes]:
    """Each page's Markdown and each picture's bytes, unless the docs folder has them so."""
    found: dict[str, str | bytes] = {}
    for page in bundled.pages():
        if page in settings.assigned:
            found[page] = _with_working_links(markdown(page), page, settings)
            missing = [path for path in assets(page) if not (settings.docs / path).exists()]
            found |= {path: (bundled.DOCS / path).read_bytes() for path in missing}
        elif (copy := settings.docs / page).is_file():
            with noting_reads([]):  # It bears on this page alone, which is judged by its text.
                text = _with_working_links(written := read_text(copy), page, settings)
            found |= {page: text} if text != written else {}
    return found


def markdown(page: str) -> str:
    """One of our pages, with front matter that keeps it English in a course of any language."""
    text, language = read_text(bundled.DOCS / page), f"---\nlang: {bundled.LANGUAGE}\n"
    return language + (text.removeprefix("---\n") if text.startswith("---\n") else f"---\n\n{text}")


def assets(page: str) -> list[str]:
    """The pictures and downloads to which one of our pages links."""
    paths = {_target(link, page) for link in _LINK.finditer(read_text(bundled.DOCS / page))}
    return sorted(it for it in paths if not it.endswith(".md") and (bundled.DOCS / it).is_file())


def _with_working_links(text: str, page: str, settings: Settings) -> str:
    """A link to a page that the course lacks becomes its words."""
    docs, hidden = settings.docs, settings.exclusions

    def is_there(target: str) -> bool:
        is_known = target in settings.assigned or bundled.has_own(docs, target)
        return is_known and docs / target not in hidden

    def fit(link: re.Match[str]) -> str:
        target = _target(link, page)
        if not (target.endswith(".md") and (bundled.DOCS / target).is_file()):
            return link[0]
        if not is_there(target):
            return link["words"]
        # A teacher's page may have other headings than the one of ours whose place it takes.
        is_replaced = page in settings.assigned and (docs / target).is_file()
        if is_replaced and link["anchor"] not in _headings(read_text(docs / target)):
            return f"[{link['words']}]({link['address']})"
        return link[0]

    if not is_there(workbench_links.PAGE):
        text = workbench_links.LINK.sub(lambda link: link["words"] or link[0], text)
    return _LINK.sub(fit, text)


def _target(link: re.Match[str], page: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(page), link["address"]))


def _headings(text: str) -> list[str]:
    plain = re.sub(r"\]\([^)]*\)|\{[^}]*\}", "", text)
    return [slugify(heading, "-") for heading in re.findall(r"(?m)^#+ (.*)", plain)]
