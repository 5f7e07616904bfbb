"""Arrows as the reader draws them, before they are known to make a DAG."""

from collections.abc import Sequence
from typing import NamedTuple

Arrow = tuple[str, str]
Arrows = tuple[Arrow, ...]


class Digraph(NamedTuple):
    """What `diagram` needs of a directed graph. Unlike a `DAG`, it may have a cycle."""

    nodes: Sequence[str]
    edges: Sequence[Arrow]
    directed: bool = True


def toggled(arrows: Arrows, tail: str, head: str) -> Arrows:
    """The arrows without this one if they have it, and otherwise with it last."""
    arrow = tail, head
    return tuple(it for it in arrows if it != arrow) if arrow in arrows else (*arrows, arrow)
