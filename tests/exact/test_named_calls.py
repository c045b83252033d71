"""A call that comes back may get a name before numbers are added to it."""

from fractions import Fraction

import pytest

import dicewerk

PAY_TO_ROLL = "let play() = let r = d6; best(r, (let again = play(); again - 1)); play()"


@pytest.mark.parametrize(
    ("text", "mean"),
    [
        ("let wait() = if d6 == 6 then 1 else let rest = wait(); rest + 1; wait()", 6),
        ("let run() = let r = d6; if r == 1 then 0 else let b = d2; let rest = run(); r + b + rest; run()", 27.5),
        ("let f() = if d6 == 6 then 1 else let foe = f(); 1 - foe; f()", Fraction(6, 11)),
        ("let f() = if d6 == 6 then 1 else let foe = f(); -foe; f()", Fraction(1, 11)),
        ("let f() = if d2 == 1 then 2d2 else let again = f(); again; highest(f())", Fraction(7, 4)),
        (PAY_TO_ROLL, 4),
    ],
)
def test_the_mean_is_exact(text, mean):
    assert dicewerk.odds(text).mean_fraction == mean


def test_rolls_make_the_choice_that_the_odds_make():
    plain = PAY_TO_ROLL.replace("(let again = play(); again - 1)", "play() - 1")
    named, direct = ([it.total for it in dicewerk.roll(t, times=20, seed="a").rolls] for t in (PAY_TO_ROLL, plain))
    assert named == direct


def test_the_option_is_shown_as_it_was_written():
    assert "let again = play(); again - 1" in str(dicewerk.odds(PAY_TO_ROLL).to_dict()["choices"])


def test_a_name_that_is_read_twice_holds_one_roll():
    odds = dicewerk.odds("let f(n) = if n == 0 then d6 else let r = f(n - 1); r - r; f(2)")
    assert odds.items() == [(0, 1)]


def test_a_call_is_made_even_if_its_name_is_never_reached():
    with pytest.raises(dicewerk.DiceError) as caught:
        dicewerk.odds("let f(n) = if n == 0 then 1/n else let r = f(n - 1); if n > 5 then r + 1 else 0; f(2)")
    assert caught.value.code == "invalid"
