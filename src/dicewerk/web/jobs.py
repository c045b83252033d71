"""What the heavy workers do for the routes: odds, series and checks.

This module needs neither FastAPI nor pydantic. A request is any object with the fields that `requests` names.
"""

from __future__ import annotations

import base64
from typing import TYPE_CHECKING

from dicewerk import limits
from dicewerk.errors import refusal
from dicewerk.language.catalog import LANGUAGES
from dicewerk.operations import series
from dicewerk.operations.check import CheckReport, check
from dicewerk.operations.odds import OddsReport, tabulate
from dicewerk.operations.parameters import sweep_ranges
from dicewerk.operations.reports import Report
from dicewerk.operations.sheet_options import sheet_hints
from dicewerk.randomness.sources import Origin
from dicewerk.report import odds as odds_report
from dicewerk.report import odds_text
from dicewerk.report.blocks import Block, as_data, as_text
from dicewerk.report.layout import PLAIN, Style
from dicewerk.report.names import short_names
from dicewerk.report.origin import origin_fields
from dicewerk.report.sheet import sheet_json
from dicewerk.report.target_advice import offered_targets, target_fit
from dicewerk.report.values import Json, json_value
from dicewerk.sheets.sheet import data_error
from dicewerk.stats.growth import KEPT_ROLLS
from dicewerk.stats.series import Progress
from dicewerk.web import limits as server_limits
from dicewerk.web.quick_jobs import ALLOWANCE, text_options_of

if TYPE_CHECKING:
    from dicewerk.web import requests

_TABLE_ROWS = 120
# The page has charts, and needs no sketches in block characters. It can scroll wide tables.
_PAGE = Style(unicode=False, max_rows=_TABLE_ROWS, width=200)
_PLAY_ROWS = 300
_MOST_REMEMBERED_BITS = 10**9
_last_odds: dict[str, OddsReport] = {}


def odds(request: requests.OddsRequest) -> Json:
    offset = None if request.offset == "target" else request.offset
    tabulation = _odds(request).tabulation
    return odds_report.as_json(tabulation, request.lang, offset, request.limit, server_limits.ANSWER_BYTES)


def odds_figures(request: requests.OddsRequest) -> Json:
    """Answer as `odds` does, with the lines' names and advice on the target. A sweep's tables come with its chart."""
    tabulation, lang = _odds(request).tabulation, request.lang
    advice: Json = {"target_fit": target_fit(tabulation), "targets": offered_targets(tabulation, lang)}
    if tabulation.swept:
        return advice
    return advice | odds(request) | {"names": short_names([each.expression for each in tabulation.results], lang)}


def sweep_points(request: requests.OddsRequest) -> Json:
    """List the values of each parameter that runs over a range, as they would be typed."""
    ranges = sweep_ranges(_ranges(request.over))
    return {name: [str(json_value(value)) for value in values] for name, values in ranges.items()}


def odds_view(request: requests.OddsView) -> Json:
    report, lang = _odds(request), request.lang
    tabulation = report.tabulation
    blocks = odds_text.as_blocks(tabulation, lang, _PAGE) if tabulation.swept or tabulation.has_records else []
    chosen = set(request.lines or ()) if tabulation.has_outputs else set()
    if drawn := [each for place, each in enumerate(tabulation.results) if place in chosen]:
        report = OddsReport(tabulation._replace(results=drawn))
    return {
        "chart": report.chart(lang, request.width, request.view),
        "blocks": as_data(blocks, lang, limits.SWEEP_POINTS if tabulation.swept else _TABLE_ROWS),
        "play": as_data(odds_text.how_to_play(tabulation, lang), lang, _PLAY_ROWS),
        "pairs": [] if blocks else as_data(odds_text.who_beats_whom(tabulation, lang), lang, _TABLE_ROWS),
    }


def odds_file(request: requests.OddsRequest, kind: str) -> bytes:
    report, lang = _odds(request), request.lang
    if kind == "csv":
        text = report.as_csv(lang, server_limits.ANSWER_BYTES)
    else:
        text = as_text(report.as_blocks(lang, PLAIN, server_limits.ANSWER_BYTES), lang, PLAIN) + "\n"
    return text.encode("utf-8", "replace")


def simulate(request: requests.SimulateRequest, origin: Origin) -> Json:
    return _simulation(request, origin, None).as_json(request.lang)


def simulate_view(request: requests.SimulateView, origin: Origin, progress: Progress) -> Json:
    return _series_view(_simulation(request, origin, progress, KEPT_ROLLS), origin, request.width)


def lab(request: requests.LabRequest, origin: Origin) -> Json:
    return _lab(request, origin, None).as_json(request.lang)


def lab_view(request: requests.LabView, origin: Origin, progress: Progress) -> Json:
    return _series_view(_lab(request, origin, progress, KEPT_ROLLS), origin, request.width)


def check_rolls(request: requests.CheckRequest) -> Json:
    return _check(request, request.data, None).as_json(request.lang)


def check_view(request: requests.CheckView) -> Json:
    try:
        data = base64.b64decode(str(request.data), validate=True) if request.is_file else request.data
    except ValueError:
        raise data_error("damaged") from None
    report = _check(request, data, request.sheet)
    return {
        lang: {"summary_text": report.summary(lang), "sheet": sheet_json(report.log.view)}
        | _view(report, report.as_blocks(lang, _PAGE, with_summary=False), lang, request.width)
        for lang in LANGUAGES
    }


def _series_view(report: series.SeriesReport | series.LabReport, origin: Origin, width: int) -> Json:
    """Answer in both languages, so that changing the language does not roll again."""
    return {
        lang: origin_fields(origin, lang)
        | {"film": report.film(lang)}
        | _view(report, report.as_blocks(lang, _PAGE), lang, width)
        for lang in LANGUAGES
    }


def _view(report: Report, blocks: list[Block], lang: str, width: int) -> Json:
    return {
        "blocks": as_data(blocks, lang, _TABLE_ROWS),
        "chart": report.chart(lang, width),
        "csv": report.as_csv(lang),
    }


def _odds(request: requests.OddsRequest) -> OddsReport:
    """Remember the last odds, since the page asks for their table, chart and further pages one after another."""
    texts = [request.expression] if isinstance(request.expression, str) else request.expression
    options, over, seconds = text_options_of(request), _ranges(request.over), _max_seconds(request)
    # All that the operation gets is in the key, so an answer is only reused for options that have passed its checks.
    key = repr((texts, options, request.target, (request.target or len(texts) > 1) and request.lang, over, seconds))
    if key in _last_odds:
        return _last_odds[key]
    _last_odds.clear()
    report = tabulate(
        texts, options, target=request.target, over=over, max_seconds=seconds, allowance=ALLOWANCE, lang=request.lang
    )
    solutions = [each.solution for each in report.tabulation.results]
    if (
        sum((len(each.values) + 5 * len(each.decisions)) * (each.total.bit_length() + 1_000) for each in solutions)
        <= _MOST_REMEMBERED_BITS
    ):
        _last_odds[key] = report
    return report


def _ranges(over: object) -> object:
    """Read `for` where it is written as on the command line: `"n=1..12"`, or a list of such texts."""
    assignments = [over] if isinstance(over, str) else over
    if not isinstance(assignments, list):
        return over
    for assignment in assignments:
        if "=" not in assignment:
            raise refusal("invalid", "cli.assignment", option="for", value=assignment)
    return {name.strip(): values for name, _, values in (assignment.partition("=") for assignment in assignments)}


def _max_seconds(request: requests.OddsRequest | requests.SimulateRequest) -> float:
    return limits.SECONDS if request.max_seconds is None else request.max_seconds


def _simulation(
    request: requests.SimulateRequest, origin: Origin, progress: Progress | None, kept: int = 0
) -> series.SeriesReport:
    run = series.SeriesOptions(request.rolls, lambda: origin, 1, progress, ALLOWANCE, kept)
    options, seconds = text_options_of(request), _max_seconds(request)
    return series.simulate(
        request.expression,
        options,
        run,
        against=request.against,
        max_seconds=seconds,
        target=request.target,
        lang=request.lang,
    )


def _lab(request: requests.LabRequest, origin: Origin, progress: Progress | None, kept: int = 0) -> series.LabReport:
    run = series.SeriesOptions(request.rolls, lambda: origin, 1, progress, ALLOWANCE, kept)
    return series.lab(request.die, text_options_of(request), run, sides=request.sides, dice=request.dice)


def _check(request: requests.CheckRequest, data: object, sheet: str | None) -> CheckReport:
    hints = sheet_hints(
        layout=request.layout,
        column=request.column,
        sheet=sheet,
        by=request.by,
        where=request.where,
        skip_rows=request.skip_rows,
        skip_columns=request.skip_columns,
        row_roles=request.row_roles,
        column_roles=request.column_roles,
    )
    return check(data, request.die, text_options_of(request), hints, alpha=request.alpha)
