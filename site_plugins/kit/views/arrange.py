"""Putting views beside and above each other."""

from site_plugins.kit.html import Content, Tone, View, classes, known_tone, tag
from site_plugins.kit.text import rich
from site_plugins.kit.words import tr


def row(*views: Content) -> View:
    """Views side by side, which stack where the page is narrow."""
    return tag("div", views, class_="pgm-row")


def column(*views: Content) -> View:
    """Views one above another."""
    return tag("div", views, class_="pgm-column")


def toolbar(*views: Content) -> View:
    """Controls and buttons in a line that wraps."""
    return tag("div", views, class_="pgm-controls")


def panel(title: str | View, *views: Content, tone: Tone | None = None) -> View:
    """Views under a small heading."""
    return tag("div", heading(title), views, class_=classes("column", "panel", known_tone(tone)))


def heading(title: str | View) -> View:
    """The small heading of a panel or a chart."""
    return tag("p", rich(title), class_="pgm-heading")


def items(*entries: Content, empty: str | None = None) -> View:
    """A plain list, or the words `empty` (by default "None.") where there is nothing to list."""
    if not entries:
        return tag("p", tr("None.") if empty is None else empty, class_="pgm-note")
    return tag("ul", [tag("li", entry) for entry in entries], class_="pgm-items")


def badge(label: Content, tone: Tone = "grey") -> View:
    """A word or two that stand out, such as a verdict."""
    return tag("span", label, class_=classes("badge", known_tone(tone)))


def stat(label: str | View, value: Content, tone: Tone | None = None) -> View:
    """One large number with its name. Put several in a `row`."""
    parts = tag("strong", rich("#1", value)), " ", tag("span", rich(label))
    return tag("div", parts, class_=classes("stat", known_tone(tone)))
