"""Lists the bundled course's pages, demos and questions, and copies a page for a teacher."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from site_plugins import bundled, scaffold
from site_plugins.build import included
from site_plugins.build.lessons import files, sources, syntax
from site_plugins.errors import CourseError, read_text

_KINDS = {
    "widget": "demo",
    "question": "question",
    "prediction": "prediction",
    "practice": "practice",
}


class Block(NamedTuple):
    """A demo or a question, with the `line` that opens its block in a teacher's page."""

    line: str
    kind: str
    title: str


def page_named(given: str) -> str:
    """The bundled page that a teacher means, by its path or by its last part."""
    path = given.replace("\\", "/").removeprefix("docs/").removesuffix(".md") + ".md"
    for page in sorted(bundled.pages(), key=len):
        if f"/{page}".endswith(f"/{path}"):
            return page
    names = " or ".join(map(repr, bundled.similar_to(path)))
    remedy = f"Did you mean {names}?" if names else "`pgm-explainer lessons` lists them."
    raise CourseError(f"The bundled course offers no page {given!r}. {remedy}")


def titles() -> dict[str, str]:
    """Each page's heading, in the order of the bundled course."""
    nav = read_text(bundled.FOLDER / "mkdocs.yml")
    # The remainder puts last any page that the navigation does not name.
    pages = sorted(bundled.pages(), key=lambda page: nav.find(f" {page}") % len(nav))
    return {page: re.findall(r"(?m)^# (.*)", read_text(bundled.DOCS / page))[0] for page in pages}


def blocks_of(page: str) -> list[Block]:
    """What a page's Python defines, in the order in which the page shows it."""
    text, owner = read_text(bundled.DOCS / page), page.removesuffix(".md")
    found = {}
    for name, kind, title in _definitions(page):
        if shown := re.search(rf"(?<![\w#]){name}\b(?![ .(])", text):
            line = f"/// {'widget' if kind == 'demo' else 'question'} | {owner}.{name}"
            found[shown.start()] = Block(line, kind, title)
    return [found[place] for place in sorted(found)]


def _definitions(page: str) -> Iterator[tuple[str, str, str]]:
    """The name, the kind and the title of each widget, read without running the page's Python."""
    for path in files.own_files(bundled.DOCS, page):
        for node in syntax.parse(bundled.DOCS / path).body:
            if isinstance(node, ast.FunctionDef):
                title = " ".join((ast.get_docstring(node) or "").partition("\n\n")[0].split())
                decorators = [ast.unparse(it).partition("(")[0] for it in node.decorator_list]
                yield from ((node.name, _KINDS[it], title) for it in decorators if it in _KINDS)


def copy(page: str, docs: Path) -> tuple[list[str], list[str]]:
    """Write a page into `docs` with all that it needs. Gives the files written, and those kept.

    Lessons share some files, so one that an earlier copy left is kept, even if it differs.
    """
    if bundled.has_own(docs, page):
        raise CourseError("You have this page already, so nothing was written.", docs / page)
    for path in files.beside(docs, page):
        problem = f"This would be taken for the Python of {page}, so nothing was written."
        raise CourseError(f"{problem} Rename it.", docs / path)
    python = files.own_files(bundled.DOCS, page)
    folders = {PurePosixPath(path).parent for path in python} - {PurePosixPath(page).parent}
    own = {bundled.DOCS / path for path in python}
    own |= {it for folder in folders for it in (bundled.DOCS / folder).rglob("*") if it.is_file()}
    shared = {bundled.DOCS / path for path in included.assets(page)}
    for path in python:
        needs = sources.scan(bundled.DOCS / path, bundled.DOCS)
        shared |= {*needs.modules, *needs.data}

    contents, kept = {page: included.markdown(page).encode()}, []
    for file in sorted(it for it in own | shared if "__pycache__" not in it.parts):
        path = file.relative_to(bundled.DOCS).as_posix()
        if file in own or not (docs / path).is_file():
            contents[path] = file.read_bytes()
        elif (docs / path).read_bytes() != file.read_bytes():
            kept.append(path)
    scaffold.write_new(docs, contents, "Rename it.")
    return list(contents), kept
