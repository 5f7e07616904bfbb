"""Changes a page so that it does not lead to what an export leaves out."""

from collections.abc import Collection
from urllib.parse import quote, urljoin

from site_plugins import markup
from site_plugins.exports.site import Site
from site_plugins.kit.html import View, tag
from site_plugins.kit.text import rich
from site_plugins.kit.words import tr


def without_hosting(site: Site, html: str, embeds: bool) -> str:
    """A page without its downloads and offline copy, or its `embeds` unless they are kept."""
    with site.speaking(html):
        # Translators: As in "The gallery is on the course’s website."
        words = tr("the course’s website")
    home = tag("a", words, href=site.url) if site.url else words

    def pointer(block: str) -> str:
        return tag("p", rich(markup.attribute(block, "data-hosted"), home)).html

    html = markup.replace(html, r'<div class="pgm-(downloads|offline)" data-hosted', pointer)
    if not embeds:
        html = markup.replace(html, '<div class="pgm-gallery"', pointer)
        html = markup.replace(html, '<button [^>]*data-action="embed"', lambda _: "")
    return html.replace(' data-saves data-runtime="', ' data-runtime="', 1)


def redirect_links(site: Site, html: str, path: str, missing: Collection[str] | None = None) -> str:
    """Send links to `missing` files to the hosted site, or make them text if there is no such site.

    By default every file is missing, as it is from an export that is a single file.
    """

    def redirected(link: str) -> str:
        address = markup.attribute(link, "href")
        file = markup.target(address, path)
        if file is None or (missing is not None and file not in missing):
            return link
        words = View(markup.inside(link))
        if not site.url:
            return tag("span", words, title=tr("Not part of this copy of the course")).html
        hosted = urljoin(urljoin(site.url, quote(path)), address)
        return tag("a", words, href=hosted, target="_blank", rel="noopener").html

    with site.speaking(html):
        return markup.replace(html, r"<a\s", redirected)
