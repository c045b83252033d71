"""Outcomes with whole weights over one denominator."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Generic, TypeAlias, TypeVar, final

from dicewerk.exact.budget import Budget

if TYPE_CHECKING:
    from dicewerk.exact.pools.unrolled import Pool
    from dicewerk.exact.rules.states import State
    from dicewerk.values import Value

# What a table can hold. A table is not among these, which lets mypy tell the two halves of `Uncertain` apart.
Outcome: TypeAlias = "Value | Pool | State | tuple[object, ...]"

Held = TypeVar("Held", bound=Outcome, covariant=True)
Key = TypeVar("Key", bound=Outcome)
Second = TypeVar("Second", bound=Outcome)
Other = TypeVar("Other", bound=Outcome)


@final
class Table(Generic[Held]):
    """The chance of each outcome is its weight divided by the total.

    No weight is 0, and none changes once the table is made.

    Where explosions were cut, the weights sum to less than the total. Every operation keeps that lost share lost, so
    it bounds the error of any probability in the end.
    """

    __slots__ = ("_hash", "_mass", "total", "weights")

    def __init__(self, weights: dict[Held, int], total: int) -> None:
        self.weights = weights
        self.total = total
        self._hash: int | None = None
        self._mass: int | None = None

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
        if self._mass is None:
            self._mass = sum(self.weights.values())
        return self._mass

    def map(self, function: Callable[[Held], Other], budget: Budget) -> Table[Other]:
        weights: dict[Other, int] = {}
        for turn, (key, weight) in enumerate(self.weights.items()):
            if not turn & 0x3FF:
                budget.check()
            image = function(key)
            weights[image] = weights.get(image, 0) + weight
        return Table(weights, self.total)

    def reduced(self) -> Table[Held]:
        divisor = self.total
        for weight in self.weights.values():
            if (divisor := math.gcd(divisor, weight)) == 1:
                return self
        return Table({key: weight // divisor for key, weight in self.weights.items()}, self.total // divisor)


# What is certain travels as a bare value, which is much cheaper than a table.
Uncertain: TypeAlias = Key | Table[Key]


def certain(key: Key) -> Table[Key]:
    return Table({key: 1}, 1)


def as_table(result: Uncertain[Key]) -> Table[Key]:
    """Return a table as it is, and a bare value as a table with one outcome."""
    return result if type(result) is Table else Table({result: 1}, 1)


def has_only(types: frozenset[type], result: Uncertain[Outcome]) -> bool:
    """Tell whether each outcome has one of these types."""
    return types.issuperset(map(type, result.weights)) if type(result) is Table else type(result) in types


def bare(result: Uncertain[Key]) -> Uncertain[Key]:
    """Turn a table that leaves nothing to chance into its value."""
    return next(iter(result.weights)) if type(result) is Table and result.total == 1 else result


def mix(parts: Iterable[tuple[int, Uncertain[Key]]], total: int, budget: Budget) -> Table[Key]:
    """Make one table of parts that each come up with the chance `weight / total`."""
    by_denominator: dict[int, dict[Key, int]] = {1: {}}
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
    mixed: dict[Key, int] = {}
    for own, weights in by_denominator.items():
        budget.check_size(max(len(mixed), len(weights)), denominator.bit_length() + total.bit_length())
        factor = denominator // own
        for key, weight in weights.items():
            mixed[key] = mixed.get(key, 0) + weight * factor
    return Table(mixed, total * denominator)


def branch(cases: Uncertain[Key], outcome: Callable[[Key], Uncertain[Other]], budget: Budget) -> Uncertain[Other]:
    """Work out the outcome of each case, and mix these by the chances of the cases."""
    if type(cases) is not Table:
        return outcome(cases)
    if cases.total == len(cases) == 1:  # nothing is mixed, so the table need not be copied
        budget.check()
        found = as_table(outcome(next(iter(cases.weights))))
        budget.check_size(len(found), found.total.bit_length())
        return found

    def parts() -> Iterable[tuple[int, Uncertain[Other]]]:
        for case, weight in cases.weights.items():
            budget.check()
            yield weight, outcome(case)

    return mix(parts(), cases.total, budget)


def branch_both(
    first: Uncertain[Key], second: Uncertain[Second], outcome: Callable[[Key, Second], Uncertain[Other]], budget: Budget
) -> Uncertain[Other]:
    """Do as `branch` does, for each pair of two independent cases."""
    if type(first) is not Table and type(second) is not Table:
        return outcome(first, second)

    def given(case: Key) -> Uncertain[Other]:
        return branch(second, lambda other: outcome(case, other), budget)

    return branch(first, given, budget)


def together(results: Iterable[Uncertain[Key]], budget: Budget) -> Uncertain[tuple[Key, ...]]:
    """Join independent results into one whose outcomes are tuples."""
    joined: Uncertain[tuple[Key, ...]] = ()
    for result in results:
        if type(result) is not Table and type(joined) is not Table:
            joined = (*joined, result)
        else:
            joined = combine(as_table(joined), as_table(result), lambda known, new: (*known, new), budget)
    return joined


def combine(
    left: Table[Key], right: Table[Second], function: Callable[[Key, Second], Other], budget: Budget
) -> Table[Other]:
    """Apply a function to every outcome of one table with every outcome of another, independent one."""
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
