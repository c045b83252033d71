"""Puts each value of one unknown into the remainders of a walk, with as few substitutions as possible."""

from collections.abc import Iterable

from dicewerk.exact.counts.columns import Column, column
from dicewerk.exact.counts.terms import Formula, Term, Terms, addends
from dicewerk.values import Number


class Filling:
    """Fills formulas that are joined to a number outside them, by the `kind` "sum", "max" or "min".

    The parts that read only the unknown go outside as a column, with a row for each of its values. The other parts
    seldom tell all values apart: a run only asks whether a count is 0. Rows that they see alike form one group.
    """

    def __init__(
        self, terms: Terms, unknown: Term, values: Column, formulas: Iterable[tuple[Formula | None, str]]
    ) -> None:
        self._terms = terms
        self._reads = unknown.reads
        self._rows = len(values)
        self._columns = {unknown: values}
        self._splits = {key: self._split(*key) for key in formulas}
        self._filled: dict[tuple[Formula | None, str, int], tuple[Formula | None, Number | None]] = {}
        seen = self._seen([rest for rest, _ in self._splits.values()])
        rows = zip(*[column(term, self._columns, self._rows) for term in seen], strict=True) if seen else ()
        groups: dict[tuple[Number, ...], int] = {}
        self.groups = [groups.setdefault(row, len(groups)) for row in rows or [()] * self._rows]
        self._known: list[dict[Term, Formula]] = [dict(zip(seen, row, strict=True)) for row in groups]
        terms.work += len(self._columns) * self._rows // 8

    def outside(self, formula: Formula | None, kind: str) -> Column | None:
        """Return what the parts that read only the unknown come to, if there are any."""
        return self._splits[formula, kind][1]

    def inside(self, formula: Formula | None, kind: str, group: int) -> tuple[Formula | None, Number | None]:
        """Fill the other parts. Return the term that remains and the constant that goes outside, where there is one."""
        found = self._filled.get(key := (formula, kind, group))
        if found is None:
            rest = self._splits[formula, kind][0]
            filled = None if rest is None else self._terms.filled(rest, self._reads, self._known[group])
            found = self._filled[key] = self._peeled(filled, kind)
        return found

    def _split(self, formula: Formula | None, kind: str) -> tuple[Formula | None, Column | None]:
        terms, reads = self._terms, self._reads
        if not isinstance(formula, Term) or not formula.reads & reads:
            return formula, None
        if formula.reads == reads:
            return None, column(formula, self._columns, self._rows)
        own = [part for part in formula.parts if isinstance(part, Term) and part.reads == reads]
        if formula.kind != kind or not own:
            return formula, None
        if kind == "sum":
            alone = terms.sum([addend for addend in addends(formula) if addend[0].reads == reads], formula.constant)
            rest = terms.sum([addend for addend in addends(formula) if addend[0].reads != reads])
        else:
            alone = terms.extreme(kind, own)
            rest = terms.extreme(kind, [part for part in formula.parts if part not in own])
        return rest, column(alone, self._columns, self._rows)

    def _seen(self, formulas: list[Formula | None]) -> list[Term]:
        """Return the largest terms within the formulas that read the unknown and nothing else."""
        reads, found, visited = self._reads, [], set()
        while formulas:
            term = formulas.pop()
            if isinstance(term, Term) and term.reads & reads and term not in visited:
                visited.add(term)
                if term.reads == reads:
                    found.append(term)
                else:
                    formulas += term.parts
        self._terms.work += len(visited)
        return found

    def _peeled(self, formula: Formula | None, kind: str) -> tuple[Formula | None, Number | None]:
        if not isinstance(formula, Term):
            return None, formula
        if formula.kind != kind:
            return formula, None
        if kind == "sum":
            return (self._terms.sum(addends(formula)), formula.constant) if formula.constant else (formula, None)
        first, *others = formula.parts
        return (formula, None) if isinstance(first, Term) else (self._terms.extreme(kind, others), first)
