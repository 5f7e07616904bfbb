"""Reads a course's Python files, without running them, for what the browser will need."""

import ast
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from importlib.util import resolve_name
from pathlib import Path
from typing import NamedTuple

from site_plugins.build.lessons.preamble import MACROS, macros_of
from site_plugins.build.lessons.templates import slips
from site_plugins.build.notebooks.interact import first_use
from site_plugins.build.notebooks.modules import notebook_of, source_of
from site_plugins.errors import CourseError, missing_file
from site_plugins.kit.tex.typesetting import typeset
from site_plugins.kit.text import TEX
from site_plugins.prepare import PACKAGE
from site_plugins.prepare.python import APPLICATIONS, ON_DEMAND, sources_of
from site_plugins.runtime.loading import is_beside

_ENDINGS = (".py", "/__init__.py")


class Import(NamedTuple):
    """An import from outside the course. One inside a function is not `eager`.

    `names` are those that it takes from the module. A plain `import` may use any, and has `*`.
    """

    module: str
    file: Path
    line: int
    eager: bool
    names: tuple[str, ...] = ("*",)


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
            imports += [Import(name, module, node.lineno, eager, _taken(node)) for name in outside]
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
    later = set(sources_of(*ON_DEMAND).values())
    awaited = (*ON_DEMAND, "numpy")  # An application fetches these only when it comes to them.
    for package in dict.fromkeys(package_of(it.module, APPLICATIONS) for it in list(imports)):
        for own in sources_of(package).values() if package else ():
            formulas |= _mentions(own, source_of(own), "").formulas
            imports += [
                it._replace(eager=own not in later and not package_of(it.module, awaited))
                for it in imports_of(own)
            ]
    for view in _kit_views(imports):
        formulas |= _mentions(view, source_of(view), "").formulas
    return Sources(
        tuple(modules), tuple(imports), formulas, tuple(data), tuple(dict.fromkeys(looked_for))
    )


def uses_name(sources: Sources, name: str) -> bool:
    """Whether a name appears in any of the modules, even if an import of `*` brought it."""
    return any(re.search(rf"\b{name}\b", source_of(module)) for module in sources.modules)


def _kit_views(imports: Iterable[Import]) -> list[Path]:
    """The kit's views of working that these import. Some have formulas of their own."""
    names = {
        name for it in imports for name in (it.module, *(f"{it.module}.{x}" for x in it.names))
    }
    views = sorted((PACKAGE / "kit" / "views" / "working").glob("*.py"))
    return [view for view in views if f"site_plugins.kit.views.working.{view.stem}" in names]


def package_of(module: str, packages: Iterable[str]) -> str | None:
    """The one of `packages` that holds a module."""
    return next((name for name in packages if f"{module}.".startswith(f"{name}.")), None)


def imports_of(file: Path) -> list[Import]:
    """What one of our own files imports."""
    return [
        Import(name, file, node.lineno, eager, _taken(node))
        for node, eager in _imports(parse(file), True)
        for name in _absolute(node, file)
    ]


def _taken(node: ast.Import | ast.ImportFrom) -> tuple[str, ...]:
    return ("*",) if isinstance(node, ast.Import) else tuple(it.name for it in node.names)


def _absolute(node: ast.Import | ast.ImportFrom, own: Path) -> list[str]:
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names]
    package = ".".join(own.parent.relative_to(PACKAGE.parent).parts)
    return [resolve_name("." * node.level + (node.module or ""), package)]


def parse(file: Path) -> ast.Module:
    """A file's syntax tree."""
    try:
        return _parsed(source_of(file))
    except SyntaxError as error:
        raise CourseError(f"This is not valid Python: {error.msg}.", file, error.lineno) from None


def excerpt(file: Path, name: str) -> str:
    """The source of a definition, followed by that of the ones in its file that it uses."""
    return _excerpt(source_of(file), name)


@lru_cache(maxsize=1024)
def _excerpt(source: str, name: str) -> str:
    defined: dict[str, ast.stmt] = {}
    for node in _parsed(source).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            defined[node.name] = node
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            stored = [n for n in _names(node) if isinstance(n.ctx, ast.Store)]
            defined = dict.fromkeys([n.id for n in stored], node) | defined
    shown = [defined[name]] if name in defined else []
    for node in shown:  # The list grows as it is read.
        used = dict.fromkeys(defined[n.id] for n in _names(node) if n.id in defined)
        shown += [other for other in used if other not in shown]
    lines = source.split("\n")

    def text(node: ast.stmt) -> str:
        start = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
        return "\n".join(lines[start - 1 : node.end_lineno])

    return "\n\n".join(map(text, shown[:1] + sorted(shown[1:], key=lambda node: node.lineno)))


@lru_cache(maxsize=256)
def _parsed(source: str) -> ast.Module:
    return ast.parse(source)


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
    for line, problem in slips(tree):
        raise CourseError(problem, file, line)
    found = _Mentions(list(_imports(tree, True)), {}, [], [])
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


def _names(node: ast.AST) -> list[ast.Name]:
    return [part for part in ast.walk(node) if isinstance(part, ast.Name)]


def never_runs(node: ast.AST) -> bool:
    """Whether it is an `if` whose body is for a type checker, or for use as a script."""
    tests = r"(typing\.)?TYPE_CHECKING|__name__ == '__main__'|'__main__' == __name__"
    return isinstance(node, ast.If) and bool(re.match(tests, ast.unparse(node.test)))


def _imports(node: ast.AST, eager: bool) -> Iterator[tuple[ast.Import | ast.ImportFrom, bool]]:
    if isinstance(node, ast.Import | ast.ImportFrom):
        yield node, eager
    elif never_runs(node):
        for child in getattr(node, "orelse", []):
            yield from _imports(child, eager)
    elif not isinstance(node, ast.expr):
        for child in ast.iter_child_nodes(node):
            yield from _imports(child, eager and not isinstance(node, ast.FunctionDef))


def resolve(
    node: ast.Import | ast.ImportFrom, file: Path, docs: Path
) -> tuple[list[Path], list[str]]:
    """The course's files that an import may mean, and the outside modules that it names."""
    if isinstance(node, ast.Import):
        level, names, members = 0, [alias.name for alias in node.names], []
    else:
        level, names, members = node.level, [node.module or ""], [a.name for a in node.names]
    files, outside = [], []
    for name in names:
        if not level and not is_beside(name, file):
            outside.append(name)
            continue
        place = file.parents[max(level, 1) - 1].joinpath(*name.split("."))
        if not place.is_relative_to(docs):
            raise CourseError(
                "This import reaches outside the docs folder, which is all that the browser gets. "
                "Move the module beside this file.",
                file,
                node.lineno,
            )
        for target in [place] * bool(name) + [place / member for member in members]:
            files += [target.with_name(f"{target.name}.py"), target / "__init__.py"]
    return files, outside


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
