"""128 bits from RANDOM.ORG, asked for as its guidelines wish.

There is one request at a time, and a pause after each failure. The caller waits only briefly. A slow request goes on
in the background for as long as the process lives, and its answer serves the next call.
"""

import os
import re
import threading
from http.client import HTTPException
from urllib.error import HTTPError
from urllib.request import HTTPRedirectHandler, Request, build_opener

from dicewerk import host
from dicewerk.language.catalog import Message
from dicewerk.randomness.back_off import Failure, Pause, PauseFile, pause_after
from dicewerk.randomness.exchange import TIME_OUT_SECONDS, WAIT_SECONDS, Reply, exchange
from dicewerk.version import __version__

_now = host.calendar_seconds


class _NoRedirects(HTTPRedirectHandler):
    def redirect_request(self, *_: object) -> None:
        return None


class _Service:
    def __init__(self, address: str) -> None:
        self._address = address
        self._turn = threading.Lock()  # held by the caller whose turn it is
        self._recording = threading.Lock()  # held while the answer and the pause change
        self._request: threading.Thread | None = None
        self._answer: bytes | Failure | None = None
        self._file = PauseFile(address)
        self._pause: Pause | None = None  # for where the file cannot be written

    def bits(self) -> bytes | Message:
        deadline = host.wall_seconds() + WAIT_SECONDS
        if not self._turn.acquire(timeout=WAIT_SECONDS):
            return Message("origin.slow", seconds=WAIT_SECONDS)
        try:
            with self._recording:
                if isinstance(self._answer, Failure):
                    self._request = None  # the pause stands for a failure that came late
            if self._request is not None:
                return self._wait(self._request, deadline, None)
            known = (pause for pause in (self._pause, self._file.read()) if pause)
            pause = max(known, key=lambda pause: (pause.seconds_left(_now()), pause.start), default=None)
            if pause and (left := pause.seconds_left(_now())):
                return Failure(pause.cause, pause.status).pausing(left)
            self._answer = None
            try:
                self._request = host.start_thread(lambda: self._ask(pause))
            except OSError:
                return Message("origin.down")
            return self._wait(self._request, deadline, pause_after(Failure("was_slow"), pause, _now()))
        finally:
            self._turn.release()

    def _wait(self, request: threading.Thread, deadline: float, pause_if_slow: Pause | None) -> bytes | Message:
        request.join(max(0, deadline - host.wall_seconds()))
        with self._recording:
            if self._answer is None:
                # If this process ends, it hangs up. The next must not add a request to one that is still worked on.
                if pause_if_slow:
                    self._file.write(pause_if_slow)
                return Message("origin.slow", seconds=WAIT_SECONDS)
            self._request = None
            return self._answer if isinstance(self._answer, bytes) else self._answer.message

    def _ask(self, previous: Pause | None) -> None:
        try:
            answer = exchange(self._get, previous)
        except (OSError, HTTPException, ValueError):
            answer = Failure("down")
        with self._recording:
            self._answer = answer
            self._pause = pause_after(answer, previous, _now()) if isinstance(answer, Failure) else None
            self._file.write(self._pause)

    def _get(self, path: str) -> Reply:
        contact = re.sub(r"[^!-~]|[()]", "", os.environ.get("DICEWERK_CONTACT", ""))
        agent = f"dicewerk/{__version__}" + (f" ({contact})" if contact else "")
        request = Request(self._address + path, headers={"User-Agent": agent})
        try:
            response = build_opener(_NoRedirects).open(request, timeout=TIME_OUT_SECONDS)
        except HTTPError as error:
            response = error
        with response:
            text = response.read(1_000).decode("ascii", "replace")
            return Reply(response.status, text, response.headers.get("Retry-After"))


_services: dict[tuple[int, str], _Service] = {}


def fetch_bits() -> bytes | Message:
    """16 bytes, or why there are none."""
    address = (os.environ.get("DICEWERK_RANDOM_ORG_URL") or "https://www.random.org").rstrip("/")
    if not address.startswith(("http://", "https://")):
        return Message("origin.down")
    # By process, so that a forked one never uses bits that its parent holds too.
    return _services.setdefault((os.getpid(), address), _Service(address)).bits()
