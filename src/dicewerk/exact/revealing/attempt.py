"""Follows a call question by question, with all that may be known of its pools at once.

Cases merge when they have forgotten what told them apart. A branch that ends the rule waits until all calls have been
followed, so it is read once for the names that it needs, however many calls have led to it.
"""

from collections import defaultdict
from collections.abc import Mapping
from math import prod
from operator import getitem
from typing import Literal, NamedTuple

from dicewerk.core import tree
from dicewerk.core.tree import Node
from dicewerk.exact.context import Context
from dicewerk.exact.revealing.bounded import BoundedPool
from dicewerk.exact.revealing.pools import GONE, UNREAD, HiddenPool, Kept, Question
from dicewerk.exact.revealing.reading import Answers, Open, Pending, Place, Ranks, Reader, UnfitError, start_of
from dicewerk.values import Number, Value

Cases = dict[tuple[int, ...], int]  # by what is known of each pool, the ways in which the forgotten dice fall
Forgetting = Literal["downwards", "upwards", "at each call", "never"]  # in the order in which they are tried

_CASES_PER_ROLL = 20  # with more, listing is cheaper
_SPARE_CALLS = 100


class _Ending(NamedTuple):
    node: Node
    names: tuple[Value | Ranks, ...]  # only those that the node reads
    added: Number | None


class Attempt:
    """One way to forget. It raises `ForgottenError` if the rule reads a die that this way has dropped."""

    def __init__(self, context: Context, pools: list[HiddenPool], forgetting: Forgetting, rolls: int) -> None:
        self.forgetting = forgetting
        self._budget = context.budget
        self._free = context.usage.free
        self._reader = Reader(pools, context.usage.as_pool, context.budget)
        self._pools = pools
        self._ways = [pool.ways for pool in pools]
        self._shorter = [pool.shortened for pool in pools if isinstance(pool, BoundedPool)]
        self._cases_left = _CASES_PER_ROLL * rolls
        self._is_ending = Kept(_is_ending)
        self._weights: dict[Value, int] = {}
        self._next: dict[Pending, Cases] = {}
        self._endings: defaultdict[_Ending, Cases] = defaultdict(dict)

    def weights(self, calls: Mapping[Pending, int]) -> dict[Value, int]:
        """Return the weight of each result."""
        self._next = {call: {(UNREAD,) * len(self._pools): weight} for call, weight in calls.items()}
        # A rule that goes on for longer may never end, and the states of a game know how to tell.
        for _ in range(_SPARE_CALLS + 2 * sum(pool.size + len(pool.faces) for pool in self._pools)):
            waiting, self._next = self._next, {}
            for call, cases in waiting.items():
                self._follow(start_of(call), cases)
            if not self._next:
                for (node, names, added), cases in self._endings.items():
                    self._follow(Place(node, dict(zip(self._free[node], names, strict=True)), added), cases)
                return self._weights
        raise UnfitError

    def _follow(self, start: Place, all_cases: Cases) -> None:
        waiting: list[tuple[Place, Answers, Cases]] = [(start, {}, all_cases)]
        while waiting:
            place, answers, cases = waiting.pop()
            self._cases_left -= len(cases)
            if self._cases_left < 0:
                raise UnfitError
            self._budget.check(steps=100 + 10 * len(cases))
            outcome = self._reader.outcome(place, answers)
            if type(outcome) is Open:
                question, reached = outcome
                if reached is not place and self._is_ending[reached.node]:
                    self._put_off(reached, cases)
                    continue
                parts = self._split(cases, question)
                waiting += [(reached, {**answers, question: value}, part) for value, part in parts.items()]
            elif type(outcome) is Pending:
                following = self._next.setdefault(outcome, {})
                for known, weight in (self._shortened(cases) if self.forgetting == "at each call" else cases).items():
                    following[known] = following.get(known, 0) + weight
            else:
                total = sum([prod(map(getitem, self._ways, known), start=w) for known, w in cases.items()])
                self._weights[outcome] = self._weights.get(outcome, 0) + total

    def _put_off(self, place: Place, cases: Cases) -> None:
        """Keep the cases for an ending, and forget the pools that it does not read."""
        names = tuple([place.names[slot] for slot in self._free[place.node]])
        read = {value.pool for value in names if type(value) is Ranks}
        unread = [(index, ways) for index, ways in enumerate(self._ways) if index not in read]
        merged = self._endings[_Ending(place.node, names, place.added)]
        for known, weight in cases.items():
            kept, share = list(known), weight
            for index, ways in unread:
                share *= ways[known[index]]
                kept[index] = GONE
            key = tuple(kept)
            merged[key] = merged.get(key, 0) + share

    def _split(self, cases: Cases, question: Question) -> dict[int, Cases]:
        """Return the cases that give each answer."""
        index, count = question.pool, 0
        by_others: defaultdict[tuple[tuple[int, ...], tuple[int, ...]], dict[int, int]] = defaultdict(dict)
        for known, weight in cases.items():
            by_others[known[:index], known[index + 1 :]][known[index]] = weight
        parts: defaultdict[int, Cases] = defaultdict(dict)
        for (before, behind), own in by_others.items():
            answers = self._pools[index].answers(own, question)
            for value, after, weight in answers:
                part, key = parts[value], (*before, after, *behind)
                part[key] = part.get(key, 0) + weight
            count += len(answers)
            self._budget.check_size(count)
        return parts

    def _shortened(self, cases: Cases) -> Cases:
        merged: Cases = {}
        for known, weight in cases.items():
            kept, factors = zip(*map(getitem, self._shorter, known), strict=True)
            merged[kept] = merged.get(kept, 0) + prod(factors, start=weight)
        return merged


def _is_ending(node: Node) -> bool:
    """Tell whether the node gives a result with no further branch or call."""
    is_last = not isinstance(node, tree.If | tree.Let | tree.Tagged)
    return is_last and not any(type(part) is tree.RuleCall for part in tree.walk(node, into_rules=False))
