"""Series of whole games, against the known answers in tests/cases/games.json and against plain loops."""

import json
from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest
from scipy.stats import chisquare
from support.checks import error_of
from support.sfc32 import LANES
from support.sfc32 import series as plain_series

from dicewerk import simulate
from dicewerk.exact.budget import Budget
from dicewerk.exact.rules.strategy import chooser_for
from dicewerk.randomness.generators import seed_digest
from dicewerk.sampling import pools, series
from dicewerk.sampling.choices import Choices
from dicewerk.sampling.numbers import Numbers
from dicewerk.syntax.expression import prepare
from dicewerk.syntax.text_options import TextOptions

CASES = json.loads((Path(__file__).parents[1] / "cases/games.json").read_text("utf-8"))["cases"]
FIGHT = next(case["expression"] for case in CASES if case["name"] == "page_fight")
# A series cannot know that these never end. It meets the limit of a roll.
FOUND_BY_TRYING = {"rule_endless"}


def counts_of(text, rolls, cores=1, parameters=None):
    """The rolls of `simulate`, without the time for the exact odds."""
    expression = prepare(text, TextOptions(parameters or {}))
    labels = tuple(expression.labels)
    chooser = chooser_for(expression, Budget(60)) if "best(" in text or "least(" in text else None
    played = series.Series(expression.tree, labels, seed_digest("abc"), 0, rolls, chooser=chooser)
    tally = series.run_series(played, cores=cores).tally
    return {**tally.counts, **tally.records, **{labels[number - 1]: count for number, count in tally.labels.items()}}


def key_of(value):
    return "|".join(map(str, value)) if isinstance(value, tuple) else str(value)


def cases(wanted):
    return pytest.mark.parametrize("case", list(filter(wanted, CASES)), ids=lambda case: case["name"])


@cases(lambda case: "error" not in case and not case.get("costly"))
def test_a_series_fits_the_known_chances(case):
    rolls = 2 if case["name"] == "deep" else 4_000
    counts = counts_of(case["expression"], rolls, parameters=case.get("parameters", {}))
    counts = {key_of(value): count for value, count in counts.items()}
    expected = {key: float(Fraction(chance)) * rolls for key, chance in case["chances"].items()}
    if sum(expected.values()) > rolls - 1e-6:
        assert set(counts) <= set(expected)
    cells = [(counts.get(key, 0), count) for key, count in expected.items() if count >= 5]
    rest = rolls - sum(found for found, _ in cells), rolls - sum(count for _, count in cells)
    cells += [rest] * (rest[1] > 1e-6)
    assert cells == [(rolls, rolls)] or chisquare(*zip(*cells, strict=True)).pvalue > 1e-4


@cases(lambda case: "error" in case)
def test_the_known_errors(case, monkeypatch):
    monkeypatch.setattr("dicewerk.limits.DICE_PER_ROLL", 2_000)
    found = error_of(simulate, case["expression"], rolls=500, seed="abc").code
    assert found == case["error"] or (found == "limit" and case["name"] in FOUND_BY_TRYING)


def d(lane, sides):
    return lane.dice(1, sides)[0]


def fight(lane):
    me, foe = 20, 25
    while me > 0 and foe > 0:
        if d(lane, 20) >= 9:
            foe -= d(lane, 8)
        else:
            me -= d(lane, 6)
    return "win" if foe <= 0 else "lose"


def branching(lane, n=3):
    return d(lane, 4) if n == 0 or d(lane, 3) == 1 else 2 * branching(lane, n - 1) - branching(lane, n - 1) + n


def ping(lane):
    return 0 if d(lane, 4) == 1 else d(lane, 6) + pong(lane) - 1


def pong(lane):
    return 7 if d(lane, 3) == 1 else ping(lane) + d(lane, 8)


def given(lane):
    while True:
        a, b = d(lane, 6), d(lane, 8)
        if a + b > d(lane, 20):
            return 10 * a + d(lane, 4)


def tries(lane):
    count = 1
    while d(lane, 6) != 6:
        count += 1
    return count


def weighted(lane):
    faces = [d(lane, 4), 5, 5, 6, 6]
    return sum(faces[lane.below(5)] for _ in range(2))


def drawn(lane):
    cards, hand = [9, 9, 4, 3, 2, 1], []
    for _ in range(d(lane, 3)):
        place = lane.below(len(cards))
        hand.append(cards[place])
        cards[place] = cards[-1]
        cards.pop()
    return sum(hand)


def each_in_a_rule(lane, n=2):
    dice = sorted(lane.dice(2, 3), reverse=True) if n else []
    return max(x * d(lane, 4) + each_in_a_rule(lane, n - 1) for x in dice) if n else 0


def record(lane):
    first = "a" if lane.below(3) == 0 else "b"
    return first, d(lane, 8) if d(lane, 2) == 1 else 0


PLAIN_LOOPS = {
    FIGHT: fight,
    "let f(n) = if n == 0 or d3 == 1 then d4 else 2*f(n-1) - f(n-1) + n; f(3)": branching,
    "let a() = if d4 == 1 then 0 else d6 + b() - 1; let b() = if d3 == 1 then 7 else a() + d8; a()": ping,
    "let a = d6; let b = d8; 10*a + d4 given a + b > d20": given,
    "tries(d6 == 6)": tries,
    "2d{(d4):1/2, 5..6}": weighted,
    "d{1:4000000001, 2:3000000000}": lambda lane: 1 + (lane.below(7_000_000_001) >= 4_000_000_001),
    "draw(d3, deck(1..4, 9:2))": drawn,
    "binomial(5, 2/6)": lambda lane: sum(lane.below(3) < 1 for _ in range(5)),
    "each(x in 3d6: x*d4)": lambda lane: sum(x * d(lane, 4) for x in sorted(lane.dice(3, 6), reverse=True)),
    "each(x in 1..d3: x*d4)": lambda lane: sum(x * d(lane, 4) for x in range(1, d(lane, 3) + 1)),
    "let f(n) = if n then highest(each(x in 2d3: x*d4 + f(n-1))) else 0; f(2)": each_in_a_rule,
    "let r = d6; best(r, d6)": lambda lane: r if (r := d(lane, 6)) > 3 else d(lane, 6),
    '(first: d{"a", "b":2}, second: pick(d2, d8, 0))': record,
}


@pytest.mark.parametrize("text", PLAIN_LOOPS)
def test_what_a_seed_gives(text):
    assert counts_of(text, 1_500) == Counter(plain_series("abc", PLAIN_LOOPS[text], 1_500))


def test_a_lane_goes_on_in_its_next_turn_where_its_game_ended():
    def hit_and_wait(lane):
        return d(lane, 4) + d(lane, 6) + tries(lane)

    text = "let hit(x) = x + d6; hit(d4) + tries(d6 == 6)"
    assert counts_of(text, LANES + 500) == Counter(plain_series("abc", hit_and_wait, LANES + 500))


@pytest.mark.parametrize(
    "text",
    [
        "let f(p) = if d3 == 1 then p else 2*f(pool(p, d6)); f(2d6)",
        'let p = draw(d4, deck("a":9, 1..20)); (a: count(p, "a"), b: size(only(p, {1..5, (d20)})))',
    ],
)
def test_fewer_lanes_at_once_give_the_same(text, monkeypatch):
    whole = counts_of(text, 3_000)
    monkeypatch.setattr(pools, "_MOST_BYTES", 40_000)
    assert counts_of(text, 3_000) == whole


def test_simulate_gives_the_same_rolls():
    result = simulate(FIGHT, rolls=500, seed="abc")
    assert {each.value: each.count for each in result.outcomes} == Counter(plain_series("abc", fight, 500))


def test_choices_work_in_other_processes(monkeypatch):
    text, rolls = "let r = d6; best(r, d6)", 2 * series.CHUNK + 1
    alone = counts_of(text, rolls, cores=1)
    collected, result = [], series.Worker.result
    monkeypatch.setattr(series.Worker, "result", lambda worker: collected.append(result(worker)) or collected[-1])
    monkeypatch.setattr(series, "_WORTH_HELPERS", 0)
    monkeypatch.setattr(series, "_SECONDS_PER_TASK", 0)
    assert counts_of(text, rolls, cores=2) == alone
    assert collected


def test_each_situation_is_asked_about_once(monkeypatch):
    asked, ask = [], Choices._ask
    monkeypatch.setattr(Choices, "_ask", lambda *arguments: asked.append(arguments[-1]) or ask(*arguments))
    counts_of("let r = 2d6; best(r, 2d6)", 2 * LANES)
    assert sorted(asked) == [[total] for total in range(2, 13)]


def test_small_numbers_stay_machine_integers_round_after_round(monkeypatch):
    monkeypatch.delattr(Numbers, "as_python")
    text = "let f(x, n) = if n == 0 then x else f(x*x*x/4*4 + x - x, n - 1); f(d{-1, 1}, 200)"
    assert set(counts_of(text, 100)) == {-1, 1}


def test_calls_nest_deeper_than_pythons_stack():
    assert counts_of("let f(n) = if n == 0 then 0 else 1 - f(n - 1); f(3001)", 3) == {1: 3}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("let r = if d2 == 1 then (a: 1) else (b: 0, a: 2); r.a", {1, 2}),
        ("let f(r, n) = if n == 2 then r.a else f(if n then (a: 5) else 0, n + 1); f(0, d2 - 1)", {5}),
        ("let f(n) = if n == 0 then 1 else n == 2 or f(n - 1) and d2 == 1; f(d2)", {0, 1}),
        ("let f(n) = if n == 0 then 1 else repeat(2, f(n - 1)); f(d3)", {2, 4, 8}),
        ("let f(n) = if n == 0 then 1 else (f(n - 1) + 1)d1kh(f(n - 1) + 1); f(3)", {4}),
        ("let f(n) = let g(k) = if k then g(k - 1) + n else f(n - 1); if n then g(2) else 0; f(d2)", {2, 6}),
        ('count(3d{"a", "b", 1}rr"a"rr1, "b")', {3}),
        ('sets(pool("a", 0, "a", "b"))', {4}),
        ('highest(sets(without(pool("a", 0, "a", 0), pool("a"))))', {2}),
        ("d{(1/2), 3}ro3 + 0", {Fraction(1, 2), 3}),
        ("(d2 + 1)^-(d2)", {Fraction(1, n) for n in (2, 3, 4, 9)}),
        ("rank(pool(5, 7, 9), d4)", {0, 5, 7, 9}),
        ('each(x in pool("a"): x)', {"a"}),
    ],
)
def test_what_can_come_up(text, expected):
    assert set(counts_of(text, 300)) == expected


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ('highest(2d{"a", 1})', "invalid"),
        ('count(2d{"a", 1}, > 0)', "invalid"),
        ('let x = "a"; repeat(2, x)', "invalid"),
        ("draw(d4, 3d6)", "invalid"),
        ("binomial(2, d2)", "invalid"),
        ("each(x in 1..d2/2: x)", "invalid"),
        ("d{(d2), 2}rr2", "endless"),
        ("let f() = 2*f(); f()", "limit"),
        ("tries(d6 > 6 + d2)", "limit"),
    ],
)
def test_errors_that_come_up(text, code, monkeypatch):
    monkeypatch.setattr("dicewerk.limits.DICE_PER_ROLL", 2_000)
    assert error_of(simulate, text, rolls=300, seed="abc").code == code
