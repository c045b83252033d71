"""The exact odds of one or several texts, or of a sweep."""

import math
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from itertools import product, zip_longest
from typing import NamedTuple

from dicewerk import limits
from dicewerk.errors import DiceError, refusal
from dicewerk.exact.budget import Budget
from dicewerk.exact.derived.odds import with_lost_share
from dicewerk.exact.late_odds import odds_with_late_table
from dicewerk.exact.odds import Odds, Tabulation, compare_odds
from dicewerk.exact.pairs import with_pairs
from dicewerk.language.catalog import Message
from dicewerk.operations.allowance import FULL, Allowance
from dicewerk.operations.lines import Fitted, check_taken, fitted, told_apart
from dicewerk.operations.parameters import options_for_each, sweep_ranges, with_notes_on_sweep
from dicewerk.operations.programs import tabulate_programs
from dicewerk.operations.targets import TypedTarget, typed_target
from dicewerk.operations.texts import is_program, read_all
from dicewerk.report import odds as report
from dicewerk.report import odds_text
from dicewerk.report.blocks import Block
from dicewerk.report.charts.style import WIDTH
from dicewerk.report.layout import Style
from dicewerk.report.values import Json
from dicewerk.syntax.expression import Expression
from dicewerk.syntax.text_options import TextOptions

MOST_EXPRESSIONS = 20


class OddsReport(NamedTuple):
    tabulation: Tabulation

    def as_json(self, lang: str) -> Json:
        return report.as_json(self.tabulation, lang)

    def as_blocks(self, lang: str, style: Style, most_bytes: int = limits.OUTPUT_BYTES) -> list[Block]:
        if style.max_rows is None:
            report.check_text_output(self.tabulation, most_bytes)
        return odds_text.as_blocks(self.tabulation, lang, style) + odds_text.how_to_play(self.tabulation, lang)

    def as_csv(self, lang: str, most_bytes: int = limits.OUTPUT_BYTES) -> str:
        return report.as_csv(self.tabulation, lang, most_bytes)

    def chart(self, lang: str, width: int = WIDTH, view: str = "exactly") -> Json:
        from dicewerk.report.charts.odds import chart

        return chart(self.tabulation, lang, width, view)


def tabulate(
    texts: Sequence[object],
    options: TextOptions,
    *,
    target: object = None,
    over: object = None,
    max_seconds: object = limits.SECONDS,
    allowance: Allowance = FULL,
    lang: str = "en",
    table_may_wait: bool = False,
) -> OddsReport:
    """Work out the odds of each text at each point of the sweep `over`. One budget serves all of them.

    `lang` says which mark stands between the thousands of a target, and words what tells the lines apart.
    `table_may_wait` lets a costly table whose mean is known without it be made when it is first read.
    """
    budget = Budget(allowance.seconds_for(max_seconds))
    if not 1 <= len(texts) <= MOST_EXPRESSIONS:
        raise refusal("limit" if texts else "invalid", "odds.expressions", limit=MOST_EXPRESSIONS)
    ranges = {} if over is None else sweep_ranges(over)
    texts = [_own_copy(text) if isinstance(text, Odds) else text for text in texts]
    if any(is_program(text, options) for text in texts):
        wanted = None if target is None else typed_target(target, [])
        tabulation = _aimed(tabulate_programs(texts, options, ranges, budget, lang), wanted, lang)
        return OddsReport(with_pairs(tabulation, budget) if len(tabulation.results) > 2 else tabulation)
    read = _read_lines(texts, options, ranges, budget)
    if ranges:
        read = with_notes_on_sweep(read, over)
    known = {text.expression: text for text in texts if isinstance(text, Odds)}
    expressions = told_apart(read, ranges, lang) if len(texts) > 1 else read
    for before, after in zip(read, expressions, strict=True):
        if before in known:
            known[after] = known[before]
            known[after].expression = after
    for name in ranges:
        if not any(name in expression.parameters for expression in expressions):
            raise refusal("unknown_name", "odds.sweep_unused", name=name)
    wanted = None if target is None else typed_target(target, expressions)
    make = odds_with_late_table if table_may_wait and len(expressions) == 1 else Odds
    results = [known.get(expression) or _odds_at(expression, ranges, budget, make) for expression in expressions]
    tabulation = _aimed(Tabulation(results, swept=tuple(ranges)), wanted, lang)
    if len(texts) == len(results) > 2 and not ranges:
        tabulation = with_pairs(tabulation, budget)
    if len(texts) == len(results) == 2 and not ranges:
        first, second = results
        shared = [name for name in first.fields if name in second.fields]
        by_field = {name: compare_odds(first.fields[name], second.fields[name], budget) for name in shared}
        tabulation = tabulation._replace(
            comparison=compare_odds(first, second, budget),
            field_comparisons={name: found for name, found in by_field.items() if found},
        )
    return OddsReport(tabulation)


def _read_lines(
    texts: Sequence[object], options: TextOptions, ranges: Mapping[str, Sequence[object]], budget: Budget
) -> list[Expression]:
    """Read each text at each point of the sweep, with the advantage or critical hit if it can take that."""
    shares = options_for_each(texts, options._replace(parameters={**options.parameters, **ranges}))
    expressions: list[Expression] = []
    lines: list[Fitted] = []
    for text, own in zip(texts, shares, strict=True):
        if isinstance(text, Odds):
            expressions.append(text.expression)
            continue
        swept = [name for name in ranges if own.parameters.get(name) is ranges[name]]  # unless the line has its own
        points: list[Sequence[Expression]] = []
        for point in product(*(ranges[name] for name in swept)):
            budget.check()
            values = {**own.parameters, **dict(zip(swept, point, strict=True))}
            if not points:
                lines.append(fitted(text, own._replace(parameters=values)))
            points.append(_within_limit(read_all(text, lines[-1].options._replace(parameters=values)), budget))
        # The points of each of a macro's several results stand together.
        expressions += [lines[-1].noted(each, own) for same in zip_longest(*points) for each in same if each]
    check_taken(lines)
    return expressions


def _own_copy(odds: Odds) -> Odds:
    """Known odds may stand in place of a text. Their owner must not see the notes that they get here."""
    own = copy(odds)
    own.expression = copy(odds.expression)
    if field := own.expression.field:
        own.expression.name = f"({odds.expression.name or odds.expression.text}).{field}"
    return own


def _aimed(tabulation: Tabulation, wanted: TypedTarget | None, lang: str) -> Tabulation:
    """Give the results their target, and any note on how it was read."""
    if wanted is None:
        return tabulation
    target, notes = wanted.settled([odds.solution.numbers for odds in tabulation.results], lang)
    for odds in tabulation.results:
        if not isinstance(target, str):
            odds.need_one_value("fields.target")
        if notes:
            odds.expression = odds.expression.with_notes(notes)
    return tabulation._replace(target=target)


def _within_limit(read: Sequence[Expression], budget: Budget) -> Sequence[Expression]:
    """Take a macro's rolls one by one if their record has too many outcomes, as that of six ability scores has."""
    if not (rolls := read[0].rolls_apart()):
        return read
    outcomes = math.prod(len(Odds(roll, budget).solution.values) for roll in rolls)
    return rolls if outcomes > limits.OUTCOMES else read


def _odds_at(
    expression: Expression, ranges: Mapping[str, object], budget: Budget, make: Callable[[Expression, Budget], Odds]
) -> Odds:
    try:
        return with_lost_share(make(expression, budget), budget)
    except DiceError as error:
        if ranges:
            point = ", ".join(f"{name} = {value}" for name, value in expression.parameters.items() if name in ranges)
            error.cause = Message("odds.at_point", point=point, cause=error.cause)
        raise
