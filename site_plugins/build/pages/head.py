"""What a page needs in its `<head>`."""

import json
from collections.abc import Sequence
from typing import Literal

from site_plugins.assets import FOLDER
from site_plugins.build.bundles.runtime import Runtime
from site_plugins.build.figures.course import Figure
from site_plugins.kit.html import View, tag

# A build is named after its pages, so its name can be filled in only once they are all written.
_UNNAMED = "unnamed-build"


def script(
    runtime: Runtime,
    figures: Sequence[Figure],
    root: str,
    words: Sequence[str],
    start: Literal["now", "touch"] = "now",
    **attributes: object,
) -> View:
    """The page's one script. `root` leads from the page to the site's root, and ends in `/`.

    Python starts with the course's `words`, so a page in another language gets its own Python.
    """
    settings = runtime.settings() | {"bundles": [*runtime.first_bundles, *words], "build": _UNNAMED}
    figures = [figure for figure in figures if figure.widget.live]
    # A lesson and its parts of our library are small, so they come with the interpreter.
    parts = runtime.library.kit_parts | runtime.library.core_parts
    small = {*parts.values(), *(figure.needs[0] for figure in figures)}
    prefetch = dict.fromkeys(name for figure in figures for name in figure.needs if name in small)
    return tag(
        "script",
        src=f"{root}{FOLDER}/{runtime.files['page.js']}",
        **attributes,
        data_runtime=json.dumps(settings, separators=(",", ":")),
        data_start=start if figures else None,
        data_prefetch=" ".join(prefetch) or None,
        data_answers=next((it.answers for it in figures if it.role == "demo"), None),
    )


def stamped(html: str, build: str) -> str:
    """A page that says which build it is from, so that it is never mixed with another's."""
    return html.replace(f"&quot;{_UNNAMED}&quot;", f"&quot;{build}&quot;", 1)


def disk_search(runtime: Runtime, root: str) -> str:
    """Loads what Material's search needs on disk, there only and before Material's script."""
    shim = rf"\x3cscript src={root}{FOLDER}/{runtime.files['disk-search.js']}>\x3c/script>"
    return f'<script>location.protocol=="file:"&&document.write("{shim}")</script>'


def stylesheet(runtime: Runtime, name: str, root: str) -> View:
    """A link to `figures.css`, or to `course.css`, which styles the pages around them."""
    return tag("link", rel="stylesheet", href=f"{root}{FOLDER}/{runtime.files[name]}")
