"""sfc32 and the layout of a series, as plain loops written from docs/randomness.md."""

import hashlib
import struct

MASK = 2**32 - 1


def words(a, b, c, counter):
    while True:
        word = (a + b + counter) & MASK
        a, b, c, counter = b ^ b >> 9, (c + (c << 3)) & MASK, ((c << 21 | c >> 11) + word) & MASK, counter + 1 & MASK
        yield word


def series_of_plain_dice(seed, count, sides, rolls, stream=0):
    """The totals of one chunk, in order."""
    digest = hashlib.sha256(seed.encode()).digest()
    states = hashlib.shake_128(digest + struct.pack("<QQ", stream, 0)).digest(16 * 32768)
    each = max((m for m in range(1, 33) if sides**m <= 2**32 and 2**32 % sides**m < 2**24), default=1)

    def lane(state):
        accepted = (word for word in words(*state) if word < 2**32 - 2**32 % sides**each)
        digits = []
        while True:
            if len(digits) < count:
                digits = [
                    word // sides**place % sides
                    for _ in range(0, count, each)
                    for word in [next(accepted)]
                    for place in range(each)
                ]
            yield sum(digits[:count]) + count
            digits = digits[count:]

    lanes = [lane(state) for state in struct.iter_unpack("<4I", states)]
    return [next(lanes[roll % 32768]) for roll in range(rolls)]
