"""JSON as bytes."""

from typing import Any


def json_bytes(document: Any) -> bytes:
    import json

    # Half a surrogate pair, from bytes that were no UTF-8, is written as the escape that JSON has for it.
    return (json.dumps(document, ensure_ascii=False, allow_nan=False) + "\n").encode("utf-8", "backslashreplace")
