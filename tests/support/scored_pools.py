"""Generates texts that score a named pool by the counts of its faces, and checks them with the naive enumerator."""

from fractions import Fraction

import pytest

import dicewerk
from support import naive

POOL = "name", "p"


def check(expression):
    text = naive.text(expression)
    try:
        expected = naive.odds(expression, most_steps=10**6)
    except naive.Invalid:
        with pytest.raises(dicewerk.DiceError):
            dicewerk.odds(text)
    else:
        found = dict(dicewerk.odds(text).items())
        assert found == expected, text
        assert not any(type(value) is Fraction and value.denominator == 1 for value in found), text


def number(value):
    return "number", value


def dice(size, sides):
    return "dice", size, sides, []


def scored_pool(chance):
    """Return a chain with two scores, which may be played for several sizes of its pool."""
    has_sizes = chance.random() < 0.3
    size = ("name", "n") if has_sizes else number(3)
    leaves = [("name", "a"), ("name", "b"), ("name", "a"), size, dice(number(1), number(2)), POOL]
    body = chance.choice([("name", "a"), *[_formula(chance, 2, leaves)] * 3])
    chain = "let", "p", _pool(chance, size), ("let", "a", _score(chance), ("let", "b", _score(chance), body))
    if not has_sizes:
        return chain
    first, second = (("rule", "f", number(n)) for n in chance.sample(range(4), 2))
    return "rules", [("f", ["n"], chain)], ("operator", "-", first, second)


def _pool(chance, size):
    deck = "deck", [(number(1), number(3), number(2)), (number(4), None, None)]
    return chance.choice(
        [
            dice(size, number(4)),
            dice(size, number(5)),
            dice(size, [-1, 1, 1, 2, 3, 4]),
            ("call", "pool", dice(size, number(3)), dice(number(1), number(4)), number(2)),
            ("call", "draw", size, deck),
        ]
    )


def _score(chance):
    def count(symbol, shift):
        return "count", POOL, symbol, ("operator", "+", ("name", "v"), number(shift))

    leaves = [*[count("==", 0)] * 5, count("==", 1), count(">=", 0), ("name", "v"), number(chance.randint(-2, 3))]
    scores = "each", "v", ("range", number(1), number(4)), _formula(chance, chance.randint(1, 3), leaves)
    end = chance.choice(["highest", "lowest"])
    of_dice = [
        ("call", "straight", POOL),
        ("call", end, ("call", "sets", POOL), number(1)),
        ("call", end, POOL, number(2)),
    ]
    return chance.choice([scores, ("call", end, scores, number(1))] * 4 + of_dice)


def _formula(chance, depth, leaves):
    if not depth:
        return chance.choice(leaves)
    a, b, c = (_formula(chance, chance.randrange(depth), leaves) for _ in range(3))
    symbol = chance.choice(["+", "+", "-", "-", "*", "*", "/", "//", "%", "==", "!=", "<", ">="])
    order = chance.choice(["<", "<=", ">", ">="])
    half = "operator", "/", a, number(chance.choice([-2, 2]))
    return chance.choice(
        [
            *[("operator", symbol, a, b)] * 5,
            ("operator", symbol, half, b),
            ("if", a, b, c),
            ("if", ("operator", order, a, b), *chance.choice([(a, b), (b, a)])),
            ("if", ("operator", "==", ("if", a, ("label", "x"), b), ("if", c, ("label", "x"), number(1))), a, c),
            ("call", "pick", ("operator", "+", ("not", a), number(1)), b, c),
            (chance.choice(["and", "or"]), a, b),
            (chance.choice(["not", "negative"]), a),
            ("call", chance.choice(["min", "max"]), a, chance.choice([b, half])),
            ("call", chance.choice(["abs", "floor", "ceil", "round"]), half),
        ]
    )
