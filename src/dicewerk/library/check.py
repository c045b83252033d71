"""`check`."""

import os
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

from dicewerk.defaults import DEFAULT_ALPHA
from dicewerk.library.guard import public
from dicewerk.library.table_result import TableResult
from dicewerk.library.text_result import TextResult
from dicewerk.operations import check as operation
from dicewerk.operations.check import CheckReport
from dicewerk.operations.sheet_options import Lines, Roles, sheet_hints
from dicewerk.stats.check import Verdict
from dicewerk.stats.combined import Combined
from dicewerk.syntax.expression import Expression
from dicewerk.syntax.text_options import text_options


class CheckResult(TableResult, TextResult):
    """The verdicts on real dice that should roll as `expression` does, which `check` returns.

    `results` has one verdict for each die or player, at the level `alpha`. With several, `pooled` is the verdict on all
    their rolls as one, and `combined` joins their tests. `layout` is the shape in which the data was read.

    >>> dicewerk.check({1: 40, 2: 10}, die="d2")
    <check of 'd2': 1 of 1 flagged>
    """

    expression: str
    alpha: float
    layout: str
    results: list[Verdict]
    pooled: Verdict | None
    combined: Combined | None
    _report: CheckReport

    def __init__(self, report: CheckReport, lang: str) -> None:
        record, log = report
        self._hold(_report=report, _lang=lang, expression=record.odds.expression.text, layout=log.layout)
        self._hold(alpha=record.alpha, results=record.results, pooled=record.pooled, combined=record.combined)

    @property
    def fair_mean(self) -> Fraction | None:
        """The mean of a fair die, or None if it has none.

        >>> dicewerk.check({1: 40, 2: 10}, die="d2").fair_mean
        Fraction(3, 2)
        """
        return self._report.record.odds.mean

    @property
    def input_text(self) -> str:
        """How the input was read, in words.

        >>> "50 rolls" in dicewerk.check({1: 40, 2: 10}, die="d2").input_text
        True
        """
        return self._report.how_read(self._lang)

    @property
    def summary_text(self) -> str:
        """The verdict in one sentence, with the dice that stand out.

        >>> dicewerk.check({1: 40, 2: 10}, die="d2").summary_text.endswith(".")
        True
        """
        return self._report.summary(self._lang)

    @property
    def warnings_text(self) -> list[str]:
        """What looked doubtful in the input, in words.

        >>> dicewerk.check({1: 40, 2: 10}, die="d2").warnings_text
        []
        """
        return self._report.warnings(self._lang)

    @property
    def _expression(self) -> Expression:
        return self._report.record.odds.expression

    def __repr__(self) -> str:
        flagged = sum(result.flagged for result in self.results)
        return f"<check of {self.expression!r}: {flagged} of {len(self.results)} flagged>"


@public
def check(
    data: Iterable[object] | Mapping[Any, Any] | os.PathLike[str] | str | bytes,
    *,
    die: str,
    layout: str | None = None,
    column: str | Iterable[str] | None = None,
    sheet: str | None = None,
    by: str | int | None = None,
    where: Mapping[str, object] | None = None,
    skip_rows: Lines | None = None,
    skip_columns: Lines | None = None,
    row_roles: Roles | None = None,
    column_roles: Roles | None = None,
    alpha: float = DEFAULT_ALPHA,
    parameters: Mapping[str, object] | None = None,
    advantage: bool = False,
    disadvantage: bool = False,
    critical: bool = False,
    dialect: str | None = None,
    lang: str = "en",
) -> CheckResult:
    """Test whether real dice roll as the text `die` says.

    `data` is their rolls, a tally of faces and counts, a `Path`, or what a file holds as text or bytes. A `str` is
    never a path. `alpha` is the chance with which fair dice may be flagged.

    The other options say how to read a sheet. `layout` is its shape, such as `list`, `tally` or `columns`. `sheet`
    names the sheet of a workbook, and `column` the columns to test. `by` names the column that tells dice or players
    apart, and `where` keeps the rows with the given values, as in `{"Die": "d6"}`. `skip_rows` and `skip_columns` leave
    some out, as in `"1,32-35"`. `row_roles` and `column_roles` say what some are, as in `{3: "header"}`.

    `parameters`, `advantage`, `disadvantage`, `critical`, `dialect` and `lang` work as in `roll`.

    >>> dicewerk.check({1: 40, 2: 10}, die="d2").results[0].flagged
    True
    """
    options = text_options(parameters, advantage, disadvantage, dialect, critical)
    hints = sheet_hints(
        layout=layout,
        column=column,
        sheet=sheet,
        by=by,
        where=where,
        skip_rows=skip_rows,
        skip_columns=skip_columns,
        row_roles=row_roles,
        column_roles=column_roles,
    )
    return CheckResult(operation.check(data, die, options, hints, alpha=alpha), lang)
