"""Sums of independent tables, as products of polynomials where the values lie close together."""

import math
import operator
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import compress
from typing import NamedTuple, SupportsInt

from dicewerk.exact.budget import Budget
from dicewerk.exact.fast_numbers import fmpz_poly
from dicewerk.exact.table import Table, certain, combine, mix
from dicewerk.values import Number, simplest

Numbers = Table[Number]

_SPARSEST = 16  # a polynomial may have this many coefficients for each outcome that it can hold
_SHORT_BITS = 128  # dividing by a number of this length takes little longer than adding


class Grid(NamedTuple):
    """The values `start + i * step`, for `i` below `size`."""

    start: Number
    step: Number
    size: int

    def coefficients(self, table: Numbers) -> list[int]:
        dense = [0] * self.size
        start, step, _ = self
        for value, weight in table.weights.items():
            dense[(value - start) // step] = weight
        return dense


def common_step(*tables: Numbers) -> Number:
    """The largest step of which every distance within each table is a multiple."""
    step: Number = 0
    for table in tables:
        first = next(iter(table.weights))
        if type(step) is int and first + 1 in table.weights and set(map(type, table.weights)) == {int}:
            step = 1
            continue
        for value in table.weights:
            distance = value - first
            if type(step) is int and type(distance) is int:
                step = math.gcd(step, distance)
            else:
                whole = math.gcd(step.numerator * distance.denominator, distance.numerator * step.denominator)
                step = simplest(Fraction(whole, step.denominator * distance.denominator))
                if step.denominator.bit_length() > 4_000:
                    return step  # no use as a grid, which its size will show
    return step or 1


def grid_of(table: Numbers, step: Number) -> Grid:
    start = min(table.weights)
    return Grid(start, step, (max(table.weights) - start) // step + 1)


def from_coefficients(coefficients: Sequence[SupportsInt], start: Number, step: Number, total: int) -> Numbers:
    if type(start) is int and type(step) is int:
        values: Iterable[Number] = range(start, start + step * len(coefficients), step)
    else:
        values = (simplest(start + index * step) for index in range(len(coefficients)))
    weights = list(map(int, coefficients))
    rows = zip(values, weights, strict=True)
    return Table(dict(rows if all(weights) else compress(rows, weights)), total)


def add(left: Numbers, right: Numbers, budget: Budget) -> Numbers:
    if min(len(left), len(right)) > 2:
        budget.check(steps=4 * (len(left) + len(right)))
        step = common_step(left, right)
        ours, theirs = grid_of(left, step), grid_of(right, step)
        size, total = ours.size + theirs.size - 1, left.total * right.total
        if size <= min(len(left) * len(right), _SPARSEST * (len(left) + len(right)) + 1_000_000):
            _afford(size, len(left) + len(right) - 1, total.bit_length(), budget)
            product = fmpz_poly(ours.coefficients(left)) * fmpz_poly(theirs.coefficients(right))
            return from_coefficients(product.coeffs(), ours.start + theirs.start, step, total)
    whole = all(type(value) is int for table in (left, right) for value in table.weights)
    return combine(left, right, operator.add if whole else lambda a, b: simplest(a + b), budget)


def add_all(tables: list[Numbers], budget: Budget) -> Numbers:
    """Equal tables become a power, and the rest is added in pairs, which keeps the products small for longest."""
    if len(tables) > 2:
        repeats: dict[Numbers, int] = {}
        for table in tables:
            repeats[table] = repeats.get(table, 0) + 1
        tables = sorted((power(table, count, budget) for table, count in repeats.items()), key=len)
    while len(tables) > 1:
        pairs = zip(tables[::2], tables[1::2], strict=False)
        tables = [add(a, b, budget) for a, b in pairs] + tables[len(tables) // 2 * 2 :]
    return tables[0] if tables else certain(0)


def power(die: Numbers, count: int, budget: Budget) -> Numbers:
    """The sum of `count` rolls of one table."""
    if count <= 1:
        return die if count else certain(0)
    grid = grid_of(die, common_step(die))
    size, bits = (grid.size - 1) * count + 1, count * math.log2(die.total)
    most_outcomes = math.comb(count + len(die) - 1, count) if min(count, len(die)) < 20 else size
    if size > _SPARSEST * most_outcomes or size > _SPARSEST * len(die) * count + 1_000_000:
        half = power(die, count // 2, budget)
        doubled = add(half, half, budget)
        return add(doubled, die, budget) if count % 2 else doubled
    fewest_outcomes = (len(die) - 1) * count + 1
    if grid.size == len(die) == die.total:
        budget.check_size(size, bits)
        coefficients: Sequence[SupportsInt] = _uniform_power(grid.size, count, budget)
    elif len(die) == 2 and die.total.bit_length() <= _SHORT_BITS:
        budget.check_size(size, bits)
        budget.check(steps=size * bits / 500)
        coefficients = _binomial_power(die.weights[grid.start], die.weights[max(die.weights)], count, budget)
    else:
        _afford(size, fewest_outcomes, bits, budget)
        coefficients = (fmpz_poly(grid.coefficients(die)) ** count).coeffs()
    return from_coefficients(coefficients, simplest(grid.start * count), grid.step, die.total**count)


def compound(counts: Table[int], die: Numbers, budget: Budget) -> Numbers:
    """The sum of a rolled number of rolls of one table: a composition of polynomials."""
    if len(die) == 1 and die.mass == die.total:
        (value,) = die.weights
        return counts.map(lambda count: simplest(count * value), budget)
    most, highest = max(counts.weights), max(die.weights)
    is_dense = all(type(value) is int and value >= 0 for value in die.weights) and highest < _SPARSEST * len(die)
    if not is_dense or not isinstance(highest, int) or most > _SPARSEST * len(counts):
        return mix(_powers(counts, die, budget), counts.total, budget)
    bits = most * math.log2(die.total) + counts.total.bit_length()
    _afford(most * highest + 1, (len(die) - 1) * most + 1, bits, budget, products=4)
    outer = [counts.weights.get(count, 0) * die.total ** (most - count) for count in range(most + 1)]
    composed = fmpz_poly(outer)(fmpz_poly(Grid(0, 1, highest + 1).coefficients(die)))
    return from_coefficients(composed.coeffs(), 0, 1, counts.total * die.total**most)


def _powers(counts: Table[int], die: Numbers, budget: Budget) -> Iterator[tuple[int, Numbers]]:
    reached = 0
    table: Numbers = certain(0)
    for count in sorted(counts.weights):
        table, reached = add(table, power(die, count - reached, budget), budget), count
        yield counts.weights[count], table


def _uniform_power(sides: int, count: int, budget: Budget) -> list[int]:
    """The coefficients of f = ((1 - x^sides) / (1 - x))^count.

    Comparing coefficients in f'(1 - x)(1 - x^sides) = count * f * (1 - sides x^(sides-1) + (sides-1) x^sides) gives
    each from three earlier ones. The second half mirrors the first.
    """
    size = (sides - 1) * count + 1
    found = [0] * sides + [1]  # with room for the coefficients before the first
    near, far = 1, 0
    a, b, c = count - 1, (count + 1) * sides, size + sides
    for k in range(1, (size + 1) // 2):
        if not k & 0x3FF:
            budget.check()
        far, farther = found[k], far
        near = ((a + k) * near - (b - k) * far + (c - k) * farther) // k
        found.append(near)
    half = found[sides:]
    return half + half[: size // 2][::-1]


def _binomial_power(low: int, high: int, count: int, budget: Budget) -> list[int]:
    """The coefficients of (low + high x)^count, each from the one before."""
    found = [low**count]
    for k in range(count):
        if not k & 0x3F:
            budget.check()
        found.append(found[-1] * (high * (count - k)) // (low * (k + 1)))
    return found


def _afford(size: int, fewest_outcomes: int, bits_each: float, budget: Budget, products: int = 1) -> None:
    budget.check_size(fewest_outcomes, bits_each)
    budget.check(steps=size * (6 + (products - 1) * bits_each / 25), bits=size * (bits_each + 16))
