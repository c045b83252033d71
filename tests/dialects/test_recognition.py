"""What becomes of other tools' texts when no dialect is named."""

import subprocess
import sys
from fractions import Fraction

import pytest
from support.cases import cases
from support.checks import error_of

import dicewerk
from dicewerk.operations.texts import is_program
from dicewerk.syntax.text_options import NO_OPTIONS


@pytest.mark.parametrize(
    ("text", "mean", "dialect"),
    [("[[d20>15]]", Fraction(1, 4), "roll20"), ("!r 8d6/2", 14, "avrae"), ("!r 4d6k3", Fraction(15869, 1296), "avrae")],
)
def test_a_valid_text_keeps_its_meaning_and_names_the_tool_with_other_odds(text, mean, dialect):
    found = dicewerk.odds(text)
    assert (found.mean, found.dialect, found.translation) == (mean, "dicewerk", None)
    assert any(f'dialect="{dialect}"' in note for note in found.notes)


@pytest.mark.parametrize("text", ["/r 1d20+5", "[[4d6kh3]]", "!r 2d6 + 3", "/r 1d6%2", "!r 2d6*2/2", "d20>15"])
def test_no_note_where_the_odds_are_the_same(text):
    assert dicewerk.roll(text).notes == []


@pytest.mark.parametrize(
    ("text", "dialect", "mean"),
    [
        ("/r 1d20+?{Modifier|2}", "roll20", 12.5),
        ("I swing for [[2d6]] damage", "roll20", 7),
        ("/r 10d6<4", "roll20", 20 / 3),
        ("[[/r 1d4 + 2#Beads]]", "foundry", 4.5),
        ("/r 1d6x", "foundry", 4.2),
        ("5d10cs>=8df=1", "foundry", 1),
        ("!rr 3 1d6", "avrae", 10.5),
        ("2d6ra6", "avrae", 7 + 3.5 * 11 / 36),
        ("d20+5 adv", "avrae", 18.825),
        ("1d20-3 dis", "avrae", 4.175),
    ],
)
def test_a_text_whose_meaning_is_beyond_doubt_is_read_with_a_note(text, dialect, mean):
    found = dicewerk.odds(text)
    assert (found.dialect, float(found.mean)) == (dialect, pytest.approx(mean))
    assert "was read as" in found.notes[0]
    assert error_of(dicewerk.odds, text, dialect="dicewerk").code in ("syntax", "ambiguous")
    assert not any("was read as" in note for note in dicewerk.odds(text, dialect=dialect).notes)


def test_tools_that_differ_make_a_question():
    error = error_of(dicewerk.odds, "/r 1d10r1")
    assert error.code == "ambiguous"
    assert [dicewerk.odds(each).mean for each in error.suggestions] == [6, Fraction(119, 20)]


@pytest.mark.parametrize(
    "text",
    [
        *(case["input"] for case in cases("notation") if case.get("error") in ("syntax", "ambiguous", "unknown_name")),
        *("4d6kj3", "2d6ra", "4d6s", "3d6m", "d20+@pbtq", "@atack.damage", "5+d20 adv", "[[d20]]+3", "/r d20+STR"),
    ],
)
def test_our_own_questions_and_typos_stay_ours(text):
    found, ours = error_of(dicewerk.odds, text), error_of(dicewerk.odds, text, dialect="dicewerk")
    if text == "{1d20,1d20}>10":
        ours.suggestions = found.suggestions  # Roll20's translation is offered, and the error is the same
    assert found.to_dict() == ours.to_dict()


@pytest.mark.parametrize(
    "text", ["!r 1d20+5 fire", "/r 1d12+2 t9", "/r 1d20+?{Bonus|2} t9", "!rr 2 1d20 t9", "[[d20]] adv"]
)
def test_trailing_words_are_never_taken_for_a_comment(text):
    assert error_of(dicewerk.roll, text).code == "syntax"


def test_a_bad_option_does_not_change_the_dialect():
    assert error_of(dicewerk.odds, "[[d20>15]]", parameters={"x": "2d6"}).code == "invalid"


@pytest.mark.parametrize("text", ["output 2d6", "X: 3\noutput Xd6", "\\ note \\ output [highest 1 of 2d20]"])
def test_a_program_is_known_and_not_rolled(text):
    assert is_program(text, NO_OPTIONS)
    assert "AnyDice" in error_of(dicewerk.roll, text).message


@pytest.mark.parametrize("text", ["let output = d6; output + 1", "2d6 # output 3", "&{template:default} output [[d6]]"])
def test_the_word_output_alone_makes_no_program(text):
    assert not is_program(text, NO_OPTIONS)


def test_a_plain_text_loads_no_dialect_and_a_wrapped_one_no_exact_engine():
    program = (
        "import sys, dicewerk; dicewerk.roll('2d6').to_dict(); print(any('dialects' in name for name in sys.modules));"
        "dicewerk.roll('/r 1d20+5').total; print('flint' in sys.modules)"
    )
    printed = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    assert printed.split() == ["False", "False"]
