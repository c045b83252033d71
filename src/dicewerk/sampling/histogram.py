"""Counting integers that lie close together."""

import numpy as np

from dicewerk.sampling.lanes import Array

_MOST_CELLS = 4_096


class Histogram:
    """Counts the integers from `low` to `high`.

    `bincount` is the slowest step of a simple series. Where the range is short, it counts several values at once, as
    the digits of one number.
    """

    def __init__(self, low: int, high: int) -> None:
        self.low, self.high = low, high
        self._size = high - low + 1
        self._together = max(count for count in (1, 2, 3, 4) if count == 1 or self._size**count <= _MOST_CELLS)
        self._single = np.zeros(self._size, np.int64)
        self._joint = np.zeros(self._size**self._together if self._together > 1 else 0, np.int64)

    def add(self, values: Array) -> None:
        self.add_places(values - self.low)

    def add_places(self, places: Array) -> None:
        """Count values from which `low` has been taken away. The array is overwritten."""
        width = len(places) // self._together if self._together > 1 else 0
        if width:
            digits = places[: width * self._together].astype(np.uint16, copy=False).reshape(self._together, width)
            codes = digits[0]
            for more in digits[1:]:
                codes *= self._size
                codes += more
            found = np.bincount(codes)
            self._joint[: len(found)] += found
        if width * self._together < len(places):
            found = np.bincount(places[width * self._together :])
            self._single[: len(found)] += found

    def counts(self) -> Array:
        if self._together == 1:
            return self._single
        axes, joint = range(self._together), self._joint.reshape([self._size] * self._together)
        return sum((joint.sum(axis=tuple(other for other in axes if other != axis)) for axis in axes), self._single)
