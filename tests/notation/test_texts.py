"""What texts mean, and what is said about those that are wrong."""

from fractions import Fraction

import pytest
from support.cases import cases
from support.checks import error_of

from dicewerk import odds, roll, simulate


@pytest.mark.parametrize("case", cases("notation"), ids=lambda case: ascii(case["input"]))
def test_known_answers(case):
    if "error" in case:
        assert {error_of(reader, case["input"]).code for reader in (odds, roll, simulate)} == {case["error"]}
        return
    low, high = (case[end] if case[end] is None else Fraction(case[end]) for end in ("min", "max"))
    for result in (odds(case["input"]), roll(case["input"])):
        assert (result.min, result.max, result.unbounded) == (low, high, ["max"] * (high is None))
        assert abs(result.mean - Fraction(case["mean"])) <= (1e-9 if "!" in case["input"] else 0)
        assert result.notes or not case.get("note")


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("[[/r 8d6[fire] ]] # boom", "8d6"),
        ("!ROLL 4D6KH3", "4d6kh3"),
        ("# a comment\n2d6\n + 1 # and another", "2d6+1"),
        ("002d06 ÷ 2 · 3", "2d6/2*3"),
        ("2d6x10", "2d6*10"),
        ("let x = 2; d6 x x", "d6*2"),
        ("d20 ≥ 11", "d2-1"),
        ("3d6cs≥5", "3d6cs>=5"),
        ("2d6 = 7", "2d6 == 7"),
        ("2d6≠7", "2d6 != 7"),
        ("if d2 == 1 then “Größe” else „b“", 'if d2 == 1 then "Größe" else "b"'),
        ("LET Sta\u0308rke = d4; MAX(Stärke, 2)", "max(d4, 2)"),
        ("let wild = d4; let dfactor = 2; let dc = 1; wild*dfactor + dc", "d4*2+1"),
        ("let a = 1; (let a = d4; a) + a", "d4+1"),
        ("4d6pl1", "4d6kh3"),
        ("4d6ph1", "4d6kl3"),
        ("d6e6", "d6!"),
        ("3d6mi2ma5", "3d{2,2,3,4,5,5}"),
        ("(d8, d6)kh1", "max(d8, d6)"),
        ("d{-1..1}", "dF"),
        ("2d6*1.1250", "2d6*9/8"),
        ("2d6*0.125", "2d6/8"),
        ("2d20kh1>=15", "max(d20, d20) >= 15"),
        ("not not d{0,7}", "d2-1"),
        ("-7 // 2 + -7 % 2", "-3"),
        ("let n = d6-1; if n == 0 then 0 else 6/n", "d{0,360,180,120,90,72}/60"),
        ("(" * 100 + "d6" + ")" * 100, "d6"),
        ("abs(1+" * 100 + "d6" + ")" * 100, "d6+100"),
        ("+".join(["d2"] * 2000), "2000d2"),
        ("let a=d2;" + "let a=a+1;" * 900 + "a", "d2+900"),
        ("let r=d4;" + "".join(f"if r=={n} then {n} else " for n in range(300, 1, -1)) + "1", "d4"),
    ],
    ids=lambda text: ascii(text[:30]),
)
def test_other_ways_to_write_it(typed, plain):
    expected = dict(odds(plain).items())
    assert dict(odds(typed).items()) == expected
    assert roll(typed, seed=1).total in expected
    assert {each.value for each in simulate(typed, rolls=50, seed=1).outcomes} == set(expected)


@pytest.mark.parametrize(
    ("text", "code", "marked", "suggestions"),
    [
        ("10d10>=8", "ambiguous", "10d10>=8", ["10d10 >= 8", "10d10cs>=8"]),
        ("10d10>7", "ambiguous", "10d10>7", ["10d10 > 7", "10d10cs>7", "10d10cs>=7"]),
        ("5d10[ice]>=8", "ambiguous", "5d10[ice]>=8", ["5d10[ice] >= 8", "5d10cs>=8[ice]"]),
        ("5d10>=8f1", "ambiguous", "5d10>=8f1", ["5d10cs>=8f1"]),
        ("d6r1 + d8r2", "ambiguous", "r1", ["d6ro1 + d8ro2", "d6rr1 + d8rr2"]),
        ("2d6!=4", "ambiguous", "!=", ["2d6 != 4", "2d6!4"]),
        ("4dF!=-1", "ambiguous", "!=", ["4dF != -1", "4dF!(-1)"]),
        ("d6!>= 5", "ambiguous", ">=", ["d6! >= 5", "d6!>=5"]),
        ("2d6x3", "ambiguous", "x3", ["2d6*3", "2d6!3"]),
        ("2d6+1.000", "ambiguous", "1.000", ["2d6+1000", "2d6+1"]),
        ("2d6*1.125", "ambiguous", "1.125", ["2d6*1125", "2d6*1.1250"]),
        ("1d4d6", "ambiguous", "1d4d6", ["(1d4)d6", "1d4+d6"]),
        ("1d20cs>19", "ambiguous", "cs>19", ["1d20", "(1d20 > 19)"]),
        ("3xW20", "ambiguous", "3xW20", ["3*W20", "repeat(3, W20)"]),
        ("highest(d20, d20)", "ambiguous", "highest(d20, d20)", ["max(d20, d20)", "highest(d20, (d20))"]),
        ("2d6*1,5", "syntax", "1,5", ["2d6*1.5"]),
        ("min(10, 2d6*0,5)", "syntax", "0,5", ["min(10, 2d6*0.5)"]),
        ("(4d6)kh3", "syntax", "(4d6)kh3", ["4d6kh3"]),
        ("{4d6}kh3", "syntax", "{4d6}kh3", ["4d6kh3"]),
        ("{d8,d6}", "syntax", "{d8,d6}", ["pool(d8,d6)"]),
        ("4d6k>3", "syntax", "k", ["only(4d6, >3)"]),
        ("6#4d6", "syntax", "#", ["repeat(6, 4d6)"]),
        ("4d6 kh3", "syntax", "kh3", ["4d6kh3"]),
        ("5d6cs>=dc", "syntax", "cs>=dc", ["5d6cs>=(dc)"]),
        ("1 < 2 < 3", "syntax", "<", []),
        ("let d6 = 1; d6", "syntax", "d6", []),
        ('d6[🎲] + "a', "syntax", '"', []),
        ("2\nd6", "syntax", "d6", []),
        ("d6!>=8", "invalid", ">=8", ["d6! >= 8"]),
        ("d6ro<1", "invalid", "<1", ["d6ro<=1"]),
        ("count(3d6+2d8, >=5)", "invalid", "3d6+2d8", ["count(pool(3d6, 2d8), >=5)"]),
        ("max(4d6)", "invalid", "max(4d6)", ["highest(4d6)"]),
        ("abs(1, 2)", "invalid", "abs(1, 2)", []),
        ('"hit" + 1', "invalid", '"hit"', []),
        ("6/(d6-1)", "invalid", "d6-1", []),
        ("4d6kh(1/2)", "invalid", "1/2", []),
        ("flor(d6/2)", "unknown_name", "flor", ["floor(d6/2)"]),
        ("let skill = 3; skil + skil", "unknown_name", "skil", ["let skill = 3; skill + skill"]),
        ("if 1 then 2 else nd6", "unknown_name", "nd6", ["if 1 then 2 else (n)d6"]),
        ("@dsa", "unknown_name", "@dsa", ["@dsa5", "@dsa5-check"]),
        ("if 1 then 2 else d1!", "endless", "d1!", []),
        ("d(d6)!", "endless", "d(d6)!", []),
        ("1" * 101, "limit", "1" * 101, []),
        ("(" * 101 + "1" + ")" * 101, "limit", "1", []),
        ("1" + " " * 10_000, "limit", " ", []),
    ],
    ids=lambda text: ascii(text)[:30],
)
def test_errors(text, code, marked, suggestions):
    error = error_of(odds, text)
    assert (error.code, text[error.start : error.end], error.suggestions) == (code, marked, suggestions)
    german = error_of(odds, text, lang="de")
    assert (german.code, german.suggestions) == (code, suggestions)
    assert german.message != error.message


def test_parameters():
    assert odds("(n)d6cs>=(dc)", parameters={"n": 3, "dc": "5"}).mean == 1
    assert odds("d6*x", parameters={"x": 0.1}).max == odds("d6*x", parameters={"x": "0,1"}).max == Fraction(3, 5)
    assert 'parameters={"STR": 3}' in error_of(odds, "d20+STR").message
    assert error_of(odds, "10d10>=dc", parameters={"dc": 8}).suggestions == ["10d10 >= dc", "10d10cs>=(dc)"]
    assert odds("10d10>=dc", parameters={"dc": 50}).max == 1
    assert error_of(odds, "d6+n", parameters={"n": "d6"}).code == "invalid"


def test_advantage_needs_one_plain_d20():
    assert odds("1d20+1d4", advantage=True).items() == odds("2d20kh1+1d4").items()
    for text in ("2d6", "d20+d20", "2d20", "d20ro1"):
        assert error_of(odds, text, advantage=True).code == "invalid"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("2d6ro<2", "Roll20"),
        ("d8!!>=4", "when the die explodes"),
        ("2d6!kh1", "passes 6"),
        ("d666", "d6*100+d6*10+d6"),
        ("10d10 >= 8", "always true"),
        ("d20 > 20", "always false"),
    ],
)
def test_notes(text, words):
    (note,) = odds(text).notes
    assert words in note


@pytest.mark.parametrize("text", ["2d6ro<=2", "2d6!!kh1", "d8!! >= 4", "3d6!>=5", "2d6 >= 7", "d60"])
def test_no_note_without_a_cause(text):
    assert odds(text).notes == []


def test_reading():
    assert roll("4d6kh3+2").reading == "roll 4d6, keep the highest 3, add 2"
    assert roll("4d6kh3+2", lang="de").reading == "wirf 4W6, behalte die höchsten 3, addiere 2"
    assert roll("2*(d6+1)").reading != roll("2*d6+1").reading
