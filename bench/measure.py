"""Timing a piece of code in a fresh process, and printing the figures."""

import json
import math
import subprocess
import sys
from importlib import metadata
from typing import Any, NamedTuple

_HARNESS = """
import json, resource, sys, time
{setup}
_code = compile({work!r}, "<work>", "exec")
_started = time.perf_counter()
exec(_code)
_seconds = time.perf_counter() - _started
_peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
if sys.platform == "linux":  # there, the figure above may still be that of the parent
    _peak = 1024 * int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
print(json.dumps([_seconds, _peak / 1e6, globals().get("answer")], default=float))
"""


class Measurement(NamedTuple):
    seconds: float
    megabytes: float  # the peak of the whole process, imports included
    answer: Any


def measure(setup, work, *, repeats=5, enough_seconds=10.0):
    """The fastest of a few fresh processes. Only `work` is timed; what it assigns to `answer` comes back."""
    runs = []
    while len(runs) < repeats and sum(run.seconds for run in runs) < enough_seconds:
        script = _HARNESS.format(setup=setup, work=work)
        output = subprocess.run([sys.executable, "-c", script], check=True, stdout=subprocess.PIPE, text=True).stdout
        runs.append(Measurement(*json.loads(output.splitlines()[-1])))
    return min(runs, key=lambda run: run.seconds)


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
