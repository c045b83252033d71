"""The frames in which the page shows a series are true starts of it, and end in its seeded result."""

from collections import Counter
from fractions import Fraction

import pytest

import dicewerk
from dicewerk import limits
from dicewerk.operations import series
from dicewerk.randomness.sources import Origin
from dicewerk.sampling import series as sampling
from dicewerk.stats.growth import KEPT_ROLLS
from dicewerk.syntax.text_options import text_options

OPTIONS = text_options(None, False, False, None, False)


def run(rolls):
    return series.SeriesOptions(rolls, lambda: Origin("class", "seed", "sfc32"), 1, kept=KEPT_ROLLS)


def watched(text, rolls, **options):
    return series.simulate(text, OPTIONS, run(rolls), **{"against": None, "max_seconds": 10, **options})


def plain(text, rolls, **options):
    """A series of its own, which keeps no rolls."""
    return dicewerk.simulate(text, rolls=rolls, seed="class", **options).to_dict()


def counts_of(result):
    return {each["value"]: each["count"] for each in result["outcomes"] if each["count"]}


def bars(panel, frame):
    places = panel.get("names") or panel["places"]
    return {place: count for place, count in zip(places, panel["counts"][frame], strict=True) if count}


@pytest.mark.parametrize(("text", "rolls"), [("3d6", 150_000), ("4d6ro1kh3", 777), ("d6", 1), ("7", 3)])
def test_each_frame_is_the_shorter_series_of_the_same_seed(text, rolls):
    film = watched(text, rolls).film("en")
    stops, (panel,), (trend,) = film["rolls"], film["panels"], film["trends"]
    assert stops[:100] == list(range(1, min(rolls, 100) + 1))
    assert stops == sorted(set(stops)) and stops[-1] == rolls
    assert [sum(counts) for counts in panel["counts"]] == stops
    for frame in {*range(0, len(stops), 19), len(stops) - 1, max(0, len(stops) - 2)}:
        shorter = plain(text, stops[frame])
        assert bars(panel, frame) == counts_of(shorter)
        assert trend["values"][frame] == pytest.approx(shorter["observed"]["mean"])
    for frame in range(len(panel["landed"])):
        assert bars(panel, frame) == Counter(map(int, panel["landed"][: frame + 1]))
    assert film["verdict"] == plain(text, rolls)["verdict_text"]


def test_the_order_holds_when_lanes_are_rolled_in_narrow_blocks():
    from dicewerk.randomness.generators import seed_digest

    tree = watched("d20", 1).record.expression.tree
    whole = sampling.Series(tree, (), seed_digest("class"), 0, 70_000, kept=70_000)
    narrow = sampling._count_in_blocks(whole, sampling.Evaluation(tree, None), 0, 5_000, 1e18, None)
    assert narrow.first.totals() == sampling.run_series(whole).first.totals()


@pytest.mark.parametrize(
    ("text", "target", "question", "exact"),
    [
        ("2d6", "6..8", "between", Fraction(16, 36)),
        ("2d6", "10", "at_least", Fraction(6, 36)),
        ('if d6 > 4 then "hit" else "miss"', "miss", "exactly", Fraction(4, 6)),
    ],
)
def test_the_running_share_counts_the_target(text, target, question, exact):
    film = watched(text, 500, target=target).film("en")
    (panel,), (trend,) = film["panels"], film["trends"]
    assert trend["exact"] == pytest.approx(exact)
    for frame in (0, 41, -1):
        hits = plain(text, film["rolls"][frame], target=target)["target"][question]
        assert trend["values"][frame] == hits["share"]
        assert (
            sum(n for n, is_hit in zip(panel["counts"][frame], panel["marked"], strict=True) if is_hit) == hits["count"]
        )


def test_each_field_of_a_record_grows():
    text = "let a = d6; (low: a, high: a + d4)"
    film, shorter = watched(text, 300).film("en"), plain(text, 50)
    assert [bars(panel, 49) for panel in film["panels"]] == [counts_of(each) for each in shorter["fields"].values()]


@pytest.mark.parametrize("text", ["d5000", "d5000/7", "d6*10^30+d6"])
@pytest.mark.parametrize("most_totals", [20, limits.SERIES_TOTALS])
def test_the_last_roll_adds_one_also_where_totals_share_a_bar(text, most_totals, monkeypatch):
    monkeypatch.setattr(limits, "SERIES_TOTALS", most_totals)
    *_, before, last = watched(text, 1_001).film("de")["panels"][0]["counts"]
    assert Counter(new - old for old, new in zip(before, last, strict=True)) == {0: len(last) - 1, 1: 1}


def test_the_frames_of_the_lab_are_shorter_labs():
    film = series.lab("d{1,1,2,6}", OPTIONS, run(2_000), sides=None, dice=[2, 5]).film("en")
    for frame in (0, 30, 120, -1):
        shorter = dicewerk.lab(die="d{1,1,2,6}", dice=[2, 5], rolls=film["rolls"][frame], seed="class").to_dict()
        for panel, each in zip(film["panels"], shorter["series"], strict=True):
            assert bars(panel, frame) == {cell["average"]: cell["count"] for cell in each["outcomes"] if cell["count"]}
        assert film["trends"][0]["values"][frame] == pytest.approx(shorter["running_mean"][-1]["mean"])
