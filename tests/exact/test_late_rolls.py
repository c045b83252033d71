"""Rules whose calls all pass new dice, against the naive enumerator."""

import random

import pytest
from support import naive
from support.checks import error_of
from support.generated_games import n, op

import dicewerk
from dicewerk.exact import solve
from dicewerk.exact.rules import late_rolls

P, LEFT = ("name", "p"), ("name", "left")


def generated(seed):
    one = random.Random(seed).choice
    size, twos = ("call", "size", P), ("count", P, "==", n(2))
    reads = [twos, ("call", "highest", P, n(1)), ("count", P, ">", LEFT), ("call", "size", ("call", "sets", P)), P]

    def dice(count):
        return ("dice", count, one([n(2), n(2), n(3), [1, 2, 2]]), [])

    new = dice(one([op(size, "-", twos), twos, LEFT]))
    passed = one([new, new, ("call", "pool", ("call", one(["highest", "lowest"]), P, n(1)), new)])
    again = ("rule", "go", passed, op(LEFT, "-", n(1)))
    step = ("if", op(one(reads), ">", n(2)), op(size, "-", one(reads)), one([again, op(one(reads), "+", again)]))
    body = one([("if", LEFT, step, one(reads)), ("let", "x", one(reads), ("if", LEFT, step, ("name", "x")))])
    return ("rules", [("go", ["p", "left"], body)], ("rule", "go", dice(one([n(2), dice(n(1))])), n(2)))


@pytest.fixture
def rewritten(monkeypatch):
    found, whole = [], late_rolls._Rewriting.whole
    monkeypatch.setattr(late_rolls._Rewriting, "whole", lambda self: found.append(self) or whole(self))
    return found


def test_generated_rules(rewritten):
    for expression in map(generated, range(25)):
        text = naive.text(expression)
        assert dict(dicewerk.odds(text).items()) == naive.odds(expression, 10**6), text
    assert len(rewritten) == 25


def answer(text):
    try:
        return dict(dicewerk.odds(text).items())
    except dicewerk.DiceError as error:
        return error.message, error.start, error.end


@pytest.mark.parametrize(
    "text",
    [
        "let f(p) = if count(p, 1) then 0 else f((size(p) - 1)d3); f(2d3)",
        "let f(p) = if count(p, 1) then 0 else f((size(p) / 2)d3); f(3d3)",
        "let f(p) = if size(p) < 2 then p else f((size(p) - 1)d4kh2); f(4d4kl3)",
        'let f(p) = if count(p, "x") or size(p) == 0 then size(p) else f((size(p) - 1)d{"x", "y":2}); f(3d{"x", "y"})',
        'let f(p) = if size(p) == 1 then p + 1 else f((size(p) - 1)d{"x", 1}); f(2d2)',
        "let f(p, k) = rank(p, k) - lowest(p); f(5d6, d3)",
        "let f(p) = 1 / (highest(p) - lowest(p)); f(3d3)",
        "let f(a, b) = wins(a, b); f(3d4, 2d4) - f(2d3, 2d4)",
        "let f(p) = let g(k) = count(p, >= k); g(d3); f(3d3)",
        "let f(p) = (let r = d4; r given r >= lowest(p)); f(2d4)",
    ],
)
def test_listed_pools_give_the_same_answer_or_error(text, rewritten, monkeypatch):
    found = answer(text)
    assert rewritten
    monkeypatch.setattr(solve, "with_late_rolls", lambda root: root)
    assert found == answer(text)


def test_an_endless_call_is_named_with_the_size_of_its_pool():
    error = error_of(dicewerk.odds, "let f(p, t) = if count(p, > t) then 1 else f(3d6, t); f(2d8, 6)")
    assert error.code == "endless"
    assert "f(…, 6) (size(p) = 3)" in error.message


def test_a_pool_too_large_to_list():
    # Each die is rolled until it shows a six, so the rule lasts as long as the slowest of them.
    odds = dicewerk.odds("let f(p) = if size(p) == 0 then 0 else 1 + f((count(p, < 6))d6); f(30d6)")
    assert float(odds.at_most(20)) == pytest.approx((1 - (5 / 6) ** 20) ** 30, abs=1e-11)
