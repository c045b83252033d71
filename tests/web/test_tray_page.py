"""The tray: it keeps its size, groups its dice, holds them, and says only what is true of its own roll."""

from urllib.parse import quote

import pytest
from playwright.sync_api import expect
from support.random_org import NUMBERS

import dicewerk

# A tray of its own in the least room that it is made for, fed with the server's real answers.
MOUNT = """async () => {
  const { Tray } = await import("/static/views/tray.js");
  const box = document.createElement("div");
  Object.assign(box.style, { width: "300px", height: "200px" });
  window.tray = new Tray({ onHold: (places) => (window.lastHeld = places) });
  box.append(tray.element);
  document.querySelector("main").replaceChildren(box);
}"""
# Whether the dice overflow, whether they may scroll, and the tray's size.
ROOM = """() => {
  const stage = document.querySelector(".dice-stage");
  const outer = stage.getBoundingClientRect();
  const isOutside = [...stage.querySelectorAll(".die")].map((die) => die.getBoundingClientRect()).some(
    (die) => die.left < outer.left - 1 || die.right > outer.right + 1 || die.bottom > outer.bottom + 1);
  return [isOutside, getComputedStyle(stage).overflowY == "auto", tray.element.offsetWidth, tray.element.offsetHeight];
}"""


@pytest.fixture
def tray(visit, http):
    page = visit(locale="de-DE")
    page.evaluate(MOUNT)

    def show(expression, **options):
        answer = http.post("/ui/roll", json={"expression": expression, "seed": "4", **options}).raise_for_status()
        page.evaluate("(answer) => tray.show({ settings: {}, answer, held: [] })", answer.json())

    return page, show


def test_dice_fit_and_stand_with_their_terms(tray):
    page, show = tray
    for expression in ("d20", "d4+d6+d8+d10+d12+d20+d%", "12d10cs>=8", "4dF+1"):
        show(expression)
        assert page.evaluate(ROOM) == [False, False, 300, 200], expression
    show("1000d20")
    assert page.evaluate(ROOM) == [True, True, 300, 200]
    expect(page.locator("li.die")).to_have_count(1000)

    show("wins(3d6,2d6)")
    assert [page.get_by_role("group", name=term).locator(".die").count() for term in ("3d6", "2d6")] == [3, 2]
    show("d8-2d6+3")
    expect(page.locator(".group-title, .joint, .added")).to_have_text(["d8", "−", "2d6", "+3"])
    expect(page.locator(".total strong")).to_have_text(str(dicewerk.roll("d8-2d6+3", seed="4").total))

    show("2d6+3")
    expect(page.locator(".figures-line")).to_have_text("Möglich 5 bis 15 · Mittel 10")
    stage = page.locator(".dice-stage").bounding_box()
    page.locator(".figures-line").click()
    expect(page.get_by_role("dialog")).to_contain_text("Modifikator+3")
    assert page.locator(".dice-stage").bounding_box() == stage
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_be_hidden()

    page.evaluate("tray.waiting = true")
    expect(page.locator(".tray").get_by_role("status")).to_have_text("Warte auf die Würfel …")
    page.evaluate("tray.waiting = false")
    expect(page.locator(".tray").get_by_role("status")).to_be_empty()


def test_dice_are_held_by_tap_and_key_and_a_game_speaks_its_own_words(tray):
    page, show = tray
    show("5d6")
    expect(page.locator(".holding")).to_contain_text("Tippe einen Würfel an")
    dice = page.locator("li.die button")
    dice.nth(3).click()
    dice.nth(1).press("Space")
    dice.nth(0).press("Enter")
    dice.nth(0).press("Enter")
    assert page.evaluate("[tray.held, lastHeld]") == [[1, 3], [1, 3]]
    show("5d6", held=[{"place": 1, "value": 6}])
    expect(page.locator(".tray").get_by_role("button", pressed=True)).to_have_accessible_name("W6: 6")
    assert page.evaluate("tray.held") == [1]

    def twenties(seed):
        return sum(die.value == 20 for die in dicewerk.roll("3d20", seed=seed).dice)

    show("@dsa5", seed=next(seed for seed in map(str, range(5000)) if twenties(seed) == 2))
    expect(page.locator(".caption")).to_contain_text("Das Schwarze Auge")
    expect(page.locator(".total strong")).to_have_text("Patzer")
    expect(page.locator(".natural-20, .steps")).to_have_count(0)
    expect(page.locator(".tone-bad .tone-mark").first).to_have_text("✕")
    assert page.evaluate("tray.summary").startswith("Patzer")
    page.locator(".figures-line").click()
    expect(page.locator(".steps")).to_contain_text("wenn")


def test_the_badge_stays_with_its_roll_and_a_fallback_gives_its_reason(visit, servers_random_org):
    page = visit("#roll?e=" + quote("2d6"), reduced_motion="no-preference")
    roll, badge = page.get_by_role("button", name="Roll", exact=True), page.locator(".tray .badge")
    roll.click()
    expect(badge).to_have_text("System randomness")
    expect(page.locator("li.die svg").first).to_have_css("animation-name", "tumble")
    page.locator(".roll-view").get_by_label("Use RANDOM.ORG").dispatch_event("click")
    expect(badge).to_have_text("System randomness")
    servers_random_org.answer = 500, b""
    try:
        roll.click()
        expect(page.locator(".tray .fallback-reason")).to_contain_text("RANDOM.ORG")
    finally:
        servers_random_org.answer = 200, NUMBERS
    expect(page.locator(".tray .fallback-reason")).to_be_in_viewport()
    expect(badge).to_have_text("System randomness")
