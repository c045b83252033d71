"""On the page, a game's roll does not wait for a mean that takes long."""

import json

import pytest

from dicewerk.web import in_browser


def answer(route, text):
    return json.loads(in_browser.answer(route, json.dumps({"expression": text, "seed": "a"}))[2])


def test_only_the_page_leaves_out_the_costly_mean_of_a_game():
    on_page, by_route = answer("ui/roll", "@dsa5")["en"], answer("api/roll", "@dsa5")
    assert on_page["mean"] is None
    assert by_route["mean"] is not None
    assert on_page["rolls"][0]["total"] == by_route["rolls"][0]["total"]


def test_other_texts_keep_their_mean():
    assert answer("ui/roll", "4d6kh3")["en"]["mean"] == pytest.approx(15869 / 1296)
