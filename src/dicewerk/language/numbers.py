"""Numbers as English and German readers write them, also far outside the range of a float."""

import math
from decimal import Decimal
from fractions import Fraction
from functools import cache

from dicewerk import limits

_GERMAN = str.maketrans(",.", ".,")
_PLAIN_STR_BITS = 2_000  # below 640 digits, the least that a host program can set as the limit of str()
_SMALLEST_PERCENTAGE = 1e-5


def digits(number: int) -> str:
    """`str(number)`, without Python's limit on its length."""
    if number.bit_length() < _PLAIN_STR_BITS:
        return str(number)
    try:
        from flint import fmpz
    except ModuleNotFoundError:  # as in the browser's worker for rolls, whose numbers are not much longer
        return str(Decimal(number))
    return str(fmpz(number))


def fraction_text(number: int | Fraction) -> str:
    """`7` or `7/2`, the same in every language."""
    if number.denominator == 1:
        return digits(number.numerator)
    return f"{digits(number.numerator)}/{digits(number.denominator)}"


def localise(english: str, lang: str) -> str:
    """Turn the points and commas of an English number into the language's."""
    return english.translate(_GERMAN) if lang == "de" else english


def format_exact(number: int | Fraction, lang: str) -> str:
    """Every digit: `1,296` or `7/2`."""
    if number.denominator == 1 and number.numerator.bit_length() < _PLAIN_STR_BITS:
        return localise(f"{number.numerator:,}", lang)
    return fraction_text(number)


def format_count(number: int, lang: str) -> str:
    """A whole number in full while it is readable, else its size: `1,296` or `≈ 1.42e778`."""
    if abs(number) < 10**21:
        return format_exact(number, lang)
    return "≈ " + localise(scientific(number, 1), lang)


def format_decimal(number: float | Fraction, lang: str, *, places: int = 4) -> str:
    """Rounded to `places` decimals, with no zeros at the end. A small number keeps three digits and never reads 0."""
    if number == 0:
        return "0"
    size = max(number, -number)
    if not 1e-4 <= size < 1e15:
        return localise(scientific(*number.as_integer_ratio(), significant=3 if size < 1 else 7), lang)
    places = max(places, 2 - math.floor(math.log10(size))) if size < 1 else places
    return localise(_without_zeros(f"{float(number):,.{places}f}"), lang)


def format_chance(weight: int, total: int, lang: str, *, approximate: bool = False) -> str:
    """The chance `weight / total`. Only the impossible reads 0 %, and only the certain 100 %.

    An approximate chance comes from a cut table, which says nothing about what lies below its error bound.
    """
    share = weight / total
    if approximate and share < limits.ERROR_BOUND:
        return f"< {limits.ERROR_BOUND}"
    if weight == 0:
        return "0 %"
    if share < _SMALLEST_PERCENTAGE:
        return localise(scientific(weight, total), lang)
    if share > 0.9999:
        return "100 %" if weight == total and not approximate else localise("> 99.99 %", lang)
    if share >= 0.01:
        return _percentage(int(share * 10_000 + 0.5), lang)
    return localise(f"{share * 100:.3g}", lang) + " %"


@cache
def _percentage(hundredths: int, lang: str) -> str:
    return localise(_without_zeros(f"{hundredths / 100:.2f}"), lang) + " %"


def scientific(numerator: int, denominator: int, *, significant: int = 3) -> str:
    """`7.06e-779`, with a point as the decimal mark."""
    # Scale by a power of ten first where the quotient would leave the range of a float.
    size = numerator.bit_length() - denominator.bit_length()
    if abs(size) < 1_000:
        shift, scaled = 0, numerator / denominator
    else:
        near_one = (numerator << -size) / denominator if size < 0 else numerator / (denominator << size)
        shift, rest = divmod(size * _LOG10_OF_2, 1 << 128)
        scaled = near_one * 10 ** (rest / (1 << 128))
    mantissa, exponent = f"{scaled:.{significant - 1}e}".split("e")
    return f"{_without_zeros(mantissa)}e{int(exponent) + shift}"


# log10(2) in fixed point: a float would lose digits of the mantissa to the exponent.
_LOG10_OF_2 = (30102999566398119521373889472449302676818988 << 128) // 10**44


def _without_zeros(decimal: str) -> str:
    return decimal.rstrip("0").rstrip(".") if "." in decimal else decimal
