"""An evening at the table, on a small phone."""

from urllib.parse import quote

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 320, "height": 568}, "has_touch": True, "locale": "de-DE"}
MACRO = "&{template:default} {{name=Schwert}} {{Angriff=[[1d20+@{str}+?{Bonus|0}]]}} {{Schaden=[[1d8+3]]}}"
IS_UNCOVERED = """(element) => {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return [top + 2, bottom - 2].every((y) => document.elementFromPoint((left + right) / 2, y) === element);
}"""


def roll(page):
    entries = page.locator(".history button")
    before = entries.count()
    page.locator(".roll-button").tap()
    expect(entries).to_have_count(before + 1)
    return entries.first


def test_a_macros_fields_stay_in_view_and_nothing_overlaps_the_tray(visit):
    page = visit(f"#roll?v=1&e={quote(MACRO)}", **PHONE)
    field = page.get_by_role("textbox", name="str", exact=True)
    expect(field).to_be_visible()
    expect(page.locator(".what .error")).to_be_visible()
    for is_filled in (False, True):
        if is_filled:
            field.fill("3")
            roll(page)
        tray, favourites = (page.locator(part).bounding_box() for part in (".tray", ".hand"))
        assert tray["y"] + tray["height"] <= favourites["y"]
        assert field.evaluate(IS_UNCOVERED)
        assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_back_skips_half_built_rolls(visit):
    page = visit(**PHONE)
    for keys in (["W20", "+1 auf den Modifikator"], ["W8", "W6", "W6"]):
        for key in keys:
            page.get_by_role("button", name=key, exact=True).tap()
        roll(page)
    text = page.get_by_role("textbox", name="Notation")
    page.go_back()
    expect(text).to_have_value("W20 + 1")
    page.go_forward()
    expect(text).to_have_value("W8 + 2W6")


def test_games_are_told_in_their_own_words(visit):
    page = visit("#roll?v=1&e=@dsa5&p.first=14&seed=3", **PHONE)
    expect(page.locator(".roll-verdict strong")).to_have_text("Qualitätsstufe 3")
    expect(roll(page)).to_contain_text("Eigenschaft 1: 14")
    picker = page.locator("select.presets")
    assert picker.evaluate("list => [...list.querySelectorAll('optgroup')].map((group) => group.label)") == [
        "D&D und Pathfinder",
        "Weitere Rollenspiele",
        "Brett-, Würfel- und Kartenspiele",
        "Für den Unterricht",
    ]
    picker.select_option("cthulhu")
    expect(roll(page).locator(".values")).to_have_text("7 20 10")
    picker.select_option("genesys")
    symbols = roll(page).locator(".values")
    expect(symbols).to_contain_text("Erfolg")
    expect(symbols).not_to_contain_text("success")

    picker.select_option("kniffel")
    roll(page)
    expect(page.locator(".felt .holding")).to_be_visible()
    for throw in (2, 3):
        page.locator("button.piece").nth(throw).tap()
        roll(page)
        expect(page.locator(".throw-count")).to_have_text(f"{throw}. Wurf")
    page.get_by_role("button", name="Lösen").tap()
    roll(page)
    expect(page.locator(".throw-count")).to_have_count(0)
