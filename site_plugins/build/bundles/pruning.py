"""Takes out of a lesson's Python whatever needs a package that only the build has.

So one file can hold a live widget beside a `live=False` one, or beside what `{{ }}` computes with.
A top-level statement goes if it imports such a package, or uses a name from one that went.
"""

import ast
import symtable
from collections.abc import Iterable, Iterator
from pathlib import Path

from site_plugins.build.lessons.imports import Import, resolve
from site_plugins.build.lessons.sources import Sources
from site_plugins.build.lessons.syntax import lines_of, never_runs, parse
from site_plugins.build.notebooks.modules import source_of

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)


class Pruning:
    """What is left of `sources`, in the folder `docs`, without the `missing` imports.

    `lost` holds each file's names that went, with the import that each needed.
    """

    def __init__(self, sources: Sources, missing: Iterable[Import], docs: Path) -> None:
        self._docs, self._missing = docs, {(it.file, it.line): it for it in missing}
        self.lost: dict[Path, dict[str, Import]] = {file: {} for file in sources.modules}
        self._lines: dict[Path, dict[int, Import]] = {file: {} for file in sources.modules}
        files = sources.modules if self._missing else ()
        left = [(file, it) for file in files for it in parse(file).body if not never_runs(it)]
        while len(kept := [it for it in left if not self._goes(*it)]) < len(left):
            left = kept
        self.imports = [it for it in sources.imports if it.line not in self._lines.get(it.file, ())]

    def texts(self) -> dict[Path, str]:
        """The files that have changed. Their other lines keep their numbers."""
        return {
            file: "\n".join(
                "" if number in gone else line
                for number, line in enumerate(source_of(file).split("\n"), 1)
            )
            for file, gone in self._lines.items()
            if gone
        }

    def _goes(self, file: Path, statement: ast.stmt) -> bool:
        lines = lines_of(statement)
        bound, used = _names(statement)
        lost, gone = self.lost[file], self._lines[file]
        causes = [
            *(it for node in ast.walk(statement) for it in self._imported(file, node)),
            *(lost[name] for name in [*sorted(used | bound), "*"] if name in lost),
            *(gone[line] for line in lines if line in gone),
        ]
        if not causes:
            return False
        if not (isinstance(statement, _DEFINITIONS) or _only_binds(statement)):
            # It may have filled in a list or a table, which would now be wrong.
            others = [it for it in parse(file).body if not isinstance(it, _DEFINITIONS)]
            bound |= used & {name for it in others for name in _names(it)[0]}
        lost.update(dict.fromkeys(bound - lost.keys(), causes[0]))
        gone.update(dict.fromkeys(lines, causes[0]))
        return True

    def _imported(self, file: Path, node: ast.AST) -> Iterator[Import]:
        """The missing imports that an import is, or leads to through the course's own modules."""
        if not isinstance(node, ast.Import | ast.ImportFrom):
            return
        if direct := self._missing.get((file, node.lineno)):
            yield direct
        taken = {alias.name for alias in node.names}
        for other in resolve(node, file, self._docs)[0]:
            name = other.parent.name if other.stem == "__init__" else other.stem
            is_whole = isinstance(node, ast.Import) or not taken.isdisjoint({name, "*"})
            lost = self.lost.get(other, {})
            yield from (lost[it] for it in sorted(lost) if is_whole or it in taken)


def _only_binds(statement: ast.stmt) -> bool:
    """Whether it assigns to plain names, and not to items or attributes."""
    stored = [it for it in ast.walk(statement) if isinstance(getattr(it, "ctx", None), ast.Store)]
    is_assignment = isinstance(statement, ast.Assign | ast.AnnAssign)
    return is_assignment and all(isinstance(it, ast.Name | ast.Tuple | ast.List) for it in stored)


def _names(statement: ast.stmt) -> tuple[set[str], set[str]]:
    """The module's names that a statement binds, and those that it uses."""
    tables = [symtable.symtable(ast.unparse(statement), "", "exec")]
    bound = {it.get_name() for it in tables[0].get_symbols() if it.is_local()}
    if isinstance(statement, ast.ImportFrom) and statement.names[0].name == "*":
        bound.add("*")  # Any name may have come from it.
    for table in tables:  # The list grows as it is read.
        tables += table.get_children()
    symbols = [it for table in tables for it in table.get_symbols() if it.is_global()]
    return bound, {it.get_name() for it in symbols if it.is_referenced()}
