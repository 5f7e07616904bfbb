"""The files that an engine takes as part of the docs folder, though they are not in it as such."""

from site_plugins.build import included
from site_plugins.build.lessons.auditing import noting_reads
from site_plugins.build.notebooks import pages
from site_plugins.build.settings import Settings


def files(settings: Settings) -> dict[str, str | bytes]:
    """Each page's Markdown and each other file's bytes, by its path from the docs folder."""
    found = included.files(settings)
    with noting_reads([]):  # A page that is made from a file is converted again if it differs.
        return found | pages.files(settings, found)
