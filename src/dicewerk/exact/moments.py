"""The mean and variance of a table, at a cost that is known beforehand."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from operator import mul
from typing import NamedTuple

from dicewerk.exact.budget import Budget
from dicewerk.exact.fast_numbers import fmpq
from dicewerk.values import Number

_MOST_EXACT_BITS = 300_000  # of the mean's denominator; reducing a fraction takes time in the square of this
_FEW_BITS = 2_000
_PRECISION = 70  # bits, which is more than a float has


class Moments(NamedTuple):
    """Proven figures. Each is None where it is not known."""

    mean: Fraction | None = None
    variance: Fraction | None = None  # right to nine digits at least
    is_exact: bool = False  # whether the mean is the true fraction; if not, it is right to nine digits at least
    has_exact_variance: bool = False  # which implies an exact mean


def moments_of(numbers: Sequence[Number], weights: Sequence[int], budget: Budget) -> Moments:
    """Return the moments of numbers with these weights. They are right to a float's precision where not exact."""
    if set(map(type, numbers)) == {int}:
        return whole_moments(numbers, weights, budget)()
    mass = sum(weights)
    value_bits = _checked_value_bits(numbers, mass, budget)
    # Sums of fractions with many denominators are slow, so each denominator gets its own sums of integers.
    sums: dict[int, list[int]] = {}
    for value, weight in zip(numbers, weights, strict=True):
        found, numerator = sums.setdefault(value.denominator, [0, 0]), value.numerator
        weight *= numerator
        found[0] += weight
        found[1] += weight * numerator
    # The least common multiple of all numbers up to n has fewer than 1.5 n bits.
    bits = min(sum(map(int.bit_length, sums)), max(sums) * 3 // 2)
    rough = None if bits <= _FEW_BITS or len(sums) == 1 else _rounded_moments(sums, mass, value_bits, budget)
    if rough and bits > _MOST_EXACT_BITS:
        return rough
    budget.check(steps=len(sums) * 20 + bits**2 / 100_000)
    mean = _sum_of_ratios([(found[0], denominator) for denominator, found in sums.items()], mass)
    if rough:
        return Moments(mean, rough.variance, is_exact=True)
    second = _sum_of_ratios([(found[1], denominator**2) for denominator, found in sums.items()], mass)
    return Moments(mean, second - mean**2, is_exact=True, has_exact_variance=True)


def whole_moments(numbers: Sequence[Number], weights: Sequence[int], budget: Budget) -> Callable[[], Moments]:
    """Check that the moments of whole numbers fit the budget, and return a function that works them out."""
    _checked_value_bits(numbers, max(weights) * len(weights), budget)
    return partial(_whole_moments, numbers, weights)


def _whole_moments(numbers: Sequence[Number], weights: Sequence[int]) -> Moments:
    mass = sum(weights)
    mean = _sum_of_ratios([(sum(map(mul, numbers, weights)), 1)], mass)
    second = _sum_of_ratios([(sum(map(mul, map(mul, numbers, numbers), weights)), 1)], mass)
    return Moments(mean, second - mean**2, is_exact=True, has_exact_variance=True)


def _checked_value_bits(numbers: Sequence[Number], mass: int, budget: Budget) -> int:
    value_bits = max(number.numerator.bit_length() for number in (numbers[0], numbers[-1]))
    budget.check(steps=len(numbers) * (2 + (mass.bit_length() + value_bits) * (value_bits + 60) / 200_000))
    return value_bits


def _rounded_moments(sums: dict[int, list[int]], mass: int, value_bits: int, budget: Budget) -> Moments:
    """Sum with a fixed point, so that each denominator adds an error below 1 in the last place.

    Two results differ by at least 1 / d^2 for the largest denominator d. So the variance times the mass is at least
    1 / (2 d^4), and the places suffice for it however close together the results lie.
    """
    size = max(sums).bit_length()
    places = 4 * size + value_bits + len(sums).bit_length() + _PRECISION
    budget.check(steps=len(sums) * (4 + (places + mass.bit_length()) * size / 20_000))
    first = sum((found[0] << places) // denominator for denominator, found in sums.items())
    second = sum((found[1] << places) // denominator**2 for denominator, found in sums.items())
    scale = mass << places
    error = sum(found[0] != 0 for found in sums.values())
    mean = Fraction(first, scale) if abs(first) >= error << _PRECISION else None
    return Moments(mean, Fraction(max(0, second * scale - first**2), scale**2))


def _sum_of_ratios(ratios: list[tuple[int, int]], divisor: int) -> Fraction:
    if len(ratios) == 1 and divisor.bit_length() <= _FEW_BITS:
        return Fraction(ratios[0][0], ratios[0][1] * divisor)
    terms = [fmpq(numerator, denominator) for numerator, denominator in ratios]
    while len(terms) > 1:
        terms = [a + b for a, b in zip(terms[::2], terms[1::2], strict=False)] + terms[len(terms) // 2 * 2 :]
    total = terms[0] / divisor
    return Fraction(int(total.numerator), int(total.denominator))
