"""The whole course as a zip that works from disk."""

from pathlib import Path

from site_plugins import markup
from site_plugins.exports.selection import select
from site_plugins.exports.site import Site
from site_plugins.exports.writing import write_zip


def write(site: Site, target: Path) -> None:
    """Write the zip, with `index.html` at its root."""
    files = select(site, site.pages, from_disk=True)
    first = site.pages[0]
    files.setdefault("index.html", markup.redirect_page(first.address, first.title).encode())
    write_zip(target, files)
