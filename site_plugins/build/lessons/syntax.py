"""Parses a course's Python files, and quotes from them."""

import ast
from functools import lru_cache
from pathlib import Path

from site_plugins.build.notebooks.modules import source_of
from site_plugins.errors import CourseError

_FALSE_ON_IMPORT = {
    "TYPE_CHECKING",
    "typing.TYPE_CHECKING",
    "__name__ == '__main__'",
    "'__main__' == __name__",
}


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
    if not isinstance(node, ast.If):
        return False
    test = node.test
    needed = (
        test.values if isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And) else [test]
    )
    return any(ast.unparse(it) in _FALSE_ON_IMPORT for it in needed)


def lines_of(statement: ast.stmt) -> range:
    """The numbers of its lines, with those of any decorators."""
    start = min(it.lineno for it in [statement, *getattr(statement, "decorator_list", [])])
    return range(start, (statement.end_lineno or start) + 1)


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
        return "\n".join(lines[number - 1] for number in lines_of(node))

    return "\n\n".join(map(text, shown[:1] + sorted(shown[1:], key=lambda node: node.lineno)))


def _names(node: ast.AST) -> list[ast.Name]:
    return [part for part in ast.walk(node) if isinstance(part, ast.Name)]
