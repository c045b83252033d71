"""Rules that roll a pool and read a few things of it, against the naive enumerator."""

import random

import pytest
from support import naive

import dicewerk
from dicewerk.exact.rules import early_reads

P, LEFT, TOP = (("name", name) for name in ("p", "left", "top"))


def n(value):
    return ("number", value)


def op(left, symbol, right):
    return ("operator", symbol, left, right)


def generated(seed):
    one = random.Random(seed).choice
    reads = [
        ("call", "highest", P, n(1)),
        ("call", "lowest", P, n(one([1, 2]))),
        ("call", "rank", P, n(one([2, 4]))),
        ("count", P, one(["==", ">", "<="]), n(2)),
        op(P, "-", n(3)),
    ]
    pool = one([("dice", one([n(3), LEFT]), n(3), []), ("repeat", n(2), ("dice", n(2), n(2), []))])
    again = ("rule", "go", op(LEFT, "-", n(1)), ("call", one(["min", "max"]), TOP, one(reads)))
    end = one([one(reads), ("dice", ("call", "size", P), n(2), []), ("repeat", n(2), one(reads))])
    step = ("let", "p", pool, ("if", op(one(reads), ">", TOP), end, one([again, op(one(reads), "+", again)])))
    return ("rules", [("go", ["left", "top"], ("if", LEFT, step, TOP))], ("rule", "go", n(2), n(2)))


def test_generated_rules(monkeypatch):
    rewritten, whole = [], early_reads._Rewriting.whole
    monkeypatch.setattr(early_reads._Rewriting, "whole", lambda *given: rewritten.append(1) or whole(*given))
    for expression in map(generated, range(30)):
        text = naive.text(expression)
        assert dict(dicewerk.odds(text).items()) == naive.odds(expression, 10**6), text
    assert len(rewritten) > 20


def test_an_error_names_the_read():
    text = "let f(n) = if n == 0 then 0 else let p = 2d6; tries(d6 > highest(p)) + f(n - 1); f(2)"
    with pytest.raises(dicewerk.DiceError, match=r"highest\(p, 1\) = 6"):
        dicewerk.odds(text)
