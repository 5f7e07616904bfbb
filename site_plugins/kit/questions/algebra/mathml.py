"""Shows a formula as it was read."""

from site_plugins.kit.html import Content, View, tag
from site_plugins.kit.numbers import localised, separator
from site_plugins.kit.questions.algebra.expressions import Expression

_LEAVES = ("number", "name", "brackets", "abs", "binom")


def mathml(expression: Expression) -> View:
    """The formula, typeset."""
    return tag("math", _row(expression), displaystyle="true")


def _row(expression: Expression) -> View:
    return tag("mrow", _terms(expression))


def _terms(expression: Expression) -> Content:
    kind, operands, text = expression
    match kind, operands:
        case "number", _:
            digits, _, power = text.lower().partition("e")
            mantissa = tag("mn", localised(digits))
            ten = tag("msup", tag("mn", 10), tag("mn", power.replace("-", "−")))
            return _fenced([mantissa, tag("mo", "×"), ten]) if power else mantissa
        case "name", _:
            base, _, index = text.partition("_")
            low = tag("mn" if index.isdigit() else "mi", index)
            return tag("msub", tag("mi", base), low) if index else tag("mi", base)
        case "+" | "-", [left, right]:
            return _terms(left), tag("mo", kind.replace("-", "−")), _operand(right)
        case "*", [left, right]:
            return _terms(left), _times(left, right), _operand(right)
        case "/", [above, below]:
            return tag("mfrac", _bare(above), _bare(below))
        case "^", [base, power]:
            return tag("msup", _base(base), _bare(power))
        case "!", [operand]:
            return _base(operand), tag("mo", "!", lspace=0, rspace=0)
        case "negative", [operand]:
            return tag("mo", "−", form="prefix"), _operand(operand)
        case "brackets", [inside]:
            return _fenced(_row(inside))
        case "abs", [inside]:
            return _fenced(_row(inside), "||")
        case "sqrt", [inside]:
            return tag("msqrt", _bare(inside))
        case "binom", [above, below]:
            return _fenced(tag("mfrac", _bare(above), _bare(below), linethickness=0))
    base = kind.removeprefix("log")
    name = tag("msub", tag("mi", "log"), tag("mn", base)) if base.isdigit() else tag("mi", kind)
    comma = tag("mo", separator())
    return name, _fenced([(comma if i else None, _bare(it)) for i, it in enumerate(operands)])


def _times(left: Expression, right: Expression) -> View:
    """A dot, unless the factors are clear without one."""
    while right.kind in ("^", "!"):
        right = right.operands[0]
    while left.kind == "*":
        left = left.operands[1]
    has_word = any(len(it.text.partition("_")[0]) > 1 for it in (left, right) if it.kind == "name")
    if has_word or right.kind in ("number", "/"):
        return tag("mo", "⋅")
    return tag("mspace", width="0em" if right.kind in _LEAVES else "0.17em")


def _fenced(inside: Content, fences: str = "()") -> View:
    return tag("mrow", tag("mo", fences[0]), inside, tag("mo", fences[1]))


def _bare(expression: Expression) -> View:
    """Without brackets, where a bar or a raised position already groups it."""
    return _bare(expression.operands[0]) if expression.kind == "brackets" else _row(expression)


def _base(expression: Expression) -> View:
    return _row(expression) if expression.kind in _LEAVES else _fenced(_row(expression))


def _operand(expression: Expression) -> Content:
    return _fenced(_row(expression)) if expression.kind == "negative" else _terms(expression)
