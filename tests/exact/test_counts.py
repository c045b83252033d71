"""Pools that are scored by the counts of their faces, against the naive enumerator and the general way."""

import random
from fractions import Fraction

import pytest
from support import naive

import dicewerk
from dicewerk.exact.counts import chains, dealing

RUNS = (
    "let run(v) = if count(p, v) then v + run(v+1) else 0;"
    "highest(each(v in 1..10: max(v*count(p, v), if count(p, v+1) and count(p, v+2) then run(v) else 0)))"
)
FARKLE = (
    "let turn(n, t) = if t >= 300 then t else let p = (n)d6;"
    "let s = 100*count(p, 1) + 50*count(p, 5) + each(v in 2..4: (count(p, v) >= 3) * pick(v, 0, 200, 300, 400));"
    "let u = count(p, {1, 5}) + 3*each(v in deck(2, 3, 4): count(p, v) >= 3);"
    "if s == 0 then 0 else turn(if u == n then 4 else n - u, t + s); turn(4, 0)"
)
TEXTS = [
    "let p = 4d6;" + RUNS,
    "let p = pool(2d4, 2d6, 3);" + RUNS,
    "let all = deck(1..6:2, 7); let p = draw(4, all);" + RUNS,
    "let p = 4d{1:3, 2, 3:2, 4, 6};" + RUNS,
    FARKLE,
    "let p = 5d6; let m = highest(each(v in 1..6: count(p, v))); if m >= 3 then p else 0",
    'let p = 5d6; let k(n) = each(v in 1..6: count(p, v) == n); if k(3) and k(2) then "full" else if k(4) then 4 else'
    ' if straight(p) >= 4 then "run" else k(2)',
    "let p = 4d6; (width: highest(sets(p)), height: highest(each(v in 1..6: v * (count(p, v) >= 2))))",
    "let p = 4d6; lowest(only(each(v in 1..6: v * count(p, v)), > 2))",
    "let p = 4d6; highest(each(x in p: x * count(p, x))) - highest(p, 2) + lowest(p, 3)",
    "let a = 3d4; let b = 2d4; each(v in 1..4: abs(count(a, v) - count(b, v))) + size(without(a, b))",
    'let p = 4d{"a", "b":2, "c", "d", 1}; each(x in deck("a", "b", "c", "d", "e"): count(p, x)^2)',
    "let p = 5d4; each(v in 1..4: if count(p, v) >= 3 then v * 2^(count(p, v) - 3) else 0)",
    "let p = 5d4; each(v in 1..4: if count(p, v) > 2 then pick(count(p, v) - 2, 1, 5, 9) else 0)",
    "let p = 4d4; each(v in 1..4: count(p, v) and 6 / count(p, v) > 2)",
    "let p = 4d8; let s = each(v in 1..4: round(count(p, >= 2*v) / 2)); let b = d4; s * b + b",
    "let n = d3; (let p = (n)d4; each(v in 1..4: count(p, v) == 1)) + n + n",
]
FAULTS = [
    "let p = 4d4; each(v in 1..4: 6 / count(p, v))",
    "let p = 4d4; let unread = each(v in 1..4: pick(count(p, v) + 1, 1, 2, 3, 4)); 1",
    'let p = 4d4; each(v in 1..4: if count(p, v) == 4 then "x" else 0)',
    "let p = 4d4; each(v in 1..4: if count(p, v) == 4 then 1/0 else 0)",
]


@pytest.fixture
def walks(monkeypatch):
    """Lists the walks through the counts that have been made."""
    made, joint = [], dealing.Dealing.joint
    monkeypatch.setattr(dealing.Dealing, "joint", lambda *arguments: made.append(1) or joint(*arguments))
    return made


def use_general_way(monkeypatch):
    monkeypatch.setattr(chains.CountedChains, "_is_promising", lambda *_: False)


@pytest.mark.parametrize("text", TEXTS)
def test_the_general_way_agrees(text, walks, monkeypatch):
    found = dict(dicewerk.odds(text).items())
    assert walks
    walks.clear()
    use_general_way(monkeypatch)
    assert found == dict(dicewerk.odds(text).items())
    assert not walks


@pytest.mark.parametrize("text", FAULTS)
def test_an_error_keeps_its_words_and_place(text, monkeypatch):
    def error():
        with pytest.raises(dicewerk.DiceError) as caught:
            dicewerk.odds(text)
        return str(caught.value), caught.value.start, caught.value.end

    found = error()
    use_general_way(monkeypatch)
    assert found == error()


def test_a_rule_scores_each_number_of_dice_once(walks):
    dicewerk.odds(FARKLE)
    assert len(walks) == 4


def test_many_dice():
    # Each of the six faces shows exactly ten times with the same binomial chance.
    chance = dicewerk.odds("count(60d6, 1)").exactly(10)
    found = dicewerk.odds("let p = 60d6; each(v in 1..6: count(p, v) == 10)")
    assert sum(value * Fraction(p) for value, p in found.items()) == 6 * chance


def number(value):
    return "number", value


def formula(chance, depth):
    if not depth:
        face = "operator", "+", ("name", "v"), number(chance.choice([0, 0, 1]))
        count = "count", ("name", "p"), chance.choice(["==", "==", "==", ">="]), face
        return chance.choice([count, count, count, ("name", "v"), number(chance.randint(-2, 3))])
    a, b, c = (formula(chance, chance.randrange(depth)) for _ in range(3))
    symbol = chance.choice(["+", "-", "*", "*", "/", "//", "%", "==", "!=", "<", ">="])
    return chance.choice(
        [
            *[("operator", symbol, a, b)] * 4,
            ("if", a, b, c),
            (chance.choice(["and", "or"]), a, b),
            (chance.choice(["not", "negative"]), a),
            ("call", chance.choice(["min", "max"]), a, b),
            ("call", chance.choice(["abs", "floor", "round"]), ("operator", "/", a, number(-2))),
        ]
    )


@pytest.mark.parametrize("head_start", [10**9, -(10**9)], ids=["upwards", "downwards"])
def test_generated_scores(head_start, walks, monkeypatch):
    monkeypatch.setattr(dealing, "_HEAD_START", head_start)
    chance = random.Random(head_start + 1)
    for _ in range(80):
        scores = "each", "v", ("range", number(1), number(4)), formula(chance, 3)
        body = chance.choice([scores, ("call", "highest", scores, number(1)), ("call", "lowest", scores, number(1))])
        expression = "let", "p", ("dice", number(3), number(chance.choice([4, 5])), []), body
        text = naive.text(expression)
        try:
            expected = naive.odds(expression, most_steps=10**6)
        except naive.Invalid:
            with pytest.raises(dicewerk.DiceError):
                dicewerk.odds(text)
        else:
            assert dict(dicewerk.odds(text).items()) == expected, text
    assert len(walks) >= 40
