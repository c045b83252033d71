"""The main path through each view, in Chromium and in Firefox."""

import re

import pytest
from playwright.sync_api import expect

import dicewerk

pytestmark = pytest.mark.both_browsers

PHONE = {"width": 390, "height": 720}
# On the page, not on the screen: the driver may scroll before it clicks.
PLACE = "Math.round(document.querySelector('.roll-button').getBoundingClientRect().y + scrollY)"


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
