"""Other tools' texts in a real browser: the switch, translations, queries and AnyDice programs."""

from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect


def link(view, text, **more):
    return f"#{view}?{urlencode({'e': text, **more})}"


def test_the_dialect_changes_the_odds_and_its_translation_keeps_them(visit):
    page = visit(link("odds", "d20>15", target=1))
    headline, box = page.locator(".headline dd").first, page.get_by_label("Expression", exact=True)
    expect(headline).to_contain_text("25")
    page.get_by_label("Dialect").select_option("Roll20")
    expect(headline).to_contain_text("30")
    page.reload()
    translation = page.locator(".translation code").inner_text()
    page.get_by_role("button", name="Use this text").click()
    expect(box).to_have_value(translation)
    expect(page.get_by_label("Dialect")).to_have_value("")
    expect(headline).to_contain_text("30")
    page.go_back()
    expect(box).to_have_value("d20>15")
    expect(page.get_by_label("Dialect")).to_have_value("roll20")


def test_queries_and_attributes_are_fields_that_the_history_keeps(visit):
    page = visit(link("roll", "/r 1d1 ?{Stance|Bold,+100|Calm,+200|Plain,} + @{bonus}", dialect="roll20"))
    expect(page.locator(".feedback")).to_contain_text("bonus")
    page.get_by_role("textbox", name="bonus").fill("3d1")
    for stance, total in [("Calm", "204"), ("Plain", "4")]:
        page.get_by_label("Stance").select_option(label=stance)
        page.get_by_role("button", name="Roll", exact=True).click()
        expect(page.locator(".total strong")).to_have_text(total)
    page.get_by_label("Dialect").select_option("Avrae")
    page.reload()
    page.locator(".history button").last.click()
    expect(page.locator(".total strong")).to_have_text("204")
    expect(page.get_by_label("Dialect")).to_have_value("roll20")
    expect(page.get_by_label("Stance")).to_have_value("+200")


@pytest.mark.also_on_site
def test_a_long_program_goes_from_roll_to_odds_and_shows_every_output(visit):
    program = f'\\ {"long " * 19_000}\\\nloop N over {{1..14}} {{ output dN named "<b>[N]" }}'
    page = visit()
    page.get_by_label("Notation", exact=True).fill(program)
    page.get_by_role("button", name="Show its odds").click()
    expect(page.locator(".output summary")).to_have_text([f"<b>{sides}" for sides in range(1, 15)])
    page.reload()
    expect(page.locator(".output").nth(3).locator("tbody tr").nth(1).locator("td")).to_contain_text(["25", "75", "50"])
    page.locator(".output summary").last.click()
    expect(page.locator(".output").last.locator("tbody tr")).to_have_count(14)
    with page.expect_download() as download:
        page.locator("[data-word=saveCsv]").click()
    assert "<b>14" in download.value.path().read_text(encoding="utf-8")


def test_an_error_in_a_program_marks_its_place(visit):
    page = visit(link("odds", "output d6\noutput d6 + MISSING", dialect="anydice"))
    expect(page.locator(".mirror .fault")).to_have_text("MISSING")
    expect(page.locator(".feedback")).to_contain_text("Line 2")


def test_a_macro_with_more_rolls_than_a_record_holds_shows_them_all(visit):
    fields = " ".join(f"{{{{r{count}=[[{count}d1]]}}}}" for count in range(1, 9))
    page = visit(link("roll", f"&{{template:default}} {fields}", seed=1))
    expect(page.locator(".total")).to_have_text([f"r{count} {count}" for count in range(1, 9)])
    expect(page.locator(".translation code")).to_contain_text("8d1")
    expect(page.get_by_role("button", name="Use this text")).to_have_count(0)
