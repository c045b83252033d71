"""Tables as polynomials over one scale, for long chains of products.

Exact weights grow longer with each product. A table that is cut needs no more digits than its error bound leaves, so
its weights can be rounded down after each product instead. What is rounded away stays lost and adds to that bound, and
the far ends, which become 0, drop out on their own.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from dicewerk.exact.algebra.sums import Numbers, common_step, compound, from_coefficients
from dicewerk.exact.budget import Budget
from dicewerk.exact.fast_numbers import fmpz_poly
from dicewerk.exact.table import Table
from dicewerk.values import Number, simplest

_SPARSEST = 16  # coefficients for each outcome
_MOST_EXACT_BITS = 1_000_000  # of a composition that is cheap enough as it is
_LEAST_DEPTH = 50
_SPARE_BITS = 10
_LEAST_FLOAT_BITS = 1_075


class Spread(NamedTuple):
    """The weights of the places from `start` up."""

    start: int
    weights: fmpz_poly

    def scaled(self, factor: int) -> "Spread":
        return Spread(self.start, self.weights * factor)

    def plus(self, other: "Spread") -> "Spread":
        if not self.weights.length() or not other.weights.length():
            return self if self.weights.length() else other
        low, high = (self, other) if self.start <= other.start else (other, self)
        return Spread(low.start, low.weights + high.weights.left_shift(high.start - low.start))


class Scale:
    """Places are multiples of `unit`, and a weight of `total` is certain; if it `rounds`, in products too."""

    def __init__(self, unit: Number, total: int, budget: Budget, *, rounds: bool) -> None:
        self.unit, self.total, self.rounds = unit, total, rounds
        self.one = Spread(0, fmpz_poly([total if rounds else 1]))
        self._budget = budget

    def spread(self, table: Numbers) -> Spread:
        start = min(table.weights) // self.unit
        weights = [0] * (max(table.weights) // self.unit - start + 1)
        self._budget.check_size(len(weights), self.total.bit_length())
        for value, weight in table.weights.items():
            weights[value // self.unit - start] = weight * self.total // table.total
        return Spread(start, fmpz_poly(weights))

    def times(self, left: Spread, right: Spread) -> Spread:
        bits = left.weights.height_bits() + right.weights.height_bits()
        self._budget.check(bits=(left.weights.length() + right.weights.length()) * bits)
        return self.rounded(Spread(left.start + right.start, left.weights * right.weights))

    def rounded(self, product: Spread) -> Spread:
        if not self.rounds:
            return product
        weights = product.weights // fmpz_poly([self.total])
        zeros = next((place for place in range(weights.length()) if weights[place]), 0)
        return Spread(product.start + zeros, weights.right_shift(zeros))

    def table(self, spread: Spread, total: int) -> Numbers:
        self._budget.check_size(spread.weights.length(), total.bit_length())
        return from_coefficients(spread.weights.coeffs(), simplest(spread.start * self.unit), self.unit, total)


def unit_and_width(tables: Sequence[Numbers]) -> tuple[Number, int] | None:
    """Return the largest unit of all values and how many places they span, or None if they lie too far apart."""
    values = {value for table in tables for value in table.weights}
    unit = common_step(Table(dict.fromkeys([0, *values], 1), 1))
    width = (max(values) - min(values)) // unit + 1
    return (unit, width) if width <= _SPARSEST * len(values) else None


def rolled_sum(counts: Table[int], die: Numbers, budget: Budget) -> Numbers:
    """The sum of a rolled number of rolls of one table. If that is cut, a little more may be lost at any value.

    Other sums lose only their long rolls, which `tails.lost_rolls` relies on.
    """
    cut = [table for table in (counts, die) if table.mass < table.total]
    most = max(counts.weights, default=0)
    is_costly = most**2 * len(die) * die.total.bit_length() > _MOST_EXACT_BITS
    if not (die.mass < die.total and is_costly and min(len(die), len(counts)) > 1 and (grid := unit_and_width([die]))):
        return compound(counts, die, budget)
    unit, width = grid
    fewest = min(counts.weights)
    if most > _SPARSEST * len(counts) + fewest:
        return compound(counts, die, budget)
    depth = max(_LEAST_DEPTH, *((table.total // (table.total - table.mass)).bit_length() for table in cut))
    # The least sum is often an end of the whole roll, so it stays as long as a float can tell its chance from 0.
    least_bits = fewest * (math.log2(die.total) - math.log2(die.weights[min(die.weights)]))
    bits = depth + (most**2 * width).bit_length() + _SPARE_BITS + math.ceil(min(least_bits, _LEAST_FLOAT_BITS))
    scale = Scale(unit, 1 << bits, budget, rounds=True)
    chances = [counts.weights.get(count, 0) * scale.total // counts.total for count in range(fewest, most + 1)]
    one_roll = scale.spread(die)
    composed = scale.times(_composed(chances, one_roll, scale, budget), _power(one_roll, fewest, scale))
    return scale.table(composed, scale.total)


def _composed(chances: Sequence[int], die: Spread, scale: Scale, budget: Budget) -> Spread:
    """Horner's rule over blocks of counts, which takes about 2 sqrt(n) products (Paterson and Stockmeyer)."""
    block = math.isqrt(len(chances))
    powers = [scale.one]
    for _ in range(block):
        powers.append(scale.times(powers[-1], die))
    stride, result = powers.pop(), Spread(0, fmpz_poly())
    for first in reversed(range(0, len(chances), block)):
        part = Spread(0, fmpz_poly())
        for chance, rolls in zip(chances[first : first + block], powers, strict=False):
            budget.check(steps=rolls.weights.length() / 2)
            part = part.plus(rolls.scaled(chance))
        result = scale.times(result, stride).plus(scale.rounded(part))
    return result


def _power(die: Spread, count: int, scale: Scale) -> Spread:
    result = scale.one
    for bit in f"{count:b}":
        result = scale.times(result, result)
        if bit == "1":
            result = scale.times(result, die)
    return result
