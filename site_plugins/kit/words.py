"""Marks the words that a reader sees, and gives them in the reader's language.

A message is a literal with the slots `#1` to `#9`, which a translation may reorder. With values,
the result is plain text. Without them it is a template for `rich`, which keeps its values apart
from the markup.
"""

import re

from site_plugins.kit.language import current
from site_plugins.kit.language import later as later
from site_plugins.kit.numbers import number

SLOT = re.compile(r"#([1-9])")
# What gettext puts between a message's context and its English.
CONTEXT = "\x04"


def tr(message: str, *values: str | float, context: str = "") -> str:
    """A message, translated. `context` tells apart two meanings of the same English.

    >>> tr("Step #1 of #2", 3, 1200), tr("It is **#1**.")
    ('Step 3 of 1,200', 'It is **#1**.')
    """
    forms = current().messages.get(context + CONTEXT + message if context else message)
    return _filled(forms[0] if forms else message, values)


def trn(count: int, one: str, many: str, *values: str | float) -> str:
    """The form of a message that suits `count`. To show the count, pass it as a value too.

    >>> trn(1, "#1 path", "#1 paths", 1), trn(0, "#1 path", "#1 paths")
    ('1 path', '#1 paths')
    """
    language, size = current(), abs(count)
    if forms := language.messages.get(one):
        return _filled(forms[int(language.plurals[min(size, 100 + size % 100)])], values)
    return _filled(one if size == 1 else many, values)


def _filled(template: str, values: tuple[str | float, ...]) -> str:
    if not values:
        return template
    pieces = SLOT.split(template)
    for place in range(1, len(pieces), 2):
        slot = int(pieces[place])
        value = values[slot - 1] if slot <= len(values) else f"#{slot}"
        pieces[place] = value if isinstance(value, str) else number(value)
    return "".join(pieces)
