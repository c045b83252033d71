"""Pools of dice that are described but not yet rolled."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import NamedTuple, final

from dicewerk.core.meaning import kept_ranks
from dicewerk.core.tree import KeepKind
from dicewerk.exact.table import Table, certain
from dicewerk.values import Value


@final
@dataclass(frozen=True, slots=True)
class Source:
    """`size` independent dice of one kind, or cards drawn from one deck. Equal sources are the very same dice."""

    origin: Hashable  # tells it from other dice of its kind
    size: int
    die: Table[Value]  # for cards: how many of each the deck holds
    level: int  # how many `repeat`s it is rolled within
    shared: bool = False  # it has a name, so all queries of it must agree
    after: "tuple[Source, ...] | None" = None  # for cards: the draws that have left the deck before, in their order

    @property
    def is_drawn(self) -> bool:
        return self.after is not None


@final
class Fixed(NamedTuple):
    """Dice that have been rolled, from the highest down."""

    values: tuple[Value, ...]

    @property
    def size(self) -> int:
        return len(self.values)


@final
@dataclass(frozen=True, slots=True)
class Union:
    """The dice of several pools together."""

    parts: "tuple[Pool, ...]"
    size: int | None = field(compare=False)  # None where it depends on the roll


@final
@dataclass(frozen=True, slots=True)
class Window:
    """The dice from rank `start` to before `stop`, counted from the highest."""

    pool: "Pool"
    start: int
    stop: int

    @property
    def size(self) -> int | None:
        return None if self.pool.size is None else self.stop - self.start


@final
@dataclass(frozen=True, slots=True)
class Without:
    """The dice of `pool` that no equal die of `removers` cancels."""

    pool: "Pool"
    removers: "Pool"
    size: None = None


@final
@dataclass(frozen=True, slots=True)
class Selection:
    """The dice of `pool` that show one of these faces."""

    pool: "Pool"
    faces: frozenset[Value]
    size: None = None


Pool = Source | Fixed | Union | Window | Without | Selection
POOL_TYPES = (Source, Fixed, Union, Window, Without, Selection)
EMPTY = Fixed(())
Kind = tuple[int, Table[Value]]  # a number of equal dice, and one of them


def descending(values: Iterable[Value]) -> list[Value]:
    """Sort from the highest down. Labels come first, in an order that serves only to tell equal pools."""
    return sorted(values, key=lambda value: (type(value) is str, value), reverse=True)


def fixed(values: Iterable[Value]) -> Fixed:
    """Make a pool of dice that are in any order."""
    dice = list(values)
    try:
        dice.sort(reverse=True)
    except TypeError:  # numbers and labels
        dice = descending(dice)
    return Fixed(tuple(dice))


def union(pools: Iterable[Pool]) -> Pool:
    flat = [part for pool in pools for part in (pool.parts if isinstance(pool, Union) else (pool,)) if part.size != 0]
    values = [value for part in flat if isinstance(part, Fixed) for value in part.values]
    parts: list[Pool] = [part for part in flat if not isinstance(part, Fixed)]
    if values or not parts:
        parts.append(fixed(values))
    sizes = [part.size for part in parts if part.size is not None]
    return parts[0] if len(parts) == 1 else Union(tuple(parts), sum(sizes) if len(sizes) == len(parts) else None)


def window(pool: Pool, kind: KeepKind, amount: int) -> Pool:
    """What a keep or drop leaves. Of a pool whose size depends on the roll, it can only keep the highest."""
    if pool.size is None:
        return Window(pool, 0, amount) if amount else EMPTY
    start, stop = kept_ranks(kind, amount, pool.size)
    if isinstance(pool, Fixed):
        return Fixed(pool.values[start:stop])
    if stop - start in (0, pool.size):
        return pool if stop > start else EMPTY
    if isinstance(pool, Window):
        return Window(pool.pool, pool.start + start, pool.start + stop)
    return Window(pool, start, stop)


def ranks(pool: Pool, start: int, stop: int) -> Pool:
    """The dice from rank `start` to before `stop`, counted from the highest, as far as there are any."""
    if pool.size is None:
        return Window(pool, start, stop)
    return window(window(pool, "kh", stop), "dh", start)


def without(pool: Pool, removers: Pool) -> Pool:
    if isinstance(pool, Fixed) and isinstance(removers, Fixed):
        return Fixed(tuple((Counter(pool.values) - Counter(removers.values)).elements()))
    return Without(pool, removers)


def selection(pool: Pool, faces: frozenset[Value]) -> Pool:
    if isinstance(pool, Fixed):
        return Fixed(tuple([value for value in pool.values if value in faces]))
    return Selection(pool, faces) if faces else EMPTY


def parts_of(pool: Pool) -> tuple[Pool, ...]:
    if isinstance(pool, Union):
        return pool.parts
    if isinstance(pool, Window | Selection):
        return (pool.pool,)
    return (pool.pool, pool.removers) if isinstance(pool, Without) else ()


def leaves_of(pool: Pool) -> list[Source | Fixed]:
    if isinstance(pool, Source | Fixed):
        return [pool]
    return [leaf for part in parts_of(pool) for leaf in leaves_of(part)]


def sources_of(*pools: Pool) -> list[Source]:
    """Return all that is rolled or drawn for these pools. Each draw comes behind those that it depends on."""
    leaves = [leaf for pool in pools for leaf in leaves_of(pool) if isinstance(leaf, Source)]
    return list(dict.fromkeys([source for leaf in leaves for source in (*(leaf.after or ()), leaf)]))


def faces_in(pool: Pool) -> list[Value]:
    """Return each face that the pool may show, and perhaps some that its keeps and selections rule out."""
    leaves = leaves_of(pool)
    return list(dict.fromkeys(chain(*[leaf.values if type(leaf) is Fixed else leaf.die.weights for leaf in leaves])))


def is_flat(pool: Pool) -> bool:
    """Tell whether each die of the pool counts, and falls independently of those from other sources and of its kind."""
    parts = pool.parts if isinstance(pool, Union) else (pool,)
    return all(isinstance(part, Fixed) or (isinstance(part, Source) and not part.is_drawn) for part in parts)


def kinds_of(pool: Pool) -> list[Kind]:
    """Return the dice of a pool if each counts once and falls independently of all others, and else nothing."""
    leaves = leaves_of(pool)
    if not is_flat(pool) or len(set(leaves)) < len(leaves):
        return []
    counts: Counter[Table[Value]] = Counter()
    for leaf in leaves:
        counts.update(map(certain, leaf.values) if isinstance(leaf, Fixed) else {leaf.die: leaf.size})
    return [(count, die) for die, count in counts.items()] if all(counts) else []


def at_level(pool: Pool, level: int) -> Pool:
    """The same pool, once it has left the deeper level on which it was described."""

    def moved(source: Source) -> Source:
        return replace(source, level=min(level, source.level), after=source.after and tuple(map(moved, source.after)))

    return with_leaves(pool, lambda leaf: moved(leaf) if isinstance(leaf, Source) else leaf)


def most_dice(pool: Pool) -> int:
    if pool.size is not None:
        return pool.size
    if isinstance(pool, Union):
        return sum(map(most_dice, pool.parts))
    return min(pool.stop, most_dice(pool.pool)) if isinstance(pool, Window) else most_dice(parts_of(pool)[0])


def with_leaves(pool: Pool, other: Callable[[Source | Fixed], Pool]) -> Pool:
    """The same pool, made of other dice. Each leaf must keep its size."""
    if isinstance(pool, Source | Fixed):
        return other(pool)
    if isinstance(pool, Union):
        return union(with_leaves(part, other) for part in pool.parts)
    inner = with_leaves(pool.pool, other)
    if isinstance(pool, Without):
        return without(inner, with_leaves(pool.removers, other))
    if isinstance(pool, Selection):
        return selection(inner, pool.faces)
    return ranks(inner, pool.start, pool.stop)
