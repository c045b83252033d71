"""A file as rows of cells, and what a reading of it gives."""

from collections import Counter
from typing import NamedTuple

from dicewerk.errors import DiceError
from dicewerk.language.catalog import Message
from dicewerk.notation.meaning import Value


class Sheet(NamedTuple):
    """Rows that are not empty, with their cells trimmed."""

    rows: list[list[str]]
    row_numbers: list[int]  # as an editor or a spreadsheet shows them
    remarks: tuple[Message, ...] = ()


class Column(NamedTuple):
    name: str | None
    counts: Counter[Value]


class Log(NamedTuple):
    layout: str  # "list", "tally" or "columns"
    columns: list[Column]
    remarks: list[Message]  # how it was read: the first says as what
    warnings: list[Message]


def data_error(key: str, /, **values: object) -> DiceError:
    return DiceError("data", Message(f"logs.{key}", **values))


def numbered(rows: list[list[str]], numbers: list[int] | range, remarks: tuple[Message, ...] = ()) -> Sheet:
    return Sheet(
        [row for row in rows if any(row)], [n for n, row in zip(numbers, rows, strict=True) if any(row)], remarks
    )
