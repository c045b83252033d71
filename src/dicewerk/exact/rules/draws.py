"""The rolls within a compiled step. Each is worked out once for all the states that it does not tell apart."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

from dicewerk.core.tree import Node
from dicewerk.exact.evaluate import Evaluation
from dicewerk.exact.rules.plain_code import SMALL_BITS
from dicewerk.exact.table import as_table
from dicewerk.values import Outcome

MOST_CASES = 3_000  # in one step. Beyond that, the walker's sums of whole tables beat loops within loops.
_MOST_KEPT = 50_000


class UnfitError(Exception):
    """A roll has too many outcomes for the compiled code, or some that are no small whole numbers."""


class Drawn(NamedTuple):
    cases: list[tuple[Outcome, int]]  # each with its weight
    total: int
    size: int


class Draw:
    """A part of a rule whose odds are left to the general evaluation."""

    def __init__(
        self,
        evaluation: Evaluation,
        node: Node,
        fits: Callable[[Outcome], bool],
        kind_of: Callable[[Outcome], Hashable] | None,
    ) -> None:
        """`fits` tells which outcomes the code can take. Of those with the same `kind_of`, one stands for all."""
        self.known: dict[tuple[int, ...], Drawn] = {}
        self._evaluation = evaluation
        self._node = node
        self._fits = fits
        self._kind_of = kind_of
        self._kept = 0

    def work_out(self, key: tuple[int, ...], names: dict[int, int]) -> Drawn:
        """Find the odds with these names, and keep them under the key."""
        with self._evaluation.within(names):
            table = as_table(self._evaluation.value(self._node)).reduced()
        if len(table) > _MOST_KEPT or not all(map(self._fits, table.weights)):
            raise UnfitError
        self._evaluation.budget.check(steps=len(table) * 3)
        cases = list(table.weights.items())
        if self._kind_of:
            kinds: dict[Hashable, tuple[Outcome, int]] = {}
            for outcome, weight in cases:
                first, before = kinds.get(kind := self._kind_of(outcome), (outcome, 0))
                kinds[kind] = first, before + weight
            cases = list(kinds.values())
        self._kept += (5 + len(cases)) * (1 + table.total.bit_length() // 800)
        if self._kept > _MOST_KEPT:
            self.known.clear()
            self._kept = 0
        drawn = self.known[key] = Drawn(cases, table.total, len(cases))
        return drawn


def is_small(value: object) -> bool:
    return type(value) is int and value.bit_length() <= SMALL_BITS


def are_small(record: Outcome) -> bool:
    return isinstance(record, tuple) and all(map(is_small, record))
