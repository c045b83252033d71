"""The joint odds of a pool's highest or lowest die and one more sum of that pool, or of any two of its ranks.

The rolls whose lowest die shows t are those with no die below t, less those with no die at t or below. So the joint
odds are differences of the other sum's odds, for dice that have lost ever more faces.
"""

import math
import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from dicewerk.exact.algebra.sums import Numbers
from dicewerk.exact.budget import Budget
from dicewerk.exact.pools.answer_columns import AnswerColumns
from dicewerk.exact.pools.pace import Pace
from dicewerk.exact.pools.queries import Query, Total
from dicewerk.exact.pools.unrolled import Fixed, Kind, Pool, Source, Window, fixed, kinds_of, with_leaves
from dicewerk.exact.table import Table
from dicewerk.values import Number, Value

Sum = Callable[[Total, Budget], Numbers]
Row = tuple[Value, Sequence[Number], Sequence[int]]  # the face of the end, and the other sums with their weights


def with_an_end(queries: Sequence[Query], total_of: Sum, budget: Budget) -> AnswerColumns | None:
    """Return None unless one of two queries reads an end of independent dice, and the other a sum of the same dice."""
    if len(queries) != 2:
        return None
    for end, other in (queries, queries[::-1]):
        if not (isinstance(end, Total) and isinstance(other, Total) and isinstance(die := end.pools[0], Window)):
            continue
        summed, size = other.pools[0], die.pool.size
        is_end = die.size == 1 and (die.start == 0 or die.stop == size)
        if not is_end or _whole(summed) != die.pool or not (kinds := kinds_of(die.pool)):
            continue
        faces = fixed({face for _, each in kinds for face in each.weights}).values[:: -1 if die.start else 1]
        total = math.prod(each.total**count for count, each in kinds)
        if end.success is None and end.scores is None:
            budget.check_size(min(len(each) for _, each in kinds) ** 2 // 2 * (len(kinds) == 1), total.bit_length())
        if isinstance(summed, Window) and summed.size == 1 and summed.start + die.stop == size:
            rows = _opposite_ends(kinds, faces, list(map(other.score, faces)))
        elif isinstance(summed, Window) and summed.start and summed.stop != size:
            continue
        else:
            rows = _by_differences(other, faces, total_of, budget)
        return _joined(rows, end, total, budget, end_first=end is queries[0])
    return None


def two_ranks(queries: Sequence[Query], budget: Budget) -> AnswerColumns | None:
    """Return None unless two queries read one rank each of the same equal dice."""
    read = [
        (rank.stop, rank.pool, query)
        for query in queries
        if isinstance(query, Total) and isinstance(rank := query.pools[0], Window) and rank.size == 1
    ]
    if not len(queries) == len(read) == 2:
        return None
    (high, pool, upper), (low, other_pool, lower) = sorted(read, key=operator.itemgetter(0))
    if high == low or pool != other_pool or len(kinds := kinds_of(pool)) != 1:
        return None
    ((count, die),) = kinds
    pairs, bits = len(die) ** 2 // 2, count * math.log2(die.total)
    budget.check_size(pairs * (upper == Total(upper.pools) and lower == Total(lower.pools)), bits)
    budget.check(steps=(pairs * (low - high) ** 2 / 2 + len(die) * count * (low - high)) * (1 + bits / 500))
    rows = _ranks_apart(count, die, high, low, lower.score)
    return _joined(rows, upper, die.total**count, budget, end_first=upper is queries[0])


def _ranks_apart(count: int, die: Table[Value], high: int, low: int, score: Callable[[Value], Number]) -> Iterator[Row]:
    """Sum over how many dice reach the upper rank's face, and how many are at most the lower's. Ranks start at 1."""
    faces = fixed(die.weights).values
    above = [0, *accumulate(map(die.weights.__getitem__, faces))]
    mass, scores = above[-1], list(map(score, faces))

    def reaching(dice: int, beyond: int, weight: int, rank: int) -> int:
        """In so many ways all these dice show a face or lie beyond it, and fewer than `rank` lie beyond."""
        return sum(math.comb(dice, more) * beyond**more * weight ** (dice - more) for more in range(rank))

    under = {
        dice: [reaching(dice, mass - end, end - start, count - low + 1) for start, end in pairwise(above)]
        for dice in range(count - low + 1, count - high + 1)
    }
    for place, (start, end) in enumerate(pairwise(above)):
        shares = [0] * (len(faces) - place - 1)
        for upper in range(high, low):
            ways = math.comb(count, upper) * reaching(upper, start, end - start, high)
            for lower in range(count - low + 1, count - upper + 1):
                factor, between = ways * math.comb(count - upper, lower), count - upper - lower
                terms = zip(shares, under[lower][place + 1 :], above[place + 1 :], strict=False)
                shares = [share + factor * below * (upto - end) ** between for share, below, upto in terms]
        on_face = reaching(count, start, mass - start, high) - reaching(count, end, mass - end, high)
        yield faces[place], scores[place:], [on_face - sum(shares), *shares]


def _whole(pool: Pool) -> Pool:
    return pool.pool if isinstance(pool, Window) else pool


def _joined(rows: Iterator[Row], end: Total, total: int, budget: Budget, *, end_first: bool) -> AnswerColumns:
    by_score: dict[Number, tuple[Sequence[Number], Sequence[int]]] = {}
    cases = 0
    for face, sums, shares in rows:
        budget.count(len(sums))
        budget.check_size(cases, total.bit_length())
        score = end.score(face)
        if score in by_score or not all(shares) or len(set(sums)) < len(sums):
            merged = dict(zip(*by_score.get(score, ((), ())), strict=True))
            cases -= len(merged)
            for value, share in zip(sums, shares, strict=True):
                if share:
                    merged[value] = merged.get(value, 0) + share
            by_score[score] = list(merged), list(merged.values())
        else:
            by_score[score] = sums, shares
        cases += len(by_score[score][0])
    ends: list[Number] = []
    others: list[Number] = []
    weights: list[int] = []
    for score, (sums, shares) in by_score.items():
        ends += [score] * len(sums)
        others += sums
        weights += shares
    return AnswerColumns([ends, others] if end_first else [others, ends], weights, total)


def _opposite_ends(kinds: Sequence[Kind], faces: Sequence[Value], scores: list[Number]) -> Iterator[Row]:
    """All dice lie between two faces in a product of powers of ways. Its second differences have both ends on them."""
    running = [(count, [0, *accumulate(die.weights.get(face, 0) for face in faces)]) for count, die in kinds]

    def reaching(first: int) -> list[int]:
        between, *others = ([(upto - sums[first]) ** count for upto in sums[first:]] for count, sums in running)
        for factors in others:
            between = list(map(operator.mul, between, factors))
        return list(map(operator.sub, between[1:], between))

    if all(len(die) == len(faces) and len(set(die.weights.values())) == 1 for _, die in kinds):
        # With even dice, only the distance between the ends matters.
        shares = [outer - inner for inner, outer in pairwise([0, *reaching(0)])]
        yield from ((face, scores[first:], shares[: len(faces) - first]) for first, face in enumerate(faces))
        return
    inner: list[int] = []
    for first in reversed(range(len(faces))):
        outer = reaching(first)
        yield faces[first], scores[first:], list(map(operator.sub, outer, [0, *inner]))
        inner = outer


def _by_differences(query: Total, faces: Sequence[Value], total_of: Sum, budget: Budget) -> Iterator[Row]:
    inner: dict[Number, int] = {}
    allowed: set[Value] = set()
    pace = Pace(budget)
    for face in reversed(faces):
        pace.refuse_if_too_slow(lambda: len(faces) - len(allowed))
        allowed.add(face)
        outer = _sums_within(query, allowed, total_of, budget)
        yield face, list(outer), [weight - inner.get(value, 0) for value, weight in outer.items()]
        inner = outer


def _sums_within(query: Total, allowed: set[Value], total_of: Sum, budget: Budget) -> dict[Number, int]:
    """Count the rolls that show only these faces, by their sums."""
    rolls = 1

    def narrowed(leaf: Source | Fixed) -> Pool:
        nonlocal rolls
        if isinstance(leaf, Fixed):
            rolls *= allowed.issuperset(leaf.values)
            return leaf
        weights = {face: weight for face, weight in leaf.die.weights.items() if face in allowed}
        die = Table(weights, sum(weights.values()))
        rolls *= die.total**leaf.size
        return replace(leaf, origin=leaf, die=die)

    pool = with_leaves(query.pools[0], narrowed)
    if not rolls:
        return {}
    found = total_of(replace(query, pools=(pool,)), budget)
    if found.total == rolls:
        return found.weights
    return {value: weight * rolls // found.total for value, weight in found.weights.items()}
