"""The page that is being converted."""

import json
import posixpath
import re
from collections import Counter
from pathlib import Path

from site_plugins import bundled
from site_plugins.build.lessons import files
from site_plugins.build.notebooks import places, reading
from site_plugins.errors import CourseError, nearest, read_text

_LABEL = re.compile(r'\n\n<!-- pgm-page (".*") ([\w-]+) -->')
_FENCE = re.compile(r"^ *(`{3,}|~{3,}).*?^ *\1", re.MULTILINE | re.DOTALL)


def labelled(markdown: str, path: str, language: str = "en") -> str:
    """Markdown that says which file it is, even when a blog converts it again for its index."""
    return f"{markdown}\n\n<!-- pgm-page {json.dumps(path)} {language} -->"


class Page:
    """`path` is its Markdown file, relative to `docs`. A docstring, say, has none."""

    def __init__(self, docs: Path, in_course: bool) -> None:
        self.docs, self.in_course = docs, in_course
        self.begin("", "")

    def begin(self, markdown: str, path: str) -> str:
        """Start on some Markdown, from `path` unless it is labelled, and give it unlabelled."""
        label = _LABEL.search(markdown)
        self.path: str = json.loads(label[1]) if label else path
        self.language = label[2] if label else "en"
        self.is_bundled = bundled.supplies(self.docs, self.path)
        self.file = (bundled.DOCS if self.is_bundled else self.docs) / self.path
        self.figures: list[str] = []
        self.cells: list[str] = []
        self.boards = 0
        self._seen: Counter[str] = Counter()
        self._prose: str | None = None
        return _LABEL.sub("", markdown)

    @property
    def is_ours(self) -> bool:
        """Whether to typeset it. A site that only borrows the plugin keeps its other pages."""
        return self.in_course or self.is_bundled or bool(self.figures or self.cells or self.boards)

    @property
    def python(self) -> list[str]:
        """Its Python files."""
        return files.own_files(self.docs, self.path) if self.path else []

    @property
    def text(self) -> str:
        """The file as its author sees it."""
        if notebook := reading.of_page(self.file):
            return places.text_of(notebook)
        return read_text(self.file) if self.file.is_file() else ""

    def line_of(self, text: str) -> int | None:
        """The line that holds `text`: its first outside fenced code, then its next, and so on."""
        if self._prose is None:
            self._prose = _FENCE.sub(lambda code: "\n" * code[0].count("\n"), self.text)
        prose = self._prose
        starts = [found.start() for found in re.finditer(re.escape(text) + r"(?!\w)", prose)]
        if not starts:
            return None
        self._seen[text] += 1
        return prose.count("\n", 0, starts[min(self._seen[text], len(starts)) - 1]) + 1

    def other(self, address: str, line: int | None) -> str:
        """The page that `address` names, relative to this one as in a link."""
        path = posixpath.normpath(posixpath.join(posixpath.dirname(self.path), address))
        if reading.of_page(self.docs / (page := re.sub(r"\.ipynb$", ".md", path))):
            return page
        if not ((path.endswith(".md") and (self.docs / path).is_file()) or path in bundled.pages()):
            folder = self.file.parent
            known = sorted(file.relative_to(folder).as_posix() for file in folder.rglob("*.md"))
            problem = f"There is no page {address!r}. {nearest(address, known)}"
            raise CourseError(problem, self.file, line)
        return path
