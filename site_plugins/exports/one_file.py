"""One page as a single HTML file, with its styles, its fonts and its Python inside it."""

import base64
import gzip
import json
import re
from pathlib import Path
from urllib.parse import urljoin

from site_plugins import markup, theme
from site_plugins.assets import FOLDER
from site_plugins.exports.links import redirect_links, without_hosting
from site_plugins.exports.site import Page, Site
from site_plugins.exports.styles import FigureStyles, inlined, with_media
from site_plugins.exports.writing import write_file
from site_plugins.kit.html import View, tag


def write(site: Site, page: Page, target: Path) -> None:
    """Write the page, without the theme's navigation and search."""
    html = without_hosting(site, site.read(page.path).decode(), embeds=False)
    scripts = markup.find(html, '<script [^>]*data-runtime="')
    article = _article(site, page, theme.article(html), scripts)
    parts = [
        "<!doctype html>",
        markup.opening(html, "html"),
        markup.HEAD,
        *markup.find(html, "<title")[:1],
        markup.NO_ICON,
        tag("style", View(_styles(site, page, html) + theme.LONE_PAGE_STYLE)).html,
        markup.opening(html, "body"),
        theme.colour_script(html),
        tag("main", View(article)).html,
        *(script for script in theme.data_scripts(html) if script not in article),
        # The bytes come after the text, which shows at once, and before the script that reads them.
        *(_python(site, page, scripts[0], article) if scripts and page.figures else []),
        "</body></html>\n",
    ]
    write_file(target, "\n".join(parts).encode())


def _article(site: Site, page: Page, article: str, scripts: list[str]) -> str:
    for script in scripts:
        article = article.replace(script, "")
    own_name = re.escape(page.address.rpartition("/")[2])
    article = re.sub(rf'href="{own_name}(#[^"]*)?"', lambda it: f'href="{it[1] or "#"}"', article)
    article = redirect_links(site, article, page.path)
    return with_media(site, article, page.path)


def _styles(site: Site, page: Page, html: str) -> str:
    figures, sheets = FigureStyles(site), []
    for link in re.findall(r'<link [^>]*rel="?stylesheet[^>]*>', html):
        path = markup.target(markup.attribute(link, "href"), page.path)
        if path == figures.path:
            sheets.append(figures.with_fonts(html, page.assets))
        elif path and site.has(path):
            sheets.append(inlined(site, site.read(path).decode("utf-8-sig"), path))
    return "\n".join(sheets)


def _python(site: Site, page: Page, script: str, article: str) -> list[str]:
    """The elements that hold the page's assets, and then the script that reads them."""
    settings = markup.attribute(script, "data-runtime")
    runtime = json.loads(settings)
    first = [runtime["wasm"], runtime["packedScript"], *runtime["bundles"]]
    # A reader may import anything in a cell that starts from a demo, so its page holds it all.
    cells = markup.find(article, "<figure [^>]*data-cell=")
    from_demo = any(json.loads(markup.attribute(cell, "data-cell"))["source"] for cell in cells)
    wanted = page.assets if from_demo else page.required
    # With nothing to download, Python starts too soon for stored answers to be worth their size.
    wanted = [name for name in wanted if not name.startswith("answers.")]
    # `common` holds what pgm_core, the kit and tracebacks import only when they need it.
    uses_python = cells or markup.attribute(script, "data-start")
    names = dict.fromkeys([*first, site.prepared["common"], *wanted] if uses_python else wanted)
    assets = [
        tag(
            "script",
            View(base64.b64encode(_compressed(site, name)).decode()),
            type="application/octet-stream",
            data_asset=name,
        )
        for name in names
    ]
    loader = tag(
        "script",
        View(site.read(f"{FOLDER}/{site.prepared['page.js']}").decode()),
        data_runtime=settings,
        data_start=markup.attribute(script, "data-start") or None,
        data_prefetch=markup.attribute(script, "data-prefetch") or None,
        data_home=urljoin(site.url, page.address) if site.url else "",
    )
    return [part.html for part in [*assets, loader]]


def _compressed(site: Site, name: str) -> bytes:
    data = site.read(f"{FOLDER}/{name}")
    return data if name.endswith(".bin") else gzip.compress(data, mtime=0)
