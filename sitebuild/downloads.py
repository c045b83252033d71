"""Pyodide and the wheels, fetched by npm and pip as the lock pins them."""

import io
import sys
import tarfile
import tempfile
import tomllib
from collections.abc import Container
from dataclasses import dataclass
from pathlib import Path

from sitebuild.tools import BuildError, Files, recall, remember, run, sha256, write_folder


@dataclass(frozen=True)
class Pin:
    client: str
    name: str
    version: str
    sha256: str


_LOCK = tomllib.loads(Path(__file__).with_name("lock.toml").read_text(encoding="utf-8"))
PYTHON: str = _LOCK["python"]
PINS = {key: Pin(**fields) for key, fields in _LOCK["pins"].items()}
WHEELS = {key: pin for key, pin in PINS.items() if pin.client == "pip"}


def fetch(pin: Pin) -> bytes:
    """Return the pinned file. It is checked on every use, wherever it came from."""
    key = f"downloads/{pin.name}-{pin.version}-{pin.sha256[:16]}"
    kept = recall(key)
    if kept is not None and sha256(kept) == pin.sha256:
        return kept
    content = _download(pin)
    if sha256(content) != pin.sha256:
        raise BuildError(
            f"{pin.name} {pin.version} from {pin.client} is not the file that sitebuild/lock.toml pins.\n"
            f"  SHA-256 in the lock:     {pin.sha256}\n  SHA-256 of the download: {sha256(content)}"
        )
    return remember(key, content)


def _download(pin: Pin) -> bytes:
    purpose = f"fetch {pin.name} {pin.version}"
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if pin.client == "npm":
            run("npm", ["pack", "--ignore-scripts", "--loglevel=error", f"{pin.name}@{pin.version}"], folder, purpose)
        else:
            target = ["--only-binary=:all:", "--platform", _LOCK["platform"], "--python-version", PYTHON]
            command = ["-m", "pip", "download", "--quiet", "--no-deps", *target, f"{pin.name}=={pin.version}"]
            run(sys.executable, command, folder, purpose)
        found = [path for path in folder.iterdir() if path.suffix in (".tgz", ".whl")]
        if len(found) != 1:
            raise BuildError(f"{pin.client} was to {purpose}, but left {len(found)} archives in place of one.")
        return found[0].read_bytes()


def npm_files(pin: Pin, only: Container[str] | None = None) -> Files:
    with tarfile.open(fileobj=io.BytesIO(fetch(pin))) as archive:
        members = ((member.name.removeprefix("package/"), member) for member in archive)
        return {
            name: file.read()
            for name, member in members
            if (only is None or name in only) and (file := archive.extractfile(member))
        }


def unpack_pyodide(folder: Path) -> None:
    """Write Pyodide as it is published into the folder, ready for a browser or for Node."""
    # Under Node, Pyodide always imports ws. It uses that only for sockets, which nothing here opens.
    write_folder(folder, npm_files(PINS["pyodide"]) | {"node_modules/ws/index.js": b""})
