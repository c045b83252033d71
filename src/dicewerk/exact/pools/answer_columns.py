"""The joint odds of several queries, with one column for each. That spares a tuple for each of very many cases."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, final

from dicewerk.exact.pools.queries import Answer
from dicewerk.exact.table import Table

Joint = Table[tuple[Answer, ...]]


@final
class AnswerColumns(NamedTuple):
    """Each row is one case. No two rows have the same answers, and no weight is 0."""

    answers: Sequence[Sequence[Answer]]
    weights: Sequence[int]
    total: int


def as_columns(found: Joint | AnswerColumns) -> AnswerColumns:
    if isinstance(found, AnswerColumns):
        return found
    places = range(len(next(iter(found.weights), ())))
    return AnswerColumns([[row[at] for row in found.weights] for at in places], [*found.weights.values()], found.total)


def as_joint(found: Joint | AnswerColumns) -> Joint:
    if isinstance(found, AnswerColumns):
        return Table(dict(zip(zip(*found.answers, strict=True), found.weights, strict=True)), found.total)
    return found
