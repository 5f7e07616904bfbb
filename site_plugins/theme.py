"""All that the build and the exports know of the theme: Material for MkDocs, or Zensical's.

The two have the same markup. A minifier may have dropped an attribute's quotes, hence each `"?`.
The browser's side is in `web/src/theme/`.
"""

import html
import json
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import partial
from typing import NamedTuple

from site_plugins import markup
from site_plugins.kit.html import escape

# The theme reads `localStorage` with no guard, which throws where storage is blocked.
_STORAGE_GUARD = "<script>try{localStorage}catch{__md_get=()=>null;__md_set=()=>{}}</script>"
# Lets the figures answer while the theme's script is still on its way.
_PARSED = "<script>document.dispatchEvent(new Event('pgm:parsed'))</script>"
_CONFIG = r'<script [^>]*\bid="?__config'
_TWICE = r"&amp;(?=#?\w+;)"
_PRIMARY_MENU = r'<nav class="md-nav md-nav--primary'

# What the theme's script would see to, in a page that goes without it.
LONE_PAGE_STYLE = (
    ".md-content__inner{max-width:39.6rem;margin:0 auto;padding:2rem .8rem}"
    ".md-typeset table:not([class]){display:block;width:fit-content}"
)
_FOLLOW_DARK = (
    '<script>if(matchMedia("(prefers-color-scheme:dark)").matches)'
    'document.body.dataset.mdColorScheme="slate"</script>'
)


class Search(NamedTuple):
    """The search's index: its file, its list of entries, and its copy for pages on disk."""

    file: str
    entries: str
    script: str

    def as_script(self, index: bytes) -> str:
        """The text of that script."""
        return f"var __index={index.decode()}"

    def without(self, index: bytes, pages: Collection[str]) -> bytes:
        """The index, less these pages."""
        found = json.loads(index)
        kept = [it for it in found[self.entries] if _page_of(it) not in pages]
        return json.dumps(found | {self.entries: kept}, separators=(",", ":")).encode()

    def updated(self, index: bytes, newer: bytes, pages: Collection[str]) -> bytes:
        """The index, with these pages' entries taken from a newer one."""
        found, by_page = json.loads(index), dict[str | None, list[object]]()
        for entry in found[self.entries]:
            by_page.setdefault(_page_of(entry), []).append(entry)
        for page in pages:
            by_page[page] = [it for it in json.loads(newer)[self.entries] if _page_of(it) == page]
        entries = [entry for on_page in by_page.values() for entry in on_page]
        return json.dumps(found | {self.entries: entries}, separators=(",", ":")).encode()


MATERIAL_SEARCH = Search("search/search_index.json", "docs", "search/search_index.js")
ZENSICAL_SEARCH = Search("search.json", "items", "search.js")
SEARCHES = (MATERIAL_SEARCH, ZENSICAL_SEARCH)
_STEMMERS = "assets/javascripts/lunr/"


def _page_of(entry: Mapping[str, str]) -> str | None:
    return markup.target("./" + entry["location"], "")


def unused_files(index: bytes | None) -> re.Pattern[str]:
    """The theme's files that no page asks for, given the search's index."""
    is_english = index is None or json.loads(index)["config"]["lang"] == ["en"]
    return re.compile(r"assets/.*\.map" + f"|{_STEMMERS}.*" * is_english)


def language(page: str) -> str:
    """The language that the theme gave a page."""
    return markup.attribute(markup.opening(page, "html"), "lang") or "en"


def with_head(page: str, extra: str) -> str:
    """The page with more at the end of its head, where it follows the theme's styles."""
    return page.replace("</head>", f"{extra}</head>", 1)


def with_script(page: str, script: str) -> str:
    """The page with our script, which starts as early as it can."""
    config = markup.find(page, _CONFIG)
    if config and "navigation.instant" in json.loads(markup.inside(config[0]))["features"]:
        # The theme runs only the scripts inside the part of the page that it swaps.
        page = page.replace("</article>", f"{script}</article>", 1)
    else:
        page = re.sub(r"<title|</head>", lambda tag: script + tag[0], page, count=1)
    return with_head(re.sub(_CONFIG, lambda tag: _PARSED + tag[0], page, count=1), _STORAGE_GUARD)


def with_readable_footer(page: str) -> str:
    """The theme escapes a title twice in the label of a link to the next or the previous page."""

    def unescaped_once(link: str) -> str:
        return re.sub(r'aria-label="[^"]*"', lambda it: re.sub(_TWICE, "&", it[0]), link)

    return markup.replace_tags(page, r'<a [^>]*class="?md-footer__link', unescaped_once)


def without_menu_indents(page: str) -> str:
    """The page without the white space that makes up half of its navigation."""
    return markup.replace(page, _PRIMARY_MENU, lambda menu: re.sub(r"\n\s+", "\n", menu))


def article(page: str) -> str:
    """The page's own content, without the navigation around it."""
    return markup.find(page, "<article")[0]


def colour_script(page: str) -> str:
    """Follows the device into the dark, in a page that goes without the theme's script."""
    return _FOLLOW_DARK if re.search(r'data-md-color-scheme="?slate', page) else ""


def data_scripts(page: str) -> list[str]:
    """The page's JSON data, less the theme's."""
    scripts = markup.find(page, r'<script [^>]*type="?application/json')
    return [script for script in scripts if not re.match(_CONFIG, script)]


class Link(NamedTuple):
    """A page in the navigation: its file, its title as HTML, and the heading that it is under."""

    path: str
    title: str
    section: str


def navigation(page: str, path: str) -> Iterator[Link]:
    """What the navigation of the page at `path` lists, in order."""

    def links(menu: str, section: str) -> Iterator[Link]:
        for item in markup.find(menu, r'<li class="?md-nav__item'):
            own, _, nested = markup.inside(item).partition("<nav")
            names = markup.find(own, r'<span class="?md-ellipsis')
            title = " ".join(re.sub("<[^>]*>", "", names[0]).split()) if names else ""
            for link in markup.find(own, r"<a\s")[:1]:
                if file := markup.target(markup.attribute(link, "href"), path):
                    yield Link(file if file.endswith(".html") else _index_of(file), title, section)
            if "md-nav__item--nested" in markup.opening(item, "li"):
                yield from links(nested, html.unescape(title))

    for menu in markup.find(page, _PRIMARY_MENU)[:1]:
        yield from links(menu, "")


def _index_of(folder: str) -> str:
    return "index.html" if folder == "." else f"{folder}/index.html"


def title(page: str, site_name: str) -> str:
    """The title of a page that is not in the navigation, as HTML."""
    whole = markup.inside(markup.find(page, "<title")[0]).strip()
    return whole.rpartition(" - ")[0] if html.unescape(whole).endswith(f" - {site_name}") else whole


def with_neighbour(page: str, way: str, address: str, title: str) -> str:
    """The page with its `prev` or `next` link led elsewhere."""
    href = f'href="{address}"'
    page = markup.replace_tags(page, rf'<link [^>]*rel="?{way}\b', partial(_readdressed, href))
    footer = rf'<a [^>]*class="[^"]*md-footer__link--{way}'
    return markup.replace(page, footer, partial(_footer_link, href, escape(title)))


def _readdressed(href: str, link: str) -> str:
    return re.sub(r"""href=("[^"]*"|[^\s>]+)""", lambda _: href, link, count=1)


def _footer_link(href: str, title: str, link: str) -> str:
    link = _readdressed(href, link)
    link = re.sub(r'(aria-label="[^:"]*: )[^"]*', lambda label: label[1] + title, link, count=1)
    return markup.replace(
        link, '<div class="?md-ellipsis', lambda old: f"{markup.opening(old, 'div')}{title}</div>"
    )


def without_links(page: str, is_missing: Callable[[str], bool], home: str) -> str:
    """The page with no link of its navigation to a missing address. The logo may go to `home`."""

    def unless_missing(link: str) -> str:
        return "" if is_missing(markup.attribute(link, "href")) else link

    def entry(item: str) -> str:
        opening, rest = item[: item.index(">") + 1], markup.inside(item)
        rest = markup.replace(markup.replace(rest, r"<li\s", entry), r"<a\s", unless_missing)
        return f"{opening}{rest}</li>" if "<a " in rest else ""

    def logo(link: str) -> str:
        return unless_missing(link) or _readdressed(f'href="{home}"', link)

    page = markup.replace(page, r'<a [^>]*data-md-component="?logo', logo)
    page = markup.replace(page, r'<li class="?md-(nav|tabs|path)__item', entry)
    page = markup.replace(page, r'<a [^>]*class="?md-footer__link', unless_missing)
    return markup.replace_tags(page, r'<link [^>]*rel="?(prev|next)\b', unless_missing)
