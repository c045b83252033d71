"""The questions of a lesson in a real browser: values with two readings, lists, targets and who beats whom."""

from urllib.parse import urlencode

from playwright.sync_api import expect


def test_a_field_asks_about_a_typed_value_and_a_link_keeps_its_reading(visit):
    page = visit("#odds?" + urlencode({"e": "d6+n", "p.n": "12,15"}))
    expect(page.locator(".results .facts")).to_contain_text("15.65")
    field = page.get_by_role("textbox", name="n", exact=True)
    field.fill("10-20")
    expect(page.locator(".questions button")).to_have_text(["-10", "10..20"])
    expect(page.locator(".results .facts")).to_have_count(0)
    field.fill("0,1,0,2")
    page.get_by_role("button", name="0.1, 0.2").click()
    expect(field).to_have_value("0.1, 0.2")
    expect(page.locator(".results tbody tr td:nth-child(2)")).to_have_text(["3.6", "3.7"])


def test_a_range_as_target_a_yes_or_no_question_and_three_dice(visit):
    page = visit("#odds?e=2d6&target=6..8")
    expect(page.locator(".headline")).to_contain_text("4/9")
    expect(page.locator("tr.marked th")).to_have_text(["6", "7", "8"])
    page.get_by_label("Target").fill("")
    page.get_by_label("Expression", exact=True).fill("2d6 >= 10")
    expect(page.locator(".headline")).to_contain_text("1/6")
    page = visit("#odds?" + urlencode({"e": "d{2,4,9}", "e2": "d{1,6,8}", "e3": "d{3,5,7}"}))
    expect(page.locator(".pairs")).to_contain_text("55.56")
