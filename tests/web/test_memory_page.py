"""Favourites and the history in a real browser: nothing is lost by a slip."""

import json

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.both_browsers

PHONE = {"width": 390, "height": 720}
# On the page, not on the screen: the driver may scroll before it clicks.
PLACE = "Math.round(document.querySelector('.roll-button').getBoundingClientRect().y + scrollY)"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def stored(page, key):
    return json.loads(page.evaluate(f"localStorage['dicewerk.{key}']"))["data"]


def texts(page):
    return [(each["name"], each["settings"]["e"]) for each in stored(page, "favourites")]


def with_favourites(**named):
    data = [{"name": name, "settings": {"e": text}} for name, text in named.items()]
    return f"localStorage['dicewerk.favourites'] ??= {json.dumps(json.dumps({'version': 1, 'data': data}))}"


def save(page, name, button="Save"):
    press(page, "Save as a favourite")
    page.get_by_label("Name", exact=True).fill(name)
    press(page, button)


def retype(page, label, text):
    """With real keys, since Firefox sends no change event for a text that a script has put in."""
    page.get_by_label(label).select_text()
    page.keyboard.type(text)


def chips(page):
    return page.locator(".favourites .chips button")


def test_each_slip_with_favourites_can_be_undone(visit):
    page = visit("#roll?e=d12&seed=x", before=with_favourites(Axe="d8", Bow="d6", Club="d4"), viewport=PHONE)
    roll_button = page.locator(".roll-button")
    page.wait_for_selector(".tray li.die")
    place = page.evaluate(PLACE)
    press(page, "Edit favourites")
    page.get_by_role("button", name="Remove Axe").dblclick()
    assert texts(page) == [("Bow", "d6"), ("Club", "d4")]
    press(page, "Remove Club")
    retype(page, "Name of Bow", "Longbow")
    press(page, "Close")
    save(page, "Longbow", "Replace")
    assert [each["settings"] for each in stored(page, "favourites") if "seed" in each["settings"]] == []
    assert texts(page) == [("Longbow", "d12")]

    toast = page.locator(".toast").bounding_box()
    assert page.evaluate(PLACE) == place
    assert toast["y"] + toast["height"] < roll_button.bounding_box()["y"]
    for expected in (
        [("Longbow", "d6")],
        [("Bow", "d6")],
        [("Bow", "d6"), ("Club", "d4")],
        [("Axe", "d8"), ("Bow", "d6"), ("Club", "d4")],
    ):
        press(page, "Undo")
        assert texts(page) == expected
    expect(page.locator(".toast")).to_have_count(0)

    press(page, "Save as a favourite")
    page.get_by_label("Keep the seed x").check()
    press(page, "Save")
    expect(chips(page)).to_have_text(["Axe", "Bow", "Club", "d12 Seed x"])
    press(page, "Edit favourites")
    retype(page, "Name of Bow", "Axe")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Another favourite is called “Axe”.")).to_be_visible()
    press(page, "Close")

    page.evaluate("location.hash = '#roll?e=2d6%2B'")
    expect(page.get_by_label("Notation", exact=True)).to_have_value("2d6+")
    press(page, "Save as a favourite")
    expect(page.locator(".favourite-dialog")).to_contain_text("This cannot be saved.")
    expect(page.locator(".favourite-dialog input")).to_have_count(0)


def test_an_undo_keeps_what_another_tab_did_since(visit):
    page = visit("#roll?e=d12", before=with_favourites(Axe="d8", Bow="d6"))
    entries = page.locator(".history button code")
    press(page, "Axe")
    expect(entries).to_have_text(["d8"])
    page.locator(".last-rolls").get_by_role("button", name="Clear").click()
    press(page, "Edit favourites")
    press(page, "Remove Axe")
    press(page, "Close")

    other = page.context.new_page()
    other.goto(page.url.partition("#")[0] + "#roll?e=d20")
    save(other, "Axe")
    press(other, "Axe")
    expect(entries).to_have_text(["d20"])
    other.close()

    # This goes by the buttons that outlast the toast.
    press(page, "Edit favourites")
    press(page, "Bring back Axe")
    press(page, "Close")
    press(page, "Bring back")
    assert texts(page) == [("Axe (2)", "d8"), ("Bow", "d6"), ("Axe", "d20")]
    expect(entries).to_have_text(["d20", "d8"])
    page.reload()
    expect(chips(page)).to_have_text(["Axe (2)", "Bow", "Axe"])
    expect(entries).to_have_text(["d20", "d8"])
