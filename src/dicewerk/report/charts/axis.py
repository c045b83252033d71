"""Placing outcomes along a chart's horizontal axis, in bins where they are too many to draw."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import groupby, pairwise
from typing import Any

from dicewerk.language.catalog import say
from dicewerk.language.numbers import format_count, format_decimal
from dicewerk.report.charts.style import distinct, number, whole_ticks
from dicewerk.report.values import Json
from dicewerk.values import Number, Value, magnitude, simplest

_MOST_PLACES = 160
_MOST_CATEGORIES = 40
_MOST_FILLED = 400
_FINEST = 10**9  # steps along one axis
_ALWAYS_WHOLE = 40
_FAINT = 2e-5  # the share of each end that a long axis leaves out

Weighted = Sequence[tuple[Value, float]]  # ascending numbers, then labels


class Axis:
    """Numbers get a true scale. With labels, names or numbers too close for floats, each place is a category.

    With `fill`, the whole numbers or bins between the outcomes are places too, unless they are too many.
    """

    def __init__(
        self,
        series: Sequence[Weighted],
        label_text: Callable[[str], str],
        lang: str,
        *,
        fill: bool = False,
        named: Mapping[Number, str] | None = None,
    ) -> None:
        self.lang, self._named = lang, named or {}
        labels = list(dict.fromkeys(value for each in series for value, _ in each if isinstance(value, str)))
        # Sorting runs that are in order already is cheap, where a set would shuffle them.
        numbers: list[Number] = sorted(value for each in series for value, _ in each if not isinstance(value, str))
        numbers = [value for value, _ in groupby(numbers)]
        shown = numbers
        if len(numbers) > _ALWAYS_WHOLE:
            low, high = zip(*filter(None, map(_bulk, series)), strict=True)
            shown = numbers[bisect_left(numbers, min(low)) : bisect_right(numbers, max(high))]
        self.is_trimmed = len(shown) < len(numbers)
        size = max(magnitude(shown[0]), magnitude(shown[-1])) if shown else 0
        self.is_scale = (
            not (labels or named)
            and size < 1e15
            and (len(shown) == 1 or shown[-1] - shown[0] > max(size, 1e-290) / 10**9)
        )
        self.is_whole = all(type(value) is int for value in shown)
        most = _MOST_PLACES if self.is_scale else _MOST_CATEGORIES
        self.is_binned = len(shown) > most
        self.low, self.high = (shown[0], shown[-1]) if shown else (0, -1)
        fits = self.is_binned or (self.is_whole and self.high - self.low <= _MOST_FILLED)
        is_filled = fill and self.is_scale and fits
        if is_filled and not self.is_binned:
            shown = list(range(int(self.low), int(self.high) + 1))
        self.numbers = shown
        self.step = common_step(shown) if self.is_binned else min((b - a for a, b in pairwise(shown)), default=1)
        self.width: Number = self.step
        if self.is_binned:  # a whole number of steps, so that no bin holds more outcomes than its neighbour
            self.width = self.step * math.ceil(Fraction(self.high - self.low + self.step) / self.step / most)
        if is_filled and self.is_binned:
            starts = [self.low + index * self.width for index in range((self.high - self.low) // self.width + 1)]
        else:
            starts = list(dict.fromkeys(map(self._place, shown)))
        self.places: list[Any] = [*starts, *labels]
        names = [label_text(place) if isinstance(place, str) else self._name(place) for place in self.places]
        self._positions: dict[Any, Any] = dict(
            zip(self.places, map(self._middle, self.places) if self.is_scale else distinct(names), strict=True)
        )

    def summed(self, weighted: Weighted) -> Iterable[tuple[Any, Any, float]]:
        """Each place with its position and the weight that falls on it."""
        sums = dict.fromkeys(self.places, 0.0)
        for value, weight in weighted:
            if (place := self.place_of(value)) is not None:
                sums[place] += weight
        return ((place, self._positions[place], weight) for place, weight in sums.items())

    def place_of(self, value: Value) -> Value | None:
        """Return the place on which a value falls, or None if it lies beyond the ends."""
        if isinstance(value, str):
            return value
        return self._place(value) if self.low <= value <= self.high else None

    @property
    def has_gaps(self) -> bool:
        """Whether a line from place to place along a scale would pass totals that are no places."""
        step = self.width if self.is_binned else min(1, self.step)
        return self.is_scale and any(b - a != step for a, b in pairwise(self.places))

    def last_in(self, place: Number) -> Number:
        """Return the highest number that falls on a place."""
        if not self.is_binned:
            return place
        return max(place + self.width - self.step, self.numbers[bisect_left(self.numbers, place + self.width) - 1])

    def band(self, is_inside: Callable[[Value], bool]) -> list[Json]:
        """Return the rows that cover some neighbouring outcomes."""
        if not self.is_scale:
            return [
                {"x": position}
                for place, position in self._positions.items()
                if is_inside(place) and (isinstance(place, str) or is_inside(self.last_in(place)))
            ]
        inside, half = list(filter(is_inside, self.numbers)), float(self.step) / 2
        half = max(half, float(self.high - self.low) / 700)
        return [{"from": float(inside[0]) - half, "to": float(inside[-1]) + half}] if inside else []

    def bar(self, position: Any) -> Json:
        """The fields of a row for a bar at this position."""
        if not self.is_scale:
            return {"x": position}
        half = max(float(self.width) * (0.5 if len(self.places) > 60 else 0.42), float(self.high - self.low) / 700)
        return {"x": position, "from": position - half, "to": position + half}

    def channel(self, title: str, field: str = "x") -> Json:
        if not self.is_scale:
            labels = {"labelAngle": -40 if sum(map(len, self._positions.values())) > 30 else 0, "labelLimit": 170}
            return {
                "field": "x",
                "type": "ordinal",
                "title": title,
                "sort": list(self._positions.values()),
                "axis": labels,
            }
        margin = max(float(self.width) * 0.6, float(self.high - self.low) / 100)
        positions = list(self._positions.values())
        scale = {"domain": [positions[0] - margin, positions[-1] + margin], "nice": False, "zero": False}
        ticks: Json = {"grid": False, "labelOverlap": True, **({"tickMinStep": 1} if self.is_whole else {})}
        if self.is_whole and self.high - self.low <= 24:
            ticks |= whole_ticks(float(self.low), float(self.high), 24)
        return number(field, title, scale=scale, axis=ticks)

    def bar_channels(self, title: str) -> Json:
        if not self.is_scale:
            return {"x": self.channel(title)}
        return {"x": self.channel(title, "from"), "x2": {"field": "to"}, "y2": {"datum": 0}}

    def remarks(self) -> list[str]:
        remarks = [say("chart.binned", self.lang, width=self._text(self.width))] * self.is_binned
        return remarks + [say("chart.trimmed", self.lang)] * self.is_trimmed

    def _place(self, value: Number) -> Number:
        return self.low + (value - self.low) // self.width * self.width if self.is_binned else value

    def _middle(self, place: Number) -> float:
        return float(place + Fraction(self.width - self.step) / 2)

    def _name(self, place: Number) -> str:
        return self._named.get(place) or self._text(place) + " …" * self.is_binned

    def _text(self, value: Number) -> str:
        return format_count(value, self.lang) if isinstance(value, int) else format_decimal(value, self.lang)


def common_step(numbers: Sequence[Number]) -> Number:
    """Return the greatest common divisor of the gaps between ascending numbers, or a step too fine to be seen."""
    finest = Fraction(numbers[-1] - numbers[0], _FINEST)
    step: Number = 0
    for gap in {b - a for a, b in pairwise(numbers)}:
        step = simplest(Fraction(math.gcd(step.numerator, gap.numerator), math.lcm(step.denominator, gap.denominator)))
        if step < finest:  # the divisor of many fractions would grow without end
            return finest
    return step or 1


def _bulk(weighted: Weighted) -> tuple[Number, Number] | None:
    numbers = [(value, weight) for value, weight in weighted if not isinstance(value, str)]
    allowed = sum(weight for _, weight in numbers) * _FAINT

    def inner_end(pairs: Iterable[tuple[Number, float]]) -> Number:
        left_out = 0.0
        for value, weight in pairs:  # noqa: B007 (the last value is the answer)
            left_out += weight
            if left_out >= allowed:
                break
        return value

    return (inner_end(numbers), inner_end(reversed(numbers))) if numbers else None
