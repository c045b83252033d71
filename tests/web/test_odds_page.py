"""The Odds view shows, saves and hands on only what belongs to its settings, and fits its room."""

from pathlib import Path
from urllib.parse import parse_qsl

import pytest
from playwright.sync_api import expect

FITS = """document.documentElement.scrollWidth == innerWidth
    && [...document.querySelectorAll('.scroller')].every((each) => each.scrollWidth <= each.clientWidth)
    && Math.abs(document.querySelector('.chart svg').viewBox.baseVal.width - WIDTH) < 45"""


def saved_text(page, name):
    with page.expect_download() as download:
        page.get_by_role("button", name=name).click()
    return Path(download.value.path()).read_text("utf-8")


def settings_in(page):
    return dict(parse_qsl(page.url.partition("?")[2]))


@pytest.mark.parametrize(
    ("text", "target", "fit"),
    [
        ("2d6", 7, "occurs"),
        ("2d6", 13, "out_of_reach"),
        ("2d6", "13..15", "out_of_reach"),
        ("2d6", 1, "never"),
        ("2*d6", 7, "never"),
        ("d6!", 500, "occurs"),
        ("@pbta", 7, "out_of_reach"),
        ("@pbta", "miss", "occurs"),
        (["@pbta", "2d6"], 7, "occurs"),
    ],
)
def test_whether_a_target_can_occur(http, text, target, fit):
    assert http.post("/ui/figures", json={"expression": text, "target": target}).json()["target_fit"] == fit


def test_a_game_offers_its_results_in_place_of_the_prefilled_target(visit):
    page = visit("#odds", locale="de-DE")
    results, target = page.locator(".results"), page.get_by_label("Zielwert", exact=True)
    expect(page.locator(".headline")).to_contain_text("Genau 7")
    page.locator("select:has(option[value=pbta])").select_option("pbta")
    expect(target).to_have_value("")
    page.get_by_role("button", name="voller Erfolg").click()
    expect(page.locator(".headline")).to_contain_text("27,78 % (5/18)")  # 2d6 shows 9 or more in 10 of 36 ways
    target.fill("7")
    expect(results).to_contain_text("Kein Ergebnis erreicht „7“")
    expect(page.locator(".headline")).to_have_count(0)
    page.get_by_role("button", name="English").click()
    expect(results).to_contain_text("No result reaches “7”")
    page.evaluate("location.hash = '#odds?e=%40dsa5&target=3'")
    page.get_by_role("button", name="Deutsch").click()
    for part in (".results tbody", ".chart", ".targets"):
        expect(page.locator(part)).to_contain_text("Patzer")


def test_advantage_is_marked_and_slow_answers_land_nowhere_else(visit):
    page, held = visit("#odds?e=d20%2B5&e2=2d10%2B5&mode=advantage&target=15"), []
    first_table, chart = page.locator(".results table").first, page.locator(".chart")
    expect(first_table).to_contain_text("79.75 %")  # 1 - (9/20)^2
    for shown in (first_table.inner_text(), saved_text(page, "Save text"), saved_text(page, "Save SVG")):
        assert "d20+5 (with advantage)" in shown
        assert "2d10+5 (with advantage)" not in shown

    page.route("**/ui/odds", lambda route: held.append(route) if not held else route.continue_())
    with page.expect_request("**/ui/odds"):
        page.get_by_role("radio", name="At least").click()
    expect(page.get_by_role("button", name="Save SVG")).to_have_count(0)
    page.get_by_role("radio", name="At most").click()
    expect(chart).to_contain_text("Chance of at most this")
    held[0].continue_()
    assert "Chance of at most this" in saved_text(page, "Save SVG")

    page.evaluate("location.hash = '#odds?e=d200&e2=d200%2B1000'")
    page.route("**/api/odds", lambda route: held.append(route))
    with page.expect_request("**/api/odds"):
        page.get_by_role("button", name="First").click()
    page.get_by_role("radio", name="d200+1000").click()
    with page.expect_event("requestfinished", lambda request: request.url.endswith("api/odds")):
        held[1].continue_()
    assert "d200+1000" in saved_text(page, "Save CSV")
    expect(page.locator(".results tbody").last.locator("th").first).to_have_text("1,051")


def test_a_comparison_follows_the_window_without_a_request(visit):
    texts = "e=2d6&e2=d12&e3=3d4&e4=4d6kh2&e5=5d20kl1&e6=d8%2Bd4"
    page, asked = visit(f"#odds?{texts}&target=7", locale="de-DE"), []
    page.wait_for_selector(".chart svg")
    page.on("request", lambda request: asked.append(request.url))
    for width in (320, 390):
        page.set_viewport_size({"width": width, "height": 720})
        room = page.locator(".chart").bounding_box()["width"]
        fits = FITS.replace("WIDTH", str(room))
        page.wait_for_function(f"() => {fits}")
    page.set_viewport_size({"width": 1920, "height": 1080})
    page.wait_for_function("() => document.querySelector('.chart svg').viewBox.baseVal.width > 500")
    assert page.locator(".chart text").first.bounding_box()["height"] >= 16
    assert asked == []


def test_a_point_of_a_sweep_in_a_comparison_is_simulated_with_its_settings(visit):
    page = visit("#odds?e=d6&e2=d100000*d100000%2Bd20%2Bn&p.n=1..3&mode=advantage&target=5000")
    page.locator(".results").get_by_label("n", exact=True).select_option("2")
    page.get_by_role("button", name="Simulate it instead").click()
    expect(page.locator("#view-series .results")).to_contain_text("At least 5,000")
    wanted = {"e": "d100000*d100000+d20+n", "p.n": "2", "mode": "advantage", "target": "5000"}
    assert settings_in(page).items() >= wanted.items()


def test_a_long_fraction_in_the_headline_is_not_broken(visit):
    page = visit("#odds?e=highest(pool(d6!,d8!,d10!,d12!),2)&target=15", viewport={"width": 390, "height": 720})
    figure = page.locator(".headline dd").first
    expect(figure).to_contain_text("(17207/172800)")
    lines_of_denominator = """figure => {
      const range = new Range(), text = figure.firstChild, start = text.data.indexOf("172800");
      range.setStart(text, start);
      range.setEnd(text, start + 6);
      return range.getClientRects().length;
    }"""
    assert figure.evaluate(lines_of_denominator) == 1
