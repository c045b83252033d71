"""Packs the weights for all numbers of dice that the sources may have left into one integer."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from dicewerk.exact.counts.terms import Term
from dicewerk.values import Number


class Supply(NamedTuple):
    """Independent dice of one kind, or cards from one deck."""

    size: int
    total: int  # of the weights of its faces
    is_drawn: bool

    @property
    def ways(self) -> int:
        return math.comb(self.total, self.size) if self.is_drawn else int(self.total**self.size)

    @property
    def start(self) -> int:
        """Dice start with size! ways, and each face divides by the factorial of its count. That leaves no fraction."""
        return 1 if self.is_drawn else math.factorial(self.size)

    @property
    def most_ways(self) -> int:
        """Bound the weight of all states together in which the same number of dice have been dealt."""
        if self.is_drawn:
            return math.comb(self.total, min(self.size, self.total // 2))
        dealt = min(self.size, self.total)  # up to here, one more die multiplies by more than it divides
        return int(math.perm(self.size, self.size - dealt) * self.total**dealt)


class Face(NamedTuple):
    """One face of a supply, or several that no formula tells apart."""

    unknown: Term  # how many dice show it
    supply: int  # its place among the supplies
    weight: int


class Roll(NamedTuple):
    """A number that is rolled apart from the pools, as a bonus of d4 is."""

    unknown: Term
    weights: tuple[tuple[Number, int], ...]


class Packing:
    """Gives each combination of the numbers of dice left a slot of bits. The lowest is that with no dice left."""

    def __init__(self, supplies: Sequence[Supply], rolls: Sequence[Roll]) -> None:
        self.supplies = supplies
        self._rolled = math.prod(sum(weight for _, weight in roll.weights) for roll in rolls)
        # `Extremes` deals more dice than are left and drops those slots, so they must not spill over either.
        spare = 2 * supplies[0].total if len(supplies) == 1 else 1
        self.slot = (spare * self._rolled * math.prod(supply.most_ways for supply in supplies)).bit_length()
        self._strides = [self.slot]
        for supply in supplies:
            self._strides.append(self._strides[-1] * (supply.size + 1))
        self.bits = self._strides[-1]

    def covers(self, supplies: Sequence[Supply]) -> bool:
        """Tell whether none of these supplies of the same dice is larger."""
        return all(own.size >= asked.size for own, asked in zip(self.supplies, supplies, strict=True))

    def start(self) -> int:
        return math.prod(supply.start for supply in self.supplies) << self.bits - self.slot

    def emptied(self, supply: int) -> int:
        """Return a mask for the slots in which the supply has no dice left."""
        run = (1 << self._strides[supply]) - 1
        return sum(run << start for start in range(0, self.bits, self._strides[supply + 1]))

    def one_more(self, face: Face, count: int, packed: list[int], emptied: int) -> list[int]:
        """Turn the weights in which `count - 1` dice show the face into those in which `count` do."""
        stride = self._strides[face.supply]
        if len(self.supplies) > 1:
            packed = [weight ^ weight & emptied for weight in packed]
        factor = face.weight - count + 1 if self.supplies[face.supply].is_drawn else face.weight
        if factor == 1:
            return [(weight >> stride) // count for weight in packed]
        return [(weight >> stride) * factor // count for weight in packed]

    def unpacked(self, packed: Iterable[int], supplies: Sequence[Supply]) -> tuple[list[int], int]:
        """Return the weights and their total for supplies that may be smaller, since dice left over were not rolled."""
        shift, surplus = 0, 1
        for own, asked, stride in zip(self.supplies, supplies, self._strides, strict=False):
            shift += (own.size - asked.size) * stride
            surplus *= own.start // asked.start
        mask = (1 << self.slot) - 1
        total = self._rolled * math.prod(supply.ways for supply in supplies)
        return [(weight >> shift & mask) // surplus for weight in packed], total
