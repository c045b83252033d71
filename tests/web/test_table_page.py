"""The Roll view at a table: one thumb, a phone, and a button that keeps its place."""

import re

from playwright.sync_api import expect

import dicewerk

PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True}


def tap(page, *names):
    for name in names:
        page.locator(".hand").get_by_role("button", name=name, exact=True).click()


def roll(page):
    with page.expect_response("**/ui/roll") as answer:
        page.locator(".roll-button").click()
    expect(page.locator("#announcer")).to_contain_text(answer.value.json()["en"]["rolls"][0]["total_text"])
    return answer.value


def faces(answer):
    return [die["value"] for die in answer.json()["en"]["rolls"][0]["dice"]]


def test_taps_build_a_roll_and_the_button_keeps_its_place(visit):
    page = visit(**PHONE)
    text, button = page.get_by_label("Notation", exact=True), page.locator(".roll-button")
    place = button.bounding_box()
    assert 600 < place["y"] < 720 - place["height"]
    for part in (".tray", ".favourites", ".pad", ".edge"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)

    tap(page, "d8", "d6", "d6", "d8", "Take off the last die", *["+1 to the modifier"] * 3)
    expect(text).to_have_value("d8 + 2d6 + 3")
    expect(page.locator(".pad .count:not(:empty)")).to_have_text(["2", "1", "+3"])
    tap(page, "Crit")
    expect(text).to_have_value("2d8 + 4d6 + 3")
    tap(page, "Crit")
    assert len(faces(roll(page))) == 3

    tap(page, "d20")
    page.get_by_label("Advantage", exact=True).check()
    assert len(faces(roll(page))) == 2
    tap(page, "d20")
    assert len(faces(roll(page))) == 1
    tap(page, "Start afresh", "A die with other sides")
    page.get_by_label("Sides", exact=True).fill("7")
    page.keyboard.press("Enter")
    expect(text).to_have_value("d7")

    text.fill("10d10>=8")
    button.click()
    expect(page.locator(".error mark")).to_be_in_viewport()
    assert button.bounding_box() == place
    text.fill("200d6")
    roll(page)
    assert button.bounding_box() == place
    page.get_by_label("Preset", exact=True).select_option("dsa5")
    expect(page.locator(".pad")).to_be_hidden()
    page.get_by_role("button", name="Deutsch").click()
    expect(button).to_have_text("Würfeln")
    assert button.bounding_box() == place
    for width, height in ((320, 568), (844, 390)):
        page.set_viewport_size({"width": width, "height": height})
        expect(button).to_be_in_viewport(ratio=1)
        assert page.evaluate("document.documentElement.scrollWidth") == width


def test_an_old_seeded_link_holding_sharing_and_back(visit):
    plain_http = """delete Navigator.prototype.clipboard; delete Navigator.prototype.share;
        addEventListener("copy", () => (window.copied = document.activeElement.value))"""
    page = visit("#roll?v=1&n=5&sides=6&mod=-1&seed=table", before=plain_http, **PHONE)
    first = dicewerk.roll("5d6-1", seed="table")
    expect(page.locator(".total strong")).to_have_text(str(first.total))
    expect(page.get_by_label("Notation", exact=True)).to_have_value("5d6 - 1")

    dice, button = page.locator(".tray li.die"), page.locator(".roll-button")
    dice.nth(1).click()
    expect(button).to_have_text("Roll the rest 1 held")
    answer = roll(page)
    assert faces(answer)[1] == first.dice[1].value
    assert answer.request.post_data_json["reroll"] == 1
    expect(page.locator(".history button")).to_have_count(1)
    tap(page, "Share")
    expect(page.get_by_text("Link copied")).to_be_visible()
    assert set(re.findall(r"[?&](\w+)=", page.evaluate("copied"))) == {"v", "e", "seed"}

    tap(page, "Let go")
    expect(button).to_have_text("Roll")
    dice.first.click()
    tap(page, "Remove")
    expect(button).to_have_text("Roll")
    tap(page, "d4")
    roll(page)
    page.go_back()
    expect(dice).to_have_count(0)


def test_a_slow_roll_outlasts_taps_and_half_typed_texts_are_not_kept(visit):
    page, waiting = visit(**PHONE), []
    button, text = page.locator(".roll-button"), page.get_by_label("Notation", exact=True)
    page.route("**/ui/roll", lambda route: waiting.append(route))
    with page.expect_request("**/ui/roll"):
        button.click()
    expect(button).to_have_text("Rolling …")
    button.click(click_count=3)
    (only,) = waiting
    only.continue_()
    expect(page.locator(".history code")).to_have_text(["2d6"])
    page.unroute("**/ui/roll")

    page.get_by_label("Roll whenever").check()
    for typed in ("3d1", "3d12"):
        text.fill(typed)
        expect(page.locator(".felt .caption")).to_have_text(typed)
    text.blur()
    expect(page.locator(".history code")).to_have_text(["3d12", "2d6"])
