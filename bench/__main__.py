"""`python -m bench [PART ...] [PROGRAMS.json]` prints the tables of docs/performance.md. The file is for `anydice`."""

import compileall
import os
import platform
import sys
from importlib import import_module
from pathlib import Path

from bench.measure import version_of

PARTS = ("odds", "pools", "anydice", "series", "rolls", "growth", "logs", "server", "site", "limits")

# Installing compiles the peers, but not a checkout. Without this, we would be timing Python's compiler.
compileall.compile_dir(Path(__file__).parents[1] / "src", quiet=1)

packages = ("dicewerk", "python-flint", "numpy", "icepool", "stochroll", "d20", "anydyce")
versions = ", ".join(f"{name} {version_of(name) or 'not installed'}" for name in packages)
print(f"Python {platform.python_version()} on {platform.machine()}, {os.cpu_count()} cores; {versions}")
files = [word for word in sys.argv[1:] if word.endswith(".json")]
for part in [word for word in sys.argv[1:] if word not in files] or PARTS:
    if part not in PARTS:
        sys.exit(f"There is no part {part}. Choose from: {', '.join(PARTS)}")
    import_module(f"bench.{part}").main(*[files] if part == "anydice" else [])
