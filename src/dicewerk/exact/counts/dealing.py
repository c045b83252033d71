"""The joint odds of formulas over counts. The counts are put in one by one, and equal remainders are merged.

A state is what remains of the formulas. A constant that is only added to a remainder, or is one option of its `max` or
`min`, is kept outside it, so that one substitution serves many states. The weights for all numbers of dice that may
be left are packed into one integer.
"""

import math
import operator
from collections.abc import Callable, Iterator, Sequence
from itertools import repeat
from typing import NamedTuple

from dicewerk.exact.budget import Budget
from dicewerk.exact.counts.terms import Formula, Term, Terms, ends
from dicewerk.exact.pools.unrolled import Source
from dicewerk.exact.table import Table
from dicewerk.values import Number

Numbers = tuple[Number, ...]
States = dict[tuple[Formula, ...], dict[Numbers, int]]

_HEAD_START = 400_000  # the work after which the other direction is tried alongside
_STEPS_PER_PART = 6
_BITS_PER_STEP = 600
_JOINS: dict[str, Callable[[Number, Number], Number]] = {"sum": operator.add, "max": max, "min": min}


class Face(NamedTuple):
    """One face of a source, or several that no formula tells apart."""

    unknown: Term  # how many dice show it
    source: int  # its place among the sources
    weight: int


class Dealing:
    """Deals the dice or cards of independent sources to their faces."""

    def __init__(self, terms: Terms, sources: Sequence[Source], budget: Budget) -> None:
        self._terms = terms
        self._sources = sources
        self._budget = budget
        # Dice start with size! ways, and each face divides by the factorial of its count, which leaves whole numbers.
        self._start = math.prod(1 if source.is_drawn else math.factorial(source.size) for source in sources)
        self._total = math.prod(map(_ways, sources))
        self._slot = math.prod(map(_most_ways, sources)).bit_length()
        self._strides = [self._slot]
        for source in sources:
            self._strides.append(self._strides[-1] * (source.size + 1))
        self._bits = self._strides[-1]
        budget.check(bits=self._bits)

    def joint(self, formulas: Sequence[Formula], faces: Sequence[Face]) -> Table[Numbers]:
        """Return the odds of the formulas' values. The cheaper direction shows only on the way, so both may run."""
        read = 0
        for formula in formulas:
            read |= formula.reads if isinstance(formula, Term) else 0
        unread = [face for face in faces if not face.unknown.reads & read]
        faces = [face for face in faces if face.unknown.reads & read]
        weights: dict[Numbers, int] = {}
        walks = [self._walk(formulas, [*order, *unread], weights) for order in (faces, faces[::-1])]
        spent = [0, _HEAD_START]
        while (work := next(walks[turn := spent[1] < spent[0]], None)) is not None:
            spent[turn] += work
        return Table(weights, self._total)

    def _walk(self, formulas: Sequence[Formula], faces: list[Face], weights: dict[Numbers, int]) -> Iterator[int]:
        """Yield the work of each step, and fill `weights` at the end."""
        terms, budget = self._terms, self._budget
        kinds = [f.kind if isinstance(f, Term) and f.kind in _JOINS else "sum" for f in formulas]
        joins = [_JOINS[kind] for kind in kinds]
        neutral = tuple([0 if k == "sum" else ends(f)[k == "min"] for k, f in zip(kinds, formulas, strict=True)])
        ways = list(zip(kinds, joins, neutral, strict=True))
        states: States = {tuple(formulas): {neutral: self._start << self._bits - self._slot}}
        last_faces = {face.source: face for face in faces}
        for face in faces:
            following: States = {}
            known: dict[int, dict[Term, Formula]] = {}
            held, reads = 0, face.unknown.reads
            emptied = self._emptied(face.source)
            for remainder, outside in states.items():
                columns = list(zip(*outside, strict=True))
                for count, packed in self._dealt(face, [*outside.values()], emptied, face is last_faces[face.source]):
                    before = terms.work
                    cache = known.setdefault(count, {face.unknown: count})
                    inner, moved = [], []
                    for formula, (kind, join, idle), column in zip(remainder, ways, columns, strict=True):
                        rest, constant = self._peeled(terms.filled(formula, reads, cache), kind, idle)
                        inner.append(rest)
                        moved.append(column if constant is None else map(join, column, repeat(constant)))
                    target = following.setdefault(tuple(inner), {})
                    held -= len(target)
                    for key, weight in zip(zip(*moved, strict=True), packed, strict=True):
                        if weight:
                            target[key] = target.get(key, 0) + weight
                    held += len(target)
                    work = 20 + (terms.work - before) * _STEPS_PER_PART
                    work += len(packed) * (2 + self._bits // _BITS_PER_STEP)
                    budget.count(work)
                    budget.check()
                    yield work
                budget.check_size(held, self._bits)
            states = following
        for remainder, outside in states.items():
            values = [ends(formula)[0] for formula in remainder]
            for constants, weight in outside.items():
                key = tuple([join(a, b) for join, a, b in zip(joins, constants, values, strict=True)])
                weights[key] = weights.get(key, 0) + weight

    def _emptied(self, source: int) -> int:
        """Return a mask for the packed weights in which the source has no dice left."""
        run = (1 << self._strides[source]) - 1
        return sum(run << start for start in range(0, self._bits, self._strides[source + 1]))

    def _dealt(self, face: Face, packed: list[int], emptied: int, is_last: bool) -> Iterator[tuple[int, list[int]]]:
        """Yield each possible count of the face with the weights after it. A source's last face takes all the rest."""
        stride, source = self._strides[face.source], self._sources[face.source]
        left = (1 << self._bits) - 1 ^ emptied
        for count in range(source.size + 1):
            if count:
                if len(self._sources) > 1:
                    packed = [weight & left for weight in packed]
                factor = face.weight - count + 1 if source.is_drawn else face.weight
                packed = [(weight >> stride) * factor // count for weight in packed]
                if not any(packed):
                    return
            found = [weight & emptied for weight in packed] if is_last else packed
            if any(found):
                yield count, found

    def _peeled(self, formula: Formula, kind: str, neutral: Number) -> tuple[Formula, Number | None]:
        """Split off the constant that can be kept outside, if there is one."""
        if not isinstance(formula, Term):
            return neutral, formula
        if formula.kind != kind:
            return formula, None
        if kind == "sum":
            if not formula.constant:
                return formula, None
            return self._terms.sum(zip(formula.parts, formula.factors, strict=True)), formula.constant
        first, *others = formula.parts
        return (formula, None) if isinstance(first, Term) else (self._terms.extreme(kind, others), first)


def _ways(source: Source) -> int:
    return math.comb(source.die.total, source.size) if source.is_drawn else int(source.die.total**source.size)


def _most_ways(source: Source) -> int:
    """Bound the weight of all states together in which the same number of the source's dice have been dealt."""
    total, size = source.die.total, source.size
    if source.is_drawn:
        return math.comb(total, min(size, total // 2))
    dealt = min(size, total)  # up to here, one more die multiplies by more than it divides
    return int(math.perm(size, size - dealt) * total**dealt)
