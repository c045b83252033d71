"""A table that is made when it is first read."""

import copy
import pickle
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest

import dicewerk
from dicewerk.exact import late_odds

SIXES = "let wait(k) = if k == 2 then 0 else 1 + wait(if d6 == 6 then k + 1 else 0); wait(0)"
LONG_WALK = "let play(n) = if n == 0 or n == 400 then 0 else 1 + play(n + d{-1, 1}); play(200)"


@pytest.fixture
def tables(monkeypatch):
    """The texts whose tables have been made."""
    made, solve = [], late_odds.solve
    monkeypatch.setattr(late_odds, "solve", lambda text, *rest: made.append(text) or solve(text, *rest))
    return made


@pytest.mark.parametrize(
    ("text", "mean"),
    [
        (SIXES, 42),
        ("tries(d6 == 6) + tries(d4 == 1) * 0 + 1", 7),
        ("tries(2d6 == 7)", 6),
        ("let kill(hp) = if hp <= 0 then 0 else 1/2 + kill(hp - (d3 == 3)); kill(5)", Fraction(15, 2)),
    ],
)
def test_it_equals_the_table_that_is_made_at_once(text, mean):
    late = dicewerk.odds(text)
    assert late.mean == late.mean_fraction == mean
    assert late.to_dict() == dicewerk.compare(text).results[0].to_dict()


def test_the_mean_needs_no_table_and_threads_share_one(tables):
    odds = dicewerk.odds(SIXES)
    assert (odds.mean, tables) == (42, [])
    with ThreadPoolExecutor(4) as threads:
        chances = list(threads.map(odds.exactly, [2] * 4))
    assert chances == [pytest.approx(Fraction(1, 36), abs=1e-12)] * 4
    assert len(tables) == 1


def rounds_by_recurrence(hit_points, sides):
    rounds = [Fraction(0)] * sides
    for _ in range(hit_points):
        rounds.append(1 + sum(rounds[-sides:]) / sides)
    return rounds[-1]


@pytest.mark.parametrize(("each", "hit_points", "sides"), [("1", 70, 8), ("1/100", 60, 4), ("-50", 80, 3)])
def test_a_long_table_without_a_cut_waits_too(each, hit_points, sides, tables):
    text = f"let f(hp) = if hp <= 0 then 0 else {each} + f(hp - d{sides}); f({hit_points})"
    odds = dicewerk.odds(text)
    assert (odds.mean, tables) == (Fraction(each) * rounds_by_recurrence(hit_points, sides), [])
    assert odds.exactly(Fraction(each) * hit_points) == Fraction(1, sides ** (hit_points - 1))
    assert odds.to_dict() == dicewerk.compare(text).results[0].to_dict()


def test_it_waits_within_a_sum_but_not_for_an_error_beside_it(tables):
    rules = "let f(hp) = if hp <= 0 then 0 else 1 + f(hp - d4); let g(n) = if n == 3 then {} else g(n + 1); "
    text = rules.format(7) + "2 * f(60) - f(50) + g(0)"
    odds = dicewerk.odds(text)
    assert (odds.mean, tables) == (2 * rounds_by_recurrence(60, 4) - rounds_by_recurrence(50, 4) + 7, [])
    assert odds.to_dict() == dicewerk.compare(text).results[0].to_dict()
    for end, code in ("1 / (d2 - 1)", "invalid"), ('"word"', "invalid"), ("g(n)", "endless"):
        for whole in ("f(60) + g(0)", "g(0) + f(60)", "f(60) + 0 * g(0)"):
            with pytest.raises(dicewerk.DiceError) as raised:
                dicewerk.odds(rules.format(end) + whole)
            assert raised.value.code == code


@pytest.mark.parametrize("text", ["1 + f(hp - d8); f(10)", "1 + f(hp - 1); f(100)", "f(hp - d8); f(100)"])
def test_a_cheap_table_is_made_at_once(text, tables):
    dicewerk.odds(f"let f(hp) = if hp <= 0 then hp else {text}")
    assert len(tables) == 1


@pytest.mark.parametrize("use", [copy.deepcopy, lambda odds: pickle.loads(pickle.dumps(odds)), lambda odds: odds + 0])
def test_copies_hold_the_table(use):
    found = use(dicewerk.odds(SIXES))
    assert (found.mean, found.min) == (42, 2)
    assert found.exactly(2) == pytest.approx(Fraction(1, 36), abs=1e-12)


def test_it_can_be_shown_and_compared():
    assert "outcomes>" in repr(dicewerk.odds(SIXES))
    assert dicewerk.compare(dicewerk.odds(SIXES), "d6").results[0].mean == 42


def test_a_limit_comes_late_and_in_the_language_of_the_call():
    odds = dicewerk.odds(LONG_WALK, max_seconds=1, lang="de")
    assert odds.mean == 200 * 200
    for _ in range(2):
        with pytest.raises(dicewerk.DiceError, match="Grenze von 1 s") as raised:
            odds.items()
        assert raised.value.code == "limit"


@pytest.mark.parametrize(("end", "code"), [("1 / (d2 - 1)", "invalid"), ("1 + f(n)", "endless")])
def test_other_errors_come_at_once(end, code):
    with pytest.raises(dicewerk.DiceError) as raised:
        dicewerk.odds(f"let f(n) = if n == 3 then {end} else 1 + f(n + (d2 == 1)); f(0)")
    assert raised.value.code == code
