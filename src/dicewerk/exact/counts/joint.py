"""Finds the odds of formulas by the cheapest of several walks, and keeps the result for other cases."""

import math
from collections.abc import Hashable, Sequence
from itertools import compress
from typing import NamedTuple

from dicewerk.exact.budget import Budget
from dicewerk.exact.counts.columns import Column, column
from dicewerk.exact.counts.cuts import Cut, cuts
from dicewerk.exact.counts.dealing import Dealing, Numbers, Packed, Walk
from dicewerk.exact.counts.packing import Face, Packing, Roll, Supply
from dicewerk.exact.counts.terms import Formula, Term, Terms, UnsuitedError, ends
from dicewerk.exact.table import Table, certain

_MOST_SIZES = 1_000  # combinations of the numbers of dice that the supplies may have left
_HEAD_START = 400_000  # the work after which the other walks are tried alongside the first
_FAVOUR = 2  # from then on, the first does this many times the work of each other one
_ROWS_AT_ONCE = 4_096


class Unknowns(NamedTuple):
    """What is rolled in one case."""

    supplies: list[Supply]
    faces: list[Face]  # in rising order
    rolls: list[Roll]
    sizes_vary: bool  # whether other cases may have fewer of the same dice


class _Dealt(NamedTuple):
    packing: Packing
    weights: Packed


class JointOdds:
    """Serves all cases of one chain. An unknown stands for the same face or roll in each."""

    def __init__(self, terms: Terms, budget: Budget) -> None:
        self._terms = terms
        self._budget = budget
        self._dealt: dict[Hashable, _Dealt] = {}
        self.bits_held = 0

    def table(self, formulas: Sequence[Formula], unknowns: Unknowns, most_faces: int) -> Table[Numbers]:
        """Return the odds of the formulas' values, unless they tell more than `most_faces` faces apart."""
        if Term not in map(type, formulas):
            return certain(tuple([ends(formula)[0] for formula in formulas]))
        ways = cuts(self._terms, formulas)
        dice = (*unknowns.faces, *(roll.unknown for roll in unknowns.rolls))
        for cut in ways:
            dealt = self._dealt.get((cut.cores, dice))
            if dealt and dealt.packing.covers(unknowns.supplies):
                break
        else:
            cut, dealt = self._race(ways, unknowns, most_faces)
            self._dealt[cut.cores, dice] = dealt
            self.bits_held += len(dealt.weights) * dealt.packing.bits
        return self._values(cut, dealt, unknowns.supplies)

    def _race(self, ways: list[Cut], unknowns: Unknowns, most_faces: int) -> tuple[Cut, _Dealt]:
        """Which cut and which direction are cheaper shows only on the way, so all may run."""
        if math.prod(supply.size + 1 for supply in unknowns.supplies) > _MOST_SIZES:
            raise UnsuitedError
        packing = Packing(unknowns.supplies, unknowns.rolls)
        walks: list[tuple[Cut, Walk]] = []
        for cut in ways:
            cores, read, unread = self._merged(cut.cores, unknowns.faces)
            if len(read) + len(unread) <= most_faces:
                dealing = Dealing(self._terms, cores, packing, self._budget)
                for faces in (read, read[::-1]):
                    order: list[Face | Roll] = [*faces, *unread, *unknowns.rolls]
                    walks.append((cut, dealing.walk(order, deals_all=not unknowns.sizes_vary)))
        if not walks:
            raise UnsuitedError  # most faces are told apart by a total or the like, for which there are faster ways
        cut, weights = self._first_to_end(walks)
        return cut, _Dealt(packing, weights)

    @staticmethod
    def _first_to_end(walks: list[tuple[Cut, Walk]]) -> tuple[Cut, Packed]:
        spent = [0] + [_HEAD_START] * (len(walks) - 1)
        while True:
            cut, walk = walks[turn := spent.index(min(spent))]
            try:
                spent[turn] += next(walk) * (_FAVOUR if turn else 1)
            except StopIteration as end:
                return cut, end.value

    def _merged(self, cores: Sequence[Term], faces: list[Face]) -> tuple[list[Formula], list[Face], list[Face]]:
        """Make one face of those whose counts stand only in the same sums, with the same factors.

        Return the cores without the others, the faces that they read, and those that they do not.
        """
        uses: dict[Term, list[Hashable]] = {core: [core] for core in cores}
        waiting = [*cores]
        while waiting:
            term = waiting.pop()
            for place, part in enumerate(term.parts):
                if isinstance(part, Term):
                    if part not in uses:
                        waiting.append(part)
                    uses.setdefault(part, []).append((term, term.factors[place] if term.factors else place))
        merged: dict[Hashable, Face] = {}
        dropped: dict[Term, Formula] = {}
        for face in faces:
            key = face.supply, *uses.get(face.unknown, ())
            if first := merged.get(key):
                dropped[face.unknown] = 0
                face = first._replace(weight=first.weight + face.weight)
            merged[key] = face
        reads = sum(count.reads for count in dropped)
        read = [face for face in merged.values() if face.unknown in uses]
        unread = [face for face in merged.values() if face.unknown not in uses]
        return [self._terms.filled(core, reads, dropped) for core in cores], read, unread

    def _values(self, cut: Cut, dealt: _Dealt, supplies: list[Supply]) -> Table[Numbers]:
        self._budget.check_size(len(dealt.weights), dealt.packing.bits)
        weights, total = dealt.packing.unpacked(dealt.weights.values(), supplies)
        rows, weights = [*compress(dealt.weights, weights)], [*filter(None, weights)]
        sealed = [*map(self._terms.sealed, cut.cores)]
        found: dict[Numbers, int] = {}
        for start in range(0, len(rows), _ROWS_AT_ONCE):
            some = rows[start : start + _ROWS_AT_ONCE]
            known: dict[Term, Column] = dict(zip(sealed, zip(*some, strict=True), strict=True))
            tops = zip(*[column(top, known, len(some)) for top in cut.tops], strict=True)
            for values, weight in zip(tops, weights[start : start + _ROWS_AT_ONCE], strict=True):
                found[values] = found.get(values, 0) + weight
            self._budget.count(len(some) * len(known))
            self._budget.check()
        return Table(found, total)
