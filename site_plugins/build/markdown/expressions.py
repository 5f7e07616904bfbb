"""Computes each `{{ expression }}` of the prose in the page's Python.

This cannot wait for `finish`, since a result may be part of a heading, a link or a formula.
"""

import ast
import builtins
import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from markdown import Markdown
from markdown.preprocessors import Preprocessor

from site_plugins.build import elements
from site_plugins.build.lessons import files
from site_plugins.build.lessons.auditing import build_only
from site_plugins.build.lessons.modules import Lessons
from site_plugins.build.markdown.blocks import BLOCK, KINDS
from site_plugins.build.markdown.page import Page
from site_plugins.build.markdown.prose_numbers import as_tex, formatted
from site_plugins.errors import CourseError
from site_plugins.kit.display import as_view, showing_figures
from site_plugins.kit.html import View, tag
from site_plugins.kit.text import TEX, rich
from site_plugins.runtime.languages import Languages
from site_plugins.translation.languages import language

_EXPRESSION = re.compile(r"(`+).+?\1|(?P<wrap>(?<=\S)\n *)?\{\{ (?P<expression>.+?) \}\}")
_FORMAT = re.compile(r":([^\s:\])}'\"]+)$")
_FORMULA = re.compile(rf"`.*?`|(?s:\$\$.*?\$\$|\\begin\{{(.*?)\}}.*?\\end\{{\1\}})|{TEX}")
_SHIELD = "\U000f0001"


class Expressions(Preprocessor):
    """Runs once the blocks have shown whether the page is ours."""

    def __init__(self, md: Markdown, page: Page) -> None:
        super().__init__(md)
        self.page = page

    def run(self, lines: list[str]) -> list[str]:
        """The lines, with each expression's value in its place."""
        page = self.page
        module = page.is_ours and page.path and files.prose_file(page.docs, page.path)
        if not module:
            return lines
        text = "\n".join(lines)
        self.formulas = [range(it.start() + 1, it.end()) for it in _FORMULA.finditer(text)]
        return _EXPRESSION.sub(lambda it: self._computed(module, it), text).split("\n")

    def _computed(self, module: str, found: re.Match[str]) -> str:
        expression = found["expression"]
        if expression is None:
            return found[0]
        page, (source, spec) = self.page, _parts(expression)
        line, doing = page.line_of(found[0].lstrip()), f"computing {expression}"
        # At the start of a line, "12." would begin a list, and the number would be lost.
        gap = " " if found["wrap"] and found.string.startswith(".", found.end()) else found["wrap"]
        try:
            with page_python(page, module, doing, line) as names:
                text = self._written(eval(source, names), spec, found)
        except CourseError as error:
            text = self.md.htmlStash.store(elements.mistake(error))
        return (gap or "") + text

    def _written(self, value: Any, spec: str, place: re.Match[str]) -> str:
        is_maths = any(place.end() in formula for formula in self.formulas)
        if spec or isinstance(value, View | list | tuple) or (view := as_view(value)) is None:
            text = formatted(value, spec) if spec else rich("#1", value).html
            return as_tex(text) if is_maths else text
        if not view.html.startswith(("<math", "<code")):
            view = tag("div", view, class_="pgm-figure pgm-bare")
        elif is_maths:
            return str(value._repr_latex_()).strip("$").removeprefix("\\displaystyle ")
        return self.md.htmlStash.store(view.html)  # Its text is not Markdown.


@contextmanager
def page_python(page: Page, module: str, doing: str, line: int | None) -> Iterator[dict[str, Any]]:
    """The names in a page's module. An exception is reported as a mistake at that line."""
    running = _lessons(page.docs, page.language).running(module, doing, page.file, line)
    with running as code, build_only(), showing_figures(lambda left_open: None):
        yield dict(vars(code))


def shielded(markdown: str, docs: Path, path: str, in_course: bool, code: str = "en") -> str:
    """Markdown in which a macros plugin will not see the expressions that use the page's Python."""
    module = files.prose_file(docs, path)
    has_blocks = any(block["kind"] in KINDS and block["end"] for block in BLOCK.finditer(markdown))
    if not (module and "{{ " in markdown and (in_course or has_blocks)):
        return markdown
    try:
        with _lessons(docs, code).running(module, "importing it", docs / module, None) as found:
            names = set(vars(found))
    except CourseError:
        return markdown  # `finish` reports it.

    def shield(found: re.Match[str]) -> str:
        is_ours = found["expression"] and _uses_only(_parts(found["expression"])[0], names)
        return found[0].replace("{", "{" + _SHIELD) if is_ours else found[0]

    return _EXPRESSION.sub(shield, markdown)


class Unshield(Preprocessor):
    """Runs after any macros."""

    def run(self, lines: list[str]) -> list[str]:
        """The lines as they were before `shielded`."""
        return [line.replace("{" + _SHIELD, "{") for line in lines]


def _lessons(docs: Path, code: str) -> Lessons:
    lessons = Lessons.of(docs)
    lessons.languages = Languages(language(code, docs))
    return lessons


def _parts(expression: str) -> tuple[str, str]:
    spec = _FORMAT.search(expression, 1)
    return (expression[: spec.start()], spec[1]) if spec else (expression, "")


def _uses_only(source: str, known: Collection[str]) -> bool:
    try:
        nodes = list(ast.walk(ast.parse(source, mode="eval")))
    except SyntaxError:
        return False
    names = [it for it in nodes if isinstance(it, ast.Name)]
    bound = {it.id for it in names if isinstance(it.ctx, ast.Store)}
    bound |= {it.arg for it in nodes if isinstance(it, ast.arg)}
    return all(it.id in known or it.id in bound or hasattr(builtins, it.id) for it in names)
