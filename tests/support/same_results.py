"""Calls whose results must not depend on the system. This file runs both natively and in Pyodide."""

import json

import dicewerk

# In a browser, NumPy's own counts and sums, `len` and `bisect` have 32 bits.
LARGE_NUMBERS = [
    "size((d6)d6) * 2000000000",
    "wins(3d6, 2d6) * 2000000000",
    "straight(5d6) * 2000000000",
    'symbols(3d{"a b", "a"}, "a") * 2000000000',
    "size(draw(d3, deck(1..9))) * 2000000000",
    "d6 + 3000000000",
    "d6 - 3000000000",
    "max(3000000000, 5) + d6",
    "4d6kh(6000000000 / 2)",
    "3d1000000000 * d1000000000",
    "d{1:(d6 * 3000000000), 2:3000000000}",
    "binomial(5, 1999999999 / 5000000000)",
    "each(x in 3000000000..(3000000000 + d3): x)",
    "let f(n) = if n == 0 then 3000000000 else f(n - 1) + d2; f(d5)",
    "let f(n) = if d2 == 1 then n * 1000000000 else f(size((d6)d6)); f(3)",
    "2^d70 / d3",
]
GAMES = ["4d6kh3", "3d6!!>=5kl2", "6d10!cs>=8f1", "let r = d6; best(r, d6)", "let r = d6; (a: r, b: d2) given r > 1"]
DEEP_TEXTS = [
    "each(x in d2: " * 98 + "x" + ")" * 98,
    "let f(n) = if n == 0 then d2 else 1 + f(n - 1); f(1500)",
]
DEEP_PROGRAM = """
set "maximum function depth" to 1000000
function: f N:n {{ if N = 0 {{ result: {} }} result: 1 + [f N - 1] }}
output [f {}]
"""


def call(function, *arguments, **options):
    return function, arguments, options


CALLS = [
    *(call("roll", text, seed="abc", times=3) for text in LARGE_NUMBERS + GAMES + DEEP_TEXTS),
    *(call("simulate", text, seed="abc", rolls=200, max_seconds=60) for text in LARGE_NUMBERS + GAMES),
    *(call("odds", text, max_seconds=60) for text in [*GAMES, "30d20kh15", "d6 * 10^30", "(d6)d6"]),
    call("simulate", DEEP_TEXTS[0], seed="abc", rolls=5, max_seconds=60),
    call("lab", die="d{200000000..200000003}", dice=[1, 2], rolls=2_000, seed="abc"),
    call("check", {"1": 3_000_000_000, "2": 3_000_100_000}, die="d2"),
    call("check", "A,B\n1,2\n2,2\n7,9\n7,20\n7,3", die="d20"),
    call("anydice", "output d6 * 1000000000 * 1000"),
    call("anydice", DEEP_PROGRAM.format("1", 1_000), max_seconds=60),
    call("anydice", DEEP_PROGRAM.format("UNKNOWN", 1_400), max_seconds=60),
    call("anydice", DEEP_PROGRAM.format("1", 100_000), max_seconds=60),
]


def result_of(function, arguments, options):
    try:
        return getattr(dicewerk, function)(*arguments, **options).to_dict()
    except dicewerk.DiceError as error:
        return error.to_dict()


def results(workbook):
    """The result of each call as JSON, and last that of the check of a workbook's bytes."""
    return json.dumps([result_of(*each) for each in [*CALLS, call("check", bytes(workbook), die="d6")]])
