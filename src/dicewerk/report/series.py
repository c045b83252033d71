"""A series as JSON, text and CSV."""

from dicewerk.language.catalog import say
from dicewerk.report import fit
from dicewerk.report.blocks import Block, Text
from dicewerk.report.odds_text import heading
from dicewerk.report.origin import origin_fields, origin_line
from dicewerk.report.spreadsheet import csv_text, header_of
from dicewerk.report.values import Json, describe, json_value, title_of
from dicewerk.stats.records import Spread, finite_spread
from dicewerk.stats.series import Simulation

_NAMED_IMPOSSIBLE = 10


def expected_of(result: Simulation) -> Spread | None:
    return finite_spread(result.odds.mean, result.odds.sd) if result.odds else None


def as_json(result: Simulation, lang: str) -> Json:
    expected = expected_of(result)
    bins = [{"from": json_value(a), "to": json_value(b), "count": n, "expected": e} for a, b, n, e in result.bins or ()]
    return {
        **describe(result.expression, lang),
        "against": result.against and result.against.text,
        "rolls": result.rolls,
        **origin_fields(result.origin, lang),
        "observed": result.observed._asdict(),
        "expected": expected and expected._asdict(),
        "outcomes": result.outcomes and fit.outcomes_json(result.outcomes, result.expression, lang),
        "bins": bins or None,
        "chi_square": fit.chi_square_json(result.chi_square),
        "impossible": list(map(json_value, result.impossible)),
        "verdict_text": " ".join(text.text for text in _verdict(result, lang)),
    }


def as_blocks(result: Simulation, lang: str) -> list[Block]:
    expression, test = result.expression, result.chi_square
    blocks = [*heading(expression, lang), Text(say("series.rolls", lang, rolls=result.rolls))]
    if result.against:
        blocks.append(Text(say("series.against", lang, other=title_of(result.against, lang))))
    blocks += fit.spread_facts(result.observed, expected_of(result), lang)
    blocks.append(fit.counts_grid(result.outcomes or result.bins or [], expression, lang))
    if result.bins:
        blocks.append(Text(say("series.binned", lang), "dim"))
    if test:
        blocks += fit.fit_facts(test, lang), *fit.merged_classes(test, expression, lang)
    return [*blocks, *_verdict(result, lang), Text(origin_line(result.origin, lang), "dim")]


def as_csv(result: Simulation, lang: str) -> str:
    expression, origin, cells = result.expression, result.origin, result.outcomes or result.bins or []
    settings = expression.text, expression.settings, result.against and result.against.text, result.rolls
    # Long settings on each of many rows would be most of the file.
    every_row = len(cells) * len(f"{settings}{origin.seed}") < 20_000_000
    rows = (
        (*cell, *((*settings, origin.seed, origin.source) if every_row or not place else [None] * 6))
        for place, cell in enumerate(cells)
    )
    columns = "count", "expected", "expression", "parameters", "against", "rolls", "seed", "source"
    return csv_text(header_of((*(("from", "to") if result.bins else ("value",)), *columns), lang), rows, lang)


def _verdict(result: Simulation, lang: str) -> list[Text]:
    if result.odds is None:
        assert result.no_odds
        return [Text(result.no_odds.text(lang), "note")]
    other = title_of(result.odds.expression, lang)
    if result.impossible:
        firsts = {last: first for first, last, _, _ in result.bins or ()}
        named = [
            fit.range_text(firsts.get(v, v), v, result.expression, lang) for v in result.impossible[:_NAMED_IMPOSSIBLE]
        ]
        totals = ", ".join(named) + ", …" * (len(result.impossible) > len(named))
        return [Text(say("series.impossible", lang, totals=totals, other=other), "bad")]
    if result.chi_square is None:
        return [fit.no_test(result.odds, lang)]
    often = fit.how_often(fit.exact_p(result.chi_square), lang)
    return [Text(say("series.meaning_against" if result.against else "series.meaning", lang, often=often, other=other))]
