"""One state for each view, in a real browser: presets as games, comparisons, the address, and a server that is gone."""

from urllib.parse import parse_qsl, urlencode

from playwright.sync_api import expect

from dicewerk.syntax.presets import all_presets


def link(view, **settings):
    return f"#{view}?{urlencode(settings)}"


def address_of(page):
    settings = dict(parse_qsl(page.evaluate("location.hash").partition("?")[2]))
    del settings["v"]
    return settings


def test_a_preset_is_a_game_whose_rule_can_be_edited_and_left(visit):
    page = visit(link("odds", e="d20 + bonus", **{"p.bonus": 2}), viewport={"width": 320, "height": 720})
    box, game = page.locator(".line textarea"), page.locator(".game")
    page.get_by_label("Preset", exact=True).select_option("dsa5")
    expect(game.locator("summary")).to_contain_text("The Dark Eye 5")
    expect(box).to_be_hidden()
    expect(game.locator("pre")).to_be_hidden()
    assert not {"skill", "first"} & set(game.locator("label").all_inner_texts())
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    game.get_by_role("textbox").first.press("ArrowUp")
    values = {"p.skill": "8", "p.first": "14", "p.second": "13", "p.third": "12"}
    assert address_of(page) == {"e": "@dsa5", **values}

    game.locator("summary").click()
    page.get_by_role("button", name="Edit the rule").click()
    rule = all_presets()["dsa5"].expression
    expect(box).to_have_value(rule)
    edited = rule.replace("third", "second")
    box.fill(edited)
    expect(game.get_by_role("textbox")).to_have_count(3)
    expect(game.locator("summary")).to_contain_text("(edited)")
    assert address_of(page) == {"e": edited, "game": "dsa5", "p.skill": "8", "p.first": "14", "p.second": "13"}
    box.fill(rule + " ")
    box.fill(rule + " + 0")
    expect(game.get_by_role("textbox").nth(3)).to_have_value("12")

    page.get_by_role("button", name="Leave the preset").click()
    expect(box).to_have_value("d20 + bonus")
    assert address_of(page) == {"e": "d20 + bonus", "p.bonus": "2"}
    page.go_back()
    expect(game.locator("summary")).to_contain_text("(edited)")
    page.go_forward()
    expect(page.get_by_role("textbox", name="bonus")).to_have_value("2")


def test_a_preset_in_a_comparison_leaves_the_other_lines_alone(visit):
    given = {"e": "d1 + bonus", "e2": "d1 + ac", "p.bonus": "100", "p.ac": "200"}
    page = visit(link("odds", **given))
    page.get_by_label("Preset", exact=True).select_option("dnd-attack")
    page.locator(".game.is-game").get_by_role("textbox").first.fill("4")
    assert address_of(page).items() >= (given | {"e3": "@dnd-attack", "p3.bonus": "4", "p3.ac": "15"}).items()
    # 11 to 19 hit for d8 + 3, and a 20 for 2d8 + 3: (9 * 7.5 + 12) / 20.
    means = page.locator(".results tr", has_text="3.975").first
    expect(means).to_contain_text("101")
    expect(means).to_contain_text("201")
    page.get_by_role("button", name="Remove this expression").click()
    expect(page.locator(".line")).to_have_count(2)
    expect(page.locator(".results")).not_to_contain_text("201")
    expect(page.locator(".results")).to_contain_text("3.975")
    assert address_of(page).items() >= {"e2": "@dnd-attack", "p2.bonus": "4", "p.bonus": "100"}.items()
    assert "p.ac" not in address_of(page)


def test_advantage_is_in_the_address_just_while_it_is_on_screen(visit):
    page = visit(link("odds", e="d20+5", e2="2d10+5", target=15))
    advantage = page.get_by_role("radio", name="Advantage", exact=True)
    advantage.check()
    assert address_of(page)["mode"] == "advantage"
    expect(page.locator(".line-mode")).to_contain_text(["With advantage", "Without advantage"])
    expect(page.locator(".results")).to_contain_text("79.75")  # 1 - (9/20)²
    box = page.locator(".line textarea").first
    box.fill("3d6")
    expect(advantage).to_be_hidden()
    assert "mode" not in address_of(page)
    box.fill("d20")
    expect(advantage).not_to_be_checked()
    assert "mode" not in address_of(page)


def test_a_text_is_not_blamed_for_a_server_that_is_gone_and_errors_follow_the_language(visit):
    page = visit(link("check", e="d6", way="tap", dialect="roll20", mode="advantage"))
    expect(page.locator(".taps button")).to_have_count(6)
    assert address_of(page) == {"e": "d6", "way": "tap"}
    expect(page.get_by_label("Dialect")).to_have_count(0)
    box = page.locator(".line textarea")
    page.context.set_offline(True)
    box.fill("d8")
    page.locator("[data-word=checkNow]").click()
    expect(page.locator(".results")).to_contain_text("The server does not answer")
    expect(box).to_have_attribute("aria-invalid", "false")
    page.locator(".switches button").first.click()
    expect(page.locator(".results")).to_contain_text("Der Server antwortet nicht")
    page.context.set_offline(False)
    expect(page.locator(".taps button")).to_have_count(8)
    expect(page.locator("main")).not_to_contain_text("Der Server antwortet nicht")

    box.fill("d6 + extra")
    expect(page.locator(".feedback .error")).to_contain_text("„extra“ hat noch keinen Wert")
    page.locator(".switches button").first.click()
    expect(page.locator(".feedback .error")).to_contain_text("“extra” has no value yet")


def test_a_slow_reading_does_not_land_under_other_settings(visit):
    page = visit(link("lab", e="d6"))
    expect(page.locator(".reading")).to_be_visible()
    held = []
    page.route("**/ui/outline", lambda route: held.append(route), times=1)
    with page.expect_request("**/ui/outline"):
        page.locator(".line textarea").fill("d(size)")
    page.go_back()
    expect(page.locator(".line textarea")).to_have_value("d6")
    reading = page.locator(".reading").inner_text()
    with page.expect_response("**/ui/outline") as late:
        held[0].continue_()
    late.value.finished()
    page.evaluate("new Promise(requestAnimationFrame)")
    expect(page.locator(".reading")).to_have_text(reading)
    expect(page.get_by_role("textbox", name="size")).to_have_count(0)
    page.go_forward()
    expect(page.get_by_role("textbox", name="size")).to_be_visible()
