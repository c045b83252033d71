"""Regular expressions that are compiled when they are first used. Most texts need few, and a start pays for each."""

import re
from typing import cast


class _LazyPattern:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern = pattern
        self._flags = flags

    def __getattr__(self, name: str) -> object:
        found = getattr(re.compile(self.pattern, self._flags), name)
        setattr(self, name, found)  # so that later uses do not come here
        return found


def lazy_pattern(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """Stand in for `re.compile`. The result has a pattern's methods, but the functions of `re` do not take it."""
    return cast("re.Pattern[str]", _LazyPattern(pattern, flags))
