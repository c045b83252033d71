"""The Check view, in a real browser: entering rolls, keeping them, their reading, and the verdict."""

import json
import random
import re
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

SHEETS = Path(__file__).parents[1] / "cases" / "sheets"
FLAG = re.compile(r"--[a-z]")
PHONE = {"width": 390, "height": 720}
TWO_READINGS = "1 3\n2 5\n3 4\n4 2\n5 6\n6 1"
# Ben throws only sixes, and the others each face five times.
ANNA, CEM = "352614416235523146261354643512", "614253235461146325532614425163"
CLASS = "Anna,Ben,Cem\n" + "".join(f"{anna},6,{cem}\n" for anna, cem in zip(ANNA, CEM, strict=True))


def notes(page):
    return page.locator("#view-check textarea[rows='7']")


def check(page, text):
    notes(page).fill(text)
    page.locator("#view-check button[type=submit]").click()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def tap(page, *faces):
    for face in faces:
        page.locator(".taps button").nth(face - 1).click()


def expect_taps(page, *counts):
    expect(page.locator(".taps small")).to_have_text([f"{count}×" for count in counts])


def test_taps_survive_a_reload_and_cleared_ones_come_back_until_they_are_deleted(visit):
    page = visit("#check?way=tap&e=d4")
    tap(page, 1, 4, 4, 2)
    press(page, "Undo")
    page.reload()
    expect_taps(page, 1, 0, 0, 2)
    press(page, "Clear")
    press(page, "Undo")
    press(page, "Test the dice")
    expect(page.locator(".results")).to_contain_text("a list, 3 rolls")
    expect(page.get_by_text("Stopping when the p-value looks small spoils the test")).to_be_visible()

    press(page, "Clear")
    press(page, "Delete for good")
    tap(page, 1, 1)
    press(page, "Clear")
    tap(page, 2)
    press(page, "Clear")
    tap(page, 3)
    page.reload()
    press(page, "Bring back")
    expect_taps(page, 0, 1, 1, 0)
    press(page, "Bring back")
    expect_taps(page, 2, 1, 1, 0)
    press(page, "Clear")
    press(page, "Delete for good")
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()
    assert json.loads(page.evaluate("localStorage['dicewerk.tallies']")) == {"version": 1, "data": []}


def test_pasted_rolls_of_format_1_open_and_new_ones_survive_a_reload(visit):
    stored = '{"version": 1, "data": {"text": "1 2"}}'
    page = visit("#check", before=f"sessionStorage['dicewerk.pasted'] ??= {stored!r}")
    expect(notes(page)).to_have_value("1 2")
    notes(page).fill(CLASS)
    page.reload()
    expect(notes(page)).to_have_value(CLASS)


@pytest.mark.parametrize("stored", ['{"version": 1, "data": 5}', "{"])
def test_damaged_pasted_rolls_are_skipped(visit, stored):
    page = visit("#check", before=f"sessionStorage['dicewerk.pasted'] = {stored!r}")
    expect(notes(page)).to_have_value("")


def test_what_a_later_release_stored_is_left_alone(visit):
    later = '{"version": 2, "data": {"text": "1 2"}}'
    page = visit("#check", before=f"sessionStorage['dicewerk.pasted'] = {later!r}")
    notes(page).fill("3 4")
    assert page.evaluate("sessionStorage['dicewerk.pasted']") == later


def test_a_full_storage_costs_neither_the_verdict_nor_the_history(visit):
    page = visit("#roll?e=d20&seed=1")
    page.get_by_role("button", name="Roll", exact=True).click()
    page.wait_for_selector(".history button")
    history = page.evaluate("localStorage['dicewerk.history']")
    page.get_by_role("link", name="Check").click()
    notes(page).fill("1 2")
    page.evaluate("""for (const storage of [localStorage, sessionStorage])
        for (let size = 2 ** 23; size >= 1; size /= 2) try { storage.setItem(size, "x".repeat(size)) } catch {}""")
    check(page, CLASS)
    expect(page.locator(".verdict")).to_contain_text("Ben")
    warning = page.locator("#view-check p:visible", has_text="storage is full")
    expect(warning).to_have_count(1)
    assert page.evaluate("[localStorage['dicewerk.history'], sessionStorage['dicewerk.pasted']]") == [history, None]
    notes(page).fill("3")
    expect(warning).to_have_count(0)


@pytest.mark.parametrize("locale", ["en-GB", "de-DE"])
def test_on_a_phone_the_verdict_comes_into_view_and_names_the_die(visit, locale):
    page = visit("#check", viewport=PHONE, locale=locale)
    check(page, CLASS)
    verdict = page.locator(".verdict")
    expect(verdict).to_be_in_viewport(ratio=1)
    assert [name for name in ("Anna", "Ben", "Cem") if name in verdict.inner_text()] == ["Ben"]
    notes(page).fill("1 2 3")
    expect(verdict).to_have_count(0)


def test_a_dropped_file_is_tested_and_its_cells_stay_text(visit):
    page = visit("#check")
    files = page.evaluate_handle(
        "const files = new DataTransfer(); files.items.add(new File(['B;<i>A</i>\\n5;2\\n3;6'], 'a.csv')); files"
    )
    page.dispatch_event("#view-check form", "drop", {"dataTransfer": files})
    expect(page.get_by_role("rowheader", name="<i>A</i>")).to_be_visible()
    expect(page.locator(".sheet td", has_text="<i>A</i>")).to_be_visible()
    assert page.locator("main i").count() == 0
    assert "way=file" in page.url


def role_of(page, line):
    return page.get_by_role("combobox", name=f"Role of {line}", exact=True)


def expect_dice(page, *names):
    expect(page.locator(".results table").first.locator("tbody th")).to_have_text(list(names))


def test_a_role_is_changed_by_tap_or_key_and_taken_back_and_goes_with_its_data(visit):
    page = visit("#check")
    check(page, CLASS)
    expect(page.locator(".sheet tbody .role").first).to_have_text("1 Heading")
    role_of(page, "column 2").select_option(label="Left out")
    expect_dice(page, "Anna", "Cem")
    expect(page.locator(".sheet thead .role")).to_have_text(["1 Data", "2 Left out", "3 Data"])
    role_of(page, "row 2").select_option(label="Left out")
    expect(page.locator(".results tbody tr").first).to_contain_text("Anna29")
    role_of(page, "column 2").select_option(label="Automatic")
    expect(page.locator(".results tbody tr").nth(1)).to_contain_text("Ben29")
    press(page, "Read automatically")
    expect(page.locator(".results tbody tr").nth(1)).to_contain_text("Ben30")

    role_of(page, "column 2").press("End")
    expect_dice(page, "Anna", "Cem")
    expect(role_of(page, "column 2")).to_be_focused()
    expect(page.locator("#announcer")).to_have_text(page.locator(".verdict").inner_text())
    check(page, CLASS.replace("Ben", "Bea"))
    expect_dice(page, "Anna", "Bea", "Cem")


def test_the_cell_at_fault_is_marked_in_view_and_its_row_can_be_left_out(visit):
    page = visit("#check", viewport=PHONE)
    dice = random.Random(1)
    rows = "".join(",".join(dice.choices("123456", k=3)) + "\n" for _ in range(200))
    check(page, f"Anna,Ben,Cem\n{rows}2,66,1\n{rows}")
    expect(page.locator(".fault")).to_have_text("66 (the cell at fault)")
    expect(page.locator(".fault")).to_be_in_viewport(ratio=0.9)
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)
    hidden = [int(text.split()[-1]) for text in page.locator(".sheet td.gap span").all_inner_texts()]
    assert hidden
    assert sum(hidden) + page.locator(".sheet tbody th").count() == 402
    role_of(page, "row 202").select_option(label="Left out")
    expect(page.locator(".results tbody tr").first).to_contain_text("Anna400")


def test_a_question_has_a_button_for_each_reading_and_its_answer_goes_with_the_data(visit):
    page = visit("#check")
    check(page, TWO_READINGS)
    page.locator(".doubt button", has_text="tally").wait_for()
    expect(page.locator("main")).not_to_contain_text(FLAG)
    page.get_by_role("button", name="Deutsch").click()
    page.locator(".doubt button", has_text="Häufigkeit").click()
    expect(page.locator(".verdict")).to_contain_text("21 Würfe")
    assert "layout" not in page.url
    check(page, TWO_READINGS.replace("1 3", "1 4"))
    expect(page.get_by_role("alert")).to_be_visible()


def test_the_options_of_a_link_reach_the_fields_and_the_reading(visit):
    page = visit("#check?layout=rows")
    check(page, "Anna 3 1 6 4\nBen 6 2 2 5")
    expect_dice(page, "Anna", "Ben")
    expect(page.get_by_label("Layout")).to_have_value("rows")
    page.evaluate("location.hash = '#check?by=Who&where=Room%3Da%3B+Room%3Db'")
    expect(page.get_by_label("Layout")).not_to_have_value("rows")
    check(page, "Room,Who,Roll\na,Anna,1\nb,Ben,2\nc,Cem,3\na,Anna,4\nb,Ben,5\nc,Cem,6")
    expect(page.locator(".sheet")).to_contain_text("Room")
    expect_dice(page, "Anna", "Ben")


@pytest.mark.parametrize(
    ("name", "locale", "scheme"), [("merged-header.xlsx", "en-GB", "light"), ("slip-in-first-row.csv", "de-DE", "dark")]
)
def test_a_sheet_is_accessible_and_no_wider_than_the_screen(visit, name, locale, scheme):
    options = {"locale": locale, "color_scheme": scheme, "viewport": {"width": 320, "height": 720}}
    page = visit("#check?way=file", bypass_csp=True, **options)
    page.set_input_files("input[type=file]", SHEETS / name)
    page.wait_for_selector(".sheet table")
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    expect(page.locator("main")).not_to_contain_text(FLAG)
    found = Axe().run(page).response["violations"]
    assert [(each["id"], each["nodes"][0]["html"]) for each in found if each["impact"] in ("serious", "critical")] == []
