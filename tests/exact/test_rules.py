"""Exact odds of rules, against closed forms."""

import math
from fractions import Fraction

import pytest
from support.checks import error_of

from dicewerk import odds
from dicewerk.errors import DiceError
from dicewerk.exact.budget import Budget
from dicewerk.exact.solve import solve
from dicewerk.exact.tails.extremes import Extremes
from dicewerk.syntax.expression import prepare


def solved(text, seconds=60):
    return solve(prepare(text), Budget(seconds))


def chance(solution, value):
    return Fraction(solution.table.weights.get(value, 0), solution.total)


def refused(text, seconds=60):
    with pytest.raises(DiceError) as caught:
        solved(text, seconds)
    return caught.value


def test_gamblers_ruin_is_exact():
    solution = solved('let f(n) = if n == 0 then "ruin" else if n == 40 then "goal" else f(n + d{1:2, -1:3}); f(15)')
    odds = Fraction(3, 2)
    assert not solution.is_cut
    assert chance(solution, "goal") == (odds**15 - 1) / (odds**40 - 1)


def test_a_dense_circle_is_exact():
    # From anywhere, the two exits are equally likely.
    solution = solved("let f(n) = if n > 20 then n else f(d22); f(1)")
    assert not solution.is_cut
    assert chance(solution, 21) == chance(solution, 22) == Fraction(1, 2)


@pytest.mark.parametrize(
    ("text", "mean", "variance", "ends"),
    [
        ("tries(d6 == 6)", 6, 30, Extremes(1, None, ("max",))),
        ("10 - 2*tries(d6 == 6)", -2, 120, Extremes(None, 8, ("min",))),
        ("tries(d6 == 6) + tries(d2 == 1) + d2", Fraction(19, 2), Fraction(129, 4), Extremes(3, None, ("max",))),
        ("let a = tries(d6 == 6); let b = tries(d2 == 1); a - b", 4, 32, Extremes(None, None, ("min", "max"))),
        ("repeat(3, tries(d6 == 6))", 18, 90, Extremes(3, None, ("max",))),
        ("each(k in 0..2: tries(d3 > k))", Fraction(11, 2), Fraction(27, 4), Extremes(3, None, ("max",))),
        # A fair walk from k to 0 or n has the variance k (n - k) (k^2 + (n - k)^2 - 2) / 3.
        ("let f(n) = if n == 0 or n == 10 then 0 else 1 + f(n + d{-1, 1}); f(3)", 21, 392, Extremes(3, None, ("max",))),
        ("let f() = if d2 == 1 then 0 else tries(d2 == 1) + f(); f()", 2, 10, Extremes(0, None, ("max",))),
    ],
)
def test_waits_have_exact_means(text, mean, variance, ends):
    solution = solved(text)
    assert 0 < solution.error_bound < 1e-12
    assert solution.moments == (mean, variance, True, True)
    assert solution.extremes == ends
    of_table = sum(value * weight for value, weight in solution.table.weights.items()) / Fraction(solution.total)
    assert of_table == pytest.approx(mean, abs=1e-9)


def test_exploding_dice_in_a_rule_keep_a_proven_mean():
    moments = solved("let f() = if d2 == 1 then 0 else d6! + f(); f()").moments
    assert not moments.is_exact
    assert moments.mean == pytest.approx(4.2, rel=1e-9)
    assert moments.variance == pytest.approx(10.64 + 2 * 4.2**2, rel=1e-9)


def test_a_rule_that_needs_itself_twice_is_cut():
    solution = solved("let f() = if d6 == 6 then f() + f() else 1; f()")
    assert solution.error_bound < 1e-12
    for leaves in range(1, 20):
        trees = math.comb(2 * leaves - 2, leaves - 1) // leaves
        expected = trees * Fraction(5, 6) ** leaves * Fraction(1, 6) ** (leaves - 1)
        assert 0 <= expected - chance(solution, leaves) <= solution.error_bound


@pytest.mark.parametrize(
    "text",
    [
        "let pot() = if d2 == 1 then 2 else 2*pot(); pot()",
        "let pot(n) = if d2 == 1 then n else pot(2*n); pot(2)",
        "let pot(n) = if d2 == 1 then 2^n else max(0, pot(n + 1)); pot(1)",
        "2^tries(d2 == 1)",
    ],
)
def test_an_infinite_mean_is_no_number(text):
    solution = solved(text)
    assert solution.moments.mean is None
    assert solution.error_bound < 1e-12
    assert chance(solution, 1024) == pytest.approx(1 / 1024, abs=1e-12)


@pytest.mark.parametrize(("call", "result"), [("1 + f(n - 1)", 3000), ("max(n, f(n - 1))", 3000), ("-f(n - 1)", 0)])
def test_calls_nest_deeper_than_pythons_stack(call, result):
    assert solved(f"let f(n) = if n == 0 then 0 else {call}; f(3000)").values == [result]


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("let f(n, s) = if n == 4 and s == 2 then f(n, s) else n; f(d6, d2)", "f(4, 2)"),
        ("let f(n) = if n == 4 then 1 + f(n) else n; f(d6)", "f(4)"),
        ("let f(n) = if n == 4 then 2*f(n) else n; f(d6)", "f(4)"),
        ("let f(n) = if n == -1 then f(n) else if d2 == 1 then n else f(n + d{-1, 1}); f(1)", "f(-1)"),
        ("let f(n) = f(n + 1); f(0)", "whatever its arguments"),
        ("let a = d6; tries(d6 > a)", "a = 6"),
    ],
)
def test_endless_names_the_arguments(text, named):
    error = refused(text)
    assert error.code == "endless"
    assert named in error.message


def test_nothing_is_added_to_a_label():
    assert refused('let f() = if d2 == 1 then "a" else 0 + f(); f()').code == "invalid"


def test_records_must_agree_and_fields_have_their_own_figures():
    assert refused("let f() = pick(d3, (a: 1), (b: 1), f()); f()").code == "invalid"
    fields = solved("(wait: tries(d6 == 6), die: d4)").fields
    assert [field.moments.mean for field in fields.values()] == [6, Fraction(5, 2)]


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("repeat(d6!, d6!) * repeat(d6!, d6!)", "Exploding dice"),
        ("let f(a, b, c) = if a > 900 then b else f(a + d6, b + d6, c + d6); f(0, 0, 0)", "rule's arguments"),
    ],
)
def test_a_limit_gives_advice_that_fits(text, advice):
    error = refused(text, seconds=0.01)
    assert error.code == "limit"
    assert advice in error.message


@pytest.mark.parametrize("call", ["(f())d1", "repeat(f(), 1)", "(let x = f(); x given x > 0)", "min(f(), 2)"])
def test_a_rule_may_use_its_own_result_anywhere(call):
    solution = solved(f"let f() = if d6 == 6 then {call} else d2; f()")
    assert chance(solution, 1) == pytest.approx(0.5, abs=1e-12)


def test_a_rare_condition_cuts_a_wait_later():
    assert chance(solved("let t = tries(d2 == 1); t given t > 100"), 102) == pytest.approx(0.25, abs=1e-12)


@pytest.mark.parametrize(
    "text",
    [
        "let f() = let rest = f(); 0; f()",
        "let ignore(x) = 0; let f() = ignore(f()); f()",
        "let f() = let rest = f(); if d2 == 1 then 0 else rest + 1; f()",
        "let f(n) = let rest = f(n); if n <= 0 then 0 else rest + 1; f(0)",
    ],
)
def test_a_named_call_that_never_ends_is_noticed_where_its_name_is_not_read(text):
    assert error_of(odds, text).code == "endless"


def test_a_named_call_that_ends_need_not_be_read():
    found = odds("let f() = if d2 == 1 then 0 else let rest = f(); if d2 == 1 then 7 else rest; f()")
    assert found.exactly(0) == pytest.approx(2 / 3, abs=1e-12)  # p = 1/2 + p/4
    ignored = odds("let one(x) = 1; let f() = if d2 == 1 then 0 else one(f()); f()")
    assert ignored.exactly(1) == pytest.approx(1 / 2, abs=1e-12)
