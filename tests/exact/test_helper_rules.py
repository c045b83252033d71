"""Rules that are written out in place of their calls, against the naive enumerator and the way through their states."""

import random

import pytest
from support import naive
from support.checks import error_of, table_of

from dicewerk import odds, roll
from dicewerk.exact import solve
from dicewerk.exact.pools.functions import PoolFunctions

THREE = "let a = d4; let b = d4; let c = d4; "


def forbid_games(monkeypatch):
    monkeypatch.setattr(solve, "Game", lambda *_: pytest.fail("the calls were not written out"))


def generated(rng):
    def leaf(names):
        die = "dice", ("number", 1), ("number", 2), []
        return rng.choices([("name", rng.choice(names)), ("number", rng.randint(0, 3)), die], [5, 2, 1])[0]

    def formula(names):
        one = "operator", rng.choice(["+", "*", ">=", "-", "//"]), leaf(names), leaf(names)
        return rng.choice([one, ("if", leaf(names), one, leaf(names)), ("let", "z", one, ("call", "max", one, z))])

    a, b, z = (("name", name) for name in "abz")
    inner = "operator", "+", ("rule", "f", leaf("xa"), leaf("xb")), formula("xa")
    calls = "operator", "+", ("rule", "f", a, leaf("ab")), ("rule", "g", rng.choice([b, ("operator", "+", b, a)]))
    last = "operator", "-", calls, ("call", "min", a, b)
    rules = "rules", [("f", ["x", "y"], formula("xy")), ("g", ["x"], inner)], last
    die = "dice", ("number", 1), ("number", 3), []
    return "let", "a", die, ("let", "b", die, rules)


def test_generated_rules(monkeypatch):
    forbid_games(monkeypatch)
    rng, invalid = random.Random(1), 0
    for _ in range(50):
        expression = generated(rng)
        text = naive.text(expression)
        try:
            expected = naive.odds(expression, most_steps=100_000)
        except naive.Invalid:
            assert error_of(odds, text).code == "invalid", text
            invalid += 1
        else:
            assert table_of(text) == expected, text
    assert 1 <= invalid <= 15


@pytest.mark.parametrize(
    "text",
    [
        "let f(x) = x // 2; " + THREE + "f(a) + f(b) + f(c) given max(a, b, c) > 2",
        "let f(x) = (let y = x; let z = d4; y + z given z >= y); " + THREE + "f(a) * f(b) + a + b",
        "let f(x) = each(v in 1..x: v * x); " + THREE + "f(a) + f(b) + f(2) + a * b",
        "let f(x) = let p = (x)d2; p; " + THREE + "highest(pool(if c > 2 then f(a) else 0, f(b)), 2) + a * b",
        'let f(x) = (hit: x > 2, how: if x == 4 then "crit" else "plain"); ' + THREE + "if a > b then f(a) else f(b)",
        "let f(x) = 6 // (x - 1); let p = only(3d4, > 1); each(x in p: f(x)) given highest(p) > 2",
        "let f(x, y) = repeat(x, d(y)); " + THREE + "f(a, b) + f(b, 2) - a",
    ],
)
def test_the_same_as_with_calls(text, monkeypatch):
    with monkeypatch.context() as patched:
        forbid_games(patched)
        found = table_of(text)
    monkeypatch.setattr(solve, "with_helper_rules_written_out", lambda root: root)
    assert found == table_of(text)


@pytest.mark.parametrize("rule", ["6 / (x - 1)", 'if x > 1 then x else "low"', "(x - 2)d6"])
def test_errors_have_the_places_that_rolls_give_them(rule, monkeypatch):
    forbid_games(monkeypatch)
    text = f"let f(x) = {rule}; {THREE}f(a) + f(b) + a * b"
    found, rolled = error_of(odds, text), error_of(roll, text, times=50, seed=1)
    assert (found.code, found.start, found.end, str(found)) == (rolled.code, rolled.start, rolled.end, str(rolled))


def test_a_hand_that_only_each_reads_is_not_listed(monkeypatch):
    monkeypatch.setattr(PoolFunctions, "scored", lambda *_: pytest.fail("the hand was asked rank by rank"))
    hand = "call", "draw", ("number", 3), ("deck", [(("number", 0), ("number", 7), None)])
    ranks = "each", "card", ("name", "hand"), ("operator", "%", ("name", "card"), ("number", 4))
    expression = "let", "hand", hand, ("call", "highest", ("call", "sets", ranks), ("number", 1))
    assert table_of(naive.text(expression)) == naive.odds(expression)
