"""Single rolls beside d20."""

import statistics
import subprocess
import sys
import time
from pathlib import Path

from bench.measure import SETTINGS, duration, heading, measure, row, verdict

CALLS = 5_000
# Both libraries remember the texts that they have read, so a new text each time defeats both caches.
SAME, NEW = f"[2] * {CALLS}", f"range({CALLS})"
MARKDOWN = {"dicewerk": "roll(text).to_markdown()", "d20": "str(roll(text))"}


def calls(module, bonuses, *, markdown=False):
    """Return the setup and the work of rolling `4d6kh3` with bonuses. The first call may import more, and is setup."""
    call = MARKDOWN[module] if markdown else "roll(text).total"
    setup = f"from {module} import roll\ntext = '2d4kh1-1'\n{call}\ntexts = [f'4d6kh3+{{n}}' for n in {bonuses}]"
    is_right = (
        "all('~~' in line for line in found)"
        if markdown
        else f"abs((sum(found) - sum({bonuses})) / {CALLS} - 12.2446) < 0.25"
    )
    return setup, f"found = [{call} for text in texts]\nassert {is_right}"


def per_call(module, bonuses, *, markdown=False):
    return measure(*calls(module, bonuses, markdown=markdown)).seconds / CALLS


def whole_process(*command):
    def once():
        started = time.perf_counter()
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        return time.perf_counter() - started

    return statistics.median(once() for _ in range(4 * SETTINGS.repeats + 1))


def main():
    heading("Single rolls", "Work", "dicewerk", "d20", "Ratio")
    works = {
        name: [per_call(module, bonuses, markdown=markdown) for module in ("dicewerk", "d20")]
        for name, bonuses, markdown in (
            ("`4d6kh3+N`, a new text each time", NEW, False),
            ("A new text each time, with its Markdown", NEW, True),
            ("`4d6kh3+2`, the same text each time", SAME, False),
            ("The same text each time, with its Markdown", SAME, True),
        )
    } | {
        "`dicewerk 2d6`, the whole process": (
            whole_process(Path(sys.executable).with_name("dicewerk"), "2d6"),
            whole_process(sys.executable, "-c", "import d20; print(d20.roll('2d6'))"),
        ),
    }
    for name, (ours, theirs) in works.items():
        row(name, duration(ours), duration(theirs), f"{theirs / ours:.1f}×")
    verdict("no slower", all(ours <= theirs for ours, theirs in works.values()))
