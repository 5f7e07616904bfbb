"""Reads a formula by recursive descent. Nothing that a reader types is ever run."""

from collections.abc import Collection

from site_plugins.kit.numbers import separator
from site_plugins.kit.questions.algebra.expressions import OF_TWO_ARGUMENTS, Expression
from site_plugins.kit.questions.algebra.tokens import Token, tokens
from site_plugins.kit.questions.answers import Unreadable
from site_plugins.kit.words import tr

LONGEST = 200
_DEEPEST = 24
_OPERANDS = frozenset({"number", "name", "function", "(", "√"})


def parse(text: str, variables: Collection[str], tight: bool = False) -> Expression:
    """The formula in `text`, after any equals sign. If `tight`, 1/2x is 1/(2x) and e^2x, e^(2x)."""
    if len(text) > LONGEST:
        raise Unreadable(tr("A formula may have at most #1 characters.", LONGEST))
    parser = _Parser(tokens(text.partition("=")[2] or text, variables), tight)
    whole = parser.sum()
    if parser.next == ")":
        raise Unreadable(tr("A bracket is closed that was never opened."))
    if parser.next:
        raise Unreadable(tr("“#1” is out of place.", parser.next))
    return whole


class _Parser:
    def __init__(self, found: list[Token], tight: bool) -> None:
        self._remaining, self._tight = found[::-1], tight
        self._last, self._depth, self._in_bars = "", 0, False

    @property
    def next(self) -> str:
        return self._remaining[-1].kind if self._remaining else ""

    def sum(self) -> Expression:
        total = self._product()
        while self.next in ("+", "-"):
            total = Expression(self._take().kind, (total, self._product()))
        return total

    def _take(self) -> Token:
        self._last = self.next
        return self._remaining.pop()

    def _product(self) -> Expression:
        if self.next == "-":  # So that −a/b is shown with its sign in front.
            self._take()
            return Expression("negative", (self._factors(),))
        return self._factors()

    def _factors(self) -> Expression:
        product = self._signed()
        while self.next in ("*", "/") or self._is_adjacent():
            sign = self._take().kind if self.next in ("*", "/") else "*"
            operand = self._signed()
            while sign == "/" and self._tight and self._is_adjacent():
                operand = Expression("*", (operand, self._signed()))
            product = Expression(sign, (product, operand))
        return product

    def _is_adjacent(self) -> bool:
        """Whether a factor follows with no sign, as in 2x."""
        if self.next == "number" and self._last in ("number", "name"):
            number = self._remaining[-1].text
            raise Unreadable(tr("Put a sign before #1, such as * or ^.", number))
        return self.next in _OPERANDS or (self.next == "|" and not self._in_bars)

    def _signed(self) -> Expression:
        self._depth += 1
        if self._depth > _DEEPEST:
            raise Unreadable(tr("That formula is nested too deeply."))
        if self.next in ("+", "-"):
            is_negative, operand = self._take().kind == "-", self._signed()
            found = Expression("negative", (operand,)) if is_negative else operand
        else:
            found = self._atom()
            while self.next == "!":
                found = Expression(self._take().kind, (found,))
            if self.next == "^":
                self._take()
                power = self._juxtaposed() if self._tight else self._signed()
                found = Expression("^", (found, power))
        self._depth -= 1
        return found

    def _juxtaposed(self) -> Expression:
        """Factors with nothing between them, up to a bracket or a function: the 2x of ln 2x."""
        product = self._signed()
        while self.next == "name":
            product = Expression("*", (product, self._signed()))
        return product

    def _atom(self) -> Expression:
        if not self.next:
            raise Unreadable(tr("The formula stops too soon."))
        kind, text = self._take()
        if kind in ("number", "name"):
            return Expression(kind, text=text)
        if kind == "function":
            return self._call(text)
        if kind == "√":
            return self._call("sqrt") if self.next == "(" else Expression("sqrt", (self._signed(),))
        if kind in ("(", "|"):
            inside = self._until(")" if kind == "(" else "|")
            if len(inside) > 1:
                raise Unreadable(tr("“#1” is out of place.", ","))
            return Expression("brackets" if kind == "(" else "abs", inside)
        raise Unreadable(tr("Something is missing before “#1”.", kind))

    def _until(self, closing: str) -> tuple[Expression, ...]:
        outer, self._in_bars = self._in_bars, closing == "|"
        inside = [self.sum()]
        while self.next == ",":
            self._take()
            inside.append(self.sum())
        if self.next != closing:
            raise Unreadable(tr("A “#1” is missing.", closing))
        self._take()
        self._in_bars = outer
        return tuple(inside)

    def _call(self, name: str) -> Expression:
        power = None
        if self.next == "^":
            self._take()
            if self.next not in ("number", "("):  # sin^-1 could be either inverse.
                raise Unreadable(tr("Put the power after the brackets, as in #1(x)^2.", name))
            power = self._atom()
        operands: tuple[Expression, ...] = ()
        count = 2 if name in OF_TWO_ARGUMENTS or name == "frac" else 1
        # TeX gives each operand its own brackets.
        while self.next == "(" and len(operands) < count:
            self._take()
            operands += self._until(")")
        operands = operands or (self._juxtaposed(),)
        if len(operands) != count:
            example = f"{name}(a{separator()} b)" if count == 2 else f"{name}(x)"
            raise Unreadable(tr("Write it as #1.", example))
        call = Expression("/" if name == "frac" else name, operands)
        return Expression("^", (call, power)) if power else call
