"""What tells a browser whose progress it is keeping."""

import hashlib
from collections.abc import Sequence

from site_plugins import markup
from site_plugins.build.figures.course import Course
from site_plugins.build.settings import Settings


def identity_script(settings: Settings, courses: Sequence[Course]) -> str:
    """Data for the page, which tells its course from others that are opened from disk.

    A course with no `id` is recognized by its pages and widgets: see `storage/course.js`.
    """
    data = {"id": settings.identity} if settings.identity else {"parts": _parts(courses)}
    return markup.json_script(data, data_course=settings.name)


def _parts(courses: Sequence[Course]) -> str:
    """A short hash of each page's address and title, and of each widget's code."""
    parts = [f"{it.path} {it.title}" for course in courses for it in course.outline.values()]
    parts += [it.widget.code for course in courses for it in course.figures.values()]
    return "".join(sorted({hashlib.sha256(part.encode()).hexdigest()[:4] for part in parts}))
