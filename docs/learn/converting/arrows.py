"""Arrows that the reader can turn round."""

from typing import Any

from site_plugins.kit import Edges, View
from site_plugins.kit.form import Field

Names = tuple[str, ...]
Pairs = tuple[tuple[str, str], ...]


class Reversals(Edges):
    """The arrows that have been turned round, each named by its ends in alphabetical order."""

    def pick(self, field: Field, option: Any, **attributes: object) -> View:
        a, b = sorted(option)
        label = f"Reverse the arrow between {a} and {b}"
        marks = {"aria_label": label, "class_": "pgm-on-edge pgm-reverses"}
        return super().pick(field, (a, b), **attributes | marks)


def reversing(arrows: Pairs, turned: Pairs) -> Pairs:
    return tuple((b, a) if (min(a, b), max(a, b)) in turned else (a, b) for a, b in arrows)
