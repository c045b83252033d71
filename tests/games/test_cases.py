"""The known answers of whole games, in exact odds, rolls and series."""

from fractions import Fraction

import pytest
from scipy import stats
from support.cases import cases
from support.checks import error_of

import dicewerk

SERIES_ROLLS = 2000


def each_case(*, valid):
    chosen = [case for case in cases("games") if ("error" not in case) == valid]
    params = [pytest.param(case, id=case["name"]) for case in chosen]
    return pytest.mark.parametrize("case", params)


def key_of(value):
    """An outcome as the cases write it."""
    return "|".join(map(str, value)) if isinstance(value, tuple) else str(value)


def is_fraction(written):
    return isinstance(written, str) and "." not in written


def check_chances(case, found):
    table = {key_of(value): chance for value, chance in found.items()}
    for key, written in case["chances"].items():
        if case["exact"] and is_fraction(written):
            assert table[key] == Fraction(written), key
        elif case["exact"]:
            assert float(table[key]) == pytest.approx(written, rel=1e-9), key
        else:
            assert float(table[key]) == pytest.approx(float(Fraction(written)), abs=2e-12), key
    assert 1 - 1e-12 <= sum(table.values()) <= 1


def check_mean(case, found, as_json):
    if case["mean"] is None:
        assert found.mean is None
    elif case["exact_mean"] and is_fraction(case["mean"]):
        assert Fraction(as_json["mean_fraction"]) == found.mean == Fraction(case["mean"])
    elif case["exact_mean"] or found.mean is not None:
        assert float(found.mean) == pytest.approx(float(Fraction(case["mean"])), rel=1e-9)
        assert as_json.get("mean_fraction") or not case["exact_mean"]


@each_case(valid=True)
def test_odds(case):
    found = dicewerk.odds(case["expression"], parameters=case.get("parameters"))
    as_json = found.to_dict()
    assert as_json["error_bound"] <= (0 if case["exact"] else 1e-12)
    check_chances(case, found)
    check_mean(case, found, as_json)
    assert as_json["given"] == case.get("given")
    assert found.given == (Fraction(case["given"]) if "given" in case else None)


@each_case(valid=False)
def test_errors(case):
    assert error_of(dicewerk.odds, case["expression"]).code == case["error"]


@each_case(valid=True)
def test_rolls(case):
    """The cases list at most six outcomes, so only a shorter table shows what is impossible."""
    options = {"parameters": case.get("parameters"), "seed": case["name"]}
    first, again = (dicewerk.roll(case["expression"], **options).total for _ in range(2))
    assert first == again
    assert key_of(first) in case["chances"] or len(case["chances"]) == 6


@each_case(valid=True)
def test_series(case):
    options = {"parameters": case.get("parameters"), "seed": case["name"]}
    series = dicewerk.simulate(case["expression"], rolls=SERIES_ROLLS, **options)
    counts = {key_of(value): count for value, count, *_ in series.outcomes}
    assert sum(counts.values()) == SERIES_ROLLS
    for key, written in case["chances"].items():
        assert stats.binomtest(counts.get(key, 0), SERIES_ROLLS, float(Fraction(written))).pvalue > 1e-6, key
