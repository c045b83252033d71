"""The sum of the highest or lowest few of many equal dice, without listing their rolls.

Sum over the face t of the last die that is kept, and over the number `above` of dice that beat it. Those dice are a
power of the polynomial of the better faces, and all other kept dice show t.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import SupportsInt

from dicewerk.exact.algebra.spreads import Scale, Spread, unit_and_width
from dicewerk.exact.algebra.sums import Numbers, common_step, from_coefficients, grid_of
from dicewerk.exact.budget import Budget
from dicewerk.exact.fast_numbers import fmpz_poly
from dicewerk.exact.table import Table
from dicewerk.values import Number, simplest

Face = tuple[Number, int]  # what it scores, and its weight


def keep_best(faces: Sequence[Face], total: int, count: int, kept: int, budget: Budget) -> Numbers | None:
    """Find the sum of the `kept` best of `count` dice, whose `faces` run from the best to the worst.

    Return None where the scores lie too far apart for polynomials.
    """
    bits = count * math.log2(total)
    if kept == 1:
        budget.check_size(len(faces), bits)
        return _keep_one(faces, total, count, budget)
    scores = Table(dict.fromkeys((score for score, _ in faces), 1), 1)
    start, step, size = grid_of(scores, common_step(scores))
    if size > 16 * len(scores):
        return None
    budget.check_size((size - 1) * kept + 1, bits)
    budget.check(steps=len(faces) * kept * (1 + bits / 200))
    places = [((score - start) // step, weight) for score, weight in faces]
    coefficients: Sequence[SupportsInt]
    if places == [(place, 1) for place in reversed(range(size))]:
        coefficients = _uniform(size, count, kept, bits, budget)
    elif places == [(place, 1) for place in range(size)]:
        coefficients = _uniform(size, count, kept, bits, budget)[::-1]
    else:
        coefficients = _by_composition(places, size, total, count, kept, budget)
    return from_coefficients(coefficients, simplest(start * kept), step, total**count)


def keep_and_roll(
    faces: Sequence[tuple[Numbers, int]], total: int, count: int, kept: int, depth: int, budget: Budget
) -> Numbers | None:
    """Do as `keep_best` does, where what a kept face scores is itself rolled, anew for each die.

    If those rolls are cut, about 2^-depth more is lost.
    """
    scores = [score for score, _ in faces]
    if not (all(scores) and (grid := unit_and_width(scores))):
        return None
    unit, width = grid
    bits = count * math.log2(total)
    if any(score.mass < score.total for score in scores):
        places = depth + (kept**2 * width * len(faces)).bit_length()
        scale = Scale(unit, 1 << places, budget, rounds=True)
        denominator, length, bits = scale.total, width + kept * len(faces) / 2, bits + places
    else:
        scale = Scale(unit, math.lcm(*(score.total for score in scores)), budget, rounds=False)
        length, bits = kept * width / 2, bits + kept * math.log2(scale.total)
        budget.check_size(length, bits)
        denominator = scale.total**kept
    budget.check(steps=len(faces) * kept * length * (0.2 + bits / 1_000))
    nothing = Spread(0, fmpz_poly())
    result, better, worse = nothing, nothing, sum(weight for _, weight in faces)
    for score, weight in faces:
        worse -= weight
        last, term, power = scale.spread(score), nothing, scale.one
        for above, ways in enumerate(list(_ways(weight, worse, count, kept))[::-1]):
            power = scale.times(power, better) if above else power
            term = scale.times(term.plus(power.scaled(ways)), last)
        result, better = result.plus(term), better.plus(last.scaled(weight))
    return scale.table(result, denominator * total**count)


def _keep_one(faces: Sequence[Face], total: int, count: int, budget: Budget) -> Numbers:
    weights: dict[Number, int] = {}
    left = sum(weight for _, weight in faces)
    none_better = left**count
    for score, weight in faces:
        budget.check()
        left -= weight
        all_worse = left**count
        weights[score] = weights.get(score, 0) + none_better - all_worse
        none_better = all_worse
    return Table(weights, total**count)


def _ways(weight: int, worse: int, count: int, kept: int) -> Iterator[int]:
    """For `above` from kept - 1 down to 0: the ways to choose those dice, and for the others to fill the rest.

    Of the other m dice, at most `dropped` may be worse than t. One more die multiplies those ways by weight + worse,
    less the ways in which it is one worse die too many.
    """
    dropped = count - kept
    ways, one_too_many = (weight + worse) ** dropped, worse ** (dropped + 1)
    choices = math.comb(count, kept)
    for others in range(dropped, count):
        ways = (weight + worse) * ways - one_too_many
        one_too_many = one_too_many * weight * (others + 1) // (others + 1 - dropped)
        choices = choices * (count - others) // (others + 1)
        yield choices * ways


def _by_composition(
    places: Sequence[tuple[int, int]], size: int, total: int, count: int, kept: int, budget: Budget
) -> Sequence[SupportsInt]:
    mass, bits = sum(weight for _, weight in places), count * math.log2(total)
    # A die that is cut has lost some chance already. Faces that end the kept dice with far less can be passed over.
    negligible = (total**count - mass**count) // (4 * len(places))
    length = (
        _length_that_matters(places, size, kept, count, negligible * len(places) / total**count)
        if negligible
        else size * kept
    )
    budget.check(bits=length * bits)
    result, better, worse, lowest = fmpz_poly(), fmpz_poly(), mass, size
    for place, weight in places:
        worse -= weight
        lowest = min(lowest, place)  # all polynomials start there, which keeps them short
        ways, room = list(_ways(weight, worse, count, kept))[::-1], length - kept * lowest
        if room > 0 and (not negligible or int(fmpz_poly(ways)(mass - worse - weight)) > negligible):
            term, power, one_better = fmpz_poly(), fmpz_poly([1]), better.right_shift(lowest)
            for above, each in enumerate(ways):
                budget.check(bits=length * bits)
                power = power.mul_low(one_better, room) if above else power
                term = term.left_shift(place - lowest) + power * each
            result += term.left_shift(kept * lowest + place - lowest)
        better[place] += weight
    return result.coeffs()[:length]


def _length_that_matters(places: Sequence[tuple[int, int]], size: int, kept: int, count: int, chance: float) -> int:
    """The kept dice reach this many places with less than `chance`, since even all the dice do (Chernoff's bound)."""
    logarithms = [(place, math.log(weight)) for place, weight in places]
    whole = math.log(sum(weight for _, weight in places))
    best = size * kept
    for tilt in (8 / size, 16 / size, 24 / size, 32 / size) if chance else ():
        moment = sum(math.exp(logarithm - whole + tilt * place) for place, logarithm in logarithms)
        best = min(best, math.ceil((count * math.log(moment) - math.log(chance)) / tilt) + 1)
    return best


def _uniform(sides: int, count: int, kept: int, bits: float, budget: Budget) -> list[int]:
    """For faces 0 to sides - 1, the better faces are x^t * x (1 - x^h) / (1 - x), with h of them.

    The numerators have few terms, and dividing by 1 - x is a running sum, so no polynomials are multiplied at all.
    """
    size = (sides - 1) * kept + 1
    budget.check(steps=size * kept * (0.5 + bits / 2_000))
    ways_by_face = [_ways(1, face, count, kept) for face in range(sides)]
    result = [0] * size
    for above in reversed(range(kept)):
        result = list(accumulate(result))
        signed = [math.comb(above, k) * (-1) ** k for k in range(above + 1)]
        for face, ways_left in enumerate(ways_by_face):
            if not face & 0xF:
                budget.check()
            ways, better = next(ways_left), sides - 1 - face
            if better:
                for index, factor in zip(range(kept * face + above, size, better), signed, strict=False):
                    result[index] += ways * factor
            elif not above:
                result[-1] += ways
    return result
