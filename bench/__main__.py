"""Print the tables of docs/performance.md."""

import argparse
import compileall
import os
import platform
from importlib import import_module
from pathlib import Path

from bench.measure import ROOT, SETTINGS, version_of

# Each part's module and functions.
PARTS = {
    "odds": "odds main",
    "release": "release main",
    "pools": "pools main",
    "slow": "questions slow",
    "costly": "questions costly",
    "games": "games main",
    "anydice": "anydice main",
    "series": "series main",
    "long": "series memory_and_cores",
    "mechanics": "series mechanics fights",
    **{name: f"{name} main" for name in ("rolls", "growth", "logs", "server", "site", "limits")},
}

parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}; or a .json file for anydice")
parser.add_argument("--quick", action="store_true", help="repeat less, and run slow work once")
parser.add_argument("--no-slow-peers", action="store_true", help="leave out the odds that take icepool seconds")
parser.add_argument("--release", default=SETTINGS.release, help="the commit that the part release compares with")
parser.add_argument("--peers", type=Path, metavar="FILE", help="more icepool formulations for the part games")
options = parser.parse_intermixed_args()
files = [word for word in options.parts if word.endswith(".json")]
parts = [word for word in options.parts if word not in files] or list(PARTS)
for part in set(parts) - set(PARTS):
    parser.error(f"There is no part {part}. Choose from: {', '.join(PARTS)}")
SETTINGS.slow_peers, SETTINGS.release, SETTINGS.more_peers = not options.no_slow_peers, options.release, options.peers
if options.quick:
    SETTINGS.repeats, SETTINGS.enough_seconds = 3, 1.0

# Installing compiles the peers, but not a checkout. Without this, we would be timing Python's compiler.
compileall.compile_dir(ROOT / "src", quiet=1)

packages = ("dicewerk", "python-flint", "numpy", "icepool", "stochroll", "d20", "anydyce")
versions = ", ".join(f"{name} {version_of(name) or 'not installed'}" for name in packages)
print(f"Python {platform.python_version()} on {platform.machine()}, {os.cpu_count()} cores; {versions}")
print(
    "A quick run. " * options.quick + f"Each time is the fastest of up to {SETTINGS.repeats} fresh processes;",
    f"work is not repeated once it has taken {SETTINGS.enough_seconds:g} s in all.",
)
for part in parts:
    module, *functions = PARTS[part].split()
    for function in functions:
        getattr(import_module(f"bench.{module}"), function)(*[files] if part == "anydice" else [])
