"""The joint odds of some terms, found by taking in one source after another.

Between two steps, a case holds only the largest parts of the terms that are known by then. The cases are worked on as
columns, one for each part. One long sum need not be among them: a case's weight is then a polynomial in that sum,
packed into one integer.
"""

import math
import operator
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import reduce
from itertools import groupby, repeat

from dicewerk.exact.budget import Budget
from dicewerk.exact.names.terms import Term, Terms
from dicewerk.exact.table import Table
from dicewerk.values import Number

Row = tuple[Number, ...]
_Columns = dict[Term, Sequence[Number]]

_MOST_PACKED_BITS = 1 << 18
_LEAST_PACKED_STEPS = 3


class TooSparse(Exception):
    """The values of the packed sum lie too far apart."""


@dataclass
class _Step:
    source: Term  # what it takes in: a source, or the packed sum once that is complete
    own: list[Term] = field(default_factory=list)  # what follows from the source alone
    shared: list[Term] = field(default_factory=list)  # what follows from it together with a case
    taken: list[Term] = field(default_factory=list)  # which of the source and `own` are read beyond `own`
    kept: list[Term] = field(default_factory=list)  # what a case holds afterwards
    gain: Term | None = None  # what the packed sum gains


class Steps:
    """The steps for one order of the sources. With `packs`, the longest sum that nothing else shares is packed."""

    def __init__(self, terms: Terms, results: Sequence[Term], order: Sequence[Term], *, packs: bool) -> None:
        self.order = order
        self._terms = terms
        # Each source has an even time. The odd time behind it is for unpacking.
        self._time = {source: 2 * turn for turn, source in enumerate(order)}
        self._steps = {time: _Step(source) for source, time in self._time.items()}
        self._constants: list[Term] = []
        needed = needed_for(terms, results)
        self._packed = self._sum_to_pack(needed) if packs else None
        paired: dict[Term, Term] = {}
        for term in needed:
            paired[term] = self._in_pairs(term, [paired[operand] for operand in term.operands])
        self._results = [paired[result] for result in results]
        self._schedule()

    @property
    def cost(self) -> int:
        """A rough measure of the number of cases, for choosing between orders."""
        return sum(1 << 3 * len(step.kept) for step in self._steps.values())

    def odds(self, tables: dict[Term, Table[int]], budget: Budget) -> Table[Row]:
        """Return the odds of the results, from those of the sources."""
        total = math.prod(table.total for table in tables.values())
        slot_bytes = total.bit_length() // 8 + 1
        constants = _worked_out(self._constants, {}, {}, 1)
        fixed = {term: column[0] for term, column in constants.items()}
        cases: dict[Row, int] = {(): 1}
        held: list[Term] = []
        least = 0  # the value of the packed sum that the lowest slot stands for
        for _, step in sorted(self._steps.items()):
            if step.source in tables:
                options = _options(step, tables[step.source], fixed, budget)
                cases, low = _taken_in(step, held, cases, options, fixed, 8 * slot_bytes, budget)
                least += low
            else:
                unpacked = _unpacked(cases, least, slot_bytes, budget)
                whole = _Step(step.source, shared=step.own + step.shared, kept=step.kept)
                cases, _ = _taken_in(whole, [*held, step.source], unpacked, {(): 1}, fixed, 0, budget)
            held = step.kept
        columns = _columns(held, cases)
        rows = _rows([columns.get(term) or repeat(fixed[term], len(cases)) for term in self._results], len(cases))
        return Table(dict(zip(rows, cases.values(), strict=True)), total)

    def _sum_to_pack(self, needed: list[Term]) -> Term | None:
        sums = [term for term in needed if term.regroups and term.operation is operator.add]
        longest = max(sums, key=lambda term: (term.sources.bit_count(), len(term.operands)), default=None)
        if longest is None or not longest.is_whole or len(longest.operands) < _LEAST_PACKED_STEPS:
            return None
        parts = set(longest.operands)
        is_shared = any(len(parts.intersection(other.operands)) > 2 for other in sums if other is not longest)
        return None if is_shared else longest

    def _in_pairs(self, term: Term, operands: list[Term]) -> Term:
        """Regroup a term so that what is known early is joined early."""
        operation, time = term.operation, self._time

        def applied(*parts: Term) -> Term:
            assert operation
            made = self._terms.applied(operation, *parts)
            time[made] = max(time[part] for part in parts)
            return made

        if operation is None:
            time.setdefault(term, -1)
            return term
        if not term.regroups:
            return applied(*operands)
        operands.sort(key=time.__getitem__)
        if term is self._packed and time[operands[-1]] >= 0:
            for when, parts in groupby(operands, lambda part: max(0, time[part])):
                self._steps[when].gain = reduce(applied, parts)
            unpacked = self._terms.source(len(self.order))
            time[unpacked] = time[operands[-1]] + 1
            self._steps[time[unpacked]] = _Step(unpacked)
            return unpacked
        return reduce(applied, [reduce(applied, parts) for _, parts in groupby(operands, time.__getitem__)])

    def _schedule(self) -> None:
        steps, time = self._steps, self._time
        last_read = dict.fromkeys(self._results, max(steps) + 1)
        beyond_own = set(self._results)
        gains = {when: step.gain for when, step in steps.items() if step.gain}
        beyond_own.update(gains.values())
        needed = needed_for(self._terms, [*self._results, *gains.values()])
        for term in needed:
            if time[term] < 0:
                self._constants.append(term)
            elif term.operands:
                step = steps[time[term]]
                if term.sources == step.source.sources:
                    step.own.append(term)
                else:
                    step.shared.append(term)
                    beyond_own.update(term.operands)
                for operand in term.operands:
                    last_read[operand] = max(last_read.get(operand, 0), time[term])
        for when, step in steps.items():
            step.taken = [term for term in (step.source, *step.own) if term in beyond_own]
            step.kept = [term for term, last in last_read.items() if 0 <= time[term] <= when < last]


def needed_for(terms: Terms, results: Iterable[Term]) -> list[Term]:
    """Return the results and all that they are made of, each after its operands."""
    found = set(results)
    for term in reversed(terms.places):
        if term in found:
            found.update(term.operands)
    return [term for term in terms.places if term in found]


def _columns(held: list[Term], cases: dict[Row, int]) -> _Columns:
    return dict(zip(held, zip(*cases, strict=True), strict=True))


def _rows(columns: Sequence[Iterable[Number]], count: int) -> Iterable[Row]:
    return zip(*columns, strict=True) if columns else repeat((), count)


def _worked_out(terms: list[Term], columns: _Columns, fixed: dict[Term, Number], count: int) -> _Columns:
    """Add a column for each of the terms. What is `fixed` is the same in all rows."""
    for term in terms:
        if term.operation:
            operands = [columns.get(operand) or repeat(fixed[operand], count) for operand in term.operands]
            if term.operation in (min, max):  # spelled out, since calling them takes several times as long
                is_min = term.operation is min
                columns[term] = [a if (a < b) is is_min else b for a, b in zip(*operands, strict=True)]
            else:
                columns[term] = list(map(term.operation, *operands))
        elif term.constant is not None:
            columns[term] = [term.constant] * count
    return columns


def _options(step: _Step, table: Table[int], fixed: dict[Term, Number], budget: Budget) -> dict[Row, int]:
    """Merge the values of a source that the terms do not tell apart."""
    budget.check(steps=len(table) * (2 + len(step.own)))
    columns = _worked_out(step.own, {step.source: list(table.weights)}, fixed, len(table))
    options: dict[Row, int] = {}
    rows = _rows([columns[term] for term in step.taken], len(table))
    for row, weight in zip(rows, table.weights.values(), strict=True):
        options[row] = options.get(row, 0) + weight
    return options


def _taken_in(
    step: _Step,
    held: list[Term],
    cases: dict[Row, int],
    options: dict[Row, int],
    fixed: dict[Term, Number],
    slot_bits: int,
    budget: Budget,
) -> tuple[dict[Row, int], int]:
    """Join each case with each option. Return the new cases, and the least that the packed sum has gained."""
    count, columns = len(cases), _columns(held, cases)
    bits = max(map(int.bit_length, cases.values())) + max(map(int.bit_length, options.values()))
    steps_each = 20 + count * (1 + len(step.shared) / 3 + bits / 5_000)
    budget.check(steps=len(options) * steps_each)
    following: dict[Row, int] = {}
    so_far = following.get
    low: int | None = None
    for option, share in options.items():
        known = fixed | dict(zip(step.taken, option, strict=True))
        _worked_out(step.shared, columns, known, count)
        weights: Iterable[int] = cases.values() if share == 1 else map(share.__mul__, cases.values())
        spread = 0
        if step.gain:
            gains = [gain.numerator for gain in columns.get(step.gain) or repeat(known[step.gain], count)]
            before = min(gains) if low is None else low
            low = min(before, *gains)
            spread = (max(before, *gains) - low) * slot_bits
            if bits + spread > _MOST_PACKED_BITS:
                raise TooSparse
            if low < before:
                for row in following:
                    following[row] <<= (before - low) * slot_bits
            weights = map(operator.lshift, weights, [(gain - low) * slot_bits for gain in gains])
        rows = _rows([columns.get(term) or repeat(known[term], count) for term in step.kept], count)
        for row, weight in zip(rows, weights, strict=True):
            following[row] = so_far(row, 0) + weight
        budget.check_size(len(following), bits + spread + 64 * len(step.kept))
    return following, low or 0


def _unpacked(cases: dict[Row, int], least: int, slot_bytes: int, budget: Budget) -> dict[Row, int]:
    """Make the packed sum the last column."""
    unpacked: dict[Row, int] = {}
    for row, packed in cases.items():
        data = packed.to_bytes(packed.bit_length() // 8 + 1, "little")
        for value, start in enumerate(range(0, len(data), slot_bytes), least):
            if weight := int.from_bytes(data[start : start + slot_bytes], "little"):
                unpacked[*row, value] = weight
        budget.count(len(data) / slot_bytes)
        budget.check_size(len(unpacked), 8 * slot_bytes)
    return unpacked
