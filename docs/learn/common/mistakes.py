"""Wrong answers to generated questions."""

from math import isclose

from site_plugins.kit import View


def tells_apart(answer: float, *mistakes: float) -> bool:
    """Whether none of these mistakes could pass for the answer."""
    tolerance = 0 if isinstance(answer, int) else 0.06  # Two figures can be 5% out.
    return not any(isclose(value, answer, rel_tol=tolerance) for value in mistakes)


def distinct_from(answer: float, *mistakes: tuple[float, str | View]) -> dict[float, str | View]:
    """Each mistake with its explanation, unless it could pass for the answer with these numbers."""
    return {value: why for value, why in mistakes if tells_apart(answer, value)}
