"""Links and browser storage of format 1 open in every later release."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

STORED = json.loads((Path(__file__).parents[1] / "release" / "stored-1" / "browser.json").read_text("utf-8"))


def test_storage(visit):
    script = [f"localStorage[{key!r}] ??= {json.dumps(json.dumps(data))}" for key, data in STORED.items()]
    page = visit(before=";".join(script))
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(page.locator(".badge")).to_have_text("RANDOM.ORG")
    expect(page.get_by_role("switch")).to_be_checked()
    expect(page.locator(".history button")).to_have_text("1W20+3 · Vorteil · Startwert a4 13 16")
    page.locator(".history button").click()
    expect(page.locator(".total strong")).to_have_text("16")
    page.get_by_role("button", name="Feuerball", exact=True).click()
    expect(page.locator(".total strong")).to_have_text("36")
    page.get_by_role("link", name="Prüfen").click()
    expect(page.locator(".taps button")).to_have_text(["1 1×", "2 0×", "3 0×", "4 2×"])


@pytest.mark.parametrize(
    ("link", "shown"),
    [
        ("#roll?v=1&n=2&sides=6&mod=1&seed=7&generator=mulberry32", "Total 3"),
        ("#odds?v=1&e=d20%2Bb&e2=d20&p.b=3&mode=advantage&target=15&show=at_least", "69.75 % (279/400)"),
        ("#odds?v=1&e=%28n%29d6cs6&p.n=1..3&target=1", "42.13 %"),
        ("#series?v=1&e=d7&e2=d6&rolls=100&seed=abc", "That refutes d6"),
        ("#lab?v=1&e=d4&dice=1%2C+4&rolls=50&seed=abc", "rolled 50 times"),
        ("#check?v=1&e=d4&way=tap&alpha=0.01", "4 0×"),
    ],
)
def test_links(visit, link, shown):
    expect(visit(link).locator("main")).to_contain_text(shown)
