"""The central limit theorem and the law of large numbers, for one kind of die."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from dicewerk import limits
from dicewerk.core import tree
from dicewerk.core.bounds import constant_of, faces_of
from dicewerk.core.functions import REPEAT
from dicewerk.errors import refusal
from dicewerk.exact.budget import Budget
from dicewerk.exact.odds import Odds
from dicewerk.randomness.generators import seed_digest
from dicewerk.randomness.sources import Origin
from dicewerk.sampling.series import Series, run_series
from dicewerk.stats.records import Spread, finite_spread, outcomes_beside, spread_of
from dicewerk.stats.series import Progress, chooser_if_needed
from dicewerk.syntax.expression import Expression
from dicewerk.values import Value

_MOST_MARKS = 2_000
_LARGEST_FACE = 10**12


class Average(NamedTuple):
    average: float
    total: Value
    count: int  # type: ignore[assignment]
    expected: float | None


class Averages(NamedTuple):
    """The average face of several dice, over many rolls."""

    dice: int
    observed: Spread
    expected: Spread
    outcomes: list[Average]


class Mark(NamedTuple):
    roll: int
    mean: float


class Lab(NamedTuple):
    die: Expression
    rolls: int
    origin: Origin
    expected: Spread  # of one die
    series: list[Averages]
    running_mean: list[Mark]
    first: Mapping[int, Sequence[Value]]  # for each number of dice, the first totals that were asked for


def run_lab(
    die: Expression,
    dice: Sequence[int],
    rolls: int,
    origin: Origin,
    *,
    seconds: float = limits.SECONDS,
    progress: Progress | None = None,
    cores: int | None = None,
    kept: int = 0,
) -> Lab:
    budget = Budget(seconds)
    all_odds = {count: _odds_of(die, count, budget) for count in dict.fromkeys((1, *dice))}
    assert origin.seed
    marks = _marks(rolls)
    found, first = {}, {}
    for position, (count, odds) in enumerate(all_odds.items()):

        def report(done: int, earlier: int = position * rolls) -> None:
            if progress:
                progress(earlier + done, len(all_odds) * rolls)

        series = Series(odds.expression.tree, tuple(die.labels), seed_digest(origin.seed), count, rolls, kept=kept)
        with die:
            chooser = chooser_if_needed(odds.expression, seconds)
            counted = run_series(series._replace(marks=marks if count == 1 else (), chooser=chooser), report, cores)
        first[count] = counted.first.totals()
        if count == 1:
            sums = accumulate(counted.running.sums[place] for place in range(len(marks)))
            running_mean = [Mark(roll, float(Fraction(total, roll))) for roll, total in zip(marks, sums, strict=True)]
        moments = counted.tally.moments()
        observed = spread_of(moments.total / count, moments.total_of_squares / count**2, rolls)
        outcomes = outcomes_beside(dict(counted.tally.counts.items()), odds)
        averages = [Average(float(Fraction(each.value) / count), *each) for each in outcomes]
        assert odds.mean is not None and odds.sd is not None
        found[count] = Averages(count, observed, finite_spread(odds.mean / count, odds.sd / count), averages)
    return Lab(die, rolls, origin, found[1].expected, [found[count] for count in dice], running_mean, first)


def _odds_of(die: Expression, count: int, budget: Budget) -> Odds:
    """Of the sum of `count` dice."""
    root, times = die.tree, tree.Constant(die.tree.span, count)
    if isinstance(root, tree.Dice) and constant_of(root.count) == 1 and faces_of(root) and not root.modifiers:
        root = tree.Dice(root.span, times, root.sides, ())
    elif count > 1:
        root = tree.Call(root.span, REPEAT, (times, root))
    odds = Odds(die.with_tree(root), budget)
    odds.need_one_value("fields.lab")
    solution = odds.solution
    with die:
        if solution.has_labels:
            raise refusal("invalid", "lab.labels")
        if odds.mean is None or odds.sd is None:
            raise refusal("limit", "lab.no_moments")
        if len(solution.values) < 2:
            raise refusal("invalid", "lab.one_face")
        if len(solution.values) > limits.SERIES_TOTALS * 0.99:
            raise refusal("limit", "lab.too_many_totals", dice=count, limit=int(limits.SERIES_TOTALS * 0.99))
        if max(-solution.numbers[0], solution.numbers[-1]) > _LARGEST_FACE * count or not (odds.sd or 0) > 1e-12:
            raise refusal("limit", "lab.scale", limit=_LARGEST_FACE)
    return odds


def _marks(rolls: int) -> list[int]:
    """Evenly spaced on a logarithmic axis."""
    if rolls <= _MOST_MARKS:
        return list(range(1, rolls + 1))
    # Whole numbers only, so that every machine finds the same marks.
    for fineness in range(600, 0, -10):
        marks = [1]
        while marks[-1] < rolls and len(marks) <= _MOST_MARKS:
            power_of_ten = 10 ** len(str(marks[-1]))
            marks.append(min(rolls, power_of_ten, marks[-1] + 1 + marks[-1] // fineness))
        if len(marks) <= _MOST_MARKS:
            break
    return marks
