"""`lab`."""

from collections.abc import Iterable, Mapping

from dicewerk.defaults import DEFAULT_DICE, DEFAULT_ROLLS
from dicewerk.library.guard import public
from dicewerk.library.table_result import TableResult
from dicewerk.library.text_result import TextResult
from dicewerk.operations import series as operation
from dicewerk.randomness.sources import series_origin
from dicewerk.stats.lab import Averages, Lab, Mark
from dicewerk.stats.records import Spread
from dicewerk.stats.series import Progress
from dicewerk.syntax.expression import Expression
from dicewerk.syntax.text_options import text_options


class LabResult(TableResult, TextResult):
    """An experiment with `rolls` rolls of `die`, which `lab` returns.

    `series` has the averages of each number of dice, `running_mean` the mean of one die as the rolls add up, and
    `expected` the exact mean and spread of one die. `seed` repeats it, and `source` and `generator` say where the
    randomness came from.

    >>> dicewerk.lab(rolls=100, seed="abc")
    <lab of 100 rolls of 'd6', seed 'abc'>
    """

    die: str
    rolls: int
    seed: str
    source: str
    generator: str
    expected: Spread
    series: list[Averages]
    running_mean: list[Mark]
    _record: Lab

    def __init__(self, report: operation.LabReport, lang: str) -> None:
        record = report.record
        self._hold(_report=report, _record=record, _lang=lang, die=record.die.text)
        self._hold_origin(record.origin)
        self._hold(**{name: getattr(record, name) for name in ("rolls", "expected", "series", "running_mean")})

    @property
    def _expression(self) -> Expression:
        return self._record.die

    def __repr__(self) -> str:
        return f"<lab of {self.rolls} rolls of {self.die!r}, seed {self.seed!r}>"


@public
def lab(
    *,
    die: str | None = None,
    sides: int | None = None,
    dice: Iterable[int] | str = DEFAULT_DICE,
    rolls: int = DEFAULT_ROLLS,
    seed: str | int | None = None,
    source: str | None = None,
    parameters: Mapping[str, object] | None = None,
    advantage: bool = False,
    disadvantage: bool = False,
    critical: bool = False,
    dialect: str | None = None,
    cores: int | None = None,
    progress: Progress | None = None,
    lang: str = "en",
) -> LabResult:
    """Show the limit theorems: the average of each number of `dice` over many rolls, and one die's running mean.

    The die is the text `die`, a plain one with so many `sides`, or else a d6. `rolls`, `seed`, `source`, `cores` and
    `progress` work as in `simulate`. `parameters`, `advantage`, `disadvantage`, `critical`, `dialect` and `lang` work
    as in `roll`.

    >>> [series.dice for series in dicewerk.lab(sides=8, dice=(1, 5), rolls=100).series]
    [1, 5]
    """
    options = text_options(parameters, advantage, disadvantage, dialect, critical)
    run = operation.SeriesOptions(rolls, lambda: series_origin(seed, source), cores, progress)
    return LabResult(operation.lab(die, options, run, sides=sides, dice=dice), lang)
