"""Where files are kept that may be lost at any time."""

import os
import sys
import tempfile
from pathlib import Path


def cache_file(name: str) -> Path | None:
    """Return the place for one of the user's cached files, or None if the user has no such folder."""
    home = os.path.expanduser("~")
    usual = {"win32": os.environ.get("LOCALAPPDATA", ""), "darwin": f"{home}/Library/Caches"}
    choices = (os.environ.get("XDG_CACHE_HOME", ""), usual.get(sys.platform, f"{home}/.cache"))
    return next((Path(choice, "dicewerk", name) for choice in choices if os.path.isabs(choice)), None)


def write_whole(path: Path, content: bytes) -> None:
    """Write beside the file and then move, so that another run never reads half of it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, "draft")
        draft.write_bytes(content)
        draft.replace(path)
