"""A series as it grows: its counts and running figures after some of its rolls.

All of it comes from the totals that the series itself kept, so each stage is a true start of that series.
"""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise

from dicewerk.sampling.tally import Moments
from dicewerk.stats.records import Spread, spread_of
from dicewerk.values import Value

KEPT_ROLLS = 100_000
SINGLE_ROLLS = 100


class Growth:
    """`stops` are the numbers of rolls at which the series is looked at before its end."""

    def __init__(self, first: Sequence[Value], rolls: int) -> None:
        self.stops = _stops(min(len(first), rolls - 1))
        self.singles = first[:SINGLE_ROLLS]
        self.stretches = [Counter(first[start:stop]) for start, stop in pairwise([0, *self.stops])]

    def counts(self, places: int, place_of: Callable[[Value], int | None]) -> list[list[int]]:
        """Return for each stop how many rolls fell on each place. A total may have none."""
        counts, found = [0] * places, []
        for stretch in self.stretches:
            for total, count in stretch.items():
                if (place := place_of(total)) is not None:
                    counts[place] += count
            found.append(counts.copy())
        return found

    def hits(self, is_hit: Callable[[Value], bool]) -> list[int]:
        return list(accumulate(sum(n for total, n in each.items() if is_hit(total)) for each in self.stretches))

    def spreads(self, dice: int = 1) -> list[Spread]:
        """Return for each stop the mean and the standard deviation of the totals, divided by `dice`."""
        moments, found = Moments(), []
        for stop, stretch in zip(self.stops, self.stretches, strict=True):
            moments.add({total: count for total, count in stretch.items() if not isinstance(total, str)})
            found.append(spread_of(moments.total / dice, moments.total_of_squares / dice**2, stop))
        return found


def two_errors(mean: float, sd: float, rolls: int) -> tuple[float, float]:
    """Return the band of two standard errors around an expected value."""
    return mean - 2 * sd / math.sqrt(rolls), mean + 2 * sd / math.sqrt(rolls)


def _stops(last: int) -> list[int]:
    """Return each single roll at first, and then round numbers that lie 2.5 to 10 % apart."""
    stops = list(range(1, SINGLE_ROLLS + 1))
    while stops[-1] < last:
        power = 10 ** (len(str(stops[-1])) - 1)
        stops.append(stops[-1] + (power // 10 if stops[-1] < 3 * power else power // 4))
    return [stop for stop in stops if stop <= last]
