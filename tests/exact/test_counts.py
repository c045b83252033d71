"""Pools that are scored by the counts of their faces, against the naive enumerator and the general way."""

import random
from fractions import Fraction

import pytest
from support.scored_pools import check, scored_pool

import dicewerk
from dicewerk.exact.counts import chains, joint

RUNS = (
    "let run(v) = if count(p, v) then v + run(v+1) else 0;"
    "highest(each(v in 1..10: max(v*count(p, v), if count(p, v+1) and count(p, v+2) then run(v) else 0)))"
)
FARKLE = (
    "let turn(n, t) = if t >= 300 then t else let p = (n)d6;"
    "let s = 100*count(p, 1) + 50*count(p, 5) + each(v in 2..4: (count(p, v) >= 3) * pick(v, 0, 200, 300, 400));"
    "let u = count(p, {1, 5}) + 3*each(v in deck(2, 3, 4): count(p, v) >= 3);"
    "if s == 0 then 0 else turn(if u == n then 4 else n - u, t + s); turn(4, 0)"
)
FARKLE_WITH_TOTAL = FARKLE.replace("let s = ", "let s = t + ").replace("s == 0", "s == t").replace("t + s)", "s)")
SINGLES = "each(v in 1..4: count(p, v) == 1)"
TEXTS = [
    "let p = 4d6;" + RUNS,
    "let p = pool(2d4, 2d6, 3);" + RUNS,
    "let all = deck(1..6:2, 7); let p = draw(4, all);" + RUNS,
    "let p = 4d{1:3, 2, 3:2, 4, 6};" + RUNS,
    "let p = 3d{1..5:900, 6};" + RUNS,
    "let p = draw(3, deck(1..5:40));" + RUNS,
    "let p = 4d6; lowest(each(v in 1..6: if count(p, v) and count(p, v + 1) then v / 2 - count(p, v) else 9))",
    f"let score(p) = {SINGLES}; score(4d4) - 2 * score(3d4)",
    f"let score(p) = {SINGLES}; each(n in 1..3: score((n)d4)) + repeat(2, score(2d4))",
    FARKLE,
    FARKLE_WITH_TOTAL,
    f"let bonus = d4; let p = 4d4; if {SINGLES} > d2 then bonus + highest(2d3) else d2 / 2",
    f"let f(n) = if n == 0 then 0 else (let p = draw(n, deck(1..4:2)); {SINGLES}) + f(n - 1); f(5)",
    f"let f(n) = if n == 5 then 0 else (let p = pool((n)d4, (4 - n)d5); {SINGLES}) + f(n + 1); f(0)",
    "let p = 5d6; let m = highest(each(v in 1..6: count(p, v))); if m >= 3 then p else 0",
    'let p = 5d6; let k(n) = each(v in 1..6: count(p, v) == n); if k(3) and k(2) then "full" else if k(4) then 4 else'
    ' if straight(p) >= 4 then "run" else k(2)',
    "let p = 4d6; (width: highest(sets(p)), height: highest(each(v in 1..6: v * (count(p, v) >= 2))))",
    "let p = 4d6; lowest(only(each(v in 1..6: v * count(p, v)), > 2))",
    "let p = 4d6; highest(each(x in p: x * count(p, x))) - highest(p, 2) + lowest(p, 3)",
    "let a = 3d4; let b = 2d4; each(v in 1..4: abs(count(a, v) - count(b, v))) + size(without(a, b))",
    'let p = 4d{"a", "b":2, "c", "d", 1}; each(x in deck("a", "b", "c", "d", "e"): count(p, x)^2)',
    "let p = 5d4; each(v in 1..4: if count(p, v) >= 3 then v * 2^(count(p, v) - 3) else 0)",
    "let p = 5d4; each(v in 1..4: if count(p, v) > 2 then pick(count(p, v) - 2, 1, 5, 9) else 0)",
    "let p = 4d4; each(v in 1..4: count(p, v) and 6 / count(p, v) > 2)",
    "let p = 4d8; let s = each(v in 1..4: round(count(p, >= 2*v) / 2)); let b = d4; s * b + b",
    "let n = d3; (let p = (n)d4; each(v in 1..4: count(p, v) == 1)) + n + n",
]
FAULTS = [
    "let p = 4d4; each(v in 1..4: 6 / count(p, v))",
    "let p = 4d4; let unread = each(v in 1..4: pick(count(p, v) + 1, 1, 2, 3, 4)); 1",
    'let p = 4d4; each(v in 1..4: if count(p, v) == 4 then "x" else 0)',
    "let p = 4d4; each(v in 1..4: if count(p, v) == 4 then 1/0 else 0)",
    f"let p = 4d4; let a = 1 / (1 + {SINGLES}); (((a^8)^8)^8)^8 > 0",
    f"let p = 4d4; -{SINGLES}" + " / 10^90" * 12 + " < 0",
    f"let p = 4d4; each(v in 1..20: 10^999) > {SINGLES}",
    f"let p = 4d4; let a = deck(1:60000); size(pool(a, a)) + {SINGLES}",
]


@pytest.fixture
def walks(monkeypatch):
    """Lists the walks through the counts that have been made."""
    made, race = [], joint.JointOdds._race
    monkeypatch.setattr(joint.JointOdds, "_race", lambda *arguments: (race(*arguments), made.append(1))[0])
    return made


def use_general_way(monkeypatch):
    monkeypatch.setattr(chains.CountedChains, "_is_promising", lambda *_: False)


@pytest.mark.parametrize("text", TEXTS)
def test_the_general_way_agrees(text, walks, monkeypatch):
    found = dict(dicewerk.odds(text).items())
    assert walks
    walks.clear()
    use_general_way(monkeypatch)
    assert found == dict(dicewerk.odds(text).items())
    assert not walks


@pytest.mark.parametrize("text", FAULTS)
def test_an_error_keeps_its_words_and_place(text, monkeypatch):
    def error():
        with pytest.raises(dicewerk.DiceError) as caught:
            dicewerk.odds(text)
        return str(caught.value), caught.value.start, caught.value.end

    found = error()
    use_general_way(monkeypatch)
    assert found == error()


@pytest.mark.parametrize("text", [FARKLE, FARKLE_WITH_TOTAL])
def test_one_walk_serves_all_states_of_a_rule(text, walks):
    dicewerk.odds(text)
    assert len(walks) == 1


def test_many_dice():
    # Each of the six faces shows exactly ten times with the same binomial chance.
    chance = dicewerk.odds("count(60d6, 1)").exactly(10)
    found = dicewerk.odds("let p = 60d6; each(v in 1..6: count(p, v) == 10)")
    assert sum(value * Fraction(p) for value, p in found.items()) == 6 * chance


@pytest.mark.parametrize("winner", range(4))
def test_generated_scores(winner, walks, monkeypatch):
    first = joint.JointOdds._first_to_end
    monkeypatch.setattr(joint.JointOdds, "_first_to_end", staticmethod(lambda all: first([all[winner % len(all)]])))
    chance = random.Random(winner)
    for _ in range(20):
        check(scored_pool(chance))
    assert len(walks) >= 8
