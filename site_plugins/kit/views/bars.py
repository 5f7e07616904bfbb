"""Horizontal bars, for a distribution or any few quantities."""

import math
from collections.abc import Callable, Mapping
from typing import Any

from site_plugins.kit.html import Tone, View, classes, known_tone, tag
from site_plugins.kit.numbers import fixed, is_finite, number
from site_plugins.kit.parts import Names, part_names
from site_plugins.kit.views.arrange import heading
from site_plugins.kit.words import tr


def bars(
    values: Mapping[Any, float],
    title: str | View | None = None,
    *,
    most: float | None = None,
    log: bool = False,
    tone: Tone = "blue",
    tones: Mapping[Any, Tone] | None = None,
    marks: Mapping[Any, float] | None = None,
    written: Callable[[float], str] | None = None,
    names: Mapping[Any, Names] | None = None,
) -> View:
    """One bar for each value. Negative values run left from a common zero.

    Args:
        values: Each bar's value, by its label: text or a view.
        title: A caption.
        most: The value of a full bar: by default 1, or the largest value if that is more.
        log: Whether a bar's length is the logarithm of its value, starting from 1.
        tone: The bars' colour.
        tones: Another colour for some bars.
        marks: A value to mark on some bars, such as the one before a change.
        written: The function that formats a value; by default, probabilities get three decimals.
        names: Part names for some bars. By default, a bar whose label is text has that name.
    """
    if not hasattr(values, "items"):
        raise TypeError('Give each bar a label, as in bars({"Heads": 0.4, "Tails": 0.6}).')
    marks = marks or {}
    known = [value for value in (*values.values(), *marks.values()) if is_finite(value)]
    low = min([0, *known])
    high = most or max([0 if low < 0 else 1, *known])
    # A sum of probabilities may pass 1 in its last bit.
    write = written or (fixed if max(high, -low) < 1 + 1e-9 else number)

    def place(value: float) -> float:
        if not is_finite(value):
            return 1 if value > 0 else 0 if value < 0 else place(0)
        if log:
            return min(math.log(max(value, 1)) / (math.log(max(high, 1)) or 1), 1)
        return min((value - low) / ((high - low) or 1), 1)

    def fill(value: float) -> View:
        start, end = sorted((place(0), place(value)))
        offset = f"margin-left:{start:.1%};" if start else ""
        return tag("span", class_="pgm-fill", style=f"{offset}width:{end - start:.1%}")

    def mark(value: float) -> View:
        left, words = f"left:{place(value):.1%}", tr("Mark at #1", write(value))
        return tag("span", class_="pgm-mark", style=left, role="img", aria_label=words)

    def name(label: object) -> Names:
        return (names or {}).get(label, None if isinstance(label, View) else str(label))

    lines = [
        tag(
            "div",
            tag("span", label),
            tag(
                "span",
                fill(value),
                mark(marks[label]) if label in marks else None,
                class_="pgm-track",
            ),
            tag("span", write(value), class_="pgm-numeric"),
            class_=classes("bar", known_tone((tones or {}).get(label, tone))),
            data_part=part_names(name(label)),
        )
        for label, value in values.items()
    ]
    return tag("div", heading(title) if title else None, tag("div", lines), class_="pgm-bars")
