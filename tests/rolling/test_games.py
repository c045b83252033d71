"""Single rolls of whole games: the order in which they draw, their odds, their limits and how they read."""

import sys
from collections import Counter
from fractions import Fraction
from math import comb

import pytest
from support.checks import error_of, p_value_against
from support.scripted import with_faces

from dicewerk import limits, roll
from dicewerk.randomness.generators import Sfc32, seed_digest

FIGHT = """let fight(me, foe) = if foe <= 0 then "win" else if me <= 0 then "lose" else
  if d20 >= 9 then fight(me, foe - d8) else fight(me - d6, foe);
fight({}, {})"""


def values(result):
    return [die.value for die in result.dice]


def steps(result):
    return [(step["text"], step["dice"]) for step in result.to_dict()["rolls"][0]["steps"]]


# With the seed "abc", a d6 shows 6 5 4 1 4 4 2 5 3 2.
@pytest.mark.parametrize(
    ("text", "dice", "total"),
    [
        ("let f(a, b) = 100*a + 10*b + d6; f(d6, d6)", [6, 5, 4], 654),
        ("let f(n) = if n == 0 then 0 else 10*f(n - 1) + d6; f(3)", [6, 5, 4], 654),
        ("let f(n) = if n == 0 then 0 else d6 + 10*f(n - 1); f(3)", [6, 5, 4], 456),
        ("let one() = d6 > 0; let f() = 3d6kh(one()); f()", [6, 5, 4, 1], 6),
        ("(a: d6, b: 2d6)", [6, 5, 4], (6, 9)),
        ("pick(d6 - 4, d6 + 10, d6 + 20)", [6, 5], 25),
        ("let a = d6; 10*a + d6 given a > d6 + 1", [4, 1, 4], 44),
        ("each(x in 2d6: x * d6)", [6, 5, 4, 1], 29),
        ("each(x in 1..3: x * d6)", [6, 5, 4], 28),
        ("tries(d6 == 1)", [6, 5, 4, 1], 4),
        ("(d6 - 4)d{(d6):3, (d6):3}", [6, 5, 4, 5, 4], 9),
        ("binomial(4, 5/6)", [0, 1, 1, 1], 3),
        ("let r = d6; least(r, d6)", [6, 5], 5),
        ("let p = 3d6; least(k in subsets(p): k + (3 - size(k))d6)", [6, 5, 4, 1, 4, 4], 9),
    ],
)
def test_the_order_of_drawing(text, dice, total):
    result = roll(text, seed="abc")
    assert (values(result), result.total) == (dice, total)


@pytest.mark.parametrize(
    ("weighted", "written_out"),
    [("d{1:3, 2..5:2, 6}", "d{1,1,1,2,2,3,3,4,4,5,5,6}"), ("d{1:1/2, 7:0, 2..3}", "d{1,2,2,3,3}")],
)
@pytest.mark.parametrize("modifiers", ["", "!", "!!", "!p", "rr1kh5", "min2cs>2"])
def test_weights_roll_as_the_faces_written_out(weighted, written_out, modifiers):
    first, second = (roll(f"30{die}{modifiers}", seed=1) for die in (weighted, written_out))
    assert (first.dice, first.total) == (second.dice, second.total)


def test_cards_are_drawn_by_their_place_among_those_left():
    generator, cards = Sfc32(seed_digest("abc")[:16]), [*"aaaabb", 1, 2, 3]
    expected = [cards.pop(generator.index(len(cards))) for _ in range(9)]
    assert values(roll('size(draw(9, deck("a":3, "b":2, "a", 1..3)))', seed="abc")) == expected


def test_fine_weights_join_words():
    generator, expected = Sfc32(seed_digest("abc")[:16]), []
    while len(expected) < 40:
        number = (generator.word() << 32 | generator.word()) >> 24
        if number < 10**12:
            expected.append(int(number < 500_000_000_001))
    assert values(roll("binomial(40, 0.500000000001)", seed="abc")) == expected


def out_of(total, *ways):
    return {value: Fraction(count, total) for value, count in enumerate(ways)}


@pytest.mark.parametrize(
    ("text", "chances"),
    [
        ("let walk(n) = if n == 0 then 0 else if n == 3 then 1 else walk(n + d{-1,1}); walk(1)", out_of(3, 2, 1)),
        ("let a = d6; let b = d6; a - 4 given a + b >= 10", out_of(6, 1, 2, 3)),
        ("let r = d6; best(r, d6) - 1", out_of(12, 1, 1, 1, 3, 3, 3)),
        ('count(draw(2, deck("a":3, "b":4)), "a")', out_of(21, 6, 12, 3)),
        ("binomial(3, 1/3)", out_of(27, *(comb(3, k) * 2 ** (3 - k) for k in range(4)))),
        ('symbols(d{"":2, "hit", "hit hit"}ro"", "hit")', out_of(8, 2, 3, 3)),
        ("min(tries(d2 == 1), 3) - 1", out_of(4, 2, 1, 1)),
    ],
)
def test_rolls_fit_known_odds(text, chances):
    counts = Counter(each.total for each in roll(text, times=1500, seed=text).rolls)
    assert counts.keys() == chances.keys()
    assert p_value_against(counts, chances) > 1e-4


def test_calls_nest_as_deep_as_a_roll_has_dice(monkeypatch):
    monkeypatch.setattr(limits, "ROLLING_SECONDS", 600.0)
    text, before = "let f(n) = if n == 1 then 1 else 1 + f(n - 1); f({})", sys.getrecursionlimit()
    assert roll(text.format(100_000)).total == 100_000
    assert sys.getrecursionlimit() == before
    monkeypatch.setattr(limits, "DICE_PER_ROLL", 2_000)
    error = error_of(roll, text.format(2_001))
    assert error.code == "limit"
    assert "The rule f has not ended" in error.message


@pytest.mark.parametrize(
    "call", ["max(f(n-1), 0)", "{f(n-1), 0}kh1", "(f(n-1))d1", "1d1kh(f(n-1))", "repeat(1, f(n-1))", "(a: f(n-1)).a"]
)
def test_no_place_of_a_call_uses_the_stack_of_python(call):
    assert roll(f"let f(n) = if n == 0 then 1 else {call}; f(1100)").total == 1


def test_tries_that_are_thrown_away_leave_nothing(monkeypatch):
    monkeypatch.setattr(limits, "DICE_PER_ROLL", 2)
    result = with_faces("let a = d6; let b = d6; a given a + b >= 10", 1, 2, 3, 4, 6, 5)
    assert (values(result), result.names, result.to_dict()["rolls"][0]["tries"]) == ([6, 5], {"a": 6, "b": 5}, 3)
    assert "It took 3 tries to get a + b >= 10." in str(result)


def test_a_condition_that_never_holds_ends_the_roll(monkeypatch):
    monkeypatch.setattr(limits, "ROLLING_SECONDS", 0.2)
    assert error_of(roll, "let a = d6; a given a * a == 5").code == "limit"


@pytest.mark.parametrize(
    "text",
    [
        '2d{"a", "b"}',
        'highest(2d{"a", "b"})',
        'size(2d{"a", "b"}kh1)',
        'count(2d{"a", "b"}, > 1)',
        'size(2d{"a", "b"}ro<2)',
        "draw(4, 3d6)",
        "(a: d6) + 1",
        "pool((a: d6))",
        "let f(p) = highest(p); f(3)",
        "best(n in 1..(d1 - 1): n)",
    ],
)
def test_what_has_no_meaning_is_refused(text):
    assert error_of(roll, text, seed=1).code == "invalid"


def test_a_fight_shows_its_rounds():
    assert steps(with_faces(FIGHT.format(5, 6), 3, 2, 15, 7)) == [
        ("Round 1: fight(me = 5, foe = 6)", [0, 1]),
        ("Round 2: fight(me = 3, foe = 6)", [2, 3]),
        ("End: fight(me = 3, foe = -1)", []),
    ]


def test_a_long_fight_is_shortened_but_keeps_its_dice():
    result = with_faces(FIGHT.format(5, 40), *[15, 1] * 40)
    assert "… 32 more rounds …" in str(result)
    assert len(steps(result)) == 10
    assert [place for _, dice in steps(result) for place in dice] == list(range(80))


def test_repeat_shows_its_scores():
    result = with_faces("repeat(2, 4d6kh3)", 1, 2, 3, 4, 6, 6, 6, 6)
    assert steps(result) == [("Roll 1 = 9", [0, 1, 2, 3]), ("Roll 2 = 18", [4, 5, 6, 7])]


def test_attack_and_damage_stay_apart():
    result = with_faces("let attack = d20; if attack >= 10 then 2d6 else 0", 15, 1, 2)
    assert steps(result) == [("attack = 15", [0]), ("if attack >= 10: yes", []), ("", [1, 2])]
    assert "Total: 3\n" in str(result)
    assert (result.highest, result.to_dict()["rolls"][0]["highest"]) == (15, 15)


def test_a_record_shows_each_field():
    result = with_faces("(attack: d20 + 5, damage: 2d6)", 12, 3, 4)
    assert (result.total.damage, result.to_dict()["rolls"][0]["total"]) == (7, {"attack": 17, "damage": 7})
    assert steps(result) == [("attack = 17", [0]), ("damage = 7", [1, 2])]
    assert "Total: attack 17, damage 7\n" in str(result)


def test_a_choice_is_named():
    assert steps(with_faces("let r = d6; best(r, d6)", 3, 1)) == [("r = 3", [0]), ("Choice: d6", [1])]
    assert steps(with_faces("let r = d6; best(r, d6)", 4)) == [("r = 4", [0]), ("Choice: r", [])]


def test_a_long_text_reads_as_an_outline():
    assert roll(FIGHT.format(20, 25), seed=1).reading.split("\n") == [
        "rule fight, with me and foe:",
        '  if foe is at most 0: "win"',
        '  else if me is at most 0: "lose"',
        "  else if 1d20 is at least 9: follow the rule fight with me and (foe - d8)",
        "  else: follow the rule fight with (me - d6) and foe",
        "result: follow the rule fight with 20 and 25",
    ]
    for text in "abs(1+" * 40 + "d6" + ")" * 40, "".join(f"let x{n} = d6 + {n};" for n in range(200)) + "x7":
        assert len(roll(text, seed=1).reading) < 1_000
