"""Odds, series and the lab in a real browser, and what holds for every view."""

from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import dicewerk


def saved(page, name):
    with page.expect_download() as download:
        page.get_by_role("button", name=name).click()
    return Path(download.value.path()).read_bytes()


def test_odds_follow_typing_and_an_old_answer_never_stands(visit):
    page, held = visit("#odds"), []
    expect(page.locator(".headline")).to_contain_text("Exactly 716.67 % (1/6)")
    page.route(
        "**/ui/figures", lambda route: held.append(route) if "3d6" in route.request.post_data else route.continue_()
    )
    with page.expect_request("**/ui/figures"):
        page.get_by_label("Expression", exact=True).fill("3d6")
        assert page.locator(".results table").count() == 0
    page.get_by_label("Expression", exact=True).fill("d8")
    expect(page.locator(".headline")).to_contain_text("12.5 % (1/8)")
    held[0].continue_()
    page.wait_for_selector(".chart svg")
    expect(page.locator(".results tbody tr")).to_have_count(8)


@pytest.mark.also_on_site("offline")
def test_the_table_opens_at_the_target_and_exports_are_whole(visit):
    no_clipboard = """Object.defineProperty(navigator, 'clipboard', { value: undefined });
        addEventListener('copy', () => (window.copied = document.activeElement.value))"""
    page = visit("#odds?e=10d100&target=777", before=no_clipboard)
    expect(page.locator("tr.marked th")).to_have_text("777")
    expect(page.locator(".results tbody tr")).to_have_count(50)
    page.get_by_role("button", name="First").click()
    expect(page.locator(".results tbody tr").first).to_contain_text("1e-20")
    text = str(dicewerk.odds("10d100", target=777)) + "\n"
    assert saved(page, "Save text").decode() == text
    assert saved(page, "Save CSV").count(b"\n") == 992
    assert saved(page, "Save PNG").startswith(b"\x89PNG")
    page.get_by_role("button", name="Copy", exact=True).click()
    expect(page.get_by_text("Copied.")).to_be_visible()
    assert page.evaluate("window.copied") == text


def test_comparing_and_back(visit):
    page = visit("#odds?e=2d6")
    page.get_by_role("button", name="+ Compare").click()
    page.get_by_label("Compare with").fill("d12")
    expect(page.locator(".results")).to_contain_text("2d6 is higher than d1250 % (1/2)")
    page.get_by_role("radio", name="At least").click()
    expect(page.locator(".chart")).to_contain_text("Chance of at least this")
    other = visit("#" + page.url.partition("#")[2])
    expect(other.locator(".chart")).to_contain_text("Chance of at least this")
    expect(other.get_by_label("Compare with")).to_have_value("d12")
    while "e2=" in page.url:
        page.go_back()
    expect(page.get_by_label("Compare with")).to_have_count(0)
    expect(page.locator(".results tbody tr")).to_have_count(11)
    page.go_forward()
    expect(page.get_by_label("Compare with")).to_have_value("d12")


def test_a_parameter_gets_a_field_and_runs_over_a_range(visit):
    page = visit("#odds?e=(n)d6cs>%3D5&target=3")
    expect(page.get_by_text("“n” has no value yet")).to_be_visible()
    page.get_by_label("n", exact=True).fill("1..12")
    expect(page.locator(".results tbody tr")).to_have_count(12)
    expect(page.locator(".chart")).to_contain_text("At least 3")


def test_what_is_too_costly_is_one_click_from_a_series(visit):
    page = visit("#odds?e=d100000*d100000")
    page.get_by_role("button", name="Simulate it instead").click()
    expect(page.locator("#view-series .results")).to_contain_text("exact odds are out of reach")


VIEWS = [
    ("#roll?e=4d6kh3%2B2d20!&seed=1", ".tray li.die"),
    ("#roll?e=10d10>%3D8", ".error mark"),
    ("#odds?e=3d20&e2=%40pbta&target=7", ".chart svg"),
    ("#series?seed=1", "#view-series .plot text"),
    ("#lab?seed=1", "#view-lab .plot text"),
    ("#check?way=tap&e=d20", ".taps button"),
]
SERIOUS_FAULTS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
    .filter((each) => ["serious", "critical"].includes(each.impact)).map((each) => [each.id, each.nodes[0].html])"""


@pytest.mark.parametrize(("locale", "scheme", "width"), [("en-GB", "light", 1280), ("de-DE", "dark", 360)])
def test_accessible_and_no_wider_than_the_screen(visit, locale, scheme, width):
    page = visit(locale=locale, color_scheme=scheme, viewport={"width": width, "height": 800}, bypass_csp=True)
    assert page.evaluate("document.documentElement.lang") == locale[:2]
    page.evaluate(Axe().axe_script)
    found = {}
    for fragment, ready in VIEWS:
        page.evaluate("(fragment) => (location.hash = fragment)", fragment)
        page.wait_for_selector(ready)
        page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
        found[fragment] = page.evaluate("document.documentElement.scrollWidth"), page.evaluate(SERIOUS_FAULTS)
    assert found == {fragment: (width, []) for fragment, _ in VIEWS}
