"""Partial credit, for the kinds that are marked piece by piece."""

from site_plugins.kit.html import View, classes, tag
from site_plugins.kit.words import tr


def beyond_guessing(right: int, pieces: int, free: int) -> float:
    """The share that is right, of the pieces beyond those that a guess gets `free`.

    >>> beyond_guessing(3, 5, free=1), beyond_guessing(1, 5, free=2), beyond_guessing(1, 2, free=2)
    (0.5, 0.0, 0.5)
    """
    free = free if free < pieces else 0
    return max(0, right - free) / (pieces - free)


def tick(is_right: bool | None) -> View:
    """A tick or a cross beside one piece of an answer, or the room for one."""
    if is_right is None:
        return tag("span", class_="pgm-piece-mark")
    sign, name = ("✓", tr("right answer")) if is_right else ("✗", tr("wrong answer"))
    tone = "green" if is_right else "orange"
    return tag("span", sign, class_=classes("piece-mark", tone), role="img", aria_label=name)
