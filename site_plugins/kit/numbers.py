"""Writing numbers for people to read, as their language does."""

import math
from functools import lru_cache

from site_plugins.kit.language import current, later

_UNDEFINED = later("undefined")


def number(value: float, digits: int = 3) -> str:
    """A number to `digits` significant figures. The whole part is written in full,
    up to ten digits for a float and fifteen for an `int`.

    >>> number(19899), number(1 / 14), number(0.5), number(-2.5e-9)
    ('19,899', '0.0714', '0.5', '−2.5×10⁻⁹')
    """
    if isinstance(value, int):
        if abs(value) < 10**15:
            return localised(f"{value:,d}".replace("-", "−"))
        exponent = math.floor(math.log10(abs(value)))  # It may be too large for a float.
        return localised(_scientific(value / 10**exponent, exponent, digits))
    if not is_finite(value):
        return fixed(value)
    return localised(_significant(float(value), digits))


@lru_cache(maxsize=4096)
def _significant(value: float, digits: int) -> str:
    """A finite number, written the English way."""
    size = abs(value)
    if size and not 1e-5 <= size < 1e10:
        mantissa, power = f"{value:.12e}".split("e")
        return _scientific(float(mantissa), int(power), digits)
    decimals = max(0, digits - 1 - math.floor(math.log10(size))) if size else 0
    text = _rounded(value, decimals)
    return text.rstrip("0").removesuffix(".") if decimals else text


def fixed(value: float, decimals: int = 3) -> str:
    """A number with this many decimals, for columns that should line up.

    >>> fixed(0.5), fixed(-0.00001, 2), fixed(0.125, 2)
    ('0.500', '0.00', '0.13')
    """
    if not is_finite(value):
        return "∞" if value > 0 else "−∞" if value < 0 else _undefined()
    return localised(_rounded(value, decimals))


def _rounded(value: float, decimals: int) -> str:
    # The nudge rounds halves up, as people do, and hides last-bit differences between machines.
    nudged = value * (1 + 1e-13) if abs(value) < 10 ** (10 - decimals) else value
    return f"{nudged:z,.{decimals}f}".replace("-", "−")


def percent(share: float, decimals: int = 1) -> str:
    """A share of one as a percentage.

    >>> percent(1 / 14)
    '7.1%'
    """
    text = fixed(100 * share, decimals)
    return current().percent.replace("#", text) if is_finite(share) else text


def localised(numeral: str) -> str:
    """One number that was written the English way, as by `f"{x:,g}"`, in the reader's way."""
    language = current()
    if language.decimal == "." and language.group == ",":
        return numeral
    return numeral.translate({ord("."): language.decimal, ord(","): language.group})


def separator() -> str:
    """What goes between the numbers of a list or a pair: a semicolon, if decimals have commas."""
    return ";" if current().decimal == "," else ","


def equals(*values: float, digits: int = 3) -> str:
    """The sign for an equation that shows these numbers to `digits` figures: ≈ if that rounds any.

    >>> equals(0.1, 0.7, 0.1 * 0.7), equals(999.5, 100, 99950), equals(999.5, digits=4)
    ('=', '≈', '=')
    """
    return "=" if all(number(it, digits) == number(it, 12) for it in values) else "≈"


def is_finite(value: float) -> bool:
    """Like `math.isfinite`, but also for whole numbers too large for a float."""
    return -math.inf < value < math.inf


def power_of_ten(exponent: int) -> str:
    """Ten to a power, with the exponent raised."""
    return "10" + str(exponent).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))


def _scientific(mantissa: float, exponent: int, digits: int) -> str:
    if round(abs(mantissa), digits - 1) >= 10:
        mantissa, exponent = mantissa / 10, exponent + 1
    lead, power = _significant(mantissa, digits), power_of_ten(exponent)
    return power if lead == "1" else f"{lead}×{power}"


def _undefined() -> str:
    return current().messages.get(_UNDEFINED, [_UNDEFINED])[0]
