"""Deals a face to a single `max` or `min` in one pass over its values, where other formulas need one for each count."""

import math
from collections.abc import Iterator, Mapping, Sequence

from dicewerk.exact.counts.packing import Face, Packing
from dicewerk.values import Number

MOST_BITS = 50_000  # of packed weights. Products of longer ones are no faster than a pass for each count.


class Extremes:
    """Deals one face of the only supply.

    Packed weights are a polynomial in the dice left, so one product deals all the counts that leave a value as it is.
    """

    def __init__(self, packing: Packing, face: Face, kind: str) -> None:
        (supply,) = packing.supplies
        counts = range(supply.size + 1)
        self._slot = packing.slot
        self._sign = 1 if kind == "max" else -1
        self._ways = [math.comb(face.weight, count) if supply.is_drawn else face.weight**count for count in counts]
        self._orders = [1 if supply.is_drawn else math.factorial(count) for count in counts]

    def dealt(
        self, weights: Mapping[tuple[Number, ...], int], options: Sequence[tuple[Number, int]]
    ) -> Iterator[tuple[Number, int]]:
        """Yield the best values after the face, with packed weights. Each of `options` is a value with its count."""
        slot, sign, ways, orders = self._slot, self._sign, self._ways, self._orders
        # From the worst value to the best. At equal values, an option comes first and so changes nothing.
        events = [(sign * value, False, count) for value, count in options]
        events += [(sign * value, True, weight) for (value,), weight in weights.items()]
        beaten = 0  # the weight of the values that have been passed
        passed = most = 0  # the polynomial of the counts that have been passed, times the orders of the largest
        for value, is_weight, number in sorted(events):
            if is_weight:
                beaten += number
                yield sign * value, (number * passed >> most * slot) // orders[most]
                continue
            yield sign * value, (beaten >> number * slot) * ways[number] // orders[number]
            if number > most:
                passed, most = passed * (orders[number] // orders[most]) << (number - most) * slot, number
            passed += ways[number] * (orders[most] // orders[number]) << (most - number) * slot
