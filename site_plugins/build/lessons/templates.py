"""Finds mistakes in an author's templates that would run, but show the reader something garbled."""

import ast
import re
from collections.abc import Iterator

from site_plugins.kit.slots import names_in, written
from site_plugins.kit.text import TEX

_TAKE_SLOTS = {"rich", "sentence", "note"}
# What Python makes of the start of \alpha, \beta, \frac, \nu, \rho, \theta and \vec.
_ESCAPED = re.compile(r"[\a\b\f\n\r\t\v](?=[a-z])")


def template_mistakes(tree: ast.Module) -> Iterator[tuple[int, str]]:
    """The line of each mistake, with its remedy."""
    nodes = list(ast.walk(tree))
    own = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    for node in nodes:
        if isinstance(node, ast.Constant) and _lost_a_backslash(node):
            problem = "Python took a backslash of this formula for an escape."
            yield node.lineno, f'{problem} Put an r before the string, as in r"$\\theta$".'
        elif (
            isinstance(node, ast.Call)
            and getattr(node.func, "id", "") in _TAKE_SLOTS - own
            and (problem := _unmatched_slots(node))
        ):
            yield node.lineno, problem


def _lost_a_backslash(node: ast.Constant) -> bool:
    if not isinstance(node.value, str):
        return False
    # A string that spans lines may hold real line breaks.
    text = node.value if node.lineno == node.end_lineno else node.value.replace("\n", " ")
    return any("\0" in found["tex"] for found in re.finditer(TEX, _ESCAPED.sub("\0", text)))


def _unmatched_slots(call: ast.Call) -> str:
    template, *values = call.args or [call]
    names = [it.arg for it in call.keywords if it.arg != "tone"]
    if None in names or any(isinstance(it, ast.Starred) for it in values) or not (values or names):
        return ""
    if not (isinstance(template, ast.Constant) and isinstance(template.value, str)):
        return ""
    slots = names_in(template.value)
    last = max([int(slot) for slot in slots if slot.isdecimal()], default=0)
    if values and not last:
        return 'This text has no slot for the values after it. Write #1, #2, as in "It is #1."'
    if last > len(values):
        return f"This text has a slot #{last}, but no value for it. Add one after the text."
    for name in filter(None, names):
        if name not in slots:
            return f"This text has no slot for {name}=. Write {written(name)} where it goes."
    for slot in slots if names else ():
        if not slot.isdecimal() and slot not in names:
            remedy = f"Add {slot}=… after the text, or write \\# for a plain #."
            return f"This text has a slot {written(slot)}, but no value for it. {remedy}"
    return ""
