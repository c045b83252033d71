"""The values of formulas for many rows at once."""

import operator
from collections.abc import Sequence

from dicewerk.exact.counts.terms import DEFINITIONS, Formula, Term
from dicewerk.values import COMPARISONS, Number

Column = Sequence[Number]


def column(formula: Formula, known: dict[Term, Column], rows: int) -> Column:
    """Work out a formula from the `known` columns of some terms, which grow as a cache. Fractions may be whole."""
    if not isinstance(formula, Term):
        return [formula] * rows
    found = known.get(formula)
    if found is None:
        found = known[formula] = _combined(formula, [column(part, known, rows) for part in formula.parts])
    return found


def _combined(term: Term, parts: list[Column]) -> Column:
    kind = term.kind
    if kind == "sum":
        totals = [term.constant] * len(parts[0])
        for part, factor in zip(parts, term.factors, strict=True):
            totals = [*map(operator.add, totals, part if factor == 1 else [factor * value for value in part])]
        return totals
    if kind in ("max", "min"):
        return [*map(max if kind == "max" else min, zip(*parts, strict=True))]
    if kind == "if":
        return [then if holds else otherwise for holds, then, otherwise in zip(*parts, strict=True)]
    if kind in COMPARISONS:
        return [1 if holds else 0 for holds in map(COMPARISONS[kind], *parts)]
    return [*map(DEFINITIONS[kind], *parts)]
