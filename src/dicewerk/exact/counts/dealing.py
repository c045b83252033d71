"""The joint odds of formulas over counts. The counts are put in one by one, and equal remainders are merged.

A state is what remains of the formulas. A constant that is only added to a remainder, or is one option of its `max` or
`min`, is kept outside it, so that one substitution serves many states.
"""

from collections.abc import Generator, Iterator, Sequence
from itertools import compress

from dicewerk.exact.budget import Budget
from dicewerk.exact.counts.columns import Column
from dicewerk.exact.counts.filling import Filling
from dicewerk.exact.counts.packing import Face, Packing, Roll
from dicewerk.exact.counts.terms import Formula, Term, Terms, ends
from dicewerk.values import Number

Numbers = tuple[Number, ...]
Packed = dict[Numbers, int]  # the packed weights of the formulas' values, or of the constants outside them
Walk = Generator[int, None, Packed]  # yields the work of each step
_Remainder = tuple[Formula | None, ...]  # None where all of a formula has gone outside
_States = dict[_Remainder, Packed]

_STEPS_PER_PART = 6
_BITS_PER_STEP = 600
_WORK_BETWEEN_CHECKS = 10_000


class Dealing:
    """Deals the dice or cards of independent supplies to their faces."""

    def __init__(self, terms: Terms, formulas: Sequence[Formula], packing: Packing, budget: Budget) -> None:
        self._terms = terms
        self._formulas = formulas
        self._packing = packing
        self._budget = budget
        self._kinds = [f.kind if isinstance(f, Term) and f.kind in ("max", "min") else "sum" for f in formulas]

    def walk(self, order: Sequence[Face | Roll], *, deals_all: bool) -> Walk:
        """Go through the unknowns in this order. Only without `deals_all` does the result serve smaller pools too."""
        self._budget.check(bits=self._packing.bits)
        pairs = zip(self._kinds, self._formulas, strict=True)
        neutral = tuple([0 if kind == "sum" else ends(formula)[kind == "min"] for kind, formula in pairs])
        states: _States = {tuple(self._formulas): {neutral: self._packing.start()}}
        last_faces = {face.supply: face for face in order if isinstance(face, Face)}
        for step in order:
            takes_rest = deals_all and isinstance(step, Face) and step is last_faces[step.supply]
            states = yield from self._following(states, step, takes_rest)
        (found,) = states.values()
        return found

    def _following(self, states: _States, step: Face | Roll, takes_rest: bool) -> Generator[int, None, _States]:
        terms, budget, kinds, bits = self._terms, self._budget, self._kinds, self._packing.bits
        if isinstance(step, Face):
            values: Column = range(self._packing.supplies[step.supply].size + 1)
            emptied = self._packing.emptied(step.supply)
        else:
            values, emptied = [value for value, _ in step.weights], 0
        counted, held = terms.work, 0
        formulas = dict.fromkeys(pair for remainder in states for pair in zip(remainder, kinds, strict=True))
        filling = Filling(terms, step.unknown, values, formulas)
        following: _States = {}
        for remainder, outside in states.items():
            alone = [*map(filling.outside, remainder, kinds)]
            moves: dict[int, tuple[Packed, Sequence[Number | None]]] = {}
            work = 0
            for row, columns, packed in self._dealt(step, outside, emptied, takes_rest):
                if (group := filling.groups[row]) not in moves:
                    inner = [filling.inside(f, kind, group) for f, kind in zip(remainder, kinds, strict=True)]
                    target = following.setdefault(tuple([rest for rest, _ in inner]), {})
                    moves[group] = target, [constant for _, constant in inner]
                target, constants = moves[group]
                moved = map(_joined, kinds, columns, constants, [own[row] if own else None for own in alone])
                held -= len(target)
                for key, weight in zip(zip(*moved, strict=True), packed, strict=True):
                    target[key] = target[key] + weight if key in target else weight
                held += len(target)
                steps = 20 + (terms.work - counted) * _STEPS_PER_PART
                steps += len(packed) * (2 + len(kinds) + bits // _BITS_PER_STEP)
                counted, work = terms.work, work + steps
                budget.count(steps)
                if work > _WORK_BETWEEN_CHECKS:
                    budget.check_size(held, bits)
                    yield work
                    work = 0
            budget.check_size(held, bits)
            yield work
        return following

    def _dealt(
        self, step: Face | Roll, outside: Packed, emptied: int, takes_rest: bool
    ) -> Iterator[tuple[int, Sequence[Column], list[int]]]:
        """Yield the row of each possible value, with the columns of the constants that allow it, and their weights."""
        columns: Sequence[Column] = [*zip(*outside, strict=True)]
        packed = [*outside.values()]
        if isinstance(step, Roll):
            for row, (_, factor) in enumerate(step.weights):
                yield row, columns, [weight * factor for weight in packed]
            return
        for count in range(self._packing.supplies[step.supply].size + 1):
            if count:
                columns, packed = _possible(columns, self._packing.one_more(step, count, packed, emptied))
                if not packed:
                    return
            found = _possible(columns, [weight & emptied for weight in packed]) if takes_rest else (columns, packed)
            if found[1]:
                yield count, *found


def _possible(columns: Sequence[Column], weights: list[int]) -> tuple[Sequence[Column], list[int]]:
    """Drop the rows that have no weight."""
    if all(weights):
        return columns, weights
    return [[*compress(column, weights)] for column in columns], [*filter(None, weights)]


def _joined(kind: str, column: Column, first: Number | None, second: Number | None) -> Column:
    """Join up to two constants to each number of a column."""
    if kind == "sum":
        added = (first or 0) + (second or 0)
        return [number + added for number in column] if added else column
    constants = [constant for constant in (first, second) if constant is not None]
    if not constants:
        return column
    if kind == "max":
        least = max(constants)
        return [number if number > least else least for number in column]
    most = min(constants)
    return [number if number < most else most for number in column]
