"""Looks ahead in a text without parsing it. Labels, tags and comments are passed over."""

import re
from collections.abc import Iterator

from dicewerk.lazy_pattern import lazy_pattern

_PASSED_OVER = r'"[^"\n]*"|\[(?!\[)[^\]\n]*\]|(?<![^ \n])#[^\n]*'
_TOKEN = lazy_pattern(rf"{_PASSED_OVER}|(\.?[^\W\d][\w\u0300-\u036f]*(?: *:)?|&&|\|\||[;{{}}])")


def tokens(text: str, start: int = 0) -> Iterator[re.Match[str]]:
    """Yield words, semicolons, braces, `&&` and `||`. The name of a field comes with its dot or colon."""
    return (found for found in _TOKEN.finditer(text, start) if found[1])


def behind_match(text: str, start: int, opening: str, closing: str) -> int | None:
    """Return the place behind the token that closes what was opened before `start`. A `;` closes a `let`."""
    depth = 1
    for found in tokens(text, start):
        depth += (found[1] == opening) - (found[1] == closing)
        if not depth:
            return found.end()
    return None
