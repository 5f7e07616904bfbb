"""Messages about a binary variable, which are pairs of numbers."""

from pgm_core import Factor, Message, Propagation
from site_plugins.kit import number


def sent(sender: str, receiver: str, run: Propagation) -> Message:
    return next(m for m in run.messages if (m.sender, m.receiver) == (sender, receiver))


def pair(factor: Factor) -> str:
    return "(" + ",\u00a0".join(map(number, factor.values)) + ")"
