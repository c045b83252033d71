"""What every step needs: the error, other programs, hashes and the cache."""

import hashlib
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from dicewerk.cache_folder import cache_file, write_whole

Files = dict[str, bytes]  # by path, with forward slashes


class BuildError(Exception):
    """Something that the person who builds can mend. The message says what."""


def run(program: str, arguments: Sequence[str], folder: Path, purpose: str) -> None:
    found = shutil.which(program)
    if not found:
        raise BuildError(f"{program} is needed to {purpose}, but is not on the PATH. Install Node.js 18+ with npm.")
    done = subprocess.run([found, *arguments], cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        said = (done.stderr.strip() or done.stdout.strip())[-2000:]
        raise BuildError(f"{Path(program).name} could not {purpose}:\n{said}")


def sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def digest(files: Mapping[str, bytes]) -> str:
    """Return one hash for the names and contents of several files."""
    return sha256("".join(f"{sha256(files[name])} {name}\n" for name in sorted(files)).encode())


def read_folder(folder: Path) -> Files:
    """Return the files in a folder, without hidden ones, editors' backups and Python's caches."""
    names = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {
        name.as_posix(): (folder / name).read_bytes()
        for name in names
        if not any(part.startswith(".") or part.endswith("~") or part == "__pycache__" for part in name.parts)
    }


def write_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def recall(key: str) -> bytes | None:
    """Return what is cached under the key, unless it is damaged."""
    if path := cache_file(f"site/{key}"):
        with suppress(OSError):
            checksum, _, content = path.read_bytes().partition(b"\n")
            if checksum == sha256(content).encode():
                return content
    return None


def remember(key: str, content: bytes) -> bytes:
    """Cache the content and return it. With no cache that can be written, the next build is only slower."""
    if path := cache_file(f"site/{key}"):
        with suppress(OSError):
            write_whole(path, sha256(content).encode() + b"\n" + content)
    return content
