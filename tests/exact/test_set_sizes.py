"""Questions about sets, against plain enumeration and closed forms."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, product
from math import comb, perm

import pytest

import dicewerk
from dicewerk.exact.pools import joint
from dicewerk.exact.shortcuts import pool_names

POOLS = {
    "6d4": list(product(range(4), repeat=6)),
    "4d7": list(product(range(7), repeat=4)),
    "pool(3d4, 2d4)": list(product(range(4), repeat=5)),
    "5d{1..3:2, 4}": list(product((1, 1, 2, 2, 3, 3, 4), repeat=5)),
    '4d{"a":3, "b":2, "c", "d"}': list(product("aaabbcd", repeat=4)),
    "draw(6, deck(1..4:3))": list(combinations([1, 2, 3, 4] * 3, 6)),
    "draw(7, deck(1..2:4, 3..5:1))": list(combinations([1, 2] * 4 + [3, 4, 5], 7)),
}
QUESTIONS = {
    "highest(sets(p))": lambda sizes: sizes[-1],
    "highest(sets(p), 2)": lambda sizes: sum(sizes[-2:]),
    "lowest(sets(p))": lambda sizes: sizes[0],
    "lowest(sets(p), 3)": lambda sizes: sum(sizes[:3]),
    "size(sets(p))": len,
    "count(sets(p), 1)": lambda sizes: sizes.count(1),
    "count(sets(p), != 2)": lambda sizes: len(sizes) - sizes.count(2),
    "count(sets(p), >= 2)": lambda sizes: len(sizes) - sizes.count(1),
    "count(sets(p), < 3)": lambda sizes: sum(size < 3 for size in sizes),
    "count(sets(p), > 9)": lambda sizes: 0,
    "highest(sets(p)) * 10 + count(sets(p), 2)": lambda sizes: sizes[-1] * 10 + sizes.count(2),
    "lowest(sets(p)) * 10 + size(sets(p))": lambda sizes: sizes[0] * 10 + len(sizes),
    "let s = sets(p); highest(s) * 10 + count(s, 1)": lambda sizes: sizes[-1] * 10 + sizes.count(1),
    "each(n in sets(p): n * n)": lambda sizes: sum(size * size for size in sizes),
}


@pytest.fixture
def no_face_walk(monkeypatch):
    monkeypatch.setattr(joint, "walk", lambda *_: pytest.fail("the faces were walked"))


@pytest.mark.usefixtures("no_face_walk")
@pytest.mark.parametrize("pool", POOLS)
def test_sets_match_every_roll(pool, monkeypatch):
    monkeypatch.setattr(pool_names, "MOST_DICE_WITH_LISTED_SETS", 4)
    patterns = Counter(tuple(sorted(Counter(roll).values())) for roll in POOLS[pool])
    for question, answer in QUESTIONS.items():
        expected = Counter()
        for sizes, rolls in patterns.items():
            expected[answer(sizes)] += Fraction(rolls, patterns.total())
        assert dict(dicewerk.odds(f"let p = {pool}; {question}").items()) == expected, question


def test_the_same_dice_twice_make_larger_sets():
    assert dict(dicewerk.odds("let p = 2d3; highest(sets(pool(p, p)))").items()) == {
        2: Fraction(2, 3),
        4: Fraction(1, 3),
    }


def test_smallest_sets_of_a_mixed_pool():
    sums = Counter(sum(sorted(Counter(roll).values())[:2]) for roll in product(*[range(3)] * 3, *[range(4)] * 2))
    expected = {value: Fraction(rolls, sums.total()) for value, rolls in sums.items()}
    assert dict(dicewerk.odds("lowest(sets(pool(3d3, 2d4)), 2)").items()) == expected


@pytest.mark.usefixtures("no_face_walk")
@pytest.mark.parametrize(
    ("text", "mean"),
    [
        ("highest(sets(70d365)) >= 2", 1 - Fraction(perm(365, 70), 365**70)),
        ("let s = sets(90d365); highest(s) > 1 or highest(s) < 1", 1 - Fraction(perm(365, 90), 365**90)),
        ("size(sets(100d100))", 100 * (1 - Fraction(99, 100) ** 100)),
        ("count(sets(200d365), 1)", 200 * Fraction(364, 365) ** 199),
        ("size(sets(200d50)) == 50", sum((-1) ** k * comb(50, k) * Fraction(50 - k, 50) ** 200 for k in range(51))),
    ],
)
def test_large_pools_have_their_closed_forms(text, mean):
    assert dicewerk.odds(text).mean == mean
