"""Links and browser storage of format 1 open in every later release."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

FOLDER = Path(__file__).parents[1] / "release" / "stored-1"


def stored(name):
    return json.loads((FOLDER / name).read_text("utf-8"))


def filling(storage):
    return ";".join(f"localStorage[{key!r}] ??= {json.dumps(json.dumps(data))}" for key, data in storage.items())


def test_storage(visit):
    page = visit(before=filling(stored("browser.json")))
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(page.get_by_role("switch", name="RANDOM.ORG")).to_be_checked()
    expect(page.get_by_role("switch", name="Bei jeder Änderung")).to_be_checked()
    expect(page.locator(".history button")).to_have_text("1W20+3 · Vorteil · Startwert a4 13 16")
    page.locator(".history button").click()
    expect(page.locator(".total strong")).to_have_text("16")
    page.get_by_role("button", name="Feuerball Startwert abc", exact=True).click()
    expect(page.locator(".total strong")).to_have_text("36")
    page.get_by_role("link", name="Prüfen").click()
    expect(page.locator(".taps button")).to_have_text(["1 1×", "2 0×", "3 0×", "4 2×"])


def test_what_the_first_release_rolled_and_saved(visit):
    """The file is the storage that its page left after six rolls, each of which was saved as a favourite."""
    storage = stored("browser-rolled.json")
    page = visit(before=filling(storage), locale="de-DE")
    chips, entries = page.locator(".favourites .chips button"), page.locator(".history button")
    seeded = ["Feuerball Startwert abc", "Klettern Startwert s", "<b>Zug</b> Startwert s"]
    expect(chips).to_have_text(["Angriff Startwert a", "3W7-2", *seeded, "Fate"])
    expect(entries.locator("strong")).to_have_text(["-3", "Teilerfolg", "3", "36", "10", "16"])
    expect(entries.nth(2)).to_contain_text("Das Schwarze Auge 5: 3W20-Probe · Fertigkeitswert 7")
    old = storage["dicewerk.history"]["data"]
    for place, before in enumerate(reversed(old)):
        chips.nth(place).click()
        expect(entries).to_have_count(len(old) + place + 1)
        now = json.loads(page.evaluate("localStorage['dicewerk.history']"))
        again = now["data"][0]
        assert [die["sides"] for die in again["dice"]] == [die["sides"] for die in before["dice"]]
        if before["source"] == "seed":
            assert (again["total"], again["dice"]) == (before["total"], before["dice"])
    assert (now["version"], now["data"][len(old) :]) == (1, old)
    assert json.loads(page.evaluate("localStorage['dicewerk.favourites']")) == storage["dicewerk.favourites"]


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
