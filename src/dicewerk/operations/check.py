"""Testing real dice."""

import os
from collections.abc import Iterable, Mapping
from itertools import chain
from typing import NamedTuple

from dicewerk import limits
from dicewerk.errors import DiceError, refusal
from dicewerk.exact.budget import Budget
from dicewerk.exact.odds import Odds
from dicewerk.operations.texts import read
from dicewerk.option_checks import float_of, items_of, shown
from dicewerk.report import check as report
from dicewerk.report.blocks import Block
from dicewerk.report.charts.style import WIDTH
from dicewerk.report.layout import Style
from dicewerk.report.sheet import ExplainedSheetError
from dicewerk.report.values import Json
from dicewerk.sheets.reader import read_log
from dicewerk.sheets.roles import Hints, SheetError
from dicewerk.sheets.sheet import Log, data_error
from dicewerk.stats.check import Check, run_check
from dicewerk.syntax.text_options import TextOptions

READ_BYTES = limits.LOG_BYTES + 1  # enough to see that a file is too large
_MOST_ROLLS = 10**15
_MOST_COUNTS = 400_000


class CheckReport(NamedTuple):
    record: Check
    log: Log

    def how_read(self, lang: str) -> str:
        return report.how_read(self.log, lang)

    def warnings(self, lang: str) -> list[str]:
        return [warning.text(lang) for warning in self.log.warnings]

    def summary(self, lang: str) -> str:
        return report.summary(self.record, lang)

    def as_json(self, lang: str) -> Json:
        return report.as_json(self.record, self.log, lang)

    def as_blocks(self, lang: str, style: Style, *, with_summary: bool = True) -> list[Block]:
        return report.as_blocks(self.record, self.log, lang, with_summary=with_summary)

    def as_csv(self, lang: str) -> str:
        return report.as_csv(self.record, lang)

    def chart(self, lang: str, width: int = WIDTH) -> Json:
        from dicewerk.report.charts.check import chart

        return chart(self.record, lang, width)


def check(data: object, die: object, options: TextOptions, hints: Hints, *, alpha: object) -> CheckReport:
    """Read rolls, a tally, a file or its content, and test them against the odds of `die`."""
    expression, level = read(die, options), float_of(alpha)
    if not 1e-9 <= level < 1:
        raise refusal("invalid", "check.alpha", value=shown(alpha))
    odds = Odds(expression, Budget())
    odds.need_one_value("fields.check")
    if len(odds.solution.values) > limits.LOG_FACES:
        raise refusal("limit", "check.too_many_faces", limit=limits.LOG_FACES)
    try:
        log = read_log(_content_of(data), odds, hints)
    except SheetError as error:
        raise ExplainedSheetError(error.cause, error.view, error.alternatives, hints) from None
    if sum(each.counts.total() for each in log.columns) > _MOST_ROLLS:
        raise refusal("limit", "check.too_many_rolls", limit=_MOST_ROLLS)
    try:
        if len(log.columns) * len(odds.solution.values) > _MOST_COUNTS:
            raise Budget().out_of_memory()
        return CheckReport(run_check(odds, log.columns, level, Budget()), log)
    except DiceError:
        raise refusal("limit", "check.too_much") from None


def _content_of(data: object) -> object:
    if isinstance(data, os.PathLike):
        return _read_file(data)
    if isinstance(data, Mapping):
        _refuse_unwritable(chain(data, data.values()))
    elif isinstance(data, Iterable) and not isinstance(data, str | bytes):
        data = items_of(data, limits.LOG_CELLS)
        _refuse_unwritable(data)
    return data


def _refuse_unwritable(cells: Iterable[object]) -> None:
    """The reader takes each cell as its text, which a number of thousands of digits does not have."""
    for cell in cells:
        try:
            str(cell)
        except Exception:
            raise data_error("wrong_type", type=type(cell).__name__) from None


def _read_file(path: os.PathLike[str]) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read(READ_BYTES)
    except (OSError, ValueError) as error:
        known: dict[type, str] = {FileNotFoundError: "no_such_file", IsADirectoryError: "is_folder"}
        reason = known.get(type(error), "unreadable")
        raise data_error(reason, path=os.fspath(path), reason=getattr(error, "strerror", error)) from None
