"""Cuts formulas in two: the cores, whose joint odds are found face by face, and what is then made of their values."""

import heapq
from collections.abc import Sequence
from typing import NamedTuple

from dicewerk.exact.counts.terms import Formula, Term, Terms, addends

_FEWEST_GATHERED = 3


class Cut(NamedTuple):
    cores: tuple[Term, ...]
    tops: list[Formula]  # the formulas, in which each core is sealed


def cuts(terms: Terms, formulas: Sequence[Formula]) -> list[Cut]:
    """Return the cuts that are worth trying, with the likeliest first.

    One carries each sum or extreme over many faces as a number of its own, which is cheap for each state. The other
    keeps the formulas together, so that their logic can make states equal.
    """
    deciding = _deciding(formulas)
    found = [_Cutting(terms, deciding, splits).cut(formulas) for splits in (True, False)]
    return found[:1] if found[0].cores == found[1].cores else found


class _Cutting:
    def __init__(self, terms: Terms, deciding: Sequence[Term], splits: bool) -> None:
        self._terms = terms
        self._deciding = deciding
        self._splits = splits
        self._cores: dict[Term, None] = {}
        self._tops: dict[tuple[Term, bool], Formula] = {}
        self._gathering: dict[Term, bool] = {}
        reads = 0
        for term in deciding:
            reads |= term.reads
        self._unknowns = reads.bit_count()

    def cut(self, formulas: Sequence[Formula]) -> Cut:
        tops = [self._top(formula, is_above=True) for formula in formulas]
        return Cut(tuple(self._cores), tops)

    def _top(self, formula: Formula, *, is_above: bool) -> Formula:
        """Seal the cores in a formula, which may lie above the deciding terms."""
        if not isinstance(formula, Term):
            return formula
        key = formula, is_above and formula not in self._deciding
        if key not in self._tops:
            self._tops[key] = self._new_top(*key)
        return self._tops[key]

    def _new_top(self, term: Term, is_above: bool) -> Formula:
        terms = self._terms
        apart = [part for part in term.parts if is_above or (self._splits and self._gathers(part))]
        if not is_above and term.kind == "sum":  # its constant stays above, so that cases can share the core
            own = [(self._top(part, is_above=False), factor) for part, factor in addends(term) if part in apart]
            others = terms.sum([(part, factor) for part, factor in addends(term) if part not in apart])
            return terms.sum([*own, (self._core(others), 1)], term.constant)
        if not apart:
            return self._core(term)
        if term.kind in ("max", "min") and len(apart) < len(term.parts):
            others = terms.extreme(term.kind, [part for part in term.parts if part not in apart])
            return terms.extreme(term.kind, [*(self._top(part, is_above=False) for part in apart), self._core(others)])
        return terms.rebuilt(term, [self._top(part, is_above=is_above) for part in term.parts])

    def _core(self, formula: Formula) -> Formula:
        if not isinstance(formula, Term):
            return formula
        self._cores[formula] = None
        return self._terms.sealed(formula)

    def _gathers(self, formula: Formula) -> bool:
        """Tell whether the formula is or holds a sum or an extreme of several parts that reads many of the faces."""
        if not isinstance(formula, Term) or 2 * formula.reads.bit_count() < self._unknowns:
            return False
        if formula not in self._gathering:
            is_wide = formula.kind in ("sum", "max", "min") and len(formula.parts) >= _FEWEST_GATHERED
            self._gathering[formula] = is_wide or any(map(self._gathers, formula.parts))
        return self._gathering[formula]


def _deciding(formulas: Sequence[Formula]) -> list[Term]:
    """Return the deepest term that decides all formulas, as s does `if s > 9 then s else 0`, or else themselves."""
    front = {formula.serial: formula for formula in formulas if isinstance(formula, Term)}
    found, newest = [*front.values()], [-serial for serial in front]
    heapq.heapify(newest)
    while newest and (term := front.pop(-heapq.heappop(newest))).parts:
        for part in term.parts:
            if isinstance(part, Term) and part.serial not in front:
                front[part.serial] = part
                heapq.heappush(newest, -part.serial)
        if len(front) == 1:
            found = [*front.values()]
    return found
