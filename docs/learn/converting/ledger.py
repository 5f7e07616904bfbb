"""What a redrawn graph keeps, loses and invents."""

from collections.abc import Sequence
from functools import cache

from pgm_core import Comparison, Graph, Independence
from site_plugins.kit import (
    Tone,
    View,
    badge,
    items,
    note,
    panel,
    row,
)


@cache
def compared(original: Graph, other: Graph) -> Comparison:
    return original.compare(other)


@cache
def ledger(original: Graph, other: Graph) -> View:
    """The independences that `other` keeps, loses and invents."""
    kept, lost, invented = compared(original, other)

    def entry(name: str, tone: Tone, claims: Sequence[Independence]) -> View:
        more = note("and #1 more", len(claims) - 3) if len(claims) > 3 else None
        return panel(badge(name, tone), items(*map(str, claims[:3])), more)

    return row(
        entry("Kept", "green", kept),
        entry("Lost", "orange", lost),
        entry("Invented", "red", invented),
    )
