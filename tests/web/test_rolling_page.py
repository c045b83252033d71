"""The view for rolling, in a real browser."""

import json
import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect
from support.random_org import NUMBERS

import dicewerk
from dicewerk.syntax.presets import all_presets


def roll(page, name="Roll"):
    with page.expect_response("**/ui/roll") as answer:
        page.get_by_role("button", name=name, exact=True).click()
    return answer.value.json()["en"]


def test_the_default_roll_shows_every_die_and_its_figures(visit):
    page = visit()
    (rolled,) = roll(page)["rolls"]
    expect(page.locator(".total strong")).to_have_text(str(rolled["total"]))
    assert [die.locator(".pip").count() for die in page.locator("li.die").all()] == [
        die["value"] for die in rolled["dice"]
    ]
    page.locator(".figures-line").click()
    for words in ("Possible2 to 12", "Expected total7", "Expected per die3.5", "Modifier+0"):
        expect(page.locator(".figures")).to_contain_text(words)
    expect(page.locator("#announcer")).to_contain_text(f"Total: {rolled['total']}")


def test_errors_offer_a_correction_and_leave_the_history_alone(visit):
    page = visit()
    notation = page.get_by_label("Notation", exact=True)
    notation.fill("10d10>=8")
    notation.press("Enter")
    expect(page.locator("mark")).to_have_text("10d10>=8")
    expect(page.locator(".history button")).to_have_count(0)
    page.get_by_role("button", name="10d10cs>=8").click()
    expect(page.locator(".reading")).to_have_text("roll 10d10, count the dice that show at least 8")
    notation.press("Enter")
    expect(page.locator("li.die")).to_have_count(10)


def test_the_history_keeps_fifty(visit):
    entry = {"settings": {"e": "d4"}, "expression": "d4", "total": 99, "dice": []}
    page = visit(
        before=f"localStorage['dicewerk.history'] = {json.dumps(json.dumps({'version': 1, 'data': [entry] * 50}))}"
    )
    roll(page)
    expect(page.locator(".history code").first).to_have_text("2d6")
    expect(page.locator(".history button")).to_have_count(50)


def test_only_settings_roll_and_only_with_the_switch(visit):
    page, rolls = visit(), []
    page.on(
        "request",
        lambda request: request.url.endswith("/ui/roll") and rolls.append(request.post_data_json["expression"]),
    )
    page.get_by_role("button", name="d8", exact=True).click()
    expect(page.locator(".reading")).to_have_text("roll 1d8")
    page.get_by_label("Roll whenever").click()
    page.get_by_role("button", name="+1 to the modifier").click()
    expect(page.locator(".felt .caption")).to_have_text("d8 + 1")
    total = page.locator(".total strong").inner_text()
    page.get_by_role("button", name="Dark theme").click()
    page.get_by_role("button", name="Deutsch").click()
    page.get_by_role("link", name="Chancen").click()
    page.wait_for_selector(".chart svg")
    page.go_back()
    expect(page.locator(".total")).to_have_text(f"Ergebnis {total}")
    assert rolls == ["d8 + 1"]


def test_a_link_repeats_a_seeded_roll(visit):
    page = visit()
    page.get_by_label("Seed (optional)").fill("a&b #1")
    total = str(dicewerk.roll("2d6", seed="a&b #1").total)
    roll(page)
    expect(page.locator(".total strong")).to_have_text(total)
    expect(page.get_by_text("Always the same dice: seed a&b #1")).to_be_visible()
    other = visit("#" + page.url.partition("#")[2])
    expect(other.locator(".total strong")).to_have_text(total)
    expect(other.locator(".badge")).to_have_text("From the seed (sfc32)")


def test_random_org_is_remembered_and_a_fallback_shows(visit, servers_random_org):
    page = visit()
    page.get_by_label("Use RANDOM.ORG").check()
    page.reload()
    assert roll(page)["source"] == "random.org"
    expect(page.locator(".badge")).to_have_text("RANDOM.ORG")
    servers_random_org.answer = 500, b""
    try:
        roll(page)
    finally:
        servers_random_org.answer = 200, NUMBERS
    expect(page.locator(".badge.fallback")).to_have_text("System randomness")
    expect(page.locator(".fallback-reason")).to_contain_text("RANDOM.ORG")


def test_a_preset_shows_its_text_its_steps_and_translated_labels(visit):
    page = visit(locale="de-DE")
    page.get_by_label("Vorlage", exact=True).select_option("pbta")
    expect(page.locator(".game pre")).to_have_text(all_presets()["pbta"].expression)
    page = visit("#roll?" + urlencode({"e": all_presets()["pbta"].expression, "p.stat": 20}), locale="de-DE")
    expect(page.locator(".game input")).to_have_value("20")
    assert roll(page, "Würfeln")["rolls"][0]["total"] == "strong hit"
    expect(page.locator(".total strong")).to_have_text(re.compile("voller Erfolg", re.IGNORECASE))
    page.locator(".figures-line").click()
    expect(page.locator(".steps")).to_contain_text("wenn r <= 9: nein")


def test_users_text_stays_text(visit):
    page = visit()
    page.get_by_label("Notation", exact=True).fill('if d6[<img src=x>] then "<i>a</i>" else 0')
    roll(page)
    expect(page.locator(".total strong")).to_have_text("<i>a</i>")
    assert page.locator("main img, main i").count() == 0


@pytest.mark.parametrize(
    "damage",
    [
        "for (const name of ['history', 'favourites', 'settings']) localStorage['dicewerk.' + name] = '{\"ver'",
        'localStorage[\'dicewerk.history\'] = \'{"version":1,"data":[null,7,{"dice":1}]}\'',
        'localStorage[\'dicewerk.settings\'] = \'{"version":1,"data":{"lang":"xx","constructor":1}}\'',
        "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }",
        "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('', 'SecurityError') } })",
    ],
    ids=range(5),
)
def test_damaged_or_full_storage(visit, damage):
    page = visit(before=damage)
    roll(page)
    expect(page.locator(".history button")).to_have_count(1)


def test_what_a_later_release_stored_is_left_alone(visit):
    stored = '{"version":2,"data":"new"}'
    page = visit(before=f"localStorage['dicewerk.history'] = '{stored}'")
    roll(page)
    expect(page.locator(".history button")).to_have_count(1)
    assert page.evaluate("localStorage['dicewerk.history']") == stored


def test_the_keyboard_alone_and_motion(visit):
    page = visit(reduced_motion="no-preference")
    page.keyboard.press("Enter")
    expect(page.locator("li.die .piece > :first-child").first).to_have_css("animation-name", "tumble")
    page.emulate_media(reduced_motion="reduce")
    expect(page.locator("li.die .piece > :first-child").first).to_have_css("animation-name", "none")
    page.get_by_role("button", name="d6", exact=True).focus()
    for key in ("Tab", "Enter", "Space"):
        page.keyboard.press(key)
    page.get_by_role("button", name="Roll", exact=True).press("Enter")
    expect(page.locator(".felt .caption")).to_have_text("2d8")
