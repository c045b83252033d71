"""Showing a result that has a table and a chart, and the progress towards it."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from dicewerk.cli.arguments import Arguments
from dicewerk.cli.output import emit, style_of, write_file
from dicewerk.language.catalog import say
from dicewerk.library.result import Result
from dicewerk.report.charts.render import check_renderer, kind_of, render
from dicewerk.report.layout import bar

_BAR_WIDTH = 24


def check_plot(arguments: Arguments) -> None:
    if (path := arguments.text("plot")) is not None:
        kind_of(path)
        check_renderer()


def show(arguments: Arguments, result: Result) -> None:
    if path := arguments.text("plot"):
        write_file(path, render(result.chart(), kind_of(path)))
    emit(arguments, text=result._text, json=result.to_dict, csv=result._csv)


@contextmanager
def progress_line(lang: str) -> Iterator[Callable[[int, int], None]]:
    """A terminal gets one line that is redrawn, and a log gets a new one now and then. Short runs show nothing."""
    is_terminal, style = sys.stderr.isatty(), style_of(sys.stderr)
    started = time.monotonic()
    due, length = started + (0.5 if is_terminal else 2), 0

    def report(done: int, rolls: int) -> None:
        nonlocal due, length
        if (now := time.monotonic()) < due:
            return
        due = now + (0.1 if is_terminal else 10)
        line = say(
            "cli.progress", lang, percent=done * 100 // rolls, seconds=round((now - started) * (rolls - done) / done)
        )
        if is_terminal:
            line = f"\r[{bar(done / rolls, _BAR_WIDTH, style):{_BAR_WIDTH}}] {line}".ljust(length)
            length = len(line)
        print(line, end="" if is_terminal else "\n", file=sys.stderr, flush=True)

    try:
        yield report
    finally:
        if length:
            print("\r" + " " * (length + 2), end="\r", file=sys.stderr, flush=True)
