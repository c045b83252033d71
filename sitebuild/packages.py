"""The Python side of the site: Pyodide's folder, and one zip file for each package."""

import gzip
import io
import json
import zipfile
from collections.abc import Callable
from pathlib import Path

from sitebuild import contents
from sitebuild.bytecode import compiled
from sitebuild.downloads import PINS, Pin, fetch, npm_files
from sitebuild.tools import Files, digest, read_folder, recall, remember

_HERE = Path(__file__).parent
_RECIPE = ("bytecode.py", "compile.mjs", "contents.py", "packages.py")


def unzipped(archive: bytes, parts: tuple[str, ...] = ("",)) -> Files:
    """Return the files whose path holds one of the parts."""
    with zipfile.ZipFile(io.BytesIO(archive)) as opened:
        names = [name for name in opened.namelist() if any(part in name for part in parts)]
        return {name: opened.read(name) for name in names if not name.endswith("/")}


def zipped(files: Files, method: int = zipfile.ZIP_DEFLATED) -> bytes:
    """Return an archive that depends on the names and contents alone."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            entry = zipfile.ZipInfo(name)  # dated 1980
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            archive.writestr(entry, files[name], method, 9)
    return buffer.getvalue()


def dicewerk(source: Path) -> bytes:
    return zipped(compiled(contents.of_dicewerk(read_folder(source))))


def wheel(pin: Pin) -> bytes:
    return _cached(pin, "zip", lambda: zipped(compiled(contents.of_wheel(unzipped(fetch(pin))))))


def runtime() -> Files:
    """Return Pyodide's folder. Hosts often know neither .mjs nor .wasm, and leave the latter uncompressed."""
    pin = PINS["pyodide"]
    published = npm_files(pin)

    def stdlib() -> bytes:
        modules = compiled(contents.of_stdlib(unzipped(published["python_stdlib.zip"])), contents.stdlib_level)
        return _gzipped(zipped(modules, zipfile.ZIP_STORED))  # smaller than file by file, and quicker to import

    lock = json.loads(published["pyodide-lock.json"]) | {"packages": {}}
    return {
        "start.js": (_HERE / "start.js").read_bytes(),
        "pyodide.js": published["pyodide.mjs"].replace(b"//# sourceMappingURL=pyodide.mjs.map", b""),
        "pyodide.asm.js": published["pyodide.asm.mjs"],
        "pyodide-lock.js": f"export default {json.dumps(lock)};\n".encode(),
        # Not .gz, which some hosts send as an encoding, so that the browser would unpack it first.
        "pyodide.asm.wasm.bin": _cached(pin, "wasm", lambda: _gzipped(published["pyodide.asm.wasm"])),
        "python_stdlib.zip": _cached(pin, "stdlib", stdlib),  # gzip around the zip; start.js unpacks both files
    }


def _gzipped(content: bytes) -> bytes:
    buffer = io.BytesIO()
    with gzip.GzipFile(fileobj=buffer, mode="wb", mtime=0) as file:  # gzip.compress would record the system
        file.write(content)
    return buffer.getvalue()


def _cached(pin: Pin, part: str, make: Callable[[], bytes]) -> bytes:
    recipe = {name: (_HERE / name).read_bytes() for name in _RECIPE}
    key = f"packed/{pin.name}-{part}-" + digest(recipe | {"pins": repr((pin, PINS["pyodide"])).encode()})
    return recall(key) or remember(key, make())
