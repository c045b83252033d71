"""The clocks, memory, cores and processes of the machine. No other module asks the system for them.

Everything here also answers where Python has no threads, no processes and no `psutil`, as in a browser.
"""

import os
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from subprocess import Popen
    from threading import Thread

IS_BROWSER = sys.platform == "emscripten"
_FASTEST_FILLING = 5e10  # more bytes than any thread fills in a second of its CPU time


def wall_seconds() -> float:
    """Return the time that passes in the world, from an arbitrary start. It is for waiting and for showing progress."""
    return time.monotonic()


def calendar_seconds() -> float:
    """Return the seconds since 1970, for what outlasts the process."""
    return time.time()


def _finest_work_clock() -> Callable[[], float]:
    try:
        time.thread_time()
    except (AttributeError, OSError):
        return time.monotonic  # such a system has no threads, and nothing else runs while a job does
    return time.thread_time


_work_clock = _finest_work_clock()


def work_seconds() -> float:
    """Return the CPU time of the calling thread. Limits count this, so that a busy machine refuses nothing.

    Only readings from the same thread can be compared.
    """
    return _work_clock()


def cores() -> int:
    """Return how many processes can work at once, which is 1 where no other can be started."""
    if not has_processes():
        return 1
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def has_processes() -> bool:
    """Tell whether the system is one on which another Python can be started."""
    return sys.platform not in ("emscripten", "wasi") and bool(sys.executable) and not hasattr(sys, "frozen")


def start_python(arguments: Sequence[str], environment: Mapping[str, str]) -> "Popen[bytes]":
    """Start another Python with pipes to its input and from its output, or raise `OSError`."""
    if not has_processes():
        raise OSError("this system has no processes")
    import subprocess

    return subprocess.Popen(
        [sys.executable, *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={**os.environ, **environment},
        start_new_session=True,  # Ctrl-C is for the parent, which then ends its children
    )


def start_thread(function: Callable[[], object]) -> "Thread":
    """Run a function in a thread that does not keep the program alive, or raise `OSError`."""
    import threading

    thread = threading.Thread(target=function, daemon=True)
    try:
        thread.start()
    except RuntimeError as error:
        raise OSError("no thread can be started") from error
    return thread


def confine(most_bytes: int, most_seconds: int) -> None:
    """Limit the memory and the CPU time of this whole process, where the system can. This is for workers only."""
    with suppress(ImportError):
        import resource

        for kind, most in (resource.RLIMIT_DATA, most_bytes), (resource.RLIMIT_CPU, most_seconds):
            with suppress(ValueError, OSError):
                resource.setrlimit(kind, (most, most))


def address_limit() -> int | None:
    """Return how many bytes of addresses this process may reserve, or None if no limit is set."""
    with suppress(ImportError, OSError):
        import resource

        if (limit := resource.getrlimit(resource.RLIMIT_AS)[0]) > 0:
            return limit
    return None


def network_addresses(family: int) -> list[str]:
    """Return this machine's addresses of one socket family. They come from its interfaces, so no host is contacted."""
    try:
        import psutil
    except ImportError:
        return []
    is_up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    interfaces = [own for name, own in psutil.net_if_addrs().items() if name in is_up]
    return [each.address for own in interfaces for each in own if each.family == family]


class MemoryUse(NamedTuple):
    """What the process holds at one moment, and the clues to which of its threads asked for it."""

    resident: int
    others_seconds: float  # the CPU time of all other threads
    own_touched: int  # bytes of fresh pages that this thread has touched, or 0 where the system does not tell
    others_touched: int
    is_heap: bool = False  # then `resident` never shrinks, and grows only when all of it is in use

    def own_growth_since(self, earlier: "MemoryUse") -> int:
        """Return the bytes that the calling thread has gained, leaving out what another thread may have asked for.

        Systems count memory for a whole process. While the other threads rest, all growth is this thread's. While
        they run, the pages that each has touched divide it.
        """
        growth = self.resident - earlier.resident
        if growth <= 0:
            return growth
        beyond_others = growth - max(0.0, self.others_seconds - earlier.others_seconds) * _FASTEST_FILLING
        by_pages = min(self.own_touched - earlier.own_touched, growth - (self.others_touched - earlier.others_touched))
        return int(max(0, beyond_others, by_pages))


def memory_use() -> MemoryUse | None:
    """Look at the memory from the calling thread. The answer is None where the system does not tell."""
    if IS_BROWSER:
        return MemoryUse(import_module("pyodide_js")._module.HEAPU8.length, 0.0, 0, 0, is_heap=True)
    try:
        import psutil
    except ImportError:
        return None
    try:
        resident = psutil.Process().memory_info().rss
    except (psutil.Error, OSError):
        return None
    own = everyone = 0
    if sys.platform == "linux":
        import resource

        own, everyone = (resource.getrusage(who).ru_minflt for who in (resource.RUSAGE_THREAD, resource.RUSAGE_SELF))
    page = os.sysconf("SC_PAGE_SIZE") if own else 0
    return MemoryUse(resident, time.process_time() - work_seconds(), own * page, (everyone - own) * page)
