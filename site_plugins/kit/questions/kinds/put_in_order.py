"""The question that is answered by putting lines in order, such as those of a proof."""

import math
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from itertools import combinations

from site_plugins.kit.html import Content, View, tag
from site_plugins.kit.plain import plain
from site_plugins.kit.questions.answers import Answer, Guessing, Unreadable, Verdict
from site_plugins.kit.questions.inputs import Inputs
from site_plugins.kit.questions.kinds.choose import option_line
from site_plugins.kit.questions.kinds.partial_credit import tick
from site_plugins.kit.questions.kinds.shuffling import Shuffle, shuffled_unless
from site_plugins.kit.questions.question import Question, Words
from site_plugins.kit.text import note, rich
from site_plugins.kit.words import tr, trn

_MOST_LINES = 12


class PutInOrder(Question):
    """Put the `lines` in order, leaving out the `distractors`, each of which maps to its fault.

    A line follows all that are written before it, unless `needs` gives the numbers of the only
    ones that it must follow, counting from 1: with `{2: []}`, lines 1 and 2 may change places.
    """

    def __init__(
        self,
        prompt: Words,
        lines: Sequence[Words],
        why: Words,
        *,
        needs: Mapping[int, Collection[int]] | None = None,
        distractors: Mapping[str, Words] | Mapping[View, Words] | None = None,
        figure: View | None = None,
        worked: View | None = None,
    ) -> None:
        super().__init__(prompt, figure, worked)
        needs, distractors = needs or {}, distractors or {}
        if isinstance(lines, str) or not 2 <= len(lines) <= _MOST_LINES:
            raise ValueError(f"Give a list of 2 to {_MOST_LINES} lines, in a right order.")
        if not isinstance(distractors, Mapping):
            raise TypeError('Write the distractors as {"A line": "Why it does not belong", …}.')
        self.count, self.why = len(lines), why
        self.lines: list[Words] = [*lines, *distractors]
        self.faults = list(distractors.values())
        if len(set(self.lines)) < len(self.lines):
            raise ValueError("Two lines are the same, so nobody could tell which goes where.")
        for line, earlier in needs.items():
            if not 1 <= line <= self.count or not all(1 <= it < line for it in earlier):
                raise ValueError(
                    f"In needs, {line}: {list(earlier)} is not a line with lines written before "
                    f"it. They are numbered from 1 to {self.count}."
                )
        # All that each line must follow, directly or not.
        self.before: list[set[int]] = []
        for index in range(self.count):
            direct = [it - 1 for it in needs.get(index + 1, range(1, index + 1))]
            self.before.append(set(direct).union(*(self.before[it] for it in direct)))

    def draw(self, inputs: Inputs) -> Content:
        chosen = self._chosen(inputs.answer)
        faulty = self._fault(chosen)[0] if inputs.verdict and not inputs.verdict.right else None

        def offer(line: int) -> View:
            return option_line(inputs.checkbox(str(line), ordered=True), self.lines[line])

        def move(line: int, step: int, sign: str, label: str) -> View:
            others = [str(it) for it in chosen if it != line]
            others.insert(max(0, chosen.index(line) + step), str(line))
            arrow = tag("span", sign, role="img", aria_label=label)
            return inputs.button(arrow, Answer(picked=others), key=f"move{step}-{line}")

        def placed(line: int) -> View:
            words = plain(self.lines[line])
            up = move(line, -1, "↑", tr("Move up: #1", words))
            down = move(line, 1, "↓", tr("Move down: #1", words))
            mark = tick(False) if line == faulty else None
            return tag("li", offer(line), mark, None if inputs.solved else tag("div", up, down))

        answer = tag("ol", [placed(line) for line in chosen], class_="pgm-sequence")
        if inputs.solved:
            return answer if chosen else None
        order = self._order_shown(inputs.shuffled)
        left = [offer(line) for line in order if line not in chosen]
        return (
            self._instruction(tr("Select the lines in order.")),
            answer if chosen else None,
            tag("div", left, class_="pgm-options") if left else None,
            inputs.status(self.in_words(inputs.answer)),
        )

    def mark(self, answer: Answer) -> Verdict:
        chosen = self._chosen(answer)
        if len(chosen) < (2 if self.faults else self.count):
            raise Unreadable(
                tr("Select the lines in order first.") if self.faults else tr("Use every line.")
            )
        if why := self._fault(chosen)[1]:
            return Verdict(self._credit(chosen), why)
        return Verdict(1, rich(self.why))

    def right_answer(self) -> Answer:
        return Answer(picked=map(str, range(self.count)))

    def in_words(self, answer: Answer) -> str:
        chosen = enumerate(self._chosen(answer), 1)
        return "; ".join(f"{place}. {plain(self.lines[line])}" for place, line in chosen)

    def solution(self) -> Content:
        lines = [tag("li", rich(line), " ") for line in self.lines[: self.count]]
        others = (" ", tr("Some other orders are right too.")) if self._right_orders > 1 else None
        return tag("ol", lines, class_="pgm-lines"), rich(self.why), others

    def paper(self) -> Content:
        order = self._order_shown(self._shuffled_for_paper)
        lines = tag("ul", [tag("li", rich(self.lines[it])) for it in order], class_="pgm-blanks")
        return self.figure, self._instruction(tr("Number the lines in order.")), lines

    def guessing(self) -> Guessing:
        # The guesser knows how many lines belong, and whether the order on show is ruled out.
        orders = math.factorial(self.count) - self._right_orders * self._hides_order()
        chance = self._right_orders / orders / math.comb(len(self.lines), self.count)
        return Guessing(chance, self.in_words(self.right_answer()))

    def _instruction(self, how: str) -> View:
        return note(f"{how} {tr('Some do not belong.')}" if self.faults else how)

    def _chosen(self, answer: Answer) -> list[int]:
        known = {str(index): index for index in range(len(self.lines))}
        return [known[it] for it in answer.picked if it in known]

    def _order_shown(self, shuffle: Shuffle) -> Sequence[int]:
        def shows_answer(order: Sequence[int]) -> bool:
            lines = [it for it in order if it < self.count]
            is_right = all(self.before[it] <= set(lines[:place]) for place, it in enumerate(lines))
            return is_right and self._hides_order()

        return shuffled_unless(shuffle, len(self.lines), shows_answer)

    def _hides_order(self) -> bool:
        """Whether a right order is never shown. Where many are right, that would be a clue."""
        return 3 * self._right_orders <= math.factorial(self.count)

    def _fault(self, chosen: Sequence[int]) -> tuple[int | None, Content]:
        """The first line that is at fault, if any one is, and what is wrong, if anything is."""
        for place, line in enumerate(chosen):
            words = rich(self.lines[line])
            if line >= self.count:
                fault = rich(self.faults[line - self.count])
                return line, (rich(tr("“#1” does not belong."), words), " ", fault)
            if later := [it for it in chosen[place:] if it in self.before[line]]:
                needed = rich(self.lines[later[0]])
                return line, rich(tr("“#1” cannot come before “#2”."), words, needed)
            if not self.before[line] <= set(chosen):
                return line, rich(tr("“#1” needs a line that you left out."), words)
        if missing := self.count - len(chosen):
            return None, trn(missing, "#1 line is missing.", "#1 lines are missing.", missing)
        return None, None

    def _credit(self, chosen: Sequence[int]) -> float:
        """The share of the lines, times Kendall's τ of the pairs whose order matters."""
        lines = [it for it in chosen if it < self.count]
        pairs = list(combinations(lines, 2))
        ordered = sum(a in self.before[b] for a, b in pairs)
        inverted = sum(b in self.before[a] for a, b in pairs)
        agreement = max(0, ordered - inverted) / max(1, ordered + inverted)
        return agreement * max(0, 2 * len(lines) - len(chosen)) / self.count

    @cached_property
    def _right_orders(self) -> int:
        """How many orders are right, counted by the sets of lines that one can start with."""
        ways: dict[frozenset[int], int] = {frozenset(): 1}
        for _ in range(self.count):
            longer: dict[frozenset[int], int] = {}
            for start, count in ways.items():
                for line in range(self.count):
                    if line not in start and self.before[line] <= start:
                        longer[start | {line}] = longer.get(start | {line}, 0) + count
            ways = longer
        return sum(ways.values())
