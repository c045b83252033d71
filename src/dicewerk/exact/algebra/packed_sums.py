"""Several sums held as the digits of one integer, so that adding to all of them is one addition."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction

from dicewerk.exact.pools.queries import Answer, Query
from dicewerk.values import Value, simplest

_MOST_PACKED_BITS = 1 << 20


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
        self.has_codes = self._digits.size > 1 and not self._packed
        if not self._packed:
            self.bits_each = self._slot_bytes * 8
        self.start = 1 << (-self._digits.least * self._slot_bytes * 8) if self._packed else 1
        self.steps_each = 2 + self.bits_each / 4_000

    def offsets(self, face: Value) -> "_Offsets":
        return _Offsets(self._digits.codes(face), self._slot_bytes * 8 if self._packed else 0)

    def unpack(self, answers: list[Answer], code: int, packed: int) -> Iterator[tuple[tuple[Answer, ...], int]]:
        if not self._packed:
            if packed:
                yield self._digits.decode(code, answers), packed
            return
        width = self._slot_bytes
        data = packed.to_bytes(packed.bit_length() // 8 + 1, "little")
        for slot, start in enumerate(range(0, len(data), width)):
            if weight := int.from_bytes(data[start : start + width], "little"):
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
