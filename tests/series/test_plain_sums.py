"""The quick way for sums of plain dice gives the same rolls as the general one."""

import pytest

from dicewerk.randomness.generators import seed_digest
from dicewerk.sampling import series
from dicewerk.sampling.layout import CHUNK, LANES
from dicewerk.sampling.plain_sums import plain_sum
from dicewerk.syntax.expression import prepare

SUMS = [
    *("d2", "16d2", "17d2", "70d2", "2d6", "3d6", "5d6", "6d6", "10d6", "23d6", "20d20", "6d100", "3d256", "2d257"),
    *("d20000", "4dF", "3d{-7..9}", "d%", "2d6 + 3", "d6 + d6", "10 - 2d8", "-(d4 - (3d10[a] - 999999999)) - d12"),
]


def counted(tree, rolls):
    marks = (7, 999, *range(LANES + 5, rolls, CHUNK // 3), rolls)
    found = series.run_series(series.Series(tree, (), seed_digest("abc"), 0, rolls, marks=marks, kept=900), cores=1)
    return found.rolls, found.tally.counts, found.running.sums, found.first.totals()


@pytest.mark.parametrize("text", SUMS)
def test_the_same_rolls_as_the_general_way(text, monkeypatch):
    tree, rolls = prepare(text).tree, 6 * LANES + 11
    assert plain_sum(tree)
    quick = counted(tree, rolls)
    monkeypatch.setattr(series, "plain_sum", lambda _: None)
    assert quick == counted(tree, rolls)


@pytest.mark.parametrize(
    ("text", "rolls"), [("2d6 - d20", 2 * CHUNK + 3 * LANES + 11), ("3d6", CHUNK + 1), ("d8", 5 * CHUNK + LANES)]
)
def test_chunks_side_by_side_give_the_same_rolls(text, rolls, monkeypatch):
    tree = prepare(text).tree
    assert plain_sum(tree).chunks_at_once > 1
    quick = counted(tree, rolls)
    monkeypatch.setattr(series, "plain_sum", lambda _: None)
    assert quick == counted(tree, rolls)


@pytest.mark.parametrize(
    "text", ["5", "d6!", "2 * d6", "d6 + 1/2", "(d2)d6", "d(d6)", "d(6 + 0/0)", "d{1, 1, 2}", "d1", "0d6", "d99999"]
)
def test_other_texts_are_left_to_the_general_way(text):
    assert plain_sum(prepare(text).tree) is None
