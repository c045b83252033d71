"""A condition that is surely false is refused by a roll and by a series, as it is by the odds."""

import pytest
from support.checks import error_of

from dicewerk import odds, roll, simulate


@pytest.mark.parametrize(
    "text",
    [
        "let a = d6; a given a > 6",
        "let a = d6!; let b = d4; a given b > 1 and a + b < 2",
        "let p = 3d6; p given count(p, 6) > 3 or highest(p) == 0",
        "let f(n) = if n == 0 then 0 else f(n - 1) + (let a = d4; a given a == 5); f(2)",
    ],
)
def test_all_three_name_the_same_code_and_place(text):
    errors = [error_of(odds, text), error_of(roll, text, seed=1), error_of(simulate, text, rolls=50, seed=1)]
    assert {(error.code, error.start) for error in errors} == {("invalid", text.index("given") + 6)}


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("let a = d100; a given a > 100 or a == 1", 1),
        ('let a = d{0:99, "x"}; 1 given a != 0', 1),
        ('let a = d{1:99, "x"}; 1 given a == "x"', 1),
        ("let a = d100; let r = (b: a); r.b given r.b > 99", 100),
        ("let n = 99; let f(m) = let a = d100; a given a > m; f(n)", 100),
        ("if d6 > 6 then (let a = d6; a given a > 6) else 2", 2),
    ],
)
def test_rare_conditions_and_those_never_reached_are_rolled(text, total):
    assert roll(text, seed=1).total == total
    assert simulate(text, rolls=20, seed=1).observed.mean == total
