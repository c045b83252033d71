"""Formulas over the unknown counts of faces. Each is simplified as it is made, and equal ones are one object."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from operator import attrgetter
from typing import final

from dicewerk.core.meaning import UNARY
from dicewerk.values import COMPARISONS, Number, simplest

_MOST_DEPTH = 120  # substitution is recursive
_LARGEST = 10**100  # far below the limit on digits, which a formula therefore need not check

# A formula never fails. Whoever divides by what may be 0 has to watch for that separately.
_DEFINITIONS: dict[str, Callable[..., Number]] = {
    **UNARY,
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

    __slots__ = ("constant", "depth", "factors", "high", "is_whole", "kind", "low", "parts", "reads", "serial")

    def __init__(self, kind: str, parts: tuple[Formula, ...], low: Number, high: Number, serial: int) -> None:
        self.kind = kind
        self.parts = parts
        self.low = low
        self.high = high
        self.serial = serial  # higher than that of each part
        self.factors: tuple[Number, ...] = ()  # of the parts of a sum
        self.constant: Number = 0  # what a sum adds to its parts
        self.reads = 0  # one bit for each count in it
        self.depth: int = 0
        self.is_whole = True


Formula = Term | int | Fraction
_BY_AGE = attrgetter("serial")


def ends(formula: Formula) -> tuple[Number, Number]:
    """Return bounds of a formula's value."""
    return (formula.low, formula.high) if isinstance(formula, Term) else (formula, formula)


def is_whole(formula: Formula) -> bool:
    """Tell whether the value is sure to be a whole number."""
    return formula.is_whole if isinstance(formula, Term) else formula.denominator == 1


class Terms:
    """Makes the formulas of one text."""

    def __init__(self) -> None:
        self._made: dict[Hashable, Term] = {}
        self._counts = 0
        self.work = 0  # how many parts have been handled

    def unknown(self, most: int) -> Term:
        """Make a new count, from 0 to `most`."""
        term = self._made[self._counts] = Term("count", (), 0, most, len(self._made))
        term.reads = 1 << self._counts
        self._counts += 1
        return term

    def sum(self, scaled: Iterable[tuple[Formula, Number]], constant: Number = 0) -> Formula:
        """Add formulas, each times its factor."""
        found: dict[Formula, Number] = {}
        for part, factor in scaled:
            if not isinstance(part, Term):
                constant += part * factor
            elif part.kind == "sum":
                constant += part.constant * factor
                for inner, own in zip(part.parts, part.factors, strict=True):
                    found[inner] = found.get(inner, 0) + own * factor
            else:
                found[part] = found.get(part, 0) + factor
        parts = tuple(sorted([part for part, factor in found.items() if factor], key=_BY_AGE))
        if not parts:
            return simplest(constant)
        factors = tuple([found[part] for part in parts])
        if factors == (1,) and not constant:
            return parts[0]
        self.work += len(parts)
        if known := self._made.get(key := (parts, factors, constant)):
            return known
        low = high = constant
        for part, factor in zip(parts, factors, strict=True):
            least, most = ends(part) if factor > 0 else ends(part)[::-1]
            low, high = low + least * factor, high + most * factor
        term = self._new(key, "sum", parts, low, high)
        term.factors, term.constant = factors, constant
        term.is_whole = term.is_whole and all(number.denominator == 1 for number in (constant, *factors))
        return term

    def total(self, parts: Iterable[Formula]) -> Formula:
        return self.sum((part, 1) for part in parts)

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
        # The option with the best worst case is kept, and with it only those that can beat that.
        sure = max([term.low for term in terms]) if kind == "max" else min([term.high for term in terms])
        ordered = sorted(terms, key=_BY_AGE)
        head: list[Formula] = []
        if numbers and (best := choose(numbers)) != sure and choose(best, sure) == best:
            head, sure = [best], best
        kept = [term for term in ordered if (term.high > sure if kind == "max" else term.low < sure)]
        parts = (*head, *kept)
        if not head and all((term.low if kind == "max" else term.high) != sure for term in kept):
            parts = (sure, *kept)  # the bounds of that option meet
        if len(parts) == 1:
            return parts[0]
        if known := self._made.get(key := (kind, parts)):
            return known
        lows, highs = zip(*map(ends, parts), strict=True)
        return self._new(key, kind, parts, choose(lows), choose(highs))

    def choice(self, condition: Formula, then: Formula, otherwise: Formula) -> Formula:
        if not isinstance(condition, Term):
            return then if condition else otherwise
        if condition.low > 0 or condition.high < 0 or then == otherwise:
            return then
        parts = condition, then, otherwise
        (a, b), (c, d) = ends(then), ends(otherwise)
        return self._made.get(key := ("if", parts)) or self._new(key, "if", parts, min(a, c), max(b, d))

    def truth(self, formula: Formula) -> Formula:
        """Make 1 of all that is not 0."""
        if isinstance(formula, Term) and formula.is_whole and (formula.low, formula.high) == (0, 1):
            return formula
        return self.compare("!=", formula, 0)

    def compare(self, operator: str, left: Formula, right: Formula) -> Formula:
        (a, b), (c, d) = ends(left), ends(right)
        holds = COMPARISONS[operator]
        if holds(a, d) == holds(b, c) and (operator not in ("==", "!=") or b < c or d < a or a == b == c == d):
            return int(holds(a, d))
        parts = left, right
        if known := self._made.get(key := (operator, parts)):
            return known
        term = self._new(key, operator, parts, 0, 1)
        term.is_whole = True
        return term

    def product(self, left: Formula, right: Formula) -> Formula:
        if not isinstance(left, Term):
            return self.sum([(right, left)])
        if not isinstance(right, Term):
            return self.sum([(left, right)])
        if known := self._made.get(key := ("*", (left, right))):
            return known
        corners = [a * b for a in ends(left) for b in ends(right)]
        return self._new(key, "*", (left, right), min(corners), max(corners))

    def apply(self, kind: str, *parts: Formula) -> Formula:
        """Round, divide, or raise a constant. A divisor that is not known must be whole, and so must an exponent."""
        define = _DEFINITIONS[kind]
        if Term not in map(type, parts):
            return define(*parts)
        if known := self._made.get(key := (kind, parts)):
            return known
        first, last = parts[0], parts[-1]
        if kind == "%":
            corners = [0, *ends(last)]
        elif kind in ("/", "//") and isinstance(last, Term):
            corners = [0, *(define(end, sign) for end in ends(first) for sign in (1, -1))]
        elif kind == "^":
            corners = [define(first, int(end)) for end in ends(last)]
        else:
            corners = [define(end, *parts[1:]) for end in ends(first)]
        if min(corners) == max(corners):
            return corners[0]
        term = self._new(key, kind, parts, min(corners), max(corners))
        term.is_whole = kind not in ("/", "^") and (kind != "%" or term.is_whole)
        return term

    def filled(self, formula: Formula, reads: int, known: dict[Term, Formula]) -> Formula:
        """Put in what is `known` of some terms, which all read one of the counts `reads`. That grows as a cache."""
        if not isinstance(formula, Term) or not formula.reads & reads:
            return formula
        result = known.get(formula)
        if result is not None:
            return result
        self.work += 4
        kind, parts = formula.kind, formula.parts
        if kind == "if" and not isinstance(condition := self.filled(parts[0], reads, known), Term):
            result = self.filled(parts[1] if condition else parts[2], reads, known)
        else:
            new = [self.filled(p, reads, known) if isinstance(p, Term) and p.reads & reads else p for p in parts]
            if kind == "sum":
                result = self.sum(zip(new, formula.factors, strict=True), formula.constant)
            elif kind in ("max", "min"):
                result = self.extreme(kind, new)
            elif kind == "if":
                result = self.choice(*new)
            elif kind == "*":
                result = self.product(*new)
            else:
                result = self.compare(kind, *new) if kind in COMPARISONS else self.apply(kind, *new)
        known[formula] = result
        return result

    def _new(self, key: Hashable, kind: str, parts: tuple[Formula, ...], low: Number, high: Number) -> Term:
        term = Term(kind, parts, low, high, len(self._made))
        for part in parts:
            if isinstance(part, Term):
                term.reads |= part.reads
                if part.depth >= term.depth:
                    term.depth = part.depth + 1
                if not part.is_whole:
                    term.is_whole = False
            elif part.denominator != 1:
                term.is_whole = False
        if term.depth > _MOST_DEPTH or low < -_LARGEST or high > _LARGEST or high.denominator > _LARGEST:
            raise UnsuitedError
        self._made[key] = term
        self.work += 4
        return term
