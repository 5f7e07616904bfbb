"""Reads a course's Python files, without running them, for what the browser will need."""

import ast
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from site_plugins.build.lessons.imports import (
    Import,
    import_statements,
    imports_of,
    names_taken,
    package_of,
    resolve,
)
from site_plugins.build.lessons.preamble import MACROS, macros_of
from site_plugins.build.lessons.syntax import never_runs, parse
from site_plugins.build.lessons.templates import template_mistakes
from site_plugins.build.notebooks.interact import first_use
from site_plugins.build.notebooks.modules import notebook_of, source_of
from site_plugins.errors import CourseError, missing_file
from site_plugins.kit.tex.typesetting import typeset
from site_plugins.kit.text import TEX
from site_plugins.prepare import PACKAGE
from site_plugins.prepare.python import APPLICATIONS, ON_DEMAND, sources_of

_ENDINGS = (".py", "/__init__.py")


class Sources(NamedTuple):
    """A module with the course's modules that it imports, and what they all mention.

    `looked_for` also holds the files that would have counted, had they been there.
    """

    modules: tuple[Path, ...] = ()
    imports: tuple[Import, ...] = ()
    formulas: Mapping[str, str] = {}
    data: tuple[Path, ...] = ()
    looked_for: tuple[Path, ...] = ()


def scan(file: Path, docs: Path) -> Sources:
    """Follow `file`'s imports through the course in the folder `docs`."""
    modules, imports, looked_for = [file], [], [file, docs / MACROS]
    macros = macros_of(docs)
    formulas: dict[str, str] = {}
    data: list[Path] = []
    for module in modules:  # The list grows as it is read.
        mentions = _mentions(module, source_of(module), macros)
        found = [parent / "__init__.py" for parent in module.parents if docs in parent.parents]
        for node, eager in mentions.imports:
            local, outside = resolve(node, module, docs)
            found += local
            imports += [
                Import(name, module, node.lineno, eager, names_taken(node)) for name in outside
            ]
            tops = {name.partition(".")[0] for name in outside} - sys.stdlib_module_names
            looked_for += [
                module.parent / f"{top}{end}" for top in sorted(tops) for end in _ENDINGS
            ]
        modules += [f for f in dict.fromkeys(found) if f not in modules and f.is_file()]
        for line, path in mentions.full_paths:
            if path.is_relative_to(docs):  # The browser keeps the course somewhere else.
                raise CourseError(missing_file(path), module, line)
        formulas |= mentions.formulas
        named = [module.parent / name for name in mentions.files]
        data += filter(Path.is_file, named)
        looked_for += [*found, *named]
    application = _application_files(imports)
    imports += _application_imports(application)
    for own in [*application, *_kit_views(imports)]:
        formulas |= _mentions(own, source_of(own), "").formulas
    return Sources(
        tuple(modules), tuple(imports), formulas, tuple(data), tuple(dict.fromkeys(looked_for))
    )


def uses_name(sources: Sources, name: str) -> bool:
    """Whether a name appears in any of the modules, even if an import of `*` brought it."""
    return any(re.search(rf"\b{name}\b", source_of(module)) for module in sources.modules)


def _application_files(imports: Iterable[Import]) -> list[Path]:
    """The modules of each application, such as the workbench, that these import."""
    packages = dict.fromkeys(package_of(it.module, APPLICATIONS) for it in imports)
    return [file for name in packages if name for file in sources_of(name).values()]


def _application_imports(files: list[Path]) -> list[Import]:
    """An application fetches NumPy and its own optional parts only when it comes to them."""
    optional = set(sources_of(*ON_DEMAND).values()) if files else set()
    fetched_later = (*ON_DEMAND, "numpy")
    return [
        it._replace(eager=file not in optional and not package_of(it.module, fetched_later))
        for file in files
        for it in imports_of(file)
    ]


def _kit_views(imports: Iterable[Import]) -> list[Path]:
    """The kit's views of working that these import. Some have formulas of their own."""
    names = {
        name for it in imports for name in (it.module, *(f"{it.module}.{x}" for x in it.names))
    }
    views = sorted((PACKAGE / "kit" / "views" / "working").glob("*.py"))
    return [view for view in views if f"site_plugins.kit.views.working.{view.stem}" in names]


class _Mentions(NamedTuple):
    imports: list[tuple[ast.Import | ast.ImportFrom, bool]]
    formulas: dict[str, str]
    files: list[str]
    full_paths: list[tuple[int, Path]]


@lru_cache(maxsize=2048)
def _mentions(file: Path, source: str, macros: str) -> _Mentions:
    """What one file's text says. `source` is an argument so that an edit misses the cache."""
    tree = parse(file)
    if use := first_use(source):
        raise CourseError(use.advice, file, use.line)
    for line, problem in template_mistakes(tree):
        raise CourseError(problem, file, line)
    found = _Mentions(list(import_statements(tree, True)), {}, [], [])
    for line, text in _literals(tree):
        for match in re.finditer(TEX, re.sub(r"`[^`]+`", "``", text)):
            try:
                found.formulas[match["tex"]] = typeset(match["tex"], macros=macros)
            except ValueError as error:
                if not notebook_of(file):  # There, most are templates for Matplotlib's labels.
                    raise CourseError(str(error), file, line) from None
        if re.fullmatch(r"\w[\w ./-]{0,120}\.\w+", text) and "/." not in text:
            found.files.append(text)
        elif Path(text).is_absolute():
            found.full_paths.append((line, Path(text)))
    return found


def _literals(node: ast.AST) -> Iterator[tuple[int, str]]:
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.lineno, node.value
    elif never_runs(node):
        for child in getattr(node, "orelse", []):
            yield from _literals(child)
    elif not (isinstance(node, ast.Call) and _is_from_re(node.func)):  # There, $ ends a line.
        for child in ast.iter_child_nodes(node):
            yield from _literals(child)


def _is_from_re(function: ast.expr) -> bool:
    return isinstance(function, ast.Attribute) and getattr(function.value, "id", "") == "re"
