"""A cursor over the tokens of a text format."""

import re
from itertools import islice

from pgm_core.errors import FormatError
from pgm_core.formats.fields import shown
from pgm_core.formats.limits import MAX_DEPTH

STRING = r'"[^"\\]*(?:\\.[^"\\]*)*"'
C_COMMENT = r"//[^\n]*|/\*.*?\*/"
END = ""


class Lexicon:
    """How a format splits into tokens: patterns for a comment, a token and their openers.

    Something matches at every place, and whatever is left open swallows the rest of the text.
    So no stretch is scanned over and over, and the time is linear.
    """

    __slots__ = ("opener", "scanner", "token")

    def __init__(self, comment: str, token: str, opener: str = "(?!)") -> None:
        self.token = token
        self.opener = opener
        self.scanner = re.compile(rf"\s*(?:{comment}|({token}|(?:{opener}).*|\S)|\Z)", re.DOTALL)

    def is_left_open(self, token: str) -> bool:
        return bool(re.match(self.opener, token)) and not re.fullmatch(self.token, token, re.DOTALL)


class Tokens:
    """The tokens of a text, then `END`, in `items`; `at` is the index of the next one."""

    __slots__ = ("_lexicon", "_text", "at", "items")

    def __init__(self, text: str, lexicon: Lexicon) -> None:
        self._text = text
        self._lexicon = lexicon
        self.at = 0
        self.items: list[str] = list(filter(None, lexicon.scanner.findall(text)))
        if self.items and lexicon.is_left_open(last := self.items[-1]):
            what = {'"': "quotation", "/": "comment"}.get(last[0], repr(last[0]))
            raise self.error_at(f"this {what} is never closed: {shown(last)}", len(self.items) - 1)
        self.items.append(END)

    def peek(self) -> str:
        return self.items[self.at]

    def take(self, wanted: str) -> str:
        """Return the next token; `wanted` describes it, in case the text has ended."""
        token = self.items[self.at]
        if token == END:
            raise self.unexpected(wanted)
        self.at += 1
        return token

    def accept(self, token: str) -> bool:
        """Pass over `token` if it comes next."""
        found = self.items[self.at] == token
        self.at += found
        return found

    def expect(self, token: str) -> None:
        if not self.accept(token):
            raise self.unexpected(repr(token))

    def until(self, closer: str) -> list[str]:
        """Return the tokens before the next `closer`, and pass over it."""
        start = self.at
        try:
            end = self.items.index(closer, start)
        except ValueError:
            raise self.error_at(f"the file ends before the {closer!r} needed here", start) from None
        self.at = end + 1
        return self.items[start:end]

    def check_depth(self, depth: int, what: str, at: int) -> None:
        """Refuse nesting so deep that a recursive reader could overflow the stack."""
        if depth > MAX_DEPTH:
            raise self.error_at(f"{what} nest deeper than the limit of {MAX_DEPTH}", at)

    def unexpected(self, wanted: str) -> FormatError:
        token = self.peek()
        found = "the file ends" if token == END else f"found {shown(token)}"
        return self.error_at(f"expected {wanted}, but {found}", self.at)

    def error_at(self, cause: str, at: int) -> FormatError:
        """Make the error for the token at an index. Only now are lines counted."""
        starts = (m.start(1) for m in self._lexicon.scanner.finditer(self._text) if m[1])
        offset = next(islice(starts, at, None), len(self._text.rstrip()))
        return FormatError(cause, self._text.count("\n", 0, offset) + 1)


def unquote(token: str) -> str:
    r"""Strip a token's quotation marks, if it has them, and undo `\"` and `\\`."""
    if token[0] != '"':
        return token
    return re.sub(r'\\(["\\])', r"\1", token[1:-1]) if "\\" in token else token[1:-1]
