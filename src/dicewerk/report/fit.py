"""Counts and their chi-square test, as JSON and in words."""

import math
from collections.abc import Sequence
from fractions import Fraction

from dicewerk.exact.odds import Odds
from dicewerk.language.catalog import say
from dicewerk.language.numbers import format_chance, format_decimal, format_exact
from dicewerk.report.blocks import Block, Facts, Grid, Text
from dicewerk.report.game_words import name_keys
from dicewerk.report.values import Json, json_float, json_value, result_name, value_fields, value_text
from dicewerk.stats.check import Face
from dicewerk.stats.fit import ChiSquare, rolls_for_a_test, tail
from dicewerk.stats.records import Bin, JointOutcome, Outcome, Spread
from dicewerk.syntax.expression import Expression
from dicewerk.values import Record, Value

_WORTH_A_ROW = 0.005  # expected rolls


def chi_square_json(fit: ChiSquare | None) -> Json | None:
    if fit is None:
        return None
    classes = [
        {"from": json_value(first), "to": json_value(last), "observed": observed, "expected": expected}
        for first, last, observed, expected in fit.classes
    ]
    return {"statistic": json_float(fit.statistic), "df": fit.df, "p_value": fit.p_value, "classes": classes}


def outcomes_json(outcomes: Sequence[Outcome | JointOutcome], expression: Expression, lang: str) -> list[Json]:
    named = name_keys(expression, lang)
    return [
        {**value_fields(value, expression, lang), **named(value), "count": count, "expected": e}
        for value, count, e in outcomes
    ]


def p_text(p_value: float | Fraction, lang: str) -> str:
    if not p_value:
        return "< 1e-300"
    return say("series.nearly_one", lang) if 0.9999 < p_value < 1 else format_decimal(p_value, lang)


def exact_p(fit: ChiSquare) -> Fraction:
    """Also where the float has underflowed."""
    return Fraction(fit.p_value) if fit.p_value > 1e-300 else tail(fit.statistic, fit.df)


def how_often(p_value: Fraction, lang: str) -> str:
    if p_value < 1e-4:
        return say("series.almost_never", lang)
    return say("series.in_share", lang, share=format_chance(p_value.numerator, p_value.denominator, lang))


def fit_facts(fit: ChiSquare, lang: str) -> Facts:
    is_finite = math.isfinite(fit.statistic)
    facts = {
        "statistic": format_decimal(fit.statistic, lang, places=3) if is_finite else say("series.infinite", lang),
        "df": format_exact(fit.df, lang),
        "classes": format_exact(len(fit.classes), lang),
        "p_value": p_text(exact_p(fit), lang) if is_finite else "0",
    }
    return Facts([[say(f"series.{name}", lang), text] for name, text in facts.items()])


def merged_classes(fit: ChiSquare, expression: Expression, lang: str) -> list[Block]:
    merged = [range_text(first, last, expression, lang) for first, last, _, _ in fit.classes if first != last]
    if not merged:
        return []
    listed = "; ".join(merged if len(merged) <= 8 else [*merged[:4], "…", *merged[-3:]])
    return [Text(say("series.merged", lang, classes=listed))]


def no_test(odds: Odds, lang: str) -> Text:
    needed = rolls_for_a_test(odds)
    return Text(say("series.too_few", lang, needed=needed) if needed else say("series.one_outcome", lang), "note")


def spread_facts(observed: Spread, expected: Spread | None, lang: str) -> list[Block]:
    if observed.mean is None:
        return []
    columns = {"observed": observed, "exact": expected} if expected else {"observed": observed}
    rows = [["", *(say(f"series.{name}", lang) for name in columns)]]
    for place, name in enumerate(("lesson.both_means" if expected else "lesson.observed_mean", "odds.sd")):
        rows.append([say(name, lang), *(number_text(spread[place], lang) for spread in columns.values())])
    return [Facts(rows)]


def number_text(number: float | None, lang: str) -> str:
    return "–" if number is None else format_decimal(number, lang)


def range_text(first: Value | Record, last: Value | Record, expression: Expression, lang: str) -> str:
    low, high = value_text(first, expression, lang), value_text(last, expression, lang)
    return result_name(first, expression, lang) if first == last else say("table.range", lang, low=low, high=high)


def worth_showing(cells: Sequence[Outcome | Bin | Face]) -> slice:
    """All but the far ends, where nothing came up and next to nothing is expected."""
    worthy = [place for place, cell in enumerate(cells) if cell.count or (cell.expected or 0) >= _WORTH_A_ROW]
    return slice(worthy[0], worthy[-1] + 1)


def counts_grid(cells: Sequence[Outcome | Bin], expression: Expression, lang: str) -> Grid:
    cells = cells[worth_showing(cells)]
    most = max(cell.count for cell in cells)
    has_odds = cells[0].expected is not None

    def row(place: int) -> list[str]:
        cell = cells[place]
        name = range_text(cell[0], cell.to if isinstance(cell, Bin) else cell.value, expression, lang)
        expected = [] if cell.expected is None else [format_decimal(cell.expected, lang, places=1)]
        return [name, format_exact(cell.count, lang), *expected]

    header = [say("odds.value", lang), say("series.observed", lang), *[say("series.expected", lang)] * has_odds]
    focus = max(range(len(cells)), key=lambda place: cells[place].count)
    return Grid(header, len(cells), row, lambda place: cells[place].count / most, focus)
