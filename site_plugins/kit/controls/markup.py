"""What controls are made of: labels, chips and groups."""

from collections.abc import Mapping
from typing import Any

from site_plugins.kit.html import Content, View, classes, tag
from site_plugins.kit.text import as_label
from site_plugins.kit.words import tr


def labelled(label: str, kind: str, *parts: Content) -> View:
    """One input under its label."""
    name = tag("span", as_label(label), class_="pgm-label")
    return tag("label", name, parts, class_=classes("control", kind))


def chip(selector: View, label: Content) -> View:
    """A checkbox or radio button drawn as a pill."""
    return tag("label", selector, tag("span", label), class_="pgm-chip")


def group(label: str, parts: Content, kind: str) -> View:
    """Inputs under one label."""
    legend = tag("legend", as_label(label), class_="pgm-label")
    return tag("fieldset", legend, tag("div", parts), class_=classes("control", kind))


def one_of(text: str, options: Mapping[str, Any]) -> Any:
    """The value that `text` names. A `ValueError` lists the names."""
    if text not in options:
        raise ValueError(tr("one of #1", ", ".join(options)))
    return options[text]
