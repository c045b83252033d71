"""RANDOM.ORG where Python has no network: a browser fetches the paths that are named here, and keeps the pause.

The exchange is played again from its start with the replies so far, so nothing is kept between two steps.
"""

import json
from collections.abc import Sequence
from contextlib import suppress

from dicewerk import host
from dicewerk.language.catalog import Message
from dicewerk.randomness.back_off import Failure, Pause, pause_after, pause_text, stored_pause
from dicewerk.randomness.exchange import TIME_OUT_SECONDS, WAIT_SECONDS, Reply, exchange

_SLOW = Failure("was_slow")


class _Unanswered(Exception):
    """The exchange needs the reply to the path that is its argument."""


def next_step(stored: str | None, replies: Sequence[Reply | None], *, is_late: bool) -> dict[str, object]:
    """Return the path to `get` next, or the `bits` for `read_bits` and the `pause` to keep.

    A reply is None where the service was not reached. `is_late` says that the caller has waited long enough.
    """
    now, pause = host.calendar_seconds(), _read_pause(stored)
    if pause and not replies and (left := pause.seconds_left(now)):
        return _failed(Failure(pause.cause, pause.status), pause, left)
    unread = list(replies)

    def get(path: str) -> Reply:
        if not unread:
            raise _Unanswered(path)
        if (reply := unread.pop(0)) is None:
            raise ConnectionError
        return reply

    try:
        found = exchange(get, pause)
    except ConnectionError:
        found = Failure("down")
    except _Unanswered as wanted:
        if not is_late:
            return {"get": wanted.args[0], "wait_seconds": WAIT_SECONDS, "time_out_seconds": TIME_OUT_SECONDS}
        found = _SLOW
    if isinstance(found, Failure):
        return _failed(found, pause_after(found, pause, now))
    return {"bits": json.dumps(found.hex()), "pause": None, "is_failure": False}


def read_bits(bits: str) -> bytes | Message:
    """Return the 16 bytes that `next_step` found, or why there are none."""
    found = json.loads(bits)
    if isinstance(found, str):
        return bytes.fromhex(found)
    cause, status, seconds_left = found
    failure = Failure(cause, status)
    if seconds_left:
        return failure.pausing(seconds_left)
    return Message("origin.slow", seconds=WAIT_SECONDS) if failure == _SLOW else failure.message


def _failed(failure: Failure, pause: Pause, seconds_left: int = 0) -> dict[str, object]:
    bits = json.dumps([failure.cause, failure.status, seconds_left])
    return {"bits": bits, "pause": pause_text(pause), "is_failure": True}


def _read_pause(stored: str | None) -> Pause | None:
    with suppress(ValueError, RecursionError):
        if stored and isinstance(fields := json.loads(stored), dict):
            return stored_pause(fields)
    return None
