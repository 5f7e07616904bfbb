"""Which question a seed gives. Stored progress holds seeds, so none of this may change."""

from collections.abc import Callable

import pgm_core
from site_plugins.kit.questions.question import Question

# After seed 0, each reader goes on from a random one of these, which `recording.js` picks.
READER_SEEDS = range(1000, 41_000)
# How often `balanced` makes another question, each from a seed below `_OTHER_SEEDS`.
TRIES = 60
_OTHER_SEEDS = 40_000


def balanced(make: Callable[[int], Question], seed: int, usual: str, shuffled: bool) -> Question:
    """The question for `seed`, evened out so that always giving one answer does not pay.

    Its answer is the `usual` one only half of the time, and if `shuffled` its options are in a
    random order. The build finds out which of these a practice needs.
    """
    question = make(seed)
    # Seed 0 is the one in the page, which stays as its author wrote it.
    if usual and seed:
        draws = pgm_core.Draws(seed, "balance")
        wants_usual = draws.uniform() < 0.5
        for _ in range(TRIES):
            if (question.guessing().answer == usual) == wants_usual:
                break
            question = make(draws.below(_OTHER_SEEDS))
    return question.shuffled() if shuffled else question
