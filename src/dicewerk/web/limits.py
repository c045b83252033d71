"""What one request may ask for. `GET /api/about` tells the main limits."""

REQUEST_BYTES = 1_000_000
CHECK_REQUEST_BYTES = 14_000_000
UPLOAD_BYTES = 10_000_000  # what fits into that as Base64
ANSWER_BYTES = 50_000_000
TIMES = 1_000
DICE = 100_000
SERIES_ROLLS = 100_000_000

ROLL_SECONDS = 10
ODDS_SECONDS = 15  # the budget of the odds, and time to write them down
SERIES_SECONDS = 60
WAITING_SECONDS = 30
WAITING_REQUESTS = 32

STALL_SECONDS: float = 10
SLOWEST_BYTES_PER_SECOND = 1_000


def request_bytes(path: str) -> int:
    return CHECK_REQUEST_BYTES if path.endswith("/check") else REQUEST_BYTES
