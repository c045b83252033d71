"""What is said about real dice, and that it holds in simulation."""

import math
from itertools import product

import numpy as np
import pytest
from scipy import stats
from support.cases import cases
from support.checks import error_of

from dicewerk import check, odds
from dicewerk.exact.budget import Budget
from dicewerk.exact.odds import Odds
from dicewerk.stats.check import run_check
from dicewerk.syntax.expression import prepare


def verdict(counts, die="d6", **options):
    values = [value for value, _ in odds(die).items()]
    return check(dict(zip(values, counts, strict=True)), die=die, **options).results[0]


def share_flagged(die, rolls, value=None, ratio=1, runs=1000):
    chances = {outcome: float(chance) for outcome, chance in odds(die).items()}
    shrink = (1 - ratio * chances[value]) / (1 - chances[value]) if value else 1
    loaded = [chance * (ratio if outcome == value else shrink) for outcome, chance in chances.items()]
    exact = Odds(prepare(die), Budget())  # one for all runs, since most of a verdict's time goes into facts of the die
    series = np.random.default_rng(1).multinomial(rolls, loaded, runs).tolist()
    checks = (run_check(exact, [(None, dict(zip(chances, counts, strict=True)))], 0.05, Budget()) for counts in series)
    return sum(each.results[0].flagged for each in checks) / runs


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


def tally_of(columns, die="d6", **options):
    names = [f"Die {chr(65 + place)}" for place in range(len(columns))]
    rows = [["face", *names], *zip([value for value, _ in odds(die).items()], *columns, strict=True)]
    return check("\n".join(",".join(map(str, row)) for row in rows), die=die, layout="tally", **options)


def test_the_combined_test_agrees_with_sparse_parts():
    result = tally_of([[0, 8, 0, 8, 0, 8]] * 3)
    assert result.combined[:2] == (3 * stats.chisquare([0, 8, 0, 8, 0, 8]).statistic, 15)
    assert 0 < result.combined.p_value < min(each.p_value for each in result.results) / 100
    assert "simulated fair dice" in " ".join(str(result).split())


def test_the_combined_test_of_coins_against_all_possible_series():
    exact = sum(
        math.comb(16, a) * math.comb(9, b) / 2**25
        for a, b in product(range(17), range(10))
        if 9 * (2 * a - 16) ** 2 + 16 * (2 * b - 9) ** 2 >= 9 * 8**2 + 16 * 3**2
    )
    assert tally_of([[12, 4], [3, 6]], "d2").combined == pytest.approx((5, 2, exact), abs=0.004)


def test_the_combined_test_of_one_testable_die_is_that_test():
    result = tally_of([[0, 8, 0, 8, 0, 8], [0, 1, 0, 0, 0, 0]])
    assert result.combined.p_value == result.results[0].p_value


@pytest.mark.parametrize(("die", "sizes"), [("d20", (5, 10, 120)), ("d2", (4, 16, 16)), ("d6>=6", (10, 30, 200))])
def test_fair_dice_together_are_flagged_at_the_rate_alpha(die, sizes):
    exact, generator = Odds(prepare(die), Budget()), np.random.default_rng(2)
    values, chances = zip(*((value, float(chance)) for value, chance in odds(die).items()), strict=True)

    def is_flagged():
        columns = [(None, dict(zip(values, generator.multinomial(n, chances).tolist(), strict=True))) for n in sizes]
        return run_check(exact, columns, 0.2, Budget()).combined.p_value <= 0.2

    assert 0.12 < np.mean([is_flagged() for _ in range(200)]) < 0.27


@pytest.mark.parametrize(("die", "chance"), [("d2", 1 / 2), ("d6>=6", 1 / 6), ("d20>=2", 19 / 20)])
@pytest.mark.parametrize("rolls", [1, 5, 16, 59, 1000, 10**6, 10**9])
def test_two_outcomes_against_scipy(die, chance, rolls):
    sd = math.sqrt(rolls * chance * (1 - chance))
    for count in {min(rolls, max(0, round(rolls * chance + z * sd))) for z in (-9, -2, -0.5, 0, 1, 1.97, 3, 20)}:
        found = verdict([rolls - count, count], die)
        assert found.method == "binomial"
        assert found.p_value == pytest.approx(stats.binomtest(count, rolls, chance).pvalue, rel=1e-6, abs=0)
        assert [face.stands_out for face in found.outcomes] == [found.flagged] * 2


def test_the_most_tosses_follow_the_normal_curve():
    excess = 4 * 10**7
    found = verdict([10**15 // 2 - excess, 10**15 // 2 + excess], "d2")
    assert found.p_value == pytest.approx(2 * stats.norm.sf(2 * excess / 10**7.5), rel=1e-5)


def test_sixteen_tosses_keep_to_the_level():
    assert [heads for heads in range(17) if not verdict([heads, 16 - heads], "d2").flagged] == list(range(4, 13))


@pytest.mark.parametrize(("die", "chance"), [("d2", 1 / 2), ("d3>=2", 2 / 3)])
def test_the_power_with_two_outcomes(die, chance):
    def noticed(rolls, ratio):
        flagged = [count for count in range(rolls + 1) if stats.binomtest(count, rolls, chance).pvalue <= 0.05]
        return stats.binom.pmf(flagged, rolls, ratio * chance).sum()

    power = verdict([20, 20], die).power
    assert noticed(40, power.detectable_ratio) == pytest.approx(0.8, abs=0.001)
    assert noticed(power.rolls_needed * 3 // 4, 1.25) < 0.8 <= noticed(power.rolls_needed, 1.25)


def test_an_even_split_is_suspicious_only_where_it_is_rare():
    assert stats.binom.pmf(3000, 6000, 0.5) > 0.01 > stats.binom.pmf(3500, 7000, 0.5)
    assert [verdict([half, half], "d2").too_good for half in (8, 3000, 3500)] == [False, False, True]


@pytest.mark.parametrize(
    ("columns", "sentence"),
    [
        ([[9, 11, 10, 8, 12, 10]], "No evidence of bias in 60 rolls."),
        ([[12, 12, 12, 12, 12, 30]], "Evidence of bias in 90 rolls: 6 (too often)."),
        ([[9, 11, 10, 8, 12, 10]] * 2, "No evidence of bias in any of the 2 dice."),
        ([[9, 11, 10, 8, 12, 10], [9, 11, 10, 8, 12, 40]], "Evidence of bias in 1 of 2 dice: Die B."),
        ([[10, 10, 10, 10, 10, 20]] * 3, "but their pooled rolls give evidence"),
        ([[3, 10, 10, 10, 10, 17], [17, 10, 10, 10, 10, 3]], "but their tests together give evidence"),
    ],
)
def test_the_summary(columns, sentence):
    result = tally_of(columns)
    assert sentence in result.summary_text
    assert result.summary_text == result.to_dict()["summary_text"]
