"""Finds the imports in a Python file, and the files that each may mean."""

import ast
from collections.abc import Iterable, Iterator
from importlib.util import resolve_name
from pathlib import Path
from typing import NamedTuple

from site_plugins.build.lessons.syntax import never_runs
from site_plugins.errors import CourseError
from site_plugins.prepare import PACKAGE
from site_plugins.runtime.loading import is_beside


class Import(NamedTuple):
    """An import from outside the course. One inside a function is not `eager`.

    `names` are those that it takes from the module. A plain `import` may use any, and has `*`.
    """

    module: str
    file: Path
    line: int
    eager: bool
    names: tuple[str, ...] = ("*",)


def package_of(module: str, packages: Iterable[str]) -> str | None:
    """The one of `packages` that holds a module."""
    return next((name for name in packages if f"{module}.".startswith(f"{name}.")), None)


def imports_of(file: Path) -> list[Import]:
    """What one of our own files imports."""
    # `syntax.parse` would keep hundreds of trees, which cost the garbage collector seconds.
    return [
        Import(name, file, node.lineno, eager, names_taken(node))
        for node, eager in import_statements(ast.parse(file.read_bytes()), True)
        for name in _absolute(node, file)
    ]


def names_taken(node: ast.Import | ast.ImportFrom) -> tuple[str, ...]:
    """The `names` of an `Import`."""
    return ("*",) if isinstance(node, ast.Import) else tuple(it.name for it in node.names)


def _absolute(node: ast.Import | ast.ImportFrom, own: Path) -> list[str]:
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names]
    package = ".".join(own.parent.relative_to(PACKAGE.parent).parts)
    return [resolve_name("." * node.level + (node.module or ""), package)]


def import_statements(
    node: ast.AST, eager: bool
) -> Iterator[tuple[ast.Import | ast.ImportFrom, bool]]:
    """Each one that may run, and whether it runs as the module is imported."""
    if isinstance(node, ast.Import | ast.ImportFrom):
        yield node, eager
    elif never_runs(node):
        for child in getattr(node, "orelse", []):
            yield from import_statements(child, eager)
    elif not isinstance(node, ast.expr):
        for child in ast.iter_child_nodes(node):
            yield from import_statements(child, eager and not isinstance(node, ast.FunctionDef))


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
