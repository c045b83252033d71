"""Checks for the kinds of option that users give. Each returns a plain value or raises a `DiceError`."""

import math
import numbers
import operator
from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from typing import SupportsIndex, cast

from dicewerk import limits
from dicewerk.errors import refusal

_SHOWN_LENGTH = 100


def shown(value: object) -> str:
    """Return a short text for any value, also for one that `str` fails on, such as a number of 5,000 digits."""
    try:
        text = str(value)
        if "\n" in text and not isinstance(value, str):
            text = " ".join(repr(value).split())  # the text of a result is a whole report
    except Exception:
        return f"<{type(value).__name__}>"
    return text if len(text) <= _SHOWN_LENGTH else text[:_SHOWN_LENGTH] + "…"


def exact_number(value: object) -> int | Fraction | None:
    """Return a finite number of any of Python's or NumPy's types as it is written, and None for anything else."""
    if isinstance(value, Fraction):
        return value
    if isinstance(value, Decimal):
        # The exponent is looked at first, since 1e999999999 would take minutes to write out.
        is_usable = value.is_finite() and (not value or abs(value.adjusted()) <= 2 * limits.VALUE_DIGITS)
        return Fraction(value) if is_usable else None
    try:
        return int(operator.index(cast(SupportsIndex, value)))
    except TypeError:
        pass
    try:
        if isinstance(value, numbers.Real):
            return Fraction(float.__repr__(value) if isinstance(value, float) else str(value))
    except ValueError:
        pass
    return None


def float_of(value: object) -> float:
    """Return a number as a float. Anything else gives NaN, which fails every comparison with a limit."""
    if type(value) is float and math.isfinite(value):
        return value
    number = None if isinstance(value, bool) else exact_number(value)
    try:
        return math.nan if number is None else float(number)
    except OverflowError:
        return math.nan


def items_of(given: object, most: int) -> list[object]:
    """Return the items of a collection, or a single value as one item. It stops at one more than `most`."""
    if isinstance(given, str | bytes):
        return [given]
    try:
        items = iter(cast(Iterable[object], given))
    except (TypeError, ValueError):  # a closed file raises the second
        return [given]
    return list(islice(items, most + 1))


def one_of(option: str, value: object, choices: tuple[str, ...]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise refusal("invalid", "options.choice", option=option, value=shown(value), choices=", ".join(choices))
    return value


def switch_option(option: str, value: object) -> bool:
    """Check an option that is on or off. Other truthy values are refused, because `"no"` would switch it on."""
    if value is None or isinstance(value, bool):
        return bool(value)
    is_numpy_bool = type(value).__module__ == "numpy" and "bool" in type(value).__name__
    if not is_numpy_bool and exact_number(value) not in (0, 1):
        raise refusal("invalid", "options.switch", option=option, value=shown(value))
    return bool(value)


def whole_option(option: str, value: object, least: int, most: int) -> int:
    """Check an option that counts something. Too little is `invalid`, and too much is `limit`."""
    number = value if type(value) is int else None if isinstance(value, bool) else exact_number(value)
    if number is None or number.denominator != 1:
        raise refusal("invalid", "options.whole", option=option, value=shown(value))
    if not least <= number <= most:
        code = "invalid" if number < least else "limit"
        given = number if abs(int(number)) < 10**30 else shown(value)
        raise refusal(code, "options.range", option=option, value=given, least=least, most=most)
    return int(number)


def seconds_option(max_seconds: object) -> float:
    seconds = float_of(max_seconds)
    if not seconds > 0:
        raise refusal("invalid", "options.seconds", value=shown(max_seconds))
    return seconds


def named_values(option: str, given: object, example: str) -> dict[str, object]:
    """Check an option that gives values to names. Whatever has `items()` will do, such as a row of a data frame."""
    if given is None or (isinstance(given, list | tuple) and not given):
        return {}
    if isinstance(given, type) or not callable(getattr(given, "items", None)):
        raise refusal("invalid", "options.mapping", option=option, example=example, value=shown(given))
    pairs = cast(Mapping[object, object], given).items()
    return {name if isinstance(name, str) else shown(name): value for name, value in pairs}
