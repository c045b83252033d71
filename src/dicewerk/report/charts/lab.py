"""The lab: one density for each number of dice on a shared axis, and then the running mean."""

import math
from fractions import Fraction
from statistics import NormalDist

from dicewerk.language.catalog import say
from dicewerk.report.charts.axis import common_step
from dicewerk.report.charts.style import BARS, COLOURS, INK, WIDTH, document, heading, keyed, number
from dicewerk.report.charts.titles import full_title
from dicewerk.report.lab import axis_of, band
from dicewerk.report.origin import origin_line
from dicewerk.report.values import Json
from dicewerk.stats.lab import Averages, Lab
from dicewerk.values import Value

_MOST_BARS = 130
_CURVE_POINTS = 120


class DensityBars:
    """The bars of one number of dice. Each holds the same number of steps of the grid on which the averages lie."""

    def __init__(self, series: Averages, domain: tuple[float, float], rolls: int) -> None:
        assert series.expected.sd is not None
        self._step = _step(series)
        self._start = Fraction(series.outcomes[0].total) / series.dice
        reach = Fraction(min(domain[1] - domain[0], 12 * series.expected.sd))
        self._per_bar = math.ceil(reach / self._step / _MOST_BARS)
        self.width = float(self._step * self._per_bar)
        self.index_of: dict[Value, int] = {}  # by the total, for those that are drawn
        self.sums: dict[int, list[float]] = {}  # the observed and the expected count, by the index
        for average, total, count, expected in series.outcomes:
            if domain[0] <= average <= domain[1] and (count or (expected or 0) > rolls * 1e-7):
                self.index_of[total] = (Fraction(total) / series.dice - self._start) // (self._step * self._per_bar)
                sums = self.sums.setdefault(self.index_of[total], [0.0, 0.0])
                sums[0] += count
                sums[1] += expected or 0

    def middle(self, index: int) -> float:
        return float(self._start + (index * self._per_bar + Fraction(self._per_bar - 1, 2)) * self._step)

    def remarks(self, lang: str) -> list[str]:
        return [say("chart.binned", lang, width=self.width)] * (self._per_bar > 1)


def shared_domain(result: Lab) -> tuple[float, float]:
    low, high = axis_of(result)
    margin = max((high - low) / _MOST_BARS * 2, *(float(_step(series)) * 0.6 for series in result.series))
    return low - margin, high + margin


def normal_curve(series: Averages, domain: tuple[float, float]) -> list[tuple[float, float]]:
    mean, sd = series.expected
    assert mean is not None and sd is not None
    left, right = max(domain[0], mean - 5 * sd), min(domain[1], mean + 5 * sd)
    places = [left + (right - left) * point / _CURVE_POINTS for point in range(_CURVE_POINTS + 1)]
    return [(x, NormalDist(mean, sd).pdf(x)) for x in places]


def chart(result: Lab, lang: str, width: int = WIDTH) -> Json:
    domain = shared_domain(result)
    panels = [_density(series, domain, result.rolls, lang, width) for series in result.series]
    panels[-1]["encoding"]["x"]["title"] = say("chart.average", lang)
    densities = {"vconcat": panels, "resolve": {"scale": {"color": "shared"}}}
    body = {"vconcat": [densities, _running_mean(result, lang, width)], "spacing": 36}
    remarks = [say("chart.densities", lang, rolls=result.rolls), origin_line(result.origin, lang)]
    title = f"{say('lab.central', lang)}: {full_title(result.die, lang)}"
    return document(
        body | {"resolve": {"legend": {"color": "independent"}, "scale": {"color": "independent"}}},
        title,
        remarks,
        lang,
        width,
    )


def _step(series: Averages) -> Fraction:
    """Return the step of the grid on which all averages lie."""
    return Fraction(common_step([Fraction(outcome.total) for outcome in series.outcomes]), series.dice)


def _density(series: Averages, domain: tuple[float, float], rolls: int, lang: str, width: int) -> Json:
    names = [say(key, lang) for key in ("series.observed", "series.exact", "chart.normal")]
    bars, rows = DensityBars(series, domain, rolls), []
    for index, sums in bars.sums.items():
        middle = bars.middle(index)
        ends = {"x": middle - bars.width * 0.47, "to": middle + bars.width * 0.47}
        rows += [{"series": name, **ends, "y": n / rolls / bars.width} for name, n in zip(names, sums, strict=False)]
    curve = [{"series": names[2], "x": x, "y": y} for x, y in normal_curve(series, domain)]
    ends_channel = {"x2": {"field": "to"}}
    spread = say("chart.spread", lang, dice=series.dice, observed=series.observed.sd or 0.0, theory=series.expected.sd)
    return {
        "title": {**heading(spread, bars.remarks(lang), width * 5 // 4), "fontSize": 12, "offset": 4},
        "width": width,
        "height": 110,
        "encoding": {
            "x": number("x", None, scale={"domain": list(domain), "nice": False, "zero": False}, axis={"grid": False}),
            "y": number("y", say("chart.density", lang), axis={"tickCount": 3, "minExtent": 28}),
            "color": keyed("series", names, [BARS, INK, COLOURS[1]]),
        },
        "layer": [
            {
                "data": {"values": rows[::2]},
                "mark": {"type": "bar", "clip": True},
                "encoding": ends_channel | {"y2": {"datum": 0}},
            },
            {
                "data": {"values": rows[1::2]},
                "mark": {"type": "rule", "strokeWidth": 2, "clip": True},
                "encoding": ends_channel,
            },
            {"data": {"values": curve}, "mark": {"type": "line", "strokeDash": [5, 3], "strokeWidth": 2}},
        ],
    }


def _running_mean(result: Lab, lang: str, width: int) -> Json:
    names = [say(key, lang) for key in ("lab.running", "chart.expected_value", "lab.band")]
    rows = [
        {
            "roll": roll,
            "mean": mean,
            "expected": result.expected.mean,
            **dict(zip(("low", "high"), band(result, roll), strict=True)),
        }
        for roll, mean in result.running_mean
    ]
    scale = {"domain": names, "range": [COLOURS[0], INK, "#99999959"]}

    def layer(mark: Json, field: str, name: str, **more: Json) -> Json:
        y = number(field, say("lab.running", lang), scale={"zero": False})
        return {"mark": mark, "encoding": {"y": y, "color": {"datum": name, "scale": scale}, **more}}

    ticks = {"values": [10**power for power in range(len(str(result.rolls)))], "format": ",d", "labelOverlap": True}
    return {
        "title": heading(say("lab.large", lang), [say("lab.band_caption", lang)], width),
        "width": width,
        "height": 220,
        "data": {"values": rows},
        "encoding": {"x": number("roll", say("chart.rolls", lang), scale={"type": "log", "nice": False}, axis=ticks)},
        "layer": [
            layer({"type": "area"}, "low", names[2], y2={"field": "high"}),
            layer({"type": "line", "strokeDash": [5, 3], "strokeWidth": 1}, "expected", names[1]),
            layer({"type": "line", "strokeWidth": 2, "point": len(rows) == 1}, "mean", names[0]),
        ],
    }
