"""Arguments and results as text, which is the same in every Python."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

from pgm_core import Factor

_LONGEST = 1500
_MOST_ITEMS = 200
_DEEPEST = 6
_MOST_ROWS = 32


def written(value: object) -> str:
    """A result. A small factor is a table."""
    is_table = isinstance(value, Factor) and len(value) <= _MOST_ROWS
    return _cut(str(value) if is_table else stable_repr(value))


def written_call(name: str, arguments: Sequence[object]) -> str:
    """A call, which the reader can mostly paste into their code.

    >>> written_call("f", [{"b", "a"}, 0.1 + 0.2])
    "f({'a', 'b'}, 0.3)"
    """
    texts = [_cut(stable_repr(argument)) for argument in arguments]
    if len(line := f"{name}({', '.join(texts)})") <= 60 or len(texts) < 2:
        return line
    return f"{name}(\n" + "".join(f"    {text},\n" for text in texts) + ")"


def stable_repr(value: Any, depth: int = 0) -> str:
    """`repr`, less what varies: the order of sets, addresses, and the last bits of floats."""
    kind: Any = type(value)
    if isinstance(value, float):
        return repr(float(f"{value:.12g}"))
    if kind.__repr__ is object.__repr__ or kind.__name__ == "function":
        return f"<{getattr(value, '__name__', kind.__name__)}>"
    if kind not in (list, tuple, set, frozenset, dict) or not value:
        return repr(value)
    members = list(islice(value, _MOST_ITEMS if depth < _DEEPEST else 0))
    parts = [stable_repr(member, depth + 1) for member in members]
    if kind is dict:
        parts = [
            f"{a}: {stable_repr(value[b], depth + 1)}" for a, b in zip(parts, members, strict=True)
        ]
    if kind in (set, frozenset):
        parts.sort(key=lambda part: (len(part) if part.isdigit() else 0, part))
    inside = ", ".join(parts + ["..."] * (len(members) < len(value)))
    if kind is tuple:
        return f"({inside}{',' * (len(value) == 1)})"
    shape = {list: "[{}]", frozenset: "frozenset({{{}}})"}.get(kind, "{{{}}}")
    return shape.format(inside)


def _cut(text: str) -> str:
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]} ..."
