"""The fast ways for pools give what listing every roll gives, and are taken where they should be."""

from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement
from unittest.mock import patch

import pytest
from support import naive
from support.checks import error_of

from dicewerk import odds
from dicewerk.exact.budget import CountedBudget
from dicewerk.exact.names import let_chain, pool_facts
from dicewerk.exact.pools import face_walk, joint, set_sizes
from dicewerk.exact.pools.pace import Pace
from dicewerk.exact.pools.queries import Sets
from dicewerk.exact.solve import solve
from dicewerk.syntax.expression import prepare


def number(value):
    return "number", value


def dice(count, sides):
    return "dice", number(count), sides if isinstance(sides, list) else number(sides), []


def pool(*parts):
    return "call", "pool", *parts


def highest(of, amount=1):
    return "call", "highest", of, number(amount)


def lowest(of, amount=1):
    return "call", "lowest", of, number(amount)


def op(left, symbol, right):
    return "operator", symbol, left, right


def both(first, second):
    """A number that tells both results."""
    return op(op(first, "*", number(100)), "+", second)


P, Q = ("name", "p"), ("name", "q")
MIXED = [
    pool(dice(2, 3), dice(2, 4), dice(1, 5)),
    pool(dice(2, [-2, 0, 0, 4]), dice(2, 3), number(2)),
    pool(dice(1, 2), op(dice(1, 3), "/", number(2)), dice(3, [1, 1, 3])),
]


@pytest.fixture
def agrees(monkeypatch):
    """Check a text against the naive odds, and that `way` of `module` gave a result for it."""

    def check(expression, module, way):
        real, results = getattr(module, way), []
        with monkeypatch.context() as patch:
            patch.setattr(module, way, lambda *given: results.append(real(*given)) or results[-1])
            found = dict(odds(naive.text(expression)).items())
        assert found == naive.odds(expression, most_steps=10**6), naive.text(expression)
        assert any(results), naive.text(expression)

    return check


@pytest.mark.parametrize("mixed", [*MIXED, pool(dice(3, 3), dice(3, [1, 2, 2, 5]))])
def test_keeps_and_single_ranks_of_mixed_dice(agrees, mixed):
    for amount in range(1, 5 if mixed in MIXED else 6):
        for kept in (highest(mixed, amount), lowest(mixed, amount), lowest(highest(mixed, amount))):
            agrees(kept, joint, "kept_sum")
        agrees(("count", highest(mixed, amount), ">=", number(2)), joint, "kept_sum")


def test_dice_that_fall_alike_are_merged(agrees):
    for mixed in (MIXED[0], pool(dice(1, 5), dice(2, 2), dice(1, [1, 2, 2, 4]), dice(1, 3))):
        agrees(("call", "straight", lowest(highest(mixed, 4), 2)), face_walk, "merges")
        agrees(("call", "straight", mixed), face_walk, "merges")
        agrees(("call", "wins", mixed, dice(2, 4)), face_walk, "merges")
    apart = both(("call", "straight", pool(P, dice(1, 4), dice(2, 3))), highest(P))
    agrees(("let", "p", dice(2, 4), apart), face_walk, "merges")


@pytest.mark.parametrize("named", [dice(4, 4), dice(2, [1, 1, 5]), *MIXED])
def test_an_end_with_another_sum(agrees, named):
    for first, second in [
        (highest(P), lowest(P)),
        (lowest(P), highest(P, 3)),
        (lowest(P, 2), lowest(P)),
        (P, highest(P)),
        (("count", highest(P), ">", number(2)), ("count", lowest(P), ">", number(1))),
    ]:
        agrees(("let", "p", named, both(first, second)), joint, "with_an_end")


@pytest.mark.parametrize(("first", "second"), [(1, 2), (4, 2), (2, 3), (5, 2), (1, 4)])
def test_two_ranks(agrees, first, second):
    formula = both(lowest(highest(P, first)), lowest(highest(P, second)))
    agrees(("let", "p", dice(5, [1, 2, 2, 4, 7]), formula), joint, "two_ranks")


def rank(of, *places):
    return "call", "rank", of, *map(number, places)


RANKED = [dice(5, 3), dice(5, [-1, 1, 1, 2]), *MIXED]


@pytest.mark.parametrize("dice_of", RANKED)
def test_sums_of_ranks(agrees, dice_of):
    for ranks in (rank(dice_of, 1, 3), rank(dice_of, 3, 5), rank(dice_of, 1, 1, 4, 5), lowest(highest(dice_of, 3), 2)):
        agrees(ranks, joint, "ranked_sum")
    agrees(("count", rank(dice_of, 2, 4), "==", number(1)), joint, "ranked_sum")
    agrees(("let", "p", dice_of, both(highest(P, 2), op(lowest(P, 3), "*", rank(P, 2)))), joint, "ranked_sum")


@pytest.mark.parametrize("named", RANKED[:-1])
def test_a_pool_is_asked_for_a_sum_of_multiples_alone(agrees, named):
    spread = op(highest(P, 2), "-", lowest(P, 2))
    for formula in (
        spread,
        op(op(P, "-", highest(P)), "-", op(lowest(P), "/", number(2))),
        op(highest(P, 2), ">", op(op(number(3), "*", rank(P, 3, 4)), "-", number(4))),
        op(("call", "max", op(spread, "-", ("count", P, ">", number(1))), number(2)), "+", dice(1, 2)),
    ):
        agrees(("let", "p", named, formula), pool_facts, "sum_of_multiples")


def test_a_loop_that_cannot_keep_its_pace_is_refused_early():
    budget = CountedBudget(1)
    pace = Pace(budget)
    for turns_to_come in (1000, 1000, 50):
        budget.count(100_000)
        pace.refuse_if_too_slow(lambda turns=turns_to_come: turns)
    budget.count(100_000)
    assert error_of(pace.refuse_if_too_slow, lambda: 1000).code == "limit"


@pytest.mark.parametrize(
    "text", ["without(90d10, 90d10)", "wins(highest(60d20, 30), 40d20)", "highest(sets(200d100), 5)", "900d20dl99dh99"]
)
def test_a_hopeless_pool_is_refused_before_its_work_is_done(text):
    budget = CountedBudget(10)
    with patch.object(face_walk._Walk, "_finish", autospec=True, side_effect=face_walk._Walk._finish) as faces_done:
        assert error_of(solve, prepare(text), budget).code == "limit"
    assert faces_done.call_count <= 1


@pytest.mark.parametrize(("count", "sides", "largest"), [(9, 4, 2), (8, 8, 3), (7, 3, 5), (6, 9, 6), (6, 5, 1)])
def test_the_lists_of_the_largest_sets_are_counted_beforehand(count, sides, largest):
    rolls = combinations_with_replacement(range(sides), count)
    lists = {tuple(sorted(Counter(roll).values(), reverse=True)[:largest]) for roll in rolls}
    assert set_sizes._fewest_answers(Sets((), largest), count, sides) == len(lists)


@pytest.mark.parametrize(
    "sides", [(dice(3, 4), dice(3, 4)), (dice(2, 5), dice(4, [2, 2, 3])), (dice(4, 2), dice(2, 4))]
)
def test_duels(agrees, sides):
    agrees(("call", "wins", *sides), joint, "duel")
    formula = both(("call", "wins", P, Q), ("call", "wins", Q, P))
    agrees(("let", "p", sides[0], ("let", "q", sides[1], formula)), joint, "duel")


@pytest.mark.parametrize(
    "sides",
    [(dice(4, 3), dice(3, 3)), (dice(4, [0, 2, 2, 5]), dice(3, 3)), (dice(3, [2, 3, 4]), dice(3, [1, 2, 2, 4]))],
)
def test_what_cancelling_leaves(agrees, sides):
    left = "call", "without", *sides
    for read in (
        left,
        *(highest(left, amount) for amount in range(1, 5)),
        ("count", highest(left, 2), "==", number(2)),
    ):
        agrees(read, joint, "uncancelled_sum")


SPREAD = op(highest(P), "-", lowest(P))


@pytest.mark.parametrize(
    "formula",
    [
        op(highest(P), "/", lowest(P)),
        op(op(SPREAD, "+", dice(1, 3)), ">", dice(1, 4)),
        op(dice(1, 3), "-", op(P, "%", highest(P))),
        ("call", "max", SPREAD, ("negative", lowest(P)), number(1)),
        ("call", "round", op(SPREAD, "/", number(2))),
        ("if", op(highest(P), "==", lowest(P)), number(10), SPREAD),
        ("or", op(lowest(P), ">", number(2)), ("not", SPREAD)),
        ("let", "q", SPREAD, op(Q, "*", Q)),
    ],
)
def test_formulas_over_columns(agrees, formula):
    agrees(("let", "p", dice(3, 5), formula), let_chain, "odds_by_columns")


def test_only_an_error_that_can_occur_is_one():
    spread = "(highest(p) - lowest(p))"
    assert odds(f"let p = 2d2; if {spread} > 0 then 6 / {spread} else 0").mean == 3
    assert error_of(odds, f"let p = 2d2; 6 / {spread}").cause.key == "meaning.division_by_zero"


def test_large_sizes_have_the_known_means():
    mixed = odds("highest(pool(5d4,5d6,5d8,5d10,5d12,5d20),2)")
    assert float(mixed.mean) == pytest.approx(31.523504948317537, rel=1e-14)  # by icepool
    below = sum(Fraction(face, 200) ** 5 for face in range(200))
    assert odds("let p = 5d200; highest(p) - lowest(p)").mean == 199 - 2 * below
    draft = odds("rank(repeat(24, 4d6kh3), 1, 8, 9, 16, 17, 24)")
    assert float(draft.mean) == pytest.approx(72.98031332976582, rel=1e-14)  # by icepool
    assert odds("rank(200d20, 2, 5)").mean + odds("rank(200d20, 196, 199)").mean == 42
