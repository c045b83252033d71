"""The sum of what a keep or drop leaves of dice of several kinds, without listing their rolls.

Take the faces from one end. The k-th die from that end shows the face t if fewer than k dice lie before t, but not
fewer than k before the next face. Dice fall independently, so both are coefficients of a product with one factor for
each kind. The dice before t and those behind it are summed as polynomials, and t makes up the difference to k.
"""

import math
from collections.abc import Callable, Sequence

from dicewerk.exact.algebra.sums import Numbers, common_step, from_coefficients, grid_of
from dicewerk.exact.budget import Budget
from dicewerk.exact.fast_numbers import fmpz_poly
from dicewerk.exact.pools.unrolled import Kind, fixed
from dicewerk.exact.table import Table
from dicewerk.values import Number, Value, simplest

_SPARSEST = 16  # a polynomial may have this many coefficients for each score


def kept_sum(
    kinds: Sequence[Kind], start: int, stop: int, score: Callable[[Value], Number], budget: Budget
) -> Numbers | None:
    """Sum the scores of the dice from rank `start` to before `stop`, counted from the highest.

    Return None for several ranks in the middle, and where the scores lie too far apart for polynomials.
    """
    size = sum(count for count, _ in kinds)
    faces = fixed({face for _, die in kinds for face in die.weights}).values
    bits = sum(count * math.log2(die.total) for count, die in kinds)
    budget.check_size(len(faces), bits)
    if stop - start == 1:
        from_top = stop <= size - start
        return _one_rank(kinds, faces if from_top else faces[::-1], stop if from_top else size - start, score, budget)
    if start and stop < size:
        return None
    scores = Table(dict.fromkeys(map(score, faces), 1), 1)
    least, step, width = grid_of(scores, common_step(scores))
    if width > _SPARSEST * len(scores):
        return None
    kept = stop - start
    dropping = 2 * (size - kept) < kept  # then the dropped dice are the fewer to tell apart
    counted = size - kept if dropping else kept
    length = width * kept
    budget.check_size(length, bits)
    budget.check(steps=len(faces) * len(kinds) * counted * (20 + length * bits / 2_000), bits=counted * length * bits)
    places = {face: (score(face) - least) // step for face in (faces[::-1] if bool(start) != dropping else faces)}
    coefficients = _by_thresholds(kinds, places, counted, budget, dropping=dropping)
    return from_coefficients(coefficients, simplest(least * kept), step, _total(kinds))


def _total(kinds: Sequence[Kind]) -> int:
    return math.prod(die.total**count for count, die in kinds)


def _one_rank(
    kinds: Sequence[Kind], faces: Sequence[Value], rank: int, score: Callable[[Value], Number], budget: Budget
) -> Numbers:
    """Find the score of the die that is number `rank` in the order of `faces`."""
    bits = sum(count * math.log2(die.total) for count, die in kinds)
    budget.check(steps=len(faces) * len(kinds) * (10 + rank * bits / 200), bits=rank * bits)
    masses = [die.mass for _, die in kinds]
    passed = [0] * len(kinds)
    not_yet = math.prod(mass**count for (count, _), mass in zip(kinds, masses, strict=True))
    weights: dict[Number, int] = {}
    for face in faces:
        budget.check()
        product = fmpz_poly([1])
        for place, (count, die) in enumerate(kinds):
            passed[place] += die.weights.get(face, 0)
            product = product.mul_low(
                fmpz_poly([masses[place] - passed[place], passed[place]]).pow_trunc(count, rank), rank
            )
        later = int(product(1))
        if later < not_yet:
            weights[score(face)] = weights.get(score(face), 0) + not_yet - later
        not_yet = later
    return Table(weights, _total(kinds))


def _by_thresholds(
    kinds: Sequence[Kind], places: dict[Value, int], counted: int, budget: Budget, *, dropping: bool
) -> list[int]:
    """Return the weights of the sums of `places`, for the first `counted` dice in their order or else for the rest."""
    width = max(places.values()) + 1
    # For each kind, the weights of the faces before the threshold and behind it. Dice that are not kept count as 0.
    before, behind = [[0] * width for _ in kinds], [[0] * width for _ in kinds]
    for own, (_, die) in zip(behind, kinds, strict=True):
        for face, weight in die.weights.items():
            own[places[face] if dropping else 0] += weight
    counts = [count for count, _ in kinds]
    lift = counted * width if dropping else 0  # keeps the exponents from 0 up
    gained, lost = fmpz_poly(), fmpz_poly()
    ways = _by_number_before(counts, before, behind, counted, budget)
    for face, place in places.items():
        for first, last, (_, die) in zip(before, behind, kinds, strict=True):
            weight = die.weights.get(face, 0)
            first[0 if dropping else place] += weight
            last[place if dropping else 0] -= weight
        following = _by_number_before(counts, before, behind, counted, budget)
        each = -place if dropping else place
        for number, sums in enumerate(ways):
            gained += sums.left_shift(lift + (counted - number) * each)
        for number, sums in enumerate(following):
            lost += sums.left_shift(lift + (counted - number) * each)
        ways = following
    return [int(weight - lost[place]) for place, weight in enumerate(gained.coeffs()) if place >= lift]


def _by_number_before(
    counts: list[int], before: list[list[int]], behind: list[list[int]], counted: int, budget: Budget
) -> list[fmpz_poly]:
    """Return the polynomial of the sums for each number of dice before the threshold, below `counted`."""
    found = [fmpz_poly([1])]
    for count, first, last in zip(counts, before, behind, strict=True):
        early, late = fmpz_poly(first), fmpz_poly(last)
        numbers = range(min(count + 1, counted) if any(first) else 1)
        following = [fmpz_poly() for _ in range(min(counted, len(found) + len(numbers) - 1))]
        power = fmpz_poly([1])
        for number in numbers:
            budget.check()
            power = power * early if number else power
            own = power * (late ** (count - number) * math.comb(count, number))
            for others, sums in enumerate(found[: counted - number]):
                following[number + others] += own * sums
        found = following
    return found
