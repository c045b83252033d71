"""Who reads a message: a program that uses the library or HTTP, a user of the command line, or one of the page.

Each gives options in its own way. A template therefore names no flag, but has a field such as `{how_dialect}`, which
is filled from `HOW` for the present audience. The words there may use the message's own values.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Literal

Audience = Literal["program", "terminal", "page"]

AUDIENCE: ContextVar[Audience] = ContextVar("audience", default="program")

# One text serves both languages, and a pair is English and German. An audience that is missing is told nothing.
HOW: dict[str, dict[Audience, str | tuple[str, str]]] = {
    "how_seconds": {"terminal": " (--max-seconds)", "program": " (max_seconds)"},
    "how_dialect": {"terminal": " (--dialect {dialect})", "program": ' (dialect="{dialect}")'},
    "how_foundry": {"terminal": " (--dialect foundry)", "program": ' (dialect="foundry")'},
    "how_any_dialect": {"terminal": " (--dialect)", "program": " (dialect)"},
    "how_odds": {"terminal": " (dicewerk odds)"},
    "how_series": {"terminal": ": dicewerk simulate", "program": ": dicewerk simulate"},
    "how_set": {"terminal": " (--set {name}=3)", "program": ' (parameters={{"{name}": 3}})'},
    "how_times": {
        "terminal": ("use --times", "nimm --times"),
        "program": ("use the option times", "nimm die Option times"),
        "page": ("roll again", "würfle noch einmal"),
    },
    "how_presets": {
        "terminal": (" dicewerk presets lists them all.", " dicewerk presets zeigt alle."),
        "page": (" Choose one from the list of games.", " Wähle eine aus der Liste der Spiele."),
    },
    "how_more_time": {
        "terminal": (" Or allow more time (--max-seconds).", " Oder erlaub mehr Zeit (--max-seconds)."),
        "program": (" Or allow more time (max_seconds).", " Oder erlaub mehr Zeit (max_seconds)."),
    },
    "how_part": {
        "terminal": (" A terminal shows it shortened.", " Ein Terminal zeigt sie gekürzt."),
        "program": (
            " The server gives a part of it with offset and limit.",
            " Der Server gibt mit offset und limit einen Teil davon.",
        ),
    },
    "how_shortened": {
        "terminal": (" As text, the table is shortened.", " Als Text wird die Tabelle gekürzt."),
        "program": (" As text, the table is shortened.", " Als Text wird die Tabelle gekürzt."),
    },
    "how_all": {"terminal": (" A pipe or --output gets all of them.", " Eine Pipe oder --output bekommt alle.")},
    "how_all_in_time": {
        "terminal": (
            " With a higher --max-seconds, a pipe or --output gets all of them.",
            " Mit höherem --max-seconds bekommt eine Pipe oder --output alle.",
        ),
        "program": (" A higher max_seconds gives all of them.", " Ein höheres max_seconds gibt alle."),
    },
}


@contextmanager
def speaking_to(audience: Audience) -> Iterator[None]:
    before = AUDIENCE.set(audience)
    try:
        yield
    finally:
        AUDIENCE.reset(before)
