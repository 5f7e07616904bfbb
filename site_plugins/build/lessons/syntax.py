"""Parses a course's Python files, and quotes from them."""

import ast
import re
from functools import lru_cache
from pathlib import Path

from site_plugins.build.notebooks.modules import source_of
from site_plugins.errors import CourseError


def parse(file: Path) -> ast.Module:
    """A file's syntax tree."""
    try:
        return _parsed(source_of(file))
    except SyntaxError as error:
        raise CourseError(f"This is not valid Python: {error.msg}.", file, error.lineno) from None


@lru_cache(maxsize=256)
def _parsed(source: str) -> ast.Module:
    return ast.parse(source)


def never_runs(node: ast.AST) -> bool:
    """Whether it is an `if` whose body is for a type checker, or for use as a script."""
    tests = r"(typing\.)?TYPE_CHECKING|__name__ == '__main__'|'__main__' == __name__"
    return isinstance(node, ast.If) and bool(re.match(tests, ast.unparse(node.test)))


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


def _names(node: ast.AST) -> list[ast.Name]:
    return [part for part in ast.walk(node) if isinstance(part, ast.Name)]
