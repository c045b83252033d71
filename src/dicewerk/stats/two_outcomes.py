"""The exact binomial test. Its p-value is the chance of all counts that are no likelier than the observed one."""

import math
from bisect import bisect_left
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

import numpy as np

from dicewerk.exact.odds import Odds
from dicewerk.stats.binomial import NORMAL_FROM, binomial, usual_counts
from dicewerk.stats.many_digits import as_decimal, digits, log_gamma

_TIE = 1e-7  # chances that differ by a smaller share are equal, as in R and SciPy
_SADDLEPOINT_DIGITS = 120  # close to the mean, nearly all of them cancel
_SUMMED_UP_TO = 1_000  # the standard deviation up to which a tail is added up term by term
_SLACK = 64  # how many counts the normal curve may misplace the end of a range by


def has_two_outcomes(odds: Odds) -> bool:
    return len(odds.solution.values) == 2 and not odds.solution.is_cut


def rarer_outcome(odds: Odds) -> tuple[int, Fraction]:
    """Its place and its chance. A float holds a chance near 0 far better than one near 1."""
    weights = odds.solution.weights
    return weights.index(min(weights)), Fraction(min(weights), odds.solution.total)


def tails(count: int, rolls: int, chance: Fraction) -> tuple[float, float]:
    """The chances of a count that is at most as likely as this one, and of one that is at least as likely."""
    if count < rolls * chance:
        count, chance = rolls - count, 1 - chance
    if count == rolls * chance:
        return 1.0, math.exp(_log_chance(count, rolls, chance))
    own = _log_chance(count, rolls, chance)
    opposite = _last_before(
        lambda other: _log_chance(other, rolls, chance) > own + _TIE, math.floor(rolls * chance) + 1
    )
    p_value, tied = _upper_tail(count, rolls, chance), math.exp(own)
    if opposite >= 0:
        p_value += _upper_tail(rolls - opposite, rolls, 1 - chance)
        tied *= 2 if _log_chance(opposite, rolls, chance) > own - _TIE else 1
    p_value = 1.0 if p_value > 1 - 1e-14 else p_value
    return p_value, min(1.0, 1 - p_value + tied)


def _last_before(is_past: Callable[[int], bool], end: int) -> int:
    """The last count below `end` that is not past, or -1. In a browser, `bisect` cannot count beyond 32 bits."""
    low, high = 0, end
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if is_past(middle) else (middle + 1, high)
    return low - 1


@lru_cache(maxsize=1024)
def passing_counts(rolls: int, chance: Fraction, alpha: float) -> tuple[int, int]:
    """The least and the greatest count whose p-value is above `alpha`."""
    low, high = roughly_passing_counts(rolls, float(chance), alpha)
    mode = math.floor((rolls + 1) * chance)

    def last_passing(outwards: range) -> int:
        return outwards[bisect_left(outwards, True, key=lambda count: tails(count, rolls, chance)[0] <= alpha) - 1]

    return (
        last_passing(range(min(mode, low + _SLACK), max(0, low - _SLACK) - 1, -1)),
        last_passing(range(max(mode, high - _SLACK), min(rolls, high + _SLACK) + 1)),
    )


@lru_cache(maxsize=1024)
def roughly_passing_counts(rolls: int, chance: float, alpha: float) -> tuple[int, int]:
    """The same, quickly: from the normal curve where the counts spread widely."""
    if math.sqrt(rolls * chance * (1 - chance)) > NORMAL_FROM:
        return usual_counts(rolls, chance, alpha)
    counts, chances = binomial(rolls, chance)
    ascending = np.sort(chances)
    p_values = np.cumsum(ascending)[np.searchsorted(ascending, chances * (1 + _TIE), side="right") - 1]
    passing = counts[p_values > min(alpha, 1 - 1e-9)]
    return int(passing[0]), int(passing[-1])


def _log_chance(count: int, rolls: int, chance: Fraction) -> float:
    with digits():
        ways = log_gamma(Decimal(rolls + 1)) - log_gamma(Decimal(count + 1)) - log_gamma(Decimal(rolls - count + 1))
        hit, miss = _logarithms(chance)
        return float(ways + count * hit + (rolls - count) * miss)


@lru_cache(maxsize=8)
def _logarithms(chance: Fraction) -> tuple[Decimal, Decimal]:
    with digits():
        return as_decimal(chance).ln(), as_decimal(1 - chance).ln()


def _upper_tail(count: int, rolls: int, chance: Fraction) -> float:
    """The chance of `count` or more, where `count` is at least the mean."""
    sd = math.sqrt(rolls * chance * (1 - chance))
    first = math.exp(_log_chance(count, rolls, chance))
    if count == rolls or not first:
        return first
    if sd > _SUMMED_UP_TO:
        return _saddlepoint_tail(count, rolls, chance)
    steps = np.arange(min(rolls - count, int(10 * sd) + 60), dtype=float)
    ratios = (rolls - count - steps) / (count + 1 + steps) * float(chance / (1 - chance))
    return first * (1 + float(np.cumprod(ratios).sum()))


def _saddlepoint_tail(count: int, rolls: int, chance: Fraction) -> float:
    """Barndorff-Nielsen's formula with a continuity correction. Its relative error falls with the variance."""
    edge = count - Fraction(1, 2)
    if abs(edge - rolls * chance) < 1e-9:
        return 0.5
    with digits(_SADDLEPOINT_DIGITS):
        hits, misses = as_decimal(edge), as_decimal(rolls - edge)
        up, down = (hits / as_decimal(rolls * chance)).ln(), (misses / as_decimal(rolls * (1 - chance))).ln()
        score = (2 * (hits * up + misses * down)).sqrt() * (1 if edge > rolls * chance else -1)
        slope = (((up - down) / 2).exp() - ((down - up) / 2).exp()) * (hits * misses / rolls).sqrt()
        return math.erfc(float(score + (slope / score).ln() / score) / math.sqrt(2)) / 2
