"""The lab as JSON, text and CSV."""

import math
from collections.abc import Iterator

from dicewerk.language.catalog import say
from dicewerk.language.numbers import format_decimal, format_exact
from dicewerk.report.blocks import Block, Text, grid_of
from dicewerk.report.fit import number_text
from dicewerk.report.odds_text import heading
from dicewerk.report.origin import origin_fields, origin_line
from dicewerk.report.spreadsheet import Cell, csv_text, header_of, text_cells
from dicewerk.report.values import Json, describe, json_value
from dicewerk.stats.growth import two_errors
from dicewerk.stats.lab import Averages, Lab

_SHAPE_COLUMNS = 41
_LEVELS = " ▁▂▃▄▅▆▇█"


def as_json(result: Lab, lang: str) -> Json:
    about = describe(result.die, lang)
    return {
        "die": about.pop("expression"),
        **about,
        "rolls": result.rolls,
        **origin_fields(result.origin, lang),
        "expected": result.expected._asdict(),
        "series": [
            {
                "dice": dice,
                "observed": observed._asdict(),
                "expected": expected._asdict(),
                "outcomes": [outcome._asdict() | {"total": json_value(outcome.total)} for outcome in outcomes],
            }
            for dice, observed, expected, outcomes in result.series
        ],
        "running_mean": [mark._asdict() for mark in result.running_mean],
    }


def band(result: Lab, roll: int) -> tuple[float, float]:
    """Two standard errors around the expected value."""
    mean, sd = result.expected
    assert mean is not None and sd is not None
    return two_errors(mean, sd, roll)


def axis_of(result: Lab) -> tuple[float, float]:
    """The averages that are worth showing, for all series together."""
    shown = [each.average for series in result.series for each in series.outcomes if _is_visible(each, result.rolls)]
    return min(shown), max(shown)


def as_blocks(result: Lab, lang: str, *, with_shapes: bool = True) -> list[Block]:
    """`with_shapes` sketches each distribution in block characters, for where no chart is at hand."""
    low, high = axis_of(result)
    header = [say(f"lab.{name}", lang) for name in ("dice", "mean", "sd", "theory")]
    rows = [
        [format_exact(dice, lang), *(number_text(number, lang) for number in (*observed, expected.sd))]
        for dice, observed, expected, _ in result.series
    ]
    if with_shapes and high > low:
        header.append(say("lab.shape", lang, low=low, high=high))
        rows = [[*row, f"|{_shape(series, low, high)}|"] for row, series in zip(rows, result.series, strict=True)]
    mean, sd = result.expected
    return [
        *heading(result.die, lang),
        Text(say("lab.central", lang), "bold"),
        Text(say("lab.central_text", lang, rolls=result.rolls, mean=mean, sd=sd)),
        grid_of(header, rows),
        Text(say("lab.large", lang), "bold"),
        Text(say("lab.large_text", lang, mean=mean)),
        grid_of([say(f"lab.{name}", lang) for name in ("rolls", "running", "band")], list(_running_rows(result, lang))),
        Text(say("lab.band_caption", lang)),
        Text(origin_line(result.origin, lang), "dim"),
    ]


def as_csv(result: Lab, lang: str) -> str:
    dice = " ".join(f"[{series.dice}]" for series in result.series)
    die = text_cells(result.die.text)
    settings = (
        result.die.settings,
        dice,
        result.rolls,
        result.origin.seed,
        result.origin.source,
    )
    averages, running = say("columns.part_average", lang), say("columns.part_running", lang)

    def rows() -> Iterator[tuple[Cell, ...]]:
        for series in result.series:
            for average, _, count, expected in series.outcomes:
                yield averages, series.dice, average, count, expected, None, None, None, None, next(die), *settings
        for roll, mean in result.running_mean:
            yield running, 1, None, None, result.expected.mean, roll, mean, *band(result, roll), next(die), *settings

    columns = "part", "dice", "average", "count", "expected", "roll", "mean", "band_from", "band_to"
    return csv_text(
        header_of((*columns, "die", "parameters", "all_dice", "rolls", "seed", "source"), lang), rows(), lang
    )


def _is_visible(outcome: tuple[float, object, int, float | None], rolls: int) -> bool:
    return (outcome[3] or 0) > rolls * 1e-3 or outcome[2] > rolls * 1e-4 or (outcome[2] > 0 and rolls < 10**6)


def _shape(series: Averages, low: float, high: float) -> str:
    """Each column shows the mean count of the averages that fall into it."""
    columns: list[list[int]] = [[] for _ in range(_SHAPE_COLUMNS)]
    for outcome in series.outcomes:
        if low <= outcome.average <= high:
            columns[round((outcome.average - low) / (high - low) * (_SHAPE_COLUMNS - 1))].append(outcome.count)
    heights = [sum(counts) / max(1, len(counts)) for counts in columns]
    return "".join(_LEVELS[math.ceil(height / (max(heights) or 1) * 8)] for height in heights)


def _running_rows(result: Lab, lang: str) -> Iterator[list[str]]:
    due = 1
    for roll, mean in result.running_mean:
        if roll >= due or roll == result.rolls:
            low, high = (format_decimal(end, lang, places=3) for end in band(result, roll))
            yield [format_exact(roll, lang), format_decimal(mean, lang), say("table.range", lang, low=low, high=high)]
            due *= 10
