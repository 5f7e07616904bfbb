"""What came of testing a reader's code. This report is the answer that `Code` marks."""

import json
from contextlib import suppress
from typing import NamedTuple

from site_plugins.kit.questions.answers import Answer


class Failure(NamedTuple):
    """A test that failed, by its index. `got` is the result as text, or else the traceback.

    `where` is the first part of the result that differs, and `mistake` the index of a foreseen one.
    """

    test: int
    got: str
    raised: bool = False
    where: str = ""
    mistake: int | None = None


class Report(NamedTuple):
    """What came of the reader's `code`. If `passed` is None, it did not reach the tests."""

    code: str
    passed: int | None = None
    score: float = 0
    failure: Failure | None = None

    def answer(self) -> Answer:
        """The report as the page holds it."""
        return Answer(json.dumps(self._asdict(), separators=(",", ":")))


def report_in(answer: Answer) -> Report | None:
    """The report that an answer holds, if it holds one."""
    with suppress(ValueError, TypeError):
        report = Report(**json.loads(answer.typed))
        return report._replace(failure=report.failure and Failure(*report.failure))
    return None
