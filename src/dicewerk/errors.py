"""The one error that bad input raises."""

from collections.abc import Iterable
from typing import Any

from dicewerk.language.audience import AUDIENCE
from dicewerk.language.catalog import LANGUAGES, Message
from dicewerk.language.surrogates import without_surrogates

Span = tuple[int, int]

# Causes that lie in the cost of exact odds, which a series does not have.
_SERIES_WOULD_HELP = {
    "server.timeout",
    "browser.timeout",
    *(f"odds.advice_{part}" for part in ("dice", "explosions", "names", "tries", "rules")),
}


class DiceError(ValueError):
    """Input that dicewerk cannot answer.

    `code` is `syntax`, `ambiguous`, `unknown_name`, `invalid`, `endless`, `limit` or `data`. `start` and `end` count
    code points of the text as typed, and are None where the cause has no place in it. Each of the `suggestions` is a
    whole text to use in its stead. `expression` is the text, and `lang` the language of the message. Only dicewerk
    makes these errors, from a `code`, a `cause`, a `span` and `suggestions`.

    >>> try:
    ...     dicewerk.roll("d6r1")
    ... except dicewerk.DiceError as error:
    ...     print(error.code, error.start, error.end, error.suggestions)
    ambiguous 2 4 ['d6ro1', 'd6rr1']
    """

    def __init__(self, code: str, cause: Message, span: Span | None = None, suggestions: Iterable[str] = ()) -> None:
        super().__init__(code, cause)
        self.code = code
        self.cause = cause
        self.start = span[0] if span else None
        self.end = span[1] if span else None
        self.suggestions = list(suggestions)
        self.expression: str | None = None
        self.lang = "en"

    @property
    def message(self) -> str:
        """The cause in whole sentences, which `str()` gives too.

        >>> try:
        ...     dicewerk.roll("d6", times=0)
        ... except dicewerk.DiceError as error:
        ...     print(error.message)
        times must be from 1 to 100,000, not 0.
        """
        return self._message_in(self.lang)

    def _message_in(self, lang: str) -> str:
        return self.cause.text(lang)

    def __str__(self) -> str:
        return self.message

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON that the command line and the server give for this error.

        >>> try:
        ...     dicewerk.roll("2d6+")
        ... except dicewerk.DiceError as error:
        ...     print(error.to_dict()["error"]["code"])
        syntax
        """
        place = {"start": self.start, "end": self.end, "expression": self.expression}
        about: dict[str, object] = {"code": self.code, "message": self.message, **place}
        about["suggestions"] = self.suggestions
        if AUDIENCE.get() == "page":  # which can change its language while it shows the error
            about["messages"] = {lang: self._message_in(lang) for lang in LANGUAGES}
            about["can_simulate"] = _would_series_help(self.cause)
        return {"error": without_surrogates(about)}


def _would_series_help(cause: Message) -> bool:
    inner = (value for value in cause.values.values() if isinstance(value, Message))
    return cause.key in _SERIES_WOULD_HELP or any(map(_would_series_help, inner))


def refusal(code: str, key: str, span: Span | None = None, /, **values: object) -> DiceError:
    """An error with no suggestions, from the key of its message."""
    return DiceError(code, Message(key, **values), span)
