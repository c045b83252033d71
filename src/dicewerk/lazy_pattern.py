"""Regular expressions that are compiled when they are first used. Most texts need few, and a start pays for each."""

import re
from collections.abc import Iterable
from typing import cast


class _LazyPattern:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern = pattern
        self._flags = flags

    def __getattr__(self, name: str) -> object:
        found = getattr(re.compile(self.pattern, self._flags), name)
        setattr(self, name, found)  # so that later uses do not come here
        return found


class _GuardedPattern(_LazyPattern):
    def __init__(self, pattern: str, flags: int, first: Iterable[str]) -> None:
        super().__init__(pattern, flags)
        self._first = frozenset(first)

    def match(self, text: str, start: int = 0) -> re.Match[str] | None:
        return self._compiled().match(text, start) if text[start : start + 1] in self._first else None

    def fullmatch(self, text: str) -> re.Match[str] | None:
        return self._compiled().fullmatch(text) if text[:1] in self._first else None

    def _compiled(self) -> re.Pattern[str]:
        compiled = re.compile(self.pattern, self._flags)
        vars(self).update(match=compiled.match, fullmatch=compiled.fullmatch)
        return compiled


def lazy_pattern(pattern: str, flags: int = 0, *, first: Iterable[str] = "") -> re.Pattern[str]:
    """Stand in for `re.compile`. The result has a pattern's methods, but the functions of `re` do not take it.

    `first` holds all characters that a match can start with. Matching at any other does not compile the pattern.
    """
    return cast("re.Pattern[str]", _GuardedPattern(pattern, flags, first) if first else _LazyPattern(pattern, flags))
