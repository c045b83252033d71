"""Plain text laid out for a terminal, a pipe or a file."""

import unicodedata
from collections.abc import Sequence
from itertools import repeat
from typing import NamedTuple

from dicewerk.lazy_pattern import lazy_pattern

_CONTROLS = lazy_pattern("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_COLOURS = {"bold": "1", "dim": "2", "good": "1;32", "bad": "1;31", "note": "33"}
_EIGHTHS = " ▏▎▍▌▋▊▉"


class Style(NamedTuple):
    """What the place that shows a text can do. The default suits a pipe or a file."""

    colour: bool = False
    unicode: bool = True
    max_rows: int | None = None  # a terminal gets long tables shortened
    width: int = 100

    def paint(self, text: str, role: str) -> str:
        return f"\x1b[{_COLOURS[role]}m{text}\x1b[0m" if self.colour and role in _COLOURS else text


PLAIN = Style()


def printable(text: str) -> str:
    """Users' text on one line, with nothing that a terminal would take as a command. Its length stays the same."""
    return _CONTROLS.sub(lambda found: " " if found[0].isspace() else "\ufffd", text)


def display_width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(
        2 if unicodedata.east_asian_width(char) in "WF" else unicodedata.category(char) not in ("Mn", "Me", "Cf")
        for char in text
    )


def table(rows: Sequence[Sequence[str]], align: str) -> list[str]:
    """Rows in columns. `align` has `<` or `>` for each column."""
    columns = []
    for cells, side in zip(zip(*rows, strict=True), align, strict=True):
        pad = str.ljust if side == "<" else str.rjust
        if all(map(str.isascii, cells)):  # as in the long tables
            columns.append(list(map(pad, cells, repeat(max(map(len, cells))))))
            continue
        widths = list(map(display_width, cells))
        widest = max(widths)
        columns.append([pad(cell, widest + len(cell) - width) for cell, width in zip(cells, widths, strict=True)])
    return list(map(str.rstrip, map("  ".join, zip(*columns, strict=True))))


def bar(share: float, width: int, style: Style) -> str:
    """A bar that fills `share` of `width` characters."""
    if not style.unicode:
        return "#" * round(share * width)
    full, eighths = divmod(round(share * width * 8), 8)
    return ("█" * full + _EIGHTHS[eighths]).rstrip()


def wrapped(text: str, style: Style) -> list[str]:
    """A sentence or more, broken into lines for a terminal. A pipe gets one line, which is easier to search."""
    if style.max_rows is None or len(text) <= style.width:
        return [text]
    import textwrap

    return textwrap.wrap(text, style.width)
