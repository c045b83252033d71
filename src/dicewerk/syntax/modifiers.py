"""The one table of how modifiers are spelt. Every pattern that looks for a modifier is built from it."""

from collections.abc import Container, Iterable
from typing import Literal, NamedTuple, get_args

from dicewerk.core.tree import ClampKind, ExplodeKind, KeepKind, RerollKind
from dicewerk.lazy_pattern import lazy_pattern


class Spelling(NamedTuple):
    """What some letters behind a die stand for."""

    kind: KeepKind | ExplodeKind | RerollKind | ClampKind | Literal["cs", "unclear reroll"]
    needs_number: bool = False
    only_before: tuple[str, ...] = ("",)
    not_before: tuple[str, ...] = ()


SPELLINGS = {
    "kh": Spelling("kh"),
    "k": Spelling("kh"),
    "kl": Spelling("kl"),
    "dh": Spelling("dh"),
    "ph": Spelling("dh"),
    "dl": Spelling("dl"),
    "pl": Spelling("dl"),
    "d": Spelling("dl", needs_number=True, only_before=tuple("0123456789(")),
    "!": Spelling("!"),
    "e": Spelling("!"),
    "!!": Spelling("!!"),
    "!p": Spelling("!p", not_before=("h", "l")),  # `!ph` explodes and then drops
    "ro": Spelling("ro", needs_number=True),
    "rr": Spelling("rr", needs_number=True),
    "r": Spelling("unclear reroll", needs_number=True),  # once in some tools, again and again in others
    "min": Spelling("min", needs_number=True),
    "mi": Spelling("min", needs_number=True),
    "max": Spelling("max", needs_number=True),
    "ma": Spelling("max", needs_number=True),
    "cs": Spelling("cs", needs_number=True),
}
KEEP_KINDS: dict[str, KeepKind] = {
    letters: kind for letters, spelling in SPELLINGS.items() for kind in get_args(KeepKind) if kind == spelling.kind
}


def _any_of(spellings: Iterable[str]) -> str:
    """Return a pattern that tries the longest spellings first."""
    return "|".join(sorted(spellings, key=len, reverse=True))


class Letters(NamedTuple):
    """A modifier's spelling, and its place in the text."""

    text: str
    start: int
    end: int

    @property
    def span(self) -> tuple[int, int]:
        return self.start, self.end


_LONGEST = max(map(len, SPELLINGS))
_FIRST_LETTERS = frozenset(letters[0] for letters in SPELLINGS)


def modifier_at(text: str, start: int, among: Container[str] = SPELLINGS) -> Letters | None:
    """Find the longest spelling that begins at `start`."""
    if text[start : start + 1] not in _FIRST_LETTERS:
        return None
    for end in range(min(len(text), start + _LONGEST), start, -1):
        if (letters := text[start:end]) in among:
            spelling = SPELLINGS[letters]
            if text.startswith(spelling.only_before, end) and not text.startswith(spelling.not_before, end):
                return Letters(letters, start, end)
    return None


_WORDS = [letters for letters in SPELLINGS if letters.isalpha()]
# A modifier that a space has parted from its dice. A lone d, e or r is more likely a die or a word.
DETACHED_MODIFIER = lazy_pattern(rf"!|(?:{_any_of(set(_WORDS) - {'d', 'e', 'r'})})(?![^\W\d])")

# Within a word, `w` may start another die, `f` counts failures, `x` multiplies and `cf` is another tool's modifier.
_NUMBER_OPTIONAL = _any_of(letters for letters in _WORDS if not SPELLINGS[letters].needs_number)
_NUMBER_NEEDED = _any_of(letters for letters in _WORDS if SPELLINGS[letters].needs_number)
_WHOLE_TERM = rf"[dw](?:[0-9]+|f)(?:(?:{_NUMBER_OPTIONAL})[0-9]*|(?:{_NUMBER_NEEDED}|[wfx])[0-9]+)*"
_DICE_WORD = lazy_pattern(rf"[dw]|{_WHOLE_TERM}")
_DICE_WORD_START = lazy_pattern(rf"[dw]|(?:{_WHOLE_TERM}(?:{_NUMBER_NEEDED}|[fx]|cf)?)+")


def is_dice_word(word: str, *, unfinished: bool = False) -> bool:
    """Tell whether a word is dice. An `unfinished` one may still need the condition or bracket that follows it."""
    if not word.startswith(("d", "w")) or word[1:2] not in "0123456789f":
        return False
    is_plain = word[1:] in ("", "f") or (word.isascii() and word[1:].isdigit())
    return is_plain or bool((_DICE_WORD_START if unfinished else _DICE_WORD).fullmatch(word))
