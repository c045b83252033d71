"""The apostrophe that keeps a text of an export from becoming a formula, a number or a date in a spreadsheet."""

import re

from dicewerk.lazy_pattern import lazy_pattern

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\n", "\r")
# A spreadsheet takes these for numbers, dates or truth values, and writes them otherwise. It leaves 42 as it is.
_CONVERTED = lazy_pattern(
    r"(?![1-9][0-9]{0,10}$|0$) *[$€(]?[.,]?[0-9][0-9.,:/ -]*(?:e[+-]?[0-9]+|[%$€)]|[ap]m)? *|true|false|wahr|falsch",
    re.IGNORECASE,
)


def guarded(text: str) -> str:
    return "'" + text if _needs_apostrophe(text) else text


def unguarded(cell: str) -> str:
    """A cell of an export without the apostrophe that keeps it text."""
    return cell[1:] if cell.startswith("'") and _needs_apostrophe(cell) else cell


def _needs_apostrophe(text: str) -> bool:
    bare = text.lstrip("'")
    return bare.startswith(_FORMULA_STARTS) or (len(bare) <= 400 and _CONVERTED.fullmatch(bare) is not None)
