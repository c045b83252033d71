"""Rolls in stages, which are worked out for one die and raised to a power, against the naive enumerator."""

import random
from fractions import Fraction

import pytest
from support import naive
from support.checks import compared_with_naive, table_of

from dicewerk import odds
from dicewerk.exact.names.let_chain import LetChain
from dicewerk.exact.shortcuts import stages


@pytest.fixture
def taken(monkeypatch):
    """Take even the smallest pools apart, and list whether each attempt gave the odds. The outermost ends last."""
    attempts, original = [], stages._odds

    def noted(*arguments):
        found = original(*arguments)
        attempts.append(found is not None)
        return found

    monkeypatch.setattr(stages, "LEAST_DICE", 2)
    monkeypatch.setattr(stages, "_odds", noted)
    return attempts


def number(value):
    return "number", value


def dice(count, sides, *modifiers):
    return "dice", count, number(sides), list(modifiers)


def counted(rng, names):
    """A number that comes from the pools. Now and then it depends on several dice at once, or is below 0."""
    name, face = ("name", rng.choice(names)), number(rng.randint(1, 3))
    count = "count", name, rng.choice(["==", ">=", "<"]), face
    options = {
        30: count,
        9: ("operator", "+", count, ("count", ("name", rng.choice(names)), "==", number(1))),
        8: ("operator", "-", number(rng.choice([2, 3, 3])), count),
        7: ("call", "size", ("only", name, ">", face)),
        6: ("operator", "+", count, number(1)),
        5: ("call", "binomial", count, ("operator", "/", number(1), number(3))),
        4: ("repeat", count, dice(number(1), 2)),
        3: ("each", "x", name, ("operator", ">", ("name", "x"), dice(number(1), 2))),
        2: ("count", name, ">=", dice(number(1), 2)),
        1: ("call", "size", ("call", "pool", name, count)),
    }
    return rng.choices(list(options.values()), list(options))[0]


def staged(rng):
    def modifiers():
        return rng.choices([[], [("ro", [("=", number(1))])], [("kh", [("=", number(1))])]], [12, 3, 1])[0]

    bindings = [(name, dice(number(rng.randint(2, 3)), 3, *modifiers())) for name in ["a", "b"][: rng.randint(1, 2)]]
    names = [name for name, _ in bindings]
    further = dice(counted(rng, names), 2, *modifiers())
    bindings.append(("c", rng.choice([further, ("call", "pool", ("only", ("name", "a"), "==", number(3)), further)])))
    one, two = counted(rng, ["c"]), rng.choice([counted(rng, names), ("name", "a"), dice(counted(rng, names), 2)])
    body = rng.choice(
        [
            ("operator", rng.choice(["+", "-", "*", ">=", "/"]), one, two),
            ("record", {"one": one, "two": two}),
            ("if", ("operator", ">", two, number(1)), ("label", "enough"), ("operator", "+", one, dice(number(1), 2))),
        ]
    )
    for name, value in reversed(bindings):
        body = "let", name, value, body
    return body


def test_generated_stages(taken):
    rng, answered, given_up, invalid = random.Random(1), 0, 0, 0
    for _ in range(80):
        taken.clear()
        found = compared_with_naive(staged(rng))
        invalid += found == "invalid"
        if found == "checked":
            answered += taken[-1:] == [True]
            given_up += taken[-1:] == [False]
    assert answered >= 25
    assert given_up >= 5
    assert invalid >= 2


@pytest.mark.parametrize(
    ("text", "is_taken"),
    [
        ("let n = 3; let t = 2; let p = (n)d3; let q = (n - count(p, >= t))d3; count(p, 3) - 2*count(q, 3)", True),
        ('let p = 3d{"", "a", "a b"}; let q = (symbols(p, "a"))d{"x", "y"}; count(q, "x") + symbols(p, "b")', True),
        ("let p = 3d4[hit]; max((count(p, {2, 3}))d4cs>=3f1, count(p, 4) + d2)", True),
        ("repeat(2, let p = 2d3; (count(p, 3))d2 - count(p, 1))", True),
        ("let p = 3d3; let q = (count(p, 3))d(d2); q + count(p, 1)", False),
        ("let p = 3d3; let q = (count(p, 3) // 2)d2; q + count(p, 1)", False),
        ("let p = 3d3; let q = (count(p, 3))d2; repeat(2, count(q, 1) + d2) * highest(p)", False),
        ("let p = 3d3; let q = (count(p, 3))d2; each(x in q: x + count(p, 1))", False),
        ("let p = 2d3; let q = (1 + count(p, 3) - count(p, 1) + 1 + 1)d2; q + p/2", False),
    ],
)
def test_the_same_as_case_by_case(text, is_taken, taken, monkeypatch):
    found = table_of(text)
    assert taken[-1:] == [is_taken]
    monkeypatch.setattr(stages, "LEAST_DICE", 100)
    assert found == table_of(text)


def test_sixty_attacks_with_lethal_hits():
    attack = """let hits = 60d6; let wounds = (count(hits, {3, 4, 5}))d6;
        let saves = (count(hits, 6) + count(wounds, {4, 5}))d6; (count(saves, < 3) + count(wounds, 6))d3"""
    harms = (Fraction(1, 6) + Fraction(1, 2) / 3) / 3 + Fraction(1, 2) / 6
    found = odds(attack)
    assert found.mean == 60 * harms * 2
    assert found.exactly(0) == (1 - harms) ** 60


def test_tables_that_are_read_once_are_mixed(monkeypatch):
    sizes, original = [], LetChain._with_tables_mixed

    def noted(chain, cases):
        merged = original(chain, cases)
        sizes.append((len(cases), len(merged)))
        return merged

    monkeypatch.setattr(LetChain, "_with_tables_mixed", noted)
    a, b, c = (("name", name) for name in "abc")
    last = "operator", "*", dice(c, 2), ("operator", "+", b, b)
    chain = "let", "c", dice(("operator", "//", ("operator", "*", a, a), number(3)), 2), last
    expression = "let", "a", dice(number(1), 3), ("let", "b", ("operator", "%", a, number(3)), chain)
    for whole in (expression, ("let", "a", dice(number(1), 3), ("let", "b", dice(number(1), 2), chain))):
        assert table_of(naive.text(whole)) == naive.odds(whole)
    assert sizes == [(3, 3), (6, 2)]
