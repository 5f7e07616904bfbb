"""The question that is answered with a word or two."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import product

from site_plugins.kit.html import Content, View, tag
from site_plugins.kit.questions.answers import Answer, Guessing, Unreadable, Verdict
from site_plugins.kit.questions.inputs import Inputs
from site_plugins.kit.questions.question import Question, Words
from site_plugins.kit.text import rich
from site_plugins.kit.words import tr

_LONGEST = 80
# Combining marks other than the stroke, without which ≠ would be =.
_ACCENT = re.compile("[\u0300-\u0337\u0339-\u036f]")
_STROKED = str.maketrans("øØłŁđĐı", "oOlLdDi")
# Quotation marks, hyphens in words, spaces other than between digits, and a final full stop.
_IGNORED = re.compile(
    r"""['"`‘’‚“”„«»\u00ad\u200b]|(?<=[^\W\d])[-‐–—](?=\w)|(?<!\d)\s|\s(?!\d)|(?<=\w)\.$"""
)


class ShortText(Question):
    """Type `answer`, or any one of several. Spaces, hyphens and quotation marks do not matter.

    Nor do `case` and `accents`, unless they are set. A slip of spelling costs no attempt.
    `mistakes` explains particular wrong answers; `hint` follows any other.
    """

    def __init__(
        self,
        prompt: Words,
        answer: str | Sequence[str],
        why: Words,
        *,
        mistakes: Mapping[str, Words] | None = None,
        hint: Words = "",
        case: bool = False,
        accents: bool = False,
        figure: View | None = None,
        worked: View | None = None,
    ) -> None:
        super().__init__(prompt, figure, worked)
        if isinstance(answer, int | float):
            raise TypeError(f"The answer {answer} is a number. Use Numeric for that.")
        self.answers = [answer] if isinstance(answer, str) else list(answer)
        self.why, self.hint, self.case, self.accents = why, hint, case, accents
        self.mistakes = {self._comparable(text): why for text, why in (mistakes or {}).items()}
        if not self.answers or not all(0 < len(it.strip()) <= _LONGEST for it in self.answers):
            raise ValueError(f"Give an answer of 1 to {_LONGEST} characters, or a list of them.")
        if both := [it for it in self.answers if self._comparable(it) in self.mistakes]:
            raise ValueError(
                f"{both[0]!r} is both right and a mistake. "
                "If they differ in case or accents, set case=True or accents=True."
            )

    def draw(self, inputs: Inputs) -> Content:
        return tag("div", inputs.text(tr("A word or phrase"), limit=_LONGEST), class_="pgm-long")

    def mark(self, answer: Answer) -> Verdict:
        typed = answer[0].strip()[:_LONGEST]
        readings, answers = _readings(typed), [it for a in self.answers for it in _readings(a)]
        rights = [self._comparable(it) for it in answers]
        for form in map(self._comparable, readings):
            if form in self.mistakes:
                return Verdict(0, rich(self.mistakes[form]))
            if form in rights:
                return Verdict(1, rich(self.why))
        if not typed or (not _has_word(typed) and all(map(_has_word, rights))):
            raise Unreadable(tr("Type an answer first."))
        pairs = list(product(readings, answers))
        caseless = partial(self._comparable, case=False)
        if any(caseless(a) == caseless(b) for a, b in pairs):
            return Verdict(0, (tr("Look again at the capital letters."), " ", rich(self.hint)))
        loose = [(_loose(a), _loose(b)) for a, b in pairs]
        if any(a == b for a, b in loose):
            return Verdict(0, (tr("Look again at the accents."), " ", rich(self.hint)))
        # A misspelt mistake is asked about too, so that being asked gives nothing away.
        loose += [(_loose(a), _loose(b)) for a, b in product(readings, self.mistakes)]
        if any(_is_misspelt(*pair) for pair in loose):
            raise Unreadable(tr("Check your spelling, and try again."))
        return Verdict(0, (tr("It is not “#1”.", typed), " ", rich(self.hint)))

    def right_answer(self) -> Answer:
        return Answer(self.answers[0])

    def guessing(self) -> Guessing:
        word = _loose(self.answers[0])
        # Translators: answers that anyone would try, parted by spaces.
        is_obvious = word in map(_loose, tr("yes no true false").split())
        return Guessing(0.5 if is_obvious else 0.1, word)

    def _comparable(self, text: str, case: bool = True) -> str:
        return _normalised(text, case and self.case, self.accents)


def _readings(text: str) -> list[str]:
    """The text with and without its article. In "a b", the "a" is a name."""
    # An article may end in an apostrophe, as in "l'arbre".
    first, _, rest = re.sub(r"^(\w+)['’]", r"\1’ ", text.strip()).partition(" ")
    # Translators: the articles that may be typed before a noun, parted by spaces.
    has_article = first.casefold() in tr("a an the").split() and re.match(r"\s*\w{2}", rest)
    return [text, rest] if has_article else [text]


def _normalised(text: str, case: bool, accents: bool) -> str:
    text = unicodedata.normalize("NFKD", (text if case else text.casefold()).replace("´", "'"))
    text = text if accents else _ACCENT.sub("", text).translate(_STROKED)
    return _IGNORED.sub("", " ".join(unicodedata.normalize("NFC", text).replace("−", "-").split()))


def _loose(text: str) -> str:
    return _normalised(text, case=False, accents=False)


def _has_word(text: str) -> bool:
    return any(map(str.isalnum, text))


def _is_misspelt(typed: str, word: str) -> bool:
    # Other digits make another answer, and so does a prefix: dependent is not independent.
    if re.findall(r"\d", typed) != re.findall(r"\d", word) or typed[:1] != word[:1]:
        return False
    return _is_within_edits(typed, word, edits=min(2, len(word) // 5))


def _is_within_edits(a: str, b: str, edits: int) -> bool:
    """Whether so many letters added, dropped, changed or swapped can turn `a` into `b`."""
    while a and a[:1] == b[:1]:
        a, b = a[1:], b[1:]
    if a == b or not edits:
        return a == b
    rests = [(a[1:], b), (a, b[1:]), (a[1:], b[1:])]
    if a[:2] == b[1::-1]:
        rests.append((a[2:], b[2:]))
    return any(_is_within_edits(*rest, edits=edits - 1) for rest in rests)
