"""Pools in lanes: one row for each die, and one column for each lane."""

from collections.abc import Sequence
from itertools import compress
from typing import Any, NamedTuple, assert_never

import numpy as np

from dicewerk.core import meaning
from dicewerk.core.tree import KeepKind
from dicewerk.errors import Span
from dicewerk.sampling.lanes import Array
from dicewerk.sampling.numbers import FITS, Numbers, aligned, coded, from_outcomes, from_python, wide
from dicewerk.values import Value

_MOST_BYTES = 16_000_000
_FEW_ROWS = 16


class TooWide(Exception):
    """These lanes would take too much memory at once. Lanes are independent, so fewer give the same rolls."""


def check_room(rows: int, lanes: int, bytes_each: int = 8) -> None:
    if lanes > 1 and rows * lanes * bytes_each > _MOST_BYTES:
        raise TooWide


class Pool(NamedTuple):
    dice: Numbers
    kept: Array | None = None  # None if all are

    @property
    def shape(self) -> tuple[int, int]:
        rows, lanes = self.dice.data.shape
        return rows, lanes

    @property
    def mask(self) -> Array:
        return np.ones(self.shape, bool) if self.kept is None else self.kept

    @property
    def sizes(self) -> Array:
        rows, lanes = self.shape
        return np.full(lanes, rows) if self.kept is None else self.kept.sum(axis=0)

    def die_at(self, rows: Array | int) -> Numbers:
        """Return the die in this row, which may be another for each lane."""
        data, bound, scale, labels = self.dice
        place = rows if isinstance(rows, int) else (rows, np.arange(len(rows)))
        return Numbers(wide(data[place]), bound, scale, None if labels is None else labels[place])

    def take(self, lanes: Array) -> "Pool":
        return Pool(self.dice.take(lanes), None if self.kept is None else self.kept.take(lanes, axis=1))

    def where(self, matches: Array) -> Array:
        return matches if self.kept is None else matches & self.kept

    def how_many(self, matches: Array) -> Numbers:
        rows = self.shape[0]
        counts = self.where(matches).view(np.uint8).sum(axis=0, dtype=np.uint8 if rows < 256 else np.int64)
        return Numbers(wide(counts), rows)

    def total(self, span: Span) -> Numbers:
        """Return the sum of the numbers. It leaves out labels."""
        rows, lanes = self.shape
        (data,), bound, scale = aligned([self.dice], room=max(1, rows))
        data = data if self.kept is None else data * self.kept
        if bound >= FITS:
            return from_python(np.array([meaning.within_limit(sum(dice), span) for dice in data.T], object), lanes)
        return Numbers(
            wide(data.sum(axis=0, dtype=np.int16 if bound * rows < 1 << 15 else np.int64)), bound * rows, scale
        )

    def descending(self) -> "Pool":
        """Sorted, with the kept dice first. Labels are higher than numbers."""
        dice, kept = self
        if not len(dice.data):
            return self
        is_repeated = not dice.data.strides[1] and (dice.labels is None or not dice.labels.strides[1])
        if is_repeated and kept is None and self.shape[1] > 1:  # all lanes hold the same, as with a deck
            return in_all_lanes(self.take(np.arange(1)).descending(), self.shape[1])
        check_room(*self.shape, dice.data.itemsize * 2)
        (data,), decoded = ([dice.data], None) if dice.labels is None else coded([dice])
        if kept is not None:
            data = np.where(kept, data, data.min())
            sizes = kept.sum(axis=0)
            kept = np.arange(sizes.max())[:, None] < sizes
        data = _sorted(data)[: None if kept is None else len(kept)]
        return Pool(decoded(data) if decoded else dice._replace(data=data), kept)

    def lists(self, labels: Sequence[str]) -> list[list[Any]]:
        """Each lane's dice as Python's numbers and labels."""
        values = self.dice.as_python()
        if self.dice.labels is not None:
            values = np.where(self.dice.labels, np.array(["", *labels], object)[self.dice.labels], values)
        return [dice[kept].tolist() for dice, kept in zip(values.T, self.mask.T, strict=True)]


def empty(lanes: int) -> Pool:
    return Pool(Numbers(np.zeros((0, lanes), np.int8), 0))


def from_lists(lanes: Sequence[Sequence[Value]], labels: Sequence[str]) -> Pool:
    sizes = np.array([len(dice) for dice in lanes])
    kept = np.arange(sizes.max())[:, None] < sizes
    check_room(*kept.shape)
    flat, bound, scale, flat_labels = from_outcomes([die for dice in lanes for die in dice], labels)

    def in_rows(values: Array, kind: np.dtype[Any]) -> Array:
        rows = np.zeros(kept.shape, kind)
        rows.T[kept.T] = values
        return rows

    data = in_rows(flat, np.min_scalar_type(-bound - 2) if bound < FITS else flat.dtype)
    own = None if flat_labels is None else in_rows(flat_labels, flat_labels.dtype)
    return Pool(Numbers(data, bound, scale, own), None if kept.all() else kept)


def in_all_lanes(pool: Pool, lanes: int) -> Pool:
    """Return the full pool of one lane for many, without a copy for each."""
    (data, bound, scale, labels), shape = pool.dice, (pool.shape[0], lanes)
    check_room(*shape, data.itemsize * 2)
    own = None if labels is None else np.broadcast_to(labels, shape)
    return Pool(Numbers(np.broadcast_to(data, shape), bound, scale, own))


def one_die(numbers: Numbers, lanes: int) -> Pool:
    labels = None if numbers.labels is None else numbers.labels[None, :]
    return Pool(numbers._replace(data=numbers.spread(lanes)[None, :], labels=labels))


def joined(pools: Sequence[Pool]) -> Pool:
    rows, bound, scale = aligned([pool.dice for pool in pools])
    check_room(sum(map(len, rows)), pools[0].shape[1], max(part.itemsize for part in rows))
    kept = None if all(pool.kept is None for pool in pools) else np.concatenate([pool.mask for pool in pools])
    labels = None
    if any(pool.dice.labels is not None for pool in pools):
        labels = np.concatenate([labels_of(pool) for pool in pools])
    return Pool(Numbers(np.concatenate(rows), bound, scale, labels), kept)


def labels_of(pool: Pool) -> Array:
    return np.zeros(pool.shape, np.int16) if pool.dice.labels is None else pool.dice.labels


def widened(pool: Pool, some: Array, lanes: int) -> Pool:
    """The pool of some lanes as one of all, in which the others are empty."""
    rows = pool.shape[0]
    check_room(rows, lanes, pool.dice.data.itemsize)
    data, kept = np.zeros((rows, lanes), pool.dice.data.dtype), np.zeros((rows, lanes), bool)
    data[:, some], kept[:, some] = pool.dice.data, pool.mask
    labels = None
    if pool.dice.labels is not None:
        labels = np.zeros((rows, lanes), np.int16)
        labels[:, some] = pool.dice.labels
    return Pool(pool.dice._replace(data=data, labels=labels), kept)


def keep(pool: Pool, kind: KeepKind, amount: Any) -> Pool:
    """`amount` is an int, or one for each lane."""
    pool = pool.descending()
    rows = pool.shape[0]
    if pool.kept is None and isinstance(amount, int):
        start, stop = meaning.kept_ranks(kind, amount, rows)
        return Pool(pool.dice._replace(data=pool.dice.data[start:stop]))
    rank = np.arange(rows)[:, None]
    match kind:
        case "kh" | "dh":
            is_outer = rank < amount
        case "kl" | "dl":
            is_outer = rank >= pool.mask.sum(axis=0) - amount
        case _:
            assert_never(kind)
    return Pool(pool.dice, pool.mask & (is_outer == (kind[0] == "k")))


def sets(pool: Pool) -> Pool:
    pool = pool.descending()
    (data, _, _, labels), kept = pool.dice, pool.mask
    check_room(*pool.shape, 4)
    goes_on = (data[1:] == data[:-1]) & kept[1:]
    if labels is not None:
        goes_on &= labels[1:] == labels[:-1]
    sizes = np.ones(pool.shape, np.min_scalar_type(-len(data) - 1))
    for row, same in enumerate(goes_on):
        sizes[row + 1] += sizes[row] * same
    ends = kept.copy()
    ends[:-1] &= ~goes_on
    return Pool(Numbers(sizes, len(data)), ends)


def straight(pool: Pool) -> Numbers:
    """The dice must be whole machine integers."""
    pool = pool.descending()
    data, kept = pool.dice.data, pool.mask
    run = kept[:1].sum(axis=0, dtype=np.int64)
    longest = run.copy()
    for row in range(1, len(data)):
        gap = wide(data[row - 1]) - data[row]
        run = np.where(gap > 1, 1, run + gap) * kept[row]
        np.maximum(longest, run, out=longest)
    return Numbers(longest, len(data))


def wins(ours: Pool, theirs: Pool) -> Numbers:
    ours, theirs = ours.descending(), theirs.descending()
    pairs = min(ours.shape[0], theirs.shape[0])
    (a, b), _, _ = aligned([ours.dice, theirs.dice])
    is_won = (a[:pairs] > b[:pairs]) & ours.mask[:pairs] & theirs.mask[:pairs]
    return Numbers(is_won.sum(axis=0, dtype=np.int64), pairs)


def without(pool: Pool, removers: Pool) -> Pool:
    kept = pool.mask.copy()
    (ours, theirs), _ = coded([pool.dice, removers.dice])
    if pool.shape[0] * removers.shape[0] > 2_500:
        for lane in range(pool.shape[1]):
            values, others = ours[kept[:, lane], lane].tolist(), theirs[:, lane].tolist()
            others = others if removers.kept is None else list(compress(others, removers.kept[:, lane]))
            left = kept[:, lane].nonzero()[0][meaning.uncancelled(values, others)]
            kept[:, lane] = False
            kept[left, lane] = True
        return Pool(pool.dice, kept)
    for remover, is_kept in zip(theirs, removers.mask, strict=True):
        unused = is_kept.copy()
        for die, stays in zip(ours, kept, strict=True):
            removed = (die == remover) & stays & unused
            stays ^= removed
            unused ^= removed
    return Pool(pool.dice, kept)


def _sorted(data: Array) -> Array:
    """Each column from the highest down. For a few rows, swapping whole rows beats sorting each short column."""
    if len(data) > _FEW_ROWS or data.dtype == object:
        return np.ascontiguousarray(np.sort(np.ascontiguousarray(data.T), axis=1, kind="stable").T[::-1])
    rows = list(data)
    for new in range(1, len(rows)):
        for place in range(new, 0, -1):
            upper, lower = rows[place - 1], rows[place]
            rows[place - 1], rows[place] = np.maximum(upper, lower), np.minimum(upper, lower)
    return np.array(rows)
