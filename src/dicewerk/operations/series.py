"""Long series of rolls: one that is tested against the odds, and those of the lab."""

import inspect
from collections.abc import Callable
from typing import NamedTuple

from dicewerk import limits
from dicewerk.errors import refusal
from dicewerk.operations.allowance import FULL, Allowance
from dicewerk.operations.lines import read_against
from dicewerk.operations.parameters import options_for_each
from dicewerk.operations.targets import typed_target
from dicewerk.operations.texts import read
from dicewerk.option_checks import items_of, shown, whole_option
from dicewerk.randomness.sources import Origin
from dicewerk.report import lab as lab_report
from dicewerk.report import series as series_report
from dicewerk.report.blocks import Block
from dicewerk.report.charts.style import WIDTH
from dicewerk.report.layout import Style
from dicewerk.report.values import Json
from dicewerk.stats.lab import Lab, run_lab
from dicewerk.stats.series import Progress, Simulation, run_simulation, with_target
from dicewerk.syntax.text_options import TextOptions

_MOST_LAB_SERIES = 12
_MOST_CORES = 1_024


class SeriesOptions(NamedTuple):
    """What both kinds of series take, as the user gave it."""

    rolls: object
    origin: Callable[[], Origin]  # called last, so that bad input costs no request to RANDOM.ORG
    cores: object = None
    progress: Progress | None = None
    allowance: Allowance = FULL
    kept: int = 0  # how many of the first totals are kept, so that the series can be watched

    def checked(self) -> tuple[int, int | None, Progress | None, Origin]:
        """Return the rolls, the cores, the progress function and the origin."""
        rolls = whole_option("rolls", self.rolls, 1, self.allowance.series_rolls)
        cores = None if self.cores is None else whole_option("cores", self.cores, 1, _MOST_CORES)
        if _takes_two_numbers(self.progress):
            return rolls, cores, self.progress, self.origin()
        if not isinstance(self.progress, int | None) or self.progress:
            raise refusal("invalid", "options.function", option="progress", value=shown(self.progress))
        return rolls, cores, None, self.origin()


class SeriesReport(NamedTuple):
    record: Simulation

    def as_json(self, lang: str) -> Json:
        return series_report.as_json(self.record, lang)

    def as_blocks(self, lang: str, style: Style) -> list[Block]:
        return series_report.as_blocks(self.record, lang, style)

    def as_csv(self, lang: str) -> str:
        return series_report.as_csv(self.record, lang)

    def chart(self, lang: str, width: int = WIDTH) -> Json:
        from dicewerk.report.charts.counts import series_chart

        return series_chart(self.record, lang, width)

    def film(self, lang: str) -> Json:
        from dicewerk.report.charts.film import series_film

        return series_film(self.record, lang)


class LabReport(NamedTuple):
    record: Lab

    def as_json(self, lang: str) -> Json:
        return lab_report.as_json(self.record, lang)

    def as_blocks(self, lang: str, style: Style) -> list[Block]:
        return lab_report.as_blocks(self.record, lang, with_shapes=style.unicode and style.width >= 80)

    def as_csv(self, lang: str) -> str:
        return lab_report.as_csv(self.record, lang)

    def chart(self, lang: str, width: int = WIDTH) -> Json:
        from dicewerk.report.charts.lab import chart

        return chart(self.record, lang, width)

    def film(self, lang: str) -> Json:
        from dicewerk.report.charts.film import lab_film

        return lab_film(self.record, lang)


def simulate(
    text: object,
    options: TextOptions,
    series: SeriesOptions,
    *,
    against: object,
    max_seconds: object,
    target: object = None,
    lang: str = "en",
) -> SeriesReport:
    """Roll a series and test it.

    Advantage and a critical hit are for the dice that are rolled, so that a series can show what they change. Only if
    those cannot take them are they for the text `against`.
    """
    shares = options_for_each([text] if against is None else [text, against], options)
    rolled, other = (read(text, shares[0]), None) if against is None else read_against(text, against, *shares)
    wanted = None if target is None else typed_target(target, [rolled])
    seconds = series.allowance.seconds_for(max_seconds)
    rolls, cores, progress, origin = series.checked()
    result = run_simulation(
        rolled, other, rolls, origin, seconds=seconds, progress=progress, cores=cores, kept=series.kept
    )
    if wanted is None:
        return SeriesReport(result)
    seen = [cell[0] for cell in result.outcomes or result.bins or ()]
    totals = result.odds.solution.numbers if result.odds else [value for value in seen if not isinstance(value, str)]
    goal, notes = wanted.settled([totals], lang)
    return SeriesReport(with_target(result._replace(expression=rolled.with_notes(notes)), goal))


def lab(die: object, options: TextOptions, series: SeriesOptions, *, sides: object, dice: object) -> LabReport:
    """Roll the averages of each number of `dice`. Without `die` and `sides`, the die is a d6."""
    if die is None:
        die = f"d{whole_option('sides', 6 if sides is None else sides, 2, limits.SIDES)}"
    elif sides is not None:
        raise refusal("invalid", "lab.die_and_sides")
    expression, counts = read(die, options), _numbers_of_dice(dice)
    rolls, cores, progress, origin = series.checked()
    return LabReport(run_lab(expression, counts, rolls, origin, progress=progress, cores=cores, kept=series.kept))


def _takes_two_numbers(function: object) -> bool:
    if not callable(function):
        return False
    try:
        inspect.signature(function).bind(1, 1)
    except TypeError:
        return False
    except ValueError:  # Python knows no signature of many built-in functions and classes
        return not isinstance(function, type)
    return True


def _numbers_of_dice(dice: object) -> list[int]:
    if isinstance(dice, str):
        words = dice.replace(";", " ").replace(",", " ").split()
        dice = [int(word) if word.isascii() and word.isdigit() and len(word) < 30 else word for word in words]
    given = items_of(dice, _MOST_LAB_SERIES)
    if not 1 <= len(given) <= _MOST_LAB_SERIES:
        raise refusal("limit" if given else "invalid", "lab.series", limit=_MOST_LAB_SERIES)
    return list(dict.fromkeys(whole_option("dice", count, 1, limits.DICE_PER_ROLL) for count in given))
