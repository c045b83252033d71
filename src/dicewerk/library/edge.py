"""What every public function does with its options and its errors."""

import math
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from dicewerk import limits
from dicewerk.errors import DiceError, refusal
from dicewerk.language.catalog import LANGUAGES

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def public(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Check the option `lang`, word errors in it, and let only a DiceError out where a machine's limit is hit."""

    @wraps(function)
    def guarded(*arguments: Arguments.args, **options: Arguments.kwargs) -> Result:
        lang = one_of("lang", options.get("lang", "en"), LANGUAGES)
        try:
            try:
                return function(*arguments, **options)
            except RecursionError:
                raise refusal("limit", "meaning.too_deep", limit=limits.NESTING) from None
            except MemoryError:
                raise refusal("limit", "meaning.out_of_memory") from None
        except DiceError as error:
            error.lang = lang
            raise

    return guarded


def one_of(option: str, value: object, choices: tuple[str, ...]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise refusal("invalid", "options.choice", option=option, value=str(value), choices=", ".join(choices))
    return value


def whole_option(option: str, value: object, least: int, most: int) -> int:
    """An option that counts something. Too little is `invalid`, and too much is `limit`."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise refusal("invalid", "options.whole", option=option, value=str(value))
    number: int = value.__index__()
    if not least <= number <= most:
        code = "invalid" if number < least else "limit"
        raise refusal(code, "options.range", option=option, value=number, least=least, most=most)
    return number


def seconds_option(max_seconds: object) -> float:
    if isinstance(max_seconds, bool) or not isinstance(max_seconds, int | float) or not 0 < max_seconds < math.inf:
        raise refusal("invalid", "options.seconds", value=str(max_seconds))
    return float(max_seconds)
