"""Timing a piece of code in a fresh process, and printing the figures."""

import json
import math
import os
import statistics
import subprocess
import sys
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from typing import Any, NamedTuple

ROOT = Path(__file__).parents[1]
TURNS = 15  # also in a quick run

_HARNESS = """
import json, resource, sys, time
{setup}
_code = compile({work!r}, "<work>", "exec")
_refusal = None
_started = time.perf_counter()
try:
    exec(_code)
except Exception as _error:
    if type(_error).__name__ != "DiceError":
        raise
    _refusal = _error.code
_seconds = time.perf_counter() - _started
_peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
if sys.platform == "linux":  # there, the figure above may still be that of the parent
    _peak = 1024 * int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
print(json.dumps([_seconds, _peak / 1e6, globals().get("answer"), _refusal], default=float))
"""


@dataclass
class Settings:
    """What the command line asks of every part."""

    repeats: int = 5
    enough_seconds: float = 10.0  # work that has taken this long in all is not repeated
    slow_peers: bool = True
    release: str = "fa24813"
    more_peers: Path | None = None


SETTINGS = Settings()


class Measurement(NamedTuple):
    seconds: float
    megabytes: float  # the peak of the whole process, imports included
    answer: Any
    refusal: str | None  # the code of a DiceError

    @property
    def time(self):
        return f"`{self.refusal}` after " * bool(self.refusal) + duration(self.seconds)

    @property
    def memory(self):
        return f"{self.megabytes:.0f} MB"


def measure(setup, work, *, repeats=None, source=None):
    """The fastest of a few fresh processes. Only `work` is timed; what it assigns to `answer` comes back.

    Packages in the folder `source` come before the installed ones.
    """
    command = [sys.executable, "-c", _HARNESS.format(setup=setup, work=work)]
    environment = os.environ | {"PYTHONPATH": str(source)} if source else None
    runs = []
    for _ in range(min(repeats or SETTINGS.repeats, SETTINGS.repeats)):
        output = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, env=environment).stdout
        runs.append(Measurement(*json.loads(output.splitlines()[-1])))
        if sum(run.seconds for run in runs) >= SETTINGS.enough_seconds:
            break
    return fastest(runs)


def in_turns(*sides):
    """For a close race. Each side is a setup, a work and a source, and gets one fresh process in each turn.

    Return each side's median run, and the median of its time over the first side's in the same turn. A shared machine
    is fast for a moment now and then, so the fastest runs would compare the sides' luck.
    """
    turns = [[measure(setup, work, repeats=1, source=source) for setup, work, source in sides] for _ in range(TURNS)]
    runs = [sorted(own, key=lambda run: run.seconds)[TURNS // 2] for own in zip(*turns, strict=True)]
    ratios = [statistics.median(turn[side].seconds / turn[0].seconds for turn in turns) for side in range(len(sides))]
    return runs, ratios


def fastest(runs):
    return min(runs, key=lambda run: run.seconds)


def lead(ours, theirs):
    """How many times as fast we are. A quick refusal is no win."""
    ratio = theirs.seconds / ours.seconds
    return min(1, ratio) if ours.refusal else ratio


def cases_in(path):
    return json.loads((ROOT / path).read_bytes())["cases"]


def version_of(package):
    """None where the package is not installed."""
    try:
        return metadata.version(package)
    except metadata.PackageNotFoundError:
        return None


def geometric_mean(ratios):
    return math.exp(sum(map(math.log, ratios)) / len(ratios))


def duration(seconds):
    if seconds >= 1:
        return f"{seconds:.2f} s"
    return f"{seconds * 1e3:.3g} ms" if seconds >= 1e-3 else f"{seconds * 1e6:.3g} µs"


def heading(title, *columns):
    """Start a Markdown table, so that the output can go into the docs as it is."""
    print(f"\n### {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def verdict(target, met):
    print(f"\n{'met' if met else 'MISSED'}: {target}", flush=True)
