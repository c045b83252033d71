"""The joint odds of formulas over counts. The counts are put in one by one, and equal remainders are merged.

A state is what remains of the formulas. A constant that is only added to a remainder, or is one option of its `max` or
`min`, is kept outside it, so that one substitution serves many states.
"""

from collections.abc import Generator, Iterable, Iterator, Sequence
from itertools import compress

from dicewerk.exact.budget import Budget
from dicewerk.exact.counts.columns import Column
from dicewerk.exact.counts.extremes import MOST_BITS, Extremes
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
        terms, budget, bits = self._terms, self._budget, self._packing.bits
        counted, work = terms.work, 0
        dealer = _Step(terms, self._packing, step, self._kinds, states, takes_rest=takes_rest)
        for remainder, outside in states.items():
            for rows in dealer.deal(remainder, outside):
                steps = 20 + (terms.work - counted) * _STEPS_PER_PART
                steps += rows * (2 + len(self._kinds) + bits // _BITS_PER_STEP)
                counted, work = terms.work, work + steps
                budget.count(steps)
                if work > _WORK_BETWEEN_CHECKS:
                    budget.check_size(dealer.held, bits)
                    yield work
                    work = 0
        yield work
        return dealer.following


class _Step:
    """Puts one unknown into all states, and collects the states that follow."""

    def __init__(
        self, terms: Terms, packing: Packing, step: Face | Roll, kinds: list[str], states: _States, *, takes_rest: bool
    ) -> None:
        """With `takes_rest`, the face gets all dice that its supply has left."""
        self.following: _States = {}
        self.held = 0  # how many weights those have
        self._packing = packing
        self._step = step
        self._kinds = kinds
        self._takes_rest = takes_rest
        self._extremes = None
        if isinstance(step, Face):
            values: Column = range(packing.supplies[step.supply].size + 1)
            self._emptied = packing.emptied(step.supply)
            if kinds in (["max"], ["min"]) and len(packing.supplies) == 1 and packing.bits <= MOST_BITS:
                self._extremes = Extremes(packing, step, kinds[0])
        else:
            values = [value for value, _ in step.weights]
        formulas = dict.fromkeys(pair for remainder in states for pair in zip(remainder, kinds, strict=True))
        self._filling = Filling(terms, step.unknown, values, formulas)

    def deal(self, remainder: _Remainder, outside: Packed) -> Iterator[int]:
        """Move the weights of one remainder on. Yield how many have been handled, from time to time."""
        alone = [*map(self._filling.outside, remainder, self._kinds)]
        if self._extremes and alone[0]:
            yield from self._deal_extreme(self._extremes, remainder, outside, alone[0])
            return
        moves: dict[int, tuple[_Remainder, list[Number | None]]] = {}
        for row, columns, packed in self._dealt(outside):
            if (group := self._filling.groups[row]) not in moves:
                moves[group] = self._move(remainder, group)
            rest, constants = moves[group]
            moved = map(_joined, self._kinds, columns, constants, [own[row] if own else None for own in alone])
            self._add(rest, zip(zip(*moved, strict=True), packed, strict=True))
            yield len(packed)

    def _deal_extreme(self, extremes: Extremes, remainder: _Remainder, outside: Packed, alone: Column) -> Iterator[int]:
        most = (max(outside.values()).bit_length() - 1) // self._packing.slot  # dice left
        groups: dict[int, list[int]] = {}
        for count, group in enumerate(self._filling.groups[: most + 1]):
            groups.setdefault(group, []).append(count)
        for group, counts in groups.items():
            rest, (constant,) = self._move(remainder, group)
            options = _joined(self._kinds[0], [alone[count] for count in counts], constant, None)
            found = extremes.dealt(outside, [*zip(options, counts, strict=True)])
            if self._takes_rest:
                found = ((value, weight & self._emptied) for value, weight in found)
            if possible := [((value,), weight) for value, weight in found if weight]:
                self._add(rest, possible)
            yield 2 * len(outside) + len(counts)

    def _move(self, remainder: _Remainder, group: int) -> tuple[_Remainder, list[Number | None]]:
        """Return what remains for a group of values, and the constants that go outside."""
        inner = [self._filling.inside(f, kind, group) for f, kind in zip(remainder, self._kinds, strict=True)]
        return tuple([rest for rest, _ in inner]), [constant for _, constant in inner]

    def _add(self, remainder: _Remainder, weights: Iterable[tuple[Numbers, int]]) -> None:
        target = self.following.setdefault(remainder, {})
        self.held -= len(target)
        for key, weight in weights:
            target[key] = target[key] + weight if key in target else weight
        self.held += len(target)

    def _dealt(self, outside: Packed) -> Iterator[tuple[int, Sequence[Column], list[int]]]:
        """Yield the row of each possible value, with the columns of the constants that allow it, and their weights."""
        step = self._step
        columns: Sequence[Column] = [*zip(*outside, strict=True)]
        packed = [*outside.values()]
        if isinstance(step, Roll):
            for row, (_, factor) in enumerate(step.weights):
                yield row, columns, [weight * factor for weight in packed]
            return
        for count in range(self._packing.supplies[step.supply].size + 1):
            if count:
                columns, packed = _possible(columns, self._packing.one_more(step, count, packed, self._emptied))
                if not packed:
                    return
            if not self._takes_rest:
                yield count, columns, packed
            elif any(finished := [weight & self._emptied for weight in packed]):
                yield count, *_possible(columns, finished)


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
