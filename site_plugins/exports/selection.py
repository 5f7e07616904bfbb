"""Chooses the files of an export."""

import re
from collections.abc import Collection, Sequence

from site_plugins import markup, theme
from site_plugins.assets import FOLDER
from site_plugins.errors import CourseError
from site_plugins.exports.links import redirect_links, without_hosting
from site_plugins.exports.site import APP_MANIFEST, EMBEDS, Page, Site

_FOR_EMBEDDING = re.compile(rf"{EMBEDS}/.*|demos\.json|{FOLDER}/embed[.-].*")


def select(site: Site, pages: Sequence[Page], from_disk: bool = False) -> dict[str, bytes]:
    """These pages and all that they need, by path, with no service worker and no downloads.

    An export `from_disk` loads Python through scripts, and keeps the embed pages. Any other is
    for a web server.
    """
    if not pages:
        raise CourseError("The course has no pages. Write docs/index.md.")
    ours = {page.path for page in pages}
    left_out = {page.path for page in site.pages} - ours
    unwanted = left_out | {APP_MANIFEST} | (_unneeded(site, pages) if left_out else set())
    paths = [
        path
        for path in site.files(from_disk)
        if path.replace(".bin.js", ".bin") not in unwanted
        and (from_disk or path in ours or not _FOR_EMBEDDING.fullmatch(path))
    ]
    files = {path: site.read(path) for path in paths}
    for path in paths:
        if path in ours or (path.startswith(f"{EMBEDS}/") and path.endswith(".html")):
            html = without_hosting(site, files[path].decode(), embeds=from_disk)
            if left_out:
                html = _with_own_navigation(html, path, pages, left_out)
                html = redirect_links(site, html, path, left_out)
            if from_disk:
                html = html.replace(' data-runtime="', ' data-scripts-only data-runtime="', 1)
            files[path] = html.encode()
    if left_out and (search := site.search):
        files[search.file] = search.without(files[search.file], left_out)
    return files


def _unneeded(site: Site, pages: Sequence[Page]) -> set[str]:
    """The assets that only other pages use."""
    optional = {name for page in site.pages for name in page.assets}
    optional.update(it.name for it in (site.folder / FOLDER).glob("package-*.bin"))
    needed = {name for page in pages for name in page.assets}
    needed |= {site.prepared["common"], site.prepared["rest"]}
    return {f"{FOLDER}/{name}" for name in optional - needed}


def _with_own_navigation(
    html: str, path: str, pages: Sequence[Page], left_out: Collection[str]
) -> str:
    """Take the missing pages out of the navigation, and make Previous and Next pass over them."""
    paths, root = [page.path for page in pages], markup.root_from(path)
    for way, step in [("prev", -1), ("next", 1)]:
        if path in paths and (place := paths.index(path) + step) in range(len(pages)):
            html = theme.with_neighbour(html, way, root + pages[place].address, pages[place].title)
    home = root + pages[0].address
    return theme.without_links(html, lambda link: markup.target(link, path) in left_out, home)
