"""Holding dice, and rolling the others again."""

from collections import Counter

import pytest
from scipy.stats import chisquare

from dicewerk import DiceError
from dicewerk.operations.holding import roll_at_table
from dicewerk.randomness.sources import open_stream
from dicewerk.syntax.text_options import NO_OPTIONS


def thrown(text, held=(), reroll=None, seed="abc", times=1):
    return roll_at_table(text, NO_OPTIONS, times, open_stream(seed, None, "sfc32"), held=held, reroll=reroll)


def faces(rolled):
    return [die.value for die in rolled.result.rolls[0].dice]


@pytest.mark.parametrize(
    "text",
    [
        *("5d6", "d8+2d6+3", "4d6kh3", "8d10cs>=8", "4dF", "2d{(1/2), (3/2)}", "repeat(3, 2d6)", "let n = 3; (n)d6"),
        *("@kniffel", "@shadowrun", "@risk", "@dsa5", "@vampire", "@genesys", "@cthulhu", "@blades"),
    ],
)
def test_held_dice_stay_and_the_others_are_rolled(text):
    first = thrown(text).as_json("en")
    dice = first["rolls"][0]["dice"]
    assert first["can_hold"]
    everything = thrown(text, [(place, die["value"]) for place, die in enumerate(dice)], 1).as_json("en")
    assert everything["rolls"][0]["total"] == first["rolls"][0]["total"]
    again = [thrown(text, [(0, dice[0]["value"])], reroll) for reroll in range(1, 12)]
    assert {faces(each)[0] for each in again} == {faces(thrown(text))[0]}
    assert len({faces(each)[-1] for each in again}) > 1
    answer = again[0].as_json("en")
    assert [die["held"] for die in answer["rolls"][0]["dice"]] == [True] + [False] * (len(dice) - 1)
    assert (answer["mean"], answer["min"], answer["max"]) == (None, None, None)


@pytest.mark.parametrize(
    "text",
    [
        *("3d6!", "3d6ro1", "3d6min2", "(d4+1)d6", "2d(d6)", "if d6 > 3 then d8 else d4", "d6 > 3 and d6 > 3"),
        *("repeat(d4, d6)", "let n = d4; (n)d6", "pick(d2, d4, d6)", "let r = 2d6; r given r > 8"),
        *("@dnd-attack", "@opening-hand", "@kniffel-best", "@risk-battle"),
    ],
)
def test_dice_that_depend_on_others_cannot_be_held(text):
    with pytest.raises(DiceError, match="No dice can be held"):
        thrown(text, [(0, 1)], 1)


@pytest.mark.parametrize(
    ("held", "times", "cause"),
    [
        ([(0, 7)], 1, "no such face"),
        ([(0, "6")], 1, "no such face"),
        ([(5, 1)], 1, "no die to hold at place 5"),
        ([(-1, 1)], 1, "no die to hold"),
        ([(1, 2), (1, 2)], 1, "twice"),
        ([(1, 2)], 2, "single roll"),
    ],
)
def test_bad_holds_are_refused(held, times, cause):
    with pytest.raises(DiceError, match=cause):
        thrown("5d6", held, 1, times=times)


def test_seeded_rerolls_are_fair_and_independent_of_earlier_throws():
    triples = Counter()
    for seed in range(1_500):
        held = [(0, faces(thrown("2d4", seed=seed))[0])]
        triples[held[0][1], *(faces(thrown("2d4", held, reroll, seed))[1] for reroll in (1, 2))] += 1
    assert len(triples) == 64
    assert chisquare(list(triples.values())).pvalue > 0.001


def test_a_seed_repeats_a_counted_reroll_and_is_not_claimed_for_another():
    assert faces(thrown("20d6", [(0, 1)], 2)) == faces(thrown("20d6", [(0, 1)], 2))
    assert thrown("20d6", [(0, 1)]).as_json("en")["source"] == "system"
