"""Series: their layout, that they follow the odds, and their test."""

import math
import statistics
from collections import Counter
from fractions import Fraction

import pytest
from scipy import stats
from support.cases import cases
from support.checks import assert_follow_the_odds, error_of, p_value_against
from support.sfc32 import series_of_plain_dice

from dicewerk import simulate
from dicewerk.sampling import pools, series
from dicewerk.stats.fit import tail


def counts_of(result):
    return {each.value: each.count for each in result.outcomes if each.count}


@pytest.mark.parametrize(("count", "sides"), [(1, 6), (3, 6), (7, 6), (20, 20), (2, 100), (2, 1_000_000_000), (2, 1)])
def test_the_layout_against_a_plain_loop(count, sides):
    rolls = 32768 * (4 if count * sides < 1000 and count < 4 else 1) + 1000
    totals = series_of_plain_dice("abc", count, sides, rolls)
    for text in (f"{count}d{sides}", f"{count}d{sides}kh{count}"):  # summed at once, and die by die
        result = simulate(text, rolls=rolls, seed="abc")
        assert counts_of(result) == Counter(totals)
        assert result.observed == pytest.approx((statistics.fmean(totals), statistics.stdev(totals)), rel=1e-12)


def test_series_follow_the_odds():
    assert_follow_the_odds(lambda text: counts_of(simulate(text, rolls=4000, seed=text, max_seconds=0.01)), 400)


@pytest.mark.parametrize("case", cases("mechanics"), ids=lambda case: case["name"])
def test_known_mechanics(case):
    counts = counts_of(simulate(case["expression"], rolls=100_000, seed="mechanics"))
    chances = {value: Fraction(chance) for value, chance in case["distribution"].items()}
    assert p_value_against({str(value): count for value, count in counts.items()}, chances) > 1e-4


@pytest.mark.parametrize(
    "text", ["4d6!!ro1kh3", "(d4)d6!p + 2d4", "let p = 5d6; if sets(p) > d8 then wins(p, 3d8) else p/2"]
)
def test_fewer_lanes_at_once_give_the_same(text, monkeypatch):
    whole = simulate(text, rolls=20_000, seed="x").to_dict()
    monkeypatch.setattr(pools, "_MOST_BYTES", 40_000)
    assert simulate(text, rolls=20_000, seed="x").to_dict() == whole


@pytest.mark.parametrize(("text", "rolls"), [("3d6", 52_000_000), ("d1000000000", 13_000_000)])
def test_more_cores_give_the_same(text, rolls, monkeypatch):
    alone = simulate(text, rolls=rolls, seed="x", cores=1).to_dict()
    collected, result = [], series.Worker.result
    monkeypatch.setattr(series.Worker, "result", lambda worker: collected.append(result(worker)) or collected[-1])
    monkeypatch.setattr(series, "_WORTH_HELPERS", 0)
    monkeypatch.setattr(series, "_SECONDS_PER_TASK", 0)
    assert simulate(text, rolls=rolls, seed="x", cores=3).to_dict() == alone
    assert collected


def test_a_fresh_seed_repeats_the_run():
    first = simulate("3d6")
    assert (first.rolls, first.source, len(first.seed), first.seed[0]) == (10_000, "system", 33, "s")
    assert simulate("3d6", seed=first.seed).outcomes == first.outcomes != simulate("3d6").outcomes


@pytest.mark.parametrize(
    ("text", "change"),
    [
        ("3d6*4611686018427387904", lambda total: total << 62),
        ("3d6*3000000000*3000000000 - 7", lambda total: total * 9 * 10**18 - 7),
        ("3d6 + 9223372036854775800", lambda total: total + 2**63 - 8),
        ("3d{100000000000000000001..100000000000000000006}", lambda total: total + 3 * 10**20),
        ("100000000000000000000/3d6", lambda total: Fraction(10**20, total)),
        ("round(3d6/-4)", lambda total: -((total + 2) // 4)),
    ],
    ids=range(6),
)
def test_totals_beyond_64_bits_and_fractions(text, change):
    assert counts_of(simulate(text, rolls=3000, seed="x")) == Counter(
        map(change, series_of_plain_dice("x", 3, 6, 3000))
    )


def test_many_totals_are_counted_in_ranges():
    totals = series_of_plain_dice("x", 1, 1_000_000, 150_000)
    result = simulate("d1000000", rolls=150_000, seed="x")
    assert result.outcomes is None
    expected = Counter((total - 1) // 1000 * 1000 + 1 for total in totals)
    assert [tuple(each) for each in result.bins] == [
        (low, low + 999, expected[low], 150) for low in range(1, 10**6, 1000)
    ]
    assert result.observed == pytest.approx((statistics.fmean(totals), statistics.stdev(totals)), rel=1e-12)
    assert result.chi_square.p_value == pytest.approx(stats.chisquare(list(expected.values())).pvalue)


def test_without_exact_odds_it_still_runs():
    result = simulate("d1000000000", rolls=5, seed="x")
    assert (result.expected, result.chi_square, sum(counts_of(result).values())) == (None, None, 5)
    assert "out of reach" in str(result)
    assert simulate("6/(d1000-1)", rolls=5, seed="x").expected is None
    assert error_of(simulate, "6/(d6-1)", seed="x").code == "invalid"


def test_classes_and_statistic():
    result = simulate("3d6", rolls=200, seed="x")
    assert result.expected == pytest.approx((10.5, math.sqrt(3 * 35 / 12)))
    fit = result.chi_square
    assert [each[:2] for each in fit.classes] == [(3, 5), *((n, n) for n in range(6, 16)), (16, 18)]
    peer = stats.chisquare([each.observed for each in fit.classes], [each.expected for each in fit.classes])
    assert (fit.statistic, fit.df, fit.p_value) == pytest.approx((peer.statistic, 11, peer.pvalue), rel=1e-10)
    assert len(simulate("d6", rolls=30).chi_square.classes) == 6


@pytest.mark.parametrize("df", [1, 2, 5, 99, 20_000])
@pytest.mark.parametrize("p_value", [0.999, 0.5, 1e-5, 1e-290])
def test_the_tail_against_scipy(df, p_value):
    statistic = float(stats.chi2.isf(p_value, df))
    assert float(tail(statistic, df)) == pytest.approx(stats.chi2.sf(statistic, df), rel=1e-8, abs=0)


@pytest.mark.parametrize("text", ["3d6", "4d6kh3", "2d8ro<=2", "2d6!"])
def test_p_values_of_fair_dice_are_uniform(text):
    p_values = [simulate(text, rolls=2000, seed=seed).chi_square.p_value for seed in range(300)]
    assert stats.kstest(p_values, "uniform").pvalue > 0.001


def test_a_loaded_die_is_caught():
    result = simulate("d{1..6,6}", against="d6", rolls=1000, seed="x")
    assert (result.expected.mean, result.impossible) == (3.5, [])
    assert result.chi_square.p_value < 1e-9


def test_a_total_that_the_other_cannot_give_refutes_it():
    result = simulate("d7", against="d6", rolls=100, seed="x")
    assert (result.impossible, result.chi_square.p_value) == ([7], 0)
    assert "gave 7, which d6 cannot give" in str(result)


@pytest.mark.parametrize(("text", "needed"), [("d6", 10), ("2d6", 12), ("d20 == 20", 100), ("d6! >= 8", 36)])
def test_it_says_how_many_rolls_a_test_needs(text, needed):
    too_few = simulate(text, rolls=needed - 1)
    assert too_few.chi_square is None
    assert f"at least {needed}," in str(too_few)
    assert simulate(text, rolls=needed).chi_square.df == 1


def test_one_roll_has_no_spread():
    assert simulate("d6", rolls=1).observed.sd is None


@pytest.mark.parametrize(("rolls", "code"), [(0, "invalid"), (1.5, "invalid"), (10**10 + 1, "limit")])
def test_bad_numbers_of_rolls(rolls, code):
    assert error_of(simulate, "d6", rolls=rolls).code == code
