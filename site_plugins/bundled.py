"""The course that comes with the package, whose pages a teacher's own course may include.

Such a page keeps its path, as if our docs folder lay under the teacher's.
"""

from difflib import get_close_matches
from functools import cache
from glob import escape
from pathlib import Path, PurePosixPath

_PACKAGE = Path(__file__).parent
# In a wheel, or else a checkout's root.
FOLDER = _PACKAGE / "course" if (_PACKAGE / "course").is_dir() else _PACKAGE.parent
DOCS = FOLDER / "docs"
LANGUAGE = "en"
# These speak of our own site.
_NOT_OFFERED = ("index.md", "teachers.md", "manual/")


@cache
def pages() -> tuple[str, ...]:
    """The lessons, the workbench and the pages of reference, by their paths from `DOCS`."""
    paths = sorted(file.relative_to(DOCS).as_posix() for file in DOCS.rglob("*.md"))
    return tuple(path for path in paths if not path.startswith(_NOT_OFFERED))


def supplies(docs: Path, page: str) -> bool:
    """Whether a page of the course in `docs` would be ours. A teacher's own always comes first."""
    return page in pages() and not has_own(docs, page)


def has_own(docs: Path, page: str) -> bool:
    """Whether `docs` has the page: as it is, as a notebook, or in each of its languages."""
    stem = escape(str(PurePosixPath(page).with_suffix("")))
    forms = [f"{stem}.md", f"{stem}.ipynb", f"{stem}.*.md", f"??/{stem}.md", f"??[-_]??/{stem}.md"]
    return any(any(docs.glob(form)) for form in forms)


def similar_to(page: str) -> list[str]:
    """The bundled pages that a misspelt name may mean."""
    given = PurePosixPath(page)
    if given.suffix not in ("", ".md"):
        return []
    folder = given.parent.as_posix().removeprefix("docs/")
    # In a folder that is plainly the teacher's own, a familiar name is a coincidence.
    stems = {
        path.stem: str(path)
        for path in map(PurePosixPath, pages())
        if folder in (".", "docs") or get_close_matches(folder, [str(path.parent)], cutoff=0.7)
    }
    return [stems[it] for it in get_close_matches(given.stem.lower(), stems, cutoff=0.75)]
