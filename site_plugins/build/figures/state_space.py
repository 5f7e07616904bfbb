"""Every state of a widget that is not live: each value of each control, in every combination."""

import itertools
import math
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from site_plugins.build.figures.widgets import State, WidgetInfo
from site_plugins.build.lessons.modules import Lessons
from site_plugins.errors import CourseError
from site_plugins.kit.controls import Cells, Choice, Nodes, Number, Scale, Seed, Stepper, Toggle
from site_plugins.kit.controls.defaults import Options
from site_plugins.kit.form import Control

MOST_STATES = 1000

# Each parameter's values, as the page holds them. From state to state, the last varies fastest.
Axes = dict[str, list[str]]


class Range(NamedTuple):
    """A control's `size` values, which are listed only if they are few enough to be drawn.

    A slider also has its `bounds`: low, high and step.
    """

    size: int
    values: list[str]
    bounds: tuple[float, float, float] | None = None


def ranges(lessons: Lessons, widget: WidgetInfo) -> dict[str, Range]:
    """What each control offers, as its parameter declares it."""
    with lessons.running(widget.module, "listing its states", widget.file, widget.line) as code:
        controls = getattr(code, widget.name).controls
        return {name: _range(widget, name, control) for name, control in controls.items()}


def states(axes: Axes, first: int, last: int) -> Iterator[State]:
    """The states with these numbers, less the last."""
    for values in itertools.islice(itertools.product(*axes.values()), first, last):
        yield dict(zip(axes, values, strict=True))


def extend(axes: Axes, state: Mapping[str, str]) -> None:
    """Add any of a state's values that is new. `prerendered.js` compares them in the same way."""
    for name, values in axes.items():
        text = state.get(name)
        if text is not None and text not in values and not any(_close(text, it) for it in values):
            values.append(text)


def coarser(offered: Mapping[str, Range], start: State, most: int) -> str:
    """Which controls to change, and to what, so that there are at most `most` states."""
    sizes, advice = {name: it.size for name, it in offered.items()}, {}
    options = {name: _coarsenings(it, start[name]) for name, it in offered.items()}
    while math.prod(sizes.values()) > most:
        # A choice loses options only once no slider can be coarser.
        name = max(options, key=lambda it: (bool(offered[it].bounds) and sizes[it] > 5, sizes[it]))
        sizes[name], advice[name] = next(options[name])
    return "Give " + ", and ".join(f"`{name}` {words}" for name, words in advice.items()) + "."


def _coarsenings(offered: Range, start: str) -> Iterator[tuple[int, str]]:
    """Ever fewer values, among which the first one stays."""
    size = offered.size
    if offered.bounds:
        low, high, step = offered.bounds
        value = float(start)
        for wider in (step * lead * 10**power for power in range(99) for lead in (2, 5, 10)):
            below, above = (int(gap / wider + 1e-9) for gap in (value - low, high - value))
            if below + above < 2:
                break
            size, ends = below + above + 1, (value - below * wider, value + above * wider)
            written = [f"{round(it, 12):z.12g}" for it in (*ends, wider)]
            yield size, "the range {} to {} with step={} ({} values)".format(*written, size)
    while size > 1:
        size = min(size * 9 // 10, MOST_STATES)
        yield size, f"at most {size} values" if size > 1 else "one value, as a constant"


def _range(widget: WidgetInfo, name: str, control: Control) -> Range:
    if isinstance(control, Toggle):
        return Range(2, ["off", "on"])
    if isinstance(control, Choice | Options):
        return Range(len(control.options), [*control.options])
    if isinstance(control, Scale):
        return Range(len(control.values), [*map(control.format, control.values)])
    if isinstance(control, Nodes):
        options, counts = control.options, range(len(control.options) + 1)
        choose = itertools.permutations if control.ordered else itertools.combinations
        size = sum((math.perm if control.ordered else math.comb)(len(options), n) for n in counts)
        chosen = (it for n in counts for it in choose(options, n)) if size <= MOST_STATES else ()
        return Range(size, [*map(control.format, chosen)])
    if isinstance(control, Number) and control.step and not isinstance(control, Seed | Cells):
        low, step = control.low, control.step
        size = int((control.high - low) / step + 1e-6) + 1
        values = [low + step * n for n in range(size if size <= MOST_STATES else 0)]
        texts = [
            control.format(float(f"{it:.12g}") if abs(it) > step / 1e9 else 0) for it in values
        ]
        return Range(
            size, texts, None if isinstance(control, Stepper) else (low, control.high, step)
        )
    remedy = "Use a Slider, a Scale, a Choice or a Toggle"
    if isinstance(control, Seed):
        remedy = 'Offer a few seeds, as in Slider("Sample", 1, 5)'
    elif type(control) is Number:
        remedy = "Give it a step"
    raise CourseError(
        f"{widget.name} has live=False, so the build draws its every state, but `{name}` is a "
        f"{type(control).__name__}, whose states are endless. {remedy}, or remove live=False.",
        widget.file,
        widget.line,
    )


def _close(a: str, b: str) -> bool:
    try:
        return "." in a + b and math.isclose(float(a), float(b), rel_tol=1e-9, abs_tol=2e-10)
    except ValueError:
        return False
