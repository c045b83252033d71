"""Questions about sets of equal dice or cards, answered size by size and not face by face.

Faces of equal weight are interchangeable, so only how many of them are still unused matters. Cards are counted in the
order in which they are drawn, which lets them share the formulas of dice.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

from dicewerk.exact.budget import Budget
from dicewerk.exact.pools.patterns import matching_sets
from dicewerk.exact.pools.queries import Answer, Query, SetCount, Sets, SmallestSets, State
from dicewerk.exact.pools.unrolled import Pool, Source, Union, sources_of
from dicewerk.exact.table import Table

Unused = tuple[int, ...]  # for each weight, how many faces of it have no set yet
Seen = tuple[tuple[State, int], ...]  # for each query, its state and its count

_MOST_CHOICES_PER_FACE = 3  # with many different weights, a walk through the faces is cheaper
_STEPS_PER_ANSWER = 100  # at least
_MOST_COUNTED_SETS = 25


def by_set_sizes(queries: Sequence[Query], budget: Budget) -> Table[tuple[Answer, ...]] | None:
    """Find the joint odds of the queries, if all of them are about the sets of one source."""
    pool = queries[0].pools[0]
    if not all(isinstance(query, SetCount | Sets | SmallestSets) and query.pools[0] == pool for query in queries):
        return None
    source = _as_source(pool)
    if not source or len(source.die) <= 2:  # the walk through two faces branches only once
        return None
    faces = Counter(source.die.weights.values())
    choices = math.prod(min(count, source.size) + 1 for count in sorted(faces.values())[:-1])
    if choices > _MOST_CHOICES_PER_FACE * len(source.die):
        return None
    if not source.is_drawn and len(queries) == 1 and isinstance(query := queries[0], SetCount):
        rolls = matching_sets(source.size, faces, query.match, budget)
        return Table({(count,): ways for count, ways in rolls.items()}, source.die.total**source.size)
    return _SizeWalk(queries, source, faces, budget).run()


def _as_source(pool: Pool) -> Source | None:
    """Different dice of one kind have the sets of a single source."""
    if not isinstance(pool, Union):
        return pool if isinstance(pool, Source) else None
    sources = sources_of(pool)
    if tuple(sources) != pool.parts or any(each.is_drawn or each.die != sources[0].die for each in sources):
        return None
    return replace(sources[0], size=sum(each.size for each in sources))


def _fewest_answers(query: Query, dice: int, faces: int) -> int:
    """Count the different lists of the largest sets that dice can have. For long lists, count only their starts."""
    if not isinstance(query, Sets) or query.largest == 0:
        return 0
    listed = min(query.largest or faces, faces, _MOST_COUNTED_SETS)
    partitions = [1, *[0] * dice]  # of each number, into fewer parts than `listed`
    for parts in range(1, listed):
        for number in range(parts, dice + 1):
            partitions[number] += partitions[number - parts]
    below = [0, *accumulate(partitions)]
    # Beyond the size of the last listed set, the others share some dice. The sets that are not listed hold the rest.
    return partitions[dice] + sum(
        below[dice - listed * last + 1] - below[max(0, dice - faces * last)] for last in range(1, dice // listed + 1)
    )


class _SizeWalk:
    """Goes from the largest size down, and branches on how many sets have it."""

    def __init__(self, queries: Sequence[Query], source: Source, faces: Counter[int], budget: Budget) -> None:
        self.queries, self.source, self.budget = queries, source, budget
        self.weights, self.unused = tuple(faces), tuple(faces.values())
        self.in_a_row = math.perm if source.is_drawn else pow  # the ways for so many dice to show one face
        self.bits = source.size * math.log2(source.die.total)
        self.steps_each = 4 + self.bits / 500
        self.largest = min(source.size, max(faces)) if source.is_drawn else source.size
        budget.check(steps=self.largest * source.size / 4 * self.steps_each, bits=self.bits)
        if not source.is_drawn:
            answers = max(_fewest_answers(query, source.size, len(source.die)) for query in queries)
            budget.foresee(min(answers, 1e100) * _STEPS_PER_ANSWER)
        counts = [query.match for query in queries if isinstance(query, SetCount)]
        sizes = range(1, self.largest + 1)
        self.least_counted = next((size for size in sizes if any(match(size) for match in counts)), self.largest + 1)

    def run(self) -> Table[tuple[Answer, ...]]:
        start: Seen = tuple((query.start, 0) for query in self.queries)
        states = {(self.source.size, self.unused): {start: 1}}
        ended: defaultdict[Seen, int] = defaultdict(int)
        for size in range(self.largest, 0, -1):
            states = self._next_size(states, size, ended)
            held = len(ended) + sum(map(len, states.values()))
            self.budget.check_size(held, self.bits)
        joint: defaultdict[tuple[Answer, ...], int] = defaultdict(int)
        orders = math.factorial(self.source.size) if self.source.is_drawn else 1
        for seen, ways in ended.items():
            self.budget.check()
            pairs = zip(self.queries, seen, strict=True)
            joint[tuple([won if query.additive else query.answer(state) for query, (state, won) in pairs])] += ways
        total = self.in_a_row(self.source.die.total, self.source.size)
        return Table({answers: ways // orders for answers, ways in joint.items() if ways}, total // orders)

    def _next_size(
        self, states: dict[tuple[int, Unused], dict[Seen, int]], size: int, ended: defaultdict[Seen, int]
    ) -> dict[tuple[int, Unused], dict[Seen, int]]:
        following: defaultdict[tuple[int, Unused], dict[Seen, int]] = defaultdict(dict)
        moves: dict[tuple[Seen, int, bool], tuple[Seen, bool]] = {}
        smaller: dict[Unused, list[int]] = {}
        for (dice, unused), group in states.items():
            self.budget.check_size(len(moves) + len(ended), self.bits)
            for sets, still_unused, ways in self._choices(dice, unused, size):
                self.budget.check(steps=len(group) * self.steps_each)
                left = dice - sets * size
                for seen, weight in group.items():
                    key = seen, sets, left > 0
                    if key not in moves:
                        moves[key] = self._move(seen, size, sets, more_follow=left > 0)
                    after, is_settled = moves[key]
                    if not left:
                        ended[after] += weight * ways
                    elif is_settled:
                        ended[after] += weight * ways * self._all_below(size, left, still_unused, smaller)
                    else:
                        target = following[left, still_unused]
                        target[after] = target.get(after, 0) + weight * ways
        return following

    def _choices(self, dice: int, unused: Unused, size: int) -> Iterator[tuple[int, Unused, int]]:
        """Yield how many sets may have this size, the faces that they leave, and the ways to pick faces and dice."""
        fewest = dice - sum(unused) * (size - 1)  # or else the smaller sets cannot hold the other dice
        choices: list[tuple[int, Unused, int]] = [(0, (), 1)]
        later = sum(unused)
        for weight, faces in zip(self.weights, unused, strict=True):
            later -= faces
            each, extended = self.in_a_row(weight, size) if dice >= size else 0, []
            for sets, others, ways in choices:
                for more in range(min(faces, dice // size - sets) + 1 if each else 1):
                    if more:
                        picks = math.comb(dice - (sets + more - 1) * size, size) * each * (faces - more + 1)
                        ways = ways * picks // more
                    if sets + more + later >= fewest:
                        extended.append((sets + more, (*others, faces - more), ways))
                self.budget.check(steps=(dice // size + 1) * self.steps_each)
            choices = extended
        return iter(choices)

    def _move(self, seen: Seen, size: int, sets: int, *, more_follow: bool) -> tuple[Seen, bool]:
        """Show the queries so many sets of this size, and tell whether no smaller set can change their answers."""
        after, is_settled = [], size <= self.least_counted
        for query, (state, won) in zip(self.queries, seen, strict=True):
            if isinstance(query, SetCount):
                won += sets * query.match(size)
            elif isinstance(query, Sets):
                state = (state + (size,) * sets)[: query.largest]
                is_settled = is_settled and len(state) == query.largest
            elif isinstance(query, SmallestSets):
                # A set that is sure to follow will push out the largest, so that need not be remembered.
                state += (size,) * sets
                state, is_settled = state[max(0, len(state) - query.amount + more_follow) :], False
            after.append((state, won))
        return tuple(after), is_settled

    def _all_below(self, size: int, dice: int, unused: Unused, known: dict[Unused, list[int]]) -> int:
        """Count the ways for the dice to show unused faces, each fewer than `size` times.

        A further die may show anything, but for a face that has `size - 1` dice already. Those rolls are counted by
        the same function with one face less. `known` holds its values by the number of dice.
        """
        waiting = [(unused, dice)]
        while waiting:
            faces, most = waiting[-1]
            ways = known.setdefault(faces, [1])
            if len(ways) > most:
                waiting.pop()
                continue
            full = []
            for place, (weight, count) in enumerate(zip(self.weights, faces, strict=True)):
                if count and most >= size and (each := self.in_a_row(weight, size)):
                    full.append((count * each, (*faces[:place], count - 1, *faces[place + 1 :])))
            if missing := [(fewer, most - size) for _, fewer in full if len(known.get(fewer, ())) <= most - size]:
                waiting += missing
                continue
            self.budget.check(steps=(most + 1 - len(ways)) * (1 + len(full)) * self.steps_each)
            mass = sum([weight * count for weight, count in zip(self.weights, faces, strict=True)])
            picks = math.comb(max(len(ways), size) - 1, size - 1)  # of the dice that show the full face
            for rolled in range(len(ways) - 1, most):
                further = ways[rolled] * (mass - rolled if self.source.is_drawn else mass)
                if rolled >= size - 1:
                    too_many = sum([each * known[fewer][rolled + 1 - size] for each, fewer in full])
                    further -= picks * too_many
                    picks = picks * (rolled + 1) // (rolled + 2 - size)
                ways.append(further)
        return known[unused][dice]
