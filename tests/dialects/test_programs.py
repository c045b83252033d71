"""AnyDice programs as users reach them: in the library, on the command line and over HTTP."""

import csv
import io
import json
import subprocess
import sys
from fractions import Fraction

import pytest

import dicewerk
from dicewerk.report.charts.render import render
from dicewerk.web import jobs, quick_jobs, requests, routes
from dicewerk.web.answers import Odds

THREE = 'output 2d6 named "=pair" output d{} named "none" output d4 + 1'


def command(*words, program):
    done = subprocess.run([sys.executable, "-m", "dicewerk", *words], input=program.encode(), capture_output=True)
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def refused(function, *arguments, **options):
    with pytest.raises(dicewerk.DiceError) as caught:
        function(*arguments, **options)
    return caught.value


def test_each_output_is_a_distribution_with_its_name():
    pair, none, last = dicewerk.anydice(THREE, target=7).results
    assert [each.name for each in (pair, none, last)] == ["=pair", "none", "output 3"]
    assert (pair.mean, pair.median, pair.quantile(0), pair.quantile(1), pair.error_bound) == (7, 7, 2, 12, 0)
    assert pair.target.at_least == Fraction(7, 12)
    assert last.items() == [(value, Fraction(1, 4)) for value in (2, 3, 4, 5)]


@pytest.mark.parametrize("lang", ["en", "de"])
def test_the_empty_die_has_no_figures_and_says_why(lang):
    empty = dicewerk.odds("output d{}", dialect="anydice", target=1, lang=lang)
    assert (empty.items(), empty.min, empty.max, empty.mean, empty.sd, empty.median) == ([], *[None] * 5)
    assert empty.at_least(0) == empty.at_most(0) == empty.exactly(0) == 0
    assert empty.notes[-1] in " ".join(str(empty).split())
    assert b"<svg" in render(empty.chart(), "svg")


def test_odds_gives_one_output_and_compare_gives_all():
    assert dicewerk.odds("output 3d(2d6)", dialect="anydice").mean == 21
    assert "3 outputs" in refused(dicewerk.odds, THREE, dialect="anydice").message
    assert len(dicewerk.compare(THREE, "output 1", dialect="anydice").results) == 4
    assert dicewerk.anydice("output d2 output d2").comparison.equal == Fraction(1, 2)
    assert dicewerk.anydice("output d2 output d{}").comparison is None


def test_a_program_shows_itself():
    ours, theirs = dicewerk.compare("d12", "output 2d6").results
    assert (ours.notes, theirs.mean) == ([], 7)
    assert "AnyDice" in theirs.notes[0]
    assert dicewerk.anydice("output 2d6").results[0].notes == []
    assert dicewerk.odds("output + 1", parameters={"output": 2}).mean == 3


@pytest.mark.parametrize("dialect", [None, "anydice"])
def test_a_program_gives_odds_only(dialect):
    for error in (
        refused(dicewerk.roll, "output d6", dialect=dialect),
        refused(dicewerk.simulate, "output d6", dialect=dialect),
        refused(dicewerk.lab, die="output d6", dialect=dialect),
        refused(dicewerk.check, [1, 2], die="output d6", dialect=dialect),
    ):
        assert "AnyDice" in error.message
        assert "odds" in error.message


def test_what_a_program_cannot_use_is_refused():
    assert "output" in refused(dicewerk.anydice, "X: d6").message
    assert refused(dicewerk.anydice, 6).code == "invalid"
    assert refused(dicewerk.odds, "output d20", dialect="anydice", advantage=True).code == "invalid"
    assert refused(dicewerk.sweep, "output d6", dialect="anydice", over={"N": "1..2"}).code == "invalid"
    error = refused(dicewerk.anydice, "output d6\noutput ?")
    assert (error.code, error.start, error.expression) == ("syntax", 17, "output d6\noutput ?")


def test_the_command_reads_a_long_program_and_keeps_names_as_text():
    code, out, _ = command(
        "odds", "--dialect", "anydice", "-", "--format", "csv", program=f"\\ {'x' * 99_000} \\ {THREE}"
    )
    names = [row["result"] for row in csv.DictReader(io.StringIO(out))]
    assert (code, names) == (0, ["'=pair"] * 11 + ["none"] + ["output 3"] * 4)


def test_a_thousand_outputs_are_reported_and_the_chart_says_its_limit():
    found = dicewerk.anydice('loop N over {1..1000} { output d4 + N named "plus [N]" }')
    assert len(found.to_dict()["results"]) == 1_000
    assert str(found).count("plus 1000") == 2  # in the overview, and above its table
    chart = found.chart()
    assert "first 32 of 1,000" in chart["title"]["subtitle"][0]
    colours, dashes = (chart["layer"][0]["encoding"][key]["scale"]["range"] for key in ("color", "strokeDash"))
    assert len({(colour, *dash) for colour, dash in zip(colours, dashes, strict=True)}) == 32


def test_the_server_answers_in_its_described_shape():
    answer = json.loads(
        routes.run_in("en", jobs.odds, requests.OddsRequest(expression=THREE, offset="target", limit=5))
    )
    Odds.model_validate(answer)
    assert [(each["name"], each["dialect"], len(each["outcomes"])) for each in answer["results"]] == [
        ("=pair", "anydice", 5),
        ("none", "anydice", 0),
        ("output 3", "anydice", 4),
    ]


def test_the_page_gets_a_chart_of_the_chosen_lines():
    program = "loop N over {1..200} { output d2 + N }"
    view = jobs.odds_view(requests.OddsView(expression=program, dialect="anydice", view="at_least", lines=[0, 199]))
    points = {(row["series"], row["x"]): row["y"] for row in view["chart"]["data"]["values"]}
    assert {name for name, _ in points} == {"output 1", "output 200"}
    assert (points["output 200", 201], points["output 200", 202]) == (1, 0.5)


def test_the_page_learns_of_errors_while_a_program_is_typed():
    request = requests.OutlineRequest(expressions=["output d6", "output ?"], dialect="anydice")
    sound, broken = quick_jobs.outline_view(request)["outlines"]
    assert (sound["dialect"], "error" in sound, broken["error"]["start"]) == ("anydice", False, 7)
