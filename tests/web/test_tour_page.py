"""The main path through each view, in Chromium and in Firefox, from the server and from the built site."""

import re

import pytest
from playwright.sync_api import expect

import dicewerk

pytestmark = [pytest.mark.both_browsers, pytest.mark.also_on_site("online", "offline", "firefox")]

PHONE = {"width": 390, "height": 720}
# On the page, not on the screen: the driver may scroll before it clicks.
PLACE = "Math.round(document.querySelector('.roll-button').getBoundingClientRect().y + scrollY)"
SHEET = "Anna,Ben\n" + "".join(f"{face},6\n" for face in "352614416235523146261354643512")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def expect_nothing_sideways(page):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_building_holding_and_a_game(visit):
    page = visit("#roll?seed=tour", viewport=PHONE)
    button, entries = page.locator(".roll-button"), page.locator(".history button")
    expect(page.locator(".tray li.die")).to_have_count(2)
    place = page.evaluate(PLACE)
    for name in ("Start afresh", "d8", "d6", "d6", "+1 to the modifier"):
        press(page, name)
    expect(page.get_by_label("Notation", exact=True)).to_have_value("d8 + 2d6 + 1")
    button.click()
    expected = dicewerk.roll("d8 + 2d6 + 1", seed="tour")
    expect(entries.locator("strong")).to_have_text([str(expected.total)])
    expect(page.locator(".tray .total strong")).to_have_text(str(expected.total))

    page.locator(".tray li.die").nth(1).click()
    button.click()
    expect(entries).to_have_count(2)
    expect(entries.first).to_contain_text("1 held")
    expect(page.locator(".history .was-held")).to_have_text([str(expected.dice[1].value)])

    page.get_by_label("Preset", exact=True).select_option("dsa5")
    button.click()
    expect(entries).to_have_count(3)
    english = page.locator(".roll-verdict strong").inner_text()
    expect(entries.first.locator("strong")).to_have_text(english)
    press(page, "Deutsch")
    expect(entries.first).to_contain_text("Das Schwarze Auge")
    expect(entries.first.locator("strong")).to_have_text(re.compile("Qualitätsstufe|Misslungen|Patzer|Kritisch"))
    expect(page.locator(".roll-verdict strong")).to_have_text(entries.first.locator("strong").inner_text())
    assert page.evaluate(PLACE) == place
    page.set_viewport_size({"width": 320, "height": 568})
    expect_nothing_sideways(page)


def test_odds_a_series_the_lab_and_a_check(visit):
    page = visit("#odds?e=d20%2B5&e2=2d10%2B5&mode=advantage&target=15", viewport=PHONE)
    view = page.locator("#view-odds")
    expect(view).to_contain_text("79.75")  # 1 - (9/20)²
    expect(view.locator(".chart svg").first).to_be_visible()
    expect_nothing_sideways(page)

    page.set_viewport_size({"width": 1280, "height": 720})
    page.evaluate("location.hash = '#series?e=d7&e2=d6&rolls=100&seed=abc'")
    expect(page.locator("#view-series")).to_contain_text("That refutes d6")
    expect(page.locator("#view-series svg:not(button svg)").first).to_be_visible()

    page.evaluate("location.hash = '#lab?e=d4&dice=1,4&rolls=50&seed=abc'")
    expect(page.locator("#view-lab")).to_contain_text("rolled 50 times")
    expect(page.locator("#view-lab svg:not(button svg)").first).to_be_visible()
    expect_nothing_sideways(page)

    page.get_by_role("link", name="Check").click()
    page.locator("#view-check textarea[rows='7']").fill(SHEET)
    press(page, "Test the dice")
    expect(page.locator("#view-check .results")).to_contain_text("Ben")
    expect(page.locator("#view-check .chart svg").first).to_be_visible()
    page.go_back()
    expect(page.locator("#view-lab")).to_be_visible()
