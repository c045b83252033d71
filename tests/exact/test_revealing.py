"""Rules that only read their pools, against the naive enumerator."""

import random
from typing import get_args

import pytest
from support import naive

import dicewerk
from dicewerk.exact import solve
from dicewerk.exact.revealing import calls
from dicewerk.exact.revealing.attempt import Attempt, Forgetting

A, B, AT, X, Y = (("name", name) for name in ("a", "b", "at", "x", "y"))


def n(value):
    return ("number", value)


def op(left, symbol, right):
    return ("operator", symbol, left, right)


def dice(count, sides):
    return ("dice", n(count), sides if isinstance(sides, list) else n(sides), [])


def generated(seed):
    one = lambda *options, chance=random.Random(seed): chance.choice(options)  # noqa: B008, E731

    def read(pool):
        size = ("call", "size", pool)
        return one(
            ("call", "rank", pool, AT),
            ("call", "rank", pool, AT),
            ("call", "rank", pool, ("call", "max", n(1), op(op(size, "+", n(1)), "-", AT))),
            ("call", one("highest", "lowest"), pool, one(n(1), n(2), AT)),
            ("count", pool, one("==", ">=", "<"), one(AT, op(n(5), "-", AT))),
        )

    def end():
        counted = ("count", one(A, B), one(">", ">=", "<", "<=", "==", "!="), one(X, Y, n(2)))
        return one(counted, counted, ("negative", counted), op(X, "-", Y), read(A))

    def rest(pool):
        return one(pool, pool, ("call", "without", pool, ("call", one("highest", "lowest"), pool, n(1))))

    again = ("rule", "go", *one((rest(A), rest(B)), (A, B), (B, A)), op(AT, "+", n(1)))
    again = one(again, again, op(X, "+", again), ("call", "max", again, Y))
    step = ("let", "x", read(A), ("let", "y", read(B), ("if", op(X, one(">", "!=", "<"), Y), end(), again)))
    rules = [("go", ["a", "b", "at"], ("if", op(AT, ">", n(one(2, 3, 4))), one(n(0), read(B)), step))]
    first, second = one(dice(3, 4), dice(4, [1, 1, 2, 4])), one(dice(3, 3), dice(2, 3))
    named = ("let", "p", first, ("rule", "go", ("name", "p"), one(("name", "p"), second), n(1)))
    start = ("rule", "go", first, second, one(n(1), n(1), dice(1, 2)))
    return ("rules", rules, one(start, start, named))


@pytest.fixture
def finished(monkeypatch):
    """How each attempt forgot that came to its end."""
    found, weights = [], Attempt.weights

    def noting(attempt, starts):
        result = weights(attempt, starts)
        found.append(attempt.forgetting)
        return result

    monkeypatch.setattr(Attempt, "weights", noting)
    monkeypatch.setattr(calls, "_FEW_ROLLS", 0)
    monkeypatch.setattr(solve, "with_late_rolls", lambda root: root)  # which would take the simplest rules
    return found


def test_generated_rules(finished):
    for seed in range(24):
        expression = generated(seed)
        text = naive.text(expression)
        assert dict(dicewerk.odds(text).items()) == naive.odds(expression, 10**7), text
    assert len(finished) > 16
    assert set(finished) == set(get_args(Forgetting))


@pytest.mark.parametrize(
    ("beats", "first", "step", "forgetting"), [(">", 1, "+", "downwards"), ("<", 4, "-", "upwards")]
)
@pytest.mark.parametrize("sides", [3, [1, 1, 2, 5]])
def test_pools_that_are_read_from_one_end(finished, beats, first, step, forgetting, sides):
    margin = ("if", op(Y, beats, X), ("negative", ("count", B, beats, X)), ("rule", "go", A, B, op(AT, step, n(1))))
    won = ("if", op(X, beats, Y), op(("count", A, beats, Y), "+", ("count", A, "==", Y)), margin)
    body = ("let", "x", ("call", "rank", A, AT), ("let", "y", ("call", "rank", B, AT), won))
    body = ("if", ("or", op(AT, "<", n(1)), op(AT, ">", n(4))), n(0), body)
    expression = ("rules", [("go", ["a", "b", "at"], body)], ("rule", "go", dice(4, sides), dice(4, 3), n(first)))
    assert dict(dicewerk.odds(naive.text(expression)).items()) == naive.odds(expression, 10**7)
    assert finished == [forgetting]


@pytest.mark.parametrize(
    ("text", "same", "is_revealed"),
    [
        ("let p = 4d6; let f(i) = if i > 4 then 0 else rank(p, i) + f(i + 1); f(1) > 12", "4d6 > 12", True),
        ("let f(p) = highest(p) + lowest(p, 2); f(5d6kh3)", "5d6kh3", True),
        ("let f(p) = highest(p); let p = 3d6; f(p) - highest(p)", "0", False),
        ("let f(p) = highest(p); let p = 3d6; let x = highest(p); f(p) - x", "0", False),
        ("let f(p) = highest(p); let p = 3d6; repeat(2, f(p))", "2 * 3d6kh1", False),
        ("let f(p) = highest(p); repeat(2, f(3d6))", "3d6kh1 + 3d6kh1", True),
        ('let f(p) = if count(p, 6) then "six" else "none"; f(3d6)', 'if 3d6kh1 == 6 then "six" else "none"', True),
    ],
)
def test_pools_that_are_named_or_kept(finished, text, same, is_revealed):
    assert dicewerk.odds(text).items() == dicewerk.odds(same).items()
    assert bool(finished) == is_revealed


@pytest.mark.parametrize(
    ("body", "code"),
    [("1 / (highest(p) - lowest(p))", "invalid"), ("if highest(p) > 2 then f(p) else 0", "endless")],
)
def test_errors_that_can_occur(body, code):
    with pytest.raises(dicewerk.DiceError) as raised:
        dicewerk.odds(f"let f(p) = {body}; f(6d6)")
    assert raised.value.code == code


def test_an_error_that_cannot_occur():
    assert dicewerk.odds("let f(p) = if lowest(p) > highest(p) then 1 / (size(p) - 6) else 1; f(6d6)").mean == 1
