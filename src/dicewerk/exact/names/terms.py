"""Formulas over whole numbers that roll nothing and cannot fail, so that they may be regrouped and worked out early."""

import operator
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias, final

from dicewerk.values import COMPARISONS, Comparison, Number, simplest

Operation: TypeAlias = Callable[..., Number]

SOURCE_BITS = 64  # no value of a source has more

_MIRRORED: dict[Comparison, Comparison] = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}


@final
@dataclass(eq=False, slots=True)
class Term:
    """An operation on other terms. Without an operation it is a constant, or else a source: a name that is rolled."""

    operation: Operation | None
    operands: tuple["Term", ...]
    sources: int  # one bit for each source that it depends on
    bits: int  # neither its numerator nor its denominator has more
    is_whole: bool
    regroups: bool = False  # whether its operands may be taken two at a time, in any order
    constant: Number | None = None


class _Keeper:
    """Keeps the highest or the lowest few of some numbers. In a case, each such list has a number as its code."""

    def __init__(self, amount: int, *, highest: bool) -> None:
        self.lists: list[tuple[Number, ...]] = []
        self.merged = lru_cache(maxsize=1 << 16)(self._merged)
        self._codes: dict[tuple[Number, ...], int] = {}
        self._amount = amount
        self._highest = highest

    def alone(self, number: Number) -> int:
        return self._code((number,))

    def _merged(self, one: int, other: int) -> int:
        return self._code(tuple(sorted(self.lists[one] + self.lists[other], reverse=self._highest)[: self._amount]))

    def _code(self, numbers: tuple[Number, ...]) -> int:
        code = self._codes.setdefault(numbers, len(self.lists))
        if code == len(self.lists):
            self.lists.append(numbers)
        return code


class Terms:
    """Makes terms, and gives the very same term for the same formula."""

    def __init__(self) -> None:
        self.places: dict[Term, int] = {}  # every term, each after its operands
        self._made: dict[object, Term] = {}
        self._sums: dict[Term, tuple[dict[Term, int], Number]] = {}  # the factor of each part, and the constant
        self._keepers: dict[tuple[int, bool], _Keeper] = {}

    def source(self, number: int) -> Term:
        return self._kept(("source", number), Term(None, (), 1 << number, SOURCE_BITS, is_whole=True))

    def constant(self, value: Number) -> Term:
        value = simplest(value)
        bits = max(value.numerator.bit_length(), value.denominator.bit_length())
        return self._kept(value, Term(None, (), 0, bits, value.denominator == 1, constant=value))

    def applied(self, operation: Operation, *operands: Term, whole: bool | None = None, regroups: bool = False) -> Term:
        """Apply an operation. Its result is whole if its operands are, unless `whole` says otherwise."""
        if made := self._made.get((operation, operands)):
            return made
        sources = 0
        for operand in operands:
            sources |= operand.sources
        all_whole, sizes = all(operand.is_whole for operand in operands), [operand.bits for operand in operands]
        if operation in COMPARISONS.values():
            bits = 1
        elif all_whole and operation is not operator.mul:
            bits = max(sizes) + len(sizes).bit_length()
        else:
            bits = sum(sizes) + len(sizes)
        term = Term(operation, operands, sources, bits, all_whole if whole is None else whole, regroups)
        return self._kept((operation, operands), term)

    def joined(self, operation: Operation, operands: Iterable[Term]) -> Term:
        """Apply an operation for which neither the order nor the grouping of the operands matters."""
        flat: list[Term] = []
        for operand in operands:
            is_alike = operand.regroups and operand.operation is operation
            flat += operand.operands if is_alike and len(flat) < 1_000 else (operand,)
        flat.sort(key=self.places.__getitem__)
        return flat[0] if len(flat) == 1 else self.applied(operation, *flat, regroups=True)

    def sum(self, parts: Iterable[tuple[int, Term]]) -> Term:
        """Add terms, each times its factor."""
        return self._sum(*self._expanded(parts))

    def product(self, left: Term, right: Term) -> Term:
        for factor, other in ((left.constant, right), (right.constant, left)):
            if type(factor) is int:
                return self.sum([(factor, other)])
        return self.joined(operator.mul, (left, right))

    def comparison(self, symbol: Comparison, left: Term, right: Term) -> Term:
        """Compare the difference with a constant, so that a case holds one number for both sides."""
        factors, constant = self._expanded([(1, left), (-1, right)])
        if factors and factors[min(factors, key=self.places.__getitem__)] < 0:
            factors, constant, symbol = (
                {term: -factor for term, factor in factors.items()},
                -constant,
                _MIRRORED[symbol],
            )
        difference, bound = self._sum(factors, 0), self.constant(-constant)
        if difference.operation in (min, max) and symbol not in ("==", "!="):
            # A case then only has to tell whether any of them, or all, have passed the bound.
            one_will_do = (difference.operation is max) == (symbol in (">", ">="))
            each = [self.applied(COMPARISONS[symbol], part, bound, whole=True) for part in difference.operands]
            return self.joined(operator.or_ if one_will_do else operator.and_, each)
        return self.applied(COMPARISONS[symbol], difference, bound, whole=True)

    def truth(self, term: Term) -> Term:
        if term.operation in (operator.or_, operator.and_, *COMPARISONS.values()):
            return term
        return self.comparison("!=", term, self.constant(0))

    def best_total(self, dice: Sequence[Term], amount: int, *, highest: bool) -> Term:
        """Add the highest or the lowest few of some whole numbers."""
        if amount <= 0:
            return self.constant(0)
        if amount > len(dice) / 2:
            dropped = self.best_total(dice, len(dice) - amount, highest=not highest)
            return self.sum([*((1, die) for die in dice), (-1, dropped)])
        if amount == 1:
            return self.joined(max if highest else min, dice)
        return self._of_best(sum, dice, amount, highest=highest)

    def ranked(self, dice: Sequence[Term], place: int) -> Term:
        """Take the number at a place, counted from 1 for the highest."""
        amount = min(place, len(dice) + 1 - place)
        if amount == 1:
            return self.best_total(dice, 1, highest=amount == place)
        return self._of_best(min if amount == place else max, dice, amount, highest=amount == place)

    def _of_best(
        self, function: Callable[[tuple[Number, ...]], Number], dice: Sequence[Term], amount: int, *, highest: bool
    ) -> Term:
        keeper = self._keepers.setdefault((amount, highest), _Keeper(amount, highest=highest))
        best = self.joined(keeper.merged, [self.applied(keeper.alone, die) for die in dice])
        return self.applied(lambda code: function(keeper.lists[code]), best)

    def _expanded(self, parts: Iterable[tuple[int, Term]]) -> tuple[dict[Term, int], Number]:
        factors: dict[Term, int] = {}
        constant: Number = 0
        for factor, term in parts:
            inner, added = self._sums.get(term, ({term: 1}, 0)) if term.constant is None else ({}, term.constant)
            constant += factor * added
            for part, times in inner.items():
                factors[part] = factors.get(part, 0) + factor * times
        return {part: factor for part, factor in factors.items() if factor}, constant

    def _sum(self, factors: dict[Term, int], constant: Number) -> Term:
        if not factors:
            return self.constant(constant)
        parts = [
            part if factor == 1 else self.applied(operator.mul, part, self.constant(factor))
            for part, factor in factors.items()
        ]
        term = self.joined(operator.add, parts)
        self._sums[term] = factors, 0
        if constant:
            term = self.applied(operator.add, term, self.constant(constant))
            self._sums[term] = factors, constant
        return term

    def _kept(self, key: object, term: Term) -> Term:
        term = self._made.setdefault(key, term)
        self.places.setdefault(term, len(self.places))
        return term
