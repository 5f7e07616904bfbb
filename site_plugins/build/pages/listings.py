"""The small files that say where a site's figures and pages are."""

import gzip
import json
from collections.abc import Sequence

from site_plugins import markup
from site_plugins.assets import FOLDER, Asset
from site_plugins.build.figures.course import Course
from site_plugins.exports.site import Site


def list_figures(courses: Sequence[Course], site: Site) -> None:
    """Write `demos.json` for other programs, and `places.bin` for links to figures that moved."""
    demos, places = [], dict[str, str]()
    for course in courses:
        for figure in course.figures.values():
            page = course.outline[figure.page].path
            places.setdefault(figure.id, page)
            if course.is_translation:
                places[f"{course.language}/{figure.id}"] = page
            if not figure.is_question:
                title = figure.widget.title or figure.widget.name
                embed = f"{course.embeds}/{figure.id}.html"
                language = {"language": course.language} if len(courses) > 1 else {}
                demos.append(
                    {"id": figure.id, "title": title, "page": page, "embed": embed} | language
                )
    site.write("demos.json", json.dumps(demos, indent=1, ensure_ascii=False) + "\n")
    # Its name is fixed, so that no page has to change when a figure moves.
    packed = gzip.compress(json.dumps(places, separators=(",", ":")).encode(), mtime=0)
    Asset("places.bin", packed).write(site.folder / FOLDER)


def lead_to_first_page(site: Site) -> None:
    """Give a course with no `index.md` something at its own address."""
    if site.pages and not site.has("index.html"):
        site.write("index.html", markup.redirect_page(site.pages[0].address, site.pages[0].title))
