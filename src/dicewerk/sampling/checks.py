"""Results that have to be of a certain kind. The first lane that is not gets the error that a single roll would get."""

from typing import Any

import numpy as np

from dicewerk import limits
from dicewerk.core import meaning, tree
from dicewerk.errors import Span, refusal
from dicewerk.sampling import numbers
from dicewerk.sampling.frame import Frame
from dicewerk.sampling.lanes import Array
from dicewerk.sampling.numbers import FITS, Numbers, wide
from dicewerk.sampling.pools import Pool
from dicewerk.sampling.results import Either, Mixed, Records, Result, merged_numbers
from dicewerk.values import Number, Outcome, Record


def as_outcome(result: Result, span: Span, frame: Frame) -> Numbers | Records:
    """Return the result of a whole text."""
    if isinstance(result, Mixed):
        meaning.check_same_fields(shape_of(result.parts[0]), shape_of(result.parts[1]), span)
    return result if isinstance(result, Records) else as_value(result, span, frame)


def shape_of(result: Result) -> Outcome:
    """Return an outcome that has the fields of this result, if it has any."""
    return Record(result.names, [0] * len(result.names)) if isinstance(result, Records) else 0


def as_value(result: Result, span: Span, frame: Frame) -> Numbers:
    """Return numbers and labels as they are, and a pool's total."""
    if isinstance(result, Records | Mixed):
        for part in result.parts if isinstance(result, Mixed) else [result]:
            meaning.as_value(shape_of(part), span)
        raise AssertionError("one of the parts is a record")
    if isinstance(result, Numbers):
        return result
    pool = result.pool if isinstance(result, Either) else result
    if pool.dice.labels is None:
        return pool.total(span)
    labels = (pool.dice.labels * pool.mask).max(axis=0, initial=0)
    refuse_labels_in_pool(labels[pool.sizes > 1], span, frame)
    return pool.total(span)._replace(labels=labels)


def as_number(found: Numbers, span: Span, frame: Frame) -> Numbers:
    if found.labels is not None and found.labels.any():
        meaning.as_number(frame.labels[found.labels[found.labels > 0].min() - 1], span)
    return found._replace(labels=None)


def as_pool(result: Result, span: Span) -> Pool:
    if isinstance(result, Either) and result.is_pool.all():
        return result.pool
    if not isinstance(result, Pool):
        raise refusal("invalid", "meaning.pool_wanted", span)
    return result


def without_labels(pool: Pool, span: Span, frame: Frame) -> Pool:
    """Return a pool whose order or sum is needed."""
    if pool.dice.labels is None:
        return pool
    refuse_labels_in_pool(pool.dice.labels * pool.mask, span, frame)
    return Pool(pool.dice._replace(labels=None), pool.kept)


def refuse_labels_in_pool(labels: Array, span: Span, frame: Frame) -> None:
    if labels.any():
        meaning.numbers_in([frame.labels[labels[labels > 0].min() - 1]], span)


def field_of(result: Result, node: tree.Field) -> Numbers:
    if isinstance(result, Mixed):
        return merged_numbers([(own, field_of(part, node)) for own, part in result.apart()], len(result.part_of))
    meaning.field_of(shape_of(result), node.name, node.span)
    assert isinstance(result, Records)
    return result.fields[result.names.index(node.name)]


def whole_amounts(amounts: Numbers, span: Span) -> Any:
    """An int, or one for each lane. Past the limit of dice, all amounts mean the same."""
    data, _, scale, _ = amounts
    if isinstance(data, int) and scale == 1:
        return min(meaning.whole_amount(data, span), limits.SIDES + 1)
    if amounts.is_python or np.any(data < 0) or (scale > 1 and np.any(data % scale)):
        values = np.atleast_1d(amounts.as_python())
        return np.array([min(meaning.whole_amount(value, span), limits.SIDES + 1) for value in values], np.int64)
    return (min if isinstance(data, int) else np.minimum)(data // scale, limits.SIDES + 1)


def as_whole(end: Numbers, span: Span, frame: Frame) -> Numbers:
    """Return an end of a range."""
    for number in _first_where(end, end.data % end.scale != 0, frame):
        meaning.whole_number(number, span)
    return end if end.scale == 1 else Numbers(end.data // end.scale, end.bound)


def range_sizes(first: Numbers, last: Numbers, span: Span, frame: Frame) -> Array | int:
    gaps = numbers.calculate("-", last, first, span, frame.size).data
    meaning.check_dice_count(int(np.max(gaps)) + 1, span)
    return max(0, gaps + 1) if isinstance(gaps, int) else np.maximum(0, gaps + 1).astype(np.int64)


def places_among(places: Numbers, options: int, span: Span, frame: Frame) -> Array:
    """Return the option of a `pick` that each lane takes, counted from 0."""
    data, scale = places.spread(frame.size), places.scale
    for number in _first_where(places, (data % scale != 0) | (data < scale) | (data // scale > options), frame):
        meaning.picked(number, options, span)
    found: Array = (data // scale - 1).astype(np.int64)
    return found


def chances_of(chances: Numbers, span: Span, frame: Frame) -> tuple[Array, Array]:
    """Return the numerators and denominators of chances, in their lowest terms."""
    data, scale = chances.spread(frame.size), chances.scale
    for number in _first_where(chances, (data < 0) | (data > scale), frame):
        meaning.as_chance(number, span)
    if chances.bound >= FITS:
        return np.array([each.numerator for each in data], object), np.array(
            [each.denominator for each in data], object
        )
    common = np.gcd(wide(data), scale)
    return data // common, scale // common


def check_draw(amounts: Array | int, cards: Pool, span: Span) -> None:
    sizes = cards.sizes
    for lane in (amounts > sizes).nonzero()[0][:1]:
        meaning.check_draw(int(np.broadcast_to(amounts, len(sizes))[lane]), int(sizes[lane]), span)


def _first_where(found: Numbers, is_wrong: Array | bool, frame: Frame) -> list[Number]:
    lanes = np.broadcast_to(is_wrong, frame.size).nonzero()[0][:1]
    return found.take(lanes).values(len(lanes))
