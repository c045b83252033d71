"""Rolls while 30 clients keep the server busy with series and heavy odds."""

import re
import statistics
import subprocess
import sys
import threading
import time
from collections import Counter
from contextlib import contextmanager, suppress

import httpx

from bench.measure import duration, heading, row, verdict

CLIENTS = 30
SECONDS = 20


@contextmanager
def running_server():
    command = [sys.executable, "-m", "dicewerk", "serve", "--port", "0", "--no-browser", "--source", "system"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"http://\S+", process.stdout.readline())[0]
        finally:
            process.terminate()


def keep_busy(address, number, stop, statuses):
    with httpx.Client(base_url=address, timeout=120, trust_env=False) as client, suppress(httpx.TransportError):
        for turn in range(10**6):
            if number % 2:
                answer = client.post("/api/simulate", json={"expression": "4d6kh3", "rolls": 20_000_000})
            else:  # never the same text twice, so that no worker remembers the answer
                answer = client.post(
                    "/api/odds", json={"expression": f"200d100kh100 + {number * 1000 + turn}", "limit": 50}
                )
            if stop.is_set():
                return
            statuses[answer.status_code] += 1


def main():
    stop, statuses, times = threading.Event(), Counter(), []
    with running_server() as address, httpx.Client(base_url=address, trust_env=False) as client:
        client.get("/ui/vega.js", timeout=60)  # by now all workers have started
        for number in range(CLIENTS):
            threading.Thread(target=keep_busy, args=(address, number, stop, statuses), daemon=True).start()
        time.sleep(2)
        end = time.monotonic() + SECONDS
        while time.monotonic() < end:
            started = time.perf_counter()
            client.post("/api/roll", json={"expression": f"4d6kh3+{len(times)}"}).raise_for_status()
            times.append(time.perf_counter() - started)
            time.sleep(0.05)
        stop.set()
    slow = statistics.quantiles(times, n=20)[-1]
    heading(
        f"Rolls beside {CLIENTS} busy clients",
        "Rolls",
        "Median",
        "95th percentile",
        "Slowest",
        "Heavy answers by status",
    )
    heavy = ", ".join(f"{status}: {count}" for status, count in statuses.items())
    row(len(times), *map(duration, (statistics.median(times), slow, max(times))), heavy)
    verdict("100 ms at the 95th percentile", slow <= 0.1 and statuses[200] > 0)
