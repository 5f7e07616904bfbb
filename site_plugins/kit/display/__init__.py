"""Other libraries' values as views, for widgets, cells and `{{ }}` alike.

A value is recognised by its class's name and package, so nothing here imports a library that the
author has not.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from site_plugins.kit.html import View

# What `plt.show()` hands each figure to.
show_handler: ContextVar[Callable[[Any], object] | None] = ContextVar("show_handler", default=None)
_HOOKS = ("_repr_html_", "_repr_svg_", "_repr_png_")


def as_view(value: Any) -> View | None:
    """The view of a Matplotlib figure, a DataFrame, a Series, a SymPy expression, or anything
    that draws itself in Jupyter. Any other value has none.
    """
    if isinstance(value, View):
        return value
    kind = type(value)
    if (figure := figure_of(value)) is not None:
        from site_plugins.kit.display.figures import figure_view

        return figure_view(figure)
    if _is_a(value, "pandas", "DataFrame", "Series", "Styler"):
        from site_plugins.kit.display.frames import frame_view

        return frame_view(value)
    if "sympy" in sys.modules and all(_is_a(it, "sympy", "Printable") for it in _members(value)):
        from site_plugins.kit.display.symbolic import symbolic_view

        return symbolic_view(value)
    # Our own hooks are for Jupyter. In a sentence, a graph or a factor is text.
    is_ours = kind.__module__.startswith(("pgm_core.", "site_plugins."))
    if not is_ours and any(hasattr(kind, hook) for hook in _HOOKS):
        from site_plugins.kit.display.foreign import foreign_view

        return foreign_view(value)
    return None


def figure_of(value: Any) -> Any:
    """The one Matplotlib figure that `value` is, or is part of, as Axes and lines are."""
    if "matplotlib.figure" not in sys.modules:
        return None
    figures = set()
    for member in _members(value):
        if not (_is_a(member, "matplotlib", "Artist") or _is_a(member, "seaborn", "_BaseGrid")):
            return None
        figures.add(member.figure and member.figure.figure)  # The first may be a subfigure.
    return figures.pop() if len(figures) == 1 else None


@contextmanager
def showing_figures(show: Callable[[Any], object]) -> Iterator[None]:
    """As in a notebook, `show` gets pyplot's figures at each `plt.show()`, and any left at the end.

    No figure from before the block is drawn on, and none stays open after it.
    """
    _close_figures()
    token = show_handler.set(show)
    try:
        yield
        show_figures()
    finally:
        show_handler.reset(token)
        _close_figures()


def show_figures() -> None:
    """Hand each of pyplot's open figures to whoever is showing them, and close it."""
    pyplot, show = sys.modules.get("matplotlib.pyplot"), show_handler.get()
    if not (pyplot and show):
        return
    for figure in [pyplot.figure(it) for it in pyplot.get_fignums()]:
        pyplot.close(figure)
        if figure.axes or figure.texts or figure.artists:
            show(figure)


def _close_figures() -> None:
    """Close all of pyplot's figures."""
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")


def _members(value: Any) -> list[Any]:
    """What a list, a tuple or an array of objects holds, or else the value itself."""
    if _is_a(value, "numpy", "ndarray") and value.dtype == object and value.size:
        return list(value.flat)
    return list(value) if isinstance(value, list | tuple) and value else [value]


def _is_a(value: object, package: str, *names: str) -> bool:
    return package in sys.modules and any(
        it.__name__ in names and it.__module__.partition(".")[0] == package
        for it in type(value).__mro__
    )
