"""The one error that bad input raises."""

from collections.abc import Iterable
from typing import Any

from dicewerk.language.catalog import Message

Span = tuple[int, int]


class DiceError(ValueError):
    """Input that dicewerk cannot answer.

    `code` is `syntax`, `ambiguous`, `unknown_name`, `invalid`, `endless`, `limit` or `data`. `start` and `end` count
    code points of the text as typed, and are None where the cause has no place in it. Each of the `suggestions` is a
    whole text to use in its stead.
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
        return self.cause.text(self.lang)

    def __str__(self) -> str:
        return self.message

    def to_dict(self) -> dict[str, Any]:
        place = {"start": self.start, "end": self.end, "expression": self.expression}
        return {"error": {"code": self.code, "message": self.message, **place, "suggestions": self.suggestions}}


def refusal(code: str, key: str, span: Span | None = None, /, **values: object) -> DiceError:
    """An error with no suggestions, from the key of its message."""
    return DiceError(code, Message(key, **values), span)
