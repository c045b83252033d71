"""A series of rolls beside the exact odds."""

from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from dicewerk import host, limits
from dicewerk.core import tree
from dicewerk.core.choices import Chooser
from dicewerk.errors import DiceError, refusal
from dicewerk.exact.budget import Budget, CountedBudget
from dicewerk.exact.odds import Odds
from dicewerk.exact.parts import asks_yes_or_no, field_of, outcome_order, result_labels
from dicewerk.exact.rules.strategy import chooser_for
from dicewerk.language.catalog import Message
from dicewerk.randomness.generators import seed_digest
from dicewerk.randomness.sources import Origin
from dicewerk.sampling.series import Series, run_series
from dicewerk.sampling.tally import Tally
from dicewerk.stats.fit import ChiSquare, chi_square, grouped_fit, refuted
from dicewerk.stats.hits import Hits, SeriesTarget, hits_of, target_hits
from dicewerk.stats.records import Bin, JointOutcome, Outcome, Spread, outcomes_beside, spread_of
from dicewerk.syntax.expression import Expression
from dicewerk.values import Goal, Number, Record, Value, simplest

Progress = Callable[[int, int], None]  # gets the rolls done and the rolls in all

_SECONDS_FOR_A_GLANCE = 0.3


class Simulation(NamedTuple):
    expression: Expression
    against: Expression | None
    rolls: int
    origin: Origin
    odds: Odds | None
    no_odds: Message | None  # why there are none
    observed: Spread = Spread()
    outcomes: list[Outcome] | None = None
    bins: list[Bin] | None = None
    chi_square: ChiSquare | None = None
    impossible: Sequence[Value | Record] = ()  # totals that came up although the odds cannot give them
    fields: "Mapping[str, Simulation]" = {}  # noqa: RUF012 (never changed); for a record, each field's series
    records: list[JointOutcome] | None = None  # None also where too many different ones came up
    target: SeriesTarget | None = None
    yes: Hits | None = None  # for a yes-or-no question
    first: Sequence[Value] = ()  # the first totals in their order, if they were asked for; of records, in each field


def chooser_if_needed(expression: Expression, seconds: float) -> Chooser | None:
    has_choice = tree.has_choices(expression.tree)
    return chooser_for(expression, Budget(seconds)) if has_choice else None


def odds_within_reach(expression: Expression, against: Expression | None, budget: Budget) -> Odds | Message:
    try:
        return Odds(against or expression, budget)
    except DiceError as error:
        # A roll that has no meaning fails a series only when it comes up.
        if against and error.code != "limit":
            raise
        return Message("series.out_of_reach" if error.code == "limit" else "series.no_odds", cause=error.cause)


def run_simulation(
    expression: Expression,
    against: Expression | None,
    rolls: int,
    origin: Origin,
    *,
    seconds: float = limits.SECONDS,
    progress: Progress | None = None,
    cores: int | None = None,
    kept: int = 0,
) -> Simulation:
    """The rolls come first, and the exact odds get what they leave of the budget, but never more than `seconds`."""
    if against:  # a mistake in it should not show only after a long series
        odds_within_reach(expression, against, CountedBudget(_SECONDS_FOR_A_GLANCE))
    started = host.work_seconds()
    assert origin.seed
    series = Series(
        expression.tree, tuple(expression.labels), seed_digest(origin.seed), 0, rolls, max(seconds, limits.SECONDS)
    )
    with expression:
        series = series._replace(chooser=chooser_if_needed(expression, seconds), kept=kept)
        counted = run_series(series, progress and (lambda done: progress(done, rolls)), cores)
    tally = counted.tally
    left = series.seconds * max(1, rolls / limits.PACED_ROLLS) - (host.work_seconds() - started)
    found = odds_within_reach(
        expression, against, Budget(seconds, spent=max(0, seconds - max(left, _SECONDS_FOR_A_GLANCE)))
    )
    odds, no_odds = (found, None) if isinstance(found, Odds) else (None, found)
    series_of = Simulation(expression, against, rolls, origin, odds, no_odds)
    if odds and list(odds.fields) != list(tally.fields):
        ours, theirs = (", ".join(names) or Message("fields.none") for names in (tally.fields, odds.fields))
        raise refusal("invalid", "fields.against", ours=ours, theirs=theirs)
    if not tally.fields:
        return _with_counts(series_of, tally, series.labels)._replace(first=counted.first.totals())
    result = _with_records(series_of, tally, series.labels)
    return result._replace(
        fields={name: field._replace(first=counted.first.totals(name)) for name, field in result.fields.items()}
    )


def with_target(result: Simulation, target: Goal) -> Simulation:
    """Count the rolls that met the target. Of a record, each field answers that has the target as a label."""
    if not result.fields:
        cells = result.outcomes or result.bins or []
        return result._replace(target=target_hits(target, cells, result.expression, result.odds))
    if not isinstance(target, str):
        with result.expression:
            raise refusal("invalid", "fields.target", fields=", ".join(result.fields), first=next(iter(result.fields)))
    fields = {
        name: with_target(field, target) if target in field.expression.labels else field
        for name, field in result.fields.items()
    }
    return result._replace(fields=fields)


def _with_counts(result: Simulation, tally: Tally, written: Sequence[str]) -> Simulation:
    odds, rolls = result.odds, result.rolls
    labels: dict[Value, int] = {written[number - 1]: tally.labels[number] for number in sorted(tally.labels)}
    if not (labels or (odds.solution.has_labels if odds and not result.against else result_labels(result.expression))):
        moments = tally.moments()
        result = result._replace(observed=spread_of(moments.total, moments.total_of_squares, rolls))
    if tally.width is not None:
        bins, fit, refuting = _in_bins(tally, labels, odds, rolls)
        return result._replace(bins=bins, chi_square=fit, impossible=refuting)
    counts: dict[Value, int] = {**dict(sorted(tally.counts.items())), **labels}
    if counts.keys() <= {0, 1} and asks_yes_or_no(result.expression):
        result = result._replace(yes=hits_of(counts.get(1, 0), rolls, odds.exactly(1) if odds else None))
    return result._replace(
        outcomes=outcomes_beside(counts, odds),
        chi_square=chi_square(odds, counts) if odds else None,
        impossible=[value for value in counts if not odds.can_give(value)] if odds else [],
    )


def _with_records(result: Simulation, tally: Tally, written: Sequence[str]) -> Simulation:
    """Count and test each field, and then the records as wholes."""
    expression, odds, counts = result.expression, result.odds, tally.records
    fields = {
        name: _with_counts(
            result._replace(expression=field_of(expression, name), odds=odds.fields[name] if odds else None),
            own,
            written,
        )
        for name, own in tally.fields.items()
    }
    if not tally.has_all_records:
        return result._replace(fields=fields)
    seen = sorted(counts, key=lambda record: outcome_order(record, expression))
    if odds is None:
        return result._replace(fields=fields, records=[JointOutcome(record, counts[record], None) for record in seen])
    weights = odds.records
    shown = dict.fromkeys([*(weights if len(weights) <= limits.SERIES_TOTALS else ()), *seen])
    share = Fraction(result.rolls, odds.solution.total)
    return result._replace(
        fields=fields,
        records=[JointOutcome(record, counts[record], float(weights.get(record, 0) * share)) for record in shown],
        chi_square=chi_square(odds, counts),
        impossible=[record for record in seen if not odds.can_give(record)],
    )


def _in_bins(
    tally: Tally, labels: dict[Value, int], odds: Odds | None, rolls: int
) -> tuple[list[Bin], ChiSquare | None, list[Value]]:
    width = tally.width
    assert width is not None
    indices = range(int(min(tally.counts)), int(max(tally.counts)) + 1)
    is_whole = tally.whole and (not odds or all(type(value) is int for value in odds.solution.numbers))
    cells: list[tuple[Value, Value, int]] = [
        (simplest((index - 1) * width + is_whole), simplest(index * width), tally.counts[index]) for index in indices
    ]
    if odds is None:
        cells += [(label, label, count) for label, count in labels.items()]
        return [Bin(*cell, None) for cell in cells], None, []
    solution = odds.solution
    numbers: list[Number] = solution.numbers
    before = [solution.before[bisect_right(numbers, index * width)] for index in (indices[0] - 1, *indices)]
    # What the odds allow beyond the totals that came up gets a bin at each end.
    if before[0]:
        cells.insert(0, (numbers[0], simplest((indices[0] - 1) * width), 0))
        before.insert(0, 0)
    if before[-1] < solution.before[len(numbers)]:
        cells.append((simplest(indices[-1] * width + is_whole), numbers[-1], 0))
        before.append(solution.before[len(numbers)])
    for label in dict.fromkeys([*odds.values[len(numbers) :], *labels]):
        cells.append((label, label, labels.get(label, 0)))
        before.append(before[-1] + solution.table.weights.get(label, 0))
    bins = [
        Bin(*cell, float(Fraction((stop - start) * rolls, solution.total)))
        for cell, start, stop in zip(cells, before, before[1:], strict=False)
    ]
    firsts, lasts, counts = zip(*cells, strict=True)
    fit = grouped_fit(before, solution.total, rolls, list(enumerate(counts)), firsts, lasts)
    impossible = [
        last
        for (_, last, count), start, stop in zip(cells, before, before[1:], strict=False)
        if count and start == stop and not solution.is_cut
    ]
    return bins, refuted(fit) if impossible else fit, impossible
