"""Lanes that hold the same values, so that Python's slow work is done once for each different case."""

from collections.abc import Iterable, Sequence
from typing import assert_never

import numpy as np

from dicewerk.core.choices import Hand, Held
from dicewerk.sampling import numbers
from dicewerk.sampling.lanes import Array
from dicewerk.sampling.numbers import FITS, Numbers
from dicewerk.sampling.pools import Pool
from dicewerk.sampling.results import Either, Mixed, Records, Result
from dicewerk.values import Record


def equal_lanes(results: Iterable[Result], lanes: int) -> tuple[Array, Array]:
    """Group the lanes that agree in all results. Return one lane of each group, and the group of each lane."""
    codes, possible = np.zeros(lanes, np.int64), 1
    for row in (row for result in results for row in _rows(result, lanes)):
        if row.dtype == object or int(row.max()) - int(row.min()) > lanes:
            digits = np.unique(row, return_inverse=True)[1]
        else:
            digits = numbers.wide(row) - int(row.min())
        base = int(digits.max()) + 1
        if possible * base >= FITS:
            codes, possible = numbers.wide(np.unique(codes, return_inverse=True)[1]), lanes
        codes, possible = codes * base + digits, possible * base
    if possible == 1:
        return codes[:1], codes
    if possible <= 4 * lanes:  # which needs no sorting
        lane_of = np.full(possible, -1)
        lane_of[codes] = np.arange(lanes)
        return lane_of[lane_of >= 0], (np.cumsum(lane_of >= 0) - 1)[codes]
    _, firsts, groups = np.unique(codes, return_index=True, return_inverse=True)
    return firsts, groups


def held_in(result: Result, lanes: int, labels: Sequence[str]) -> Sequence[Held]:
    """Return what each lane holds, as Python's values."""
    match result:
        case Numbers():
            return result.outcomes(lanes, labels)
        case Pool():
            return [Hand(tuple(dice)) for dice in result.descending().lists(labels)]
        case Either():
            pools = zip(result.pool.descending().lists(labels), result.is_pool.tolist(), strict=True)
            return [Hand(tuple(dice)) if is_pool else dice[0] for dice, is_pool in pools]
        case Records():
            columns = [field.outcomes(lanes, labels) for field in result.fields]
            return [Record(result.names, values) for values in zip(*columns, strict=True)]
        case Mixed():
            found: dict[int, Held] = {}
            for own, part in result.apart():
                found.update(zip(own.tolist(), held_in(part, len(own), labels), strict=True))
            return [found[lane] for lane in range(lanes)]
        case _:
            assert_never(result)


def _rows(result: Result, lanes: int) -> list[Array]:
    """Return rows that agree in two lanes only if the result does."""
    match result:
        case Numbers():
            return [row for row in (result.data, result.labels) if isinstance(row, np.ndarray)]
        case Pool():
            pool = result.descending()
            return [*pool.dice.data, *(() if pool.dice.labels is None else pool.dice.labels), pool.sizes]
        case Either():
            return [*_rows(result.pool, lanes), result.is_pool]
        case Records():
            return [row for field in result.fields for row in _rows(field, lanes)]
        case Mixed():
            groups = np.zeros(lanes, np.int64)
            for own, part in result.apart():
                groups[own] = equal_lanes([part], len(own))[1]
            return [result.part_of, groups]
        case _:
            assert_never(result)
