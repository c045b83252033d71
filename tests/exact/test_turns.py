"""Rules that subtract their own result, and small circles."""

import random
from fractions import Fraction

import pytest
from support import naive
from support.generated_games import die, n, op

import dicewerk
from dicewerk.exact.rules import exact_push, game
from dicewerk.exact.rules.compiled import CompiledSteps

A, B = ("name", "a"), ("name", "b")


def generated(seed):
    one = random.Random(seed).choice
    call = ("rule", "go", op(B, "-", one([n(1), die(2)])), A)
    if one([True, False, False]):
        end, again = op(B, ">", die(2)), one([("not", call), ("not", ("if", op(die(2), "==", n(1)), call, n(1)))])
    else:
        end, inner = op(B, "-", die(2)), one([call, op(die(2), "+", call), op(B, "-", call), op(call, "-", A)])
        again = one([("negative", inner), op(n(1), "-", inner), op(die(3), "-", inner), op(n(-1), "*", inner)])
    return ("rules", [("go", ["a", "b"], ("if", op(A, "<=", n(0)), end, again))], ("rule", "go", n(2), n(3)))


@pytest.mark.parametrize("is_compiled", [True, False])
def test_generated_rules(is_compiled, monkeypatch):
    wanted, fresh_step = [], game.Game.fresh_step
    monkeypatch.setattr(
        game.Game, "fresh_step", lambda self, state: wanted.append(state.wanted) or fresh_step(self, state)
    )
    if not is_compiled:
        monkeypatch.setattr(CompiledSteps, "step", lambda *_: None)
    negated = 0
    for expression in map(generated, range(20)):
        wanted.clear()
        text = naive.text(expression)
        assert dict(dicewerk.odds(text).items()) == naive.odds(expression, 10**6), text
        negated += "negative" in wanted
    assert negated > 12  # in the others, two signs cancel


@pytest.mark.parametrize("rest", ["1 - f()", "not f()"])
def test_the_first_to_roll_a_six(rest):
    odds = dicewerk.odds(f"let f() = if d6 == 6 then 1 else {rest}; f()")
    assert dict(odds.items()) == {0: Fraction(5, 11), 1: Fraction(6, 11)}


def test_not_is_no_subtraction_where_results_are_not_truths():
    odds = dicewerk.odds("let f(n) = if n == 0 then d3 - 1 else not f(n - 1); f(1)")
    assert odds.exactly(1) == Fraction(1, 3)


def test_a_circle_that_subtracts_and_adds_has_an_exact_mean():
    # m = 1/2 * 0 + 1/2 * (3/2 - m)
    assert dicewerk.odds("let f() = if d2 == 1 then 0 else d2 - f(); f()").mean_fraction == Fraction(1, 2)


@pytest.mark.parametrize(
    "text",
    [
        "let f(a, b) = if a <= 0 then -b else -f(b - (d4 > 1) * d3, a); f(5, 6)",
        'let f(a, t) = if a <= 0 then pick(t, "x", "y", "z") else f(a - (d6 > t) * d2, t % 3 + 1); f(4, 1)',
        "let f(n) = if n == 0 or n == 6 then 0 else let s = d3 - 2; s + f(n + s); f(2)",
    ],
)
def test_small_circles_agree_with_their_equations(text, monkeypatch):
    opened, with_step_taken = [], exact_push._with_step_taken
    monkeypatch.setattr(exact_push, "_with_step_taken", lambda *given: opened.append(1) or with_step_taken(*given))
    found = dicewerk.odds(text)
    assert opened
    assert not found.error_bound
    monkeypatch.setattr(exact_push, "_LARGEST_CIRCLE", 0)
    assert found.items() == dicewerk.odds(text).items()


def test_what_a_fair_walk_wins_is_exact():
    odds = dicewerk.odds("let f(n) = if n == 0 or n == 20 then 0 else let s = d{-1, 1}; s + f(n + s); f(5)")
    assert dict(odds.items()) == {-5: Fraction(3, 4), 15: Fraction(1, 4)}
