"""Cuts a mosaic's rectangle into tiles, and finds room for the states' names along its sides."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

Box: TypeAlias = tuple[float, float, float, float]  # Left, top, width and height, as shares.
States: TypeAlias = tuple[str, ...]

# A variable with an even index cuts columns and is named along the top; the others cut rows.
TOP, LEFT = 0, 1


class Cell(NamedTuple):
    """A row of the factor. `weight` is in proportion to `value`, and never beyond a float."""

    row: int
    states: States
    value: float
    weight: float
    struck: bool


class SideLabel(NamedTuple):
    """A state's name along a side. `start` and `size` are shares of that side."""

    state: str
    start: float
    size: float
    align: str


class Layout:
    """`boxes` holds each tile, and each group of tiles, by the states that lead to it.

    The variables cut in this `order`. Each always cuts the same way, so tiles only slide when
    others are merged.
    """

    def __init__(
        self, cells: Sequence[Cell], order: Sequence[int], area: Callable[[Sequence[Cell]], float]
    ) -> None:
        self.order, self._area = order, area
        self.boxes: dict[States, Box] = {}
        self._cut(cells, (), (0, 0, 1 if area(cells) else 0, 1))

    def box_of(self, cell: Cell) -> Box:
        """The box of one row of the factor."""
        return self.boxes[tuple([cell.states[i] for i in self.order])]

    def named_along(self, side: int, kept: Sequence[int]) -> int | None:
        """The variable to name along a side, unless a tile there is too thin to be seen."""
        for variable in kept:
            if variable % 2 == side:
                is_clear = all(box[3 - side] > 0.12 for box in self._edging(variable).values())
                return variable if is_clear else None
        return None

    def labels(self, variable: int) -> list[SideLabel]:
        """The names of its states. A thin tile at either end borrows room from a broad one."""
        spans = {state: box[variable % 2 :: 2] for state, box in self._edging(variable).items()}
        seen = [SideLabel(state, at, size, "center") for state, (at, size) in spans.items() if size]
        labels = []
        for index, label in enumerate(seen):
            if label.size < 0.2 and index == 0 and seen[1].size > 0.5:
                labels.append(SideLabel(label.state, 0.0, 0.2, "start"))
            elif label.size < 0.2 and index == len(seen) - 1 and seen[-2].size > 0.5:
                labels.append(SideLabel(label.state, 0.8, 0.2, "end"))
            elif label.size > 0.04:
                labels.append(label)
        return labels

    def _edging(self, variable: int) -> Mapping[str, Box]:
        """The boxes of a variable's states that touch the side along which it is named."""
        depth, side = self.order.index(variable), variable % 2
        return {
            key[-1]: box
            for key, box in self.boxes.items()
            if len(key) == depth + 1 and box[1 - side] == 0 and box[3 - side] > 0
        }

    def _cut(self, cells: Sequence[Cell], key: States, box: Box) -> None:
        self.boxes[key] = box
        if len(key) == len(self.order):
            return
        variable, total, done = self.order[len(key)], self._area(cells), 0.0
        groups = grouped(cells, [variable])
        left, top, width, height = box
        for state, some in groups.items():
            share = self._area(some) / total if total else 1 / len(groups)
            if variable % 2 == LEFT:
                inner = left, top + done * height, width, share * height
            else:
                inner = left + done * width, top, share * width, height
            self._cut(some, key + state, inner)
            done += share


def grouped(cells: Sequence[Cell], by: Sequence[int]) -> dict[States, list[Cell]]:
    """The cells that agree on the variables with these indices."""
    groups: dict[States, list[Cell]] = {}
    for cell in cells:
        groups.setdefault(tuple([cell.states[i] for i in by]), []).append(cell)
    return groups
