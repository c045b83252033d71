"""Exact odds as JSON and CSV."""

from collections.abc import Iterator
from fractions import Fraction

from dicewerk import limits
from dicewerk.core import tree
from dicewerk.errors import refusal
from dicewerk.exact.odds import QUESTIONS, Chance, Odds, Pair, Tabulation
from dicewerk.language.catalog import say
from dicewerk.language.numbers import digits, format_chance, fraction_text
from dicewerk.report.chances import chance_text, range_as_typed, share_a_name, target_facts, target_fields
from dicewerk.report.choices import MOST_LISTED, choices_json
from dicewerk.report.effort import check_time_to_write
from dicewerk.report.game_words import field_name, name_keys
from dicewerk.report.names import short_texts
from dicewerk.report.odds_text import (
    all_notes,
    comparison_facts,
    facts_of,
    focus_of,
    target_for,
)
from dicewerk.report.spreadsheet import (
    Cell,
    csv_text,
    field_columns,
    header_of,
    origin_cells,
    origin_columns,
    ratio_cell,
)
from dicewerk.report.values import Json, describe, json_float, json_value, value_fields, value_text
from dicewerk.values import Between, Goal, Record

_BYTES_PER_OUTCOME = 145
_BYTES_PER_OPTION = 60
_MANY_ROWS = 1_000
_LONG_TEXT = 100
_EXACT_IN_A_SPREADSHEET = 10**15


def as_json(
    tabulation: Tabulation,
    lang: str,
    offset: int | None = 0,
    limit: int | None = None,
    most_bytes: int = limits.OUTPUT_BYTES,
) -> Json:
    """With no offset, each result gets the page of `limit` outcomes that holds the target, or else the median."""
    check_output(tabulation, most_bytes, offset or 0, limit, with_weights=True)
    check_time_to_write(tabulation, "json", [len(_places(odds, offset or 0, limit)) for odds in tabulation.results])
    named = share_a_name(tabulation.target, tabulation.results, lang)  # lines are compared row by row
    document: Json = {
        "results": [
            _result_json(odds, tabulation.target, lang, offset, limit, named=named) for odds in tabulation.results
        ]
    }
    if tabulation.comparison:
        document["comparison"] = _comparison_json(tabulation, lang)
    if tabulation.field_comparisons:
        fields = tabulation.by_field()
        document["field_comparisons"] = {
            name: _comparison_json(fields[name], lang) for name in tabulation.field_comparisons
        }
    if "" in tabulation.pairs:
        document["pairs"] = list(map(_pair_json, tabulation.pairs[""]))
    if of_fields := {name: list(map(_pair_json, pairs)) for name, pairs in tabulation.pairs.items() if name}:
        document["field_pairs"] = of_fields
    if tabulation.no_pairs:
        document["no_pairs_text"] = tabulation.no_pairs.text(lang)
    return document


def _pair_json(pair: Pair) -> Json:
    chances = {name: _fraction(chance) for name, chance in pair.chances._asdict().items()}
    return {"first": pair.first, "second": pair.second, **chances}


def _comparison_json(tabulation: Tabulation, lang: str) -> Json:
    assert tabulation.comparison
    chances = {name: _fraction(chance) for name, chance in tabulation.comparison._asdict().items()}
    return {**chances, "facts_text": comparison_facts(tabulation, lang)}


def _result_json(
    odds: Odds, target: Goal | None, lang: str, offset: int | None, limit: int | None, *, named: bool
) -> Json:
    solution, extremes = odds.solution, odds.extremes
    fields = {
        name: _result_json(field, target, lang, offset, limit, named=named) for name, field in odds.fields.items()
    }
    if offset is None:
        offset = focus_of(odds, target) // limit * limit if limit else 0
    places = _places(odds, offset, limit)
    return {
        **describe(odds.expression, lang),
        "notes": [note.text(lang) for note in (*odds.expression.notes, *all_notes(odds))],
        "min": json_value(extremes.min),
        "max": json_value(extremes.max),
        "unbounded": list(extremes.unbounded),
        "mean": json_float(odds.mean),
        "mean_fraction": None if odds.mean_fraction is None else fraction_text(odds.mean_fraction),
        "variance": json_float(solution.moments.variance),
        "variance_fraction": None if odds.variance_fraction is None else fraction_text(odds.variance_fraction),
        "sd": json_float(odds.sd),
        "within": {str(count): _fraction(chance) for count, chance in odds.within.items()} or None,
        "yes": _fraction(odds.exactly(1)) if odds.is_yes_or_no else None,
        "median": json_value(odds.quantile(Fraction(1, 2))),
        "error_bound": solution.error_bound or 0,
        "denominator": digits(solution.total),
        "outcome_count": len(solution.values),
        "highest_probability": max(solution.weights, default=0) / solution.total,
        "offset": offset,
        "outcomes": list(_outcomes(odds, places, lang, with_texts=limit is not None)),
        "target": _target_json(odds, target, lang, named=named),
        "facts_text": facts_of(odds, lang),
        "given": odds.given and _fraction(odds.given),
        "choices": choices_json(odds),
        "choice_count": len(solution.decisions),
        "fields": fields or None,
        "fields_text": {name: field_name(name, odds.expression, lang) for name in fields},
    }


def _places(odds: Odds, offset: int, limit: int | None) -> range:
    return range(len(odds.solution.values))[offset : None if limit is None else offset + limit]


def check_output(
    tabulation: Tabulation, most_bytes: int, offset: int = 0, limit: int | None = None, *, with_weights: bool = False
) -> None:
    """A table may be cheap to calculate, and still too large to write down."""
    size = 0
    for odds in (part for whole in tabulation.results for part in (whole, *whole.fields.values())):
        solution = odds.solution
        if with_weights:
            size += sum(len(each.means) + 2 for each in solution.decisions[:MOST_LISTED]) * _BYTES_PER_OPTION
        rows = len(_places(odds, offset, limit))
        longest = max((len(str(value)) for value in (*solution.values[:1], *solution.values[-1:])), default=0)
        size += len(odds.expression.name or "") * (1 if with_weights else rows + 1)  # CSV has it on each row
        size += rows * (_BYTES_PER_OUTCOME + longest + with_weights * solution.total.bit_length() * 3 // 10)
    if size > most_bytes:
        raise refusal("limit", "odds.output", megabytes=most_bytes // 10**6)


def check_text_output(tabulation: Tabulation, most_bytes: int) -> None:
    """Side by side, each expression has cells in the rows of all the others too. A sweep has no such table."""
    count = len(tabulation.results)
    if not tabulation.swept:
        check_output(tabulation, most_bytes if count == 1 or tabulation.has_outputs else most_bytes // (4 * count))


def as_csv(tabulation: Tabulation, lang: str, most_bytes: int = limits.OUTPUT_BYTES) -> str:
    if tabulation.swept:
        return _sweep_csv(tabulation, lang)
    check_output(tabulation, most_bytes)
    check_time_to_write(tabulation, "csv")

    names = list(dict.fromkeys(name for odds in tabulation.results for name in odds.fields))
    expressions = [odds.expression for odds in tabulation.results]
    origin = origin_columns(expressions)
    # A long text on each of many rows would be most of the file.
    texts = [
        short
        if len(odds.solution.values) >= _MANY_ROWS and len(odds.expression.text) > _LONG_TEXT
        else odds.expression.text
        for odds, short in zip(tabulation.results, short_texts([e.text for e in expressions], _LONG_TEXT), strict=True)
    ]
    whole = ["whole_expression"] * (texts != [each.text for each in expressions])

    def rows() -> Iterator[list[Cell]]:
        for odds, text in zip(tabulation.results, texts, strict=True):
            last = origin_cells(odds.expression, origin) + [odds.expression.text] * len(whole)
            for name, part in ((None, odds), *odds.fields.items()):
                for row in _csv_rows(part, text, lang, names, name):
                    yield row + last
                    if whole:
                        last[-1] = None

    columns = "expression", "value", "probability", "at_least", "at_most", "weight", "denominator"
    return csv_text(
        header_of(columns, lang), rows(), lang, field_columns(names, lang) + header_of(origin + whole, lang)
    )


def _csv_rows(odds: Odds, text: str, lang: str, names: list[str], field: str | None) -> Iterator[list[Cell]]:
    """Yield the rows of one table. `names` are the fields of all results, and `field` is this table's own."""
    solution, total = odds.solution, odds.solution.total
    is_short = total < _EXACT_IN_A_SPREADSHEET and not solution.is_cut
    for record, weight in odds.records.items():
        exact = (weight, total) if is_short else (None, None)
        parts = (record[name] if name in odds.fields else None for name in names)
        whole = value_text(record, odds.expression, lang)
        yield [text, whole, ratio_cell(weight, total), None, None, *exact, None, *parts]
    more = [field, *[None] * len(names)] if names else []
    if not solution.values:  # the empty die, which must not go missing
        yield [text, *[None] * 6, *more]
    for place, (value, weight) in enumerate(zip(odds.values, solution.weights, strict=False)):
        at_least, at_most = _running(odds, place)
        if is_short:
            yield [text, value, weight / total, at_least / total, at_most / total, weight, total, *more]
        else:
            yield [text, value, *[ratio_cell(part, total) for part in (weight, at_least, at_most)], None, None, *more]


def _running(odds: Odds, place: int) -> tuple[int, int]:
    """The weights of at least and of at most the outcome at this place."""
    solution = odds.solution
    if solution.is_cut:  # the tree may show that one of them is certain
        at_least, at_most = (ask(odds.values[place]) for ask in (odds.at_least, odds.at_most))
        return at_least.weight * (solution.total // at_least.total), at_most.weight * (solution.total // at_most.total)
    end = len(solution.numbers) if place < len(solution.numbers) else len(solution.values)
    return solution.before[end] - solution.before[place], solution.before[place + 1]


def _outcomes(odds: Odds, places: range, lang: str, *, with_texts: bool) -> Iterator[Json]:
    solution, expression, total = odds.solution, odds.expression, odds.solution.total
    named = name_keys(expression, lang)
    previous, common = 0, {}
    for place in places:
        value, weight = solution.values[place], solution.weights[place]
        if weight != previous:
            text = format_chance(weight, total, lang, approximate=solution.is_cut)
            previous, common = (
                weight,
                {"weight": digits(weight), "probability": weight / total, "probability_text": text},
            )
        if isinstance(value, Record):
            words = value_text(value, expression, lang)
            yield {
                "value": json_value(value),
                "value_text": words,
                **named(value),
                **common,
                "at_least": None,
                "at_most": None,
            }
            continue
        at_least, at_most = _running(odds, place)
        outcome = {
            **value_fields(value, expression, lang),
            **named(value),
            **common,
            "at_least": at_least / total,
            "at_most": at_most / total,
        }
        if with_texts:
            outcome["value_text"] = value_text(value, expression, lang)
            outcome["at_least_text"] = chance_text(odds.at_least(value), lang)
            outcome["at_most_text"] = chance_text(odds.at_most(value), lang)
        yield outcome


def _target_json(odds: Odds, target: Goal | None, lang: str, *, named: bool) -> Json | None:
    target = target_for(odds, target)
    if target is None:
        return None
    chances = odds.chances_of(target)
    return {
        **target_fields(target, odds.expression, lang),
        **{name: _fraction(chance) for name, chance in chances.items()},
        **{f"{name}_text": chance_text(chance, lang, with_fraction=True) for name, chance in chances.items()},
        "facts_text": target_facts(odds, target, lang, named=named),
    }


def _fraction(chance: Chance) -> str:
    return fraction_text(chance.fraction)


def _sweep_csv(tabulation: Tabulation, lang: str) -> str:
    """Write a row for each point, or for each field of a record at each point."""
    parts = [(whole, *part) for whole in tabulation.results for part in (whole.fields or {"": whole}).items()]
    labels = list(dict.fromkeys(label for _, _, odds in parts for label in _label_columns(odds)))
    targeted = ("target", *QUESTIONS) if tabulation.target is not None else ()
    more = ["field"] * tabulation.has_records + ["given"] * any(odds.given for odds in tabulation.results)
    more += ["between"] * isinstance(tabulation.target, Between)
    origin = origin_columns([odds.expression for odds in tabulation.results], tabulation.swept)
    yes = ["yes"] * any(odds.is_yes_or_no for _, _, odds in parts)
    rows = []
    for whole, field, odds in parts:
        target, parameters = target_for(odds, tabulation.target), odds.expression.parameters
        row: list[Cell] = [odds.expression.text, *(parameters.get(name) for name in tabulation.swept)]
        row += json_float(odds.mean), json_float(odds.sd), odds.quantile(Fraction(1, 2)), *odds.extremes[:2]
        chances = {} if target is None else odds.chances_of(target)
        answers = {name: ratio_cell(*chance[:2]) for name, chance in chances.items()}
        if targeted:
            row += range_as_typed(target) if isinstance(target, Between) else target, *map(answers.get, QUESTIONS)
        row += [ratio_cell(*odds.exactly(label)[:2]) for label in labels]
        about: dict[str, Cell] = {"field": field, "given": whole.solution.given, "between": answers.get("between")}
        rows.append(row + [about[name] for name in more] + origin_cells(odds.expression, origin))
        rows[-1] += [ratio_cell(*odds.exactly(1)[:2]) if odds.is_yes_or_no else None] * len(yes)
    header = [say("columns.expression", lang), *tabulation.swept]
    header += header_of(("mean", "sd", "median", "min", "max", *targeted), lang)
    header += [label or say("table.empty_label", lang) for label in labels]
    return csv_text(header, rows, lang, header_of(more + origin + yes, lang))


def _label_columns(odds: Odds) -> list[str]:
    """Each label has a column, unless the text has labels as faces. Then only those have one that may be the result."""
    if not odds.expression.labels:
        return []
    nodes = tree.walk(odds.expression.tree)
    has_faces = any(isinstance(getattr(node, "sides", node), tree.FaceList | tree.Deck) for node in nodes)
    return odds.labels if has_faces else list(odds.expression.labels)
