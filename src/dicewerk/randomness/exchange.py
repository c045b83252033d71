"""What RANDOM.ORG is asked, and what its replies mean, whoever carries them."""

import re
from collections.abc import Callable
from typing import NamedTuple

from dicewerk.randomness.back_off import Failure, Pause

WAIT_SECONDS = 2.0  # for a caller
TIME_OUT_SECONDS = 180  # for a request
_INTEGERS = "/integers/?num=8&min=0&max=65535&col=1&base=10&format=plain&rnd=new"
_QUOTA = "/quota/?format=plain"


class Reply(NamedTuple):
    status: int
    text: str
    retry_after: str | None

    @property
    def failure(self) -> Failure:
        """What this reply means, given that it does not hold what was asked for."""
        cause = {403: "forbidden", 429: "too_often", 503: "refused"}.get(self.status, "unexpected")
        if cause == "refused" and "quota" in self.text.lower():
            cause = "quota"
        return Failure(cause, self.status, self.retry_after)


def exchange(get: Callable[[str], Reply], previous: Pause | None) -> bytes | Failure:
    """Ask for 16 bytes. `get` fetches a path, and `previous` is the last pause, which is over."""
    if previous and previous.cause == "quota" and (failure := _quota_failure(get)):
        return failure
    reply = get(_INTEGERS)
    numbers = [int(word) if re.fullmatch("[0-9]{1,5}", word) else -1 for word in reply.text.split()]
    if reply.status == 200 and len(numbers) == 8 and all(0 <= number <= 0xFFFF for number in numbers):
        return b"".join(number.to_bytes(2, "big") for number in numbers)
    # The service reports all its own errors in this way, so only the quota tells whether that is the cause.
    is_own_error = reply.failure.cause == "refused" and reply.text.lstrip().startswith("Error:")
    return (_quota_failure(get) if is_own_error and not reply.retry_after else None) or reply.failure


def _quota_failure(get: Callable[[str], Reply]) -> Failure | None:
    reply = get(_QUOTA)
    if reply.status != 200:
        return reply.failure
    return Failure("quota") if reply.text.strip().startswith("-") else None
