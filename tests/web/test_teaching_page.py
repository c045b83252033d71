"""A game keeps its words in odds, sweeps and series, and costly odds lead to a series."""

import json

import pytest
from playwright.sync_api import expect

PAGE = {"Dicewerk-Audience": "page"}


def test_a_sweep_of_a_game_has_no_code_in_it(http):
    request = {"expression": "@dnd-attack", "lang": "de"}
    preset = next(each for each in http.get("/api/presets?lang=de").json()["presets"] if each["name"] == "dnd-attack")
    swept, *others = preset["parameters"]
    span = f"{swept['default']}..{swept['default'] + 1}"
    answer = http.post("/ui/odds", json=request | {"for": {swept["name"]: span}}, headers=PAGE).json()
    for part in ("chart", "blocks"):
        text = json.dumps(answer[part], ensure_ascii=False)
        assert "@dnd" not in text
        assert "D&D 5e: Angriff mit kritischem Treffer (" in text
        assert f'"{swept["label_text"]}"' in text
        assert all(f"{each['label_text']} = {each['default']}" in text for each in others)


def test_a_game_has_its_title_in_a_comparison(http):
    request = {"expression": ["@dnd-ability", "3d6"], "lang": "de"}
    assert http.post("/ui/figures", json=request, headers=PAGE).json()["names"] == ["D&D: Attributswert", "3d6"]


@pytest.mark.parametrize(("text", "can_simulate"), [("1000d1000000", True), ("2d6+", False)])
def test_an_error_says_whether_a_series_would_help(http, text, can_simulate):
    error = http.post("/ui/figures", json={"expression": text, "lang": "de"}, headers=PAGE).json()["error"]
    assert error["can_simulate"] is can_simulate
    assert not any("dicewerk simulate" in message for message in error["messages"].values())


def test_a_game_and_plain_dice_share_the_rows_of_a_target(http):
    request = {"expression": ["@dnd-attack", "2d6"], "target": 6}
    for result in http.post("/ui/figures", json=request, headers=PAGE).json()["results"]:
        assert [name for name, _ in result["target"]["facts_text"]] == ["Exactly 6", "At least 6", "At most 6"]


def test_a_sweeps_chart_names_the_settings_of_each_line(http):
    own = [{"bonus": 5}, {"bonus": 8}]
    request = {"expression": ["@dnd-attack"] * 2, "line_parameters": own, "for": {"ac": "12..13"}}
    title = json.dumps(http.post("/ui/odds", json=request, headers=PAGE).json()["chart"])
    assert "(Attack bonus = 5," in title
    assert "(Attack bonus = 8," in title


def test_a_game_leaves_the_projector_to_the_charts(visit):
    page = visit("#series?v=1&e=%40dsa5", locale="de-DE", viewport={"width": 1280, "height": 720})
    expect(page.get_by_role("textbox", name="Fertigkeitswert")).to_be_visible()
    assert page.locator(".classroom form").bounding_box()["height"] < 110


def test_a_narrow_phone_breaks_no_word_of_the_advantage(visit):
    page = visit("#odds?v=1&e=d20", viewport={"width": 320, "height": 720})
    for word in ("Normal", "Advantage", "Disadvantage"):
        choice = page.locator("form .segments").get_by_text(word, exact=True)
        expect(choice).to_be_visible()
        assert choice.evaluate("(span) => span.getClientRects().length") == 1
