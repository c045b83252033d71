"""Exact odds in words and tables."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import groupby

from dicewerk.exact.odds import QUESTIONS, Odds, Tabulation
from dicewerk.language.catalog import Message, say
from dicewerk.language.numbers import format_chance, format_count, format_decimal
from dicewerk.report.blocks import ROWS_OF_TOO_LONG, Block, Facts, Grid, Text, grid_of
from dicewerk.report.chances import chance_text, question_text, share_a_name, target_facts
from dicewerk.report.effort import check_time_to_write, has_time_to_write
from dicewerk.report.game_words import field_name, game_of, parameter_name, shared_name
from dicewerk.report.joint import cross_table, percent_text
from dicewerk.report.layout import Style
from dicewerk.report.names import short_names, shortened
from dicewerk.report.pairs import pair_blocks
from dicewerk.report.play import play_blocks
from dicewerk.report.values import end_text, result_name, swept_texts, title_of, translation_lines, value_text
from dicewerk.syntax.expression import Expression
from dicewerk.values import Between, Goal, Value

_LONGEST_ROW_NAME = 60
_LONGEST_TITLE = 300
_NONE = "–"


def target_for(odds: Odds, target: Goal | None) -> Goal | None:
    """None for a label that only another expression has, and for a record, whose fields have their own."""
    return None if odds.fields or (isinstance(target, str) and target not in odds.expression.labels) else target


def focus_of(odds: Odds, target: Goal | None) -> int:
    """The row to show first of a long table: that of the target, or else of the median."""
    wanted = target_for(odds, target)
    value = wanted.low if isinstance(wanted, Between) else odds.quantile(Fraction(1, 2)) if wanted is None else wanted
    return 0 if value is None else min(odds.place(value), len(odds.solution.values) - 1)


def heading(expression: Expression, lang: str, more_notes: Sequence[Message] = ()) -> list[Block]:
    notes = [Text(say("table.note", lang, note=note), "note") for note in (*expression.notes, *more_notes)]
    rule = expression.preset.rule[lang] if expression.preset and type(expression) is Expression else None
    return [
        Text(title_of(expression, lang), "bold"),
        *map(Text, translation_lines(expression, lang)),
        *(Text(line, "dim") for line in (rule or expression.reading(lang)).split("\n")),
        *notes,
    ]


def facts_of(odds: Odds, lang: str) -> list[list[str]]:
    solution = odds.solution
    if not solution.values:
        return []
    facts = {}
    if odds.given:
        facts["given"] = chance_text(odds.given, lang, with_fraction=True)
    if solution.is_cut:
        bound = odds.wider_bound
        facts["cut"] = say("derived.cut_error", lang, bound=bound) if bound else say("odds.cut_error", lang)
    else:
        facts["combinations" if odds.combinations else "denominator"] = format_count(solution.total, lang)
    about_numbers = [] if solution.has_labels else _facts_of_numbers(odds, lang)
    return about_numbers + [[say(f"odds.{name}", lang), text] for name, text in facts.items()]


def _facts_of_numbers(odds: Odds, lang: str) -> list[list[str]]:
    extremes, variance = odds.extremes, odds.solution.moments.variance
    facts = {
        "odds.mean": _NONE if odds.mean is None else format_decimal(odds.mean, lang),
        "lesson.variance": _NONE if variance is None else format_decimal(variance, lang),
        "odds.sd": _sd_text(odds, lang),
    }
    within = {}
    if odds.is_yes_or_no:
        facts = {"lesson.chance_of_yes": chance_text(odds.exactly(1), lang, with_fraction=True), **facts}
    else:
        low, high = (_quantile_text(odds, Fraction(share, 20), lang) for share in (1, 19))
        facts = {
            "odds.min": end_text(extremes.min, "min" in extremes.unbounded, lang),
            "odds.max": end_text(extremes.max, "max" in extremes.unbounded, lang),
            **facts,
            "odds.median": _quantile_text(odds, Fraction(1, 2), lang),
            "odds.middle": say("table.range", lang, low=low, high=high),
        }
        within = odds.within
    return [[say(key, lang), text] for key, text in facts.items()] + [
        [say("lesson.within", lang, count=count), chance_text(chance, lang)] for count, chance in within.items()
    ]


def comparison_facts(tabulation: Tabulation, lang: str) -> list[list[str]]:
    assert tabulation.comparison
    first, second = _names(tabulation.results, lang)
    return [
        [say(f"odds.{name}", lang, first=first, second=second), chance_text(chance, lang, with_fraction=True)]
        for name, chance in tabulation.comparison._asdict().items()
    ]


def who_beats_whom(tabulation: Tabulation, lang: str) -> list[Block]:
    return list(pair_blocks(tabulation, _names(tabulation.results, lang), lang))


def _names(results: Sequence[Odds], lang: str) -> list[str]:
    """Number the results that share a name though their odds differ, as two functions of one die do."""
    names = short_names([odds.expression for odds in results], lang)
    first: dict[str, Odds] = {}
    unclear = {name for name, odds in zip(names, results, strict=True) if _differ(first.setdefault(name, odds), odds)}
    return [f"{name} ({place})" if name in unclear else name for place, name in enumerate(names, 1)]


def _differ(one: Odds, other: Odds) -> bool:
    return one is not other and (one.values, one.solution.weights) != (other.values, other.solution.weights)


def as_blocks(tabulation: Tabulation, lang: str, style: Style) -> list[Block]:
    """Return the whole report but for how to play."""
    if tabulation.swept:
        groups = groupby(tabulation.results, lambda odds: odds.expression.line)
        return [block for _, points in groups for block in _sweep(tabulation._replace(results=list(points)), lang)]
    if tabulation.has_outputs:
        return list(_outputs(tabulation, lang, style))
    results = tabulation.results
    blocks = [block for odds in results for block in heading(odds.expression, lang, all_notes(odds))]
    if not tabulation.has_records:
        return blocks + _figures(tabulation, lang)
    for name, own in tabulation.by_field().items():
        blocks += Text(field_title(name, lang, [odds.expression for odds in own.results]), "bold"), *_figures(own, lang)
    for odds, name in zip(results, _names(results, lang), strict=True):
        if odds.fields:
            title = say("fields.together", lang) + f": {name}" * (len(results) > 1)
            blocks += Text(title, "bold"), Facts(facts_of(odds, lang)), *_record_table(odds, lang, style)
    return blocks + who_beats_whom(tabulation, lang)


def _outputs(tabulation: Tabulation, lang: str, style: Style) -> Iterator[Block]:
    """Report the outputs of programs one below the other, after their notes and an overview."""
    results = tabulation.results
    notes = dict.fromkeys(note for odds in results for note in odds.expression.notes)
    for words in dict.fromkeys(say("table.note", lang, note=note) for note in notes):
        yield Text(words, "note")
    if len(results) > 1:
        yield _overview(tabulation, lang)
    if tabulation.comparison:
        yield Facts(comparison_facts(tabulation, lang))
    yield from who_beats_whom(tabulation, lang)
    is_too_long = not has_time_to_write(tabulation, "text")
    if is_too_long:  # even shortened tables add up
        most = style.max_rows or ROWS_OF_TOO_LONG
        check_time_to_write(tabulation, "text", [min(most, len(odds.solution.values)) for odds in results])
    for odds in results:
        own = Tabulation([odds], tabulation.target)
        if odds.expression.dialect != "anydice":
            yield from as_blocks(own, lang, style)
            continue
        yield Text(shortened(odds.expression, lang, _LONGEST_TITLE), "bold")
        yield from (Text(say("table.note", lang, note=note), "note") for note in odds.notes)
        for block in _figures(own, lang) if odds.values else ():
            yield block._replace(is_too_long=is_too_long) if isinstance(block, Grid) else block


def _overview(tabulation: Tabulation, lang: str) -> Grid:
    target = None if isinstance(tabulation.target, str) else tabulation.target
    header = [
        say("programs.output", lang),
        *(say(f"odds.{name}", lang) for name in ("mean", "sd_short", "min", "max")),
    ]
    rows = []
    names = short_names([odds.expression for odds in tabulation.results], lang, _LONGEST_ROW_NAME)
    for odds, name in zip(tabulation.results, names, strict=True):
        mean = _NONE if odds.mean is None else format_decimal(odds.mean, lang)
        ends = [_quantile_text(odds, Fraction(share), lang) for share in (0, 1)]
        rows.append([name, mean, _sd_text(odds, lang), *ends])
        if target is not None:
            rows[-1].append(measure(odds, target, lang)[1])
    header += [measure_name(tabulation, lang)] if target is not None else []
    return grid_of(header, rows, "<".ljust(len(header), ">"))


def how_to_play(tabulation: Tabulation, lang: str) -> list[Block]:
    """A sweep has too many strategies to show."""
    results = [] if tabulation.swept else tabulation.results
    named = zip(results, _names(results, lang), strict=True)
    return [block for odds, name in named for block in play_blocks(odds, lang, name * (len(results) > 1))]


def all_notes(odds: Odds) -> list[Message]:
    """Return the notes on the odds, and those on single fields with their names."""
    notes = odds.notes
    general = {note.key for note in notes}
    return notes + [
        Message("fields.in_field", name=name, note=note)
        for name, field in odds.fields.items()
        for note in field.notes
        if note.key not in general
    ]


def field_title(name: str, lang: str, expressions: Sequence[Expression] = ()) -> str:
    """Name a field as the game does, if all the texts agree on that."""
    words = {field_name(name, expression, lang) for expression in expressions}
    if name and len(words) == 1 and all(map(game_of, expressions)):
        word = words.pop()
        return word[:1].upper() + word[1:]
    return say("fields.field", lang, name=name) if name else say("fields.no_record", lang)


def _record_table(odds: Odds, lang: str, style: Style) -> list[Block]:
    solution, expression = odds.solution, odds.expression
    if len(odds.fields) == 2:
        what = say("fields.chances", lang)
        return cross_table(odds.records, what, lambda w: percent_text(w, solution.total, lang), expression, lang, style)
    records, weights, heaviest = list(odds.records), solution.weights, max(solution.weights)

    def row(place: int) -> list[str]:
        chance = format_chance(weights[place], solution.total, lang, approximate=solution.is_cut)
        return [*(value_text(value, expression, lang) for value in records[place]), chance]

    header = [*(field_name(name, expression, lang) for name in odds.fields), say("odds.exactly", lang)]
    grid = Grid(header, len(records), row, lambda place: weights[place] / heaviest, weights.index(heaviest))
    return [grid._replace(is_too_long=not has_time_to_write(Tabulation([odds]), "text"))]


def _figures(tabulation: Tabulation, lang: str) -> list[Block]:
    results = tabulation.results
    blocks: list[Block] = []
    names = [[["", name]] * (len(results) > 1) for name in _names(results, lang)]
    if tabulation.target is not None:
        targets = [
            target_facts(odds, target_for(odds, tabulation.target), lang, named=len(results) == 1) for odds in results
        ]
        blocks.append(_side_by_side([name + facts for name, facts in zip(names, targets, strict=True)], lang))
    blocks.append(_side_by_side([name + facts_of(odds, lang) for name, odds in zip(names, results, strict=True)], lang))
    if tabulation.comparison:
        blocks.append(Facts(comparison_facts(tabulation, lang)))
    blocks += who_beats_whom(tabulation, lang)
    grid = _table(results[0], tabulation.target, lang) if len(results) == 1 else _table_of_several(tabulation, lang)
    return [*blocks, grid._replace(is_too_long=not has_time_to_write(tabulation, "text"))]


def _quantile_text(odds: Odds, share: Fraction, lang: str) -> str:
    value = odds.quantile(share)
    return _NONE if value is None else value_text(value, odds.expression, lang)


def _sd_text(odds: Odds, lang: str) -> str:
    return _NONE if odds.sd is None or odds.sd > 1e308 else format_decimal(odds.sd, lang)


def _side_by_side(columns: Sequence[list[list[str]]], lang: str) -> Facts:
    texts = [dict(map(tuple, column)) for column in columns]  # type: ignore[arg-type,var-annotated]
    tops = [name for name in ("", say("lesson.chance_of_yes", lang)) if any(name in column for column in texts)]
    names = dict.fromkeys([*tops, *(name for column in sorted(texts, key=len, reverse=True) for name in column)])
    return Facts([[name, *(column.get(name, _NONE) for column in texts)] for name in names])


def _table(odds: Odds, target: Goal | None, lang: str) -> Grid:
    solution, expression = odds.solution, odds.expression
    values, weights, total, before = odds.values, solution.weights, solution.total, solution.before
    numbers, heaviest = len(solution.numbers), max(solution.weights)

    @lru_cache(maxsize=1)  # neighbours often have the same chance
    def exactly(weight: int) -> str:
        return format_chance(weight, total, lang, approximate=solution.is_cut)

    def row(place: int) -> list[str]:
        value = values[place]
        cells = [
            result_name(value, expression, lang),
            exactly(weights[place]),
        ]
        if place >= numbers:
            return cells + [""] * (2 if numbers else 0)
        if solution.is_cut:
            return [*cells, chance_text(odds.at_least(value), lang), chance_text(odds.at_most(value), lang)]
        at_least = format_chance(before[numbers] - before[place], total, lang)
        return [*cells, at_least, format_chance(before[place + 1], total, lang)]

    header = [say(f"odds.{name}", lang) for name in ("value", *QUESTIONS)][: 4 if numbers else 2]
    return Grid(header, len(values), row, lambda place: weights[place] / heaviest, focus_of(odds, target))


def _table_of_several(tabulation: Tabulation, lang: str) -> Grid:
    results = tabulation.results
    owners = {label: odds for odds in reversed(results) for label in odds.expression.labels}
    labels = dict.fromkeys(value for odds in results for value in odds.values[len(odds.solution.numbers) :])
    values: list[Value] = [*sorted(set().union(*(odds.solution.numbers for odds in results))), *labels]

    def row(place: int) -> list[str]:
        value = values[place]
        if isinstance(value, str):
            chances = [text for odds in results for text in (chance_text(odds.exactly(value), lang), "")]
            return [value_text(value, owners[value].expression, lang), *chances]
        chances = [
            chance_text(chance, lang) for odds in results for chance in (odds.exactly(value), odds.at_least(value))
        ]
        return [shared_name(value, [odds.expression for odds in results], lang), *chances]

    at_least = say("odds.at_least", lang).lower()
    header = [say("odds.value", lang), *(text for name in _names(results, lang) for text in (name, at_least))]
    median = results[0].quantile(Fraction(1, 2))
    wanted = tabulation.target.low if isinstance(tabulation.target, Between) else tabulation.target
    focus = wanted if wanted in values else median
    return Grid(header, len(values), row, None, 0 if focus is None else values.index(focus))


def _sweep(tabulation: Tabulation, lang: str) -> Iterator[Block]:
    """Report the points of one text."""
    yield Text(title_of(tabulation.results[0].expression, lang, tabulation.swept), "bold")
    first = tabulation.results[0].expression
    if first.translation:
        point = ", ".join(f"{name} = {value}" for name, value in first.parameters.items() if name in tabulation.swept)
        yield Text(say("dialects.translation_at", lang, point=point, translation=first.translation))
    notes = (note for odds in tabulation.results for note in (*odds.expression.notes, *all_notes(odds)))
    once = {note.text(lang) if note.key == "fields.in_field" else note.key: note for note in notes}
    for key in ("notes.always_true", "notes.always_false"):  # "always" must hold at every point of a text's sweep
        points = defaultdict(list)
        for odds in tabulation.results:
            points[odds.expression.text].append(any(note.key == key for note in odds.expression.notes))
        if not any(map(all, points.values())):
            once.pop(key, None)
    yield from (Text(say("table.note", lang, note=note), "note") for note in once.values())
    if not tabulation.has_records:
        yield from _sweep_table(tabulation, lang)
        return
    for name, own in tabulation.by_field().items():
        yield Text(field_title(name, lang, [own.results[0].expression]), "bold")
        yield from _sweep_table(own, lang)


def _sweep_table(tabulation: Tabulation, lang: str) -> Iterator[Block]:
    points = tabulation.results
    expression = points[0].expression
    swept = [name for name in tabulation.swept if name in expression.parameters]
    target = target_for(points[0], tabulation.target)
    texts = [swept_texts(name, [odds.expression for odds in points], lang) for name in swept]
    settings = [tuple(column[place] for column in texts) for place in range(len(points))]
    labels = [parameter_name(name, expression, lang) for name in swept]

    if len(swept) == 2 and (target is not None or not points[0].labels):
        yield Text(say("odds.grid", lang, what=measure_name(tabulation, lang), down=labels[0], across=labels[1]))
        cells = {own: measure(odds, target, lang)[1] for own, odds in zip(settings, points, strict=True)}
        downs, acrosses = (dict.fromkeys(side) for side in zip(*cells, strict=True))
        rows = [[down, *(cells.get((down, across), _NONE) for across in acrosses)] for down in downs]
        yield grid_of([f"{labels[0]} \\ {labels[1]}", *acrosses], rows)
        return
    columns = [dict(_sweep_cells(odds, target, lang)) for odds in points]
    names = list(dict.fromkeys(name for cells in sorted(columns, key=len, reverse=True) for name in cells))
    rows = [[*own, *(cells.get(name, _NONE) for name in names)] for own, cells in zip(settings, columns, strict=True)]
    yield grid_of([*labels, *names], rows)


def _sweep_cells(odds: Odds, target: Goal | None, lang: str) -> Iterator[tuple[str, str]]:
    expression = odds.expression
    if odds.is_yes_or_no:
        yield say("lesson.chance_of_yes", lang), chance_text(odds.exactly(1), lang)
    elif not odds.solution.has_labels:
        yield say("odds.mean", lang), _NONE if odds.mean is None else format_decimal(odds.mean, lang)
        yield say("odds.sd_short", lang), _sd_text(odds, lang)
        yield say("odds.median", lang), _quantile_text(odds, Fraction(1, 2), lang)
    for label in odds.labels:
        yield value_text(label, expression, lang), chance_text(odds.exactly(label), lang)
    if odds.given:
        yield say("odds.given", lang), chance_text(odds.given, lang)
    if target is not None:
        for name, chance in odds.chances_of(target).items():
            if name == "at_least" or not isinstance(target, str):
                yield question_text(name, target, expression, lang, named=True), chance_text(chance, lang)


def measure_is_chance(tabulation: Tabulation) -> bool:
    return tabulation.target is not None or all(odds.is_yes_or_no for odds in tabulation.results)


def measure_name(tabulation: Tabulation, lang: str) -> str:
    target = tabulation.target
    if target is None:
        return say("lesson.chance_of_yes" if measure_is_chance(tabulation) else "odds.mean", lang)
    named = share_a_name(target, tabulation.results, lang)
    return question_text("at_least", target, tabulation.results[0].expression, lang, named=named)


def measure(odds: Odds, target: Goal | None, lang: str) -> tuple[float | None, str]:
    """The one figure that a grid shows of each point."""
    if target is not None:
        chance = odds.between(*target) if isinstance(target, Between) else odds.at_least(target)
        return float(chance), chance_text(chance, lang)
    if odds.is_yes_or_no:
        return float(odds.exactly(1)), chance_text(odds.exactly(1), lang)
    if odds.mean is None:
        return None, _NONE
    return float(odds.mean) if abs(odds.mean) < 1e300 else None, format_decimal(odds.mean, lang, places=2)
