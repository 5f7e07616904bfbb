"""The mastery rule. `docs/manual/progress.md` states it for readers."""

from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any, NamedTuple, TypeAlias

from site_plugins.kit.progress import luck

# Each question's first answers, oldest first: "1" for a right one and "0" for any other.
# Where partial credit or dropped marks matter, the fields of a `Runs` instead.
Marks: TypeAlias = Mapping[str, Any]

MASTERED_PERCENT = 80
_MOST_MARKS = 30
# The topic of a question that counts towards nothing.
UNSCORED = "none"


class Topic(NamedTuple):
    """A lesson, with the questions and the practice that count towards it.

    Each maps an id to the chance that a guess is right.
    """

    title: str
    link: str
    questions: Mapping[str, float]
    practice: Mapping[str, float]
    practice_link: str = ""
    about: str = ""
    part: str = ""


class Runs(NamedTuple):
    """The answers to one question or practice: the latest `marks`, and the best runs of right ones.

    A run's lead is its length less the misses before it. `credit` is the percentage earned by a
    first answer that was partly right, or that has parts still to answer and so no mark yet.
    """

    marks: str
    lead: int
    longest: int
    credit: int | None = None


def runs_of(marks: str | Sequence[Any]) -> Runs:
    """Read one entry of `Marks`.

    >>> runs_of("1001110")
    Runs(marks='1001110', lead=1, longest=3, credit=None)
    """
    if not isinstance(marks, str):
        return Runs(*marks)
    lengths = [len(run) for run in marks.split("0")]
    return Runs(marks, max(n - misses for misses, n in enumerate(lengths)), max(lengths))


class Standing(NamedTuple):
    """Where a reader stands in one topic, which has a point for each question and practice.

    `percent` is rounded down, and `slipped` says whether any first answer was wrong. `run` is the
    run under way in the topic's first practice, and `run_needed` the length at which it earns its
    points, or 0 if they are earned.
    """

    topic: Topic
    percent: int
    total: int
    unanswered: int
    started: bool
    slipped: bool
    questions_tried: int
    run: int
    run_needed: int

    @property
    def only_practice_left(self) -> bool:
        """Whether every fixed question has been answered."""
        return self.questions_tried == len(self.topic.questions)

    @property
    def mastered(self) -> bool:
        """Whether the reader can move on."""
        return self.percent >= MASTERED_PERCENT

    @property
    def weak(self) -> bool:
        """Whether wrong answers, and not only missing ones, stand in the way."""
        return self.slipped and not self.mastered


def standing(topic: Topic, marks: Marks) -> Standing:
    """Apply the rule.

    A question earns as much of its point as its first answer deserves. A run of right answers in
    practice earns the points of the practice, and what the questions lost. No answer lowers it.

    >>> topic = Topic("Paths", "paths.html", dict.fromkeys("abc", 0.1), {"drill": 0.1})
    >>> [standing(topic, {"a": "1", "b": "0", "c": "0", "drill": run}).percent
    ...  for run in ("", "11", "111", "0111", "01111")]
    [25, 75, 100, 75, 100]
    """
    asked = [runs_of(marks.get(name, "")) for name in topic.questions]
    practised = [runs_of(marks.get(name, "")) for name in topic.practice]
    firsts = [each.marks[:1] for each in asked]
    answers = firsts + [each.marks for each in practised]
    earned = 100 * firsts.count("1") + sum(each.credit or 0 for each in asked)
    practice = _practice(topic, asked, practised, earned) if practised else _Practice()
    return Standing(
        topic,
        percent=min((earned + practice.earned) // len(answers), practice.ceiling),
        total=len(answers),
        unanswered=answers.count(""),
        started=any(each.marks or each.credit is not None for each in asked + practised),
        slipped="0" in "".join(answers),
        questions_tried=len(firsts) - firsts.count(""),
        run=practice.run,
        run_needed=practice.run_needed,
    )


class _Practice(NamedTuple):
    """What practice has `earned`, in hundredths of a point, and the topic's highest percentage."""

    earned: int = 0
    ceiling: int = 100
    run: int = 0
    run_needed: int = 0


def _practice(topic: Topic, asked: list[Runs], practised: list[Runs], so_far: int) -> _Practice:
    """The fixed questions that were `asked` have earned `so_far` hundredths of a point."""
    chances = tuple(topic.practice.values())
    # Partial credit is easier to guess, so only wholly right answers rule out luck.
    right = sum(each.marks.startswith("1") for each in asked)
    by_luck = luck.chance_of_at_least(right, [*topic.questions.values()])
    risk = luck.risk_for(len(asked))
    unlikely = next(n for n in count(1) if by_luck * luck.chance_of_lead(n, chances) <= risk)
    lead, goal = sum(each.lead for each in practised), max(unlikely, len(asked) - right + 1)

    lost = sum(100 - (each.credit or 0) for each in asked if each.marks.startswith("0"))
    at_stake = 100 * len(practised) + lost
    full = [luck.full_run(chance) for chance in chances]
    if lead >= goal or any(each.longest >= n for each, n in zip(practised, full, strict=True)):
        return _Practice(at_stake)
    # Only a lead earns a share: any guesser who goes on has a fairly long run in the end.
    unearned = 100 * (len(asked) + len(practised)) - so_far
    ceiling = MASTERED_PERCENT - 1 if by_luck > risk else 100
    run, needed = _under_way(practised[0], goal - lead, full[0])
    return _Practice(min(at_stake, unearned * lead // goal), ceiling, run, needed)


def _under_way(runs: Runs, lacking: int, full: int) -> tuple[int, int]:
    """The present run, and the length at which it adds the `lacking` lead or is `full`."""
    run = len(runs.marks.rpartition("0")[2])
    enough = runs.lead + lacking + runs.marks.count("0")
    # A lead counts the misses from the start, so it cannot grow once marks are being dropped.
    in_time = len(runs.marks) - run + enough <= _MOST_MARKS
    return run, min(enough, full) if in_time else full


def overall(standings: Sequence[Standing]) -> int:
    """The mean of the topics' mastery, as a percentage rounded down."""
    return sum(each.percent for each in standings) // len(standings) if standings else 0


def next_up(standings: Sequence[Standing]) -> Standing | None:
    """The first topic not mastered, passing over those where only practice is left."""
    waiting = [each for each in standings if not each.mastered]
    unfinished = [each for each in waiting if not (each.started and each.only_practice_left)]
    return next(iter(unfinished or waiting), None)
