"""How many right answers it takes before guessing is no explanation of them.

A `chance` is the probability that a guess at one question is right.
"""

from collections.abc import Sequence
from functools import cache
from itertools import count

# Each way of reaching mastery is open to a guesser with at most this probability.
_RISK = 0.002
# How many answers a guesser is assumed to give to one practice.
_MOST_GUESSES = 200
# Practice whose chance is higher needs a longer run than the thirty marks that are stored.
HIGHEST_CHANCE = 0.69
# A chance is estimated from a sample, so a full run does not rely on its being lower than this.
# It is also what a chance of 0.1 becomes when each right answer excuses one near miss.
_LOWEST_CHANCE = 0.19


def full_run(chance: float) -> int:
    """The length of a run of right answers that a guesser is unlikely ever to make.

    >>> full_run(0.1), full_run(0.5)
    (7, 16)
    """
    p = max(chance, _LOWEST_CHANCE)
    return next(n for n in count(1) if _MOST_GUESSES * (1 - p) * p**n <= _RISK)


def risk_for(questions: int) -> float:
    """The risk allowed to each possible number of right fixed questions. These risks add up."""
    return _RISK * min(1, 4 / (questions + 1))


def chance_of_at_least(right: int, chances: Sequence[float]) -> float:
    """The probability of guessing this many of some questions, with one try at each.

    >>> chance_of_at_least(2, [0.5, 0.5, 0.5])
    0.5
    """
    exactly = [1.0]
    for p in chances:
        exactly = [a * (1 - p) + b * p for a, b in zip([*exactly, 0], [0, *exactly], strict=True)]
    return sum(exactly[right:])


@cache
def chance_of_lead(lead: int, chances: tuple[float, ...]) -> float:
    """A bound on the probability that a guesser's leads in these practices ever total `lead`."""
    if lead <= 0 or not chances:
        return float(lead <= 0)
    p, others = chances[0], chances[1:]

    def reaches(n: int) -> float:
        # Every reader has the same first question, and with few answers, some habit will fit it.
        opening = p ** (n - 1) if p >= 0.25 else p**n
        # After each miss the run has to be one longer, which makes a geometric series.
        return min(1, opening + p ** (n + 1) / (1 - p))

    with_others = sum(
        (reaches(n) - reaches(n + 1)) * chance_of_lead(lead - n, others) for n in range(lead)
    )
    return reaches(lead) + with_others
