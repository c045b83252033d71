"""Many sfc32 generators side by side. What they give for a seed is frozen: see docs/randomness.md."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from dicewerk.sampling.layout import LANES, WORD, packing, state_bytes

Array = NDArray[Any]
State = Array | list[Array]  # four rows: `a`, `b`, `c` and the counter of each lane

_CACHE_LINE = 64
_KEPT_BYTES = 4 << 20
_1, _9, _11, _21 = (np.array(number, np.uint32) for number in (1, 9, 11, 21))  # NumPy would convert an int each time


def chunk_states(digest: bytes, stream: int, first_chunk: int, lanes: int) -> Array:
    """Return the state of the first lanes of a chunk. Lanes beyond its own are those of the next chunks."""
    state = aligned_array(4 * lanes, np.uint32).reshape(4, lanes)
    for chunk, start in enumerate(range(0, lanes, LANES), first_chunk):
        data = state_bytes(digest, stream, chunk, min(LANES, lanes - start))
        state[:, start : start + LANES] = np.frombuffer(data, "<u4").reshape(-1, 4).T
    return state


def aligned_array(length: int, kind: DTypeLike) -> Array:
    """Return an empty array that starts at a cache line, so that no vector instruction has to touch two."""
    size = length * np.dtype(kind).itemsize
    room = np.empty(size + _CACHE_LINE, np.uint8)
    start = -room.__array_interface__["data"][0] % _CACHE_LINE
    return room[start : start + size].view(kind)


@cache
def keep_freed_memory() -> None:
    """Let the next turn use the memory that the arrays of this one leave. Elsewhere than on glibc, this has no effect.

    glibc gives free memory back to the system once it exceeds twice the largest block that was ever freed. With arrays
    as small as ours it would do so in each turn, and the page faults would take up to a third of a series' time.
    """
    np.empty(_KEPT_BYTES, np.uint8)


def _step(state: State, out: Array | None, spare: Array | None) -> Array:
    a, b, c, counter = state[0], state[1], state[2], state[3]
    word: Array = np.add(a, b, out)
    word += counter
    counter += _1
    np.right_shift(b, _9, out=a)
    a ^= b
    np.multiply(c, _9, out=b)
    high = np.right_shift(c, _11, spare)
    c <<= _21
    c += high
    c += word
    return word


def draw_words(state: State, largest: Any, out: Array | None = None, spare: Array | None = None) -> Array:
    """One word for each lane. Only a lane whose word is above `largest` draws again.

    The words go into `out`, and `spare` is overwritten. Without these, new arrays are made.
    """
    words = _step(state, out, spare)
    rejected = (words > largest).nonzero()[0]
    if len(rejected):
        own = [row[rejected] for row in state]
        words[rejected] = draw_words(own, largest if isinstance(largest, int) else largest[rejected])
        for row, part in zip(state, own, strict=True):
            row[rejected] = part
    return words


def _digit_sum(words: Array, dice: int, size: int) -> Array:
    """The sum of the lowest digits, which are taken out of the words.

    Each digit is a quotient less `size` times the next one, so the sum needs no single digit. The quotients' own sum
    may wrap around, since the result fits.
    """
    total = words.copy()
    if dice > 1:
        inner = words // size
        np.floor_divide(inner, size, out=words)
        for _ in range(dice - 2):
            inner += words
            words //= size
        inner *= size - 1
        total -= inner
    else:
        words //= size
    total -= words * size
    return total


class Lanes:
    def __init__(self, state: Array) -> None:
        self.state = state
        self._spare: dict[object, tuple[Array, int]] = {}

    def __len__(self) -> int:
        return int(self.state.shape[1])

    def shorten(self, lanes: int) -> None:
        self.state = self.state[:, :lanes]
        self._spare = {term: (words[:lanes], left) for term, (words, left) in self._spare.items()}

    def digit_sums(self, count: int, size: int, term: object) -> Array:
        """For each lane, the sum of `count` dice numbered from 0: in 32 bits if it is below 2^30, else in 64."""
        total = None
        for words, dice in self._words(count, size, term):
            part = _digit_sum(words, dice, size)
            if total is None:
                total = part if count * size < WORD // 4 else part.astype(np.int64)
            else:
                total += part
        if total is None:
            return np.zeros(len(self), np.int32)
        return total.view(np.int32) if total.dtype == np.uint32 else total

    def digits(self, count: int, size: int, term: object = None) -> Array:
        """`count` rows of dice numbered from 0."""
        rows = np.empty((count, len(self)), np.min_scalar_type(-size - 2))
        row = 0
        for words, dice in self._words(count, size, term):
            for _ in range(dice):
                quotient = words // size
                np.subtract(words, quotient * size, out=rows[row], casting="unsafe")
                words[...] = quotient
                row += 1
        return rows

    def uneven_digits(self, counts: Array, size: Any) -> Array:
        """As `digits`, with a number of dice for each lane, and maybe a size. Further rows mean nothing."""
        most, is_one_size = int(counts.max()), isinstance(size, int)
        each = packing(size)[0] if is_one_size else 1
        rows = np.zeros((most, len(self)), np.min_scalar_type(-size - 2) if is_one_size else np.int64)
        for row in range(0, most, each):
            drawing = (counts > row).nonzero()[0]
            some = Lanes(self.state.take(drawing, axis=1))
            if is_one_size:
                rows[row : row + each, drawing] = some.digits(min(each, most - row), size)
            else:
                sizes = size[drawing]
                rows[row, drawing] = draw_words(some.state, WORD - WORD % sizes - 1) % sizes
            self.state[:, drawing] = some.state
        return rows

    def _words(self, count: int, size: int, term: object) -> Iterator[tuple[Array, int]]:
        """Words with how many digits to take from each. The caller leaves in them what it did not take.

        With a `term`, digits that are enough for its next roll are kept for that.
        """
        each, largest = packing(size)
        if term is None or not 0 < count <= each // 2:
            for start in range(0, count, each):
                yield draw_words(self.state, largest), min(each, count - start)
            return
        words, left = self._spare.get(term, (None, 0))
        if words is None or left < count:
            words, left = draw_words(self.state, largest), each
        self._spare[term] = words, left - count
        yield words, count
