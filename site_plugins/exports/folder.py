"""The whole course as a zip that works from disk."""

from pathlib import Path

from site_plugins import markup
from site_plugins.exports.selection import select
from site_plugins.exports.site import Site
from site_plugins.exports.writing import write_zip
from site_plugins.kit.html import tag


def write(site: Site, target: Path) -> None:
    """Write the zip, with `index.html` at its root."""
    files = select(site, site.pages, from_disk=True)
    first = site.pages[0]
    onward = markup.redirect(first.address).html
    link = tag("a", first.title, href=first.address).html
    files.setdefault("index.html", f'<!doctype html><meta charset="utf-8">{onward}{link}'.encode())
    write_zip(target, files)
