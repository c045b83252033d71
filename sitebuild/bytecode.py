"""Bytecode for the browser. Only Pyodide's own Python can make it, so that is run under Node."""

import json
import tempfile
from collections.abc import Callable
from pathlib import Path

from sitebuild.downloads import PINS, unpack_pyodide
from sitebuild.tools import Files, digest, recall, remember, run, write_folder

_COMPILER = Path(__file__).with_name("compile.mjs")


def compiled(files: Files, optimize: Callable[[str], int] = lambda name: 0) -> Files:
    """Return the files with a .pyc in place of each .py. `optimize` gives a file's level, as in `compile`."""
    recipe = _COMPILER.read_bytes() + PINS["pyodide"].sha256.encode()
    keys = {
        name: "bytecode/" + digest({name: source, "recipe": recipe, "level": bytes([optimize(name)])})
        for name, source in files.items()
        if name.endswith(".py")
    }
    done = {name: code for name, key in keys.items() if (code := recall(key))}
    if missing := {name: files[name] for name in sorted(keys) if name not in done}:
        done |= {name: remember(keys[name], code) for name, code in _compile(missing, optimize).items()}
    return {name: files[name] for name in files if name not in keys} | {f"{name}c": done[name] for name in done}


def _compile(sources: Files, optimize: Callable[[str], int]) -> Files:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        unpack_pyodide(folder / "pyodide")
        write_folder(folder / "work", sources)
        (folder / "work/levels.json").write_text(json.dumps({name: optimize(name) for name in sources}))
        run("node", [str(_COMPILER), str(folder)], folder, "compile the Python files")
        return {name: (folder / f"work/{name}c").read_bytes() for name in sources}
