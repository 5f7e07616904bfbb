"""How the workbench writes lists, names and numbers."""

import re
from collections.abc import Iterable, Sequence
from math import exp, floor, log

from site_plugins.kit.numbers import fixed, number, power_of_ten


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


def from_log(logarithm: float) -> str:
    """A number given by its logarithm, which may be beyond any float.

    >>> from_log(-2000)
    '2.577×10⁻⁸⁶⁹'
    """
    if abs(logarithm) < 600:
        return number(exp(logarithm), 4)
    power = floor(logarithm / log(10))
    return f"{number(exp(logarithm - power * log(10)), 4)}×{power_of_ten(power)}"


def percentage(share: float) -> str:
    """A bar's label, in which 0 and 100 mean exactly that."""
    if 0 < share < 0.0005:
        return "<0.1%"
    if 0.9995 <= share < 1:
        return ">99.9%"
    return f"{100 * share + 1e-11:.{0 if share in (0, 1) else 1}f}%"


def probability(share: float) -> str:
    """Four decimals, or an exponent for a value that those would all but hide."""
    return number(share) if 0 < share < 1e-3 else fixed(share, 4)


def edge_names(edges: Iterable[tuple[str, str]]) -> list[str]:
    """Each undirected edge as `a – b`."""
    return [f"{a} – {b}" for a, b in edges]


def file_stem(filename: str) -> str:
    """A file's name without its suffix."""
    return filename.rpartition(".")[0] or filename
