"""Splits a typed formula into numbers, names and signs. The known names decide where each ends."""

import re
from collections.abc import Collection
from typing import NamedTuple

from site_plugins.kit.language import current
from site_plugins.kit.questions.algebra.expressions import CONSTANTS, FUNCTIONS
from site_plugins.kit.questions.answers import Unreadable
from site_plugins.kit.words import tr

_SPELT = """alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho
sigma tau upsilon phi chi psi omega"""
_SMALL = dict(zip("αβγδεζηθικλμνξοπρστυφχψω", _SPELT.split(), strict=True))
_GREEK = _SMALL | {letter.upper(): name.title() for letter, name in _SMALL.items()}
_LETTERS = {name: letter for letter, name in _GREEK.items()}
_ALIASES = {
    "asin": "arcsin",
    "acos": "arccos",
    "atan": "arctan",
    "choose": "binom",
    "log_2": "log2",
    "log_10": "log10",
    "Gamma": "Γ",
    "frac": "frac",
}
_LOOKALIKES = str.maketrans("−–×·⋅∗÷µϵϕϑ[]{}", "--****/μεφθ()()")
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻ⁿ", "0123456789-n")
_LOWERED = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
_NUMBER = r"(\d+(MARK\d+|\.)?|\.\d+)([eE][+-]?\d+)?"
_WORD = re.compile(r"[^\W\d]\w*")


class Token(NamedTuple):
    """A "number", "name" or "function" with its text, or a sign, which is its own kind."""

    kind: str
    text: str = ""


def symbol(name: str) -> str:
    """A variable as it is shown.

    >>> symbol("theta1"), symbol("x_max"), symbol("rate")
    ('θ_1', 'x_max', 'rate')
    """
    found = re.fullmatch(r"([^\W\d_]+)(?:_?(\d+)|_([^\W_]+))?", _normalised(name))
    if not found:
        raise ValueError(f"Name a variable as x, x_1, rate or theta is named, not {name!r}.")
    base, index = _LETTERS.get(found[1], found[1]), found[2] or found[3]
    return f"{base}_{index}" if index else base


def tokens(text: str, variables: Collection[str]) -> list[Token]:
    """The tokens of `text`, in which each of the `variables` may be written in any usual way."""
    text, found, at = _normalised(text), [], 0
    # Where decimals have a point, a comma may be one too, unless it could separate two arguments.
    has_pairs = current().decimal == "." and re.search("binom|choose|min|max", text, re.IGNORECASE)
    numeral = re.compile(_NUMBER.replace("MARK", "[.]" if has_pairs else "[.,]"), re.ASCII)
    spellings = _spellings(variables)
    while at < len(text):
        if number := numeral.match(text, at):
            found.append(Token("number", _with_point(number[0])))
            at = number.end()
        elif word := _WORD.match(text, at):
            if not (split := _split(word[0], spellings)):
                raise _unknown(word[0], variables)
            names, length = split
            found += names
            at += length
        elif text[at] in "+-*/^!()|,;√ ":
            found += [] if text[at] == " " else [Token(text[at].replace(";", ","))]
            at += 1
        else:
            raise Unreadable(tr("“#1” has no meaning in a formula.", text[at]))
    return found


def _with_point(numeral: str) -> str:
    own = current().decimal
    if own not in numeral and (parts := re.fullmatch(r"([1-9]\d{0,2})[.,](\d{3})", numeral)):
        texts = numeral, "".join(parts.groups()), own.join(parts.groups())
        raise Unreadable(tr("Does #1 mean #2 or #3? Type it in one of those two ways.", *texts))
    return numeral.replace(",", ".")


def _normalised(text: str) -> str:
    """With one way of writing each sign, and what people bring from TeX and Python taken out."""
    text = re.sub(r"\\(left|right)|\\[,;! ]|\$|\b(np|math)\.", " ", " ".join(text.split()))
    text = re.sub(r"\\(cdot|times)", "*", text).replace("**", "^").replace("\\", " ")
    text = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻ⁿ]+", lambda it: f"^({it[0].translate(_RAISED)})", text)
    text = re.sub("[₀-₉]+", lambda it: f"_{it[0].translate(_LOWERED)}", text)
    return re.sub(r"_\((\w+)\)", r"_\1 ", text.translate(_LOOKALIKES)).strip()


def _spellings(variables: Collection[str]) -> dict[str, Token]:
    """What each known word stands for, longest first."""
    known = {name: Token("function", name) for name in FUNCTIONS}
    known |= {word: Token("function", name) for word, name in _ALIASES.items()}
    for name in (*CONSTANTS, *variables):
        base, _, index = name.partition("_")
        for start in (base, _GREEK.get(base, base)):
            for word in (start + index, f"{start}_{index}" if index else start):
                known[word] = Token("name", name)
    # A phone starts with a capital, and that is forgiven wherever it can mean nothing else.
    capitals = {word[0].upper() + word[1:]: it for word, it in known.items() if word != "e"}
    return dict(sorted((capitals | known).items(), key=lambda pair: -len(pair[0])))


def _split(word: str, spellings: dict[str, Token]) -> tuple[list[Token], int] | None:
    """The known names that make up `word` as far as its end or a digit, and their length."""
    ways: dict[int, tuple[list[Token], int]] = {len(word): ([], len(word))}
    for at in reversed(range(len(word))):
        if word[at] in "0123456789":
            ways[at] = [], at
        for spelling, token in spellings.items():
            if word.startswith(spelling, at) and (rest := ways.get(at + len(spelling))):
                ways[at] = [token, *rest[0]], rest[1]
                break
    return ways.get(0)


def _unknown(word: str, variables: Collection[str]) -> Unreadable:
    problem = tr("“#1” is not known here.", word)
    if variables:
        problem += " " + tr("Write the formula in terms of #1.", ", ".join(variables))
    return Unreadable(problem)
