"""Work that is kept on the reader's device, as a shelf of documents."""

import json
from typing import Any, NamedTuple

from site_plugins.kit.actions import Private
from site_plugins.kit.form import emit
from site_plugins.kit.html import View, tag
from site_plugins.kit.views.arrange import badge, items
from site_plugins.kit.words import later, tr

__all__ = ["NOTHING_SHELVED", "Shelf", "Shelved", "keep", "shelf_list"]

_PROBLEMS = {
    "blocked": later("This browser blocks storage, so your work is not kept. Save it as a file."),
    "full": later("This browser's storage is full, so changes are not kept. Save them as a file."),
    "risk": later(
        "This browser may delete your work after a week away. Save it as a file to keep it."
    ),
    "shared": later(
        "Work is not kept inside a learning platform. Save it as a file before you leave."
    ),
}


class Shelved(NamedTuple):
    """What the reader's device holds.

    Attributes:
        trouble: "blocked", "full", "risk" or "shared" if work may not be kept, and otherwise "".
        others: The key, title and date of each document that is not on screen, newest first.
        current: The title of the one on screen, if that is on the shelf.
    """

    trouble: str = ""
    others: tuple[tuple[str, str, str], ...] = ()
    current: str = ""

    @property
    def problem(self) -> str:
        """The `trouble` as a sentence for the reader, or "" if there is none."""
        return tr(_PROBLEMS.get(self.trouble, ""))


NOTHING_SHELVED = Shelved()


class Shelf(Private):
    """A `Shelved`, which the page fills in. A widget that has one reopens its last document."""

    lasting = True
    assets = ("commands.js",)

    def format(self, value: Any) -> str:
        return json.dumps(value, separators=(",", ":"), ensure_ascii=False)

    def parse(self, text: str, default: Any) -> Any:
        trouble, others, current = json.loads(text)
        return Shelved(trouble, tuple(map(tuple, others)), current)


def keep(title: str, *names: str, edited: bool) -> None:
    """Store the parameters called `names` as a document with this title. Call it in every drawing.

    If this drawing `edited` them, they replace the stored document that was on screen. Otherwise
    any change makes a new document, so opening a link or a file never overwrites one.
    """
    emit("keep", {"title": title, "names": names, "edited": edited})


def shelf_list(shelf: Shelved) -> View:
    """The current document, and then the others, newest first, to open or to delete."""
    rows = [
        [
            tag(
                "button",
                title or tr("Work that this version cannot read"),
                tag("small", date),
                type="button",
                class_="pgm-button",
                data_recall=key,
                disabled=not title,
            ),
            tag(
                "button",
                tr("Delete"),
                type="button",
                class_="pgm-tool",
                data_forget=key,
                aria_label=tr("Delete #1", title) if title else tr("Delete unreadable work"),
            ),
        ]
        for key, title, date in shelf.others
    ]
    if shelf.current:
        parts = shelf.current, " ", badge(tr("On screen"), "blue")
        rows.insert(0, [tag("div", parts, class_="pgm-current", aria_current="true")])
    return tag("div", items(*rows, empty=tr("None yet.")), class_="pgm-shelf")
