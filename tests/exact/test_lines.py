"""The lines of a comparison can differ in advantage, a critical hit and parameters."""

from fractions import Fraction

import pytest

import dicewerk
from dicewerk.operations.odds import tabulate
from dicewerk.report.blocks import as_text
from dicewerk.report.layout import PLAIN
from dicewerk.syntax.text_options import TextOptions


def test_advantage_applies_to_each_line_that_can_take_it():
    found = dicewerk.compare("d20+5", "2d10+5", advantage=True, target=15, lang="de")
    first, second = found.to_dict()["results"]
    assert Fraction(first["target"]["at_least"]) == 1 - Fraction(9, 20) ** 2 == Fraction(7975, 10_000)
    assert Fraction(second["target"]["at_least"]) == Fraction(64, 100)
    assert (first["advantage"], second["advantage"]) == (True, False)
    assert "kein Vorteil" in second["notes"][0]
    assert f"d20+5 ({first['distinction_text']})" in str(found.chart())
    assert "Vorteil" in first["distinction_text"]


def test_a_critical_hit_doubles_each_line_that_can_take_it():
    found = dicewerk.compare("2d6+3", "10", "4d6kh3", critical=True)
    assert [each.max for each in found.results] == [27, 10, 18]
    assert [each["critical"] for each in found.to_dict()["results"]] == [True, False, False]
    assert "not doubled" in found.results[2].notes[0]


def test_macros_programs_and_sweeps_take_part():
    assert dicewerk.compare("/r 1d20", "output 2d6", advantage=True).results[0].mean == Fraction(553, 40)
    swept = dicewerk.sweep("d20+n", "d6+n", over={"n": [0, 1]}, disadvantage=True)
    assert [each.mean for each in swept.results] == [Fraction(287, 40), Fraction(327, 40), 3.5, 4.5]


def test_it_is_refused_if_no_line_can_take_it():
    with pytest.raises(dicewerk.DiceError, match="exactly one plain d20"):
        dicewerk.compare("2d6", "3d6", advantage=True)
    with pytest.raises(dicewerk.DiceError, match="exactly one plain d20"):
        dicewerk.simulate("2d6", against="3d6", advantage=True, rolls=10)


def test_a_series_gives_advantage_to_the_other_text_only_if_its_own_cannot_take_it():
    for text, mean in (("d20", 10.5), ("2d20kh1", 13.825)):
        series = dicewerk.simulate(text, against="d20", advantage=True, rolls=200, seed=1)
        assert series.to_dict()["expected"]["mean"] == pytest.approx(mean)


def test_lines_of_one_text_differ_in_their_own_parameters():
    options = TextOptions({"n": 2, "b": 1}, line_parameters=({}, {"n": 3}))
    report = tabulate(["(n)d6+b"] * 2, options)
    assert [odds.mean for odds in report.tabulation.results] == [8, 11.5]
    for shown in (str(report.chart("en")), as_text(report.as_blocks("en", PLAIN), "en", PLAIN)):
        assert "(n)d6+b (n = 2)" in shown
        assert "(n)d6+b (n = 3)" in shown
    swept = tabulate(["(n)d6+b"] * 2, options._replace(parameters={"n": 2}), over={"b": [0, 1]})
    assert [odds.mean for odds in swept.tabulation.results] == [7, 8, 10.5, 11.5]
    assert "(n)d6+b (n = 3)" in str(swept.chart("en"))
    assert sum(hasattr(block, "header") for block in swept.as_blocks("en", PLAIN)) == 2
    with pytest.raises(dicewerk.DiceError, match="one entry for each"):
        tabulate(["d6"], options)
