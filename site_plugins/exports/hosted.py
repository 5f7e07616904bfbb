"""What a hosted course offers beyond its pages: downloads, installation and an offline copy."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from pathlib import Path

from site_plugins import markup
from site_plugins.assets import FOLDER, fingerprint, named
from site_plugins.errors import CourseError
from site_plugins.exports import folder, scorm
from site_plugins.exports.site import APP_MANIFEST, SERVICE_WORKER, Site, download_path
from site_plugins.exports.writing import megabytes
from site_plugins.kit.html import View, tag

# The offline copy fetches a larger file only when the reader asks for it.
_LARGEST_ATTACHMENT = 5_000_000


def complete(site: Site, build: str) -> None:
    """Add all three to the site. The service worker comes last, because it lists the rest."""
    _finish_pages(site, _write_downloads(site))
    _write_app_manifest(site)
    _write_service_worker(site, build)


def _download(site: Site, kind: str) -> Path:
    return site.folder / download_path(site.name, kind)


def _write_downloads(site: Site) -> dict[str, str]:
    """Write the zips, and return the reason for any that this course cannot have."""
    with ThreadPoolExecutor() as threads:  # Compression runs without the interpreter's lock.
        offline = threads.submit(copy_context().run, folder.write, site, _download(site, "offline"))
        for_lms = threads.submit(
            copy_context().run, scorm.write, site, site.pages, _download(site, "scorm")
        )
    offline.result()
    try:
        for_lms.result()
    except CourseError as error:  # A course may be too long for one package, and still be hosted.
        return {"scorm": error.message}
    return {}


def _finish_pages(site: Site, refused: dict[str, str]) -> None:
    """Give the downloads' sizes, and have each page ask for the offline copy."""

    def finished(link: str) -> str:
        kind = markup.attribute(link, "data-download")
        if kind in refused:
            title = View(markup.find(link, "<strong")[0])
            return tag("div", title, tag("span", refused[kind])).html
        size = tag("span", f"zip, {megabytes(_download(site, kind).stat().st_size)}")
        return link.replace("</a>", f"{size.html}</a>")

    for page in site.pages:
        html = markup.replace(site.read(page.path).decode(), '<a data-download="', finished)
        site.write(page.path, html.replace(' data-runtime="', ' data-saves data-runtime="', 1))


def _write_app_manifest(site: Site) -> None:
    start = "./" if site.has("index.html") else site.pages[0].address
    manifest = {
        "name": site.name,
        "lang": site.language,
        "start_url": start,
        "scope": "./",
        "display": "minimal-ui",
        "background_color": "#ffffff",
        "icons": [{"src": _icon(site), "sizes": "any", "type": "image/svg+xml"}],
    }
    site.write(APP_MANIFEST, json.dumps(manifest, indent=1))


def _icon(site: Site) -> str:
    """The site's own icon if it can be drawn at any size, or else its initial."""
    first = site.pages[0].path
    for link in re.findall(r'<link rel="icon"[^>]*>', site.read(first).decode()):
        path = markup.target(markup.attribute(link, "href"), first)
        if path and path.endswith(".svg") and site.has(path):
            return path
    letter = {"font_family": "sans-serif", "font_size": 40, "text_anchor": "middle", "fill": "#fff"}
    drawing = tag(
        "svg",
        tag("rect", width=64, height=64, rx=14, fill="#0b63b6"),
        tag("text", site.name[:1], x=32, y=46, **letter),
        xmlns="http://www.w3.org/2000/svg",
        viewBox="0 0 64 64",
    )
    icon = named("icon.svg", drawing.html.encode())
    icon.write(site.folder / FOLDER)
    return f"{FOLDER}/{icon.name}"


def _write_service_worker(site: Site, build: str) -> None:
    needed = {f"{FOLDER}/{name}" for page in site.pages for name in page.assets}
    files, optional = {}, {}
    for path in site.files():
        if path.startswith(f"{FOLDER}/package-") and path not in needed:
            continue
        data = site.read(path)
        files[path] = (fingerprint(data), len(data))
        if len(data) > _LARGEST_ATTACHMENT and not path.startswith(f"{FOLDER}/"):
            optional[path] = path.rpartition("/")[2]
    version = fingerprint(json.dumps(files).encode())
    listing = {"id": build, "version": version, "files": files, "optional": optional}
    code = site.read(f"{FOLDER}/{site.prepared['service-worker.js']}").decode()
    site.write(SERVICE_WORKER, f"const BUILD={json.dumps(listing, separators=(',', ':'))};\n{code}")
