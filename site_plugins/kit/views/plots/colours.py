"""Colour scales. Each changes steadily in lightness, so it reads without seeing hue."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from site_plugins.kit.html import View, tag
from site_plugins.kit.text import rich
from site_plugins.kit.views.plots.axes import ColourScale, colour_ruler, round_levels
from site_plugins.kit.views.plots.frame import percent
from site_plugins.kit.views.plots.mark import BLANK, Colours, Mark
from site_plugins.kit.views.plots.ticks import ticks_across

# Evenly spaced stops, for the light theme and the dark. The least, or the centre, is nearest
# the page's own colour, so what stands out is what is large.
_SEQUENTIAL = (
    "f5f9f0 d2ecd4 a0dac6 68c1c6 3ba1c2 2a7db7 2659a2 20397d 151f4f",
    "212734 263758 274d7d 276798 2c83a8 3ba0b0 5fbdb3 9bd7b6 e4f1c4",
)
_DIVERGING = (
    "123f7c 2a6fb5 6ca4d8 b4d1ec f4f4f2 f6c89c e28d42 b05608 6e2f04",
    "c4e2ff 7db6ee 4484c6 305580 272b34 744a28 b7702a eca054 ffd9ad",
)
_LAST = BLANK - 1


class ColouredMark(Mark):
    """A mark that may show its `values` as colours."""

    def colours(self, scale: ColourScale | str | View, marks: Sequence[Mark]) -> Colours | None:
        if self.values is None:
            return None
        return _Ramp(scale if isinstance(scale, ColourScale) else ColourScale(scale), marks)


class _Ramp:
    """A scale fitted to a plot's marks. With filled contours it changes only at their `levels`."""

    def __init__(self, scale: ColourScale, marks: Sequence[Mark]) -> None:
        self._scale = scale
        self._ruler = ruler = colour_ruler(scale, [m.values for m in marks if m.values is not None])
        self._centre = None if scale.centre is None else ruler.share(scale.centre)
        self._stops = _SEQUENTIAL if scale.centre is None else _DIVERGING
        bands = next((mark.bands for mark in marks if mark.bands is not None), None)
        self.levels: Sequence[float] = (
            round_levels(ruler, bands) if isinstance(bands, int) else bands or []
        )
        self._cuts = sorted(at for at in ruler.shares(self.levels) if 1e-9 < at < 1 - 1e-9)
        self._middles = [(a + b) / 2 for a, b in pairwise([0, *self._cuts, 1])]

    def indices(self, values: Sequence[float]) -> list[int]:
        return self._indices(self._ruler.shares(values))

    def style(self, index: int, ink: bool = False) -> str:
        light, dark = (palette[3 * index : 3 * index + 3] for palette in self.palettes())
        if ink:
            return f"--light:{_ink(light)};--dark:{_ink(dark)}"
        return f"--light:#{light.hex()};--dark:#{dark.hex()}"

    def palettes(self) -> tuple[bytes, bytes]:
        return _palette(self._stops[0]), _palette(self._stops[1])

    def bar(self) -> View:
        """The scale's label, and a strip of its colours over its ticks."""
        if self._cuts:
            shares = self._middles
            places = [f"{percent(a)} {percent(b)}" for a, b in pairwise([0, *self._cuts, 1])]
        else:
            shares = sorted({i / 8 for i in range(9)} | {min(max(self._centre or 0, 0), 1)})
            places = [percent(at) for at in shares]
        light, dark = self.palettes()
        stops = [
            f"color-mix(in srgb,#{light[3 * i : 3 * i + 3].hex()},#{dark[3 * i : 3 * i + 3].hex()}"
            f" var(--pgm-darkness)) {place}"
            for i, place in zip(self._indices(shares), places, strict=True)
        ]
        strip = tag("div", style=f"background:linear-gradient(to right,{','.join(stops)})")
        label = tag("span", rich(self._scale.label)) if self._scale.label else None
        scale = tag("div", strip, ticks_across(self._ruler, self._tick_steps(), 200))
        return tag("div", label, scale, class_="pgm-colour-bar")

    def _tick_steps(self) -> int:
        """Ticks read best where the colour changes, so take fewer if that puts them all there."""
        edges = {round(at, 6) for at in (0, *self._cuts, 1)}
        for steps in (6, 4, 2) if self._cuts else ():
            ticks = self._ruler.ticks(steps)
            if len(ticks) > 2 and edges.issuperset(ticks):
                return steps
        return 6

    def _indices(self, shares: Sequence[float]) -> list[int]:
        if self._cuts:
            count, cuts = len(self._cuts), self._cuts
            steps = self._middles if self._centre else [i / count for i in range(count + 1)]
            # A value at a level belongs to the band above it.
            nudge = math.copysign(1e-9, self._ruler.stop - self._ruler.start)
            shares = [
                at if math.isnan(at) else steps[bisect_right(cuts, at + nudge)] for at in shares
            ]
        if (centre := self._centre) is not None:
            # Equal distances on either side of the centre are equally strong.
            reach = 2 * max(abs(centre), abs(1 - centre))
            shares = [0.5 + (min(max(at, 0), 1) - centre) / reach for at in shares]
        # The nudge keeps last-bit differences between machines from changing a colour.
        return [
            int(at * _LAST + 0.500001)
            if 0 < at < 1
            else 0
            if at <= 0
            else _LAST
            if at >= 1
            else BLANK
            for at in shares
        ]


@cache
def _palette(stops: str) -> bytes:
    """The red, green and blue of each colour."""
    colours = [bytes.fromhex(stop) for stop in stops.split()]
    run = _LAST // (len(colours) - 1)
    between = [
        a + (b - a) * i // run
        for start, stop in pairwise(colours)
        for i in range(run)
        for a, b in zip(start, stop, strict=True)
    ]
    return bytes(between) + colours[-1]


def _ink(colour: bytes) -> str:
    """Black or white, whichever has the more contrast."""
    red, green, blue = (((channel / 255 + 0.055) / 1.055) ** 2.4 for channel in colour)
    return "#000" if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179 else "#fff"
