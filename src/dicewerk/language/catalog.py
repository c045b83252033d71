"""Messages are made as a key with values, and get their words where the reader's language is known.

The key `odds.title` is the entry `title` of `messages/odds.py`. In a template, `{count}` writes a number as the
language does, and `{count:die|dice}` chooses the singular or the plural. `audience` explains `{how_…}`.
"""

import sys
from collections.abc import Mapping
from fractions import Fraction
from functools import cache
from importlib import import_module

from dicewerk.language.audience import AUDIENCE, HOW
from dicewerk.language.numbers import format_decimal, format_exact
from dicewerk.language.surrogates import without_surrogates

LANGUAGES = ("en", "de")
_WINDOWS_GERMAN = 0x07  # the low ten bits of a language identifier, whatever the country


class Message:
    """Words that are not in any language yet. A value may itself be a message."""

    __slots__ = ("key", "values")

    def __init__(self, key: str, /, **values: object) -> None:
        self.key = key
        self.values = values

    def text(self, lang: str) -> str:
        return say(self.key, lang, **self.values)

    def __repr__(self) -> str:
        return f"Message({self.key!r})"


def say(key: str, lang: str, /, **values: object) -> str:
    area, _, name = key.partition(".")
    template = _messages(area)[name][LANGUAGES.index(lang)]
    fields: dict[str, object] = {field: _Field(value, lang) for field, value in values.items()}
    if "{how_" in template:
        fields |= {how: _how(how, lang).format_map(fields) for how in HOW if f"{{{how}}}" in template}
    return template.format_map(fields)


def _how(field: str, lang: str) -> str:
    words = HOW[field].get(AUDIENCE.get(), "")
    return words if isinstance(words, str) else words[LANGUAGES.index(lang)]


def language_of(environment: Mapping[str, str]) -> str:
    """Return the language that the locale variables ask for. Windows sets none, so there the system is asked."""
    locale = environment.get("LC_ALL") or environment.get("LC_MESSAGES") or environment.get("LANG") or ""
    if not locale and sys.platform == "win32":
        import ctypes

        return "de" if ctypes.windll.kernel32.GetUserDefaultUILanguage() & 0x3FF == _WINDOWS_GERMAN else "en"
    return "de" if locale.lower().startswith(("de", "german")) else "en"


@cache
def _messages(area: str) -> Mapping[str, tuple[str, str]]:
    # Loaded by area, so that a single roll does not pay for the words of the whole product.
    messages: Mapping[str, tuple[str, str]] = import_module(f"dicewerk.language.messages.{area}").MESSAGES
    return messages


class _Field:
    __slots__ = ("lang", "value")

    def __init__(self, value: object, lang: str) -> None:
        self.value = value
        self.lang = lang

    def __format__(self, forms: str) -> str:
        value = self.value
        if forms:
            singular, plural = forms.split("|")
            return singular if value == 1 else plural
        if isinstance(value, Message):
            return value.text(self.lang)
        if isinstance(value, int | Fraction):
            return format_exact(value, self.lang)
        if isinstance(value, float):
            return format_decimal(value, self.lang)
        return without_surrogates(str(value))
