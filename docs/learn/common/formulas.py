"""Pieces of formulas."""

from collections.abc import Sequence

from site_plugins.kit import View, rich


def x(index: str) -> View:
    """The variable x, with a subscript."""
    return rich("$x_{#1}$", index)


def conditional(child: str | View, parents: Sequence[str | View]) -> View:
    """p(child | parents), or p(child) if it has none."""
    return rich(r"$p(#1 \mid #2)$", child, parents) if parents else rich("$p(#1)$", child)
