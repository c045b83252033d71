"""A hidden pool that is read from one end, and forgets each face as soon as a question has gone past it.

All that is known is the face that has been reached, how many dice lie before it, and how many at least have been seen
up to and with it. Cases that pass a face with the same number of dice merge before they go on.
"""

from collections import defaultdict
from collections.abc import Mapping
from functools import partial
from itertools import accumulate

from dicewerk.exact.budget import Budget
from dicewerk.exact.revealing.pools import Answer, ForgottenError, HiddenPool, Kept, Question
from dicewerk.values import Number

_MOST_SKIPPED = 4  # dice before the rank that is asked for. With more, the pool is not being read from this end.


class PeeledPool(HiddenPool):
    """Within this class, faces, ranks and borders count from the end at which the reading starts."""

    def __init__(self, size: int, die: Mapping[Number, int], budget: Budget, *, upwards: bool) -> None:
        super().__init__(size, die, budget)
        self.is_read_upwards = upwards
        if upwards:
            self._weights.reverse()
        self._before = [0, *accumulate(self._weights)]  # the weight, by border
        self._base = size + 1
        self._parts = Kept(self._parts_of)
        self._rows: Kept[int, Kept[int, list[int]]] = Kept(lambda weight: Kept(partial(self._row, weight)))

    def answers(self, cases: Mapping[int, int], question: Question) -> list[Answer]:
        _, is_rank, place = question
        if not self.is_read_upwards:
            return self._ranks(cases, place) if is_rank else self._counts(cases, place)
        last = len(self.faces) - 1 if is_rank else self.size
        found = self._ranks(cases, self.size - 1 - place) if is_rank else self._counts(cases, len(self.faces) - place)
        return [(last - value, known, weight) for value, known, weight in found]

    def _number(self, face: int, before: int, seen: int) -> int:
        return (face * self._base + before) * self._base + seen

    def _parts_of(self, known: int) -> tuple[int, int, int]:
        rest, seen = divmod(known, self._base)
        return *divmod(rest, self._base), seen

    def _weight_of(self, start: int, stop: int) -> int:
        return self._before[stop] - self._before[start]

    def _row(self, weight: int, before: int) -> list[int]:
        """Return the ways in which none, one and so on of the dice that are left show faces of this weight."""
        left, row = self.size - before, [1]
        self._budget.check(steps=left * (2 + left / 200))
        for count in range(left):
            row.append(row[-1] * weight * (left - count) // (count + 1))
        return row

    def _count_ways(self, known: int) -> int:
        face, before, seen = self._parts[known]
        here, behind = self._weights[face], self._weight_of(face + 1, len(self.faces))
        left, ways = self.size - before, self._rows[here][before]
        too_few = [ways[count] * behind ** (left - count) for count in range(seen - before)]
        return int((here + behind) ** left - sum(too_few))

    def _ranks(self, cases: Mapping[int, int], rank: int) -> list[Answer]:
        found: list[Answer] = []
        waiting: defaultdict[int, list[tuple[int, int, int]]] = defaultdict(list)
        for known, weight in cases.items():
            face, before, seen = self._parts[known]
            if not before <= rank <= seen + _MOST_SKIPPED:
                raise ForgottenError
            if rank < seen:
                found.append((face, known, weight))
            else:
                waiting[face].append((before, seen, weight))
        passed: dict[int, int] = {}  # the weight of each number of dice before the face
        for face in range(min(waiting, default=len(self.faces)), len(self.faces)):
            arrived = waiting[face]
            for count, weight in passed.items():
                arrived.append((count, count, weight))
            passed = {}
            rows, first = self._rows[self._weights[face]], self._number(face, 0, rank + 1)
            for before, seen, weight in arrived:
                found.append((face, first + before * self._base, weight))
                ways = rows[before]
                for count in range(seen, rank + 1):
                    passed[count] = passed.get(count, 0) + weight * ways[count - before]
        return found

    def _counts(self, cases: Mapping[int, int], border: int) -> list[Answer]:
        if border in (0, len(self.faces)):
            return [(self.size if border else 0, known, weight) for known, weight in cases.items()]
        found: list[Answer] = []
        # By border, the weight of each number of dice before it.
        rows: defaultdict[int, list[int]] = defaultdict(lambda: [0] * self._base)
        self._budget.check(steps=len(cases) * self.size)
        for known, weight in cases.items():
            face, before, seen = self._parts[known]
            if face > border and before:
                raise ForgottenError
            if face >= border:
                found.append((before, known, weight))
            elif seen == before:
                rows[face][before] += weight
            else:
                ways = self._rows[self._weights[face]][before]
                _add(rows[face + 1], seen, weight, ways[seen - before :])
        reached = rows.pop(border, None) or [0] * self._base
        for face, row in rows.items():
            self._budget.check(steps=(self._base - row.count(0)) * self.size)
            for before, weight in enumerate(row):
                if weight:
                    _add(reached, before, weight, self._rows[self._weight_of(face, border)][before])
        return found + [
            (count, self._number(border, count, count), weight) for count, weight in enumerate(reached) if weight
        ]


def _add(row: list[int], start: int, weight: int, ways: list[int]) -> None:
    for count, own in enumerate(ways, start):
        row[count] += weight * own
