"""What is said about real dice, and that it holds in simulation."""

import math
from itertools import product

import numpy as np
import pytest
from scipy import stats
from support.cases import cases
from support.checks import error_of

from dicewerk import check, odds


def verdict(counts, die="d6", **options):
    values = [value for value, _ in odds(die).items()]
    return check(dict(zip(values, counts, strict=True)), die=die, **options).results[0]


def share_flagged(die, rolls, value=None, ratio=1, runs=1000):
    chances = {outcome: float(chance) for outcome, chance in odds(die).items()}
    shrink = (1 - ratio * chances[value]) / (1 - chances[value]) if value else 1
    loaded = [chance * (ratio if outcome == value else shrink) for outcome, chance in chances.items()]
    return (
        sum(verdict(counts, die).flagged for counts in np.random.default_rng(1).multinomial(rolls, loaded, runs)) / runs
    )


@pytest.mark.parametrize("case", cases("power"), ids=lambda case: case["die"])
def test_rolls_needed(case):
    power = check([3, 4, 5], die=case["die"], alpha=case["alpha"]).results[0].power
    assert case["rolls_needed"] <= power.rolls_needed <= 1.1 * case["rolls_needed"]
    assert power.value == case.get("value", power.value)


@pytest.mark.parametrize(("die", "rolls"), [("d6", 120), ("2d6", 80), ("d20", 90)])
def test_fair_dice_are_flagged_at_the_rate_alpha(die, rolls):
    assert 0.025 < share_flagged(die, rolls) < 0.07


@pytest.mark.parametrize(("die", "rolls"), [("d6", 60), ("2d6", 100), ("d20", 200), ("d20", 60)])
def test_loaded_dice_are_caught_as_often_as_claimed(die, rolls):
    value, ratio, _ = check({4: rolls}, die=die).results[0].power
    assert share_flagged(die, rolls, value, ratio) == pytest.approx(0.8, abs=0.04)


def test_the_rolls_needed_are_enough():
    needed = check([1], die="d6").results[0].power.rolls_needed
    assert share_flagged("d6", needed, 6, 1.25) == pytest.approx(0.8, abs=0.04)


def test_monte_carlo_against_all_possible_series():
    squares = [sum(rolls.count(face) ** 2 for face in range(4)) for rolls in product(range(4), repeat=7)]
    found = verdict([5, 1, 1, 0], "d4")
    assert found.method == "monte_carlo"
    assert found.p_value == pytest.approx(sum(each >= 27 for each in squares) / len(squares), abs=0.004)
    assert [verdict(counts).method for counts in ([5, 5, 5, 5, 5, 4], [5] * 6)] == ["monte_carlo", "chi_square"]


def test_with_no_test_possible_it_says_so():
    result = check([7, 8, 2], die="2d6")
    assert (result.results[0].p_value, result.results[0].flagged) == (None, False)
    assert "too few rolls" in str(result)


def test_intervals_allow_for_all_faces():
    found = verdict([40, 23, 19, 23, 20, 15])
    assert {face.interval for face in found.outcomes} == {stats.binom.interval(1 - 0.05 / 6, 140, 1 / 6)}
    assert [face.value for face in found.outcomes if face.stands_out] == [1]
    assert found.mean == pytest.approx(425 / 140)


def test_no_evidence_never_reads_as_fair_and_a_perfect_fit_is_remarked():
    plain, perfect = (
        str(check(dict(enumerate(counts, 1)), die="d6")) for counts in ([90, 104, 112, 95, 99, 100], [100] * 6)
    )
    assert "does not prove fairness" in plain
    assert ("suspiciously" in plain, "suspiciously" in perfect) == (False, True)


def test_several_columns():
    columns = [[45, 30, 30, 30, 30, 15], [15, 30, 30, 30, 30, 45], [41, 30, 30, 30, 30, 19], [28, 32, 25, 35, 30, 30]]
    result = check(
        "face,A,B,C,D\n"
        + "".join(f"{f},{','.join(map(str, row))}\n" for f, row in enumerate(zip(*columns, strict=True), 1)),
        die="d6",
    )
    a, _, c, d = (stats.chisquare(column) for column in columns)
    holm = [4 * a.pvalue, 4 * a.pvalue, 2 * c.pvalue, d.pvalue]
    assert [each.adjusted_p_value for each in result.results] == pytest.approx(holm)
    assert [each.flagged for each in result.results] == [True, True, False, False]
    assert result.pooled.p_value == pytest.approx(stats.chisquare(np.sum(columns, axis=0)).pvalue)
    assert not result.pooled.flagged
    total = 2 * a.statistic + c.statistic + d.statistic
    assert result.combined == pytest.approx((total, 20, stats.chi2.sf(total, 20)))


@pytest.mark.parametrize("alpha", [0, 1, -0.1, math.nan, "0.05"])
def test_bad_alpha(alpha):
    assert error_of(check, [1, 2], die="d6", alpha=alpha).code == "invalid"
