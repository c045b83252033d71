"""Testing the counts of real dice."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from dicewerk.exact.budget import Budget
from dicewerk.notation.meaning import Value
from dicewerk.stats import monte_carlo
from dicewerk.stats.binomial import usual_counts
from dicewerk.stats.fit import LEAST_EXPECTED, ChiSquare, chi_square, tail
from dicewerk.stats.odds import Odds
from dicewerk.stats.power import Power, power_of
from dicewerk.stats.records import finite_spread, outcomes_beside

_TOO_GOOD = 0.01


class Face(NamedTuple):
    value: Value
    count: int  # type: ignore[assignment]
    expected: float
    interval: tuple[int, int]  # a fair die keeps all its counts within theirs with a chance of at least 1 - alpha

    @property
    def stands_out(self) -> bool:
        return not self.interval[0] <= self.count <= self.interval[1]


class Verdict(NamedTuple):
    name: str | None
    rolls: int
    outcomes: list[Face]
    mean: float | None
    chi_square: ChiSquare | None
    method: str
    p_value: float | None  # None where no test is possible
    adjusted_p_value: float | None
    flagged: bool
    too_good: bool
    power: Power


class Combined(NamedTuple):
    statistic: float
    df: int
    p_value: float


class Check(NamedTuple):
    odds: Odds
    alpha: float
    results: list[Verdict]
    pooled: Verdict | None
    combined: Combined | None


def run_check(
    odds: Odds, columns: Sequence[tuple[str | None, Mapping[Value, int]]], alpha: float, budget: Budget
) -> Check:
    results = []
    for name, counts in columns:
        budget.check()
        results.append(_verdict(name, counts, odds, alpha, len(columns)))
    if len(results) == 1:
        return Check(odds, alpha, results, None, None)
    adjusted = holm([result.p_value for result in results])
    results = [
        r._replace(adjusted_p_value=p, flagged=p is not None and p <= alpha)
        for r, p in zip(results, adjusted, strict=True)
    ]
    pooled = _verdict(None, sum((Counter(counts) for _, counts in columns), Counter()), odds, alpha, 1)
    fits = [result.chi_square for result in results if result.chi_square]
    statistic, df = math.fsum(fit.statistic for fit in fits), sum(fit.df for fit in fits)
    return Check(odds, alpha, results, pooled, Combined(statistic, df, float(tail(statistic, df))) if fits else None)


def holm(p_values: Sequence[float | None]) -> list[float | None]:
    """The smallest p-value is multiplied by the number of tests, the next by one less, and none passes a later one."""
    ranked = sorted((p, place) for place, p in enumerate(p_values) if p is not None)
    adjusted: list[float | None] = [None] * len(p_values)
    highest = 0.0
    for rank, (p, place) in enumerate(ranked):
        adjusted[place] = highest = max(highest, min(1.0, p * (len(ranked) - rank)))
    return adjusted


def _verdict(name: str | None, counts: Mapping[Value, int], odds: Odds, alpha: float, tests: int) -> Verdict:
    """Among several `tests`, one die alone must pass `alpha / tests` to be flagged."""
    solution, rolls = odds.solution, sum(counts.values())
    faces = len(solution.values)
    fit = chi_square(odds, counts)
    p_value, too_good, critical = fit and fit.p_value, False, None
    is_sparse = faces > 1 and len(set(solution.weights)) == 1 and not solution.is_cut and rolls < LEAST_EXPECTED * faces
    if is_sparse and rolls > 1:
        p_value, as_close = monte_carlo.tails(sum(count**2 for count in counts.values()), faces, rolls)
        too_good = as_close < _TOO_GOOD / tests
        critical = monte_carlo.critical_statistic(faces, rolls, alpha / tests) or math.inf
    elif fit:
        # With few classes and rolls, even a perfect fit is not rare.
        too_good = 1 - fit.p_value < _TOO_GOOD / tests and (fit.df >= 4 or rolls ** (fit.df / 2) > 100 * tests)
    outcomes = [
        Face(value, count, expected or 0, usual_counts(rolls, min(1.0, (expected or 0) / rolls), alpha / faces / tests))
        for value, count, expected in outcomes_beside(counts, odds)
    ]
    mean = None if odds.mean is None else sum(Fraction(value) * count for value, count in counts.items()) / rolls
    return Verdict(
        name=name,
        rolls=rolls,
        outcomes=outcomes,
        mean=finite_spread(None if mean is None else Fraction(mean), None).mean,
        chi_square=fit,
        method="monte_carlo" if is_sparse else "chi_square",
        p_value=p_value,
        adjusted_p_value=p_value,
        flagged=p_value is not None and p_value <= alpha,
        too_good=too_good,
        power=power_of(odds, rolls, alpha / tests, critical),
    )
