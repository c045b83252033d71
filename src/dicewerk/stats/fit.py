"""The chi-square test of counts against exact odds, for series and for real dice alike."""

import math
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from dicewerk.exact.odds import Odds
from dicewerk.stats.many_digits import upper_gamma
from dicewerk.values import Outcome, Record, Value

LEAST_EXPECTED = 5


class Class(NamedTuple):
    """Neighbouring outcomes that are tested as one."""

    from_: Outcome
    to: Outcome
    observed: int
    expected: float


class ChiSquare(NamedTuple):
    statistic: float  # infinite if a total came up that cannot
    df: int
    p_value: float
    classes: list[Class]


def class_ends(before: Sequence[int], total: int, rolls: int) -> list[int]:
    """The place behind each class. `before` holds the running sums of the weights, from 0."""
    # What a cut table lacks must not keep a class from closing at exactly five rolls.
    needed = max(1, -(-LEAST_EXPECTED * total // rolls) - (total - before[-1]))
    ends = [0]
    while (end := bisect_left(before, before[ends[-1]] + needed, ends[-1])) < len(before):
        ends.append(end)
    return [*ends[1:-1], len(before) - 1]


def chi_square(odds: Odds, counts: Mapping[Value, int] | Mapping[Record, int]) -> ChiSquare | None:
    """None where fewer than two classes can be formed."""
    solution, rolls = odds.solution, sum(counts.values())
    possible = {value: count for value, count in counts.items() if count and odds.can_give(value)}
    is_worth_index = len(solution.values) < 50 * len(counts)  # entering a value costs far less than searching for one
    places = {value: place for place, value in enumerate(solution.values)} if is_worth_index else {}
    placed = [(places[value] if value in places else odds.place(value), count) for value, count in possible.items()]
    fit = grouped_fit(solution.before, solution.total, rolls, placed, solution.values, solution.values)
    return refuted(fit) if sum(possible.values()) < rolls else fit


def refuted(fit: ChiSquare | None) -> ChiSquare | None:
    """The test once a total has come up that cannot."""
    return fit and fit._replace(statistic=math.inf, p_value=0.0)


def grouped_fit(
    before: Sequence[int],
    total: int,
    rolls: int,
    placed: Sequence[tuple[int, int]],
    firsts: Sequence[Outcome],
    lasts: Sequence[Outcome],
) -> ChiSquare | None:
    """The test for cells that each run from one of `firsts` to one of `lasts`. `placed` has counts by cell."""
    ends = class_ends(before, total, rolls)
    if len(ends) < 2:
        return None
    observed = [0] * len(ends)
    for place, count in placed:
        observed[min(bisect_left(ends, place + 1), len(ends) - 1)] += count
    classes, terms = [], []
    for start, end, count in zip([0, *ends], ends, observed, strict=False):
        expected = (before[end] - before[start]) * rolls
        classes.append(Class(firsts[start], lasts[end - 1], count, expected / total))
        terms.append(((count * total - expected) / total) ** 2 / classes[-1].expected)
    statistic = math.fsum(terms)
    return ChiSquare(statistic, len(ends) - 1, float(tail(statistic, len(ends) - 1)), classes)


def rolls_for_a_test(odds: Odds) -> int | None:
    """The fewest rolls that give two classes. None if there is only one outcome."""
    solution = odds.solution
    middle = bisect_left(solution.before, solution.mass // 2)
    smaller = max(min(weight, solution.mass - weight) for weight in solution.before[max(0, middle - 1) : middle + 2])
    return -(-LEAST_EXPECTED * solution.total // (smaller + solution.total - solution.mass)) if smaller else None


def tail(statistic: float, df: int) -> Fraction:
    """The chance of a statistic at least this large. As a fraction, since it may be too small for a float."""
    if statistic <= 0:
        return Fraction(1)
    found = upper_gamma(Fraction(df, 2), statistic / 2)
    # Far enough out, nobody needs the digits, and the fraction would take long to write down.
    return min(Fraction(1), Fraction(found)) if found.adjusted() > -30_085 else Fraction(0)
