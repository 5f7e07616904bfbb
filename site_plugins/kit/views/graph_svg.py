"""The nodes and edges of a graph as SVG, styled by `diagram.css`. Every graph is drawn by these."""

import math
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from site_plugins.graph_layout import Point, Route, Shape
from site_plugins.graph_layout.shapes import Bounds
from site_plugins.kit.html import Content, Tone, View, classes, known_tone, tag
from site_plugins.kit.html_tree import text_of
from site_plugins.kit.text import TEX, rich

RADIUS = 20
SQUARE = 9
HEADING = 30  # The height of a card's title.
_NOTE_HEIGHT = 18
_MARGIN = 8


# Most nodes and edges of a graph are the same from one drawing to the next.
@lru_cache(maxsize=1024)
def node(
    shape: Shape,
    label: str | View,
    *,
    tone: Tone | None = None,
    observed: bool = False,
    faded: bool = False,
    dashed: bool = False,
    note: str | None = None,
    cross: Point | None = None,
    body: View | None = None,
    share: float | None = None,
    part: str | None = None,
) -> View:
    """A variable or, if `shape` is square, a factor. One with a `body` is a card.

    `cross` is the side of its rim that has a cross, as `freest_side` gives it. A `share` of one
    sets how deeply it is tinted. `part` is its `data-part`.
    """
    x, y, half_width, half_height, square = shape
    is_factor = square and not body
    outline = tag(
        "rect",
        x=x - half_width,
        y=y - half_height,
        width=2 * half_width,
        height=2 * half_height,
        rx=8 if body else 2 if square else half_height,
        class_=classes(is_factor and "square", share is not None and "tinted"),
        style=None if share is None else f"--share:{share:.2f}",
    )
    if is_factor:
        title = text(label, x, y - half_height - 11, "remark")
    else:
        title = text(label, x, y - half_height + HEADING / 2 if body else y)
    return tag(
        "g",
        outline,
        body,
        title,
        text(note, x, y + half_height + 12, "remark") if note else None,
        _cross(shape, cross) if cross else None,
        class_=classes(
            "node",
            bool(body) and "card",
            known_tone(tone),
            tone and "marked",
            observed and "observed",
            dashed and "dashed",
            faded and "faded",
        ),
        data_part=part,
    )


@lru_cache(maxsize=2048)
def edge(
    route: Route,
    *,
    tone: Tone | None = None,
    dashed: bool = False,
    faded: bool = False,
    absent: bool = False,
    width: float | None = None,
    part: str | None = None,
) -> View:
    """A line or an arrow. One that is `absent` is only hinted at."""
    return tag(
        "g",
        tag("path", d=route.path, stroke_width=width),
        tag("path", d=route.head, class_="pgm-head") if route.head else None,
        class_=classes(
            "edge",
            known_tone(tone),
            tone and "marked",
            dashed and "dashed",
            faded and "faded",
            absent and "absent",
        ),
        data_part=part,
    )


def band(routes: Iterable[Route], tone: Tone) -> View:
    """A broad highlight along some edges, to lie beneath them."""
    paths = [tag("path", d=route.path) for route in routes]
    return tag("g", paths, class_=classes("band", known_tone(tone)))


def text(words: str | View, x: float, y: float, kind: str | None = None) -> View:
    """Words or a formula, centred on a point."""
    if isinstance(words, str):
        return tag("text", words, x=x, y=y, class_=classes(kind))
    half = round(text_width(words) / 2) + 16
    inner = tag("div", tag("span", words), class_=classes("typeset", kind))
    return tag("foreignObject", inner, x=x - half, y=y - 20, width=2 * half, height=40)


def typeset(label: str | View) -> str | View:
    """An author's label, as a view if it holds TeX."""
    return rich(label) if isinstance(label, str) and re.search(TEX, label) else label


@lru_cache(maxsize=4096)
def text_width(words: str | View, size: float = 15) -> float:
    """About how many pixels `words` take in the figures' typeface, erring on the wide side."""
    if isinstance(words, View):
        # An operator has space round it, and scripts are smaller.
        spaced = len(re.findall(r"<mo[^>]*>[^(),\[\]]", words.html))
        scripts = len(re.findall(r"<msu[bp]", words.html))
        return text_width(text_of(words), size) + size * (0.6 * spaced - 0.1 * scripts)
    ems = sum(
        3 if c in "iljI.,:;'|! ()" else 10 if c in "mwMW%" or c >= "\u2e80" else 7 if c < "a" else 6
        for c in words
    )
    return ems * size / 10


@lru_cache(maxsize=4096)
def half_size(label: str | View) -> Point:
    """The half-width and half-height of a variable's node."""
    if isinstance(label, View):
        return max(RADIUS, round(text_width(label) / 2) + 4), RADIUS
    return RADIUS if len(label) < 3 else max(RADIUS, round(text_width(label) / 2) + 10), RADIUS


@lru_cache(maxsize=1024)
def node_bounds(shape: Shape, factor_label: str | View = "", note: str | None = None) -> Bounds:
    """The box round a node with the words outside it."""
    x, y, half_width, half_height, _ = shape
    reach = max(half_width, text_width(note or "", 12) / 2, text_width(factor_label, 13) / 2)
    above = half_height + _NOTE_HEIGHT * bool(factor_label)
    return x - reach, y - above, x + reach, y + half_height + _NOTE_HEIGHT * (note is not None)


def freest_side(shape: Shape, neighbours: Sequence[Shape]) -> Point:
    """The direction from a node's centre in which a mark hides the least of any edge."""

    def crowding(side: Point) -> float:
        offsets = [(other.x - shape.x, other.y - shape.y) for other in neighbours]
        cosines = [(dx * side[0] + dy * side[1]) / (math.hypot(dx, dy) or 1) for dx, dy in offsets]
        return round(max([0.5, *cosines]), 3)

    sides = (0.71, -0.71), (-0.71, -0.71), (0, -1), (1, 0), (-1, 0), (0.71, 0.71), (-0.71, 0.71)
    return min(sides, key=crowding)


def over(shape: Shape) -> str:
    """The style of an input that covers `shape`. It is in the SVG's units, so both glide as one."""
    x, y, half_width, half_height, _ = shape
    return f"--x:{x:z.5g};--y:{y:z.5g};--w:{2 * half_width:g};--h:{2 * half_height:g}"


class Frame:
    """The smallest picture that holds some boxes."""

    def __init__(self, boxes: Sequence[Bounds]) -> None:
        lefts, tops, rights, bottoms = zip(*boxes or [(0, 0, 0, 0)], strict=True)
        self.left, self.top = round(min(lefts)) - _MARGIN, round(min(tops)) - _MARGIN
        self.width = round(max(rights)) + _MARGIN - self.left
        self.height = round(max(bottoms)) + _MARGIN - self.top

    def picture(
        self, drawing: Content, description: str, inputs: Sequence[View], purpose: str
    ) -> View:
        """The drawing, under the `inputs` that `over` has placed."""
        box = f"{self.left:g} {self.top:g} {self.width:g} {self.height:g}"
        style = f"--width:{self.width:g}px"
        if inputs:
            style += f";--x0:{self.left};--y0:{self.top};--w0:{self.width};--h0:{self.height}"
        return tag(
            "div",
            tag("svg", drawing, viewBox=box, role="img", aria_label=description),
            inputs,
            class_="pgm-diagram",
            style=style,
            role="group" if inputs else None,
            aria_label=purpose if inputs else None,
        )


def _cross(shape: Shape, side: Point) -> View:
    x = shape.x + side[0] * (shape.half_width + 2)
    y = shape.y + side[1] * (shape.half_height + 2)
    strokes = tag("path", d=f"M{x - 3.5:g} {y - 3.5:g}l7 7m0-7l-7 7")
    return tag("g", tag("circle", cx=x, cy=y, r=9), strokes, class_="pgm-cross")
