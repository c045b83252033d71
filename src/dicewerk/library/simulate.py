"""`simulate`."""

from collections.abc import Mapping

from dicewerk import limits
from dicewerk.defaults import DEFAULT_ROLLS
from dicewerk.library.guard import public
from dicewerk.library.table_result import TableResult
from dicewerk.library.text_result import TextResult
from dicewerk.operations import series as operation
from dicewerk.randomness.sources import series_origin
from dicewerk.report.series import expected_of
from dicewerk.stats.fit import ChiSquare
from dicewerk.stats.hits import Hits, SeriesTarget
from dicewerk.stats.records import Bin, JointOutcome, Outcome, Spread
from dicewerk.stats.series import Progress, Simulation
from dicewerk.syntax.expression import Expression
from dicewerk.syntax.text_options import text_options
from dicewerk.values import Record, Value


class SeriesResult(TableResult, TextResult):
    """A series of `rolls` rolls of `expression`, which `simulate` returns.

    `outcomes` counts each total, or `bins` counts ranges where the totals are too many. `observed` is the mean and
    spread of the series, and `expected` that of the exact odds, which are those of `against` if it was given.
    `chi_square` is the test, and `impossible` lists totals that those odds rule out. `seed` repeats it, and `source`
    and `generator` say where the randomness came from. For a record, `outcomes` counts whole records, and `fields` has
    the series of each field by its name. `target` counts the rolls that met the target, and `yes` those that
    answered a yes-or-no question with yes.

    >>> dicewerk.simulate("2d6", rolls=100, seed="abc")
    <series of 100 rolls of '2d6', seed 'abc'>
    """

    expression: str
    against: str | None
    rolls: int
    seed: str
    source: str
    generator: str
    observed: Spread
    expected: Spread | None
    outcomes: list[Outcome] | list[JointOutcome] | None
    bins: list[Bin] | None
    chi_square: ChiSquare | None
    impossible: list[Value | Record]
    target: SeriesTarget | None
    yes: Hits | None
    fields: "dict[str, SeriesResult]"
    _record: Simulation

    def __init__(self, report: operation.SeriesReport, lang: str) -> None:
        record = report.record
        shared = ("rolls", "observed", "bins", "chi_square", "target", "yes")
        self._hold(_report=report, _record=record, _lang=lang, **{name: getattr(record, name) for name in shared})
        self._hold(expression=record.expression.text, against=record.against and record.against.text)
        self._hold(expected=expected_of(record), impossible=list(record.impossible))
        fields = {name: SeriesResult(operation.SeriesReport(field), lang) for name, field in record.fields.items()}
        self._hold(outcomes=record.outcomes or record.records, fields=fields)
        self._hold_origin(record.origin)

    @property
    def _expression(self) -> Expression:
        return self._record.expression

    def __repr__(self) -> str:
        return f"<series of {self.rolls} rolls of {self.expression!r}, seed {self.seed!r}>"


@public
def simulate(
    expression: str,
    *,
    rolls: int = DEFAULT_ROLLS,
    against: str | None = None,
    target: object = None,
    seed: str | int | None = None,
    source: str | None = None,
    parameters: Mapping[str, object] | None = None,
    advantage: bool = False,
    disadvantage: bool = False,
    critical: bool = False,
    dialect: str | None = None,
    max_seconds: float = limits.SECONDS,
    cores: int | None = None,
    progress: Progress | None = None,
    lang: str = "en",
) -> SeriesResult:
    """Roll `expression` as often as `rolls` says, and test the series against the exact odds.

    `against` is another text whose odds are to be used, and `max_seconds` is the budget of those odds. Without a
    `seed`, a fresh one comes from the `source`. `cores` is the most processes to use, which does not change the result.
    `progress` is called now and then with the rolls done and the rolls in all. `parameters`, `advantage`,
    `disadvantage`, `critical`, `dialect` and `lang` work as in `roll`, and `target` as in `odds`.

    >>> dicewerk.simulate("3d6", rolls=10_000, seed="abc").chi_square.df
    15
    """
    options = text_options(parameters, advantage, disadvantage, dialect, critical)
    run = operation.SeriesOptions(rolls, lambda: series_origin(seed, source), cores, progress)
    report = operation.simulate(
        expression, options, run, against=against, max_seconds=max_seconds, target=target, lang=lang
    )
    return SeriesResult(report, lang)
