"""Whole games in a real browser: the editor, the story of a roll, records and how to play."""

from urllib.parse import urlencode

from playwright.sync_api import expect

import dicewerk


def link(view, text, **more):
    return f"#{view}?{urlencode({'e': text, **more})}"


def test_enter_makes_lines_until_a_text_is_finished_and_the_mirror_keeps_up(visit):
    page = visit()
    box = page.get_by_label("Notation", exact=True)
    box.press_sequentially("let hit() =\n  d8\n+ 3; hit() # <b>x")
    text = "let hit() =\n  d8\n  + 3; hit() # <b>x"
    expect(box).to_have_value(text)
    assert page.locator(".mirror").text_content() == text + " "
    assert page.locator(".mirror .is-keyword, .mirror .is-dice, .mirror .is-comment").all_inner_texts() == [
        "let",
        "d8",
        "# <b>x",
    ]
    assert box.evaluate("area => area.scrollHeight - area.clientHeight") <= 1
    expect(page.locator(".history button")).to_have_count(0)
    box.press("Control+Enter")
    expect(page.locator(".history button")).to_have_count(1)
    box.fill('if d2 == 1 then "🎲" else wurf(2)')
    expect(page.locator(".mirror .fault")).to_contain_text("wurf")
    assert page.locator(".mirror .fault").text_content().startswith("wurf")


def test_a_long_fight_is_shortened_and_follows_the_language(visit):
    page = visit(link("roll", 'let f(n) = if n <= 0 then "won" else f(n - d2); f(80)', seed=1))
    expect(page.locator(".step-round").first).to_contain_text("Round 1: f(n = 80)")
    expect(page.locator(".step-gap")).to_contain_text("more rounds")
    page.get_by_role("button", name="Deutsch").click()
    expect(page.locator(".step-round").first).to_contain_text("Runde 1")


def test_a_record_is_rolled_and_stays_in_the_history(visit):
    text = '(attack: d20 + 5, side: d{"heads", "tails"})'
    page = visit(link("roll", text, seed=1))
    attack, side = dicewerk.roll(text, seed="1").total
    expect(page.locator(".total")).to_have_text([f"attack {attack}", f"side {side}"])
    expect(page.locator(".tile")).to_have_text(side)
    page.get_by_role("button", name="Roll", exact=True).click()
    expect(page.locator(".history button")).to_have_count(1)
    page.reload()
    expect(page.locator(".history strong")).to_have_text(f"attack {attack}, side {side}")


def test_a_target_does_not_block_the_joint_table_of_a_record(visit):
    page = visit(link("odds", "let a = d6; (even: count(a, {2, 4, 6}), high: a >= 4)", target=7))
    expect(page.locator(".results .note").first).to_contain_text("The target is left out")
    expect(page.locator(".margins tbody tr").first.locator("td")).to_contain_text(["33.33", "16.67", "50"])


def test_an_example_of_the_help_shows_how_to_play_and_back_returns(visit):
    page = visit(link("odds", "3d8"))
    page.get_by_text("Whole games").click()
    page.get_by_role("button", name="let r = d6; best(r, d6)").click()
    expect(page.locator(".play")).to_contain_text("1 to 3")
    page.go_back()
    expect(page.get_by_label("Expression", exact=True)).to_have_value("3d8")


def test_a_field_keeps_to_its_range_but_a_link_need_not(visit):
    page = visit(link("odds", "@pbta", **{"p.stat": 99}))
    field = page.locator(".game").get_by_role("textbox")
    expect(page.locator(".results table")).to_contain_text("strong hit")
    expect(field).to_have_value("99")
    field.fill("98")
    field.press("Tab")
    expect(page.get_by_text("98 is outside")).to_be_visible()
    expect(field).to_have_value("5")
