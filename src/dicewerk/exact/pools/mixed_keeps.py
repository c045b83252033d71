"""The sum of what a keep or drop leaves of dice of several kinds, without listing their rolls.

Take the faces from one end. The k-th die from that end shows the face t if fewer than k dice lie before t, but not
fewer than k before the next face. Dice fall independently, so both are coefficients of a product with one factor for
each kind. The dice before t and those behind it are summed as polynomials, and t makes up the difference to k.
"""

import math
from collections.abc import Callable, Sequence

from dicewerk.exact.algebra.packed_sums import Packed, packed_one, unpacked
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
    # The polynomials hold the faces from the kept end on, so they are short for longer if that end has the low places.
    # Dice that lie far from that end would make them long at once.
    if (score(faces[0]) > score(faces[-1])) != bool(start) and all(2 * len(die) > len(faces) for _, die in kinds):
        least, step = least + step * (width - 1), -step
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
    width, slot_bytes = max(places.values()) + 1, _total(kinds).bit_length() // 8 + 1
    slot, counts = 8 * slot_bytes, [count for count, _ in kinds]
    length = width * (sum(counts) if dropping else counted)
    one = packed_one(length * slot)
    # For each kind, its faces before the threshold and behind it. Dice that are not kept count as 0.
    before = [one * 0] * len(kinds)
    behind = [
        one * sum(weight << slot * places[face] * dropping for face, weight in die.weights.items()) for _, die in kinds
    ]
    lift = counted * width if dropping else 0  # keeps the exponents from 0 up
    result = one * 0
    ways = _by_number_before(counts, before, behind, counted, budget)
    for face, place in places.items():
        for kind, (_, die) in enumerate(kinds):
            if face in die.weights:
                weight = one * die.weights[face]  # a long integer of Python's is slow to hand to FLINT
                before[kind] += weight if dropping else weight << slot * place
                behind[kind] -= weight << slot * place if dropping else weight
        following = _by_number_before(counts, before, behind, counted, budget)
        for number, (sums, later) in enumerate(zip(ways, following, strict=True)):
            result += sums - later << slot * (lift + (counted - number) * (-place if dropping else place))
        ways = following
        if not any(ways):  # enough dice are sure to lie before all further faces
            break
    return unpacked(result >> slot * lift, slot_bytes)


def _by_number_before(
    counts: list[int], before: list[Packed], behind: list[Packed], counted: int, budget: Budget
) -> list[Packed]:
    """Return the polynomial of the sums for each number of dice before the threshold, below `counted`."""
    found: list[Packed] = [1, *[0] * (counted - 1)]
    for count, early, late in zip(counts, before, behind, strict=True):
        budget.check()
        none_before = late**count
        following = [sums * none_before for sums in found]
        for number in range(1, min(count + 1, counted) if early else 0):
            if not number & 3:
                budget.check()
            if own := late ** (count - number) * math.comb(count, number):
                own *= early**number
                for others, sums in enumerate(found[: counted - number]):
                    following[number + others] += own * sums
        found = following
    return found
