"""128 bits from RANDOM.ORG, asked for as its guidelines wish.

One request at a time, with a time-out of minutes and no retries. The caller waits only briefly, so a slow answer
arrives in the background and serves the next call.
"""

import os
import re
import threading
import time
from http.client import HTTPException
from urllib.error import HTTPError
from urllib.request import HTTPRedirectHandler, Request, build_opener

from dicewerk.language.catalog import Message
from dicewerk.version import __version__

WAIT_SECONDS = 2.0
_TIME_OUT_SECONDS = 180
_BACK_OFF_SECONDS = 600
_INTEGERS = "/integers/?num=8&min=0&max=65535&col=1&base=10&format=plain&rnd=new"
_QUOTA = "/quota/?format=plain"


class _NoRedirects(HTTPRedirectHandler):
    def redirect_request(self, *_: object) -> None:
        return None


class _Service:
    def __init__(self, address: str) -> None:
        self._address = address
        self._turn = threading.Lock()
        self._request: threading.Thread | None = None
        self._answer: bytes | Message | None = None
        self._quota_spent_at: float | None = None

    def bits(self) -> bytes | Message:
        deadline = time.monotonic() + WAIT_SECONDS
        if not self._turn.acquire(timeout=WAIT_SECONDS):
            return Message("origin.slow", seconds=WAIT_SECONDS)
        try:
            if self._request and not self._request.is_alive() and not isinstance(self._answer, bytes):
                self._request = None  # an old failure says nothing about now
            if self._request is None:
                if self._quota_spent_at is not None and time.monotonic() < self._quota_spent_at + _BACK_OFF_SECONDS:
                    return Message("origin.quota")
                self._request, self._answer = threading.Thread(target=self._ask, daemon=True), None
                self._request.start()
            self._request.join(max(0, deadline - time.monotonic()))
            if self._request.is_alive() or self._answer is None:
                return Message("origin.slow", seconds=WAIT_SECONDS)
            self._request = None
            return self._answer
        finally:
            self._turn.release()

    def _ask(self) -> None:
        try:
            self._answer = self._exchange()
        except (OSError, HTTPException, ValueError):
            self._answer = Message("origin.down")

    def _exchange(self) -> bytes | Message:
        if self._quota_spent_at is not None and self._is_out_of_quota():
            return Message("origin.quota")
        status, text = self._get(_INTEGERS)
        numbers = [int(word) if re.fullmatch("[0-9]{1,5}", word) else -1 for word in text.split()]
        if status == 200 and len(numbers) == 8 and all(0 <= number <= 0xFFFF for number in numbers):
            return b"".join(number.to_bytes(2, "big") for number in numbers)
        if status != 503 or not text.lstrip().startswith("Error:"):
            return Message("origin.unexpected", status=status)
        if "quota" in text.lower():
            self._quota_spent_at = time.monotonic()
            return Message("origin.quota")
        return Message("origin.quota" if self._is_out_of_quota() else "origin.refused")

    def _is_out_of_quota(self) -> bool:
        status, text = self._get(_QUOTA)
        is_out = status == 200 and text.strip().startswith("-")
        self._quota_spent_at = time.monotonic() if is_out else None
        return is_out

    def _get(self, path: str) -> tuple[int, str]:
        contact = re.sub(r"[^!-~]|[()]", "", os.environ.get("DICEWERK_CONTACT", ""))
        agent = f"dicewerk/{__version__}" + (f" ({contact})" if contact else "")
        if not self._address.startswith(("http://", "https://")):
            raise ValueError(self._address)
        request = Request(self._address + path, headers={"User-Agent": agent})
        try:
            response = build_opener(_NoRedirects).open(request, timeout=_TIME_OUT_SECONDS)
        except HTTPError as error:
            response = error
        with response:
            return response.status, response.read(1_000).decode("ascii", "replace")


_services: dict[tuple[int, str], _Service] = {}


def fetch_bits() -> bytes | Message:
    """16 bytes, or why there are none."""
    address = (os.environ.get("DICEWERK_RANDOM_ORG_URL") or "https://www.random.org").rstrip("/")
    # By process, so that a forked one never uses bits that its parent holds too.
    return _services.setdefault((os.getpid(), address), _Service(address)).bits()
