"""Notes as people keep them."""

import io
import zipfile
from collections import Counter
from datetime import date
from pathlib import Path

import openpyxl
import pytest
import xlwt
from odf import opendocument, table, text
from support.cases import cases

import dicewerk
from dicewerk import limits

ROLLS = [3, 6, 1, 5, 5, 2, 4, 6, 6, 1, 3, 2]
OTHERS = [1, 1, 2, 6, 4, 4, 3, 5, 2, 2, 6, 3]


def counts_of(result):
    return [{face.value: face.count for face in verdict.outcomes if face.count} for verdict in result.results]


def lines(rows, separator=";"):
    return "\n".join(separator.join(map(str, row)) for row in rows) + "\n"


def xlsx(rows, *more_sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for sheet, content in zip(
        [book.active, *(book.create_sheet() for _ in more_sheets)], [rows, *more_sheets], strict=True
    ):
        for row in content:
            sheet.append(list(row))
    book.save(file)
    return file.getvalue()


def xls(rows):
    book, file = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("Tabelle1")
    for r, row in enumerate(rows):
        for c, cell in enumerate(row):
            sheet.write(r, c, cell)
    book.save(file)
    return file.getvalue()


def ods(rows):
    document, sheet, file = opendocument.OpenDocumentSpreadsheet(), table.Table(name="Tabelle1"), io.BytesIO()
    for row in rows:
        line = table.TableRow()
        for value in row:
            cell = table.TableCell(
                **({"valuetype": "string"} if isinstance(value, str) else {"valuetype": "float", "value": value})
            )
            cell.addElement(text.P(text=str(value)))
            line.addElement(cell)
        sheet.addElement(line)
    document.spreadsheet.addElement(sheet)
    document.save(file)
    return file.getvalue()


def german(count):
    return f"{count:,}".replace(",", ".")


def titled(pairs):
    return [
        ["Würfeltest der Klasse 7b, 2026"],
        [],
        ["Augenzahl", "Häufigkeit"],
        *pairs,
        ["Summe", sum(n for _, n in pairs)],
    ]


def each_roll(pairs):
    rolls = [face for face, count in pairs for _ in range(count)]
    return rolls[::2] + rolls[1::2][::-1]


FORMS = {
    "mapping": dict,
    "python list": each_roll,
    "lines": lambda pairs: lines([roll] for roll in each_roll(pairs)),
    "commas": lambda pairs: ", ".join(map(str, each_roll(pairs))),
    "semicolons": lambda pairs: lines([each_roll(pairs)]),
    "spaces": lambda pairs: lines([each_roll(pairs)], " "),
    "decimal faces": lambda pairs: "Wurf\n" + lines([f"{roll},0"] for roll in each_roll(pairs)),
    "numbered": lambda pairs: lines(
        [("Nr.", "Datum", "Augen"), *((n, "24.12.2026", r) for n, r in enumerate(each_roll(pairs), 1))]
    ),
    "numbered, no header": lambda pairs: lines(enumerate(each_roll(pairs), 1), ","),
    "bare tally": lambda pairs: lines(pairs, ","),
    "tally with colons": lambda pairs: lines(pairs, ": "),
    "tally on one line": lambda pairs: str(dict(pairs)),
    "faces last": lambda pairs: lines([("Anna", "Augenzahl"), *((n, f) for f, n in pairs)]),
    "numbered tally": lambda pairs: lines([("Nr", "Face", "Count"), *((n, *pair) for n, pair in enumerate(pairs, 1))]),
    "tally with tabs": lambda pairs: lines([("face", "count"), *pairs], "\t"),
    "English thousands": lambda pairs: lines([("Face", "Count"), *((f, f'"{n:,}"') for f, n in pairs)], ","),
    "spaced thousands": lambda pairs: lines(((f, f"{n:,}") for f, n in pairs), "  "),
    "German thousands": lambda pairs: lines([("Augenzahl", "Anzahl"), *((f, german(n)) for f, n in pairs)]),
    "across": lambda pairs: lines(zip(*pairs, strict=True)),
    "across with labels": lambda pairs: "Mein Würfel\n" + lines(zip(*titled(pairs)[2:], strict=True)),
    "Markdown": lambda pairs: "| Face | Count |\n|---|---|\n" + "".join(f"| {f} | {n} |\n" for f, n in pairs),
    "with shares": lambda pairs: lines([("Wert", "Anzahl", "rel. Häufigkeit"), *((f, n, "0,16") for f, n in pairs)]),
    "Windows-1252": lambda pairs: lines(titled(pairs)).replace("\n", "\r\n").encode("cp1252"),
    "UTF-8 with a mark": lambda pairs: lines(titled(pairs)).encode("utf-8-sig"),
    "UTF-16": lambda pairs: lines(titled(pairs), "\t").encode("utf-16"),
    "UTF-16 with no mark": lambda pairs: lines(titled(pairs), "\t").encode("utf-16-be"),
    "xlsx": lambda pairs: xlsx(titled(pairs)),
    "xls": lambda pairs: xls(titled(pairs)),
    "ods": lambda pairs: ods(titled(pairs)),
}


@pytest.mark.parametrize("case", cases("fits"), ids=lambda case: case["die"])
@pytest.mark.parametrize("form", FORMS)
def test_published_counts_in_every_form(case, form):
    pairs = [(int(face), count) for face, count in case["counts"].items()]
    result = dicewerk.check(FORMS[form](pairs), die=case["die"])
    assert counts_of(result) == [{face: count for face, count in pairs if count}]
    fit = result.results[0].chi_square
    assert (fit.statistic, fit.df) == (pytest.approx(case["statistic"], rel=1e-6), case["df"])
    assert fit.p_value == pytest.approx(case["p_value"], rel=1e-4, abs=0)
    assert not result.warnings_text


@pytest.mark.parametrize(
    "data",
    [
        "3, 6, 1; 5 5\n2,4,6\n\n6 1 3 2",
        "3 6 1 5\n5 2 4 6\n6 1 3 2\n",
        "[3, 6, 1, 5, 5, 2, 4, 6, 6, 1, 3, 2]",
        "Rolls: 3 6 1 5 5 2\n4 6 6 1 3 2",
        "My rolls: 3 6 1 5 5 2 4 6 6 1 3 2",
        "My rolls: 3, 6, 1, 5, 5, 2, 4, 6, 6, 1, 3, 2",
        "12 rolls of my d6, 24.12.2026\n3,6,1,5,5,2,\n4,6,6,1,3,2,\n",
        "Klasse 7\n" + lines([roll] for roll in ROLLS),
        "3,0 6,0 1,0 5,0 5,0 2,0 4,0 6,0 6,0 1,0 3,0 2,0",
        "⚂ ⚅ ⚀ ⚄ ⚄ ⚁ ⚃ ⚅ ⚅ ⚀ ⚂ ⚁",
        lines((f"{n}.", roll) for n, roll in enumerate(ROLLS, 1)).replace(";", " "),
        lines((f"2026-12-{n:02} 18:30", roll) for n, roll in enumerate(ROLLS, 1)),
        lines([("Wurf", "Ergebnis", "Notiz"), *((n, roll, "vom Tisch" * (n == 4)) for n, roll in enumerate(ROLLS, 1))]),
        lines([("Name", "Roll"), *(("Red", roll) for roll in ROLLS)]),
        lines([("Roll",), *([roll] for roll in ROLLS), ("Total 44",)]).replace("Total 44", "Total: 44"),
        xlsx(
            [
                (None, None),
                (None, "Date", "Roll"),
                *((None, date(2026, 12, n), roll) for n, roll in enumerate(ROLLS, 1)),
            ]
        ),
    ],
    ids=range(16),
)
def test_lists(data):
    result = dicewerk.check(data, die="d6")
    assert (counts_of(result), result.layout, result.warnings_text) == ([Counter(ROLLS)], "list", [])


def tally_rows(*all_rolls):
    return [(face, *(10 * rolls.count(face) for rolls in all_rolls)) for face in range(1, 7)]


@pytest.mark.parametrize(
    ("data", "times"),
    [
        (lines([("Red", "Blue"), *zip(ROLLS, OTHERS, strict=True)]), 1),
        (lines([("Wurf", "Red", "Blue"), *zip(range(1, 13), ROLLS, OTHERS, strict=True), ("Summe", 44, 39)]), 1),
        (lines([("Red", "Blue", "Sum"), *((a, b, a + b) for a, b in zip(ROLLS, OTHERS, strict=True))], " "), 1),
        (lines([("Red", *ROLLS), ("Blue", *OTHERS)]), 1),
        (lines([("Red", "Blue", "Wurf"), "---", *zip(ROLLS, OTHERS, range(1, 13), strict=True)]), 1),
        ("```csv\n" + lines([("Face", "Red", "Blue"), *tally_rows(ROLLS, OTHERS), ("Total", 120, 120)]) + "```", 10),
        (lines([("Name", *range(1, 13)), ("Red", *ROLLS), ("Blue", *OTHERS)]), 1),
        (lines([("Augenzahl", "Red", "Blue"), *tally_rows(ROLLS, OTHERS), ("", 120, 120)]), 10),
        (lines([("", "Red", "Blue", "Gesamt"), *tally_rows(ROLLS, OTHERS, ROLLS + OTHERS)]), 10),
        (lines([("Wurf", "Red", "Blue"), *tally_rows(ROLLS, OTHERS)]), 10),
        (lines(zip(("Name", "Red", "Blue"), *tally_rows(ROLLS, OTHERS), ("Summe", 120, 120), strict=True)), 10),
        (xlsx([("Class 7",), *zip((None, "Red", "Blue"), *tally_rows(ROLLS, OTHERS), strict=True)]), 10),
    ],
    ids=range(12),
)
def test_a_column_for_each_die(data, times):
    result = dicewerk.check(data, die="d6")
    assert counts_of(result) == [Counter(ROLLS * times), Counter(OTHERS * times)]
    assert ([verdict.name for verdict in result.results], result.layout, result.warnings_text) == (
        ["Red", "Blue"],
        "columns",
        [],
    )
    assert counts_of(dicewerk.check(data, die="d6", column="blue")) == [Counter(OTHERS * times)]


@pytest.mark.parametrize("case", cases("sheets/expected"), ids=lambda case: case["file"])
def test_sheets_that_classes_keep(case):
    file = Path(__file__).parents[1] / "cases" / "sheets" / case["file"]
    if "error" in case:
        with pytest.raises(dicewerk.DiceError, match=r"Row [24], column [23]"):
            dicewerk.check(file, die=case["die"])
        return
    result = dicewerk.check(file, die=case["die"])
    assert counts_of(result) == [{int(face): n for face, n in counts.items()} for counts in case["counts"]]
    assert not result.warnings_text


BY_PUPIL = [("Nr", "Anna", "Max"), *zip(range(1, 13), ROLLS, OTHERS, strict=True)]


@pytest.mark.parametrize(
    "below", [("Mitte", "3,5", 3), ("Max", 6, 6), ("Häufigste", 6, 2), ("", 44, 39), ("n", 12, 12)]
)
def test_arithmetic_tells_a_summary_in_any_words(below):
    for rows in ([*BY_PUPIL, below], zip(*BY_PUPIL, below, strict=True)):
        result = dicewerk.check(lines(rows), die="d6")
        assert (counts_of(result), result.warnings_text) == ([Counter(ROLLS), Counter(OTHERS)], [])


@pytest.mark.parametrize("place", [6, 13])
def test_a_labelled_row_that_follows_from_nothing_is_a_question(place):
    data = lines([*BY_PUPIL[:place], ("Mitte", 2, 5), *BY_PUPIL[place:]])
    with pytest.raises(dicewerk.DiceError, match=f"row {place + 1} counted.*row {place + 1} left out"):
        dicewerk.check(data, die="d6")
    assert counts_of(dicewerk.check(data, die="d6", skip_rows=[place + 1])) == [Counter(ROLLS), Counter(OTHERS)]
    assert dicewerk.check(data, die="d6", row_roles={place + 1: "data"}).results[0].rolls == 13


def test_two_columns_of_names_are_a_question():
    players = ["Anna", "Ben"] * 6
    data = lines([("Player", "Die", "Roll"), *zip(players, ["red"] * 6 + ["blue"] * 6, ROLLS, strict=True)])
    with pytest.raises(dicewerk.DiceError, match=r'by="Player".*by="Die"'):
        dicewerk.check(data, die="d6")
    assert counts_of(dicewerk.check(data, die="d6", by="Die")) == [Counter(ROLLS[:6]), Counter(ROLLS[6:])]
    assert counts_of(dicewerk.check(data, die="d6", by="Player")) == [Counter(ROLLS[::2]), Counter(ROLLS[1::2])]


def test_columns_of_unequal_length_and_the_sum_of_two_dice():
    assert counts_of(dicewerk.check("A,B\n1,2\n,3\n4,\n,3\n", die="d6")) == [{1: 1, 4: 1}, {2: 1, 3: 2}]
    assert counts_of(dicewerk.check("Die 1,Die 2,Sum\n1,2,3\n6,6,12\n2,1,3\n", die="2d6")) == [{3: 2, 12: 1}]


def test_it_says_how_it_read():
    pairs = [(int(face), count) for face, count in cases("fits")[1]["counts"].items()]
    said = dicewerk.check(lines(titled(pairs)), die="d6").input_text
    assert "a tally, 6 faces, 20,000 rolls" in said
    assert "row 10 taken as the total" in said


def test_two_readings_are_both_named():
    data = "1 3\n2 5\n3 4\n4 2\n5 6\n6 1\n"
    with pytest.raises(dicewerk.DiceError, match=r'layout="tally".*layout="list"'):
        dicewerk.check(data, die="d6")
    assert dicewerk.check(data, die="d6", layout="tally").results[0].rolls == 21
    assert dicewerk.check(data, die="d6", layout="list").results[0].rolls == 6
    block = lines(zip(ROLLS, OTHERS, strict=True), " ")
    assert "could also be 2 dice" in dicewerk.check(block, die="d6").input_text
    assert len(dicewerk.check(block, die="d6", layout="columns").results) == 2


@pytest.mark.parametrize(("die", "data", "top"), [("d10", "0 3 0 10", 10), ("d100", "00 3 0 100", 100)])
def test_zero_is_the_top_face(die, data, top):
    result = dicewerk.check(data, die=die)
    assert counts_of(result) == [{3: 1, top: 3}]
    assert f"0 taken as {top}" in result.input_text


def test_every_wrong_total_of_a_class_is_pointed_out():
    rows = [
        ("Face", *(f"Pupil {n}" for n in range(25))),
        *((face, *[10] * 25) for face in (1, 2)),
        ("Total", *[21] * 25),
    ]
    assert str(dicewerk.check(lines(rows), die="d2")).count("does not add up") == 25


def test_a_total_that_does_not_add_up():
    (warning,) = dicewerk.check("Face,Count\n1,10\n2,12\n3,9\nTotal,30\n", die="d3").warnings_text
    assert "30" in warning
    assert "31" in warning


@pytest.mark.parametrize(
    ("data", "place"),
    [
        ("3 4 5\n\n1 7 2", "Row 3, column 2"),
        ("3,4,x,5\n1,2,3,4", "Row 1, column 3"),
        ("3 4 5\n1 2 3 x\n4 4", "Row 2, column 4"),
        ("3\n4\n0\n2", "Row 3, column 1"),
        ("3\n4\n2\nsix", "Row 4, column 1"),
        ("3;4,5;2,0", "Row 1, column 2"),
        ("A;B\n1;2\n3;9\n", "Row 3, column 2"),
        ("Nr;Wurf\n1;2\n2;5\n3;9\n4;1\n5;1\n6;3\n", "Row 4, column 2"),
        (lines((face, 20) for face in range(1, 8)), "Row 7, column 1"),
        ("face,count\n1,10\n2,-3\n3,4", "Row 3, column 2"),
        ("face,count\n1,10\n2,2.5\n3,4", "Row 3, column 2"),
        ("face,count\n1,10\n2,3\n2,4", "Row 4, column 1"),
        ("Face;1;2;3\nCount;10;many;12", "Row 2, column 3"),
        (xlsx([("A",), (), (1,), (7,)]), "Row 4, column 1"),
        ([1, 2, 7], "Roll 3"),
        ("face,count\nn/a,10\n2,12\n3,4", "Row 2, column 1"),
        ("x,5,1\n2,3,3\n6,1,4", "Row 1, column 1"),
        ("face,count\n1,10 or so\n2,12 or so", "Row 2, column 2"),
        ("face,count\n1,\n2,\n3,", "counts in column 2"),
    ],
    ids=range(19),
)
def test_a_slip_is_an_error_with_its_place(data, place):
    with pytest.raises(dicewerk.DiceError, match=place) as caught:
        dicewerk.check(data, die="d6")
    assert caught.value.code == "data"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b" \n\n", "empty"),
        ([], "empty"),
        ("Face,Count\n", "no rolls"),
        ("face,count\n1,0\n2,0\n", "no rolls"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "binary"),
        (xlsx([ROLLS])[:900], "damaged"),
        (xls([ROLLS])[:700], "damaged"),
        (b"\xff\xfe1\x00\n\x002", "damaged"),
        (7, "type int"),
    ],
    ids=range(10),
)
def test_unreadable_input(data, cause):
    with pytest.raises(dicewerk.DiceError, match=cause) as caught:
        dicewerk.check(data, die="d6")
    assert caught.value.code == "data"


def test_other_sheets_are_named():
    book = xlsx([("Notes",)], [ROLLS], [OTHERS])
    assert "Sheet2" in dicewerk.check(book, die="d6").input_text
    assert counts_of(dicewerk.check(book, die="d6", sheet="Sheet2")) == [Counter(OTHERS)]


def test_too_large_input_is_refused():
    bomb = io.BytesIO(xlsx([ROLLS]))
    with zipfile.ZipFile(bomb, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", b" " * limits.LOG_UNPACKED_BYTES)
    book, far_corner = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = book.active["XFD1048576"] = 1
    book.save(far_corner)
    for data in (b"1 " * (limits.LOG_BYTES // 2 + 1), bomb.getvalue(), far_corner.getvalue()):
        with pytest.raises(dicewerk.DiceError) as caught:
            dicewerk.check(data, die="d6")
        assert caught.value.code == "limit"


@pytest.mark.parametrize("lang", ["en", "de"])
@pytest.mark.parametrize("die", ["2d6", "d6/2", "4dF", "@pbta"])
def test_our_own_exports(cli, tmp_path, lang, die):
    file = tmp_path / "export.csv"

    def counts_after(*command):
        assert cli(*command, "--lang", lang, "--output", file).status == 0
        return counts_of(dicewerk.check(file, die=die))

    rolled = Counter(each.total for each in dicewerk.roll(die, times=40, seed="x").rolls)
    assert counts_after("roll", die, "--times", 40, "--seed", "x") == [rolled]
    series = {each.value: each.count for each in dicewerk.simulate(die, seed="x").outcomes if each.count}
    assert counts_after("simulate", die, "--seed", "x") == [series]
    assert counts_after("check", file.rename(tmp_path / "first.csv"), "--die", die) == [series]
