"""Several sums held as the digits of one integer, so that adding to all of them is one addition."""

import math
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from dicewerk.exact.fast_numbers import fmpz
from dicewerk.exact.pools.queries import Answer, Query
from dicewerk.values import Number, Value, simplest

_MOST_PACKED_BITS = 1 << 20
_SHORT_BITS = 6_000

Packed = int | fmpz  # a polynomial as one integer, with a slot for each coefficient


def packed_one(bits: float) -> Packed:
    """Return 1 in the type that suits polynomials of this length. Python multiplies short ones faster than FLINT."""
    return 1 if bits < _SHORT_BITS else fmpz(1)


def unpacked(packed: Packed, slot_bytes: int) -> list[int]:
    """Return the coefficients, from the lowest up."""
    data = int(packed).to_bytes(packed.bit_length() // 8 + 1, "little")
    return [int.from_bytes(data[start : start + slot_bytes], "little") for start in range(0, len(data), slot_bytes)]


def steps_to_move(bits: float) -> float:
    """Return what it costs to multiply a packed polynomial by a number, shift it and add it to another."""
    return 2 + bits / 4_000


class SumCodes:
    """Gives each additive query a digit that is wide enough for any roll. A code of 0 means that all sums are 0."""

    def __init__(self, queries: Sequence[Query], faces: Sequence[Value]) -> None:
        self.queries = queries
        self.size = 1  # how many codes there are
        self.least = 0  # the least of them
        self._digits: list[tuple[int, int, int, int, int]] = []
        for position, query in enumerate(queries):
            if query.additive:
                scores = {0, *map(query.score, faces)}
                scale, dice = math.lcm(*(score.denominator for score in scores)), query.most_wins()
                low, high = int(min(scores) * scale * dice), int(max(scores) * scale * dice)
                self._digits.append((position, scale, self.size, low, high - low + 1))
                self.least += low * self.size
                self.size *= high - low + 1

    def codes(self, face: Value) -> list[int]:
        """For each query, what one die of this face adds to the code."""
        codes = [0] * len(self.queries)
        for position, scale, unit, _, _ in self._digits:
            codes[position] = int(self.queries[position].score(face) * scale) * unit
        return codes

    def factors(self) -> list[int]:
        """For each additive query, what 1 more in its answer adds to the code."""
        return [scale * unit for _, scale, unit, _, _ in self._digits]

    def columns(self, codes: Iterable[Number]) -> list[list[Number]]:
        """For each additive query, its answer in each of these codes."""
        counted = [int(code) - self.least for code in codes]
        columns: list[list[Number]] = []
        for _, scale, unit, low, width in self._digits:
            digits = [code // unit % width + low for code in counted]
            columns.append([*digits] if scale == 1 else [simplest(Fraction(digit, scale)) for digit in digits])
        return columns

    def decode(self, code: int, answers: list[Answer]) -> tuple[Answer, ...]:
        """The answers, with those of the additive queries filled in."""
        code -= self.least
        for position, scale, _, low, width in self._digits:
            code, digit = divmod(code, width)
            answers[position] = digit + low if scale == 1 else simplest(Fraction(digit + low, scale))
        return tuple(answers)


class PackedWeights:
    """The weights of all codes, packed into one integer with a slot for each, so that one shift moves them all.

    Where that integer would be too long, the code is part of the walk's state instead, and there is only one slot.
    """

    def __init__(self, queries: Sequence[Query], faces: Sequence[Value], total: int, *, few_states: bool) -> None:
        self._digits = SumCodes(queries, faces)
        self._slot_bytes = total.bit_length() // 8 + 1
        self.bits_each = self._digits.size * self._slot_bytes * 8
        self._packed = self._digits.size > 1 and self.bits_each <= _MOST_PACKED_BITS * (8 if few_states else 1)
        if not self._packed:
            self.bits_each = self._slot_bytes * 8
        one = packed_one(self.bits_each / 4)  # the weights reach their full length only late
        self.start = one << (-self._digits.least * self._slot_bytes * 8) if self._packed else 1
        self.steps_each = steps_to_move(self.bits_each)

    def offsets(self, face: Value) -> "_Offsets":
        return _Offsets(self._digits.codes(face), self._slot_bytes * 8 if self._packed else 0)

    def unpack(self, answers: list[Answer], code: int, packed: Packed) -> Iterator[tuple[tuple[Answer, ...], int]]:
        if not self._packed:
            if packed:
                yield self._digits.decode(code, answers), int(packed)
            return
        for slot, weight in enumerate(unpacked(packed, self._slot_bytes)):
            if weight:
                yield self._digits.decode(slot + self._digits.least, answers), weight


class _Offsets(dict[tuple[int, ...], tuple[int, int]]):
    """By how many times each query wins a face's score: the shift of the packed weights, and what the code gains."""

    def __init__(self, codes: list[int], slot_bits: int) -> None:
        self._codes = codes
        self._slot_bits = slot_bits

    def __missing__(self, wins: tuple[int, ...]) -> tuple[int, int]:
        gain = sum([code * won for code, won in zip(self._codes, wins, strict=True)])
        self[wins] = offset = (gain * self._slot_bits, 0) if self._slot_bits else (0, gain)
        return offset
