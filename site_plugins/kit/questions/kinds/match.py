"""The question that is answered by matching each item with a target."""

import math
from collections.abc import Mapping, Sequence

from site_plugins.kit.controls.markup import chip
from site_plugins.kit.html import Content, View, classes, tag
from site_plugins.kit.plain import plain
from site_plugins.kit.questions.answers import Answer, Guessing, Unreadable, Verdict
from site_plugins.kit.questions.inputs import Inputs
from site_plugins.kit.questions.kinds.partial_credit import beyond_guessing, tick
from site_plugins.kit.questions.kinds.shuffling import Shuffle, shuffled_unless
from site_plugins.kit.questions.question import Question, Words
from site_plugins.kit.text import as_label, rich
from site_plugins.kit.words import tr

_MOST_TARGETS = 12
# Targets with more characters than this in all are listed once, and picked by letter.
_MOST_REPEATED = 48


class Match(Question):
    """Match each item of `pairs` with its target. Items that share a target form a group.

    `distractors` are targets that match nothing. `mistakes` explains a wrong (item, target).
    The targets are shown in a random order, and so are the items if `shuffle`.
    """

    def __init__(
        self,
        prompt: Words,
        pairs: Mapping[str, Words] | Mapping[View, Words] | Mapping[Words, Words],
        why: Words,
        *,
        distractors: Sequence[Words] = (),
        mistakes: Mapping[tuple[Words, Words], Words] | None = None,
        shuffle: bool = True,
        figure: View | None = None,
        worked: View | None = None,
    ) -> None:
        super().__init__(prompt, figure, worked)
        if not isinstance(pairs, Mapping) or isinstance(distractors, str):
            raise TypeError('Write the pairs as {"item": "target", …}, and distractors as a list.')
        self.items: list[Words] = list(pairs)
        self.targets = list(dict.fromkeys([*pairs.values(), *distractors]))
        self.right_targets = [self.targets.index(target) for target in pairs.values()]
        self.why, self.mistakes, self.shuffle = why, mistakes or {}, shuffle
        if len(self.items) < 2 or not 2 <= len(self.targets) <= _MOST_TARGETS:
            raise ValueError(f"A Match needs two or more items, and 2 to {_MOST_TARGETS} targets.")
        for pair in self.mistakes:
            if len(pair) != 2 or pair[0] not in self.items or pair[1] not in self.targets:
                raise ValueError(f"The mistake {pair!r} is not (an item, a target).")

    def draw(self, inputs: Inputs) -> Content:
        rows, order = self._order_shown(inputs.shuffled)
        words = [plain(target) for target in self.targets]
        by_letter = sum(map(len, words)) > _MOST_REPEATED or any(map(_is_picture, self.targets))

        def label(place: int, target: int) -> View:
            if not by_letter:
                return as_label(self.targets[target])
            letter = chr(65 + place)
            return tag("span", letter, role="img", aria_label=f"{letter}: {words[target]}")

        def line(index: int, item: Words) -> View:
            is_right = inputs.answer[index] == str(self.right_targets[index])
            mark = tick(is_right if inputs.verdict and inputs.answer[index] else None)
            chips = [chip(inputs.radio(str(it), index), label(i, it)) for i, it in enumerate(order)]
            return tag(
                "div",
                tag("div", rich(item), class_="pgm-scroll"),
                tag("div", chips, mark),
                class_="pgm-pair",
                role="radiogroup",
                aria_label=plain(item),
            )

        lines = [line(index, self.items[index]) for index in rows]
        return self._lettered(order) if by_letter else None, tag("div", lines, class_="pgm-options")

    def mark(self, answer: Answer) -> Verdict:
        chosen = self._chosen(answer)
        if len(chosen) < len(self.items):
            raise Unreadable(tr("Match every item first."))
        wrongs = [
            (self.items[i], self.targets[it])
            for i, it in chosen.items()
            if it != self.right_targets[i]
        ]
        if not wrongs:
            return Verdict(1, rich(self.why))
        item, target = next((pair for pair in wrongs if pair in self.mistakes), wrongs[0])
        if _is_picture(item) or _is_picture(target):
            why = rich(tr("The pairs with a cross do not go together."))
        else:
            why = rich(tr("“#1” does not go with “#2”."), rich(item), rich(target))
        count, free = len(self.items), max(map(self.right_targets.count, self.right_targets))
        score = beyond_guessing(count - len(wrongs), count, free)
        return Verdict(score, (why, " ", rich(self.mistakes.get((item, target), ""))))

    def right_answer(self) -> Answer:
        return Answer(*map(str, self.right_targets))

    def in_words(self, answer: Answer) -> str:
        pairs = self._chosen(answer).items()
        return "; ".join(f"{plain(self.items[i])}: {plain(self.targets[it])}" for i, it in pairs)

    def solution(self) -> Content:
        lines = [
            tag("li", rich(item), ": ", tag("strong", rich(self.targets[target])), " ")
            for item, target in zip(self.items, self.right_targets, strict=True)
        ]
        return tag("ul", lines, class_="pgm-lines"), rich(self.why)

    def paper(self) -> Content:
        rows, order = self._order_shown(self._shuffled_for_paper)
        lines = [tag("li", rich(self.items[index])) for index in rows]
        return self.figure, self._lettered(order), tag("ul", lines, class_="pgm-blanks")

    def guessing(self) -> Guessing:
        words = [plain(self.targets[it]) for it in self.right_targets]
        if self.shuffle:
            words = sorted(map("{} → {}".format, map(plain, self.items), words))
        return Guessing(1 / (self._possible_answers() - self._hides_order()), "; ".join(words))

    def _possible_answers(self) -> int:
        """The answers open to a guesser who knows how many items share each target."""
        sizes = [self.right_targets.count(target) for target in set(self.right_targets)]
        sortings = math.factorial(len(self.right_targets)) // math.prod(map(math.factorial, sizes))
        return sortings * math.comb(len(self.targets), len(sizes))

    def _hides_order(self) -> bool:
        """Whether the targets never stand in their items' order. Of two, that would be a clue."""
        return len(set(self.right_targets)) == len(self.right_targets) and len(self.targets) > 2

    def _chosen(self, answer: Answer) -> dict[int, int]:
        known = {str(index): index for index in range(len(self.targets))}
        return {i: known[answer[i]] for i in range(len(self.items)) if answer[i] in known}

    def _order_shown(self, shuffle: Shuffle) -> tuple[Sequence[int], Sequence[int]]:
        """The order in which the items are shown, and that of the targets."""
        places = range(len(self.items))
        rows = shuffle(places, "items") if self.shuffle else places

        def shows_answer(order: Sequence[int]) -> bool:
            lined_up = [self.right_targets[it] for it in rows]
            return self._hides_order() and [*order[: len(rows)]] == lined_up

        return rows, shuffled_unless(shuffle, len(self.targets), shows_answer)

    def _lettered(self, order: Sequence[int]) -> View:
        lines = [tag("li", tag("div", rich(self.targets[it]), class_="pgm-scroll")) for it in order]
        is_gallery = all(map(_is_picture, self.targets))
        return tag("ol", lines, class_=classes("lines", "targets", is_gallery and "pictured"))


def _is_picture(words: Words) -> bool:
    return any(start in rich(words).html for start in ("<div", "<img"))
