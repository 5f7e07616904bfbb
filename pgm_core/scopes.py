"""A factor's scope: its variables, their states, and the layout of its values."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from math import isnan, prod
from typing import Any

from pgm_core.errors import ModelError, QueryError, UnknownName
from pgm_core.tables import Merge, broadcast, collapse

Scope = tuple[str, ...]
States = Mapping[str, Sequence[str]]
Assignment = Mapping[str, str]
Row = tuple[str, ...]
Values = Iterable[float] | Iterable[Iterable[Any]]
Widen = Callable[[Sequence[float]], Sequence[float]]
Narrow = Callable[[Sequence[float]], Iterable[float]]

# A dict is far quicker to recognize than an abstract Mapping.
_MAPPINGS = (dict, Mapping)


class Axes:
    """The `variables` in order, with their `states`, and the `shape` that those give a table.

    Factors with the same scope share one. Message passing asks for the same few layouts again and
    again, so they are cached.
    """

    __slots__ = ("_narrowings", "_widenings", "shape", "states", "variables")

    def __init__(self, states: dict[str, tuple[str, ...]]) -> None:
        self.states = states
        self.variables = tuple(states)
        self.shape = tuple(map(len, states.values()))
        self._widenings: dict[Scope, Widen] = {}
        self._narrowings: dict[tuple[Scope, Merge], tuple[Axes, Narrow]] = {}

    def known(self, name: str) -> str:
        """`name`, which must be one of the variables."""
        if name not in self.variables:
            raise UnknownName(name, self.variables)
        return name

    def index(self, key: str | Row | Assignment) -> int:
        """The place of a row, which is given by its states in order or by an assignment."""
        states, place = self.states, 0
        if isinstance(key, _MAPPINGS):
            row: Sequence[str] = [key[name] for name in states if name in key]
        else:
            row = key if isinstance(key, tuple) else (key,)
        if len(row) != len(states):
            raise QueryError(f"A row needs one state for each of {self.variables}, not {key!r}.")
        for axis, name in enumerate(states):
            place = place * self.shape[axis] + state_index(states, name, row[axis])
        return place

    def assignment(self, index: int) -> dict[str, str]:
        """The state of each variable in row number `index`."""
        if not 0 <= index < prod(self.shape):
            raise QueryError(f"There is no row {index} in a table of {prod(self.shape)}.")
        row = []
        for name, own in reversed(self.states.items()):
            index, state = divmod(index, len(own))
            row.append((name, own[state]))
        return dict(reversed(row))

    def widening(self, names: Scope) -> Widen:
        """A function that lays a table over some of the variables out over all of them."""
        if names not in self._widenings:
            self._widenings[names] = broadcast(tuple(map(self.variables.index, names)), self.shape)
        return self._widenings[names]

    def without(self, names: Scope, merge: Merge) -> tuple[Axes, Narrow]:
        """The other axes, and a function that merges a table's cells onto them."""
        try:
            return self._narrowings[names, merge]
        except (KeyError, TypeError):  # The second is for a list in place of a name.
            pass
        places = tuple([self.variables.index(self.known(name)) for name in names])
        rest = Axes({name: own for name, own in self.states.items() if name not in names})
        found = self._narrowings[names, merge] = rest, collapse(places, self.shape, merge)
        return found

    def __reduce__(self) -> tuple[object, ...]:
        return Axes, (self.states,)


def state_index(states: States, name: str, state: str) -> int:
    """The place of `state` among those of the variable `name`."""
    if name not in states:
        raise UnknownName(name, states)
    try:
        return states[name].index(state)
    except ValueError:
        if isinstance(state, Mapping):
            raise QueryError(f"{name!r} needs one state here, and not a likelihood.") from None
        raise UnknownName(state, states[name], "state", owner=name) from None


def checked_states(states: States) -> dict[str, Row]:
    """A copy of `states`, in which each variable must have distinct strings for states."""
    if not isinstance(states, _MAPPINGS):
        raise ModelError("A scope maps each variable to its states, as in {'A': ['yes', 'no']}.")
    checked = {}
    for name, given in states.items():
        if isinstance(given, str | set | frozenset) or not isinstance(given, Iterable):
            raise ModelError(f"List the states of {name!r} in order, such as ['yes', 'no'].")
        own = checked[name] = tuple(given)
        if not all(isinstance(text, str) for text in (name, *own)):
            raise ModelError(f"Variables and states are named by strings, unlike {name!r}: {own}.")
        if not own or len(set(own)) < len(own):
            raise ModelError(f"{name!r} needs one or more states, all different, unlike {own}.")
    return checked


def table_values(values: Values, states: States) -> list[float]:
    """A flat list, nested lists or an array, as the cells of a table over these `states`."""
    if isinstance(values, str | set | frozenset | Mapping):
        raise ModelError(f"List a factor's values in order, not as a {type(values).__name__}.")
    if hasattr(values, "columns"):  # Iterating over a DataFrame would give its labels.
        raise ModelError("Give a DataFrame's numbers as frame.to_numpy(), in the states' order.")
    try:
        cells = list(map(float, _flattened(values, tuple(map(len, states.values())))))
    except ModelError:
        raise
    except (TypeError, ValueError, OverflowError) as error:
        raise ModelError(f"A factor's values must be a list of numbers: {error}.") from None
    if any(map(isnan, cells)):
        raise ModelError("A factor's values must be numbers, unlike nan.")
    return cells


def _flattened(values: Any, shape: tuple[int, ...]) -> list[Any]:
    """The cells of an array or of nested lists, whose layout must be that of the table."""
    cells = list(values.tolist() if getattr(values, "ndim", 0) else values)
    found = [len(cells)]
    while cells and (isinstance(cells[0], list | tuple) or bool(getattr(cells[0], "ndim", 0))):
        found.append(len(cells[0]))
        if any(len(row) != found[-1] for row in cells):
            raise ModelError("The rows of a factor's values must be equally long.")
        cells = [cell for row in cells for cell in row]
    # A transposed table has the right count of numbers, and would be misread in silence.
    long = [size for size in found if size != 1]
    layouts = (shape, (prod(shape[:-1]), *shape[-1:]), (prod(shape),))
    if len(found) > 1 and all(long != [size for size in own if size != 1] for own in layouts):
        raise ModelError(
            f"These values have the shape {tuple(found)}, but the variables need {shape}. "
            "The last variable runs along each row, so you may need to transpose them."
        )
    return cells
