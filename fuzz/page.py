"""The routes under /ui, with held dice, through the entrance that a browser's worker uses. It needs no server.

The first byte chooses the request, and the rest is its JSON. No answer may be a fault of ours.
"""

import json
from contextlib import suppress

import atheris

from fuzz.engine import fuzz

with atheris.instrument_imports(include=["dicewerk"]):
    import dicewerk.web.jobs
    import dicewerk.web.quick_jobs  # noqa: F401 (they are loaded late, and would not be instrumented then)
    from dicewerk.web.in_browser import answer

HELD = {"held": [{"place": 0, "value": 1}, {"place": 2, "value": 2}], "reroll": 1, "seed": "a"}
SWEEP = {"expression": ["(n)d6", "d20 + n"], "for": {"n": "1..3"}, "target": 7}
# Whatever the input says, these keep a request short.
SHORT_ODDS = {"max_seconds": 0.05}
SHORT_SERIES = {"rolls": 20, "max_seconds": 0.05}
REQUESTS = [
    ("ui/roll", {}, {"expression": "5d6kh3 + 2", **HELD}),
    ("ui/roll", {}, {"expression": "let p = 5d6; (pair: highest(sets(p)), sum: p)", **HELD}),
    ("ui/roll", {}, {"expression": "draw(3, deck(1..4, 1..4))", **HELD}),
    ("ui/roll", {}, {"expression": 'count(3d{"hit", "miss":2}, "hit")', "held": [{"place": 1, "value": "hit"}]}),
    ("ui/roll", {}, {"expression": "@dsa5", "times": 2, "lang": "de"}),
    ("ui/roll", {}, {"expression": "/r d20 + ?{Bonus|2}", "dialect": "roll20", "parameters": {"Bonus": "d4"}}),
    ("ui/outline", {}, {"expressions": ["d20 + bonus", "/r ?{Kind|a,d4|b,d6}", "output 2d6"]}),
    ("ui/odds", SHORT_ODDS, {**SWEEP, "view": "at_least", "lines": [0], "width": 400}),
    ("ui/odds", SHORT_ODDS, {"expression": "let r = d6; best(r, d6)"}),
    ("ui/odds", SHORT_ODDS, {"expression": 'output [highest 1 of 2d4] named "a"', "dialect": "anydice"}),
    ("ui/figures", SHORT_ODDS, {"expression": "let a = d6; (six: a == 6, sum: a + d4) given a > 2"}),
    *((route, SHORT_ODDS, SWEEP) for route in ("ui/points", "ui/odds.txt", "ui/odds.csv")),
    ("ui/simulate", SHORT_SERIES, {"expression": "tries(d6 == 6)", "against": "d6", "seed": 1}),
    ("ui/lab", {"rolls": 20, "dice": [1, 3]}, {"die": "d4", "seed": 1}),
    ("ui/check", {}, {"die": "d4", "data": "1 2 3 4 4 2", "layout": "list"}),
]
WORDS = [
    "null",
    "true",
    "-1",
    "1e999",
    "0.5",
    "[]",
    "{}",
    '""',
    "\\ud800",
    "\\u0000",
    "d6",
    "!",
    "kh",
    "ro1",
    " given ",
]


def attempt(data):
    if not data:
        return
    route, short, _ = REQUESTS[data[0] % len(REQUESTS)]
    body = data[1:].decode("utf-8", "replace")
    with suppress(ValueError, TypeError, RecursionError):  # then the route has to refuse it
        body = json.dumps(json.loads(body) | short)
    # 424 asks the caller for bits from RANDOM.ORG, which this entrance never fetches itself.
    status, media_type, answered = answer(route, body)
    assert status in (200, 400, 413, 424), (route, body, answered)
    if "json" in media_type:
        json.loads(answered, parse_constant=refuse_constant)


def refuse_constant(name):
    raise AssertionError(f"{name} is no JSON")


fuzz(
    "page",
    attempt,
    [bytes([place]) + json.dumps(body).encode() for place, (_, _, body) in enumerate(REQUESTS)],
    [*WORDS, *{f", {json.dumps({key: value})[1:-1]}" for _, _, body in REQUESTS for key, value in body.items()}],
)
