"""A cursor over a text as people type and paste it."""

import re
import unicodedata
from collections.abc import Container
from fractions import Fraction
from typing import get_args

from dicewerk import limits
from dicewerk.errors import DiceError, Span, refusal
from dicewerk.language.catalog import Message
from dicewerk.lazy_pattern import lazy_pattern
from dicewerk.syntax.diagnostics.doubts import Doubt, Rewrite
from dicewerk.values import Comparison, Number, simplest

# One character for one, so that places in the plain text are places in the typed one. NFKC would turn 2d6² into 2d62.
_PLAIN: dict[int, int | str] = {
    **{wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)},
    **dict.fromkeys(range(0x2000, 0x200E), " "),
    **dict.fromkeys(map(ord, "\t\xa0\u202f\u205f\u2060\u3000\ufeff"), " "),
    **dict.fromkeys(map(ord, "\r\v\f\x85\u2028\u2029"), "\n"),
    **dict.fromkeys(map(ord, "−–—‐‑‒"), "-"),
    **dict.fromkeys(map(ord, "×·⋅∙∗"), "*"),
    **dict.fromkeys(map(ord, "÷∕"), "/"),
    **dict.fromkeys(map(ord, "“”„‟«»"), '"'),
    **{capital: capital + 32 for capital in range(ord("A"), ord("Z") + 1)},
    **{wide: wide - 0xFF21 + ord("a") for wide in range(0xFF21, 0xFF3B)},
}
_NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
# The tokens of nearly every text are read without patterns, since compiling those takes longer than short odds do.
_DIGITS = frozenset("0123456789")
_IN_PLAIN_WORD = frozenset("abcdefghijklmnopqrstuvwxyz_") | _DIGITS
_SIDES_START = frozenset("%({f") | _DIGITS
_BLANK_START = frozenset(" \n#")
_BLANK = lazy_pattern(r"(?:[ \n]+|(?<![^ \n])#[^\n]*)*")
_WORD = lazy_pattern(r"[^\W\d_][\w\u0300-\u036f]*")
NUMBER = lazy_pattern(r"[0-9]+(?:\.[0-9]+)*|\.[0-9]+")
_MILLIONS = lazy_pattern(r"[1-9][0-9]{0,2}(?:\.[0-9]{3}){2,}")

COMPARISON = lazy_pattern(r"==|!=|<=|>=|[=<>≤≥≠]", first="!=<>≤≥≠")
COMPARISON_SPELLINGS: dict[str, Comparison] = {
    **{symbol: symbol for symbol in get_args(Comparison)},
    "=": "==",
    "≤": "<=",
    "≥": ">=",
    "≠": "!=",
}


def plain_text(typed: str) -> str:
    """Return the text in lower case, with the usual character in place of each look-alike."""
    return typed.lower() if typed.isascii() and typed.isprintable() else typed.translate(_PLAIN)


def name_form(word: str) -> str:
    """Normalise a name. It keeps its case, and does not depend on how an umlaut is encoded."""
    return word if word.isascii() else unicodedata.normalize("NFC", word.translate(_NARROW))


class Scanner:
    def __init__(self, typed: str) -> None:
        self.typed = typed
        self.text = plain_text(typed)
        self.at = 0
        self.doubts: list[Doubt] = []

    def next_start(self) -> int:
        """Return where the next token begins, behind white space and comments."""
        text, at = self.text, self.at
        if text[at : at + 1] not in _BLANK_START:
            return at
        end = self.behind(" \n", at)
        if not text.startswith("#", end):
            return end
        blank = _BLANK.match(text, at)
        assert blank
        return blank.end()

    def skip(self) -> int:
        if self.text[self.at : self.at + 1] in _BLANK_START:
            self.at = self.next_start()
        return self.at

    def sees(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Match the pattern directly at the cursor, without moving."""
        return pattern.match(self.text, self.at)

    def read(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.match(self.text, self.at)
        if found:
            self.at = found.end()
        return found

    def take(self, symbol: str) -> bool:
        """Move behind `symbol` if it is the next token."""
        start = self.next_start()
        if not self.text.startswith(symbol, start):
            return False
        self.at = start + len(symbol)
        return True

    def sees_digit(self) -> bool:
        return self.text[self.at : self.at + 1] in _DIGITS

    def sees_number(self) -> bool:
        first = self.text[self.at : self.at + 1]
        return first in _DIGITS or (first == "." and bool(self.sees(NUMBER)))

    def behind(self, characters: Container[str], start: int) -> int:
        """Return the end of the run of these characters that begins at `start`."""
        text = self.text
        while start < len(text) and text[start] in characters:
            start += 1
        return start

    def sides_start(self, start: int) -> int | None:
        """Return where a die's sides begin, if its letter follows `start`. Spaces may stand around the letter."""
        text = self.text
        letter = self.behind(" ", start) if text[start : start + 1] == " " else start
        if text[letter : letter + 1] not in ("d", "w"):
            return None
        sides = self.behind(" ", letter + 1) if text[letter + 1 : letter + 2] == " " else letter + 1
        return sides if text[sides : sides + 1] in _SIDES_START else None

    def take_die_letter(self) -> bool:
        sides = self.sides_start(self.at)
        self.at = sides or self.at
        return sides is not None

    def read_comparison(self) -> Comparison | None:
        for symbol in (self.text[self.at : self.at + 2], self.text[self.at : self.at + 1]):
            if symbol in COMPARISON_SPELLINGS:
                self.at += len(symbol)
                return COMPARISON_SPELLINGS[symbol]
        return None

    def take_range_dots(self) -> bool:
        return self.take("..") or self.take("…")

    def word_at(self, start: int) -> str:
        end = self.behind(_IN_PLAIN_WORD, start)
        if self.text[end : end + 1].isascii():
            return self.text[start:end] if self.text[start : start + 1].isalpha() else ""
        found = _WORD.match(self.text, start)
        word = found[0] if found else ""
        if word.isascii():
            return word
        # `\w` also takes ² and ½.
        foreign = (i for i, char in enumerate(word) if not char.isascii() and unicodedata.category(char)[0] not in "LM")
        return word[: next(foreign, len(word))]

    def take_keyword(self, keyword: str) -> bool:
        start = self.next_start()
        if not self.text.startswith(keyword, start) or self.word_at(start) != keyword:
            return False
        self.at = start + len(keyword)
        return True

    def token_span(self) -> Span:
        start = self.next_start()
        token = self.word_at(start) or (number[0] if (number := NUMBER.match(self.text, start)) else " ")
        return start, min(len(self.text), start + len(token))

    def number(self) -> Number:
        """Read the number at the cursor. It is an int only if it was written without decimals."""
        start, end = self.at, self.behind(_DIGITS, self.at)
        if end - start <= limits.WRITTEN_DIGITS and not self.text.startswith(".", end):
            self.at = end
            return int(self.text[start:end])
        found = self.read(NUMBER)
        assert found
        written = found[0]
        if len(written.lstrip("0").replace(".", "")) > limits.WRITTEN_DIGITS:
            raise refusal("limit", "syntax.number_digits", found.span(), limit=limits.WRITTEN_DIGITS)
        if "." not in written or _MILLIONS.fullmatch(written):
            return int(written.replace(".", "").lstrip("0") or "0")
        whole, _, decimals = written.partition(".")
        if "." in decimals:
            raise refusal("syntax", "syntax.bad_number", found.span(), text=written)
        value = Fraction(int((whole + decimals).lstrip("0") or "0"), 10 ** len(decimals))
        if len(decimals) != 3 or not 1 <= len(whole) <= 3 or not int(whole):
            return value
        meanings = whole + decimals, unmistakable_decimal(whole, decimals)
        rewrites = [[(*found.span(), meaning)] for meaning in meanings]
        self.doubt("ambiguous", "thousands", found.span(), rewrites, text=written)
        return simplest(value * 1000)

    def doubt(self, code: str, key: str, span: Span, rewrites: list[Rewrite], /, **values: object) -> None:
        """Record an error with its possible fixes, and go on, so that one suggestion can fix every such place."""
        self.doubts.append(Doubt(code, Message(f"doubts.{key}", **values), span, rewrites))

    def expected(self, key: str, /, **values: object) -> DiceError:
        """Return the error for a next token that is not what the grammar needs."""
        start, end = span = self.token_span()
        if self.text[start:end] == "given" and key in ("closing", "then", "else", "let_semicolon"):
            return refusal("syntax", "syntax.given_without_chain", span)
        found = Message("syntax.found", text=self.typed[start:end]) if start < end else Message("syntax.found_end")
        return refusal("syntax", f"syntax.{key}", span, found=found, **values)


def unmistakable_decimal(whole: str, decimals: str) -> str:
    """Write a decimal number so that nobody takes it for thousands."""
    decimals = decimals.rstrip("0")
    if len(decimals) == 3 and int(whole):
        decimals += "0"
    return f"{whole}.{decimals}" if decimals else whole
