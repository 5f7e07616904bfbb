"""The control for a parameter that names none, by the rules of `interact` in ipywidgets."""

import inspect
import math
from collections.abc import Iterable, Mapping
from enum import Enum
from typing import Any, Literal, get_args, get_origin

from site_plugins.kit.controls import Slider, Text, Toggle
from site_plugins.kit.controls.markup import chip, group, one_of
from site_plugins.kit.form import Control, Field
from site_plugins.kit.html import View

_NONE = inspect.Parameter.empty
_FLOAT_STEP = 0.1


class Options(Control):
    """One of some values of any type, given with their labels."""

    def __init__(self, label: str, options: Iterable[tuple[str, Any]]) -> None:
        super().__init__(label)
        pairs = list(options)
        # A string stands for itself in a link, and any other value goes by its label.
        texts = [str.__str__(it) if isinstance(it, str) else name for name, it in pairs]
        if not texts or len(set(texts)) < len(texts):
            raise ValueError(f"“{label}” needs some options, each with a name of its own.")
        self.labels = dict(zip(texts, (name for name, _ in pairs), strict=True))
        self.options = dict(zip(texts, (it for _, it in pairs), strict=True))

    def format(self, value: Any) -> str:
        same = (text for text, it in self.options.items() if it is value)
        equal = (text for text, it in self.options.items() if it == value)
        return next(same, None) or next(equal, str(value))

    def parse(self, text: str, default: Any) -> Any:
        return one_of(text, self.options)

    def draw(self, field: Field) -> View:
        chosen = self.format(field.value)
        chips = [
            chip(field.input("radio", text, value=text, checked=text == chosen), label)
            for text, label in self.labels.items()
        ]
        return group(self.label, chips, "choice")


def inferred(parameter: inspect.Parameter) -> tuple[Control, Any] | None:
    """The control and the first value that a parameter's default and annotation call for."""
    kind, default = parameter.annotation, parameter.default
    words = parameter.name.replace("_", " ").strip()
    # A letter or two is a symbol, whose case matters.
    label = words[0].upper() + words[1:] if len(words.partition(" ")[0]) > 2 else words
    kind, *marks = get_args(kind) if hasattr(kind, "__metadata__") else [kind]
    if isinstance(default, Enum) and get_origin(kind) is not Literal:
        kind = type(default)

    if get_origin(kind) is Literal:
        marks.append(list(get_args(kind)))
    elif isinstance(kind, type) and issubclass(kind, Enum):
        marks.append(list(kind))
    for mark in marks:
        if found := _abbreviated(label, mark, kind, default):
            return found
    if isinstance(default, bool):
        return Toggle(label), default
    if isinstance(default, str):
        return Text(label, max(200, len(default))), default
    if _is_number(default) and math.isfinite(default):
        ends = sorted([-default, 3 * default]) if default else [0, 1]
        return _slider(label, ends[0], ends[1], None, default, kind)
    return _abbreviated(label, default, kind, _NONE)


def _abbreviated(label: str, given: Any, kind: Any, default: Any) -> tuple[Control, Any] | None:
    """`(low, high)` or `(low, high, step)` is a slider, and any other collection holds options."""
    if isinstance(given, tuple) and len(given) in (2, 3) and all(map(_is_number, given)):
        low, high, step = given[0], given[1], given[2] if given[2:] else None
        if not (low < high and (step is None or step > 0)):
            raise ValueError(f"“{label}” has the range {given}. Write (low, high, step), rising.")
        return _slider(label, low, high, step, default, kind)
    if isinstance(given, Mapping):
        pairs = [(str(name), value) for name, value in given.items()]
    elif isinstance(given, list | tuple | range):
        options: list[Any] = list(given)
        is_labelled = all(isinstance(it, tuple) and len(it) == 2 for it in options)
        pairs = [(str(it[0]), it[1]) if is_labelled else (_name(it), it) for it in options]
    else:
        return None
    return Options(label, pairs), pairs[0][1] if default is _NONE else default


def _slider(
    label: str, low: float, high: float, step: float | None, default: Any, kind: Any
) -> tuple[Control, Any]:
    given = [it for it in (low, high, step, default) if it is not None and it is not _NONE]
    if kind is not float and all(hasattr(it, "__index__") for it in given):
        low, high, step = int(low), int(high), int(step or 1)
    else:
        low, high = (float(f"{it:.15g}") for it in (low, high))
        step = float(step or _step_through(low, high, *([] if default is _NONE else [default])))
    if default is _NONE:
        default = low + step * math.floor((high - low) / step / 2 + 1e-9)
    return Slider(label, low, high, step), default


def _step_through(low: float, *others: float) -> float:
    """A tenth, as in `interact`, or a finer step if that would miss one of the others."""
    span = max(others) - low
    for power in range(max(0, -math.floor(math.log10(span))) + 3):
        step = float(f"{_FLOAT_STEP / 10**power:.1g}")
        counts = [(it - low) / step for it in others]
        if span >= 4 * step * (1 - 1e-9) and all(abs(it - round(it)) < 1e-7 for it in counts):
            return step
    return (others[-1] - low) / 20 or span / 20


def _is_number(value: object) -> bool:
    is_scalar = isinstance(value, int | float) or getattr(value, "shape", None) == ()
    return is_scalar and not isinstance(value, bool)


def _name(option: object) -> str:
    if isinstance(option, Enum):
        return option.name
    name = str(getattr(option, "__name__", option))
    if " at 0x" in name:  # An address differs from one Python to the next.
        raise ValueError(f'An option has no name: {name}. Label each, as in {{"First": first}}.')
    return name
