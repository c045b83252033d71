"""Keeps of exploding dice, rolls after a keep, and rolled numbers of exploding dice, against plain enumeration."""

import math
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from dicewerk import DiceError, odds
from dicewerk.exact import dice_terms
from dicewerk.exact.algebra import spreads


def chain(sides, explodes=None, less=0, longest=24):
    """The dice of one chain of explosions, with their chances."""
    explodes = explodes or {sides}
    ended, going = Counter(), {(): 1.0}
    for _ in range(longest):
        further = Counter()
        for (dice, chance), face in product(going.items(), range(1, sides + 1)):
            shown = tuple(sorted((*dice, face - less if dice else face)))
            (further if face in explodes else ended)[shown] += chance / sides
        going = further
    return ended


def die(sides):
    return {(face,): 1 / sides for face in range(1, sides + 1)}


def joined(*parts):
    pools = {(): 1.0}
    for part in parts:
        larger = Counter()
        for (ours, p), (theirs, q) in product(pools.items(), part.items()):
            if p * q > 1e-15:
                larger[tuple(sorted(ours + theirs))] += p * q
        pools = larger
    return pools


def assert_close(found, pools, read):
    expected = Counter()
    for dice, chance in pools.items():
        expected[read(dice)] += chance
    table = dict(found.items())
    assert all(abs(table.get(value, 0) - expected[value]) < 1e-9 for value in {*table, *expected})


D4, D6, P4, TWO = chain(4), chain(6), chain(4, less=1), chain(6, {5, 6})
ENDS = [
    ("3d4!kh2", [D4] * 3, lambda p: sum(p[-2:])),
    ("2d4!kh5", [D4] * 2, lambda p: sum(p[-5:])),
    ("3d4!kl2", [D4] * 3, lambda p: sum(p[:2])),
    ("2d4!kl3", [D4] * 2, lambda p: sum(p[:3])),
    ("2d4!pkh3", [P4] * 2, lambda p: sum(p[-3:])),
    ("2d4!pkl2", [P4] * 2, lambda p: sum(p[:2])),
    ("2d6!>=5kh3", [TWO] * 2, lambda p: sum(p[-3:])),
    ("2d6!>=5kl3", [TWO] * 2, lambda p: sum(p[:3])),
    ("2d6!3kh2", [chain(6, {3})] * 2, lambda p: sum(p[-2:])),
    ("2d6!<3kl2", [chain(6, {1, 2})] * 2, lambda p: sum(p[:2])),
    ("2d6!<3kh2", [chain(6, {1, 2})] * 2, lambda p: sum(p[-2:])),
    ("2d4!dh1kh2", [D4] * 2, lambda p: sum(p[:-1][-2:])),
    ("2d4!dl1kh2", [D4] * 2, lambda p: sum(p[1:][-2:])),
    ("2d4!min2kh3cs>=3", [D4] * 2, lambda p: sum(face >= 3 for face in p[-3:])),
    ("highest(pool(d4!, d6!, d4!p), 2)", [D4, D6, P4], lambda p: sum(p[-2:])),
    ("lowest(pool(d4!, d6!, 5), 4)", [D4, D6, {(5,): 1}], lambda p: sum(p[:4])),
    ("rank(pool(d4!, d6!, d8), 3)", [D4, D6, die(8)], lambda p: p[-3]),
    (
        "let k = 2; let p = pool(d4![a], d6!); highest(p, k) * 10 + lowest(p)",
        [D4, D6],
        lambda p: sum(p[-2:]) * 10 + p[0],
    ),
    ("let a = d4!; highest(pool(a, a, d6!), 3)", [{d * 2: p for d, p in D4.items()}, D6], lambda p: sum(p[-3:])),
]


@pytest.mark.parametrize(("text", "parts", "read"), ENDS, ids=[case[0] for case in ENDS])
def test_the_ends_of_exploding_dice_are_exact(text, parts, read):
    found = odds(text)
    assert found.error_bound == 0
    assert_close(found, joined(*parts), read)


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("let p = pool(d4!, d6!); highest(p) + p", lambda p: p[-1] + sum(p)),
        ("let p = pool(d4!, d6!); highest(p) * count(p, >= 4)", lambda p: p[-1] * sum(face >= 4 for face in p)),
        ("let p = pool(d4!, d6!); highest(p, size(p) - 1)", lambda p: sum(p[1:])),
    ],
)
def test_a_pool_that_is_also_read_otherwise_keeps_all_its_dice(text, read):
    assert_close(odds(text), joined(D4, D6), read)


def instead(matches, rolls):
    return lambda face: rolls(face) if face in matches else {(face,): 1}


def exploded(face):
    return {(face + sum(dice),): chance for dice, chance in D4.items()}


AFTER_KEEPS = [
    ("4d4kh2ro1", [die(4)] * 4, slice(-2, None), instead({1}, lambda _: die(4))),
    ("4d4kl3ro>2", [die(4)] * 4, slice(3), instead({3, 4}, lambda _: die(4))),
    ("4d4dl1rr>2", [die(4)] * 4, slice(1, None), instead({3, 4}, lambda _: die(2))),
    ("4d4kh2!", [die(4)] * 4, slice(-2, None), instead({4}, exploded)),
    ("3d4kl2!!", [die(4)] * 3, slice(2), instead({4}, exploded)),
    ("2d4!kh3ro1", [D4] * 2, slice(-3, None), instead({1}, lambda _: die(4))),
    ("4d4!kh3ro4", [D4] * 4, slice(-3, None), instead({4}, lambda _: die(4))),
    ("5d4dh1dl1ro2", [die(4)] * 5, slice(1, 4), instead({2}, lambda _: die(4))),
]


@pytest.mark.parametrize(("text", "parts", "kept", "rolled"), AFTER_KEEPS, ids=[case[0] for case in AFTER_KEEPS])
def test_rolls_after_a_keep(text, parts, kept, rolled):
    before, after = Counter(), Counter()
    for dice, chance in joined(*parts).items():
        before[dice[kept]] += chance
    for dice, chance in before.items():
        for further, share in joined(*map(rolled, dice)).items():
            after[further] += chance * share
    assert_close(odds(text), after, sum)


@pytest.mark.parametrize(("count", "sides", "kept", "after"), [(20, 20, 10, "ro1"), (10, 6, 5, "!")])
def test_rolls_after_a_large_keep_list_no_dice(count, sides, kept, after, monkeypatch):
    monkeypatch.delattr(dice_terms, "listed")
    chances = [Fraction(math.comb(count, k) * (sides - 1) ** (count - k), sides**count) for k in range(count + 1)]
    if after == "!":
        gain = sum(min(k, kept) * p for k, p in enumerate(chances)) * Fraction(21, 5)
    else:
        gain = sum(max(0, k - count + kept) * p for k, p in enumerate(chances)) * Fraction(19, 2)
    keep = f"{count}d{sides}kh{kept}"
    assert odds(keep + after).mean == pytest.approx(odds(keep).mean + gain, rel=1e-11)


@pytest.mark.parametrize("text", ["1000d100kh500ro1", "20d20kh10ro1kh5", "let p = 20d20kh10!; highest(p) + p"])
def test_what_cannot_fit_is_refused_before_it_is_listed(text, monkeypatch):
    monkeypatch.delattr(dice_terms, "listed")
    with pytest.raises(DiceError) as caught:
        odds(text)
    assert caught.value.code == "limit"


@pytest.mark.parametrize(
    ("text", "mean"),  # the mean number of rolls times the mean of one
    [
        ("(d4!)d6!", 10 / 3 * 4.2),
        ("(d6+3)d4!p", 6.5 * 3),
        ("repeat(d4 - 1, d6! - 3)", 1.5 * 1.2),
        ("repeat(d6, d4! / 2)", 3.5 * 5 / 3),
    ],
)
def test_a_rounded_sum_stays_below_the_unrounded_one_and_within_its_bound(text, mean, monkeypatch):
    monkeypatch.setattr(spreads, "_MOST_EXACT_BITS", math.inf)
    unrounded = odds(text)
    monkeypatch.setattr(spreads, "_MOST_EXACT_BITS", 0)
    monkeypatch.delattr(spreads, "compound")
    rounded = odds(text)
    ours, theirs = dict(rounded.items()), dict(unrounded.items())
    for value in {*ours, *theirs}:
        assert -rounded.error_bound <= ours.get(value, 0) - theirs.get(value, 0) <= unrounded.error_bound
    assert rounded.mean == pytest.approx(mean, rel=1e-9)


def test_an_exploding_number_of_exploding_dice_has_its_figures():
    found, mean, variance = odds("(d10!)d10!"), 55 / 9, odds("d10!").variance
    assert found.mean == pytest.approx(mean**2, rel=1e-11)
    assert found.variance == pytest.approx(variance * (mean + mean**2), rel=1e-9)
    assert (found.min, float(found.exactly(1))) == (1, 0.01)
    for total in range(2, 10):  # so low a total has no ten, and is a composition into as many parts as there are dice
        ways = sum(math.comb(total - 1, count - 1) / 10 ** (count + 1) for count in range(1, total + 1))
        assert float(found.exactly(total)) == pytest.approx(ways, abs=1e-12)


def test_many_tries_of_a_long_chance():
    found = odds("binomial(3000, 0.175)")
    assert found.mean == 525
    assert found.exactly(500) == Fraction(math.comb(3000, 500) * 7**500 * 33**2500, 40**3000)
