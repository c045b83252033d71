"""The joint odds of a pool's highest or lowest die and one more sum of that pool.

The rolls whose lowest die shows t are those with no die below t, less those with no die at t or below. So the joint
odds are differences of the other sum's odds, for dice that have lost ever more faces.
"""

import math
import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, repeat

from dicewerk.exact.algebra.sums import Numbers
from dicewerk.exact.budget import Budget
from dicewerk.exact.pools.queries import Answer, Query, Total
from dicewerk.exact.pools.unrolled import Fixed, Kind, Pool, Source, Window, fixed, kinds_of, with_leaves
from dicewerk.exact.table import Table
from dicewerk.values import Number, Value

Sum = Callable[[Total, Budget], Numbers]
Row = tuple[Value, Sequence[Number], Sequence[int]]  # the face of the end, and the other sums with their weights


def with_an_end(queries: Sequence[Query], total_of: Sum, budget: Budget) -> Table[tuple[Answer, ...]] | None:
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
        return Table(_joined(rows, end, total.bit_length(), budget, end_first=end is queries[0]), total)
    return None


def _whole(pool: Pool) -> Pool:
    return pool.pool if isinstance(pool, Window) else pool


def _joined(
    rows: Iterator[Row], end: Total, bits: int, budget: Budget, *, end_first: bool
) -> dict[tuple[Answer, ...], int]:
    weights: dict[tuple[Answer, ...], int] = {}
    seen = set()
    for face, sums, shares in rows:
        budget.count(len(sums))
        budget.check_size(len(weights), bits)
        score = end.score(face)
        keys = zip(repeat(score), sums) if end_first else zip(sums, repeat(score))
        if score not in seen and all(shares) and len(set(sums)) == len(sums):
            weights.update(zip(keys, shares, strict=True))
        else:
            for key, share in zip(keys, shares, strict=True):
                if share:
                    weights[key] = weights.get(key, 0) + share
        seen.add(score)
    return weights


def _opposite_ends(kinds: Sequence[Kind], faces: Sequence[Value], scores: list[Number]) -> Iterator[Row]:
    """All dice lie between two faces in a product of powers of ways. Its second differences have both ends on them."""
    running = [(count, [0, *accumulate(die.weights.get(face, 0) for face in faces)]) for count, die in kinds]
    inner: list[int] = []
    for first in reversed(range(len(faces))):
        between, *others = ([(upto - sums[first]) ** count for upto in sums[first:]] for count, sums in running)
        for factors in others:
            between = list(map(operator.mul, between, factors))
        reaching = list(map(operator.sub, between[1:], between))
        yield faces[first], scores[first:], list(map(operator.sub, reaching, [0, *inner]))
        inner = reaching


def _by_differences(query: Total, faces: Sequence[Value], total_of: Sum, budget: Budget) -> Iterator[Row]:
    inner: dict[Number, int] = {}
    allowed: set[Value] = set()
    for face in reversed(faces):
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
