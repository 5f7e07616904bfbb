"""`Code`: the reader writes a function, and the author's tests mark it.

The reader's code never runs here. The cells' Python runs it (`runtime/cells/exercise.py`), and the
answer that this question marks is the report of that run.
"""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any, TypeVar

from site_plugins.kit.form import current_form
from site_plugins.kit.html import Content, View, tag
from site_plugins.kit.questions.answers import Answer, Guessing, Unreadable, Verdict
from site_plugins.kit.questions.code.cases import UNSTATED, Arguments, Case, Result, called
from site_plugins.kit.questions.code.comparison import difference
from site_plugins.kit.questions.code.formatting import written, written_call
from site_plugins.kit.questions.code.report import Failure, Report, report_in
from site_plugins.kit.questions.code.source import highlighted, script, source_of
from site_plugins.kit.questions.inputs import Inputs
from site_plugins.kit.questions.question import Question, Words
from site_plugins.kit.text import listed, note, rich
from site_plugins.kit.views import code_panel
from site_plugins.kit.words import tr, trn

Returned = TypeVar("Returned")


class Code(Question):
    """Write the function `solution`, starting from the text of `starter`.

    Run tries the first few `tests`, which are shown as `examples`; Check tries them all. `mistakes`
    maps functions that are wrong in a foreseen way to what to say to whoever writes one. Where
    several results are right, `accepts(result, *arguments)` judges them. `tolerance` is the
    relative error allowed in a float.
    """

    def __init__(
        self,
        prompt: Words,
        solution: Callable[[*Arguments], Returned],
        starter: Callable[[*Arguments], object],
        tests: Iterable[Case[*Arguments]],
        why: Words = "",
        *,
        examples: int = 1,
        mistakes: Mapping[Callable[[*Arguments], object], Words] | None = None,
        accepts: Callable[[Returned, *Arguments], bool] | None = None,
        tolerance: float = 1e-6,
        figure: View | None = None,
        worked: View | None = None,
    ) -> None:
        super().__init__(prompt, figure, worked)
        self.tests: list[Case[*tuple[Any, ...]]] = list(tests)
        if not self.tests or not all(isinstance(test, Case) for test in self.tests):
            raise TypeError("Give a list of tests, each as Case(its, arguments).")
        self.name: str = getattr(solution, "__name__", "")
        self.why, self.tolerance, self.examples = why, tolerance, min(examples, len(self.tests))
        self._solution: Callable[..., object] = solution
        self._starter: Callable[..., object] = starter
        self._accepts: Callable[..., bool] | None = accepts
        self._mistakes: list[tuple[Callable[..., object], Words]] = [*(mistakes or {}).items()]

    @cached_property
    def _texts(self) -> tuple[str, str, dict[str, object]]:
        model, start = (source_of(it, self.name) for it in (self._solution, self._starter))
        return (
            script(model.text, model),
            script(start.text, start, model),
            start.given | model.given,
        )

    @property
    def solution_code(self) -> str:
        """The model solution, as a reader would write it."""
        return self._texts[0]

    @property
    def starter_code(self) -> str:
        """What the editor holds at first."""
        return self._texts[1]

    @property
    def given(self) -> Mapping[str, object]:
        """The names from the author's file that the reader's code can use."""
        return self._texts[2]

    def call(self, index: int) -> str:
        """A test, as the call that it makes."""
        return written_call(self.name, self.tests[index].arguments)

    def expected(self, index: int) -> object:
        """A right result for a test."""
        test = self.tests[index]
        if test.gives is not UNSTATED:
            return test.gives
        value, error = called(self._solution, test.arguments)
        if error:
            raise error
        return value

    def failure(self, index: int, result: Result) -> Failure | None:
        """How a test's result is wrong, if it is."""
        if (where := self._difference(index, result)) is None:
            return None
        arguments = self.tests[index].arguments
        alike = (self._is_alike(result, called(wrong, arguments)) for wrong, _ in self._mistakes)
        mistake = next((place for place, is_alike in enumerate(alike) if is_alike), None)
        got = repr(result.error) if result.error else written(result.value)
        return Failure(index, got, bool(result.error), where, mistake)

    def score(self, passed: int) -> float:
        """The share of the tests that pass, beyond as many as the starter passes already."""
        free = len(self.tests) - len(self._failed_by(self._starter))
        return max(0, passed - free) / max(1, len(self.tests) - free)

    def trial(self, index: int, got: str | None = None, raised: bool = False) -> View:
        """A test with its right result, and what the reader's code made of it."""
        call = tr("Example") if got is None else tr("Call")
        expected = tr("One right result") if self._accepts else tr("Expected")
        rows: dict[str, Content] = {
            call: highlighted(self.call(index)),
            expected: written(self.expected(index)),
        }
        if got is not None:
            rows[tr("Your code raised") if raised else tr("Your result")] = got
        cells = [(tag("span", name), " ", _listing(text), " ") for name, text in rows.items()]
        return tag("div", cells, class_="pgm-trial")

    def draw(self, inputs: Inputs) -> Content:
        if inputs.solved:
            report = report_in(inputs.answer)
            return _listing(highlighted(report.code)) if report else None
        editor = tag(
            "div",
            code_panel.listing(highlighted(self.starter_code)),
            code_panel.buttons(is_primary=False),
            code_panel.output(),
            id=current_form().element_id("code", inputs.seed),
            class_="pgm-runnable",
            data_exercise=inputs.seed.partition("/")[2],
            data_keep=True,
        )
        reminder = note(tr("Run is for trying things out, and is not marked."))
        return self._examples(), editor, reminder

    def mark(self, answer: Answer) -> Verdict:
        report = report_in(answer)
        if not report or report.code.strip() in ("", self.starter_code):
            raise Unreadable(tr("Write your code first."))
        if report.passed is None:
            raise Unreadable(tr("Your code could not be tested, so this try does not count."))
        count, failure = len(self.tests), report.failure
        if failure is None:
            passes = trn(count, "The test passes.", "All #1 tests pass.", count)
            return Verdict(1, (passes, " ", rich(self.why)))
        if failure.test >= count or failure.mistake not in (None, *range(len(self._mistakes))):
            raise Unreadable(tr("The tests have changed. Check your code again."))
        passes = tr("Tests passed: #1 of #2. This is the first that fails.", report.passed, count)
        trial = self.trial(failure.test, failure.got, failure.raised)
        return Verdict(report.score, (passes, " ", trial, self.advice(failure)))

    def advice(self, failure: Failure) -> Content:
        """What may help with a test that fails."""
        if failure.mistake is not None:
            return rich(self._mistakes[failure.mistake][1])
        if failure.got == "None":
            return rich(tr("Your function returned nothing. Does it reach a `return`?"))
        where = tag("code", failure.where)
        place = rich(tr("They first differ at #1."), where) if failure.where else None
        return place, " ", rich(self.tests[failure.test].hint)

    def right_answer(self) -> Answer:
        return Report(self.solution_code, len(self.tests), 1).answer()

    def in_words(self, answer: Answer) -> str:
        report = report_in(answer) or Report("")
        count = tr("Tests passed: #1 of #2.", report.passed or 0, len(self.tests))
        return f"{count}\n{report.code}"

    def solution(self) -> Content:
        return _listing(highlighted(self.solution_code)), rich(self.why)

    def paper(self) -> Content:
        room = [tag("div", class_="pgm-ruled")] * (self.solution_code.count("\n") // 2 + 2)
        return self.figure, self._examples(), _listing(highlighted(self.starter_code)), room

    def guessing(self) -> Guessing:
        return Guessing(0.01)

    def verify(self) -> None:
        for index in range(len(self.tests)):
            self.expected(index)  # If the solution raises, its own line is reported.
        # Both are tried as the text that a reader gets.
        solution = self._defined(self.solution_code)
        if failed := self._failed_by(solution):
            value, error = called(solution, self.tests[failed[0]].arguments)
            raise ValueError(
                f"The solution fails its own test {self.call(failed[0])}: it gives "
                f"{written(error or value)}, and {written(self.expected(failed[0]))} is expected."
            )
        if not self._failed_by(self._defined(self.starter_code)):
            raise ValueError("The starter passes every test. Add a test that it fails.")
        for wrong, _ in self._mistakes:
            if not self._failed_by(wrong):
                name = getattr(wrong, "__name__", wrong)
                raise ValueError(f"The mistake {name} passes every test. Add a test that it fails.")

    def _examples(self) -> Content:
        names = listed([tag("code", name) for name in self.given])
        given = note(tr("Your code can also use #1."), names) if self.given else None
        return [self.trial(index) for index in range(self.examples)], given

    def _defined(self, code: str) -> Any:
        names = dict(self.given)
        exec(code, names)
        return names[self.name]

    def _failed_by(self, function: Callable[..., object]) -> list[int]:
        results = enumerate(called(function, test.arguments) for test in self.tests)
        return [index for index, result in results if self._difference(index, result) is not None]

    def _difference(self, index: int, result: Result) -> str | None:
        expected = self.expected(index)
        if result.error:
            return ""
        # A result of quite another type may make a comparison raise.
        with suppress(Exception):
            if self._accepts:
                return None if self._accepts(result.value, *self.tests[index].arguments) else ""
            return difference(result.value, expected, self.tolerance)
        return ""

    def _is_alike(self, ours: Result, theirs: Result) -> bool:
        if ours.error or theirs.error:
            return type(ours.error) is type(theirs.error)
        with suppress(Exception):
            return difference(ours.value, theirs.value, self.tolerance) is None
        return False


def _listing(code: Content) -> View:
    return tag("code", code, class_="pgm-listing")
