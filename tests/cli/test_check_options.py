"""The options that say how to read a sheet are the same in Python and on the command line."""

import json
import pickle
import shlex

import pytest
from support.checks import error_of

from dicewerk import check
from dicewerk.language.catalog import Message
from dicewerk.report.sheet import ExplainedSheetError
from dicewerk.sheets.roles import Alternative, Hints

LOG = "Player,Colour,Roll\nMia,red,4\nTom,red,2\nMia,blue,5\nTom,green,6\nMia,red,1\n"
BLOCK = "Mia,Tom,Ida\n4,2,6\n5,2,1\n1,3,3\n6,6,2\n"
TWO_READINGS = "1,3\n2,4\n3,1\n4,2\n5,6\n6,6\n"


@pytest.mark.parametrize(
    ("text", "flags", "options", "rolls"),
    [
        (LOG, "--by Colour", {"by": "Colour"}, [[1, 2, 4], [5], [6]]),
        (LOG, "--by A --where Colour=red", {"by": "A", "where": {"Colour": "red"}}, [[1, 4], [2]]),
        (
            LOG,
            "--by Player --where Colour=blue --where Colour=green",
            {"by": "Player", "where": {"Colour": ["blue", "green"]}},
            [[5], [6]],
        ),
        (BLOCK, "--skip-rows 2 --skip-rows 4-5", {"skip_rows": [2, "4-5"]}, [[5], [2], [1]]),
        (BLOCK, "--skip-columns a,3", {"skip_columns": "A, C"}, [[2, 2, 3, 6]]),
        (BLOCK, "--row-role 4-5=note", {"row_roles": {4: "note", 5: "note"}}, [[4, 5], [2, 2], [1, 6]]),
        (BLOCK, "--column-role B=note", {"column_roles": {2: "note"}}, [[1, 4, 5, 6], [1, 2, 3, 6]]),
        ("4,2,6\n5,2,1\n", "--layout rows", {"layout": "rows"}, [[2, 4, 6], [1, 2, 5]]),
    ],
)
def test_options(cli, text, flags, options, rolls):
    result = check(text, die="d6", **options)
    assert [[face.value for face in each.outcomes for _ in range(face.count)] for each in result.results] == rolls
    finished = cli("check", "-", "--die", "d6", "--format", "json", *flags.split(), stdin=text.encode())
    assert json.loads(finished.out) == result.to_dict()


@pytest.mark.parametrize("lang", ["en", "de"])
@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"skip_rows": "5-3"}, "5-3"),
        ({"skip_rows": [0]}, "0"),
        ({"skip_rows": -2}, "-2"),
        ({"skip_rows": "B"}, "B"),
        ({"skip_rows": [True]}, "True"),
        ({"skip_rows": 1.5}, "1.5"),
        ({"skip_rows": "1-999999999"}, "100"),
        ({"skip_columns": "Max"}, "Max"),
        ({"row_roles": {1: "heading"}}, "header"),
        ({"row_roles": ["header"]}, "row_roles"),
        ({"column_roles": {"B": "index"}, "skip_columns": 2}, "index"),
        ({"where": "Die=d6"}, "Die=d6"),
        ({"where": {"Die": None}}, "Die"),
        ({"by": " "}, "by"),
    ],
)
def test_wrong_values_are_named(options, named, lang):
    error = error_of(check, BLOCK, die="d6", lang=lang, **options)
    assert error.code in ("invalid", "limit")
    assert named in error.message


def test_each_reading_is_chosen_by_what_the_error_names(cli):
    def run(*flags):
        return cli("check", "-", "--die", "d6", *flags, stdin=TWO_READINGS.encode())

    error = error_of(check, TWO_READINGS, die="d6")
    readings = error.to_dict()["error"]["readings"]
    assert len(readings) > 1
    assert "--" not in error.to_dict()["error"]["question"]
    for reading, (_, flags) in zip(readings, error.choices, strict=True):
        assert f'layout="{reading["options"]["layout"]}"' in error.message
        assert flags in run().err
        chosen = check(TWO_READINGS, die="d6", **reading["options"])
        assert json.loads(run("--format", "json", *shlex.split(flags)).out) == chosen.to_dict()


def test_a_reading_adds_to_what_was_given_and_survives_pickling():
    hints = Hints(by="First name", row_roles={7: "skip", 8: "skip", 10: "skip", 2: "header"})
    given = Hints(layout="list", row_roles={1: "note"})
    error = ExplainedSheetError(Message("check.name"), None, [Alternative(Message("check.rolls"), hints)], given)
    error.lang = "de"
    copy = pickle.loads(pickle.dumps(error))
    assert copy.choices == [("Würfe", "--by 'First name' --row-role 2=header --skip-rows 7-8,10")]
    assert copy.to_dict()["error"]["readings"][0]["options"] == {
        "by": "First name",
        "row_roles": {"1": "note", "2": "header", "7": "skip", "8": "skip", "10": "skip"},
    }
