"""Counting the totals of a series in bounded memory. The result never depends on the order in which they come."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction

import numpy as np

from dicewerk import limits
from dicewerk.sampling.grouping import equal_lanes
from dicewerk.sampling.histogram import Histogram
from dicewerk.sampling.lanes import Array
from dicewerk.sampling.numbers import FITS, Numbers, wide
from dicewerk.sampling.results import Records
from dicewerk.values import Number, Record, simplest

_MOST_BINS = 2_000
_LIMB = 21  # products of two limbs can be summed over all lanes within 63 bits


class Moments:
    """Sums of the totals and of their squares, as integers over a few denominators."""

    def __init__(self) -> None:
        self.sums: Counter[int] = Counter()
        self.squares: Counter[int] = Counter()

    def add(self, counts: Mapping[Number, int]) -> None:
        for value, count in counts.items():
            numerator, scale = value.numerator, value.denominator
            if scale > 1_000:  # 128 bits of it are plenty, and exact sums over ever new denominators would explode
                shift = max(0, scale.bit_length() - numerator.bit_length()) // 128 * 128 + 256
                numerator, scale = (numerator << shift) // scale, 1 << shift
            self.sums[scale] += numerator * count
            self.squares[scale] += numerator * numerator * count

    def add_array(self, totals: Numbers) -> None:
        shifts = range(0, totals.bound.bit_length() + 1, _LIMB)
        limbs = [totals.data >> shift & (-1 if shift == shifts[-1] else (1 << _LIMB) - 1) for shift in shifts]
        for shift, limb in zip(shifts, limbs, strict=True):
            self.sums[totals.scale] += int(limb.sum()) << shift
            products = (int(limb @ other) << shift + more for more, other in zip(shifts, limbs, strict=True))
            self.squares[totals.scale] += sum(products)

    def merge(self, other: "Moments") -> None:
        self.sums.update(other.sums)
        self.squares.update(other.squares)

    @property
    def total(self) -> Fraction:
        return sum((Fraction(value, scale) for scale, value in self.sums.items()), Fraction(0))

    @property
    def total_of_squares(self) -> Fraction:
        return sum((Fraction(value, scale**2) for scale, value in self.squares.items()), Fraction(0))


class Tally:
    """Counts each total, or past the limit each bin. Bin `i` holds the totals above `(i-1) * width` up to `i * width`.

    The width is the least power of ten that keeps the bins few, so bins only ever join.
    """

    def __init__(self) -> None:
        self.counts: Counter[Number] = Counter()
        self.labels: Counter[int] = Counter()
        self.width: Number | None = None
        self.whole = True
        self.fields: dict[str, Tally] = {}  # if the totals are records
        self.records: Counter[Record] = Counter()
        self.has_all_records = True  # past the limit none is kept, but the fields are still counted
        self._moments = Moments()  # of what is in bins
        self._dense: Histogram | None = None
        self._dense_scale = 1

    def add(self, totals: Numbers, lanes: int) -> None:
        data = totals.spread(lanes)
        if totals.labels is not None:
            self.labels.update({label: int(n) for label, n in enumerate(np.bincount(totals.labels)) if label and n})
            data = data[totals.labels == 0]
        if not len(data):
            return
        if totals.is_python:
            self._add_counts(Counter(data.tolist()))
            return
        low, high, scale = int(data.min()), int(data.max()), totals.scale
        if self.width is not None and self._add_to_bins(totals._replace(data=wide(data)), low, high):
            return
        if high - low < limits.SERIES_TOTALS // 2:
            self._add_dense(data, low, high, scale)
        else:
            self._add_array(*np.unique(data, return_counts=True), scale)

    def add_records(self, records: Records, lanes: int, labels: Sequence[str]) -> None:
        for name, field in zip(records.names, records.fields, strict=True):
            self.fields.setdefault(name, Tally()).add(field, lanes)
        if self.has_all_records:
            firsts, groups = equal_lanes([records], lanes)
            columns = [field.take(firsts).outcomes(len(firsts), labels) for field in records.fields]
            different = (Record(records.names, values) for values in zip(*columns, strict=True))
            self._add_record_counts(dict(zip(different, np.bincount(groups).tolist(), strict=True)))

    def merge(self, other: "Tally") -> None:
        other.settle()
        for name, field in other.fields.items():
            self.fields.setdefault(name, Tally()).merge(field)
        self.has_all_records &= other.has_all_records
        self._add_record_counts(other.records)
        self.labels.update(other.labels)
        if other.width is None:
            self._add_counts(other.counts)
            return
        self.settle()
        self.whole &= other.whole
        self._moments.merge(other._moments)
        if self.width is None:
            own, self.counts, self.width = self.counts, Counter(), other.width
            self._add_counts(own)
        self._add_bins({index * other.width: count for index, count in other.counts.items()}, other.width)

    def settle(self) -> None:
        """Bring `counts` up to date."""
        for field in self.fields.values():
            field.settle()
        dense, self._dense = self._dense, None
        if dense:
            self.add_histogram(dense, self._dense_scale)

    def add_histogram(self, histogram: Histogram, scale: int = 1) -> None:
        counts = histogram.counts()
        (places,) = counts.nonzero()
        self._add_array(wide(places) + histogram.low, counts[places], scale)

    def moments(self) -> Moments:
        if self.width is not None:
            return self._moments
        moments = Moments()
        moments.add(self.counts)
        return moments

    def _add_record_counts(self, counts: Mapping[Record, int]) -> None:
        self.records.update(counts)
        self.has_all_records &= len(self.records) <= limits.SERIES_TOTALS
        if not self.has_all_records:
            self.records.clear()

    def _add_dense(self, data: Array, low: int, high: int, scale: int) -> None:
        dense = self._dense
        if not dense or scale != self._dense_scale or low < dense.low or high > dense.high:
            self.settle()
            if (
                dense
                and scale == self._dense_scale
                and max(high, dense.high) - min(low, dense.low) < limits.SERIES_TOTALS
            ):
                low, high = min(low, dense.low), max(high, dense.high)
            margin = (high - low) // 8 if high - low > 64 else 0  # so that it need not grow with each rarer total
            self._dense = dense = Histogram(low - margin, high + margin)
            self._dense_scale = scale
        dense.add(data)

    def _add_array(self, values: Array, counts: Array, scale: int) -> None:
        totals = values.tolist() if scale == 1 else [simplest(Fraction(value, scale)) for value in values.tolist()]
        self._add_counts(dict(zip(totals, counts.tolist(), strict=True)))

    def _add_counts(self, counts: Mapping[Number, int]) -> None:
        self.whole = self.whole and all(value.denominator == 1 for value in counts)
        if self.width is None:
            self.counts.update(counts)
            if len(self.counts) <= limits.SERIES_TOTALS:
                return
            counts, self.counts = self.counts, Counter()
            span = Fraction(max(counts) - min(counts))
            self.width = simplest(
                Fraction(10) ** ((span.numerator.bit_length() - span.denominator.bit_length()) * 3 // 10 - 12)
            )
        self._moments.add(counts)
        self._add_bins(counts, 0)

    def _add_to_bins(self, totals: Numbers, low: int, high: int) -> bool:
        """The quick way, if it fits."""
        assert self.width is not None
        step = self.width * totals.scale
        if not isinstance(step, int) or step >= FITS or (high - low) // step > _MOST_BINS:
            return False
        first = -(-low // step)
        found = np.bincount(-(-totals.data // step) - first)
        self.whole = self.whole and not np.any(totals.data % totals.scale)
        self._moments.add_array(totals)
        self._add_bins({(first + place) * self.width: n for place, n in enumerate(found.tolist()) if n}, 0)
        return True

    def _add_bins(self, counts: Mapping[Number, int], least_width: Number) -> None:
        if not counts:
            return
        assert self.width is not None
        width = max(self.width, least_width)
        ends = [min(counts), max(counts), *(pick(self.counts) * self.width for pick in (min, max) if self.counts)]
        while -(-max(ends) // width) + -min(ends) // width >= _MOST_BINS:
            width = simplest(width * 10)
        if width != self.width:
            old, factor, self.counts, self.width = self.counts, width // self.width, Counter(), width
            for index, count in old.items():
                self.counts[-(-index // factor)] += count
        for value, count in counts.items():
            self.counts[-(-value // width)] += count


class RunningSums:
    """The sum of the totals between each mark and the one before, for a running mean."""

    def __init__(self, marks: Sequence[int]) -> None:
        self.marks = marks
        self.sums: dict[int, Number] = {}  # by the mark's place

    def add(self, totals: Numbers, first_roll: int, lanes: int) -> None:
        """`first_roll` counts from 0."""
        data = totals.spread(lanes)
        data = wide(data) if totals.bound * lanes < FITS else data.astype(object)
        place, start = bisect_right(self.marks, first_roll), 0
        while start < lanes:
            stop = min(lanes, self.marks[place] - first_roll)
            part = data[start:stop].sum()
            self._add(place, simplest(Fraction(part if data.dtype == object else int(part), totals.scale)))
            place, start = place + 1, stop

    def merge(self, other: "RunningSums") -> None:
        for place, part in other.sums.items():
            self._add(place, part)

    def _add(self, place: int, part: Number) -> None:
        self.sums[place] = self.sums.get(place, 0) + part
