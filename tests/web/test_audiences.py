"""Messages name options as their reader gives them, and the page gets its errors in both languages."""

import json
import pkgutil
import re
import string
from importlib import import_module

import pytest

from dicewerk.language import messages
from dicewerk.language.audience import HOW, speaking_to
from dicewerk.language.catalog import LANGUAGES, say

OF_A_TERMINAL = re.compile(r"--[a-z]|\b[pP]ipe\b|\b[tT]erminal\b|dicewerk (presets|odds|roll|check)\b")
OF_A_PROGRAM = re.compile(r"max_seconds|\w=[\"{\[]|\boffset\b")
# These are for whoever starts the server, and a flag is the only cure.
ON_STARTING = {"port_in_use", "foreign_host", "foreign_origin", "bad_allowed_host"}
TEMPLATES = {
    f"{area.name}.{name}": pair[0]
    for area in pkgutil.iter_modules(messages.__path__)
    for name, pair in import_module(f"{messages.__name__}.{area.name}").MESSAGES.items()
    if area.name != "cli" and not (area.name == "server" and name in ON_STARTING)
}


def whole_catalogue(audience):
    with speaking_to(audience):
        for key, template in TEMPLATES.items():
            values = {field: "x" for _, field, _, _ in string.Formatter().parse(template) if field and field not in HOW}
            yield from (say(key, lang, **values) for lang in LANGUAGES)


def test_only_a_terminal_is_told_of_flags_and_the_page_of_no_options():
    assert [text for text in whole_catalogue("program") if OF_A_TERMINAL.search(text)] == []
    assert [text for text in whole_catalogue("page") if OF_A_TERMINAL.search(text) or OF_A_PROGRAM.search(text)] == []
    assert sum(bool(OF_A_TERMINAL.search(text)) for text in whole_catalogue("terminal")) > 30


def test_the_command_line_names_its_flags(cli):
    assert "--set STR=3" in " ".join(cli("odds", "d20+STR").err.split())


@pytest.mark.parametrize(
    ("route", "options"),
    [
        ("ui/roll", {"expression": "d20+STR"}),
        ("ui/roll", {"expression": "5d6", "held": [{"place": 0, "value": 9}]}),
        ("ui/roll", {"expression": "5d6", "held": [{"place": 0}]}),
        ("ui/roll", {"expression": "d6", "game": "no-such-game"}),
        ("ui/outline", {"expressions": ["d20+STR"]}),
        ("ui/odds", {"expressions": ["d6", "d8"], "line_parameters": [{}]}),
        ("ui/odds.csv", {"expression": "d20+STR"}),
        ("ui/simulate", {"expression": "d20+STR"}),
        ("ui/check", {"die": "d6", "data": "Player,Die,Roll\nA,red,1\nB,blue,2\nA,blue,3\nB,red,4"}),
        ("api/odds", {"expression": "d20+STR"}),
    ],
)
def test_the_page_gets_errors_in_both_languages_and_without_flags(http, route, options):
    headers = {"Dicewerk-Audience": "page"} if route.startswith("api") else {}
    answer = json.loads(http.post(route, json=options | {"lang": "de"}, headers=headers).text.splitlines()[-1])
    error = answer.get("outlines", [answer])[0]["error"]
    assert error["message"] == error["messages"]["de"] != error["messages"]["en"]
    assert not any(OF_A_TERMINAL.search(text) or OF_A_PROGRAM.search(text) for text in error["messages"].values())


def test_a_program_is_told_its_option(http):
    error = http.post("api/roll", json={"expression": "d20+STR"}).json()["error"]
    assert 'parameters={"STR": 3}' in error["message"]
    assert "messages" not in error
