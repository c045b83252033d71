"""A sum in which each die counts by its rank, such as `rank(p, 1, 8, 9)` or `highest(p, 2) - lowest(p, 2)`.

Go through the faces from one end, and carry only how many dice of each kind have been passed. The sum is that of the
steps from each face's score to the next, each times the counted ranks among the dice passed by then. So a step moves
all sums of a state alike, whichever dice have shown the face, and those only take a turn of Pascal's triangle.
"""

import math
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate, pairwise
from operator import add, mul
from typing import NamedTuple

from dicewerk.exact.algebra.packed_sums import Packed, packed_one, unpacked
from dicewerk.exact.algebra.sums import Numbers, from_coefficients
from dicewerk.exact.budget import Budget
from dicewerk.exact.pools.queries import Total
from dicewerk.exact.pools.unrolled import Kind, Pool, Union, Window, fixed, kinds_of
from dicewerk.values import Number, Value, simplest

Term = tuple[Number, Total]  # a factor, and the sum that it multiplies
Passed = tuple[int, ...]  # a state: how many dice of each kind

# With more states of mixed dice, the walk through the faces gains more by merging kinds that fall alike. It does so
# later for several terms, since it must tell their sums apart.
_MOST_MIXED_STATES = 200
_MOST_MIXED_STATES_OF_TERMS = 3_000
_SPARSEST = 16  # slots for each sum that may come up
_MOST_SPARSE_STEPS = 1e7  # where most slots may stay empty, the walk is left to do longer work
_BITS_PER_STEP = 6_000


class _Plan(NamedTuple):
    """The sum is `least` plus `unit` times the number of slots by which the faces move it."""

    faces: Sequence[Value]
    moves: list[list[int]]  # for each face but the last, by the number of dice passed
    least: Number
    unit: Number
    length: int


def ranked_sum(terms: Sequence[Term], budget: Budget, most_steps: float = math.inf) -> Numbers | None:
    """Find the odds of the sum of the terms.

    Return None unless they read ranks of the same independent dice, or if the sums lie too far apart for polynomials,
    or if it would take more than `most_steps`.
    """
    if not (read := _read_ranks([query.pools[0] for _, query in terms])):
        return None
    kinds, spans = read
    size = sum(count for count, _ in kinds)
    faces = fixed({face for _, die in kinds for face in die.weights}).values
    mirrored = [[(size - stop, size - start) for start, stop in own] for own in spans]
    if _depth(mirrored) < _depth(spans):
        faces, spans = faces[::-1], mirrored
    depth = _depth(spans)
    # Once `depth` dice are passed, the others change nothing, so all such states are one.
    most_states = _MOST_MIXED_STATES if len(terms) == 1 else _MOST_MIXED_STATES_OF_TERMS
    if (states := _states(kinds, depth if depth < size else size + 1, most_states)) is None:
        return None
    lines = [_lines(states, kind) for kind in range(len(kinds))]
    slot_bytes = int(sum(count * math.log2(die.total) for count, die in kinds) + 1) // 8 + 1
    # The work is counted in additions of two polynomials. To finish the rolls takes products with long numbers.
    additions = len(faces) * len(states) * (2 if depth == size else 4 + min(slot_bytes / 8, 100))
    for (_, die), own in zip(kinds, lines, strict=True):
        additions += sum(1 if weight == 1 else 2 for weight in die.weights.values()) * sum(
            len(line) ** 2 / 2 for line in own
        )
    if additions > most_steps:
        return None
    budget.check(steps=len(faces) * depth * len(terms))
    plan = _plan(terms, spans, faces, depth)
    bits = plan.length * slot_bytes * 8
    steps = additions * (1 + bits / 2 / _BITS_PER_STEP) + 4 * plan.length
    if steps > most_steps or _is_too_sparse(plan, steps, size, spans):
        return None
    budget.check_size(len(states), bits)
    budget.check(steps=steps)
    sums = _through_faces(kinds, states, lines, plan, slot_bytes * 8, budget)
    total = math.prod(die.total**count for count, die in kinds)
    return from_coefficients(unpacked(sums, slot_bytes), plan.least, plan.unit, total)


def _read_ranks(pools: Sequence[Pool]) -> tuple[list[Kind], list[list[tuple[int, int]]]] | None:
    """Return the dice that all pools are taken from, and for each pool the spans of the ranks that it holds."""
    parts = [pool.parts if isinstance(pool, Union) else (pool,) for pool in pools]
    whole = next((part.pool for own in parts for part in own if isinstance(part, Window)), None)
    if whole is None or whole.size is None or not (kinds := kinds_of(whole)):
        return None
    spans = []
    for pool, own in zip(pools, parts, strict=True):
        windows = [
            Window(whole, 0, whole.size) if part == whole else part for part in ([pool] if pool == whole else own)
        ]
        spans.append([(part.start, part.stop) for part in windows if isinstance(part, Window) and part.pool == whole])
        if len(spans[-1]) < len(windows):
            return None
    return kinds, spans


def _depth(spans: list[list[tuple[int, int]]]) -> int:
    return max(stop for own in spans for _, stop in own)


def _states(kinds: Sequence[Kind], below: int, most: int) -> list[Passed] | None:
    """List the states with fewer than so many dice, from none at all upwards, unless mixed dice have too many."""
    states: list[Passed] = [()]
    for count, _ in kinds:
        if states[0] and sum(min(count + 1, below - sum(state)) for state in states) > most:
            return None
        states = [(*state, more) for state in states for more in range(min(count + 1, below - sum(state)))]
    return states


def _lines(states: list[Passed], kind: int) -> list[list[int]]:
    """Group the places of the states that differ only in one kind."""
    lines: dict[Passed, list[int]] = {}
    for place, state in enumerate(states):
        lines.setdefault(state[:kind] + state[kind + 1 :], []).append(place)
    return [line for line in lines.values() if len(line) > 1]


def _plan(terms: Sequence[Term], spans: list[list[tuple[int, int]]], faces: Sequence[Value], depth: int) -> _Plan:
    counted = []  # for each term, how many of the first 0, 1, ... dice it counts
    for own in spans:
        changes = Counter(start for start, _ in own)
        changes.subtract(stop for _, stop in own)
        counted.append([0, *accumulate(accumulate(changes[rank] for rank in range(depth)))])
    scores = [[factor * query.score(face) for factor, query in terms] for face in faces]
    scale = math.lcm(*(score.denominator for own in scores for score in own))
    steps = [tuple([int((a - b) * scale) for a, b in zip(*pair, strict=True)]) for pair in pairwise(scores)]
    gains = {step: [sum(map(mul, step, counts)) for counts in zip(*counted, strict=True)] for step in set(steps)}
    unit = math.gcd(*(gain for own in gains.values() for gain in own)) or 1
    lowest = {step: min(own) for step, own in gains.items()}
    moves = {step: [(gain - lowest[step]) // unit for gain in own] for step, own in gains.items()}
    all_on_last = sum(score * counts[-1] for score, counts in zip(scores[-1], counted, strict=True))
    return _Plan(
        faces,
        [moves[step] for step in steps],
        least=simplest(all_on_last + Fraction(sum(lowest[step] for step in steps), scale)),
        unit=simplest(Fraction(unit, scale)),
        length=1 + sum(max(moves[step]) * times for step, times in Counter(steps).items()),
    )


def _is_too_sparse(plan: _Plan, steps: float, size: int, spans: list[list[tuple[int, int]]]) -> bool:
    counted = sum(stop - start for own in spans for start, stop in own)
    if plan.length <= _SPARSEST * len(plan.faces) * counted:
        return False
    dice = min(size, counted)
    rolls = math.comb(dice + len(plan.faces) - 1, min(dice, len(plan.faces) - 1, 30))
    return steps > _MOST_SPARSE_STEPS or plan.length > _SPARSEST * rolls


def _through_faces(
    kinds: Sequence[Kind], states: list[Passed], lines: list[list[list[int]]], plan: _Plan, slot: int, budget: Budget
) -> Packed:
    """Return the weights of all sums. Those of a state count only how its own dice fall, in their order."""
    one = packed_one(plan.length * slot)
    sums = [one, *[one * 0] * (len(states) - 1)]
    dice = list(map(sum, states))
    is_whole = dice[-1] == sum(count for count, _ in kinds)  # then no state is left out, and the last holds all dice
    left = [die.mass for _, die in kinds]
    finished = one * 0

    def rolls() -> Packed:
        """Count the rolls that the states lead to, with all other dice on the faces that are left."""
        budget.check()
        others = [
            [math.comb(count, passed) * rest ** (count - passed) for passed in range(min(count, len(states)) + 1)]
            for (count, _), rest in zip(kinds, left, strict=True)
        ]
        ways = (math.prod(map(list.__getitem__, others, state)) for state in states)
        return sum(map(mul, sums, ways), one * 0)

    for place, face in enumerate(plan.faces):
        if not is_whole:
            finished += rolls()
        for kind, (_, die) in enumerate(kinds):
            if weight := die.weights.get(face):
                left[kind] -= weight
                for line in lines[kind]:
                    _show(sums, line, one * weight, budget)
        if not is_whole:
            finished -= rolls()
        if place < len(plan.moves):
            budget.check()
            moves = plan.moves[place]
            sums = [each << slot * moves[passed] for each, passed in zip(sums, dice, strict=True)]
            finished <<= slot * moves[-1]
    return sums[-1] if is_whole else finished


def _show(sums: list[Packed], line: list[int], weight: Packed, budget: Budget) -> None:
    """Let any of one kind's dice show a face: state m gains comb(m, k) * weight^(m - k) times state k."""
    row = [sums[place] for place in line]
    for turn, place in enumerate(line[1:] if any(row) else (), 1):
        if not turn & 7:
            budget.check()
        row = list(map(add, row[1:], row if weight == 1 else [each * weight for each in row[:-1]]))
        sums[place] = row[0]
