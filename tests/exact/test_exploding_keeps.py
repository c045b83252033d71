"""Keeps of exploding dice, rolls after a keep, and rolled numbers of exploding dice, against plain listing."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb, prod

import pytest

import dicewerk
from dicewerk.exact import dice_terms
from dicewerk.exact.algebra import spreads


def chain(sides, explodes, length):
    """The dice of one chain with their chances. What would be longer than `length` is left out."""
    found, going = Counter(), {(): 1.0}
    for _ in range(length):
        going, earlier = Counter(), going
        for (dice, chance), face in product(earlier.items(), range(1, sides + 1)):
            (going if face in explodes else found)[tuple(sorted((*dice, face)))] += chance / sides
    return found


def listed(chains, result):
    pools = {(): 1.0}
    for each in chains:
        pools, earlier = Counter(), pools
        for (dice, chance), (more, share) in product(earlier.items(), each.items()):
            pools[tuple(sorted(dice + more))] += chance * share
    table = Counter()
    for dice, chance in pools.items():
        table[result(dice)] += chance
    return table


def assert_close(text, expected):
    found, lost = dict(dicewerk.odds(text).items()), 1 - sum(expected.values())
    assert lost < 1e-6
    for value in {*found, *expected}:
        assert float(found.get(value, 0)) == pytest.approx(expected.get(value, 0), abs=lost + 1e-11), value


def spy(monkeypatch, module, name):
    calls, real = [], getattr(module, name)
    monkeypatch.setattr(module, name, lambda *arguments: calls.append(name) or real(*arguments))
    return calls


D3, D4, D5_HIGH, D4_LOW = chain(3, {3}, 16), chain(4, {4}, 13), chain(5, {4, 5}, 17), chain(4, {1}, 13)


@pytest.mark.parametrize(
    ("text", "chains", "result"),
    [
        ("highest(pool(d3!, d4!), 2)", [D3, D4], lambda dice: sum(dice[-2:])),
        ("lowest(pool(d3!, d4!), 3)", [D3, D4], lambda dice: sum(dice[:3])),
        ("3d4!kh2", [D4] * 3, lambda dice: sum(dice[-2:])),
        ("2d4!kh5", [D4] * 2, lambda dice: sum(dice[-5:])),
        ("2d4!<2kl3", [D4_LOW] * 2, lambda dice: sum(dice[:3])),
        ("highest(pool(d5!>=4, d4!), 3)", [D5_HIGH, D4], lambda dice: sum(dice[-3:])),
        ("highest(2d4!dh1, 2)", [D4] * 2, lambda dice: sum(dice[:-1][-2:])),
        ("let p = 2d3!; highest(p, 2) - lowest(p)", [D3] * 2, lambda dice: sum(dice[-2:]) - dice[0]),
        ("rank(pool(d3!, d4!), 2, 4)", [D3, D4], lambda dice: sum(dice[::-1][1:4:2])),
    ],
)
def test_only_the_ends_of_a_chain_matter(monkeypatch, text, chains, result):
    calls = spy(monkeypatch, dice_terms, "exploded_ends")
    assert_close(text, listed(chains, result))
    assert calls


def test_a_pool_that_is_also_read_whole_keeps_all_its_dice():
    assert_close("let p = 2d3!; highest(p) + size(p)", listed([D3] * 2, lambda dice: dice[-1] + len(dice)))


def test_the_highest_of_exploding_dice_is_exact():
    assert dicewerk.odds("highest(pool(d4!, d6!), 2)").exactly(12) == Fraction(1, 36)


def then_rolled(count, sides, kept, worth):
    """`worth` gives the table of what becomes of a kept die."""
    table = Counter()
    for dice, ways in Counter(tuple(kept(sorted(roll))) for roll in product(range(1, sides + 1), repeat=count)).items():
        for parts in product(*(worth(die).items() for die in dice)):
            table[sum(value for value, _ in parts)] += ways / sides**count * prod(chance for _, chance in parts)
    return table


FRESH = dict.fromkeys(range(1, 5), 1 / 4)
EXPLODED = {4 + sum(dice): chance for dice, chance in D4.items()}


@pytest.mark.parametrize(
    ("text", "kept", "worth"),
    [
        ("5d4kh3ro1", lambda dice: dice[-3:], lambda die: FRESH if die == 1 else {die: 1}),
        ("5d4kl3ro<3", lambda dice: dice[:3], lambda die: FRESH if die < 3 else {die: 1}),
        ("5d4dl1rr<3", lambda dice: dice[1:], lambda die: {3: 0.5, 4: 0.5} if die < 3 else {die: 1}),
        ("5d4kh2!", lambda dice: dice[-2:], lambda die: EXPLODED if die == 4 else {die: 1}),
        ("5d4kl2ro1cs>=3", lambda dice: dice[:2], lambda die: {0: 0.5, 1: 0.5} if die == 1 else {int(die >= 3): 1}),
    ],
)
def test_rolls_after_a_keep(monkeypatch, text, kept, worth):
    calls = spy(monkeypatch, dice_terms, "keep_and_roll")
    assert_close(text, then_rolled(5, 4, kept, worth))
    assert calls


def test_a_rolled_number_of_exploding_dice(monkeypatch):
    calls = spy(monkeypatch, spreads, "_composed")
    found = dicewerk.odds("(d10!)d10!")
    assert calls
    assert found.error_bound <= 1e-12
    assert float(found.mean) == pytest.approx((55 / 9) ** 2, rel=1e-9)
    for total in range(1, 10):  # so low a total has no ten, and is a composition into as many parts as there are dice
        ways = sum(comb(total - 1, count - 1) / 10 ** (count + 1) for count in range(1, total + 1))
        assert float(found.exactly(total)) == pytest.approx(ways, abs=1e-12)


def test_a_long_binomial():
    assert dicewerk.odds("binomial(300, 0.175)").exactly(50) == Fraction(comb(300, 50) * 7**50 * 33**250, 40**300)
