"""A hidden pool that may be read in any order.

With the faces in descending order, a roll is a rising list: how many dice lie above each border between two faces.
All that ranks and counts reveal is a lower and an upper bound for each entry. Where an entry is known exactly, the dice
on its two sides are independent, so one side can be forgotten.
"""

from bisect import bisect_left
from collections.abc import Mapping
from itertools import pairwise
from math import comb
from typing import NamedTuple

from dicewerk.exact.budget import Budget
from dicewerk.exact.revealing.pools import Answer, ForgottenError, HiddenPool, Kept, Question
from dicewerk.values import Number

_SHORT_ROW = 20


class Bounds(NamedTuple):
    low: tuple[int, ...]  # by border
    high: tuple[int, ...]
    first: int  # what lies before this border is forgotten
    last: int  # and so is what lies behind this one


class BoundedPool(HiddenPool):
    """Answers forget nothing. `shortened` tells what a state of knowledge can forget, and the ways that go with it."""

    def __init__(self, size: int, die: Mapping[Number, int], budget: Budget) -> None:
        super().__init__(size, die, budget)
        self._bounds: list[Bounds] = []
        self._numbers: dict[Bounds, int] = {}
        self._answers = Kept(self._split)
        self.shortened = Kept(self._shorten)
        count = len(die)
        self._number(Bounds((0,) * count + (size,), (0,) + (size,) * count, 0, count))

    def answers(self, cases: Mapping[int, int], question: Question) -> list[Answer]:
        _, is_rank, place = question
        return [
            (value, after, weight)
            for known, weight in cases.items()
            for value, after in self._answers[known, is_rank, place]
        ]

    def _split(self, key: tuple[int, bool, int]) -> list[tuple[int, int]]:
        known, is_rank, place = key
        split = (self._ranks if is_rank else self._counts)(self._bounds[known], place)
        self._budget.check(steps=len(split) * (30 + len(self.faces)))
        return [(value, self._number(bounds)) for value, bounds in split]

    def _count_ways(self, known: int) -> int:
        low, high, first, last = self._bounds[known]
        row, weight = [(low[first], 1)], 0
        for border in range(first + 1, last + 1):
            weight += self._weights[border - 1]
            # A border whose bounds follow from those of its neighbours joins their faces into one.
            if border == last or low[border] > low[border - 1] or high[border] < high[border + 1]:
                row, weight = self._following(row, weight, low[border], high[border]), 0
        return row[0][1]

    def _following(self, row: list[tuple[int, int]], weight: int, low: int, high: int) -> list[tuple[int, int]]:
        """Turn the ways for each count of dice above one border into those above a later one."""
        if len(row) > _SHORT_ROW:
            self._budget.check(steps=len(row) * (high - low + 1) * (5 + self.size / 20))  # weights grow with the size
        size, following = self.size, []
        for count in range(low, high + 1):
            total = 0
            for above, ways in row:
                if above <= count:
                    total += ways * comb(size - above, count - above) * weight ** (count - above)
            following.append((count, total))
        return following

    def _number(self, bounds: Bounds) -> int:
        number = self._numbers.setdefault(bounds, len(self._bounds))
        if number == len(self._bounds):
            self._bounds.append(bounds)
        return number

    def _ranks(self, bounds: Bounds, rank: int) -> list[tuple[int, Bounds]]:
        low, high, first, last = bounds
        if not low[first] <= rank < low[last]:
            raise ForgottenError
        return [
            (face, Bounds(_at_least(low, face + 1, rank + 1), _at_most(high, face, rank), first, last))
            for face in range(first, last)
            if low[face] <= rank < high[face + 1]
        ]

    def _counts(self, bounds: Bounds, border: int) -> list[tuple[int, Bounds]]:
        low, high, first, last = bounds
        if border in (0, len(self.faces)):
            return [(self.size if border else 0, bounds)]
        if low[border] < high[border] and not first <= border <= last:
            raise ForgottenError
        return [
            (count, Bounds(_at_least(low, border, count), _at_most(high, border, count), first, last))
            for count in range(low[border], high[border] + 1)
        ]

    def _shorten(self, known: int) -> tuple[int, int]:
        """Forget the highest and the lowest dice as far as they are known. Return the ways in which they fall too."""
        low, high, first, last = self._bounds[known]
        start, stop = first, last
        # The face that was reached last is kept, since more of its dice may be read.
        if low[first:last] != high[first:last] or (first > 0 and last == len(self.faces)):
            while low[start + 1] == high[start + 1] < low[last]:
                start += 1
        if low[first:last] != high[first:last] or (first == 0 and last < len(self.faces)):
            while stop - 1 > start and low[stop - 1] == high[stop - 1] > low[start]:
                stop -= 1
        # Faces without dice tell nothing of the side from which the pool is read.
        start, stop = start if low[start] else first, stop if low[stop] < self.size else last
        factor = 1
        for face, (above, count) in enumerate(pairwise(low)):
            if first <= face < start or stop <= face < last:
                factor *= comb(self.size - above, count - above) * self._weights[face] ** (count - above)
        behind = len(self.faces) - stop
        low = (0,) * start + low[start : stop + 1] + (low[stop],) * behind
        high = (high[start],) * start + high[start : stop + 1] + (self.size,) * behind
        return self._number(Bounds(low, high, start, stop)), factor


def _at_least(low: tuple[int, ...], border: int, count: int) -> tuple[int, ...]:
    stop = bisect_left(low, count, border)
    return low[:border] + (count,) * (stop - border) + low[stop:]


def _at_most(high: tuple[int, ...], border: int, count: int) -> tuple[int, ...]:
    start = bisect_left(high, count, 0, border + 1)
    return high[:start] + (count,) * (border + 1 - start) + high[border + 1 :]
