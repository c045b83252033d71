"""Formulas over the unknown counts of faces. Each is simplified as it is made, and equal ones are one object."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Hashable, Iterable, Sequence
from fractions import Fraction
from typing import final

from dicewerk.core.meaning import UNARY
from dicewerk.values import COMPARISONS, Number, simplest

_MOST_DEPTH = 120  # substitution is recursive
_LARGEST = 10**300  # of values and of denominators, which keeps a formula within the limit on digits

# A formula never fails. Whoever divides by what may be 0 has to watch for that separately.
DEFINITIONS: dict[str, Callable[..., Number]] = {
    **UNARY,
    "*": operator.mul,
    "/": lambda a, b: simplest(Fraction(a, b)) if b else 0,
    "//": lambda a, b: a // b if b else 0,
    "%": lambda a, b: simplest(a % b) if b else 0,
    "^": lambda a, b: simplest(Fraction(a) ** b),
}


class UnsuitedError(Exception):
    """This part of a text cannot be written as a formula over counts."""


@final
class Term:
    """A formula whose value is not known yet, but lies between `low` and `high`."""

    __slots__ = ("constant", "denominator", "depth", "factors", "high", "kind", "low", "parts", "reads", "serial")

    def __init__(self, kind: str, parts: tuple[Formula, ...], low: Number, high: Number, denominator: int) -> None:
        self.kind = kind
        self.parts = parts
        self.low = low if type(low) is int else simplest(low)
        self.high = high if type(high) is int else simplest(high)
        self.denominator = denominator  # no value has a larger one
        self.serial = 0  # higher than that of each part
        self.factors: tuple[Number, ...] = ()  # of the parts of a sum
        self.constant: Number = 0  # what a sum adds to its parts
        self.reads = 0  # one bit for each unknown in it
        self.depth = 0


Formula = Term | int | Fraction
_BY_AGE = operator.attrgetter("serial")


def ends(formula: Formula) -> tuple[Number, Number]:
    """Return bounds of a formula's value."""
    return (formula.low, formula.high) if isinstance(formula, Term) else (formula, formula)


def is_whole(formula: Formula) -> bool:
    """Tell whether the value is sure to be a whole number."""
    return formula.denominator == 1


class Terms:
    """Makes the formulas of one chain."""

    def __init__(self) -> None:
        self._made: dict[Hashable, Term] = {}
        self.unknowns = 0
        self.work = 0  # how many parts have been handled

    def __len__(self) -> int:
        return len(self._made)

    def unknown(self, low: Number, high: Number, denominator: int = 1) -> Term:
        term = self._new(self.unknowns, Term("unknown", (), low, high, denominator))
        term.reads = 1 << self.unknowns
        self.unknowns += 1
        return term

    def sealed(self, term: Term) -> Term:
        """Wrap a term, so that no simplification looks into it."""
        key = "sealed", term
        return self._made.get(key) or self._new(key, Term("sealed", (term,), term.low, term.high, term.denominator))

    def sum(self, scaled: Iterable[tuple[Formula, Number]], constant: Number = 0) -> Formula:
        """Add formulas, each times its factor."""
        found: dict[Term, Number] = {}
        for part, factor in scaled:
            if not isinstance(part, Term):
                constant += part * factor
            elif part.kind == "sum":
                constant += part.constant * factor
                for inner, own in addends(part):
                    found[inner] = found.get(inner, 0) + own * factor
            else:
                found[part] = found.get(part, 0) + factor
        parts = tuple(sorted(filter(found.__getitem__, found), key=_BY_AGE))
        if not parts:
            if abs(constant.numerator) > _LARGEST or constant.denominator > _LARGEST:
                raise UnsuitedError
            return simplest(constant)
        factors = tuple(map(found.__getitem__, parts))
        if factors == (1,) and not constant:
            return parts[0]
        self.work += len(parts)
        if known := self._made.get(key := (parts, factors, constant)):
            return known
        low = high = constant
        denominator = math.lcm(constant.denominator, *[factor.denominator for factor in factors])
        for term, factor in zip(parts, factors, strict=True):
            low += factor * (term.low if factor > 0 else term.high)
            high += factor * (term.high if factor > 0 else term.low)
            denominator *= term.denominator
        term = self._new(key, Term("sum", parts, low, high, denominator))
        term.factors, term.constant = factors, constant
        return term

    def total(self, parts: Iterable[Formula]) -> Formula:
        return self.sum([(part, 1) for part in parts])

    def extreme(self, kind: str, options: Iterable[Formula]) -> Formula:
        """Make a `max` or `min` of the options that can win. A constant among them comes first."""
        terms: set[Term] = set()
        numbers: list[Number] = []
        for option in options:
            for part in option.parts if isinstance(option, Term) and option.kind == kind else (option,):
                if isinstance(part, Term):
                    terms.add(part)
                else:
                    numbers.append(part)
        self.work += len(terms)
        choose = max if kind == "max" else min
        if not terms:
            return choose(numbers)
        # `sure` is the best of the worst cases. Only a term that can beat it is kept, and it may make `sure` needless.
        if kind == "max":
            sure = max(numbers + [term.low for term in terms])
            kept = sorted([term for term in terms if term.high > sure], key=_BY_AGE)
            worst, best = [term.low for term in kept], [term.high for term in kept]
        else:
            sure = min(numbers + [term.high for term in terms])
            kept = sorted([term for term in terms if term.low < sure], key=_BY_AGE)
            worst, best = [term.high for term in kept], [term.low for term in kept]
        parts: tuple[Formula, ...] = tuple(kept) if sure in worst else (sure, *kept)
        if len(parts) == 1:
            return parts[0]
        if known := self._made.get(key := (kind, parts)):
            return known
        low, high = sorted((sure, choose(best)))
        return self._new(key, Term(kind, parts, low, high, max([part.denominator for part in parts])))

    def choice(self, condition: Formula, then: Formula, otherwise: Formula) -> Formula:
        if then == otherwise:
            return then
        if not isinstance(condition := self.truth(condition), Term):
            return then if condition else otherwise
        if condition.kind in ("<", "<=", ">", ">=") and condition.parts in ((then, otherwise), (otherwise, then)):
            takes_larger = condition.kind.startswith(">") == (condition.parts[0] == then)
            return self.extreme("max" if takes_larger else "min", condition.parts)
        parts = condition, then, otherwise
        if known := self._made.get(key := ("if", parts)):
            return known
        (a, b), (c, d) = ends(then), ends(otherwise)
        return self._new(key, Term("if", parts, min(a, c), max(b, d), max(then.denominator, otherwise.denominator)))

    def truth(self, formula: Formula) -> Formula:
        """Make 1 of all that is not 0."""
        if isinstance(formula, Term) and formula.low == 0 and formula.high == 1 == formula.denominator:
            return formula
        return self.compare("!=", formula, 0)

    def compare(self, symbol: str, left: Formula, right: Formula) -> Formula:
        (a, b), (c, d) = ends(left), ends(right)
        holds = COMPARISONS[symbol]
        if holds(a, d) == holds(b, c) and (symbol not in ("==", "!=") or b < c or d < a or a == b == c == d):
            return int(holds(a, d))
        parts = left, right
        return self._made.get(key := (symbol, parts)) or self._new(key, Term(symbol, parts, 0, 1, 1))

    def product(self, left: Formula, right: Formula) -> Formula:
        if not isinstance(left, Term):
            return right if left == 1 else self.sum([(right, left)])
        if not isinstance(right, Term):
            return self.product(right, left)
        if known := self._made.get(key := ("*", (left, right))):
            return known
        corners = [a * b for a in ends(left) for b in ends(right)]
        return self._new(key, Term("*", key[1], min(corners), max(corners), left.denominator * right.denominator))

    def apply(self, kind: str, *parts: Formula) -> Formula:
        """Round, divide, or raise a constant. A divisor that is not known must be whole, and so must an exponent."""
        define = DEFINITIONS[kind]
        if Term not in map(type, parts):
            return define(*parts)
        if known := self._made.get(key := (kind, parts)):
            return known
        first, last, denominator = parts[0], parts[-1], 1
        if kind == "%":
            corners, denominator = [0, *ends(last)], first.denominator * last.denominator
        elif kind in ("/", "//") and isinstance(last, Term):
            corners = [0, *(define(end, sign) for end in ends(first) for sign in (1, -1))]
        elif kind == "^":
            corners = [define(first, int(end)) for end in ends(last)]
            denominator = max(corner.denominator for corner in corners)
        else:
            corners = [define(end, *parts[1:]) for end in ends(first)]
        if kind == "/":
            denominator = first.denominator * max(1, *(abs(end.numerator) for end in ends(last)))
        if min(corners) == max(corners):
            return corners[0]
        return self._new(key, Term(kind, parts, min(corners), max(corners), denominator))

    def rebuilt(self, term: Term, parts: Sequence[Formula]) -> Formula:
        """Make a term of the same kind from other parts."""
        kind = term.kind
        if kind == "sum":
            return self.sum(zip(parts, term.factors, strict=True), term.constant)
        if kind in ("max", "min"):
            return self.extreme(kind, parts)
        if kind == "if":
            return self.choice(*parts)
        if kind == "*":
            return self.product(*parts)
        return self.compare(kind, *parts) if kind in COMPARISONS else self.apply(kind, *parts)

    def filled(self, formula: Formula, reads: int, known: dict[Term, Formula]) -> Formula:
        """Put in what is `known` of some terms, which all read one of the unknowns `reads`. That grows as a cache."""
        if not isinstance(formula, Term) or not formula.reads & reads:
            return formula
        result = known.get(formula)
        if result is None:
            self.work += 4
            parts = formula.parts
            if formula.kind == "if" and not isinstance(condition := self.filled(parts[0], reads, known), Term):
                result = self.filled(parts[1] if condition else parts[2], reads, known)
            else:
                new = [self.filled(p, reads, known) if isinstance(p, Term) and p.reads & reads else p for p in parts]
                result = self.rebuilt(formula, new)
            known[formula] = result
        return result

    def _new(self, key: Hashable, term: Term) -> Term:
        for part in term.parts:
            if isinstance(part, Term):
                term.reads |= part.reads
                if part.depth >= term.depth:
                    term.depth = part.depth + 1
        if term.depth > _MOST_DEPTH or max(-term.low, term.high, term.denominator) > _LARGEST:
            raise UnsuitedError
        term.serial = len(self._made)
        self._made[key] = term
        self.work += 4
        return term


def addends(term: Term) -> Iterable[tuple[Term, Number]]:
    """Return the parts of a sum with their factors."""
    return zip(term.parts, term.factors, strict=True)  # type: ignore[arg-type]  # a sum holds its constant apart
