"""Steps that come from compiled code agree with the naive enumerator, and with the walker."""

import random
from collections import Counter

import pytest
from support import naive
from support.checks import error_of
from support.generated_games import die, n, op

import dicewerk
from dicewerk.exact.rules.compiled import CompiledSteps
from dicewerk.exact.rules.draws import Draw


@pytest.fixture
def steps(monkeypatch):
    """Counts the steps that were compiled (True) and those that were left to the walker (False)."""
    counts, step = Counter(), CompiledSteps.step

    def counted(self, state):
        found = step(self, state)
        counts[found is not None] += 1
        return found

    monkeypatch.setattr(CompiledSteps, "step", counted)
    return counts


def number(rng, names, depth=2):
    if not depth or rng.random() < 0.25:
        return rng.choice([n(rng.randint(0, 3)), die(2), *(("name", name) for name in names * 2)])
    a, b, c = (number(rng, names, depth - 1) for _ in range(3))
    return rng.choice(
        [
            op(a, rng.choice(["+", "-", "*", "//", "%", "<", "==", ">=", "!="]), b),
            op(op(a, "-", b), "+", c),
            (rng.choice(["and", "or"]), a, b),
            (rng.choice(["not", "negative"]), a),
            ("call", rng.choice(["min", "max"]), a, b),
            ("if", a, b, c),
            ("dice", ("call", "min", ("call", "abs", a), n(2)), n(2), []),
        ]
    )


def onward(rng, names, depth):
    kind = rng.choice(["if", "let", "let", "sum", "choice", "pool"]) if depth else "call"
    if kind == "call":
        return ("rule", "go", op(("name", "left"), "-", rng.choice([n(1), die(2)])), number(rng, names))
    if kind == "pool":
        name = f"x{depth}"
        read = rng.choice([("name", "p"), ("call", "highest", ("name", "p")), ("call", "size", ("name", "p"))])
        counted = ("count", ("name", "p"), "==", n(2))
        rest = ("let", name, counted, onward(rng, [*names, name], depth - 1))
        rest = rng.choice([rest, op(read, "+", rest), ("if", counted, op(read, "+", onward(rng, names, 0)), read)])
        return ("let", "p", ("dice", n(2), n(2), []), rest)
    if kind == "let":
        name = f"x{depth}"
        return ("let", name, rng.choice([die(3), number(rng, names)]), onward(rng, [*names, name], depth - 1))
    rest = onward(rng, names, depth - 1)
    if kind == "sum":
        return op(number(rng, names, 1), "+", rest)
    other = rng.choice([number(rng, names), onward(rng, names, depth - 1)])
    return ("if", number(rng, names), rest, other) if kind == "if" else ("choice", "best", rest, other)


def test_generated_rules_agree_with_the_enumerator(steps):
    rng, checked = random.Random(17), 0
    for _ in range(100):
        body = ("if", op(("name", "left"), "<=", n(0)), number(rng, ["b"], 1), onward(rng, ["left", "b"], 3))
        expression = ("rules", [("go", ["left", "b"], body)], ("rule", "go", n(2), die(2)))
        text = naive.text(expression)
        try:
            expected = naive.odds(expression, 5_000)
        except naive.TooLarge:
            continue
        except naive.Invalid:
            assert error_of(dicewerk.odds, text).code == "invalid", text
            continue
        assert dict(dicewerk.odds(text).items()) == expected, text
        checked += 1
    assert checked > 50
    assert steps[True] > 2 * steps[False]


def answer(text):
    try:
        odds = dicewerk.odds(text)
    except dicewerk.DiceError as error:
        return error.message, error.start, error.end
    return dict(odds.items()), odds.mean


@pytest.mark.parametrize(
    "text",
    [
        "let f(a, b) = if b <= 0 then 1 else if a <= 0 then 0 else let x = 2d6+1 - 2d6; "
        "if x > 0 then f(a, b - d6) else if x < 0 then f(a - d6, b) else f(a - d6, b - d6); f(7, 8)",
        "let f(a, b) = if a == 0 or b == 0 then b == 0 else let k = wins((min(a,3))d6, (min(b,2))d6); "
        "f(a - min(a,b,2) + k, b - k); f(6, 5)",
        "let f(hp) = if hp <= 0 then 0 else let r = d20; 1 + f(hp - (if r == 20 then 2d4 else r > 7)); f(5)",
        'let f(n) = if n == 0 then "out" else if n > 3 then (if d2 == 1 then "a" else "b") else f(n + d3 - 2); f(2)',
        "let f(n) = if n <= 0 then n else let p = 3d4; if count(p, >= n) > 1 then f(n - lowest(p)) else f(n - p); f(9)",
        "let f(n) = if n <= 0 then n else let p = 2d4; let t = d3; f(n - count(p, > t) - highest(p, 1)); f(6)",
        "let f(n) = if n <= 0 then n else let p = 2d4; let c = highest(p); f(n - c - (count(p, 1))d2); f(6)",
        "let f(n) = if n <= 0 then n else let p = 2d4; let g(k) = highest(p) + k; f(n - g(count(p, 1))); f(6)",
        "let f(n) = if n <= 0 then n else let x = d4; let y = x + d4; let z = d2; "
        "if x > 2 and y > 4 then f(n - z) else f(n - y * z + (x == 1)); f(6)",
        "let f(n) = if n <= 0 then (x: n, y: d2) else f(n - d3); f(4)",
        "let f(n) = if n <= 0 then n else f(n - d2 / 2); f(3)",
        "let f(n) = if n <= 0 then n else f(n - d4!); f(6)",
        "let f(n) = let x = d4!; if n < 5 then f(n + 1) else if n == 5 then 0 else x; f(0)",
        "let f(n) = if n <= 0 then 0 else let r = d4; let g(k) = k * r; (r > 2) + f(n - g(1)); f(5)",
        "let hit(n) = (n)d2; let f(n) = if n <= 0 then n else f(n - hit(min(n, 2))); f(6)",
        "let f(n) = if n == 0 then 1 else f(n - 1) + (if n > 1 then d(6 // (n - 1)) else 0); f(4)",
        "let f(n) = if n == 0 then 0 else let r = d3; f(n - 1) + (if r == 1 then 0 else 6 // (r - 1)); f(3)",
        "let f(n, t) = if n == 0 then t else f(n - 1, t * t + d2); f(8, 2)",
        "let f(n, t) = if n == 0 then t else f(n - 1, t * t); f(20, 2)",
        "let f(n) = if n < 0 then 0 else f(n - 1) + 6 // n; f(3)",
        'let f(n) = if n < 0 then "a" else 1 + f(n - 1); f(3)',
        "let f(n) = if n < 0 then 0 else f(n - 1) + d(n); f(3)",
        "let f(n) = if n <= 0 then n else if n > 70 then f(n - 1) else let x = d70; f(x - x - d70); f(72)",
        "let f(n) = if n <= 0 then n else " + "if d2 == 1 then 0 else " * 30 + "f(n - 1); f(2) + f(-1)",
    ],
    ids=lambda text: text[:70],
)
def test_the_walker_gives_the_same_answer_or_error(text, steps, monkeypatch):
    found = answer(text)
    assert steps[True] or any(part in text for part in ("d2 / 2", "x = d4!", "else if d2"))  # these are all walked
    monkeypatch.setattr(CompiledSteps, "step", lambda *_: None)
    assert found == answer(text)


def test_a_roll_is_worked_out_once_for_what_it_sees_of_the_names(monkeypatch):
    keys, work_out = [], Draw.work_out
    monkeypatch.setattr(Draw, "work_out", lambda self, key, names: keys.append(key) or work_out(self, key, names))
    dicewerk.odds("let f(n, t) = if n <= 0 then t else f(n - highest((min(n, 2))d4), t + 1); f(30, 0)")
    assert sorted(keys) == [(1,), (2,)]


@pytest.mark.parametrize("sides", [n(3), ("faces", [(("label", "a"), None, None), (n(1), None, n(2))])])
def test_new_dice_beside_kept_ones_agree_with_the_enumerator(sides):
    kept, left = ("name", "k"), ("name", "left")
    hand = ("call", "pool", kept, ("dice", op(n(3), "-", ("call", "size", kept)), sides, []))
    choice = ("choice over", "best", "k", ("subsets", ("name", "p")), ("rule", "go", hand, op(left, "-", n(1))))
    body = ("if", left, choice, ("call", "highest", ("call", "sets", ("name", "p"))))
    expression = ("rules", [("go", ["p", "left"], body)], ("rule", "go", ("dice", n(3), sides, []), n(2)))
    assert dict(dicewerk.odds(naive.text(expression)).items()) == naive.odds(expression, 1_000_000)


@pytest.mark.parametrize(
    "step",
    [
        "let p = 3d4; if count(p, 1) >= 2 then f(n - 1) else 1 + f(n - 1 - count(p, >= 3))",
        "let a = d6; let b = d6; f(n - (if max(a, b) == 6 then 2d4 else min(a, b)))",
        "best(n, f(max(0, n - d4 - d2)) + d2)",
    ],
)
def test_no_state_but_the_first_few_is_walked(step, steps):
    dicewerk.odds(f"let f(n) = if n <= 0 then 0 else {step}; f(40)")
    assert steps[True] > 30
    assert steps[False] < 10
