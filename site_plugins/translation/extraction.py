"""Finds the marked words in a checkout's Python and JavaScript."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from babel.messages import Catalog

from site_plugins.errors import CourseError, read_text

_PACKAGE = Path(__file__).parents[1]
_FOLDERS = ("kit", "runtime", "build", "exports", "web/src")
_STRING = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"""
_CALL = re.compile(
    rf"""\b(?:(?:tr|later)\(\s*({_STRING})|trn\([^"';]*?,\s*({_STRING}),\s*({_STRING}))\s*[,)]"""
)
_REMARK = re.compile(r"(?:#|//) Translators: (.*)")


class _Marked(NamedTuple):
    line: int
    forms: tuple[str, ...]
    context: str | None = None


def sources() -> list[Path]:
    """The files whose words a reader may see."""
    files = [it for folder in _FOLDERS for it in sorted((_PACKAGE / folder).rglob("*"))]
    return [it for it in files if it.suffix in (".py", ".js") and it.stem != "words"]


def template() -> Catalog:
    """Every message, with the files that show it and the remarks for its translator."""
    catalog = Catalog()
    for file in sources():
        text = read_text(file)
        lines = text.split("\n")
        for line, forms, context in sorted(
            (_in_python if file.suffix == ".py" else _in_script)(text)
        ):
            identity = forms if len(forms) > 1 else forms[0]
            if (other := catalog.get(forms[0], context)) and other.id != identity:
                raise CourseError(f"Another message starts as this: {other.id!r}.", file, line)
            # With no line numbers, the catalogues change only when the words do.
            location = file.relative_to(_PACKAGE).as_posix(), None
            remarks = _REMARK.findall(lines[line - 2])
            catalog.add(identity, None, [location], auto_comments=remarks, context=context)  # type: ignore[list-item]
    return catalog


def _in_python(text: str) -> Iterator[_Marked]:
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Call) and (name := getattr(node.func, "id", "")) in (
            "tr",
            "trn",
            "later",
        ):
            forms = node.args[1:3] if name == "trn" else node.args[:1]
            context = [ast.literal_eval(it.value) for it in node.keywords if it.arg == "context"]
            if all(isinstance(it, ast.Constant) for it in forms):
                yield _Marked(node.lineno, tuple(map(ast.literal_eval, forms)), *context)


def _in_script(text: str) -> Iterator[_Marked]:
    for call in _CALL.finditer(text):
        forms = tuple(ast.literal_eval(it) for it in call.groups() if it)
        yield _Marked(text.count("\n", 0, call.start()) + 1, forms)
