"""The tests of a code question, and what a function makes of them."""

import copy
from collections.abc import Callable, Iterator
from typing import Any, Generic, NamedTuple, TypeVarTuple

from site_plugins.kit.questions.question import Words

Arguments = TypeVarTuple("Arguments")
UNSTATED: Any = object()


class Case(Generic[*Arguments]):
    """One call of the reader's function.

    It must return what the solution does, or `gives` if that is stated. `hint` is shown when
    this is the first test that fails.
    """

    def __init__(self, *arguments: *Arguments, gives: object = UNSTATED, hint: Words = "") -> None:
        self.arguments, self.gives, self.hint = arguments, gives, hint


class Result(NamedTuple):
    """What a call returned, or else what it raised."""

    value: Any = None
    error: BaseException | None = None


def called(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Result:
    """Call a function on its own copy of the arguments. What it yields counts as a list."""
    own = copy.deepcopy(arguments)
    try:
        value = function(*own)
        return Result(list(value) if isinstance(value, Iterator) else value)
    except (Exception, SystemExit) as error:
        return Result(error=error)
