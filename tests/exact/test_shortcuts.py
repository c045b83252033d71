"""Net counts, bounds on ranks and comparisons of huge dice, against plain enumeration."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from support import naive

import dicewerk
from dicewerk.exact import dice_odds
from dicewerk.exact.pools.cards import CardFunctions
from dicewerk.exact.pools.functions import PoolFunctions
from dicewerk.exact.shortcuts import huge_dice

BILLION = 10**9
SYMBOLS = ("", "s", "s s", "s a", "f", "f t", "t")
SYMBOL_DIE = "d{" + ", ".join(f'"{face}"' for face in SYMBOLS) + "}"


def chances(text):
    return dict(dicewerk.odds(text).items())


def tally(answer, *dice):
    counts = Counter(answer(*roll) for roll in product(*dice))
    return {outcome: Fraction(count, counts.total()) for outcome, count in counts.items()}


def die(sides):
    return range(1, sides + 1)


def refuse(*_):
    pytest.fail("the parts were evaluated one by one")


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("S > F and A - T >= 0", lambda s, f, a, t: s > f and a >= t),
        ("if F - S >= 1 then T - A else 2 * S + 1 - F * 2", lambda s, f, a, t: t - a if f > s else 2 * (s - f) + 1),
        ("let net = S - F; let side = -T + A; net * 10 + side", lambda s, f, a, t: (s - f) * 10 + a - t),
        ("let x = S; let y = F; let z = x - y; z > 0 and A > T", lambda s, f, a, t: s > f and a > t),
        ("let x = S; let y = F; repeat(2, x - y)", lambda s, f, a, t: 2 * (s - f)),
        ("S + A == F + T + 1", lambda s, f, a, t: s + a == f + t + 1),
    ],
)
def test_symbols_are_set_against_each_other(text, answer, monkeypatch):
    monkeypatch.setattr(CardFunctions, "symbols", refuse)
    for word in "SFAT":
        text = text.replace(word, f'symbols(p, "{word.lower()}")')
    expected = tally(lambda *roll: answer(*map(" ".join(roll).split().count, "sfat")), *[SYMBOLS] * 3)
    assert chances(f"let p = 3{SYMBOL_DIE}; {text}") == expected


def test_counts_of_two_pools_with_a_keep(monkeypatch):
    monkeypatch.setattr(PoolFunctions, "count", refuse)

    def net(*dice):
        return sum((face >= 3) - (face == 1) for face in dice)

    text = "let p = 3d4kh2; let q = 2d4; count(p, >= 3) - count(p, 1) > count(q, >= 3) - count(q, 1)"
    assert chances(text) == tally(lambda *roll: net(*sorted(roll[:3])[1:]) > net(*roll[3:]), *[die(4)] * 5)


@pytest.mark.parametrize(
    "text",
    [
        'let p = 3d{"a", 1, 2}; count(p, > 1) - count(p, "a")',
        'let p = 3d{"a", "b"}; symbols(p, "a b") - symbols(p, "a")',
        'let p = 3d{"a", 1, 2}; let x = count(p, > 1); let y = count(p, 1); if 0 then x - y else 0',
        "let p = 3d6 + 1; count(p, 1) - count(p, 2)",
        'let p = 3d{"a", 1, 2}; rank(p, 1) > 1 or rank(p, 2) > 1 or rank(p, 3) > 1',
        "let p = 3d6; rank(p, 0) > 1 or rank(p, 1) > 1 or rank(p, 2) > 1 or rank(p, 3) > 1",
        "d1000000000 > 1 / (d2 - 1)",
    ],
)
def test_errors_stay(text):
    with pytest.raises(dicewerk.DiceError) as refused:
        dicewerk.odds(text)
    assert refused.value.code != "limit"


@pytest.mark.parametrize(
    ("text", "answer", "sides"),
    [
        ("d20 > 5", lambda x: x > 5, [20]),
        ("7/2 >= 9 - d20 / 3", lambda x: Fraction(7, 2) >= 9 - Fraction(x, 3), [20]),
        ("if 2 * d20 + 1 == 7 then 5 else 6", lambda x: 5 if x == 3 else 6, [20]),
        ("d20 != 50", lambda x: 1, [20]),
        ("d20 <= d13 + 2", lambda x, y: x <= y + 2, [20, 13]),
        ("3 * d20 - 5 * d13 < 4", lambda x, y: 3 * x - 5 * y < 4, [20, 13]),
        ("7 * d20 + d13 / 2 == 46", lambda x, y: 14 * x + y == 92, [20, 13]),
        ("2d11 - d12 >= 6", lambda x, y, z: x + y - z >= 6, [11, 11, 12]),
        ("let x = d20; x > 5 and 2 * x < 31 or x == 2", lambda x: 5 < x < 15.5 or x == 2, [20]),
        ("let x = d20; (x + x >= 9) + (3 - x / 2 > 0)", lambda x: (x >= 5) + (x < 6), [20]),
        ("3d12cs>=9", lambda *roll: sum(x >= 9 for x in roll), [12] * 3),
        ("2d12cs>7f<=2", lambda *roll: sum((x > 7) - (x <= 2) for x in roll), [12] * 2),
        ("count(2d12, != 4)", lambda *roll: sum(x != 4 for x in roll), [12] * 2),
    ],
)
def test_compared_dice_need_no_table(text, answer, sides, monkeypatch):
    monkeypatch.setattr(huge_dice, "MOST_LISTED_FACES", 10)
    monkeypatch.setattr(dice_odds, "term_of", refuse)
    assert chances(text) == tally(answer, *map(die, sides))


def test_a_name_that_is_also_read_keeps_all_its_faces(monkeypatch):
    monkeypatch.setattr(huge_dice, "MOST_LISTED_FACES", 10)
    assert chances("let x = d20; if x > 5 then x else 0") == tally(lambda x: x * (x > 5), die(20))
    assert chances("let x = d20; let y = d12; x > y and x < 9") == tally(lambda x, y: y < x < 9, die(20), die(12))


@pytest.mark.parametrize(
    ("text", "mean"),
    [
        ("d1000000000 > 5", 1 - Fraction(5, BILLION)),
        ("d1000000000 <= 2d6", Fraction(7, BILLION)),
        ("d1000000000 > d1000000000", Fraction(BILLION - 1, 2 * BILLION)),
        ("10d1000000000cs<=3", Fraction(30, BILLION)),
        ("let hit(n) = if n == 0 then 0 else (d1000000000 <= n) + hit(n - 1); hit(3)", Fraction(6, BILLION)),
        ("let x = d1000000000; x < 11 given x <= 40", Fraction(1, 4)),
    ],
)
def test_a_billion_faces(text, mean):
    assert dicewerk.odds(text).mean == mean


def test_a_huge_die_beside_many_values_is_listed_rather_than_counted_for_each(monkeypatch):
    monkeypatch.delattr(huge_dice._Rolls, "compared")
    passing = sum(min(20_000, face * times) for face in range(1, 20_001) for times in (1, 2))
    assert dicewerk.odds("d20000*d2 >= d20000").mean == Fraction(passing, 2 * 20_000**2)


@pytest.mark.parametrize("symbols", [(">=", ">=", ">="), (">", "<", "<="), ("<", ">", ">="), ("<=", "<=", ">")])
@pytest.mark.parametrize("kept", [2, 4])
def test_bounds_on_ranks_are_counts(symbols, kept, monkeypatch):
    monkeypatch.setattr(CardFunctions, "rank", refuse)
    pool = "dice", ("number", 4), [-1, 1, 2, 3], [("kl", [("=", ("number", kept))])]
    bounds = {
        name: ("operator", symbol, ("call", "rank", ("name", "p"), ("number", place)), ("number", bound))
        for name, symbol, place, bound in zip("abc", symbols, (1, 3, 4), (2, 2, 1), strict=True)
    }
    expression = "let", "p", pool, ("record", bounds)
    assert {tuple(key): chance for key, chance in chances(naive.text(expression)).items()} == naive.odds(expression)
