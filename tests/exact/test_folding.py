"""Chains of named numbers that are folded name by name, against the naive enumerator and the way case by case."""

import math
import random
from fractions import Fraction

import pytest
from support.checks import compared_with_naive, error_of, table_of

from dicewerk import odds
from dicewerk.exact.names import fold_steps, folding


@pytest.fixture
def folds(monkeypatch):
    """Fold even the smallest chains, and list the steps that were taken."""
    taken, original = [], fold_steps.Steps.odds
    monkeypatch.setattr(folding, "LEAST_CASES", 0)
    monkeypatch.setattr(fold_steps.Steps, "odds", lambda steps, *rest: taken.append(steps) or original(steps, *rest))
    return taken


def number(value):
    return "number", value


def formula(rng, names, depth):
    def part():
        return formula(rng, names, depth - 1)

    def some():
        return [("name", name) if rng.random() < 0.8 else part() for name in rng.choices(names, k=rng.randint(2, 5))]

    if depth <= 0:
        leaves = [("name", rng.choice(names)), number(rng.randint(-1, 4)), ("dice", number(1), number(2), [])]
        return rng.choices([*leaves, ("label", "x")], [40, 12, 2, 0.3])[0]
    match rng.randrange(12):
        case 0 | 1 | 2:
            total, *others = some()
            for other in others:
                total = "operator", rng.choice("++-"), total, other
            return "operator", rng.choice("+-"), total, part()
        case 3:
            return "call", rng.choice(["min", "max"]), *some()
        case 4:
            return "operator", rng.choice(["<", "<=", ">", ">=", "==", "!="]), part(), formula(rng, names, 0)
        case 5:
            return rng.choice(["and", "or"]), part(), part()
        case 6:
            return "if", part(), part(), part()
        case 7:
            return "operator", rng.choice(["*", "/", "//", "%"]), part(), rng.choice([number(2), number(-3), part()])
        case 8:
            return "count", ("call", "pool", *some()), rng.choice([">=", "<", "=="]), formula(rng, names, 0)
        case 9:
            function = rng.choice(["highest", "lowest", "rank"])
            return "call", function, ("call", "pool", *some()), number(rng.randint(1, 3))
        case 10:
            return "group", some(), rng.choice(["kh", "kl", "dh", "dl"]), number(rng.randint(0, 3))
    return rng.choice([("not", part()), ("negative", part()), ("call", rng.choice(["abs", "ceil", "round"]), part())])


def chain(rng):
    names, bindings = [], []
    for name in "abce":
        sides = rng.choice([number(2), number(3), [-2, 0, 5], [1, 1, 10**6]])
        bindings.append((name, ("dice", number(rng.choice([1, 1, 1, 1, 2])), sides, [])))
        names.append(name)
        if rng.random() < 0.3:
            listed = "call", "pool", *(("name", earlier) for earlier in names)
            bindings.append((name + "x", listed if rng.random() < 0.3 else formula(rng, names, 1)))
            names.append(name + "x")
    body = formula(rng, names, rng.randint(1, 3))
    if rng.random() < 0.3:
        body = "record", {"one": body, "two": formula(rng, names, 2)}
    if rng.random() < 0.2:
        return "given", bindings, body, formula(rng, names, 2)
    for name, value in reversed(bindings):
        body = "let", name, value, body
    return body


def test_generated_chains(folds):
    rng, folded, packed, invalid = random.Random(1), 0, 0, 0
    for _ in range(120):
        folds.clear()
        found = compared_with_naive(chain(rng))
        invalid += found == "invalid"
        if found == "checked":
            folded += bool(folds)
            packed += any(steps._packed for steps in folds)
    assert folded >= 40
    assert packed >= 8
    assert invalid >= 3


THREE = "let a = d4; let b = d4; let c = d4; "


@pytest.mark.parametrize(
    "text",
    [
        THREE + "a + b + c + d6 - max(a, b, d3, c)",
        THREE + 'if a > 1 and b > 1 and d2 == 1 and c > a then "yes" else a * b * c',
        THREE + "if a == b then 0 else c / (a - b) + c",
        THREE + "(a + b)d(c) + d{(a), (b):(c)}",
        THREE + "each(x in 1..a: x * (a + b) + min(b, c, x)) + c",
        THREE + "let p = pool(a, b, c); highest(p, 2) + count(p, 4) + a + b + c",
        THREE + "let e = d3; highest(if a > b then pool(a + b, 1) else pool(e, 2d3)) + a^2 + e + c",
        THREE + "let p = 3d3; let k = count(p, >= a); k + k * highest(p) + a + b + c - min(a, b, c)",
        THREE + "repeat(2, let x = d3; let y = d3; max(x + a, y + b) - min(x, y, c)) + a + b + c",
        THREE + "100000*a + 1000*b + c - min(a, b, c)",
        "let x = d3; let p = 2d3; x + highest(p) + (" + THREE + "max(a, b, c, x) + a + b + c + lowest(p))",
        "highest(" + THREE + "pool(a + b, b + c, max(a, c)), 2)",
        "let f(n) = " + THREE + "max(a, b, c) + (a + b + c > n); f(d3 + 5) + f(7)",
        "let f() = 2d3kh1; let a = f(); let b = f(); let c = f(); a + b + c - min(a, b, c)",
        "let f(n) = if n == 0 then d2 else let a = f(n - 1); let b = f(n - 1); max(a, b) + (a == b); f(3)",
        "@dsa5",
    ],
)
def test_as_case_by_case(text, folds, monkeypatch):
    found = table_of(text)
    assert folds
    monkeypatch.setattr(folding, "LEAST_CASES", math.inf)
    assert found == table_of(text)


@pytest.mark.parametrize(
    "body",
    [
        "a + b + c / (a - b) + c",
        'a + b + c + min(a, b, c) + (if a == 4 then "x" else 0)',
        "let x = 1 / (a - b); let y = d(d2 - 1); x + y + a + b",
        "(a*b*10^99)^6 * (a*b*10^99)^6 * 0 + c",
        "rank(pool(a, b, c), a - b) + c",
    ],
)
def test_errors_keep_their_places(body, folds, monkeypatch):
    found = error_of(odds, THREE + body)
    monkeypatch.setattr(folding, "LEAST_CASES", math.inf)
    expected = error_of(odds, THREE + body)
    assert (str(found), found.start, found.end) == (str(expected), expected.start, expected.end)


def test_cut_sources_keep_their_bound(folds):
    found = odds("let a = d6!; let b = d6!; let c = d6!; max(a, b, c) >= 8 and min(a, b, c) + a + b + c > 0")
    assert folds
    assert 0 < found.error_bound < 1e-9
    assert abs(found.exactly(0) - Fraction(31, 36) ** 3) <= found.error_bound


def test_eight_names_are_within_reach():
    names = "abcefghi"
    text = "".join(f"let {name} = d20; " for name in names) + f"{'+'.join(names)} - min({','.join(names)})"
    assert odds(text).mean == 84 - sum(Fraction(faces, 20) ** 8 for faces in range(1, 21))
