"""A series as JSON, text and CSV."""

from collections.abc import Iterator

from dicewerk import limits
from dicewerk.language.catalog import say
from dicewerk.language.numbers import format_decimal, format_exact
from dicewerk.report import fit
from dicewerk.report.blocks import Block, Grid, Text
from dicewerk.report.game_words import field_name
from dicewerk.report.hits import hits_blocks, hits_json
from dicewerk.report.joint import cross_table
from dicewerk.report.layout import Style
from dicewerk.report.odds_text import field_title, heading
from dicewerk.report.origin import origin_fields, origin_line
from dicewerk.report.spreadsheet import Cell, csv_text, field_columns, header_of
from dicewerk.report.values import Json, describe, json_value, title_of, value_text
from dicewerk.stats.records import Spread, finite_spread
from dicewerk.stats.series import Simulation
from dicewerk.values import Outcome

_NAMED_IMPOSSIBLE = 10


def expected_of(result: Simulation) -> Spread | None:
    return finite_spread(result.odds.mean, result.odds.sd) if result.odds else None


def as_json(result: Simulation, lang: str) -> Json:
    expected, outcomes = expected_of(result), result.outcomes or result.records
    bins = [{"from": json_value(a), "to": json_value(b), "count": n, "expected": e} for a, b, n, e in result.bins or ()]
    return {
        **describe(result.expression, lang),
        "against": result.against and result.against.text,
        "rolls": result.rolls,
        **origin_fields(result.origin, lang),
        "observed": result.observed._asdict(),
        "expected": expected and expected._asdict(),
        "outcomes": outcomes and fit.outcomes_json(outcomes, result.expression, lang),
        "bins": bins or None,
        **hits_json(result, lang),
        "chi_square": fit.chi_square_json(result.chi_square),
        "impossible": list(map(json_value, result.impossible)),
        "verdict_text": " ".join(text.text for text in verdict(result, lang)),
        "fields": {name: as_json(field, lang) for name, field in result.fields.items()} or None,
    }


def as_blocks(result: Simulation, lang: str, style: Style) -> list[Block]:
    blocks = [*heading(result.expression, lang), Text(say("series.rolls", lang, rolls=result.rolls))]
    if result.against:
        blocks.append(Text(say("series.against", lang, other=title_of(result.against, lang))))
    for name, field in result.fields.items():
        blocks += Text(field_title(name, lang, [result.expression]), "bold"), *_counts(field, lang)
        blocks += verdict(field, lang) if field.impossible else []
    blocks += _records(result, lang, style) if result.fields else _counts(result, lang)
    return [*blocks, *verdict(result, lang), Text(origin_line(result.origin, lang), "dim")]


def _counts(result: Simulation, lang: str) -> list[Block]:
    expression, test = result.expression, result.chi_square
    blocks = hits_blocks(result, lang) + fit.spread_facts(result.observed, expected_of(result), lang)
    blocks.append(fit.counts_grid(result.outcomes or result.bins or [], expression, lang))
    if result.bins:
        blocks.append(Text(say("series.binned", lang), "dim"))
    if test:
        blocks += fit.fit_facts(test, lang), *fit.merged_classes(test, expression, lang)
    return blocks


def _records(result: Simulation, lang: str, style: Style) -> list[Block]:
    blocks: list[Block] = [Text(say("fields.together", lang), "bold")]
    expression, cells = result.expression, [cell for cell in result.records or () if cell.count]
    if len(result.fields) == 2 and cells:
        counts, what = {cell.value: cell.count for cell in cells}, say("fields.counts", lang)
        blocks += cross_table(counts, what, lambda count: format_exact(count, lang), expression, lang, style)
    elif cells:
        counted = [cell.count for cell in cells]
        most = max(counted)

        def row(place: int) -> list[str]:
            record, count, expected = cells[place]
            figures = [
                format_exact(count, lang),
                *([] if expected is None else [format_decimal(expected, lang, places=1)]),
            ]
            return [*(value_text(value, expression, lang) for value in record), *figures]

        header = [
            *(field_name(name, expression, lang) for name in result.fields),
            say("series.observed", lang),
            *[say("series.expected", lang)] * bool(result.odds),
        ]
        blocks.append(Grid(header, len(cells), row, lambda place: counted[place] / most, counted.index(most)))
    return [*blocks, fit.fit_facts(result.chi_square, lang)] if result.chi_square else blocks


def as_csv(result: Simulation, lang: str) -> str:
    expression, origin, names = result.expression, result.origin, list(result.fields)
    has_bins = any(part.bins for part in (result, *result.fields.values()))
    cells = list(_csv_cells(result, lang, has_bins=has_bins))
    settings = expression.text, expression.settings, result.against and result.against.text, result.rolls
    theirs = [result.against.settings] if result.against and result.against.settings else []
    # Long settings on each of many rows would be most of the file.
    every_row = len(cells) * len(f"{settings}{origin.seed}") < 20_000_000
    rows = (
        (*cell, *((*settings, origin.seed, origin.source) if every_row or not place else [None] * 6), *more, *theirs)
        for place, (cell, more) in enumerate(cells)
    )
    columns = "count", "expected", "expression", "parameters", "against", "rolls", "seed", "source"
    header = header_of((*(("from", "to") if has_bins else ("value",)), *columns), lang)
    return csv_text(
        header, rows, lang, field_columns(names, lang) + header_of(["against_parameters"] * len(theirs), lang)
    )


def _csv_cells(result: Simulation, lang: str, *, has_bins: bool) -> Iterator[tuple[list[Cell], list[Cell]]]:
    """Yield the first cells of each row, and for a record the last ones. If one field has bins, all rows are ranges."""
    for record, count, expected in result.records or ():
        yield [*[value_text(record, result.expression, lang)] * (1 + has_bins), count, expected], [None, *record]
    for name, part in (result.fields or {"": result}).items():
        more: list[Cell] = [name, *[None] * len(result.fields)] if name else []
        for value, count, expected in part.outcomes or ():
            yield [*[value] * (1 + has_bins), count, expected], more
        for cell in part.bins or ():
            yield [*cell], more


def verdict(result: Simulation, lang: str) -> list[Text]:
    if result.fields and result.records is None:
        return [Text(say("fields.too_many", lang, limit=limits.SERIES_TOTALS), "note")]
    if result.odds is None:
        assert result.no_odds
        return [Text(result.no_odds.text(lang), "note")]
    other = title_of(result.odds.expression, lang)
    if result.impossible:
        firsts: dict[Outcome, Outcome] = {last: first for first, last, _, _ in result.bins or ()}
        named = [
            fit.range_text(firsts.get(v, v), v, result.expression, lang) for v in result.impossible[:_NAMED_IMPOSSIBLE]
        ]
        totals = ", ".join(named) + ", …" * (len(result.impossible) > len(named))
        return [Text(say("series.impossible", lang, totals=totals, other=other), "bad")]
    if result.chi_square is None:
        return [fit.no_test(result.odds, lang)]
    often = fit.how_often(fit.exact_p(result.chi_square), lang)
    return [Text(say("series.meaning_against" if result.against else "series.meaning", lang, often=often, other=other))]
