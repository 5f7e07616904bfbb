"""The figures and cells that a course's pages place, as plain data."""

from dataclasses import dataclass, field
from pathlib import Path

from site_plugins.build.elements import CellElement
from site_plugins.build.figures.widgets import State, WidgetInfo
from site_plugins.build.settings import Entry
from site_plugins.errors import CourseError
from site_plugins.exports.site import EMBEDS
from site_plugins.runtime.languages import Languages


@dataclass(eq=False)
class Figure:
    """A widget at one place in the course.

    `page` is its Markdown file, relative to the docs folder, and `linked` holds the states that
    links in the prose set. A `borrowed` widget comes from another page's Python. A question has a
    stable `key`, and the page that is its `topic`. Drawing it sets the rest: the bundles that it
    `needs` at once and `may_need` later, its file of stored `answers`, and its `html`. It has a
    `language` only where that is not the course's. One that is not live has no bundles, and
    `states` says where each of its states is stored.
    """

    id: str
    widget: WidgetInfo
    page: str
    line: int | None
    start: State
    linked: list[State] = field(default_factory=list)
    borrowed: bool = False
    key: str = ""
    topic: str = ""
    needs: list[str] = field(default_factory=list)
    may_need: list[str] = field(default_factory=list)
    runs_code: bool = False
    answers: str | None = None
    states: dict[str, object] | None = None
    html: str = ""
    language: str = ""

    @property
    def role(self) -> str:
        """`demo`, `question`, `prediction`, `practice` or `progress`."""
        return self.widget.role

    @property
    def element_id(self) -> str:
        """Its id in the page, which a heading's cannot collide with."""
        return f"fig-{self.id}"

    @property
    def is_question(self) -> bool:
        """Whether it is a question, a prediction or practice."""
        return self.widget.is_question


@dataclass
class Cell:
    """A runnable cell in the Markdown `file`, with the demo that it starts from."""

    element: CellElement
    file: Path
    source: Figure | None
    is_shared: bool = False

    def mistake(self, problem: str, line: int | None = 0) -> CourseError:
        """An error at a line of the cell's code, or else at its fence."""
        return CourseError(
            problem, self.file, self.element.line and self.element.line + (line or 0)
        )


@dataclass(eq=False)
class Course:
    """A site's pages in one language. Ids are unique within it, and mastery adds up over it.

    `outline` holds the pages by their Markdown files, in the order of the navigation. `parts`
    holds the finished HTML of each figure, board and cell, by its page and its id there. `words`
    names the bundle of its `languages`, unless all is English.
    """

    docs: Path
    language: str
    is_translation: bool
    outline: dict[str, Entry] = field(default_factory=dict)
    figures: dict[str, Figure] = field(default_factory=dict)
    quizzes: dict[str, list[Figure]] = field(default_factory=dict)
    boards: list[Figure] = field(default_factory=list)
    cells: list[Cell] = field(default_factory=list)
    parts: dict[tuple[str, str], str] = field(default_factory=dict)
    languages: Languages = field(default_factory=Languages)
    words: list[str] = field(default_factory=list)

    @property
    def embeds(self) -> str:
        """The folder of its embed pages."""
        return f"{EMBEDS}/{self.language}" if self.is_translation else EMBEDS

    @property
    def other_embeds(self) -> str | None:
        """That folder as a page's script is told it, unless it is the usual one."""
        return f"{self.embeds}/" if self.is_translation else None

    def on_page(self, page: str) -> list[Figure]:
        """A page's figures in order, and then its mastery boards."""
        return [figure for figure in (*self.figures.values(), *self.boards) if figure.page == page]

    def translated(self, page: str) -> str:
        """That page in this language, such as `a.de.md` for `a.md`, or `de/a.md` for `en/a.md`."""
        by_suffix = f"{page.removesuffix('.md')}.{self.language}.md"
        by_folder = f"{self.language}/{page.partition('/')[2]}"
        return next((it for it in (page, by_suffix, by_folder) if it in self.outline), page)
