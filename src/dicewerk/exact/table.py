"""Outcomes with whole weights over one denominator."""

import math
from collections.abc import Callable, Hashable, Iterable
from typing import Any, Generic, TypeVar

from dicewerk.exact.budget import Budget

Key = TypeVar("Key", bound=Hashable)
Other = TypeVar("Other", bound=Hashable)


class Table(Generic[Key]):
    """No weight is 0, and none changes once the table is made.

    Where explosions were cut, the weights sum to less than the total. Every operation keeps that lost share lost, so
    it bounds the error of any probability in the end.
    """

    __slots__ = ("_hash", "total", "weights")

    def __init__(self, weights: dict[Key, int], total: int) -> None:
        self.weights = weights
        self.total = total
        self._hash: int | None = None

    def __len__(self) -> int:
        return len(self.weights)

    def __hash__(self) -> int:
        if self._hash is None:
            self._hash = hash((self.total, frozenset(self.weights.items())))
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Table) and self.total == other.total and self.weights == other.weights

    @property
    def mass(self) -> int:
        return sum(self.weights.values())

    def map(self, function: Callable[[Key], Other], budget: Budget) -> "Table[Other]":
        weights: dict[Other, int] = {}
        for turn, (key, weight) in enumerate(self.weights.items()):
            if not turn & 0x3FF:
                budget.check()
            image = function(key)
            weights[image] = weights.get(image, 0) + weight
        return Table(weights, self.total)

    def split(self, belongs: Callable[[Key], object]) -> "tuple[Table[Key], Table[Key]]":
        """The outcomes that belong and the others, each given that it comes up. Either may be empty."""
        parts: tuple[dict[Key, int], dict[Key, int]] = ({}, {})
        for key, weight in self.weights.items():
            parts[not belongs(key)][key] = weight
        return Table(parts[0], sum(parts[0].values())), Table(parts[1], sum(parts[1].values()))

    def reduced(self) -> "Table[Key]":
        divisor = self.total
        for weight in self.weights.values():
            if (divisor := math.gcd(divisor, weight)) == 1:
                return self
        return Table({key: weight // divisor for key, weight in self.weights.items()}, self.total // divisor)


def certain(key: Key) -> Table[Key]:
    return Table({key: 1}, 1)


def as_table(result: Any) -> Table[Any]:
    """What is certain travels as a bare value, which is much cheaper than a table."""
    return result if type(result) is Table else Table({result: 1}, 1)


def bare(result: Any) -> Any:
    """The way back: a table that leaves nothing to chance becomes its value."""
    return next(iter(result.weights)) if type(result) is Table and result.total == 1 else result


def mix(parts: Iterable[tuple[int, Any]], total: int, budget: Budget) -> Table[Any]:
    """With the chance `weight / total`, each part: a table or a bare value."""
    by_denominator: dict[int, dict[Any, int]] = {1: {}}
    for weight, part in parts:
        if type(part) is not Table:
            weights = by_denominator[1]
            weights[part] = weights.get(part, 0) + weight
        elif weight:
            common = math.gcd(weight, part.total)
            factor, weights = weight // common, by_denominator.setdefault(part.total // common, {})
            budget.check_size(max(len(weights), len(part)), factor.bit_length() + part.total.bit_length())
            for key, share in part.weights.items():
                weights[key] = weights.get(key, 0) + share * factor
    if len(by_denominator) == 1:
        return Table(by_denominator[1], total)
    denominator = math.lcm(*by_denominator)
    mixed: dict[Any, int] = {}
    for own, weights in by_denominator.items():
        budget.check_size(max(len(mixed), len(weights)), denominator.bit_length() + total.bit_length())
        factor = denominator // own
        for key, weight in weights.items():
            mixed[key] = mixed.get(key, 0) + weight * factor
    return Table(mixed, total * denominator)


def branch(cases: Any, outcome: Callable[[Any], Any], budget: Budget) -> Any:
    """Go on from each of the cases, which are a table or a bare value."""
    if type(cases) is not Table:
        return outcome(cases)

    def parts() -> Iterable[tuple[int, Any]]:
        for case, weight in cases.weights.items():
            budget.check()
            yield weight, outcome(case)

    return mix(parts(), cases.total, budget)


def combine(left: Table[Any], right: Table[Any], function: Callable[[Any, Any], Other], budget: Budget) -> Table[Other]:
    """Every outcome of one table with every outcome of another, independent one."""
    bits = left.total.bit_length() + right.total.bit_length()
    budget.check(steps=len(left) * len(right) * (1 + bits / 500))
    weights: dict[Other, int] = {}
    others = list(right.weights.items())
    batches = [others[start : start + 5_000] for start in range(0, len(others), 5_000)]
    for a, a_weight in left.weights.items():
        for batch in batches:
            for b, b_weight in batch:
                result = function(a, b)
                weights[result] = weights.get(result, 0) + a_weight * b_weight
            budget.check_size(len(weights), bits)
    return Table(weights, left.total * right.total)
