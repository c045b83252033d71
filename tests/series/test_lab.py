"""The lab."""

import math
import statistics
from collections import Counter
from itertools import accumulate

import pytest
from support.checks import error_of
from support.sfc32 import series_of_plain_dice

from dicewerk import lab


def test_averages_and_the_running_mean_against_a_plain_loop():
    result = lab(dice=(1, 5), rolls=40_000, seed="abc")
    for series in result.series:
        averages = [total / series.dice for total in series_of_plain_dice("abc", series.dice, 6, 40_000, series.dice)]
        assert {each.average: each.count for each in series.outcomes if each.count} == Counter(averages)
        assert series.observed == pytest.approx((statistics.fmean(averages), statistics.stdev(averages)))
        assert series.expected == pytest.approx((3.5, math.sqrt(35 / 12 / series.dice)))
    sums = list(accumulate(series_of_plain_dice("abc", 1, 6, 40_000, 1)))
    assert result.running_mean == [(roll, sums[roll - 1] / roll) for roll, _ in result.running_mean]


def test_a_long_run_has_few_points():
    rolls = [mark.roll for mark in lab(dice=[1], rolls=5_000_000, seed="x").running_mean]
    assert (rolls[0], rolls[-1]) == (1, 5_000_000)
    assert 500 < len(rolls) <= 2000


@pytest.mark.parametrize("die", ["d{1,1,1,2,6}", "2d4kh1", "d6!", "d4/2"])
def test_the_chart_draws_densities(die):
    result = lab(die=die, seed="x")
    assert [series.dice for series in result.series] == [1, 2, 5, 10]
    for panel in result.chart()["vconcat"][0]["vconcat"]:
        for layer in panel["layer"][:2]:
            area = sum(bar["y"] * (bar["to"] - bar["x"]) / 0.94 for bar in layer["data"]["values"])
            assert area == pytest.approx(1, abs=0.005)


@pytest.mark.parametrize(
    "options",
    [
        {"sides": 1},
        {"die": "d{3,3}"},
        {"die": "@pbta"},
        {"dice": [0]},
        {"dice": "1,x"},
        {"rolls": 0},
        {"die": "d6", "sides": 6},
    ],
)
def test_bad_settings(options):
    assert error_of(lab, **options).code == "invalid"
