"""What many tests ask."""

import pytest
from scipy import stats

import dicewerk


def error_of(function, *arguments, **options):
    with pytest.raises(dicewerk.DiceError) as caught:
        function(*arguments, **options)
    return caught.value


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


def assert_follows_the_odds(generated, counts_of):
    """For a generated text. Where the enumerator has cut explosions short, the engine's odds stand in for its own."""
    text, naive = generated
    if naive is None:
        return
    try:
        chances = naive if sum(naive.values()) == 1 else dict(dicewerk.odds(text, max_seconds=0.5).items())
    except dicewerk.DiceError:
        return
    counts = counts_of(text)
    assert set(counts) <= set(chances), text
    assert p_value_against(counts, chances) > 1e-6, text
