"""What many tests ask."""

from collections import Counter

import pytest
from hypothesis import given, settings
from scipy import stats

import dicewerk
from support import naive
from support.generated import texts


def error_of(function, *arguments, **options):
    with pytest.raises(dicewerk.DiceError) as caught:
        function(*arguments, **options)
    return caught.value


def table_of(text):
    """The engine's table, with records as plain tuples, as the naive enumerator has them."""
    return {tuple(key) if isinstance(key, tuple) else key: chance for key, chance in dicewerk.odds(text).items()}


def compared_with_naive(expression):
    """Assert that the engine agrees with the naive enumerator, and return "checked", "invalid" or "too large"."""
    text = naive.text(expression)
    try:
        expected = naive.odds(expression)
    except naive.TooLarge:
        return "too large"
    except naive.Invalid:
        assert error_of(dicewerk.odds, text).code == "invalid", text
        return "invalid"
    assert table_of(text) == expected, text
    return "checked"


def p_value_against(counts, chances):
    """SciPy's test of counts against chances, with all rare outcomes in one class."""
    rolls = sum(counts.values())
    common = [value for value, chance in chances.items() if chance * rolls >= 10]
    observed, expected = [counts.get(value, 0) for value in common], [float(chances[value]) * rolls for value in common]
    rest = rolls - sum(expected)
    if rest >= 5:
        observed, expected = [*observed, rolls - sum(observed)], [*expected, rest]
    elif common:
        observed[-1] += rolls - sum(observed)
        expected[-1] += rest
    return stats.chisquare(observed, expected).pvalue if len(observed) > 1 else 1


def check_generated(check, examples, strategy=texts, **options):
    """Run `check` on generated texts, and count the different texts by the words that it returns for each.

    A check says what it really did, such as "checked" or "too costly", so that a test can refuse to pass on too little.
    The count also has "texts", and "several outcomes".
    """
    found = {}

    @settings(max_examples=examples, database=None)
    @given(strategy(**options))
    def run(case):
        if case.text not in found:
            found[case.text] = ["texts", *["several outcomes"] * case.has_several_outcomes, *check(case)]

    run()
    census = Counter(word for words in found.values() for word in words)
    print(dict(census))
    least_share = 0.65 if examples >= 300 else 0.5  # a small sample strays further
    assert census["several outcomes"] >= least_share * census["texts"], census
    return census


def odds_unless_costly(case):
    """The engine's odds of a generated text that is valid, or None if they take too long."""
    try:
        return dicewerk.odds(case.text, max_seconds=0.3)
    except dicewerk.DiceError as error:
        assert error.code == "limit", case
        return None


def assert_follow_the_odds(counts_of, examples, **options):
    """`counts_of` rolls a text many times. Where explosions cut the enumerator short, the engine's odds stand in."""

    def check(case):
        if case.odds is None:
            try:
                counts_of(case.text)
            except dicewerk.DiceError as error:
                assert error.code in ("invalid", "endless"), case
                return ["refused"]
            return ["no invalid roll came up"]
        counts, chances = counts_of(case.text), case.odds
        if case.is_cut:
            if (found := odds_unless_costly(case)) is None:
                return ["too costly"]
            chances = dict(found.items())
        assert set(counts) <= set(chances), case
        assert p_value_against(counts, chances) > 1e-7, case
        return ["checked", *["cut"] * case.is_cut]

    census = check_generated(check, examples, explosions=True, **options)
    assert census["checked"] >= 0.4 * examples, census
    assert census["cut"] >= 0.08 * examples, census
    assert census["no invalid roll came up"] <= 1 + census["refused"], census
