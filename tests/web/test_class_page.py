"""Series and the lab in a real browser: watching them grow, and on a projector."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

import dicewerk

BOXES = "(all) => all.map((each) => each.getBoundingClientRect().toJSON())"
LETTERS = "(all) => all.map((each) => parseFloat(getComputedStyle(each).fontSize))"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def saved(page, name):
    with page.expect_download() as download:
        press(page, name)
    return Path(download.value.path()).read_bytes()


def test_a_series_is_watched_roll_by_roll_and_tested_only_at_its_end(visit):
    page = visit("#series?e=d{1..6,6}&e2=d6&rolls=5.000", reduced_motion="no-preference")
    counter, view = page.locator(".counter"), page.locator("#view-series")
    page.get_by_label("Seed", exact=True).fill("class")
    page.clock.install(time=0)
    page.clock.pause_at(60_000)
    press(page, "Start")
    expect(counter).to_have_text("Roll 1 of 5,000")
    page.clock.run_for(2_200)
    press(page, "Pause")
    page.clock.run_for(5_000)
    press(page, "One step")
    expect(counter).to_have_text("Roll 4 of 5,000")
    shorter = dicewerk.simulate("d{1..6,6}", rolls=4, seed="class").to_dict()["outcomes"]
    landed = page.locator(".landed span").all_inner_texts()
    assert sorted(landed) == [str(each["value"]) for each in shorter for _ in range(each["count"])]
    expect(view).not_to_contain_text("p-value", use_inner_text=True)

    press(page, "Play")
    page.clock.run_for(30_000)
    expect(counter).to_have_text("Roll 5,000 of 5,000")
    expect(page.locator(".test")).to_contain_text("in fewer than 1 of 10,000 such series")
    press(page, "Watch this series again")
    expect(page.locator(".results")).to_be_hidden()
    press(page, "Skip to the end")
    page.clock.resume()
    assert b"<svg" in saved(page, "Save SVG")
    press(page, "Deutsch")
    expect(counter).to_have_text("Wurf 5.000 von 5.000")
    assert saved(page, "CSV speichern").startswith("\ufeffWert;Anzahl".encode())


def test_a_result_stays_with_its_settings(visit):
    page = visit("#series?e=2d6&target=6..8&rolls=500&run=1")
    stage, table = page.locator(".growth"), page.locator(".results tbody").last
    expect(stage).to_contain_text("(exact: 44.44 %)")
    first_link, first_counts = page.url, table.inner_text()
    press(page, "Start")  # with reduced motion it stands at the end at once
    page.wait_for_url(lambda url: url != first_link)
    assert page.locator(".counter").inner_text() == "Roll 500 of 500"
    page.go_back()
    expect(table).to_have_text(first_counts, use_inner_text=True)

    held = []
    page.route("**/ui/simulate", lambda route: held.append(route))
    with page.expect_request("**/ui/simulate"):
        press(page, "Start")
    with page.expect_event("requestfailed"):
        page.get_by_label("Rolls", exact=True).fill("many")
    expect(stage).to_contain_text("Press Start")
    assert "seed=" not in page.url
    press(page, "Start")
    expect(stage).to_contain_text("must be a whole number")
    press(page, "Deutsch")
    expect(stage).to_contain_text("muss eine ganze Zahl sein")


@pytest.mark.also_on_site
def test_a_long_run_stops_and_the_lab_fills_a_projector(visit):
    page = visit("#lab?e=d6&dice=1000&rolls=100000000&seed=x")
    page.wait_for_selector("progress[value]")
    press(page, "Stop")
    expect(page.locator(".growth")).to_have_text("Stopped.")
    page.get_by_label("Rolls", exact=True).fill("100")
    page.get_by_label("Numbers of dice").fill("1, 2, 5, 10")
    press(page, "Start")
    expect(page.locator(".plot path.normal")).to_have_count(4)
    for width, height, letters in (1280, 720, 18), (1920, 1080, 26):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("scrollTo(0, 0)")
        panels, stage = page.locator(".bars .plot").evaluate_all(BOXES), page.locator(".growth").bounding_box()
        assert len({box["top"] for box in panels}) == 1
        assert panels[-1]["right"] - panels[0]["left"] > 0.9 * width
        assert stage["y"] + stage["height"] == pytest.approx(height - 10, abs=10)
        assert min(page.locator(".growth :is(text, figcaption, li)").evaluate_all(LETTERS)) >= letters
    press(page, "Full screen")
    page.wait_for_selector(".classroom:fullscreen")
    press(page, "Full screen")
    page.wait_for_selector(".classroom:not(:fullscreen)")
    page.set_viewport_size({"width": 320, "height": 720})
    assert len({box["left"] for box in page.locator(".plot").evaluate_all(BOXES)}) == 1
    page.wait_for_function("() => document.documentElement.scrollWidth === 320")
