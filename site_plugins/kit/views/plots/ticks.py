"""Tick labels, as many as there is room for."""

from collections.abc import Mapping
from functools import lru_cache

from site_plugins.kit.html import View, classes, tag
from site_plugins.kit.html_tree import text_of
from site_plugins.kit.views.plots.axes import Ruler
from site_plugins.kit.views.plots.frame import percent

# In pixels: the width of a character, and the height of a line.
_CHARACTER, _LINE = 7.5, 14


def ticks_across(ruler: Ruler, steps: float, room: float, more_room: float = 0) -> View:
    """Labels under a frame `room` pixels wide, and others for when it has `more_room`."""
    narrow, upright = _fitting(ruler, steps, room)
    wide, always = _fitting(ruler, 1.7 * steps, more_room) if more_room else (narrow, upright)
    labels = []
    for at, label in sorted({**narrow, **wide}.items()):
        only = "few" if at not in wide else "many" if at not in narrow else None
        labels.append(_label(label.html, "left", at, only))
    kind = classes("ticks", "across", "upright" if always else upright and "crowded")
    return tag("div", labels, class_=kind, aria_hidden="true")


def ticks_up(ticks: Mapping[float, View], room: float) -> View:
    """Labels beside a frame `room` pixels high."""
    labels = [_label(label.html, "top", 1 - at) for at, label in _thinned(ticks, room).items()]
    return tag("div", labels, class_="pgm-ticks pgm-up", aria_hidden="true")


@lru_cache(maxsize=1024)
def _label(html: str, side: str, at: float, kind: str | None = None) -> View:
    return tag("span", View(html), class_=classes(kind), style=f"{side}:{percent(at)}")


def _fitting(ruler: Ruler, steps: float, room: float) -> tuple[dict[float, View], bool]:
    """The most ticks that fit side by side; or else ticks that must stand upright."""
    for fewer in (steps, steps * 0.6, 2):
        ticks = ruler.ticks(max(fewer, 2))
        places = sorted(ticks)
        widths = [_CHARACTER * len(text_of(ticks[at])) for at in places]
        if all(
            (places[i] - places[i - 1]) * room >= (widths[i] + widths[i - 1]) / 2 + 5
            for i in range(1, len(places))
        ):
            return ticks, False
    return _thinned(ticks, room), True


def _thinned(ticks: Mapping[float, View], room: float) -> dict[float, View]:
    return dict(list(ticks.items())[:: 1 + int((len(ticks) - 1) * _LINE / room)])
