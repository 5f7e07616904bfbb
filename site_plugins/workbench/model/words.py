"""How the workbench names lists and tables, and writes their numbers."""

import re
from collections.abc import Sequence


def abridged(names: Sequence[str], most: int = 12) -> str:
    """Names with commas, cut short if they are many."""
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + rest


def table_name(scope: Sequence[str], directed: bool) -> str:
    """The name of the table over `scope`."""
    if directed:
        return f"P({scope[-1]}{' | ' * (len(scope) > 1)}{abridged(scope[:-1])})"
    return f"φ({abridged(scope)})"


def editable_number(value: float) -> str:
    """A number for a field. A typed one keeps all its digits, and nothing is rounded to 1.

    >>> editable_number(0.12345678), editable_number(1 / 3), editable_number(1 - 1e-12)
    ('0.12345678', '0.333333', '0.999999999999')
    """
    if float(typed := f"{value:.10g}") == value:
        return typed
    return f"{value:.15g}" if f"{value:.6g}" == "1" else f"{value:.6g}"


def file_name(name: str, suffix: str) -> str:
    """A name that any system takes for a file."""
    return (re.sub(r"[^\w-]+", "-", name).strip("-") or "model") + "." + suffix
