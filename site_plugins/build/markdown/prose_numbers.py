"""Writes a computed number into prose or a formula, in the page's language."""

import re

from site_plugins.kit.language import current
from site_plugins.kit.numbers import localised


def formatted(value: object, spec: str) -> str:
    """A value as a format such as `.2f` writes it."""
    if not hasattr(value, "__float__"):
        return format(value, spec)
    text = format(value, spec).replace("-", "−")
    numeral = localised(text.removesuffix("%"))
    return current().percent.replace("#", numeral) if text.endswith("%") else numeral


def as_tex(text: str) -> str:
    """TeX would put a space after a decimal comma, and knows no other spaces than its own."""
    if current().decimal == ",":
        text = re.sub(r"(?<=\d),(?=\d)", "{,}", text)
    text = re.sub(r"(?<=[\u00a0\u202f])%|^%(?=\d)", r"\\%", text)
    return re.sub(r"(?<=\d)[\u00a0\u202f]", r"\\,", text).replace("’", r"\text{’}")
