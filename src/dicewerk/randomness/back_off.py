"""The pause after a failed request to RANDOM.ORG, and the file that carries it from one run to the next."""

import hashlib
import json
from contextlib import suppress
from datetime import UTC
from email.utils import parsedate_to_datetime
from typing import NamedTuple

from dicewerk.cache_folder import cache_file, write_whole
from dicewerk.language.catalog import Message

_FORMAT_VERSION = 1
_CAUSES = ("quota", "refused", "unexpected", "forbidden", "too_often", "down", "was_slow")
_FIRST_SECONDS = {"quota": 600, "forbidden": 3_600, "was_slow": 180}
_USUAL_FIRST_SECONDS = 60
_LONGEST_SECONDS = 3_600
_LONGEST_ASKED_SECONDS = 7 * 86_400


class Failure(NamedTuple):
    cause: str  # the key of a message in `origin`
    status: int = 0
    retry_after: str | None = None  # the header, if the service sent it

    @property
    def message(self) -> Message:
        return Message(f"origin.{self.cause}", status=self.status)

    def pausing(self, seconds_left: int) -> Message:
        return Message("origin.pausing", cause=self.message, minutes=max(1, round(seconds_left / 60)))


class Pause(NamedTuple):
    cause: str
    status: int
    failures: int  # in a row
    start: int  # in seconds since 1970
    end: int

    def seconds_left(self, now: float) -> int:
        """A pause that starts in the future is over, because the clock has been set back."""
        return max(0, self.end - int(now)) if self.start <= now else 0


def pause_after(failure: Failure, previous: Pause | None, now: float) -> Pause:
    """As long as the service asks for. Otherwise, each failure in a row doubles the pause."""
    failures = previous.failures + 1 if previous and now < previous.end + _LONGEST_SECONDS else 1
    seconds = _asked_seconds(failure.retry_after, now)
    if seconds is None:
        first = _FIRST_SECONDS.get(failure.cause, _USUAL_FIRST_SECONDS)
        seconds = min(first << min(failures - 1, 10), _LONGEST_SECONDS)
    return Pause(failure.cause, failure.status, failures, int(now), int(now + seconds) + 1)


def _asked_seconds(retry_after: str | None, now: float) -> float | None:
    """`Retry-After` holds seconds or a date. One that is unreadable or past counts as absent."""
    text = (retry_after or "").strip()
    try:
        if text.isdecimal():
            seconds = float(text)
        else:
            date = parsedate_to_datetime(text)
            seconds = date.replace(tzinfo=date.tzinfo or UTC).timestamp() - now
    except (ValueError, OverflowError):
        return None
    return min(seconds, _LONGEST_ASKED_SECONDS) if seconds > 0 else None


def pause_text(pause: Pause) -> str:
    """The form in which a file or a browser keeps a pause."""
    return json.dumps({"version": _FORMAT_VERSION, **pause._asdict()})


def stored_pause(stored: dict[str, object]) -> Pause | None:
    """Read the JSON of `pause_text`. Anything else counts as no pause."""
    fields = [stored.get(name) for name in Pause._fields]
    if stored.get("version") != _FORMAT_VERSION or fields[0] not in _CAUSES:
        return None
    if not all(type(number) is int and 0 <= number < 2**40 for number in fields[1:]):
        return None
    pause = Pause._make(fields)
    return pause if pause.end - pause.start <= _LONGEST_ASKED_SECONDS + 1 else None


class PauseFile:
    """The pause for one address of the service. A file that cannot be read or written counts as no file."""

    def __init__(self, address: str) -> None:
        # A digest, because the address may hold a password.
        name = f"random-org-{hashlib.sha256(address.encode(errors='replace')).hexdigest()[:12]}.json"
        self._path = cache_file(name)

    def read(self) -> Pause | None:
        return stored_pause(self._stored())

    def write(self, pause: Pause | None) -> None:
        """None removes the file. A later release's file is left alone."""
        version = self._stored().get("version")
        if self._path is None or (isinstance(version, int) and version > _FORMAT_VERSION):
            return
        with suppress(OSError):
            if pause is None:
                self._path.unlink()
                return
            write_whole(self._path, pause_text(pause).encode())

    def _stored(self) -> dict[str, object]:
        with suppress(OSError, ValueError, RecursionError):
            if self._path and isinstance(stored := json.loads(self._path.read_bytes()), dict):
                return stored
        return {}
