"""Each text of another tool has the odds of its counterpart in our notation, whether it is worked out or rolled."""

from collections import Counter

import pytest
from support.cases import cases
from support.checks import p_value_against

import dicewerk

pytestmark = pytest.mark.parametrize("case", cases("dialects"), ids=lambda case: f"{case['dialect']} {case['text']}")


def chances(text, **options):
    return {value: float(chance) for value, chance in dicewerk.odds(text, **options).items() if chance > 1e-9}


def test_odds(case):
    found = dicewerk.odds(case["text"], dialect=case["dialect"])
    assert found.dialect == case["dialect"]
    assert float(found.mean) == pytest.approx(case["mean"], abs=1e-6)
    expected = pytest.approx(chances(case["same_odds_as"]), abs=1e-9)
    assert chances(case["text"], dialect=case["dialect"]) == expected
    assert chances(found.translation, dialect="dicewerk") == expected


def test_rolls_and_series(case):
    expected = dict(dicewerk.odds(case["same_odds_as"]).items())
    rolled = dicewerk.roll(case["text"], dialect=case["dialect"], times=300, seed="abc")
    assert p_value_against(Counter(each.total for each in rolled.rolls), expected) > 1e-5
    series = dicewerk.simulate(case["text"], dialect=case["dialect"], rolls=3_000, seed="abc")
    assert p_value_against({each.value: each.count for each in series.outcomes if each.count}, expected) > 1e-5


def test_without_a_dialect_no_other_odds_are_given_in_silence(case):
    try:
        found = dicewerk.odds(case["text"])
    except dicewerk.DiceError as error:
        assert error.code in ("syntax", "ambiguous")
    else:
        is_same = chances(case["text"]) == pytest.approx(chances(case["same_odds_as"]), abs=1e-9)
        said = " ".join(found.notes)
        assert is_same or f'dialect="{case["dialect"]}"' in said or "was read as" in said
