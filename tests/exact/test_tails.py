"""Figures of cut tables are those of the uncut roll, or absent."""

import json
import math
from fractions import Fraction
from pathlib import Path

import pytest

from dicewerk import DiceError, odds
from dicewerk.exact import moments, solve
from dicewerk.exact.tails.growth import growth_of
from dicewerk.exact.tails.survey import Survey
from dicewerk.syntax.expression import prepare

CASES = json.loads((Path(__file__).parents[1] / "cases" / "tails.json").read_text(encoding="utf-8"))["cases"]
D6 = {6 * chain + last: Fraction(1, 6 ** (chain + 1)) for chain in range(300) for last in range(1, 6)}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["expression"])
def test_known_figures_are_right_or_absent(case):
    found = odds(case["expression"])
    for name in case.keys() & {"mean", "sd", "min", "max"}:
        if getattr(found, name) is None:
            assert case[name] is None or not case.get("required")
            assert found.notes or name in found.unbounded
        else:
            assert getattr(found, name) == pytest.approx(case[name], rel=1e-9)
    assert found.unbounded == case.get("unbounded", found.unbounded)
    if "error" in case:
        assert any("not ruled out" in note for note in found.to_dict()["notes"])


@pytest.mark.parametrize(
    ("body", "function"),
    [("a", lambda a: a), ("a*a*a - a", lambda a: a**3 - a), ("a*a // 7", lambda a: a * a // 7)],
)
def test_the_bound_on_lost_moments_holds(body, function):
    growth = growth_of(Survey(prepare(f"let a = d6!; {body}").tree))
    for chains in (1, 20, 100):
        lost = sum(chance * function(a) ** 2 for a, chance in D6.items() if a > 6 * chains)
        assert math.log2(lost) <= growth.lost_bits(2, -chains * math.log2(6))


@pytest.mark.parametrize("text", ["(d6!//6+1)d6!", "repeat(d6!//6+1, d6!)"])
def test_a_rolled_number_of_exploding_dice(text):
    found = odds(text)
    assert found.mean == pytest.approx(1.2 * 4.2, rel=1e-9)
    assert found.sd == pytest.approx(math.sqrt(1.2 * 10.64 + 0.24 * 4.2**2), rel=1e-9)
    assert (found.min, found.unbounded, found.notes) == (1, ["max"], [])


def test_a_mean_that_lies_wholly_beyond_the_first_cut():
    assert float(odds("d6! > 600").mean) == pytest.approx(6.0**-100, rel=1e-9, abs=0)


def test_the_table_stays_when_a_deeper_cut_costs_too_much(monkeypatch):
    monkeypatch.setattr(solve, "_DEEPER_SECONDS", 0)
    monkeypatch.setattr(solve, "_DEEPER_FACTOR", 0)
    found = odds("let a = d6!; if a > 120 then a*a*a*a*a*a*a*a else a")
    assert (found.mean, found.sd, found.median, found.exactly(1)) == (None, None, 3, Fraction(1, 6))
    assert "is left out" in found.notes[0]
    assert "is left out" in str(found)


def test_quantiles_are_absent_where_the_cut_rolls_decide():
    assert odds("d6!").quantile(1 - Fraction(1, 10**20)) is None
    assert odds("-d6!").quantile(Fraction(1, 10**20)) is None
    assert odds("d6!").quantile(1 - Fraction(1, 6**10)) == 59
    assert (odds("d6! <= 3").median, odds("-d20!").quantile(Fraction(19, 20))) == (0, -2)


def test_a_keep_that_loses_its_lowest_rolls_gives_no_quantile_among_them():
    found = odds("{" + ", ".join(["2d6!!"] * 19) + "}kh2")  # 4 has a chance of 36^-19, which is about 3e-30
    assert (found.min, found.exactly(4)) == (4, 0)
    assert found.quantile(Fraction(1, 10**40)) is None


def test_what_is_certain_reads_100_percent():
    assert odds("d6! >= 1").items() == [(1, 1)]
    assert odds('if d6! >= 1 then "yes" else "no"').exactly("yes") == 1
    assert odds('if d6! >= 4 then "yes" else "no"').at_least("yes") == 1
    assert odds("3d6!").to_dict()["outcomes"][0]["at_least"] == 1
    assert "100 %" in str(odds("3d6!"))


def test_an_error_within_the_table_is_raised():
    with pytest.raises(DiceError):
        odds("1/(d6!-20)")


def test_a_mean_with_too_many_digits_is_rounded(monkeypatch):
    monkeypatch.setattr(moments, "_MOST_EXACT_BITS", 5_000)
    values = [Fraction(1, 10**40 + face) for face in range(1, 101)]
    mean = sum(values) / 100
    found = odds(f"1/(d100+{10**40})")
    assert found.mean_fraction is None
    assert abs(found.mean / mean - 1) < 1e-18
    assert found.sd == pytest.approx(math.sqrt(sum((value - mean) ** 2 for value in values) / 100), rel=1e-14, abs=0)
    assert [value for value, _ in found.items()] == sorted(values)


@pytest.mark.parametrize(
    ("text", "low", "high", "unbounded"),
    [
        ("4d10!cs>=8f1", -4, None, ["max"]),
        ("(d4)d10!>=9cs>=8f<=2", -4, None, ["max"]),
        ("4d6!cs<=2", 0, 4, []),
        ("3d6!cs1f6", None, 3, ["min"]),
        ("count(3d6!, 1)", 0, 3, []),
        ("lowest(3d6!, 2)", 2, 10, []),
        ("3d6!<2kh1", 2, 6, []),
        ("straight(6d6!)", 1, 6, []),
        ("let r = 3d6!; count(r, >= 5) - count(r, 1)", -3, None, ["max"]),
        ("count(3d6!p, 5)", 0, None, ["max"]),
    ],
)
def test_ends_of_exploding_pools(text, low, high, unbounded):
    found = odds(text)
    assert (found.min, found.max, found.unbounded) == (low, high, unbounded)


def test_removing_dice_leaves_a_chain_endless():
    assert odds("without(2d6!, d6)").unbounded == ["max"]
    assert odds("let a = 2d6!; without(a, a)").unbounded == []


def test_keeping_more_dice_than_chains_may_keep_one_that_exploded():
    assert odds("lowest(2d6!, 3)").at_least(16) > 0
