"""Any text, through the parser and then through all three readers of its tree."""

import json
from pathlib import Path

import atheris

from fuzz.engine import fuzz

with atheris.instrument_imports(include=["dicewerk"]):
    from dicewerk.syntax.calls import FORMS, FUNCTIONS
    from dicewerk.syntax.reader import KEYWORDS
    from tests.support.attempts import try_text

WORDS = "d6 dF d% d{ .. kh kl dh dl ! !! !p ro rr min max cs f >= <= == != // x 1.000 0,5 [[ ]] /r ≥ − ² 9999999999"
GAME_WORDS = ["let a=3d4;", "let f(n)=", "f(n-1)", " given ", "x in ", ":", "^", "(a:", ".a", '"a"', "@dnd-attack"]
GAME_WORDS += ["deck(1..4)", 'd{"a":2, "a b"}', "{1, 3}", "subsets(p)", "let p=3d4;", "let g()=", "g()", " # why\n"]
GAMES = [
    "let f(n) = if n <= 0 then 0 else 1 + f(n - d{0, 1:2}); f(3)",
    "let a = d6; let b = d6; (six: a == 6, sum: a + b) given a + b >= 10",
    "let p = 2d4; best(k in subsets(p): k + (2 - size(k))d4)",
    'symbols(draw(2, deck("hit":2, "", "hit hit")), "hit") + count(each(x in 1..3: x^2), {1, 4})',
    "pick(d2, tries(d6 == 6), binomial(3, 1/6)) + least(2, @dnd-attack(ac = d20))",
]
FOLDER = Path(__file__).parents[1] / "tests" / "cases"
CASES = [
    case
    for name in ("notation", "mechanics", "games")
    for case in json.loads((FOLDER / f"{name}.json").read_bytes())["cases"]
]


def is_quick(case):
    return not case.get("costly") and case.get("name") != "deep"


fuzz(
    "notation",
    lambda data: try_text(data.decode("utf-8", "surrogateescape")),
    [case.get("input", case.get("expression")).encode() for case in CASES if is_quick(case)]
    + [text.encode() for text in GAMES],
    [*WORDS.split(), *GAME_WORDS, *(f" {word} " for word in KEYWORDS), *(f"{name}(" for name in (*FUNCTIONS, *FORMS))],
)
