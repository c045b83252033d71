"""Vega as one script for the browser. Bundling it takes seconds, so the script is kept among the cached files."""

import hashlib
from contextlib import suppress
from importlib.metadata import version

from dicewerk.cache_folder import cache_file, write_whole


def script() -> bytes:
    path = cache_file(f"vega-{version('vl-convert-python')}.js")
    with suppress(OSError):
        first_line, _, kept = (path.read_bytes() if path else b"").partition(b"\n")
        if first_line == _checksum(kept):
            return kept
    bundled = _bundle()
    if path:
        with suppress(OSError):
            write_whole(path, _checksum(bundled) + b"\n" + bundled)
    return bundled


def _bundle() -> bytes:
    import vl_convert

    return vl_convert.javascript_bundle("window.vegaEmbed = vegaEmbed;").encode()


def _checksum(content: bytes) -> bytes:
    """Return the line that tells a damaged file from a whole one."""
    return f"// {hashlib.sha256(content).hexdigest()}".encode()
