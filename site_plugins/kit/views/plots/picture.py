"""What plots and scenes share: a frame fitted to marks, with its handles and its key."""

import copy
from collections.abc import Callable, Iterable, Sequence
from typing import Literal, Protocol, TypeAlias, runtime_checkable

from site_plugins.kit.form import Field
from site_plugins.kit.html import TONES, View, tag
from site_plugins.kit.text import rich
from site_plugins.kit.views.plots.axes import Axis, ColourScale, Reach, Ruler
from site_plugins.kit.views.plots.frame import Frame, is_inside, position
from site_plugins.kit.views.plots.mark import Mark, Piece, layers

Marks: TypeAlias = "Mark | Iterable[Marks] | Literal[False] | None"


@runtime_checkable
class _Draggable(Protocol):
    """A control whose points lie on a frame, within the bounds `x` and `y`."""

    x: tuple[float, float]
    y: tuple[float, float]

    def handles(self, field: Field, position: Callable[[float, float], str | None]) -> View: ...

    def key_entry(self, field: Field) -> View | None: ...


class Picture:
    """Marks in a frame, whose open ends are rounded to one of this many `steps`."""

    def __init__(
        self, marks: Marks, x: Axis, y: Axis, edits: str | Sequence[str], steps: tuple[int, int]
    ) -> None:
        self._edited = [_edited(name) for name in ([edits] if isinstance(edits, str) else edits)]
        gathered = _told_apart(_gathered(marks))
        reaches = [mark.reach() for mark in gathered]
        controls = [control for _, control in self._edited]
        runs_down = any(mark.runs_down for mark in gathered)
        self.frame = Frame(
            _ruler(x, [r[0] for r in reaches], [c.x for c in controls], steps[0], False),
            _ruler(y, [r[1] for r in reaches], [c.y for c in controls], steps[1], runs_down),
        )
        self._marks = [mark.within(self.frame) for mark in gathered]

    @property
    def aspect(self) -> float:
        """Width over height, when a unit is as long across as up."""
        return self.frame.x.span / self.frame.y.span

    def to_scale(self, height: float) -> str:
        """The style that gives the frame that shape, at no more than this height."""
        return f"--aspect:{self.aspect * (1 + 1e-9):.4g};--height:{height:g}"

    def draw(
        self, description: str, colour: ColourScale | str | View, behind: Iterable[Piece] = ()
    ) -> tuple[View, View | None]:
        """The element that covers the frame exactly, and the key that goes under it."""
        frame, marks = self.frame, self._marks
        colours = next(filter(None, (mark.colours(colour, marks) for mark in marks)), None)
        pieces = [*behind, *(piece for mark in marks for piece in mark.draw(frame, colours))]
        # Nothing inside an image can be reached by a screen reader, so controls lie over it.
        image = layers(piece for piece in pieces if piece.layer != "buttons")
        area = tag(
            "div",
            tag("div", image, class_="pgm-marks", role="img", aria_label=description),
            [piece.view for piece in pieces if piece.layer == "buttons"],
            [control.handles(field, self._position) for field, control in self._edited],
            class_="pgm-frame",
            data_x=_mapping(frame.x),
            data_y=_mapping(frame.y),
        )
        entries = [
            tag("span", mark.swatch(), rich(mark.label), data_part=mark.part)
            for mark in marks
            if mark.label
        ]
        if entries:
            entries += filter(None, (control.key_entry(field) for field, control in self._edited))
        if colours:
            entries.append(colours.bar())
        return area, tag("div", entries, class_="pgm-key") if entries else None

    def _position(self, x: float, y: float) -> str | None:
        spot = self.frame.share((x, y))
        return position(spot) if is_inside(spot) else None


def _edited(name: str) -> tuple[Field, _Draggable]:
    field = Field(name)
    if not isinstance(field.control, _Draggable):
        raise TypeError(f"A plot or a scene edits only a Points parameter, which {name!r} is not.")
    return field, field.control


def _ruler(
    axis: Axis,
    reaches: Sequence[Reach],
    bounds: Sequence[tuple[float, float]],
    steps: int,
    backwards: bool,
) -> Ruler:
    """An axis must not move under a drag, so it fits the bounds of points in place of marks."""
    held = [Reach([float(end) for end in ends], "flush") for ends in bounds if ends[0] != ends[1]]
    level = [Reach(ends) for ends in bounds if ends[0] == ends[1]]
    return Ruler(axis, [*(held or reaches), *level], steps, backwards)


def _mapping(ruler: Ruler) -> str:
    """What the script needs to turn a pointer's position into a value."""
    return " ".join([f"{end:z.10g}" for end in ruler.ends]) + (" log" if ruler.log else "")


def _gathered(marks: Marks) -> list[Mark]:
    if isinstance(marks, Mark):
        return [marks]
    if marks is None or marks is False:
        return []
    if isinstance(marks, str) or not isinstance(marks, Iterable):
        raise TypeError(
            f"A plot or a scene draws marks, such as Line(zip(xs, ys)), not {type(marks).__name__}."
        )
    return [mark for part in marks for mark in _gathered(part)]


def _told_apart(marks: Sequence[Mark]) -> list[Mark]:
    """Give another colour to a labelled mark that would look just like an earlier one."""
    used = {mark.tone for mark in marks}
    spare, looks, distinct = [tone for tone in TONES if tone not in used], set(), []
    for mark in marks:
        if mark.label:
            if mark.swatch() in looks and spare:
                mark = copy.copy(mark)
                mark.tone = spare.pop(0)
            looks.add(mark.swatch())
        distinct.append(mark)
    return distinct
