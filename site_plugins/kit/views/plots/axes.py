"""Axes: where they end, where their ticks go, and how far along them a value lies."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from site_plugins.kit.html import View
from site_plugins.kit.numbers import number
from site_plugins.kit.text import rich
from site_plugins.kit.views.plots.data import as_list, flattened, numbers, point
from site_plugins.kit.views.plots.round_numbers import (
    NUDGE,
    even_ticks,
    log_ticks,
    multiples,
    round_step,
)

# Beyond this a value counts as infinite, so that differences never overflow.
HUGE = 1e300
_MARGIN = 0.05


class Axis(NamedTuple):
    """An axis. An end that is not given fits the data, and `int` data get whole ticks.

    Attributes:
        label: Its name, which may hold `$TeX$`.
        low: The value at the left or the bottom. If it exceeds `high`, the axis runs backwards.
        high: The value at the right or the top.
        log: Whether equal distances are equal ratios.
        ticks: The values to mark; or names for 0, 1, 2 and so on; or a name for each value.
    """

    label: str | View = ""
    low: float | None = None
    high: float | None = None
    log: bool = False
    ticks: Collection[float] | Collection[str] | Mapping[float, str | View] | None = None

    def covering(self, *data: Any) -> "Axis":
        """This axis with its open ends fixed to hold all the numbers, for plots to share."""
        ruler = Ruler(self, [Reach(flattened(data))])
        return self._replace(low=ruler.ends[0], high=ruler.ends[1])


class ColourScale(NamedTuple):
    """How a plot shows numbers as colours. An end that is not given fits the data.

    Attributes:
        label: The name beside its colour bar, which may hold `$TeX$`.
        low: The value with the faintest colour. Lower values look the same.
        high: The value with the strongest colour. Higher values look the same.
        log: Whether equal changes of colour are equal ratios.
        centre: Makes it diverge: blue below this value, and orange above.
    """

    label: str | View = ""
    low: float | None = None
    high: float | None = None
    log: bool = False
    centre: float | None = None

    def covering(self, *data: Any) -> "ColourScale":
        """This scale with its open ends fixed to hold all the numbers, for plots to share."""
        low, high = colour_ruler(self, [flattened(data)]).ends
        return self._replace(low=low, high=high)


class Reach(NamedTuple):
    """The values that a mark needs an axis to hold, and what an open end does beyond them."""

    values: Sequence[float]
    end: Literal["round", "margin", "flush"] = "round"
    # Whether it wants ticks only at whole numbers; otherwise, whether its values are `int`s.
    whole: bool | None = None


class Ruler:
    """An axis that has been fitted to its marks. On a log axis, `start` and `stop` are logs."""

    def __init__(
        self, axis: Axis, reaches: Sequence[Reach], steps: int = 6, backwards: bool = False
    ) -> None:
        self.label, self.log = axis.label, axis.log
        self._named = _named_ticks(axis.ticks)
        self._whole = not self.log and _are_whole(reaches)
        if self._named and not isinstance(axis.ticks, Mapping) and any(self._named.values()):
            # Each category has a slot of its own.
            reaches = [*reaches, Reach([-0.5, len(self._named) - 0.5], "flush")]
        # An end that cannot be drawn, such as 0 on a log axis, fits the data too.
        low, high = (
            end if -HUGE < end < HUGE else None
            for end in self.scaled(numbers([axis.low, axis.high]))
        )
        if low is not None and high is not None and not self._is_empty(*sorted((low, high))):
            self.start, self.stop = low, high
        else:
            self.start, self.stop = self._fitted(reaches, low, high, steps)
            if backwards:
                self.start, self.stop = self.stop, self.start
        self.span = abs(self.stop - self.start)

    @property
    def ends(self) -> tuple[float, float]:
        """The values at the start and the stop."""
        return self.value(0), self.value(1)

    def scaled(self, values: Sequence[float]) -> Sequence[float]:
        """The values, or on a log axis their logarithms."""
        if not self.log:
            return values
        return [math.log10(v) if v > 0 else -math.inf if v <= 0 else v for v in values]

    def shares(self, values: Sequence[float]) -> list[float]:
        """How far along each value lies: 0 at the start, 1 at the stop."""
        start, length = self.start, self.stop - self.start
        try:
            return [(value - start) / length for value in self.scaled(values)]
        except OverflowError:  # An `int` may be too large for a float.
            return [(min(max(value, -HUGE), HUGE) - start) / length for value in values]

    def share(self, value: float) -> float:
        """How far along one value lies."""
        if self.log or type(value) is not float:
            return self.shares([value])[0]
        return (value - self.start) / (self.stop - self.start)

    def value(self, share: float) -> float:
        """The value that lies this far along."""
        scaled = self.start * (1 - share) + self.stop * share
        return 10.0 ** min(scaled, 308) if self.log else scaled

    def ticks(self, steps: float) -> dict[float, View]:
        """The label at each tick's share, with at most about `steps` steps between them."""
        low, high = sorted((self.start, self.stop))
        labels: Mapping[float, str | View]
        if self._named is not None:
            written = [name or number(value, 6) for value, name in self._named.items()]
            labels = dict(zip(self.scaled(list(self._named)), written, strict=True))
        elif self.log:
            labels = log_ticks(low, high, steps)
        else:
            labels = even_ticks(low, high, self._step(high - low, steps))
        shares = {(at - self.start) / (self.stop - self.start): labels[at] for at in labels}
        return {
            round(at, 6): rich(label) for at, label in shares.items() if -1e-6 <= at <= 1 + 1e-6
        }

    def _is_empty(self, low: float, high: float) -> bool:
        return high - low <= max(NUDGE * abs(high), NUDGE if self.log else 1 / HUGE)

    def _step(self, span: float, steps: float) -> float:
        step = round_step(span / steps)
        return max(step, 1) if self.log or (self._whole and span > 1) else step

    def _fitted(
        self, reaches: Sequence[Reach], low: float | None, high: float | None, steps: int
    ) -> tuple[float, float]:
        bounds = []
        for reach in reaches:
            if known := finite(self.scaled(reach.values)):
                bounds.append((min(known), max(known), reach.end))
        least = min([b[0] for b in bounds], default=0) if low is None else low
        most = max([b[1] for b in bounds], default=0) if high is None else high
        if self._is_empty(least, most):
            if low is not None:
                least, most = low, low + max(1, abs(low) / 10)
            elif high is not None:
                least, most = high - max(1, abs(high) / 10), high
            else:
                room = 1 if self.log or self._whole or abs(most) < 1e9 / HUGE else abs(most) / 2
                least, most = least - room * bool(bounds), most + room
            bounds = [(least, most, "round")]
        step, margin = self._step(most - least, steps), _MARGIN * (most - least)
        starts, stops = [least], [most]
        for first, last, end in bounds:
            if end == "round":
                starts.append(math.floor(first / step + NUDGE) * step)
                stops.append(math.ceil(last / step - NUDGE) * step)
            elif end == "margin":
                starts.append(first - margin)
                stops.append(last + margin)
        # Nothing is drawn beyond a picture that fills the frame.
        flush = [bound for bound in bounds if bound[2] == "flush"]
        if low is None and not any(bound[0] == least for bound in flush):
            least = min(starts)
        if high is None and not any(bound[1] == most for bound in flush):
            most = max(stops)
        return least, most


def as_axis(given: Axis | str | View | Iterable[float] | None) -> Axis:
    """An axis, from one or from just its label or its two ends."""
    if given is None or isinstance(given, Axis):
        return given or Axis()
    return Axis(given) if isinstance(given, str | View) else Axis("", *point(given, "A range"))


def colour_ruler(scale: ColourScale, data: Sequence[Sequence[float]]) -> Ruler:
    """A colour scale fitted to some values. One that diverges reaches equally far each way."""
    axis = Axis(scale.label, scale.low, scale.high, scale.log)
    ruler = Ruler(axis, [Reach(values) for values in data], steps=10)
    if scale.centre is None:
        return ruler
    [centre] = ruler.scaled([scale.centre])
    if not -HUGE < centre < HUGE:
        raise ValueError(f"A colour scale cannot be centred on {scale.centre}.")
    reach = max(abs(ruler.start - centre), abs(ruler.stop - centre))
    ends = [centre - reach, centre + reach]
    return Ruler(axis, [Reach([math.pow(10, end) for end in ends] if scale.log else ends, "flush")])


def finite(values: Sequence[float]) -> Sequence[float]:
    """The values that an axis can hold."""
    with suppress(OverflowError):  # An `int` may be too large for a float.
        if sum(map(abs, values)) < HUGE:  # This is much quicker than looking at each.
            return values
    return [value for value in values if -HUGE < value < HUGE]


def round_levels(ruler: Ruler, count: int) -> list[float]:
    """At most `count` evenly spaced round values, strictly between a ruler's ends."""
    low, high = sorted((ruler.start, ruler.stop))
    step = round_step(ruler.span / (count + 1), (1, 2, 2.5, 5, 10))
    while len(inner := multiples(low + 1e-6 * step, high - 1e-6 * step, step)) > count:
        step = round_step(1.01 * step, (1, 2, 2.5, 5, 10))
    return [10**level if ruler.log else float(f"{level:.12g}") for level in inner]


def _named_ticks(ticks: Any) -> dict[float, str | View] | None:
    """Each tick's name, which is blank where its number is to be written."""
    if ticks is None:
        return None
    if isinstance(ticks, Mapping):
        return dict(zip(numbers(ticks), ticks.values(), strict=True))
    items = as_list(ticks)
    if all(isinstance(item, str | View) for item in items):
        return dict(enumerate(items))
    return dict.fromkeys(numbers(items), "")


def _are_whole(reaches: Sequence[Reach]) -> bool:
    return any(reach.values for reach in reaches) and all(
        set(map(type, reach.values)) <= {int} if reach.whole is None else reach.whole
        for reach in reaches
    )
